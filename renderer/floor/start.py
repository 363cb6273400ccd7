"""Where the tiles start: the shift of a bond that suits a room best.

Where rows of rectangles meet a wall, every piece along it is alike, and the best shift is worked
out exactly. Any other bond is left to sampling.py.
"""

import cmath
import math
from dataclasses import replace
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from renderer.art.outline import cross, dot, edges_of, rotation
from renderer.faces.regions import Region, all_rings, polygons_of, rings_of
from renderer.floor.grid import MOST_TAKEN
from renderer.floor.lattice import Lattice, Points
from renderer.floor.layout import Start
from renderer.floor.overlay import HAIR, common
from renderer.floor.sampling import sampled_starts

_Floats = NDArray[np.float64]
_BEST_SHIFTS, _EVEN_SHIFTS = 24, 48  # tried along each axis, where slanted walls tie the two
_MOST_TIED = 8  # starts whose corners are then weighed
_MOST_STEPS = 4  # rows, before a brick bond's joints line up again; a wall may not meet more
# Of the shift after which cuts repeat. To keep a wall that drifts further within one row of tiles
# could leave under an eighth of a tile all along the wall opposite, which is worse than one wedge.
_MOST_DRIFT = 3 / 4
_NARROW_MARGIN = 1 / 4  # of a tile; rather than a narrower margin of fill, one wall may have none


class Rows(NamedTuple):
    """How the tiles follow one another in one direction."""

    tile: float  # its width that way, or its side if that is the diagonal
    reach: float  # from a tile's centre to its furthest point
    period: float  # the shift after which the cuts repeat
    repeat: float  # the shift that brings a tile onto the next
    has_mirror_at_joints: bool = True


def rows_towards(lattice: Lattice, way: complex) -> Rows | None:
    """Return how the tiles follow one another, if a wall across `way` would cut them all alike."""
    bond, joint = lattice.bond, lattice.joint
    shape, offset = bond.slots[0][0].shape, bond.offset
    if not bond.is_in_rows or shape.is_hexagon or offset.denominator > _MOST_STEPS:
        return None
    width, height = shape.size.real, shape.size.imag
    degrees = round(math.degrees(cmath.phase(way)) - lattice.angle, 6) % 180
    if degrees == 0:
        return Rows(width, width / 2, (width + joint) / offset.denominator, width + joint)
    if degrees == 90:
        return Rows(height, height / 2, height + joint, height + joint, not offset)
    if degrees % 45 or offset or not shape.is_square:
        return None
    diagonal = (width + joint) * math.sqrt(2)
    return Rows(width, width / math.sqrt(2), diagonal / 2, diagonal)


class _Wall(NamedTuple):
    """A wall that runs with the tiles' sides or diagonals, or so nearly that one row follows it."""

    inward: complex
    start: complex  # the end that is further in, where the pieces are narrowest
    end: complex
    rows: Rows

    @property
    def drift(self) -> float:
        """How much wider its pieces are at its end than at its start."""
        return dot(self.start - self.end, self.inward)

    def widths(self, origins: Points) -> _Floats:
        """Return the width of the narrowest piece along it, for each origin."""
        period = self.rows.period
        depths = ((origins - self.start) * self.inward.conjugate()).real + self.rows.reach
        widths = (depths - HAIR) % period + HAIR
        # A wall that drifts across a joint leaves a wedge that runs out to nothing.
        return np.where(widths + self.drift > period + 2 * HAIR, 0, widths)


