"""A sheet before its openings are cut. Units are millimetres from the centre of its tile."""

import math

import shapely

from renderer.art.outline import rotation
from renderer.art.shapes import TileShape
from renderer.faces.regions import Region

_MARGIN = 20  # round the tile, unless the holes need more
_HOLE_INSET = 6  # from the sheet's edge to a hole's centre
_HOLE_RADIUS = 2
_HOLES_APART = 7  # at the least, each way, where two lie by one corner


def blank_for(shape: TileShape, joint: float) -> Region:
    """Return a rectangle with a pair of registration holes for each way to a neighbouring tile."""
    if shape.is_hexagon:
        places = _hexagon_holes(shape.size.real + joint)
    else:
        places = _rectangle_holes(shape.size, joint)
    right = max(shape.size.real / 2 + _MARGIN, *(at.real + _HOLE_INSET for at in places))
    bottom = max(shape.size.imag / 2 + _MARGIN, *(at.imag + _HOLE_INSET for at in places))
    holes = [shapely.Point(at.real, at.imag).buffer(_HOLE_RADIUS) for at in places]
    return shapely.box(-right, -bottom, right, bottom) - shapely.union_all(holes)


def _rectangle_holes(size: complex, joint: float) -> list[complex]:
    """Put two along each side, a tile and a joint apart."""
    clearance = max(_MARGIN - _HOLE_INSET, joint / 2 + _HOLES_APART)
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
