"""Putting back, as arcs of circles, the curves that flattening took out of a polygon."""

import cmath
import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from renderer.art import outline
from renderer.art.outline import Contour, Segment

_SMOOTH_TURN = math.radians(20)  # from one side of a polygon to the next, on a curve


class Arc(NamedTuple):
    """Part of a circle, or a straight line if it does not turn."""

    start: complex
    end: complex
    sweep: float = 0  # in radians, clockwise on the page

    def segments(self) -> list[Segment]:
        if not self.sweep:
            return [(self.start, self.end)]
        half_chord = (self.end - self.start) / 2
        centre = self.start + half_chord * (1 + 1j / math.tan(self.sweep / 2))
        radius, angle = cmath.polar(self.start - centre)
        quarter = math.pi / 2
        return outline.arc(
            centre, (radius, radius), angle / quarter, (angle + self.sweep) / quarter
        )


def contour_of(arcs: Sequence[Arc]) -> Contour:
    return outline.closed(*(segment for arc in arcs for segment in arc.segments()))


def arcs_of(ring: list[complex], tolerance: float) -> list[Arc]:
    """Trace a polygon with few arcs and lines, which stray no further than `tolerance`."""

    def turn(at: int) -> float:
        return abs(cmath.phase((ring[at] - ring[at - 1]) / (ring[at - 1] - ring[at - 2])))

    first = max(range(len(ring)), key=turn) - 1  # start at a corner, if there is one
    points = [ring[(first + step) % len(ring)] for step in range(len(ring) + 1)]
    return list(_longest_arcs(points, tolerance))


def halves_of(ring: list[complex], tolerance: float) -> list[Arc] | None:
    """Trace a polygon as two arcs, if it is round. A whole circle has no chord, so is never one."""
    half = len(ring) // 2
    one = _arc_through(ring[: half + 1], tolerance)
    other = _arc_through([*ring[half:], ring[0]], tolerance)
    return [one, other] if one and other else None


def _longest_arcs(points: list[complex], tolerance: float) -> Iterator[Arc]:
    start = 0
    while start < len(points) - 1:
        stop = start + 1
        stride = 2
        found = Arc(points[start], points[stop])
        while stride:  # the longest run that one arc fits, by doubling and then halving
            run = points[start : stop + stride + 1]
            if stop + stride < len(points) and (arc := _arc_through(run, tolerance)):
                found = arc
                stop += stride
                stride *= 2
            else:
                stride //= 2
        yield found
        start = stop


def _arc_through(run: list[complex], tolerance: float) -> Arc | None:
    middle = run[len(run) // 2] - run[0]
    last = run[-1] - run[0]
    bend = outline.cross(middle, last)
    if len(run) < 4 or abs(bend) <= tolerance * abs(last):
        return None
    to_centre = 1j * (abs(last) ** 2 * middle - abs(middle) ** 2 * last) / (2 * bend)
    centre = run[0] + to_centre
    radius = abs(to_centre)
    sweep = 0.0
    for spoke, following in pairwise(point - centre for point in run):
        step = cmath.phase(following * spoke.conjugate())
        corner_stray = abs(abs(following) - radius)
        side_stray = abs(abs(spoke + following) / 2 - radius)
        if corner_stray > tolerance or side_stray > tolerance or abs(step) > _SMOOTH_TURN:
            return None
        sweep += step
    return Arc(run[0], run[-1], sweep)
