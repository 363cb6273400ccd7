"""A layer's typed cells: painting on them, and changing their grid or symmetry."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import product

from renderer.art.catalogue import glyph_of
from renderer.art.pose import Pose
from renderer.errors import DesignError
from renderer.studio.protocol import Cell
from renderer.text.grids import Grid, grid_for
from renderer.text.layer import Layer
from renderer.text.marks import pose_of_quarter
from renderer.text.pattern import padded
from renderer.text.rules import RULES
from renderer.text.tile import Tile


def fitted(rows: Iterable[str], grid: Grid) -> list[str]:
    """Crop and pad rows to a grid."""
    every_row = [*rows, *[""] * grid.rows]
    return [row[: grid.columns].ljust(grid.columns) for row in every_row[: grid.rows]]


def against_centre(rows: list[str], grid: Grid) -> list[str]:
    """Crop and pad a quarter at its top and left, which are the tile's rim."""
    every_row = [*[""] * grid.rows, *rows]
    return [row[-grid.columns :].rjust(grid.columns) for row in every_row[-grid.rows :]]


def with_rows(tile: Tile, layer: Layer, rows: list[str]) -> Layer:
    """Retype a layer. It states its columns and rows only if the tile's shape does not."""
    grid = Grid(len(rows[0]), len(rows))
    is_sized = any(each.pattern_size for each in tile.stack)
    is_implied = not is_sized and grid_for(padded(rows, max(grid)), tile.shape) == grid
    return replace(layer, pattern=rows, pattern_size=None if is_implied else grid)


def blank_layer(tile: Tile) -> Layer:
    """Return an empty layer on the tile's grid."""
    layer = Layer([" "])
    return with_rows(tile, layer, fitted([], tile.typed_grid(layer)))


class TypedCells:
    """One layer's typed cells, to paint on."""

    def __init__(self, tile: Tile, layer: Layer) -> None:
        self._tile = tile
        self._layer = layer
        self._symmetry = tile.symmetry_of(layer)
        self.grid = tile.typed_grid(layer)
        self._cells = list(map(list, fitted(layer.pattern, self.grid)))

    @property
    def rows(self) -> list[str]:
        return list(map("".join, self._cells))

    @property
    def is_sound(self) -> bool:
        """Whether each run of a stretched shape is a rectangle."""
        try:
            Tile(self.rows, symmetry="none", stretch=self._layer.stretch)
        except DesignError:
            return False
        return True

    @property
    def is_stretched(self) -> bool:
        return self._layer.stretch

    def axes_between(self, first: Cell, second: Cell) -> int:
        """Count the axes of its symmetry that part two cells."""
        if self._symmetry == "none":
            return 0
        halves = zip(first, second, self.grid, strict=True)
        return sum((one >= half) != (other >= half) for one, other, half in halves)

    def typed_for(self, char: str, cell: Cell) -> str:
        """Return what is typed for a character to show in a cell."""
        return self._partner(char, self._way_back(cell))

    def home_of(self, cell: Cell) -> Cell:
        """Return the cell that stands for one and for all of its images."""
        return min(self._sources(cell))

    def _way_back(self, cell: Cell) -> Pose:
        """The pose that brings a cell's quarter onto the typed one."""
        x, y = cell
        return pose_of_quarter(self._symmetry, x >= self.grid.columns, y >= self.grid.rows).inverse

    def _typed(self, cell: Cell, pose: Pose) -> Cell:
        """Move a cell by a pose, and keep it within the typed part."""
        columns, rows = self._tile.grid
        # In half cells from the centre, so that the numbers stay whole.
        across = 2 * min(cell[0], columns - 1) + 1 - columns
        down = 2 * min(cell[1], rows - 1) + 1 - rows
        across, down = pose.move(across, down)
        x = min((across + columns) // 2, self.grid.columns - 1)
        y = min((down + rows) // 2, self.grid.rows - 1)
        return x, y

    def _partner(self, char: str, pose: Pose) -> str:
        rules = RULES[self._tile.rules]
        return (
            rules.spell(char, pose) if rules.mirrors(char) or self._symmetry == "pinwheel" else char
        )

    def _sources(self, cell: Cell) -> list[Cell]:
        """The typed cells that show in a cell. A kaleidoscope has one each side of its diagonal."""
        x, y = self._typed(cell, self._way_back(cell))
        return [(x, y), (y, x)] if self._symmetry == "kaleidoscope" else [(x, y)]

    def is_stretched_over(self, cell: Cell) -> bool:
        """Whether it lies in the box of a shape that is larger than one cell."""
        return self._layer.stretch and any(
            self._is_beside(self._cells[y][x], (x, y)) for x, y in self._sources(cell)
        )

    def _is_beside(self, char: str, cell: Cell) -> bool:
        """Whether that shape, stretched, would run into its like."""
        return not is_flat(char) and any(self._cells[y][x] == char for x, y in self._beside(*cell))

    def paint(self, char: str, cells: Iterable[Cell]) -> None:
        for cell in cells:
            sources = self._sources(cell)
            for source in sources:
                self._clear(*source)
            x, y = sources[0]
            self._cells[y][x] = self.typed_for(char, cell)

    def erase(self, typed: str, cell: Cell) -> None:
        for x, y in self._sources(cell):
            if self._cells[y][x] == typed:
                self._clear(x, y)

    def _box(self, start: Cell, end: Cell) -> list[Cell]:
        """Its typed cells, within the quarter where the drag began."""
        pose = self._way_back(start)
        corners = (self._typed(start, pose), self._typed(end, pose))
        columns, rows = (range(min(at), max(at) + 1) for at in zip(*corners, strict=True))
        return [(x, y) for x in columns for y in rows]

    def has_room(self, char: str, start: Cell, end: Cell) -> bool:
        typed = self.typed_for(char, start)
        box = self._box(start, end)
        is_blank = all(self._cells[y][x] == " " for cell in box for x, y in self._sources(cell))
        return is_blank and not any(self._is_beside(typed, cell) for cell in box)

    def stretch(self, char: str, start: Cell, end: Cell) -> None:
        typed = self.typed_for(char, start)
        for x, y in self._box(start, end):
            self._cells[y][x] = typed

    def _beside(self, x: int, y: int) -> list[Cell]:
        around = ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1))
        columns, rows = self.grid
        return [(x, y) for x, y in around if 0 <= x < columns and 0 <= y < rows]

    def _clear(self, x: int, y: int) -> None:
        """On a stretched layer the whole shape goes, since part of one is no shape."""
        char, rest = self._cells[y][x], [(x, y)]
        while rest and char != " ":
            x, y = rest.pop()
            if self._cells[y][x] == char:
                self._cells[y][x] = " "
                rest += self._beside(x, y) if self._layer.stretch and not is_flat(char) else []


