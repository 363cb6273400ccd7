"""What stands in a room, and its doors."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from renderer.errors import DesignError, expect, located, quote
from renderer.lengths import parse_length, parse_rectangle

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
