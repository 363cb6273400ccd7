"""Refusing a room that cannot be: walls that cross, and cutouts beyond them."""

import math
from collections.abc import Sequence
from itertools import combinations

from shapely import LineString, Point

from renderer.art.outline import Ring, dot, edges_of, rectangle
from renderer.errors import DesignError, quote
from renderer.faces.regions import Region, grown, polygon_of
from renderer.floor.overlay import HAIR
from renderer.floor.rooms.fittings import Cutout

_CIRCLE_SIDES = 96


def region_of(cutout: Cutout, margin: float = 0) -> Region:
    """Return what a cutout covers, with a margin round it."""
    centre, half = cutout.centre, cutout.extent / 2 + margin * (1 + 1j)
    if cutout.diameter is None:
        low, high = centre - half, centre + half
        return polygon_of(rectangle(low.real, low.imag, high.real, high.imag))
    # With a margin, the polygon lies outside its circle, so that all of the gap is kept.
    radius = half.real / math.cos(math.pi / _CIRCLE_SIDES) if margin else half.real
    return Point(centre.real, centre.imag).buffer(radius, quad_segs=_CIRCLE_SIDES // 4)


def check_walls(corners: Ring) -> None:
    sides = list(edges_of(corners))
    lines = [LineString([(a.real, a.imag), (b.real, b.imag)]) for a, b in sides]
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


def check_cutouts(corners: Ring, cutouts: Sequence[Cutout]) -> None:
    floor = grown(polygon_of(corners), 0.01)
    for number, cutout in enumerate(cutouts, 1):
        if not floor.covers(region_of(cutout)):
            where = "reaches" if floor.intersects(region_of(cutout)) else "lies"
            raise DesignError(
                f"cutout {quote(cutout.name) if cutout.name else number} {where} outside the "
                "room; its place is measured right and down from the top left",
                key=f"cutouts[{number}]",
            )
