"""From a recipe to TOML that reads back as the same floor."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import fields, replace
from fractions import Fraction
from pathlib import Path

from renderer import limits
from renderer.art.catalogue import DEFAULT_WEIGHT
from renderer.art.characters import Kind, kind_of
from renderer.art.pigments import Pigments
from renderer.design.folder import name_in
from renderer.design.recipe import Recipe
from renderer.errors import DesignError, printable
from renderer.faces.style import Style
from renderer.files import plain
from renderer.floor.layout import Layout
from renderer.floor.rooms.fittings import Cutout, Diagonal, Door
from renderer.lengths import write_length
from renderer.text.floor import Floor
from renderer.text.grids import Grid
from renderer.text.layer import Layer
from renderer.text.pattern import write_pattern
from renderer.text.tile import Tile

_LAYER_KEYS = (
    "ink",
    "inks",
    "casing",
    "opacity",
    "stretch",
    "symmetry",
    "spin",
    "about",
    "outline",
    "weave",
    "weight",
    "box",
)
_DEFAULTS = {
    "about": "centre",
    "opacity": 1,
    "rules": "bdpq",
    "shape": "rectangle",
    "lay": "straight",
    "bond": "straight",
    "start": "auto",
    "spin": 1,
    "weight": DEFAULT_WEIGHT,
}


class Block(str):
    """Lines, to be written between triple quotes."""


def write_recipe(recipe: Recipe, folder: Path, may_link: bool = False) -> str:
    """Write the text of a design that will be saved in `folder`, and `may_link` to its pigments."""
    limits.check(len(recipe.tiles), limits.DESIGN_TILES, "kinds of tile in a file", "use fewer")
    if recipe.layout.map:
        recipe = _with_names_for_a_map(recipe)
    style, layout = recipe.style, recipe.layout
    about = {"title": recipe.title, "description": recipe.description, "tags": list(recipe.tags)}
    colors = {"ground": style.ground, "ink": style.ink, "inks": style.inks}
    link = pigment_link(style.pigment_list, folder) if may_link else None
    sections = [
        _section("", about | {"palette": style.palette, "pigments": link}),
        _section("[size]", _sizes(style, layout)),
        _section("[colors]", colors | {"grout": style.grout_color}),
        *(section for tile in recipe.tiles for section in _tile(tile, layout, folder)),
        _section("[floor]", _floor(layout)),
        *(
            _named_colors(f"[palettes.{toml_key(name)}]", own)
            for name, own in style.palettes.items()
        ),
        _named_colors("[pigments]", {} if link else style.pigment_list),
    ]
    if style.font:
        sections.insert(0, f"# Open with the font {printable(str(style.font))}\n")
    text = "\n".join(filter(None, sections))
    limits.check(len(text.encode()), limits.FILE_BYTES, "bytes in a file", "use a smaller map")
    return text


def pigment_link(pigments: Pigments, folder: Path) -> str | None:
    """Return what a design in a folder calls the file of its pigments, if that is inside it."""
    with suppress(DesignError):
        return name_in(folder, str(pigments.file)) if pigments.file else None
    return None


def _named_colors(heading: str, colors: Mapping[str, str]) -> str:
    lines = [f"{toml_key(name)} = {toml_value(color)}\n" for name, color in colors.items()]
    return "".join([f"{heading}\n", *lines]) if lines else ""


def _with_names_for_a_map(recipe: Recipe) -> Recipe:
    """A map's words have no spaces, and give . and : a meaning."""

    def renamed(tile: Tile) -> Tile:
        name = re.sub(r"\s|:(?=[0-9]+$)", "-", tile.name)
        return replace(tile, name="tile" if name in ("", ".") else name)

    return recipe.with_tiles(renamed)


def _sizes(style: Style, layout: Layout) -> dict[str, object]:
    def written(mm: Fraction) -> str:
        return min((write_length(mm, imperial) for imperial in (style.imperial, False)), key=len)

    lengths = dict.fromkeys(style.tile_size)  # one, for a square
    return {
        "tile": " x ".join(
            written(mm) if style.units else write_length(mm, style.imperial) for mm in lengths
        ),
        "units": style.units,
        "shape": style.shape,
        "grout": written(style.grout),
        "wall_gap": layout.room and written(style.wall_gap),
    }


