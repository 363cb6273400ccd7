"""Measuring out a line on the floor: two marks, each taped square from a wall."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

import shapely

from renderer.art.outline import area, cross, dot
from renderer.faces.regions import grown, line_of
from renderer.floor.order.edges import TOUCH, Edge, edges_round
from renderer.floor.rooms.areas import floor_of
from renderer.floor.rooms.room import Room
from renderer.lengths import INCH

_STATIONS = [step / 20 for step in range(2, 19)]  # shares of a line's length, clear of its ends
_LEAST_SQUARE = 0.5  # a tape meets its line at 30 degrees or more, or a slip in it is magnified


class Face(NamedTuple):
    """A wall, or a side of a rectangular cutout, with the faces that it meets at its ends."""

    name: str
    start: complex
    end: complex
    inward: complex
    neighbours: tuple[str, str]
    ends: tuple[str, str]  # what its start and its end are called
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


class Tape:
    """Measurements across the open floor of a room."""

    def __init__(self, room: Room) -> None:
        self.floor = floor_of(room)
        self._open = grown(self.floor, TOUCH)
        shapely.prepare(self._open)
        self._faces = faces_of(room)
        self._step = float(INCH) if room.imperial else 10

    def marks_on(self, run: Edge) -> tuple[Mark, Mark] | None:
        """Return the surest two marks that are well apart, or None if a tape reaches no two."""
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
            pair for pair in combinations(marks, 2) if abs(pair[0].point - pair[1].point) > TOUCH
        )
        best = max(pairs, key=merit, default=None)
        if best is None:
            return None
        first, second = sorted(best, key=lambda mark: abs(mark.point - run.start))
        return first, second

    def _marks(self, run: Edge, face: Face) -> Iterator[Mark]:
        heading = run.heading
        squareness = cross(heading, face.inward)
        if abs(squareness) < _LEAST_SQUARE:
            return
        is_parallel = abs(dot(heading, face.inward)) * run.length < TOUCH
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
        """Find a place on the face, a round distance from a corner, and if that can be taped."""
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
                near - TOUCH < abs(foot - face.start) < far + TOUCH for near, far in face.doorways
            )
            if 0 < along < length and not is_in_doorway:
                ways.append((foot, name, along, self._reaches(corner, foot)))
        return min(ways, key=lambda way: (not way[3], way[2]), default=None)

    def _reaches(self, start: complex, end: complex) -> bool:
        return bool(self._open.covers(line_of((start, end))))


def faces_of(room: Room) -> list[Face]:
    """Return the walls in order, and then the sides of the rectangular cutouts."""
    return [*_walls(room), *_cutout_sides(room)]


def _walls(room: Room) -> Iterator[Face]:
    inward = 1j if area(room.corners) > 0 else -1j
    names = [f"wall {number}" for number in range(1, len(room.sides) + 1)]
    for index, (start, end) in enumerate(room.sides):
        neighbours = names[index - 1], names[(index + 1) % len(names)]
        ends = f"corner {index + 1}", f"corner {(index + 1) % len(names) + 1}"
        doorways = [door.span for door in room.doors if door.wall == index + 1]
        heading = (end - start) / abs(end - start)
        yield Face(names[index], start, end, heading * inward, neighbours, ends, doorways)


def _cutout_sides(room: Room) -> Iterator[Face]:
    """For a floor whose walls are hidden, as between two runs of cupboards."""
    for number, obstacle in enumerate(room.obstacles, 1):
        if obstacle.ring is None:
            continue
        clockwise = obstacle.ring if area(obstacle.ring) > 0 else obstacle.ring[::-1]
        edges = edges_round(clockwise)
        for index, edge in enumerate(edges):
            name = f"cutout {number}'s {edge.side} side"
            before = edges[index - 1].side
            after = edges[(index + 1) % len(edges)].side
            neighbours = f"its {before} side", f"its {after} side"
            ends = f"its {before}", f"its {after}"
            outward = edge.heading * -1j
            yield Face(name, edge.start, edge.end, outward, neighbours, ends, is_wall=False)
