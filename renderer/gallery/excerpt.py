"""The part of a floor that a page shows as text, and where each tile's text lies on its picture."""

from collections import defaultdict
from fractions import Fraction
from typing import NamedTuple

from renderer.art.outline import Ring, bounds, rotation
from renderer.art.pose import POSES, Pose
from renderer.floor.grid import Courses
from renderer.floor.plan import GridPlan, Piece, Plan
from renderer.gallery.previews import cropped
from renderer.text.floor import Floor
from renderer.text.tile import Laid

_CELLS_ACROSS, _CELLS_DOWN = 48, 30  # as many as can be read on a laptop's screen
_MOST_CELLS = 48  # of one tile; a larger one shows its middle
_IMAGES = {
    "mirror": POSES[:4],
    "pinwheel": tuple(map(Pose.turn, range(4))),
    "kaleidoscope": POSES,
    "none": POSES[:1],
}


class TextCell(NamedTuple):
    char: str
    group: int  # shared with its mirror images


class TextTile(NamedTuple):
    rows: list[list[TextCell]]
    centre: complex  # in tiles, from the excerpt's top left
    angle: float  # of its rows, in degrees clockwise
    outline: list[complex]  # of what is kept, in tiles from its own top left; empty if it is whole


class Excerpt:
    """A part that is small enough to read, from the first tile that has something on it."""

    def __init__(self, whole: Plan) -> None:
        self.plan = _readable_part(whole)
        side = self.plan.finest.grid.columns
        self.cells_a_tile = side if side <= _MOST_CELLS else _MOST_CELLS + side % 2
        self.zoom = side / self.cells_a_tile
        self.size = [
            float(length / self.plan.finest.shape.width) for length in self.plan.size
        ]  # in tiles

    def tiles(self) -> list[TextTile]:
        places = defaultdict(list)
        for piece in self.plan.pieces():
            places[piece.place].append(piece)
        return list(map(self._text_tile, places.values()))

    def _text_tile(self, pieces: list[Piece]) -> TextTile:
        first, side = pieces[0], float(self.plan.finest.shape.width)
        column, row = first.place
        laid = self.plan.floor.rows[row][column]
        assert laid
        # The text has its quarter turns already, so only the bond's slant is left.
        angle = 0 if laid.mitre else (first.angle - 90 * laid.turns) % 360
        rings = [ring for piece in pieces for ring in piece.kept or ()]
        outline = [
            (point - first.centre) / rotation(angle) / side + (0.5 + 0.5j)
            for point in _joined(rings)
        ]
        rows = _text_cells(laid, min(laid.tile.side, self.cells_a_tile))
        return TextTile(rows, first.centre / side, angle, outline)


def _joined(rings: list[Ring]) -> list[complex]:
    """Return one path round every ring, since CSS clips to a single polygon."""
    return [point for ring in rings for point in (*ring, ring[0], rings[0][0])]


def _readable_part(plan: Plan) -> Plan:
    floor = plan.floor
    columns = max(1, _CELLS_ACROSS // plan.finest.side)
    rows = max(1, _CELLS_DOWN // plan.finest.side)
    inked = {tile for tile in floor.tiles if any(layer.characters for layer in tile.stack)}
    pieces = (piece for piece in plan.pieces() if not inked or piece.tile in inked)
    first = next(pieces)
    if not isinstance(plan, GridPlan) and columns > 1:
        rows = max(rows, min(columns, 3))  # a border, and enough of its field to show the bond
        start = complex(*bounds(first.rings()[0])[:2])
        return cropped(plan, start - float(plan.joint) * (1 + 1j), columns, rows)
    # Straight rows, or a lone tile, read best uncut and with no joints, as one grid of cells.
    left = min(first.place[0], max(floor.size[0] - columns, 0))
    top = min(first.place[1], max(floor.size[1] - rows, 0))
    part = Floor(row[left : left + columns] for row in floor.rows[top : top + rows])
    return GridPlan.of(Courses.uncut(part, Fraction(0)))


def _text_cells(laid: Laid, shown: int) -> list[list[TextCell]]:
    """Return the middle `shown` rows and columns."""
    tile, cells, text = laid.tile, laid.cells, laid.rows
    span = range((tile.side - shown) // 2, (tile.side + shown) // 2)

    def group(x: int, y: int) -> int:
        upright = Pose.turn(-laid.turns).move(2 * x + 1 - tile.side, 2 * y + 1 - tile.side)
        images = _IMAGES[tile.symmetry_of(tile.stack[cells[y][x].layer])]
        across, down = min(pose.move(*upright) for pose in images)
        return (down + tile.side) * tile.side + (across + tile.side) // 2

    return [[TextCell(text[y][x], group(x, y)) for x in span] for y in span]
