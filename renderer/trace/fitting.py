"""Explaining a row of points by the fewest straight lines and circular arcs that fit it."""

import cmath
import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from renderer.art.outline import dot
from renderer.trace.borders import Points

Numbers = NDArray[np.float64]

BLUR = 2  # pixels: how far from a corner a photograph rounds it
# What one more line or arc must save in misfit. Found by trial: at 2 curves stray by two pixels,
# and at 1 the fits begin to follow the pixels' stairs.
_LINE_COST = 1.5
_ARC_COST = 1.8
STAIRS = 0.6  # pixels: the cracks along a straight edge stray half a pixel from it
_LONGEST = 400  # possible breaks within one fit, which bounds the work on a long border


class Fit(NamedTuple):
    """A line through `anchor` along `heading`, or a circle about `anchor`."""

    points: Points
    anchor: complex
    heading: complex = 0
    radius: float = 0

    def normal_at(self, point: complex) -> complex:
        return unit(point - self.anchor) if self.radius else self.heading * 1j

    def nearest(self, point: complex) -> complex:
        normal = self.normal_at(point)
        return point - normal * (dot(point - self.anchor, normal) - self.radius)

    def heading_at(self, point: complex) -> complex:
        if not self.radius:
            return self.heading
        return self.normal_at(point) * math.copysign(1, self.sweep) * 1j

    @property
    def sweep(self) -> float:
        """The angle that an arc's points go through, in radians clockwise."""
        spokes = self.points - self.anchor
        return float(np.angle(spokes[1:] * spokes[:-1].conj()).sum())


def unit(vector: complex) -> complex:
    return vector / abs(vector) if vector else 1


def line_string(points: Points) -> shapely.LineString:
    return shapely.LineString(np.column_stack([points.real, points.imag]))


def simplified(points: Points, tolerance: float) -> Points:
    kept = shapely.get_coordinates(line_string(points).simplify(tolerance, preserve_topology=False))
    return np.asarray(kept[:, 0] + 1j * kept[:, 1])


def fits_round(loop: Points) -> list[Fit]:
    """Fit a loop. Fits must break where it starts, so a first try finds a good place for that."""
    trial = fits_of(loop)
    if len(trial) == 1:
        return trial
    start = sum(len(fit.points) - 1 for fit in trial[: len(trial) // 2])
    return fits_of(np.roll(loop, -start))


def fits_of(points: Points) -> list[Fit]:
    """Break a border where that costs least in all: in misfit, and in the number of fits."""
    if len(points) < 2:
        return []
    may_break = np.isin(points, simplified(points, STAIRS))
    may_break[:: 4 * BLUR] = True  # a curve may change its radius anywhere
    breaks = np.flatnonzero(may_break)
    sums = _running_sums(points - points.mean())
    earlier = np.maximum(np.arange(len(breaks))[:, None] - np.arange(1, _LONGEST)[: len(breaks)], 0)
    spans = sums[:, breaks[:, None] + 1] - sums[:, breaks[earlier]]
    as_line, as_arc = _costs(spans)
    costs = np.minimum(as_line, as_arc)

    totals = np.zeros(len(breaks))
    choices = np.zeros(len(breaks), int)
    for end in range(1, len(breaks)):
        options = totals[earlier[end]] + costs[end]
        choices[end] = options.argmin()
        totals[end] = options[choices[end]]

    fits = []
    end = len(breaks) - 1
    while end:
        choice = choices[end]
        start = earlier[end, choice]
        fit = _arc if as_arc[end, choice] < as_line[end, choice] else _line
        fits.append(fit(points[breaks[start] : breaks[end] + 1]))
        end = start
    return fits[::-1]


def _running_sums(points: Points) -> Points:
    """Tabulate the sums from which the best line or circle for any stretch follows at once."""
    squares = np.abs(points) ** 2
    terms = [np.ones(len(points)), points, points**2, squares, points * squares, squares**2]
    return np.pad(np.cumsum(terms, axis=1), ((0, 0), (1, 0)))


class _Moments(NamedTuple):
    """What least squares makes of stretches of points. A misfit is a mean squared distance."""

    mean: Points
    stretch: Points  # its angle is twice that of the best line
    line_misfit: Numbers
    centre: Points
    radius: Numbers
    arc_misfit: Numbers


def _moments(sums: Points) -> _Moments:
    mean, square, norm, cube, fourth = sums[1:] / sums[0].real
    spread = norm.real - np.abs(mean) ** 2
    stretch = square - mean**2
    # The circle is Kåsa's: the regression of each point's squared length on the point.
    skew = cube - mean * norm.real
    determinant = np.maximum(spread**2 - np.abs(stretch) ** 2, 1e-6)
    centre = (spread * skew - stretch * skew.conj()) / determinant
    radius = np.sqrt(np.maximum(spread + np.abs(centre - mean) ** 2, 1e-6))
    residue = fourth.real - norm.real**2 - 2 * (centre * skew.conj()).real
    line_misfit = (spread - np.abs(stretch)) / 2
    return _Moments(mean, stretch, line_misfit, centre, radius, np.abs(residue) / (2 * radius) ** 2)


def _costs(sums: Points) -> tuple[Numbers, Numbers]:
    moments = _moments(sums)
    # An edge's errors come in runs, so a long one counts for less than its number of points.
    weight = np.sqrt(sums[0].real)
    as_arc = np.where(moments.radius > BLUR, weight * moments.arc_misfit + _ARC_COST, np.inf)
    return weight * moments.line_misfit + _LINE_COST, as_arc


def _moments_within(points: Points) -> _Moments:
    """Measure a stretch from its first point, leaving out its ends, which a corner may round."""
    trim = min(BLUR, len(points) // 6)
    return _moments(_running_sums(points[trim : len(points) - trim] - points[0])[:, -1])


def _line(points: Points) -> Fit:
    moments = _moments_within(points)
    chord = complex(points[-1] - points[0])
    angle = cmath.phase(complex(moments.stretch)) / 2
    # A line that the pixels cannot tell from level, upright or diagonal is made so.
    regular = round(angle / (math.pi / 4)) * math.pi / 4
    if abs(angle - regular) * abs(chord) / 2 < STAIRS:
        angle = regular
    heading = cmath.rect(1, angle)
    heading *= math.copysign(1, dot(heading, chord))
    return Fit(points, complex(points[0] + moments.mean), heading)


def _arc(points: Points) -> Fit:
    moments = _moments_within(points)
    return Fit(points, complex(points[0] + moments.centre), radius=float(moments.radius))


def meeting_point(fits: Sequence[Fit], near: complex) -> complex:
    """Return where fits cross. Where they only graze, it stays about where it is."""
    pull = 0.004  # towards `near`: as strong as two fits that cross at five degrees
    point = near
    for _ in range(3):  # each round takes the arcs for their tangents
        normals = [fit.normal_at(point) for fit in fits]
        miss = sum(fit.nearest(point) - point for fit in fits) + pull * (near - point)
        even = len(fits) / 2 + pull
        uneven = sum(normal**2 for normal in normals) / 2
        point += (even * miss - uneven * miss.conjugate()) / (even**2 - abs(uneven) ** 2)
    return point
