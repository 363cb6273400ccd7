"""A room as it is measured: its walls, what stands in it, and its doors."""

import re
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from fractions import Fraction
from functools import cached_property

from renderer import limits
from renderer.art.outline import edges_of
from renderer.errors import DesignError, about, expect, expect_list, located, quote
from renderer.floor.rooms.walls import Walls, parse_walls
from renderer.lengths import parse_length, parse_rectangle, show_length

Point = Sequence[str] | str  # two lengths, right and down from the top left of the room


def parse_point(typed: Point) -> complex:
    parts = typed
    if isinstance(typed, str):
        parts = re.split(r", +|; *|(?<![0-9]),| *[x×] *|(?<=^0),", typed.strip("[]() ")[:200])
    if not isinstance(parts, list | tuple) or len(parts) != 2:
        raise DesignError(f'{quote(typed)} is not a point; give two lengths, as "30cm, 1.2m"')
    across, down = (float(parse_length(part).mm) for part in parts)
    return complex(across, down)


@dataclass(frozen=True, kw_only=True)
class Cutout:
    """A rectangle of `size` with its top left `at` a point, or a circle centred there."""

    at: Point
    size: str | None = None
    diameter: str | None = None
    name: str = ""

    def __post_init__(self) -> None:
        expect(self.name, str, "name")
        if (self.size is None) == (self.diameter is None):
            raise DesignError("needs a size or a diameter, and only one of them")
        with located(key="at"):
            parse_point(self.at)
        with located(key="size" if self.diameter is None else "diameter"):
            if not self.extent.real or not self.extent.imag:
                raise DesignError("is 0; give the cutout's real size")
        if not isinstance(self.at, str):
            object.__setattr__(self, "at", tuple(map(str, self.at)))

    @cached_property
    def extent(self) -> complex:
        if self.diameter is not None:
            return float(parse_length(self.diameter).mm) * (1 + 1j)
        width, height = parse_rectangle(str(self.size))
        return complex(width.mm, height.mm)

    @property
    def centre(self) -> complex:
        return parse_point(self.at) + (self.extent / 2 if self.diameter is None else 0)


@dataclass(frozen=True, kw_only=True)
class Door:
    """`at` runs from the start of its wall to its nearer side. Walls count from 1."""

    wall: int
    at: str
    width: str

    def __post_init__(self) -> None:
        expect(self.wall, int, "wall")
        with located(key="at"):
            parse_length(self.at)
        with located(key="width"):
            if not parse_length(self.width).mm:
                raise DesignError("is 0; give the door's real width")

    @property
    def span(self) -> tuple[float, float]:
        start = parse_length(self.at).mm
        return float(start), float(start + parse_length(self.width).mm)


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
            from renderer.floor.rooms.areas import check_room

            check_room(self)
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

    def cutout_name(self, number: int) -> str:
        name = self.cutouts[number - 1].name
        return f"cutout {quote(name) if name else number}"
