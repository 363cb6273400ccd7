"""Outlines: closed contours of lines and cubic curves, filled by the nonzero rule.

A point is a complex number, x + yj, with y running down. Ink lies to the right of a contour's
direction on the page, so outer contours run clockwise and holes the other way.
"""

import cmath
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise

from renderer.art.pose import Pose

Segment = tuple[complex, ...]  # a line's two ends, or a curve's four control points
Contour = tuple[Segment, ...]
Outline = tuple[Contour, ...]
Ring = Sequence[complex]  # a polygon's corners

_SAME_POINT = 1e-9
_MOST_STEPS = 2000  # along a curve; only one that is far larger than any tile would take more


def dot(first: complex, second: complex) -> float:
    return first.real * second.real + first.imag * second.imag


def cross(first: complex, second: complex) -> float:
    return first.real * second.imag - first.imag * second.real


def edges_of(ring: Ring) -> Iterator[tuple[complex, complex]]:
    return pairwise([*ring, *ring[:1]])


def closed(*parts: complex | Segment) -> Contour:
    """Points and segments, with a line across each gap."""
    segments = [part if isinstance(part, tuple) else (complex(part),) for part in parts]
    contour = []
    for segment, following in pairwise([*segments, *segments[:1]]):
        if len(segment) > 1:
            contour.append(segment)
        if abs(following[0] - segment[-1]) > _SAME_POINT:
            contour.append((segment[-1], following[0]))
    return tuple(contour)


def polygon(ring: Ring) -> Contour:
    """Filled, whichever way round the corners are given."""
    return closed(*(ring if area(ring) > 0 else ring[::-1]))


def rectangle(left: float, top: float, right: float, bottom: float) -> Ring:
    return [complex(left, top), complex(right, top), complex(right, bottom), complex(left, bottom)]


def arc(
    centre: complex, radii: tuple[float, float], start: float, stop: float, offset: float = 0
) -> list[Segment]:
    """Part of an ellipse, or the curve `offset` outside it. Angles are quarter turns from east."""
    across, down = radii
    if across == down or -offset >= min(radii) ** 2 / max(radii):  # or it would cross itself
        across, down, offset = max(across + offset, 1e-6), max(down + offset, 1e-6), 0

    def point_and_velocity(angle: float) -> tuple[complex, complex]:
        cos, sin = math.cos(angle), math.sin(angle)
        velocity = complex(-across * sin, down * cos)
        outward, curvature = -1j * velocity / abs(velocity), across * down / abs(velocity) ** 3
        point = centre + complex(across * cos, down * sin) + offset * outward
        return point, velocity * (1 + offset * curvature)

    count = math.ceil(abs(stop - start) * (6 if offset else 2))
    step = (stop - start) * math.pi / 2 / count
    handle = 4 / 3 * math.tan(step / 4)
    knots = [point_and_velocity(start * math.pi / 2 + step * index) for index in range(count + 1)]
    return [(a, a + handle * da, b - handle * db, b) for (a, da), (b, db) in pairwise(knots)]


def reverse(contour: Contour) -> Contour:
    return tuple(segment[::-1] for segment in contour[::-1])


def mapped(
    outline: Outline, move: Callable[[complex], complex], is_mirrored: bool = False
) -> Outline:
    contours = (tuple(tuple(map(move, segment)) for segment in contour) for contour in outline)
    return tuple(map(reverse, contours) if is_mirrored else contours)


def posed(outline: Outline, pose: Pose) -> Outline:
    return mapped(outline, pose.place, pose.is_mirrored)


def scaled(outline: Outline, across: float, down: float) -> Outline:
    return mapped(outline, lambda point: complex(point.real * across, point.imag * down))


def moved(outline: Outline, offset: complex, turn: complex = 1) -> Outline:
    return mapped(outline, lambda point: point * turn + offset)


def rotation(degrees: float) -> complex:
    """Multiplying by this turns a point clockwise. Quarter turns are exact."""
    quarters, rest = divmod(degrees, 90)
    return (1, 1j, -1, -1j)[int(quarters) % 4] * cmath.rect(1, math.radians(rest))


def _at(curve: Segment, time: float) -> complex:
    a, b, c, d = curve
    left = 1 - time
    return left * left * (left * a + 3 * time * b) + time * time * (3 * left * c + time * d)


