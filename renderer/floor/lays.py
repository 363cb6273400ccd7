"""Ways to lay tiles on a floor."""

import re
from collections.abc import Mapping, Sequence
from functools import cache

from renderer.errors import DesignError, about, plural, quote, unknown
from renderer.text.floor import Floor, Row, check_size
from renderer.text.tile import Laid, Tile

LAYS = ("straight", "turn", "checker", "random", "match")
_BLOCK_TURNS = ((0, 1), (3, 2))
_MAP_ANGLES = {str(turns): 90 * turns for turns in range(4)} | {
    str(degrees): degrees for degrees in (60, 90, 120, 180, 240, 270, 300)
}


def parse_grid(text: str) -> tuple[int, int]:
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
    if how != "random":
        return repeated(block_of(tiles, how), columns, rows)
    import random

    # Only random() is promised to give the same numbers in every Python.
    draw = random.Random(str(seed)).random
    ways = [Laid.at_angle(tile, degrees) for tile in tiles for degrees in tile.shape.turns]
    return Floor([[ways[int(draw() * len(ways))] for _ in range(columns)] for _ in range(rows)])


def block_of(tiles: Sequence[Tile], how: str) -> Floor:
    """Return the block that a straight, turn or checker lay repeats."""
    count, shape = len(tiles), tiles[0].shape

    def phase(x: int, y: int) -> int:
        """Count so that neighbours differ: by twos for rectangles, by threes for hexagons."""
        return x - y // 2 - y if shape.is_hexagon else x + y

    def turned(x: int, y: int) -> Laid:
        if shape.is_hexagon:
            return Laid.at_angle(tiles[(x // 3 + y // 2) % count], 120 * (phase(x, y) % 3))
        turns = _BLOCK_TURNS[y % 2][x % 2] if shape.is_square else 2 * (phase(x, y) % 2)
        return Laid(tiles[(x // 2 + y // 2) % count], turns)

    def chequered(x: int, y: int) -> Laid:
        if count > 1:
            return Laid(tiles[phase(x, y) % count])
        return Laid.at_angle(tiles[0], shape.turns[(x + y) % 2])

    if how == "straight":
        return Floor([tiles])
    if how == "turn":
        place, columns, rows = turned, (3 if shape.is_hexagon else 2) * count, 2 * count
    else:
        side = max(count, 2)
        place, columns, rows = chequered, side, 2 * side if shape.is_hexagon else side
    return Floor([[place(x, y) for x in range(columns)] for y in range(rows)])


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
        if turns not in _MAP_ANGLES:
            raise DesignError(f"{quote(word)} has no such turn; use 1, 2 or 3 quarter turns")
        return Laid.at_angle(tiles[name], _MAP_ANGLES[turns])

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
