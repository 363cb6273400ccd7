"""A floor: rows of tiles and holes. Grout runs wherever either neighbour is a tile."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, count, pairwise

from renderer import limits
from renderer.errors import DesignError, expect
from renderer.text.tile import Tile

Row = Sequence[Tile | None]


def check_size(columns: int, rows: int) -> None:
    expect(columns, int, "columns")
    expect(rows, int, "rows")
    if columns < 1 or rows < 1:
        raise DesignError(f"a floor needs at least 1x1 tiles, not {columns}x{rows}")
    limits.check(columns * rows, limits.FLOOR_TILES, "tiles", "lay a smaller floor")


def joints(tiled: Sequence[bool]) -> list[bool]:
    """Which of the joints before, between and after these places have grout."""
    return [before or after for before, after in pairwise([False, *tiled, False])]


@dataclass(frozen=True, repr=False)
class Floor:
    """Rows of equal length. None is a hole."""

    rows: Sequence[Row]

    def __post_init__(self) -> None:
        object.__setattr__(self, "rows", tuple(map(tuple, self.rows)))
        check_size(len(self.rows[0]) if self.rows else 0, len(self.rows))
        if len(set(map(len, self.rows))) > 1:
            raise DesignError("the rows of a floor differ in length; fill the gaps with None")
        if not self.tiles:
            raise DesignError("the floor is all holes; lay at least one tile")
        if not all(isinstance(tile, Tile) for tile in self.tiles):
            raise DesignError("a floor's rows hold Tile objects, and None for holes")

    @classmethod
    def repeat(cls, tile: Tile, columns: int, rows: int) -> "Floor":
        check_size(columns, rows)
        return cls([(tile,) * columns] * rows)

    @classmethod
    def ring(cls, tile: Tile, columns: int, rows: int) -> "Floor":
        """A hollow rectangle, one tile thick."""
        return cls.repeat(tile, columns, rows).hollowed()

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
    def _distinct(self) -> dict[Tile | None, None]:
        rows = {id(row): row for row in self.rows}.values()
        return dict.fromkeys(chain.from_iterable(rows))

    @cached_property
    def tiles(self) -> tuple[Tile, ...]:
        """The distinct tiles as they lie, in reading order."""
        return tuple(tile for tile in self._distinct if tile is not None)

    @cached_property
    def kinds(self) -> tuple[Tile, ...]:
        """The distinct tiles as they come out of the box, before any turn."""
        return tuple(dict.fromkeys(tile.upright for tile in self.tiles))

    @cached_property
    def names(self) -> dict[Tile, str]:
        """What each kind is called. Different tiles that share a name are numbered."""
        names: dict[Tile, str] = {}
        given = {kind.name for kind in self.kinds}
        for kind in self.kinds:
            numbered = (f"{kind.name} {number}" for number in count(2))
            free = (name for name in numbered if name not in given and name not in names.values())
            names[kind] = next(free) if kind.name in names.values() else kind.name
        return names

    @property
    def has_holes(self) -> bool:
        return None in self._distinct

    @cached_property
    def side(self) -> int:
        """Cells a side of the finest tile. In text, coarser ones are centred in that square."""
        return max(tile.side for tile in self.tiles)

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

    def text_inset(self, tile: Tile) -> int:
        return (self.side - tile.side) // 2

    def lines(
        self,
        grout: bool = True,
        write_tile: Callable[[Tile], Sequence[str]] = lambda tile: tile.rows,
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

    def _centred(self, tile: Tile | None, write: Callable[[Tile], Sequence[str]]) -> list[str]:
        blank = [" " * self.side]
        if tile is None:
            return blank * self.side
        before = self.text_inset(tile)
        after = self.side - tile.side - before
        rows = [" " * before + row + " " * after for row in write(tile)]
        return blank * before + rows + blank * after

    def __str__(self) -> str:
        return "\n".join(self.lines())

    def __repr__(self) -> str:
        return "<Floor of {}x{} tiles>".format(*self.size)
