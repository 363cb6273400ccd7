"""Where to start laying: a first tile, chalk lines on its joints, and how to measure them out."""

import heapq
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

import shapely
from shapely import LineString, Point

from renderer.art.outline import area, bounds, cross, dot, edges_of, rectangle
from renderer.faces.regions import Region, grown, polygon_of
from renderer.floor.plan import Piece, Plan
from renderer.floor.rooms.areas import floor_of
from renderer.floor.rooms.room import Room
from renderer.lengths import INCH

_TOUCH = 0.01  # millimetres; far less than a tape shows, and far more than rounding leaves
_TRIED = 60  # pieces tried as the first, about each likely place: four tiles in every direction
_STATIONS = [step / 20 for step in range(2, 19)]  # shares of a line's length, clear of its ends
_LEAST_SQUARE = 0.5  # a tape meets its line at 30 degrees or more, or a slip in it is magnified


class Face(NamedTuple):
    """A wall, or a side of a rectangular cutout, with the faces that it meets at its ends."""

    name: str
    start: complex
    end: complex
    inward: complex
    neighbours: tuple[str, str]
    doorways: Sequence[tuple[float, float]] = ()
    is_wall: bool = True


class Mark(NamedTuple):
    """A point of a chalk line: go `along` a face from a corner, then square out to the point."""

    point: complex
    foot: complex  # where the tape meets the face
    face: Face
    corner: str  # the face at whose corner `along` begins
    along: float
    doubt: int  # 0 for the surest kind of measurement

    @property
    def distance(self) -> float:
        return abs(self.point - self.foot)


class ChalkLine(NamedTuple):
    start: complex
    end: complex
    marks: tuple[Mark, Mark]


class FirstTile(NamedTuple):
    """Its edges lie on the lines. A floor that is one tile wide has one line, or none."""

    piece: Piece
    lines: list[ChalkLine]


class _Run(NamedTuple):
    """As much of a joint's line as a string can be stretched along."""

    start: complex
    end: complex

    @property
    def length(self) -> float:
        return abs(self.end - self.start)


def first_tiles(plan: Plan, room: Room) -> list[FirstTile]:
    """One for the floor, and another for a field that has its own bond inside a border."""
    pieces = list(plan.pieces())
    outer = [piece for piece in pieces if not piece.is_inset]
    inset = [piece for piece in pieces if piece.is_inset]
    tape = _Tape(room)
    return [
        _Bond(plan, own, others, tape).first_tile()
        for own, others in ((outer, inset), (inset, outer))
        if own
    ]


class _Tape:
    """Measurements across the open floor of a room."""

    def __init__(self, room: Room) -> None:
        self.floor = floor_of(room)
        self._open = grown(self.floor, _TOUCH)
        shapely.prepare(self._open)
        self._faces = [*_walls(room), *_cutout_sides(room)]
        self._step = float(INCH) if room.imperial else 10

    def line_on(self, run: _Run) -> ChalkLine | None:
        """With the surest two marks that are well apart, or None if a tape reaches no two."""
        marks = [mark for face in self._faces for mark in self._marks(run, face)]

        def merit(pair: tuple[Mark, Mark]) -> tuple[bool, int, bool, int, int]:
            first, second = pair
            apart = abs(first.point - second.point)
            return (
                apart > run.length / 3,
                -first.doubt - second.doubt,
                first.face == second.face,
                round(2 * apart - first.distance - second.distance),
                round(apart),
            )

        pairs = (
            pair for pair in combinations(marks, 2) if abs(pair[0].point - pair[1].point) > _TOUCH
        )
        best = max(pairs, key=merit, default=None)
        if best is None:
            return None
        first, second = sorted(best, key=lambda mark: abs(mark.point - run.start))
        return ChalkLine(run.start, run.end, (first, second))

    def _marks(self, run: _Run, face: Face) -> Iterator[Mark]:
        heading = (run.end - run.start) / run.length
        squareness = cross(heading, face.inward)
        if abs(squareness) < _LEAST_SQUARE:
            return
        is_parallel = abs(dot(heading, face.inward)) * run.length < _TOUCH
        for share in _STATIONS:
            station = run.start + share * run.length * heading
            found = self._foot_near(station, face)
            if found is None:
                continue
            foot, corner, along, is_clear = found
            distance = cross(heading, run.start - foot) / squareness
            point = foot + distance * face.inward
            is_on_run = 0 < dot(point - run.start, heading) < run.length
            # From a parallel face, the distance is the same wherever it is taken.
            if distance > 0 and is_on_run and (is_clear or is_parallel):
                doubt = (not is_parallel) + 2 * (not face.is_wall)
                if self._reaches(foot, point):
                    yield Mark(point, foot, face, corner, along, doubt)

    def _foot_near(self, station: complex, face: Face) -> tuple[complex, str, float, bool] | None:
        """A place on the face, a round distance from a corner, and whether that can be taped."""
        length = abs(face.end - face.start)
        ends = [
            (face.start, face.end, face.neighbours[0]),
            (face.end, face.start, face.neighbours[1]),
        ]
        ways = []
        for corner, other, name in ends:
            heading = (other - corner) / length
            along = dot(station - corner, heading)
            if length > 10 * self._step:
                along = round(along / self._step) * self._step
            foot = corner + along * heading
            is_in_doorway = any(
                near - _TOUCH < abs(foot - face.start) < far + _TOUCH for near, far in face.doorways
            )
            if 0 < along < length and not is_in_doorway:
                ways.append((foot, name, along, self._reaches(corner, foot)))
        return min(ways, key=lambda way: (not way[3], way[2]), default=None)

    def _reaches(self, start: complex, end: complex) -> bool:
        return bool(self._open.covers(_segment(start, end)))


