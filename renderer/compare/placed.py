"""A piece of tile as it lies in a picture. Cells count from the top left of its tile as drawn."""

import math
from collections.abc import Callable
from functools import cached_property

import numpy as np
import shapely
from numpy.typing import NDArray
from PIL import Image

from renderer.art.outline import rotation
from renderer.compare.fit import Fit
from renderer.floor.plan import Piece
from renderer.output.masks import Box

Points = NDArray[np.complex128]
Mask = NDArray[np.bool_]
Area = tuple[complex, complex]  # its top left and its size, in cells
CORNERS = np.array([0, 1, 1 + 1j, 1j])


def lattice(corner: complex, size: complex, columns: int, rows: int) -> Points:
    """The middles of so many equal parts of a rectangle."""
    across = (np.arange(columns) + 0.5) * size.real / columns
    down = (np.arange(rows) + 0.5) * size.imag / rows
    return np.asarray(corner + across + 1j * down[:, None])


def distance_along_axes(points: Points) -> NDArray[np.float64]:
    return np.asarray(np.maximum(np.abs(points.real), np.abs(points.imag)))


class Placed:
    def __init__(self, piece: Piece, fit: Fit) -> None:
        self.piece, self.side, self._fit = piece, piece.tile.side, fit
        self.cell = fit.tile_pixels / self.side
        self.step = rotation(piece.angle) * self.cell  # in the picture, along a row of cells
        self._middle = self.side / 2 * (1 + 1j)
        self.origin = fit.centre_of(piece) - self._middle * self.step
        self.whole: Area = (0, 2 * self._middle)

    def corners(self, area: Area) -> Points:
        """In the picture."""
        corner, size = area
        in_cells = corner + CORNERS.real * size.real + 1j * CORNERS.imag * size.imag
        return np.asarray(self.origin + in_cells * self.step)

    def bounds(self, area: Area) -> Box:
        """The pixels that it touches."""
        corners = self.corners(area)
        xs, ys = corners.real.tolist(), corners.imag.tolist()
        return self._fit.clipped(int(min(xs)), int(min(ys)), math.ceil(max(xs)), math.ceil(max(ys)))

    def in_cells(self, pixels: Points) -> Points:
        return (pixels - self.origin) * (1 / self.step)

    def beyond(self, cells: Points) -> NDArray[np.float64]:
        """How many pixels outside the uncut tile each point lies."""
        return (distance_along_axes(cells - self._middle) - self.side / 2) * self.cell

    @cached_property
    def _kept(self) -> shapely.Polygon:
        mm = float(self._fit.plan.tile)
        rings = (np.array(ring) * self.side / mm + self._middle for ring in self.piece.on_tile(mm))
        outer, *holes = (np.column_stack([ring.real, ring.imag]) for ring in rings)
        return shapely.Polygon(outer, holes)

    def holds(self, cells: Points, clearance: float = 0) -> Mask:
        """Which points are on what is left of the tile, so many cells clear of any cut."""
        if not self.piece.kept:
            return self.beyond(cells) < 0
        kept = self._kept.buffer(-clearance)
        shapely.prepare(kept)
        return np.asarray(shapely.contains_xy(kept, cells.real, cells.imag))

    def sample(self, source: Callable[[Box], Image.Image], area: Area, pixels: int) -> Image.Image:
        """Part of the tile, turned back to how it was drawn."""
        (corner, size), box = area, self.bounds(area)
        start = self.origin + corner * self.step - complex(*box[:2])
        across, down = self.step * size.real / pixels, 1j * self.step * size.imag / pixels
        matrix = (across.real, down.real, start.real, across.imag, down.imag, start.imag)
        return source(box).transform((pixels, pixels), Image.Transform.AFFINE, matrix)
