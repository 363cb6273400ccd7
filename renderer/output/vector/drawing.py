"""A tile as vector paths that show no seams, for SVG and PDF.

Where two fills abut, a viewer's anti-aliasing lets through what lies beneath them. So each coat
is one path; an earlier coat reaches a little way under a later neighbour; and a coat whose edge
lies just under a later one's is notched back from it. All of that is hidden by the later coat.
"""

import cmath
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import NamedTuple

from renderer.art import outline
from renderer.art.colors import RGB, mixed
from renderer.art.outline import Contour, Outline, Ring
from renderer.faces.coats import Figure, Part, coats_of
from renderer.faces.style import Style
from renderer.text.tile import Tile

_OUTWARD = (-1j, 1, 1j, -1)
# The depth of a hidden wedge in cells, and how far its sides lean in for each cell of depth.
_WEDGES = [(depth, lean) for lean in (0.25, 1.25, 4) for depth in (0.4, 0.1, 0.03)]
_MITRES = {1: 0, 1j: 1}  # the lean that halves a straight run, and a right angle
_BARELY = 0.001  # a lean that only keeps a test point off the very edge of a part
_MOST_COPIES = 64  # of a letter or spot, before it is stored once and referred to


@dataclass(eq=False)
class Path:
    joined: list[Part] = field(default_factory=list)  # to be filled as one
    repeated: list[Part] = field(default_factory=list)  # which touch nothing


class Paint(NamedTuple):
    color: RGB
    opacity: float
    path: Path


class Drawing(NamedTuple):
    """In cells, from the centre of the tile."""

    paints: list[Paint]
    rim: list[Paint]  # laid under tiles that have no grout between them

    def corners(self, side: int) -> Iterator[tuple[complex, RGB]]:
        """The corners of the tile, each with the one or two colours of the rim that reach it."""
        corner = complex(side, side) / 2
        for paint in self.rim:
            contours = (contour for shape, _ in paint.path.joined for contour in shape)
            points = {rounded(segment[0]) for contour in contours for segment in contour}
            for at in (corner * turn for turn in _OUTWARD):
                if at in points:
                    yield at, paint.color


def drawing_of(tile: Tile, style: Style) -> Drawing:
    ground, coats = style.ground_rgb(tile), coats_of(tile, style)
    fills: list[tuple[RGB, float]] = [(ground, 1)]
    for coat in coats:
        is_on_ground = coat.layer == 0 and not coat.figure.is_merged
        fills.append(
            (mixed(coat.ink, ground, coat.share), 1) if is_on_ground else (coat.ink, coat.share)
        )
    figures = tuple(coat.figure for coat in coats)
    make = _kept_paths if all(figure.is_small for figure in figures) else _paths
    paths, rims = make(tile.side, figures, tuple(opacity == 1 for _, opacity in fills))
    return Drawing(
        [
            Paint(*fill, path)
            for fill, path in zip(fills, paths, strict=True)
            if path.joined or path.repeated
        ],
        [Paint(fills[index][0], 1, path) for index, path in rims.items()],
    )


def _paths(
    side: int, figures: tuple[Figure, ...], are_opaque: tuple[bool, ...]
) -> tuple[list[Path], dict[int, Path]]:
    """That of the ground and of each figure; and the rim, by the path whose colour it takes."""
    half = side / 2
    paths = [Path([((outline.polygon(outline.rectangle(-half, -half, half, half)),), [0j])])]
    for figure in figures:
        paths.append(path := Path())
        for part in figure.parts:
            stands_alone = not figure.is_merged and max(map(abs, outline.hull(part[0]))) < 0.49
            if stands_alone and len(part[1]) > _MOST_COPIES:
                path.repeated.append(part)
            else:
                path.joined.extend(_within(part, half))
    return paths, _seal(paths, are_opaque, half)


_kept_paths = lru_cache(maxsize=32)(_paths)


def _within(part: Part, half: float) -> Iterator[Part]:
    shape, centres = part
    left, top, right, bottom = outline.hull(shape)
    reach, inside = half + 1e-9, []
    for centre in centres if shape else ():
        x, y = centre.real, centre.imag
        if max(-x - left, -y - top, x + right, y + bottom) <= reach:
            inside.append(centre)
            continue
        rest = outline.moved(shape, centre)
        for outward in _OUTWARD:
            rest = outline.clipped(rest, outward, half)
        yield from [(rest, [0j])] if rest else []
    yield from [(shape, inside)] if inside else []


class _Side:
    """A straight side of a part."""

    def __init__(
        self, start: complex, end: complex, rings: list[Ring], part: Part, paint: int
    ) -> None:
        self.start, self.end, self.paint = start, end, paint
        self.centres, self._rings = part[1], rings
        self.heading = (end - start) / abs(end - start)
        self._allowed: dict[tuple[float, bool], bool] = {}

    @cached_property
    def _wedge(self) -> tuple[float, float] | None:
        """The largest that stays within the part."""
        return next(
            ((depth, lean) for depth, lean in _WEDGES if self._holds(depth, lean, lean)), None
        )

    def allows(self, lean: float, at_start: bool) -> bool:
        """Whether its wedge would stay within the part, if one end leant so."""
        if not self._wedge:
            return False
        if (lean, at_start) not in self._allowed:
            depth, usual = self._wedge
            leans = (lean + _BARELY, usual) if at_start else (usual, lean + _BARELY)
            self._allowed[lean, at_start] = self._holds(depth, *leans)
        return self._allowed[lean, at_start]

    def _holds(self, depth: float, first: float, last: float) -> bool:
        _, _, one, other = _wedge(self.start, self.end, depth, first, last)
        return all(outline.holds(self._rings, at) for at in (one, (one + other) / 2, other))

    def wedge(
        self, span: complex, first: float | None = None, last: float | None = None
    ) -> Contour:
        """On a stretch of this side, from the origin. Either end may be given a lean of its own."""
        if not self._wedge:
            return ()
        depth, lean = self._wedge
        depth = min(depth, abs(self.end - self.start) / 2 / lean)  # as deep as was tried
        leans = (lean if each is None else each for each in (first, last))
        return outline.closed(*_wedge(0j, span, depth, *leans))


