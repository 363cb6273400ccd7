"""CSV that a spreadsheet opens as it was meant."""

import re
import sys
from collections.abc import Iterable

from renderer.art.characters import Kind, kind_of
from renderer.errors import printable

_FORMULA_SIGNS = "=+-@＝＋－＠"


def print_csv(rows: Iterable[Iterable[object]]) -> None:
    """Print rows whose text has been through `name_field` or `path_field`. None is empty."""
    lines = (",".join("" if value is None else str(value) for value in row) for row in rows)
    # As bytes, or Windows would add a second carriage return.
    sys.stdout.buffer.writelines(f"{line}\r\n".encode() for line in lines)


def name_field(name: str) -> str:
    """Return a name as text. A spreadsheet would run =A1, and turn 007 or 1-2 into a number."""
    name = printable(name)
    return _field(name, is_safe=bool(name) and _is_letter(name[0]))


def path_field(path: str) -> str:
    """Return a path as text. With a suffix or a folder's name in it, it is no number."""
    path = printable(path)
    has_word = any(_is_letter(char) and char not in "eE" for char in path)
    return _field(path, is_safe=has_word)


def _is_letter(char: str) -> bool:
    return not char.isdigit() and kind_of(char) in (Kind.LETTER, Kind.WIDE)


def _field(text: str, is_safe: bool) -> str:
    if not is_safe or text.lstrip()[0] in _FORMULA_SIGNS or text.lower() in ("true", "false"):
        text = f"'{text}"
    # The csv module would leave a semicolon bare, where half of Europe's spreadsheets split.
    return text if re.fullmatch(r"[\w'./-]+", text) else '"{}"'.format(text.replace('"', '""'))
