"""One text floor against another."""

from itertools import zip_longest

from renderer.art.characters import composed
from renderer.compare.report import Comparison, Difference, Kind
from renderer.errors import DesignError
from renderer.text.floor import Floor
from renderer.text.pattern import unfenced


def compare_text(floor: Floor, has_grout: bool, text: str) -> Comparison:
    """Blanks at the end of a line, and empty lines round the floor, make no difference."""
    own = [line.rstrip() for line in floor.lines(has_grout)]
    lines = [line.rstrip() for line in composed(unfenced(text)).rstrip().split("\n")]
    spare = _blank_lines(lines) - _blank_lines(own)
    lines, pitch = lines[max(spare, 0) :], floor.side + has_grout
    _check_grid(floor, has_grout, lines, own)
    differences = []
    for y, (right, given) in enumerate(zip_longest(own, lines, fillvalue="")):
        for x, (expected, found) in enumerate(
            zip_longest(right, given, fillvalue=" ") if right != given else ()
        ):
            if expected != found:
                column, row = (
                    min(at // pitch, most - 1) for at, most in zip((x, y), floor.size, strict=True)
                )
                is_joint = has_grout and not (x % pitch and y % pitch)
                kind: Kind = (
                    "grout" if is_joint else "character" if floor.rows[row][column] else "hole"
                )
                differences.append(
                    Difference(y + 1, x + 1, expected, found, kind, (column + 1, row + 1))
                )
    cells = sum(laid.side**2 for row in floor.rows for laid in row if laid)
    return Comparison(cells, 0, differences, lines)


def _blank_lines(lines: list[str]) -> int:
    return next((index for index, line in enumerate(lines) if line), 0)


def _check_grid(floor: Floor, has_grout: bool, lines: list[str], own: list[str]) -> None:
    size = (max(map(len, lines)), len(lines))
    (columns, odd_columns), (rows, odd_rows) = (divmod(side - 1, floor.side + 1) for side in size)
    is_ruled = has_grout and lines[0] == ("+" + "-" * floor.side) * columns + "+" == lines[-1]
    if is_ruled and not odd_columns and not odd_rows and (columns, rows) != floor.size:
        raise DesignError(
            f"the text looks like a grid of {columns}x{rows}; compare it with that grid"
        )
    if any(own) and (2 * len(lines) < len(list(filter(None, own))) or not any(lines)):
        raise DesignError(
            "holds too little text to be this floor; give a picture, or what render prints"
        )
