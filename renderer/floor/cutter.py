"""What is left of a tile when it is cut to an area."""

import shapely
from shapely import LineString, Polygon

from renderer.art.outline import Ring, edges_of
from renderer.faces.regions import Region, all_rings, grown, line_of, polygons_of, rings_of
from renderer.floor.grid import CRUMB
from renderer.floor.overlay import HAIR, common, merged, straightened, without
from renderer.floor.rooms.areas import Area

# The rings of each piece that is left of a tile, or None if it is whole.
Kept = list[list[Ring]] | None

# GEOS smooths what it grows or shrinks, by up to a hundredth of the distance.
_SMOOTHING = CRUMB / 100


class Cutter:
    """Cuts a tile only at the walls and pipes that it could not lie beside by narrowing the gap."""

    def __init__(self, area: Area) -> None:
        self._area = area
        shapely.prepare(area.relaxed)
        self._walls = shapely.STRtree(_edges(area.relaxed))
        self._pipes = shapely.STRtree([pipe.relaxed for pipe in area.pipes])

    def cut(self, tile: Polygon) -> Kept:
        """Return what is kept of the tile."""
        inside = grown(tile, -HAIR)
        is_clear_of_walls = self._area.relaxed.covers(inside)
        pipes = self._pipes.query(inside, "intersects")
        if is_clear_of_walls and not len(pipes):
            return None
        kept = tile if is_clear_of_walls else self._cut_at_walls(tile, inside)
        for index in pipes:
            kept = without(kept, self._area.pipes[index].strict)
        return pieces_of(kept)

    def _cut_at_walls(self, tile: Polygon, inside: Region) -> Region:
        area = self._area
        kept = common(tile, area.strict)
        crossing = self._walls.query(inside, "intersects")
        nearby = self._walls.query(tile, "dwithin", area.give)
        if not area.give or len(crossing) == len(nearby) or not pieces_of(kept):
            return kept
        # A tile that one wall cuts is still spared a shaving along another.
        bands = shapely.buffer(self._walls.geometries[crossing], area.give, cap_style="square")
        gaps = without(merged(bands), area.strict)
        return without(common(tile, area.relaxed), gaps)


def pieces_of(kept: Region) -> list[list[Ring]]:
    """Return the rings of each piece in a region, less whatever is narrower than a crumb."""
    parts = (part for polygon in polygons_of(kept) for part in _without_crumbs(polygon))
    return [list(rings_of(piece)) for part in parts for piece in polygons_of(straightened(part))]


def _without_crumbs(piece: Polygon) -> list[Polygon]:
    """Shrink a piece and grow it back, which loses its tails and parts it at its necks."""
    radius = CRUMB / 2 - HAIR
    # The mitres are unlimited, so that a sharp point grows back whole.
    core = piece.buffer(-radius, join_style="mitre", mitre_limit=1000)
    regrown = core.buffer(radius, join_style="mitre", mitre_limit=1000)
    if isinstance(regrown, Polygon) and regrown.buffer(_SMOOTHING).covers(piece):
        return [piece]
    parts = polygons_of(common(piece, regrown))
    return [part for part in parts if part.intersects(core)]


def _edges(region: Region) -> list[LineString]:
    return [line_of(side) for ring in all_rings(region) for side in edges_of(ring)]
