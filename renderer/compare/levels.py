"""How far apart two colours are, in levels of 255."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image

from renderer.art.colors import RGB

Array = NDArray[np.floating[Any]]
# JPEG's own brightness and two hues. It keeps hue more coarsely, so that counts for less.
_TO_YCBCR = [[0.299, 0.587, 0.114], [-0.169, -0.331, 0.5], [0.5, -0.419, -0.081]]
_HUE_WEIGHT = 0.3
_TO_LEVELS: Array = (np.transpose(_TO_YCBCR) * (1, _HUE_WEIGHT, _HUE_WEIGHT)).astype(np.float32)
_TO_RGB = np.linalg.inv(_TO_LEVELS)


def levels(colors: ArrayLike | Image.Image) -> Array:
    """Convert RGB colours to brightness and weighted hues."""
    return np.asarray(colors, np.float32) @ _TO_LEVELS


def rgb_of(color: Array) -> RGB:
    """Convert one colour back to RGB."""
    red, green, blue = map(round, np.clip(color @ _TO_RGB, 0, 255).tolist())
    return red, green, blue


def magnitude(colors: Array) -> Array:
    """Measure each of some differences between colours."""
    return np.asarray(np.sqrt(np.einsum("...c,...c->...", colors, colors)), np.float32)
