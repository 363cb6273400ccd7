"""The setting-out plan: the room's drawing, how to mark it out, and where each cut piece goes."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from itertools import product

from renderer.art import outline
from renderer.art.colors import RGB
from renderer.floor.order.chalk import ChalkLine, FirstTile, Follows, first_tiles
from renderer.floor.order.cuts import CutPiece
from renderer.floor.order.estimate import Estimate
from renderer.floor.rooms.room import Room
from renderer.lengths import decimal, show_length, show_rectangle
from renderer.output.pdf.document import BLACK, GREY, PALE, RED, Document, shortened, wrap
from renderer.output.pdf.labels import Label, Labels, label_point
from renderer.output.pdf.paper import BAND, Paper, round_scales, sheet_name, show_scale, split
from renderer.output.pdf.room_drawing import RoomDrawing, label_room
from renderer.output.pdf.rows import Column, Row, draw_cells, draw_rows, show_measure
from renderer.output.pdf.sheets import draw_label

# Millimetres of paper.
_AROUND = 14  # the room, for its dimensions
_LEGIBLE_TILE = 6  # for a cut's label to fit
_PICTURE = 28  # of a first tile, with its lines
_TEXT = 2.7
_LINE = 4.2

_COLUMNS = (0.1, 0.3, 0.25, 0.35)  # of both tables, as shares of the page
_MOST_DETAILS = 100
# Each first tile's name, and those of its lines. C is left for the cuts.
_NAMES = [("1st", "AB"), ("2nd", "DE")]
_COURSE_OF_LINE = {
    Follows.JOINT: "",
    Follows.EDGES: ": it runs along some tiles' edges, and under others",
    Follows.POINTS: ": it touches the points of one row",
    Follows.CORNERS: ": it meets the same corner at each step of the zigzag",
}


class SettingOut:
    def __init__(self, document: Document, paper: Paper, estimate: Estimate, room: Room) -> None:
        self._document = document
        self._room = room
        self._plan = estimate.plan
        self._cuts = estimate.cutting.pieces
        self._firsts = list(zip(first_tiles(self._plan, room), _NAMES, strict=False))
        self._paper = max(paper, paper.turned(), key=self._fit)
        self._scale = self._fit(self._paper)
        self._label_room = label_room(self._cuts)
        self._is_legible = self._label_room * self._scale >= _LEGIBLE_TILE

    def draw(self) -> None:
        left_out: list[str] = []
        height = float(self._plan.size[1] * self._scale) + 2 * _around(self._paper)

        def rows() -> Iterator[Row]:
            yield Row(height, lambda y: left_out.extend(self._drawing(y, height)))
            yield from self._key(self._paper)
            if self._cuts and not self._is_legible:
                left_out.append("The cut pieces are labelled on the pages that follow.")
            yield from self._prose(self._paper, " ".join(left_out))

        title = f"Setting out · {self._document.title}"
        note = f"Scale {show_scale(self._scale)}. Distances are to the face of each wall."
        draw_rows(self._document, self._paper, rows(), (title, note))
        if not self._is_legible:
            self._details()

    def _fit(self, paper: Paper) -> Fraction:
        """The largest scale that leaves room for the key, or for the start of a long one."""
        width, height = self._plan.size
        page = float(paper.height - 2 * paper.head) - BAND
        key = min(sum(row.height for row in self._key(paper)), 0.4 * page)
        across = paper.text_span[1] - 2 * _around(paper)
        down = page - key - 2 * _around(paper)
        return next(
            scale for scale in round_scales() if scale <= min(across / width, down / height)
        )

    def _drawing(self, y: float, height: float) -> list[str]:
        """Give the measurements for which the drawing had no room."""
        left, width = self._paper.text_span
        size = complex(*(side * self._scale for side in self._plan.size))
        origin = complex(left + width / 2, y + height / 2) - size / 2
        labels = Labels(self._document, (left, y, width, height))
        drawing = RoomDrawing(self._document, self._plan, self._room, self._scale, origin, labels)
        bright = [first.piece for first, _ in self._firsts]
        drawing.floor((origin.real, origin.imag, size.real, size.imag), self._cuts, bright)
        drawing.outline_cutouts()
        for piece in bright:
            drawing.outline_first(piece)
        drawing.number_cutouts()
        if self._is_legible:
            drawing.label_cuts(self._cuts)
        left_out = drawing.walls()
        for first, (name, _) in self._firsts:
            drawing.label_first(first.piece, name)
        for name, line in self._lines():
            drawing.chalk(name, line)
        labels.draw()
        return left_out

    def _lines(self) -> Iterator[tuple[str, ChalkLine]]:
        for first, (_, names) in self._firsts:
            yield from zip(names, first.lines, strict=False)

    def _key(self, paper: Paper) -> list[Row]:
        rows = [Row(_LINE, lambda y: None), *self._table(paper, self._marks())]
        for first, (name, line_names) in self._firsts:
            rows.append(self._first_tile(paper, first, name, line_names))
        rows += self._table(paper, self._cutouts(_COLUMNS[1] * paper.text_span[1]))
        if self._room.cutouts:
            words = "Cutouts are placed right and down from the top left of the plan."
            rows += self._prose(paper, words, GREY)
        return rows

    def _marks(self) -> list[list[str]]:
        table = [["Mark", "Measure square from", "Distance", "Where along it"]]
        for name, line in self._lines():
            for number, mark in enumerate(line.marks, 1):
                distance = show_measure(mark.distance, self._room.imperial)
                along = f"{show_measure(mark.along, self._room.imperial)} from {mark.corner}"
                table.append([f"{name}{number}", mark.face.name, distance, along])
        return table

    def _cutouts(self, name_width: float) -> list[list[str]]:
        room = self._room
        table = [["Cutout", "Name", "Size", "Place"]]
        for number, cutout in enumerate(room.cutouts, 1):
            if cutout.diameter is None:
                size = show_rectangle(cutout.extent.real, cutout.extent.imag, room.imperial)
                part, at = "top left", cutout.centre - cutout.extent / 2
            else:
                size = f"⌀ {room.shown(cutout.extent.real)}"
                part, at = "centre", cutout.centre
            place = f"{part} at {room.shown(at.real)}, {room.shown(at.imag)}"
            table.append([str(number), shortened(cutout.name, _TEXT, name_width), size, place])
        return table

    def _table(self, paper: Paper, table: list[list[str]]) -> list[Row]:
        """Nothing, if it has only its headings."""
        left, width = paper.text_span
        columns = [
            Column(left + sum(_COLUMNS[:index]) * width, share * width)
            for index, share in enumerate(_COLUMNS)
        ]

        def draw(cells: list[str], color: RGB, y: float) -> None:
            draw_cells(self._document, columns, cells, y, _TEXT, color)
            self._document.line(left, y + _LINE - 0.3, width, 0, PALE, 0.1)

        headings, *body = table
        rows = [Row(_LINE, partial(draw, cells, BLACK)) for cells in body]
        return [Row(_LINE, partial(draw, headings, GREY)), *rows] if rows else []

    def _prose(self, paper: Paper, words: str, color: RGB = BLACK) -> list[Row]:
        left, width = paper.text_span
        draw = partial(draw_cells, self._document, [Column(left, width + _TEXT)])
        lines = wrap(words, _TEXT, width, len(words))
        return [Row(_LINE, partial(draw, [line], size=_TEXT, color=color)) for line in lines]

    def _first_tile(self, paper: Paper, first: FirstTile, name: str, line_names: str) -> Row:
        """A picture of the tile as it must lie, beside what to do."""
        left, width = paper.text_span
        words = self._instructions(first, name, line_names)
        lines = wrap(words, _TEXT, width - _PICTURE - 4, len(words))
        height = max(_PICTURE, _LINE * len(lines)) + 4

        def draw(y: float) -> None:
            self._picture(first, line_names, complex(left, y + 2))
            top = y + (height - _LINE * len(lines)) / 2
            for index, line in enumerate(lines):
                self._document.text(left + _PICTURE + 4, top + index * _LINE + _TEXT, line, _TEXT)

        return Row(height, draw)

    def _instructions(self, first: FirstTile, name: str, line_names: str) -> str:
        piece = first.piece
        steps = [
            f"Snap line {letter} through {letter}1 and {letter}2{_COURSE_OF_LINE[line.follows]}."
            for letter, line in zip(line_names, first.lines, strict=False)
        ]
        whose = "the field's first tile" if piece.is_inset else "the first tile"
        kind = shortened(piece.tile.name, _TEXT, 40)
        which = f"{kind}, cut to fit" if piece.kept else kind
        against = _placing(first, line_names)
        turn = round(piece.angle, 2) % 360
        turned = f"turned {decimal(turn)}° clockwise from its drawing" if turn else "not turned"
        steps.append(f"Lay {whose} ({name}: {which}) {against}, {turned}, as in this picture.")
        steps.append(
            f"Work outward with {show_length(self._plan.joint, self._plan.imperial)} joints."
        )
        return " ".join(steps)

    def _picture(self, first: FirstTile, line_names: str, corner: complex) -> None:
        document = self._document
        rings = first.piece.rings()
        left, top, right, bottom = outline.bounds(rings[0])
        centre = complex(left + right, top + bottom) / 2
        scale = 0.6 * _PICTURE / max(right - left, bottom - top)
        middle = corner + _PICTURE * (1 + 1j) / 2
        box = (corner.real, corner.imag, _PICTURE, _PICTURE)
        start = centre * scale - (middle - corner)
        placed = [[middle + (point - centre) * scale for point in ring] for ring in rings]
        with document.clipped_to(placed):
            document.floor(self._plan, Fraction(scale), box, (start.real, start.imag))
        document.rings(placed, GREY, 0.15)
        labels = Labels(document, box)
        for name, line in zip(line_names, first.lines, strict=False):
            heading = (line.end - line.start) / abs(line.end - line.start)
            nearest = line.start + heading * outline.dot(centre - line.start, heading)
            at = middle + (nearest - centre) * scale
            reach = 0.4 * _PICTURE * heading
            with document.clipped(box):
                document.segment(at - reach, at + reach, RED, 0.35)
            if line.follows is Follows.CORNERS:  # such a line may run under the tile
                places = [at + end + 2.4j * heading for end in (-0.8 * reach, 0.8 * reach)]
            else:
                away = at - middle
                places = [at + 2.4 * away / abs(away)]
            labels.put_near(Label(name, 3, RED), at, places)
        labels.draw()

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


def _placing(first: FirstTile, line_names: str) -> str:
    """Say how the first tile meets its lines."""
    if not first.lines:
        return "where the plan shows it"
    if len(first.lines) == 1:
        return "with its edge on the line"
    follows = [line.follows for line in first.lines]
    if Follows.POINTS in follows:
        at_point = follows.index(Follows.POINTS)
        return f"with a side on {line_names[1 - at_point]} and a point on {line_names[at_point]}"
    if Follows.CORNERS in follows:
        return "with its corner where they cross and its sides at 45° to them"
    return "with its corner where they cross"


def _around(paper: Paper) -> float:
    """Less, on paper so small that the dimensions would leave no room for the floor."""
    return min(_AROUND, float(min(paper.window)) / 6)
