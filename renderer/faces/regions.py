"""Rings and outlines as shapely regions and back, and the region that a coat covers."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Protocol

import shapely
from shapely import Polygon, affinity
from shapely.geometry.base import BaseGeometry

from renderer.art import outline
from renderer.art.outline import Outline, Ring
from renderer.art.pose import Pose
from renderer.faces.arcs import arcs_of, contour_of

Region = BaseGeometry

TOLERANCE = 2e-5  # of the tile's longer side
MITRE_LIMIT = 4


class Spun(Protocol):
    """What `region_of` reads of a figure."""

    @property
    def unspun(self) -> Sequence[tuple[Outline, Sequence[complex]]]: ...
    @property
    def angles(self) -> Sequence[float]: ...
    @property
    def pivot(self) -> complex: ...
    @property
    def edge(self) -> Ring: ...
    @property
    def is_outlined(self) -> bool: ...
    @property
    def weight(self) -> float: ...
    @property
    def symmetries(self) -> set[Pose]: ...


def polygons_of(region: Region) -> list[Polygon]:
    parts = shapely.get_parts(shapely.get_parts(region))
    return [part for part in parts if isinstance(part, Polygon) and not part.is_empty]


def only_polygons(region: Region) -> Region:
    """Leave out a region's lines and points."""
    return shapely.MultiPolygon(polygons_of(region))


def common_polygons(first: Region, second: Region) -> Region:
    """Return what lies in both regions, without any line or point at which they only touch."""
    return only_polygons(first & second)


def rings_of(polygon: Polygon) -> list[list[complex]]:
    """The outer ring, then the holes, each running as an Outline's does."""
    rings: list[list[complex]] = []
    for ring in (polygon.exterior, *polygon.interiors):
        points = [complex(x, y) for x, y in ring.coords[:-1]]
        rings.append(points if ring.is_ccw == (not rings) else points[::-1])
    return rings


def all_rings(region: Region) -> list[list[complex]]:
    """Return the rings of each of a region's polygons."""
    return [ring for polygon in polygons_of(region) for ring in rings_of(polygon)]


def line_of(points: Sequence[complex]) -> shapely.LineString:
    return shapely.LineString([(point.real, point.imag) for point in points])


def mapped(region: Region, move: Callable[[complex], complex]) -> Region:
    """Take a region through a move that keeps straight lines straight."""
    origin = move(0)
    across = move(1) - origin
    down = move(1j) - origin
    matrix = (across.real, down.real, across.imag, down.imag, origin.real, origin.imag)
    return affinity.affine_transform(region, matrix)


def polygon_of(*rings: Ring) -> Polygon:
    """The outer ring, then any holes."""
    outer, *holes = ([(point.real, point.imag) for point in ring] for ring in rings)
    return Polygon(outer, holes)


def _filled(shape: Outline, tolerance: float) -> Region:
    """Fill the largest rings first, each generation of holes and islands at once."""
    rings = [outline.flattened(contour, tolerance) for contour in shape]
    rings = sorted((ring for ring in rings if len(ring) > 2), key=lambda r: -abs(outline.area(r)))
    region: Region = Polygon()
    for is_ink, run in groupby(rings, key=lambda ring: outline.area(ring) > 0):
        parts = shapely.union_all([polygon_of(ring).buffer(0) for ring in run])
        region = region | parts if is_ink else region - parts
    return region


def grown(region: Region, distance: float) -> Region:
    return region.buffer(distance, join_style="mitre", mitre_limit=MITRE_LIMIT)


def region_of(figure: Spun) -> Region:
    """What the finished coat covers, within its tile."""
    tolerance = TOLERANCE * 2 * max(outline.bounds(figure.edge))
    shapes = []
    for shape, centres in figure.unspun:
        # A hair larger, so that rounding leaves no crack between shapes that touch.
        region = grown(_filled(shape, tolerance), tolerance / 50)
        shapes += [affinity.translate(region, centre.real, centre.imag) for centre in centres]
    merged = shapely.union_all(shapes)
    pivot = (figure.pivot.real, figure.pivot.imag)
    spun = shapely.union_all([affinity.rotate(merged, angle, pivot) for angle in figure.angles])
    tile = polygon_of(figure.edge)
    if not figure.is_outlined:
        return tile & spun
    line = tile & _boundary(spun & tile, figure.edge, figure.weight)
    return _made_symmetric(line, figure.symmetries, 10 * tolerance)


def _made_symmetric(region: Region, poses: set[Pose], tolerance: float) -> Region:
    """Rounding decides whether a very sharp corner gets its mitre, so partners can differ."""
    edge = _edge_of(region)
    for pose in sorted(filter(None, poses)):
        corners = shapely.points(shapely.get_coordinates(mapped(edge, pose.place)))
        if not shapely.dwithin(edge, corners, tolerance).all():
            region |= mapped(region, pose.place)
            edge = _edge_of(region)
    return region


def _edge_of(region: Region) -> Region:
    edge = only_polygons(region).boundary
    shapely.prepare(edge)
    return edge


def _boundary(region: Region, edge: Ring, weight: float) -> Region:
    """Mirrored in the tile's sides, the region has no boundary along them."""
    half = max(outline.bounds(edge))
    nearby = grown(polygon_of(edge), min(MITRE_LIMIT * weight, 2 * half))
    region = only_polygons(region)
    sides = list(outline.edges_of(edge))
    pairs = len(sides) // 2
    # Opposite sides together, so that the next pair mirrors their images into the corners.
    for first in reversed(range(pairs)):
        parts = polygons_of(region)
        for start, end in sides[first::pairs]:
            mirror = _mirror_in(start, end)
            near = affinity.affine_transform(nearby, mirror)
            strip = shapely.intersection([part for part in parts if part.intersects(near)], near)
            image = affinity.affine_transform(shapely.GeometryCollection(list(strip)), mirror)
            region = region | grown(only_polygons(image), half * 1e-8)
    # Ring by ring: GEOS takes gigabytes to grow many at once, if they then overlap.
    rings = (
        Polygon(ring).simplify(half * TOLERANCE / 10)
        for ring in shapely.get_rings(polygons_of(region))
    )
    return shapely.union_all([grown(ring, weight / 2) - grown(ring, -weight / 2) for ring in rings])


def _mirror_in(start: complex, end: complex) -> tuple[float, ...]:
    """Return the matrix, as shapely takes it, that mirrors in the line through two points."""
    turn = ((end - start) / abs(end - start)) ** 2
    shift = start - turn * start.conjugate()
    return turn.real, turn.imag, turn.imag, -turn.real, shift.real, shift.imag


def outline_of(region: Region) -> Outline:
    """With the curves that flattening took out put back, as arcs."""
    if region.is_empty:
        return ()
    tolerance = 4 * TOLERANCE * max(map(abs, region.bounds))
    rings = all_rings(region.simplify(tolerance / 40))
    return tuple(contour_of(arcs_of(ring, tolerance)) for ring in rings)
