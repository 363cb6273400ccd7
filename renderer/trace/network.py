"""The curves between a tile's inks, over the part of it that its symmetry copies.

Each border is fitted once, for the inks on both sides, and borders that meet share one point.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from renderer.trace.borders import Border, Points, borders_of
from renderer.trace.fitting import BLUR, Fit, fits_of, fits_round, meeting_point
from renderer.trace.masks import UNKNOWN, Labels
from renderer.trace.reading import RIM, SIDE
from renderer.trace.segments import Joint, Segment, curve_of, is_smooth, lines_through, loop_of
from renderer.trace.tips import TIP, mended

_BEVEL = RIM * SIDE + 1  # pixels round the tile, whose inks are guessed


class Edge(NamedTuple):
    border: Border
    curve: list[Segment]


class Part:
    """The whole tile, its top left quarter, or the half of that above the diagonal."""

    def __init__(self, labels: Labels, symmetry: str) -> None:
        height, width = (side if symmetry == "none" else side // 2 for side in labels.shape)
        self.symmetry = symmetry
        self._tile_size = complex(*labels.shape[::-1])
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

    def within_bevel(self, points: Points) -> Points:
        """Leave out the ends of a border that are on the tile's bevel, so that it runs on true."""
        opposite = self._tile_size - points
        depths = np.min([points.real, points.imag, opposite.real, opposite.imag], axis=0)
        seen = np.flatnonzero(depths > _BEVEL)
        return points[seen[0] : seen[-1] + 1] if len(seen) > _BEVEL else points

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
    fits = [[] if part.is_rim(border) else _fits_of(part, border) for border in borders]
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


def _fits_of(part: Part, border: Border) -> list[Fit]:
    if _is_stub(border):
        return []
    if border.is_loop:
        return mended(fits_round(border.points), is_loop=True)
    return mended(fits_of(part.within_bevel(border.points)), is_loop=False)


def _junctions(
    part: Part, borders: Sequence[Border], fits: Sequence[list[Fit]]
) -> dict[complex, complex]:
    """Move each junction from its corner of a pixel to where its borders truly meet."""
    arriving: dict[complex, list[Fit]] = defaultdict(list)
    for border, own in zip(borders, fits, strict=True):
        arriving[border.start] += own[:1]
        arriving[border.end] += own[-1:]
    moved = {point: _meeting(part, [point], own) for point, own in arriving.items()}

    # The ends of a stub are one junction if all that arrives at them goes through one point.
    groups = {point: [point] for point in arriving}
    for stub in filter(_is_stub, borders):
        group = list(dict.fromkeys(groups[stub.start] + groups[stub.end]))
        meeting = [fit for point in group for fit in arriving[point]]
        found = _meeting(part, group, meeting)
        is_close = all(abs(point - found) <= 4 * BLUR for point in group)
        if is_close and all(abs(fit.nearest(found) - found) < 1 for fit in meeting):
            groups.update(dict.fromkeys(group, group))
            moved.update(dict.fromkeys(group, found))
    return _matched_across_axes(moved, part.size.real) if part.symmetry == "pinwheel" else moved


def _meeting(part: Part, group: Sequence[complex], fits: list[Fit]) -> complex:
    """Return where fits meet near some corners of pixels, keeping to any side that those are on."""
    near = sum(group) / len(group)
    sides = part.sides_at(group)
    if len(sides) > 1:
        return min(part.corners, key=lambda corner: abs(corner - near))
    # The part's own sides are known exactly, so they outvote what is measured.
    found = meeting_point(fits + sides * 10, near)
    if abs(found - near) > TIP + _BEVEL * len(sides):
        found = near
    return sides[0].nearest(found) if sides else found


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
