"""Mending a border's fits where it turns too tightly for a photograph to show how."""

import math

import numpy as np

from renderer.art.outline import dot
from renderer.trace.fitting import BLUR, STAIRS, Fit, meeting_point, unit

TIP = 5 * BLUR  # pixels: how much blur takes off a point of about 25 degrees


def mended(fits: list[Fit], is_loop: bool) -> list[Fit]:
    """Make corners sharp, and the ends of thin lines round."""
    sharp = _without_blunt_corners(fits, is_loop)
    capped = []
    for index, fit in enumerate(sharp):
        if (index or is_loop) and (cap := _cap(sharp[index - 1], fit)):
            capped.append(cap)
        capped.append(fit)
    return capped


def tip_of(before: Fit, after: Fit, near: complex) -> complex | None:
    """Return the point in which two fits meet, if there is one close by."""
    tip = meeting_point([before, after], near)
    do_meet = all(abs(fit.nearest(tip) - tip) < STAIRS for fit in (before, after))
    reach = min(TIP, len(before.points), len(after.points))
    return tip if do_meet and abs(tip - near) < reach else None


def _without_blunt_corners(fits: list[Fit], is_loop: bool) -> list[Fit]:
    """Drop each fit that is only the blur of a corner, so that its neighbours meet in a point."""
    kept = list(fits)
    for index in reversed(range(len(fits)) if is_loop else range(1, len(fits) - 1)):
        points = kept[index].points
        before = kept[index - 1]
        after = kept[(index + 1) % len(kept)]
        is_short = len(points) <= min(TIP, len(before.points) / 2, len(after.points) / 2)
        middle = complex(points[len(points) // 2])
        if is_short and len(kept) > 2 and tip_of(before, after, middle) is not None:
            del kept[index]
    return kept


def _cap(before: Fit, after: Fit) -> Fit | None:
    """Return a half circle between the two sides of a thin line, which would else be pinched."""
    near = complex(before.points[-1] + after.points[0]) / 2
    arriving = before.heading_at(near)
    leaving = after.heading_at(near)
    doubles_back = dot(arriving, leaving) < -math.cos(math.pi / 4)
    if not doubles_back or tip_of(before, after, near) is not None:
        return None
    outward = unit(arriving - leaving)
    ends = [*before.points[-TIP:].tolist(), *after.points[:TIP].tolist()]
    apex = max(ends, key=lambda point: dot(point, outward))
    base = apex - outward * abs(before.nearest(apex) - after.nearest(apex)) / 2
    start = before.nearest(base)
    end = after.nearest(base)
    centre = (start + end) / 2
    radius = abs(end - start) / 2
    if radius < STAIRS:
        return None
    return Fit(np.array([start, centre + outward * radius, end]), centre, radius=radius)
