"""All that the page shows of a design."""

import math
from base64 import b64encode
from dataclasses import replace
from io import BytesIO
from itertools import islice
from typing import NamedTuple

import msgspec

from renderer import Design, DesignError, Floor, Layer, Style, Tile
from renderer.art.catalogue import role_of
from renderer.art.colors import ROLES, show_color
from renderer.art.pigments import as_typed
from renderer.design.writing import layer_keys
from renderer.gallery.previews import shrunk
from renderer.studio import paths, rooms
from renderer.studio.cells import is_cropped_by_shrinking
from renderer.studio.downloads import terms_of
from renderer.studio.editing import chosen_tile
from renderer.studio.protocol import Request
from renderer.studio.stack import Stack
from renderer.text.layer import PATH_SYMMETRIES, SYMMETRIES
from renderer.text.pattern import unfenced

_MOST_IN_SVG = 2500  # pieces; more would keep a browser busy
_MOST_CELLS_IN_SVG = 20_000
_PREVIEW_PIXELS = 1200
_TEXT_SIDE = 200
_MOST_OWN_COLORS = 15
_ONE_OF_EACH_ROLE = "█b-*"


def view_of(design: Design, request: Request) -> dict[str, object]:
    """Return the page's View. Its shape is in page/types.js."""
    tile, index = chosen_tile(design, request)
    style, room = design.style, design.layout.room
    shown = _without(tile, request.hidden)
    floor = picture_of(design if shown is tile else design.replace(tiles=[shown]))
    layer = tile.stack[index]
    names = Stack("" if request.is_pattern else unfenced(request.text), tile, index).names()
    parts = map(paths.part_of, paths.strands_on(tile, layer))
    lines = islice(design.lines(), _TEXT_SIDE) if request.panel == "text" else ()
    return {
        "tiles": list(design.tiles),
        "tile": tile.name,
        "layer": index,
        "layers": [_layer(tile, at, style) | {"name": name} for at, name in enumerate(names)],
        "hidden": request.hidden,
        "symmetries": PATH_SYMMETRIES if layer.path or not layer.characters else SYMMETRIES,
        "parts": msgspec.to_builtins(list(parts)),
        "grid": tile.grid,
        "typed": tile.typed_grid(layer),
        "shape": tile.shape.noun,
        "proportions": float(tile.shape.width / tile.shape.height),
        "rows": [list(row) for row in tile.rows],
        "picked": request.picked,
        "selection": msgspec.to_builtins(request.selection),
        "part": request.part,
        "remark": request.remark,
        "is_rim_used": is_cropped_by_shrinking(tile),
        "is_blank": not tile.picture and not any(each.characters for each in tile.stack),
        "tile_picture": picture_of(alone(shown, style)).address,
        "floor_picture": floor.address,
        "is_floor_partial": floor.is_partial,
        "floor_size": list(map(float, design.plan.size)),
        "floor_text": "\n".join(line[:_TEXT_SIDE] for line in lines),
        "plan": rooms.plan_of(room) if room and not floor.is_partial else None,
        "is_imperial": design.plan.imperial,
        "palette": style.palette,
        "palettes": [
            (name, {role: show_color(color) for role, color in style.roles_of(name).items()})
            for name in style.palette_names
        ],
        "pigments": [(as_typed(name), color) for name, color in style.pigment_list.items()],
        "roles": {role: show_color(style.rgb(role)) for role in ROLES},
        "own_colors": _own_colors(design),
        "ground": show_color(style.ground_rgb(tile)),
        "field": [each.name for each in design.layout.field],
        "estimate": _estimate(design, request) if request.panel == "estimate" else None,
        "wall_notes": room.notes if room else [],
        "warnings": design.warnings,
    }


def _own_colors(design: Design) -> list[str]:
    """Return those of its colours that no role has, such as a tracing's."""
    style = design.style
    roles = set(map(style.rgb, ROLES))
    used = style.swatches(design.tiles.values(), grout=False)
    return [show_color(color) for color in used if color not in roles][:_MOST_OWN_COLORS]


def _estimate(design: Design, request: Request) -> dict[str, object]:
    """A slip in the waste or the box size is none of the design's, so it is only a note."""
    try:
        estimate = design.estimate(**terms_of(request.order))
    except DesignError as error:
        return {"facts": [], "tables": [], "notes": [str(error)]}
    materials = (f"{name}: {weight}, {why}." for name, weight, why in estimate.materials.rows())
    return {
        "facts": estimate.facts(),
        "tables": estimate.tables(),
        "notes": [*materials, *estimate.notes],
    }


def _layer(tile: Tile, index: int, style: Style) -> dict[str, object]:
    layer = tile.stack[index]
    char = layer.characters[:1] or "█"
    return layer_keys(layer) | {
        "pattern": _summary(tile, layer),
        "path": bool(layer.path),
        "casing": layer.casing and show_color(style.rgb(layer.casing)),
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
    return tile.with_stack(stack)


def alone(tile: Tile, style: Style) -> Design:
    """Return a design of one tile with no grout, in the shape that it has on its floor."""
    size = (tile.shape.width, tile.shape.width if tile.shape.is_hexagon else tile.shape.height)
    bare = replace(style, grout_mm=0, shape=tile.shape.kind, tile_mm=size)
    return Design(Floor([[replace(tile, size=None)]]), bare)


class Picture(NamedTuple):
    address: str
    is_partial: bool = False


def picture_of(design: Design) -> Picture:
    file, cells = BytesIO(), sum(math.prod(tile.grid) for tile in design.plan.tiles)
    if design.plan.piece_counts().total() <= _MOST_IN_SVG and cells <= _MOST_CELLS_IN_SVG:
        design.write(file, "svg")
        return Picture(f"data:image/svg+xml;base64,{b64encode(file.getvalue()).decode()}")
    preview, cell = shrunk(design, _PREVIEW_PIXELS)
    preview.write(file, cell=cell)
    address = f"data:image/png;base64,{b64encode(file.getvalue()).decode()}"
    return Picture(address, is_partial=preview is not design)
