"""The pattern format: an optional size line, then the rows."""

import re
import unicodedata
from contextlib import suppress
from typing import NamedTuple

from renderer import limits
from renderer.errors import DesignError, quote
from renderer.text.tile import check_cells

_BLANKS = " \t"
_DIGITS = re.compile(r"[ \t]*([0-9]+)[ \t]*")
_FENCE = re.compile(r"(```+)[\w-]*")
_WORD = re.compile(r"```|(?=[^\W\d_]*[aeiu])[^\W\d_]{3}", re.IGNORECASE)
_MISTAKES = {
    r"(?m)^ *\[?tiles\.[\w\"'].*[]=]": "this looks like a design; give a file that ends in .toml",
    r"(?im)^ *canvas +[0-9]+ +[0-9]": "these look like canvas commands; run them with bdpq draw",
    r"\A\{\\rtf": "this is rich text; save the file as plain text",
    r"(?i)\A\s*(?:(?:size|n) *[:= ] *[0-9]+|([0-9]+) *[x× ,] *\1) *\n": (
        "this looks like a size line; write the one number alone"
    ),
}


class Pattern(NamedTuple):
    rows: list[str]
    typed_at: dict[str, str]  # where each character first stands in its file


def write_pattern(rows: list[str]) -> list[str]:
    """The rows, under a size line only where they would be misread without one."""

    def ink(lines: list[str]) -> str:
        return "\n".join(map(str.rstrip, lines)).rstrip()

    side = max(len(rows), len(rows[0]))
    sized = [str(side), *rows, *[""] * (side - len(rows))]
    for lines in (rows, sized):
        with suppress(DesignError):
            if not ink(rows) or ink(parse_pattern("\n".join(lines) + "\n").rows) == ink(rows):
                return lines
    return ["```", *sized, "```"]


def parse_pattern(text: str, first_line: int = 1) -> Pattern:
    """Read `text`, whose lines end in \\n, as a square of cells."""
    lines = unicodedata.normalize("NFC", text).removesuffix("\n").split("\n")
    skipped, lines = _without_fence(lines)
    first_line += skipped
    inked = [index for index, line in enumerate(lines) if line.strip(_BLANKS)]
    square = _typed_square(lines)
    if not inked and not square:
        raise DesignError(
            f"line {first_line}, column 1: the pattern is empty; type a quarter of a tile"
        )
    if inked and _is_size_line(lines[inked[0] :]):
        side = _size(lines[inked[0]], first_line + inked[0])
        if not skipped and lines[inked[-1]].strip(_BLANKS) == "```" and text.count("`") == 3:
            raise DesignError(
                f"line {first_line + inked[-1]}, column 1: this looks like the end of a code "
                "fence; delete it, or if it is a row, put the whole pattern in a fence"
            )
        return _fit(lines[inked[0] + 1 :], side, first_line + inked[0] + 1)
    if not square:
        _refuse_other_formats("\n".join(lines), first_line)
        _refuse_text_above_size(lines, inked, first_line)
    return _fit(lines, square or min(_extent(lines), limits.PATTERN_SIDE), first_line, sized=False)


def unfenced(text: str) -> str:
    """Any file's text without a Markdown code fence, and with its line numbers kept."""
    skipped, lines = _without_fence(text.split("\n"))
    return "\n" * skipped + "\n".join(lines)


def _without_fence(lines: list[str]) -> tuple[int, list[str]]:
    inked = [index for index, line in enumerate(lines) if line.strip(_BLANKS)]
    if len(inked) > 2 and not _typed_square(lines):
        opening = _FENCE.fullmatch(lines[inked[0]].strip(_BLANKS))
        if opening and lines[inked[-1]].strip(_BLANKS) == opening[1]:
            return inked[0] + 1, lines[inked[0] + 1 : inked[-1]]
    return 0, lines


def _typed_square(lines: list[str]) -> int:
    """The side of the exact square that the lines form, or 0."""
    side = len(lines[0])
    exact = len(lines) >= side and all(len(line) == side for line in lines[:side])
    return side if exact and not "".join(lines[side:]).strip(_BLANKS) else 0


def _extent(lines: list[str]) -> int:
    """The side of the smallest square that holds the ink."""
    widths = (len(line.rstrip(_BLANKS)) for line in lines)
    return max((max(row, width) for row, width in enumerate(widths, 1) if width), default=0)


def _is_size_line(lines: list[str]) -> bool:
    digits = _DIGITS.fullmatch(lines[0])
    if not digits:
        return False
    number = digits[1]
    all_rows_follow = number[0] != "0" and len(number) < 4 and len(lines) > int(number)
    length = len(lines[0].rstrip(_BLANKS))
    height = max(row for row, line in enumerate(lines, 1) if line.strip(_BLANKS))
    is_a_row = length == height == _extent(lines) or length == _typed_square(lines)
    return all_rows_follow or not is_a_row


def _size(line: str, number: int) -> int:
    digits = line.strip(_BLANKS)
    if len(digits) > 9 or not 1 <= int(digits) <= limits.PATTERN_SIDE:
        raise DesignError(
            f"line {number}, column {line.index(digits) + 1}: the size {quote(digits)} is "
            f"outside the limit; give a size from 1 to {limits.PATTERN_SIDE}"
        )
    return int(digits)


def _refuse_other_formats(text: str, first_line: int) -> None:
    for sign, cause in _MISTAKES.items():
        if found := re.search(sign, text[:20_000]):
            line = first_line + text.count("\n", 0, found.end() - 1)
            raise DesignError(f"line {line}, column 1: {cause}")


def _refuse_text_above_size(lines: list[str], inked: list[int], first_line: int) -> None:
    """A row of digits can be just a row. It is taken for a size where its context suggests one."""
    for index in inked[1 : limits.PATTERN_SIDE]:
        digits = _DIGITS.fullmatch(lines[index])
        if not digits or len(digits[1]) > 3 or index == inked[-1]:
            continue
        side, first_row = int(digits[1]), lines[index + 1].rstrip(_BLANKS)
        rows_follow = inked[-1] - index == side
        heads_a_row = digits.start(1) == 0 and len(first_row) <= side
        if side and (rows_follow or heads_a_row or _WORD.search("\n".join(lines[:index]))):
            raise DesignError(
                f"line {first_line + inked[0]}, column 1: text stands above what looks like "
                f"the size on line {first_line + index}; delete the text, or if it is all "
                "pattern, put a size line first"
            )


def _fit(lines: list[str], side: int, first_line: int, sized: bool = True) -> Pattern:
    limits.check(side, limits.PATTERN_SIDE, "cells a side", "make the pattern smaller")
    rows = [line.rstrip(_BLANKS) for line in lines]
    check_cells((row[: side + 1] for row in rows[:side]), first_line)
    for index, row in enumerate(rows):
        past = row[side:] if index < side else row
        if past:
            cause = (
                f"ink lies past the size of {side}; delete it or raise the size"
                if sized
                else f"ink lies past the limit of {side} cells a side; make the pattern smaller"
            )
            column = len(row) - len(past.lstrip(_BLANKS)) + 1
            raise DesignError(f"line {first_line + index}, column {column}: {cause}")
    rows = [row.ljust(side) for row in (rows + [""] * side)[:side]]
    typed_at: dict[str, str] = {}
    for line, row in enumerate(rows, first_line):
        for char in set(row).difference(typed_at):
            typed_at[char] = f"line {line}, column {row.index(char) + 1}"
    return Pattern(rows, typed_at)
