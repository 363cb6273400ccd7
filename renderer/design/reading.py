"""From a design's TOML to its recipe."""

import math
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from renderer import limits
from renderer.design.folder import file_in
from renderer.design.options import check_applies, sized
from renderer.design.recipe import Recipe
from renderer.design.schema import DesignTable, FloorTable, LayerTable, TileTable
from renderer.design.source import Source
from renderer.design.toml import parse_design
from renderer.errors import DesignError, choose, key_name, located, unknown
from renderer.faces.style import Style
from renderer.floor.borders import Border
from renderer.floor.layout import NEEDS_A_ROOM, Layout, check_stock
from renderer.floor.lays import parse_map
from renderer.floor.rooms.fittings import Cutout, Diagonal, Door
from renderer.floor.rooms.room import Room
from renderer.text.canvas import run_commands
from renderer.text.layer import SYMMETRIES, Layer
from renderer.text.pattern import Origin, Pattern, parse_pattern
from renderer.text.rules import RULES
from renderer.text.tile import Tile

# Where a file gives each value that can keep a floor from being laid.
FILE_KEYS = {key: f"floor.{key}" for key in vars(FloorTable())} | {
    "grout": "size.grout",
    "tile_size": "size.tile",
    "shape": "size.shape",
}
_STOCK_UNUSED = "applies only to a field tile whose lay is match"


def read_recipe(
    source: Source, file: str | None, folder: Path | None, title: str, options: Collection[str]
) -> Recipe:
    """`options` names those that will follow, which can give a use to a key that has none."""
    table = parse_design(source)
    if not table.tiles:
        raise DesignError("the design has no tiles; add [tiles.field] with a pattern")
    limits.check(len(table.tiles), limits.DESIGN_TILES, "kinds of tile", "use fewer")
    for key, choices in (("rules", RULES), ("symmetry", SYMMETRIES)):
        with located(key=key):
            if getattr(table, key) is not None:
                choose(key, getattr(table, key), choices)
    tiles, cells = {}, 0
    for name in table.tiles:
        tiles[name] = tile = _Reader(source, file, folder).tile(name, table)
        cells += math.prod(tile.grid) * len(tile.stack)
        limits.check(cells, limits.DESIGN_CELLS, "cells in all tiles and layers", "use fewer")
    layout = _layout(table, tiles)
    _check_used(table, layout, options)
    title = (table.title or "").strip() or title
    return Recipe(
        layout,
        _style(table, folder, options),
        tuple(tiles.values()),
        title,
        table.description,
        tuple(table.tags),
        is_sized=table.size.tile is not None,
        folder=folder and folder.absolute(),
    )


def _present(**values: object) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value is not None}


@contextmanager
def _in_file(**keys: str) -> Iterator[None]:
    """Turn the name of a constructor's argument into the file's key for it."""
    try:
        yield
    except DesignError as error:
        argument, dot, rest = (error.key or "").partition(".")
        if argument in keys:
            error.key = keys[argument] + dot + rest
        raise


class _Reader:
    def __init__(self, source: Source, file: str | None, folder: Path | None) -> None:
        self._source = source
        self._file = file
        self._folder = folder

    def tile(self, name: str, table: DesignTable) -> Tile:
        entry, key = table.tiles[name], f"tiles.{key_name(name)}"
        with located(key=f"{key}.layers"):
            limits.check(len(entry.layers), limits.LAYERS, "layers", "use fewer")
        layers = [self._layer(each, f"{key}.layers[{n}]") for n, each in enumerate(entry.layers, 1)]
        with located(key=f"{key}.picture"):
            picture = None if entry.picture is None else file_in(self._folder, entry.picture)
        has_own = entry.pattern is not None or entry.draw is not None or not (layers or picture)
        rows, origin, size = self._pattern(entry, key) if has_own else (None, Origin(), None)
        keys = _present(
            rules=table.rules if entry.rules is None else entry.rules,
            symmetry=table.symmetry if entry.symmetry is None else entry.symmetry,
            picture=picture,
            stretch=entry.stretch,
            weight=entry.weight,
            price=entry.price,
            cells=entry.cells,
            size=None if entry.size is None else str(entry.size),
            pattern_size=size,
            **vars(entry.colors),
        )
        with located(key=key), _in_file(**{own: f"colors.{own}" for own in vars(entry.colors)}):
            return Tile(rows, name=name, layers=layers, origin=origin, **keys)

    def _layer(self, entry: LayerTable, key: str) -> Layer:
        keys = _present(**vars(entry) | {"pattern": None, "draw": None})
        if [entry.pattern, entry.draw, entry.path].count(None) != 2:
            cause = "needs a pattern or draw commands or a path, and only one of them"
            raise DesignError(cause, key=key)
        if entry.path is None:
            keys["pattern"], keys["origin"], keys["pattern_size"] = self._pattern(entry, key)
        else:
            block = self._source.block(f"{key}.path", entry.path)
            line = block.line if block else self._source.line_of(f"{key}.path")
            keys["origin"] = Origin(self._file, key, line or 1)
        with located(key=key):
            return Layer(**keys)

    def _pattern(self, entry: TileTable | LayerTable, key: str) -> Pattern:
        if (entry.pattern is None) == (entry.draw is None):
            raise DesignError("needs a pattern or draw commands, and only one of them", key=key)
        kind = "pattern" if entry.draw is None else "draw"
        with located(key=key):
            block = self._source.block(f"{key}.{kind}", getattr(entry, kind))
        text, line, column = block or (getattr(entry, kind), 1, 1)
        place = Origin(self._file, key)
        if not block:  # all its rows stand on one line of the file
            place = Origin(
                self._file, f"{key}.{kind}", key_line=self._source.line_of(f"{key}.{kind}")
            )
        try:
            rows, at, size = (
                parse_pattern(text, line, column) if kind == "pattern" else run_commands(text, line)
            )
        except DesignError as error:
            raise place.placed(error) from None
        return Pattern(
            rows, at._replace(file=place.file, key=place.key, key_line=place.key_line), size
        )


