"""The colours that a design names: checking them, and putting others in their place."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from renderer.art.catalogue import role_of
from renderer.art.colors import INK_ROLES, Inks
from renderer.design.recipe import Recipe
from renderer.errors import DesignError, key_name, located
from renderer.text.tile import Tile

KeyPath = tuple[str | int, ...]  # as in a design file, with layers counted from 0


def named_colors(recipe: Recipe) -> Iterator[tuple[KeyPath, str]]:
    """Yield each colour that is written in a design's [colors] or its tiles, and its key."""
    owners: dict[KeyPath, Inks] = {("colors",): recipe.style}
    for tile in recipe.tiles:
        owners["tiles", tile.name, "colors"] = tile
        for index, layer in enumerate(tile.layers):
            owners["tiles", tile.name, "layers", index] = layer
    for path, owner in owners.items():
        for key in ("ground", "ink", "casing", "grout_color"):
            if (color := getattr(owner, key, None)) is not None:
                yield (*path, key.removesuffix("_color")), color
        for characters, color in owner.inks.items():
            yield (*path, "inks", characters), color


def check_colors(recipe: Recipe) -> None:
    """Refuse a name that is no colour. Only a whole design knows which are its pigments."""
    style = recipe.style
    in_palettes = [
        (("palettes", name, role), color)
        for name, palette in style.palettes.items()
        for role, color in palette.items()
    ]
    for path, color in (*in_palettes, *named_colors(recipe)):
        parts = (f"[{key + 1}]" if isinstance(key, int) else f".{key_name(key)}" for key in path)
        try:
            style.fixed_rgb(color) if path[0] == "palettes" else style.rgb(color)
        except DesignError:
            with located(key="".join(parts)[1:]):
                raise


def with_colors(recipe: Recipe, new: Callable[[str], str]) -> Recipe:
    """Exchange each ink and ground, by what it is called. The grout is left as it is."""
    style = recipe.style

    def renamed(name: str | None) -> str | None:
        return None if name is None else new(name)

    def inks(colors: Inks) -> dict[str, Any]:
        return {"ink": renamed(colors.ink), "inks": {key: new(c) for key, c in colors.inks.items()}}

    def recoloured(tile: Tile) -> Tile:
        layers = [replace(each, casing=renamed(each.casing), **inks(each)) for each in tile.layers]
        return replace(tile, ground=renamed(tile.ground), layers=layers, **inks(tile))

    shared = inks(style)
    # A character that is given no ink takes its role's, which must now be said.
    typed_layers = (layer for tile in recipe.tiles for layer in tile.stack)
    typed_roles = {role_of(char) for layer in typed_layers for char in layer.characters}
    for role in INK_ROLES if style.ink is None else ():
        if role in typed_roles and new(role) != role and role not in map(str.lower, style.inks):
            shared["inks"][role] = new(role)
    shared["ground"] = None if new("ground") == "ground" else new("ground")
    return replace(recipe.with_tiles(recoloured), style=replace(style, **shared))
