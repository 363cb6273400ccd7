"""Where straight rows of tiles and their grout fall, in exact millimetres or in whole pixels."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Generic, NamedTuple, TypeVar

from renderer.errors import DesignError
from renderer.lengths import show_length
from renderer.text.floor import Floor
from renderer.text.tile import Laid

N = TypeVar("N", int, Fraction)


MOST_TAKEN = 2  # millimetres of a wall gap that a tile may take, rather than be shaved
CRUMB = 3  # a piece narrower than this is left to the grout


def give_of(gap: Fraction | float) -> Fraction:
    """Return how much of a wall gap a tile may take."""
    return min(Fraction(MOST_TAKEN), Fraction(gap) / 2)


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

    @staticmethod
    def between_walls(
        length: Fraction, tile: Fraction, joint: Fraction, gap: Fraction
    ) -> "Axis[Fraction]":
        tiled, pitch = length - 2 * gap, tile + joint
        if tiled <= 0:
            raise DesignError(
                f"wall gaps of {show_length(gap)} leave nothing of "
                f"{show_length(length)} to tile; give a larger room or a smaller gap"
            )
        # With the fewest pieces that reach, the two ends share less than one tile's worth of
        # cutting. So each keeps about half a tile or more, and no sliver can arise.
        count = math.ceil((tiled + joint) / pitch)
        surplus = count * pitch - joint - tiled
        if surplus / 2 <= give_of(gap):
            return Axis(count, tile, joint, gap - surplus / 2, tile)
        return Axis(count, tile, joint, gap, tile - surplus / min(count, 2))

    def around_whole(self: "Axis[Fraction]", count: int) -> "Axis[Fraction]":
        """The same length with `count` whole tiles in the middle, if they fit."""
        spare = (self.length - count * (self.tile + self.joint) + self.joint) / 2
        end = spare - self.margin - self.joint
        if end >= CRUMB:
            return Axis(count + 2, self.tile, self.joint, self.margin, end)
        if spare >= self.margin - give_of(self.margin):
            return Axis(count, self.tile, self.joint, spare, self.tile)
        return self

    @property
    def uncut(self) -> int:
        return max(self.count - 2 * self.is_cut, 0)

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
class Courses(Generic[N]):
    floor: Floor
    across: Axis[N]
    down: Axis[N]

    @staticmethod
    def uncut(floor: Floor, joint: Fraction) -> "Courses[Fraction]":
        """Lay whole rectangles of one size, with grout all round."""
        shape, (columns, rows) = floor.tiles[0].shape, floor.size
        across = Axis(columns, shape.width, joint, joint, shape.width)
        down = Axis(rows, shape.height, joint, joint, shape.height)
        return Courses(floor, across, down)

    @property
    def size(self) -> tuple[N, N]:
        return self.across.length, self.down.length

    def spans(self, window: tuple[N, N, N, N] | None) -> tuple[list[Span[N]], list[Span[N]]]:
        """The columns and the rows that reach into a window: left, top, right and bottom."""
        return self.across.spans(window and window[::2]), self.down.spans(window and window[1::2])

    def pieces(
        self, window: tuple[N, N, N, N] | None = None
    ) -> Iterator[tuple[Laid, Span[N], Span[N]]]:
        columns, rows = self.spans(window)
        laid_rows = self.floor.rows
        return (
            (laid, x, y) for y in rows for x in columns if (laid := laid_rows[y.place][x.place])
        )
