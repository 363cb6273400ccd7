"""Sealing the seams between a tile's coats.

Where two fills abut, a viewer's anti-aliasing lets through what lies beneath them. So each coat
is one path; an earlier coat reaches a little way under a later neighbour; and a coat whose edge
lies just under a later one's is notched back from it. All of that is hidden by the later coat.
"""

import cmath
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from renderer.art import outline
from renderer.art.outline import Contour, Outline, Ring
from renderer.output.vector.paths import Path, rounded

_GROUND = 0  # the number of its path
# The depth of a hidden wedge in cells, and how far its sides lean in for each cell of depth.
_WEDGES = [(depth, lean) for lean in (0.25, 1.25, 4) for depth in (0.4, 0.1, 0.03)]
# The lean that halves a straight run, a hexagon's corner and a right angle, by the turn made there.
_MITRES = {1: 0, rounded(outline.rotation(60)): math.tan(math.pi / 6), 1j: 1}
_BARELY = 0.001  # keeps a test point off the very edge of a part
_BAND = 0.25  # cells
_SHORTEST_SIDE = 0.01  # of a cell; a seam along less would not be seen


class EdgeRun(NamedTuple):
    """A stretch of a tile's outline, clockwise."""

    start: complex
    end: complex
    path: int  # the one that shows there


_Line = tuple[complex, complex]


class _Inside:
    """The inside of a part. Its sides are filed by height, so that a test looks at only a few."""

    def __init__(self, shape: Outline) -> None:
        self._shape = shape

    @cached_property
    def _bands(self) -> dict[int, list[_Line]]:
        bands = defaultdict(list)
        for contour in self._shape:
            for start, end in outline.edges_of(outline.flattened(contour, _BARELY)):
                for band in _bands_between(*sorted((start.imag, end.imag))):
                    bands[band].append((start, end))
        return bands

    def holds(self, point: complex) -> bool:
        sides = self._bands[math.floor(point.imag / _BAND)]
        return sum(way for x, way in outline.crossings_of(sides, point.imag) if x < point.real) > 0

    def sides_near(self, ring: Ring) -> list[_Line]:
        """Return at least those that reach into a ring's bounds."""
        left, top, right, bottom = outline.bounds(ring)
        return [
            (start, end)
            for band in _bands_between(top, bottom)
            for start, end in self._bands[band]
            if (start.real > left or end.real > left) and (start.real < right or end.real < right)
        ]


def _bands_between(top: float, bottom: float) -> range:
    return range(math.floor(top / _BAND), math.floor(bottom / _BAND) + 1)


class _Side:
    """A straight side of a part, which lies at each of the part's centres."""

    def __init__(
        self, start: complex, end: complex, inside: _Inside, centres: Sequence[complex], path: int
    ) -> None:
        self.start = start
        self.end = end
        self.centres = centres
        self.path = path
        self.heading = (end - start) / abs(end - start)
        self._inside = inside
        self._allowed: dict[tuple[float, bool], bool] = {}

    def between(self, start: complex, end: complex) -> "_Side":
        """Return a stretch of a side that lies in one place, to be fitted with its own wedge."""
        [centre] = self.centres
        return _Side(start - centre, end - centre, self._inside, self.centres, self.path)

    @cached_property
    def _largest_wedge(self) -> tuple[float, float] | None:
        """The depth and lean of the largest wedge that stays within the part."""
        fitting = ((depth, lean) for depth, lean in _WEDGES if self._holds(depth, lean, lean))
        return next(fitting, None)

    def allows(self, lean: float, at_start: bool) -> bool:
        """Tell whether its wedge would stay within the part, if one end leant so."""
        if not self._largest_wedge:
            return False
        if (lean, at_start) not in self._allowed:
            depth, usual = self._largest_wedge
            leans = (lean + _BARELY, usual) if at_start else (usual, lean + _BARELY)
            self._allowed[lean, at_start] = self._holds(depth, *leans)
        return self._allowed[lean, at_start]

    def _holds(self, depth: float, first: float, last: float) -> bool:
        wedge = _wedge(self.start, self.end, depth, first, last)
        _, _, one, other = wedge
        probes = (one, (one + other) / 2, other)
        if not all(map(self._inside.holds, probes)):
            return False
        near = self._inside.sides_near(wedge)
        return not _is_pierced(wedge, near) and not _is_cut(wedge, near)

    def wedge(
        self, span: complex, first: float | None = None, last: float | None = None
    ) -> Contour:
        """Return the wedge on a stretch of it, from the origin. An end may have its own lean."""
        if not span or not self._largest_wedge:  # a stretch can be rounded to nothing
            return ()
        depth, lean = self._largest_wedge
        depth = min(depth, abs(self.end - self.start) / 2 / lean)  # as deep as was tried
        leans = (lean if each is None else each for each in (first, last))
        return outline.closed(*_wedge(0j, span, depth, *leans))


