"""Carrying out one edit on a design's text."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from msgspec import structs

from renderer import Design, DesignError, Layer, Tile, limits
from renderer.design.load import parse
from renderer.design.writing import layer_keys
from renderer.studio import paths, protocol, selecting, strokes
from renderer.studio.artwork import free_names, with_artwork
from renderer.studio.bonding import rebonded
from renderer.studio.cells import blank_layer, resized
from renderer.studio.document import Change, Step, changed
from renderer.studio.protocol import Request
from renderer.studio.recolouring import recoloured
from renderer.studio.reshaping import recentred
from renderer.studio.rooms import changes_to
from renderer.studio.sight import seen_at
from renderer.studio.sketch import Sketch
from renderer.studio.stack import Stack
from renderer.text.grids import Grid
from renderer.text.pattern import unfenced, write_pattern

_NAMES_PIGMENTS = re.compile(r"(?m)^[ \t\[\"']*pigments[\"' \t]*[.=\]]")
_MOST_RECENT = 3
_OfTiles = protocol.OfLayers | protocol.Select | protocol.Tiles | protocol.Artwork
_OF_SHAPES = ("tile", "shape", "size")  # the keys that can change a tile's proportions


_recent: dict[tuple[object, ...], Design] = {}


def design_of(request: Request) -> Design:
    """Read a request's design afresh, since a picture or a list that it names may have changed."""
    _recent.pop(_key_of(request), None)
    design = _recent[_key_of(request)] = _read(request)
    if len(_recent) > _MOST_RECENT:
        del _recent[next(iter(_recent))]
    return design


def _as_shown(request: Request) -> Design:
    """Return the design that an edit starts from. It was most likely read for the last answer."""
    design = _recent.pop(_key_of(request), None)
    return design_of(request) if design is None else _recent.setdefault(_key_of(request), design)


def _key_of(request: Request) -> tuple[object, ...]:
    return request.text, request.is_pattern, request.title, request.folder, request.pigments


def _read(request: Request) -> Design:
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
    if isinstance(edit, protocol.Shift | protocol.MoveWall | protocol.MoveFitting) and edit.origin:
        request = _at(request, edit.origin)  # each step of a drag starts from where that began
    if isinstance(edit, protocol.Pick):
        return _picked(request, edit)
    if isinstance(edit, protocol.OfRooms):
        changes = changes_to(_as_shown(request).layout.room, edit)
        return _with_toml(request, changed(_toml_of(request), changes))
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
    hidden = request.hidden if revision.hidden is None else revision.hidden
    return structs.replace(
        request, text=revision.text, is_pattern=revision.is_pattern, hidden=hidden
    )


def _toml_of(request: Request) -> str:
    return design_of(request).dumps() if request.is_pattern else unfenced(request.text)


def _with_toml(request: Request, text: str) -> Request:
    return structs.replace(request, text=text, is_pattern=False)


def _picked(request: Request, edit: protocol.Pick) -> Request:
    design = design_of(request)
    tile, _ = chosen_tile(design, request)
    [seen] = seen_at(tile, design.style, [edit.point], request.hidden)
    return structs.replace(request, layer=seen.layer, picked=seen.char) if seen else request


def _with_tile_edited(request: Request, edit: _OfTiles) -> Request:
    design = _as_shown(request)
    tile, index = chosen_tile(design, request)
    stack = Stack("" if request.is_pattern else unfenced(request.text), tile, index)
    if isinstance(edit, protocol.Select):
        sketch = Sketch(stack, design.style, request.hidden)
        selection = selecting.selected(sketch, edit)
        return structs.replace(request, selection=selection, layer=sketch.chosen.source)
    if isinstance(edit, protocol.OfLayers):
        after = structs.replace(_with_stack_edited(stack, design, request, edit), layer=stack.index)
        if not request.is_pattern:
            text = changed(unfenced(request.text), stack.steps)
            return _tidied(structs.replace(after, text=text, tile=tile.name), edit)
        if stack.is_only_retyped:
            return structs.replace(
                after, text=_as_pattern(stack) if stack.retyped else request.text
            )
    if request.is_pattern:
        return _with_tile_edited(_with_toml(request, design.dumps()), edit)
    if isinstance(edit, protocol.Tiles):
        return _with_tiles(request, design, stack, edit.action)
    assert isinstance(edit, protocol.Artwork)
    name, changes = with_artwork(design, stack, edit)
    text = changed(unfenced(request.text), changes)
    return structs.replace(request, text=text, tile=name, layer=limits.LAYERS, hidden=[])


