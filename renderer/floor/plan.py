"""A plan is pieces of tile on a bed of grout. Writers place and clip them, and know no walls."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from renderer.art.outline import Ring, rectangle, rotation
from renderer.floor.grid import Grid
from renderer.text.floor import Floor
from renderer.text.tile import Tile

Window = tuple[Fraction, Fraction, Fraction, Fraction]  # left, top, right, bottom


class Piece(NamedTuple):
    """Millimetres from the floor's top left."""

    tile: Tile
    centre: complex  # of the tile, before any cut
    angle: int  # degrees clockwise
    kept: Sequence[Ring] | None = None  # what is left of a cut tile: its outer ring, then any holes

    def rings(self, side: float) -> Sequence[Ring]:
        """Its outline, whole or cut."""
        corner = rotation(self.angle) * complex(-side, -side) / 2
        return self.kept or [[self.centre + corner * turn for turn in (1, 1j, -1, -1j)]]


@dataclass(frozen=True)
class Plan(ABC):
    floor: Floor  # as the text shows it
    tile: Fraction
    joint: Fraction
    size: tuple[Fraction, Fraction]
    is_room: bool
    imperial: bool

    @property
    def tiles(self) -> Sequence[Tile]:
        return self.floor.tiles

    @abstractmethod
    def pieces(self, window: Window | None = None) -> Iterator[Piece]:
        """At least those that reach into `window`."""

    @abstractmethod
    def bed(self, window: Window | None = None) -> Sequence[Ring]:
        """Where there is grout, or a tile over it."""


@dataclass(frozen=True)
class GridPlan(Plan):
    """Straight rows and columns, in exact arithmetic."""

    grid: Grid[Fraction]

    @classmethod
    def of(cls, grid: Grid[Fraction], is_room: bool = False, imperial: bool = False) -> "GridPlan":
        across = grid.across
        return cls(grid.floor, across.tile, across.joint, grid.size, is_room, imperial, grid)

    def pieces(self, window: Window | None = None) -> Iterator[Piece]:
        columns, rows = self.grid.spans(window)
        half = self.tile / 2
        across = [(x, float(x.origin + half), x.stop - x.start < self.tile) for x in columns]
        for y in rows:
            middle, is_short = float(y.origin + half), y.stop - y.start < self.tile
            for x, centre, is_narrow in across:
                if laid := self.floor.rows[y.place][x.place]:
                    box = map(float, (x.start, y.start, x.stop, y.stop))
                    kept = [rectangle(*box)] if is_narrow or is_short else None
                    yield Piece(laid.tile, complex(centre, middle), 90 * laid.turns, kept)

    def bed(self, window: Window | None = None) -> Sequence[Ring]:
        if not self.grid.across.margin and not self.joint:
            return []
        if not self.floor.has_holes:
            return [rectangle(0, 0, *map(float, self.size))]
        return [
            rectangle(*map(float, (x.bed_start, y.bed_start, x.bed_stop, y.bed_stop)))
            for _, x, y in self.grid.pieces(window)
        ]


def one_tile(tile: Tile, side: Fraction) -> GridPlan:
    """Alone, with no grout."""
    return GridPlan.of(Grid.uncut(Floor([[tile]]), side, Fraction(0)))
