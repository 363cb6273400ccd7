"""Filled shapes that can be joined and cut, and keep their curves.

Skia cuts curves, but now and then fails or errs where edges coincide. Shapely is dependable, but
has only polygons. So both do each step, and the polygon stands in where they disagree.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pathops
import shapely
from shapely.geometry.base import BaseGeometry

from renderer.faces.drawings.contours import TOLERANCE, Contour, from_skia, to_skia

_SPECK = TOLERANCE**2  # an area too small to matter


class Silhouette(NamedTuple):
    """`contours`, filled even-odd, cover `region`."""

    contours: Sequence[Contour]
    region: BaseGeometry

    @property
    def is_empty(self) -> bool:
        return bool(self.region.area < _SPECK)

    def overlaps(self, other: "Silhouette") -> bool:
        return bool(self.region.relate_pattern(other.region, "T********"))

    def within(self, other: "Silhouette") -> "Silhouette":
        region = self.region.intersection(other.region)
        if other.region.area - region.area < _SPECK < self.region.area - region.area:
            return other
        return self._cut(other, pathops.PathOp.INTERSECTION, region)

    def without(self, other: "Silhouette") -> "Silhouette":
        return self._cut(other, pathops.PathOp.DIFFERENCE, self.region.difference(other.region))

    def _cut(self, other: "Silhouette", how: pathops.PathOp, region: BaseGeometry) -> "Silhouette":
        if self.region.area - region.area < _SPECK:
            return self
        return _checked(region, lambda: _operate(to_skia(self.contours), other.contours, how))


NOTHING = Silhouette((), shapely.Polygon())


def filled(contours: Sequence[Contour], is_even_odd: bool) -> Silhouette:
    region, suits_even_odd = _region_of(contours, is_even_odd)
    if suits_even_odd:
        return Silhouette(contours, region)

    def simplified() -> pathops.Path:
        path = to_skia(contours, is_even_odd)
        path.simplify(fix_winding=False, keep_starting_points=False)
        return path

    return _checked(region, simplified)


def united(parts: Sequence[Silhouette]) -> Silhouette:
    """Join shapes. Those that overlap no other keep their contours as they are."""
    if len(parts) < 2:
        return parts[0] if parts else NOTHING
    clusters = [_fused(cluster) for cluster in _clusters(parts)]
    contours = [contour for cluster in clusters for contour in cluster.contours]
    return Silhouette(contours, shapely.union_all([cluster.region for cluster in clusters]))


def overlaps_below(parts: Sequence[Silhouette]) -> list[list[int]]:
    """List, for each shape, the earlier ones that it overlaps."""
    tree = shapely.STRtree([part.region for part in parts])
    return [
        [
            other
            for other in sorted(tree.query(part.region, "intersects").tolist())
            if other < index and part.overlaps(parts[other])
        ]
        for index, part in enumerate(parts)
    ]


def _clusters(parts: Sequence[Silhouette]) -> list[list[Silhouette]]:
    """Group the shapes that are linked by overlaps."""
    labels = np.arange(len(parts))
    for index, earlier in enumerate(overlaps_below(parts)):
        if earlier:
            labels[np.isin(labels, labels[earlier])] = index
    clusters: dict[int, list[Silhouette]] = {}
    for label, part in zip(labels.tolist(), parts, strict=True):
        clusters.setdefault(label, []).append(part)
    return list(clusters.values())


def _fused(parts: Sequence[Silhouette]) -> Silhouette:
    if len(parts) == 1:
        return parts[0]

    def union(some: Sequence[Silhouette]) -> pathops.Path:
        if len(some) == 1:
            return to_skia(some[0].contours)
        half = len(some) // 2
        return _operate(union(some[:half]), from_skia(union(some[half:])), pathops.PathOp.UNION)

    return _checked(shapely.union_all([part.region for part in parts]), lambda: union(parts))


def _operate(path: pathops.Path, other: Sequence[Contour], how: pathops.PathOp) -> pathops.Path:
    return pathops.op(path, to_skia(other), how, fix_winding=False, keep_starting_points=False)


def _checked(region: BaseGeometry, curves: Callable[[], pathops.Path]) -> Silhouette:
    """Outline a region with Skia's curves if they are right, and else with its own edges."""
    polygons = [part for part in shapely.get_parts(region) if part.area >= _SPECK]
    if not polygons:
        return NOTHING
    region = shapely.MultiPolygon(polygons)
    with suppress(pathops.PathOpsError):
        contours = from_skia(curves())
        drawn, _ = _region_of(contours, is_even_odd=True)
        # Each of the two is flattened to within the tolerance, so slivers are no disagreement.
        if drawn.symmetric_difference(region).buffer(-2 * TOLERANCE).is_empty:
            return Silhouette(contours, region)
    rings = shapely.get_rings(shapely.get_parts(region.simplify(TOLERANCE / 5)))
    corners = ([complex(*point) for point in ring.coords] for ring in rings)
    return Silhouette([Contour(tuple(pairwise(ring))) for ring in corners], region)


def _region_of(contours: Sequence[Contour], is_even_odd: bool) -> tuple[BaseGeometry, bool]:
    """Return what a fill rule covers, and whether the even-odd rule covers the same."""
    polylines = [points for contour in contours if len(points := contour.points()) > 2]
    rings = [np.array([*points, points[0]]).view(float).reshape(-1, 2) for points in polylines]
    if not rings:
        return NOTHING.region, True
    if len(rings) == 1 and (polygon := shapely.Polygon(rings[0])).is_valid:
        return polygon, True
    lines = shapely.STRtree([shapely.LineString(ring) for ring in rings])
    edges = shapely.union_all(lines.geometries)
    faces = shapely.get_parts(shapely.polygonize(shapely.get_parts(edges)))
    # Only a ring whose bounds hold a point can go round it.
    probes = shapely.point_on_surface(faces)
    windings = np.array([_winding(at, [rings[n] for n in lines.query(at)]) for at in probes], int)
    is_odd = windings % 2 == 1
    is_inside = is_odd if is_even_odd else windings != 0
    return shapely.union_all(faces[is_inside]), bool((is_inside == is_odd).all())


def _winding(point: shapely.Point, rings: Sequence[np.ndarray]) -> int:
    """Count how often rings go round a point, by the edges that cross a ray to its right."""
    if not rings:
        return 0
    x, y = point.x, point.y
    starts = np.concatenate([ring[:-1] for ring in rings])
    ends = np.concatenate([ring[1:] for ring in rings])
    crosses = (starts[:, 1] <= y) != (ends[:, 1] <= y)
    start_x, start_y = starts[crosses].T
    run, rise = (ends[crosses] - starts[crosses]).T
    is_right = start_x + (y - start_y) / rise * run > x
    return int(np.sign(rise[is_right]).sum())
