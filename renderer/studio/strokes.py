"""Painting, stretching and erasing. Only erasing ever takes a stretched shape away."""

from collections.abc import Iterable
from dataclasses import replace

from renderer import DesignError, Layer
from renderer.art.characters import check_cell
from renderer.studio.painting import TypedCells, blank_layer, with_rows
from renderer.studio.protocol import Paint, Stretch
from renderer.studio.sight import Seen
from renderer.studio.stack import Stack


def paint(stack: Stack, edit: Paint) -> None:
    """On a layer of its own, where it would spoil a stretched shape."""
    check_cell(edit.char)
    if stack.layer.path:
        canvas = TypedCells(stack.tile, _blank_over(stack))
        canvas.paint(edit.char, edit.cells)
        stack.insert(with_rows(stack.tile, _blank_over(stack), canvas.rows))
        return
    canvas = TypedCells(stack.tile, stack.layer)
    spoils = edit.char != " " and any(map(canvas.is_stretched_over, edit.cells))
    canvas.paint(edit.char, edit.cells)
    if canvas.is_sound and not spoils:
        stack.retype(stack.index, canvas.rows)
        return
    canvas = TypedCells(stack.tile, replace(stack.layer, pattern=[" "], stretch=False))
    canvas.paint(edit.char, edit.cells)
    stack.insert(with_rows(stack.tile, replace(stack.layer, stretch=False), canvas.rows))


def stretch(stack: Stack, edit: Stretch) -> None:
    """On a layer of its own, where it would spoil what is on this one."""
    check_cell(edit.char)
    layer = _blank_over(stack) if stack.layer.path else stack.layer
    canvas = TypedCells(stack.tile, layer)
    can_be_stretched = layer is stack.layer and (layer.stretch or not layer.characters)
    if can_be_stretched and canvas.has_room(edit.char, edit.start, edit.end):
        canvas.stretch(edit.char, edit.start, edit.end)
        stack.set_key("stretch", True)
        stack.retype(stack.index, canvas.rows)
        return
    canvas = TypedCells(stack.tile, replace(layer, pattern=[" "]))
    canvas.stretch(edit.char, edit.start, edit.end)
    stack.insert(with_rows(stack.tile, replace(layer, stretch=True), canvas.rows))


def _blank_over(stack: Stack) -> Layer:
    """Return an empty layer in the ink of the chosen path, which has no cells to paint."""
    return replace(blank_layer(stack.tile), ink=stack.layer.ink)


def erase(stack: Stack, shapes: Iterable[Seen]) -> None:
    """Each from its own layer, whichever is chosen."""
    layers = stack.tile.stack
    canvases: dict[int, TypedCells] = {}
    paths = []
    for shape in shapes:
        if shape.layer >= len(layers):
            continue  # the stroke began before that layer was deleted
        if layers[shape.layer].path:
            paths.append(shape.layer)
            continue
        if shape.layer not in canvases:
            canvases[shape.layer] = TypedCells(stack.tile, layers[shape.layer])
        canvases[shape.layer].erase(shape.typed, shape.cell)
    if paths and not canvases:
        raise DesignError(f"layer {paths[0] + 1} is a path; change it in the source, or delete it")
    for index, canvas in canvases.items():
        stack.retype(index, canvas.rows)
