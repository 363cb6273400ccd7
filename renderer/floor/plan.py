"""A plan is pieces of tile on a bed of grout. Writers place and clip them, and know no walls."""

import math
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from renderer.art.outline import Ring, rectangle, rotation
from renderer.floor.grid import Courses, Span
from renderer.floor.rooms.room import Room
from renderer.text.floor import Floor
from renderer.text.tile import Laid, Mitre, Tile

Window = tuple[Fraction, Fraction, Fraction, Fraction]  # left, top, right, bottom


class Piece(NamedTuple):
    """Millimetres from the floor's top left."""

    tile: Tile
    centre: complex  # of the tile, before any cut
    angle: float  # degrees clockwise
    kept: Sequence[Ring] | None = None  # what is left of a cut tile: its outer ring, then any holes
    place: tuple[int, int] = (0, 0)  # its column and row in the text
    is_inset: bool = False  # it is of a field that has its own bond inside a border

    @property
    def whole(self) -> Ring:
        """The outline of its tile, before any cut."""
        turn = rotation(self.angle)
        return [self.centre + corner * turn for corner in self.tile.shape.outline]

    def rings(self) -> Sequence[Ring]:
        """Return its outline, whole or cut."""
        return self.kept or [self.whole]

    def on_tile(self) -> list[list[complex]]:
        """Return the same, from the centre of its tile as that was drawn."""
        turn = rotation(self.angle)
        return [[(point - self.centre) / turn for point in ring] for ring in self.rings()]


def halves(corner: Piece, mitre: Mitre, joint: float) -> Iterator[Piece]:
    """Yield the two triangles of a mitred corner, with a joint between them.

    Each is from the end of its tile that meets its run, so that the artwork carries on.
    """
    size, turn = corner.tile.shape.size, rotation(corner.angle)
    half, inset = size.imag / 2, joint / math.sqrt(2)
    upper = [complex(inset - half, -half), complex(half, -half), complex(half, half - inset)]
    runs = (1, 1j) if mitre is Mitre.OUTER else (-1j, -1)  # the way in which each carries on
    for way, turns, run in zip((1, -1), mitre.turns, runs, strict=True):
        ring = [corner.centre + way * turn * point for point in upper]
        centre = corner.centre - turn * run * (size.real - size.imag) / 2
        yield corner._replace(centre=centre, angle=(corner.angle + 90 * turns) % 360, kept=[ring])


@dataclass(frozen=True)
class Plan(ABC):
    floor: Floor  # as the text shows it
    joint: Fraction
    size: tuple[Fraction, Fraction]
    room: Room | None
    imperial: bool
    area: Fraction
    notes: Sequence[str] = field(default=(), kw_only=True)  # on how the tiles had to be laid
    row_offset: Fraction = field(default=Fraction(0), kw_only=True)  # of a brick bond

    @property
    def tiles(self) -> Sequence[Tile]:
        return self.floor.tiles

    @property
    def taped_size(self) -> tuple[Fraction, Fraction]:
        """Its size to show. That of a crooked room is worked out, so it has no finer figures."""
        width, height = self.size
        if self.room and self.room.is_crooked:
            return round(width, 0), round(height, 0)
        return width, height

    @cached_property
    def finest(self) -> Tile:
        """The tile that has the smallest cells."""
        return min(self.tiles, key=lambda tile: tile.unit_mm)

    @abstractmethod
    def pieces(self, window: Window | None = None) -> Iterator[Piece]:
        """At least those that reach into `window`, in reading order."""

    @abstractmethod
    def bed(self, window: Window | None = None) -> Sequence[Ring]:
        """Where there is grout, or a tile over it."""

    @abstractmethod
    def cut_pieces(self) -> list[Piece]: ...

    @abstractmethod
    def piece_counts(self) -> Counter[Tile]: ...


