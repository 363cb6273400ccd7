"""Painting, stretching and erasing. Only erasing ever takes a stretched shape away."""

from collections.abc import Iterable
from dataclasses import replace

from renderer.art.characters import check_cell
from renderer.studio.painting import Sheet
from renderer.studio.protocol import Paint, Stretch
from renderer.studio.sight import Seen
from renderer.studio.stack import Stack


def paint(stack: Stack, edit: Paint) -> None:
    """On a layer of its own, where it would spoil a stretched shape."""
    check_cell(edit.char)
    sheet = Sheet(stack.tile, stack.layer)
    spoils = edit.char != " " and any(map(sheet.is_stretched_over, edit.cells))
    sheet.paint(edit.char, edit.cells)
    if sheet.is_sound and not spoils:
        stack.retype(stack.index, sheet.rows)
        return
    sheet = Sheet(stack.tile, replace(stack.layer, pattern=[" "], stretch=False))
    sheet.paint(edit.char, edit.cells)
    stack.insert(replace(stack.layer, pattern=sheet.rows, stretch=False))


def stretch(stack: Stack, edit: Stretch) -> None:
    """On a layer of its own, where it would spoil what is on this one."""
    check_cell(edit.char)
    layer = stack.layer
    sheet = Sheet(stack.tile, layer)
    can_be_stretched = layer.stretch or not layer.characters
    if can_be_stretched and sheet.has_room(edit.char, edit.start, edit.end):
        sheet.stretch(edit.char, edit.start, edit.end)
        stack.set_key("stretch", True)
        stack.retype(stack.index, sheet.rows)
        return
    sheet = Sheet(stack.tile, replace(layer, pattern=[" "]))
    sheet.stretch(edit.char, edit.start, edit.end)
    stack.insert(replace(layer, pattern=sheet.rows, stretch=True))


def erase(stack: Stack, shapes: Iterable[Seen]) -> None:
    """Each from its own layer, whichever is chosen."""
    layers = stack.tile.stack
    sheets: dict[int, Sheet] = {}
    for shape in shapes:
        if shape.layer >= len(layers):
            continue  # the stroke began before that layer was deleted
        if shape.layer not in sheets:
            sheets[shape.layer] = Sheet(stack.tile, layers[shape.layer])
        sheets[shape.layer].erase(shape.typed, shape.cell)
    for index, sheet in sheets.items():
        stack.retype(index, sheet.rows)
