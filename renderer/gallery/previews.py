"""Smaller and recoloured versions of a design."""

import math
from dataclasses import replace
from typing import Any

from renderer.art.colors import PALETTES, ROLES, Inks, parse_color
from renderer.design.design import Design
from renderer.output.scale import largest_scale
from renderer.text.floor import Floor
from renderer.text.tile import Tile

_SMALLEST_CELL, _LARGEST_CELL = 2, 160


def shrunk(design: Design, pixels: int) -> tuple[Design, int]:
    """The design and a cell size to fit `pixels`; only its corner, if the whole would be a blur."""
    most = max(1, pixels // (_SMALLEST_CELL * design.floor.side))
    if max(design.plan.size) / design.plan.tile > most + 1:
        corner = [row[:most] for row in design.floor.rows[:most]]
        corner = corner if any(map(any, corner)) else [design.floor.laid[:1]]
        design = Design(Floor(corner), design.style)
    return design, largest_scale(design.plan, pixels, _LARGEST_CELL).cell


def in_palette(design: Design, palette: str) -> Design:
    """A colourway. Each of the design's own colours takes the role that it most resembles."""
    style = design.style
    if palette == style.palette:
        return design
    roles = {role: parse_color(getattr(PALETTES[style.palette], role)) for role in ROLES}
    del roles["grout"]
    if style.ground and style.ground not in ROLES:
        roles["ground"] = style.rgb("ground")

    def role(color: str, choices: list[str]) -> str:
        if color in ROLES:
            return color
        return min(choices, key=lambda name: math.dist(roles[name], style.rgb(color)))

    def inks(colors: Inks, ground: str | None) -> dict[str, Any]:
        visible = [name for name in roles if name != (ground or "ground")]
        return {
            "ink": colors.ink and role(colors.ink, visible),
            "inks": {chars: role(color, visible) for chars, color in colors.inks.items()},
        }

    def recoloured(tile: Tile) -> Tile:
        ground = tile.ground and role(tile.ground, list(roles))
        layers = [replace(layer, **inks(layer, "")) for layer in tile.layers]
        return replace(tile, ground=ground, layers=layers, **inks(tile, ground))

    ground = style.ground and role(style.ground, list(roles))
    new = replace(style, palette=palette, ground=ground, grout_color=None, **inks(style, ground))
    recipe = replace(design.recipe.with_tiles(recoloured), style=new, uncoloured=design.recipe)
    return Design.of(recipe, {})
