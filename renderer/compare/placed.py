"""A piece of tile as it lies in a picture. Cells count from the top left of its tile as drawn."""

import numpy as np
import shapely
from PIL import Image

from renderer.art.outline import bounds, rectangle, rotation
from renderer.art.pose import Pose
from renderer.compare.fit import Fit
from renderer.compare.report import Difference
from renderer.floor.plan import Piece, Plan
from renderer.paint.regions import polygon_of
from renderer.text.marks import Area

VIEW, LARGEST_VIEW = 64, 4096  # a side of the part that is looked at: points, and the most pixels


class Placed:
    def __init__(self, piece: Piece, fit: Fit) -> None:
        self.piece, self.fit, self.side = piece, fit, (side := piece.tile.side)
        self.cell, self.middle = fit.raster.scale.tile * fit.zoom[0] / side, side / 2 * (1 + 1j)
        self._step = rotation(piece.angle) * self.cell  # in the picture, along a row of cells
        at, (across, down), (x, y) = fit.raster.centre_of(piece), fit.zoom, fit.shift[:2]
        self._origin = complex(x + at.real * across, y + at.imag * down) - self.middle * self._step

    def in_cells(self, pixels: np.ndarray) -> np.ndarray:
        return np.asarray((pixels - self._origin) * (1 / self._step))

    def in_picture(self, cells: complex) -> complex:
        return self._origin + cells * self._step

    def beyond(self, cells: np.ndarray, blur: float = 0) -> np.ndarray:
        """How many pixels outside the tile each point lies; 0 if over `blur` cells past a cut."""
        apart, mm = cells - self.middle, float(self.fit.raster.scale.plan.tile) / self.side
        pixels = (np.maximum(abs(apart.real), abs(apart.imag)) - self.side / 2) * self.cell
        if self.piece.kept:
            kept, at = polygon_of(*self.piece.on_tile(mm * self.side)), apart[pixels < 0] * mm
            pixels[pixels < 0] *= shapely.contains_xy(kept.buffer(blur * mm), at.real, at.imag)
        return np.asarray(pixels)

    def is_kept(self, area: Area, count: int) -> np.ndarray:
        """At the middles of so many equal parts each way."""
        xs, ys = np.linspace(area[:2], area[2:], 2 * count + 1)[1::2].T
        return np.asarray(self.beyond(xs + 1j * ys[:, None]) < 0)

    def views(self, area: Area) -> list[Image.Image]:
        """Part of the tile, turned back to how it was drawn: as it is seen, and as it should be."""
        corners = [self.in_picture(rectangle(*area)[index]) for index in (0, 3, 2, 1)]
        box = self.fit.picture.clipped(*np.add(bounds(corners), (0, 0, 1, 1)).astype(int))
        quad = [each for at in corners for each in (at.real - box[0], at.imag - box[1])]
        return [it.transform((VIEW, VIEW), Image.Transform.QUAD, quad) for it in self.fit.pair(box)]

    def difference(self, plan: Plan, fault: Difference, x: int, y: int) -> Difference:
        """In the text of `plan`. Columns and rows past the tile's edge are its joints."""
        side, scale, (column, row) = self.side, self.fit.raster.scale, self.piece.place
        middle, size = complex(*np.clip((x + 0.5, y + 0.5), 0, side)), self.cell
        turned = Pose.turn(self.piece.angle // 90).move(2 * x + 1 - side, 2 * y + 1 - side)
        across, down = ((at + side - 1) // 2 for at in turned)
        if fault.kind == "ground":
            across, down, middle, size = 0, 0, self.middle, self.cell * side
        elif fault.kind == "hole":
            pitch = 2 * side * (1 + scale.pixels(scale.plan.joint) / scale.tile)  # in half cells
            place = np.rint(np.divide(turned, pitch) + self.piece.place).astype(int)
            column, row = place.clip(0, np.subtract(plan.floor.size, 1)).tolist()
            across, down, middle = 0, 0, complex(x + 0.5, y + 0.5)
        line, at, text = plan.floor.text_at(column, row, across, down, plan.joint > 0)
        expected, tile = " " if fault.kind == "hole" else text, (column + 1, row + 1)
        found = expected if fault.kind == "ground" else fault.found
        in_text = fault._replace(line=line, column=at, expected=expected, found=found, tile=tile)
        return in_text._replace(marked=(self.in_picture(middle), size))
