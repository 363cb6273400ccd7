"""A tile's part of the picture, as rows of samples: one row to a cell."""

import math
from collections.abc import Hashable
from functools import lru_cache

import numpy as np
from PIL import Image

from renderer.compare.alphabet import SAMPLING
from renderer.compare.fit import SMALLEST_CELL, SMALLEST_RESCALED_CELL, Fit, too_small
from renderer.compare.pixels import Array, crop, levels
from renderer.floor.grid import Span

_LEAST_VISIBLE = 0.45  # of a cut cell's width and of its height
_LARGEST_MASK = 512
_Shown = tuple[float, float]  # the part of a tile's side that is not cut off


class Sampler:
    """For the tiles that have `side` cells a side."""

    def __init__(self, fit: Fit, side: int) -> None:
        self._fit, self._side = fit, side
        cell = fit.cell_pixels(side)
        self.mask_pixels = round(min(cell, _LARGEST_MASK))
        # A coarser tile among finer ones is resampled when it is drawn.
        self.is_exact = fit.is_exact and cell == self.mask_pixels
        if cell < (SMALLEST_CELL if self.is_exact else SMALLEST_RESCALED_CELL):
            raise too_small(cell)
        self._is_pixel_for_pixel = self.is_exact and cell <= 20
        self.samples = round(cell) if self._is_pixel_for_pixel else min(20, int(cell * 0.8))
        self.weights = lru_cache(maxsize=9)(self._weights)

    def shown(self, span: Span[int]) -> _Shown:
        (start, stop), size = span.kept, self._fit.plan.across.tile
        return start / size, stop / size

    def part(self, x: Span[int], y: Span[int]) -> tuple[Image.Image, Hashable]:
        """The pixels that a tile touches, and a key that only identical parts share."""
        left, top, right, bottom = self._box(x, y)
        outer = (math.floor(left), math.floor(top), math.ceil(right), math.ceil(bottom))
        part = crop(self._fit.picture, outer)
        return part, part.tobytes() if self._fit.is_native else outer

    def cells(self, part: Image.Image, x: Span[int], y: Span[int]) -> Array:
        (left, top, right, bottom), side, samples = self._box(x, y), self._side, self.samples
        box = (left % 1, top % 1, right - math.floor(left), bottom - math.floor(top))
        sampled = levels(part.resize((side * samples,) * 2, SAMPLING, box))
        by_cell = sampled.reshape(side, samples, side, samples, 3).swapaxes(1, 2)
        return by_cell.reshape(side**2, samples**2, 3)

    def _box(self, x: Span[int], y: Span[int]) -> tuple[float, float, float, float]:
        (scale_x, scale_y), size = self._fit.scale, self._fit.plan.across.tile
        left, top = x.origin * scale_x, y.origin * scale_y
        return left, top, left + size * scale_x, top + size * scale_y

    def _weights(self, across: _Shown, down: _Shown) -> Array:
        """How far each sample of each cell can be trusted; none of a cell that is cut off."""
        samples, total = self.samples, self._side * self.samples
        rim = 0 if self._is_pixel_for_pixel else 1  # blurs into the neighbouring cell
        inward = np.minimum(np.arange(samples), np.arange(samples)[::-1])
        # A neighbour's diagonal overshoots into the corners.
        clear = (np.add.outer(inward, inward) > samples // 8 + rim).astype(np.float32)

        def along(start: float, stop: float) -> Array:
            place = np.arange(total).reshape(self._side, samples)
            shown = (place >= start * total + rim - 0.01) & (place + 1 <= stop * total - rim + 0.01)
            enough = shown.mean(axis=1, keepdims=True) >= _LEAST_VISIBLE
            return np.asarray(shown & enough & (inward >= rim), np.float32)

        weights = along(*down)[:, None, :, None] * along(*across)[None, :, None, :] * clear
        weights = weights.reshape(self._side**2, samples**2)
        return np.asarray(weights / np.maximum(weights.sum(axis=1, keepdims=True), 1), np.float32)
