"""One text floor against another."""

from itertools import zip_longest

from renderer.compare.report import MOST_DIFFERENCES, Comparison, Difference, Kind
from renderer.errors import DesignError
from renderer.text.floor import Floor


def compare_text(floor: Floor, has_grout: bool, text: str) -> Comparison:
    """Blanks at the end of a line, and empty lines round the floor, make no difference."""
    own = [line.rstrip() for line in floor.lines(has_grout)]
    lines = [line.rstrip() for line in text.rstrip().split("\n")]
    given, right = (next((n for n, line in enumerate(it) if line), 0) for it in (lines, own))
    lines = lines[max(given - right, 0) :]  # counted to the first line with anything on it
    pitch, (columns, rows) = floor.side + has_grout, floor.size
    (across, odd), down = divmod(max(map(len, lines)) - 1, pitch), (len(lines) - 1) / pitch
    is_ruled = has_grout and lines[0] == ("+" + "-" * floor.side) * across + "+" == lines[-1]
    if is_ruled and not odd and down.is_integer() and (across, down) != floor.size:
        grid = f"{across}x{down:.0f}"
        raise DesignError(f"the text looks like a grid of {grid}; compare it with that grid")
    if any(own) and (2 * len(lines) < len(list(filter(None, own))) or not any(lines)):
        raise DesignError("holds too little text to be this floor; give what render prints")
    differences: list[Difference] = []
    for y, pair in enumerate(zip_longest(own, lines, fillvalue="")):
        for x, (expected, found) in enumerate(zip_longest(*pair, fillvalue=" ")):
            if expected != found and len(differences) < MOST_DIFFERENCES:
                column, row = min(x // pitch, columns - 1), min(y // pitch, rows - 1)
                within: Kind = "character" if floor.rows[row][column] else "hole"
                kind = "grout" if has_grout and not (x % pitch and y % pitch) else within
                tile = (column + 1, row + 1)
                differences.append(Difference(y + 1, x + 1, expected, found, kind, tile))
    return Comparison(floor.cell_count, 0, differences, lines, len(differences) < MOST_DIFFERENCES)
