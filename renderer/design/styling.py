"""From a design's [size] and [colors] tables to a Style."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction

from renderer import limits
from renderer.design.options import Setting, Settings
from renderer.design.schema import DesignTable, TileColorsTable
from renderer.errors import choose, key_name, located
from renderer.plan.colors import DEFAULT_PALETTE, PALETTES, check_color
from renderer.plan.lengths import Length, parse_length, parse_square, within
from renderer.plan.style import Colors, Style


def read_length(
    setting: Setting,
    default_mm: Fraction | float,
    bounds: tuple[int, int],
    what: str,
    parse: Callable[[str], Length] = parse_length,
) -> Length:
    length = setting.read(parse, f"{default_mm}mm")
    with located(setting.place):
        within(length.mm, bounds, what)
    return length


def read_style(table: DesignTable, settings: Settings) -> Style:
    tile_size = settings.get("tile_size", "size.tile", table.size.tile)
    grout = settings.get("grout", "size.grout", table.size.grout)
    tile = read_length(tile_size, Style.tile_mm, limits.TILE_MM, "a tile", parse_square)
    joint = read_length(grout, Style.grout_mm, limits.GROUT_MM, "grout")
    with located((grout or tile_size).place):
        sized = Style(tile_mm=tile.mm, grout_mm=joint.mm, imperial=tile.imperial)
    colors = _read_colors(table.colors, "colors", settings)
    return replace(
        sized,
        palette=settings.get("palette", "palette", table.palette).read(
            lambda name: choose("palette", name, PALETTES), DEFAULT_PALETTE
        ),
        ground=colors.ground,
        ink=colors.ink,
        inks=colors.inks,
        grout_color=_read_color(settings.get("grout_color", "colors.grout", table.colors.grout)),
        tiles={
            name: _read_colors(tile.colors, f"tiles.{key_name(name)}.colors", settings)
            for name, tile in table.tiles.items()
        },
        font=settings.options.get("font"),
    )


def _read_colors(table: TileColorsTable, key: str, settings: Settings) -> Colors:
    ink = settings.get("ink", f"{key}.ink", table.ink)
    inks = {
        chars: settings.own(f"{key}.inks.{key_name(chars)}", color).read(check_color)
        for chars, color in table.inks.items()
    }
    return Colors(
        ground=_read_color(settings.get("ground", f"{key}.ground", table.ground)),
        ink=_read_color(ink),
        inks={} if ink.is_option else inks,
    )


def _read_color(setting: Setting) -> str | None:
    return setting.read(check_color) if setting else None
