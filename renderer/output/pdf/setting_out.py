"""The setting-out plan: the walls, two chalk lines, the first tile and each cut's label."""

import cmath
import math
from fractions import Fraction
from typing import NamedTuple

from renderer.art import outline
from renderer.art.outline import Ring, dot
from renderer.floor.estimate import Estimate
from renderer.floor.plan import Piece, Plan
from renderer.floor.room import Room
from renderer.lengths import show_length, show_rectangle
from renderer.output.pdf.document import BLACK, GREY, RED, WHITE, Box, Document, text_width, wrap
from renderer.output.pdf.paper import Paper, round_scales, sheet_name, show_scale, split
from renderer.output.pdf.sheets import draw_label

_AROUND = 15  # millimetres of paper for the dimensions
_LEGIBLE_TILE = 6  # on paper, for a cut's label to fit
_MOST_DETAILS = 100


class ChalkLine(NamedTuple):
    name: str
    across: complex  # the direction in which it is measured
    crossing: complex
    start: complex  # the point on a wall from which it is measured
    words: str


def first_tile(plan: Plan) -> Piece:
    """A whole one near the middle, and of the border if there is one round another bond."""
    middle = complex(*map(float, plan.size)) / 2
    return min(
        plan.pieces(), key=lambda p: (bool(p.kept), p.is_inset, round(abs(p.centre - middle), 3))
    )


def chalk_lines(plan: Plan, room: Room, first: Piece) -> list[ChalkLine]:
    """Along a square tile's top and left, or through the points of a diagonal one."""
    crossing = first.centre - (0 if first.angle % 90 else float(plan.tile) / 2 * (1 + 1j))
    lines = []
    for name, across, ways in (("A", 1, ("right of", "left of")), ("B", 1j, ("below", "above"))):
        found = []
        for number, (start, end) in enumerate(room.sides, 1):
            along = sorted(dot(point - crossing, across * 1j) for point in (start, end))
            is_parallel, is_beside = not dot(end - start, across), along[0] <= 0 <= along[1]
            distance = dot(crossing - start, across)
            found.append(
                (not is_parallel, not is_beside, -abs(end - start), distance < 0, number, distance)
            )
        is_slanted, *_, is_before, number, distance = min(found)
        place = f"the start of wall {number}" if is_slanted else f"wall {number}"
        length = room.shown(round(abs(distance), 1))
        words = f"Chalk line {name} runs {length} {ways[is_before]} {place}."
        lines.append(ChalkLine(name, across, crossing, crossing - distance * across, words))
    return lines


