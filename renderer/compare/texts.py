"""One text floor against another."""

import re
from bisect import bisect
from collections.abc import Iterator
from itertools import islice, zip_longest

from renderer.compare.report import MOST_DIFFERENCES, Comparison, Difference, Kind
from renderer.compare.rows import paired
from renderer.errors import DesignError
from renderer.faces.likeness import shown_rows
from renderer.faces.style import Style
from renderer.text.floor import Floor

_FENCE = re.compile(r" *```+[\w-]*")


def compare_text(floor: Floor, style: Style, text: str) -> Comparison:
    """Compare an answer with the floor. Blanks after a line or round the floor do not count."""
    lines = [line.rstrip() for line in text.rstrip().split("\n")]
    bare = _Text(floor, style, is_ruled=False)
    _check_length(bare.lines, lines)
    if style.grout:
        ruled = _Text(floor, style, is_ruled=True)
        unindented = _unindented(lines)
        _check_grid(floor, unindented)
        found = ruled.differences(unindented)
        if found and not any(line.lstrip().startswith("+-") for line in lines):
            without_grout = [Difference(1, 1, "+", None, "no grout", (1, 1))]
            without_grout += bare.differences(lines)
            found = min(found, without_grout, key=len)
        else:
            lines = unindented
    else:
        found = bare.differences(lines)
    return Comparison(floor.cell_count, 0, found, lines, len(found) < MOST_DIFFERENCES)


def _unindented(lines: list[str]) -> list[str]:
    """Remove the floor's indent, which its grout shows to be no blank cells."""
    margins = (re.match(r"[ \t]*(?=\+-)", line) for line in lines)
    margin = min((found[0] for found in margins if found), key=len, default="")
    return [line.removeprefix(margin) for line in lines]


def _check_length(own: list[str], lines: list[str]) -> None:
    inked = sum(map(bool, own))
    if inked and (2 * len(lines) < inked or not any(lines)):
        raise DesignError("holds too little text to be this floor; give what render prints")


def _check_grid(floor: Floor, lines: list[str]) -> None:
    """Refuse a floor of another size, which would otherwise differ nearly everywhere."""
    rules = [number for number, line in enumerate(lines) if re.fullmatch(r"(\+-+)+\+", line)]
    if len(rules) < 2:
        return
    columns, rows = lines[rules[0]].count("+") - 1, len(rules) - 1
    width, height = floor.text_origin(1, 1)
    rule = ("+" + "-" * (width - 2)) * columns + "+"
    is_regular = rules == list(range(rules[0], rules[-1] + 1, height - 1))
    is_whole = lines[rules[0]] == rule == lines[rules[-1]] and not any(
        "|" in line for line in (*lines[: rules[0]], *lines[rules[-1] :])
    )
    if is_regular and is_whole and not floor.has_holes and (columns, rows) != floor.size:
        raise DesignError(
            f"the text looks like a grid of {columns}x{rows}; compare it with that grid"
        )


class _Text:
    """A floor's text, with or without its grout. Places are given as `render` prints it."""

    def __init__(self, floor: Floor, style: Style, is_ruled: bool) -> None:
        self._floor = floor
        self._is_ruled = is_ruled
        self._lacks_grout = style.grout > 0 and not is_ruled
        lines = floor.lines(is_ruled, lambda laid: shown_rows(laid, style))
        self.lines = [line.rstrip() for line in lines]
        columns, rows = floor.size
        # Where each column and row of tiles begins, with the grout before it.
        self._lefts = [floor.text_origin(x, 0, is_ruled)[0] - is_ruled for x in range(columns + 1)]
        self._tops = [floor.text_origin(0, y, is_ruled)[1] - is_ruled for y in range(rows + 1)]

    def differences(self, answer: list[str]) -> list[Difference]:
        """Return where an answer departs from this text."""
        return list(islice(self._differences(answer), MOST_DIFFERENCES))

    def _differences(self, answer: list[str]) -> Iterator[Difference]:
        own, given = _inked_span(self.lines), _inked_span(answer)
        pairs = paired([self.lines[y] for y in own], [answer[y] for y in given])
        next_row = 0
        for row, partner in pairs:
            if row is not None and partner is not None:
                yield from self._in_line(own[row], answer[given[partner]], given[partner])
            elif row is not None:
                line = self.lines[own[row]]
                yield self._at(0, own[row], "missing line")._replace(expected=line)
            elif partner is not None:
                line = answer[given[partner]]
                is_outside = next_row in (0, len(own))
                if not is_outside or (line and not _FENCE.fullmatch(line)):
                    extra = self._at(0, own.start + next_row, "extra line")
                    yield extra._replace(found=line, marked=_square(0, given[partner]))
            next_row += row is not None

    def _in_line(self, y: int, line: str, line_number: int) -> Iterator[Difference]:
        if line == self.lines[y]:
            return
        for x, (expected, found) in enumerate(zip_longest(self.lines[y], line, fillvalue=" ")):
            if expected != found:
                marked = _square(x, line_number)
                yield self._at(x, y)._replace(expected=expected, found=found, marked=marked)

    def _at(self, x: int, y: int, kind: Kind | None = None) -> Difference:
        """Return a difference at a place, of the kind of what lies there unless one is given."""
        columns, rows = self._floor.size
        column = min(bisect(self._lefts, x), columns) - 1
        row = min(bisect(self._tops, y), rows) - 1
        is_on_joint = x in self._lefts[column : column + 2] or y in self._tops[row : row + 2]
        if self._is_ruled and is_on_joint:
            kind = kind or "grout"
        kind = kind or ("character" if self._floor.rows[row][column] else "hole")
        if self._lacks_grout:
            x, y = x + column + 1, y + row + 1
        return Difference(line=y + 1, column=x + 1, kind=kind, tile=(column + 1, row + 1))


def _inked_span(lines: list[str]) -> range:
    """Return the numbers of the lines from the first that has anything on it to the last."""
    inked = [number for number, line in enumerate(lines) if line]
    return range(inked[0], inked[-1] + 1) if inked else range(0)


def _square(x: int, y: int) -> tuple[complex, float]:
    return complex(x + 0.5, y + 0.5), 1
