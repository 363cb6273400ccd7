"""How to mark a cut out on its tile with a rule: points and circles, from two factory edges."""

import cmath
import math
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from renderer.art.outline import Ring, bounds, cross, dot, edges_of, holds, rotation
from renderer.floor.grid import MOST_TAKEN
from renderer.floor.order.cuts import DistinctCut
from renderer.floor.plan import Piece, Plan

_TOUCH = 0.01  # millimetres; far less than a rule shows, and far more than rounding leaves
_FACETS = 1.001  # a circle is cut as a polygon, whose corners stand this much outside it
_TIP = 0.5  # an arc ends in a short tangent at a sharp tip; no rule shows that it strays so little
_SIDES = [
    "right",
    "lower right",
    "bottom",
    "lower left",
    "left",
    "upper left",
    "top",
    "upper right",
]


class Circle(NamedTuple):
    centre: complex
    diameter: float


class Edge(NamedTuple):
    """One side of a piece's outline."""

    start: complex
    end: complex
    is_factory: bool
    circle: Circle | None = None  # of which it is a facet

    @property
    def length(self) -> float:
        return abs(self.end - self.start)

    @property
    def heading(self) -> complex:
        return (self.end - self.start) / self.length

    @property
    def is_straight_cut(self) -> bool:
        return not self.is_factory and self.circle is None

    @property
    def side(self) -> str:
        """The way that it faces, such as `left`."""
        eighths = cmath.phase(self.heading * -1j) / (math.tau / 8)
        return _SIDES[round(eighths) % 8]

    def depth_of(self, point: complex) -> float:
        """How far inside the edge's line a point is."""
        return cross(self.heading, point - self.start)


class Opening(NamedTuple):
    """A hole or a notch with straight sides."""

    kind: str
    corners: list[complex]
    width: float
    height: float


class Marking(NamedTuple):
    """Everything is from the centre of the tile as it was drawn."""

    edges: list[Edge]
    datums: tuple[Edge, Edge]  # the tile's edges from which places are measured
    points: list[complex]  # where cuts begin, turn and end
    circles: list[Circle]
    openings: list[Opening]

    def place_of(self, point: complex) -> tuple[float, float]:
        first, second = self.datums
        return first.depth_of(point), second.depth_of(point)


def tile_outline(piece: Piece, plan: Plan) -> Ring:
    """That of the piece's uncut tile, from its centre."""
    return piece._replace(kept=None).on_tile()[0]


def classified(ring: Ring, tile: Ring, circles: Sequence[Circle] = ()) -> list[Edge]:
    """The ring's edges, each known as a factory edge, part of a circle or a straight cut."""
    sides = _sides_of(tile)
    edges = []
    for start, end in edges_of(ring):
        if start == end:
            continue
        edge = Edge(start, end, False)
        if any(_lies_on(edge, side) for side in sides):
            edges.append(edge._replace(is_factory=True))
        else:
            followed = [circle for circle in circles if _follows(edge, circle)]
            circle = min(followed, key=partial(_stray, edge), default=None)
            edges.append(edge._replace(circle=circle))
    return edges


def marking_of(shape: DistinctCut, piece: Piece, plan: Plan, wall_gap: float) -> Marking:
    """`piece` is any that has the shape. It tells which round cutouts the shape meets."""
    tile = tile_outline(piece, plan)
    nearby = _circles_near(shape, piece, plan, wall_gap)
    rings = [classified(ring, tile, nearby) for ring in shape.rings]
    edges = [edge for ring in rings for edge in ring]
    circles = list(dict.fromkeys(edge.circle for edge in edges if edge.circle))
    points = [point for ring in rings for point in _points(ring, tile)]
    openings = [each for index, ring in enumerate(rings) for each in _openings(ring, index > 0)]
    return Marking(edges, _datums(tile, edges), points, circles, openings)


def _sides_of(tile: Ring) -> list[Edge]:
    return [Edge(start, end, True) for start, end in edges_of(tile)]


def _lies_on(edge: Edge, side: Edge) -> bool:
    return abs(side.depth_of(edge.start)) < _TOUCH and abs(side.depth_of(edge.end)) < _TOUCH


def _follows(edge: Edge, circle: Circle) -> bool:
    """A tile may reach a little into the gap round a pipe, where that spares it a shaving."""
    radius = circle.diameter / 2
    points = edge.start, (edge.start + edge.end) / 2, edge.end
    return all(
        radius - MOST_TAKEN - _TOUCH < abs(point - circle.centre) < radius * _FACETS + _TIP
        for point in points
    )


