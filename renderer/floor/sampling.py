"""Finding a good start by trying many, for a bond whose cuts differ all along a wall."""

from dataclasses import replace
from functools import lru_cache
from itertools import product

import numpy as np
import shapely
from numpy.typing import NDArray

from renderer.art.outline import dot, edges_of, middle_of
from renderer.faces.regions import Region, all_rings, line_of, polygons_of
from renderer.floor.lattice import Lattice, Points
from renderer.floor.layout import Start
from renderer.floor.overlay import HAIR, common

_STEPS = 48  # each way through one repeat; it has the halves and thirds, where floors are symmetric
_FINE_STEPS = 7  # each way, about each of the best
_BEST = 12
_WALLS = 24  # the longest are judged
_TILES_ALONG = 16  # of a wall are judged; a longer one repeats those cuts, or must have slivers


class _Wall:
    """A wall, and the tiles that can meet it when the lattice is shifted by up to `leeway`."""

    def __init__(self, start: complex, end: complex, lattice: Lattice, leeway: float) -> None:
        self._heading = (end - start) / abs(end - start)
        inward = 1j * self._heading
        longest = max(abs(slot.shape.size) for slot in lattice.bond.every_slot)
        self._length = min(abs(end - start), _TILES_ALONG * longest)
        end = start + self._length * self._heading
        zone = line_of((start, end)).buffer(leeway)
        tiles = []
        for shape, _, _, centres in lattice.slots_over(zone):
            # From here on, points are along the wall and inward from it.
            corners = np.array(lattice.corners(shape)) / self._heading
            reach = lattice.reach(shape, inward)
            tips = corners[corners.imag > reach - HAIR].real
            for centre in (centres - start) / self._heading:
                if abs(centre.imag) < reach + leeway:
                    along = centre.real + tips
                    tiles.append((centre.imag + reach, 2 * reach, along.min(), along.max()))
        self._depths, self._thicknesses, self._firsts, self._lasts = np.array(tiles).T

    def narrowest(self, shifts: Points) -> NDArray[np.float64]:
        """Return the depth of the shallowest cut piece along it, for each shift."""
        moved = shifts[:, None] / self._heading
        depths = self._depths + moved.imag
        is_cut = (depths > HAIR) & (depths < self._thicknesses - HAIR)
        is_beside = (self._lasts + moved.real > 0) & (self._firsts + moved.real < self._length)
        return np.asarray(np.where(is_cut & is_beside, depths, np.inf).min(axis=1))


@lru_cache(maxsize=8)  # a repainted tile is laid on the same floor again
def sampled_starts(lattice: Lattice, region: Region, start: Start) -> tuple[Lattice, ...]:
    """Return the lattice at its best place, for each way in which it can be centred."""
    middle = middle_of(region.bounds)
    choices = [_fixed(lattice, region, start, axis) for axis in (1, 1j)]
    free = [axis for axis, places in zip((1, 1j), choices, strict=True) if not places]
    origins = product(choices[0] or [middle.real], choices[1] or [middle.imag])
    found = [_best(replace(lattice, origin=complex(*at)), region, free) for at in origins]
    return tuple(each for _, each in sorted(found, key=lambda scored: -round(scored[0], 3)))


def _fixed(lattice: Lattice, region: Region, start: Start, axis: complex) -> list[float]:
    """Return where `start` lets the origin lie along an axis; nothing, if it may lie anywhere."""
    bond = lattice.bond
    if side := dot(start.side, axis):
        left, top, right, bottom = region.bounds
        wall = dot(complex(right, bottom) if side > 0 else complex(left, top), axis)
        shape, centre = bond.slots[0][0]
        return [wall - side * lattice.reach(shape, axis) - dot(centre * lattice.turn, axis)]
    if start.middle is None or axis not in start.axes:
        return []
    steps = [step * lattice.turn for step in (bond.across, bond.down)]
    halves = [abs(step) / 2 for step in steps if abs(step) - abs(dot(step, axis)) < HAIR]
    return [dot(start.middle, axis) + shift for shift in (0, *halves)]


def _best(lattice: Lattice, region: Region, free: list[complex]) -> tuple[float, Lattice]:
    """Shift the lattice along the free axes, and also return its narrowest piece."""
    steps = [step * lattice.turn for step in (lattice.bond.across, lattice.bond.down)]
    leeway = abs(sum(steps)) / 2
    if len(free) < 2:
        steps = [axis * 2 * leeway for axis in free]
    rings = all_rings(region)
    sides = sorted(
        (side for ring in rings for side in edges_of(ring)),
        key=lambda side: -abs(side[1] - side[0]),
    )
    walls = [_Wall(start, end, lattice, 1.1 * leeway) for start, end in sides[:_WALLS]]

    def ranked(shifts: Points) -> list[tuple[float, complex]]:
        widths = np.min([wall.narrowest(shifts) for wall in walls], axis=0)
        order = np.argsort(-widths.round(3), kind="stable")[:_BEST]
        return [(float(widths[index]), complex(shifts[index])) for index in order]

    coarse = _spread_over(steps, _STEPS)
    fine = _spread_over([2 * step / _STEPS for step in steps], _FINE_STEPS)
    found = []
    for _, near in ranked(coarse):
        width, shift = ranked(near + fine)[0]
        shifted = replace(lattice, origin=lattice.origin + shift)
        corners = [start for start, _ in sides[:_WALLS]]
        found.append((min(width, _narrowest_at(corners, shifted, region, width)), shifted))
    return max(found, key=lambda scored: round(scored[0], 3))


def _spread_over(steps: list[complex], count: int) -> Points:
    """Return even shifts of up to half of each step. No shift at all comes first, to win a tie."""
    shares = np.fft.fftfreq(count)  # 0, 1/n, 2/n and so on, then the negative ones
    shifts = np.zeros(1, complex)
    for step in steps:
        shifts = np.add.outer(shifts, shares * step).ravel()
    return shifts


def _narrowest_at(corners: list[complex], lattice: Lattice, region: Region, within: float) -> float:
    """Return the width of the narrowest piece near a corner, where two walls cut one tile."""
    smallest = min(abs(slot.shape.size) for slot in lattice.bond.every_slot)
    spots = shapely.MultiPoint([(at.real, at.imag) for at in corners])
    zone = spots.buffer(min(within, smallest / 2) + HAIR, quad_segs=2)
    inner, near = lattice.places_over(zone)
    tiles = [tile for place in inner + near if (tile := lattice.outline(place)).intersects(zone)]
    pieces = [part for tile in tiles for part in polygons_of(common(tile, region))]
    radii = shapely.length(shapely.maximum_inscribed_circle(pieces, tolerance=1))
    return 2 * float(min(radii[radii > HAIR], default=np.inf))
