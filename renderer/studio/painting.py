"""From strokes anywhere on a whole tile to changes in the part that is typed."""

from collections.abc import Iterable

from renderer.art.catalogue import shape_of
from renderer.art.pose import Pose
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

    def __init__(self, tile: Tile, layer: Layer, is_blank: bool = False) -> None:
        self._tile, self._layer = tile, layer
        self._symmetry, self.side = tile.symmetry_of(layer), typed_side(tile, layer)
        self._cells = list(map(list, padded([] if is_blank else list(layer.pattern), self.side)))

    @property
    def rows(self) -> list[str]:
        return list(map("".join, self._cells))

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

    def paint(self, char: str, cells: Iterable[Cell]) -> None:
        for cell in cells:
            pose = self._way_back(cell)
            x, y = self._typed(cell, pose)
            if self._cells[y][x] != (typed := self._partner(char, pose)):
                self._clear(x, y)
                self._cells[y][x] = typed
            if char == " " and self._symmetry == "kaleidoscope":
                self._clear(y, x)

    def stretch(self, char: str, start: Cell, end: Cell) -> bool:
        """Within the quarter where the drag began. False if the shape would run into its like."""
        pose = self._way_back(start)
        (x0, y0), (x1, y1) = self._typed(start, pose), self._typed(end, pose)
        columns, rows = range(min(x0, x1), max(x0, x1) + 1), range(min(y0, y1), max(y0, y1) + 1)
        box, typed = {(x, y) for x in columns for y in rows}, self._partner(char, pose)
        for x, y in box:
            self._clear(x, y)
        touches = any(self._cells[y][x] == typed for cell in box for x, y in self._beside(*cell))
        for x, y in box:
            self._cells[y][x] = typed
        return not touches or _is_flat(typed)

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
    shape = shape_of(char)
    return char == " " or bool(shape and shape.is_flat)


def resized(tile: Tile, layer: Layer, by: int) -> list[str]:
    """A mirrored tile grows or shrinks at its rim, so that its artwork stays in the middle."""
    rows = Sheet(tile, layer).rows
    has_quarters = any(tile.symmetry_of(each) != "none" for each in tile.stack)
    is_whole = tile.symmetry_of(layer) == "none"
    side = max(1, len(rows) + by * (2 if has_quarters and is_whole else 1))
    if has_quarters and side != len(rows):
        rows = ["", *(" " + row for row in rows)] if by > 0 else [row[1:] for row in rows[1:]]
    return padded([row[:side] for row in rows], side)
