"""A bond as it lies in a room, and what is left of each of its tiles within an area."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
import shapely
from numpy.typing import NDArray

from renderer import limits
from renderer.art.outline import dot, rotation
from renderer.art.shapes import TileShape
from renderer.faces.regions import Region, grown, polygon_of
from renderer.floor.bonds import Bond, Place
from renderer.floor.cutter import Cutter, Kept
from renderer.floor.overlay import HAIR, merged, without
from renderer.floor.rooms.areas import Area

Points = NDArray[np.complex128]
_Numbers = NDArray[np.int64]


@dataclass(frozen=True)
class Lattice:
    bond: Bond
    joint: float
    angle: float = 0  # degrees clockwise
    origin: complex = 0

    @cached_property
    def turn(self) -> complex:
        return rotation(self.angle)

    def centre(self, place: Place) -> complex:
        return self.origin + self.turn * self.bond.slot_at(place).centre

    def corners(self, shape: TileShape) -> list[complex]:
        """Return a slot's corners as it lies, from its centre."""
        return [corner * self.turn for corner in shape.outline]

    def reach(self, shape: TileShape, way: complex) -> float:
        """Return how far a slot reaches from its centre, in a direction."""
        return max(dot(corner, way) for corner in self.corners(shape))

    def outline(self, place: Place) -> shapely.Polygon:
        centre = self.centre(place)
        return polygon_of([centre + at for at in self.corners(self.bond.slot_at(place).shape)])

    def cell(self, place: Place) -> Region:
        """Return a tile with half of each joint, and a hair more so that cells merge."""
        return grown(self.outline(place), self.joint / 2 + HAIR)

    def place_at(self, point: complex) -> Place:
        """Return the place whose tile is centred nearest to a point, for its size."""
        bond, spot = self.bond, (point - self.origin) / self.turn

        def distance(place: Place) -> float:
            shape, centre = bond.slot_at(place)
            apart = spot - centre
            return max(abs(apart.real) / shape.size.real, abs(apart.imag) / shape.size.imag)

        nearest = []
        for row, slots in enumerate(bond.slots):
            for column, slot in enumerate(slots):
                across = round(((spot - slot.centre) / bond.across).real)
                down = round(((spot - slot.centre) / bond.down).real)
                nearest.append((across * len(slots) + column, down * len(bond.slots) + row))
        return min(nearest, key=distance)

    def slots_over(self, region: Region) -> Iterator[tuple[TileShape, _Numbers, _Numbers, Points]]:
        """Yield each slot's shape, with the columns, rows and centres of it round a region."""
        bond = self.bond
        spots = (shapely.get_coordinates(region) @ (1, 1j) - self.origin) / self.turn
        spanned = [np.ptp((spots / step).real) for step in (bond.across, bond.down)]
        tiles = math.ceil(math.prod(spanned) * len(bond.every_slot))
        limits.check(tiles, limits.PLANNED_TILES, "tiles to plan", "lay a smaller floor")
        for row, slots in enumerate(bond.slots):
            for column, (shape, centre) in enumerate(slots):
                repeats = []
                for step in (bond.across, bond.down):
                    steps = ((spots - centre) / step).real
                    spare = abs(shape.size) / 2 / abs(step)
                    first, last = math.floor(steps.min() - spare), math.ceil(steps.max() + spare)
                    repeats.append(np.arange(first, last + 1))
                across, down = (each.ravel() for each in np.meshgrid(*repeats))
                centres = centre + across * bond.across + down * bond.down
                columns = across * len(slots) + column
                rows = down * len(bond.slots) + row
                yield shape, columns, rows, self.origin + self.turn * centres

    @lru_cache(maxsize=8)  # noqa: B019 - a repainted tile is laid on the same floor again
    def cut_to(self, area: Area) -> Mapping[Place, Kept]:
        """Return what is kept at each place. Only the tiles near an edge are looked at."""
        region = without(area.strict, merged(pipe.strict for pipe in area.pipes))
        if region.is_empty:
            return {}
        inner, near = self.places_over(region)
        limits.check(len(near), limits.EDGE_TILES, "tiles at the edges", "use larger tiles")
        laid: dict[Place, Kept] = dict.fromkeys(inner)
        cutter = Cutter(area)
        for place in near:
            kept = cutter.cut(self.outline(place))
            if kept != []:
                laid[place] = kept
        return laid

    def places_over(self, region: Region) -> tuple[list[Place], list[Place]]:
        """Return the places that are well inside a region, and those near its edge."""
        inner: list[Place] = []
        near: list[Place] = []
        # A rounded buffer is a polygon inside its circle, so it is made a little larger.
        resized = lru_cache(lambda by: region.buffer(1.02 * by))
        for shape, columns, rows, centres in self.slots_over(region):
            radius = abs(shape.size) / 2
            is_inside = shapely.contains_xy(resized(-radius), centres.real, centres.imag)
            is_touching = shapely.contains_xy(resized(radius), centres.real, centres.imag)
            for places, chosen in ((inner, is_inside), (near, is_touching & ~is_inside)):
                places += zip(columns[chosen].tolist(), rows[chosen].tolist(), strict=True)
        return inner, near
