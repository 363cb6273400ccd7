"""A floor: rows of tiles and holes. Grout runs wherever either neighbour is a tile."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import accumulate, chain, pairwise, repeat
from typing import TypeVar

from renderer import limits
from renderer.art.pose import Pose
from renderer.art.shapes import TileShape
from renderer.errors import DesignError, expect
from renderer.text.grids import Grid
from renderer.text.tile import Laid, Tile

Row = Sequence[Laid | None]
_AnyRow = TypeVar("_AnyRow")
TileWriter = Callable[[Laid], Sequence[str]]  # gives the text of a tile as it lies


def check_size(columns: int, rows: int) -> None:
    expect(columns, int, "columns")
    expect(rows, int, "rows")
    if columns < 1 or rows < 1:
        raise DesignError(f"a floor needs at least 1x1 tiles, not {columns}x{rows}")
    limits.check(columns * rows, limits.FLOOR_TILES, "tiles", "lay a smaller floor")


def joints(tiled: Sequence[bool]) -> list[bool]:
    """Which of the joints before, between and after these places have grout."""
    return [before or after for before, after in pairwise([False, *tiled, False])]


def _distinct_rows(rows: Sequence[_AnyRow]) -> Iterable[_AnyRow]:
    """A large floor is mostly the same few rows, which need visiting only once."""
    return {id(row): row for row in rows}.values()


def _as_laid(entry: object) -> Laid | None:
    if isinstance(entry, Tile):
        return Laid(entry)
    if entry is None or isinstance(entry, Laid):
        return entry
    raise TypeError


@dataclass(frozen=True, init=False, repr=False)
class Floor:
    """Rows of equal length, of tiles as they lie. None is a hole."""

    rows: tuple[tuple[Laid | None, ...], ...]

    def __init__(self, rows: Iterable[Iterable[Tile | Laid | None]]) -> None:
        try:
            given = list(map(tuple, rows))
            laid = {entry: _as_laid(entry) for entry in set().union(*_distinct_rows(given))}
        except TypeError:
            raise DesignError("a floor's rows hold Tile objects, and None for holes") from None
        converted = {id(row): tuple(map(laid.__getitem__, row)) for row in _distinct_rows(given)}
        object.__setattr__(self, "rows", tuple(converted[id(row)] for row in given))
        check_size(len(self.rows[0]) if self.rows else 0, len(self.rows))
        if len(set(map(len, self.rows))) > 1:
            raise DesignError("the rows of a floor differ in length; fill the gaps with None")
        if not self.laid:
            raise DesignError("the floor is all holes; lay at least one tile")

    @classmethod
    def repeat(cls, tile: Tile | Laid, columns: int, rows: int) -> "Floor":
        check_size(columns, rows)
        return cls([(tile,) * columns] * rows)

    @classmethod
    def ring(cls, tile: Tile | Laid, columns: int, rows: int) -> "Floor":
        """A hollow rectangle, one tile thick."""
        return cls.repeat(tile, columns, rows).hollowed()

    def swapped(self, new: Callable[[Tile], Tile]) -> "Floor":
        """With each tile exchanged for another, in the same turn."""
        swaps = {laid: laid and laid._replace(tile=new(laid.tile)) for laid in self._distinct}
        rows = {id(row): tuple(map(swaps.__getitem__, row)) for row in _distinct_rows(self.rows)}
        return Floor(rows[id(row)] for row in self.rows)

    def hollowed(self) -> "Floor":
        if min(self.size) <= 2:
            return self
        top, *middle, bottom = self.rows
        hole = (None,) * (len(top) - 2)
        return Floor([top, *((row[0], *hole, row[-1]) for row in middle), bottom])

    @property
    def size(self) -> tuple[int, int]:
        """Columns and rows."""
        return len(self.rows[0]), len(self.rows)

    @cached_property
    def _distinct(self) -> dict[Laid | None, None]:
        return dict.fromkeys(chain.from_iterable(_distinct_rows(self.rows)))

    @cached_property
    def laid(self) -> tuple[Laid, ...]:
        """Each tile in each turn that it takes, in reading order."""
        return tuple(filter(None, self._distinct))

    @cached_property
    def tiles(self) -> tuple[Tile, ...]:
        """The distinct tiles, as they come out of the box."""
        return tuple(dict.fromkeys(laid.tile for laid in self.laid))

    @property
    def has_holes(self) -> bool:
        return None in self._distinct

    @cached_property
    def _boxes(self) -> dict[Laid | None, Grid]:
        """The cells that each takes in the text: those of the finest tile of its shape."""
        finest: dict[TileShape, Grid] = {}
        for tile in self.tiles:
            finest[tile.shape] = Grid(*map(max, tile.grid, finest.get(tile.shape, tile.grid)))
        boxes: dict[Laid | None, Grid] = {}
        for laid in self.laid:
            box = finest[laid.tile.shape]
            turned = (min(box), min(box)) if laid.mitre else Pose.turn(laid.turns).fit(*box)
            boxes[laid] = Grid(*turned)
        boxes[None] = Grid(*map(min, zip(*boxes.values(), strict=True)))
        return boxes

    @cached_property
    def column_widths(self) -> list[int]:
        """In cells. A tile that has fewer is centred in its place."""
        boxes, columns = self._boxes, zip(*_distinct_rows(self.rows), strict=True)
        return [max(boxes[laid].columns for laid in set(column)) for column in columns]

    @cached_property
    def row_heights(self) -> list[int]:
        boxes, rows = self._boxes, _distinct_rows(self.rows)
        heights = {id(row): max(boxes[laid].rows for laid in set(row)) for row in rows}
        return [heights[id(row)] for row in self.rows]

    @cached_property
    def _cells_before(self) -> tuple[list[int], list[int]]:
        return [0, *accumulate(self.column_widths)], [0, *accumulate(self.row_heights)]

    @property
    def cell_count(self) -> int:
        cells = {laid: math.prod(laid.grid) for laid in self.laid}
        return sum(cells[laid] for row in self.rows for laid in row if laid)

    def tiled_along(self, joint: int) -> tuple[bool, ...]:
        """For each column, whether a tile touches the joint above row `joint`."""
        touching = self.rows[max(joint - 1, 0) : joint + 1]
        return tuple(map(any, zip(*touching, strict=True)))

    def text_size(self, grout: bool = True) -> tuple[int, int]:
        return self.text_origin(*self.size, grout)

    def text_origin(self, column: int, row: int, grout: bool = True) -> tuple[int, int]:
        """Return where the place for a tile starts in the text, as x and y from 0."""
        lefts, tops = self._cells_before
        return lefts[column] + (column + 1) * grout, tops[row] + (row + 1) * grout

    def text_at(
        self, column: int, row: int, x: int, y: int, grout: bool, write_tile: TileWriter
    ) -> tuple[int, int, str]:
        """The line and column from 1, and the character, of a tile's cell or the joint past it."""
        left, top = self.text_origin(column, row, grout)
        laid = self.rows[row][column]
        if not laid:
            return top + 1, left + 1, " "
        columns, rows = laid.grid
        x = min(max(x, -grout), columns - 1 + grout)
        y = min(max(y, -grout), rows - 1 + grout)
        joint = (x not in range(columns)) + 2 * (y not in range(rows))
        char = " |-+"[joint] if joint else write_tile(laid)[y][x]
        x = _in_place(x, columns, self.column_widths[column])
        y = _in_place(y, rows, self.row_heights[row])
        return top + y + 1, left + x + 1, char

    def lines(
        self,
        grout: bool = True,
        write_tile: TileWriter = lambda tile: tile.rows,
        write_grout: Callable[[str], str] = str,
    ) -> Iterator[str]:
        """The text, line by line. It is as typed, unless the writers redraw or colour it."""
        characters = math.prod(self.text_size(grout))
        limits.check(characters, limits.TEXT_CHARACTERS, "characters", "lay a smaller floor")
        widths = self.column_widths
        cross, bar = write_grout("+"), write_grout("|")
        rule_of = {width: write_grout("-" * width) for width in set(widths)}

        @cache
        def block(laid: Laid | None, width: int, height: int) -> list[str]:
            if laid is None:
                return [" " * width] * height
            return _centred(write_tile(laid), laid.grid, Grid(width, height))

        for index in range(len(self.rows) + 1):
            if grout:
                tiled = self.tiled_along(index)
                crosses = [cross if joint else " " for joint in joints(tiled)]
                places = zip(tiled, widths, strict=True)
                rules = [rule_of[width] if is_tiled else " " * width for is_tiled, width in places]
                yield "".join(map(str.__add__, crosses, rules)) + crosses[-1]
            if index < len(self.rows):
                row = self.rows[index]
                bars = [(bar if joint else " ") * grout for joint in joints(list(map(bool, row)))]
                blocks = map(block, row, widths, repeat(self.row_heights[index]))
                for parts in zip(*blocks, strict=True):
                    yield "".join(map(str.__add__, bars, parts)) + bars[-1]

    def __str__(self) -> str:
        return "\n".join(self.lines())

    def __repr__(self) -> str:
        return "<Floor of {}x{} tiles>".format(*self.size)


def _centred(rows: Sequence[str], grid: Grid, place: Grid) -> list[str]:
    """Pad a tile's rows to fill its place. They may hold colour codes, so `grid` measures them."""
    left, right = _halves(place.columns - grid.columns)
    above, below = _halves(place.rows - grid.rows)
    blank = [" " * place.columns]
    return blank * above + [" " * left + row + " " * right for row in rows] + blank * below


def _halves(spare: int) -> tuple[int, int]:
    return spare // 2, spare - spare // 2


def _in_place(at: int, cells: int, place: int) -> int:
    """Convert a tile's own column or row, or the joint past it, to one of its place in the text."""
    past_the_edge = {-1: -1, cells: place}
    return past_the_edge.get(at, at + (place - cells) // 2)
