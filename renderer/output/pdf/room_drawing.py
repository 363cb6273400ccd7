"""A room drawn to scale: its pieces, walls, doors, cutouts and chalk lines, with their labels."""

import math
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from statistics import median

from renderer.art import outline
from renderer.art.colors import RGB
from renderer.art.outline import Ring
from renderer.floor.order.chalk import ChalkLine
from renderer.floor.order.checking import Span, Triangle
from renderer.floor.order.cuts import CutPiece
from renderer.floor.plan import Piece, Plan
from renderer.floor.rooms.room import Room
from renderer.lengths import show_taped
from renderer.output.pdf.document import BLACK, BLUE, GREEN, GREY, RED, WHITE, Box, Document
from renderer.output.pdf.labels import Label, Labels, label_point, slope

# Millimetres of paper from a wall to its dimension lines.
_DOOR_LINE = 2.5
_WALL_LINE = 8.5
_CORNER_NUMBER = 3.6  # from a corner to its number


class RoomDrawing:
    """What is labelled first has the first choice of place."""

    def __init__(
        self,
        document: Document,
        plan: Plan,
        room: Room,
        scale: Fraction,
        origin: complex,
        labels: Labels,
    ) -> None:
        self._document = document
        self._plan = plan
        self._room = room
        self._scale = scale
        self._origin = origin
        self._labels = labels

    def _at(self, point: complex) -> complex:
        return self._origin + point * float(self._scale)

    def _shown(self, mm: float) -> str:
        return show_taped(mm, self._room.imperial)

    def _outward(self, start: complex, end: complex) -> complex:
        """Return the way out of the room through a wall."""
        turn = -1j if outline.area(self._room.corners) > 0 else 1j
        return (end - start) / abs(end - start) * turn

    def _rings(self, piece: Piece) -> list[Ring]:
        return [[self._at(point) for point in ring] for ring in piece.rings()]

    def floor(self, box: Box, cuts: Iterable[CutPiece], bright: Sequence[Piece] = ()) -> None:
        """The tiles are paled, but for the bright ones."""
        document = self._document
        left, top, width, height = map(float, box)
        start = complex(left, top) - self._origin
        document.floor(self._plan, self._scale, box, (start.real, start.imag))
        spared = [ring[::-1] for piece in bright for ring in self._rings(piece)]
        with document.clipped_to(
            [outline.rectangle(left, top, left + width, top + height), *spared]
        ):
            document.veil(box)
        with document.clipped(box):
            for each in cuts:
                document.rings(self._rings(each.piece), GREY, 0.1)
            document.rings([[self._at(corner) for corner in self._room.outline]], BLACK, 0.5)

    def label_cuts(self, cuts: Sequence[CutPiece]) -> None:
        size = min(2.4, label_room(cuts) * float(self._scale) / 3.6)  # so that C100 fits on a tile
        crowded = []
        for each in cuts:
            label = Label(each.cut.label, size)
            at = label_point(self._rings(each.piece))
            if not self._labels.put(label, [at]):
                crowded.append((label, at))
        for label, at in crowded:
            self._labels.put_near(label, at)

    def outline_cutouts(self) -> None:
        """Small ones are kept clear of labels, which would hide them."""
        for cutout in self._room.obstacles:
            at = self._at(cutout.centre)
            half = cutout.extent / 2 * float(self._scale)
            if cutout.ring:
                corners = [self._at(corner) for corner in cutout.ring]
                self._document.rings([corners], BLACK, 0.2)
            else:
                self._document.circle(at.real, at.imag, half.real, BLACK, 0.2)
            if max(half.real, half.imag) < 2:
                self._labels.keep_clear(at, half)

    def number_cutouts(self) -> None:
        for number, cutout in enumerate(self._room.obstacles, 1):
            at = self._at(cutout.centre)
            self._labels.put_near(Label(str(number), 2.3, is_ringed=True), at, [at])

    def number_corners(self) -> None:
        sides = self._room.sides
        for index, side in enumerate(sides):
            label = Label(str(index + 1), 2.6, is_ringed=True, is_solid=True)
            at = self._at(side[0])
            between = self._outward(*sides[index - 1]) + self._outward(*side)
            self._labels.put_near(label, at, [at + _CORNER_NUMBER * between / abs(between)])

    def diagonal(self, span: Span) -> None:
        start, end = (self._room.corners[number - 1] for number in span.ends)
        self._check_line(start, end, span.mm, BLACK)

    def triangle(self, triangle: Triangle) -> None:
        _, start, end = triangle
        for point in (start, end):
            at = self._at(point)
            self._document.circle(at.real, at.imag, 1.1, GREEN, 0.35)
        self._check_line(start, end, abs(end - start), GREEN)

    def _check_line(self, start: complex, end: complex, mm: float, color: RGB) -> None:
        """Draw a dashed line with its length, if there is room. The key has it in any case."""
        start = self._at(start)
        end = self._at(end)
        self._document.dashes(start, end, color, 0.2)
        aside = 1.8j * (end - start) / abs(end - start)
        label = Label(self._shown(mm), 2.4, color, slope(end - start))
        # Diagonals cross near their middles, where a figure could belong to either.
        places = _beside(start, end, [aside, -aside], shares=(0.3, 0.7, 0.4, 0.6, 0.2, 0.8))
        self._labels.put(label, places)

    def outline_first(self, piece: Piece) -> None:
        rings = self._rings(piece)
        self._document.rings(rings, RED, 0.5)
        if not piece.kept:  # a cut one has its label on it
            left, top, right, bottom = outline.bounds(rings[0])
            half = complex(right - left, bottom - top) / 2
            self._labels.keep_clear(complex(left, top) + half, half)

    def label_first(self, piece: Piece, name: str) -> None:
        label = Label(name, 2.8, RED)
        left, top, right, bottom = outline.bounds(self._rings(piece)[0])
        middle = complex(left + right, top + bottom) / 2
        below = complex(middle.real, bottom + label.half.imag + 0.4)
        beside = complex(right + label.half.real + 0.4, middle.imag)
        places = [below, beside, 2 * middle - below, 2 * middle - beside]
        self._labels.put_near(label, middle, places)

    def chalk(self, name: str, line: ChalkLine) -> None:
        document = self._document
        start, end = self._at(line.start), self._at(line.end)
        heading = (end - start) / abs(end - start)
        document.segment(start, end, RED, 0.35)
        ends = [start - 2.8 * heading, end + 2.8 * heading, start + 2.8 * heading]
        self._labels.put_near(Label(name, 3.4, RED), start, ends)
        for number, mark in enumerate(line.marks, 1):
            foot, point = self._at(mark.foot), self._at(mark.point)
            way = mark.face.inward
            document.segment(foot, point, BLUE, 0.2)
            document.segment(foot - 0.9j * way, foot + 0.9j * way, BLUE, 0.4)
            document.dot(point, 0.7, BLUE)
            beyond = [point + 3.3 * way * outline.rotation(turn) for turn in (0, 45, -45)]
            self._labels.put_near(Label(f"{name}{number}", 2.6, BLUE), point, beyond)
            words = self._shown(mark.distance)
            label = Label(words, 2.3, BLUE, slope(way))
            if 2 * abs(label.half) < abs(point - foot):  # the table has it in any case
                self._labels.put(label, _beside(foot, point, [1.7j * way, -1.7j * way]))

    def walls(self) -> list[str]:
        """Draw the walls' and doors' dimensions, and give in words those that found no place."""
        room = self._room
        left_out = []
        for number, (start, end) in enumerate(room.sides, 1):
            outward = self._outward(start, end)
            words = f"Wall {number}: {self._shown(abs(end - start))}"
            depths = [door.depth_mm for door in room.doors if door.wall == number]
            away = _WALL_LINE + max(depths, default=0) * float(self._scale)
            if not self._dimension(start, end, outward, away, words, BLACK):
                left_out.append(f"{words}.")
                middle = self._at((start + end) / 2)
                self._labels.put_near(Label(f"Wall {number}", 2), middle)
        for door in room.doors:
            start, end = room.sides[door.wall - 1]
            outward = self._outward(start, end)
            near, far = room.doorway(door)
            sill = door.depth_mm * outward
            self._document.segment(self._at(near + sill), self._at(far + sill), WHITE, 0.8)
            if sill:
                self._document.dashes(self._at(near), self._at(far), GREY, 0.15)
            away = _DOOR_LINE + abs(sill) * float(self._scale)
            offset, stop = door.span
            width, before = self._shown(stop - offset), self._shown(offset)
            is_shown = self._dimension(near, far, outward, away, f"Door {width}", GREY)
            if offset:
                is_shown &= self._dimension(start, near, outward, away, before, GREY)
            if not is_shown:
                left_out.append(
                    f"A door of {width} is {before} from the start of wall {door.wall}."
                )
        return left_out

    def _dimension(
        self, start: complex, end: complex, outward: complex, away: float, words: str, color: RGB
    ) -> bool:
        """Whether its words found a place."""
        start, end = (self._at(point) + outward * away for point in (start, end))
        self._document.segment(start, end, color, 0.15)
        for point in (start, end):
            self._document.segment(point - outward, point + outward, color, 0.15)
        for size in (2.6, 2):
            label = Label(words, size, color, slope(end - start))
            is_short = 2 * abs(label.half) > abs(end - start)
            if is_short and size > 2:
                continue
            if self._labels.put(label, _beside(start, end, [outward * size * 0.8])):
                return True
        return False


def label_room(cuts: Sequence[CutPiece]) -> float:
    """Return the width of floor that a label can take on the usual tile among these pieces'."""
    if not cuts:
        return math.inf
    shapes = [each.piece.tile.shape for each in cuts]
    return median(math.sqrt(shape.area) for shape in shapes)


def _beside(
    start: complex,
    end: complex,
    offsets: Sequence[complex],
    shares: Sequence[float] = (0.5, 0.4, 0.6, 0.3, 0.7),
) -> Iterator[complex]:
    """Places along a line, by default from its middle outward."""
    for share in shares:
        for offset in offsets:
            yield start + share * (end - start) + offset
