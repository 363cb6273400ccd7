"""Each distinct cut, drawn on its tile with its measurements; and templates at true size."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from renderer.art import outline
from renderer.art.outline import Ring
from renderer.errors import plural
from renderer.floor.order.cuts import CutPiece, DistinctCut
from renderer.floor.order.edges import TOUCH
from renderer.floor.order.estimate import Estimate
from renderer.floor.order.marking import Marking, classified, marking_of
from renderer.floor.plan import one_tile
from renderer.lengths import show_measure
from renderer.output.pdf.document import BLACK, GREY, PALE, RED, Box, Document, Mm, shortened
from renderer.output.pdf.labels import Label, Labels, label_point, slope
from renderer.output.pdf.paper import Paper, Split, row_name
from renderer.output.pdf.rows import Column, Row, draw_cells, draw_rows, page_height
from renderer.output.pdf.sheets import draw_sheets
from renderer.text.tile import Tile

# Millimetres of paper. Three cards fit across A4 and Letter.
_CARD = 58
_TILE = 36  # its greatest height
_CAPTION = 8
_AROUND = 6  # the tile, for its labels
_TEXT = 2.3
_LINE = 3.3
_GAP = 5  # between cards
_HATCH_LINES = 40  # across a tile that is thrown away

_CUT_NOTE = (
    "Keep the bright part, and cut on the red lines. "
    "Mark each tile face up, from its uncut edges; a minus is beyond the edge."
)
_HEXAGON_NOTE = (
    "Keep the bright part, and cut on the red lines. Mark each tile face up, as drawn; "
    "top and bottom are a rule laid level across a hexagon's point."
)
_SHARED_NOTE = "Each piece is on the cut list. Cut them from one tile as they lie here."

_Place = Callable[[complex], complex]  # from a tile to the page


class _Card(NamedTuple):
    height: float
    draw: Callable[[complex], None]  # given its top left


class CutList:
    def __init__(self, document: Document, paper: Paper, estimate: Estimate) -> None:
        self._document = document
        self._paper = paper
        self._plan = estimate.plan
        self._cutting = estimate.cutting
        self._runs = estimate.tapers
        self._has_hexagons = any(shape.is_hexagon for shape in estimate.shapes)
        self._height = page_height(paper)

    def draw(self) -> None:
        tables, tabled = self._tapers()
        others = [cut for cut in self._cutting.distinct if tabled[cut] < cut.pieces]
        cards = [card for cut in others for card in self._cards(cut)]
        note = _HEXAGON_NOTE if self._has_hexagons else _CUT_NOTE
        self._pages("Cut list", note, [*tables, *self._in_rows(cards)])
        shared = []
        for pieces, tiles in self._cutting.shared_tiles():
            height = self._picture_height(pieces[0].piece.tile)
            shared.append(_Card(height, partial(self._shared, pieces, tiles)))
        self._pages("Pieces that share a tile", _SHARED_NOTE, self._in_rows(shared))

    def _tapers(self) -> tuple[list[Row], Counter[DistinctCut]]:
        """Return the tables of tapers, and how many pieces of each cut they hold."""
        runs = self._runs
        if not runs:
            return [], Counter()
        from renderer.output.pdf.taper_tables import TaperTables  # it loads shapely

        tables = TaperTables(self._document, self._paper).rows(runs)
        return list(tables), Counter(taper.cut for run in runs for taper in run.tapers)

    def draw_template(self, cut: DistinctCut, sheets: Split) -> None:
        marking = self._marking(cut)

        def draw(box: Box, start: tuple[Mm, Mm]) -> None:
            corner = complex(float(box[0] - start[0]), float(box[1] - start[1]))
            with self._document.clipped(box):
                place = self._tile(cut.tile, [cut.rings], corner, scale=1)
                for circle in marking.circles:
                    self._cross(place(circle.centre), 3)

        subject = f"Template {cut.label}, {plural(cut.pieces, 'piece')} of {cut.tile.name}"
        draw_sheets(self._document, draw, Fraction(1), sheets, subject)

    def _marking(self, cut: DistinctCut) -> Marking:
        return marking_of(cut, self._plan, float(self._document.style.wall_gap))

    def _scale(self, tile: Tile) -> float:
        """Return the scale at which a tile fills its card."""
        width = _CARD - 2 * _AROUND
        height = min(_TILE, self._height - _CAPTION - 2 * _AROUND)
        return min(width / tile.shape.size.real, height / tile.shape.size.imag)

    def _picture_height(self, tile: Tile) -> float:
        """Return the height of a card without its table."""
        return _CAPTION + tile.shape.size.imag * self._scale(tile) + 2 * _AROUND

    def _pages(self, title: str, note: str, rows: Sequence[Row]) -> None:
        draw_rows(self._document, self._paper, rows, (f"{title} · {self._document.title}", note))

    def _in_rows(self, cards: Sequence[_Card]) -> list[Row]:
        left, width = self._paper.text_span
        columns = max(1, int(width // _CARD))

        def draw(row: Sequence[_Card], y: float) -> None:
            for column, card in enumerate(row):
                card.draw(complex(left + column * width / columns, y))

        groups = (cards[first : first + columns] for first in range(0, len(cards), columns))
        return [Row(max(card.height for card in row) + _GAP, partial(draw, row)) for row in groups]

    def _cards(self, cut: DistinctCut) -> Iterator[_Card]:
        """Yield the drawing and its table, and more cards if that is too long for the page."""
        marking = self._marking(cut)
        # A rectangle in the tile's corner is marked out by its size alone.
        at_corner = min(abs(complex(*marking.place_of(point))) for point in cut.rings[0]) < TOUCH
        is_simple = cut.name == "rectangle" and at_corner
        places = [] if is_simple else [*marking.points, *(each.centre for each in marking.circles)]
        keys = {place: row_name(index).lower() for index, place in enumerate(places)}
        lines = list(self._table(marking, keys)) if keys else []
        picture = self._picture_height(cut.tile)

        def draw(lines: list[list[str]], is_first: bool, corner: complex) -> None:
            if is_first:
                self._cut(cut, marking, keys, corner)
            else:
                self._caption(corner, f"{cut.label}, continued", cut.tile.name)
            above = picture if is_first else _CAPTION
            self._draw_table(marking, lines, corner + 1j * above)

        is_first = True
        while is_first or lines:
            above = picture if is_first else _CAPTION
            fit = max(0, int((self._height - above) // _LINE) - 1)
            shown = lines[:fit]
            lines = lines[fit:]
            table = _LINE * (len(shown) + 1) if shown else 0
            yield _Card(above + table, partial(draw, shown, is_first))
            is_first = False

    def _table(self, marking: Marking, keys: dict[complex, str]) -> Iterator[list[str]]:
        for point in marking.points:
            yield [keys[point], *map(self._shown, marking.place_of(point))]
        for centre, diameter in marking.circles:
            name = f"{keys[centre]}  centre, ⌀ {self._shown(diameter)}"
            yield [name, *map(self._shown, marking.place_of(centre))]
        for kind, corners, width, height in marking.openings:
            name = "–".join(keys[corner] for corner in corners)
            yield [f"{kind} {name}: {self._shown(width)} × {self._shown(height)}"]

    def _draw_table(self, marking: Marking, lines: list[list[str]], corner: complex) -> None:
        if not lines:
            return
        document = self._document
        left = corner.real
        width = _CARD - _GAP
        columns = [Column(left, 23), Column(left + 23, 15, 1), Column(left + 38, 15, 1)]
        headings = ["Mark", *(f"from {datum.side}" for datum in marking.datums)]
        draw_cells(document, columns, headings, corner.imag, _TEXT, GREY)
        for number, cells in enumerate(lines, 1):
            y = corner.imag + number * _LINE
            document.line(left, y - 0.15, width, 0, PALE, 0.1)
            draw_cells(document, columns if cells[1:] else [Column(left, width)], cells, y, _TEXT)

    def _caption(self, corner: complex, heading: str, note: str) -> None:
        for words, size, color, drop in ((heading, 3.2, BLACK, 3), (note, 2.4, GREY, 6.8)):
            line = shortened(words, size, _CARD - _GAP)
            self._document.text(corner.real, corner.imag + drop, line, size, color)

    def _labels(self, tile: Tile, corner: complex) -> Labels:
        height = self._picture_height(tile) - _CAPTION
        box = (corner.real, corner.imag + _CAPTION, _CARD - 1, height)
        return Labels(self._document, box)

    def _cut(
        self, cut: DistinctCut, marking: Marking, keys: dict[complex, str], corner: complex
    ) -> None:
        self._caption(corner, f"{cut.label} × {cut.pieces}", cut.tile.name)
        scale = self._scale(cut.tile)
        place = self._tile(cut.tile, [cut.rings], _inside(corner), scale)
        labels = self._labels(cut.tile, corner)
        centres = {circle.centre for circle in marking.circles}
        # The centre of a column's curve can be far off the tile, and the card.
        reach = cut.tile.shape.size / 2 + (1 + 1j) * _AROUND / scale
        marks = [at for at in keys if abs(at.real) < reach.real and abs(at.imag) < reach.imag]
        for point in marks:
            labels.keep_clear(place(point), 0.4 + 0.4j)
            if point in centres:
                self._cross(place(point), 0.9)
            else:
                self._document.dot(place(point), 0.45, RED)
        for point in marks:
            outward = point / abs(point) if point else 1
            turns = (outline.rotation(degrees) for degrees in (0, 45, -45, 90, -90, 180))
            beside = [place(point) + 2.4 * outward * turn for turn in turns]
            labels.put_near(Label(keys[point], 2.6, RED), place(point), beside)
        for edge in marking.edges:
            if edge.circle:
                continue
            color = BLACK if edge.is_factory else RED
            label = Label(self._shown(edge.length), 2.2, color, slope(edge.heading))
            middle = place((edge.start + edge.end) / 2)
            beside = [middle - 1j * edge.heading * away for away in (1.9, -1.9)]
            if not keys:
                labels.put_near(label, middle, beside[:1])
            elif abs(label.half) < abs(place(edge.end) - middle):  # the table has the rest
                labels.put(label, beside)
        labels.draw()

    def _cross(self, at: complex, reach: float) -> None:
        for arm in (reach, reach * 1j):
            self._document.segment(at - arm, at + arm, RED, 0.15)

    def _shown(self, mm: float) -> str:
        return show_measure(mm, self._plan.imperial)

    def _shared(self, pieces: list[CutPiece], tiles: int, corner: complex) -> None:
        tile = pieces[0].piece.tile
        heading = " + ".join(each.cut.label for each in pieces)
        self._caption(corner, heading, f"{plural(tiles, 'tile')} of {tile.name}")
        parts = [each.on_tile for each in pieces]
        place = self._tile(tile, parts, _inside(corner), self._scale(tile))
        labels = self._labels(tile, corner)
        for each in pieces:
            at = place(label_point(each.on_tile))
            labels.put_near(Label(each.cut.label, 2.4), at, [at])
        labels.draw()

    def _tile(
        self, tile: Tile, parts: Sequence[Sequence[Ring]], corner: complex, scale: float
    ) -> _Place:
        """Draw a tile with all but the parts hatched."""
        document = self._document
        size = tile.shape.size * scale

        def place(point: complex) -> complex:
            return corner + size / 2 + point * scale

        box = (corner.real, corner.imag, size.real, size.imag)
        whole = [place(point) for point in tile.shape.outline]
        rings = [ring for part in parts for ring in part]
        spared = [[place(point) for point in ring[::-1]] for ring in rings]
        document.floor(one_tile(tile), Fraction(scale), box)
        with document.clipped_to([whole, *spared]):
            document.veil(box, 0.85)
            for start, end in _hatching(corner, size):
                document.segment(start, end, PALE, 0.15)
        document.rings([whole], GREY, 0.15)
        for ring in rings:
            for edge in classified(ring, tile.shape.outline):
                color = BLACK if edge.is_factory else RED
                document.segment(place(edge.start), place(edge.end), color, 0.3)
        return place


def _inside(corner: complex) -> complex:
    """Return the top left of the tile on a card."""
    return corner + complex(_AROUND, _CAPTION + _AROUND)


def _hatching(corner: complex, size: complex) -> Iterator[tuple[complex, complex]]:
    """Yield lines at 45 degrees that cover a box."""
    spacing = (size.real + size.imag) / _HATCH_LINES
    for step in range(1, _HATCH_LINES):
        yield corner + step * spacing, corner + 1j * step * spacing
