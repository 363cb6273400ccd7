"""Joining a border's fits into a curve that is sharp at its corners and smooth elsewhere."""

import cmath
import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from renderer.art.outline import dot
from renderer.trace.borders import Points
from renderer.trace.fitting import BLUR, Fit, unit
from renderer.trace.tips import tip_of

_CORNER = math.radians(25)  # under the 30 degrees at which a twelve-sided figure turns
_UNSEEN_KINK = math.radians(2)
_WIDEST_ARC = math.radians(100)  # near a half turn, rounding a radius would move its centre far


class Segment(NamedTuple):
    """A line, an arc if it has a sweep, or a cubic curve if it has handles."""

    start: complex
    end: complex
    sweep: float = 0  # radians clockwise
    handles: tuple[complex, ...] = ()

    def reversed(self) -> "Segment":
        return Segment(self.end, self.start, -self.sweep, self.handles[::-1])

    def points(self) -> Points:
        """Return points along it about a pixel apart, without its end."""
        chord = self.end - self.start
        shares = np.linspace(0, 1, math.ceil(abs(chord)) + 1, endpoint=False, dtype=complex)
        if self.handles:
            first, second = self.handles
            rests = 1 - shares
            middle = 3 * rests * shares * (rests * first + shares * second)
            return np.asarray(rests**3 * self.start + middle + shares**3 * self.end)
        if self.sweep:
            shares = np.expm1(1j * self.sweep * shares) / np.expm1(1j * self.sweep)
        return self.start + chord * shares

    def command(self) -> str:
        """Return its SVG path command."""
        if self.handles:
            return "C " + " ".join(map(written, (*self.handles, self.end)))
        if self.sweep:
            radius = _number(abs((self.end - self.start) / 2 / math.sin(self.sweep / 2)))
            return f"A {radius} {radius} 0 0 {int(self.sweep > 0)} {written(self.end)}"
        return f"L {written(self.end)}"


class Joint(NamedTuple):
    point: complex
    heading: complex = 0  # with which the curve passes through it; 0 at a corner


def written(point: complex) -> str:
    return f"{_number(point.real)} {_number(point.imag)}"


def _number(value: float) -> str:
    return f"{round(value, 1) + 0:g}"  # adding 0 drops the sign of -0


def lines_through(points: Sequence[complex]) -> list[Segment]:
    return [Segment(start, end) for start, end in pairwise(points)]


def loop_of(fits: Sequence[Fit]) -> list[Segment]:
    if len(fits) == 1:
        [circle] = fits
        if not circle.radius:  # a sliver, with no width to draw
            return lines_through([circle.anchor, circle.anchor])
        spokes = [circle.anchor + circle.radius * way for way in (1, 1j, -1, -1j, 1)]
        quarters = [Segment(start, end, math.pi / 2) for start, end in pairwise(spokes)]
        return quarters if circle.sweep > 0 else backwards(quarters)
    joint = _joint(fits[-1], fits[0])
    return _between(fits, joint, joint)


def backwards(curve: Sequence[Segment]) -> list[Segment]:
    return [segment.reversed() for segment in reversed(curve)]


def curve_of(fits: Sequence[Fit], start: Joint, end: Joint) -> list[Segment]:
    if not fits:
        return [Segment(start.point, end.point)]
    first = _on_fit(start, fits[0], 0)
    last = _on_fit(end, fits[-1], -1)
    lead_in = [] if first == start else [Segment(start.point, first.point)]
    lead_out = [] if last == end else [Segment(last.point, end.point)]
    return lead_in + _between(fits, first, last) + lead_out


def _between(fits: Sequence[Fit], start: Joint, end: Joint) -> list[Segment]:
    joints = [start, *(_joint(before, after) for before, after in pairwise(fits)), end]
    curve: list[Segment] = []
    for fit, (first, last) in zip(fits, pairwise(joints), strict=True):
        curve += _arcs(fit, first, last) if fit.radius else [Segment(first.point, last.point)]
    return curve


def _on_fit(joint: Joint, fit: Fit, index: int) -> Joint:
    """End a fit at its own point, if reaching the joint would drag all of it off its course."""
    if abs(fit.nearest(joint.point) - joint.point) < BLUR / 2:
        return joint
    return Joint(fit.nearest(complex(fit.points[index])))


def is_smooth(before: complex, after: complex) -> bool:
    """Tell whether two headings are too alike for a corner."""
    return abs(cmath.phase(after / before)) < _CORNER


def _joint(before: Fit, after: Fit) -> Joint:
    near = complex(before.points[-1] + after.points[0]) / 2
    arriving = before.heading_at(near)
    leaving = after.heading_at(near)
    is_bend = is_smooth(arriving, leaving) and (before.radius or after.radius)
    if is_bend:
        near = _touching_point(before, after, near)
        arriving = before.heading_at(near)
        leaving = after.heading_at(near)
    elif (tip := tip_of(before, after, near)) is not None:
        return Joint(tip)
    # A line keeps its course, and of two arcs the longer is the surer.
    weights = [len(fit.points) ** 2 * (1 if fit.radius else 1e6) for fit in (before, after)]
    share = weights[0] / sum(weights)
    point = share * before.nearest(near) + (1 - share) * after.nearest(near)
    return Joint(point, unit(share * arriving + (1 - share) * leaving) if is_bend else 0)


def _touching_point(before: Fit, after: Fit, near: complex) -> complex:
    """Return where two fits run the same way, if they touch there and it is not far off."""
    arc, other = sorted((before, after), key=lambda fit: fit.radius or math.inf)
    spoke = arc.radius * other.normal_at(arc.anchor)
    point = min(arc.anchor + spoke, arc.anchor - spoke, key=lambda each: abs(each - near))
    shortened = after if dot(point - near, after.heading_at(near)) > 0 else before
    is_near = abs(point - near) < len(shortened.points) / 3
    return point if is_near and abs(other.nearest(point) - point) < BLUR / 2 else near


def _arcs(fit: Fit, first: Joint, last: Joint) -> Iterator[Segment]:
    """Follow a circle between two joints, easing off it where a joint has another heading."""
    spoke = first.point - fit.anchor
    sweep = cmath.phase(unit(last.point - fit.anchor) / unit(spoke))
    sweep += math.tau * round((fit.sweep - sweep) / math.tau)
    count = max(math.ceil(abs(sweep) / _WIDEST_ARC), 1)
    step = sweep / count
    angles = (cmath.phase(spoke) + step * index for index in range(1, count))
    between = [Joint(fit.anchor + cmath.rect(fit.radius, angle)) for angle in angles]
    for start, end in pairwise([first, *between, last]):
        chord = end.point - start.point
        own_start = unit(chord) * cmath.rect(1, -step / 2)
        own_end = unit(chord) * cmath.rect(1, step / 2)
        leaving = start.heading or own_start
        arriving = end.heading or own_end
        if max(abs(leaving - own_start), abs(arriving - own_end)) < _UNSEEN_KINK:
            yield Segment(start.point, end.point, step)
            continue
        reach = abs(chord) / 3 / math.cos(step / 4) ** 2  # with which a cubic is nearest an arc
        handles = (start.point + leaving * reach, end.point - arriving * reach)
        yield Segment(start.point, end.point, handles=handles)
