"""What lies under tiles that have no grout between them, so that no seam shows where they meet.

A viewer's anti-aliasing lets a little through at every joint. From the bottom, there is:

- the whole tile under each half of a mitred corner;
- a patch under each point where tiles meet;
- each tile's rim: a strip along both sides of its edge, in the colours that reach that edge;
- the rim's ends again, since a joint that stops at a tile's side has that tile's rim under it;
- a copy of each cut piece, since a border's rim and a cut tile's lie under each other's joints.

A cut piece also has its rim inside its clip. Otherwise its uncut edges would be softened twice.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import NamedTuple

from renderer.art import outline
from renderer.art.colors import RGB
from renderer.art.outline import Contour
from renderer.faces.figures import Part
from renderer.floor.plan import GridPlan, Piece, Plan, Window
from renderer.output.vector.drawing import Drawing
from renderer.output.vector.paths import Fill, Path, rounded
from renderer.text.tile import Tile

_ROUNDING = 1e-5  # of a unit, as the paths are written


class Rim(NamedTuple):
    """A kind of strip that is laid under every piece."""

    depth: float  # millimetres to each side of the edge
    is_ends_only: bool


def rims_of(plan: Plan) -> list[Rim]:
    """Return the rims that a floor with no grout needs, from the bottom."""
    # A quarter of the narrowest tile keeps a rim well clear of the next joint.
    depth = float(min(min(tile.shape.width, tile.shape.height) for tile in plan.tiles)) / 4
    if isinstance(plan, GridPlan) or all(tile.shape.is_hexagon for tile in plan.tiles):
        return [Rim(depth, is_ends_only=False)]  # corners meet only corners
    return [Rim(depth, is_ends_only=False), Rim(depth, is_ends_only=True)]


def mitred_pieces(plan: Plan, window: Window | None = None) -> Iterator[Piece]:
    for piece in plan.pieces(window):
        column, row = piece.place
        laid = plan.floor.rows[row][column]
        if piece.kept and laid and laid.mitre:
            yield piece


def cut_pieces_first(plan: Plan, window: Window | None = None) -> Iterator[Piece]:
    """Order the pieces for their rims: a cut tile's runs on under its whole neighbours."""
    cut = (piece for piece in plan.pieces(window) if piece.kept)
    whole = (piece for piece in plan.pieces(window) if not piece.kept)
    return chain(cut, whole)


def is_laid_twice(piece: Piece, plan: Plan) -> bool:
    """Tell whether a piece has a copy under it. In straight rows only a wall cuts across tiles."""
    return bool(piece.kept) and not isinstance(plan, GridPlan)


def corner_patches(
    pieces: Iterable[Piece], drawings: Mapping[Tile, Drawing], rim: Rim
) -> dict[RGB, Part]:
    """Return the patches, in millimetres. They fill in where every rim tapers to nothing."""
    corners = {tile: list(_corner_colors(tile, drawing)) for tile, drawing in drawings.items()}
    colors: dict[complex, RGB] = {}
    for piece in pieces:
        turn = outline.rotation(piece.angle)
        for corner, color in corners[piece.tile]:
            colors[rounded(piece.centre + corner * turn)] = color
    places: dict[RGB, list[complex]] = defaultdict(list)
    for place, color in colors.items():
        places[color].append(place)
    square = outline.rectangle(-rim.depth, -rim.depth, rim.depth, rim.depth)
    patch = (outline.polygon(square),)
    return {color: (patch, centres) for color, centres in places.items()}


def _corner_colors(tile: Tile, drawing: Drawing) -> Iterator[tuple[complex, RGB]]:
    for corner in tile.shape.outline:
        in_units = corner / tile.unit_mm
        _, _, color = min(drawing.edge, key=lambda run: abs(run[0] - in_units))
        yield corner, color


def rim_fills(tile: Tile, drawing: Drawing, rim: Rim) -> list[Fill]:
    """Return a tile's rim, in the units of its drawing."""
    depth = rim.depth / tile.unit_mm
    corners = tile.edge
    strips: dict[RGB, list[Contour]] = defaultdict(list)
    for corner, next_corner in outline.edges_of(corners):
        length = abs(next_corner - corner)
        heading = (next_corner - corner) / length
        spans = [(0, depth), (length - depth, length)] if rim.is_ends_only else [(0, length)]
        for start, end, color in drawing.edge:
            # Measured along this side from its first corner, and inwards from it.
            first = (start - corner) / heading
            last = (end - corner) / heading
            if max(abs(first.imag), abs(last.imag)) > _ROUNDING:
                continue
            for low, high in spans:
                strip = _strip(max(low, first.real), min(high, last.real), length, depth)
                strips[color] += outline.moved(strip, corner, heading)
    return [
        Fill(color, 1, Path([(tuple(contours), [0j])]))
        for color, contours in strips.items()
        if contours
    ]


def _strip(start: float, stop: float, length: float, depth: float) -> outline.Outline:
    """Return part of the strip along a level side. It tapers to a point at each end of the side."""
    if stop - start < _ROUNDING:
        return ()
    shoulders = [along for along in (depth, length - depth) if start < along < stop]
    inner = [
        complex(along, min(depth, along, length - along)) for along in (start, *shoulders, stop)
    ]
    outer = [point.conjugate() for point in reversed(inner)]
    return (outline.polygon([*inner, *outer]),)
