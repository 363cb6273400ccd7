"""One text floor against another."""

from itertools import zip_longest

from renderer.art.characters import composed
from renderer.compare.report import MOST_DIFFERENCES, Comparison, Difference, Kind
from renderer.errors import DesignError
from renderer.text.floor import Floor
from renderer.text.pattern import unfenced


def compare_text(floor: Floor, has_grout: bool, text: str) -> Comparison:
    """Blanks at the end of a line, and empty lines round the floor, make no difference."""
    own = [line.rstrip() for line in floor.lines(has_grout)]
    lines = [line.rstrip() for line in composed(unfenced(text)).rstrip().split("\n")]
    given, right = (next((n for n, line in enumerate(it) if line), 0) for it in (lines, own))
    lines = lines[max(given - right, 0) :]  # counted to the first line with anything on it
    _check_grid(floor, has_grout, lines, own)
    pitch, (columns, rows) = floor.side + has_grout, floor.size
    differences: list[Difference] = []
    for y, pair in enumerate(zip_longest(own, lines, fillvalue="")):
        for x, (expected, found) in enumerate(zip_longest(*pair, fillvalue=" ")):
            if expected != found and len(differences) < MOST_DIFFERENCES:
                column, row = min(x // pitch, columns - 1), min(y // pitch, rows - 1)
                kind: Kind = "character" if floor.rows[row][column] else "hole"
                if has_grout and not (x % pitch and y % pitch):
                    kind = "grout"
                tile = (column + 1, row + 1)
                differences.append(Difference(y + 1, x + 1, expected, found, kind, tile))
    return Comparison(floor.cell_count, 0, differences, lines, len(differences) < MOST_DIFFERENCES)


def _check_grid(floor: Floor, has_grout: bool, lines: list[str], own: list[str]) -> None:
    size = (max(map(len, lines)), len(lines))
    (columns, odd_columns), (rows, odd_rows) = (divmod(side - 1, floor.side + 1) for side in size)
    is_ruled = has_grout and lines[0] == ("+" + "-" * floor.side) * columns + "+" == lines[-1]
    if is_ruled and not odd_columns and not odd_rows and (columns, rows) != floor.size:
        raise DesignError(
            f"the text looks like a grid of {columns}x{rows}; compare it with that grid"
        )
    if any(own) and (2 * len(lines) < len(list(filter(None, own))) or not any(lines)):
        raise DesignError("holds too little text to be this floor; give what render prints")
