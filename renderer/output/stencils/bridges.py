"""Tying every part of a sheet to its frame.

Shrunk by half a bridge, a sheet falls into cores, and whatever joins two of those is too thin to
trust. Bridges are a spanning tree over the cores. They come in symmetric sets, and the set that
spoils the least ink for each core that it ties comes first.
"""

import heapq
from collections.abc import Iterable, Iterator, Sequence

import shapely

from renderer.faces.regions import Region, line_of, polygons_of
from renderer.output.stencils.crossings import Crossing, Pair, Span, crossings_of
from renderer.output.stencils.symmetry import Symmetry

# Shrinking by less finds the parts that are themselves thinner than a bridge.
_SHRINKS = (0.499, 0.49, 0.475, 0.45, 0.4, 0.25, 0.01)
_SPARE = 1.02  # so that rounding leaves no bridge too narrow


def bridged(sheet: Region, width: float, symmetries: Sequence[Symmetry]) -> tuple[Region, int]:
    """Tie a sheet together, and count its bridges.

    A crumb, which a bridge would more than cover, is left out.
    """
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
        turn += 1
        settled += 1
        if len(cores) > 1:
            chosen = _cheapest(crossings_of(sheet, cores, width, symmetries), len(cores))
            lines = [line_of(span) for span in _needed(chosen, len(cores))]
            bands = shapely.buffer(lines, width * _SPARE / 2, quad_segs=12)
            joined = shapely.union_all(bands)
            count += len(polygons_of(joined))
            sheet |= joined
            settled = 0
    return sheet, count


def _cheapest(crossings: Iterable[Crossing], cores: int) -> list[Crossing]:
    """Choose crossings until all the cores are one tree."""
    forest = _Forest(cores)
    chosen = []
    offers = [(0.0, order, crossing) for order, crossing in enumerate(crossings)]
    while offers:
        quoted, order, crossing = heapq.heappop(offers)
        joins = forest.joins(crossing.pairs)
        if not joins:
            continue
        cost = round(crossing.ink / len(joins), 2)  # so that noise settles no tie
        if cost > quoted:  # it ties fewer cores than it did, so another may be cheaper now
            heapq.heappush(offers, (cost, order, crossing))
        else:
            chosen.append(crossing)
            forest.graft(joins)
    return chosen


def _needed(chosen: list[Crossing], cores: int) -> Iterator[Span]:
    """Leave out each set whose work the later ones do as well."""
    forest = _Forest(cores)
    for crossing in reversed(chosen):
        if joins := forest.joins(crossing.pairs):
            forest.graft(joins)
            yield from crossing.spans


class _Forest:
    """Which cores are tied to which, so far."""

    def __init__(self, cores: int) -> None:
        self._parents = list(range(cores))

    def graft(self, joins: dict[int, int]) -> None:
        for root, parent in joins.items():
            self._parents[root] = parent

    def _root(self, core: int) -> int:
        while (parent := self._parents[core]) != core:
            self._parents[core], core = self._parents[parent], parent
        return core

    def joins(self, pairs: list[Pair]) -> dict[int, int]:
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
