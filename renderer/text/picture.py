"""The picture that a tile names: its file, and how much of the tile it is."""

from dataclasses import dataclass, field
from typing import Any

MOST_SQUEEZED = 1.05
Box = tuple[int, int, int, int]  # left, top, right and bottom


@dataclass(frozen=True)
class Bitmap:
    """A picture that stays pixels. Two are equal if their files hold the same bytes."""

    data: bytes = field(repr=False)  # the file as it is, with any location data: never publish it
    file: str = field(compare=False)  # an absolute path
    size: tuple[int, int]  # in pixels, as it displays
    box: Box  # the part of it that is laid
    is_opaque: bool  # so that none of the ground shows
    is_on_its_side: bool = False  # as a hexagon with its flat side up is

    @property
    def laid_size(self) -> tuple[int, int]:
        left, top, right, bottom = self.box
        size = (right - left, bottom - top)
        return size[::-1] if self.is_on_its_side else size


@dataclass(frozen=True)
class Picture:
    """A design opens it, and lays it again whenever the tile's shape or symmetry changes."""

    file: str
    is_quarter: bool = False
    content: Any = field(default=None, compare=False, repr=False)  # what was read from the file
    paths: tuple[str, ...] = field(default=(), compare=False, repr=False)  # of the layers it made
    size: str | None = field(default=None, compare=False)  # what it gave a tile that had none


def is_squeezed(width: float, height: float) -> bool:
    """Tell whether scaling by these two factors distorts a picture by more than is allowed."""
    return max(width / height, height / width) > MOST_SQUEEZED
