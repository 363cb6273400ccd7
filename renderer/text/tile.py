"""A tile: its artwork as typed, and the text that shows it."""

import math
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from enum import IntEnum
from fractions import Fraction
from functools import cached_property
from itertools import product
from typing import NamedTuple, TypedDict, Unpack

from renderer import limits
from renderer.art.catalogue import DEFAULT_WEIGHT
from renderer.art.colors import Inks, expect_color
from renderer.art.outline import Ring, rectangle
from renderer.art.pose import Pose
from renderer.art.shapes import DEFAULT_SHAPE, TileShape, parse_tile_size
from renderer.errors import DesignError, choose, expect, expect_path, located, quote
from renderer.text.grids import Grid, grid_for, ink_extent
from renderer.text.layer import SYMMETRIES, Layer
from renderer.text.marks import CellBox, Marks, marks_of
from renderer.text.pattern import Origin
from renderer.text.picture import Bitmap, Picture, is_squeezed
from renderer.text.rules import RULES


class Cell(NamedTuple):
    """The topmost character typed for one place, and the layer that it comes from."""

    char: str
    pose: Pose = Pose.UPRIGHT
    layer: int = 0


DEFAULT_CELLS = 16
Cells = tuple[tuple[Cell, ...], ...]


class _Unnamed(str):
    """A default that can be told from the same value, given."""


class TileKeys(TypedDict, total=False):
    picture: str | os.PathLike[str] | None
    ground: str | None
    ink: str | None
    inks: Mapping[str, str]
    stretch: bool
    weight: float
    layers: Sequence[Layer]
    price: float | None
    size: str | None
    cells: int | None
    pattern_size: tuple[int, int] | None


