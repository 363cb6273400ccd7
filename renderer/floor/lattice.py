"""The places of a bond, and what is left of each tile within an area."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import shapely

from renderer import limits
from renderer.art.outline import bounds, rotation
from renderer.faces.regions import Region, polygon_of
from renderer.floor.cutter import Cutter, Kept
from renderer.floor.overlay import merged, without
from renderer.floor.rooms.areas import Area

Place = tuple[int, int]  # column and row


@dataclass(frozen=True)
class Lattice:
    bond: str
    tile: float
    joint: float
    origin: complex = 0  # the centre of the tile in column 0 and row 0

    @property
    def pitch(self) -> float:
        return self.tile + self.joint

    @property
    def angle(self) -> int:
        return 45 if self.bond == "diagonal" else 0

    @property
    def repeat(self) -> float:
        """The shift across or down the room that brings each tile onto another."""
        return self.pitch * (math.sqrt(2) if self.angle else 1)

    @property
    def row_shift(self) -> float:
        """Of every other row, in tiles."""
        return 0.5 if self.bond == "brick" else 0

    def centre(self, place: Place) -> complex:
        column, row = place
        step = complex(column + row % 2 * self.row_shift, row)
        return self.origin + rotation(self.angle) * step * self.pitch

    def square(self, place: Place, margin: float = 0) -> shapely.Polygon:
        centre, corner = (
            self.centre(place),
            rotation(self.angle) * (1 + 1j) * (self.tile / 2 + margin),
        )
        return polygon_of([centre + corner * turn for turn in (-1, -1j, 1, 1j)])

    def place_at(self, point: complex) -> Place:
        step = (point - self.origin) / rotation(self.angle) / self.pitch
        row = round(step.imag)
        return round(step.real - row % 2 * self.row_shift), row

    @lru_cache(maxsize=4)  # noqa: B019 - a repainted tile is laid on the same floor again
    def cut_to(self, area: Area) -> Mapping[Place, Kept]:
        """Only the tiles near an edge are looked at one by one."""
        region = without(area.strict, merged(pipe.strict for pipe in area.pipes))
        if region.is_empty:
            return {}
        inner, near = self._places_over(region)
        laid: dict[Place, Kept] = dict.fromkeys(inner)
        cutter = Cutter(area)
        for place in near:
            kept = cutter.cut(self.square(place))
            if kept != []:
                laid[place] = kept
        return laid

    def _places_over(self, region: Region) -> tuple[list[Place], list[Place]]:
        """Those well inside the region, and those near its edge."""
        corners = (complex(x, y) for x, y in shapely.get_coordinates(region))
        left, top, right, bottom = bounds(complex(*self.place_at(point)) for point in corners)
        count = int((right - left + 1) * (bottom - top + 1))
        limits.check(count, limits.PLANNED_TILES, "tiles to plan", "lay a smaller floor")
        rows, columns = np.mgrid[int(top) - 1 : int(bottom) + 2, int(left) - 1 : int(right) + 2]
        steps = columns + rows % 2 * self.row_shift + 1j * rows
        centres = self.origin + rotation(self.angle) * steps * self.pitch
        reach = self.tile / math.sqrt(2) * 1.02
        inside, touching = (
            shapely.contains_xy(region.buffer(by), centres.real, centres.imag)
            for by in (-reach, reach)
        )
        near = touching & ~inside
        limits.check(int(near.sum()), limits.EDGE_TILES, "tiles at the edges", "use larger tiles")
        return (
            list(zip(columns[inside].tolist(), rows[inside].tolist(), strict=True)),
            list(zip(columns[near].tolist(), rows[near].tolist(), strict=True)),
        )
