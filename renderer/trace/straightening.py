"""Turning four corners in a photograph into an upright tile."""

import math
from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw

from renderer.art.shapes import TileShape
from renderer.output.view.projection import Projection
from renderer.trace.masks import Mask

Size = tuple[int, int]


def size_of(shape: TileShape, longer: int) -> Size:
    """Return even numbers of pixels, in the tile's proportions."""
    scale = longer / 2 / max(shape.width, shape.height)
    return 2 * max(round(shape.width * scale), 4), 2 * max(round(shape.height * scale), 4)


def corners_of(size: Size) -> list[complex]:
    width, height = size
    return [0j, complex(width, 0), complex(width, height), complex(0, height)]


def face_of(shape: TileShape, size: Size, margin: float = 0) -> Mask:
    """Mark the tile within its bounding box, less a margin that is a share of its size."""
    width, height = size
    scale = 1 - 2 * margin
    points = [
        (
            (0.5 + scale * corner.real / shape.size.real) * width - 0.5,
            (0.5 + scale * corner.imag / shape.size.imag) * height - 0.5,
        )
        for corner in shape.outline
    ]
    face = Image.new("1", size)
    ImageDraw.Draw(face).polygon(points, fill=1)
    return np.asarray(face.convert("L")) > 0


def warped(
    picture: Image.Image,
    corners: Sequence[complex],
    size: Size,
    sampling: Image.Resampling = Image.Resampling.BICUBIC,
) -> Image.Image:
    """Stretch what lies within the corners, seen in perspective, over a picture of this size."""
    return Projection.between(corners_of(size), corners).sample(picture, size, sampling)


def straighten(photo: Image.Image, corners: Sequence[complex], size: Size) -> Image.Image:
    """Return the upright tile as RGBA, clear where the photograph does not show it."""
    across = abs(corners[1] - corners[0]) / size[0]
    down = abs(corners[3] - corners[0]) / size[1]
    # A warp takes samples and averages nothing, so a large photograph is made small first.
    factor = max(round(math.sqrt(across * down)), 1)
    small = photo.reduce(factor).convert("RGBA")
    return warped(small, [corner / factor for corner in corners], size)
