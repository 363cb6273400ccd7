"""Amounts of light, as arrays."""

import math
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Levels = NDArray[np.float32]

GAMMA = 2.2  # sRGB's curve is nearly this power


def gain_of(light: Levels) -> Levels:
    """Return what to multiply sRGB levels by, for so much light."""
    gain: Levels = light ** np.float32(1 / GAMMA)
    return gain


def picture_of(bands: Iterable[Levels]) -> Image.Image:
    """Round red, green and blue into a picture."""
    rounded = ((band + 0.5).clip(0, 255).astype(np.uint8) for band in bands)
    return Image.merge("RGB", list(map(Image.fromarray, rounded)))


def blurred(levels: Levels, deviation: float) -> Levels:
    """Blur by a Gaussian, with nothing beyond the edges. Pillow blurs only bytes, which band."""
    rows, columns = levels.shape
    return _bells(rows, deviation) @ levels.astype(np.float32) @ _bells(columns, deviation)


def smoothed(levels: Levels, deviation: float) -> Levels:
    """Blur without darkening the edges."""
    return blurred(levels, deviation) / blurred(np.ones_like(levels), deviation)


def _bells(length: int, deviation: float) -> Levels:
    offsets = (np.arange(length) - np.arange(length)[:, None]) / deviation
    # The tails are cut off, since arithmetic on the very smallest floats is slow.
    bells = np.exp(-(offsets**2) / 2) * (abs(offsets) < 5)
    weights: Levels = (bells / deviation / math.sqrt(math.tau)).astype(np.float32)
    return weights
