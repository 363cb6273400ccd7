"""How a floor is made: its sizes in millimetres, its colours and its font."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from renderer import limits
from renderer.art.catalogue import role_of
from renderer.art.colors import (
    DEFAULT_PALETTE,
    PALETTES,
    RGB,
    ROLES,
    Inks,
    check_color,
    parse_color,
)
from renderer.art.shapes import SHAPES, TileShape, parse_tile_size
from renderer.errors import choose, expect, located
from renderer.files import StrPath
from renderer.lengths import within
from renderer.text.tile import Tile

Millimetres = Fraction | float
_SIZES = {
    "grout_mm": (limits.GROUT_MM, "grout"),
    "wall_gap_mm": (limits.WALL_GAP_MM, "a wall gap"),
}


@dataclass(frozen=True, kw_only=True)
class Style(Inks):
    tile_mm: Millimetres | tuple[Millimetres, Millimetres] = 200  # or its width and height
    shape: str = "rectangle"
    grout_mm: Fraction | float = 3
    wall_gap_mm: Fraction | float = 6  # only rooms have one
    palette: str = DEFAULT_PALETTE
    ground: str | None = None
    grout_color: str | None = None
    font: StrPath | None = None
    imperial: bool = False  # how lengths are shown, where no room decides it

    def __post_init__(self) -> None:
        super().__post_init__()
        with located(key="palette"):
            object.__setattr__(self, "palette", choose("palette", self.palette, PALETTES))
        with located(key="shape"):
            object.__setattr__(self, "shape", choose("shape", self.shape, SHAPES))
        with located(key="tile_mm"):
            width, height = self.tile_size
            object.__setattr__(self, "tile_mm", width if width == height else (width, height))
        for key, (bounds, what) in _SIZES.items():
            with located(key=key):
                object.__setattr__(self, key, within(getattr(self, key), bounds, what))
        check_color(self.ground, "ground")
        check_color(self.grout_color, "grout_color")
        if self.font is not None and not isinstance(self.font, os.PathLike):
            expect(self.font, str, "font")

    @property
    def tile_size(self) -> tuple[Fraction, Fraction]:
        """The width and height of a tile that has no size of its own."""
        given: Any = self.tile_mm
        width, height = (
            given if isinstance(given, tuple | list) and len(given) == 2 else [given] * 2
        )
        return within(width, limits.TILE_MM, "a tile"), within(height, limits.TILE_MM, "a tile")

    def shape_of(self, tile: Tile, is_in_border: bool = False) -> TileShape:
        """Return a tile's shape in this style. A border is of rectangles, whatever it surrounds."""
        width, height = self.tile_size
        is_hexagon = self.shape == "hexagon" and not is_in_border
        if tile.size is not None:
            width, height = (length.mm for length in parse_tile_size(tile.size))
            is_hexagon = is_hexagon and width == height
        return TileShape.hexagon(width) if is_hexagon else TileShape.rectangle(width, height)

    @property
    def grout(self) -> Fraction:
        return Fraction(self.grout_mm)

    @property
    def wall_gap(self) -> Fraction:
        return Fraction(self.wall_gap_mm)

    def rgb(self, color: str) -> RGB:
        color = {"ground": self.ground, "grout": self.grout_color}.get(color) or color
        return parse_color(getattr(PALETTES[self.palette], color) if color in ROLES else color)

    def ground_rgb(self, tile: Tile) -> RGB:
        return self.rgb(tile.ground or "ground")

    def ink_name(self, tile: Tile, char: str, layer: int = 0) -> str:
        """The colour or role that a typed character takes."""
        own = tile.stack[layer].ink_of(char) or tile.ink_of(char)
        return own or self.ink_of(char) or role_of(char)

    def ink_rgb(self, tile: Tile, char: str, layer: int = 0) -> RGB:
        return self.rgb(self.ink_name(tile, char, layer))

    def swatches(self, tiles: Iterable[Tile], grout: bool = True) -> dict[RGB, str]:
        """Each colour on a floor of these tiles, and what it is first used as."""
        tiles = list(tiles)
        showing_ground = (tile for tile in tiles if not (tile.bitmap and tile.bitmap.is_opaque))
        uses = [(self.ground_rgb(tile), "Ground") for tile in showing_ground]
        for tile in tiles:
            for index, layer in enumerate(tile.stack):
                uses += [(self.ink_rgb(tile, char, index), "Ink") for char in layer.characters]
                uses += [(self.rgb(layer.casing), "Ink")] if layer.casing else []
        if self.grout and grout:
            uses.append((self.rgb("grout"), "Grout"))
        first_uses = dict(reversed(uses))
        return {color: first_uses[color] for color, _ in uses}
