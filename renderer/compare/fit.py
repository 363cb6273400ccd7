"""What a picture should look like, given how it was made, and the pixels that depart from that."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress

import numpy as np
from PIL import Image, ImageChops, ImageOps

from renderer.art.catalogue import shape_of
from renderer.compare.levels import EDGE, Array, Points, contrast, levels, size_of, smoothed, spread
from renderer.compare.picture import Picture
from renderer.output.masks import Box, cut
from renderer.output.raster import Raster
from renderer.output.scale import DEFAULT_CELL, Scale

PERFECT, GOOD, HOPELESS = 0.002, 0.3, 0.95  # misfits
_FAINT, _STRONG_EDGE = 4, 80  # levels of contrast
ROUNDING = 3.2  # levels that a trip through Display P3 can lose
# Noise goes with a picture's grain: closely in a JPEG, while a WebP has rare, large errors.
_NOISE, _PER_GRAIN_OF_JPEG, _PER_GRAIN = (5, 14), 1.6, 4
_NOISE_PER_PIXEL = 0.5  # of a mark's side, at most, or a comma would pass for a full stop
_AT_STRONG_EDGES = 1.9  # times the noise, in brightness
_STEEPEST = 4000  # points of the patches by which moves are judged
SMALLEST_MARK = 14  # pixels, below which noise could not be told from another character
_LAYERED_SHAPE = 3  # cells that a layer's shape is taken to span
LEAST_ZOOM = 0.1  # below this, a few of the picture's pixels would take a vast drawing
_RIM = 3  # pixels by which the edge of a margin may be misjudged, or blurred into the floor
BLOCK, _PAD = 512, 12  # pixels a side that are measured at once, and that filters need round them


@dataclass(frozen=True, eq=False)
class Fit:
    picture: Picture
    raster: Raster
    resampling: Image.Resampling = Image.Resampling.BICUBIC
    gamma: float = 1  # some programs rescale in linear light
    shift: tuple[float, ...] = (0, 0, 0, 0)  # of the floor's four edges from the picture's

    @cached_property
    def zoom(self) -> tuple[float, ...]:
        size = np.add(self.picture.image.size, self.shift[2:]) - self.shift[:2]
        return tuple((size / self.raster.size).tolist())

    @cached_property
    def smallest_mark(self) -> float:
        """Its side, in the picture's pixels."""
        scale, side = self.raster.scale, self.raster.scale.plan.floor.side
        marks = ((tile, it) for tile in scale.plan.tiles for layer in tile.marks for it in layer)
        read = ((tile, it) for tile, it in marks if len(tile.stack) == 1 or not shape_of(it.char))
        shares = (min(it.width, it.height) / tile.side for tile, it in read)
        return round(scale.tile * self.zoom[0] * min([_LAYERED_SHAPE / side, *shares]), 1)

    def expected(self, box: Box) -> Image.Image:
        return self.picture.flattened(self._drawn(box))

    def _drawn(self, box: Box) -> Image.Image:
        if self.zoom == (1, 1) and not self.picture.margin:
            return self.raster.window(box)
        left, top, right, bottom = (np.subtract(box, self.shift[:2] * 2) / (self.zoom * 2)).tolist()
        (width, height), reach = self.raster.size, 3 / min(1, *self.zoom) + 2  # of the filter
        x0, y0, x1, y1 = map(int, (left - reach, top - reach, right + reach, bottom + reach))
        x, y = max(0, x0), max(0, y0)
        source = self.raster.window((x, y, min(width, x1), min(height, y1)))
        if self.picture.margin:
            border = (x - x0, y - y0, max(x1 - width, 0), max(y1 - height, 0))
            source, x, y = ImageOps.expand(source, border, self.picture.margin), x0, y0
        part = (left - x, top - y, min(right - x, source.width), min(bottom - y, source.height))
        size, source = (box[2] - box[0], box[3] - box[1]), _raised(source, self.gamma)
        return _raised(source.resize(size, self.resampling, part), 1 / self.gamma)

    @cached_property
    def _patches(self) -> list[Image.Image]:
        """One above another: as they are seen, and as they should be."""
        both = (map(source, self.picture.patches) for source in (self.picture.seen, self.expected))
        return [Image.fromarray(np.vstack(list(map(np.asarray, parts)))) for parts in both]

    def misfit(self, pixels: int = 2) -> float:
        """The share of the picture's edges that go unexplained. A shift of colour adds little."""
        (width, height), (across, down) = self.picture.image.size, self.raster.size
        rounding = (across + down) * _RIM * max(1, self.zoom[0])
        is_other_shape = abs(width * down - height * across) > rounding + 0.002 * width * down
        if is_other_shape or width < across * LEAST_ZOOM:
            return np.inf if is_other_shape else 1
        seen, expected = (levels(each.reduce(pixels)) for each in self._patches)
        steps = (np.diff([seen - expected, seen], axis=way) for way in (1, 2))
        wrong, edges = np.add(*(size_of(each).sum(axis=(1, 2)) for each in steps))
        return min(float(wrong / (edges + 1)), 1)

    def agrees(self) -> bool:
        return self.misfit(1) < PERFECT or (self.misfit() < GOOD and not self.in_doubt)

    def at(self, scale: Scale) -> "Fit":
        return replace(self, raster=self.raster.at(scale)).aligned(2)

    def aligned(self, steps: int) -> "Fit":
        """Within a margin, the floor's edges fall between pixels. Gauss-Newton steps find them."""
        if not self.picture.margin or not steps or self.misfit() == np.inf:
            return self
        shift = np.clip(self.shift + self.nudged(np.zeros_like)[1], -_RIM, _RIM)
        return replace(self, shift=tuple(shift.tolist())).aligned(steps - 1)

    def nudged(self, moves: Callable[[Points], Points]) -> tuple[np.ndarray, np.ndarray]:
        """By the slopes: the error that small moves would leave, and the best shift with each."""
        seen, expected = (smoothed(levels(each)[..., 0]) for each in self._patches)
        at = np.hstack([np.mgrid[y0:y1, x0:x1] for x0, y0, x1, y1 in self.picture.patches])
        is_within = contrast(at[0], 2) == 4  # and not where one patch meets the next
        trust = is_within / (spread(abs(expected - seen), 2) + EDGE)  # a wrong cell has little say
        down, across = np.gradient((seen + expected) / 2) * trust
        steep = np.unravel_index(np.hypot(across, down).argsort(None)[-_STEEPEST:], seen.shape)
        slopes, (y, x) = np.array([across[steep], down[steep]]), at[:, *steep] + 0.5
        moved, shares = moves(x + 1j * y), [x, y] / np.reshape(self.picture.image.size, (2, 1))
        left = ((expected - seen) * trust)[steep] - slopes[0] * moved.real - slopes[1] * moved.imag
        by_edge = np.vstack([slopes * (1 - shares), slopes * shares]) * bool(self.picture.margin)
        shifts = np.linalg.solve(by_edge @ by_edge.T + np.eye(4), by_edge @ left.T).T
        return size_of(left - shifts @ by_edge), shifts

    @cached_property
    def is_unchanged(self) -> bool:
        """Only lost colours or ripples beside edges prove compression."""
        if self.zoom != (1, 1) or self.picture.margin or self.picture.loss in ("JPEG", "WebP"):
            return False
        seen, expected = map(levels, self._patches)
        error = size_of(seen - expected)
        is_slight = spread(error, 2) < EDGE
        if self.picture.loss == "palette":
            is_edge = contrast(expected[..., 0]) > 0
            has, needs = (len(each.getcolors(2**20) or ()) for each in self._patches)
            share = 1 if (error <= 2 * EDGE * is_edge).all() else 0.95  # a fault may take a few
            is_rounded = has < share * needs and error[is_slight].any()
            is_full = not self.picture.image.getcolors(250)
            return not (is_full or (is_rounded and self.smallest_mark >= SMALLEST_MARK))
        slopes = np.moveaxis(np.gradient(seen[..., 0]), 0, 2)
        ripples = (spread(slopes > 0) & spread(slopes < 0)).any(axis=2) & is_slight
        on, near, around = (contrast(expected[..., 0], pixels) for pixels in (3, 5, 9))
        least = 1.5 * np.append(ripples[around == 0], 0).mean()  # noise is everywhere
        thirds = np.array_split(ripples[(on == 0) & (near > EDGE)], 3)  # and a mark in one place
        return any(each.sum() <= least * len(each) for each in thirds)

    @cached_property
    def grain(self) -> float:
        """The usual error at edges, which a few wrong cells do not change."""
        seen, expected = map(levels, self._patches)
        fine = size_of(seen - expected - smoothed(seen - expected))
        return float(np.median([0, *fine[contrast(expected[..., 0]) > EDGE]]))

    @cached_property
    def noise(self) -> float:
        """How many levels a colour may be off."""
        if self.is_unchanged:
            return ROUNDING if self.picture.is_converted else 0
        noise = self.grain * (_PER_GRAIN_OF_JPEG if self.picture.loss == "JPEG" else _PER_GRAIN)
        return float(np.clip(min(noise, _NOISE_PER_PIXEL * self.smallest_mark), *_NOISE))

    @cached_property
    def in_doubt(self) -> list[tuple[int, int]]:
        """The corners of the blocks in which anything may depart."""
        across, down = (range(0, side, BLOCK) for side in self.picture.image.size)
        blocks = [(x, y) for y in down for x in across]
        with ThreadPoolExecutor(2) as pool:  # Pillow and numpy let other threads run
            return list(compress(blocks, pool.map(lambda at: self.departures(*at)[2], blocks)))

    def departures(self, left: int, top: int) -> tuple[Points, np.ndarray, bool]:
        """In one block: the pixels' middles, which of them lie in a hole, and if it is in doubt."""
        step, pad = 1 if self.is_unchanged else 2, _PAD if self.noise else 0
        box = self.picture.clipped(left - pad, top - pad, left + BLOCK + pad, top + BLOCK + pad)
        seen, drawn = cut(self.picture.image, box), self._drawn(box)
        alpha = np.asarray(drawn.convert("RGBA").getchannel("A").reduce(step))
        found, expected = (self.picture.flattened(each).reduce(step) for each in (seen, drawn))
        if self.noise:
            error = levels(np.subtract(np.asarray(found), np.asarray(expected), dtype=np.int16))
            error[-1] /= 1 + seen.height % step  # an odd last pixel has none to be averaged with
            error[:, -1] /= 1 + seen.width % step
            if drawn.mode != seen.mode:  # dropping alpha leaves a harsh rim, which JPEG scatters
                error[spread(alpha < 255) & spread(alpha > 0, 4)] = 0
            departs = self._beyond_noise(smoothed(error), expected)
        else:
            departs = np.asarray(ImageChops.difference(found, expected).convert("F")) > 0
            if seen.mode == "RGBA":
                departs |= np.asarray(seen.getchannel("A")) != alpha
            else:  # a half-clear pixel may have been blended with the backdrop, or not
                departs &= alpha % 255 == 0
        x, y = (left - box[0]) // step, (top - box[1]) // step
        ys, xs = np.nonzero(departs[y : y + BLOCK // step, x : x + BLOCK // step])
        if self.picture.margin:  # programs differ in how they blend it with the floor
            at = np.column_stack([xs, ys] * 2) * step + (left + 1, top + 1) * 2 - self.shift
            inward = (at - (0, 0, *self.picture.image.size)) * (1, 1, -1, -1)
            ys, xs = np.compress(inward.min(axis=1) > _RIM * max(1, self.zoom[0] / 2), [ys, xs], 1)
        # Noise averages out, but a ground that is a little off does not.
        tint = self.noise and size_of(levels(found.reduce(16)) - levels(expected.reduce(16))).max()
        points = complex(left, top) + (xs + 0.5 + 1j * (ys + 0.5)) * step
        return points, alpha[ys + y, xs + x] < 255, bool(len(points) or tint > ROUNDING)

    def _beyond_noise(self, error: Array, expected: Image.Image) -> np.ndarray:
        """Compression disturbs brightness beside edges, and smears hue everywhere."""
        if self.is_unchanged:
            return size_of(error) > self.noise
        edges, scale = contrast(np.asarray(expected.convert("L")), 4), self.raster.scale
        light, hue = abs(error[..., 0]), size_of(smoothed(error[..., 1:]))
        allowed = np.interp(edges, (0, _STRONG_EDGE), (1, _AT_STRONG_EDGES))
        joint = scale.pixels(scale.plan.joint) * self.zoom[0]
        if 0 < joint < 1 and scale.cell == DEFAULT_CELL:  # a hairline is seen by its length
            along = np.maximum(*(np.quantile(light, 0.25, way, keepdims=True) for way in (0, 1)))
            allowed[along > _FAINT] = _FAINT / self.noise
        departs = np.maximum(light / allowed, hue) > self.noise
        if departs.any():  # a fault is blurred past its true extent, and has noise of its own
            size = np.maximum(light, hue)
            departs &= (size > 0.75 * spread(size)) & (size > 0.15 * spread(size, 4))
        return np.asarray(departs)


def _raised(image: Image.Image, power: float) -> Image.Image:
    return image if power == 1 else image.point(lambda level: 255 * (level / 255) ** power)
