"""A floor: rows of tiles and holes. Grout runs wherever either neighbour is a tile."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain, pairwise
from typing import TypeVar

from renderer import limits
from renderer.errors import DesignError, expect
from renderer.text.tile import Laid, Tile

Row = Sequence[Laid | None]
_AnyRow = TypeVar("_AnyRow")
_rows_of = lru_cache(maxsize=64)(lambda laid: laid.rows)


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
    def side(self) -> int:
        """Cells a side of the finest tile. In text, coarser ones are centred in that square."""
        return max(tile.side for tile in self.tiles)

    @property
    def cell_count(self) -> int:
        return sum(laid.side**2 for row in self.rows for laid in row if laid)

    def tiled_along(self, joint: int) -> tuple[bool, ...]:
        """For each column, whether a tile touches the joint above row `joint`."""
        touching = self.rows[max(joint - 1, 0) : joint + 1]
        return tuple(map(any, zip(*touching, strict=True)))

    def text_size(self, grout: bool = True) -> tuple[int, int]:
        columns, rows = self.size
        return columns * (self.side + grout) + grout, rows * (self.side + grout) + grout

    def text_origin(self, column: int, row: int, grout: bool = True) -> tuple[int, int]:
        """Where the square for a tile starts in the text, as x and y from 0."""
        return column * (self.side + grout) + grout, row * (self.side + grout) + grout

    def text_at(self, column: int, row: int, x: int, y: int, grout: bool) -> tuple[int, int, str]:
        """The line and column from 1, and the character, of a tile's cell or the joint past it."""
        (left, top), laid = self.text_origin(column, row, grout), self.rows[row][column]
        if not laid:
            return top + 1, left + 1, " "
        x, y = (min(max(at, -grout), laid.side - 1 + grout) for at in (x, y))
        joint = (x not in range(laid.side)) + 2 * (y not in range(laid.side))
        char = " |-+"[joint] if joint else _rows_of(laid)[y][x]
        past_the_edge = {-1: -1, laid.side: self.side}
        x, y = (past_the_edge.get(at, at + self._text_inset(laid)) for at in (x, y))
        return top + y + 1, left + x + 1, char

    def _text_inset(self, tile: Laid) -> int:
        return (self.side - tile.side) // 2

    def lines(
        self,
        grout: bool = True,
        write_tile: Callable[[Laid], Sequence[str]] = lambda tile: tile.rows,
        write_grout: Callable[[str], str] = str,
    ) -> Iterator[str]:
        """The text, line by line. The two writers may add colour."""
        width, height = self.text_size(grout)
        limits.check(width * height, limits.TEXT_CHARACTERS, "characters", "lay a smaller floor")
        squares = {tile: self._centred(tile, write_tile) for tile in self._distinct}
        cross, bar, rule = map(write_grout, ("+", "|", "-" * self.side))
        for index in range(len(self.rows) + 1):
            if grout:
                tiled = self.tiled_along(index)
                crosses = [cross if joint else " " for joint in joints(tiled)]
                rules = [rule if place else " " * self.side for place in tiled]
                yield "".join(map(str.__add__, crosses, rules)) + crosses[-1]
            if index < len(self.rows):
                row = self.rows[index]
                bars = [(bar if joint else " ") * grout for joint in joints(list(map(bool, row)))]
                for parts in zip(*map(squares.__getitem__, row), strict=True):
                    yield "".join(map(str.__add__, bars, parts)) + bars[-1]

    def _centred(self, tile: Laid | None, write: Callable[[Laid], Sequence[str]]) -> list[str]:
        blank = [" " * self.side]
        if tile is None:
            return blank * self.side
        before = self._text_inset(tile)
        after = self.side - tile.side - before
        rows = [" " * before + row + " " * after for row in write(tile)]
        return blank * before + rows + blank * after

    def __str__(self) -> str:
        return "\n".join(self.lines())

    def __repr__(self) -> str:
        return "<Floor of {}x{} tiles>".format(*self.size)
