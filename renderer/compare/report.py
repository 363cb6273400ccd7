"""What a comparison found, and where that is in the text."""

import math
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from typing import TYPE_CHECKING, Literal, NamedTuple

from renderer.art.outline import rotation
from renderer.art.pose import Pose
from renderer.errors import plural, printable
from renderer.floor.plan import Piece, Plan
from renderer.lengths import show_length
from renderer.text.tile import Laid

if TYPE_CHECKING:
    from PIL import Image

Kind = Literal["character", "pose", "ink", "ground", "grout", "hole"]


class Difference(NamedTuple):
    line: int
    column: int
    expected: str
    found: str | None
    kind: Kind
    tile: tuple[int, int]
    colors: tuple[str, str] | None = None  # expected and found
    widths: tuple[float, float] | None = None  # of the grout, in millimetres
    box: tuple[float, float, float, float] | None = None  # in the picture

    def as_dict(self) -> dict[str, object]:
        entry: dict[str, object] = dict(zip(self._fields[:6], self, strict=False))
        if self.colors:
            entry["expected_color"], entry["found_color"] = self.colors
        if self.widths:
            entry["expected_width_mm"], entry["found_width_mm"] = self.widths
        return entry

    def __str__(self) -> str:
        expected = _name(self.expected)
        wanted, seen = self.colors or map(show_length, self.widths or (0, 0))
        what = {
            "character": f"expected {expected}, found {_name(self.found)}",
            "pose": f"expected {expected}, found it turned or flipped",
            "ink": f"expected {expected} in {wanted}, found it in {seen}",
            "ground": f"expected the tile's ground in {wanted}, found it in {seen}",
            "grout": "the grout is missing, marked or of another colour",
            "hole": "expected a hole, found something in it",
        }[self.kind]
        if self.widths:
            what = f"expected grout {wanted} wide, found it {seen} wide throughout"
        elif self.kind in ("grout", "hole") and self.found:
            what = f"expected {expected}, found {_name(self.found)}"
        return "line {}, column {} (tile {}, {}): {}".format(*self[:2], *self.tile, what)


def _name(char: str | None) -> str:
    if char is None:
        return "no known character"
    return "a blank" if char == " " else printable(char).strip() or f"U+{ord(char):04X}"


@dataclass(frozen=True)
class Comparison:
    cells: int
    cut_off: int  # cells of which less than half is left
    differences: list[Difference]
    shown: "Image.Image | list[str]" = field(compare=False, repr=False)  # the picture, or the lines

    @property
    def agrees(self) -> bool:
        return not self.differences

    def as_dict(self) -> dict[str, object]:
        differences = [difference.as_dict() for difference in self.differences]
        return {"cells": self.cells, "cut_off": self.cut_off, "differences": differences}

    def listed(self, most: int) -> list[str]:
        lines = list(map(str, self.differences[:most]))
        if rest := len(self.differences) - len(lines):
            lines.append(f"and {rest:,} more; --json lists them all")
        return lines

    def summary(self) -> str:
        agreement = (
            "The two texts agree"
            if isinstance(self.shown, list)
            else "The picture agrees with the text"
        )
        verdict = agreement if self.agrees else plural(len(self.differences), "difference")
        unread = f", {self.cut_off:,} cut off" if self.cut_off else ""
        return f"{verdict} ({plural(self.cells, 'cell')} read{unread})."

    def __str__(self) -> str:
        return "\n".join([*self.listed(20), self.summary()])


class Text:
    """The way from a plan's pieces to its text."""

    def __init__(self, plan: Plan) -> None:
        self._plan, self._floor, self._has_grout = plan, plan.floor, plan.joint > 0
        self._rows = cache(lambda laid: laid.rows)

    def at_cell(self, piece: Piece, x: int, y: int, kind: Kind, found: str | None) -> Difference:
        """`x` and `y` count on the tile as it was drawn, and one step beyond it is the joint."""
        side, (column, row) = piece.tile.side, piece.place
        x, y = (
            (at + side - 1) // 2
            for at in Pose.turn(piece.angle // 90).move(2 * x + 1 - side, 2 * y + 1 - side)
        )
        if not self._has_grout:
            x, y = (min(max(at, 0), side - 1) for at in (x, y))
        inset = self._floor.text_inset(Laid(piece.tile))
        across, down = (
            -1 if at < 0 else self._floor.side if at >= side else at + inset for at in (x, y)
        )
        joints = (not 0 <= x < side) + 2 * (not 0 <= y < side)
        expected = " |-+"[joints] if joints else self._rows(self._floor.rows[row][column])[y][x]
        left, top = self._floor.text_origin(column, row, self._has_grout)
        return Difference(
            top + down + 1, left + across + 1, expected, found, kind, (column + 1, row + 1)
        )

    def at_tile(self, piece: Piece, colors: tuple[str, str]) -> Difference:
        first = self.at_cell(piece._replace(angle=0), 0, 0, "ground", None)
        return first._replace(found=first.expected, colors=colors)

    def nearest(self, point: complex) -> tuple[Piece, int, int]:
        """The piece nearest to a point in millimetres, and the cell or joint of it that is."""
        x, y, plan = Fraction(point.real), Fraction(point.imag), self._plan
        windows = ((x - by, y - by, x + by, y + by) for by in (plan.tile * 2**n for n in range(20)))
        pieces = next(filter(None, (list(plan.pieces(window)) for window in windows)))
        piece = min(pieces, key=lambda piece: abs(piece.centre - point))
        side = piece.tile.side
        local = (point - piece.centre) / rotation(piece.angle) * side / float(plan.tile)
        across, down = (
            min(max(math.floor(at + side / 2), -1), side) for at in (local.real, local.imag)
        )
        return piece, across, down

    def at_hole(self, nearest: Piece, point: complex) -> Difference:
        """At the hole's place in the text, or at the nearest tile's where the text has none."""
        step = (
            (point - nearest.centre)
            / rotation(nearest.angle % 90)
            / float(self._plan.tile + self._plan.joint)
        )
        column, row = (
            min(max(at + round(by), 0), most - 1)
            for at, by, most in zip(
                nearest.place, (step.real, step.imag), self._floor.size, strict=True
            )
        )
        x, y = self._floor.text_origin(column, row, self._has_grout)
        return Difference(y + 1, x + 1, " ", None, "hole", (column + 1, row + 1))
