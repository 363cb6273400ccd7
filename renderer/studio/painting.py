"""From strokes anywhere on a whole tile to changes in the part that is typed."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import product

from renderer.art.catalogue import glyph_of
from renderer.art.pose import Pose
from renderer.errors import DesignError
from renderer.studio.protocol import Cell
from renderer.text.layer import Layer
from renderer.text.marks import pose_of_quarter
from renderer.text.pattern import padded
from renderer.text.rules import RULES
from renderer.text.tile import Tile


def typed_side(tile: Tile, layer: Layer) -> int:
    return tile.side if tile.symmetry_of(layer) == "none" else (tile.side + 1) // 2


class Sheet:
    """One layer's typed cells, to paint on."""

    def __init__(self, tile: Tile, layer: Layer) -> None:
        self._tile, self._layer = tile, layer
        self._symmetry, self.side = tile.symmetry_of(layer), typed_side(tile, layer)
        self._cells = list(map(list, padded(list(layer.pattern), self.side)))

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

    def _way_back(self, cell: Cell) -> Pose:
        """The pose that brings a cell's quarter onto the typed one."""
        is_right, is_lower = (at >= self.side for at in cell)
        return pose_of_quarter(self._symmetry, is_right, is_lower).inverse

    def _typed(self, cell: Cell, pose: Pose) -> Cell:
        side = self._tile.side
        x, y = pose.move(*(2 * min(at, side - 1) + 1 - side for at in cell))
        return min((x + side) // 2, self.side - 1), min((y + side) // 2, self.side - 1)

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
        return not _is_flat(char) and any(self._cells[y][x] == char for x, y in self._beside(*cell))

    def paint(self, char: str, cells: Iterable[Cell]) -> None:
        for cell in cells:
            sources = self._sources(cell)
            for source in sources:
                self._clear(*source)
            x, y = sources[0]
            self._cells[y][x] = self._partner(char, self._way_back(cell))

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
        typed = self._partner(char, self._way_back(start))
        box = self._box(start, end)
        is_blank = all(self._cells[y][x] == " " for cell in box for x, y in self._sources(cell))
        return is_blank and not any(self._is_beside(typed, cell) for cell in box)

    def stretch(self, char: str, start: Cell, end: Cell) -> None:
        typed = self._partner(char, self._way_back(start))
        for x, y in self._box(start, end):
            self._cells[y][x] = typed

    def _beside(self, x: int, y: int) -> list[Cell]:
        around = ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1))
        return [cell for cell in around if 0 <= min(cell) <= max(cell) < self.side]

    def _clear(self, x: int, y: int) -> None:
        """On a stretched layer the whole shape goes, since part of one is no shape."""
        char, rest = self._cells[y][x], [(x, y)]
        while rest and char != " ":
            x, y = rest.pop()
            if self._cells[y][x] == char:
                self._cells[y][x] = " "
                rest += self._beside(x, y) if self._layer.stretch and not _is_flat(char) else []


def _is_flat(char: str) -> bool:
    shape = glyph_of(char)
    return char == " " or bool(shape and shape.is_flat)


def in_symmetry(tile: Tile, layer: Layer, symmetry: str) -> list[str]:
    """What to type for a layer to take another symmetry, on the same grid."""
    new = replace(layer, symmetry=symmetry)
    if (tile.symmetry_of(layer) == "none") == (new.symmetry == "none"):
        return list(layer.pattern)
    if new.symmetry == "none":
        return _typed_in_full(tile, layer)
    # Of the four quarters, the first that has any artwork is kept.
    rows = Sheet(tile, layer).rows
    sheet = Sheet(tile, replace(new, pattern=[" "], stretch=False))
    halves = (range(sheet.side), range(sheet.side, tile.side))
    for down, across in product(halves, halves):
        cells = [(x, y) for y in down for x in across if rows[y][x] != " "]
        for x, y in cells:
            sheet.paint(rows[y][x], [(x, y)])
        if cells:
            break
    return sheet.rows


def _typed_in_full(tile: Tile, layer: Layer) -> list[str]:
    """With its mirror images, unless stretched ones would run into each other."""
    quarter = Sheet(tile, layer).rows
    grid = Layer([" " * tile.side], symmetry="none")
    symmetry = tile.symmetry_of(layer)
    rows = list(Tile(quarter, tile.rules, symmetry=symmetry, layers=[grid]).rows)
    whole = Sheet(tile, replace(layer, pattern=rows, symmetry="none"))
    return rows if whole.is_sound else padded(quarter, tile.side)


def is_cropped_by_shrinking(tile: Tile) -> bool:
    def shapes(rows: Iterable[str]) -> int:
        return len("".join(rows).replace(" ", ""))

    return any(shapes(resized(tile, layer, -1)) < shapes(layer.pattern) for layer in tile.stack)


def resized(tile: Tile, layer: Layer, by: int) -> list[str]:
    """A mirrored tile grows or shrinks at its rim, so that its artwork stays in the middle."""
    rows = Sheet(tile, layer).rows
    has_quarters = any(tile.symmetry_of(each) != "none" for each in tile.stack)
    is_whole = tile.symmetry_of(layer) == "none"
    side = max(1, len(rows) + by * (2 if has_quarters and is_whole else 1))
    if has_quarters and side != len(rows):
        rows = ["", *(" " + row for row in rows)] if by > 0 else [row[1:] for row in rows[1:]]
    return padded([row[:side] for row in rows], side)
