"""A table for each run of tapered cuts, beside a sketch of which end is which."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import accumulate

from renderer.art.outline import cross
from renderer.floor.order.tape import Face
from renderer.floor.order.tapers import Run, Taper
from renderer.lengths import show_measure
from renderer.output.pdf.document import BLACK, GREY, PALE, RED, Document, shortened
from renderer.output.pdf.paper import Paper
from renderer.output.pdf.rows import Column, Row, draw_cells, page_height

# Millimetres of paper.
_TEXT = 2.5
_LINE = 3.8
_HEADING = 6
_SKETCH = 14  # its height
_GAP = 4  # between tables

_COLUMNS = (0.08, 0.18, 0.12, 0.2, 0.2)  # as shares of the page; the sketch has the rest


class TaperTables:
    def __init__(self, document: Document, paper: Paper) -> None:
        self._document = document
        self._left, self._width = paper.text_span
        self._most_lines = max(1, int((page_height(paper) - _HEADING - _GAP) // _LINE) - 1)
        widths = [share * self._width for share in _COLUMNS]
        lefts = accumulate(widths, initial=self._left)
        self._columns = [Column(*each) for each in zip(lefts, widths, strict=False)]

    def rows(self, runs: Sequence[Run]) -> Iterator[Row]:
        """Yield each table whole, or in parts if it is longer than a page."""
        for face, tapers in runs:
            for first in range(0, len(tapers), self._most_lines):
                part = tapers[first : first + self._most_lines]
                height = _HEADING + max(_SKETCH, _LINE * (len(part) + 1)) + _GAP
                yield Row(height, partial(self._table, face, part))

    def _table(self, face: Face, tapers: Sequence[Taper], top: float) -> None:
        document = self._document
        start, end = face.ends
        heading = f"Tapers along {face.name}, in order from {start}"
        document.text(self._left, top + 3.2, heading, 3.2, room=self._width)
        top += _HEADING
        headings = ["Cut", "Tile", "Edge kept", f"Width nearer {start}", f"Width nearer {end}"]
        draw_cells(document, self._columns, headings, top, _TEXT, GREY)
        for number, taper in enumerate(tapers, 1):
            y = top + number * _LINE
            name = shortened(taper.cut.tile.name, _TEXT, self._columns[1].width - _TEXT)
            widths = [show_measure(width, document.imperial) for width in taper.widths]
            cells = [taper.cut.label, name, taper.kept_side, *widths]
            document.line(self._left, y - 0.2, sum(_COLUMNS) * self._width, 0, PALE, 0.1)
            draw_cells(document, self._columns, cells, y, _TEXT)
        self._sketch(face, tapers[0], top)

    def _sketch(self, face: Face, taper: Taper, top: float) -> None:
        """Draw a piece face up with its cut at the top, and its taper exaggerated."""
        document = self._document
        width = (1 - sum(_COLUMNS)) * self._width - _GAP
        left = self._left + self._width - width
        ends = list(zip(face.ends, taper.widths, strict=True))
        if cross(face.end - face.start, face.inward) < 0:
            ends.reverse()
        (left_name, left_width), (right_name, right_width) = ends
        rise = 1.5 if right_width > left_width else -1.5
        top_left = complex(left, top + 5 + rise)
        top_right = complex(left + width, top + 5 - rise)
        bottom = top + _SKETCH
        corners = [top_left, top_right, complex(left + width, bottom), complex(left, bottom)]
        document.rings([corners], BLACK, 0.3)
        document.segment(top_left, top_right, RED, 0.4)
        room = 0.45 * width
        document.text(left, top + _TEXT, left_name, 2.2, GREY, 0, room)
        document.text(left + width, top + _TEXT, right_name, 2.2, GREY, 1, room)
        document.text(left + width / 2, bottom - 1, "edge kept", 2.2, GREY, 0.5, width)
