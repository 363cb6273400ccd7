"""Straps that go over and under by turns.

Closed lines part the floor into regions that take two colours, like a chessboard. If the upper
strap at every crossing is the one with a dark region clockwise of it, every strap alternates.
That colouring is passed from junction to junction, so that free ends, which break it, do harm
only where they are.
"""

import cmath
import heapq
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count

import shapely
from shapely import LineString, Point, Polygon, STRtree, affinity
from shapely.ops import substring

from renderer.art.outline import Ring, flattened
from renderer.faces.junctions import Arm, Junction, arms_of, noded, points_of
from renderer.faces.regions import (
    MITRE_LIMIT,
    Region,
    common_polygons,
    line_of,
    polygon_of,
    polygons_of,
)
from renderer.faces.strands import TOUCH, Strand, stroke

_GAP = 1 / 5  # of the width, each side of an upper strap with no casing; chosen by eye
_STRAY = 10  # tolerances by which a corner may miss its partner, as in a coat's own symmetry
_SAME_END = 1 / 50  # of a course's length: ends that differ by less are at one junction


def woven(
    strands: Sequence[Strand], width: float, casing: float, edge: Ring, tolerance: float
) -> tuple[Region, Region]:
    """Return what the casing covers, and what the ink covers on top of it."""
    full_width = width + 2 * (casing or _GAP * width)
    segments = (segment for strand in strands for segment in strand.segments)
    drawn = [line_of([*flattened((segment,), tolerance), segment[-1]]) for segment in segments]
    lines = noded(drawn, edge, grid=tolerance / 100)
    arms = arms_of(lines, edge, run_on=MITRE_LIMIT * full_width) if lines else []

    inks = [stroke(strands, width, edge, tolerance)]
    casings = [stroke(strands, full_width, edge, tolerance)] if casing else []
    gaps = []
    for junction, is_first_over in _alternated(arms, _Chessboard(lines, edge)).items():
        if not junction.is_crossing:
            continue
        straps, shifts = _straps_through(junction)
        if not is_first_over:
            straps.reverse()
        for shift in shifts:
            # What lies on a neighbouring tile lies on this one too, at its opposite side.
            moved = [line_of([point - shift for point in strap]) for strap in straps]
            gaps += _gaps(moved, junction.point - shift, width, full_width)
            if junction.is_on_joint:
                # At a corner, a strap from two other tiles can pass over this one's tip.
                inks += [_band(strap, width) for strap in moved]
                casings += [_band(strap, full_width) for strap in moved if casing]

    ink = shapely.union_all(inks) - shapely.union_all(gaps)
    return shapely.union_all(casings), _without_slivers(ink, tolerance)


class _Chessboard:
    """The two colours of the regions between lines, with the tile's top left corner light.

    Tiles of different designs, such as a border and its corner, agree because they share this.
    """

    def __init__(self, lines: list[LineString], edge: Ring) -> None:
        self._tree = STRtree(lines)
        # At one radian, so as to be off any line that is drawn through the centre or the corner.
        self._centre = cmath.rect(TOUCH, 1)
        corner = min(edge, key=lambda point: point.real + point.imag)
        self._is_centre_dark = self._differs_from_centre(corner + self._centre)

    def _differs_from_centre(self, point: complex) -> bool:
        ray = line_of([self._centre, point])
        met = self._tree.geometries.take(self._tree.query(ray, "intersects"))
        return bool(shapely.get_num_geometries(shapely.intersection(met, ray)).sum() % 2)

    def is_dark_clockwise_of(self, arm: Arm) -> bool:
        middle = (arm.points[0] + arm.points[1]) / 2
        beside = middle + 1j * arm.direction * TOUCH / 1000
        return self._differs_from_centre(beside) != self._is_centre_dark


def _alternated(arms: list[Arm], board: _Chessboard) -> dict[Junction, bool]:
    """Return, for each junction, whether the strap along its first arm is uppermost."""
    loose = _on_loose_straps(arms)
    is_first_over: dict[Junction, bool] = {}
    order = count()
    # From the centre outwards, so that knots which are turns of each other are woven alike.
    for seed in sorted(arms, key=lambda arm: (arm.junction in loose, abs(arm.points[0]))):
        if seed.place is None or seed.junction in is_first_over:
            continue
        waiting = [((False, False), next(order), seed, board.is_dark_clockwise_of(seed))]
        while waiting:
            *_, entry, is_over = heapq.heappop(waiting)
            junction = entry.junction
            if entry.place is None or junction in is_first_over:
                continue
            is_first_over[junction] = is_over != bool(entry.place % 2)
            # Not every drawing can alternate. Any fault is left to a joint or to a loose strap.
            doubt = (junction in loose, junction.is_on_joint)
            for place, arm in enumerate(junction.arms):
                if arm.back:
                    is_next_over = is_first_over[junction] == bool(place % 2)
                    heapq.heappush(waiting, (doubt, next(order), arm.back, is_next_over))
    return is_first_over


