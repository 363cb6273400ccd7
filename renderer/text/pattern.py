"""The pattern format: an optional size line, then the rows."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from renderer import limits
from renderer.art.characters import check_cells, composed
from renderer.errors import DesignError, quote
from renderer.text.grids import Grid

_BLANKS = " \t"
_NUMBER = re.compile(r"[ \t]*([0-9]+)[ \t]*")
_NAMED_SIZE = re.compile(r"[ \t]*size[ :=]+([0-9]+)[ \t]*", re.IGNORECASE | re.ASCII)
_OBLONG_SIZE = re.compile(r"[ \t]*size[ :=]+([0-9]{1,9}) ?[x×] ?([0-9]{1,9})[ \t]*", re.IGNORECASE)
_FENCE = re.compile(r"(```+)[\w-]*", re.ASCII)
_LETTERS = "a-zà-öø-žά-ώа-џ"
_WORD = rf"(?=[{_LETTERS}]{{0,9}}[aeiuà-öø-žά-ώа-џ])[{_LETTERS}]{{3}}"
_MISTAKES = {
    r"(?m)^ *\[?tiles\.[^ ].*[]=]": "this looks like a design; give a file that ends in .toml",
    r"(?m)^ *canvas +[0-9]+ +[0-9]": "these look like canvas commands; run them with bdpq draw",
    r"\A\{\\rtf": "this is rich text; save the file as plain text",
    rf"\A\s*(?:n[ :=]+[0-9]+|([0-9]+)[ x×,]+\1|[0-9]+(?:\.0|[,;]+)|size[ :=]+[0-9].*"
    rf"|[0-9]+[ \t]+(?:#|//|;) *[{_LETTERS}].*|[0-9]+[^{_LETTERS}\n]+{_WORD}.*) *\n": (
        "this looks like a size line; write the one number alone"
    ),
    rf"\A\s*(?:#|//) [{_LETTERS} ]*{_WORD}": (
        "this looks like a comment; delete it, or if it is a row, put a size line above it"
    ),
}


class Origin(NamedTuple):
    """Where a pattern was typed, so that an error can point at one of its cells."""

    file: str | None = None
    key: str | None = None
    line: int = 1
    column: int = 1
    commands: Mapping[str, int] | None = None  # of a canvas: the line that paints each character
    key_line: int | None = None  # of a string that has all its rows on one line of the file

    def error(self, cause: str, char: str, x: int, y: int) -> DesignError:
        if self.commands:
            return self.placed(DesignError(cause, line=self.commands.get(char)))
        return self.placed(DesignError(cause, line=self.line + y, column=self.column + x))

    def placed(self, error: DesignError) -> DesignError:
        error.file, error.key, error.has_whole_key = self.file, self.key, bool(self.key)
        if self.key_line:
            place = [
                f"row {error.line}" * bool(error.line),
                f"cell {error.column}" * bool(error.column),
            ]
            error.cause = ": ".join(filter(None, (", ".join(filter(None, place)), error.cause)))
            error.line, error.column, error.is_key_line = self.key_line, None, True
        return error


class Pattern(NamedTuple):
    rows: list[str]
    origin: Origin
    size: Grid | None = None  # where the size line gives both columns and rows


def write_pattern(
    rows: list[str], trimmed: bool = False, sized: bool = False, size: Grid | None = None
) -> list[str]:
    """The rows, under a size line if `sized` or if they would be misread without one."""
    side = max(len(rows), len(rows[0]))
    typed = "\n".join(row.rstrip(" ") for row in rows).rstrip("\n").split("\n") if trimmed else rows
    if size:
        typed = [row[: size.columns] for row in typed[: size.rows]]
        return [f"size {size.columns}x{size.rows}", *typed]
    named = [f"size {side}", *typed]
    for lines in (typed, [str(side), *typed], named)[sized:]:
        with suppress(DesignError):
            if parse_pattern("\n".join(lines) + "\n").rows == padded(rows, side):
                return lines
    return ["```", *named, "```"]


def parse_pattern(text: str, first_line: int = 1, first_column: int = 1) -> Pattern:
    """Read `text`, whose lines end in \\n, as a square of cells."""
    skipped, lines = _without_fence(composed(text).removesuffix("\n").split("\n"))
    first_line += skipped
    inked = [index for index, line in enumerate(lines) if line.strip(_BLANKS)]
    square = _typed_square(lines)
    if not inked and not square:
        raise DesignError(
            "the pattern is empty; type a quarter of a tile", line=first_line, column=1
        )
    top = inked[0] if inked else 0
    if found := _OBLONG_SIZE.fullmatch(lines[top]):
        size = Grid(int(found[1]), int(found[2]))
        if not all(1 <= cells <= limits.PATTERN_SIDE for cells in size):
            cause = f"this size is outside the limit; give 1 to {limits.PATTERN_SIDE} cells a side"
            raise DesignError(cause, line=first_line + top, column=found.start(1) + 1)
        return _fit(lines[top + 1 :], size, first_line + top + 1, first_column)._replace(size=size)
    if side := _size(lines, top, first_line + top):
        if not skipped and lines[inked[-1]].strip(_BLANKS) == "```" and text.count("`") == 3:
            raise DesignError(
                "this looks like the end of a code fence; delete it, or if it is a row, put the "
                "whole pattern in a fence",
                line=first_line + inked[-1],
                column=1,
            )
        return _fit(lines[top + 1 :], Grid(side, side), first_line + top + 1, first_column)
    if not square and not _NUMBER.fullmatch(lines[top]):
        _refuse_text_above_size(lines, inked, first_line)
        _refuse_other_formats("\n".join(lines), first_line)
    side = square or min(_extent(lines), limits.PATTERN_SIDE)
    return _fit(lines, Grid(side, side), first_line, first_column, sized=False)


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


def _size(lines: list[str], top: int, line_number: int) -> int | None:
    """The size that the first inked line gives, or None if that line is a row."""
    line, below = lines[top].rstrip(_BLANKS), lines[top + 1 :]
    found = _NUMBER.fullmatch(line) or _NAMED_SIZE.fullmatch(line)
    if not found:
        return None
    digits, column = found[1], found.start(1) + 1
    size = int(digits[:9])
    is_allowed = 1 <= size <= limits.PATTERN_SIDE
    if found.re is _NUMBER and _passes_for_a_row(line, below, size, bool(_typed_square(lines))):
        rows = "".join(below).strip(_BLANKS)
        completes_a_square = _typed_square(lines) and (not rows or re.search("[0-9]", rows))
        if completes_a_square or digits[0] == "0" or not is_allowed:
            return None
        raise DesignError(
            f"{quote(digits)} could be the size or the first row; for a size, write "
            f"'size {size}', and for a row, put 'size {_extent(lines)}' above it",
            line=line_number,
            column=column,
        )
    if not is_allowed:
        raise DesignError(
            f"the size {quote(digits)} is outside the limit; give a size from 1 to "
            f"{limits.PATTERN_SIDE}, or if this is a row, put a size line above it",
            line=line_number,
            column=column,
        )
    return size


def _passes_for_a_row(number: str, below: list[str], size: int, is_square: bool) -> bool:
    """Whether the number looks like the rows below it, and they do not bear it out as a size."""
    rows = [row.rstrip(_BLANKS) for row in below]
    is_as_wide = len(number) > 1 and all(len(row) == len(number) for row in rows[:size] if row)
    is_borne_out = 0 < size <= len(rows) and not (is_as_wide and all(rows[:size]))
    if is_borne_out or set(map(len, below)) == {size}:
        return False
    ink = set("".join(rows)).difference(_BLANKS)
    is_in_digits = ink <= set("0123456789") or not ink.isdisjoint(number)
    is_a_band = is_as_wide and len(set(number)) == 1
    return is_in_digits or is_square or is_a_band or re.match("[ \t]|0.", number) is not None


def _refuse_other_formats(text: str, first_line: int) -> None:
    for sign, cause in _MISTAKES.items():
        if found := re.search(sign, text[:2000], re.IGNORECASE):
            line = first_line + text.count("\n", 0, found.end() - 1)
            raise DesignError(cause, line=line, column=1)


def _refuse_text_above_size(lines: list[str], inked: list[int], first_line: int) -> None:
    """A row of digits can be just a row. It is taken for a size where its context suggests one."""
    for index in inked[1:-1][: limits.PATTERN_SIDE]:
        found = _NUMBER.fullmatch(lines[index]) or _NAMED_SIZE.fullmatch(lines[index])
        if not found or len(found[1]) > 3 or found[1][0] == "0":
            continue
        side, first_row = int(found[1]), lines[index + 1].rstrip(_BLANKS)
        rows_follow = inked[-1] - index == side
        heads_a_row = found.start(1) == 0 and len(first_row) <= side
        above = "\n".join(lines[: index + 1])[:2000]
        if rows_follow or heads_a_row or re.search(f"```|{_WORD}", above, re.IGNORECASE):
            raise DesignError(
                f"text stands above what looks like the size on line {first_line + index}; "
                "delete the text, or if it is all pattern, put a size line first",
                line=first_line + inked[0],
                column=1,
            )


def padded(rows: list[str], side: int) -> list[str]:
    return [row[:side].ljust(side) for row in (rows + [""] * side)[:side]]


def _fit(
    lines: list[str], size: Grid, first_line: int, first_column: int, sized: bool = True
) -> Pattern:
    side = max(size)
    spelt = side if size.columns == size.rows else f"{size.columns}x{size.rows}"
    check_side(side)
    rows = [line.rstrip(_BLANKS) for line in lines]
    check_cells((row[: side + 1] for row in rows[:side]), first_line, first_column)
    for index, row in enumerate(rows):
        past = row[size.columns :] if index < size.rows else row
        if past:
            cause = (
                f"ink lies past the size of {spelt}; delete it or raise the size"
                if sized
                else f"ink lies past the limit of {side} cells a side; make the pattern smaller"
            )
            column = len(row) - len(past.lstrip(_BLANKS)) + first_column
            raise DesignError(cause, line=first_line + index, column=column)
    return Pattern(padded(rows, side), Origin(line=first_line, column=first_column))


def check_side(side: int) -> None:
    limits.check(side, limits.PATTERN_SIDE, "cells a side", "make the pattern smaller")
