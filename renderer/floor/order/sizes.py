"""The size of a cut piece, and the name of its shape, as an order gives them."""

from collections.abc import Sequence

from renderer.art.outline import Ring, area, bounds, cross, rotation
from renderer.art.shapes import TileShape
from renderer.floor.order.edges import TOUCH, edges_round, is_convex
from renderer.floor.plan import Piece


class Gauge:
    """Gives one figure to lengths that differ only by rounding.

    To round each by itself would not do: two such can fall on either side of a half.
    """

    def __init__(self, places: int) -> None:
        self._places = places
        self._figures: dict[int, float] = {}  # by the nearest thousandth of a millimetre

    def __call__(self, mm: float) -> float:
        step = round(mm * 1000)
        for near in (step, step - 1, step + 1):
            if near in self._figures:
                return self._figures.setdefault(step, self._figures[near])
        self._figures[step] = round(mm, self._places)
        return self._figures[step]


def shape_name(rings: Sequence[Ring], shape: TileShape) -> str:
    """Name a piece, given its rings on a tile of this shape."""
    outer, *holes = rings
    if holes:
        return "pierced"
    if len(outer) == 3:
        return "triangle"
    if shape.is_hexagon:
        return _name_from_hexagon(outer)
    width, height = _extent(outer)
    fills_its_box = width * height - abs(area(outer)) < TOUCH
    return "rectangle" if fills_its_box else "shaped"


def _name_from_hexagon(ring: Ring) -> str:
    if not is_convex(ring):
        return "shaped"
    edges = edges_round(ring)
    if len(edges) == 4:
        skews = [cross(edges[index].heading, edges[index + 2].heading) for index in (0, 1)]
        parallel_pairs = sum(abs(skew) < TOUCH for skew in skews)
        if parallel_pairs == 1:
            return "trapezoid"
    return "pentagon" if len(edges) == 5 else "trimmed"


def size_of(piece: Piece, name: str, gauge: Gauge) -> tuple[float, float]:
    """Return the width and height of a cut piece whose shape has this name."""
    shape = piece.tile.shape
    if shape.is_hexagon:
        width, height = _extent_along_cut(piece.on_tile()[0], shape)
    elif shape.is_square:
        width, height = _extent(piece.rings()[0], rotation(piece.angle % 90))
    else:
        width, height = _extent(piece.on_tile()[0])
    width = gauge(width)
    height = gauge(height)
    if name == "rectangle" and not piece.angle % 90:
        return width, height

    # A slant gives endless decimals.
    width = round(width, 1)
    height = round(height, 1)
    if shape.is_square and height > width:
        return height, width
    return width, height


def _extent(ring: Ring, heading: complex = 1) -> tuple[float, float]:
    """Return a ring's length along a heading, and its breadth across that."""
    left, top, right, bottom = bounds(point / heading for point in ring)
    return right - left, bottom - top


def _extent_along_cut(ring: Ring, shape: TileShape) -> tuple[float, float]:
    """Measure along the longest cut, which gives one size however the tile was turned."""
    sides = edges_round(shape.outline)
    cuts = [edge for edge in edges_round(ring) if not any(map(edge.lies_on, sides))]
    if not cuts:
        return shape.size.real, shape.size.imag
    longest = max(edge.length for edge in cuts)
    return max(_extent(ring, edge.heading) for edge in cuts if edge.length > longest - TOUCH)
