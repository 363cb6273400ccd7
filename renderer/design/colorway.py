"""A design in another palette, with its own colours moved too and all of them kept apart."""

from dataclasses import replace
from typing import Any

from renderer.art.catalogue import role_of
from renderer.art.colors import INK_ROLES, PALETTES, RGB, ROLES, Inks, parse_color, show_color
from renderer.art.shades import FAMILIES, apart, shades_of
from renderer.design.recipe import Recipe
from renderer.text.tile import Tile, refuse_bitmaps

_CLEARLY_APART = 18


def in_colorway(recipe: Recipe, palette: str) -> Recipe:
    refuse_bitmaps(recipe.layout.tiles(), "a colorway")
    old, bare = recipe.style, replace(recipe.style, palette=palette, ground=None, grout_color=None)
    if bare.palette == old.palette:
        return recipe
    moved = _moved_colors(recipe, bare.palette)

    def written(color: RGB, roles: tuple[str, ...]) -> str:
        """By a role where one has it, so that it goes on following the palette."""
        return next((role for role in roles if bare.rgb(role) == color), show_color(color))

    def renamed(name: str | None) -> str | None:
        if name in (None, "ground", "grout") or old.rgb(name) not in moved:
            return name
        is_ground = old.rgb(name) == old.rgb("ground")
        return "ground" if is_ground else written(moved[old.rgb(name)], INK_ROLES)

    def inks(colors: Inks) -> dict[str, Any]:
        return {
            "ink": renamed(colors.ink),
            "inks": {key: renamed(c) for key, c in colors.inks.items()},
        }

    def recoloured(tile: Tile) -> Tile:
        layers = [
            replace(layer, casing=renamed(layer.casing), **inks(layer)) for layer in tile.layers
        ]
        return replace(tile, ground=renamed(tile.ground), layers=layers, **inks(tile))

    shared = inks(old)
    typed_layers = (layer for tile in recipe.tiles for layer in tile.stack)
    typed_roles = {role_of(char) for layer in typed_layers for char in layer.characters}
    for role in INK_ROLES if old.ink is None else ():  # characters that take the palette's own ink
        if role in typed_roles and renamed(role) != role and role not in map(str.lower, old.inks):
            shared["inks"][role] = renamed(role)
    for key, role in (("ground", "ground"), ("grout_color", "grout")):
        color = moved.get(old.rgb(role), bare.rgb(role))
        shared[key] = None if color == bare.rgb(role) else written(color, INK_ROLES)
    return replace(recipe.with_tiles(recoloured), style=replace(bare, **shared))


def _moved_colors(recipe: Recipe, palette: str) -> dict[RGB, RGB]:
    style = recipe.style
    before, after = (
        {r: parse_color(getattr(PALETTES[p], r)) for r in ROLES} for p in (style.palette, palette)
    )
    if style.ground and style.ground not in ROLES:
        before["ground"] = style.rgb("ground")
    if style.grout_color and style.rgb("grout") not in style.swatches(recipe.tiles, grout=False):
        before["grout"] = style.rgb("grout")

    def roles_like(color: RGB) -> list[str]:
        roles = (role for role in ROLES if role != "grout" or color == before["grout"])
        return sorted(roles, key=lambda role: apart(before[role], color))

    moved: dict[RGB, RGB] = {}
    for color in sorted(
        style.swatches(recipe.tiles), key=lambda each: apart(before[roles_like(each)[0]], each)
    ):
        targets = [after[role] for role in roles_like(color)]
        # A role keeps its hue before its shade; any other colour would sooner take a free role.
        candidates = [targets[0], *(shades_of(targets[0]) if color in before.values() else targets)]
        candidates += [shade for target in targets for shade in (target, *shades_of(target))]
        candidates += [
            shade for other in FAMILIES.values() for shade in shades_of(parse_color(other))
        ]
        moved[color] = _most_distinct(color, candidates, moved)
    return moved


def _most_distinct(color: RGB, candidates: list[RGB], moved: dict[RGB, RGB]) -> RGB:
    """The first that is as far from every other colour as it has to be, or else the furthest."""
    needed = {theirs: min(apart(color, other), _CLEARLY_APART) for other, theirs in moved.items()}

    def distinctness(new: RGB) -> float:
        return min((apart(new, theirs) / least for theirs, least in needed.items()), default=1)

    return next((new for new in candidates if distinctness(new) >= 1), None) or max(
        candidates, key=distinctness
    )
