"""Telling the light in a photograph from the floor that it falls on.

A pattern is all over a floor, and a shadow only on a part. So the floor is seen from above, and
ever larger marks are wiped off it until much of it is smooth. What is left is light.
"""

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from renderer.output.view.light import GAMMA, Levels, blurred
from renderer.output.view.projection import Projection, centres_of

Marks = NDArray[np.bool_]

_CELL_MM = 12  # of the view from above
_MOST_CELLS = 400  # along it
_FURTHEST_MM = 8000  # from the nearest of the floor; the light goes on from there unchanged
_MARK_MM = (40, 70, 110, 170, 250, 350, 480, 660, 900)  # from a joint to the largest tile
_PATCH_MM = 600  # holds an edge of any common tile
_SMOOTH = 0.06  # the most that the light's logarithm changes over two cells, in a smooth patch
_SMOOTH_SHARE = 0.3  # of the patches; the edges of shadows may cross the rest
_FULLY_LIT = 0.8  # the share of the floor that has less than the room's full light
_WHITEST = 0.02  # the share of a picture that is taken for white things
_CLIPPED = 250
_STRONGEST_CAST = 0.4  # blue for red: household bulbs, under a camera that is set for daylight


def white_of(photo: Image.Image) -> Levels:
    """Return how a white thing looks in a room's full light, in linear red, green and blue."""
    pixels = np.asarray(photo).reshape(-1, 3)
    # Windows and lamps are burnt out, and tell nothing.
    unburnt = pixels[pixels.min(axis=1) < _CLIPPED]
    if not unburnt.size:
        return np.ones(3, np.float32)
    whiteness = unburnt.min(axis=1)
    whitest = unburnt[whiteness >= np.quantile(whiteness, 1 - _WHITEST)]
    white: Levels = ((whitest.mean(axis=0, dtype=np.float32) + 1) / 256) ** GAMMA
    return white.clip(_STRONGEST_CAST * float(white.max()), None)


def light_on(photo: Image.Image, is_floor: Marks, to_floor: Projection) -> Levels:
    """Return the light at each pixel of the floor, as a share of the room's full light."""
    places = to_floor.place(centres_of(photo.size))
    nearest = places[is_floor][to_floor.weights(centres_of(photo.size))[is_floor].argmax()]
    within = places[is_floor & (abs(places - nearest) < _FURTHEST_MM)]
    corner = complex(within.real.min(), within.imag.min())
    span = complex(within.real.max(), within.imag.max()) - corner
    cell = max(_CELL_MM, span.real / _MOST_CELLS, span.imag / _MOST_CELLS)
    size = (int(span.real / cell) + 1, int(span.imag / cell) + 1)

    to_photo = Projection.flat(cell, 1j * cell, corner).then(to_floor.inverse())
    grey = _from_above(photo.convert("L"), to_photo, size)
    is_known = _from_above(Image.fromarray(is_floor).convert("L"), to_photo, size) == 255
    if not is_known.any():
        return np.ones(is_floor.shape, np.float32)
    # In logarithms a pattern is as deep in the shade as in the sun.
    logarithms = _without_pattern(GAMMA * np.log(grey + np.float32(4)), is_known, cell)
    light = _between(logarithms, (places - corner) / cell)
    relative: Levels = np.exp(light - np.quantile(light[is_floor], _FULLY_LIT)).astype(np.float32)
    return relative


def _from_above(picture: Image.Image, to_photo: Projection, size: tuple[int, int]) -> Levels:
    finer = Projection.flat(1 / 3, 1j / 3).then(to_photo)
    return np.asarray(finer.sample(picture, (3 * size[0], 3 * size[1])).reduce(3), np.float32)


def _without_pattern(levels: Levels, is_known: Marks, cell: float) -> Levels:
    """Wipe off the smallest marks that leave much of the floor smooth, dark or light ones first."""
    for mark in _MARK_MM:
        reach = max(1, round(mark / cell / 2))
        tries = [sign * _wiped(sign * levels, is_known, reach) for sign in (1, -1)]
        wiped = min(tries, key=lambda each: _steps(each, is_known).mean())
        steepest = _over_squares(_steps(wiped, is_known), round(_PATCH_MM / cell / 2), np.maximum)
        # A wider blur follows a larger mark, and hides more of what is left.
        if np.quantile(steepest[is_known], _SMOOTH_SHARE) < _SMOOTH * math.sqrt(mark / _MARK_MM[0]):
            break
    return _spread(wiped, is_known, reach)


def _wiped(levels: Levels, is_known: Marks, reach: int) -> Levels:
    """Fill in the dark marks that a square does not fit in, and then level the light ones."""
    for sign in (1, -1, -1, 1):
        highest = _over_squares(np.where(is_known, sign * levels, -np.inf), reach, np.maximum)
        levels = np.where(is_known, sign * highest, 0)
    return levels


def _over_squares(levels: Levels, reach: int, combine: Callable[..., Levels]) -> Levels:
    """Take the extreme of the square about each cell, by shifts that double."""
    for _ in range(2):
        done = 0
        while done < reach:
            shift = min(done + 1, reach - done)
            padded = np.pad(levels, ((shift, shift), (0, 0)), mode="edge")
            levels = combine(levels, combine(padded[: -2 * shift], padded[2 * shift :]))
            done += shift
        levels = levels.T
    return levels


def _steps(levels: Levels, is_known: Marks) -> Levels:
    """Return how much the levels change across each cell."""
    highest = _over_squares(np.where(is_known, levels, -np.inf), 1, np.maximum)
    lowest = _over_squares(np.where(is_known, levels, np.inf), 1, np.minimum)
    return np.where(is_known, highest - lowest, 0)


def _spread(levels: Levels, is_known: Marks, reach: int) -> Levels:
    """Blur the known levels among themselves, and carry them on over the rest."""
    weights = is_known.astype(np.float32)
    total = blurred(levels * weights, reach)
    weight = blurred(weights, reach)
    # A far wider blur counts only where the first has nothing to go on.
    faint = 1e-4
    total += faint * blurred(levels * weights, 8 * reach) + faint**2 * levels[is_known].mean()
    weight += faint * blurred(weights, 8 * reach) + faint**2
    return total / weight


def _between(levels: Levels, places: NDArray[np.complex128]) -> Levels:
    """Interpolate among cells. A place beyond them takes the nearest."""
    rows, columns = levels.shape
    padded = np.pad(levels, (0, 1), mode="edge")
    right, column = np.modf((places.real - 0.5).clip(0, columns - 1))
    down, row = np.modf((places.imag - 0.5).clip(0, rows - 1))
    x, y = column.astype(int), row.astype(int)
    upper = padded[y, x] * (1 - right) + padded[y, x + 1] * right
    lower = padded[y + 1, x] * (1 - right) + padded[y + 1, x + 1] * right
    between: Levels = upper * (1 - down) + lower * down
    return between