def _wedge(start: complex, end: complex, depth: float, first: float, last: float) -> Ring:
    """Return a wedge's corners. `first` and `last` are the leans at its start and its end."""
    length = abs(end - start)
    if first + last:
        depth = min(depth, length / (first + last))
    inward = (end - start) / length * depth
    return [start, end, end + inward * (1j - last), start + inward * (1j + first)]


def _is_pierced(wedge: Ring, sides: list[_Line]) -> bool:
    """Tell whether a corner of some sides is in a wedge, as a step near a slanted side can be."""
    left, top, right, bottom = outline.bounds(wedge)
    near = [at for at, _ in sides if left < at.real < right and top < at.imag < bottom]
    for start, end in outline.edges_of(wedge):
        least = _BARELY * abs(end - start)
        if least > _BARELY**3:  # a wedge may come to a point
            near = [at for at in near if outline.cross(end - start, at - start) > least]
    return bool(near)


def _is_cut(wedge: Ring, sides: list[_Line]) -> bool:
    """Tell whether one of some sides runs through a wedge, as a gap between two straps can."""
    start, end, one, other = wedge
    middle = (start + end) / 2
    rays = [(middle + (corner - middle) * _BARELY * 10, corner) for corner in (one, other)]
    return any(_parts(side, ray) and _parts(ray, side) for side in sides for ray in rays)


def _parts(line: _Line, points: _Line) -> bool:
    """Tell whether two points lie on opposite sides of a line."""
    start, end = line
    first, second = (outline.cross(end - start, point - start) for point in points)
    return first * second < 0


class _Stretch(NamedTuple):
    """A stretch of line, with the sides that run along it and those that run against it."""

    start: complex
    end: complex
    sides: list[_Side]
    facing: list[_Side]


class _Notch(NamedTuple):
    """A stretch along which an earlier coat is cut back, under the side of a later one."""

    start: complex
    end: complex
    under: _Side


def seal(paths: list[Path], are_opaque: Sequence[bool]) -> list[EdgeRun]:
    """Add the hidden wedges to `paths`, and tell which of them shows along the tile's edge."""
    wedges: dict[tuple[int, Contour], list[complex]] = defaultdict(list)
    notches: dict[int, list[_Notch]] = defaultdict(list)
    edge = []
    for stretch in _stretches(paths):
        if any(side.path == _GROUND for side in stretch.facing):
            continue  # the tile's edge, seen from outside
        is_on_edge = any(side.path == _GROUND for side in stretch.sides)
        start, end, sides, facing = _without_retracing(stretch) if is_on_edge else stretch
        top = max(sides, key=lambda side: side.path)
        if is_on_edge:
            edge.append(EdgeRun(start, end, top.path))
            if len(top.centres) == 1:
                top = top.between(start, end)
        here = {side.path for side in sides}
        there = {side.path for side in facing}
        if not are_opaque[top.path] or here == there:
            continue
        wedge = top.wedge(rounded(end - start))
        if not wedge:
            continue
        for path in there - here:
            if path < top.path:
                wedges[path, wedge].append(start)
        for path in here - there - {top.path}:
            notches[path].append(_Notch(start, end, top))

    if notches[_GROUND]:
        # Chromium lets a slanted edge cancel another only if both have the same ends.
        corners = sorted((run.start for run in edge), key=cmath.phase)
        paths[_GROUND].joined[0] = ((outline.polygon(corners),), [0j])
    for path, cuts in notches.items():
        for start, wedge in _mitred(cuts):
            wedges[path, outline.reverse(wedge)].append(start)
    for (path, wedge), places in wedges.items():
        paths[path].joined.append(((wedge,), places))
    return edge


