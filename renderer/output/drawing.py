"""A tile as vector paths that show no seams, for SVG and PDF.

Where two fills abut, a viewer's anti-aliasing lets through what lies beneath them. So each coat
is one path; an earlier coat reaches a little way under a later neighbour; and a coat whose edge
lies just under a later one's is notched back from it. All of that is hidden by the later coat.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import NamedTuple

from renderer.art import outline
from renderer.art.colors import RGB, mixed
from renderer.art.outline import Contour, Outline, Ring
from renderer.paint.coats import Figure, Part, coats_of
from renderer.paint.style import Style
from renderer.text.tile import Tile

_OUTWARD = (-1j, 1, 1j, -1)
# The depth of a hidden wedge in cells, and how far its sides lean in for each cell of depth.
_WEDGES = [(depth, lean) for lean in (0.25, 1.25, 4) for depth in (0.4, 0.1, 0.03)]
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

    @cached_property
    def _wedge(self) -> tuple[float, float] | None:
        """The largest that stays within the part."""
        for depth, lean in _WEDGES:
            _, _, first, last = _wedge(self.start, self.end, depth, lean)
            if all(outline.holds(self._rings, at) for at in (first, (first + last) / 2, last)):
                return depth, lean
        return None

    def wedge(self, start: complex, end: complex) -> Contour:
        """On the stretch of this side that runs between two points, wherever it is placed."""
        return outline.closed(*_wedge(start, end, *self._wedge)) if self._wedge else ()


def _wedge(start: complex, end: complex, depth: float, lean: float) -> Ring:
    length = abs(end - start)
    heading, depth = (end - start) / length, min(depth, length / 2 / lean)
    return [start, end, end + heading * depth * (1j - lean), start + heading * depth * (1j + lean)]


def _seal(paints: list[Path], are_opaque: tuple[bool, ...], half: float) -> dict[int, Path]:
    """Add the hidden wedges to `paints`, and give the rim."""
    wedges: dict[tuple[int, Contour], list[complex]] = defaultdict(list)
    rim: dict[int, list[Contour]] = defaultdict(list)
    for start, end, sides, facing in _stretches(paints):
        top = max(sides, key=lambda side: side.paint)
        if any(side.paint == 0 for side in sides):  # the tile's edge
            mirror = 2j * top.heading * half
            inner = [end / 2, start / 2]
            outer = [start / 2 - mirror / 2, end / 2 - mirror / 2]
            rim[top.paint].append(outline.polygon([end, *inner, start, *outer]))
        if not are_opaque[top.paint]:
            continue
        here, there = ({side.paint for side in each} for each in (sides, facing))
        if here == there or not (wedge := top.wedge(0j, end - start)):
            continue
        for paint in there - here:
            if paint < top.paint:
                wedges[paint, wedge].append(start)
        for paint in here - there - {top.paint}:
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
