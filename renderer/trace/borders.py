"""Following the borders between inks, along the cracks between pixels."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from renderer.trace.masks import UNKNOWN, Labels

Points = NDArray[np.complex128]
Pixel = tuple[int, int]  # its row and column


class Border(NamedTuple):
    """Where two regions meet, from one junction of three to the next, or round a loop."""

    points: Points  # the middle of each crack
    start: complex
    end: complex
    is_loop: bool  # it meets no other border
    left: Pixel  # one on each side of it, which may be just outside the map
    right: Pixel


def borders_of(labels: Labels) -> list[Border]:
    """List every border once. All round the map is UNKNOWN."""
    padded = np.pad(labels, 1, constant_values=UNKNOWN)
    neighbours: dict[complex, list[complex]] = defaultdict(list)
    down = padded[1:-1, 1:] != padded[1:-1, :-1]
    across = padded[1:, 1:-1] != padded[:-1, 1:-1]
    for cracks, step in ((down, 1j), (across, 1)):
        rows, columns = np.nonzero(cracks)
        for point in (columns + 1j * rows).tolist():
            neighbours[point].append(point + step)
            neighbours[point + step].append(point)

    junctions = dict.fromkeys(point for point, others in neighbours.items() if len(others) > 2)
    borders = []
    for start in [*junctions, *neighbours]:
        while neighbours[start]:
            walk = [start]
            while len(walk) == 1 or not (walk[-1] == start or walk[-1] in junctions):
                following = neighbours[walk[-1]].pop()
                neighbours[following].remove(walk[-1])
                walk.append(following)
            borders.append(_border(walk, is_loop=start not in junctions))
    return borders


def _border(walk: list[complex], is_loop: bool) -> Border:
    corners = np.array(walk)
    middles = (corners[1:] + corners[:-1]) / 2
    to_right = (walk[1] - walk[0]) * 0.5j
    left = _pixel_at(middles[0] - to_right)
    right = _pixel_at(middles[0] + to_right)
    return Border(middles, walk[0], walk[-1], is_loop, left, right)


def _pixel_at(centre: complex) -> Pixel:
    return round(centre.imag - 0.5), round(centre.real - 0.5)