@dataclass(frozen=True, repr=False)
class Tile(Inks):
    """A shape and a face. The face is its own `pattern`, its `layers` over that, or both.

    A `picture` lies under them, and is read when the tile joins a design. A drawing then becomes
    layers, and any other picture its `bitmap`.

    Short and missing rows are padded. A design gives each of its tiles its `shape`.
    """

    pattern: Sequence[str] | None = None
    rules: str = "bdpq"
    name: str = "field"
    _: KW_ONLY
    picture: str | os.PathLike[str] | Picture | None = field(default=None, compare=False)
    symmetry: str = _Unnamed("mirror")
    ground: str | None = None
    stretch: bool = False
    weight: float = DEFAULT_WEIGHT
    layers: Sequence[Layer] = ()
    price: float | None = None  # of one, in any currency
    size: str | None = None  # its own, in place of its design's
    cells: int | None = None  # across, where no typed layer sets the grid
    pattern_size: tuple[int, int] | None = None
    shape: TileShape = DEFAULT_SHAPE
    origin: Origin = field(default=Origin(), compare=False)
    # A picture tells tiles apart until it is read. Then its layers do, or its bitmap.
    _unread: Picture | None = field(default=None, init=False)
    bitmap: Bitmap | None = field(default=None, init=False)
    picture_symmetry: str = field(default="none", init=False)  # by which a bitmap fills the tile

    def __post_init__(self) -> None:
        super().__post_init__()
        expect(self.name, str, "name")
        expect(self.layers, Sequence, "layers")
        expect(self.shape, TileShape, "shape")
        if self.size is not None:
            with located(key="size"):
                parse_tile_size(self.size)
        expect_color(self.ground, "ground")
        if self.price is not None and not (
            type(self.price) in (int, float) and 0 <= self.price < 1e9
        ):
            raise DesignError(
                f"{quote(self.price)} is not a price; give a plain number", key="price"
            )
        names_symmetry = not isinstance(self.symmetry, _Unnamed)
        for key, choices in (("rules", RULES), ("symmetry", SYMMETRIES)):
            with located(key=key):
                object.__setattr__(self, key, str(choose(key, getattr(self, key), choices)))
        if self.picture is not None and not isinstance(self.picture, Picture):
            expect_path(self.picture, "picture")
            is_quarter = names_symmetry and self.symmetry != "none"
            object.__setattr__(self, "picture", Picture(os.fspath(self.picture), is_quarter))
        if isinstance(self.picture, Picture) and self.picture.content is None:
            object.__setattr__(self, "_unread", self.picture)
        if isinstance(self.picture, Picture) and isinstance(self.picture.content, Bitmap):
            object.__setattr__(self, "bitmap", self.picture.content)
            if self.picture.is_quarter:
                object.__setattr__(self, "picture_symmetry", self.symmetry)
        with located(key="layers"):
            limits.check(len(self.layers), limits.LAYERS, "layers", "use fewer")
        for layer in self.layers:
            expect(layer, Layer, "layers")
        object.__setattr__(self, "layers", tuple(self.layers))
        if not self.stack and not self.picture:
            raise DesignError("needs a pattern, draw commands or layers, or a picture")
        if self.cells is not None:
            expect(self.cells, int, "cells")
            if not 1 <= self.cells <= limits.PATTERN_SIDE:
                cause = f"{self.cells} is outside the limit of 1 to {limits.PATTERN_SIDE} cells"
                raise DesignError(cause, key="cells")
        if self.pattern is not None:
            object.__setattr__(self, "pattern", self.stack[0].pattern)
            object.__setattr__(self, "pattern_size", self.stack[0].pattern_size)
        elif self.stretch or self.weight != DEFAULT_WEIGHT:
            key = "stretch" if self.stretch else "weight"
            raise DesignError("applies to a tile's own pattern; give it in each layer", key=key)
        remedy = "type fewer rows, or give a size such as size 64x8"
        limits.check(max(self.grid), 2 * limits.PATTERN_SIDE, "cells along a tile", remedy)
        cells = math.prod(self.grid) * len(self.stack)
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
        own = Layer(
            self.pattern,
            stretch=self.stretch,
            weight=self.weight,
            pattern_size=self.pattern_size,
            origin=self.origin,
        )
        return own, *self.layers

    def with_symmetry(self, symmetry: str) -> "Tile":
        """Return it with another symmetry, of which its picture is then the quarter."""
        tile = replace(self, symmetry=symmetry)
        if not isinstance(self.picture, Picture):
            return tile
        return replace(tile, picture=replace(self.picture, is_quarter=tile.symmetry != "none"))

    def with_stack(self, layers: Sequence[Layer]) -> "Tile":
        """Return it with these in place of its own pattern and all of its layers."""
        return replace(self, pattern=None, stretch=False, weight=DEFAULT_WEIGHT, layers=layers)

    def symmetry_of(self, layer: Layer) -> str:
        return layer.symmetry or self.symmetry

    @cached_property
    def _has_only_paths(self) -> bool:
        """Whether it has only paths, so that `cells` sets its grid."""
        return all(layer.path for layer in self.stack)

    @cached_property
    def grid(self) -> Grid:
        """Its cells, across and down: those of the largest layer."""
        if self._has_only_paths:
            columns = self.cells or DEFAULT_CELLS
            return Grid(columns, max(round(columns * self.shape.height / self.shape.width), 1))
        is_sized = any(layer.pattern_size for layer in self.stack)
        spans, is_even = [], False
        for layer in self.stack:
            if layer.path:
                continue
            symmetry = self.symmetry_of(layer)
            if is_sized:
                typed = layer.pattern_size or ink_extent(layer.pattern)
            else:
                typed = grid_for(layer.pattern, self.shape)
            if symmetry == "none":
                spans.append(list(typed))
            elif RULES[self.rules].shares_axes and symmetry != "pinwheel":
                spans.append([2 * cells - 1 for cells in typed])
            else:
                spans.append([2 * cells for cells in typed])
                is_even = True
        largest = map(max, zip(*spans, strict=True))
        return Grid(*(cells + cells % 2 if is_even else cells for cells in largest))

    @property
    def side(self) -> int:
        """Its cells along its longer side."""
        return max(self.grid)

    def typed_grid(self, layer: Layer) -> Grid:
        """Return the cells that a layer types: a quarter of the tile, or all of it."""
        if self.symmetry_of(layer) == "none":
            return self.grid
        return Grid(*((cells + 1) // 2 for cells in self.grid))

    @cached_property
    def face(self) -> complex:
        """Its width and height in units. A unit is a cell's width, so that turns are true."""
        columns = self.grid.columns
        return complex(columns, columns * self.shape.height / self.shape.width)

    @property
    def cell_height(self) -> float:
        """In units."""
        return self.face.imag / self.grid.rows

    @cached_property
    def unit_mm(self) -> float:
        return float(self.shape.width / self.grid.columns)

    @cached_property
    def edge(self) -> Ring:
        """Its outline in units, about its centre."""
        if self.shape.is_hexagon:
            return tuple(corner / self.unit_mm for corner in self.shape.outline)
        half = self.face / 2
        return tuple(rectangle(-half.real, -half.imag, half.real, half.imag))

    def path_scale(self, layer: Layer) -> complex:
        """Return the units in one of a path's own, across and down."""
        if layer.box:
            return complex(self.face.real / layer.box[0], self.face.imag / layer.box[1])
        return complex(1, 1 if self._has_only_paths else self.cell_height)

    def check_proportions(self) -> None:
        """Refuse to squeeze a bitmap, or a drawing that has a size of its own."""
        boxes = [("drawing", layer.box) for layer in self.stack if layer.box]
        if self.bitmap:
            boxes.append(("picture", self.bitmap.laid_size))
        for what, (across, down) in boxes:
            if is_squeezed(self.face.real / across, self.face.imag / down):
                height = round(self.shape.width * Fraction(down / across))
                remedy = f"{TileShape.rectangle(self.shape.width, height).describe()} would fit"
                if not is_squeezed(self.face.imag / across, self.face.real / down):
                    remedy = "give its width and height the other way round"
                raise DesignError(
                    f"the {what} of {quote(self.name)} would be squeezed on a tile of "
                    f"{self.shape.describe()}; {remedy}"
                )

    def check_symmetry(self) -> None:
        """Refuse a symmetry that turns a quarter onto its side, unless the tile is square."""
        columns, rows = self.grid
        for symmetry in (self.picture_symmetry, *map(self.symmetry_of, self.stack)):
            if symmetry not in ("pinwheel", "kaleidoscope"):
                continue
            if not self.shape.is_square or columns != rows:
                what = f"has {columns}x{rows} cells"
                if not self.shape.is_square:
                    what = "is a hexagon" if self.shape.is_hexagon else "is an oblong"
                raise DesignError(
                    f"{symmetry} needs a square, but tile {quote(self.name)} {what}; "
                    "use mirror or none"
                )

    @cached_property
    def marks(self) -> list[list[Marks]]:
        """Those of each layer in the stack, before any spin."""
        rules = RULES[self.rules]
        return [marks_of(layer, self.symmetry_of(layer), rules, self.grid) for layer in self.stack]

    @cached_property
    def typed_cells(self) -> Cells:
        columns, rows = self.grid
        cells = [[Cell(" ")] * columns for _ in range(rows)]
        for layer, every_mark in enumerate(self.marks):
            for marks in reversed(every_mark):
                run = [Cell(marks.char, marks.pose, layer)] * math.ceil(marks.width)
                for left, top, _, _ in marks.areas(self.grid):
                    for row in cells[int(top) : int(top) + math.ceil(marks.height)]:
                        row[int(left) : int(left) + len(run)] = run
        if self.shape.is_hexagon:
            for y, x in product(range(rows), range(columns)):
                if not self.holds(x, y):
                    cells[y][x] = Cell(" ")
        return tuple(map(tuple, cells))

    def holds(self, x: int, y: int) -> bool:
        """Tell whether a cell's middle is on the tile, as a hexagon's corner cells are not."""
        columns, rows = self.grid
        return self.shape.holds((2 * x + 1 - columns) / 2 / columns, (2 * y + 1 - rows) / 2 / rows)

    def area_at(self, x: int, y: int) -> CellBox:
        """Of the mark in a cell, which may be stretched over others."""
        if not self.stack:
            return x, y, x + 1, y + 1
        stretched = (
            it for it in self.marks[self.typed_cells[y][x].layer] if it.width * it.height > 1
        )
        for marks in stretched:
            for left, top, right, bottom in marks.areas(self.grid):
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
        return hash((self.name, self.ground, self.symmetry, self.stack, self.bitmap))

    def __hash__(self) -> int:
        return self._hash

    def __getstate__(self) -> dict[str, object]:
        # Text hashes differently in another process.
        return {key: value for key, value in vars(self).items() if key != "_hash"}

    def __str__(self) -> str:
        return "\n".join(self.rows)

    def __repr__(self) -> str:
        return f"<Tile {self.name!r}, {self.grid.columns}x{self.grid.rows} cells>"


def refuse_bitmaps(tiles: Iterable[Tile], work: str) -> None:
    """Refuse work that needs a tile's inks and outlines, which a bitmap does not have."""
    for tile in tiles:
        if tile.bitmap:
            raise DesignError(
                f"tile {quote(tile.name)} is a bitmap, which has no inks for {work}; "
                "make a design of its picture with bdpq trace"
            )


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
    tilt: int = 0  # a hexagon's further 60 or 120 degrees, which text cannot show

    @classmethod
    def at_angle(cls, tile: Tile, degrees: int) -> "Laid":
        """Return the tile turned by a multiple of 90 degrees, or of 60."""
        tilt = degrees % 180 if degrees % 90 else 0
        return cls(tile, (degrees - tilt) // 90 % 4, tilt=tilt)

    @property
    def angle(self) -> int:
        """Degrees clockwise."""
        return 90 * self.turns + self.tilt

    @property
    def grid(self) -> Grid:
        """Its cells as it lies. A mitred corner is a square from the end of its tile."""
        if self.mitre:
            return Grid(min(self.tile.grid), min(self.tile.grid))
        return Grid(*Pose.turn(self.turns).fit(*self.tile.grid))

    @property
    def cells(self) -> Cells:
        cells = self.tile.typed_cells
        if self.mitre:
            side = self.grid.rows
            square = tuple(row[:side] for row in cells[:side])
            upper, lower = (_turned(square, turns) for turns in self.mitre.turns)
            cells = tuple(lower[y][:y] + upper[y][y:] for y in range(side))
        return _turned(cells, self.turns)

    @property
    def rows(self) -> tuple[str, ...]:
        cells, spell = self.cells, RULES[self.tile.rules].spell
        spelling = {cell: spell(cell.char, cell.pose) for cell in set().union(*cells)}
        return tuple("".join(map(spelling.__getitem__, row)) for row in cells)

    def turned(self, quarters: int = 1) -> "Tile | Laid":
        return self.tile.turned(self.turns + quarters)

    def __str__(self) -> str:
        return "\n".join(self.rows)


def _turned(cells: Cells, quarters: int) -> Cells:
    pose = Pose.turn(quarters)
    turned = {cell: cell._replace(pose=cell.pose.then(pose)) for cell in set().union(*cells)}
    return tuple(tuple(map(turned.__getitem__, row)) for row in pose.arrange(cells))
