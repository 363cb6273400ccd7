"""Reading the cells of each tile in a picture."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from renderer.art.pose import Pose
from renderer.compare import classify
from renderer.compare.alphabet import Alphabet
from renderer.compare.fit import Fit
from renderer.compare.pixels import Array, color_name, distance, levels
from renderer.compare.report import Kind
from renderer.compare.sampling import Sampler
from renderer.floor.grid import Span
from renderer.output.tiles import masks_for
from renderer.paint.font import load_font
from renderer.paint.style import Style
from renderer.text.rules import RULES, Rules
from renderer.text.tile import Cell, Laid

_SHADES = {"█": 1.0, "▓": 0.75, "▒": 0.5, "░": 0.25}
_SAME_COLOR = 7  # levels apart, for a flat area
_BATCH = 2048
_Places = NDArray[np.intp]


class Fault(NamedTuple):
    x: int
    y: int
    kind: Kind
    found: str | None
    colors: tuple[str, str] | None = None


class Reading(NamedTuple):
    cells: int
    faults: list[Fault]


@dataclass(frozen=True)
class _Expected:
    """A tile's distinct cells, with their masks and inks."""

    tile: Laid
    rows: tuple[str, ...]
    cells: list[Cell]
    at: _Places  # which of them stands in each place
    masks: Array
    inks: Array
    ground: Array
    all_inks: Array  # the palette's too, since a changed character takes its own ink


