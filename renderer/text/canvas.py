"""Canvas commands: a way to draw a large pattern without typing every cell."""

import re

from renderer import limits
from renderer.art.characters import check_cell, composed
from renderer.errors import DesignError, choose, expect, located, quote
from renderer.files import plain
from renderer.text.pattern import Origin, Pattern, unfenced

_NUMBERS = {
    "canvas": ("W", "H"),
    "fill": ("X1", "Y1", "X2", "Y2"),
    "hline": ("X1", "X2", "Y"),
    "vline": ("X", "Y1", "Y2"),
}
_BLANK_WORDS = ("blank", "space")


class Canvas:
    def __init__(self) -> None:
        self._cells: list[list[str]] = []

    @property
    def rows(self) -> list[str]:
        return ["".join(row) for row in self._cells]

    def run(self, line: str) -> str:
        """Carry out one command, and give the character that it painted."""
        name, *rest = line.split()
        command = choose("command", name, _NUMBERS)
        numbers, char = _arguments(command, " ".join(rest))
        if command == "canvas":
            if not all(1 <= side <= limits.PATTERN_SIDE for side in numbers):
                raise DesignError(
                    f"the limit of a canvas is 1 to {limits.PATTERN_SIDE} cells a side"
                )
            self._cells = [[char] * numbers[0] for _ in range(numbers[1])]
            return char
        if not self._cells:
            raise DesignError("there is no canvas yet; start with canvas W H")
        spans = []
        for axis, size in (("X", len(self._cells[0])), ("Y", len(self._cells))):
            ends = [n for name, n in zip(_NUMBERS[command], numbers, strict=True) if axis in name]
            for end in ends:
                if not 1 <= end <= size:
                    raise DesignError(f"{axis} of {end} is out of bounds; it runs from 1 to {size}")
            spans.append(slice(min(ends) - 1, max(ends)))
        across, down = spans
        stroke = [char] * (across.stop - across.start)
        for row in self._cells[down]:
            row[across] = stroke
        return char


def _arguments(command: str, text: str) -> tuple[list[int], str]:
    names = _NUMBERS[command]
    match = re.fullmatch("(?: ?, ?| )".join(["(-?[0-9]{1,9})"] * len(names)) + "( .*)?", text)
    if not match or not (match[len(names) + 1] or command == "canvas"):
        raise DesignError(
            f"expected {command} {' '.join(names)} CHAR, with whole numbers; "
            "for a blank, CHAR is the word blank"
        )
    *numbers, rest = match.groups()
    word = (rest or "blank").strip().partition(" # ")[0]
    if word.lower() in _BLANK_WORDS:
        word = " "
    elif len(word) == 3 and word[0] in "'\"‘“" and word[2] in "'\"’”":
        word = word[1]
    if len(word) != 1:
        raise DesignError(f"{quote(word)} is not one cell; give one character, or the word blank")
    check_cell(word)
    return list(map(int, numbers)), word


def run_commands(commands: str, first_line: int = 1) -> Pattern:
    """Run the commands in order. A line that starts with # is a comment."""
    canvas, typed_at = Canvas(), dict[str, int]()
    lines = enumerate(map(str.strip, composed(unfenced(commands)).split("\n")), first_line)
    numbered = [(number, line) for number, line in lines if line and not line.startswith("#")]
    if not numbered:
        raise DesignError("there are no commands; start with canvas W H")
    limits.check(len(numbered), limits.CANVAS_COMMANDS, "commands", "use fewer")
    for number, line in numbered:
        with located(line=number):
            typed_at.setdefault(canvas.run(line), number)
    return Pattern(canvas.rows, Origin(commands=typed_at))


def draw(commands: str) -> list[str]:
    """The rows that canvas commands paint, as a pattern for a Tile or a Layer."""
    expect(commands, str, "commands")
    return run_commands(plain(commands)).rows
