"""How many pixels a floor's picture has, and where each piece lies in it."""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from renderer.art.pose import Pose
from renderer.errors import DesignError, expect, named, option
from renderer.floor.grid import Axis, Courses
from renderer.floor.plan import GridPlan, Piece, Plan
from renderer.lengths import INCH
from renderer.text.tile import Tile

DEFAULT_CELL = 32
# What every viewer opens: WebP's longest side, and well under Pillow's warning size.
WEBP_SIDE = 16_383
_VIEWABLE_PIXELS = 64_000_000
_CUT_PLAN_PIXELS = 16_000_000  # no row of such a floor repeats, so each pixel takes time
_OVERSAMPLED_PIXELS = 10_000_000  # a smaller picture is drawn larger, for smooth joints
_LEAST_FITTED_TILE = 100  # pixels; smaller tiles are too many to lay one by one
_SIZE_ERROR = 0.001  # the most that rounding may add to a printed size: a millimetre in a metre


def whole_density(pixels_per_unit: float, most: int) -> int | None:
    """For a header that holds whole numbers up to `most`. None if that would misstate the size."""
    whole = round(pixels_per_unit)
    is_true = abs(whole - pixels_per_unit) <= _SIZE_ERROR * pixels_per_unit
    return whole if is_true and whole <= most else None


def pixels_per_metre(dpi: float) -> int | None:
    """As a PNG records it."""
    return whole_density(dpi * 1000 / float(INCH), 2**31 - 1)


@dataclass(frozen=True)
class Scale:
    """A plan at so many pixels to its smallest cell.

    Each size is rounded once: rounding positions instead would break the symmetry.
    """

    plan: Plan
    cell: int

    @property
    def has_courses(self) -> bool:
        """Whether every row and column has the same pixels, so that one serves for all."""
        return isinstance(self.plan, GridPlan)

    @cached_property
    def tile(self) -> int:
        """The pixels across the tile that has the smallest cells."""
        return self.cell * self.plan.finest.grid.columns

    def pixels(self, mm: Fraction) -> int:
        """Convert a length, which takes at least a pixel unless it is nothing."""
        return max(1, round(mm * self.tile / self.plan.finest.shape.width)) if mm else 0

    @cached_property
    def joint(self) -> int:
        return self.pixels(self.plan.joint)

    @cached_property
    def per_mm(self) -> float:
        """The pixels to a millimetre, by the tiles' pitch, so that it prints at its real size."""
        return float((self.tile + self.joint) / (self.plan.finest.shape.width + self.plan.joint))

    @property
    def dpi(self) -> float:
        return self.per_mm * float(INCH)

    @cached_property
    def grid(self) -> Courses[int]:
        """Where a GridPlan's rows and columns lie."""
        assert isinstance(self.plan, GridPlan)
        across, down = (
            Axis(axis.count, *map(self.pixels, (axis.tile, axis.joint, axis.margin, axis.end)))
            for axis in (self.plan.grid.across, self.plan.grid.down)
        )
        return Courses(self.plan.floor, across, down)

    @property
    def size(self) -> tuple[int, int]:
        if self.has_courses:
            return self.grid.size
        width, height = (max(1, round(side * self.per_mm)) for side in self.plan.size)
        return width, height

    @cached_property
    def _joint_error(self) -> float:
        """The pixels that a tile gives up, so that its joint can be a whole number of them."""
        return self.joint - float(self.plan.joint) * self.per_mm

    def size_of(self, tile: Tile) -> complex:
        """Return a tile's width and height in pixels, before they are rounded."""
        size = tile.shape.size * self.per_mm
        width = max(size.real - self._joint_error, 1)
        if tile.shape.is_hexagon:
            return size * width / size.real
        return complex(width, max(size.imag - self._joint_error, 1))

    def footprint(self, piece: Piece) -> tuple[complex, complex]:
        """Return the centre of a piece's tile, and its size before it is turned."""
        if self.has_courses:
            across, down = self.grid.across, self.grid.down
            column, row = piece.place
            size = complex(across.tile, down.tile)
            return complex(across.span(column).origin, down.span(row).origin) + size / 2, size

        centre = piece.centre * self.per_mm
        size = self.size_of(piece.tile)
        if lies_square(piece.tile, piece.angle):
            # Each edge is rounded alone. That can cost a tile a pixel, but keeps every joint even.
            swap = Pose.DIAGONAL if piece.angle % 180 else Pose.UPRIGHT
            start = _rounded(centre - swap.place(size) / 2)
            span = _rounded(centre + swap.place(size) / 2) - start
            return start + span / 2, swap.place(span)

        # A face is drawn once for each step within a pixel. Larger ones have wider joints, in
        # which a coarser step does not show.
        steps = 4 if self.tile <= 256 else 2 if self.tile <= 1024 else 1
        if not self.joint:  # neighbours that are rounded apart must still touch
            size *= 1 + math.sqrt(2) / steps / min(size.real, size.imag)
        return _rounded(centre * steps) / steps, size


