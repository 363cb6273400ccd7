"""What a picture should look like, given how it was made, and the pixels that depart from that."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from PIL import Image, ImageChops

from renderer.compare.picture import Array, Picture, Points, levels, size_of
from renderer.output.masks import Box, cut
from renderer.output.raster import Raster

_EDGE, _STRONG_EDGE = 20, 80  # levels of contrast
ROUNDING = 3.2  # levels that a trip through Display P3 can lose
# A good JPEG's noise is 5 levels; a poorer one's goes with its grain, up to a limit.
_NOISE, _NOISE_PER_GRAIN = (5, 12), 1.25
_IN_FLAT_PARTS, _AT_STRONG_EDGES = 0.7, 1.9  # times that, in brightness
_LEAST_ZOOM = 0.1  # below this, a few of the picture's pixels would take a vast drawing
BLOCK, _PAD = 512, 12  # pixels a side that are measured at once, and that filters need round them


@dataclass(frozen=True, eq=False)
class Fit:
    picture: Picture
    raster: Raster
    resampling: Image.Resampling = Image.Resampling.BICUBIC
    gamma: float = 1  # some programs rescale in linear light

    @cached_property
    def zoom(self) -> tuple[float, float]:
        (width, height), (across, down) = self.picture.image.size, self.raster.size
        return width / across, height / down

    def expected(self, box: Box) -> Image.Image:
        return self.picture.flattened(self._drawn(box))

    def _drawn(self, box: Box) -> Image.Image:
        if self.zoom == (1, 1):
            return self.raster.window(box)
        left, top, right, bottom = np.divide(box, self.zoom * 2).tolist()
        (width, height), reach = self.raster.size, 3 / min(1, *self.zoom) + 1  # of the filter
        x, y = max(0, math.floor(left - reach)), max(0, math.floor(top - reach))
        far = (min(width, math.ceil(right + reach)), min(height, math.ceil(bottom + reach)))
        source = _raised(self.raster.window((x, y, *far)), self.gamma)
        part = (left - x, top - y, min(right - x, source.width), min(bottom - y, source.height))
        resized = source.resize((box[2] - box[0], box[3] - box[1]), self.resampling, part)
        return _raised(resized, 1 / self.gamma)

    @cached_property
    def _patches(self) -> list[Image.Image]:
        """One above another: as they are seen, and as they should be."""
        both = (map(source, self.picture.patches) for source in (self.picture.seen, self.expected))
        return [Image.fromarray(np.vstack(list(map(np.asarray, parts)))) for parts in both]

    @cached_property
    def misfit(self) -> float:
        """The share of the picture's edges that go unexplained. A shift of colour adds little."""
        (width, height), (across, down) = self.picture.image.size, self.raster.size
        if abs(width * down - height * across) > across + down + 0.002 * width * down:
            return math.inf  # it has another shape
        if width < across * _LEAST_ZOOM:
            return 1
        seen, expected = (levels(each.reduce(2)) for each in self._patches)
        steps = (np.diff([seen - expected, seen], axis=way) for way in (1, 2))
        wrong, edges = np.add(*(size_of(each).sum(axis=(1, 2)) for each in steps))
        return min(float(wrong / (edges + 1)), 1)

    @cached_property
    def is_unchanged(self) -> bool:
        """Noise is no proof of compression, or adding some would buy a picture an allowance.

        The proof is that something has been lost: colours, or the finest detail of the hues.
        """
        if self.zoom != (1, 1) or self.picture.is_lossy:
            return False
        seen, expected = map(levels, self._patches)
        has, needs = (len(each.getcolors(2**20) or ()) for each in self._patches)
        if self.picture.is_indexed and has < 0.95 * needs:
            error = size_of(seen - expected)
            return bool(np.median(error[error > 0]) >= _EDGE)  # or else its colours were rounded
        edges = _contrast(seen[..., 0])
        beside_edges = edges[(edges < _EDGE) & (_spread(edges) >= _EDGE)]
        is_crisp = 2 * np.count_nonzero(beside_edges) <= beside_edges.size
        kept, fine = (np.diff(np.diff(each[..., 1:], 2, 0), 2, 1) for each in (seen, expected))
        return bool(is_crisp or np.vdot(kept, fine) >= 0.8 * np.vdot(fine, fine) - 1)

    @cached_property
    def grain(self) -> float:
        """The usual error at edges, which a few wrong cells do not change."""
        seen, expected = map(levels, self._patches)
        fine = size_of(seen - expected - _smoothed(seen - expected))
        return float(np.median([0, *fine[_contrast(expected[..., 0]) > _EDGE]]))

    @cached_property
    def noise(self) -> float:
        """How many levels a colour may be off."""
        if self.is_unchanged:
            return ROUNDING if self.picture.is_converted else 0
        return float(np.clip(_NOISE_PER_GRAIN * self.grain, *_NOISE))

    def departures(self, left: int, top: int) -> tuple[Points, np.ndarray, bool]:
        """In one block: the pixels' middles, which of them lie in a hole, and if it is in doubt."""
        step, pad = 1 if self.is_unchanged else 2, _PAD if self.noise else 0
        box = self.picture.clipped(left - pad, top - pad, left + BLOCK + pad, top + BLOCK + pad)
        seen, drawn = cut(self.picture.image, box), self._drawn(box)
        alpha = np.asarray(drawn.convert("RGBA").getchannel("A").reduce(step))
        found, expected = (self.picture.flattened(each).reduce(step) for each in (seen, drawn))
        if self.noise:
            error = levels(np.subtract(np.asarray(found), np.asarray(expected), dtype=np.int16))
            if drawn.mode != seen.mode:  # dropping alpha leaves a harsh rim, which JPEG scatters
                error[_spread(alpha < 255) & _spread(alpha > 0, 4)] = 0
            departs = self._beyond_noise(_smoothed(error), expected)
        else:
            departs = np.asarray(ImageChops.difference(found, expected).convert("F")) > 0
            if seen.mode == "RGBA":
                departs |= np.asarray(seen.getchannel("A")) != alpha
            else:  # a half-clear pixel may have been blended with the backdrop, or not
                departs &= alpha % 255 == 0
        x, y = (left - box[0]) // step, (top - box[1]) // step
        ys, xs = np.nonzero(departs[y : y + BLOCK // step, x : x + BLOCK // step])
        # Noise averages out, but a ground that is a little off does not.
        tint = self.noise and size_of(levels(found.reduce(16)) - levels(expected.reduce(16))).max()
        points = complex(left, top) + (xs + 0.5 + 1j * (ys + 0.5)) * step
        return points, alpha[ys + y, xs + x] < 255, bool(len(points) or tint > ROUNDING)

    def _beyond_noise(self, error: Array, expected: Image.Image) -> np.ndarray:
        """Compression disturbs brightness beside edges, and smears hue everywhere."""
        if self.is_unchanged:
            return size_of(error) > self.noise
        edges = _contrast(np.asarray(expected.convert("L")), 4)
        light, hue = abs(error[..., 0]), size_of(_smoothed(error[..., 1:]))
        allowed = np.interp(edges, (0, _STRONG_EDGE), (_IN_FLAT_PARTS, _AT_STRONG_EDGES))
        departs = np.maximum(light / allowed, hue) > self.noise
        if departs.any():  # a fault is blurred past its true extent, and has noise of its own
            size = np.maximum(light, hue)
            departs &= (size > 0.75 * _spread(size)) & (size > 0.15 * _spread(size, 4))
        return np.asarray(departs)


def _raised(image: Image.Image, power: float) -> Image.Image:
    return image if power == 1 else image.point(lambda level: 255 * (level / 255) ** power)


def _spread(values: np.ndarray, pixels: int = 1, combine: np.ufunc = np.maximum) -> np.ndarray:
    """The greatest within so many pixels each way, unless they are to be combined otherwise."""
    for _ in range(2 * pixels):
        padded = np.concatenate([values[:1], values, values[-1:]])
        pairs = combine(padded[:-1], padded[1:])
        values = combine(pairs[:-1], pairs[1:]).swapaxes(0, 1)
    return values


def _smoothed(values: Array) -> Array:
    return np.asarray(_spread(values, 1, np.add) / 16)


def _contrast(light: np.ndarray, pixels: int = 1) -> np.ndarray:
    return np.asarray(_spread(light, pixels) - _spread(light, pixels, np.minimum))
