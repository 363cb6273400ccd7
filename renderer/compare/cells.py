"""Where cells lie, in a picture and in the text. No other part of compare knows a tile's shape.

A point is a complex number: pixels of the picture, or cells from the top left of a tile as drawn.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np
import shapely
from PIL import Image

from renderer.art.outline import Ring, rotation
from renderer.art.pose import Pose
from renderer.faces.likeness import shown_rows
from renderer.faces.regions import polygon_of
from renderer.faces.style import Style
from renderer.floor.plan import Piece, Plan, one_tile
from renderer.output.raster.pictures import floor_picture
from renderer.output.raster.scale import Scale, lies_square, placement_of
from renderer.pictures import flattened
from renderer.text.marks import CellBox, pose_of_quarter
from renderer.text.tile import Tile


class InText(NamedTuple):
    """A place in the text that `render` prints. Everything counts from 1."""

    line: int
    column: int
    char: str
    tile: tuple[int, int]


def tile_picture(tile: Tile, style: Style, cell: int) -> Image.Image:
    """Draw a tile alone, with no grout. Round a hexagon is its ground."""
    return flattened(floor_picture(one_tile(tile), style, cell), style.ground_rgb(tile))


def pose_at(tile: Tile, layer: int, area: CellBox) -> Pose:
    """Return the pose that a layer's symmetry gives to the quarter in which `area` starts."""
    columns, rows = tile.grid
    symmetry = tile.symmetry_of(tile.stack[layer])
    return pose_of_quarter(symmetry, 2 * area[0] >= columns, 2 * area[1] >= rows)


def points_in(area: CellBox, count: int) -> np.ndarray:
    """Return the middles of `count` by `count` equal parts of an area."""
    left, top, right, bottom = area
    shares = (np.arange(count) + 0.5) / count
    xs = left + shares * (right - left)
    ys = top + shares * (bottom - top)
    return np.asarray(xs + 1j * ys[:, None])


def grout_for_size(scale: Scale, size: tuple[int, int]) -> float | None:
    """Return the other grout, in millimetres, with which a grid's picture would have `size`."""
    plan = scale.plan
    wider = {
        (pixels - own) / (tiles + 1)
        for pixels, own, tiles in zip(size, scale.size, plan.floor.size, strict=True)
    }
    extra = wider.pop()
    joint = scale.joint + extra
    if plan.room or wider or not extra or not extra.is_integer() or joint < 0:
        return None
    mm = joint * float(plan.finest.shape.width) / scale.tile
    is_whole = round(round(mm) * scale.tile / plan.finest.shape.width) == joint
    return round(mm) if is_whole else round(mm, 2)