class SettingOut:
    def __init__(self, document: Document, paper: Paper, estimate: Estimate, room: Room) -> None:
        self._document, self._estimate, self._room = document, estimate, room
        self._plan = estimate.plan
        self._paper = max(paper, paper.turned(), key=self._fit)
        self._scale, self._origin = Fraction(1), 0j

    def _fit(self, paper: Paper) -> Fraction:
        (width, height), (across, down) = self._plan.size, paper.window
        around = min(Fraction(_AROUND), across / 8, down / 8)
        most = min((across - 2 * around) / width, (down - 3 * around) / height)
        return next(scale for scale in round_scales() if scale <= most)

    def _at(self, point: complex) -> complex:
        return self._origin + point * float(self._scale)

    def draw(self) -> None:
        document, paper, plan = self._document, self._paper, self._plan
        self._scale = scale = self._fit(paper)
        width, height = (side * scale for side in plan.size)
        box = ((paper.width - width) / 2, (paper.height - height) / 2 - 4, width, height)
        first = first_tile(plan)
        second = self._first_of_the_field(first)
        lines, is_legible = chalk_lines(plan, self._room, first), plan.tile * scale >= _LEGIBLE_TILE
        with document.page(paper):
            note = f"Scale {show_scale(scale)}. Distances are to the face of each wall."
            draw_label(document, paper, f"Setting out · {document.title}", note)
            self._floor(box, 0j, is_legible)
            self._walls()
            self._cutouts()
            self._chalk(lines, first, second)
            self._instructions(lines, first, second, is_legible)
        if not is_legible:
            self._details()

    def _floor(self, box: Box, start: complex, with_labels: bool) -> None:
        document, plan, side = self._document, self._plan, float(self._plan.tile)
        self._origin = complex(float(box[0]), float(box[1])) - start
        document.floor(plan, self._scale, box, (start.real, start.imag))
        document.veil(box)
        left, top, width, height = map(float, box)
        with document.clipped(box):
            for piece, shape, *_ in self._estimate.cutting.pieces:
                rings = [list(map(self._at, ring)) for ring in piece.rings(side)]
                at = label_point(rings)
                if (
                    left - 20 < at.real < left + width + 20
                    and top - 20 < at.imag < top + height + 20
                ):
                    document.rings(rings, outline=GREY, width=0.1)
                    if with_labels:
                        size = min(2.4, side * float(self._scale) / 3.6)
                        document.label(at, shape.label, size, BLACK, halo=True)
            document.rings([list(map(self._at, self._room.corners))], outline=BLACK, width=0.5)

    def _walls(self) -> None:
        document, room = self._document, self._room
        way = -1j if outline.area(room.corners) > 0 else 1j
        for number, (start, end) in enumerate(room.sides, 1):
            outward = (end - start) / abs(end - start) * way
            words = f"Wall {number}: {room.shown(round(abs(end - start), 1))}"
            self._dimension(self._at(start), self._at(end), outward, 8, words, BLACK)
            for door in (door for door in room.doors if door.wall == number):
                near, far = map(self._at, room.doorway(door))
                document.segment(near, far, WHITE, 0.8)
                start_mm, stop_mm = door.span
                self._dimension(
                    near, far, outward, 2, f"Door {room.shown(stop_mm - start_mm)}", GREY
                )
                if start_mm:
                    self._dimension(self._at(start), near, outward, 2, room.shown(start_mm), GREY)

    def _dimension(
        self,
        start: complex,
        end: complex,
        outward: complex,
        away: float,
        words: str,
        color: tuple[int, int, int],
    ) -> None:
        document, offset = self._document, outward * away
        document.segment(start + offset, end + offset, color, 0.15)
        for point in (start, end):
            document.segment(point + offset - outward, point + offset + outward, color, 0.15)
        size = min(2.6, max(1.7, abs(end - start) / text_width(words, 1)))
        degrees = math.degrees(cmath.phase(end - start))
        document.label(
            (start + end) / 2 + offset + outward * size * 0.8,
            words,
            size,
            color,
            degrees,
            halo=True,
        )

    def _cutouts(self) -> None:
        for number, cutout in enumerate(self._room.cutouts, 1):
            half, at = cutout.extent / 2, self._at(cutout.centre)
            if cutout.diameter is None:
                corner = self._at(cutout.centre - half)
                extent = cutout.extent * float(self._scale)
                self._document.box(
                    (corner.real, corner.imag, extent.real, extent.imag), outline=BLACK
                )
                size, place = (
                    show_rectangle(2 * half.real, 2 * half.imag, self._room.imperial),
                    cutout.centre - half,
                )
            else:
                self._document.circle(at.real, at.imag, half.real * float(self._scale), BLACK, 0.2)
                size, place = f"⌀ {self._room.shown(2 * half.real)}", cutout.centre
                at += (half.imag * float(self._scale) + 5) * 1j
            name = "".join(wrap(cutout.name, 2.3, 40, 1)) or f"Cutout {number}"
            where = f"at {self._room.shown(place.real)}, {self._room.shown(place.imag)}"
            for line, words in enumerate((name, size, where), -1):
                self._document.label(at + 2.7j * line, words, 2.1, BLACK, halo=True)

    def _chalk(self, lines: list[ChalkLine], first: Piece, second: Piece | None) -> None:
        document, size = self._document, complex(*map(float, self._plan.size))
        for piece, words in ((first, "1st"), (second, "2nd")):
            if piece:
                rings = [list(map(self._at, ring)) for ring in piece.rings(float(self._plan.tile))]
                document.rings(rings, fill=WHITE, outline=RED, width=0.5)
                document.label(self._at(piece.centre), words, 2.4, RED, halo=True)
        for line in lines:
            along = 1j if line.across == 1 else 1
            start = line.across * dot(line.crossing, line.across)
            ends = self._at(start), self._at(start + along * dot(size, along))
            document.segment(*ends, RED, 0.35)
            document.label(ends[0] + 3 * along, line.name, 3.2, RED, halo=True)
            distance = show_length(round(abs(line.crossing - line.start), 1), self._plan.imperial)
            self._dimension(self._at(line.start), self._at(line.crossing), -along, 3, distance, RED)

    def _instructions(
        self, lines: list[ChalkLine], first: Piece, second: Piece | None, is_legible: bool
    ) -> None:
        paper, joint = self._paper, show_length(self._plan.joint, self._plan.imperial)
        how = (
            "its four points on the lines"
            if first.angle % 90
            else "its top and left edges on the lines"
        )
        name = "".join(wrap(first.tile.name, 2.8, 40, 1))
        words = [" ".join(line.words for line in lines)]
        words.append(
            f"Lay the first tile ({name}) with {how}, and work outward with {joint} joints."
        )
        if second is not None:
            offset = second.centre - lines[0].crossing
            across, down = (
                self._room.shown(round(abs(mm), 1)) for mm in (offset.real, offset.imag)
            )
            across += " left of" if offset.real < 0 else " right of"
            down += " above" if offset.imag < 0 else " below"
            words.append(f"Centre the field's first tile (2nd) {across} line A and {down} line B.")
        if not is_legible and self._estimate.cutting.pieces:
            words.append("The cut pieces are labelled on the pages that follow.")
        rows = [row for text in words for row in wrap(text, 2.8, float(paper.window[0]), 3)]
        for index, row in enumerate(reversed(rows)):
            self._document.text(paper.margin, paper.height - paper.margin - 4.2 * index, row, 2.8)

    def _first_of_the_field(self, first: Piece) -> Piece | None:
        """Where the field has a bond of its own inside a border, it needs its own start."""
        inset = (piece for piece in self._plan.pieces() if piece.is_inset and not piece.kept)
        return min(inset, key=lambda piece: round(abs(piece.centre - first.centre)), default=None)

    def _details(self) -> None:
        """The parts of a large room that have cuts, at a scale that fits their labels."""
        plan, scale = self._plan, Fraction(1)
        for smaller in round_scales():
            sheets = split(plan.size[0] * scale, plan.size[1] * scale, self._paper)
            if plan.tile * smaller < _LEGIBLE_TILE and sheets.sheets <= _MOST_DETAILS:
                break
            scale = smaller
        paper, across, down = sheets
        self._scale = scale
        cuts = (each.piece.centre * float(scale) for each in self._estimate.cutting.pieces)
        places = {
            (
                min(max(int(at.imag // down.step), 0), down.number - 1),
                min(max(int(at.real // across.step), 0), across.number - 1),
            )
            for at in cuts
        }
        for row, column in sorted(places):
            with self._document.page(paper):
                heading = f"Setting out, part {sheet_name(column, row)} · {self._document.title}"
                note = f"Scale {show_scale(scale)}. Letters count rows, and numbers columns."
                draw_label(self._document, paper, heading, note)
                self._floor(
                    sheets.box, complex(column * across.step, row * down.step), with_labels=True
                )


def label_point(rings: list[Ring] | list[list[complex]]) -> complex:
    """The middle of the widest of a few level lines across the piece."""
    _, top, _, bottom = outline.bounds(rings[0])
    best = (0.0, rings[0][0])
    for share in (0.5, 0.33, 0.67):
        y = top + (bottom - top) * share
        ends = [x for x, _ in outline.crossings(rings, y)]
        for start, stop in zip(ends[::2], ends[1::2], strict=True):
            if stop - start > 1.2 * best[0]:
                best = (stop - start, complex((start + stop) / 2, y))
    return best[1]
