"""Colours in CIELAB, where a distance is about the difference that the eye sees."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Floats = NDArray[np.float32]

# From IEC 61966-2-1: sRGB's curve, and its matrix to XYZ, here as shares of the white's.
_LEVELS = np.arange(256) / 255
_LINEAR = np.where(_LEVELS > 0.04045, ((_LEVELS + 0.055) / 1.055) ** 2.4, _LEVELS / 12.92)
_TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])
_TO_SHARES = (_TO_XYZ.T / _TO_XYZ.sum(axis=1)).astype(np.float32)
# From CIE 15.
_KNEE = 6 / 29
_TO_LAB = np.array([[0, 500, 0], [116, -500, 200], [0, 0, -200]], np.float32)


def cielab(picture: Image.Image | NDArray[np.uint8]) -> Floats:
    """Convert sRGB pixels, whose last axis is red, green and blue."""
    shares = _LINEAR.astype(np.float32)[np.asarray(picture)] @ _TO_SHARES
    roots = np.where(shares > _KNEE**3, np.cbrt(shares), shares / (3 * _KNEE**2) + 4 / 29)
    colours: Floats = roots @ _TO_LAB
    colours[..., 0] -= 16
    return colours


def distance(first: Floats, second: Floats) -> Floats:
    difference = first - second
    lengths: Floats = np.sqrt(np.einsum("...c,...c->...", difference, difference))
    return lengths


def distances(colours: Floats, others: Floats) -> Floats:
    """Tabulate how far each of a list of colours is from each of the others."""
    squares = colours @ (-2 * others.T)
    squares += (colours**2).sum(axis=1)[:, None]
    squares += (others**2).sum(axis=1)
    table: Floats = np.sqrt(np.maximum(squares, 0))
    return table


def steepness(colours: Floats, reach: int = 1) -> Floats:
    """Measure how much the colour changes from `reach` pixels before each to as far after."""
    padded = np.pad(colours, ((reach, reach), (reach, reach), (0, 0)), mode="edge")
    across = distance(padded[reach:-reach, 2 * reach :], padded[reach:-reach, : -2 * reach])
    down = distance(padded[2 * reach :, reach:-reach], padded[: -2 * reach, reach:-reach])
    return np.hypot(across, down)


def flat_pixels(colours: Floats) -> NDArray[np.bool_]:
    """Mark the pixels that are on no edge: those not much steeper than the picture's grain."""
    slopes = steepness(colours)
    # A change of 2 is about the least that shows.
    flat: NDArray[np.bool_] = slopes <= 2 + 2 * np.quantile(slopes[::4, ::4], 0.3)
    return flat
