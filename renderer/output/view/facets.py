"""The flat faces of solids, and exactly what the eye sees of each."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import shapely

from renderer.art.colors import RGB
from renderer.art.outline import edges_of
from renderer.faces.regions import (
    Region,
    all_rings,
    common_polygons,
    only_polygons,
    polygon_of,
)
from renderer.output.view.camera import Camera
from renderer.output.view.projection import Numbers, Points, Projection
from renderer.output.view.scene import Solid

_LEAST_AREA = 1e-3  # square pixels
_SAME_DEPTH = 1e-7  # as a share of the depth
_GRID = 1 / 256  # of a pixel, which is the filler's own precision


class Facet(NamedTuple):
    """A shape in a plane, which is measured from `origin` along two axes."""

    origin: Numbers
    across: Numbers
    along: Numbers
    normal: Numbers
    shape: Region
    color: RGB | None  # or it is tiled

    def in_room(self, points: Points) -> Numbers:
        """Return where points of its plane are in the room."""
        across = points.real[..., None] * self.across
        along = points.imag[..., None] * self.along
        return self.origin + across + along


class Sight(NamedTuple):
    """A facet in a picture."""

    facet: Facet
    to_plane: Projection  # from pixels, whose weights are then one over the depth
    region: Region  # in pixels


def sights_of(solids: Iterable[Solid], camera: Camera) -> list[Sight]:
    """Return what is not hidden of each facet. The regions tile the scene, and never overlap."""
    facets = (facet for solid in solids for facet in _facets_of(solid))
    whole = list(_facing(facets, camera))
    tree = shapely.STRtree([sight.region for sight in whole])
    sights = []
    for index, sight in enumerate(whole):
        others = (other for other in sorted(tree.query(sight.region)) if other != index)
        covers = [_part_in_front(whole[other], sight, other > index) for other in others]
        hidden = shapely.union_all(covers, grid_size=_GRID)
        region = shapely.difference(sight.region, hidden, grid_size=_GRID)
        if region.area > _LEAST_AREA:
            sights.append(sight._replace(region=region))
    return sights


def _facets_of(solid: Solid) -> Iterator[Facet]:
    right, down, up = np.eye(3)
    yield Facet(solid.top * up, right, down, up, solid.footprint, solid.top_color)
    rings = all_rings(solid.footprint)
    for ring in rings:
        for start, end in edges_of(ring):
            heading = (end - start) / abs(end - start)
            origin = np.array([start.real, start.imag, 0])
            across = np.array([heading.real, heading.imag, 0])
            outwards = np.array([heading.imag, -heading.real, 0])
            shape = shapely.box(0, solid.bottom, abs(end - start), solid.top)
            yield Facet(origin, across, up, outwards, shape, solid.side_color)


def _facing(facets: Iterable[Facet], camera: Camera) -> Iterator[Sight]:
    """Yield each facet that is turned to the eye, as if nothing hid it."""
    for facet in facets:
        if (camera.eye - facet.origin) @ facet.normal <= 0:
            continue
        to_picture = camera.view_of(facet.origin, facet.across, facet.along)
        region = projected(facet.shape, to_picture)
        if region.area > _LEAST_AREA:
            yield Sight(facet, to_picture.inverse(), region)


def projected(region: Region, projection: Projection) -> Region:
    """Return the polygons of a region, as they are seen."""

    def moved(pairs: Numbers) -> Numbers:
        places = projection.place(pairs.view(complex).ravel())
        return np.column_stack([places.real, places.imag])

    valid = shapely.make_valid(shapely.transform(region, moved))
    return only_polygons(valid)


def _part_in_front(front: Sight, back: Sight, wins_ties: bool) -> Region:
    """Return where one facet hides another. One over the depth is linear across a picture."""
    overlap = common_polygons(front.region, back.region)
    if overlap.area <= _LEAST_AREA:
        return shapely.Polygon()
    left, top, right, bottom = overlap.bounds
    corners = np.array([left, right, right, left]) + 1j * np.array([top, top, bottom, bottom])
    nearness = back.to_plane.weights(corners)
    tie = _SAME_DEPTH * abs(nearness).max()
    leads = front.to_plane.weights(corners) - nearness + (tie if wins_ties else -tie)
    if leads.min() > 0:
        return overlap
    ahead = where_positive(corners.tolist(), leads.tolist())
    return common_polygons(overlap, ahead)


def where_positive(corners: Sequence[complex], values: Sequence[float]) -> Region:
    """Return the part of a convex shape where a linear function of its corners is positive."""
    kept = []
    for index, (start, end) in enumerate(edges_of(corners)):
        first = values[index]
        second = values[(index + 1) % len(values)]
        if first > 0:
            kept.append(start)
        if (first > 0) != (second > 0):
            kept.append(start + (end - start) * first / (first - second))
    return polygon_of(kept).convex_hull if len(kept) > 2 else shapely.Polygon()
