"""What stands in a room, its doors, and the diagonals that were measured across it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from renderer import limits
from renderer.art.outline import Ring
from renderer.errors import DesignError, expect, located, quote
from renderer.lengths import parse_length, parse_rectangle, within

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
    """A rectangle of `size` with its top left `at` a point, or a circle centred there.

    With a `wall` it stands against that, and `at` is one length, from the wall's start.
    """

    at: Point
    size: str | None = None
    diameter: str | None = None
    name: str = ""
    wall: int | None = None
    height: str | None = None

    def __post_init__(self) -> None:
        expect(self.name, str, "name")
        if (self.size is None) == (self.diameter is None):
            raise DesignError("needs a size or a diameter, and only one of them")
        if self.wall is not None:
            expect(self.wall, int, "wall")
        with located(key="at"):
            if self.wall is None:
                parse_point(self.at)
            elif isinstance(self.at, list | tuple):
                raise DesignError("against a wall it is one length, from that wall's start")
            else:
                parse_length(str(self.at))
        with located(key="height"):
            if self.height is not None:
                within(parse_length(self.height).mm, (0, limits.ROOM_MM[1]), "a height")
        with located(key="size" if self.diameter is None else "diameter"):
            if not self.extent.real or not self.extent.imag:
                raise DesignError("is 0; give the cutout's real size")
        if isinstance(self.at, list):
            object.__setattr__(self, "at", tuple(map(str, self.at)))

    @property
    def height_mm(self) -> float | None:
        return None if self.height is None else float(parse_length(self.height).mm)

    @cached_property
    def extent(self) -> complex:
        if self.diameter is not None:
            return float(parse_length(self.diameter).mm) * (1 + 1j)
        width, height = parse_rectangle(str(self.size))
        return complex(width.mm, height.mm)


class Obstacle(NamedTuple):
    """A cutout where it stands, in millimetres."""

    name: str
    centre: complex
    extent: complex  # its width and depth
    ring: Ring | None  # a rectangle's corners, clockwise; None for a circle
    wall: int | None
    along: float  # from the start of that wall

    @property
    def diameter(self) -> float | None:
        return None if self.ring else self.extent.real


@dataclass(frozen=True, kw_only=True)
class Diagonal:
    """A length between two corners. Corner N is where wall N starts."""

    from_: int
    to: int
    length: str

    def __post_init__(self) -> None:
        expect(self.from_, int, "from")
        expect(self.to, int, "to")
        if self.from_ == self.to:
            raise DesignError("runs from a corner to itself; give two different corners")
        with located(key="length"):
            within(parse_length(self.length).mm, (1, 2 * limits.ROOM_MM[1]), "a diagonal")

    @property
    def ends(self) -> tuple[int, int]:
        return self.from_, self.to

    @property
    def mm(self) -> float:
        return float(parse_length(self.length).mm)


@dataclass(frozen=True, kw_only=True)
class Door:
    """`at` runs from the start of its wall to its nearer side. Walls count from 1."""

    wall: int
    at: str
    width: str
    depth: str | None = None  # by which the floor runs on through the doorway

    def __post_init__(self) -> None:
        expect(self.wall, int, "wall")
        with located(key="at"):
            parse_length(self.at)
        with located(key="width"):
            if not parse_length(self.width).mm:
                raise DesignError("is 0; give the door's real width")
        with located(key="depth"):
            within(self.depth_mm, (0, limits.ROOM_MM[1]), "a doorway's depth")

    @property
    def depth_mm(self) -> float:
        return 0 if self.depth is None else float(parse_length(self.depth).mm)

    @property
    def span(self) -> tuple[float, float]:
        start = parse_length(self.at).mm
        return float(start), float(start + parse_length(self.width).mm)
