"""Coats as shapely regions, for what outlines alone cannot do: merging, and tracing the edge."""

from typing import TYPE_CHECKING

import shapely
from shapely import Polygon, affinity
from shapely.geometry.base import BaseGeometry

from renderer.art import outline
from renderer.art.outline import Outline, Ring
from renderer.art.pose import Pose
from renderer.faces.arcs import arcs_of, contour_of

if TYPE_CHECKING:
    from renderer.faces.coats import Figure

Region = BaseGeometry

_TOLERANCE = 2e-5  # of the tile's side
_MITRE_LIMIT = 4


def polygons_of(region: Region) -> list[Polygon]:
    parts = shapely.get_parts(shapely.get_parts(region))
    return [part for part in parts if isinstance(part, Polygon) and not part.is_empty]


def rings_of(polygon: Polygon) -> list[list[complex]]:
    """The outer ring, then the holes, each running as an Outline's does."""
    rings: list[list[complex]] = []
    for ring in (polygon.exterior, *polygon.interiors):
        points = [complex(x, y) for x, y in ring.coords[:-1]]
        rings.append(points if ring.is_ccw == (not rings) else points[::-1])
    return rings


def polygon_of(*rings: Ring) -> Polygon:
    """The outer ring, then any holes."""
    outer, *holes = ([(point.real, point.imag) for point in ring] for ring in rings)
    return Polygon(outer, holes)


def _filled(shape: Outline, tolerance: float) -> Region:
    rings = (outline.flattened(contour, tolerance) for contour in shape)
    region: Region = Polygon()
    for ring in sorted(rings, key=lambda ring: -abs(outline.area(ring))):
        part = polygon_of(ring).buffer(0) if len(ring) > 2 else Polygon()
        region = region | part if outline.area(ring) > 0 else region - part
    return region


def grown(region: Region, distance: float) -> Region:
    return region.buffer(distance, join_style="mitre", mitre_limit=_MITRE_LIMIT)


def region_of(figure: "Figure") -> Region:
    """What the finished coat covers, within its tile."""
    tolerance = _TOLERANCE * max(figure.face.real, figure.face.imag)
    shapes = []
    for shape, centres in figure.unspun:
        # A hair larger, so that rounding leaves no crack between shapes that touch.
        region = grown(_filled(shape, tolerance), tolerance / 50)
        shapes += [affinity.translate(region, centre.real, centre.imag) for centre in centres]
    merged = shapely.union_all(shapes)
    spun = shapely.union_all([affinity.rotate(merged, angle, (0, 0)) for angle in figure.angles])
    tile = polygon_of(figure.edge)
    if not figure.is_outlined:
        return tile & spun
    line = tile & _boundary(spun & tile, figure.edge, figure.weight)
    return _made_symmetric(line, figure.symmetries, 10 * tolerance)


def _made_symmetric(region: Region, poses: set[Pose], tolerance: float) -> Region:
    """Rounding decides whether a very sharp corner gets its mitre, so partners can differ."""
    edge = _edge_of(region)
    for pose in sorted(filter(None, poses)):
        across, down = pose.place(1), pose.place(1j)
        matrix = (across.real, down.real, across.imag, down.imag, 0, 0)
        corners = shapely.points(shapely.get_coordinates(affinity.affine_transform(edge, matrix)))
        if not shapely.dwithin(edge, corners, tolerance).all():
            region |= affinity.affine_transform(region, matrix)
            edge = _edge_of(region)
    return region


def _edge_of(region: Region) -> Region:
    edge = shapely.MultiPolygon(polygons_of(region)).boundary
    shapely.prepare(edge)
    return edge


def _boundary(region: Region, edge: Ring, weight: float) -> Region:
    """Mirrored in the tile's sides, the region has no boundary along them."""
    half = max(outline.bounds(edge))
    nearby = grown(polygon_of(edge), min(_MITRE_LIMIT * weight, 2 * half))
    region = shapely.MultiPolygon(polygons_of(region))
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
            region = region | grown(shapely.MultiPolygon(polygons_of(image)), half * 1e-8)
    # Ring by ring: GEOS takes gigabytes to grow many at once, if they then overlap.
    rings = (
        Polygon(ring).simplify(half * _TOLERANCE / 10)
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
    tolerance = 4 * _TOLERANCE * max(map(abs, region.bounds))
    polygons = polygons_of(region.simplify(tolerance / 40))
    rings = (ring for polygon in polygons for ring in rings_of(polygon))
    return tuple(contour_of(arcs_of(ring, tolerance)) for ring in rings)
