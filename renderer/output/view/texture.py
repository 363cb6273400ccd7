"""Seeing a flat picture in perspective, with its far parts averaged so that they do not shimmer."""

import math
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
from PIL import Image

from renderer.art.outline import bounds, rectangle
from renderer.output.raster.boxes import Box, grown, size_of
from renderer.output.view.projection import Projection

_LARGEST_BLOCK = 256  # pixels a side
_SMALLEST_BLOCK = 4
_MOST_DEPTH_RATIO = 1.3  # within a block, so that one sharpness suits all of it
_LEAST_TEXELS = 1.4  # to a pixel, or sampling would blur them
_MOST_SAMPLES = 6  # to a pixel, along the way in which the floor is foreshortened
_THREADS = 4
_FILTER_REACH = 2  # pixels, of a bicubic filter


class Texture:
    """A picture of the floor, and the same at a half, a quarter and so on.

    `placing` takes the floor's millimetres to its pixels. Beyond its edges the floor is clear,
    unless it `repeats`.
    """

    def __init__(self, picture: Image.Image, placing: Projection, repeats: bool) -> None:
        self._placing = placing
        self._repeats = repeats
        self._levels = [picture.convert("RGBA").convert("RGBa")]
        while (last := self._levels[-1]).size != (1, 1):
            half = (math.ceil(last.width / 2), math.ceil(last.height / 2))
            self._levels.append(last.resize(half, Image.Resampling.BILINEAR))

    def seen(self, to_floor: Projection, window: Box) -> Image.Image:
        """Draw a window of a picture whose pixels lie so on the floor, in premultiplied RGBa."""
        picture = Image.new("RGBa", size_of(window))
        to_texels = to_floor.then(self._placing)
        blocks = list(_blocks(to_floor, window))
        with ThreadPoolExecutor(_THREADS) as pool:  # Pillow lets other threads run as it samples
            parts = pool.map(partial(self._block, to_texels), blocks)
            for (left, top, _, _), part in zip(blocks, parts, strict=True):
                picture.paste(part, (left - window[0], top - window[1]))
        return picture

    def _block(self, to_texels: Projection, block: Box) -> Image.Image:
        wider = grown(block, _FILTER_REACH)
        corners = np.array(rectangle(*wider))
        if not _is_short_of_horizon(to_texels, wider):
            return self._horizon(block)

        across, down = (lengths.max() for lengths in to_texels.stretch(corners))
        shrinking = max(1, min(across, down) / _LEAST_TEXELS, max(across, down) / _MOST_SAMPLES)
        number = int(math.log2(shrinking))
        if number >= len(self._levels) - 1:
            return self._horizon(block)
        level = self._levels[number]
        whole = self._levels[0]
        shrink = Projection.flat(level.width / whole.width, 1j * level.height / whole.height)
        to_level = to_texels.then(shrink)

        # A sample for each texel or so: bilinear sampling reads one to each side.
        columns, rows = (max(1, round(each.max())) for each in to_level.stretch(corners))
        left, top, right, bottom = bounds(to_level.place(corners).tolist())
        needed = grown((math.floor(left), math.floor(top), math.ceil(right), math.ceil(bottom)), 1)
        is_off = right < 0 or bottom < 0 or left > level.width or top > level.height
        if is_off and not self._repeats:
            return Image.new("RGBa", size_of(block))
        from_samples = Projection.flat(1 / columns, 1j / rows, corners[0])
        to_part = Projection.flat(origin=-complex(needed[0], needed[1]))
        width, height = size_of(wider)
        sampling = from_samples.then(to_level).then(to_part)
        samples = sampling.sample(self._part(level, needed), (width * columns, height * rows))
        filtered = samples.resize((width, height), Image.Resampling.BICUBIC)
        return filtered.crop(grown((0, 0, width, height), -_FILTER_REACH))

    def _horizon(self, block: Box) -> Image.Image:
        """Return a block that is so far away as to be of one colour, or off the floor."""
        if not self._repeats:
            return Image.new("RGBa", size_of(block))
        return self._levels[-1].resize(size_of(block))

    def _part(self, level: Image.Image, box: Box) -> Image.Image:
        if not self._repeats:
            return level.crop(box)
        left, top, right, bottom = box
        starts_across = range(left - left % level.width, right, level.width)
        starts_down = range(top - top % level.height, bottom, level.height)
        if len(starts_down) > 2:
            row = self._part(level, (left, 0, right, level.height))
            level = row  # so that the pastes add up, and do not multiply
            starts_across = range(left, left + 1)
        part = Image.new("RGBa", size_of(box))
        for y in starts_down:
            for x in starts_across:
                part.paste(level, (x - left, y - top))
        return part


def _is_short_of_horizon(projection: Projection, box: Box) -> bool:
    """Tell whether a box is further from the horizon than it is deep."""
    weights = projection.weights(np.array(rectangle(*box)))
    return bool(weights.min() > weights.max() / 2 > 0)


def _blocks(to_floor: Projection, box: Box) -> Iterator[Box]:
    """Part a box into blocks that each lie at much the same depth, leaving out the sky."""
    weights = to_floor.weights(np.array(rectangle(*box)))
    if weights.max() <= 0:
        return
    left, top, right, bottom = box
    width, height = size_of(box)
    is_even = weights.max() <= _MOST_DEPTH_RATIO * weights.min()
    if max(width, height) > _LARGEST_BLOCK:
        is_parted_across = width > height
    else:
        is_parted_across = abs(weights[1] - weights[0]) > abs(weights[3] - weights[0])
        if is_even or (width if is_parted_across else height) <= _SMALLEST_BLOCK:
            yield box
            return
    if is_parted_across:
        yield from _blocks(to_floor, (left, top, left + width // 2, bottom))
        yield from _blocks(to_floor, (left + width // 2, top, right, bottom))
    else:
        yield from _blocks(to_floor, (left, top, right, top + height // 2))
        yield from _blocks(to_floor, (left, top + height // 2, right, bottom))