def _wedge(start: complex, end: complex, depth: float, first: float, last: float) -> Ring:
    """`first` and `last` are the leans at its start and its end."""
    length = abs(end - start)
    if first + last:
        depth = min(depth, length / (first + last))
    inward = (end - start) / length * depth
    return [start, end, end + inward * (1j - last), start + inward * (1j + first)]


class _Notch(NamedTuple):
    """A stretch along which an earlier coat is cut back, under the side of a later one."""

    start: complex
    end: complex
    under: _Side


def _mitred(notches: list[_Notch]) -> Iterator[tuple[complex, Contour]]:
    """The place and wedge of each notch. Those that follow one another abut exactly.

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


def rounded(point: complex) -> complex:
    """To the places that are written, so that points that should coincide compare equal."""
    return complex(round(point.real, 5), round(point.imag, 5))


def _seal(paints: list[Path], are_opaque: tuple[bool, ...], half: float) -> dict[int, Path]:
    """Add the hidden wedges to `paints`, and give the rim."""
    wedges: dict[tuple[int, Contour], list[complex]] = defaultdict(list)
    rim: dict[int, list[Contour]] = defaultdict(list)
    notches: dict[int, list[_Notch]] = defaultdict(list)
    edge: list[complex] = []
    for start, end, sides, facing in _stretches(paints):
        top = max(sides, key=lambda side: side.paint)
        if any(side.paint == 0 for side in sides):  # the tile's edge
            edge.append(start)
            mirror = 2j * top.heading * half
            inner = [end / 2, start / 2]
            outer = [start / 2 - mirror / 2, end / 2 - mirror / 2]
            rim[top.paint].append(outline.polygon([end, *inner, start, *outer]))
        if not are_opaque[top.paint]:
            continue
        here, there = ({side.paint for side in each} for each in (sides, facing))
        if here == there or not (wedge := top.wedge(end - start)):
            continue
        for paint in there - here:
            if paint < top.paint:
                wedges[paint, wedge].append(start)
        for paint in here - there - {top.paint}:
            notches[paint].append(_Notch(start, end, top))
    if notches[0]:  # Chromium lets a slanted edge cancel another only if both have the same ends
        paints[0].joined[0] = ((outline.polygon(sorted(edge, key=cmath.phase)),), [0j])
    for paint, cuts in notches.items():
        for start, wedge in _mitred(cuts):
            wedges[paint, outline.reverse(wedge)].append(start)
    for (paint, wedge), places in wedges.items():
        paints[paint].joined.append(((wedge,), places))
    return {paint: Path([(tuple(contours), [0j])]) for paint, contours in rim.items()}


def _stretches(paints: list[Path]) -> Iterator[tuple[complex, complex, list[_Side], list[_Side]]]:
    """Each stretch of line, with the sides that run along it and those that run against it."""
    for sides in _parallel_sides(paints):
        heading = sides[0].heading
        lines: dict[float, list[tuple[_Side, complex]]] = defaultdict(list)
        for side in sides:
            for centre in side.centres:
                lines[round(((side.start + centre) / heading).imag, 6)].append((side, centre))
        for offset, placed in lines.items():
            if placed[0][0].paint and len({side.paint for side, _ in placed}) == 1:
                continue
            ends = sorted(
                (round(((point + centre) / heading).real, 6), index)
                for index, (side, centre) in enumerate(placed)
                for point in (side.start, side.end)
            )
            present, before = set[int](), 0.0
            for at, index in ends:
                if present and at > before:
                    start, end = (complex(along, offset) * heading for along in (before, at))
                    found = [placed[each][0] for each in sorted(present)]
                    along = [side for side in found if outline.dot(side.heading, heading) > 0]
                    against = [side for side in found if side not in along]
                    yield from [(start, end, along, against)] if along else []
                    yield from [(end, start, against, along)] if against else []
                present ^= {index}
                before = at


def _parallel_sides(paints: list[Path]) -> list[list[_Side]]:
    groups: dict[tuple[float, float], list[_Side]] = defaultdict(list)
    for number, paint in enumerate(paints):
        for part in paint.joined:
            rings: list[Ring] = [outline.flattened(contour, 1e-3) for contour in part[0]]
            for start, end in _lines(part[0]):
                side = _Side(start, end, rings, part, number)
                either_way = side.heading**2
                groups[round(either_way.real, 6), round(either_way.imag, 6)].append(side)
    return list(groups.values())


def _lines(shape: Outline) -> Iterator[tuple[complex, complex]]:
    segments = (segment for contour in shape for segment in contour if len(segment) == 2)
    return ((start, end) for start, end in segments if abs(end - start) > 0.01)


def number(value: float, places: int = 5) -> str:
    """As short as it can be, and with no exponent, which PDF lacks."""
    return f"{value:z.{places}f}".rstrip("0").rstrip(".")


def coordinates(point: complex) -> str:
    return f"{number(point.real)} {number(point.imag)}"
