"""Smaller and recoloured versions of a design."""

import math
from dataclasses import replace

from renderer.design.design import Design
from renderer.plan.colors import PALETTES, ROLES, parse_color
from renderer.plan.geometry import largest_cell
from renderer.plan.style import Colors
from renderer.text.floor import Floor

_SMALLEST_CELL, _LARGEST_CELL = 2, 160


def shrunk(design: Design, pixels: int) -> tuple[Design, int]:
    """The design and a cell size to fit `pixels`; only its corner, if the whole would be a blur."""
    most = max(1, pixels // (_SMALLEST_CELL * design.floor.side))
    if max(design.floor.size) > most:
        corner = [row[:most] for row in design.floor.rows[:most]]
        corner = corner if any(map(any, corner)) else [design.floor.tiles[:1]]
        design = replace(design, floor=Floor(corner), room=None)
    return design, largest_cell(design.plan, pixels, _LARGEST_CELL)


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

    def recoloured(colors: Colors) -> Colors:
        ground = colors.ground and role(colors.ground, list(roles))
        visible = [name for name in roles if name != (ground or "ground")]
        return Colors(
            ground=ground,
            ink=colors.ink and role(colors.ink, visible),
            inks={chars: role(color, visible) for chars, color in colors.inks.items()},
        )

    tiles = {name: recoloured(colors) for name, colors in style.tiles.items()}
    shared = vars(recoloured(style))
    style = replace(style, palette=palette, grout_color=None, tiles=tiles, **shared)
    return replace(design, style=style)
