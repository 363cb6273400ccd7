"""Where a picture departs from what it should look like, pixel by pixel."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property

import numpy as np
from PIL import Image, ImageChops, ImageFilter

from renderer.compare.fit import Fit
from renderer.compare.picture import Array, flattened, levels, size_of
from renderer.output.masks import Box, cut

_BLOCK = 256
_STEP = 4  # pixels that are screened as one
_AROUND = 32
_PAD = 8
# Each is levels of 255, and a share of the contrast nearby. They were measured on JPEGs.
_ANTI_ALIASING = 0.22  # another version of the renderer may shade an edge this much differently
_SMALL_MARK = (7.0, 0.07)  # over 3x3 pixels
_SCREEN = (4.5, 0.04)  # in brightness, over 4x4
_WIDE_SCREEN = (2.6, 0.025)  # over 8x8


class Departures:
    def __init__(self, fit: Fit, is_rounded: bool) -> None:
        self.fit = fit
        self.rounding = 3 if is_rounded else 0
        self.expected = Image.new("RGB", fit.picture.size)
        self.holes = Image.new("1", fit.picture.size) if fit.raster.mode == "RGBA" else None

    @cached_property
    def _edge_errors(self) -> tuple[Array, Array]:
        """At the edges in the fit's patches: the error, or its grain if lossy, and the contrast."""
        errors, contrasts = [], []
        for seen, drawn in self.fit.patches:
            expected = levels(flattened(drawn, self.fit.backdrop))
            contrast, error = _contrast(expected), levels(seen) - expected
            errors.append(size_of(error - (0 if self.is_exact else _mean(error)))[contrast > 20])
            contrasts.append(contrast[contrast > 20])
        return np.concatenate(errors), np.concatenate(contrasts)

    @cached_property
    def is_exact(self) -> bool:
        """Neither rescaled nor compressed: flat areas are flat right up to their edges."""
        flat, still_flat = 0, 0
        for seen, drawn in self.fit.patches if self.fit.is_native else ():
            contrast = _contrast(levels(flattened(drawn, self.fit.backdrop)))
            is_beside_edge = (contrast == 0) & (_spread(contrast) > 0)
            flat += int(is_beside_edge.sum())
            still_flat += int((_contrast(levels(seen))[is_beside_edge] == 0).sum())
        return self.fit.is_native and still_flat >= 0.5 * flat

    @cached_property
    def noise(self) -> float:
        """In an exact picture, the share by which edges may be off; else 1 for a good JPEG."""
        errors, contrasts = self._edge_errors
        if self.is_exact:
            return _ANTI_ALIASING if (errors > 0).sum() > 0.02 * len(errors) else 0
        typical = (
            np.median(errors / (_SMALL_MARK[0] + _SMALL_MARK[1] * contrasts)) if len(errors) else 0
        )
        return float(np.clip(typical * 3, 1, 2.2))

    def blocks(self) -> Iterator[tuple[Box, Array, Array]]:
        """Each block that is in doubt, with its errors, and how far past noise each one is."""
        width, height = self.expected.size
        rows = [(0, top, width, min(top + _BLOCK, height)) for top in range(0, height, _BLOCK)]
        _ = self.noise
        with ThreadPoolExecutor(2) as pool:  # Pillow lets other threads run
            doubtful = [box for boxes in pool.map(self._screen, rows) for box in boxes]
        return ((box, *self._measure(box)) for box in doubtful)

    def _screen(self, row: Box) -> list[Box]:
        """Draw one row of blocks, and quickly pass over those that are surely right."""
        _, top, width, bottom = row
        drawn, seen = self.fit.drawn(row), cut(self.fit.picture, row)
        expected = flattened(drawn, self.fit.backdrop)
        self.expected.paste(expected, row)
        if self.holes:
            self.holes.paste(drawn.getchannel("A").point([255] * 255 + [0], "1"), row)
        if self.is_exact:
            apart = ImageChops.difference(seen, expected)
            if not apart.getbbox():
                return []
            is_off = np.asarray(apart.point([0, *[255] * 255] * 3).reduce(_STEP)).any(axis=2)
        else:
            small, right = (levels(each.reduce(_STEP)) for each in (seen, expected))
            error, contrast = small - right, _contrast(right[..., :1])
            is_off = np.abs(error[..., 0]) > self.noise * (_SCREEN[0] + _SCREEN[1] * contrast)
            wide = size_of(error[1:, 1:] + error[:-1, 1:] + error[1:, :-1] + error[:-1, :-1]) / 4
            is_off[1:, 1:] |= wide > self.noise * (
                _WIDE_SCREEN[0] + _WIDE_SCREEN[1] * contrast[1:, 1:]
            )
        boxes, near = [], _spread(np.asarray(is_off, np.float32))
        for left in range(0, width, _BLOCK):
            ys, xs = np.nonzero(near[:, left // _STEP : (left + _BLOCK) // _STEP])
            if len(xs):  # with room for the whole of a small cell
                x0, y0 = (max(0, int(each.min()) * _STEP - _AROUND) for each in (xs, ys))
                x1, y1 = (min(_BLOCK, int(each.max()) * _STEP + _AROUND) for each in (xs, ys))
                boxes.append((left + x0, top + y0, min(left + x1, width), min(top + y1, bottom)))
        return boxes

    def _measure(self, box: Box) -> tuple[Array, Array]:
        left, top, right, bottom = box
        outer = (left - _PAD, top - _PAD, right + _PAD, bottom + _PAD)
        seen, drawn = cut(self.fit.picture, outer), cut(self.expected, outer)
        expected = levels(drawn)
        error, contrast = levels(seen) - expected, _contrast(expected)
        if self.is_exact:
            off = np.asarray(ImageChops.difference(seen, drawn)).max(axis=2)
            steep = _contrast(np.asarray(drawn, np.float32))
            strength = off / (self.rounding + 0.5 + self.noise * steep)
        else:
            if self.holes:  # dropping a rescaled picture's alpha leaves a fringe round them
                holes = cut(self.holes, outer).convert("L").filter(ImageFilter.BoxBlur(3))
                error[np.asarray(holes) % 255 > 0] = 0
            allowed = _SMALL_MARK[0] + _SMALL_MARK[1] * _spread(_spread(contrast))
            smoothed = _mean(error)
            smoothed[..., 1:] = _mean(_mean(smoothed[..., 1:]))  # JPEG spreads hue further
            strength = size_of(smoothed) / (self.noise * allowed)
        return error[_PAD:-_PAD, _PAD:-_PAD], strength[_PAD:-_PAD, _PAD:-_PAD].astype(np.float32)


def _over_neighbours(values: Array, combine: np.ufunc) -> Array:
    """Over each pixel and the eight around it."""
    for _ in range(2):
        padded = np.concatenate([values[:1], values, values[-1:]])
        values = combine(combine(padded[:-2], padded[1:-1]), padded[2:]).swapaxes(0, 1)
    return values


def _spread(values: Array) -> Array:
    return _over_neighbours(values, np.maximum)


def _mean(values: Array) -> Array:
    return _over_neighbours(values, np.add) / np.float32(9)


def _contrast(colors: Array) -> Array:
    return size_of(_spread(colors) - _over_neighbours(colors, np.minimum))