def _without_retracing(stretch: _Stretch) -> _Stretch:
    """Drop the sides that go along the tile's edge and back, as a hollow shape's do once cut."""
    sides = list(stretch.sides)
    for back in stretch.facing:
        forth = [side for side in sides if side.path == back.path]
        if forth:
            sides.remove(forth[0])
    return stretch._replace(sides=sides, facing=[])


def _mitred(notches: list[_Notch]) -> Iterator[tuple[complex, Contour]]:
    """Yield the place and wedge of each notch. Those that follow one another abut exactly.

    A gap between two would leave a spike of the earlier coat that reaches the edge, and so would
    an overlap, which the non-zero rule fills again. Either shows as a speck.
    """
    leaving: dict[complex, list[_Notch]] = defaultdict(list)
    for notch in notches:
        leaving[rounded(notch.start)].append(notch)
    first_leans: dict[_Notch, float] = {}
    last_leans: dict[_Notch, float] = {}
    for notch in notches:
        for following in leaving[rounded(notch.end)]:
            lean = _MITRES.get(rounded(following.under.heading / notch.under.heading))
            if lean is None or not notch.under.allows(lean, at_start=False):
                continue
            if following.under.allows(lean, at_start=True):
                last_leans[notch] = lean
                first_leans[following] = lean
    for notch in notches:
        span = notch.end - notch.start
        yield notch.start, notch.under.wedge(span, first_leans.get(notch), last_leans.get(notch))


def _stretches(paths: list[Path]) -> Iterator[_Stretch]:
    """Yield each stretch of the tile's edge, and of every line on which two coats have a side."""
    for sides in _parallel_sides(paths):
        heading = sides[0].heading
        lines: dict[float, list[tuple[_Side, complex]]] = defaultdict(list)
        for side in sides:
            for centre in side.centres:
                offset = ((side.start + centre) / heading).imag
                lines[round(offset, 6)].append((side, centre))
        for placed in lines.values():
            numbers = {side.path for side, _ in placed}
            if len(numbers) > 1 or _GROUND in numbers:
                yield from _stretches_on_line(placed, heading)


def _stretches_on_line(placed: list[tuple[_Side, complex]], heading: complex) -> Iterator[_Stretch]:
    """Walk along a line, stopping wherever a side starts or ends."""
    stops = []
    for index, (side, centre) in enumerate(placed):
        for point in (side.start + centre, side.end + centre):
            stops.append((round((point / heading).real, 6), index, point))
    stops.sort(key=lambda stop: stop[:2])

    present: set[int] = set()
    walked, _, start = stops[0]
    for distance, index, end in stops:
        if present and distance > walked:
            found = [placed[each][0] for each in sorted(present)]
            along = [side for side in found if outline.dot(side.heading, heading) > 0]
            against = [side for side in found if side not in along]
            if along:
                yield _Stretch(start, end, along, against)
            if against:
                yield _Stretch(end, start, against, along)
        present ^= {index}
        walked = distance
        start = end


def _parallel_sides(paths: list[Path]) -> list[list[_Side]]:
    groups: dict[tuple[float, float], list[_Side]] = defaultdict(list)
    for number, path in enumerate(paths):
        for shape, centres in path.joined:
            inside = _Inside(shape)
            for start, end in _lines(shape):
                side = _Side(start, end, inside, centres, number)
                either_way = side.heading**2
                groups[round(either_way.real, 6), round(either_way.imag, 6)].append(side)
    return list(groups.values())


def _lines(shape: Outline) -> Iterator[tuple[complex, complex]]:
    segments = (segment for contour in shape for segment in contour if len(segment) == 2)
    return ((start, end) for start, end in segments if abs(end - start) > _SHORTEST_SIDE)
