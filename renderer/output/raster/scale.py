"""How many pixels a floor's picture has, and where each piece lies in it."""

import math
from fractions import Fraction
from typing import NamedTuple

from renderer.errors import DesignError, expect, named, option
from renderer.floor.grid import Axis, Courses
from renderer.floor.plan import GridPlan, Piece, Plan
from renderer.lengths import INCH

DEFAULT_CELL = 32
# What every viewer opens: WebP's longest side, and well under Pillow's warning size.
_VIEWABLE_SIDE = 16_383
_VIEWABLE_PIXELS = 64_000_000
_CUT_PLAN_PIXELS = 16_000_000  # no row of such a floor repeats, so each pixel takes time
_SIZE_ERROR = 0.001  # the most that rounding may add to a printed size: a millimetre in a metre


def whole_density(pixels_per_unit: float, most: int) -> int | None:
    """For a header that holds whole numbers up to `most`. None if that would misstate the size."""
    whole = round(pixels_per_unit)
    is_true = abs(whole - pixels_per_unit) <= _SIZE_ERROR * pixels_per_unit
    return whole if is_true and whole <= most else None


def pixels_per_metre(dpi: float) -> int | None:
    """As a PNG records it."""
    return whole_density(dpi * 1000 / float(INCH), 2**31 - 1)


class Scale(NamedTuple):
    """Each size is rounded once: rounding positions instead would break the symmetry."""

    plan: Plan
    cell: int

    @property
    def tile(self) -> int:
        return self.cell * self.plan.finest.grid.columns

    def pixels(self, mm: Fraction) -> int:
        return max(1, round(mm * self.tile / self.plan.finest.shape.width)) if mm else 0

    @property
    def per_mm(self) -> float:
        """By the pitch of the tiles, so that the picture prints at its real size."""
        return float(
            (self.tile + self.pixels(self.plan.joint))
            / (self.plan.finest.shape.width + self.plan.joint)
        )

    @property
    def dpi(self) -> float:
        return self.per_mm * float(INCH)

    def grid(self, plan: GridPlan) -> Courses[int]:
        across, down = (
            Axis(axis.count, self.tile, *map(self.pixels, (axis.joint, axis.margin, axis.end)))
            for axis in (plan.grid.across, plan.grid.down)
        )
        return Courses(plan.floor, across, down)

    @property
    def size(self) -> tuple[int, int]:
        if isinstance(self.plan, GridPlan):
            return self.grid(self.plan).size
        width, height = (max(1, round(side * self.per_mm)) for side in self.plan.size)
        return width, height

    @property
    def slant_steps(self) -> int:
        """The steps to a pixel on which slanted pieces lie, to keep their joints even."""
        return 4 if self.tile <= 128 else 2 if self.tile <= 1024 else 1

    def extent(self, angle: float) -> int:
        """The side of the square that holds a tile at an angle."""
        return math.ceil(self.tile * math.sqrt(2)) + 4 if angle % 90 else self.tile


class Placement(NamedTuple):
    """Where a piece lies in a picture, in pixels."""

    centre: complex  # of its tile, before any cut
    across: float  # a cell's width, before the piece is turned
    down: float  # and its height


def placement_of(scale: Scale, piece: Piece) -> Placement:
    """Find where a piece lies in the picture that is drawn at `scale`."""
    to_centre = scale.extent(piece.angle) / 2 * (1 + 1j)
    if isinstance(scale.plan, GridPlan):
        grid = scale.grid(scale.plan)
        column, row = piece.place
        corner = complex(grid.across.span(column).origin, grid.down.span(row).origin)
    else:
        steps = scale.slant_steps if piece.angle % 90 else 1
        in_steps = (piece.centre * scale.per_mm - to_centre) * steps + 0.5001 * (1 + 1j)
        corner = complex(in_steps.real // 1, in_steps.imag // 1) / steps
    cell = scale.tile / piece.tile.side
    return Placement(corner + to_centre, cell, cell)


def choose_scale(
    plan: Plan, cell: int | None = None, dpi: float | None = None, most: int | None = None
) -> Scale:
    """With neither `cell` nor `dpi`, the picture has at `most` so many pixels."""
    if dpi is not None:
        with option("dpi"):
            if cell is not None:
                raise DesignError(f"does not go with {named('cell')}; give one of them")
            if not isinstance(dpi, int | float) or not 0 < dpi <= 100_000:
                raise DesignError("this resolution cannot be drawn; give one such as 300")
        return Scale(
            plan,
            max(1, round(float(plan.finest.shape.width / INCH) * dpi / plan.finest.grid.columns)),
        )
    if cell is not None:
        with option("cell"):
            expect(cell, int, "cell")
            if cell < 1:
                raise DesignError(f"a cell of {cell} pixels cannot be drawn; give 1 or more")
        return Scale(plan, cell)
    return largest_scale(plan, _VIEWABLE_SIDE, DEFAULT_CELL, most)


def largest_scale(
    plan: Plan, longest_side: int, largest_cell: int, most: int | None = None
) -> Scale:
    most = most or (_VIEWABLE_PIXELS if isinstance(plan, GridPlan) else _CUT_PLAN_PIXELS)
    for cell in range(largest_cell, 1, -1):
        width, height = Scale(plan, cell).size
        if max(width, height) <= longest_side and width * height <= most:
            return Scale(plan, cell)
    return Scale(plan, 1)
