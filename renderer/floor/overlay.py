"""Regions of a floor, combined on one grid.

With the round lengths that people type, a tile's edge often lies exactly on a wall's line. In
floating point the two then cross by a hair, or meet in a line or a point. So every overlay here
snaps to the same grid, and gives back only polygons.
"""

from collections.abc import Iterable

import shapely
from shapely import MultiPolygon

from renderer.faces.regions import Region, only_polygons

GRID = 1e-6  # millimetres; a 200 m room then has twelve digits, which a float holds exactly
HAIR = 100 * GRID  # anything thinner comes from rounding
_MICRON = 0.001  # a corner that stands out by less is no corner to a saw


def common(first: Region, second: Region) -> Region:
    """Return what lies in both regions."""
    return _polygons(shapely.intersection(first, second, grid_size=GRID))


def without(region: Region, taken: Region) -> Region:
    """Return what is left of a region when another is taken from it."""
    return _polygons(shapely.difference(region, taken, grid_size=GRID))


def merged(regions: Iterable[Region]) -> Region:
    """Return what lies in any of the regions."""
    return _polygons(shapely.union_all(list(regions), grid_size=GRID))


def straightened(region: Region) -> Region:
    """Return the region without the corners that rounding made along its edges."""
    return _polygons(region.simplify(_MICRON, preserve_topology=False))


def _polygons(region: Region) -> Region:
    if isinstance(region, shapely.Polygon | MultiPolygon):
        return region
    return only_polygons(region)
