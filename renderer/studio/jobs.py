"""The work behind each request: all that the page shows or downloads."""

import json
import math
import tomllib
from base64 import b64encode
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from io import BytesIO
from itertools import islice
from pathlib import Path
from typing import BinaryIO, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from msgspec import structs

from renderer import Design, DesignError, Floor, Layer, Style, Tile, loads
from renderer.art.catalogue import role_of
from renderer.art.characters import check_cell, composed
from renderer.art.colors import ROLES, show_color
from renderer.art.pigments import as_typed
from renderer.art.pose import Pose
from renderer.design.source import Source
from renderer.design.toml import parse_design
from renderer.design.writing import layer_keys
from renderer.errors import choose
from renderer.gallery.previews import shrunk
from renderer.studio.editing import chosen_tile, design_of, edited
from renderer.studio.painting import is_cropped_by_shrinking
from renderer.studio.pigments import with_pigments_named
from renderer.studio.protocol import Brush, Request
from renderer.text.pattern import unfenced
from renderer.text.rules import RULES

_MOST_IN_SVG = 2500  # pieces; more would keep a browser busy
_MOST_CELLS_IN_SVG = 20_000
_PREVIEW_PIXELS, _TEXT_SIDE = 1200, 200
_ONE_OF_EACH_ROLE = "█b-*"
# The tiles in a random or matched texture: the floor's own grid, while each gets 128 pixels.
_LARGEST_BLOCK = 16
_BLOCK = (4, 4)
_MOVES = {"": Pose.UPRIGHT, "turn": Pose.TURN_RIGHT, "across": Pose.FLIP_X, "down": Pose.FLIP_Y}
_DOWNLOADS: dict[str, Callable[[Design, BinaryIO], None]] = {
    "png": lambda design, file: design.write(file, "png"),
    "svg": lambda design, file: design.write(file, "svg"),
    "pdf": lambda design, file: design.print(file, templates=True),
    "texture": lambda design, file: _field_of(design).write(file, seamless=True, width=2048),
    "stencils": lambda design, file: _zip(design.stencils().files, file),
}


def warm_up() -> None:
    """Import and load now what a first stroke would otherwise wait for."""
    layer = "[[tiles.a.layers]]\npattern = 'b'\noutline = true\n"
    loads(f"floor = {{ room = '1m x 1m', bond = 'brick' }}\n{layer}").write(BytesIO(), "svg")
    answer(Request(layer))


def answer(request: Request) -> dict[str, object]:
    """The text after the request's edit, and how it looks or what is wrong with it.

    An edit that would leave a mistake is refused, so only typing in the source can make one.
    """
    is_edit = request.edit is not None
    request = edited(request)
    reply: dict[str, object] = {"text": request.text, "is_pattern": request.is_pattern}
    try:
        design = design_of(request)
        design.check_font()
        if is_edit and request.pigments and not request.is_pattern:
            text = with_pigments_named(unfenced(request.text), design, Path(request.folder))
            request = structs.replace(request, text=text)
            reply["text"] = text
        return reply | {"data": _data(request), "view": _view(design, request)}
    except DesignError as error:
        if is_edit:
            return {"refusal": mistake(error)}
        reply["mistake"] = mistake(error)
    with suppress(DesignError):  # the panels can mend a value, if it is of the right type
        if not request.is_pattern:
            parse_design(Source(unfenced(request.text)))
        reply["data"] = _data(request)
    return reply


def _data(request: Request) -> object:
    keys = {} if request.is_pattern else tomllib.loads(unfenced(request.text))
    return json.loads(json.dumps(keys), parse_constant=str)  # JSON has no nan or inf


def mistake(error: DesignError) -> dict[str, object]:
    return {
        "cause": str(DesignError(error.cause)),
        "key": error.key,
        "line": error.line,
        "column": error.column,
    }


