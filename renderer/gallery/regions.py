"""A design as regions of colour that a page can change, without drawing anything itself.

Its drawings are made once, with a key colour for each region. The page exchanges those.
"""

import random
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from renderer.art.colors import RGB, mixed, show_color
from renderer.art.shades import apart
from renderer.design.colors import with_colors
from renderer.design.colorway import colorway_moves, nearest_pigments
from renderer.design.design import Design
from renderer.design.writing import write_recipe
from renderer.faces.coats import coats_of
from renderer.faces.style import Style
from renderer.floor.plan import Plan
from renderer.output.raster.shares import shares_of
from renderer.output.vector.svg import write_svg
from renderer.text.tile import Tile

_GROUT = "grout"


class Region(NamedTuple):
    """All of a floor that has one colour. The grout is always a region of its own."""

    id: str  # in an address: its colour's label, or "grout"
    name: str  # "Ground", "Ink 2" or "Grout"; empty if it is wholly covered
    label: str  # its pigment's name, or #rrggbb
    color: RGB
    key: RGB


class Paint(NamedTuple):
    """A colour in a drawing: that of one region, or a tint of it over another."""

    region: int
    beneath: int
    share: float


@dataclass(frozen=True, kw_only=True)
class _KeyedStyle(Style):
    """A style that gives each region its key colour."""

    original: Style
    keys: dict[str, RGB] = field(hash=False)

    def rgb(self, color: str) -> RGB:
        return self.keys.get(_id_of(color, self.original)) or self.original.rgb(color)


def _id_of(color: str, style: Style) -> str:
    return _GROUT if color == _GROUT else style.label_of(color)


class Regions:
    def __init__(self, design: Design) -> None:
        self._design = design
        style, tiles = design.style, design.plan.tiles
        # What shows through a bitmap is baked into it.
        seen_through = (tile for tile in tiles if tile.bitmap and not tile.bitmap.is_opaque)
        baked = {_id_of(tile.ground or "ground", style) for tile in seen_through}
        first_uses: dict[str, tuple[str, str]] = {}
        for use, color in style.floor_uses(tiles):
            if (id := _id_of(color, style)) not in baked:
                first_uses.setdefault(id, (use, color))

        # Diagonals overlap in the order of their colours, so keys are in the same order.
        by_color = sorted(first_uses, key=lambda id: style.rgb(first_uses[id][1]))
        keys = dict(zip(by_color, _key_colors(len(by_color), style), strict=True))
        own = {each.name: getattr(style, each.name) for each in fields(Style)}
        self._keyed = _KeyedStyle(**own, original=style, keys=keys)
        self.shares = {tile: shares_of(tile, self._keyed) for tile in tiles}

        showing = {key for shares in self.shares.values() for key in shares}
        names = _names({id: use for id, (use, _) in first_uses.items() if keys[id] in showing})
        names[_GROUT] = "Grout"
        self.every = [
            Region(id, names.get(id, ""), style.label_of(color), style.rgb(color), keys[id])
            for id, (_, color) in first_uses.items()
        ]

    @cached_property
    def paints(self) -> dict[RGB, Paint]:
        """What each colour in a keyed drawing stands for."""
        numbers = {region.key: number for number, region in enumerate(self.every)}
        paints = {key: Paint(number, number, 1) for key, number in numbers.items()}
        for tile in self._design.plan.tiles:
            ground = self._keyed.ground_rgb(tile)
            for coat in coats_of(tile, self._keyed):
                if coat.ink in numbers and ground in numbers:
                    tint = Paint(numbers[coat.ink], numbers[ground], coat.share)
                    paints.setdefault(mixed(coat.ink, ground, coat.share), tint)
        return paints

    def nearest_paint(self, color: RGB) -> int:
        """Return the number of the paint that looks most like a colour, in the design's own."""

        def distance(paint: Paint) -> float:
            ink, beneath = self.every[paint.region].color, self.every[paint.beneath].color
            is_grout = self.every[paint.region].id == _GROUT  # which no face has, unless it must
            return apart(mixed(ink, beneath, paint.share), color) + is_grout

        distances = list(map(distance, self.paints.values()))
        return distances.index(min(distances))

    def drawing(self, plan: Plan, title: str) -> str:
        """Return an SVG in the key colours."""
        file = BytesIO()
        write_svg(plan, self._keyed, title, file)
        return file.getvalue().decode()

    def design_file(self, folder: Path) -> str:
        """Return the design's TOML in the key colours."""
        style, keys = self._design.style, self._keyed.keys

        def keyed(color: str) -> str:
            key = keys.get(_id_of(color, style))
            return show_color(key) if key else color

        recipe = with_colors(self._design.pinned, keyed)
        if _GROUT in keys:
            recipe = replace(recipe, style=replace(recipe.style, grout_color=keyed(_GROUT)))
        return write_recipe(recipe, folder)

    def colorways(self) -> dict[str, list[str]]:
        """Return each region's label in each palette, the design's own being the first."""
        recipe, style = self._design.recipe, self._design.style
        colorways = {style.palette: [region.label for region in self.every]}
        has_bitmap = any(tile.bitmap for tile in recipe.tiles)
        for palette in () if has_bitmap else style.palette_names:
            if palette not in colorways:
                colorways[palette] = self._labels(colorway_moves(recipe, palette), palette)
        return colorways

    def in_pigments(self) -> list[str]:
        """Return each region's label, once every ink has moved to the nearest pigment."""
        style = self._design.style
        inks = {region.color: region.color for region in self.every if region.id != _GROUT}
        moves = {color: new for color, new in nearest_pigments(style, inks).items() if color != new}
        return self._labels(moves, style.palette)

    def _labels(self, moves: dict[RGB, RGB], palette: str) -> list[str]:
        style = self._design.style
        labels = []
        for region in self.every:
            stays = region.color not in moves or (region.id == _GROUT and palette == style.palette)
            labels.append(
                region.label if stays else style.label_of(show_color(moves[region.color]))
            )
        return labels

    def shares_on(self, tile: Tile) -> list[tuple[int, float]]:
        """Return the number of each region on a tile and its share, the largest first."""
        shares = self.shares[tile]
        found = [(n, shares[each.key]) for n, each in enumerate(self.every) if each.key in shares]
        return sorted(found, key=lambda pair: -pair[1])


def _names(uses: dict[str, str]) -> dict[str, str]:
    """Number the grounds and the inks, where there are several."""
    names = {}
    for id, use in uses.items():
        alike = [other for other in uses if uses[other] == use]
        names[id] = f"{use} {alike.index(id) + 1}" if len(alike) > 1 else use
    return names


def _key_colors(count: int, style: Style) -> list[RGB]:
    """Return colours in order that stand for nothing else in a design."""
    taken = set(map(style.pigment_list.rgb, style.pigment_list))
    taken.update(color for palette in style.palettes for color in style.roles_of(palette).values())
    numbers = random.Random(0).sample(range(2**24), count + len(taken))
    colors = [(number >> 16, number >> 8 & 255, number & 255) for number in numbers]
    return sorted([color for color in colors if color not in taken][:count])
