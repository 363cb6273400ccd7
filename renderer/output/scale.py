"""How many pixels a floor's picture has."""

from fractions import Fraction

from renderer.errors import DesignError, expect, named, option
from renderer.floor.grid import Axis, Grid
from renderer.floor.plan import GridPlan
from renderer.lengths import INCH

DEFAULT_CELL = 32
# What every viewer opens: WebP's longest side, and well under Pillow's warning size.
_VIEWABLE_SIDE = 16_383
_VIEWABLE_PIXELS = 64_000_000


def in_pixels(plan: GridPlan, cell: int) -> Grid[int]:
    """Each size is rounded once: rounding positions instead would break the symmetry."""
    tile = cell * plan.floor.side

    def pixels(mm: Fraction) -> int:
        return max(1, round(mm * tile / plan.tile)) if mm else 0

    across, down = (
        Axis(axis.count, tile, pixels(axis.joint), pixels(axis.margin), pixels(axis.end))
        for axis in (plan.grid.across, plan.grid.down)
    )
    return Grid(plan.floor, across, down)


def true_dpi(plan: GridPlan, pixels: Grid[int]) -> float:
    """The resolution at which the rounded tile pitch prints at its real size."""
    return float((pixels.across.tile + pixels.across.joint) * INCH / (plan.tile + plan.joint))


def choose_cell(plan: GridPlan, cell: int | None = None, dpi: float | None = None) -> int:
    if dpi is not None:
        with option("dpi"):
            if cell is not None:
                raise DesignError(f"does not go with {named('cell')}; give one of them")
            if not isinstance(dpi, int | float) or not 0 < dpi <= 100_000:
                raise DesignError("this resolution cannot be drawn; give one such as 300")
        return max(1, round(float(plan.tile / INCH) * dpi / plan.floor.side))
    if cell is not None:
        with option("cell"):
            expect(cell, int, "cell")
            if cell < 1:
                raise DesignError(f"a cell of {cell} pixels cannot be drawn; give 1 or more")
        return cell
    return largest_cell(plan, _VIEWABLE_SIDE, DEFAULT_CELL)


def largest_cell(plan: GridPlan, longest_side: int, at_most: int) -> int:
    for cell in range(at_most, 1, -1):
        width, height = in_pixels(plan, cell).size
        if max(width, height) <= longest_side and width * height <= _VIEWABLE_PIXELS:
            return cell
    return 1