def starts(
    lattice: Lattice,
    region: Region,
    start: Start,
    least_whole: int = 0,
    with_doorways: Region | None = None,
) -> list[Lattice]:
    """Return the lattice in each place that `start` allows, the one with the widest cuts first.

    A floor that is symmetric about a line can have a tile or a joint on it, and so has several.
    For a border, `least_whole` tiles should lie between any two walls that have room for them.
    It passes the doorways by, so their edges count only where they would leave a narrow piece.
    """
    if start.corner is not None:
        shape, centre = lattice.bond.slots[0][0]
        return [replace(lattice, origin=start.corner + lattice.turn * (shape.size / 2 - centre))]
    if region.is_empty:
        return []
    across, down = rows_towards(lattice, 1), rows_towards(lattice, 1j)
    if not across or not down:
        return list(sampled_starts(lattice, region, start))
    walls = _walls_of(region, lattice)
    edges = _walls_of(with_doorways, lattice) if with_doorways else []
    axes = [_Axis(1, across, walls, edges, region), _Axis(1j, down, walls, edges, region)]
    xs, x_scores = axes[0].best_places(lattice, start, least_whole)
    ys, y_scores = axes[1].best_places(lattice, start, least_whole)
    origins = np.add.outer(xs, 1j * ys)
    narrowest = np.minimum.outer(x_scores, y_scores)
    for wall in walls:
        if wall.inward.real and wall.inward.imag:
            narrowest = np.minimum(narrowest, wall.widths(origins))
    scores = narrowest + np.add.outer(x_scores, y_scores) / 1000
    tied: dict[tuple[float, float], complex] = {}
    for at in origins[scores > scores.max() - 1e-9][::-1]:
        tied[round(at.real % across.repeat, 3), round(at.imag % down.repeat, 3)] = complex(at)
    best = [replace(lattice, origin=at) for at in reversed(tied.values())][:_MOST_TIED]
    found = [max(best, key=lambda each: round(_smallest_corner(each, region)))]
    for axis in axes:
        if axis.way in start.axes and axis.rows.has_mirror_at_joints:
            half = axis.way * axis.rows.repeat / 2
            found += [replace(each, origin=each.origin + half) for each in found]
    return found


def _walls_of(region: Region, lattice: Lattice) -> list[_Wall]:
    walls = {}
    for ring in all_rings(region):
        for start, end in edges_of(ring):
            degrees = round(math.degrees(cmath.phase(end - start)) / 45) * 45 + 90
            inward = rotation(degrees)
            rows = rows_towards(lattice, inward)
            if not rows:
                continue
            outer, inner = sorted((end, start), key=lambda point: dot(point, inward))
            wall = _Wall(inward, inner, outer, rows)
            if wall.drift < _MOST_DRIFT * rows.period:
                walls[degrees % 360, round(dot(inner, inward), 4), round(wall.drift, 4)] = wall
    return list(walls.values())


