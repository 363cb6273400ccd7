"""The curves between a tile's inks, over the part of it that its symmetry copies.

Each border is fitted once, for the inks on both sides, and borders that meet share one point.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from renderer.trace.borders import Border, borders_of
from renderer.trace.fitting import (
    BLUR,
    Fit,
    fits_of,
    from_sharpest,
    meeting_point,
    without_blunt_corners,
)
from renderer.trace.masks import UNKNOWN, Labels
from renderer.trace.segments import Joint, Segment, curve_of, is_smooth, lines_through, loop_of


class Edge(NamedTuple):
    border: Border
    curve: list[Segment]


class Part:
    """The whole tile, its top left quarter, or the half of that above the diagonal."""

    def __init__(self, labels: Labels, symmetry: str) -> None:
        height, width = (side if symmetry == "none" else side // 2 for side in labels.shape)
        self.symmetry = symmetry
        self.size = complex(width, height)
        self.labels = labels[:height, :width].copy()
        self.corners = [0j, complex(width, 0), self.size, complex(0, height)]
        if symmetry == "kaleidoscope":
            self.labels[np.tril_indices(width, -1)] = UNKNOWN
            self.corners.pop()
        self._padded = np.pad(self.labels, 1, constant_values=UNKNOWN)

    def is_rim(self, border: Border) -> bool:
        sides = (border.left, border.right)
        return any(self._padded[row + 1, column + 1] == UNKNOWN for row, column in sides)

    def sides_at(self, points: Sequence[complex]) -> list[Fit]:
        """Return those of its sides that any of these corners of pixels is on."""
        sides = []
        for start, end in zip(self.corners, np.roll(self.corners, -1).tolist(), strict=True):
            side = Fit(np.array([start, end]), start, (end - start) / abs(end - start))
            if any(abs(side.nearest(point) - point) < 0.75 for point in points):  # a stair's depth
                sides.append(side)
        return sides

    def is_mirror(self, side: Fit) -> bool:
        is_inner = self.size in side.points
        return is_inner and self.symmetry in ("mirror", "kaleidoscope")


def edges_of(part: Part) -> list[Edge]:
    borders = borders_of(part.labels)
    fits = [[] if part.is_rim(border) else _fits_of(border) for border in borders]
    junctions = _junctions(part, borders, fits)
    edges = []
    for border, own in zip(borders, fits, strict=True):
        if part.is_rim(border):
            curve = _along_rim(part, border, junctions)
        elif border.is_loop:
            curve = loop_of(own)
        else:
            start = _end_joint(part, junctions[border.start], own[:1])
            end = _end_joint(part, junctions[border.end], own[-1:])
            curve = curve_of(own, start, end)
        edges.append(Edge(border, curve))
    return edges


def _is_stub(border: Border) -> bool:
    """Tell whether a border is only the blur of a point where four or more inks meet."""
    return not border.is_loop and len(border.points) <= 3 * BLUR


def _fits_of(border: Border) -> list[Fit]:
    if _is_stub(border):
        return []
    points = from_sharpest(border.points) if border.is_loop else border.points
    return without_blunt_corners(fits_of(points), border.is_loop)


def _junctions(
    part: Part, borders: Sequence[Border], fits: Sequence[list[Fit]]
) -> dict[complex, complex]:
    """Move each junction from its corner of a pixel to where its borders truly meet."""
    groups = {point: [point] for border in borders for point in (border.start, border.end)}
    arriving: dict[complex, list[Fit]] = defaultdict(list)
    for border, own in zip(borders, fits, strict=True):
        arriving[border.start] += own[:1]
        arriving[border.end] += own[-1:]
        if _is_stub(border) and groups[border.start] is not groups[border.end]:
            merged = groups[border.start] + groups[border.end]
            if max(abs(point - merged[0]) for point in merged) <= 4 * BLUR:
                groups.update(dict.fromkeys(merged, merged))

    moved = {}
    for point, group in groups.items():
        near = sum(group) / len(group)
        sides = part.sides_at(group)
        # The part's own sides are known exactly, so they outvote what is measured.
        meeting = [fit for each in group for fit in arriving[each]] + sides * 10
        found = meeting_point(meeting, near)
        if abs(found - near) > 5 * BLUR:
            found = near
        if len(sides) > 1:
            found = min(part.corners, key=lambda corner: abs(corner - near))
        moved[point] = sides[0].nearest(found) if len(sides) == 1 else found
    return _matched_across_axes(moved, part.size.real) if part.symmetry == "pinwheel" else moved


def _matched_across_axes(moved: dict[complex, complex], half: float) -> dict[complex, complex]:
    """Make a border that leaves a pinwheel's quarter come back in at the very same place."""
    matched = dict(moved)
    on_right = [key for key, point in moved.items() if point.real == half > point.imag]
    on_bottom = [key for key, point in moved.items() if point.imag == half > point.real]
    for right in on_right:
        for bottom in on_bottom:
            if abs(moved[right].imag - moved[bottom].real) < BLUR:
                along = (moved[right].imag + moved[bottom].real) / 2
                matched[right] = complex(half, along)
                matched[bottom] = complex(along, half)
    return matched


def _end_joint(part: Part, point: complex, fits: Sequence[Fit]) -> Joint:
    """End a border so that, if it crosses a mirror about squarely, it has no kink there."""
    for fit in fits:
        heading = fit.heading_at(point)
        for side in filter(part.is_mirror, part.sides_at([point])):
            reflected = -(side.heading**2) * heading.conjugate()
            if is_smooth(heading, reflected):
                return Joint(point, (heading + reflected) / abs(heading + reflected))
    return Joint(point)


def _along_rim(part: Part, border: Border, junctions: dict[complex, complex]) -> list[Segment]:
    """Go straight from each of the part's corners that a border passes to the next."""
    passed = {}
    for corner in part.corners:
        distances = np.abs(border.points - corner)
        if distances.min() < 1:
            passed[int(distances.argmin())] = corner
    corners = [passed[index] for index in sorted(passed)]
    if border.is_loop:
        return lines_through([*corners, corners[0]])
    return lines_through([junctions[border.start], *corners, junctions[border.end]])
