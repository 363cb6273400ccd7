"""A sheet before its openings are cut. Units are millimetres from the centre of its tile."""

import math
from itertools import product

import shapely
from shapely import Polygon

from renderer.art.outline import rotation
from renderer.art.shapes import TileShape
from renderer.faces.regions import Region

_MARGIN = 20  # round the tile, unless the holes need more
_HOLE_INSET = 6  # from the sheet's edge to a hole's centre
_HOLE_RADIUS = 2
_HOLES_APART = 7  # at the least, each way, where two lie by one corner


def blank_for(shape: TileShape, joint: float) -> Region:
    """Return a rectangle with a pair of registration holes for each way to a neighbouring tile."""
    places = holes_for(shape, joint)
    right = max(shape.size.real / 2 + _MARGIN, *(at.real + _HOLE_INSET for at in places))
    bottom = max(shape.size.imag / 2 + _MARGIN, *(at.imag + _HOLE_INSET for at in places))
    return _punched(2 * complex(right, bottom), places)


def part_blank(shape: TileShape, joint: float, cell: complex, centre: complex) -> Region:
    """Return the blank for one cell of a tile, about that cell's centre.

    It has those of the whole sheet's holes that lie on it, and a pair in line with each seam,
    which the part across that seam has too.
    """
    margin = part_margin(shape, joint)
    size = cell + 2 * complex(margin, margin)
    reach = size / 2 - complex(_HOLE_RADIUS + 1, _HOLE_RADIUS + 1)
    places = [at - centre for at in holes_for(shape, joint)]
    places = [at for at in places if abs(at.real) < reach.real and abs(at.imag) < reach.imag]
    past = _clearance(joint)
    for across, down in product((1, -1), repeat=2):
        corner = complex(across * cell.real, down * cell.imag) / 2
        on_tile = centre + corner
        if not math.isclose(abs(on_tile.real), shape.size.real / 2):
            places.append(corner + down * past * 1j)
        if not math.isclose(abs(on_tile.imag), shape.size.imag / 2):
            places.append(corner + across * past)
    return _punched(size, places)


def part_margin(shape: TileShape, joint: float) -> float:
    """Return a margin that has room for the whole sheet's holes and for those of the seams."""
    spare = (size_of(blank_for(shape, joint)) - shape.size) / 2
    return max(spare.real, spare.imag, _clearance(joint) + _HOLE_INSET)


def holes_for(shape: TileShape, joint: float) -> list[complex]:
    """Return the centres of the holes that place a tile among its neighbours."""
    if shape.is_hexagon:
        return _hexagon_holes(shape.size.real + joint)
    return _rectangle_holes(shape.size, joint)


def box_of(size: complex) -> Polygon:
    return shapely.box(-size.real / 2, -size.imag / 2, size.real / 2, size.imag / 2)


def size_of(sheet: Region) -> complex:
    return 2 * complex(*sheet.bounds[2:])


def _punched(size: complex, places: list[complex]) -> Region:
    holes = [shapely.Point(at.real, at.imag).buffer(_HOLE_RADIUS) for at in places]
    return box_of(size) - shapely.union_all(holes)


def _clearance(joint: float) -> float:
    """Return how far a hole lies from the side that it is beside."""
    return max(_MARGIN - _HOLE_INSET, joint / 2 + _HOLES_APART)


def _rectangle_holes(size: complex, joint: float) -> list[complex]:
    """Put two along each side, a tile and a joint apart."""
    clearance = _clearance(joint)
    corner = size / 2
    by_corner = (corner + complex(joint / 2, clearance), corner + complex(clearance, joint / 2))
    return [
        complex(across * at.real, down * at.imag)
        for at in by_corner
        for across in (1, -1)
        for down in (1, -1)
    ]


def _hexagon_holes(pitch: float) -> list[complex]:
    """Put a pair in line with each two opposite joints, past their ends, and so `pitch` apart."""
    corner = complex(pitch / 2, pitch / 2 / math.sqrt(3))
    right = corner + (_MARGIN - _HOLE_INSET) * 1j
    pair = (right, right - pitch)
    return [at * rotation(angle) for angle in range(0, 360, 60) for at in pair]
