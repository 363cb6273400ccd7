"""Paper, scales, and how a drawing too large for one sheet is split over several."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import count
from typing import NamedTuple

from renderer import limits
from renderer.errors import DesignError, choose, expect, option, quote
from renderer.lengths import decimal, parse_length, parse_rectangle, show_length, within

PAPERS = {
    "A0": "841 x 1189 mm",
    "A1": "594 x 841 mm",
    "A2": "420 x 594 mm",
    "A3": "297 x 420 mm",
    "A4": "210 x 297 mm",
    "A5": "148 x 210 mm",
    "Letter": "8.5 x 11 in",
    "Legal": "8.5 x 14 in",
    "Tabloid": "11 x 17 in",
}
_DEFAULT_MARGIN = "10mm"
BAND = 16  # millimetres inside the top margin for the label, and inside the bottom for the ruler
_LEAST_PRINTABLE = 70
# Nearly every printer reaches to 5 mm from the paper's long edges, and few reach further. Many
# leave half an inch at the end that is fed last, which on a turned page is one of the sides.
_NARROWEST_MARGIN = Fraction(5)
_END_MARGIN = Fraction(15)
_TEXT_MARGIN = 10  # lettering stays here when the margin narrows for a drawing


@dataclass(frozen=True)
class Paper:
    width: Fraction
    height: Fraction
    margin: Fraction
    overlap: Fraction
    least_margin: Fraction  # to which it may narrow, to save a sheet
    end_margin: Fraction  # at the two short edges

    @classmethod
    def parse(cls, size: str, margin: str | None, overlap: str) -> "Paper":
        with option("paper"):
            expect(size, str, "paper")
            if not re.search(r"[0-9].*(x|×|by).*[0-9]", size[:200].lower()):
                try:
                    size = PAPERS[choose("paper", size, PAPERS)]
                except DesignError as error:
                    raise DesignError(f"{error}, or give a size such as 50cmx70cm") from None
            width, height = (
                within(side.mm, limits.PAPER_MM, "a side") for side in parse_rectangle(size)
            )
        with option("margin"):
            edge = parse_length(_DEFAULT_MARGIN if margin is None else margin).mm
            if min(width, height) - 2 * edge < _LEAST_PRINTABLE:
                raise DesignError(
                    f"{show_length(edge)} leaves less than {_LEAST_PRINTABLE} mm to print on; "
                    "use a smaller margin or larger paper"
                )
        least, end = (_NARROWEST_MARGIN, _END_MARGIN) if margin is None else (edge, edge)
        with option("overlap"):
            paper = cls(width, height, edge, parse_length(overlap).mm, least, end)
            if 2 * paper.overlap > min(*paper.window, *paper.turned().window):
                shared = show_length(paper.overlap)
                raise DesignError(f"{shared} is more than half of a sheet; use less")
        return paper

    def turned(self) -> "Paper":
        return replace(self, width=self.height, height=self.width)

    @property
    def side(self) -> Fraction:
        """The margin at the left and right."""
        return self.end_margin if self.width > self.height else self.margin

    @property
    def head(self) -> Fraction:
        """The margin at the top and bottom."""
        return self.margin if self.width > self.height else self.end_margin

    @property
    def unprinted_side(self) -> Fraction:
        """At the left and right, where a printer would leave a crop mark out."""
        if self.width > self.height:
            return max(_NARROWEST_MARGIN, min(self.end_margin, _END_MARGIN))
        return _NARROWEST_MARGIN

    @property
    def text_span(self) -> tuple[float, float]:
        """The left edge and the width of the lettering."""
        left = max(float(self.side), _TEXT_MARGIN)
        return left, float(self.width) - 2 * left

    @property
    def window(self) -> tuple[Fraction, Fraction]:
        """The most of a drawing that one sheet holds."""
        return self.width - 2 * self.side, self.height - 2 * (self.head + BAND)


class Strips(NamedTuple):
    """Equal, overlapping strips that cover one side of a drawing."""

    number: int
    size: Fraction
    step: Fraction

    @classmethod
    def covering(cls, length: Fraction, most: Fraction, overlap: Fraction) -> "Strips":
        number = max(1, math.ceil((length - overlap) / (most - overlap)))
        step = (length - overlap) / number
        return cls(number, step + overlap, step)

    def holding(self, at: float) -> list[int]:
        """The strips that show a place."""
        if self.number == 1:
            return [0]
        first = max(0, math.ceil((at - self.size) / self.step))
        last = min(self.number - 1, math.floor(at / self.step))
        return list(range(first, last + 1))


class Split(NamedTuple):
    paper: Paper
    across: Strips
    down: Strips

    @property
    def sheets(self) -> int:
        return self.across.number * self.down.number

    @property
    def box(self) -> tuple[Fraction, Fraction, Fraction, Fraction]:
        """The left, top, width and height of the drawing on each sheet."""
        width, height = self.across.size, self.down.size
        return (self.paper.width - width) / 2, (self.paper.height - height) / 2, width, height

    def places(self) -> Iterator[tuple[int, int]]:
        return ((x, y) for y in range(self.down.number) for x in range(self.across.number))


def split(width: Fraction, height: Fraction, paper: Paper) -> Split:
    """The fewest sheets, narrowing the margin or turning the paper only if that saves some."""
    halves = range(int(2 * (paper.margin - paper.least_margin)) + 1)
    narrowed = (replace(paper, margin=paper.margin - Fraction(half, 2)) for half in halves)
    ways = (
        Split(
            way,
            Strips.covering(width, way.window[0], way.overlap),
            Strips.covering(height, way.window[1], way.overlap),
        )
        for upright in narrowed
        for way in (upright, upright.turned())
    )
    return min(ways, key=lambda way: way.sheets)


def row_name(row: int) -> str:
    """A to Z, then AA."""
    return (row_name(row // 26 - 1) if row >= 26 else "") + chr(ord("A") + row % 26)


def sheet_name(column: int, row: int) -> str:
    return f"{row_name(row)}{column + 1}"


def parse_scale(typed: str) -> Fraction:
    number = r"\s*([0-9]{1,5}(?:\.[0-9]{1,3})?)\s*"
    match = re.fullmatch(f"{number}[:/]{number}", str(typed))
    if not match or not Fraction(match[1]) or not Fraction(match[2]):
        raise DesignError(f"{quote(typed)} is not a scale; write it as 1:1 or 1:10")
    return Fraction(match[1]) / Fraction(match[2])


def show_scale(scale: Fraction) -> str:
    return f"{decimal(scale, 3)}:1" if scale > 1 else f"1:{decimal(1 / scale, 3)}"


def round_scales() -> Iterator[Fraction]:
    """1:1, 1:2 and on, without end, through the ratios that a ruler handles easily."""
    yield from (Fraction(1, ratio) for ratio in (1, 2, 3, 4, 5, 6, 8))
    for power in count():
        yield from (Fraction(1, step * 10**power) for step in (10, 15, 20, 25, 30, 40, 50, 75))
