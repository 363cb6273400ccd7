"""Where the tiles start: the shift of a bond that suits a room best."""

import math
from dataclasses import replace
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from renderer.art.outline import cross, dot, edges_of, rotation
from renderer.faces.regions import Region, polygons_of, rings_of
from renderer.floor.grid import MOST_TAKEN
from renderer.floor.lattice import Lattice
from renderer.floor.layout import Start
from renderer.floor.overlay import HAIR, common

_Floats = NDArray[np.float64]
_BEST_SHIFTS, _EVEN_SHIFTS = 24, 48  # tried along each axis, where slanted walls tie the two
# Of the shift after which cuts repeat. To keep a wall that drifts further within one row of tiles
# could leave under an eighth of a tile all along the wall opposite, which is worse than one wedge.
_MOST_DRIFT = 3 / 4


class _Wall(NamedTuple):
    """A wall that runs with the tiles' sides or diagonals, or so nearly that one row follows it."""

    inward: complex
    start: complex  # the end that is further in, where the pieces are narrowest
    end: complex
    reach: float  # from a tile's centre to its furthest point, inward
    period: float  # the shift, inward, after which the cuts repeat

    @property
    def drift(self) -> float:
        """How much wider its pieces are at its end than at its start."""
        return dot(self.start - self.end, self.inward)

    def widths(self, origins: NDArray[np.complex128]) -> _Floats:
        """Return the width of the narrowest piece along it, for each origin."""
        depths = ((origins - self.start) * self.inward.conjugate()).real + self.reach
        widths = (depths - HAIR) % self.period + HAIR
        # A wall that drifts across a joint leaves a wedge that runs out to nothing.
        return np.where(widths + self.drift > self.period + 2 * HAIR, 0, widths)


def starts(
    lattice: Lattice, region: Region, start: Start, has_border: bool = False
) -> list[Lattice]:
    """Return the lattice in each place that `start` allows, the one with the widest cuts first.

    A floor that is symmetric about a line can have a tile or a joint on it, and so has several.
    """
    if start.corner is not None:
        half = rotation(lattice.angle) * (1 + 1j) * lattice.tile / 2
        return [replace(lattice, origin=start.corner + half)]
    if region.is_empty:
        return []
    best = _best(lattice, region, start, has_border)
    origins = [best.origin]
    for axis in start.axes:
        if not lattice.row_shift or axis == 1:
            origins += [origin + axis * lattice.repeat / 2 for origin in origins]
    return [replace(lattice, origin=origin) for origin in origins]


def _best(lattice: Lattice, region: Region, start: Start, has_border: bool) -> Lattice:
    walls = _walls_of(region, lattice)
    xs, x_scores = _along(1, walls, lattice, region, start, has_border)
    ys, y_scores = _along(1j, walls, lattice, region, start, has_border)
    origins = np.add.outer(xs, 1j * ys)
    narrowest = np.minimum.outer(x_scores, y_scores)
    for wall in walls:
        if wall.inward.real and wall.inward.imag:
            narrowest = np.minimum(narrowest, wall.widths(origins))
    repeat = lattice.repeat
    scores = narrowest + np.add.outer(x_scores, y_scores) / 1000
    tied = origins[scores > scores.max() - 1e-9]
    distinct = {(round(at.real % repeat, 3), round(at.imag % repeat, 3)): at for at in tied[::-1]}
    best = [replace(lattice, origin=complex(at)) for at in list(distinct.values())[::-1][:8]]
    return max(best, key=lambda each: round(_smallest_corner(each, region)))


def _walls_of(region: Region, lattice: Lattice) -> list[_Wall]:
    walls = {}
    for ring in (ring for polygon in polygons_of(region) for ring in rings_of(polygon)):
        for start, end in edges_of(ring):
            eighths = math.atan2((end - start).imag, (end - start).real) * 4 / math.pi
            degrees = round(eighths) * 45 + 90
            if (degrees - lattice.angle) % 90 == 0:
                is_staggered = lattice.row_shift and degrees % 180 == 0
                reach, period = lattice.tile / 2, lattice.pitch / (2 if is_staggered else 1)
            elif not lattice.row_shift:
                reach, period = lattice.tile / math.sqrt(2), lattice.pitch / math.sqrt(2)
            else:
                continue
            inward = rotation(degrees)
            outer, inner = sorted((end, start), key=lambda point: dot(point, inward))
            wall = _Wall(inward, inner, outer, reach, period)
            if wall.drift < _MOST_DRIFT * period:
                walls[degrees % 360, round(dot(inner, inward), 4), round(wall.drift, 4)] = wall
    return list(walls.values())