def _followed(arm: Arm) -> Iterator[Arm]:
    """Yield this arm, and then each that carries its strap on, until it ends or comes round."""
    seen = set()
    following: Arm | None = arm
    while following and following not in seen:
        seen.add(following)
        yield following
        following = following.back.onward if following.back else None


def _on_loose_straps(arms: list[Arm]) -> set[Junction]:
    """Return the junctions along every strap that has a free end."""
    ends = (arm for arm in arms if arm.place is None and arm.back)
    free = (arm for arm in ends if arm.back and arm.back.junction is not arm.junction)
    return {arm.junction for end in free for arm in _followed(end)}


@dataclass
class _Reach:
    """A strap's course from one crossing to the next."""

    points: list[complex]
    shifts: set[complex]  # that move the tile to each of its copies on the way


def _reach(first: Arm) -> _Reach:
    reach = _Reach([first.junction.point], set())
    origin = 0j
    for arm in _followed(first):
        shift = origin + arm.shift
        reach.shifts |= {origin + each for each in arm.junction.shifts}
        reach.points += [point + shift for point in arm.points[1:]]
        if not arm.back or len(arm.back.junction.arms) != 2:
            break
        origin = shift - arm.back.shift
    return reach


def _straps_through(junction: Junction) -> tuple[list[list[complex]], set[complex]]:
    """Return the straps about a crossing, and the shifts to the tiles that they lie on."""
    reaches = [_reach(arm) for arm in junction.arms]
    courses = []
    for reach in reaches:
        line = line_of(reach.points)
        stops = [junction.point, *(other.points[-1] for other in reaches if other is not reach)]
        # Two that cross again do so the other way up, and that half is the next crossing's.
        if any(abs(reach.points[-1] - stop) < _SAME_END * line.length for stop in stops):
            courses.append(points_of(substring(line, 0, line.length / 2)))
        else:
            courses.append(reach.points)
    half = len(courses) // 2
    pairs = zip(courses[:half], courses[half:], strict=True)
    straps = [coming[::-1] + going[1:] for coming, going in pairs]
    return straps, set().union(*(reach.shifts for reach in reaches))


def _band(strap: LineString, width: float) -> Region:
    return strap.buffer(width / 2, cap_style="flat", join_style="mitre", mitre_limit=MITRE_LIMIT)


def _gaps(
    straps: list[LineString], point: complex, width: float, full_width: float
) -> list[Region]:
    """Return what a crossing takes from the ink: the sides of each strap, over those after it."""
    centre = Point(point.real, point.imag)
    gaps = []
    above: Region = Polygon()
    for level, strap in enumerate(straps[:-1], start=1):
        above |= _band(strap, width)
        lower = shapely.MultiLineString(straps[level:])
        below = lower.buffer(full_width / 2, join_style="mitre", mitre_limit=MITRE_LIMIT)
        overlaps = polygons_of(_band(strap, full_width) & below)
        gaps += [overlap - above for overlap in overlaps if overlap.intersects(centre)]
    return gaps


def _without_slivers(region: Region, tolerance: float) -> Region:
    """Leave out the parts that are on average no thicker than rounding could make them."""
    parts = polygons_of(region)
    return shapely.MultiPolygon([part for part in parts if part.area > tolerance * part.length])


def turns_of(ink: Region, edge: Ring, unwoven: int, tolerance: float) -> int:
    """Return how many turns leave woven ink as it is on its tile, of the `unwoven` that did."""
    boundary = shapely.boundary(common_polygons(ink, polygon_of(edge)))
    shapely.prepare(boundary)
    corners = shapely.MultiPoint(shapely.get_coordinates(boundary))
    most = math.gcd(unwoven, len(edge))
    for turns in range(most, 1, -1):
        if most % turns == 0:
            turned = shapely.get_parts(affinity.rotate(corners, 360 / turns, (0, 0)))
            if shapely.dwithin(boundary, turned, _STRAY * tolerance).all():
                return turns
    return 1
