"""Measures of colour and contrast, in levels of 255."""

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image

from renderer.art.colors import RGB

Array = NDArray[np.float32]
EDGE = 20  # the least contrast that counts as one
# From RGB to brightness and two hues. Compression blurs hue, so it counts for less.
_TO_YCBCR = [[0.299, 0.587, 0.114], [-0.169, -0.331, 0.5], [0.5, -0.419, -0.081]]
_TO_LEVELS: Array = (np.transpose(_TO_YCBCR) * (1, 0.3, 0.3)).astype(np.float32)


def levels(colors: ArrayLike | Image.Image) -> Array:
    return np.asarray(colors, np.float32) @ _TO_LEVELS


def rgb_of(color: Array) -> RGB:
    red, green, blue = map(round, np.clip(color @ np.linalg.inv(_TO_LEVELS), 0, 255).tolist())
    return red, green, blue


def size_of(colors: Array) -> Array:
    return np.asarray(np.sqrt(np.einsum("...c,...c->...", colors, colors)), np.float32)


def spread(values: np.ndarray, pixels: int = 1, combine: np.ufunc = np.maximum) -> np.ndarray:
    """The greatest within so many pixels each way, unless they are to be combined otherwise."""
    for _ in range(2 * pixels):
        padded = np.concatenate([values[:1], values, values[-1:]])
        pairs = combine(padded[:-1], padded[1:])
        values = combine(pairs[:-1], pairs[1:]).swapaxes(0, 1)
    return values


def smoothed(values: Array) -> Array:
    return np.asarray(spread(values, 1, np.add) / 16)


def contrast(light: np.ndarray, pixels: int = 1) -> np.ndarray:
    return np.asarray(spread(light, pixels) - spread(light, pixels, np.minimum))


def span_of(part: np.ndarray, whole: np.ndarray, plain: float) -> tuple[int, int]:
    """The columns where one picture, stretched, is most like another, and any with strong marks."""
    row, seen = Image.fromarray(part.mean(0, "f")[None] - plain), whole.mean(0, "f") - plain
    runs = (np.array(row.resize((n, 1)))[0] for n in range(len(seen), 0, -1 - len(seen) // 2000))
    alike = max((np.correlate(seen, run / (size_of(run) + 1)) for run in runs), key=np.max)
    start, marked = int(alike.argmax()), np.flatnonzero(np.ptp(whole, 0) >= np.ptp(whole) / 2)
    return min(start, int(marked[0])), max(start + len(seen) - len(alike), int(marked[-1])) + 1