def _along(
    axis: complex,
    every: list[_Wall],
    lattice: Lattice,
    region: Region,
    start: Start,
    has_border: bool,
) -> tuple[_Floats, _Floats]:
    """The best places along one axis for a tile's centre, and the narrowest piece of each."""
    near, far = ([wall for wall in every if wall.inward == way] for way in (axis, -axis))
    left, top, right, bottom = region.bounds
    low, high = dot(complex(left, top), axis), dot(complex(right, bottom), axis)
    repeat = lattice.repeat
    side = dot(start.side, axis)
    if side:
        reach = lattice.tile / (math.sqrt(2) if lattice.angle else 2)
        return np.array([high - reach if side > 0 else low + reach]), np.array([lattice.tile])
    if start.middle is not None and axis in start.axes:
        middle = dot(start.middle, axis)
        shifts = [middle] if lattice.row_shift and axis == 1j else [middle, middle + repeat / 2]
    else:
        shifts = [
            (low + high) / 2,
            (low + high + repeat) / 2,
            *_turning_points(near, far, axis, repeat),
        ]
        shifts += np.linspace(low, low + repeat, _EVEN_SHIFTS, endpoint=False).tolist()
    places = np.array(shifts)
    scores = np.full(len(places), lattice.tile)
    widths = [wall.widths(places * axis) for wall in near + far]
    is_rectangle = len(near) == len(far) == 1 and lattice.bond == "straight"
    for width in widths:
        in_a_joint = np.maximum(width - lattice.tile - HAIR, 0)  # which widens the gap at the wall
        scores = np.minimum(
            scores,
            np.where(
                in_a_joint > 0, 0 if is_rectangle else lattice.tile - in_a_joint / 1000, width
            ),
        )
    if has_border:
        scores = scores - 10 * lattice.tile * _narrow_halls_missed(near, far, places, axis, lattice)
    order = np.argsort(-scores.round(6), kind="stable")
    kept = [*order[:_BEST_SHIFTS], *range(max(len(order) - _EVEN_SHIFTS, 0), len(order))]
    return places[kept], scores[kept]


def _turning_points(
    near: list[_Wall], far: list[_Wall], axis: complex, repeat: float
) -> list[float]:
    """The narrowest piece is widest where two walls' pieces are equal, or one's is whole."""
    points = []
    for wall in near + far:
        at, way = dot(wall.start, axis), dot(wall.inward, axis)
        widest = (2 * wall.reach - wall.drift, wall.period - wall.drift)
        whole = [at + way * (width - wall.reach) for width in widest]
        points += [point + shift for point in whole for shift in (0, repeat / 2)]
    for first, second in product(near, far):
        middle = dot(first.start + second.start, axis) / 2
        points += [middle + repeat * quarter / 4 for quarter in range(4)]
    return points


def _narrow_halls_missed(
    near: list[_Wall], far: list[_Wall], places: _Floats, axis: complex, lattice: Lattice
) -> _Floats:
    """How many pairs of walls have room for three whole tiles between them, but do not get them."""
    missed, three = np.zeros(len(places)), 2 * lattice.pitch + lattice.tile
    for first, second in product(near, far):
        low, high = dot(first.start, axis) - MOST_TAKEN, dot(second.start, axis) + MOST_TAKEN
        spans = [
            sorted(cross(axis, end) for end in (wall.start, wall.end)) for wall in (first, second)
        ]
        are_facing = max(span[0] for span in spans) < min(span[1] for span in spans)
        if are_facing and three <= high - low:
            low, high = (
                (low + MOST_TAKEN, high - MOST_TAKEN)
                if high - low - 2 * MOST_TAKEN >= three
                else (low, high)
            )
            first_edge = low + (places - lattice.tile / 2 - low + HAIR) % lattice.pitch - HAIR
            missed += first_edge + three > high + HAIR
    return missed


def _smallest_corner(lattice: Lattice, region: Region) -> float:
    """The area of the smallest piece in a corner of the room."""
    corners = (corner for polygon in polygons_of(region) for corner in rings_of(polygon)[0])
    tiles = (lattice.square(lattice.place_at(corner)) for corner in corners)
    areas = (common(tile, region).area for tile in tiles)
    return min((area for area in areas if area > lattice.tile * HAIR), default=0)
