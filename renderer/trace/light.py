"""Evening out the light that fell on a tile."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from renderer.trace.cielab import cielab, distance, flat_pixels
from renderer.trace.masks import Mask

DEGREE = 3  # of the light's polynomial: enough for a slope and a vignette, too little for a motif
SAME_INK = 5  # CIELAB: two pixels as close as this are taken for one ink
PAIRS = 20_000
REDUCTION = 4


def in_even_light(picture: Image.Image, face: Mask) -> Image.Image:
    """Divide the picture by the smooth light that best explains how each ink varies.

    Pairs of pixels of one ink differ only by their light. Near pairs give a first estimate,
    under which pairs from further and further apart can be told to be of one ink.
    """
    small = np.asarray(picture.reduce(REDUCTION))
    height, width = small.shape[:2]
    usable = flat_pixels(cielab(small)) & face[::REDUCTION, ::REDUCTION]
    if not usable.any():
        return picture
    pixels = small.reshape(-1, 3)
    brightness = np.log(pixels.mean(axis=1) + 1)
    terms = _polynomials(width, height)
    random = np.random.default_rng(0)
    light = np.ones(len(pixels))
    for reach in (0.1, 0.2, 0.5, 1):
        first = random.choice(np.flatnonzero(usable), PAIRS)
        steps = np.rint(random.uniform(-reach, reach, (2, PAIRS)) * [[height], [width]])
        rows, columns = np.array(np.divmod(first, width)) + steps.astype(int)
        second = np.clip(rows, 0, height - 1) * width + np.clip(columns, 0, width - 1)
        colours = cielab(np.clip(pixels / light[:, None], 0, 255).astype(np.uint8))
        alike = usable.ravel()[second] & (distance(colours[first], colours[second]) < SAME_INK)
        # Noise is a larger share of a dark pixel, so it counts for less.
        weights = alike * pixels[first].mean(axis=1) / 255
        slopes = (terms[first] - terms[second]) * weights[:, None]
        changes = (brightness[first] - brightness[second]) * weights
        # The identity holds at zero what the pairs leave undecided.
        factors = np.linalg.solve(slopes.T @ slopes + np.eye(terms.shape[1]), slopes.T @ changes)
        fitted = terms @ factors
        light = np.exp(fitted - fitted[usable.ravel()].mean())
    field = Image.fromarray(light.reshape(height, width).astype(np.float32))
    gains = np.asarray(field.resize(picture.size, Image.Resampling.BILINEAR))
    even = np.rint(np.asarray(picture) / gains[..., None])
    return Image.fromarray(np.clip(even, 0, 255).astype(np.uint8))


def _polynomials(width: int, height: int) -> NDArray[np.float64]:
    """Tabulate each pixel's powers of x and y, up to the degree."""
    x, y = np.meshgrid(np.linspace(-1, 1, width), np.linspace(-1, 1, height))
    powers = [(i, j) for i in range(DEGREE + 1) for j in range(DEGREE + 1 - i) if i or j]
    return np.stack([(x**i * y**j).ravel() for i, j in powers], axis=1)
