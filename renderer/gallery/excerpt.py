"""The part of a floor that a page shows as text, and where each tile's text lies on its picture.

Lengths on the page are in units: a unit is the width of the floor's smallest cell.
"""

from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from functools import cache, partial
from typing import NamedTuple

from renderer.art.colors import RGB, show_color
from renderer.art.outline import Ring, bounds, rotation
from renderer.art.pose import Pose
from renderer.faces.likeness import is_typed_cell_for_cell, shown_cells
from renderer.faces.style import Style
from renderer.floor.grid import Courses
from renderer.floor.plan import GridPlan, Piece, Plan, one_tile
from renderer.gallery.previews import cropped
from renderer.gallery.regions import Regions
from renderer.output.vector.svg import rings_data
from renderer.text.floor import Floor
from renderer.text.grids import Grid
from renderer.text.layer import POSES_OF
from renderer.text.tile import Laid, Tile

_READABLE = Grid(48, 30)  # as many cells as can be read on a laptop's screen
_MOST_CELLS = 48  # along one tile; a larger one shows its middle
_TILES_TO_SHOW_A_BOND = 3  # a border, and two rows of its field


class TextCell(NamedTuple):
    char: str
    group: int | None  # shared with its mirror images; None off a hexagon's edge
    colors: tuple[str, str] | None  # the ink and paper of a cell in a likeness, in CSS


class TextTile(NamedTuple):
    rows: list[list[TextCell]]
    centre: complex  # from the excerpt's top left
    size: complex  # of its rows, before they are turned
    angle: float  # of its rows, in degrees clockwise
    outline: list[complex]  # of what is kept, in shares of its size; empty if that is all of it


class Excerpt:
    """A part that is small enough to read, from the first tile that has something on it."""

    def __init__(self, whole: Plan) -> None:
        self.plan = _readable_part(whole)
        self._unit_mm = min(piece.tile.unit_mm for piece in self.plan.pieces())
        self.size = complex(*self.plan.size) / self._unit_mm

    def edges(self) -> str:
        """Return the outline of every piece, as SVG path data."""
        rings = (ring for piece in self.plan.pieces() for ring in piece.rings())
        return rings_data([point / self._unit_mm for point in ring] for ring in rings)

    def tiles(self, style: Style, regions: Regions | None) -> list[TextTile]:
        """Given `regions`, the colours of a likeness follow the page's."""

        @cache
        def in_css(color: RGB) -> str:
            return f"var(--paint-{regions.nearest_paint(color)})" if regions else show_color(color)

        cells_of = cache(partial(_text_cells, style=style, in_css=in_css))
        # The parts of a tile that a wall divides share their text, as do the halves of a mitre.
        sharing: dict[tuple[Laid, complex], list[Piece]] = defaultdict(list)
        for piece in self.plan.pieces():
            sharing[self._laid(piece), piece.centre].append(piece)
        return [
            self._text_tile(laid, pieces, cells_of(laid)) for (laid, _), pieces in sharing.items()
        ]

    def _laid(self, piece: Piece) -> Laid:
        """Return a piece's tile as the floor's text has it, where that text fits the piece."""
        column, row = piece.place
        laid = self.plan.floor.rows[row][column]
        if laid and laid.tile == piece.tile and (laid.tile.shape.is_square or not laid.mitre):
            return laid
        return Laid.at_angle(piece.tile, 90 * round(piece.angle / 90))

    def _text_tile(self, laid: Laid, pieces: list[Piece], cells: list[list[TextCell]]) -> TextTile:
        first = pieces[0]
        # The text has its quarter turns already, so only the rest of the angle is left.
        angle = 0 if laid.mitre else (first.angle - 90 * laid.turns) % 360
        size = _size_shown(laid)
        outline = []
        if first.kept or laid.tile.shape.is_hexagon:
            for point in _joined([ring for piece in pieces for ring in piece.rings()]):
                upright = (point - first.centre) / rotation(angle) + size / 2
                outline.append(complex(upright.real / size.real, upright.imag / size.imag))
        centre = first.centre / self._unit_mm
        return TextTile(cells, centre, size / self._unit_mm, angle, outline)


