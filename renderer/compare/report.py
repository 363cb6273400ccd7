"""What a comparison found."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from PIL import Image

from renderer.errors import plural, printable, quote
from renderer.lengths import show_length

CellKind = Literal["character", "pose", "ink", "ground", "grout", "hole"]
Kind = CellKind | Literal["extra line", "missing line", "no grout", "picture"]
CAUSES = (
    "give the options and the --cell that it was rendered with, or the file as it was first saved"
)
MOST_DIFFERENCES = 100_000  # a comparison stops at about so many, to bound its time and memory


class Difference(NamedTuple):
    line: int = 0  # until it is placed in the text
    column: int = 0
    expected: str = ""
    found: str | None = None
    kind: Kind = "character"
    tile: tuple[int, int] = (0, 0)
    colors: tuple[str, str] | None = None  # expected and found
    widths: tuple[float, float] | None = None  # of the grout, in millimetres
    marked: tuple[complex, float] | None = None  # the centre and side of a square in the picture

    def as_dict(self) -> dict[str, object]:
        entry: dict[str, object] = dict(zip(self._fields[:6], self, strict=False))
        if self.colors:
            entry["expected_color"], entry["found_color"] = self.colors
        if self.widths:
            entry["expected_width_mm"], entry["found_width_mm"] = self.widths
        return entry

    @property
    def is_in_a_cell(self) -> bool:
        """Whether it has a column and a tile, which a whole line's difference has not."""
        return self.kind not in ("extra line", "missing line", "no grout", "picture")

    def __str__(self) -> str:
        if self.kind == "extra line":
            return f"line {self.line}: a line that the floor does not have: {quote(self.found)}"
        if self.kind == "missing line":
            return f"line {self.line}: this line of the floor is missing: {quote(self.expected)}"
        if self.kind == "no grout":
            return "the floor has no grout; its lines of + - and | are missing"
        if self.kind == "picture":
            return f"the picture differs nearly everywhere; {CAUSES}"
        expected, found = _name(self.expected), _name(self.found or "")
        wanted, seen = self.colors or map(show_length, self.widths or (0, 0))
        kind = "character" if self.found and self.kind in ("grout", "hole") else self.kind
        what = {
            "character": f"expected {expected}, found {found}",
            "pose": f"expected {expected}, found it turned or flipped",
            "ink": f"expected {expected} in {wanted}, found it in {seen}",
            "ground": f"expected the tile's ground in {wanted}, found it in {seen}",
            "grout": "the grout is missing, marked or of another colour",
            "hole": "expected a hole, found something in it",
            "width": f"expected grout {wanted} wide, found it {seen} wide throughout",
        }["width" if self.widths else kind]
        return "line {}, column {} (tile {}, {}): {}".format(*self[:2], *self.tile, what)


def _name(char: str) -> str:
    words = {"": "no known character", " ": "a blank", "\t": "a tab"}
    return words.get(char) or printable(char).strip() or f"U+{ord(char):04X}"


@dataclass(frozen=True)
class Comparison:
    cells: int
    cut_off: int  # cells of which less than half is left
    differences: list[Difference]
    shown: Image.Image | list[str] = field(compare=False, repr=False)  # the picture, or the lines
    is_complete: bool = True  # false if there were too many differences to go on
    warnings: list[str] = field(default_factory=list)  # what the picture leaves in doubt

    @property
    def agrees(self) -> bool:
        return not self.differences

    def as_dict(self) -> dict[str, object]:
        differences = [difference.as_dict() for difference in self.differences]
        entry = {"cells": self.cells, "cut_off": self.cut_off, "differences": differences}
        return entry if self.is_complete else {**entry, "complete": False}

    def listed(self, most: int) -> list[str]:
        lines, rest = list(map(str, self.differences[:most])), len(self.differences) - most
        return [*lines, f"and {rest:,} more; --json lists them all"] if rest > 0 else lines

    def summary(self) -> str:
        verdict = plural(len(self.differences), "difference")
        if not self.is_complete:
            return f"At least {verdict}; the rest was not read."
        if self.agrees:
            is_text = isinstance(self.shown, list)
            verdict = "The two texts agree" if is_text else "The picture agrees with the text"
        unread = f", {self.cut_off:,} cut off" if self.cut_off else ""
        return f"{verdict} ({plural(self.cells, 'cell')} read{unread})."

    def __str__(self) -> str:
        return "\n".join([*self.listed(20), self.summary()])
