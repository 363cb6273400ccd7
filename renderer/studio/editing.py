"""Carrying out one edit on a design's text."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import count
from pathlib import Path

from msgspec import structs

from renderer import Design, DesignError, Layer, Tile
from renderer.design.load import parse
from renderer.design.writing import layer_keys
from renderer.studio import protocol, strokes
from renderer.studio.bonding import rebonded
from renderer.studio.document import Change, Step, changed
from renderer.studio.painting import blank_layer, resized
from renderer.studio.protocol import Request
from renderer.studio.recolouring import recoloured
from renderer.studio.reshaping import recentred
from renderer.studio.sight import seen_at
from renderer.studio.stack import Stack
from renderer.text.grids import Grid
from renderer.text.pattern import unfenced, write_pattern

_NAMES_PIGMENTS = re.compile(r"(?m)^[ \t\[\"']*pigments[\"' \t]*[.=\]]")
_OF_SHAPES = ("tile", "shape", "size")  # the keys that can change a tile's proportions


def design_of(request: Request) -> Design:
    name = f"{request.title}.{'txt' if request.is_pattern else 'toml'}"
    folder = Path(request.folder) if request.folder else None
    has_own = not request.is_pattern and _NAMES_PIGMENTS.search(request.text)
    pigments = None if has_own else request.pigments or None
    return parse(request.text, name, {"pigments": pigments}, folder=folder)


def _reader(request: Request) -> Callable[[str], Design]:
    """Return a way to read other versions of the request's design, with the same pictures."""
    return lambda text: design_of(_with_toml(request, text))


def chosen_tile(design: Design, request: Request) -> tuple[Tile, int]:
    """And the layer, within its stack."""
    tile = design.tiles.get(request.tile) or next(iter(design.tiles.values()))
    if not tile.stack:  # a bare bitmap: this empty path stands for it, to be painted over
        tile = replace(tile, layers=[Layer(path="M 0 0")])
    return tile, min(request.layer, len(tile.stack) - 1)


def edited(request: Request) -> Request:
    """The request with its edit made. A pattern stays one until it needs more."""
    edit = request.edit
    if edit is None:
        return request
    if isinstance(edit, protocol.Pick):
        return _picked(request, edit)
    if isinstance(edit, protocol.Set):  # it may be the very thing that mends the design
        changes = [Change(path, value) for path, value in edit.changes]
        before = _toml_of(request)
        text = changed(before, changes)
        if any(change.path[-1] in _OF_SHAPES for change in changes):
            text = recentred(before, text, _reader(request))
        return _with_toml(request, text)
    if isinstance(edit, protocol.Bond):
        before = _toml_of(request)
        text, remark = rebonded(before, edit.bond, _reader(request))
        text = recentred(before, text, _reader(request))
        return structs.replace(_with_toml(request, text), remark=remark)
    if isinstance(edit, protocol.Colorway):
        origin = _toml_of(_at(request, edit.origin)) if edit.origin else None
        text = recoloured(_toml_of(request), edit.palette, origin, _reader(request))
        return _with_toml(request, text)
    return _with_tile_edited(request, edit)


def _at(request: Request, revision: protocol.Revision) -> Request:
    return structs.replace(request, text=revision.text, is_pattern=revision.is_pattern)


def _toml_of(request: Request) -> str:
    return design_of(request).dumps() if request.is_pattern else unfenced(request.text)


def _with_toml(request: Request, text: str) -> Request:
    return structs.replace(request, text=text, is_pattern=False)


def _picked(request: Request, edit: protocol.Pick) -> Request:
    tile, _ = chosen_tile(design_of(request), request)
    [seen] = seen_at(tile, [edit.point], request.hidden)
    return structs.replace(request, layer=seen.layer, picked=seen.char) if seen else request


