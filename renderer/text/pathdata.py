"""Checking SVG path data as it was typed, so that a mistake is reported at its line.

The parser that draws it passes over what it does not understand, and knows no lines.
"""

import re

from renderer import limits
from renderer.errors import DesignError, plural, quote

_ARGUMENTS = {"m": 2, "l": 2, "h": 1, "v": 1, "c": 6, "s": 4, "q": 4, "t": 2, "a": 7, "z": 0}
_ARC_FLAGS = (3, 4)  # among an arc's arguments; each is one digit, and needs no space after it
_SPACE = re.compile(r"[\s,]*")
_NUMBER = re.compile(r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?")
_FLAG = re.compile("[01]")

Command = tuple[str, list[float]]


def commands_of(data: str, first_line: int = 1) -> list[Command]:
    """Return each command with its numbers. One that repeats is given again."""
    text = data.replace("−", "-")  # as a word processor spells a minus

    def mistake(at: int, cause: str) -> DesignError:
        return DesignError(cause, line=first_line + text.count("\n", 0, at))

    def skip(at: int) -> int:
        space = _SPACE.match(text, at)
        return space.end() if space else at

    commands: list[Command] = []
    letter, at = "", skip(0)
    if at == len(text):
        raise mistake(0, "the path is empty; start it with a move, such as M 1 1")
    while at < len(text):
        start = at
        if text[at].lower() in _ARGUMENTS:
            letter, at = text[at], skip(at + 1)
        elif not _NUMBER.match(text, at):
            word = quote(text[at:].split()[0])
            raise mistake(at, f"{word} is no path command; use M, L, H, V, C, S, Q, T, A or Z")
        elif letter in ("z", "Z"):
            raise mistake(at, "Z takes no numbers; start the next part with M")
        else:  # more numbers repeat the command, and after a move they are lines
            letter = {"M": "L", "m": "l"}.get(letter, letter)
        if not commands and letter not in ("M", "m"):
            raise mistake(start, "a path starts with a move; put M and a point first")

        numbers: list[float] = []
        needed = _ARGUMENTS[letter.lower()]
        while len(numbers) < needed:
            is_flag = letter in "Aa" and len(numbers) in _ARC_FLAGS
            found = (_FLAG if is_flag else _NUMBER).match(text, at)
            if not found and is_flag and _NUMBER.match(text, at):
                raise mistake(at, "an arc's fourth and fifth numbers are flags; make each 0 or 1")
            if not found:
                cause = f"{letter} takes {plural(needed, 'number')} at a time"
                raise mistake(start, f"{cause}, but has {len(numbers)}; add the rest")
            if abs(float(found[0])) > limits.PATH_NUMBER:
                cause = f"{quote(found[0])} is past the limit of {limits.PATH_NUMBER:,}"
                raise mistake(at, f"{cause}; a path is measured in cells")
            numbers.append(float(found[0]))
            at = skip(found.end())
        commands.append((letter, numbers))
        limits.check(len(commands), limits.PATH_SEGMENTS, "path segments", "use fewer")
    return commands