def _tile(tile: Tile, layout: Layout, folder: Path) -> Iterator[str]:
    key = f"tiles.{toml_key(tile.name)}"
    colors = {"ground": tile.ground, "ink": tile.ink, "inks": tile.inks}
    names_symmetry = tile.symmetry != "mirror" or tile.picture_symmetry == "mirror"
    entries = {
        "picture": tile.bitmap and name_in(folder, tile.bitmap.file),
        "size": tile.size,
        "cells": tile.cells,
        "rules": tile.rules,
        "symmetry": names_symmetry and tile.symmetry,
        "stock": layout.lay == "match" and layout.stock.get(tile.name),
        "price": tile.price,
        "colors": {name: value for name, value in colors.items() if value},
        "stretch": tile.stretch,
        "weight": tile.weight,
        "pattern": tile.pattern and pattern_block(tile.pattern, tile.pattern_size),
    }
    yield _section(f"[{key}]", entries)
    for layer in tile.layers:
        yield _section(f"[[{key}.layers]]", layer_keys(layer))


def layer_keys(layer: Layer) -> dict[str, object]:
    keys = {name: getattr(layer, name) for name in _LAYER_KEYS}
    if layer.path is None:
        return keys | {"pattern": pattern_block(layer.pattern, layer.pattern_size)}
    return keys | {"path": Block(layer.path) if "\n" in layer.path else layer.path}


def pattern_block(rows: Sequence[str], size: tuple[int, int] | None = None) -> str:
    lines = write_pattern(list(rows), trimmed=True, size=Grid(*size) if size else None)
    return Block("".join(line + "\n" for line in lines))


def _floor(layout: Layout) -> dict[str, object]:
    return {
        "grid": layout.grid and "{}x{}".format(*layout.grid),
        "ring": layout.ring and "{}x{}".format(*layout.ring),
        "room": layout.room and layout.room.walls,
        "diagonals": layout.room and list(map(_keys_of, layout.room.diagonals)),
        "cutouts": layout.room and list(map(_keys_of, layout.room.cutouts)),
        "doors": layout.room and list(map(_keys_of, layout.room.doors)),
        "bond": layout.bond,
        "offset": layout.bond == "brick" and layout.offset and str(layout.offset),
        "angle": layout.angle or None,
        "start": layout.room and layout.start,
        "field": [tile.name for tile in layout.field],
        "lay": layout.lay,
        "seed": layout.is_seeded and layout.seed,
        "border": layout.border and {key: tile.name for key, tile in layout.border.tiles.items()},
        "map": layout.map and _map(layout.map),
    }


def _keys_of(fitting: Cutout | Diagonal | Door) -> dict[str, object]:
    values = {field.name.rstrip("_"): getattr(fitting, field.name) for field in fields(fitting)}
    return {key: value for key, value in values.items() if value not in (None, "")}


def _map(floor: Floor) -> str:
    turns = {laid: laid.angle if laid.tilt else laid.turns for laid in floor.laid}
    words = {laid: laid.tile.name + f":{turn}" * bool(turn) for laid, turn in turns.items()}
    width = max(map(len, words.values()))
    rows = (
        " ".join((words[laid] if laid else ".").ljust(width) for laid in row) for row in floor.rows
    )
    return Block("".join(row.rstrip() + "\n" for row in rows))


def _section(heading: str, entries: Mapping[str, object]) -> str:
    """Without what a file need not say: nothing, false, or the default. 0 does say something."""
    lines = [
        f"{key} = {toml_value(value)}\n"
        for key, value in entries.items()
        if (value or type(value) in (int, float)) and value != _DEFAULTS.get(key)
    ]
    return "".join([heading + "\n" * bool(heading), *lines]) if lines else ""


def toml_key(name: str) -> str:
    return name if re.fullmatch("[A-Za-z0-9_-]+", name) else toml_value(name)


def toml_value(value: object) -> str:
    if isinstance(value, Block) and "'''" not in value and all(map(_is_literal, {*value} - {"\n"})):
        return f"'''\n{value}'''"
    if isinstance(value, Mapping):
        pairs = (f"{toml_key(key)} = {toml_value(each)}" for key, each in value.items())
        return f"{{ {', '.join(pairs)} }}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(toml_value, value))}]"
    # JSON's strings are TOML's too. What reading a file would tidy away is spelt out.
    text = json.dumps(value, ensure_ascii=False).encode(errors="replace").decode()
    return "".join(char if _is_literal(char) else f"\\U{ord(char):08X}" for char in text)


def _is_literal(char: str) -> bool:
    """Whether it can be seen and reads back as itself. `isprintable` changes with each Python."""
    return kind_of(char) is not Kind.UNPRINTABLE and plain(char) == char
