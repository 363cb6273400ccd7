"""Reading pigments from a spreadsheet's CSV, or from a GIMP palette."""

import csv
import os
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from io import StringIO
from pathlib import Path
from typing import NamedTuple

from renderer import limits
from renderer.art.colors import parse_color, show_color
from renderer.art.pigments import Pigments, folded, tidied
from renderer.errors import DesignError, located, quote
from renderer.files import StrPath, read_text

_DELIMITERS = ",;\t|"
_HEX = re.compile(r"(?i)(?:#|0x)?([0-9a-f]{6})|(#[0-9a-f]{3})")
_LEVELS = re.compile(r"([0-9]{1,3})(?:[,;] *| +)([0-9]{1,3})(?:[,;] *| +)([0-9]{1,3})")
_FUNCTION = re.compile(r"(?i)(?:rgb|hsl|hsv|hsb)a?\(.*\)")
_NAME_HEADING = re.compile(r"(?i)\b(?:name|nom|nome|nombre|naam|pigment[oe]?)\b")
_EXAMPLE = "write a name and a colour to a row, as in Brick red,#b5482a"


class _Row(NamedTuple):
    line: int
    cells: list[str]

    def at(self, columns: range) -> str:
        return " ".join(self.cells[columns.start : columns.stop])


class _Entry(NamedTuple):
    line: int
    name: str
    color: str


def read_pigments(path: StrPath) -> Pigments:
    """Read a list. A name that is given twice must have one colour."""
    with located(os.fspath(path)):
        text = read_text(path)
        limits.check(text.count("\n"), 100 * limits.PIGMENTS, "lines", "is it the right file?")
        is_gimp = text.lstrip().lower().startswith("gimp palette")
        colors: dict[str, str] = {}
        spellings: dict[str, str] = {}
        for entry in _gimp_entries(text) if is_gimp else _table_entries(text):
            with located(line=entry.line):
                name = tidied(entry.name)
                name = spellings.setdefault(folded(name), name)
                color = show_color(parse_color(entry.color))
                if colors.setdefault(name, color) != color:
                    raise DesignError(f"{quote(name)} is listed in two colours; rename one")
        if not colors:
            raise DesignError(f"lists no pigments; {_EXAMPLE}")
        return Pigments(colors, Path(path).absolute())


def _gimp_entries(text: str) -> Iterator[_Entry]:
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if not line or re.match(r"(?i)#|gimp palette|name:|columns:", line):
            continue
        found = _LEVELS.match(line.expandtabs())
        if not found:
            cause = f"{quote(line)} is not a colour; write red, green and blue, then its name"
            raise DesignError(cause, line=number)
        color = "rgb({},{},{})".format(*found.groups())
        name = line.expandtabs()[found.end() :].strip()
        if name in ("", "Untitled"):  # which GIMP calls each colour that has no name
            with located(line=number):
                name = show_color(parse_color(color))
        yield _Entry(number, name, color)


def _table_entries(text: str) -> Iterator[_Entry]:
    """Find the column of colours by what is in it, so that the headings may be in any language."""
    for read in (_coded_color, _worded_color):
        tables = (_rows_of(text, delimiter) for delimiter in _DELIMITERS)
        readings = [(*_best_columns(rows, read), rows) for rows in tables]
        count, columns, rows = max(readings, key=lambda reading: reading[0])
        if count:
            break
    else:
        return
    colors = [_coded_color(row.at(columns)) or _worded_color(row.at(columns)) for row in rows]
    # A heading has no figure and no # where the colour goes; a mistyped first colour has.
    start = next(
        index
        for index, row in enumerate(rows)
        if colors[index] or re.search("[#0-9]", row.at(columns))
    )
    headings = rows[start - 1].cells if start else []
    name_column = _name_column(headings, rows[start:], columns)
    for row, color in zip(rows[start:], colors[start:], strict=True):
        is_total = not color and row is rows[-1] and "total" in " ".join(row.cells).lower()
        if row.cells == headings or is_total:
            continue
        if not color:
            typed = row.at(columns)
            fault = f"{quote(typed)} is not a colour" if typed.strip() else "it has no colour"
            raise DesignError(f"{fault}; {_EXAMPLE}", line=row.line)
        yield _Entry(row.line, row.at(range(name_column, name_column + 1)), color)


def _rows_of(text: str, delimiter: str) -> list[_Row]:
    reader = csv.reader(StringIO(text), delimiter=delimiter, skipinitialspace=True)
    rows: list[_Row] = []
    try:
        for cells in reader:
            cells = [_bare(cell) for cell in _rejoined(cells, delimiter)]
            if sum(map(bool, cells)) > 1 or (any(cells) and not _is_remark(cells, rows)):
                rows.append(_Row(reader.line_num, cells))
    except csv.Error:
        raise DesignError("a quotation mark is never closed", line=reader.line_num) from None
    return rows


def _is_remark(cells: Sequence[str], earlier: Sequence[_Row]) -> bool:
    """Tell whether a lone cell is a comment, or a title above the table."""
    return not earlier or cells[0].startswith(("# ", "//", "```"))


def _rejoined(cells: list[str], delimiter: str) -> Iterator[str]:
    """Put rgb(181, 72, 42) together again, where it was typed without quotation marks."""
    index = 0
    while index < len(cells):
        three = delimiter.join(cells[index : index + 3])
        is_parted = not _FUNCTION.match(cells[index]) and _FUNCTION.fullmatch(three.strip())
        yield three if is_parted else cells[index]
        index += 3 if is_parted else 1


def _bare(cell: str) -> str:
    """Take off what a spreadsheet is told to keep a cell as text by."""
    found = re.fullmatch(r'="(.*)"|\'([#0-9=+@-][^\']*)', cell.strip())
    return (found[1] or found[2] or "") if found else cell.strip()


def _best_columns(rows: Sequence[_Row], read: Callable[[str], str | None]) -> tuple[int, range]:
    """Return how many colours there are in the column, or the three, that has most."""
    counts = Counter[range]()
    marked = Counter[range]()  # a stock number may have six figures, but has no #
    for row in rows[: limits.PIGMENTS]:
        for start in range(min(len(row.cells), 50) if len(row.cells) > 1 else 0):
            for columns in (range(start, start + 1), range(start, start + 3)):
                is_whole = columns.stop <= len(row.cells) and all(row.cells[start : columns.stop])
                if is_whole and read(row.at(columns)):
                    counts[columns] += 1
                    marked[columns] += not row.at(columns).isdigit()
    if not counts:
        return 0, range(0)
    best = max(counts, key=lambda each: (bool(marked[each]), counts[each], -len(each), each.start))
    return counts[best], best


def _coded_color(cell: str) -> str | None:
    if found := _HEX.fullmatch(cell):
        return found[2] or f"#{found[1]}"
    if found := _LEVELS.fullmatch(cell):
        return "rgb({},{},{})".format(*found.groups())
    return cell if _FUNCTION.fullmatch(cell) else None


def _worded_color(cell: str) -> str | None:
    from PIL import ImageColor

    return cell if cell.lower().replace(" ", "") in ImageColor.colormap else None


def _name_column(headings: Sequence[str], rows: Sequence[_Row], colors: range) -> int:
    """Take the one that is headed so, or else the first of words, or else the first."""
    width = max(len(row.cells) for row in rows)
    others = [column for column in range(width) if column not in colors]
    for column in others:
        if column < len(headings) and _NAME_HEADING.search(headings[column]):
            return column
    for column in others:
        if any(char.isalpha() for row in rows for char in row.at(range(column, column + 1))):
            return column
    return others[0] if others else width
