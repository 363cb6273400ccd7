"""Where a picture departs from what it should look like, pixel by pixel."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageChops, ImageFilter

from renderer.compare.fit import Fit
from renderer.compare.picture import Array, flattened, levels, size_of
from renderer.output.masks import Box

_BLOCK = 256  # pixels a side that are measured at once
_STEP = 4  # pixels that are screened as one
_AROUND = 32  # pixels measured round those in doubt, to take in the whole of a small cell
_PAD = 8  # pixels that smoothing needs round a block
_EDGE = 20  # levels of contrast
_PROFILE_ROUNDING = 3  # levels that converting from a colour profile may lose
_ANTI_ALIASING = 0.22  # of an edge's contrast, by which another version may shade it differently
_FEW = 12  # steps in doubt; so few are specks, and not another way of shading edges
_WORST_NOISE = 2.2  # times that of a good JPEG
# The noise of a good JPEG, as levels of 255 and a share of the contrast nearby.
_SMALL_MARK = (7.0, 0.07)  # over 3x3 pixels
_SCREEN = (4.5, 0.04)  # in brightness, over 4x4
_WIDE_SCREEN = (2.6, 0.025)  # over 8x8


class Block(NamedTuple):
    box: Box
    error: Array
    strength: Array  # 1 at the limit of noise
    in_hole: np.ndarray


class Departures:
    def __init__(self, fit: Fit) -> None:
        self.fit = fit
        self.rounding = _PROFILE_ROUNDING if fit.picture.info.get("icc_profile") else 0
        patches = [(levels(seen), levels(expected)) for seen, expected in fit.patches]
        self.is_exact = fit.is_native and _is_sharp(patches)
        self.noise = 0 if self.is_exact else _noise(patches)

    def blocks(self) -> Iterator[Block]:
        """Those that are in doubt."""
        tops = range(0, self.fit.picture.height, _BLOCK)
        with ThreadPoolExecutor(2) as pool:  # Pillow lets other threads run
            rows = list(pool.map(self._screen, tops))
        shading = _ANTI_ALIASING if sum(map(np.count_nonzero, rows)) > _FEW else 0
        for top, in_doubt in zip(tops, rows, strict=True):
            for box in _boxes_round(_spread(in_doubt), top):
                yield self._measure(self.fit.clipped(*box), shading)

    def _screen(self, top: int) -> np.ndarray:
        """Which steps in one row of blocks are in doubt. This is quick, and most are not."""
        row = self.fit.clipped(0, top, self.fit.picture.width, top + _BLOCK)
        seen, expected = self.fit.seen(row), self.fit.expected(row)
        if self.is_exact:
            apart = ImageChops.difference(seen, expected)
            if not apart.getbbox():
                return np.zeros((1, 1), bool)
            is_apart = np.asarray(apart.point([0, *[255] * 255] * 3).reduce(_STEP))
            return np.asarray(is_apart.any(axis=2))
        right = levels(expected.reduce(_STEP))
        error, contrast = levels(seen.reduce(_STEP)) - right, _contrast(right[..., :1])
        in_doubt = np.abs(error[..., 0]) > self.noise * _allowed(_SCREEN, contrast)
        wide = size_of(error[1:, 1:] + error[:-1, 1:] + error[1:, :-1] + error[:-1, :-1]) / 4
        in_doubt[1:, 1:] |= wide > self.noise * _allowed(_WIDE_SCREEN, contrast[1:, 1:])
        return np.asarray(in_doubt)

    def _measure(self, box: Box, shading: float) -> Block:
        left, top, right, bottom = box
        outer = self.fit.clipped(left - _PAD, top - _PAD, right + _PAD, bottom + _PAD)
        seen, drawn = self.fit.seen(outer), self.fit.drawn(outer)
        expected = flattened(drawn, self.fit.backdrop)
        holes = drawn.convert("RGBA").getchannel("A").point([255] * 255 + [0])
        error = levels(seen) - levels(expected)
        if self.is_exact:
            apart = np.asarray(ImageChops.difference(seen, expected)).max(axis=2)
            contrast = _contrast(np.asarray(expected, np.float32))
            # The tip of a cusp is faint, so it is judged by the contrast a little further off.
            on_edges = shading * _spread(contrast, _PAD - 1) * (contrast > 0)
            strength = apart / (self.rounding + 0.5 + on_edges)
        else:
            if drawn.mode != self.fit.picture.mode:
                error[_fringe(holes)] = 0
            smoothed = _mean(error)
            smoothed[..., 1:] = _mean(_mean(smoothed[..., 1:]))  # JPEG spreads hue further
            contrast = _spread(_contrast(levels(expected)), 2)
            strength = size_of(smoothed) / (self.noise * _allowed(_SMALL_MARK, contrast))
        inner = np.s_[top - outer[1] : bottom - outer[1], left - outer[0] : right - outer[0]]
        return Block(box, error[inner], strength[inner], np.asarray(holes)[inner] > 0)


def _boxes_round(in_doubt: np.ndarray, top: int) -> Iterator[Box]:
    """At most one in each block of a row."""
    for left in range(0, in_doubt.shape[1] * _STEP, _BLOCK):
        ys, xs = np.nonzero(in_doubt[:, left // _STEP : (left + _BLOCK) // _STEP])
        if len(xs):
            x0, y0 = (max(0, int(each.min()) * _STEP - _AROUND) for each in (xs, ys))
            x1, y1 = (min(_BLOCK, int(each.max()) * _STEP + _AROUND) for each in (xs, ys))
            yield left + x0, top + y0, left + x1, top + y1


def _fringe(holes: Image.Image) -> np.ndarray:
    """Dropping a rescaled picture's alpha leaves a harsh rim, which JPEG scatters into the hole."""
    rim, scatter = (np.asarray(holes.filter(ImageFilter.BoxBlur(by))) % 255 > 0 for by in (3, _PAD))
    return np.asarray(rim | (scatter & (np.asarray(holes) > 0)))


