"""The setting-out plan: the room's drawing, how to mark it out, and where each cut piece goes."""

import math
from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from renderer.floor.order.cuts import CutPiece
from renderer.floor.order.estimate import Estimate
from renderer.floor.rooms.room import Room
from renderer.output.pdf.document import Document
from renderer.output.pdf.key import Key
from renderer.output.pdf.labels import Labels, label_point
from renderer.output.pdf.paper import Paper, round_scales, sheet_name, show_scale, split
from renderer.output.pdf.room_drawing import RoomDrawing, label_room
from renderer.output.pdf.rows import Row, draw_rows, page_height
from renderer.output.pdf.sheets import draw_label

# Millimetres of paper.
_AROUND = 14  # the room, for its dimensions
_LEGIBLE_TILE = 6  # for a cut's label to fit

_MOST_DETAILS = 100
_WORTH_A_PAGE = 1.15  # the key goes overleaf only if that makes the drawing so much larger


class _Fit(NamedTuple):
    paper: Paper
    scale: Fraction
    height: float  # of the drawing, with its dimensions


class SettingOut:
    def __init__(self, document: Document, paper: Paper, estimate: Estimate, room: Room) -> None:
        self._document = document
        self._room = room
        self._plan = estimate.plan
        self._cuts = estimate.cutting.pieces
        self._key = Key(document, self._plan, room)
        self._paper, self._scale, self._height = self._best_fit(paper)
        self._label_room = label_room(self._cuts)
        self._is_legible = self._label_room * self._scale >= _LEGIBLE_TILE

    def draw(self) -> None:
        left_out: list[str] = []

        def rows() -> Iterator[Row]:
            yield Row(self._height, lambda y: left_out.extend(self._drawing(y, self._height)))
            if self._cuts and not self._is_legible:
                left_out.append("The cut pieces are labelled on the pages that follow.")
            yield from self._key.rows(self._paper, " ".join(left_out))

        title = f"Setting out · {self._document.title}"
        note = (
            f"Scale {show_scale(self._scale)}. Distances are to the face of each wall. "
            "Each wall starts at the corner that has its number, in black."
        )
        draw_rows(self._document, self._paper, rows(), (title, note))
        if not self._is_legible:
            self._details()

    def _best_fit(self, paper: Paper) -> _Fit:
        """Choose which way the paper lies, and whether the key shares the drawing's page."""
        ways = (paper, paper.turned())
        alone = max(
            (
                _Fit(way, self._scale_within(way, page_height(way)), page_height(way))
                for way in ways
            ),
            key=lambda fit: fit.scale,
        )
        for way in ways:
            spare = page_height(way) - sum(row.height for row in self._key.rows(way))
            if spare <= 2 * _around(way):
                continue
            scale = self._scale_within(way, spare)
            if scale * _WORTH_A_PAGE > alone.scale:
                return _Fit(way, scale, float(self._plan.size[1] * scale) + 2 * _around(way))
        return alone

    def _scale_within(self, paper: Paper, height: float) -> Fraction:
        """Return the largest scale of one to a whole number at which the room fits."""
        across = paper.text_span[1] - 2 * _around(paper)
        down = height - 2 * _around(paper)
        ratio = max(self._plan.size[0] / across, self._plan.size[1] / down)
        return Fraction(1, math.ceil(ratio))

    def _drawing(self, y: float, height: float) -> list[str]:
        """Give the measurements for which the drawing had no room."""
        left, width = self._paper.text_span
        size = complex(*(side * self._scale for side in self._plan.size))
        origin = complex(left + width / 2, y + height / 2) - size / 2
        labels = Labels(self._document, (left, y, width, height))
        drawing = RoomDrawing(self._document, self._plan, self._room, self._scale, origin, labels)
        bright = [first.piece for first, _ in self._key.firsts]
        drawing.floor((origin.real, origin.imag, size.real, size.imag), self._cuts, bright)
        drawing.outline_cutouts()
        for piece in bright:
            drawing.outline_first(piece)
        drawing.number_corners()
        drawing.number_cutouts()
        if self._is_legible:
            drawing.label_cuts(self._cuts)
        left_out = drawing.walls()
        for first, (name, _) in self._key.firsts:
            drawing.label_first(first.piece, name)
        for name, line in self._key.lines():
            drawing.chalk(name, line)
        for triangle in self._key.triangles.values():
            drawing.triangle(triangle)
        for span in self._key.diagonals:
            drawing.diagonal(span)
        labels.draw()
        return left_out

    def _details(self) -> None:
        """The parts of a large room that have cuts, at a scale that fits their labels."""
        document = self._document
        plan = self._plan
        scale = Fraction(1)
        for smaller in round_scales():
            sheets = split(plan.size[0] * scale, plan.size[1] * scale, self._paper)
            if self._label_room * smaller < _LEGIBLE_TILE and sheets.sheets <= _MOST_DETAILS:
                break
            scale = smaller
        paper, across, down = sheets
        parts: dict[tuple[int, int], list[CutPiece]] = defaultdict(list)
        for each in self._cuts:
            at = label_point(each.piece.rings()) * float(scale)
            for place in product(down.holding(at.imag), across.holding(at.real)):
                parts[place].append(each)
        left, top, _, height = sheets.box
        for (row, column), cuts in sorted(parts.items()):
            with document.page(paper):
                heading = f"Setting out, part {sheet_name(column, row)} · {document.title}"
                note = f"Scale {show_scale(scale)}. Letters count rows, and numbers columns."
                draw_label(document, paper, heading, note)
                origin = complex(left - column * across.step, top - row * down.step)
                labels = Labels(document, (paper.side, top - 4, paper.window[0], height + 8))
                drawing = RoomDrawing(document, plan, self._room, scale, origin, labels)
                drawing.floor(sheets.box, cuts)
                drawing.label_cuts(cuts)
                labels.draw()


def _around(paper: Paper) -> float:
    """Less, on paper so small that the dimensions would leave no room for the floor."""
    return min(_AROUND, float(min(paper.window)) / 6)
