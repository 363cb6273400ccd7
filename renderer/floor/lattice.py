"""The places of a bond, and what is left of each tile within an area."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import shapely

from renderer import limits
from renderer.art.outline import Ring, bounds, edges_of, rotation
from renderer.floor.areas import HAIR, Area
from renderer.floor.grid import CRUMB, MOST_TAKEN
from renderer.paint.regions import Region, polygon_of, polygons_of, rings_of

Place = tuple[int, int]  # column and row
Kept = (
    list[list[Ring]] | None
)  # the rings of each piece that is left of a tile; None if it is whole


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
        inner, near = self._places_over(area.strict)
        laid: dict[Place, Kept] = dict.fromkeys(inner)
        cutter = _Cutter(area)
        for place in near:
            if area.relaxed.covers(self.square(place, -HAIR)):
                laid[place] = None
            elif kept := cutter.pieces_of(self.square(place)):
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


class _Cutter:
    def __init__(self, area: Area) -> None:
        self._area = area
        shapely.prepare(area.relaxed)
        rings = (ring for polygon in polygons_of(area.relaxed) for ring in rings_of(polygon))
        sides = [[(a.real, a.imag), (b.real, b.imag)] for ring in rings for a, b in edges_of(ring)]
        self._walls = shapely.STRtree([shapely.LineString(side) for side in sides])

    def pieces_of(self, square: shapely.Polygon) -> list[list[Ring]]:
        kept: Region = square & self._area.strict
        if not kept.area:
            return []
        kept = _without_crumbs(self._with_shavings(square, kept))
        return [list(rings_of(polygon)) for polygon in polygons_of(kept.simplify(1e-4))]

    def _with_shavings(self, square: shapely.Polygon, kept: Region) -> Region:
        """A tile that one wall cuts is still spared a shaving along another."""
        inside = square.buffer(-HAIR, join_style="mitre")
        cutting = self._walls.geometries[self._walls.query(inside, predicate="intersects")]
        if len(cutting) == len(self._walls.query(square, "dwithin", MOST_TAKEN)):
            return kept
        bands = shapely.union_all(shapely.buffer(cutting, MOST_TAKEN, cap_style="square"))
        spared = shapely.union((square & self._area.relaxed) - bands, kept, grid_size=HAIR)
        return spared if spared.area > kept.area + 1 else kept


def _without_crumbs(kept: Region) -> Region:
    """Whatever is narrower than a crumb goes, be it a whole piece or a tail on one."""
    core = kept.buffer(-CRUMB / 2, join_style="mitre", mitre_limit=1000)
    opened = core.buffer(CRUMB / 2, join_style="mitre", mitre_limit=1000)
    is_all_there = kept.area - opened.area < 1 and len(polygons_of(kept)) == len(
        polygons_of(opened)
    )
    if is_all_there:
        return kept
    parts = polygons_of(shapely.intersection(kept, opened, grid_size=HAIR))
    return shapely.MultiPolygon([part for part in parts if not part.buffer(-CRUMB / 2.01).is_empty])