def _stray(edge: Edge, circle: Circle) -> float:
    """Where two circles cross, an edge is near both, and belongs to the one that it is on."""
    return abs(abs((edge.start + edge.end) / 2 - circle.centre) - circle.diameter / 2)


def _circles_near(shape: DistinctCut, piece: Piece, plan: Plan, wall_gap: float) -> list[Circle]:
    """The round cutouts that may reach the tile, with the gap that is left about them."""
    tile = tile_outline(piece, plan)
    reach = max(map(abs, tile))
    circles = [
        Circle(cutout.centre - piece.centre, cutout.extent.real + 2 * wall_gap)
        for cutout in (plan.room.cutouts if plan.room else ())
        if cutout.diameter is not None
    ]
    near = [circle for circle in circles if abs(circle.centre) < reach + circle.diameter / 2]
    if not near:
        return []
    # The shape is the piece, turned in one of the ways that bring the tile onto itself.
    own = [point for ring in piece.on_tile() for point in ring]
    wanted = [point for ring in shape.rings for point in ring]

    def misfit(turn: complex) -> float:
        return _gap_between([point * turn for point in own], wanted)

    turn = min((corner / tile[0] for corner in tile), key=misfit) / rotation(piece.angle)
    return [circle._replace(centre=circle.centre * turn) for circle in near]


def _gap_between(points: Ring, others: Ring) -> float:
    """The furthest that one of the points is from all of the others."""
    import shapely  # late, as only a room with round cutouts needs it

    here, there = (shapely.points([(at.real, at.imag) for at in each]) for each in (points, others))
    _, distances = shapely.STRtree(there).query_nearest(here, return_distance=True)
    return float(distances.max())


def _points(ring: list[Edge], tile: Ring) -> Iterator[complex]:
    """The ends of straight cuts, and of arcs whose centre is off the tile."""
    for before, after in zip([ring[-1], *ring], ring, strict=False):
        circle = before.circle or after.circle
        ends_an_arc = before.circle != after.circle
        is_adrift = circle is not None and ends_an_arc and not holds([tile], circle.centre)
        if before.is_straight_cut or after.is_straight_cut or is_adrift:
            yield after.start


def _openings(ring: list[Edge], is_hole: bool) -> Iterator[Opening]:
    """Each run of straight cuts that turns into the piece."""

    def is_inside_corner(index: int) -> bool:
        before, after = ring[index - 1], ring[index % len(ring)]
        are_cuts = before.is_straight_cut and after.is_straight_cut
        return are_cuts and cross(before.heading, after.heading) < 0

    if is_hole and all(edge.is_straight_cut for edge in ring):
        yield _opening("Hole", ring, [edge.start for edge in ring])
        return
    first = next((index for index in range(len(ring)) if not is_inside_corner(index)), 0)
    corners = [(first + step) % len(ring) for step in range(len(ring))]
    for is_inside, run in groupby(corners, is_inside_corner):
        if is_inside:
            inside = list(run)
            edges = [ring[inside[0] - 1], *(ring[index] for index in inside)]
            points = [edges[0].start, *(edge.end for edge in edges)]
            yield _opening("Hole" if is_hole else "Notch", edges, points)


def _opening(kind: str, edges: list[Edge], corners: list[complex]) -> Opening:
    """It is measured along its own sides, with the more level of them first."""
    longest = max(edges, key=lambda edge: edge.length).heading
    level = max((longest, longest * 1j), key=lambda heading: abs(heading.real))
    left, top, right, bottom = bounds(corner / level for corner in corners)
    return Opening(kind, corners, right - left, bottom - top)


def _datums(tile: Ring, edges: list[Edge]) -> tuple[Edge, Edge]:
    """Two sides that meet, and that the piece keeps if it can. The left and top are preferred."""
    sides = _sides_of(tile)
    kept = {side for side in sides if any(_lies_on(edge, side) for edge in edges)}

    def merit(pair: tuple[Edge, Edge]) -> tuple[int, float]:
        return len(kept.intersection(pair)), -dot(pair[0].end, 1 + 1.1j)

    pair = max(zip([sides[-1], *sides], sides, strict=False), key=merit)
    across, down = sorted(pair, key=lambda side: abs(side.heading.real))
    return across, down
