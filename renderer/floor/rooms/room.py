"""A room as it is measured: its walls, what stands in it, and its doors."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field
from fractions import Fraction
from functools import cached_property

from renderer import limits
from renderer.art.outline import Ring, area, bounds, cross, edges_of, rectangle
from renderer.errors import DesignError, about, expect, expect_list, located
from renderer.floor.rooms.fittings import Cutout, Diagonal, Door, Obstacle, parse_point
from renderer.floor.rooms.walls import Walls, parse_walls
from renderer.lengths import parse_length, show_length

_SAME_PLACE = 0.01  # millimetres; a fitted wall's length is its figure to well within this


@dataclass(frozen=True)
class Room:
    """`walls` is a size such as `2.4m x 1.8m`, or a walk such as `right 2m, down 1m, left 2m`.

    Its places are millimetres from the top left of all of its floor, thresholds included.
    """

    walls: str
    _: KW_ONLY
    diagonals: Sequence[Diagonal] = ()
    cutouts: Sequence[Cutout] = ()
    doors: Sequence[Door] = ()
    units: str | None = field(default=None, compare=False, repr=False)  # its design gives it these

    def __post_init__(self) -> None:
        expect(self.walls, str, "walls")
        for key, kind in (("diagonals", Diagonal), ("cutouts", Cutout), ("doors", Door)):
            object.__setattr__(self, key, expect_list(getattr(self, key), kind, key))
            with located(key=key):
                limits.check(len(getattr(self, key)), limits.CUTOUTS, key, "give fewer")
        _ = self._parsed  # so that a mistake in the walls is not laid at a door
        for number, door in enumerate(self.doors, 1):
            with located(key=f"doors[{number}]"), about(f"door {number}"):
                self._check_door(door)
        for number, cutout in enumerate(self.cutouts, 1):
            with located(key=f"cutouts[{number}]"):
                if cutout.wall is not None:
                    self._measured_wall(cutout.wall)
        if not self.is_rectangle or self.cutouts:
            from renderer.floor.rooms import checks

            checks.check_walls(self.corners)
            checks.check_cutouts(self.corners, self.obstacles)
            checks.check_thresholds(self.corners, self.thresholds)

    def _measured_wall(self, number: int) -> tuple[complex, complex]:
        """Return a wall's start and end, from `origin`."""
        sides = list(edges_of([complex(x, y) for x, y in self._parsed.corners]))
        if not 1 <= number <= len(sides):
            raise DesignError(f"there is no wall {number}; they count from 1 to {len(sides)}")
        return sides[number - 1]

    def _check_door(self, door: Door) -> None:
        start, end = self._measured_wall(door.wall)
        if door.span[1] > abs(end - start) + self._parsed.slack + _SAME_PLACE:
            raise DesignError(
                f"ends {self.shown(door.span[1])} along wall {door.wall}, which is only "
                f"{self.shown(abs(end - start))} long; move it or make it narrower"
            )

    @cached_property
    def _parsed(self) -> Walls:
        return parse_walls(self.walls, self.diagonals)

    @property
    def imperial(self) -> bool:
        """Whether its lengths are shown in feet and inches."""
        return self.units == "imperial" if self.units else self._parsed.imperial

    @property
    def is_crooked(self) -> bool:
        """Whether any wall is neither level nor upright."""
        return any(self.slants)

    def shown(self, mm: float) -> str:
        return show_length(mm, self.imperial)

    def _against(self, wall: int, start: float, stop: float, depth: float) -> Ring:
        """Return a rectangle on a stretch of a wall, from `origin`. Depth runs into the room."""
        corner, end = self._measured_wall(wall)
        heading = (end - corner) / abs(end - corner)
        is_clockwise = area([complex(x, y) for x, y in self._parsed.corners]) > 0
        box = rectangle(start, 0, stop, depth if is_clockwise else -depth)
        return [corner + heading * point for point in box]

    @cached_property
    def _measured_thresholds(self) -> dict[int, Ring]:
        return {
            number: self._against(door.wall, *door.span, -door.depth_mm)
            for number, door in enumerate(self.doors, 1)
            if door.depth_mm
        }

    @cached_property
    def origin(self) -> complex:
        """The top left of its walls, from which typed points are measured."""
        points = (point for ring in self._measured_thresholds.values() for point in ring)
        left, top, _, _ = bounds([0j, *points])
        return complex(round(0 - left, 6), round(0 - top, 6))

    @cached_property
    def thresholds(self) -> dict[int, Ring]:
        """The floor in each doorway that has a depth, by the door's number."""
        rings = self._measured_thresholds.items()
        return {number: [point + self.origin for point in ring] for number, ring in rings}

    @cached_property
    def size(self) -> tuple[Fraction, Fraction]:
        """That of the box that holds its floor."""
        if self.thresholds:
            _, _, right, bottom = bounds(self.outline)
            return Fraction(str(round(right, 6))), Fraction(str(round(bottom, 6)))
        xs, ys = zip(*self._parsed.corners, strict=True)
        return max(xs), max(ys)

    @cached_property
    def corners(self) -> list[complex]:
        return [complex(x, y) + self.origin for x, y in self._parsed.corners]

    @cached_property
    def outline(self) -> list[complex]:
        """Its corners, and those of its thresholds between them."""
        ring = []
        for wall, corner in enumerate(self.corners, 1):
            ring.append(corner)
            doors = [(door.span, n) for n, door in enumerate(self.doors, 1) if door.wall == wall]
            for _, number in sorted(doors):
                if threshold := self.thresholds.get(number):
                    ring += [threshold[index] for index in (0, 3, 2, 1)]
        return ring

    @cached_property
    def sides(self) -> list[tuple[complex, complex]]:
        """Each wall's start and end."""
        return list(edges_of(self.corners))

    @cached_property
    def obstacles(self) -> list[Obstacle]:
        """Each cutout, where it stands."""
        return list(map(self._placed, self.cutouts))

    def _placed(self, cutout: Cutout) -> Obstacle:
        extent, along = cutout.extent, 0.0
        if cutout.wall is None:
            at = self.origin + parse_point(cutout.at)
            ring = rectangle(*bounds([at, at + extent]))
            centre = at + extent / 2 if cutout.diameter is None else at
        else:
            along = float(parse_length(str(cutout.at)).mm)
            start = along if cutout.diameter is None else along - extent.real / 2
            box = self._against(cutout.wall, start, start + extent.real, extent.imag)
            ring = [point + self.origin for point in (box if area(box) > 0 else box[::-1])]
            centre = sum(ring) / len(ring)
        outline = ring if cutout.diameter is None else None
        return Obstacle(cutout.name, centre, extent, outline, cutout.wall, along)

    @property
    def slants(self) -> list[float]:
        """The degrees by which each wall is off the level or the upright."""
        angles = (math.degrees(cmath.phase(end - start)) for start, end in self.sides)
        return [abs(angle - 90 * round(angle / 90)) for angle in angles]

    @property
    def is_rectangle(self) -> bool:
        """Whether its floor is one, with nothing in its doorways."""
        has_four = len(set(self.corners)) == len(self.corners) == 4
        return has_four and not any(self.slants) and not self.thresholds

    @property
    def notes(self) -> list[str]:
        """What follows from the measurements, and may not be what was meant."""
        return [*self._closing_wall_note(), *self._give_note()]

    def _closing_wall_note(self) -> list[str]:
        if not self._parsed.is_left_open:
            return []
        start, end = self.sides[-1]
        run, last = end - start, len(self.sides)
        if not cross(run, self.corners[1] - end):
            length = self.shown(abs(run))
            return [f"Wall {last} was not given: it adds {length} to wall 1. Check that length."]
        if not self.slants[-1]:
            return []
        across = f"{self.shown(abs(run.real))} {'right' if run.real > 0 else 'left'}"
        down = f"{self.shown(abs(run.imag))} {'down' if run.imag > 0 else 'up'}"
        length = self.shown(abs(run) if self.imperial else round(abs(run)))
        return [f"Wall {last} was not given: it is {length} long, and slants {across} and {down}."]

    def _give_note(self) -> list[str]:
        gives = self._parsed.gives
        if not gives:
            return []
        most = max(gives, key=lambda give: round(abs(give), 6))
        amount = f"{abs(most):.2g}°" if abs(most) >= 0.01 else "under 0.01°"
        note = (
            f"The measurements fit. Corner {gives.index(most) + 1} gave most: it is {amount} "
            f"{'wider' if most > 0 else 'narrower'} than its walls' directions say."
        )
        return [note if self.diagonals else f"{note} Diagonals would fix the corners."]

    def doorway(self, door: Door) -> tuple[complex, complex]:
        """Return the two sides of a door, on its wall."""
        near, far, *_ = self._against(door.wall, *door.span, 0)
        return near + self.origin, far + self.origin
