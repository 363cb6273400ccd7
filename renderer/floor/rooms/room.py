"""A room as it is measured: its walls, what stands in it, and its doors."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from fractions import Fraction
from functools import cached_property

from renderer import limits
from renderer.art.outline import edges_of
from renderer.errors import DesignError, about, expect, expect_list, located
from renderer.floor.rooms.fittings import Cutout, Door
from renderer.floor.rooms.walls import Walls, parse_walls
from renderer.lengths import show_length


@dataclass(frozen=True)
class Room:
    """`walls` is a size such as `2.4m x 1.8m`, or a walk such as `right 2m, down 1m, left 2m`."""

    walls: str
    _: KW_ONLY
    cutouts: Sequence[Cutout] = ()
    doors: Sequence[Door] = ()

    def __post_init__(self) -> None:
        expect(self.walls, str, "walls")
        for key, kind in (("cutouts", Cutout), ("doors", Door)):
            object.__setattr__(self, key, expect_list(getattr(self, key), kind, key))
            with located(key=key):
                limits.check(len(getattr(self, key)), limits.CUTOUTS, key, "give fewer")
        if not self.is_rectangle or self.cutouts:
            from renderer.floor.rooms.checks import check_cutouts, check_walls

            check_walls(self.corners)
            check_cutouts(self.corners, self.cutouts)
        for number, door in enumerate(self.doors, 1):
            with located(key=f"doors[{number}]"), about(f"door {number}"):
                self._check_door(door)

    def _check_door(self, door: Door) -> None:
        if not 1 <= door.wall <= len(self.sides):
            raise DesignError(
                f"there is no wall {door.wall}; they count from 1 to {len(self.sides)}"
            )
        start, end = self.sides[door.wall - 1]
        if door.span[1] > abs(end - start) + 1e-6:
            raise DesignError(
                f"ends {self.shown(door.span[1])} along wall {door.wall}, which is only "
                f"{self.shown(abs(end - start))} long; move it or make it narrower"
            )

    @cached_property
    def _parsed(self) -> Walls:
        return parse_walls(self.walls)

    @property
    def imperial(self) -> bool:
        return self._parsed.imperial

    def shown(self, mm: float) -> str:
        return show_length(mm, self.imperial)

    @cached_property
    def size(self) -> tuple[Fraction, Fraction]:
        """Of its bounding box."""
        xs, ys = zip(*self._parsed.corners, strict=True)
        return max(xs), max(ys)

    @cached_property
    def corners(self) -> list[complex]:
        return [complex(x, y) for x, y in self._parsed.corners]

    @cached_property
    def sides(self) -> list[tuple[complex, complex]]:
        """Each wall's start and end."""
        return list(edges_of(self.corners))

    @property
    def slanted_walls(self) -> list[int]:
        runs = (end - start for start, end in self.sides)
        return [number for number, run in enumerate(runs, 1) if run.real and run.imag]

    @property
    def is_rectangle(self) -> bool:
        return len(set(self.corners)) == len(self.corners) == 4 and not self.slanted_walls

    @property
    def notes(self) -> list[str]:
        """What follows from the measurements, and may not be what was meant."""
        last = len(self.sides)
        if not self._parsed.is_left_open or last not in self.slanted_walls:
            return []
        start, end = self.sides[-1]
        run = end - start
        across = f"{self.shown(abs(run.real))} {'right' if run.real > 0 else 'left'}"
        down = f"{self.shown(abs(run.imag))} {'down' if run.imag > 0 else 'up'}"
        length = self.shown(abs(run) if self.imperial else round(abs(run)))
        return [f"Wall {last} was not given: it is {length} long, and slants {across} and {down}."]

    def doorway(self, door: Door) -> tuple[complex, complex]:
        start, end = self.sides[door.wall - 1]
        near, far = (start + (end - start) / abs(end - start) * along for along in door.span)
        return near, far
