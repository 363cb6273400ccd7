"""Cutting several pieces from one tile, with each still showing the artwork of its place."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import NamedTuple

from renderer.art.outline import Ring, area, cross, dot, edges_of, rotation
from renderer.art.shapes import TileShape
from renderer.floor.order.edges import TOUCH, Edge, edges_round, is_convex

SAW_CUT = 2  # millimetres between two pieces
_STEPS = 10_000  # to a millimetre, so that pieces just a saw cut apart are found to be so exactly
_REMNANTS = 400  # sorts of part-used tile that are kept in view; it bounds the time for a piece
_RIM_BITS = 256  # to a side of a tile: about a millimetre each. Any number gives the same order


class Position(NamedTuple):
    """Where on a tile a piece is cut, relative to where it would be."""

    turn: complex = 1
    shift: complex = 0

    def of(self, point: complex) -> complex:
        return point * self.turn + self.shift


class Share(NamedTuple):
    """The bought tile that a piece comes from, and its position there."""

    tile_number: int
    position: Position


@dataclass(eq=False)
class Blank:
    """A piece in one position on its tile."""

    ring: Ring
    position: Position
    rim: int  # a bit for each stretch of the tile's edge that it takes

    @cached_property
    def hull(self) -> Ring:
        """Its convex hull, since a saw cuts straight through. It is in whole steps."""
        placed = [self.position.of(point) * _STEPS for point in self.ring]
        corners = [complex(round(point.real), round(point.imag)) for point in placed]
        if is_convex(corners):
            return corners
        # Late, as a rectangular room has no other need of shapely.
        from renderer.faces.regions import polygon_of, polygons_of, rings_of

        [hull] = polygons_of(polygon_of(corners).convex_hull)
        return rings_of(hull)[0]

    def is_clear_of(self, other: "Blank") -> bool:
        """Tell whether a saw cut along a side of either one parts the two."""
        return _is_beyond_a_side(self.hull, other.hull) or _is_beyond_a_side(other.hull, self.hull)


def _is_beyond_a_side(hull: Ring, points: Ring) -> bool:
    for start, end in edges_of(hull):
        along = end - start
        limit = -SAW_CUT * _STEPS * abs(along)
        if all(cross(along, point - start) <= limit for point in points):
            return True
    return False


class Stock:
    """One kind of tile, and the positions in which a piece may be cut from it."""

    def __init__(self, shape: TileShape, turns: Sequence[int], is_plain: bool) -> None:
        self.area = shape.area
        self._sides = edges_round(shape.outline)
        self._turns = turns
        self._is_plain = is_plain

    def blanks(self, ring: Ring) -> list[Blank]:
        """Return a piece in each turn that the artwork allows. A plain piece can also slide."""
        factory_edges = list(self._factory_edges(ring))
        blanks = []
        for degrees in self._turns:
            turn = rotation(degrees)
            turned = [point * turn for point in ring]
            ways = _ways_to_slide([edge.heading * turn for _, edge in factory_edges])
            shifts = self._slides(turned, ways) if self._is_plain else [0j]
            for shift in shifts:
                position = Position(turn, shift)
                rim = self._rim(factory_edges, degrees, position)
                blanks.append(Blank(ring, position, rim))
        return blanks

    def _factory_edges(self, ring: Ring) -> Iterator[tuple[int, Edge]]:
        """Yield each edge that lies on a side of the tile, after the number of that side."""
        edges = edges_round(ring)
        for number, side in enumerate(self._sides):
            for edge in edges:
                if edge.length > TOUCH and edge.lies_on(side):
                    yield number, edge

    def _rim(self, factory_edges: list[tuple[int, Edge]], degrees: int, position: Position) -> int:
        sides_turned = degrees * len(self._sides) // 360
        rim = 0
        for number, edge in factory_edges:
            number = (number + sides_turned) % len(self._sides)
            side = self._sides[number]
            scale = side.heading * _RIM_BITS / side.length
            first = math.ceil(dot(position.of(edge.start) - side.start, scale))
            last = math.floor(dot(position.of(edge.end) - side.start, scale))
            for_side = (1 << max(last, 0)) - (1 << max(first, 0))
            rim |= max(for_side, 0) << number * _RIM_BITS
        return rim

    def _slides(self, ring: Ring, ways: Sequence[complex]) -> list[complex]:
        """Return the shifts that take a ring as far as it goes, back or forth along each way."""
        shifts = [0j]
        for way in ways:
            shifts = [
                shift + heading * self._clearance(ring, shift, heading)
                for shift in shifts
                for heading in (-way, way)
            ]
        return shifts

    def _clearance(self, ring: Ring, shift: complex, heading: complex) -> float:
        """Return how far a shifted ring can move before it meets a side of the tile."""
        distances = []
        for side in self._sides:
            approach = cross(heading, side.heading)
            if approach > TOUCH:
                depth = min(side.depth_of(point + shift) for point in ring)
                distances.append(depth / approach)
        return min(distances)


def _ways_to_slide(factory_headings: Sequence[complex]) -> list[complex]:
    """Return the ways in which a piece can move and still keep its factory edges."""
    if not factory_headings:
        return [1, 1j]
    first = factory_headings[0]
    if any(abs(cross(first, heading)) > TOUCH for heading in factory_headings):
        return []
    # Sides run at multiples of 30 degrees, so rounding finds the side's own heading.
    degrees = 30 * round(math.degrees(math.atan2(first.imag, first.real)) / 30)
    return [rotation(degrees % 180)]


@dataclass
class _Remnant:
    """Part-used tiles from which the same blanks have been taken."""

    taken: tuple[Blank, ...]
    rim: int
    spare_area: float
    tile_numbers: list[int] = field(default_factory=list)


class _Pile:
    """The tiles that have been started, with like ones together so that they are tried once."""

    def __init__(self, stock: Stock) -> None:
        self._whole = _Remnant((), 0, stock.area)
        self._remnants: dict[tuple[Blank, ...], _Remnant] = {}
        self._started = 0
        self._are_clear = cache(Blank.is_clear_of)

    def cut(self, blanks: Sequence[Blank], piece_area: float) -> Share:
        """Take a piece from the first tile that has room for one of its blanks."""
        remnant, blank = self._find_room(blanks, piece_area)
        number = self._take(remnant)
        taken = (*remnant.taken, blank)
        left = _Remnant(taken, remnant.rim | blank.rim, remnant.spare_area - piece_area)
        self._remnants.setdefault(taken, left).tile_numbers.append(number)
        if len(self._remnants) > _REMNANTS:
            oldest = next(iter(self._remnants))
            del self._remnants[oldest]
        return Share(number, blank.position)

    def _find_room(self, blanks: Sequence[Blank], piece_area: float) -> tuple[_Remnant, Blank]:
        for remnant in self._remnants.values():
            if remnant.spare_area <= piece_area:
                continue
            for blank in blanks:
                # Nearly all pieces that clash want the same factory edge, which is quick to see.
                if blank.rim & remnant.rim:
                    continue
                if all(self._are_clear(blank, other) for other in remnant.taken):
                    return remnant, blank
        return self._whole, blanks[0]

    def _take(self, remnant: _Remnant) -> int:
        if remnant is self._whole:
            self._started += 1
            return self._started - 1
        number = remnant.tile_numbers.pop()
        if not remnant.tile_numbers:
            del self._remnants[remnant.taken]
        return number


def share_out(pieces: Sequence[tuple[complex, ...]], stock: Stock) -> list[Share]:
    """Find a tile for each piece, given as its outer ring. The largest piece goes first."""
    blanks = {ring: stock.blanks(ring) for ring in set(pieces)}
    areas = {ring: abs(area(ring)) for ring in blanks}
    largest_first = sorted(enumerate(pieces), key=lambda entry: -areas[entry[1]])
    pile = _Pile(stock)
    shares = {index: pile.cut(blanks[ring], areas[ring]) for index, ring in largest_first}
    return [shares[index] for index in range(len(pieces))]
