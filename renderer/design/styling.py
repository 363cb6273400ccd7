"""From a design's [size] and [colors] tables to a Style."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from fractions import Fraction

from renderer import limits
from renderer.design.options import Setting, Settings
from renderer.design.schema import DesignTable, TileColorsTable
from renderer.errors import choose, key_name, located, quote
from renderer.plan.colors import DEFAULT_PALETTE, PALETTES, check_color, role_of
from renderer.plan.lengths import Length, parse_length, parse_square, within
from renderer.plan.style import Colors, Style, characters_of
from renderer.text.pose import POSES
from renderer.text.tile import Tile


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
    with located(settings.own(f"{key}.inks", inks).place):
        for chars in inks:
            characters_of(chars)
    return Colors(
        ground=_read_color(settings.get("ground", f"{key}.ground", table.ground)),
        ink=_read_color(ink),
        inks={} if ink.is_option else inks,
    )


def _read_color(setting: Setting) -> str | None:
    return setting.read(check_color) if setting else None


def unused_inks(style: Style, tiles: Mapping[str, Tile]) -> Iterator[str]:
    """A warning for each key of `inks` that does not colour what it seems to."""
    owners: list[tuple[str, Colors, list[Tile]]] = [("colors", style, list(tiles.values()))]
    owners += [(f"tiles.{key_name(n)}.colors", style.tiles[n], [tiles[n]]) for n in tiles]
    for table, colors, own_tiles in owners:
        cells = [(cell.char, tile.rules) for tile in own_tiles for cell in tile.spelling]
        typed = {char for char, _ in cells}
        images = {rules.spell(char, pose): char for char, rules in cells for pose in POSES}
        for key in colors.inks:
            place, chars = f"{table}.inks.{key_name(key)}", characters_of(key)
            missed = [
                (char, images[char])
                for char in chars
                if char in images and char not in typed and images[char] not in chars
            ]
            if missed:
                shown, source = map(quote, missed[0])
                yield (
                    f"{place}: no tile has a typed {shown}; it is the image of a typed "
                    f"{source}, and takes that colour"
                )
            elif typed.isdisjoint(chars) and key.lower() not in map(role_of, typed - {" "}):
                yield f"{place}: no tile has a typed {quote(key)}, so this colours nothing"
