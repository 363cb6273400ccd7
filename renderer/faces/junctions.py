"""Where a tile's lines meet, among themselves and with those of its copies on every side."""

import cmath
import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

import shapely
from shapely import LineString, STRtree

from renderer.art.outline import Ring, edges_of
from renderer.faces.regions import Region, grown, polygon_of
from renderer.faces.strands import TOUCH

# Arms nearer than this to one line are tangent. Flattening turns a curve's end by a degree or two.
_TANGENT = math.radians(5)
_PARALLEL = math.radians(0.1)  # what rounding can leave between two copies of one line


@dataclass(eq=False)
class Arm:
    """A line, as it leaves a junction for the next one."""

    points: list[complex]
    back: "Arm | None" = None  # the same line from its other end
    junction: "Junction" = field(init=False)
    shift: complex = 0  # moves it to its junction, from the opposite side of the tile
    place: int | None = None  # among its junction's arms, unless it stops there

    @property
    def direction(self) -> complex:
        step = self.points[1] - self.points[0]
        return step / abs(step)

    @property
    def onward(self) -> "Arm | None":
        """The arm by which a strap leaves, if it came in by this one."""
        if self.place is None:
            return None
        arms = self.junction.arms
        return arms[self.place - len(arms) // 2]


@dataclass(eq=False)
class Junction:
    """A point where lines meet or end. Like points on opposite sides of the tile are one."""

    point: complex
    is_on_joint: bool
    shifts: set[complex]  # move the tile to each of its copies that has a line here
    arms: list[Arm] = field(default_factory=list)  # clockwise, and even in number

    @property
    def is_crossing(self) -> bool:
        """Whether straps pass through each other here, and do not merely bend or touch."""
        if len(self.arms) != 4:
            return len(self.arms) > 4
        turns = (
            cmath.phase(second.direction / first.direction)
            for first, second in pairwise([*self.arms, self.arms[0]])
        )
        return all(_TANGENT < turn < math.pi - _TANGENT for turn in turns)


def points_of(line: Region) -> list[complex]:
    return [complex(x, y) for x, y in shapely.get_coordinates(line).tolist()]


def arms_of(lines: list[LineString], edge: Ring, run_on: float) -> list[Arm]:
    """Return both ends of every line, each at its junction.

    The lines meet only at their ends, and ends within TOUCH meet. A line that stops on the edge,
    where no copy of the tile takes it up, goes straight on for `run_on`.
    """
    arms = []
    for line in lines:
        points = points_of(line)
        forward = Arm(points)
        forward.back = Arm(points[::-1], back=forward)
        arms += [forward, forward.back]
    inside = grown(polygon_of(edge), -TOUCH)
    shapely.prepare(inside)
    for group in _meetings(arms, edge, 2 * TOUCH):
        point = group[0].points[0] + group[0].shift
        is_on_joint = not shapely.contains_xy(inside, point.real, point.imag)
        junction = Junction(point, is_on_joint, {arm.shift for arm in group})
        for arm in group:
            arm.junction = junction
        # A line that goes no further than the junction's own blur is no arm of it.
        leaving = [arm for arm in group if not _is_speck(arm, group, 4 * TOUCH)]
        if is_on_joint and len(junction.shifts) == 1:
            leaving += _continuations(leaving, run_on)
        _arrange(junction, leaving)
    return arms


def noded(lines: list[LineString], edge: Ring, grid: float) -> list[LineString]:
    """Return the lines within the tile, cut wherever they meet, and with none drawn twice."""
    tile = grown(polygon_of(edge), TOUCH / 2)
    within = shapely.intersection(lines, tile)
    parts = shapely.get_parts(shapely.get_parts(within))
    kept = [part for part in parts if part.length]
    cut = shapely.get_parts(shapely.union_all(kept, grid_size=grid))
    return [line for line in cut if line.length]


def _shifts(edge: Ring) -> set[complex]:
    """Return the moves from a tile to each copy that shares a side or a corner with it."""
    across_sides = {start + end for start, end in edges_of(edge)}
    across_corners = {2 * corner for corner in edge} if len(edge) == 4 else set()
    return across_sides | across_corners


def _meetings(arms: list[Arm], edge: Ring, reach: float) -> Iterator[list[Arm]]:
    """Group the arms that start together, and set the shifts of those that do so over a joint."""
    starts = [arm.points[0] for arm in arms]
    tree = STRtree(shapely.points([(start.real, start.imag) for start in starts]))
    neighbours = defaultdict(list)
    for shift in (0j, *_shifts(edge)):
        sought = shapely.get_coordinates(tree.geometries) - (shift.real, shift.imag)
        pairs = tree.query(shapely.points(sought), "dwithin", reach)
        for index, other in pairs.T.tolist():
            neighbours[index].append((arms[other], shift))
    taken: set[Arm] = set()
    for index, first in enumerate(arms):
        if first in taken:
            continue
        group = []
        for arm, shift in neighbours[index]:
            if arm not in taken:
                taken.add(arm)
                arm.shift = shift
                group.append(arm)
        yield group


def _is_speck(arm: Arm, group: list[Arm], size: float) -> bool:
    return arm.back in group and all(abs(point - arm.points[0]) <= size for point in arm.points)


def _angle_between(first: complex, second: complex) -> float:
    return abs(cmath.phase(first / second))


def _bend(arm: Arm, others: list[Arm]) -> float:
    """Return the least that a strap must turn, to go on from this arm by another."""
    return min(_angle_between(-arm.direction, other.direction) for other in others)


def _continuations(arms: list[Arm], length: float) -> list[Arm]:
    """Return an arm straight on from each one that has none."""
    added = []
    for arm in arms:
        if _bend(arm, arms) > _TANGENT:
            start = arm.points[0]
            onward = Arm([start, start - length * arm.direction], shift=arm.shift)
            onward.junction = arm.junction
            added.append(onward)
    return added


def _arrange(junction: Junction, arms: list[Arm]) -> None:
    """Put the arms in order, so that each faces the one that carries its strap on."""
    distinct: list[Arm] = []
    twins = {}
    for arm in arms:
        # A line along a joint is drawn by the tiles on both sides.
        copies = (other for other in distinct if other.shift != arm.shift)
        for other in copies:
            if _angle_between(arm.direction, other.direction) < _PARALLEL:
                twins[arm] = other
        if arm not in twins:
            distinct.append(arm)
    if len(distinct) % 2:
        distinct.remove(max(distinct, key=lambda arm: _bend(arm, distinct)))
    junction.arms = sorted(distinct, key=lambda arm: cmath.phase(arm.direction))
    for place, arm in enumerate(junction.arms):
        arm.place = place
    for arm, twin in twins.items():
        arm.place = twin.place
