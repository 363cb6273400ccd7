"""Dividing a tile among parts that fit a cutter's mat. Units are millimetres from its centre."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import shapely
from shapely import Polygon

from renderer import limits
from renderer.art.pose import Pose
from renderer.art.shapes import TileShape
from renderer.errors import DesignError, option
from renderer.faces.regions import Region, mapped, polygons_of
from renderer.lengths import INCH, parse_size, within
from renderer.output.stencils import blank
from renderer.output.stencils.symmetry import Symmetry

_UNCUT = INCH / 2  # of each side of a mat: one of 12 in cuts 11.5 in
_LEAST_CELL = 25  # so that a part has room for its number between its holes
_ROUNDING = 1e-6

# A flip lays the painted face on the floor, so turns come first.
MOVES = {
    Pose.UPRIGHT: "as cut",
    Pose.TURN_RIGHT: "turned a quarter clockwise",
    Pose.HALF_TURN: "turned half round",
    Pose.TURN_LEFT: "turned a quarter anticlockwise",
    Pose.FLIP_X: "flipped left to right",
    Pose.FLIP_Y: "flipped top to bottom",
    Pose.DIAGONAL: "flipped left to right, then turned a quarter anticlockwise",
    Pose.ANTIDIAGONAL: "flipped left to right, then turned a quarter clockwise",
}


class Place(NamedTuple):
    """One cell of the tile, and how a part is laid on it."""

    row: int  # from 0, at the top
    column: int
    centre: complex
    pose: Pose = Pose.UPRIGHT

    def laid(self, region: Region) -> Region:
        """Move a region from its part's centre onto the tile."""
        return mapped(region, lambda point: self.centre + self.pose.place(point))


class Part(NamedTuple):
    """A sheet, or one part of it, before its openings are cut. It lies about its own centre."""

    blank: Region
    cell: Polygon  # what it paints within
    symmetries: list[Symmetry]  # those of the tile that leave it in its place
    places: list[Place]  # it is cut as it lies in the first
    is_whole: bool = False


def parse_mat(typed: str) -> complex:
    """Return the width and height that a mat of this size can cut."""
    with option("mat"):
        width, height = (within(side.mm, limits.PAPER_MM, "a side") for side in parse_size(typed))
    return complex(width - _UNCUT, height - _UNCUT)


def parts_of(
    shape: TileShape, joint: float, symmetries: Sequence[Symmetry], mat: complex | None
) -> list[Part]:
    """Return the whole sheet if it fits, or else one part for each set of cells that are alike."""
    whole = blank.blank_for(shape, joint)
    size = blank.size_of(whole)
    if mat is None or any(_fits(size, way) for way in _both_ways(mat)):
        return [Part(whole, blank.box_of(size), list(symmetries), [Place(0, 0, 0j)], True)]
    margin = blank.part_margin(shape, joint)
    with option("mat"):
        columns, rows = _grid(shape.size, margin, mat)
    cell = complex(shape.size.real / columns, shape.size.imag / rows)
    # In half cells from the tile's centre, so that a pose moves one cell exactly onto another.
    left = {
        (2 * column + 1 - columns, 2 * row + 1 - rows): (row, column)
        for row in range(rows)
        for column in range(columns)
    }
    poses = [
        pose
        for pose in MOVES
        if Symmetry(pose) in symmetries and pose.fit(columns, rows) == (columns, rows)
    ]
    parts = []
    while left:
        first = next(iter(left))
        places = []
        for pose in poses:
            x, y = pose.move(*first)
            if (x, y) in left:
                centre = complex(x * cell.real, y * cell.imag) / 2
                places.append(Place(*left.pop((x, y)), centre, pose))
        kept = [Symmetry(pose) for pose in poses if pose.move(*first) == first]
        film = blank.part_blank(shape, joint, cell, places[0].centre)
        parts.append(Part(film, blank.box_of(cell), kept, places))
    return parts


def can_register(parts: Sequence[Part], shape: TileShape, joint: float) -> bool:
    """Tell whether each run of neighbouring parts has two of the holes that place the tile."""
    cells = [
        (place.laid(part.cell).buffer(_ROUNDING, join_style="bevel"), place.laid(part.blank))
        for part in parts
        for place in part.places
    ]
    holes = [shapely.Point(at.real, at.imag) for at in blank.holes_for(shape, joint)]
    # Shrunk again, so that cells which meet only at a corner come apart.
    runs = shapely.union_all([cell for cell, _ in cells]).buffer(-10 * _ROUNDING)
    for run in polygons_of(runs):
        films = [film for cell, film in cells if run.contains(cell.centroid)]
        cut = [Polygon(ring) for film in films for ring in shapely.get_rings(film)[1:]]
        if sum(shapely.contains(cut, hole).any() for hole in holes) < 2:
            return False
    return True


def _both_ways(mat: complex) -> tuple[complex, complex]:
    return mat, complex(mat.imag, mat.real)


def _fits(size: complex, mat: complex) -> bool:
    return size.real <= mat.real + _ROUNDING and size.imag <= mat.imag + _ROUNDING


def _grid(tile: complex, margin: float, mat: complex) -> tuple[int, int]:
    """Return the columns and rows of the fewest equal cells that fit, with their margins."""
    most = mat - 2 * complex(margin, margin)
    if min(most.real, most.imag) < _LEAST_CELL:
        least = math.ceil(_LEAST_CELL + 2 * margin + _UNCUT)
        raise DesignError(
            f"is too small for a part and its margins; use at least {least} mm a side"
        )
    grids = [
        (math.ceil(tile.real / way.real - _ROUNDING), math.ceil(tile.imag / way.imag - _ROUNDING))
        for way in _both_ways(most)
    ]
    columns, rows = min(grids, key=math.prod)
    limits.check(columns * rows, limits.STENCILS, "parts of a sheet", "use a larger mat")
    return columns, rows