def is_flat(char: str) -> bool:
    """Tell whether a run of it looks the same stretched as it does cell by cell."""
    shape = glyph_of(char)
    return char == " " or bool(shape and shape.is_flat)


def in_symmetry(tile: Tile, layer: Layer, symmetry: str) -> list[str]:
    """Return what to type for a quarter to become a whole layer, or the other way about."""
    new = replace(layer, symmetry=symmetry)
    if new.symmetry == "none":
        return _typed_in_full(tile, layer)
    if symmetry != "mirror" and tile.grid.columns != tile.grid.rows:
        return in_symmetry(tile, layer, "mirror")  # the design then says why it cannot be turned
    # Of the four quarters, the first that has any artwork is kept.
    rows = TypedCells(tile, layer).rows
    canvas = TypedCells(tile, replace(new, pattern=[" "], stretch=False))
    left_and_right = (range(canvas.grid.columns), range(canvas.grid.columns, tile.grid.columns))
    upper_and_lower = (range(canvas.grid.rows), range(canvas.grid.rows, tile.grid.rows))
    for down, across in product(upper_and_lower, left_and_right):
        cells = [(x, y) for y in down for x in across if rows[y][x] != " "]
        for x, y in cells:
            canvas.paint(rows[y][x], [(x, y)])
        if cells:
            break
    return canvas.rows


def _typed_in_full(tile: Tile, layer: Layer) -> list[str]:
    """With its mirror images, unless stretched ones would run into each other."""
    quarter = TypedCells(tile, layer).rows
    grid = Layer([" "], symmetry="none", pattern_size=tile.grid)
    symmetry = tile.symmetry_of(layer)
    rows = list(Tile(quarter, tile.rules, symmetry=symmetry, layers=[grid]).rows)
    whole = TypedCells(tile, replace(layer, pattern=rows, pattern_size=None, symmetry="none"))
    return rows if whole.is_sound else fitted(quarter, tile.grid)


def is_cropped_by_shrinking(tile: Tile) -> bool:
    def shapes(rows: Iterable[str]) -> int:
        return len("".join(rows).replace(" ", ""))

    return any(shapes(resized(tile, layer, -1)) < shapes(layer.pattern) for layer in tile.stack)


def resized(tile: Tile, layer: Layer, by: int) -> list[str]:
    """A mirrored tile grows or shrinks at its rim, so that its artwork stays in the middle."""
    rows = TypedCells(tile, layer).rows
    grid = tile.typed_grid(layer)
    quarters = [each for each in tile.stack if tile.symmetry_of(each) != "none"]
    if not quarters:
        return fitted(rows, _next_grid(tile, grid, by))
    quarter = tile.typed_grid(quarters[0])
    next_quarter = _next_grid(tile, quarter, by)
    across = next_quarter.columns - quarter.columns
    down = next_quarter.rows - quarter.rows
    rows = against_centre(rows, Grid(grid.columns + across, grid.rows + down))
    rims = 2 if tile.symmetry_of(layer) == "none" else 1
    return fitted(rows, Grid(grid.columns + rims * across, grid.rows + rims * down))


def _next_grid(tile: Tile, grid: Grid, by: int) -> Grid:
    """Add cells the shorter way, and as many the longer way as keep the proportions."""
    is_sized = any(layer.pattern_size for layer in tile.stack)
    proportions = grid if is_sized else (tile.shape.width, tile.shape.height)
    shorter = max(1, min(grid) + by)
    longer = round(shorter * max(proportions) / min(proportions))
    if shorter == min(grid):
        return grid
    is_wide = proportions[0] > proportions[1]
    return Grid(longer, shorter) if is_wide else Grid(shorter, longer)
