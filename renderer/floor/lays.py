"""Ways to lay tiles on a floor."""

import re
from collections.abc import Mapping, Sequence
from functools import cache

from renderer.errors import DesignError, about, plural, quote, unknown
from renderer.text.floor import Floor, Row, check_size
from renderer.text.tile import Laid, Tile

LAYS = ("straight", "turn", "checker", "random", "match")
_BLOCK_TURNS = ((0, 1), (3, 2))
_MAP_TURNS = {"0": 0, "1": 1, "2": 2, "3": 3, "90": 1, "180": 2, "270": 3}


def parse_size(text: str) -> tuple[int, int]:
    """Columns and rows, from text such as 4x3."""
    match = re.fullmatch(r"\s*([0-9]{1,12})\s*[xX×]\s*([0-9]{1,12})\s*", str(text))
    if not match:
        raise DesignError(f"{quote(text)} is not columns x rows; write two whole numbers, as 4x3")
    columns, rows = int(match[1]), int(match[2])
    check_size(columns, rows)
    return columns, rows


def lay(tiles: Sequence[Tile], how: str, columns: int, rows: int, seed: int = 0) -> Floor:
    """Any of LAYS but match, which takes a search."""
    check_size(columns, rows)
    count = len(tiles)

    def turned(index: int, turns: int) -> Laid:
        return Laid(tiles[index % count], turns)

    if how == "random":
        import random

        # Only random() is promised to give the same numbers in every Python.
        draw = random.Random(str(seed)).random
        ways = [turned(index, turns) for index in range(count) for turns in range(4)]
        return Floor([[ways[int(draw() * len(ways))] for _ in range(columns)] for _ in range(rows)])

    def place(x: int, y: int) -> Laid:
        if how == "turn":
            return turned(x // 2 + y // 2, _BLOCK_TURNS[y % 2][x % 2])
        if how == "checker":
            return turned(x + y, 0) if count > 1 else turned(0, (x + y) % 2)
        return turned(x, 0)

    across, down = range(min(columns, 2 * count)), range(min(rows, 2 * count))
    return repeated(Floor([[place(x, y) for x in across] for y in down]), columns, rows)


def block_of(tiles: Sequence[Tile], how: str) -> Floor:
    """Return the block that a straight, turn or checker lay repeats."""
    count = len(tiles)
    if how == "straight":
        return lay(tiles, how, count, 1)
    side = 2 * count if how == "turn" else max(count, 2)
    return lay(tiles, how, side, side)


def repeated(motif: Floor, columns: int, rows: int) -> Floor:
    check_size(columns, rows)
    widened = [(tuple(row) * (columns // len(row) + 1))[:columns] for row in motif.rows[:rows]]
    return Floor([widened[y % len(widened)] for y in range(rows)])


def parse_map(text: str, tiles: Mapping[str, Tile]) -> Floor:
    """A floor from rows of `name`, `name:turns` and `.` for a hole."""

    @cache
    def place(word: str) -> Laid | None:
        if word in tiles or word == ".":
            return Laid(tiles[word]) if word in tiles else None
        name, colon, turns = word.rpartition(":")
        if name not in tiles:
            raise unknown("tile", name if colon else word, tiles)
        if turns not in _MAP_TURNS:
            raise DesignError(f"{quote(word)} has no such turn; use 1, 2 or 3 quarter turns")
        return Laid(tiles[name], _MAP_TURNS[turns])

    rows: list[Row] = []
    for number, line in enumerate(filter(str.strip, text.split("\n")), 1):
        with about(f"row {number}"):
            rows.append([place(word) for word in line.split()])
            if len(rows[-1]) != len(rows[0]):
                raise DesignError(
                    f"has {plural(len(rows[-1]), 'place')} but row 1 has {len(rows[0])}; "
                    "mark holes with ."
                )
    if not any(map(any, rows)):
        raise DesignError("names no tile; write one row of tile names to a line")
    return Floor(rows)


def framed(field: Sequence[Row], columns: int, edge: Tile, corner: Laid) -> Floor:
    """The field, `columns` wide, in a band that is turned to follow each side."""
    top, right, bottom, left = (Laid(edge, turns) for turns in range(4))
    corners = [corner._replace(turns=turns) for turns in range(4)]
    return Floor(
        [
            (corners[0], *[top] * columns, corners[1]),
            *((left, *row, right) for row in field),
            (corners[3], *[bottom] * columns, corners[2]),
        ]
    )


def centred_on(rug: Floor, ground: Floor) -> Floor:
    x, y = ((outer - inner) // 2 for outer, inner in zip(ground.size, rug.size, strict=True))
    rows = list(ground.rows)
    for index, row in enumerate(rug.rows, y):
        rows[index] = (*rows[index][:x], *row, *rows[index][x + len(row) :])
    return Floor(rows)
