"""Which template a cell shows, and in what ink.

A cell is modelled as ground + ink x mask. Each template is fitted with its ink left free, so that
shape and colour are judged apart. Arrays hold one cell a row; `weights` sum to 1 along a row.
Misfits are mean squares, in levels of 255.
"""

import math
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
    peak: Array  # the second largest error of any sample
    doubt: Array  # how far off each level of `color` could be, judging by the misfit
    hue_lost: Array  # the share of a small mark's hue that compression may have smoothed away

    def matches(self, colors: Array) -> NDArray[np.bool_]:
        off = np.maximum(np.abs(self.color - colors) - self.doubt, 0)
        slack = 0.03 * np.linalg.norm(colors, axis=1)
        hue_slack = slack + self.hue_lost * np.linalg.norm(colors[:, 1:], axis=1)
        hue_off = np.linalg.norm(off[:, 1:], axis=1)
        return np.asarray((off[:, 0] <= 4 + slack) & (hue_off <= 2 + hue_slack))


def misfits(cells: Array, weights: Array, masks: Array, inks: Array) -> Array:
    errors = np.square(cells - masks[:, :, None] * inks[:, None, :])
    return np.asarray((weights[:, None, :] @ errors).sum(axis=(1, 2)), np.float32)


def fit_ink(cells: Array, weights: Array, masks: Array, may_be_blurred: bool) -> Ink:
    """Least squares. Blur and shift are fitted too, or they would pass for a paler ink."""
    basis = _with_distortions(masks) if may_be_blurred else masks[:, None, :]
    weighted = basis * weights[:, None, :]
    # The damping keeps a distortion from standing in for the mask itself.
    damping = np.diag(np.array([_TINY, *[2e-5] * (basis.shape[1] - 1)], np.float32))
    inverse = np.linalg.inv(weighted @ basis.swapaxes(1, 2) + damping)
    amounts = inverse @ (weighted @ cells)
    errors = np.square(cells - basis.swapaxes(1, 2) @ amounts)
    misfit = (weights[:, None, :] @ errors)[:, 0]
    peak = np.sqrt(np.partition(errors.sum(axis=2) * (weights > 0), -2, axis=1)[:, -2])
    coverage = (weights * masks * masks).sum(axis=1) + _TINY
    # Of a sliver, a stronger ink and a wider blur look alike, however well either one fits.
    confusion = np.maximum(np.sqrt(np.abs(inverse[:, 0, 0]) * coverage) - 1, 0)
    doubt = np.sqrt(misfit * np.abs(inverse[:, :1, 0])) + 0.06 * confusion[:, None] * np.abs(
        amounts[:, 0]
    )
    hue_lost = np.minimum(_SMALL_MARK / coverage, 1) ** 2 * may_be_blurred
    return Ink(amounts[:, 0], misfit.sum(axis=1), peak, doubt, hue_lost)


def _with_distortions(masks: Array) -> Array:
    """Each mask, then how it changes when blurred a little, blurred more, and shifted each way."""
    side = math.isqrt(masks.shape[1])
    square, place = masks.reshape(-1, side, side), np.arange(side)
    basis = [square]
    for spread in (0.7, 2):
        blur = np.exp(-0.5 * (np.subtract.outer(place, place) / spread) ** 2).astype(np.float32)
        blur /= blur.sum(axis=1, keepdims=True)
        basis.append(blur @ square @ blur.T - square)
    basis += np.gradient(square, axis=(1, 2))
    return np.stack(basis, axis=1).reshape(len(masks), -1, side**2)


def is_clearly_worse(misfit: Array, than: Array) -> NDArray[np.bool_]:
    return np.asarray(misfit > _CLEARLY_WORSE * than + ROUNDING)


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
    return np.where(is_clearly_worse(own, least), best, -1)