@dataclass(frozen=True)
class GridPlan(Plan):
    """Straight rows and columns, in exact arithmetic."""

    grid: Courses[Fraction]

    @classmethod
    def of(
        cls, grid: Courses[Fraction], room: Room | None = None, imperial: bool = False
    ) -> "GridPlan":
        joint, (width, height) = grid.across.joint, grid.size
        holes = sum(row.count(None) for row in grid.floor.rows) if grid.floor.has_holes else 0
        area = width * height - holes * (grid.across.tile + joint) * (grid.down.tile + joint)
        return cls(grid.floor, joint, grid.size, room, imperial, area, grid)

    def pieces(self, window: Window | None = None) -> Iterator[Piece]:
        return self._pieces(*self.grid.spans(window))

    def _pieces(
        self, columns: list[Span[Fraction]], rows: list[Span[Fraction]], only_cut: bool = False
    ) -> Iterator[Piece]:
        width, height = self.grid.across.tile, self.grid.down.tile
        joint = float(self.joint)
        across = [(x, float(x.origin + width / 2), x.stop - x.start < width) for x in columns]
        narrow = [entry for entry in across if entry[2]]
        is_mitred = any(laid.mitre for laid in self.floor.laid)
        for y in rows:
            middle, is_short = float(y.origin + height / 2), y.stop - y.start < height
            may_be_mitred = is_mitred and min(y.place, len(self.floor.rows) - 1 - y.place) < 2
            for x, centre, is_narrow in (
                narrow if only_cut and not is_short and not may_be_mitred else across
            ):
                if laid := self.floor.rows[y.place][x.place]:
                    box = map(float, (x.start, y.start, x.stop, y.stop))
                    kept = [rectangle(*box)] if is_narrow or is_short else None
                    place = (x.place, y.place)
                    piece = Piece(laid.tile, complex(centre, middle), 90 * laid.turns, kept, place)
                    yield from halves(piece, laid.mitre, joint) if laid.mitre else [piece]

    def bed(self, window: Window | None = None) -> Sequence[Ring]:
        if not self.grid.across.margin and not self.grid.down.margin and not self.joint:
            return []
        if not self.floor.has_holes:
            return [rectangle(0, 0, *map(float, self.size))]
        return [
            rectangle(*map(float, (x.bed_start, y.bed_start, x.bed_stop, y.bed_stop)))
            for _, x, y in self.grid.pieces(window)
        ]

    def cut_pieces(self) -> list[Piece]:
        return [piece for piece in self._pieces(*self.grid.spans(None), True) if piece.kept]

    def piece_counts(self) -> Counter[Tile]:
        counts = Counter[Tile]()
        for laid, count in Counter[Laid | None](chain.from_iterable(self.floor.rows)).items():
            if laid:
                counts[laid.tile] += count * (2 if laid.mitre else 1)
        return counts


@dataclass(frozen=True)
class CutPlan(Plan):
    """Any bond, in a room of any shape."""

    every_piece: Sequence[Piece]
    outline: Sequence[Ring]

    @cached_property
    def _reach(self) -> float:
        """How far a piece can be from its tile's centre."""
        return max(abs(tile.shape.size) for tile in self.tiles) / 2

    @cached_property
    def _bands(self) -> dict[int, list[Piece]]:
        """By height, in steps of that reach."""
        bands: dict[int, list[Piece]] = {}
        for piece in self.every_piece:
            bands.setdefault(int(piece.centre.imag // self._reach), []).append(piece)
        return bands

    def pieces(self, window: Window | None = None) -> Iterator[Piece]:
        if window is None:
            return iter(self.every_piece)
        left, top, right, bottom = map(float, window)
        low, high = left - self._reach, right + self._reach
        numbers = range(int(top // self._reach) - 1, int(bottom // self._reach) + 2)
        bands = (self._bands.get(number, ()) for number in numbers)
        return (piece for band in bands for piece in band if low < piece.centre.real < high)

    def bed(self, window: Window | None = None) -> Sequence[Ring]:
        return self.outline

    def cut_pieces(self) -> list[Piece]:
        return [piece for piece in self.every_piece if piece.kept]

    def piece_counts(self) -> Counter[Tile]:
        return Counter(piece.tile for piece in self.every_piece)


def one_tile(tile: Tile) -> Plan:
    """Return a tile alone, with no grout."""
    floor, shape = Floor([[tile]]), tile.shape
    if not shape.is_hexagon:
        return GridPlan.of(Courses.uncut(floor, Fraction(0)))
    piece = Piece(tile, shape.size / 2, 0)
    size = (shape.width, shape.height)
    return CutPlan(
        floor, Fraction(0), size, None, False, Fraction(shape.area), [piece], [piece.whole]
    )