class _Bond:
    """The pieces that are laid from one first tile."""

    def __init__(self, plan: Plan, own: list[Piece], others: list[Piece], tape: _Tape) -> None:
        self._side = float(plan.finest.shape.width)
        self._joint = float(plan.joint)
        self._reach = abs(complex(*map(float, plan.size)))
        self._tape = tape
        self._middle = sum(piece.centre for piece in own) / len(own)
        places = [self._middle]
        if others:  # only at a border's corners do two of its joints clear the field
            places += rectangle(*bounds(piece.centre for piece in others))
        self._tried: list[Piece] = []
        around: list[Piece] = []
        for place in places:
            nearest = _nearest(own, place, 4 * _TRIED)
            self._tried += nearest[:_TRIED]
            around += nearest
        self._around = shapely.STRtree([self._region(piece) for piece in around])
        self._others = shapely.STRtree([grown(self._region(each), -_TOUCH) for each in others])

    def first_tile(self) -> FirstTile:
        """A whole one near the middle, with two long lines, or the nearest thing to that."""

        def merit(option: tuple[Piece, list[_Run]]) -> tuple[int, bool, int, int]:
            piece, runs = option
            tiles_long = round(sum(run.length for run in runs) / self._side / 2)
            return len(runs), not piece.kept, tiles_long, -round(abs(piece.centre - self._middle))

        options = [(piece, runs) for piece in self._tried for runs in self._corners(piece)]
        for piece, runs in sorted(options, key=merit, reverse=True):
            lines = [line for run in runs if (line := self._tape.line_on(run))]
            if len(lines) == len(runs):
                return FirstTile(piece, lines)
        return FirstTile(self._tried[0], [])

    def _region(self, piece: Piece) -> Region:
        return polygon_of(*piece.rings())

    def _corners(self, piece: Piece) -> Iterator[list[_Run]]:
        """The joints that meet at each corner of its tile, from the top left; then each alone."""
        [whole] = piece._replace(kept=None).rings()
        first = min(range(len(whole)), key=lambda at: round(dot(whole[at], 1 + 1.1j), 3))
        edges = edges_of([*whole[first:], *whole[:first]])
        runs = [self._run_along(piece, start, end) for start, end in edges]
        for before, after in zip([runs[-1], *runs], runs, strict=False):
            if before and after:
                yield sorted([before, after], key=_levelness)
        yield from ([run] for run in runs if run)

    def _run_along(self, piece: Piece, start: complex, end: complex) -> _Run | None:
        """The line of a tile's edge, if the piece keeps that edge and has a neighbour across it."""
        heading = (end - start) / abs(end - start)
        kept = [
            (near, far)
            for near, far in edges_of(piece.rings()[0])
            if max(abs(cross(heading, point - start)) for point in (near, far)) < _TOUCH
        ]
        if not kept:
            return None
        near, far = max(kept, key=lambda edge: abs(edge[1] - edge[0]))
        beyond = -1j * heading * (self._joint + 10 * _TOUCH)
        trim = (far - near) / 100  # a piece that only shares a corner is no neighbour
        probe = _segment(near + trim + beyond, far - trim + beyond)
        if not len(self._around.query(probe, "intersects")):
            return None
        if dot(heading, 1 + 1.1j) < 0:  # lines read down the page, or to the right
            heading = -heading
        return self._run_through((near + far) / 2, heading)

    def _run_through(self, point: complex, heading: complex) -> _Run | None:
        """It ends at a wall, a cutout or a piece of another bond."""
        line = _segment(point - self._reach * heading, point + self._reach * heading)
        crossed = self._others.geometries[self._others.query(line, "intersects")]
        clear = line & self._tape.floor
        if len(crossed):
            clear = line & (self._tape.floor - shapely.union_all(crossed))
        for part in shapely.get_parts(clear):
            if part.length and part.distance(Point(point.real, point.imag)) < _TOUCH:
                ends = (complex(x, y) for x, y in part.coords)
                start, *_, end = sorted(ends, key=lambda at: dot(at, heading))
                return _Run(start, end)
        return None


def _nearest(pieces: list[Piece], place: complex, count: int) -> list[Piece]:
    return heapq.nsmallest(count, pieces, key=lambda piece: round(abs(piece.centre - place), 3))


def _levelness(run: _Run) -> float:
    return round((run.end - run.start).real / run.length, 3)


def _segment(start: complex, end: complex) -> LineString:
    return LineString([(start.real, start.imag), (end.real, end.imag)])


def _walls(room: Room) -> Iterator[Face]:
    inward = 1j if area(room.corners) > 0 else -1j
    names = [f"wall {number}" for number in range(1, len(room.sides) + 1)]
    for index, (start, end) in enumerate(room.sides):
        neighbours = names[index - 1], names[(index + 1) % len(names)]
        doorways = [door.span for door in room.doors if door.wall == index + 1]
        heading = (end - start) / abs(end - start)
        yield Face(names[index], start, end, heading * inward, neighbours, doorways)


def _cutout_sides(room: Room) -> Iterator[Face]:
    """For a floor whose walls are hidden, as between two runs of cupboards."""
    sides = ["top", "right", "bottom", "left"]
    for number, cutout in enumerate(room.cutouts, 1):
        if cutout.diameter is not None:
            continue
        corners = cutout.centre - cutout.extent / 2, cutout.centre + cutout.extent / 2
        for index, (start, end) in enumerate(edges_of(rectangle(*bounds(corners)))):
            name = f"cutout {number}'s {sides[index]} side"
            neighbours = f"its {sides[index - 1]} side", f"its {sides[(index + 1) % 4]} side"
            heading = (end - start) / abs(end - start)
            yield Face(name, start, end, heading * -1j, neighbours, is_wall=False)
