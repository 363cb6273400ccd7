"""How to mark a cut out on its tile with a rule: points and circles, from two factory edges."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from renderer.art.outline import Ring, bounds, cross, dot, holds, rectangle, rotation
from renderer.floor.grid import MOST_TAKEN
from renderer.floor.order.cuts import DistinctCut
from renderer.floor.order.edges import TOUCH, Circle, Edge, edges_round
from renderer.floor.plan import Plan

_FACETS = 1.001  # a circle is cut as a polygon, whose corners stand this much outside it
_TIP = 0.5  # an arc ends in a short tangent at a sharp tip; no rule shows that it strays so little


class Opening(NamedTuple):
    """A hole or a notch with straight sides."""

    kind: str
    corners: list[complex]
    width: float
    height: float


class Marking(NamedTuple):
    """Everything is from the centre of the tile as it was drawn."""

    edges: list[Edge]
    datums: tuple[Edge, Edge]  # the sides of its box from which places are measured
    points: list[complex]  # where cuts begin, turn and end
    circles: list[Circle]
    openings: list[Opening]

    def place_of(self, point: complex) -> tuple[float, float]:
        first, second = self.datums
        return first.depth_of(point), second.depth_of(point)


def classified(ring: Ring, tile: Ring, circles: Sequence[Circle] = ()) -> list[Edge]:
    """Return the ring's edges, each known as a factory edge, part of a circle or a straight cut."""
    sides = edges_round(tile)
    edges = []
    for edge in edges_round(ring):
        if any(edge.lies_on(side) for side in sides):
            edges.append(edge._replace(is_factory=True))
        else:
            followed = [circle for circle in circles if _follows(edge, circle)]
            circle = min(followed, key=partial(_stray, edge), default=None)
            edges.append(edge._replace(circle=circle))
    return edges


def marking_of(cut: DistinctCut, plan: Plan, wall_gap: float) -> Marking:
    tile = cut.tile.shape.outline
    nearby = list(_circles_near(cut, plan, wall_gap))
    rings = [classified(ring, tile, nearby) for ring in cut.rings]
    edges = [edge for ring in rings for edge in ring]
    circles = list(dict.fromkeys(edge.circle for edge in edges if edge.circle))
    points = [point for ring in rings for point in _points(ring, tile)]
    openings = [each for index, ring in enumerate(rings) for each in _openings(ring, index > 0)]
    return Marking(edges, _datums(tile, edges), points, circles, openings)


def needing_templates(
    cuts: Sequence[DistinctCut], plan: Plan, wall_gap: float
) -> list[DistinctCut]:
    """Return the cuts that a rule cannot mark out, which are those with a curve."""
    return [cut for cut in cuts if marking_of(cut, plan, wall_gap).circles]


def _follows(edge: Edge, circle: Circle) -> bool:
    """A tile may reach a little into the gap round a pipe, where that spares it a shaving."""
    radius = circle.diameter / 2
    points = edge.start, (edge.start + edge.end) / 2, edge.end
    return all(
        radius - MOST_TAKEN - TOUCH < abs(point - circle.centre) < radius * _FACETS + _TIP
        for point in points
    )


def _stray(edge: Edge, circle: Circle) -> float:
    """Where two circles cross, an edge is near both, and belongs to the one that it is on."""
    return abs(abs((edge.start + edge.end) / 2 - circle.centre) - circle.diameter / 2)


def _circles_near(cut: DistinctCut, plan: Plan, wall_gap: float) -> Iterator[Circle]:
    """Yield the round cutouts that may reach the tile, with the gap that is left about them."""
    piece = cut.example
    reach = abs(cut.tile.shape.size) / 2
    onto_tile = cut.turn / rotation(piece.angle)
    for cutout in plan.room.obstacles if plan.room else ():
        if cutout.diameter is None:
            continue
        centre = (cutout.centre - piece.centre) * onto_tile
        diameter = cutout.diameter + 2 * wall_gap
        if abs(centre) < reach + diameter / 2:
            yield Circle(centre, diameter)


def _points(ring: list[Edge], tile: Ring) -> Iterator[complex]:
    """Yield the ends of straight cuts, and of arcs whose centre is off the tile."""
    for before, after in zip([ring[-1], *ring], ring, strict=False):
        circle = before.circle or after.circle
        ends_an_arc = before.circle != after.circle
        is_adrift = circle is not None and ends_an_arc and not holds([tile], circle.centre)
        if before.is_straight_cut or after.is_straight_cut or is_adrift:
            yield after.start


def _openings(ring: list[Edge], is_hole: bool) -> Iterator[Opening]:
    """Yield each run of straight cuts that turns into the piece."""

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
    """Choose two sides of the tile's box that meet, and that the piece keeps if it can.

    The left and top are preferred. The box of a hexagon touches its flat sides and its points.
    """
    sides = edges_round(rectangle(*bounds(tile)))
    kept = {side for side in sides if any(edge.lies_on(side) for edge in edges)}

    def merit(pair: tuple[Edge, Edge]) -> tuple[int, float]:
        outward = -1j * (pair[0].heading + pair[1].heading)
        return len(kept.intersection(pair)), -dot(outward, 1 + 1.1j)

    pair = max(zip([sides[-1], *sides], sides, strict=False), key=merit)
    across, down = sorted(pair, key=lambda side: abs(side.heading.real))
    return across, down