def _is_sharp(patches: list[tuple[Array, Array]]) -> bool:
    """Whether flat areas are flat right up to their edges, as compression never leaves them."""
    flat, still_flat = 0, 0
    for seen, expected in patches:
        contrast = _contrast(expected)
        is_beside_edge = (contrast == 0) & (_spread(contrast) > 0)
        flat += int(is_beside_edge.sum())
        still_flat += int((_contrast(seen)[is_beside_edge] == 0).sum())
    return still_flat >= flat / 2


def _noise(patches: list[tuple[Array, Array]]) -> float:
    """By the grain at edges: 1 for a good JPEG."""
    shares = []
    for seen, expected in patches:
        error, contrast = seen - expected, _contrast(expected)
        grain = size_of(error - _mean(error)) / _allowed(_SMALL_MARK, contrast)
        shares += grain[contrast > _EDGE].tolist()
    return float(np.clip(3 * np.median(shares), 1, _WORST_NOISE)) if shares else 1


def _allowed(noise: tuple[float, float], contrast: Array) -> Array:
    return noise[0] + noise[1] * contrast


def _over_neighbours(values: Array, combine: np.ufunc, times: int = 1) -> Array:
    """Over each pixel and the eight around it."""
    for _ in range(2 * times):
        padded = np.concatenate([values[:1], values, values[-1:]])
        values = combine(combine(padded[:-2], padded[1:-1]), padded[2:]).swapaxes(0, 1)
    return values


def _spread(values: Array, pixels: int = 1) -> Array:
    return _over_neighbours(values, np.maximum, pixels)


def _mean(values: Array) -> Array:
    return _over_neighbours(values, np.add) / np.float32(9)


def _contrast(colors: Array) -> Array:
    return size_of(_spread(colors) - _over_neighbours(colors, np.minimum))