def _view(design: Design, request: Request) -> dict[str, object]:
    tile, index = chosen_tile(design, request)
    style, estimate = design.style, design.estimate()
    shown = _without(tile, request.hidden)
    floor = design if shown is tile else design.replace(tiles=[shown])
    floor_picture = _picture(floor)
    room = design.layout.room
    layer = tile.stack[index]
    return {
        "tiles": list(design.tiles),
        "tile": tile.name,
        "layer": index,
        "layers": [_layer(tile, number, style) for number in range(len(tile.stack))],
        "grid": tile.grid,
        "typed": tile.typed_grid(layer),
        "shape": tile.shape.kind,
        "proportions": float(tile.shape.width / tile.shape.height),
        "rows": [list(row) for row in tile.rows],
        "picked": request.picked,
        "added": request.added,
        "remark": request.remark,
        "is_rim_used": is_cropped_by_shrinking(tile),
        "tile_picture": _picture(_alone(shown, style)).address,
        "floor_picture": floor_picture.address,
        "is_floor_partial": floor_picture.is_partial,
        "floor_text": "\n".join(line[:_TEXT_SIDE] for line in islice(design.lines(), _TEXT_SIDE)),
        "palette": style.palette,
        "palettes": [
            (name, {role: show_color(color) for role, color in style.roles_of(name).items()})
            for name in style.palette_names
        ],
        "pigments": [(as_typed(name), color) for name, color in style.pigment_list.items()],
        "roles": {role: show_color(style.rgb(role)) for role in ROLES},
        "ground": show_color(style.ground_rgb(tile)),
        "field": [each.name for each in design.layout.field],
        "facts": estimate.facts(),
        "tables": estimate.tables(),
        "notes": [
            *(f"{n}: {kg}, {why}." for n, kg, why in estimate.materials.rows()),
            *estimate.notes,
        ],
        "wall_notes": room.notes if room else [],
        "warnings": design.warnings,
    }


def _layer(tile: Tile, index: int, style: Style) -> dict[str, object]:
    layer = tile.stack[index]
    char = layer.characters[:1] or "█"
    return layer_keys(layer) | {
        "pattern": _summary(tile, layer),
        "symmetry": tile.symmetry_of(layer),
        "ink": style.ink_name(tile, char, index),
        "color": show_color(style.ink_rgb(tile, char, index)),
        "role_colors": {
            role_of(each): show_color(style.ink_rgb(tile, each, index))
            for each in _ONE_OF_EACH_ROLE
        },
    }


def _summary(tile: Tile, layer: Layer) -> str:
    if not layer.path:
        return layer.characters[:6]
    return "picture" if tile.picture and not layer.origin.key else "path"


def _without(tile: Tile, hidden: list[int]) -> Tile:
    """With those layers blank, so that the grid stays as it is."""
    if not hidden:
        return tile

    def shown(index: int, layer: Layer) -> Layer:
        if index not in hidden:
            return layer
        if layer.path:
            return replace(layer, path="M 0 0")
        return replace(layer, pattern=[" " * len(layer.pattern)])

    stack = [shown(*each) for each in enumerate(tile.stack)]
    return replace(tile, pattern=None, stretch=False, weight=Tile.weight, layers=stack)


def _alone(tile: Tile, style: Style) -> Design:
    """Return a design of one tile with no grout, in the shape that it has on its floor."""
    size = (tile.shape.width, tile.shape.width if tile.shape.is_hexagon else tile.shape.height)
    bare = replace(style, grout_mm=0, shape=tile.shape.kind, tile_mm=size)
    return Design(Floor([[replace(tile, size=None)]]), bare)


class _Picture(NamedTuple):
    address: str
    is_partial: bool = False


def _picture(design: Design) -> _Picture:
    file, cells = BytesIO(), sum(math.prod(tile.grid) for tile in design.plan.tiles)
    if design.plan.piece_counts().total() <= _MOST_IN_SVG and cells <= _MOST_CELLS_IN_SVG:
        design.write(file, "svg")
        return _Picture(f"data:image/svg+xml;base64,{b64encode(file.getvalue()).decode()}")
    preview, cell = shrunk(design, _PREVIEW_PIXELS)
    preview.write(file, cell=cell)
    address = f"data:image/png;base64,{b64encode(file.getvalue()).decode()}"
    return _Picture(address, is_partial=preview is not design)


def brush(asked: Brush) -> dict[str, str]:
    """A character, turned or flipped, and its picture."""
    char = composed(asked.char[:8])[-1:] or " "
    check_cell(char)
    char = RULES["exact"].spell(char, _MOVES[asked.move])
    tile = Tile.whole([char], ink="#23211d", ground="white")
    picture = _picture(Design(Floor([[tile]]), Style(grout_mm=0)))
    return {"char": char, "role": role_of(char), "picture": picture.address}


def brushes(chars: str) -> list[dict[str, str]]:
    return [brush(Brush(char)) for char in chars]


def _field_of(design: Design) -> Design:
    """The field alone, on a grid that can repeat. A map is laid whole, to be judged whole."""
    layout = design.layout
    if layout.map:
        grid = layout.map.size
    elif not layout.is_seeded:
        grid = (1, 1)
    elif layout.grid and max(layout.grid) <= _LARGEST_BLOCK:
        grid = layout.grid
    else:
        grid = _BLOCK
    return design.replace(grid=grid, no_border=True)


def _zip(files: dict[str, bytes], file: BinaryIO) -> None:
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)


def download(request: Request, kind: str) -> bytes:
    file = BytesIO()
    _DOWNLOADS[choose("download", kind, _DOWNLOADS)](design_of(request), file)
    return file.getvalue()
