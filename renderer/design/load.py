"""Opening pattern and design files."""

from collections.abc import Callable
from pathlib import Path
from typing import Unpack

from renderer import limits
from renderer.design.blocks import Block, find_blocks
from renderer.design.design import Design
from renderer.design.laying import Laying
from renderer.design.options import Options, Settings
from renderer.design.schema import DesignTable, TileTable
from renderer.design.styling import read_style, unused_inks
from renderer.errors import DesignError, choose, key_name, located
from renderer.files import StrPath, read_text
from renderer.text.canvas import draw
from renderer.text.pattern import Pattern, parse_pattern, unfenced
from renderer.text.rules import RULES
from renderer.text.tile import SYMMETRIES, Tile


def load(path: StrPath, **options: Unpack[Options]) -> Design:
    """Read a design (.toml) or a pattern (anything else). Options override its own values."""
    with located(str(path)):
        text = read_text(path)
    return parse(text, str(path), options)


def parse(
    text: str, file: str, options: Options, on_progress: Callable[[float], None] | None = None
) -> Design:
    """The design that `text` describes. The name `file` tells its kind and default title."""
    is_design = Path(file).suffix.lower() == ".toml"
    with located(file):
        if is_design:
            table, blocks = _design_table(unfenced(text))
        else:
            table, blocks = DesignTable({"field": TileTable(text)}), {text: Block(text, 1, 1)}
    settings = Settings(file, options, on_progress)
    tiles: dict[str, Tile] = {}
    typed_at: dict[str, str] = {}
    for name, entry in table.tiles.items():
        place = f"{file}: tiles.{key_name(name)}" if is_design else file
        pattern, place = _read_pattern(entry, blocks, place)
        typed_at = {char: f"{place}, {at}" for char, at in pattern.typed_at.items()} | typed_at
        tiles[name] = _make_tile(name, pattern, table, settings)
        with located(file):
            cells = sum(tile.side**2 for tile in tiles.values())
            limits.check(cells, limits.DESIGN_CELLS, "cells in all tiles", "use fewer tiles")
    laying = Laying(table, tiles, read_style(table, settings), settings)
    warnings = [f"{file}: {warning}" for warning in unused_inks(laying.style, tiles)]
    # A file's name can hold bytes that are not text.
    stem = Path(file).stem.encode(errors="replace").decode()
    return Design(
        laying.floor(),
        laying.style,
        title=" ".join((table.title or "").split()) or stem,
        description=table.description.strip(),
        tags=tuple(dict.fromkeys(filter(None, map(str.strip, table.tags)))),
        room=laying.room,
        typed_at=typed_at,
        warnings=tuple(warnings),
    )


def _design_table(text: str) -> tuple[DesignTable, dict[str, Block]]:
    from renderer.design.toml import parse_design

    table = parse_design(text)
    if not table.tiles:
        raise DesignError("the design has no tiles; add [tiles.field] with a pattern")
    limits.check(len(table.tiles), limits.DESIGN_TILES, "kinds of tile", "use fewer")
    return table, find_blocks(text)


def _read_pattern(entry: TileTable, blocks: dict[str, Block], place: str) -> tuple[Pattern, str]:
    """The tile's cells, and the place that their line numbers belong to."""
    if (entry.pattern is None) == (entry.draw is None):
        raise DesignError(f"{place}: needs a pattern or draw commands, and only one of them")
    key = "pattern" if entry.draw is None else "draw"
    typed = getattr(entry, key)
    if typed not in blocks:
        place += f".{key}"
    text, line, column = blocks.get(typed, (typed, 1, 1))
    with located(place):
        return parse_pattern(text, line, column) if key == "pattern" else draw(text, line), place


def _make_tile(name: str, pattern: Pattern, table: DesignTable, settings: Settings) -> Tile:
    def read(key: str, choices: list[str]) -> str:
        own = getattr(table.tiles[name], key)
        shared = settings.get(key, key, getattr(table, key))
        setting = settings.get(key, f"tiles.{key_name(name)}.{key}", own) or shared
        return setting.read(lambda typed: choose(key, typed, choices), choices[0])

    make = SYMMETRIES[read("symmetry", list(SYMMETRIES))]
    return make(pattern.rows, read("rules", list(RULES)), name)