def _with_tile_edited(request: Request, edit: protocol.Edit) -> Request:
    design = design_of(request)
    tile, index = chosen_tile(design, request)
    stack = Stack("" if request.is_pattern else unfenced(request.text), tile, index)
    if request.is_pattern and isinstance(edit, protocol.Paint | protocol.Erase | protocol.Resize):
        _edit_stack(stack, design, request, edit)
        if not stack.retyped:
            return request
        layer = stack.retyped[0]
        size = Grid(*layer.pattern_size) if layer.pattern_size else None
        sized = tile.origin.line > 1
        lines = write_pattern(list(layer.pattern), trimmed=True, sized=sized, size=size)
        return structs.replace(request, text="\n".join(lines) + "\n")
    if request.is_pattern:
        return _with_tile_edited(_with_toml(request, design.dumps()), edit)
    if isinstance(edit, protocol.Tiles):
        return _with_tiles(request, design, stack, edit.action)
    _edit_stack(stack, design, request, edit)
    text = changed(unfenced(request.text), stack.steps)
    request = structs.replace(request, text=text, tile=tile.name, layer=stack.index)
    if isinstance(edit, protocol.Paint | protocol.Stretch) and stack.index != index:
        hidden = [each + (each >= stack.index) for each in request.hidden]
        return structs.replace(request, added=stack.index, hidden=hidden)
    return request


def _edit_stack(stack: Stack, design: Design, request: Request, edit: protocol.Edit) -> None:
    match edit:
        case protocol.Paint() | protocol.Stretch() if stack.index in request.hidden:
            raise DesignError(f"layer {stack.index + 1} is hidden; show it, or choose another")
        case protocol.Paint():
            strokes.paint(stack, edit)
        case protocol.Stretch():
            strokes.stretch(stack, edit)
        case protocol.Erase():
            before = design_of(_at(request, edit.origin)) if edit.origin else design
            tile, _ = chosen_tile(before, request)
            strokes.erase(stack, filter(None, seen_at(tile, edit.points, request.hidden)))
        case protocol.Resize() if any(layer.path for layer in stack.tile.stack):
            raise DesignError("its paths are measured in these cells, so the grid must stay")
        case protocol.Resize():
            for index, layer in enumerate(stack.tile.stack):
                stack.retype(index, resized(stack.tile, layer, edit.by))
        case protocol.SetLayer():
            stack.set_key(edit.key, edit.value)
        case protocol.Layers(action="add"):
            stack.add_blank(design.style)
        case protocol.Layers(action="delete"):
            stack.delete()
        case protocol.Layers():
            stack.move(1 if edit.action == "up" else -1)


def _with_tiles(request: Request, design: Design, stack: Stack, action: str) -> Request:
    tile = stack.tile
    field = [each.name for each in design.layout.field]
    steps: list[Step]
    if action == "add":
        name = next(name for n in count(2) if (name := f"tile-{n}") not in design.tiles)
        blank = layer_keys(blank_layer(tile))["pattern"]
        steps = [Change(["tiles", name, "pattern"], blank)]
        if tile.name in field:  # so that the bond has a slot for it
            steps.append(Change(["tiles", name, "size"], tile.size))
        field.append(name)
        request = structs.replace(request, tile=name, layer=0)
    else:
        steps = list(_without_tile(design, tile))
        field = [name for name in field if name != tile.name]
    if stack.typed(["floor", "field"]):
        steps.append(Change(["floor", "field"], field or None))
    return _with_toml(request, changed(unfenced(request.text), steps))


def _without_tile(design: Design, tile: Tile) -> Iterator[Change]:
    layout = design.layout
    if len(design.tiles) == 1 or (layout.map and tile in layout.map.tiles):
        raise DesignError("the floor needs this tile; take it out of the floor first")
    yield Change(["tiles", tile.name], None)
    for key, each in layout.border.tiles.items() if layout.border else ():
        if each == tile:
            yield Change(["floor", "border"] if key == "edge" else ["floor", "border", key], None)
