"""What a picture should look like, given how it was made, and the pixels that depart from that."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import product

import numpy as np
from PIL import Image
from PIL.ImageChops import darker, lighter

from renderer.art.catalogue import shape_of
from renderer.compare.levels import EDGE, Array, contrast, levels, size_of, smoothed, spread
from renderer.compare.losses import JAGGED_WAYS, compressions, is_loss, rescaled
from renderer.compare.picture import Picture
from renderer.output.masks import Box
from renderer.output.raster import Raster

PERFECT, GOOD, HOPELESS = 0.002, 0.3, 0.95  # misfits
_FAINT, _STRONG_EDGE = 4.5, 80  # levels of contrast
ROUNDING = 3.2  # levels that a trip through Display P3 can lose
# Noise goes with a picture's grain: closely in a JPEG, while a WebP has rare, large errors.
_NOISE, _PER_GRAIN_OF_JPEG, _PER_GRAIN = (5, 14), 1.55, 4
_NOISE_PER_PIXEL = 0.5  # of a mark's side, at most, or a comma would pass for a full stop
_AT_STRONG_EDGES = 1.9  # times the noise, in brightness
SMALLEST_MARK = 14  # pixels, below which noise could not be told from another character
_LAYERED_SHAPE = 3  # cells that a layer's shape is taken to span
_LEAST_ZOOM = 0.1  # below this, a few of the picture's pixels would take a vast drawing
BLOCK, _PAD = 512, 12  # pixels a side that are measured at once, and that filters need round them


@dataclass(frozen=True, eq=False)
class Fit:
    picture: Picture
    raster: Raster
    shift: tuple[float, ...] = (0, 0, 0, 0)  # of the floor's four edges from the picture's
    way: str = "BICUBIC"  # in which it was rescaled: one of WAYS
    slack: float = 0  # pixels by which an edge may be out, where rounding cannot be reproduced

    @cached_property
    def zoom(self) -> tuple[float, ...]:
        size = np.add(self.picture.size, self.shift[2:]) - self.shift[:2]
        return tuple((size / self.raster.size).tolist())

    @cached_property
    def smallest_mark(self) -> float:
        """Its side, in the picture's pixels."""
        scale, side = self.raster.scale, self.raster.scale.plan.floor.side
        marks = ((tile, it) for tile in scale.plan.tiles for layer in tile.marks for it in layer)
        read = ((tile, it) for tile, it in marks if len(tile.stack) == 1 or not shape_of(it.char))
        shares = (min(it.width, it.height) / tile.side for tile, it in read)
        return round(scale.tile * self.zoom[0] * min([_LAYERED_SHAPE / side, *shares]), 1)

    def pair(self, box: Box) -> list[Image.Image]:
        """A part as it is seen, and as it should be."""
        return [self.picture.flattened(it) for it in (self.picture.part(box), self._drawn(box))]

    def _drawn(self, box: Box, slip: tuple[float, ...] = (0, 0)) -> Image.Image:
        part = ((np.subtract(box, self.shift[:2] * 2) + slip * 2) / (self.zoom * 2)).round(6)
        if (part == box).all():
            return self.raster.window(box)
        reach = 3 / min(1, *self.zoom) + 2  # of the filter, which stops at the floor's edge
        start = np.floor(np.minimum(part[:2], np.maximum(part[:2] - reach, 0))).astype(int)
        stop = np.ceil(np.maximum(part[2:], np.minimum(part[2:] + reach, self.raster.size)))
        size, within = (box[2] - box[0], box[3] - box[1]), tuple(part - np.tile(start, 2))
        return rescaled(self.raster.window((*start, *stop.astype(int))), self.way, size, within)

    @cached_property
    def _patches(self) -> list[Image.Image]:
        """Their pairs, one above another."""
        both = zip(*map(self.pair, self.picture.patches), strict=True)
        return [Image.fromarray(np.vstack(list(map(np.asarray, parts)))) for parts in both]

    def misfit(self, pixels: int = 2) -> float:
        """The share of the picture's edges that go unexplained. A shift of colour adds little."""
        across, down = np.divide(self.picture.size, self.raster.size)
        rounding = np.divide(3, self.raster.size).sum() * max(1, across)  # of 3 pixels a side
        if (is_askew := abs(across - down) > rounding + 0.002 * across) or across < _LEAST_ZOOM:
            return np.inf if is_askew else 1
        seen, expected = (levels(each.reduce(pixels)) for each in self._patches)
        steps = (np.diff([seen - expected, seen], axis=way) for way in (1, 2))
        wrong, edges = np.add(*(size_of(each).sum(axis=(1, 2)) for each in steps))
        return min(float(wrong / (edges + 1)), 1)

    def is_settled(self) -> bool:
        """Whether the picture agrees, but for a few faults that no slip of an edge explains."""
        few = 0.05 * self.picture.size[0] * self.picture.size[1] / BLOCK**2  # blocks
        is_near = self.misfit() < GOOD * min(1 + self.slack, 2) and len(self.in_doubt) <= few
        return is_near and all(self.departures(*at, slip=1) for at in self.in_doubt)

    @cached_property
    def is_intact(self) -> bool:
        """Only lost colours prove compression, or errors like those that compressing it gives."""
        if self.zoom != (1, 1) or self.picture.rim or self.picture.loss in ("JPEG", "WebP"):
            return False
        if self.picture.loss == "palette":
            return not self._has_lost_colours()
        seen, own = self.pair(self.picture.sample)
        return not (self.grain and is_loss(seen, own, *compressions(own)))

    def _has_lost_colours(self) -> bool:
        seen, own = map(levels, self._patches)
        error, at_edges = size_of(seen - own), contrast(own[..., 0]) > 0
        has, needs = (len(each.getcolors(2**20) or ()) for each in self._patches)
        share = 1 if (error <= 2 * EDGE * at_edges).all() else 0.95  # a fault may take a few
        is_rounded = has < share * needs and error[spread(error, 2) < EDGE].any()
        is_full = not self.picture.image.getcolors(250)
        return is_full or bool(is_rounded and self.smallest_mark >= SMALLEST_MARK)

    @cached_property
    def grain(self) -> float:
        """The usual error at edges, which a few wrong cells do not change."""
        seen, expected = map(levels, self._patches)
        fine = size_of(seen - expected - smoothed(seen - expected))
        return float(np.median([0, *fine[contrast(expected[..., 0]) > EDGE]]))

    @cached_property
    def bias(self) -> float:
        """Rounding moves edges either way and leaves none; a heavier line moves all one way."""
        seen, expected = (levels(each)[..., 0] for each in self._patches)
        return abs(float(np.median([0, *smoothed(seen - expected)[contrast(expected) > EDGE]])))

    @cached_property
    def noise(self) -> float:
        """How many levels a colour may be off."""
        if self.is_intact:
            return ROUNDING if self.picture.is_converted else 0
        grain = self.grain + min(self.bias, self.grain) / 3  # pure white or black clips one side
        noise = grain * (_PER_GRAIN_OF_JPEG if self.picture.loss == "JPEG" else _PER_GRAIN)
        return float(np.clip(min(noise, _NOISE_PER_PIXEL * self.smallest_mark), *_NOISE))

    @cached_property
    def in_doubt(self) -> dict[tuple[int, int], int]:
        """The corners of the blocks in which anything may depart, and how many pixels do."""
        left, top, right, bottom = self.picture.clipped(0, 0, *self.picture.size)
        blocks = [(x, y) for y in range(top, bottom, BLOCK) for x in range(left, right, BLOCK)]
        with ThreadPoolExecutor(2) as pool:  # Pillow and numpy let other threads run
            found = zip(blocks, pool.map(lambda at: self.departures(*at), blocks), strict=True)
            return {at: len(departing[0]) for at, departing in found if departing}

    def departures(self, left: int, top: int, slip: float = 0) -> tuple[np.ndarray, ...] | None:
        """If a block is in doubt: the middles of its pixels that depart, and which are in holes."""
        step, pad = 1 if self.is_intact else 2, _PAD if self.noise else 0
        box = self.picture.clipped(left - pad, top - pad, left + BLOCK + pad, top + BLOCK + pad)
        slips = product((0, -slip, slip) if slip else (0,), repeat=2)
        seen, drawn = self.picture.part(box), [self._drawn(box, by) for by in slips]
        if seen == drawn[0]:
            return None
        alpha = np.asarray(drawn[0].convert("RGBA").getchannel("A").reduce(step))
        early, late = (1, step) if self.way in JAGGED_WAYS else (step, 1)  # pixels slip singly
        found, *ways = (self.picture.flattened(each).reduce(early) for each in (seen, *drawn))
        nearest = darker(lighter(found, reduce(darker, ways)), reduce(lighter, ways)).reduce(late)
        error = levels(np.asarray(found.reduce(late), np.int16) - np.asarray(nearest))
        if drawn[0].mode != seen.mode:  # dropping alpha leaves a harsh rim, which JPEG scatters
            error[spread(alpha < 255, min(pad, 1)) & spread(alpha > 0, min(pad, 4))] = 0
        error[-1] /= 1 + seen.height % step  # an odd last pixel has none to be averaged with
        error[:, -1] /= 1 + seen.width % step
        departs = self._beyond_noise(error, nearest)
        if seen.mode == "RGBA" and not self.noise:
            departs |= np.asarray(seen.getchannel("A")) != alpha
        x, y = (left - box[0]) // step, (top - box[1]) // step
        ys, xs = np.nonzero(departs[y : y + BLOCK // step, x : x + BLOCK // step])
        # Noise averages out, but a ground that is a little off does not.
        means = levels(found.reduce(16 * late)), levels(nearest.reduce(16))
        is_in_doubt = bool(len(xs) or (pad and size_of(np.subtract(*means)).max() > ROUNDING))
        if is_in_doubt and slip < self.slack:  # which is nine times the work
            return self.departures(left, top, self.slack)
        points = complex(left, top) + (xs + 0.5 + 1j * (ys + 0.5)) * step
        return (points, alpha[ys + y, xs + x] < 255) if is_in_doubt else None

    def _beyond_noise(self, error: Array, expected: Image.Image) -> np.ndarray:
        """Compression disturbs brightness beside edges, and smears hue everywhere."""
        error, scale = smoothed(error) if self.noise else error, self.raster.scale
        if self.is_intact:
            return size_of(error) > self.noise
        edges = contrast(np.asarray(expected.convert("L")), 4)
        light, hue = abs(error[..., 0]), size_of(smoothed(error[..., 1:]))
        allowed = np.interp(edges, (0, _STRONG_EDGE), (1, _AT_STRONG_EDGES))
        if 0 < scale.pixels(scale.plan.joint) * self.zoom[0] < 1 and not self.slack:
            along = np.maximum(*(np.quantile(light, 0.25, way, keepdims=True) for way in (0, 1)))
            allowed[along > _FAINT] = _FAINT / self.noise  # a hairline is seen by its length
        departs = np.maximum(light / allowed, hue / np.sqrt(allowed)) > self.noise
        if departs.any():  # a fault is blurred past its true extent, and has noise of its own
            size = np.maximum(light, hue)
            departs &= (size > 0.75 * spread(size)) & (size > 0.15 * spread(size, 4))
        return np.asarray(departs)
