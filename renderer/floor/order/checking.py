"""What a tiler checks with a tape before laying: the room's diagonals, and the lines' angle."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product
from typing import NamedTuple

import shapely

from renderer.art.outline import cross, dot
from renderer.faces.regions import Region, grown, line_of, polygon_of
from renderer.floor.order.chalk import ChalkLine
from renderer.floor.order.edges import TOUCH, Edge
from renderer.floor.rooms.areas import floor_of
from renderer.floor.rooms.room import Room
from renderer.lengths import INCH

_MOST_DIAGONALS = 4  # more would hide the floor that they are drawn on
_CLEAR_OF_WALLS = 50  # millimetres, about a tape's case; one that hugs a wall checks no angle

# A third of a triangle's shortest side, largest first, in figures that are easy to multiply.
_METRIC_UNITS = (1000, 800, 600, 500, 400, 300, 250, 200, 150, 100, 50, 20)
_INCH_UNITS = (36, 24, 18, 12, 10, 8, 6, 4, 3, 2, 1)


class Span(NamedTuple):
    """The distance between two corners of a room, which count from 1."""

    ends: tuple[int, int]
    mm: float


class Triangle(NamedTuple):
    """Its right angle is where two chalk lines cross, and it has a corner on each."""

    crossing: complex
    on_first: complex
    on_second: complex


def diagonals_to_check(room: Room) -> list[Span]:
    """Return those that were measured, or else a few long ones that a tape can reach."""
    if room.diagonals:
        return [Span(each.ends, float(each.mm)) for each in room.diagonals]
    walls = polygon_of(room.corners)
    # Where cutouts hide every diagonal, as a bath can, the tape is held above them.
    return _long_diagonals(room, floor_of(room)) or _long_diagonals(room, walls)


def _long_diagonals(room: Room, floor: Region) -> list[Span]:
    """Choose the longest first. Each must reach a corner that no other has."""
    reachable = grown(floor, TOUCH)
    clear = grown(polygon_of(room.corners), -_CLEAR_OF_WALLS)
    shapely.prepare([reachable, clear])
    corners = dict(enumerate(room.corners, 1))
    spans = [
        Span((first, second), abs(corners[second] - corners[first]))
        for first, second in combinations(corners, 2)
    ]
    chosen: list[Span] = []
    reached: set[int] = set()
    for span in sorted(spans, key=lambda span: -round(span.mm)):
        if reached.issuperset(span.ends):
            continue
        start, end = (corners[number] for number in span.ends)
        quarter = (end - start) / 4
        middle_half = line_of((start + quarter, end - quarter))
        if clear.covers(middle_half) and reachable.covers(line_of((start, end))):
            chosen.append(span)
            reached.update(span.ends)
        if len(chosen) == _MOST_DIAGONALS:
            break
    return sorted(chosen)


def square_check(room: Room, lines: Sequence[ChalkLine]) -> Triangle | None:
    """Return the largest 3-4-5 triangle on a pair of lines that lies on the open floor."""
    if len(lines) < 2:
        return None
    first, second = (Edge(line.start, line.end) for line in lines)
    floor = floor_of(room)
    shapely.prepare(floor)
    units = [float(unit * INCH) for unit in _INCH_UNITS] if room.imperial else _METRIC_UNITS
    for unit in units:
        for triangle in _triangles(first, second, unit):
            is_chalked = _holds(first, triangle.on_first) and _holds(second, triangle.on_second)
            if is_chalked and floor.covers(polygon_of(triangle).exterior):
                return triangle
    return None


def _triangles(first: Edge, second: Edge, unit: float) -> Iterator[Triangle]:
    """Yield a triangle in each of the four angles between two lines, either way round."""
    along = cross(second.start - first.start, second.heading) / cross(first.heading, second.heading)
    crossing = first.start + along * first.heading
    for legs, way, other_way in product(((3, 4), (4, 3)), (-1, 1), (-1, 1)):
        on_first = crossing + way * legs[0] * unit * first.heading
        on_second = crossing + other_way * legs[1] * unit * second.heading
        yield Triangle(crossing, on_first, on_second)


def _holds(line: Edge, point: complex) -> bool:
    return 0 < dot(point - line.start, line.heading) < line.length
