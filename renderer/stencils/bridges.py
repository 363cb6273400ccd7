"""Tying every part of a sheet to its frame.

Shrunk by half a bridge, a sheet falls into cores, and whatever joins two of those is too thin to
trust. Bridges are a spanning tree over the cores, chosen cheapest first and in symmetric sets.
"""

import heapq
from collections.abc import Iterator, Sequence

import numpy as np
import shapely
from shapely import LineString, Point, Polygon

from renderer.art.pose import Pose
from renderer.paint.regions import Region, polygons_of

Span = tuple[complex, complex]

# Shrinking by less finds the parts that are themselves thinner than a bridge.
_SHRINKS = (0.499, 0.49, 0.475, 0.45, 0.4, 0.25, 0.01)
_SPARE = 1.02  # so that rounding leaves no bridge too narrow
_AXES = {Pose.FLIP_X: 1j, Pose.FLIP_Y: 1, Pose.DIAGONAL: 1 + 1j, Pose.ANTIDIAGONAL: 1 - 1j}


def bridged(sheet: Region, width: float, symmetries: Sequence[Pose]) -> tuple[Region, int]:
    """And the number of bridges. A crumb, which a bridge would more than cover, is left out."""
    sheet = shapely.MultiPolygon(
        [
            part
            for part in polygons_of(sheet)
            if part.area > width**2 or not part.buffer(-0.4 * width).is_empty
        ]
    )
    count = settled = turn = 0
    while settled < len(_SHRINKS) and turn < 5 * len(_SHRINKS):
        cores = polygons_of(sheet.buffer(-width * _SHRINKS[turn % len(_SHRINKS)]))
        turn, settled = turn + 1, settled + 1
        if len(cores) > 1:
            spans = _Forest(cores, width, symmetries).spanned()
            bands = shapely.buffer(list(map(_line, spans)), width * _SPARE / 2, quad_segs=12)
            joined = shapely.union_all(bands)
            count += len(polygons_of(joined))
            sheet, settled = sheet | joined, 0
    return sheet, count


def _line(span: Span) -> LineString:
    return LineString([(end.real, end.imag) for end in span])


def _ends(line: Region) -> Span:
    first, *_, last = (complex(x, y) for x, y in line.coords)
    return first, last


class _Forest:
    def __init__(self, cores: list[Polygon], width: float, symmetries: Sequence[Pose]) -> None:
        self._width, self._symmetries = width, symmetries
        self._tree = shapely.STRtree(cores)
        self._parents = list(range(len(cores)))
        shapely.prepare(cores)

    def spanned(self) -> list[Span]:
        chosen: list[Span] = []
        apart, reach = len(self._parents) - 1, 3 * self._width
        while apart:
            offers = [(0.0, n, *self._set_of(span)) for n, span in enumerate(self._offers(reach))]
            while offers and apart:
                quoted, order, spans, pairs = heapq.heappop(offers)
                if not (joins := self._joins(pairs)):
                    continue
                length = abs(spans[0][1] - spans[0][0]) + self._width
                if (cost := round(length * len(spans) / len(joins), 1)) > quoted:
                    heapq.heappush(offers, (cost, order, spans, pairs))
                    continue
                chosen, apart = chosen + spans, apart - len(joins)
                for root, parent in joins.items():
                    self._parents[root] = parent
            reach *= 2
        return chosen

    def _root(self, core: int) -> int:
        while (parent := self._parents[core]) != core:
            self._parents[core], core = self._parents[parent], parent
        return core

    def _joins(self, pairs: list[tuple[int, int]]) -> dict[int, int]:
        """The trees that these bridges would graft onto others."""
        joins: dict[int, int] = {}
        for pair in pairs:
            roots = []
            for root in map(self._root, pair):
                while root in joins:
                    root = joins[root]
                roots.append(root)
            if roots[0] != roots[1]:
                joins[max(roots)] = min(roots)
        return joins

    def _offers(self, reach: float) -> Iterator[Span]:
        """Gaps along the mirror lines, which need fewer copies, and then the narrowest gaps."""
        cores = self._tree.geometries
        far = float(abs(shapely.total_bounds(cores)).max())
        for axis in (_AXES[pose] for pose in self._symmetries if pose in _AXES):
            line = _line((-far * axis, far * axis))
            gaps = line - shapely.union_all(
                shapely.intersection(cores[self._tree.query(line)], line)
            )
            for gap in shapely.get_parts(gaps):
                if 0 < gap.length <= reach:
                    yield _ends(gap)
        boxes = shapely.box(*(shapely.bounds(cores) + np.array([-1, -1, 1, 1]) * reach).T)
        sizes = shapely.get_num_coordinates(cores).tolist()
        for one, other in self._tree.query(boxes).T.tolist():
            # The larger first, since only its index is used.
            if (sizes[one], one) > (sizes[other], other) and self._root(one) != self._root(other):
                start, end = _ends(shapely.shortest_line(cores[one], cores[other]))
                if abs(end - start) <= reach:
                    yield start, end

    def _set_of(self, span: Span) -> tuple[list[Span], list[tuple[int, int]]]:
        """A span with its mirror images, and the cores that each joins."""
        spans: list[Span] = []
        pairs: list[tuple[int, int]] = []
        for pose in self._symmetries:
            start, end = map(pose.place, span)
            pair = self._core_at(start), self._core_at(end)
            if not any(
                abs(start + end - sum(other)) < self._width / 2 and set(pair) == set(others)
                for other, others in zip(spans, pairs, strict=True)
            ):
                spans.append((start, end))
                pairs.append(pair)
        return spans, pairs

    def _core_at(self, point: complex) -> int:
        at = Point(point.real, point.imag)
        near = self._tree.query(at.buffer(self._width, quad_segs=1)).tolist()
        return int(min(near, key=lambda core: shapely.distance(self._tree.geometries[core], at)))
