"""The shapes that tiles come in."""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from renderer import limits
from renderer.art.outline import Ring, area, rectangle
from renderer.art.pose import POSES, Pose
from renderer.errors import DesignError
from renderer.lengths import Length, parse_size, show_length, show_rectangle, within, write_length

SHAPES = ("rectangle", "hexagon")


@dataclass(frozen=True)
class TileShape:
    """A rectangle, or a regular hexagon with its point up. Lengths are millimetres, as drawn."""

    kind: str
    width: Fraction
    height: Fraction

    @classmethod
    def rectangle(cls, width: Fraction | int, height: Fraction | int) -> "TileShape":
        return cls("rectangle", Fraction(width), Fraction(height))

    @classmethod
    def hexagon(cls, across_flats: Fraction) -> "TileShape":
        return cls("hexagon", across_flats, across_flats * Fraction(2 / math.sqrt(3)))

    @property
    def is_hexagon(self) -> bool:
        return self.kind == "hexagon"

    @property
    def is_square(self) -> bool:
        return self.width == self.height

    @property
    def noun(self) -> str:
        """What people call it."""
        return "hexagon" if self.is_hexagon else "square" if self.is_square else "oblong"

    @cached_property
    def size(self) -> complex:
        return complex(self.width, self.height)

    @cached_property
    def outline(self) -> Ring:
        """Its corners about its centre, clockwise from the top left."""
        x, y = self.size.real / 2, self.size.imag / 2
        if not self.is_hexagon:
            return tuple(rectangle(-x, -y, x, y))
        upper = (complex(-x, -y / 2), complex(0, -y), complex(x, -y / 2))
        return (*upper, *(-corner for corner in upper))

    @property
    def area(self) -> float:
        return area(self.outline)

    def typed(self, imperial: bool = False) -> str:
        """Give its size exactly, for a file."""
        lengths = [self.width] if self.is_hexagon else dict.fromkeys((self.width, self.height))
        return " x ".join(write_length(mm, imperial) for mm in lengths)

    @property
    def turns(self) -> range:
        """The angles, in degrees, that bring it onto itself."""
        return range(0, 360, 60 if self.is_hexagon else 90 if self.is_square else 180)

    @property
    def poses(self) -> tuple[Pose, ...]:
        """The poses that bring it onto itself."""
        return POSES if self.is_square else POSES[:4]

    def holds(self, across: float, down: float) -> bool:
        """Tell whether it holds a point, in shares of its width and height from the centre."""
        return not self.is_hexagon or abs(down) + abs(across) / 2 <= 0.5

    def describe(self, imperial: bool = False) -> str:
        """Give its size as a shop would."""
        if self.is_hexagon:
            return f"{show_length(self.width, imperial)} hexagon"
        if self.is_square:
            return show_length(self.width, imperial)
        return show_rectangle(self.width, self.height, imperial)


DEFAULT_SHAPE = TileShape.rectangle(200, 200)


def parse_tile_size(typed: str | float) -> tuple[Length, Length]:
    """Return a tile's width and height, from one length or from a size such as 60x30cm."""
    width, height = parse_size(typed)
    for length in (width, height):
        within(length.mm, limits.TILE_MM, "a tile")
    return width, height


def check_hexagon(width: Fraction, height: Fraction) -> None:
    if width != height:
        raise DesignError("a hexagon's size is one length, across its flats; give one such as 20cm")
