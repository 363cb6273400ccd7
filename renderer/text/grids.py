"""How many cells a tile has, across and down."""

from collections.abc import Sequence
from typing import NamedTuple

from renderer.art.shapes import TileShape


class Grid(NamedTuple):
    columns: int
    rows: int


def ink_extent(pattern: Sequence[str]) -> Grid:
    """Return the cells, from the top left, that hold a pattern's ink. There is at least one."""
    widths = [len(row.rstrip(" ")) for row in pattern]
    last = max((number for number, width in enumerate(widths, 1) if width), default=1)
    return Grid(max(*widths, 1), last)


def grid_for(pattern: Sequence[str], shape: TileShape) -> Grid:
    """Return the smallest grid of a shape's proportions that holds a pattern's ink.

    Patterns are padded to a square, whose side counts along the shape's longer way.
    """
    if shape.is_square:
        return Grid(len(pattern), len(pattern))
    columns, rows = ink_extent(pattern)
    if shape.width > shape.height:
        columns = len(pattern)
    else:
        rows = len(pattern)
    ratio = float(shape.width / shape.height)
    if columns >= rows * ratio:
        return Grid(columns, max(rows, _nearest(columns / ratio)))
    return Grid(max(columns, _nearest(rows * ratio)), rows)


def _nearest(cells: float) -> int:
    return int(cells + 0.5)
