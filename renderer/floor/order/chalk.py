"""Where to start laying: a first tile, and the chalk lines that place it."""

import heapq
import math
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from typing import NamedTuple

import shapely

from renderer.art.outline import bounds, cross, dot, rectangle, rotation
from renderer.faces.regions import Region, grown, line_of, polygon_of
from renderer.floor.bonds import MOST_WIDENED
from renderer.floor.order.edges import TOUCH, Edge, edges_round
from renderer.floor.order.tape import Mark, Tape
from renderer.floor.plan import Piece, Plan
from renderer.floor.rooms.room import Room

_TRIED = 60  # pieces tried as the first, about each likely place: four tiles in every direction
_READING = 1 + 1.1j  # down the page and to the right; no side at a usual angle is square to it


class Follows(Enum):
    """What a chalk line runs along."""

    JOINT = auto()  # one joint, all the way
    EDGES = auto()  # the first tile's edge and others, between which it passes under tiles
    POINTS = auto()  # the points of a row of hexagons
    CORNERS = auto()  # the corners of a herringbone's steps


class ChalkLine(NamedTuple):
    start: complex
    end: complex
    marks: tuple[Mark, Mark]
    follows: Follows


class FirstTile(NamedTuple):
    """It lies against the lines. A floor that is one tile wide has one line, or none."""

    piece: Piece
    lines: list[ChalkLine]


class _Run(NamedTuple):
    """As much of a line as a string can be stretched along."""

    line: Edge
    follows: Follows


def first_tiles(plan: Plan, room: Room) -> list[FirstTile]:
    """Return one for the floor, and another for a field that has its own bond inside a border."""
    pieces = list(plan.pieces())
    outer = [piece for piece in pieces if not piece.is_inset]
    inset = [piece for piece in pieces if piece.is_inset]
    tape = Tape(room)
    return [
        _Laying(plan, own, others, tape).first_tile()
        for own, others in ((outer, inset), (inset, outer))
        if own
    ]


