"""How a floor is made: its sizes in millimetres, its colours and its font."""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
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
    expect_color,
    parse_color,
    show_color,
)
from renderer.art.pigments import Pigments
from renderer.art.shapes import SHAPES, TileShape, parse_tile_size
from renderer.errors import (
    DesignError,
    choose,
    expect,
    expect_names,
    expect_path,
    key_name,
    located,
    quote,
)
from renderer.files import StrPath
from renderer.lengths import UNITS, within
from renderer.text.layer import Layer
from renderer.text.tile import Tile

Millimetres = Fraction | float
_NO_PIGMENTS = Pigments({})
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
    palettes: Mapping[str, Mapping[str, str]] = field(default_factory=dict, hash=False)  # its own
    pigments: StrPath | Mapping[str, str] | None = field(default=None, hash=False)
    ground: str | None = None
    grout_color: str | None = None
    font: StrPath | None = None
    imperial: bool = False  # how lengths are shown, where no room decides it
    units: str | None = None  # in which they are shown, however they were typed

    def __post_init__(self) -> None:
        super().__post_init__()
        with located(key="pigments"):
            object.__setattr__(self, "pigments", _pigments_of(self.pigments))
        object.__setattr__(self, "palettes", _own_palettes(self.palettes))
        with located(key="palette"):
            object.__setattr__(self, "palette", choose("palette", self.palette, self.palette_names))
        if self.units is not None:
            with located(key="units"):
                object.__setattr__(self, "units", choose("units", self.units, UNITS))
            object.__setattr__(self, "imperial", self.units == "imperial")
        with located(key="shape"):
            object.__setattr__(self, "shape", choose("shape", self.shape, SHAPES))
        with located(key="tile_mm"):
            width, height = self.tile_size
            object.__setattr__(self, "tile_mm", width if width == height else (width, height))
        for key, (bounds, what) in _SIZES.items():
            with located(key=key):
                object.__setattr__(self, key, within(getattr(self, key), bounds, what))
        expect_color(self.ground, "ground")
        expect_color(self.grout_color, "grout_color")
        if self.font is not None:
            expect_path(self.font, "font")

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

    @property
    def pigment_list(self) -> Pigments:
        """Its pigments, of which there may be none."""
        return self.pigments if isinstance(self.pigments, Pigments) else _NO_PIGMENTS

    @property
    def palette_names(self) -> list[str]:
        """Its own, and then those that every design has."""
        return list(dict.fromkeys([*self.palettes, *PALETTES]))

    def roles_of(self, palette: str) -> dict[str, RGB]:
        """Return the colours of a palette."""
        return {role: self.fixed_rgb(self._in_palette(palette, role)) for role in ROLES}

    def _in_palette(self, palette: str, role: str) -> str:
        own = self.palettes.get(palette)
        return own[role] if own else str(getattr(PALETTES[palette], role))

    def _fixed(self, color: str) -> str:
        """Follow a role to the colour or the pigment that it stands for."""
        color = {"ground": self.ground, "grout": self.grout_color}.get(color) or color
        return self._in_palette(self.palette, color) if color in ROLES else color

    def fixed_rgb(self, color: str) -> RGB:
        """Return a pigment's colour, or any other that is not a role's."""
        if color in ROLES:
            raise DesignError(f"{quote(color)} is a role; give a colour or a pigment")
        pigments = self.pigment_list
        name = pigments.named(color)
        return pigments.rgb(name) if name else parse_color(color, pigments)

    def rgb(self, color: str) -> RGB:
        return self.fixed_rgb(self._fixed(color))

    def label_of(self, color: str) -> str:
        """Return the pigment that a colour names or exactly matches, or else its #rrggbb."""
        pigments = self.pigment_list
        rgb = self.rgb(color)
        return pigments.named(self._fixed(color)) or pigments.of_color(rgb) or show_color(rgb)

    def ground_rgb(self, tile: Tile) -> RGB:
        return self.rgb(tile.ground or "ground")

    def ink_name(self, tile: Tile, char: str, layer: int = 0) -> str:
        """The colour or role that a typed character takes."""
        return self.ink_on(tile, tile.stack[layer], char)

    def ink_on(self, tile: Tile, layer: Layer, char: str) -> str:
        """The same for a layer that need not be in the tile yet."""
        own = layer.ink_of(char) or tile.ink_of(char)
        return own or self.ink_of(char) or role_of(char)

    def ink_rgb(self, tile: Tile, char: str, layer: int = 0) -> RGB:
        return self.rgb(self.ink_name(tile, char, layer))

    def uses(self, tile: Tile) -> Iterator[tuple[str, str]]:
        """Yield "Ground" or "Ink" for each use of a colour on a tile, with the colour."""
        if not (tile.bitmap and tile.bitmap.is_opaque):
            yield "Ground", tile.ground or "ground"
        for index, layer in enumerate(tile.stack):
            for char in layer.characters:
                yield "Ink", self.ink_name(tile, char, index)
            if layer.casing:
                yield "Ink", layer.casing

    def floor_uses(self, tiles: Iterable[Tile], grout: bool = True) -> list[tuple[str, str]]:
        """The same for a floor of these tiles: its grounds, then its inks, then its "Grout"."""
        uses = sorted((use for tile in tiles for use in self.uses(tile)), key=lambda use: use[0])
        return [*uses, ("Grout", "grout")] if self.grout and grout else uses

    def swatches(self, tiles: Iterable[Tile], grout: bool = True) -> dict[RGB, str]:
        """Each colour on a floor of these tiles, and what it is first used as."""
        swatches: dict[RGB, str] = {}
        for use, color in self.floor_uses(tiles, grout):
            swatches.setdefault(self.rgb(color), use)
        return swatches


def _pigments_of(given: StrPath | Mapping[str, str] | None) -> Pigments | None:
    if given is None or isinstance(given, Pigments):
        return given
    if isinstance(given, Mapping):
        return Pigments(given)
    if not isinstance(given, str | os.PathLike):
        raise DesignError(f"expected a file, or names and colours, not {type(given).__name__}")
    from renderer.art.pigment_files import read_pigments

    return read_pigments(given)


def _own_palettes(given: Mapping[str, Mapping[str, str]]) -> dict[str, dict[str, str]]:
    expect(given, Mapping, "palettes")
    with located(key="palettes"):
        limits.check(len(given), limits.OWN_PALETTES, "palettes", "define fewer")
    for name, palette in given.items():
        expect(name, str, "palettes")
        key = f"palettes.{key_name(name)}"
        expect(palette, Mapping, key)
        with located(key=key):
            expect_names("role", palette, ROLES)
            if not name.strip():
                raise DesignError("has no name; give it one")
            if missing := [role for role in ROLES if role not in palette]:
                raise DesignError(f"needs a colour for each role, and lacks {', '.join(missing)}")
            for role, color in palette.items():
                expect(color, str, role)
    return {name: {role: palette[role] for role in ROLES} for name, palette in given.items()}
