"""A finished tile's colours at evenly spaced points, in whole numbers and with no library.

Outlines are snapped to a fine grid, and all that follows is integer arithmetic, so that every
machine finds the same colours. Only a bitmap needs Pillow.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from renderer.art import outline
from renderer.art.colors import RGB, mixed
from renderer.art.pose import Pose
from renderer.faces.coats import coats_of, shared_symmetries
from renderer.faces.figures import Figure
from renderer.faces.style import Style
from renderer.text.tile import Tile

Samples = tuple[tuple[RGB, ...], ...]
Runs = dict[int, list[range]]  # for each row of samples, the columns that a figure covers
_Point = tuple[int, int]

_PITCH = 512  # steps of the fine grid from one sample to the next
_FLATNESS = 1 / 8  # of the distance between samples, by which a flattened curve may stray
_BITMAP_COLORS = 12  # more than a usual tile has inks, and few enough that grain is one colour


def colors_at_samples(tile: Tile, style: Style, per_cell: int) -> Samples:
    """Return the colours at the middles of each cell's `per_cell` by `per_cell` equal parts."""
    colors = _beneath_layers(tile, style, tile.grid.columns * per_cell, tile.grid.rows * per_cell)
    coats = coats_of(tile, style)
    for coat in coats:
        for y, runs in runs_of(coat.figure, per_cell).items():
            for run in runs:
                _paint(colors[y], run, coat.ink, coat.share)
    poses = [pose for pose in shared_symmetries(tile, coats) if pose.fit(*tile.grid) == tile.grid]
    return _made_symmetric(tuple(map(tuple, colors)), poses)


def _beneath_layers(tile: Tile, style: Style, width: int, height: int) -> list[list[RGB]]:
    if not tile.bitmap:
        return [[style.ground_rgb(tile)] * width for _ in range(height)]
    from renderer.faces.bitmaps import main_colors_at

    return main_colors_at(tile, style, (width, height), _BITMAP_COLORS)


def _paint(row: list[RGB], run: range, ink: RGB, share: float) -> None:
    if share == 1:
        row[run.start : run.stop] = [ink] * len(run)
        return
    beneath = row[run.start : run.stop]
    tinted = {color: mixed(ink, color, share) for color in set(beneath)}
    row[run.start : run.stop] = [tinted[color] for color in beneath]


def _made_symmetric(samples: Samples, poses: list[Pose]) -> Samples:
    """Give partners one colour, since rounding can part those that lie on an edge."""
    for pose in sorted(filter(None, poses)):
        pairs = zip(samples, pose.arrange(samples), strict=True)
        samples = tuple(
            row if row == image else tuple(map(min, row, image)) for row, image in pairs
        )
    return samples


@lru_cache(maxsize=128)
def runs_of(figure: Figure, per_cell: int) -> Runs:
    """Find the samples that a figure covers. One that lies on its edge is covered."""
    width = figure.grid.columns * per_cell
    height = figure.grid.rows * per_cell
    crossings: dict[int, list[tuple[int, int]]] = defaultdict(list)
    for ring in _snapped_rings(figure, per_cell):
        for start, end in pairwise([*ring, *ring[:1]]):
            if start[1] // _PITCH != end[1] // _PITCH:
                for y, x, winding in _crossings(start, end, height):
                    crossings[y].append((x, winding))
    return {y: list(_inked_runs(sorted(row), width)) for y, row in crossings.items()}


def _snapped_rings(figure: Figure, per_cell: int) -> Iterator[list[_Point]]:
    """Yield a figure's polygons on the fine grid, whose origin is the first sample."""
    width = figure.grid.columns * per_cell * _PITCH
    height = figure.grid.rows * per_cell * _PITCH
    across = width / figure.face.real
    down = height / figure.face.imag
    middle_x = (width - _PITCH) // 2
    middle_y = (height - _PITCH) // 2
    for shape, centres in _drawable(figure).parts:
        for contour in shape:
            ring = outline.flattened(contour, _FLATNESS / per_cell)
            for centre in centres:
                placed = (point + centre for point in ring)
                yield [
                    (middle_x + _odd(at.real * across), middle_y + _odd(at.imag * down))
                    for at in placed
                ]


def _drawable(figure: Figure) -> Figure:
    """Leave out letters that the font lacks. A picture refuses them, but text does not."""
    font = figure.font
    if not font:
        return figure
    stamps = tuple(
        (stamp, centres)
        for stamp, centres in figure.stamps
        if stamp.shape or font.has(stamp.look.family[0])
    )
    return figure if stamps == figure.stamps else replace(figure, stamps=stamps)


def _odd(length: float) -> int:
    """Round to an odd number, alike on both sides of 0, to keep corners off the samples."""
    even = 2 * round(length / 2)
    return even - (even > 0) + (even < 0)


def _crossings(start: _Point, end: _Point, height: int) -> Iterator[tuple[int, int, int]]:
    """Yield each row that an edge crosses, the first column past it, and the change in winding."""
    is_entering = end[1] < start[1]
    (top_x, top), (bottom_x, bottom) = (end, start) if is_entering else (start, end)
    drop = bottom - top
    for y in range(max(top // _PITCH + 1, 0), min(bottom // _PITCH + 1, height)):
        scaled_x = top_x * drop + (y * _PITCH - top) * (bottom_x - top_x)
        before, remainder = divmod(scaled_x, drop * _PITCH)
        if is_entering:
            yield y, before + (remainder > 0), 1
        else:
            yield y, before + 1, -1


def _inked_runs(crossings: list[tuple[int, int]], width: int) -> Iterator[range]:
    winding = 0
    start = 0
    for x, change in crossings:
        if not winding:
            start = x
        winding += change
        if not winding and (run := range(max(start, 0), min(x, width))):
            yield run
