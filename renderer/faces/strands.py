"""Strands: the parts of a path, open or closed, and the regions that they fill or draw."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations, product
from typing import NamedTuple

import numpy as np
import shapely
from fontTools.pens.recordingPen import RecordingPen
from fontTools.svgLib.path import parse_path

from renderer.art import outline
from renderer.art.outline import Outline, Ring, Segment
from renderer.faces.regions import MITRE_LIMIT, Region, line_of, outline_of, polygon_of
from renderer.text.pathdata import commands_of

# In cells. People give the points of a spun path to two decimal places, and mean them to meet.
TOUCH = 0.02


class Strand(NamedTuple):
    segments: tuple[Segment, ...]
    is_closed: bool

    def mapped(self, move: Callable[[complex], complex]) -> "Strand":
        return Strand(tuple(tuple(map(move, each)) for each in self.segments), self.is_closed)

    def reversed(self) -> "Strand":
        return Strand(outline.reverse(self.segments), self.is_closed)

    def points(self, tolerance: float) -> list[complex]:
        """Return it as a polyline. A closed one ends where it began."""
        last = self.segments[0][0] if self.is_closed else self.segments[-1][-1]
        return [*outline.flattened(self.segments, tolerance), last]

    @property
    def start(self) -> complex:
        return self.segments[0][0]

    @property
    def backward(self) -> complex:
        """The direction in which it would carry on from its start."""
        onward = next(point for point in self.segments[0] if point != self.start)
        return (self.start - onward) / abs(self.start - onward)


def strands_of(data: str) -> list[Strand]:
    """Read path data as lines and cubic curves."""
    # Spelt plainly, the data means the same to the parser as it did when it was checked.
    words = (f"{letter} {' '.join(map(_plain, numbers))}" for letter, numbers in commands_of(data))
    pen = RecordingPen()
    parse_path(" ".join(_with_moves(words)), pen)
    strands: list[Strand] = []
    segments: list[Segment] = []
    here = 0j
    for operator, arguments in pen.value:
        points = [complex(*point) for point in arguments]
        if operator in ("closePath", "endPath") and segments:
            is_closed = operator == "closePath"
            contour = outline.closed(*segments) if is_closed else tuple(segments)
            strands.append(Strand(contour, is_closed))
            segments = []
        elif operator == "qCurveTo":
            points = list(outline.cubic_of(here, *points)[1:])
        if operator != "moveTo" and any(point != here for point in points):
            segments.append((here, *points))
        here = points[-1] if points else here
    return strands


def _plain(number: float) -> str:
    return f"{number:.9f}".rstrip("0").rstrip(".")


def _with_moves(words: Iterable[str]) -> Iterator[str]:
    """After Z a path may draw on from the same point, where the parser wants a move."""
    is_after_close = False
    for word in words:
        if is_after_close and word[0] in "Zz":
            continue
        if is_after_close and word[0] not in "Mm":
            yield "m 0 0"
        yield word
        is_after_close = word[0] in "Zz"


def filled(strands: Sequence[Strand], tolerance: float) -> Outline:
    """Return what closed strands fill by the even-odd rule, as an outline for the nonzero rule."""
    rings = {strand: strand.points(tolerance) for strand in strands}
    strands = [strand for strand in strands if len(rings[strand]) > 3]
    if not strands:
        return ()
    polygons = [polygon_of(rings[strand]) for strand in strands]
    lines = shapely.multilinestrings(shapely.get_exterior_ring(polygons))
    tree = shapely.STRtree(polygons)

    def is_inked(points: Sequence[complex]) -> np.ndarray:
        """Tell which points lie within an odd number of the strands."""
        spots = shapely.points([(point.real, point.imag) for point in points])
        spot, ring = tree.query(spots)
        within = shapely.contains_xy(tree.geometries[ring], shapely.get_coordinates(spots[spot]))
        return np.asarray(np.bincount(spot[within], minlength=len(points)) % 2 == 1)

    if shapely.is_simple(lines):  # nothing crosses, so the curves stay as they were typed
        are_holes = is_inked([strand.start for strand in strands])
        return tuple(
            (strand if (outline.area(rings[strand]) < 0) == is_hole else strand.reversed()).segments
            for strand, is_hole in zip(strands, are_holes, strict=True)
        )
    noded = shapely.union_all(shapely.get_parts(lines))
    faces = shapely.get_parts(shapely.polygonize(shapely.get_parts(noded)))
    if not len(faces):
        return ()
    insides = shapely.get_coordinates(shapely.point_on_surface(faces)) @ (1, 1j)
    return outline_of(shapely.union_all(faces[is_inked(insides.tolist())]))


def distinct(strands: Iterable[Strand]) -> list[Strand]:
    """Leave out each strand that only goes over earlier ones, as a mirror image often does."""
    seen: set[Segment] = set()
    kept = []
    for strand in strands:
        rounded = [tuple(map(_rounded, segment)) for segment in strand.segments]
        if not seen.issuperset(rounded):
            kept.append(strand)
            seen.update(rounded, (segment[::-1] for segment in rounded))
    return kept


def _rounded(point: complex) -> complex:
    return complex(round(point.real, 4), round(point.imag, 4))


def joined(strands: Sequence[Strand], edge: Ring) -> list[Strand]:
    """Join strands whose ends meet inside the tile. Where several do, each goes straight on."""
    # Each open strand, forwards and then backwards, so that `end ^ 1` is its other end.
    ways = [way for each in strands if not each.is_closed for way in (each, each.reversed())]
    partners = _partners(ways, edge)
    chains = [strand for strand in strands if strand.is_closed]
    unused = set(range(len(ways)))
    for first in sorted(unused, key=lambda end: (end in partners, end)):
        segments: list[Segment] = []
        end: int | None = first
        while end in unused and end is not None:
            unused -= {end, end ^ 1}
            head, *rest = ways[end].segments
            segments += [(segments[-1][-1], *head[1:]) if segments else head, *rest]
            end = partners.get(end ^ 1)
        if segments:
            chains.append(Strand(tuple(segments), is_closed=end == first))
    return chains


def _partners(ways: Sequence[Strand], edge: Ring) -> dict[int, int]:
    """Pair the strands that start at one point, the most nearly opposite first."""
    nearby: dict[tuple[int, int], list[int]] = defaultdict(list)
    for number, way in enumerate(ways):
        if not is_on_edge(way.start, edge):
            x, y = math.floor(way.start.real / TOUCH), math.floor(way.start.imag / TOUCH)
            for square in product((x, x + 1), (y, y + 1)):
                nearby[square].append(number)
    pairs = {pair for numbers in nearby.values() for pair in combinations(numbers, 2)}
    partners: dict[int, int] = {}

    def bend(pair: tuple[int, int]) -> tuple[float, tuple[int, int]]:
        return round(outline.dot(ways[pair[0]].backward, ways[pair[1]].backward), 6), pair

    for first, second in sorted(pairs, key=bend):
        is_free = first not in partners and second not in partners
        if is_free and abs(ways[first].start - ways[second].start) <= TOUCH:
            partners[first], partners[second] = second, first
    return partners


def is_on_edge(point: complex, edge: Ring) -> bool:
    """Tell whether a point lies on a tile's outline."""
    depths = (
        outline.cross((end - start) / abs(end - start), point - start)
        for start, end in outline.edges_of(edge)
    )
    return abs(min(depths)) <= TOUCH


def _centre_line(strand: Strand, width: float, edge: Ring, tolerance: float) -> shapely.LineString:
    """Return a strand's centre line. An end on the tile's edge runs on, to meet its neighbour."""
    points = strand.points(tolerance)
    if not strand.is_closed:
        for way, place in ((strand, 0), (strand.reversed(), len(points) + 1)):
            if is_on_edge(way.start, edge):
                points.insert(place, way.start + MITRE_LIMIT * width * way.backward)
    return line_of(points)


def stroke(strands: Sequence[Strand], width: float, edge: Ring, tolerance: float) -> Region:
    """Return what strands cover as lines, with mitred joins and round ends."""
    lines = [_centre_line(strand, width, edge, tolerance) for strand in strands]
    bands = shapely.buffer(lines, width / 2, join_style="mitre", mitre_limit=MITRE_LIMIT)
    return shapely.union_all(bands)
