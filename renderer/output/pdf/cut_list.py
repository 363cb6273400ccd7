"""Each distinct cut, drawn on its tile with its measurements; and templates at true size."""

import cmath
import math
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import partial

from renderer.art import outline
from renderer.art.outline import Ring
from renderer.errors import plural
from renderer.floor.cuts import CutPiece, Shape
from renderer.floor.estimate import Estimate
from renderer.floor.plan import one_tile
from renderer.lengths import show_length
from renderer.output.pdf.document import BLACK, GREY, PALE, RED, Box, Document, Mm, wrap
from renderer.output.pdf.paper import Paper, Split
from renderer.output.pdf.setting_out import label_point
from renderer.output.pdf.sheets import draw_label, draw_sheets
from renderer.text.tile import Tile

_CARD, _TILE = 46, 30  # millimetres of paper
_CAPTION = 12
_NOTE = "Keep the bright part, and cut on the red lines. Each tile lies face up, as it was drawn."


class CutList:
    def __init__(self, document: Document, estimate: Estimate) -> None:
        self._document, self._estimate = document, estimate
        self._side = float(estimate.plan.tile)

    def draw(self, paper: Paper) -> None:
        cutting = self._estimate.cutting
        self._pages(paper, "Cut list", [partial(self._cut, shape) for shape in cutting.shapes])
        shared = [partial(self._shared, *way) for way in cutting.shared_tiles()]
        self._pages(paper, "Pieces that share a tile", shared)

    def draw_template(self, shape: Shape, sheets: Split) -> None:
        def draw(box: Box, start: tuple[Mm, Mm]) -> None:
            corner = complex(float(box[0] - start[0]), float(box[1] - start[1]))
            with self._document.clipped(box):
                self._tile(shape.tile, [shape.rings], corner, self._side)

        subject = f"Template {shape.label}, {plural(shape.pieces, 'piece')} of {shape.tile.name}"
        draw_sheets(self._document, draw, Fraction(1), sheets, subject)

    def _pages(self, paper: Paper, title: str, cards: Sequence[Callable[[complex], None]]) -> None:
        across, down = paper.window
        columns, rows = max(1, across // _CARD), max(1, (down + 14) // (_CARD + _CAPTION))
        for first in range(0, len(cards), columns * rows):
            with self._document.page(paper):
                draw_label(self._document, paper, f"{title} · {self._document.title}", _NOTE)
                for index, card in enumerate(cards[first : first + columns * rows]):
                    row, column = divmod(index, columns)
                    card(
                        complex(
                            paper.margin + column * across / columns,
                            paper.margin + 16 + row * (_CARD + _CAPTION),
                        )
                    )

    def _caption(self, corner: complex, heading: str, note: str) -> None:
        for words, size, color, drop in ((heading, 3.2, BLACK, 3), (note, 2.4, GREY, 7)):
            line = "".join(wrap(words, size, _CARD - 3, 1))
            self._document.text(corner.real, corner.imag + drop, line, size, color)

    def _cut(self, shape: Shape, corner: complex) -> None:
        self._caption(corner, f"{shape.label} × {shape.pieces}", shape.tile.name)
        place = self._tile(shape.tile, [shape.rings], corner + 6 + 13j, _TILE)
        for ring in shape.rings:
            if len(ring) > 24 and ring is not shape.rings[0]:
                self._hole(ring, corner + (_TILE + 19) * 1j)
                continue
            for start, end in outline.edges_of(ring):
                if abs(end - start) > self._side / 30 or len(ring) < 12:
                    outward = (end - start) / abs(end - start) * -1j
                    degrees = math.degrees(cmath.phase(end - start))
                    at = place((start + end) / 2) + 1.9 * outward
                    color = BLACK if self._is_factory(start, end) else RED
                    self._document.label(
                        at, self._shown(abs(end - start)), 2, color, degrees, halo=True
                    )

    def _hole(self, ring: Ring, at: complex) -> None:
        left, top, right, bottom = outline.bounds(ring)
        across, down = (
            (low + high + self._side) / 2 for low, high in ((left, right), (top, bottom))
        )
        words = "⌀ {}, centred {} across and {} down".format(
            *map(self._shown, (right - left, across, down))
        )
        for index, line in enumerate(wrap(words, 2, _CARD - 3, 2)):
            self._document.text(at.real, at.imag + 2.6 * index, line, 2, RED)

    def _shown(self, mm: float) -> str:
        return show_length(round(mm * 2) / 2, self._estimate.plan.imperial)

    def _shared(self, pieces: list[CutPiece], tiles: int, corner: complex) -> None:
        tile, labels = pieces[0].piece.tile, " + ".join(each.shape.label for each in pieces)
        self._caption(corner, labels, f"{plural(tiles, 'tile')} of {tile.name}")
        place = self._tile(tile, [each.on_tile for each in pieces], corner + 6 + 13j, _TILE)
        for each in pieces:
            at = place(label_point(list(each.on_tile)))
            self._document.label(at, each.shape.label, 2.4, BLACK, halo=True)

    def _tile(
        self, tile: Tile, pieces: Sequence[Sequence[Ring]], corner: complex, size: float
    ) -> Callable[[complex], complex]:
        """Draw it with all but the pieces hatched, and give the way from the tile to the page."""
        document, plan = self._document, self._estimate.plan

        def place(point: complex) -> complex:
            return corner + (point / self._side + 0.5 + 0.5j) * size

        box = (corner.real, corner.imag, size, size)
        kept = [list(map(place, ring)) for rings in pieces for ring in rings]
        square = outline.rectangle(corner.real, corner.imag, corner.real + size, corner.imag + size)
        document.floor(one_tile(tile, plan.tile), Fraction(size) / plan.tile, box)
        with document.clipped_to([square, *(ring[::-1] for ring in kept)]):
            document.veil(box, 0.85)
            for start, end in _hatching(corner, size):
                document.segment(start, end, PALE, 0.15)
        document.box(box, outline=GREY)
        for ring in (ring for rings in pieces for ring in rings):
            for start, end in outline.edges_of(ring):
                color = BLACK if self._is_factory(start, end) else RED
                document.segment(place(start), place(end), color, 0.3)
        return place

    def _is_factory(self, start: complex, end: complex) -> bool:
        middle = (start + end) / 2
        return max(abs(middle.real), abs(middle.imag)) > self._side / 2 - 1e-3


def _hatching(corner: complex, size: float) -> Iterator[tuple[complex, complex]]:
    for step in range(1, 40):
        yield corner + step * size / 20, corner + 1j * step * size / 20
