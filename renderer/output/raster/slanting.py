"""A tile's picture on the slant, in the middle of a square that is `extent` pixels a side."""

import math
from collections.abc import Callable

from PIL import Image

from renderer.art.outline import bounds, rectangle, rotation
from renderer.output.raster.masks import Box

_SPARE = 2  # pixels


def slanted(picture: Image.Image, extent: int, samples: int) -> Image.Image:
    """The whole of it, at 45 degrees. The picture has so many `samples` to a pixel."""
    padded, cos = _carried_out(picture, _SPARE * samples), math.sqrt(0.5)
    side, middle = extent * samples, padded.width / 2
    turn = (cos, cos, middle - cos * side, -cos, cos, middle)
    return padded.transform((side, side), Image.Transform.AFFINE, turn, Image.Resampling.BILINEAR)


def slanted_part(
    part_of: Callable[[Box], Image.Image], side: int, extent: int, angle: int, box: Box
) -> Image.Image:
    """A box that reaches the tile, for which only the part of the tile beneath it is drawn."""
    back, half = rotation(-angle), (1 + 1j) / 2
    corners = [(at - extent * half) * back + side * half for at in rectangle(*box)]
    left, top, right, bottom = map(round, bounds(corners))
    left, top = (min(max(at - _SPARE, 0), side - 1) for at in (left, top))
    right, bottom = (min(max(at + _SPARE, 1), side) for at in (right, bottom))
    padded = _carried_out(part_of((left, top, right, bottom)), _SPARE)
    start = corners[0] - complex(left - _SPARE, top - _SPARE)
    turn = (back.real, -back.imag, start.real, back.imag, back.real, start.imag)
    size = (box[2] - box[0], box[3] - box[1])
    return padded.transform(size, Image.Transform.AFFINE, turn, Image.Resampling.BILINEAR)


def _carried_out(picture: Image.Image, spare: int) -> Image.Image:
    """With its edges carried a little way out, so that none comes out dark."""
    size = (picture.width + 2 * spare, picture.height + 2 * spare)
    padded = picture.resize(size, Image.Resampling.NEAREST)
    padded.paste(picture, (spare, spare))
    return padded
