"""The options that override a design's own values."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, TypedDict

from renderer import limits
from renderer.art.shapes import parse_tile_size
from renderer.design.colors import check_colors
from renderer.design.recipe import Recipe
from renderer.errors import DesignError, expect, expect_names, named, option, unknown
from renderer.faces.style import Style
from renderer.files import StrPath
from renderer.floor.layout import EXTENTS, MAP_PLACES_TILES, NEEDS_A_ROOM, Layout, Size
from renderer.floor.rooms.fittings import Point
from renderer.floor.rooms.room import Room
from renderer.lengths import parse_length, within
from renderer.text.tile import Tile


class Options(TypedDict, total=False):
    """As typed on the command line. None leaves the design's value in place."""

    tile: str | None
    rules: str | None
    symmetry: str | None
    grid: str | Size | None
    ring: str | Size | None
    room: str | Room | None
    lay: str | None
    seed: int | None
    bond: str | None
    offset: str | float | None
    angle: float | str | None
    start: Point | None
    no_border: bool | None
    tile_size: str | None
    shape: str | None
    grout: str | None
    wall_gap: str | None
    units: str | None
    pigments: StrPath | Mapping[str, str] | None
    palette: str | None
    colorway: str | None
    ink: str | None
    ground: str | None
    grout_color: str | None
    font: StrPath | None
    # Only Python has these. Each of `tiles` takes the place of the tile that has its name.
    title: str | None
    description: str | None
    tags: Sequence[str] | None
    style: Style | None
    layout: Layout | None
    tiles: Sequence[Tile] | None


SIZES = ("tile_size", "grout", "wall_gap")
_WHOLE_PARTS = ("layout", "style", "tiles", "tile")
_COLORS = ("colorway", "palette", "ink", "ground", "grout_color")


def given(options: Options) -> dict[str, Any]:
    expect_names("option", options, Options.__annotations__)
    return {name: value for name, value in options.items() if value is not None}


def changed(recipe: Recipe, options: Mapping[str, Any]) -> Recipe:
    for alternatives in (EXTENTS, ("palette", "colorway")):
        if len(both := [name for name in alternatives if name in options]) > 1:
            with option(both[1]):
                raise DesignError(f"does not go with {named(both[0])}; give one of them")
    for name in sorted(options, key=_turn_of):
        if name == "colorway":  # or a mistake in the design would be blamed on the option
            check_colors(recipe)
        with option(name):
            uncoloured = recipe.uncoloured
            if name in _COLORS:
                uncoloured = uncoloured or recipe
            elif uncoloured:
                uncoloured = (
                    None if name in _WHOLE_PARTS else _with(uncoloured, name, options[name])
                )
            recipe = replace(_with(recipe, name, options[name]), uncoloured=uncoloured)
    for name in options:
        with option(name):
            check_applies(name, recipe.layout)
    return recipe


def _turn_of(name: str) -> int:
    """Whole parts are put in first. Pigments come before any colour that may name one."""
    return 0 if name in _WHOLE_PARTS else {"pigments": 1, "colorway": 2}.get(name, 3)


def check_applies(name: str, layout: Layout) -> None:
    if name == "seed" and not layout.is_seeded:
        raise DesignError("applies only where the lay is random or match")
    if name in ("wall_gap", "start") and not layout.room:
        raise DesignError(NEEDS_A_ROOM)
    if name == "offset" and layout.bond != "brick":
        raise DesignError(f"applies only where the {named('bond')} is brick")
    if name == "lay" and layout.map:
        raise DesignError(MAP_PLACES_TILES)


def sized(style: Style, name: str, typed: str | float) -> Style:
    """With one of SIZES set from a length."""
    if name == "tile_size":
        width, height = parse_tile_size(typed)
        return replace(style, tile_mm=(width.mm, height.mm), imperial=width.imperial)
    mm = parse_length(typed).mm
    if name == "grout":
        return replace(style, grout_mm=within(mm, limits.GROUT_MM, "grout"))
    return replace(style, wall_gap_mm=within(mm, limits.WALL_GAP_MM, "a wall gap"))


def _with(recipe: Recipe, name: str, value: Any) -> Recipe:
    change = {name: value}
    if name in ("ink", "ground", "grout_color"):
        expect(value, str, name)
        recipe.style.rgb(value)
    if name in SIZES:
        is_sized = recipe.is_sized or name == "tile_size"
        return replace(recipe, style=sized(recipe.style, name, value), is_sized=is_sized)
    match name:
        case "rules":
            return recipe.with_tiles(lambda tile: replace(tile, rules=value))
        case "symmetry":
            return recipe.with_tiles(lambda tile: tile.with_symmetry(value))
        case "grid" | "ring" | "room":
            if name == "room" and isinstance(value, str) and recipe.layout.room:
                # Its doors and cutouts stay, but its diagonals were of other walls.
                change[name] = replace(recipe.layout.room, walls=value, diagonals=())
            change = dict.fromkeys(EXTENTS) | change
            return replace(recipe, layout=replace(recipe.layout, **change))
        case "no_border":
            return replace(recipe, layout=replace(recipe.layout, border=None)) if value else recipe
        case "lay" | "seed" | "bond" | "offset" | "angle" | "start":
            return replace(recipe, layout=replace(recipe.layout, **change))
        case "palette" | "pigments" | "grout_color" | "font" | "shape" | "units":
            return replace(recipe, style=replace(recipe.style, **change))
        case "colorway":
            from renderer.design.colorway import in_colorway

            return in_colorway(recipe, value)
        case "ground":
            recipe = recipe.with_tiles(lambda tile: replace(tile, ground=None))
            return replace(recipe, style=replace(recipe.style, ground=value))
        case "ink":
            return replace(
                recipe.with_tiles(_uninked), style=replace(recipe.style, ink=value, inks={})
            )
        case "layout":
            expect(value, Layout, name)
            names = {tile.name for tile in value.tiles()}
            spares = tuple(tile for tile in recipe.tiles if tile.name not in names)
            return replace(recipe, layout=value, tiles=spares)
        case "tile":
            tiles = {tile.name: tile for tile in recipe.tiles}
            if not isinstance(value, str) or value not in tiles:
                raise unknown("tile", value, tiles)
            # A border's tile stays a rectangle, though its field is of hexagons.
            style = replace(recipe.style, shape=tiles[value].shape.kind)
            alone = _with(recipe, "layout", Layout(tiles[value], grid=(1, 1)))
            return replace(alone, style=style)
        case "tiles":
            return _with_tiles(recipe, value)
    return replace(recipe, **change)


def _uninked(tile: Tile) -> Tile:
    layers = [replace(layer, ink=None, inks={}) for layer in tile.layers]
    return replace(tile, ink=None, inks={}, layers=layers)


def _with_tiles(recipe: Recipe, tiles: Sequence[Tile]) -> Recipe:
    expect(tiles, Sequence, "tiles")
    names = [tile.name for tile in recipe.tiles]
    for tile in tiles:
        expect(tile, Tile, "tiles")
        if tile.name not in names:
            raise unknown("tile", tile.name, names)
    by_name = {tile.name: tile for tile in tiles}
    return recipe.with_tiles(lambda tile: by_name.get(tile.name, tile))