class _Laying:
    """The pieces that are laid from one first tile."""

    def __init__(self, plan: Plan, own: list[Piece], others: list[Piece], tape: Tape) -> None:
        width, height = map(float, plan.size)
        self._reach = math.hypot(width, height)
        self._long_run = min(width, height) / 2
        self._widest_joint = float(plan.joint) + MOST_WIDENED
        self._tile_length = math.sqrt(max(piece.tile.shape.area for piece in own))
        self._tape = tape
        self._middle = sum(piece.centre for piece in own) / len(own)

        places = [self._middle]
        if others:  # only at a border's corners do two of its joints clear the field
            places += rectangle(*bounds(piece.centre for piece in others))
        nearest = [_nearest(own, place, 4 * _TRIED) for place in places]
        self._tried = _each_once(pieces[:_TRIED] for pieces in nearest)
        self._around = _each_once(nearest)
        self._stretches: dict[tuple[float, ...], list[Edge]] = {}
        self._neighbours = shapely.STRtree([_core(piece) for piece in self._around])
        self._others = shapely.STRtree([_core(piece) for piece in others])

    def first_tile(self) -> FirstTile:
        """Choose a whole tile near the middle, on two long joints, or the nearest thing to that."""
        options = [(piece, runs) for piece in self._tried for runs in self._ways_to_place(piece)]
        for piece, runs in sorted(options, key=self._merit, reverse=True):
            lines = [
                ChalkLine(line.start, line.end, marks, follows)
                for line, follows in runs
                if (marks := self._tape.marks_on(line))
            ]
            if len(lines) == len(runs):
                return FirstTile(piece, lines)
        return FirstTile(self._tried[0], [])

    def _merit(self, option: tuple[Piece, list[_Run]]) -> tuple[int, ...]:
        piece, runs = option
        long_runs = [run for run in runs if run.line.length > self._long_run]
        joints = sum(run.follows is Follows.JOINT for run in long_runs)
        through_corners = sum(run.follows is Follows.CORNERS for run in runs)
        tiles_long = round(sum(run.line.length for run in runs) / self._tile_length / 2)
        off_centre = round(abs(piece.centre - self._middle))
        return len(runs), not piece.kept, joints, through_corners, tiles_long, -off_centre

    def _ways_to_place(self, piece: Piece) -> Iterator[list[_Run]]:
        """Yield each pair of lines that would place a piece, from its top left; then lone lines."""
        sides = edges_round(piece.whole)
        first = min(range(len(sides)), key=lambda at: round(dot(sides[at].start, _READING), 3))
        sides = sides[first:] + sides[:first]
        runs = [self._run_along(piece, side) for side in sides]
        if piece.tile.shape.is_hexagon:
            pairs = list(self._flats_and_points(piece, sides, runs))
        else:
            pairs = list(zip([runs[-1], *runs], runs, strict=False))
            pairs += self._through_steps(piece)
        for one, other in pairs:
            if one and other:
                yield sorted([one, other], key=_levelness)
        yield from ([run] for run in runs if run)

    def _flats_and_points(
        self, piece: Piece, sides: list[Edge], runs: list[_Run | None]
    ) -> Iterator[tuple[_Run | None, _Run | None]]:
        """Pair a line along a hexagon's side with one, square to that, which touches a point."""
        least_slant = min(_slant(side.heading) for side in sides)
        for side, run in zip(sides, runs, strict=True):
            if _slant(side.heading) > least_slant:
                continue
            to_point = _forward(side.heading) * piece.tile.shape.size.imag / 2
            for point in (piece.centre - to_point, piece.centre + to_point):
                line = self._line_through(point, side.heading * 1j)
                yield run, _Run(line, Follows.POINTS) if line else None

    def _through_steps(self, piece: Piece) -> Iterator[tuple[_Run | None, _Run | None]]:
        """Yield the lines of a herringbone, which cross at a corner at 45 degrees to the tiles."""
        heading = None if piece.kept else self._heading_of_steps(piece)
        if heading is None:
            return
        corner = max(piece.whole, key=lambda point: cross(point, _forward(heading)))
        along = self._line_through(corner, heading)
        across = self._line_through(corner, heading * 1j)
        if along and across:
            yield _Run(along, Follows.CORNERS), _Run(across, Follows.CORNERS)

    def _heading_of_steps(self, piece: Piece) -> complex | None:
        """Return the way that oblongs climb, if each is its own breadth along from the last."""
        shape = piece.tile.shape
        if shape.is_square or all(_lie_alike(piece, other) for other in self._around):
            return None
        breadth = float(min(shape.width, shape.height))
        turn = rotation(piece.angle)
        for other in self._around:
            step = (other.centre - piece.centre) / turn
            is_diagonal = abs(abs(step.real) - abs(step.imag)) < TOUCH
            is_next = breadth - TOUCH < abs(step.real) < breadth + self._widest_joint
            if is_diagonal and is_next and _lie_alike(piece, other):
                return step * turn / abs(step)
        return None

    def _run_along(self, piece: Piece, side: Edge) -> _Run | None:
        """Return the line of a tile's side, if the piece keeps it and has a neighbour across it."""
        kept = [edge for edge in edges_round(piece.rings()[0]) if edge.lies_on(side)]
        if not kept:
            return None
        edge = max(kept, key=lambda edge: edge.length)
        middle = (edge.start + edge.end) / 2
        if not self._has_neighbour(edge):
            return None
        line = self._line_through(middle, side.heading)
        if line is None:
            return None
        crossed = self._neighbours.query(line_of((line.start, line.end)), "intersects")
        return _Run(line, Follows.EDGES if len(crossed) else Follows.JOINT)

    def _has_neighbour(self, edge: Edge) -> bool:
        trim = (edge.end - edge.start) / 100  # a piece that only shares a corner is no neighbour
        near = edge.start + trim
        far = edge.end - trim
        across = -1j * edge.heading * (self._widest_joint + 10 * TOUCH)
        strip = polygon_of([near, far, far + across, near + across])
        return len(self._neighbours.query(strip, "intersects")) > 0

    def _line_through(self, point: complex, heading: complex) -> Edge | None:
        """Return the line as far as a wall, a cutout or a piece of another bond, each way."""
        heading = _forward(heading)
        # Many tiles lie along the same line, which need be traced only once.
        key = (round(heading.real, 9), round(heading.imag, 9), round(cross(heading, point), 3))
        if key not in self._stretches:
            self._stretches[key] = list(self._open_stretches(point, heading))
        for stretch in self._stretches[key]:
            if -TOUCH < dot(point - stretch.start, heading) < stretch.length + TOUCH:
                return stretch
        return None

    def _open_stretches(self, point: complex, heading: complex) -> Iterator[Edge]:
        line = line_of((point - self._reach * heading, point + self._reach * heading))
        open_floor = self._tape.floor
        crossed = self._others.geometries[self._others.query(line, "intersects")]
        if len(crossed):
            open_floor -= shapely.union_all(crossed)
        for part in shapely.get_parts(line & open_floor):
            if part.length:
                ends = (complex(x, y) for x, y in part.coords)
                start, *_, end = sorted(ends, key=lambda at: dot(at, heading))
                yield Edge(start, end)


def _each_once(groups: Iterable[list[Piece]]) -> list[Piece]:
    by_identity = {id(piece): piece for group in groups for piece in group}
    return list(by_identity.values())


def _core(piece: Piece) -> Region:
    """Return a piece less its very edge, so that a line along that edge does not cross it."""
    return grown(polygon_of(*piece.rings()), -TOUCH)


def _lie_alike(piece: Piece, other: Piece) -> bool:
    skew = cross(rotation(piece.angle), rotation(other.angle))
    return abs(skew) < TOUCH and piece.tile.shape == other.tile.shape


def _nearest(pieces: list[Piece], place: complex, count: int) -> list[Piece]:
    return heapq.nsmallest(count, pieces, key=lambda piece: round(abs(piece.centre - place), 3))


def _forward(heading: complex) -> complex:
    """Return whichever way along a line reads down the page, or to the right."""
    return heading if dot(heading, _READING) >= 0 else -heading


def _slant(heading: complex) -> float:
    """Return 0 for a line that is level or upright, and more as it leans."""
    return round(min(abs(heading.real), abs(heading.imag)), 3)


def _levelness(run: _Run) -> float:
    return round(run.line.heading.real, 3)
