"""The key to a setting-out plan: what to measure, where to start, and how to check it."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial

from renderer.art import outline
from renderer.art.colors import RGB
from renderer.floor.order.chalk import ChalkLine, FirstTile, Follows, first_tiles
from renderer.floor.order.checking import diagonals_to_check, square_check
from renderer.floor.plan import Plan
from renderer.floor.rooms.room import Room
from renderer.lengths import decimal, show_length, show_taped
from renderer.output.pdf.document import BLACK, GREY, PALE, RED, Document, shortened, wrap
from renderer.output.pdf.labels import Label, Labels
from renderer.output.pdf.paper import Paper
from renderer.output.pdf.rows import Column, Row, draw_cells

# Millimetres of paper.
_PICTURE = 28  # of a first tile, with its lines
_TEXT = 2.7
_LINE = 4.2

_COLUMNS = (0.1, 0.3, 0.25, 0.35)  # of both tables, as shares of the page
# Each first tile's name, and those of its lines. C is left for the cuts.
_NAMES = [("1st", "AB"), ("2nd", "DE")]
_COURSE_OF_LINE = {
    Follows.JOINT: "",
    Follows.EDGES: ": it runs along some tiles' edges, and under others",
    Follows.POINTS: ": it touches the points of one row",
    Follows.CORNERS: ": it meets the same corner at each step of the zigzag",
}


class Key:
    def __init__(self, document: Document, plan: Plan, room: Room) -> None:
        self._document = document
        self._plan = plan
        self._room = room
        self.firsts = list(zip(first_tiles(plan, room), _NAMES, strict=False))
        self.diagonals = diagonals_to_check(room)
        self.triangles = {
            line_names: triangle
            for first, (_, line_names) in self.firsts
            if (triangle := square_check(room, first.lines))
        }

    def lines(self) -> Iterator[tuple[str, ChalkLine]]:
        for first, (_, names) in self.firsts:
            yield from zip(names, first.lines, strict=False)

    def rows(self, paper: Paper, remarks: str = "") -> list[Row]:
        """The remarks say what the drawing had no room for."""
        rows = self._prose(paper, f"{self._about_diagonals()} {remarks}")
        cutouts = self._table(paper, self._cutouts(_COLUMNS[1] * paper.text_span[1]))
        if any(obstacle.wall is None for obstacle in self._room.obstacles):
            words = "Cutouts are placed right and down from the top left of the room."
            cutouts += self._prose(paper, words, GREY)
        rows += cutouts
        rows += self._table(paper, self._marks())
        for first, (name, line_names) in self.firsts:
            rows.append(self._first_tile(paper, first, name, line_names))
        for line_names in self.triangles:
            rows += self._prose(paper, self._about_square(line_names))
        return rows

    def _shown(self, mm: float) -> str:
        return show_taped(mm, self._room.imperial)

    def _about_diagonals(self) -> str:
        spans = [
            f"{first} to {second} is {self._shown(mm)}" for (first, second), mm in self.diagonals
        ]
        return f"Check the diagonals, from corner to corner: {'; '.join(spans)}." if spans else ""

    def _about_square(self, line_names: str) -> str:
        first = line_names[0]
        second = line_names[1]
        crossing, on_first, on_second = self.triangles[line_names]
        return (
            f"Check that {first} and {second} are square, with a 3-4-5 triangle: from where they "
            f"cross, mark {self._shown(abs(on_first - crossing))} along {first} and "
            f"{self._shown(abs(on_second - crossing))} along {second}, at the green rings. "
            f"The marks must be {self._shown(abs(on_second - on_first))} apart."
        )

    def _marks(self) -> list[list[str]]:
        table = [["Mark", "Measure square from", "Distance", "Where along it"]]
        for name, line in self.lines():
            for number, mark in enumerate(line.marks, 1):
                distance = self._shown(mark.distance)
                along = f"{self._shown(mark.along)} from {mark.corner}"
                table.append([f"{name}{number}", mark.face.name, distance, along])
        return table

    def _cutouts(self, name_width: float) -> list[list[str]]:
        room = self._room
        table = [["Cutout", "Name", "Size", "Place"]]
        for number, cutout in enumerate(room.obstacles, 1):
            if cutout.diameter is None:
                size = f"{self._shown(cutout.extent.real)} × {self._shown(cutout.extent.imag)}"
                part = "top left"
                at = cutout.centre - cutout.extent / 2 - room.origin
            else:
                size = f"⌀ {self._shown(cutout.diameter)}"
                part = "centre"
                at = cutout.centre - room.origin
            if cutout.wall is None:
                place = f"{part} at {self._shown(at.real)}, {self._shown(at.imag)}"
            else:
                place = (
                    f"on wall {cutout.wall}, {self._shown(cutout.along)} from corner {cutout.wall}"
                )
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
        gap = Row(_LINE / 2, lambda y: None)
        return [gap, Row(_LINE, partial(draw, headings, GREY)), *rows] if rows else []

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