@dataclass(frozen=True)
class FittedScale(Scale):
    """A plan at an exact width. Its cells are only about `cell` pixels."""

    width: int

    @property
    def has_courses(self) -> bool:
        return False

    @cached_property
    def per_mm(self) -> float:
        return float(self.width / self.plan.size[0])

    @cached_property
    def tile(self) -> int:
        return round(self.plan.finest.shape.width * self.per_mm)

    @property
    def size(self) -> tuple[int, int]:
        return self.width, height_at(self.plan, self.width)


def height_at(plan: Plan, width: int) -> int:
    return max(1, round(width * plan.size[1] / plan.size[0]))


def scale_for_width(plan: Plan, width: int, repeats: bool = False) -> Scale:
    """Return the scale at which a picture so wide is drawn. If that is larger, it is shrunk."""
    samples = min(3, math.sqrt(_OVERSAMPLED_PIXELS / (width * height_at(plan, width))))
    tile = width * plan.finest.shape.width / plan.size[0]
    cell = math.ceil(max(1, samples) * tile / plan.finest.grid.columns)
    has_holes = isinstance(plan, GridPlan) and plan.floor.has_holes
    if samples > 1 or tile < _LEAST_FITTED_TILE or repeats or has_holes:
        return Scale(plan, cell)
    return FittedScale(plan, cell, width)


def lies_square(tile: Tile, angle: float) -> bool:
    """Tell whether all of a tile's edges run along rows or columns of pixels."""
    return not angle % 90 and not tile.shape.is_hexagon


def _rounded(point: complex) -> complex:
    """Round halves up, even those that arithmetic has left a hair short."""
    return complex(math.floor(point.real + 0.5001), math.floor(point.imag + 0.5001))


class Placement(NamedTuple):
    """Where a piece lies in a picture, in pixels."""

    centre: complex  # of its tile, before any cut
    across: float  # a cell's width, before the piece is turned
    down: float  # and its height


def placement_of(scale: Scale, piece: Piece) -> Placement:
    """Find where a piece lies in the picture that is drawn at `scale`."""
    centre, size = scale.footprint(piece)
    columns, rows = piece.tile.grid
    return Placement(centre, size.real / columns, size.imag / rows)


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
        tile = float(plan.finest.shape.width / INCH) * dpi
        return Scale(plan, max(1, round(tile / plan.finest.grid.columns)))
    if cell is not None:
        with option("cell"):
            expect(cell, int, "cell")
            if cell < 1:
                raise DesignError(f"a cell of {cell} pixels cannot be drawn; give 1 or more")
        return Scale(plan, cell)
    return largest_scale(plan, WEBP_SIDE, DEFAULT_CELL, most)


def largest_scale(
    plan: Plan, longest_side: int, largest_cell: int, most: int | None = None
) -> Scale:
    most = most or (_VIEWABLE_PIXELS if isinstance(plan, GridPlan) else _CUT_PLAN_PIXELS)
    for cell in range(largest_cell, 1, -1):
        width, height = Scale(plan, cell).size
        if max(width, height) <= longest_side and width * height <= most:
            return Scale(plan, cell)
    return Scale(plan, 1)
