"""The picture that a tile names: its file, and how much of the tile it is."""

from dataclasses import dataclass, field
from typing import Any

MOST_SQUEEZED = 1.05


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
