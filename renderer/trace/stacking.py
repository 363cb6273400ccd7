"""From a map of inks to a path for each, painted in the order of their labels.

Two shapes that only touch show a hairline of ground between them. So each ink is tucked a little
under the later ones, and over the axes into its own copies.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
import shapely

from renderer.trace.borders import Pixel, Points
from renderer.trace.fitting import line_string, simplified
from renderer.trace.masks import UNKNOWN, Labels, Mask, edges, inks_in, regions, shrunk
from renderer.trace.network import Edge, Part, edges_of
from renderer.trace.segments import Segment, backwards, lines_through, written

_TUCK = 2.4  # pixels: one whole pixel of a tile that is drawn a third as large as it is traced
_MARGIN = 8  # pixels of padding, so that what is just outside the tile can be looked up
_LINE_LENGTH = 100  # characters


def paths_of(labels: Labels, symmetry: str) -> dict[int, str]:
    """Return SVG path data, in pixels, for each label but 0, which is the ground."""
    part = Part(labels, symmetry)
    network = edges_of(part)
    paths = {}
    for ink in filter(None, inks_in(part.labels)):
        painted = _in_margin(_painted(part.labels, ink), labels)
        hidden = shrunk(np.pad(labels >= ink, _MARGIN), 1)
        curves = list(_outline(network, painted, hidden & ~painted, part, ink))
        if path := "".join(map(_written_ring, _rings(curves))):
            paths[ink] = path
    return paths


def _painted(labels: Labels, ink: int) -> Mask:
    """Mark an ink, and the later inks that lie on it alone, for which it needs no holes."""
    is_later = (labels > ink) & (labels != UNKNOWN)
    if not is_later.any():
        return np.asarray(labels == ink)
    numbers = regions(is_later.astype(np.uint8))
    by_earlier = numbers[edges((labels < ink).astype(np.uint8)) & is_later]
    return np.asarray((labels == ink) | (is_later & ~np.isin(numbers, by_earlier)))


def _in_margin(mask: Mask, whole: Labels) -> Mask:
    """Pad a mask of the tile's part to the whole tile and its margin."""
    below, beside = np.subtract(whole.shape, mask.shape) + _MARGIN
    return np.pad(mask, ((_MARGIN, below), (_MARGIN, beside)))


def _outline(
    network: Sequence[Edge], painted: Mask, room: Mask, part: Part, ink: int
) -> Iterator[list[Segment]]:
    """Yield the curves that have what is painted on their right, and not on their left."""

    def is_painted(pixel: Pixel) -> bool:
        return bool(painted[pixel[0] + _MARGIN, pixel[1] + _MARGIN])

    for border, curve in network:
        if is_painted(border.left) == is_painted(border.right):
            continue
        outside = border.left
        if is_painted(border.left):
            outside = border.right
            curve = backwards(curve)
        if part.is_rim(border):
            yield [tucked for side in curve for tucked in _tucked([side], room)]
        elif part.labels[outside] > ink:
            yield _tucked(curve, room, border.is_loop)
        else:
            yield curve


def _tucked(curve: list[Segment], room: Mask, is_loop: bool = False) -> list[Segment]:
    """Move a curve to its left, as far as there is room. Its ends stay where they are."""
    points = np.concatenate([segment.points() for segment in curve])
    if len(points) < 4 * _TUCK:
        return curve
    line = line_string(np.append(points, curve[-1].end))
    to_left = -1j * np.exp(1j * np.angle(np.gradient(points)))
    moved = points.copy()
    is_kept = np.ones(len(points), bool)
    for depth in (_TUCK / 2, _TUCK):
        deeper = points + depth * to_left
        # It takes only half of the room, as the same ink may come from the other side.
        has_room = _holds(room, deeper + to_left / 2) & _holds(room, deeper + depth * to_left)
        # Inside a corner, the points from its two sides would pass each other.
        is_clear = ~shapely.dwithin(line, shapely.points(deeper.real, deeper.imag), 0.9 * depth)
        moved = np.where(has_room & is_clear, deeper, moved)
        is_kept = np.where(has_room, is_clear | (moved != points), is_kept)
    if is_loop and is_kept.any():
        route = np.append(moved[is_kept], moved[is_kept][0])
    else:
        ends = round(_TUCK)
        route = np.array([curve[0].start, *moved[ends:-ends][is_kept[ends:-ends]], curve[-1].end])
    return lines_through(simplified(route, _TUCK / 3).tolist())


def _holds(mask: Mask, points: Points) -> Mask:
    rows = np.clip(points.imag + _MARGIN, 0, mask.shape[0] - 1).astype(int)
    columns = np.clip(points.real + _MARGIN, 0, mask.shape[1] - 1).astype(int)
    return np.asarray(mask[rows, columns])


def _rings(curves: Sequence[list[Segment]]) -> Iterator[list[Segment]]:
    """Join curves end to start. As many leave each junction as arrive at it."""
    leaving = defaultdict(list)
    for curve in curves:
        leaving[curve[0].start].append(curve)
    for start in sorted(leaving, key=lambda point: (point.imag, point.real)):
        while leaving[start]:
            ring = list(leaving[start].pop())
            while ring[-1].end != start:
                ring += leaving[ring[-1].end].pop()
            ring = [each for each in ring if written(each.start) != written(each.end)]
            if len(ring) > 1:
                yield ring


def _written_ring(ring: Sequence[Segment]) -> str:
    """Write a ring on lines of its own, broken between its commands."""
    commands = [segment.command() for segment in ring]
    if commands[-1].startswith("L"):
        commands.pop()
    lines = [f"M {written(ring[0].start)}"]
    for command in [*commands, "Z"]:
        if len(lines[-1]) + len(command) >= _LINE_LENGTH:
            lines.append(" ")
        lines[-1] += f" {command}"
    return "\n".join(lines) + "\n"