def cubic_of(start: complex, control: complex, end: complex) -> Segment:
    """Return the cubic that draws a quadratic curve."""
    return start, (start + 2 * control) / 3, (end + 2 * control) / 3, end


def flattened(contour: Contour, tolerance: float, most_steps: int = _MOST_STEPS) -> list[complex]:
    """Return the corners of a polygon that strays no further than `tolerance`."""
    ring = []
    for segment in contour:
        ring.append(segment[0])
        if len(segment) == 4:
            a, b, c, d = segment
            bend = max(abs(a - 2 * b + c), abs(b - 2 * c + d))
            steps = min(math.ceil(math.sqrt(0.75 * bend / tolerance)), most_steps)  # Wang's formula
            ring += [_at(segment, step / steps) for step in range(1, steps)]
    return ring


def area(ring: Ring) -> float:
    """Negative for a hole."""
    return sum(cross(start, end) for start, end in edges_of(ring)) / 2


def bounds(points: Iterable[complex]) -> tuple[float, float, float, float]:
    """Left, top, right and bottom."""
    xs, ys = zip(*[(point.real, point.imag) for point in points] or [(0.0, 0.0)], strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def middle_of(box: tuple[float, float, float, float]) -> complex:
    left, top, right, bottom = box
    return complex(left + right, top + bottom) / 2


def hull(outline: Outline) -> tuple[float, float, float, float]:
    """A box that holds the outline: that of its control points."""
    return bounds(point for contour in outline for segment in contour for point in segment)


def crossings(rings: Iterable[Ring], y: float) -> list[tuple[float, int]]:
    """Where the rings cross a level line, from the left: 1 into the ink and -1 out of it."""
    return crossings_of((side for ring in rings for side in edges_of(ring)), y)


def crossings_of(sides: Iterable[tuple[complex, complex]], y: float) -> list[tuple[float, int]]:
    """The same for some of the rings' sides."""
    return sorted(
        (a.real + (b.real - a.real) * (y - a.imag) / (b.imag - a.imag), 1 if b.imag <= y else -1)
        for a, b in sides
        if (a.imag <= y) != (b.imag <= y)
    )


def holds(rings: Iterable[Ring], point: complex) -> bool:
    return sum(way for x, way in crossings(rings, point.imag) if x < point.real) > 0


def clipped(outline: Outline, outward: complex, limit: float) -> Outline:
    """The part that reaches no further than `limit` in the direction `outward`."""

    def excess(point: complex) -> float:
        return dot(point, outward) - limit

    def kept(contour: Contour) -> Contour:
        parts = (part for segment in contour for part in _split(segment, excess))
        return closed(*(part for part in parts if sum(map(excess, part)) < _SAME_POINT))

    return tuple(contour for contour in map(kept, outline) if len(contour) > 1)


def _split(segment: Segment, excess: Callable[[complex], float]) -> Iterator[Segment]:
    """The segment, in parts that each keep to one side of where `excess` is 0."""
    levels = list(map(excess, segment))
    if min(levels) > -_SAME_POINT or max(levels) < _SAME_POINT:
        yield segment
    elif len(segment) == 2:
        middle = segment[0] + (segment[1] - segment[0]) * levels[0] / (levels[0] - levels[1])
        yield from ((segment[0], middle), (middle, segment[1]))
    else:
        times = [0.0]
        for low, high in pairwise(step / 16 for step in range(17)):
            starts_outside = excess(_at(segment, low)) > 0
            if starts_outside != (excess(_at(segment, high)) > 0):
                for _ in range(32):
                    half = (low + high) / 2
                    is_before = (excess(_at(segment, half)) > 0) == starts_outside
                    low, high = (half, high) if is_before else (low, half)
                times.append(low)
        yield from (_between(segment, *span) for span in pairwise([*times, 1.0]))


def _between(curve: Segment, start: float, stop: float) -> Segment:
    def blossom(*times: float) -> complex:
        points = curve
        for time in times:
            points = tuple(a + (b - a) * time for a, b in pairwise(points))
        return points[0]

    return tuple(blossom(*[start] * (3 - late), *[stop] * late) for late in range(4))
