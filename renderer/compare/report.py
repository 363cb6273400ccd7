"""What a comparison found."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from renderer.errors import plural

Kind = Literal["character", "pose", "ink", "ground", "grout", "hole"]


class Difference(NamedTuple):
    line: int
    column: int
    expected: str
    found: str | None
    kind: Kind
    tile: tuple[int, int]
    colors: tuple[str, str] | None = None  # expected and found

    def as_dict(self) -> dict[str, object]:
        entry = self._asdict()
        if colors := entry.pop("colors"):
            entry["expected_color"], entry["found_color"] = colors
        return entry

    def __str__(self) -> str:
        expected = _name(self.expected)
        wanted, seen = self.colors or ("", "")
        what = {
            "character": f"expected {expected}, found {_name(self.found)}",
            "pose": f"expected {expected}, found it turned or flipped",
            "ink": f"expected {expected} in {wanted}, found it in {seen}",
            "ground": f"expected the tile's ground in {wanted}, found it in {seen}",
            "grout": "the grout is missing, broken or of another colour",
            "hole": "expected a hole, found a tile",
        }[self.kind]
        return "line {}, column {} (tile {}, {}): {}".format(*self[:2], *self.tile, what)


def _name(char: str | None) -> str:
    return "no known character" if char is None else "a blank" if char == " " else char


@dataclass(frozen=True)
class Comparison:
    cells: int
    cut_off: int  # cells of which too little is left to read
    differences: list[Difference]

    @property
    def agrees(self) -> bool:
        return not self.differences

    def __str__(self) -> str:
        return "\n".join([*self.listed(20), self.summary()])

    def as_dict(self) -> dict[str, object]:
        return {
            "cells": self.cells,
            "cut_off": self.cut_off,
            "differences": [difference.as_dict() for difference in self.differences],
        }

    def listed(self, most: int) -> list[str]:
        lines = list(map(str, self.differences[:most]))
        if rest := len(self.differences) - len(lines):
            lines.append(f"and {rest:,} more; --json lists them all")
        return lines

    def summary(self) -> str:
        count = len(self.differences)
        verdict = plural(count, "difference") if count else "The picture agrees with the text"
        unread = f", {self.cut_off:,} cut off at the walls" if self.cut_off else ""
        return f"{verdict} ({plural(self.cells, 'cell')} read{unread})."
