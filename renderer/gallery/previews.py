"""Smaller views of a design."""

from typing import NamedTuple

from renderer.art.pose import POSES, Pose
from renderer.design.design import Design
from renderer.output.scale import largest_scale
from renderer.text.floor import Floor
from renderer.text.tile import Laid

_SMALLEST_TILE, _LARGEST_CELL = 24, 160  # pixels
_CELLS_ACROSS, _CELLS_DOWN = 48, 30  # of the text that is laid over the picture
MOST_CELLS = 48  # of one tile there; a larger one shows its middle
_IMAGES = {
    "mirror": POSES[:4],
    "pinwheel": tuple(map(Pose.turn, range(4))),
    "kaleidoscope": POSES,
    "none": POSES[:1],
}


def shrunk(design: Design, pixels: int) -> tuple[Design, int]:
    """The design and a cell size to fit `pixels`; only its corner, if the whole would be a blur."""
    most = max(1, pixels // max(_SMALLEST_TILE, design.floor.side))
    if max(design.plan.size) / design.plan.tile > 2 * most:
        design = Design(_part(design.floor, 0, 0, most, most), design.style)
    return design, largest_scale(design.plan, pixels, _LARGEST_CELL).cell


def _part(floor: Floor, left: int, top: int, columns: int, rows: int) -> Floor:
    part = [row[left : left + columns] for row in floor.rows[top : top + rows]]
    return Floor(part if any(map(any, part)) else [floor.laid[:1]])


def excerpt(floor: Floor) -> Floor:
    """A part that is small enough to read, from the first tile that has something on it."""
    columns, rows = (max(1, cells // floor.side) for cells in (_CELLS_ACROSS, _CELLS_DOWN))
    inked = {laid for laid in floor.laid if any(layer.characters for layer in laid.tile.stack)}
    places = (
        (x, y) for y, row in enumerate(floor.rows) for x, laid in enumerate(row) if laid in inked
    )
    left, top = next(places, (0, 0))
    return _part(
        floor,
        min(left, max(floor.size[0] - columns, 0)),
        min(top, max(floor.size[1] - rows, 0)),
        columns,
        rows,
    )


class TextCell(NamedTuple):
    char: str
    group: int  # shared with its mirror images


def text_cells(laid: Laid, shown: int) -> list[list[TextCell]]:
    """The middle `shown` rows and columns."""
    tile, cells, text = laid.tile, laid.cells, laid.rows
    span = range((tile.side - shown) // 2, (tile.side + shown) // 2)

    def group(x: int, y: int) -> int:
        upright = Pose.turn(-laid.turns).move(2 * x + 1 - tile.side, 2 * y + 1 - tile.side)
        images = _IMAGES[tile.symmetry_of(tile.stack[cells[y][x].layer])]
        across, down = min(pose.move(*upright) for pose in images)
        return (down + tile.side) * tile.side + (across + tile.side) // 2

    return [[TextCell(text[y][x], group(x, y)) for x in span] for y in span]
