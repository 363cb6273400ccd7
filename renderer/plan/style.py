"""How a floor is made: its sizes in millimetres, its colours and its font."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from renderer import limits
from renderer.errors import DesignError, choose
from renderer.files import StrPath
from renderer.plan.colors import (
    DEFAULT_PALETTE,
    INK_ROLES,
    PALETTES,
    RGB,
    ROLES,
    check_color,
    parse_color,
    role_of,
)
from renderer.plan.lengths import show_length, within
from renderer.text.characters import composed
from renderer.text.floor import Floor
from renderer.text.tile import Tile


@dataclass(frozen=True, kw_only=True)
class Colors:
    """Each is a colour or a palette's role. A key of `inks` is a role, or lists characters."""

    ground: str | None = None
    ink: str | None = None
    inks: Mapping[str, str] = field(default_factory=dict)

    def named(self) -> Iterator[str]:
        return (color for color in (self.ground, self.ink, *self.inks.values()) if color)

    def ink_of(self, char: str) -> str | None:
        # The shortest key wins, so one character can be an exception to its group.
        keys = [key for key in self.inks if char in characters_of(key)]
        keys = keys or [key for key in self.inks if key.lower() == role_of(char)]
        return self.inks[min(keys, key=len)] if keys else self.ink


def characters_of(key: str) -> str:
    """The characters that a key of `inks` lists; none, if it names a role."""
    if key.lower() in ("ground", "grout"):
        raise DesignError(f"{key} is not an ink; give its colour beside inks, not in it")
    return "" if key.lower() in INK_ROLES else composed(key)


@dataclass(frozen=True, kw_only=True)
class Style(Colors):
    tile_mm: Fraction | float = 200
    grout_mm: Fraction | float = 3
    palette: str = DEFAULT_PALETTE
    grout_color: str | None = None
    tiles: Mapping[str, Colors] = field(default_factory=dict)  # own colours, by tile name
    font: StrPath | None = None
    imperial: bool = False  # how lengths are shown

    def __post_init__(self) -> None:
        object.__setattr__(self, "palette", choose("palette", self.palette, PALETTES))
        if self.grout > self.tile / 2:
            raise DesignError(
                f"grout of {show_length(self.grout)} is more than half of a "
                f"{show_length(self.tile)} tile; use thinner grout"
            )
        check_color(self.grout_color or "grout")
        for colors in (self, *self.tiles.values()):
            for key in colors.inks:
                characters_of(key)
            for color in colors.named():
                check_color(color)

    @property
    def tile(self) -> Fraction:
        return within(self.tile_mm, limits.TILE_MM, "a tile")

    @property
    def grout(self) -> Fraction:
        return within(self.grout_mm, limits.GROUT_MM, "grout")

    def rgb(self, color: str) -> RGB:
        color = {"ground": self.ground, "grout": self.grout_color}.get(color) or color
        return parse_color(getattr(PALETTES[self.palette], color) if color in ROLES else color)

    def ground_rgb(self, tile: Tile) -> RGB:
        return self.rgb(self.tiles.get(tile.name, _NO_COLORS).ground or "ground")

    def ink_rgb(self, tile: Tile, char: str) -> RGB:
        own = self.tiles.get(tile.name, _NO_COLORS)
        return self.rgb(own.ink_of(char) or self.ink_of(char) or role_of(char))

    def swatches(self, floor: Floor) -> dict[RGB, str]:
        """Each colour on the floor, and what it is first used as."""
        uses = [(self.ground_rgb(tile), "Ground") for tile in floor.kinds]
        for tile in floor.kinds:
            typed = dict.fromkeys(cell.char for cell in tile.spelling if cell.char != " ")
            uses += [(self.ink_rgb(tile, char), "Ink") for char in typed]
        if self.grout:
            uses.append((self.rgb("grout"), "Grout"))
        first_uses = dict(reversed(uses))
        return {color: first_uses[color] for color, _ in uses}


_NO_COLORS = Colors()
