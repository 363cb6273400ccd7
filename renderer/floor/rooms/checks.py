"""Refusing a room that cannot be: walls that cross, and cutouts beyond them."""

import math
from collections.abc import Mapping, Sequence
from itertools import combinations

from shapely import Point

from renderer.art.outline import Ring, dot, edges_of
from renderer.errors import DesignError, quote
from renderer.faces.regions import Region, grown, line_of, polygon_of
from renderer.floor.overlay import HAIR, common
from renderer.floor.rooms.fittings import Obstacle

MOST_TRIMMED = 30  # millimetres, by which a cutout may poke through a wall
_CIRCLE_SIDES = 96


def region_of(obstacle: Obstacle, margin: float = 0) -> Region:
    """Return what a cutout covers, with a margin round it."""
    if obstacle.ring:
        return grown(polygon_of(obstacle.ring), margin) if margin else polygon_of(obstacle.ring)
    radius = obstacle.extent.real / 2 + margin
    if margin:  # the polygon then lies outside its circle, so that all of the gap is kept
        radius /= math.cos(math.pi / _CIRCLE_SIDES)
    centre = Point(obstacle.centre.real, obstacle.centre.imag)
    return centre.buffer(radius, quad_segs=_CIRCLE_SIDES // 4)


def check_walls(corners: Ring) -> None:
    sides = list(edges_of(corners))
    lines = list(map(line_of, sides))
    for (first, one), (second, other) in combinations(enumerate(lines, 1), 2):
        if one.distance(other) > HAIR:
            continue
        run, following = (end - start for start, end in (sides[first - 1], sides[second - 1]))
        doubles_back = math.isclose(dot(run, following), -abs(run) * abs(following), rel_tol=1e-12)
        if doubles_back or second - first not in (1, len(lines) - 1):
            verb = "runs back along" if doubles_back else "crosses"
            raise DesignError(
                f"wall {second} {verb} wall {first}; check their directions and lengths"
            )


def check_cutouts(corners: Ring, obstacles: Sequence[Obstacle]) -> None:
    """Refuse a cutout that pokes through a wall by more than a crooked corner explains."""
    floor = polygon_of(corners)
    allowed = grown(floor, MOST_TRIMMED - HAIR)
    for number, obstacle in enumerate(obstacles, 1):
        region = region_of(obstacle)
        is_in_the_room = common(floor, region).area > 0
        if is_in_the_room and allowed.covers(region):
            continue
        remedy = "its place is measured right and down from the top left"
        if obstacle.wall:
            remedy = f"its size is its length along wall {obstacle.wall} by its depth"
        name = quote(obstacle.name) if obstacle.name else number
        where = "reaches" if is_in_the_room else "lies"
        cause = f"cutout {name} {where} outside the room; {remedy}"
        raise DesignError(cause, key=f"cutouts[{number}]")


def check_thresholds(corners: Ring, thresholds: Mapping[int, Ring]) -> None:
    for number, ring in thresholds.items():
        if grown(polygon_of(ring), -MOST_TRIMMED).intersects(polygon_of(corners)):
            cause = f"door {number} is so deep that it runs back into the room; give less depth"
            raise DesignError(cause, key=f"doors[{number}]")