class Placed:
    """A piece of tile as it lies in a picture, which is a drawing at `scale` resized by `zoom`."""

    def __init__(self, piece: Piece, scale: Scale, style: Style, zoom: tuple[float, float]) -> None:
        self.piece = piece
        self.tile = piece.tile
        self.columns, self.rows = piece.tile.grid
        self.area: CellBox = (0, 0, self.columns, self.rows)
        self.middle = complex(self.columns, self.rows) / 2
        self.turn = _turn_in_text(piece, scale.plan)
        self.fills_grid = not piece.kept and not piece.tile.shape.is_hexagon  # so no cell is cut
        self.lies_square = lies_square(piece.tile, piece.angle)
        self._plan = scale.plan
        self._style = style

        def zoomed(point: complex) -> complex:
            return complex(point.real * zoom[0], point.imag * zoom[1])

        placement = placement_of(scale, piece)
        self._across = zoomed(rotation(piece.angle) * placement.across)
        self._down = zoomed(rotation(piece.angle) * placement.down * 1j)
        to_middle = self.middle.real * self._across + self.middle.imag * self._down
        self._origin = zoomed(placement.centre) - to_middle
        self.cell = min(abs(self._across), abs(self._down))  # in the picture's pixels
        self.drawn_cell = min(placement.across, placement.down)

    def in_picture(self, point: complex) -> complex:
        """Convert a point from cells to pixels."""
        return self._origin + point.real * self._across + point.imag * self._down

    def in_cells(self, pixels: np.ndarray) -> np.ndarray:
        """Convert points from pixels to cells."""
        offsets = pixels - self._origin
        cell_area = (self._across.conjugate() * self._down).imag
        xs = (offsets.conjugate() * self._down).imag / cell_area
        ys = (offsets * self._across.conjugate()).imag / cell_area
        return np.asarray(xs + 1j * ys)

    @cached_property
    def _kept(self) -> shapely.Polygon:
        """What no wall has cut off, in cells."""
        return polygon_of(*map(self._in_cells_from_mm, self.piece.on_tile()))

    def _in_cells_from_mm(self, ring: Ring) -> Ring:
        size = self.tile.shape.size
        across = self.columns / size.real
        down = self.rows / size.imag
        return [self.middle + complex(at.real * across, at.imag * down) for at in ring]

    @cached_property
    def outline(self) -> shapely.Polygon:
        """What no wall has cut off, in pixels."""
        steps = np.array([[step.real, step.imag] for step in (self._across, self._down)])
        origin = (self._origin.real, self._origin.imag)
        return shapely.transform(self._kept, lambda points: points @ steps + origin)

    def holds(self, cells: np.ndarray, inset: float = 0) -> np.ndarray:
        """Tell which points are on the piece, and over `inset` pixels from its edge."""
        spare = inset / self.cell
        if not self.fills_grid:
            inner = self._kept.buffer(-spare) if spare else self._kept
            return np.asarray(shapely.contains_xy(inner, cells.real, cells.imag))
        apart = cells - self.middle
        is_within_columns = abs(apart.real) <= self.middle.real - spare
        return np.asarray(is_within_columns & (abs(apart.imag) <= self.middle.imag - spare))

    def count_cells(self) -> int:
        """Count the cells whose middles are not cut off."""
        if not self.piece.kept:
            return self.columns * self.rows
        middles = np.arange(self.columns) + 1j * np.arange(self.rows)[:, None] + (0.5 + 0.5j)
        whole = polygon_of(self._in_cells_from_mm(self.tile.shape.outline))
        is_cut_off = shapely.contains_xy(whole, middles.real, middles.imag) & ~self.holds(middles)
        return self.columns * self.rows - int(is_cut_off.sum())

    def view(self, image: Image.Image, area: CellBox, count: int) -> Image.Image:
        """Take an area's pixels at `count` by `count` points, turned back to how it was drawn."""
        left, top, right, bottom = area
        corner = self.in_picture(complex(left, top))
        across = self._across * (right - left) / count
        down = self._down * (bottom - top) / count
        matrix = (across.real, down.real, corner.real, across.imag, down.imag, corner.imag)
        return image.transform((count, count), Image.Transform.AFFINE, matrix)

    def in_text(self, plan: Plan, x: int, y: int) -> InText:
        """Find a cell in the text of `plan`. Cells past the tile's edge are its joints."""
        from_middle = self.turn.move(2 * x + 1 - self.columns, 2 * y + 1 - self.rows)
        columns, rows = self.turn.fit(self.columns, self.rows)
        across = (from_middle[0] + columns - 1) // 2
        down = (from_middle[1] + rows - 1) // 2
        return _in_text(plan, self._style, *self.piece.place, across, down)

    def start_in_text(self, plan: Plan, across: int = 0, down: int = 0) -> InText:
        """Find the tile's first cell in the text, or a place so far from it."""
        return _in_text(plan, self._style, *self.piece.place, across, down)

    def hole_in_text(self, plan: Plan, point: complex) -> InText:
        """Find the first cell of the place for a tile, near this one, that holds a pixel."""
        size = self.tile.shape.size
        joint = float(self._plan.joint)
        width = abs(self._across) * self.columns * (1 + joint / size.real)
        height = abs(self._down) * self.rows * (1 + joint / size.imag)
        across, down = self.turn.fit(width, height)
        apart = point - self.in_picture(self.middle)
        place = np.add(self.piece.place, (round(apart.real / across), round(apart.imag / down)))
        column, row = place.clip(0, np.subtract(plan.floor.size, 1)).tolist()
        return _in_text(plan, self._style, column, row, 0, 0)._replace(char=" ")


def _turn_in_text(piece: Piece, plan: Plan) -> Pose:
    """Return how the text shows a piece's tile, which leaves out any turn that its bond gives."""
    column, row = piece.place
    laid = plan.floor.rows[row][column]
    if laid and not laid.mitre and laid.tile == piece.tile:
        return Pose.turn(laid.turns)
    return Pose.turn(int(piece.angle // 90))


def _in_text(plan: Plan, style: Style, column: int, row: int, across: int, down: int) -> InText:
    line, at, char = plan.floor.text_at(
        column, row, across, down, plan.joint > 0, lambda laid: shown_rows(laid, style)
    )
    return InText(line, at, char, (column + 1, row + 1))


def place_pieces(scale: Scale, style: Style, size: tuple[int, int]) -> list[Placed]:
    """Place every piece, in reading order, in a picture of `size` that was drawn at `scale`."""
    width, height = scale.size
    zoom = (size[0] / width, size[1] / height)
    return [Placed(piece, scale, style, zoom) for piece in scale.plan.pieces()]
