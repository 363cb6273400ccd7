"""Where tiles and grout fall, in exact millimetres or in whole pixels."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Generic, NamedTuple, TypeVar

from renderer import limits
from renderer.errors import DesignError
from renderer.plan.lengths import INCH, show_length, within
from renderer.plan.style import Style
from renderer.text.floor import Floor
from renderer.text.tile import Tile

N = TypeVar("N", int, Fraction)

DEFAULT_CELL = 32
# What every viewer opens: WebP's longest side, and well under Pillow's warning size.
_VIEWABLE_SIDE = 16_383
_VIEWABLE_PIXELS = 64_000_000


class Span(NamedTuple, Generic[N]):
    """One piece of tile along one axis."""

    place: int
    start: N
    stop: N
    origin: N  # where the tile would start had it not been cut
    bed_start: N  # the bed is the piece with the grout on both sides of it
    bed_stop: N

    @property
    def kept(self) -> tuple[N, N]:
        """The part of the tile that is not cut off, measured from the tile's own edge."""
        return self.start - self.origin, self.stop - self.origin


@dataclass(frozen=True)
class Axis(Generic[N]):
    """margin, end piece, joint, whole tile, joint, ..., end piece, margin."""

    count: int
    tile: N
    joint: N
    margin: N
    end: N

    @property
    def is_cut(self) -> bool:
        return self.end != self.tile

    @property
    def length(self) -> N:
        cut_off = min(self.count, 2) * (self.tile - self.end)
        return self.count * (self.tile + self.joint) - self.joint - cut_off + 2 * self.margin

    def span(self, place: int) -> Span[N]:
        first, last = place == 0, place == self.count - 1
        cut_off = self.tile - self.end
        if first and last:  # a lone piece is cut on both sides
            cut_off = cut_off // 2 if isinstance(cut_off, int) else cut_off / 2
        origin = self.margin - cut_off + place * (self.tile + self.joint)
        start = self.margin if first else origin
        stop = start + (self.end if first or last else self.tile)
        before = self.margin if first else self.joint
        after = self.margin if last else self.joint
        return Span(place, start, stop, origin, start - before, stop + after)

    def spans(self, window: tuple[N, N] | None = None) -> list[Span[N]]:
        """Every piece, or those whose beds reach into `window`."""
        if window is None:
            return list(map(self.span, range(self.count)))
        low, high = window
        origin, pitch = self.span(0).origin, self.tile + self.joint
        first = min(max((low - origin) // pitch - 1, 0), self.count - 1)
        nearby = map(self.span, range(first, min((high - origin) // pitch + 2, self.count) or 1))
        return [span for span in nearby if span.bed_start < high and span.bed_stop > low]


@dataclass(frozen=True)
class Room:
    """Wall to wall, in millimetres. The tiles stop `gap` short of each wall."""

    width: Fraction
    height: Fraction
    gap: Fraction = Fraction(6)

    def __post_init__(self) -> None:
        for side in (self.width, self.height):
            within(side, limits.ROOM_MM, "a room's side")
            if side <= 2 * self.gap:
                raise DesignError(
                    f"wall gaps of {show_length(self.gap)} leave nothing of "
                    f"{show_length(side)} to tile; give a larger room or a smaller gap"
                )

    def axes(self, style: Style) -> tuple[Axis[Fraction], Axis[Fraction]]:
        return self._axis(self.width, style), self._axis(self.height, style)

    def _axis(self, wall_to_wall: Fraction, style: Style) -> Axis[Fraction]:
        # With the fewest pieces that reach, the two ends share less than one tile's worth of
        # cutting. So each keeps about half a tile or more, and no sliver can arise.
        tiled, pitch = wall_to_wall - 2 * self.gap, style.tile + style.grout
        count = math.ceil((tiled + style.grout) / pitch)
        surplus = count * pitch - style.grout - tiled
        return Axis(count, style.tile, style.grout, self.gap, style.tile - surplus / min(count, 2))


@dataclass(frozen=True)
class Plan(Generic[N]):
    floor: Floor
    across: Axis[N]
    down: Axis[N]

    @property
    def size(self) -> tuple[N, N]:
        return self.across.length, self.down.length

    def pieces(
        self, across: tuple[N, N] | None = None, down: tuple[N, N] | None = None
    ) -> Iterator[tuple[Tile, Span[N], Span[N]]]:
        """Each tile and where it lies, within a window if one is given."""
        return ((tile, x, y) for tile, x, y in self._places(across, down) if tile)

    def holes(
        self, across: tuple[N, N] | None = None, down: tuple[N, N] | None = None
    ) -> Iterator[tuple[Span[N], Span[N]]]:
        return ((x, y) for tile, x, y in self._places(across, down) if not tile)

    def _places(
        self, across: tuple[N, N] | None, down: tuple[N, N] | None
    ) -> Iterator[tuple[Tile | None, Span[N], Span[N]]]:
        columns = self.across.spans(across)
        for y in self.down.spans(down):
            for x in columns:
                yield self.floor.rows[y.place][x.place], x, y


def plan_floor(floor: Floor, style: Style, room: Room | None = None) -> Plan[Fraction]:
    if room is None:
        across, down = (
            Axis(count, style.tile, style.grout, style.grout, style.tile) for count in floor.size
        )
    else:
        across, down = room.axes(style)
        if (across.count, down.count) != floor.size:
            raise DesignError(
                f"the room takes {across.count}x{down.count} tiles of this size, not "
                "{}x{}; lay the floor again".format(*floor.size)
            )
    return Plan(floor, across, down)


def in_pixels(plan: Plan[Fraction], cell: int) -> Plan[int]:
    """Each size is rounded once: rounding positions instead would break the symmetry."""
    tile = cell * plan.floor.side

    def pixels(mm: Fraction) -> int:
        return max(1, round(mm * tile / plan.across.tile)) if mm else 0

    across, down = (
        Axis(axis.count, tile, pixels(axis.joint), pixels(axis.margin), pixels(axis.end))
        for axis in (plan.across, plan.down)
    )
    return Plan(plan.floor, across, down)


def true_dpi(plan: Plan[Fraction], pixels: Plan[int]) -> float:
    """The resolution at which the rounded tile pitch prints at its real size."""
    pitch = pixels.across.tile + pixels.across.joint
    return float(pitch * INCH / (plan.across.tile + plan.across.joint))


def choose_cell(plan: Plan[Fraction], cell: int | None = None, dpi: float | None = None) -> int:
    if cell is not None and dpi is not None:
        raise DesignError("cell and dpi both set the picture's size; give one of them")
    if cell is not None:
        if not isinstance(cell, int) or cell < 1:
            raise DesignError(f"a cell of {cell} pixels cannot be drawn; give 1 or more")
        return cell
    if dpi is not None:
        if not 0 < dpi <= 100_000:
            raise DesignError(f"{dpi:g} dpi cannot be drawn; give a resolution such as 300")
        return max(1, round(float(plan.across.tile / INCH) * dpi / plan.floor.side))
    return largest_cell(plan, _VIEWABLE_SIDE, DEFAULT_CELL)


def largest_cell(plan: Plan[Fraction], longest_side: int, at_most: int) -> int:
    for cell in range(at_most, 1, -1):
        width, height = in_pixels(plan, cell).size
        if max(width, height) <= longest_side and width * height <= _VIEWABLE_PIXELS:
            return cell
    return 1
