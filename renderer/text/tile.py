"""A tile: its artwork as typed, and the text that shows it."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple, TypedDict, Unpack

from renderer import limits
from renderer.art.catalogue import DEFAULT_WEIGHT
from renderer.art.colors import Inks, check_color
from renderer.art.pose import Pose
from renderer.errors import DesignError, choose, expect, located, quote
from renderer.text.layer import SYMMETRIES, Layer
from renderer.text.marks import Area, Marks, marks_of
from renderer.text.pattern import Origin
from renderer.text.rules import RULES


class Cell(NamedTuple):
    """The topmost character typed for one place, and the layer that it comes from."""

    char: str
    pose: Pose = Pose.UPRIGHT
    layer: int = 0


Cells = tuple[tuple[Cell, ...], ...]


class TileKeys(TypedDict, total=False):
    ground: str | None
    ink: str | None
    inks: Mapping[str, str]
    stretch: bool
    weight: float
    layers: Sequence[Layer]
    price: float | None


@dataclass(frozen=True, repr=False)
class Tile(Inks):
    """Its own `pattern`, its `layers` over that, or both. Short and missing rows are padded."""

    pattern: Sequence[str] | None = None
    rules: str = "bdpq"
    name: str = "field"
    _: KW_ONLY
    symmetry: str = "mirror"
    ground: str | None = None
    stretch: bool = False
    weight: float = DEFAULT_WEIGHT
    layers: Sequence[Layer] = ()
    price: float | None = None  # of one, in any currency
    origin: Origin = field(default=Origin(), compare=False)

    def __post_init__(self) -> None:
        super().__post_init__()
        expect(self.name, str, "name")
        expect(self.layers, Sequence, "layers")
        check_color(self.ground, "ground")
        if self.price is not None and not (
            type(self.price) in (int, float) and 0 <= self.price < 1e9
        ):
            raise DesignError(
                f"{quote(self.price)} is not a price; give a plain number", key="price"
            )
        for key, choices in (("rules", RULES), ("symmetry", SYMMETRIES)):
            with located(key=key):
                object.__setattr__(self, key, choose(key, getattr(self, key), choices))
        with located(key="layers"):
            limits.check(len(self.layers), limits.LAYERS, "layers", "use fewer")
        for layer in self.layers:
            expect(layer, Layer, "layers")
        object.__setattr__(self, "layers", tuple(self.layers))
        if not self.stack:
            raise DesignError("needs a pattern, draw commands or layers")
        if self.pattern is not None:
            object.__setattr__(self, "pattern", self.stack[0].pattern)
        elif self.stretch or self.weight != DEFAULT_WEIGHT:
            key = "stretch" if self.stretch else "weight"
            raise DesignError("applies to a tile's own pattern; give it in each layer", key=key)
        cells = self.side**2 * len(self.stack)
        limits.check(cells, limits.DESIGN_CELLS, "cells in all layers", "use fewer")
        if any(layer.stretch for layer in self.stack):
            _ = self.marks  # a run that cannot be stretched is refused here

    @classmethod
    def mirrored(
        cls, rows: Sequence[str], rules: str = "bdpq", name: str = "field", **keys: Unpack[TileKeys]
    ) -> "Tile":
        """The top-left quarter, mirrored to the right and downward."""
        return cls(rows, rules, name, symmetry="mirror", **keys)

    @classmethod
    def pinwheel(
        cls, rows: Sequence[str], rules: str = "bdpq", name: str = "field", **keys: Unpack[TileKeys]
    ) -> "Tile":
        """The top-left quarter, turned into each of the other three."""
        return cls(rows, rules, name, symmetry="pinwheel", **keys)

    @classmethod
    def whole(
        cls, rows: Sequence[str], rules: str = "bdpq", name: str = "field", **keys: Unpack[TileKeys]
    ) -> "Tile":
        """A tile typed in full."""
        return cls(rows, rules, name, symmetry="none", **keys)

    @cached_property
    def stack(self) -> tuple[Layer, ...]:
        """Every layer from the bottom, the tile's own pattern being the first."""
        if self.pattern is None:
            return tuple(self.layers)
        own = Layer(self.pattern, stretch=self.stretch, weight=self.weight, origin=self.origin)
        return own, *self.layers

    def symmetry_of(self, layer: Layer) -> str:
        return layer.symmetry or self.symmetry

    @cached_property
    def side(self) -> int:
        """In cells: that of the largest layer."""
        side, is_even = 0, False
        for layer in self.stack:
            symmetry, typed = self.symmetry_of(layer), len(layer.pattern)
            if symmetry == "none":
                side = max(side, typed)
            elif RULES[self.rules].shares_axes and symmetry != "pinwheel":
                side = max(side, 2 * typed - 1)
            else:
                side, is_even = max(side, 2 * typed), True
        return side + side % 2 if is_even else side

    @cached_property
    def marks(self) -> list[list[Marks]]:
        """Those of each layer in the stack, before any spin."""
        rules = RULES[self.rules]
        return [marks_of(layer, self.symmetry_of(layer), rules, self.side) for layer in self.stack]

    @cached_property
    def cells(self) -> Cells:
        grid = [[Cell(" ")] * self.side for _ in range(self.side)]
        for layer, every_mark in enumerate(self.marks):
            for marks in reversed(every_mark):
                run = [Cell(marks.char, marks.pose, layer)] * math.ceil(marks.width)
                for left, top, _, _ in marks.areas(self.side):
                    for row in grid[int(top) : int(top) + math.ceil(marks.height)]:
                        row[int(left) : int(left) + len(run)] = run
        return tuple(map(tuple, grid))

    def area_at(self, x: int, y: int) -> Area:
        """Of the mark in a cell, which may be stretched over others."""
        stretched = (it for it in self.marks[self.cells[y][x].layer] if it.width * it.height > 1)
        for marks in stretched:
            for left, top, right, bottom in marks.areas(self.side):
                if left <= x + 0.5 <= right and top <= y + 0.5 <= bottom:
                    return left, top, right, bottom
        return x, y, x + 1, y + 1

    @cached_property
    def rows(self) -> tuple[str, ...]:
        return Laid(self).rows

    def turned(self, quarters: int = 1) -> "Tile | Laid":
        """The same tile, to be laid so many quarter turns clockwise."""
        expect(quarters, int, "quarters")
        return Laid(self, quarters % 4) if quarters % 4 else self

    @cached_property
    def _hash(self) -> int:
        return hash((self.name, self.ground, self.symmetry, self.stack))

    def __hash__(self) -> int:
        return self._hash

    def __getstate__(self) -> dict[str, object]:
        # Text hashes differently in another process.
        return {key: value for key, value in vars(self).items() if key != "_hash"}

    def __str__(self) -> str:
        return "\n".join(self.rows)

    def __repr__(self) -> str:
        return f"<Tile {self.name!r}, {self.side}x{self.side} cells>"


