"""Runs of lines and curves, and the pen that strokes them."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

import pathops
from fontTools.misc.transform import Transform

from renderer import limits
from renderer.art.outline import Segment, cubic_of, flattened, hull
from renderer.errors import DesignError

PAGE = 1000  # units along a drawing's longer side
TOLERANCE = 0.05  # units: a hundredth of a millimetre on a 200 mm tile
_FARTHEST = 1e9  # units; a million pages away, Skia's 32-bit numbers mean nothing
_MOST_STEPS = 388  # along a curve ten pages long; little of a larger one can be on the page
_SKIA_TOLERANCE = 0.25  # its stroker's, in whatever units it is given
CAPS = {
    "butt": pathops.LineCap.BUTT_CAP,
    "round": pathops.LineCap.ROUND_CAP,
    "square": pathops.LineCap.SQUARE_CAP,
}
JOINS = {
    "miter": pathops.LineJoin.MITER_JOIN,
    "round": pathops.LineJoin.ROUND_JOIN,
    "bevel": pathops.LineJoin.BEVEL_JOIN,
}


class Contour(NamedTuple):
    segments: tuple[Segment, ...]
    is_closed: bool = True

    @property
    def may_reach_page(self) -> bool:
        left, top, right, bottom = hull((self.segments,))
        return max(left, top) < PAGE and min(right, bottom) > 0

    def points(self) -> list[complex]:
        """Return a polyline that keeps within the tolerance of it."""
        return [*flattened(self.segments, TOLERANCE, _MOST_STEPS), self.segments[-1][-1]]


def moved(contours: Iterable[Contour], transform: Transform) -> list[Contour]:
    across = complex(transform.xx, transform.xy)
    down = complex(transform.yx, transform.yy)
    origin = complex(transform.dx, transform.dy)

    def move(point: complex) -> complex:
        point = origin + point.real * across + point.imag * down
        if not (abs(point.real) < _FARTHEST and abs(point.imag) < _FARTHEST):
            raise DesignError("has a point that is far too far from the page; delete the shape")
        # shapely squares lengths, and one such as 1e-300 would then be a zero to divide by.
        return complex(round(point.real, 12), round(point.imag, 12))

    return [
        Contour(tuple(tuple(map(move, segment)) for segment in segments), is_closed)
        for segments, is_closed in contours
    ]


def to_skia(contours: Iterable[Contour], is_even_odd: bool = True) -> pathops.Path:
    rule = pathops.FillType.EVEN_ODD if is_even_odd else pathops.FillType.WINDING
    path = pathops.Path(fillType=rule)
    for segments, is_closed in contours:
        start = segments[0][0]
        path.moveTo(start.real, start.imag)
        for segment in segments:
            add = path.lineTo if len(segment) == 2 else path.cubicTo
            add(*(number for point in segment[1:] for number in (point.real, point.imag)))
        if is_closed:
            path.close()
    return path


def from_skia(path: pathops.Path) -> list[Contour]:
    """Return its contours, each of them closed."""
    path.convertConicsToQuads(_SKIA_TOLERANCE)
    runs: list[list[Segment]] = []
    pen = 0j
    for verb, pairs in path:
        points = [complex(*pair) for pair in pairs]
        if verb == pathops.PathVerb.MOVE:
            runs.append([])
        elif verb == pathops.PathVerb.QUAD:
            runs[-1].append(cubic_of(pen, *points))
        elif points:
            runs[-1].append((pen, *points))
        pen = points[-1] if points else pen
    return [Contour(tuple(run)) for run in runs if run]


class Pen(NamedTuple):
    width: float
    cap: str
    join: str
    miter_limit: float
    dashes: Sequence[float]
    dash_offset: float

    def stroke(self, contours: Sequence[Contour], transform: Transform) -> list[Contour]:
        """Return the outline of the stroke on the page, to be filled by the non-zero rule."""
        # The pen is round before the transform, so it strokes there, enlarged for precision.
        zoom = math.hypot(*transform[:4]) * _SKIA_TOLERANCE / TOLERANCE
        enlarged = moved(contours, Transform().scale(zoom))
        dashes = [length * zoom for length in self.dashes]
        if dashes:
            sides = (pairwise(segment) for each in enlarged for segment in each.segments)
            length = sum(abs(end - start) for pairs in sides for start, end in pairs)
            count = math.ceil(length / sum(dashes)) * len(dashes)
            limits.check(count, limits.DRAWING_SEGMENTS, "segments", "use longer dashes")
        path = to_skia(enlarged)
        path.stroke(
            self.width * zoom,
            CAPS[self.cap],
            JOINS[self.join],
            self.miter_limit,
            dashes or None,
            self.dash_offset * zoom,
        )
        return moved(from_skia(path), transform.scale(1 / zoom))


def path_data(contours: Iterable[Contour]) -> str:
    """Write closed contours as SVG path data, one to a line."""

    def written(points: Sequence[complex]) -> str:
        numbers = (number for point in points for number in (point.real, point.imag))
        return " ".join(f"{round(number, 2) + 0.0:g}" for number in numbers)

    lines = []
    for segments, _ in contours:
        steps = [("L" if len(each) == 2 else "C") + written(each[1:]) for each in segments]
        lines.append(f"M{written(segments[0][:1])} {' '.join(steps)} Z")
    return "\n".join(lines)
