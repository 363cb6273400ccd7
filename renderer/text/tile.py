"""A tile: a square of cells, each a typed character in a pose."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import NamedTuple

from renderer import limits
from renderer.errors import DesignError
from renderer.text.characters import check_cells, composed
from renderer.text.pose import Pose
from renderer.text.rules import RULES, Rules


class Cell(NamedTuple):
    char: str
    pose: Pose = Pose.UPRIGHT
    paint: tuple[str, str] | None = None  # an ink and a ground of its own, as in puzzles


Cells = tuple[tuple[Cell, ...], ...]


def _square(rows: Sequence[str]) -> Cells:
    if isinstance(rows, str) or not all(isinstance(row, str) for row in rows):
        raise DesignError('a pattern is a list of rows, such as ["/ ", " b"]')
    rows = [composed(row) for row in rows]
    if not any(rows):
        raise DesignError("the pattern is empty; give it at least one cell")
    side = max(len(rows), *map(len, rows))
    limits.check(side, limits.PATTERN_SIDE, "cells a side", "make the pattern smaller")
    check_cells(rows)
    padded = [row.ljust(side) for row in rows] + [" " * side] * (side - len(rows))
    cell = cache(Cell)
    return tuple(tuple(map(cell, row)) for row in padded)


def _posed(cells: Cells, pose: Pose, takes_pose: Callable[[str], bool] = bool) -> Cells:
    moved = {
        cell: cell._replace(pose=cell.pose.then(pose)) if takes_pose(cell.char) else cell
        for cell in set().union(*cells)
    }
    return tuple(tuple(map(moved.__getitem__, row)) for row in pose.arrange(cells))


def _beside(left: Cells, right: Cells, shared: int = 0) -> Cells:
    return tuple(first + second[shared:] for first, second in zip(left, right, strict=True))


@dataclass(frozen=True, repr=False)
class Tile:
    """Build one with `mirrored`, `pinwheel` or `whole`. Short and missing rows are padded."""

    cells: Cells
    rules: Rules = RULES["bdpq"]
    name: str = "field"
    turns: int = 0  # quarter turns clockwise since it was made

    def __post_init__(self) -> None:
        if not self.cells or any(len(row) != len(self.cells) for row in self.cells):
            raise DesignError("a tile is a square of at least one cell")

    @classmethod
    def mirrored(cls, rows: Sequence[str], rules: str = "bdpq", name: str = "field") -> "Tile":
        """The top-left quarter, mirrored to the right and downward."""
        corner = cls.whole(rows, rules, name)
        shared = int(corner.rules.shares_axes)
        top, bottom = (
            _beside(left.cells, left.flipped(Pose.FLIP_X).cells, shared)
            for left in (corner, corner.flipped(Pose.FLIP_Y))
        )
        return replace(corner, cells=top + bottom[shared:])

    @classmethod
    def pinwheel(cls, rows: Sequence[str], rules: str = "bdpq", name: str = "field") -> "Tile":
        """The top-left quarter, turned into each of the other three."""
        corner = _square(rows)
        top = _beside(corner, _posed(corner, Pose.TURN_RIGHT))
        return cls(top + _posed(top, Pose.HALF_TURN), Rules.named(rules), name)

    @classmethod
    def whole(cls, rows: Sequence[str], rules: str = "bdpq", name: str = "field") -> "Tile":
        """A tile typed in full."""
        return cls(_square(rows), Rules.named(rules), name)

    def turned(self, quarters: int = 1) -> "Tile":
        """The same tile, turned clockwise."""
        # One object for each turn, since telling that two large tiles are equal is slow.
        turns, turnings = (self.turns + quarters) % 4, self._turnings
        if turns not in turnings:
            turnings[turns] = replace(
                self, cells=_posed(self.cells, Pose.turn(quarters)), turns=turns
            )
            vars(turnings[turns])["_turnings"] = turnings
        return turnings[turns]

    @cached_property
    def _turnings(self) -> dict[int, "Tile"]:
        return {self.turns: self}

    def flipped(self, pose: Pose) -> "Tile":
        """The tile in a mirror, under its rules."""
        return replace(self, cells=_posed(self.cells, pose, self.rules.mirrors))

    @property
    def upright(self) -> "Tile":
        return self.turned(-self.turns)

    @property
    def side(self) -> int:
        return len(self.cells)

    @cached_property
    def spelling(self) -> dict[Cell, str]:
        """Each distinct cell, in reading order, and the character that text shows for it."""
        distinct = dict.fromkeys(cell for row in self.cells for cell in row)
        return {cell: self.rules.spell(cell.char, cell.pose) for cell in distinct}

    @cached_property
    def rows(self) -> tuple[str, ...]:
        return tuple("".join(map(self.spelling.__getitem__, row)) for row in self.cells)

    @cached_property
    def _hash(self) -> int:
        return hash((self.cells, self.name, self.turns))

    def __hash__(self) -> int:
        return self._hash

    def __str__(self) -> str:
        return "\n".join(self.rows)

    def __repr__(self) -> str:
        return f"<Tile {self.name!r}, {self.side}x{self.side} cells>"


SYMMETRIES = {"mirror": Tile.mirrored, "pinwheel": Tile.pinwheel, "none": Tile.whole}