class Mitre(IntEnum):
    """A border's corner, made of two halves of its edge tile that meet on the falling diagonal."""

    NONE, OUTER, INNER = range(3)

    @property
    def turns(self) -> tuple[int, int]:
        """Of the half above the diagonal and the half below it, at the top left."""
        return (0, 3) if self is Mitre.OUTER else (3, 0)


class Laid(NamedTuple):
    """A tile as it lies, some quarter turns clockwise."""

    tile: Tile
    turns: int = 0
    mitre: Mitre = Mitre.NONE

    @property
    def side(self) -> int:
        return self.tile.side

    @property
    def cells(self) -> Cells:
        pose, cells = Pose.turn(self.turns), self.tile.cells
        if self.mitre:
            upper, lower = (Laid(self.tile, turns).cells for turns in self.mitre.turns)
            cells = tuple(lower[y][:y] + upper[y][y:] for y in range(self.side))
        turned = {cell: cell._replace(pose=cell.pose.then(pose)) for cell in set().union(*cells)}
        return tuple(tuple(map(turned.__getitem__, row)) for row in pose.arrange(cells))

    @property
    def rows(self) -> tuple[str, ...]:
        cells, spell = self.cells, RULES[self.tile.rules].spell
        spelling = {cell: spell(cell.char, cell.pose) for cell in set().union(*cells)}
        return tuple("".join(map(spelling.__getitem__, row)) for row in cells)

    def turned(self, quarters: int = 1) -> "Tile | Laid":
        return self.tile.turned(self.turns + quarters)

    def __str__(self) -> str:
        return "\n".join(self.rows)