class CellReader:
    """Reads the tiles that have these `rules` and `side` cells a side."""

    def __init__(self, fit: Fit, style: Style, rules: Rules, side: int, own: str) -> None:
        self._style, self._sampler = style, Sampler(fit, side)
        glyphs = masks_for(load_font(style.font), self._sampler.mask_pixels)
        self._alphabet = Alphabet(glyphs, rules, own, self._sampler.samples)
        self._expected = cache(self._expect)
        self._readings: dict[object, Reading] = {}

    def read(self, tile: Laid, x: Span[int], y: Span[int]) -> Reading:
        sampler = self._sampler
        (part, pixels), shown = sampler.part(x, y), (sampler.shown(x), sampler.shown(y))
        key = (tile, shown, pixels)
        if key not in self._readings:
            weights = sampler.weights(*shown)
            faults = self._faults(self._expected(tile), sampler.cells(part, x, y), weights)
            self._readings[key] = Reading(int(weights.any(axis=1).sum()), list(faults))
        return self._readings[key]

    def _expect(self, tile: Laid) -> _Expected:
        style, cells = self._style, list(dict.fromkeys(cell for row in tile.cells for cell in row))
        index = {cell: number for number, cell in enumerate(cells)}
        inks = [style.ink_rgb(tile.tile, cell.char) for cell in cells]
        return _Expected(
            tile,
            tile.rows,
            cells,
            np.array([index[cell] for row in tile.cells for cell in row]),
            np.stack([self._alphabet.mask(cell.char, cell.pose) for cell in cells]),
            levels(inks),
            levels(style.ground_rgb(tile.tile)),
            levels([*inks, *(style.ink_rgb(tile.tile, char) for char in "b/█●")]),
        )

    def _faults(self, expected: _Expected, cells: Array, weights: Array) -> Iterator[Fault]:
        masks = expected.masks[expected.at]
        ground = _other_ground(expected, cells[:, ::3], masks[:, ::3], weights[:, ::3])
        if ground is not None:
            colors = (color_name(expected.ground), color_name(ground))
            yield Fault(0, 0, "ground", expected.rows[0][0], colors)
            expected = replace(expected, ground=ground)
        cells, inks = cells - expected.ground, expected.inks[expected.at] - expected.ground
        doubtful = np.flatnonzero(classify.misfits(cells, weights, masks, inks) > classify.ROUNDING)
        for start in range(0, len(doubtful), _BATCH):
            places = doubtful[start : start + _BATCH]
            yield from self._judge(expected, places, cells[places], weights[places])

    def _judge(
        self, expected: _Expected, places: _Places, cells: Array, weights: Array
    ) -> Iterator[Fault]:
        tile, at = expected.tile, expected.at[places]
        inks = expected.inks[at] - expected.ground
        better, masks, ink = self._identify(expected, at, cells, weights)
        is_inked = (weights * masks).sum(axis=1) > 0.005
        wrong_ink = is_inked & ~ink.matches(inks)
        fits_nothing = self._fits_nothing(expected, ink, is_inked)
        for row in np.flatnonzero((better >= 0) | wrong_ink | fits_nothing):
            y, x = divmod(int(places[row]), tile.side)
            found = text = expected.rows[y][x]
            if better[row] >= 0:
                found = self._alphabet.name(
                    better[row], _likely_poses(tile, expected.cells[at[row]])
                )
            if found in _SHADES:
                found = self._shade(expected, ink.color[row] * masks[row, 0], text)
            if fits_nothing[row]:
                yield Fault(x, y, "character", None)
            elif found != text or better[row] >= 0:
                yield Fault(x, y, "pose" if found == text else "character", found)
            else:
                wanted, seen = (color_name(c[row] + expected.ground) for c in (inks, ink.color))
                yield Fault(x, y, "ink", text, (wanted, seen))

    def _identify(
        self, expected: _Expected, at: _Places, cells: Array, weights: Array
    ) -> tuple[_Places, Array, classify.Ink]:
        """The template that each cell shows instead (or -1), its mask and its ink."""
        alphabet, blurred = self._alphabet, not self._sampler.is_exact
        masks, contrasts = expected.masks[at], distance(expected.all_inks, expected.ground)
        own_contrast = np.where(masks.any(axis=1), contrasts[at], 255)
        faintest = 0.5 * np.minimum(contrasts[contrasts > 30].min(initial=255), own_contrast)
        likely = (_likely_poses(expected.tile, cell) for cell in expected.cells)
        handicaps = np.stack([alphabet.handicaps(poses) for poses in likely])[at]
        better = classify.better_templates(
            cells, weights, masks, alphabet.templates, handicaps, faintest
        )
        ink = classify.fit_ink(cells, weights, masks, blurred)
        if (better >= 0).any():  # a rival must still win once blur and shift are allowed for
            rivals = np.where(better[:, None] >= 0, alphabet.templates[better], masks)
            rival_ink = classify.fit_ink(cells, weights, rivals, blurred)
            is_too_faint = np.linalg.norm(ink.color, axis=1) < faintest
            better[~(classify.is_clearly_worse(ink.misfit, rival_ink.misfit) | is_too_faint)] = -1
            masks = np.where(better[:, None] >= 0, rivals, masks)
            ink = classify.fit_ink(cells, weights, masks, blurred)
        return better, masks, ink

    def _fits_nothing(
        self, expected: _Expected, ink: classify.Ink, is_inked: NDArray[np.bool_]
    ) -> NDArray[np.bool_]:
        """Noise grows with the tile's contrast. A stray mark is as strong as ink, but local."""
        if self._sampler.is_exact:
            return np.asarray(ink.misfit > 3)
        strongest = distance(expected.all_inks, expected.ground).max()
        own = np.where(is_inked, np.linalg.norm(ink.color, axis=1), 0)
        is_marked = ink.peak > 10 + 0.2 * strongest + 0.25 * own
        return np.asarray(is_marked | (np.sqrt(ink.misfit) > 6 + 0.07 * strongest))

    def _shade(self, expected: _Expected, shown: Array, text: str) -> str:
        """Flat cells have one shape, and differ only in how much of their ink shows."""
        errors = {}
        for char, share in _SHADES.items():
            ink = levels(self._style.ink_rgb(expected.tile.tile, char)) - expected.ground
            errors[char] = float(distance(shown, share * ink))
        nearest = min(errors, key=errors.__getitem__)
        return nearest if errors[nearest] < _SAME_COLOR else text if text in _SHADES else "█"


def _likely_poses(tile: Laid, cell: Cell) -> tuple[Pose, Pose]:
    """A changed character lies as the cell does, or just as the tile does if it never flips."""
    laid = Pose.turn(tile.turns)
    in_pinwheel = (cell.pose ^ laid) & Pose.DIAGONAL
    return (
        (cell.pose, laid)
        if RULES[tile.tile.rules].mirrors("R") or in_pinwheel
        else (laid, cell.pose)
    )


def _other_ground(expected: _Expected, cells: Array, masks: Array, weights: Array) -> Array | None:
    """The colour where no ink should be, if it is neither the ground nor an ink laid over it."""
    bare = cells[(masks == 0) & (weights > 0)]
    if len(bare) <= 0.25 * np.count_nonzero(weights):
        return None
    found = np.median(bare[:: len(bare) // 500 + 1], axis=0).astype(np.float32)
    shades = np.array([0, *_SHADES.values()], np.float32)[:, None, None]
    explained = expected.ground + shades * (expected.all_inks - expected.ground)
    return found if distance(explained, found).min() > _SAME_COLOR else None