def _joined(rings: list[Ring]) -> list[complex]:
    """Return one path round every ring, since CSS clips to a single polygon."""
    return [point for ring in rings for point in (*ring, ring[0], rings[0][0])]


def _readable_part(plan: Plan) -> Plan:
    inked = {
        tile for tile in plan.tiles if tile.bitmap or any(layer.characters for layer in tile.stack)
    }
    first = next(piece for piece in plan.pieces() if not inked or piece.tile in inked)
    if _fills_the_page(first.tile):
        size = _size_shown(Laid(first.tile))
        return cropped(one_tile(first.tile), (first.tile.shape.size - size) / 2, size)
    if isinstance(plan, GridPlan) and not _fills_the_page(plan.finest):
        return _straight_rows(plan, first)

    unit_mm = plan.finest.unit_mm
    width = _READABLE.columns * unit_mm
    longest = max(max(tile.shape.width, tile.shape.height) for tile in plan.tiles)
    to_show_the_bond = min(float(_TILES_TO_SHOW_A_BOND * (longest + plan.joint)), width)
    height = max(_READABLE.rows * unit_mm, to_show_the_bond)
    left, top, _, _ = bounds(first.rings()[0])
    corner = complex(left, top) - float(plan.joint) * (1 + 1j)
    return cropped(plan, corner, complex(width, height))


def _fills_the_page(tile: Tile) -> bool:
    """Tell whether a tile has too many cells to be read beside another."""
    return 2 * min(tile.grid) > _READABLE.columns or max(tile.grid) > _MOST_CELLS


def _straight_rows(plan: GridPlan, first: Piece) -> Plan:
    """Return some rows uncut and with no joints, since they read best as one grid of cells."""
    floor = plan.floor
    columns = max(1, _READABLE.columns // plan.finest.grid.columns)
    rows = max(1, _READABLE.rows // plan.finest.grid.rows)
    left = min(first.place[0], max(floor.size[0] - columns, 0))
    top = min(first.place[1], max(floor.size[1] - rows, 0))
    part = Floor(row[left : left + columns] for row in floor.rows[top : top + rows])
    return GridPlan.of(Courses.uncut(part, Fraction(0)))


def _middle(cells: int) -> range:
    """Return the columns or rows that are shown, of so many."""
    hidden = max(0, (cells - _MOST_CELLS) // 2)
    return range(hidden, cells - hidden)


def _size_shown(laid: Laid) -> complex:
    """Return the width and height of the cells that are shown, in millimetres."""
    shape = laid.tile.shape
    width, height = Pose.turn(laid.turns).fit(shape.width, shape.height)
    columns, rows = laid.grid
    return complex(width * len(_middle(columns)) / columns, height * len(_middle(rows)) / rows)


def _text_cells(laid: Laid, style: Style, in_css: Callable[[RGB], str]) -> list[list[TextCell]]:
    tile = laid.tile
    cells = laid.cells
    shown = shown_cells(laid, style)
    is_likeness = not is_typed_cell_for_cell(tile)
    columns, rows = laid.grid
    groups: dict[tuple[int, int], int] = {}

    def group(x: int, y: int) -> int | None:
        if not tile.holds(x, y):
            return None
        upright = Pose.turn(-laid.turns).move(2 * x + 1 - columns, 2 * y + 1 - rows)
        layer = tile.stack[cells[y][x].layer] if tile.stack else None
        images = POSES_OF[tile.symmetry_of(layer) if layer else tile.picture_symmetry]
        typed = min(pose.move(*upright) for pose in images)
        return groups.setdefault(typed, len(groups))

    def text_cell(x: int, y: int) -> TextCell:
        char, ink, paper = shown[y][x]
        colors = (in_css(ink), in_css(paper)) if is_likeness else None
        return TextCell(char, group(x, y), colors)

    return [[text_cell(x, y) for x in _middle(columns)] for y in _middle(rows)]