class _Axis:
    """The walls that face each other across a room, or down it."""

    def __init__(
        self, way: complex, rows: Rows, walls: list[_Wall], edges: list[_Wall], region: Region
    ) -> None:
        self.way = way
        self.rows = rows
        self._near = [wall for wall in walls if wall.inward == way]
        self._far = [wall for wall in walls if wall.inward == -way]
        self._edges = [edge for edge in edges if edge.inward in (way, -way)]
        left, top, right, bottom = region.bounds
        self._low = dot(complex(left, top), way)
        self._high = dot(complex(right, bottom), way)

    def best_places(
        self, lattice: Lattice, start: Start, least_whole: int
    ) -> tuple[_Floats, _Floats]:
        """Return the best places for a tile's centre, and the narrowest piece of each."""
        rows = self.rows
        if side := dot(start.side, self.way):
            place = self._high - rows.reach if side > 0 else self._low + rows.reach
            return np.array([place]), np.array([rows.tile])
        places = np.array(self._candidates(start))
        scores = self._narrowest_at_walls(lattice, places)
        scores = np.minimum(scores, self._slivers_at_edges(places))
        if least_whole:
            is_uneven = self._touches_only_some_walls(places)
            scores = np.where(is_uneven, np.minimum(scores, _NARROW_MARGIN * rows.tile), scores)
            scores = scores - 10 * rows.tile * self._narrow_halls_missed(places, least_whole)
        order = np.argsort(-scores.round(6), kind="stable")
        kept = [*order[:_BEST_SHIFTS], *range(max(len(order) - _EVEN_SHIFTS, 0), len(order))]
        return places[kept], scores[kept]

    def _narrowest_at_walls(self, lattice: Lattice, places: _Floats) -> _Floats:
        """Return the width of the narrowest piece along any of its walls, for each place."""
        tile = self.rows.tile
        is_straight = not lattice.bond.offset and lattice.angle % 90 == 0
        is_rectangle = is_straight and len(self._near) == len(self._far) == 1
        narrowest = np.full(len(places), tile)
        for wall in self._near + self._far:
            widths = wall.widths(self._origins(places))
            in_a_joint = np.maximum(widths - tile - HAIR, 0)  # which widens the wall's gap
            if_so = 0 if is_rectangle else tile - in_a_joint / 1000
            narrowest = np.minimum(narrowest, np.where(in_a_joint > 0, if_so, widths))
        return narrowest

    def _slivers_at_edges(self, places: _Floats) -> _Floats:
        """Return the narrowest sliver at any edge, doorways included, or infinity for none."""
        slivers = np.full(len(places), np.inf)
        for edge in self._edges:
            widths = edge.widths(self._origins(places))
            is_sliver = widths < _NARROW_MARGIN * self.rows.tile
            slivers = np.minimum(slivers, np.where(is_sliver, widths, np.inf))
        return slivers

    def _origins(self, places: _Floats) -> Points:
        return places.astype(np.complex128) * self.way

    def _candidates(self, start: Start) -> list[float]:
        repeat = self.rows.repeat
        if start.middle is not None and self.way in start.axes:
            middle = dot(start.middle, self.way)
            return [middle, middle + repeat / 2] if self.rows.has_mirror_at_joints else [middle]
        middle = (self._low + self._high) / 2
        even = np.linspace(self._low, self._low + repeat, _EVEN_SHIFTS, endpoint=False)
        return [middle, middle + repeat / 2, *self._turning_points(), *even]

    def _turning_points(self) -> list[float]:
        """The narrowest piece is widest where two walls' pieces are equal, or one's is whole."""
        _, reach, period, repeat, _ = self.rows
        points = []
        for wall in self._near + self._far:
            at, inward = dot(wall.start, self.way), dot(wall.inward, self.way)
            widest = (2 * reach - wall.drift, period - wall.drift)
            whole = [at + inward * (width - reach) for width in widest]
            points += [point + shift for point in whole for shift in (0, repeat / 2)]
        for first, second in product(self._near, self._far):
            middle = dot(first.start + second.start, self.way) / 2
            points += [middle + repeat * quarter / 4 for quarter in range(4)]
            if period < repeat / 2 - HAIR:
                points.append(middle + period / 2)
        return points

    def _touches_only_some_walls(self, places: _Floats) -> NDArray[np.bool_]:
        """Tell where a border would stand against one wall, and have a margin at another."""
        walls = self._near + self._far
        origins = self._origins(places)
        touched = np.zeros(len(places))
        for wall in walls:
            touched += wall.widths(origins) >= self.rows.tile - MOST_TAKEN
        return (touched > 0) & (touched < len(walls))

    def _narrow_halls_missed(self, places: _Floats, tiles: int) -> _Floats:
        """Count the pairs of walls that have room for so many whole tiles, but do not get them."""
        tile, pitch = self.rows.tile, self.rows.repeat
        needed = (tiles - 1) * pitch + tile
        missed = np.zeros(len(places))
        for first, second in product(self._near, self._far):
            spans = [
                sorted(cross(self.way, end) for end in (wall.start, wall.end))
                for wall in (first, second)
            ]
            # Walls that just miss each other make a neck, which the border must pass as well.
            missed_by = max(span[0] for span in spans) - min(span[1] for span in spans)
            are_facing = missed_by < needed
            low, high = dot(first.start, self.way), dot(second.start, self.way)
            if high - low < needed:
                low, high = low - MOST_TAKEN, high + MOST_TAKEN
            if are_facing and needed <= high - low:
                first_edge = low + (places - tile / 2 - low + HAIR) % pitch - HAIR
                missed += first_edge + needed > high + HAIR
        return missed


def _smallest_corner(lattice: Lattice, region: Region) -> float:
    """Return the area of the smallest piece in a corner of the room."""
    corners = (corner for polygon in polygons_of(region) for corner in rings_of(polygon)[0])
    tiles = (lattice.outline(lattice.place_at(corner)) for corner in corners)
    areas = ((common(tile, region).area, tile.length * HAIR) for tile in tiles)
    return min((area for area, rounding in areas if area > rounding), default=0)
