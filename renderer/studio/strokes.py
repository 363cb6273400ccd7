"""Painting, stretching, filling and erasing."""

from collections.abc import Callable, Iterable

from renderer import DesignError, Tile
from renderer.studio.protocol import Cell, Fill, Paint, Stretch
from renderer.studio.sight import Seen
from renderer.studio.sketch import Sketch


def paint(sketch: Sketch, edit: Paint) -> None:
    if edit.char != " " and edit.cells:
        sketch.paint(sketch.chosen, edit.char, edit.cells, edit.ink, on_top=edit.ink is not None)
    elif not sketch.chosen.layer.path:
        sketch.clear(sketch.chosen, edit.cells)


def stretch(sketch: Sketch, edit: Stretch) -> None:
    corners = (edit.start, edit.end)
    sketch.stretch(sketch.chosen, edit.char, corners, edit.ink, on_top=edit.ink is not None)


def fill(sketch: Sketch, edit: Fill) -> None:
    """Paint as far as the cells are alike, within the quarter that was clicked."""
    tile = sketch.tile
    start = cell_at(tile, edit.point)
    canvas = sketch.blank_cells()

    def top_of(cell: Cell) -> tuple[str, int] | None:
        char, _, layer = tile.typed_cells[cell[1]][cell[0]]
        return None if char == " " else (char, layer)

    def is_alike(cell: Cell) -> bool:
        return top_of(cell) == top_of(start) and not canvas.axes_between(start, cell)

    paint(sketch, Paint(edit.char, joined_to(start, tile, is_alike), edit.ink))


def cell_at(tile: Tile, point: tuple[float, float]) -> Cell:
    """Return the nearest cell."""
    x, y = (min(max(int(at), 0), cells - 1) for at, cells in zip(point, tile.grid, strict=True))
    return x, y


def joined_to(start: Cell, tile: Tile, belongs: Callable[[Cell], bool]) -> list[Cell]:
    """Return a cell, and all that belong and can be reached from it side by side."""
    columns, rows = tile.grid
    found = {start: None}
    waiting = [start]
    while waiting:
        x, y = waiting.pop()
        for cell in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)):
            is_on_tile = 0 <= cell[0] < columns and 0 <= cell[1] < rows
            if is_on_tile and cell not in found and belongs(cell):
                found[cell] = None
                waiting.append(cell)
    return list(found)


def erase(sketch: Sketch, shapes: Iterable[Seen]) -> None:
    """Each from its own layer, whichever is chosen."""
    paths = []
    typed: dict[int, list[Seen]] = {}
    for shape in shapes:
        if shape.layer >= len(sketch.sheets):
            continue  # the stroke began before that layer was deleted
        if sketch.sheets[shape.layer].layer.path:
            paths.append(shape.layer)
        else:
            typed.setdefault(shape.layer, []).append(shape)
    if paths and not typed:
        raise DesignError(f"layer {paths[0] + 1} is a path; select it with Move, and delete it")
    for index, own in typed.items():
        sheet = sketch.sheets[index]
        canvas = sketch.cells_of(sheet)
        for shape in own:
            canvas.erase(shape.typed, shape.cell)
        sketch.retype(sheet, canvas)