def _as_pattern(stack: Stack) -> str:
    layer = stack.retyped[0]
    size = Grid(*layer.pattern_size) if layer.pattern_size else None
    sized = stack.tile.origin.line > 1
    return (
        "\n".join(write_pattern(list(layer.pattern), trimmed=True, sized=sized, size=size)) + "\n"
    )


def _tidied(request: Request, edit: protocol.OfLayers) -> Request:
    """Take away a layer whose path has just lost its last part."""
    is_deletion = isinstance(edit, protocol.Shift) and edit.to is None
    if not is_deletion and not (isinstance(edit, protocol.Pen) and request.part is None):
        return request
    tile, index = chosen_tile(design_of(request), request)
    layer = tile.stack[index]
    if not layer.path or paths.strands_on(tile, layer):
        return request
    request = structs.replace(request, hidden=[])
    if len(tile.stack) == 1:
        request = structs.replace(_with_tile_edited(request, protocol.Layers("add")), layer=0)
    return _with_tile_edited(request, protocol.Layers("delete"))


def _with_stack_edited(
    stack: Stack, design: Design, request: Request, edit: protocol.OfLayers
) -> Request:
    """Give the stack an edit's steps, and return the request with what else comes of it."""
    match edit:
        case protocol.Resize() if any(layer.path for layer in stack.tile.stack):
            raise DesignError("its paths are measured in these cells, so the grid must stay")
        case protocol.Resize():
            for index, layer in enumerate(stack.tile.stack):
                stack.retype(index, resized(stack.tile, layer, edit.by))
        case protocol.SetLayer("symmetry", "left-right") if not stack.layer.characters:
            sketch = Sketch(stack, design.style, request.hidden)  # only a path can have it
            paths.choose_sheet(sketch, None)
            sketch.chosen.layer = replace(sketch.chosen.layer, symmetry="left-right")
            return structs.replace(request, hidden=sketch.commit())
        case protocol.SetLayer():
            stack.set_key(edit.key, edit.value)
        case protocol.Rename():
            stack.rename(edit.name)
        case protocol.Layers(action="add"):
            stack.add_blank(design.style)
        case protocol.Layers(action="delete"):
            stack.delete()
        case protocol.Layers():
            stack.move(1 if edit.action == "up" else -1)
        case _:
            sketch = Sketch(stack, design.style, request.hidden)
            request = _with_tool_used(sketch, design, request, edit)
            return structs.replace(request, hidden=sketch.commit())
    return request


def _with_tool_used(
    sketch: Sketch, design: Design, request: Request, edit: protocol.OfLayers
) -> Request:
    is_on_chosen = isinstance(
        edit, protocol.Paint | protocol.Stretch | protocol.Fill | protocol.Pen
    )
    if is_on_chosen and sketch.chosen.is_hidden:
        raise DesignError(
            f"layer {sketch.sheets.index(sketch.chosen) + 1} is hidden; show it, or choose another"
        )
    match edit:
        case protocol.Paint():
            strokes.paint(sketch, edit)
        case protocol.Stretch():
            strokes.stretch(sketch, edit)
        case protocol.Fill():
            strokes.fill(sketch, edit)
        case protocol.Erase():
            before = _as_shown(_at(request, edit.origin)) if edit.origin else design
            tile, _ = chosen_tile(before, request)
            strokes.erase(
                sketch, filter(None, seen_at(tile, before.style, edit.points, request.hidden))
            )
        case protocol.Recolour():
            selecting.recolour(sketch, edit)
        case protocol.Shift():
            return structs.replace(request, selection=selecting.shift(sketch, edit))
        case protocol.Pen():
            return structs.replace(request, part=paths.draw(sketch, edit))
    return request


def _with_tiles(request: Request, design: Design, stack: Stack, action: str) -> Request:
    tile = stack.tile
    field = [each.name for each in design.layout.field]
    steps: list[Step]
    if action == "add":
        name = next(free_names(design))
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
