"""Which template a cell shows, and in what ink.

A cell is modelled as ground + ink x mask. Each template is fitted with its ink left free, so that
shape and colour are judged apart. Arrays hold one cell a row; `weights` sum to 1 along a row.
Misfits are mean squares, in levels of 255.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from renderer.compare.pixels import Array

ROUNDING = 0.5  # a misfit this small is no evidence of anything
_CLEARLY_WORSE = 1.3  # than the best template, before the expected one is rejected
_SMALL_MARK = 0.015  # of a cell: about a full stop
_TINY = np.float32(1e-6)


class Ink(NamedTuple):
    """The ink that best explains each cell, given its mask."""

    color: Array  # less the ground
    misfit: Array
    brightness_error: Array  # how far off `color` could be, judging by the misfit
    hue_error: Array
    hue_lost: Array  # the share of a small mark's hue that compression may have smoothed away

    def matches(self, colors: Array) -> NDArray[np.bool_]:
        off = self.color - colors
        slack = 0.03 * np.linalg.norm(colors, axis=-1)
        bright = np.abs(off[..., 0]) <= 4 + slack + 2 * self.brightness_error
        slack += self.hue_lost * np.linalg.norm(colors[..., 1:], axis=-1)
        hue = np.linalg.norm(off[..., 1:], axis=-1) <= 2 + slack + 2 * self.hue_error
        return np.asarray(bright & hue)


def misfits(cells: Array, weights: Array, masks: Array, inks: Array) -> Array:
    """For each cell, and each of the three levels."""
    errors = np.square(cells - masks[:, :, None] * inks[:, None, :])
    return np.asarray((weights[:, None, :] @ errors)[:, 0], np.float32)


def fit_ink(cells: Array, weights: Array, masks: Array) -> Ink:
    coverage = (weights * masks * masks).sum(axis=1) + _TINY
    color = ((weights * masks)[:, None, :] @ cells)[:, 0] / coverage[:, None]
    misfit = misfits(cells, weights, masks, color)
    brightness, hue = (np.sqrt(part / coverage) for part in (misfit[:, 0], misfit[:, 1:].sum(1)))
    total = misfit.sum(axis=1)
    hue_lost = np.minimum(_SMALL_MARK / coverage, 1) * (total > ROUNDING / 4)
    return Ink(color, total, brightness, hue, hue_lost)


def better_templates(
    cells: Array,
    weights: Array,
    expected: Array,
    templates: Array,
    handicaps: Array,
    faintest: Array,
) -> NDArray[np.intp]:
    """The template that fits clearly better than the `expected` mask, or -1.

    No ink is taken to be weaker than `faintest`, or noise in a blank would pass for a character.
    """
    strength = weights * np.linalg.norm(cells, axis=2)
    direction = (strength[:, None, :] @ cells)[:, 0]
    direction /= np.linalg.norm(direction, axis=1, keepdims=True) + _TINY
    inked = (cells @ direction[:, :, None])[:, :, 0]
    weighted = weights * inked
    energy = (weighted * inked).sum(axis=1, keepdims=True)

    def misfit(overlap: Array, coverage: Array) -> Array:
        gain = np.maximum(overlap / (coverage + _TINY), faintest[:, None])
        return np.asarray(np.maximum(energy - gain * (2 * overlap - gain * coverage), 0) + 0.1)

    is_uncut = bool((weights == weights[0]).all())
    coverages = (weights[:1] if is_uncut else weights) @ np.square(templates).T
    every = misfit(weighted @ templates.T, coverages)
    own = misfit(
        (weighted * expected).sum(axis=1, keepdims=True),
        (weights * expected * expected).sum(axis=1, keepdims=True),
    )[:, 0]
    every *= handicaps
    best = every.argmin(axis=1)
    least = every[np.arange(len(best)), best]
    return np.where(own > _CLEARLY_WORSE * least + ROUNDING, best, -1)
