"""The arrow and number that are cut in a sheet's top margin. Units are millimetres."""

import shapely
from shapely import LineString, Polygon, affinity

from renderer.faces.regions import Region, polygons_of

# Each digit is one stroke, 4 wide and 7 high. Its loops are cut away whole, to leave no island.
_STROKES: dict[str, list[tuple[float, float]]] = {
    "0": [(1, 0), (3, 0), (4, 1.5), (4, 5.5), (3, 7), (1, 7), (0, 5.5), (0, 1.5), (1, 0)],
    "1": [(0.8, 1.2), (2.4, 0), (2.4, 7)],
    "2": [(0, 0.7), (1, 0), (3, 0), (4, 1), (4, 2.5), (0, 7), (4, 7)],
    "3": [(0, 0), (4, 0), (1.8, 3), (3, 3.2), (4, 4.2), (4, 6), (3, 7), (0, 7)],
    "4": [(3, 7), (3, 0), (0, 4.8), (4, 4.8)],
    "5": [(4, 0), (0.3, 0), (0.3, 3), (3, 3), (4, 4), (4, 6), (3, 7), (0, 7)],
    "6": [(3, 0), (0, 4), (0, 6), (1, 7), (3, 7), (4, 6), (4, 4.4), (3, 3.4), (0.5, 3.4)],
    "7": [(0, 0), (4, 0), (1.2, 7)],
    "8": [(1, 0), (3, 0), (4, 1.5), (0, 5.5), (1, 7), (3, 7), (4, 5.5), (0, 1.5), (1, 0)],
    "9": [(1, 7), (4, 3), (4, 1), (3, 0), (1, 0), (0, 1), (0, 2.6), (1, 3.6), (3.5, 3.6)],
}
_PEN = 1.2  # a little over the finest opening that a knife can cut
_ARROW = Polygon([(2, -0.6), (5.5, 4), (3, 4), (3, 7.6), (1, 7.6), (1, 4), (-1.5, 4)])
_PITCH = 9  # from one mark to the next
_DEPTHS = (10, 13.5)  # below the sheet's top: mid margin, or past the holes of a tiny tile
_CLEARANCE = 4  # from any other cut, where there is room


def marked(sheet: Polygon, number: int) -> Polygon:
    """Cut an arrow that points to the top, and a number, as near the middle as the holes allow."""
    marks = _marks(number)
    left, top, right, _ = sheet.bounds
    near = shapely.box(left, top, right, top + 2 * max(_DEPTHS))
    cuts = sheet.boundary & near
    reach = int(right - marks.bounds[2])
    shifts = sorted(range(-reach, reach + 1), key=abs)
    best = marks
    most = -1.0
    for across, depth in ((across, depth) for depth in _DEPTHS for across in shifts):
        placed = affinity.translate(marks, across, top + depth)
        clearance = placed.envelope.distance(cuts)
        if clearance > most:
            best = placed
            most = clearance
        if most >= _CLEARANCE:
            break
    rings = [mark.exterior for mark in polygons_of(best)]
    return Polygon(sheet.exterior, [*sheet.interiors, *rings])


def _marks(number: int) -> Region:
    """Set the arrow and the digits in a row, about the origin."""
    shapes = [_ARROW, *map(_digit, str(number))]
    row = shapely.MultiPolygon(
        [affinity.translate(shape, place * _PITCH) for place, shape in enumerate(shapes)]
    )
    middle = row.envelope.centroid
    return affinity.translate(row, -middle.x, -middle.y)


def _digit(digit: str) -> Polygon:
    stroke = LineString(_STROKES[digit]).buffer(_PEN / 2, cap_style="square", join_style="bevel")
    return Polygon(stroke.exterior)
