"""What rescaling and compression do to a picture, and whether they account for its errors."""

from collections.abc import Iterator
from io import BytesIO
from itertools import product

import numpy as np
from PIL import Image, ImageFilter

from renderer.compare.levels import Array, levels, size_of, spread
from renderer.output.masks import Box

JAGGED_WAYS = ["BOX", "NEAREST", "whole BOX"]  # of rescaling, which move an edge by whole pixels
SHARP_WAYS = ["HAMMING", *JAGGED_WAYS, "narrow BILINEAR", "narrow BICUBIC"]
WAYS = [*dict.fromkeys(["BICUBIC", *SHARP_WAYS, *Image.Resampling.__members__, "linear LANCZOS"])]
_QUALITIES = (*range(25, 90, 5), *range(90, 101))  # the finer, the less two of them err alike
_BLURS = [ImageFilter.GaussianBlur(radius) for radius in (0.3, 0.5, 0.7, 1, 2, 4)]
_SHARPENINGS = [ImageFilter.DETAIL(), ImageFilter.SHARPEN(), ImageFilter.UnsharpMask()]
_RETOUCHINGS = [*_BLURS, *_SHARPENINGS, *(ImageFilter.RankFilter(3, rank) for rank in (0, 4, 8))]
_FAULT = 128  # levels of error that are left out, as a wrong cell would outweigh a faint loss
_ALIKE, _TIE = 0.25, 0.01  # the least correlation, and the least lead in it, that is no chance


def rescaled(image: Image.Image, way: str, size: tuple[int, int], box: Box) -> Image.Image:
    manner, _, name = way.rpartition(" ")
    if manner == "linear":  # in its light
        light = rescaled(image.point(lambda level: 255 * (level / 255) ** 2.2), name, size, box)
        return light.point(lambda level: 255 * (level / 255) ** (1 / 2.2))
    if manner == "narrow":  # as OpenCV does not widen a filter to shrink
        return image.transform(size, Image.Transform.EXTENT, box, Image.Resampling[name])
    return image.resize(size, Image.Resampling[name], box, 1 if manner == "whole" else None)


def compressions(image: Image.Image) -> Iterator[Image.Image]:
    for kind, quality in product(("JPEG", "WEBP"), _QUALITIES):
        image.save(file := BytesIO(), kind, quality=quality)
        yield Image.open(file)


def is_loss(seen: Image.Image, own: Image.Image, *losses: Image.Image) -> bool:
    """Whether it strays from `own` more as one of the `losses` does than as any retouching."""
    faults = spread(size_of(levels(seen) - levels(losses[-1]))) > _FAULT
    found = _straying(Image.composite(own, seen, Image.fromarray(faults)), own)
    retouched = np.abs([_straying(own.filter(each), own) @ found for each in _RETOUCHINGS]).max()
    return any(_straying(each, own) @ found > max(retouched + _TIE, _ALIKE) for each in losses)


def _straying(image: Image.Image, own: Image.Image) -> Array:
    """The steps in its error, as a unit vector. Roots let slight ones count."""
    error = levels(image) - levels(own)
    steps = np.concatenate([np.diff(error, axis=way) for way in (0, 1)], axis=None)
    return np.asarray(np.sign(steps) * np.sqrt(abs(steps) / (abs(steps).sum() + 1)))