def _style(table: DesignTable, folder: Path | None, options: Collection[str]) -> Style:
    colors = table.colors
    pigments = None if "pigments" in options else table.pigments  # the option takes their place
    with located(key="pigments"):
        listed = file_in(folder, pigments) if isinstance(pigments, str) else pigments
    with _in_file(
        **{key: f"colors.{key}" for key in vars(colors)},
        grout_color="colors.grout",
        shape="size.shape",
        units="size.units",
    ):
        style = Style(
            ground=colors.ground,
            ink=colors.ink,
            inks=colors.inks,
            grout_color=colors.grout,
            palettes=table.palettes,
            pigments=listed,
            **_present(palette=table.palette, shape=table.size.shape, units=table.size.units),
        )
    for key, typed in _present(**vars(table.size) | {"shape": None, "units": None}).items():
        with located(key=f"size.{key}"):
            style = sized(style, "tile_size" if key == "tile" else key, typed)
    return style


def _layout(table: DesignTable, tiles: Mapping[str, Tile]) -> Layout:
    floor = table.floor

    def tile(key: str, name: str) -> Tile:
        if name not in tiles:
            with located(key=key):
                raise unknown("tile", name, tiles)
        return tiles[name]

    in_border = _present(**vars(floor.border)) if floor.border else {}
    names = [floor.field] if isinstance(floor.field, str) else floor.field
    if names is None and floor.map is None:
        names = [name for name in tiles if name not in in_border.values()] or list(tiles)
    stock = _present(**{name: entry.stock for name, entry in table.tiles.items()})
    for name, most in stock.items():
        with located(key=f"tiles.{key_name(name)}.stock"):
            check_stock(most)
            if name not in (names or ()):
                raise DesignError(_STOCK_UNUSED)
    with located(key="floor"):
        with located(key="map"):
            motif = None if floor.map is None else parse_map(floor.map, tiles)
        border = {key: tile(f"border.{key}", name) for key, name in in_border.items()}
        return Layout(
            [tile("field", name) for name in names or ()],
            map=motif,
            border=Border(**border) if border else None,
            stock=stock,
            **_present(
                grid=floor.grid,
                ring=floor.ring,
                room=_room(floor),
                lay=floor.lay,
                seed=floor.seed,
                bond=floor.bond,
                offset=floor.offset,
                angle=floor.angle,
                start=floor.start,
            ),
        )


def _room(floor: FloorTable) -> Room | None:
    fittings: dict[str, Any] = {"diagonals": [], "cutouts": [], "doors": []}
    for key, kind in (("diagonals", Diagonal), ("cutouts", Cutout), ("doors", Door)):
        for number, entry in enumerate(getattr(floor, key), 1):
            with located(key=f"{key}[{number}]"):
                keys = entry if isinstance(entry, dict) else vars(entry)
                arguments = {"from_" if name == "from" else name: keys[name] for name in keys}
                fittings[key].append(kind(**arguments))
        if fittings[key] and floor.room is None:
            raise DesignError(NEEDS_A_ROOM, key=key)
    try:
        return None if floor.room is None else Room(floor.room, **fittings)
    except DesignError as error:
        error.key = error.key or "room"
        raise


def _check_used(table: DesignTable, layout: Layout, options: Collection[str]) -> None:
    for key, value, excuse in (
        ("floor.lay", table.floor.lay, None),
        ("floor.seed", table.floor.seed, "lay"),
        ("floor.offset", table.floor.offset, "bond"),
        ("floor.start", table.floor.start, "room"),
        ("size.wall_gap", table.size.wall_gap, "room"),
    ):
        if value is not None and excuse not in options:
            with located(key=key):
                check_applies(key.partition(".")[2], layout)
    for name in layout.stock if layout.lay != "match" and "lay" not in options else ():
        raise DesignError(_STOCK_UNUSED, key=f"tiles.{key_name(name)}.stock")
