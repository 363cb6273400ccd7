"""What a character is, by a fixed table: Python's own change with its version."""

import re
import unicodedata
from bisect import bisect
from collections.abc import Iterable
from enum import Enum
from functools import cache
from pathlib import Path

from renderer.errors import DesignError, located


class Kind(Enum):
    LETTER = "l"
    SYMBOL = "s"
    WIDE = "w"
    MARK = "m"
    UNPRINTABLE = "x"


@cache
def _runs() -> tuple[list[int], list[str]]:
    lines = Path(__file__).with_suffix(".txt").read_text("ascii").splitlines()
    runs = [run for line in lines if not line.startswith("#") for run in line.split()]
    return [int(run[:-1], 16) for run in runs], [run[-1] for run in runs]


def kind_of(char: str) -> Kind:
    if " " <= char <= "~":
        return Kind.LETTER if char.isalnum() else Kind.SYMBOL
    starts, kinds = _runs()
    return Kind(kinds[bisect(starts, ord(char)) - 1])


def composed(text: str) -> str:
    """With accents joined to their letters."""
    if text.isascii():
        return text
    # In stretches, since the time to sort a run of accents grows with its square.
    return re.sub(".{1,1000}", lambda part: unicodedata.ucd_3_2_0.normalize("NFC", part[0]), text)


def describe(char: str) -> str:
    code = f"U+{ord(char):04X}"
    return code if kind_of(char) is Kind.UNPRINTABLE else f"'{char}' ({code})"


def check_cell(char: str) -> None:
    """Refuse a character that does not fill exactly one cell of text."""
    if char == "\t":
        raise DesignError("a tab has no fixed width; type spaces instead")
    if char in "\x1b\x9b":
        raise DesignError("a terminal's colour or control code starts here; save the plain text")
    match kind_of(char):
        case Kind.MARK:
            raise DesignError(f"U+{ord(char):04X} is an accent with no letter to join; delete it")
        case Kind.UNPRINTABLE:
            raise DesignError(f"{describe(char)} is not a printable character; delete it")
        case Kind.WIDE:
            raise DesignError(f"{describe(char)} is double-width; use a single-width character")


def check_cells(rows: Iterable[str], first_line: int = 1, first_column: int = 1) -> None:
    for line, row in enumerate(rows, first_line):
        for char in dict.fromkeys(row):
            if not " " <= char <= "~":
                with located(line=line, column=row.index(char) + first_column):
                    check_cell(char)
