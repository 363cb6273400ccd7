"""Reading the cells of each tile in a picture."""

import math
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from renderer.compare import classify
from renderer.compare.alphabet import SAMPLING, Alphabet
from renderer.compare.fit import SMALLEST_CELL, SMALLEST_RESCALED_CELL, Fit, too_small
from renderer.compare.pixels import Array, color_name, crop, distance, levels
from renderer.compare.report import Kind
from renderer.image.font import load_font
from renderer.image.raster import glyphs_for
from renderer.plan.geometry import Span
from renderer.plan.style import Style
from renderer.text.pose import Pose
from renderer.text.rules import Rules
from renderer.text.tile import Cell, Tile

_LEAST_VISIBLE = 0.45  # of a cut cell's width and of its height
_SHADES = {"█": 1.0, "▓": 0.75, "▒": 0.5, "░": 0.25}
_STRAY_MARK = 3  # the misfit that no cell of an exact picture reaches
_BATCH = 2048


class Fault(NamedTuple):
    x: int
    y: int
    kind: Kind
    found: str | None
    colors: tuple[str, str] | None = None


@dataclass
class Reading:
    cells: int
    ground: Fault | None = None
    faults: dict[int, Fault] = field(default_factory=dict)
    # These count only if the picture as a whole turns out to be free of noise.
    stray_marks: dict[int, Fault] = field(default_factory=dict)


class _Expected(NamedTuple):
    """A tile's distinct cells, with their masks and inks."""

    cells: list[Cell]
    at: NDArray[np.intp]  # which of them stands in each place
    masks: Array
    inks: Array
    ground: Array
    all_inks: Array  # the palette's too, since a changed character takes its own ink


class CellReader:
    """Reads the tiles that have these `rules` and `side` cells a side."""

    def __init__(
        self, fit: Fit, style: Style, rules: Rules, side: int, own_characters: str
    ) -> None:
        self._fit, self._style, self._side = fit, style, side
        self._cell = fit.cell_pixels(side)
        self._is_tiny = self._cell < SMALLEST_RESCALED_CELL
        if self._is_tiny and not (fit.is_native and self._cell >= SMALLEST_CELL):
            raise too_small(self._cell)
        self._samples = round(self._cell) if self._is_tiny else min(20, int(self._cell * 0.8))
        glyphs = glyphs_for(load_font(style.font), round(min(self._cell, 512)))
        self._alphabet = Alphabet(glyphs, rules, own_characters, self._samples)
        self._expected: dict[Tile, _Expected] = {}
        self._readings: dict[object, Reading] = {}
        self._inked = self._inked_exactly = 0

    def read(self, tile: Tile, x: Span[int], y: Span[int]) -> Reading:
        (scale_x, scale_y), size = self._fit.scale, self._fit.plan.across.tile
        left, top = x.origin * scale_x, y.origin * scale_y
        right, bottom = left + size * scale_x, top + size * scale_y
        outer = (math.floor(left), math.floor(top), math.ceil(right), math.ceil(bottom))
        part = crop(self._fit.picture, outer)
        across, down = (
            ((at.start - at.origin) / size, (at.stop - at.origin) / size) for at in (x, y)
        )
        key = (tile, across, down, part.tobytes() if self._fit.is_native else outer)
        if key not in self._readings:
            side, samples = self._side, self._samples
            box = (left - outer[0], top - outer[1], right - outer[0], bottom - outer[1])
            sampled = levels(part.resize((side * samples,) * 2, SAMPLING, box))
            cells = sampled.reshape(side, samples, side, samples, 3).swapaxes(1, 2)
            self._readings[key] = self._read(
                tile, cells.reshape(side**2, samples**2, 3), self._weights(across, down)
            )
        return self._readings[key]

    def faults(self, reading: Reading) -> list[Fault]:
        """Ask once every tile is read."""
        is_exact = self._fit.is_native and 2 * self._inked_exactly > self._inked
        if self._is_tiny and self._inked and not is_exact:
            raise too_small(self._cell)
        faults = reading.faults | reading.stray_marks if is_exact else reading.faults
        return [*filter(None, [reading.ground]), *faults.values()]

    def _weights(self, across: tuple[float, float], down: tuple[float, float]) -> Array:
        """How far each sample of each cell can be trusted; none of a cell that is cut off."""
        samples, total = self._samples, self._side * self._samples
        rim = 0 if self._is_tiny else 1  # blurs into the neighbouring cell
        inward = np.minimum(np.arange(samples), np.arange(samples)[::-1])
        # A neighbour's diagonal overshoots into the corners.
        clear = (np.add.outer(inward, inward) > samples // 8 + rim).astype(np.float32)

        def along(start: float, stop: float) -> Array:
            place = np.arange(total).reshape(self._side, samples)
            shown = (place >= start * total + rim - 0.01) & (place + 1 <= stop * total - rim + 0.01)
            enough = shown.mean(axis=1, keepdims=True) >= _LEAST_VISIBLE
            return np.asarray(shown & enough & (inward >= rim), np.float32)

        weights = along(*down)[:, None, :, None] * along(*across)[None, :, None, :] * clear
        weights = weights.reshape(self._side**2, samples**2)
        return np.asarray(weights / np.maximum(weights.sum(axis=1, keepdims=True), 1), np.float32)

    def _expect(self, tile: Tile) -> _Expected:
        if tile not in self._expected:
            style, cells = self._style, list(tile.spelling)
            index = {cell: number for number, cell in enumerate(cells)}
            inks = [style.ink_rgb(tile, cell.char) for cell in cells]
            self._expected[tile] = _Expected(
                cells,
                np.array([index[cell] for row in tile.cells for cell in row]),
                np.stack([self._alphabet.mask(cell.char, cell.pose) for cell in cells]),
                levels(inks),
                levels(style.ground_rgb(tile)),
                levels([*inks, *(style.ink_rgb(tile, char) for char in "b/█●")]),
            )
        return self._expected[tile]

    def _read(self, tile: Tile, cells: Array, weights: Array) -> Reading:
        expected = self._expect(tile)
        masks, is_read = expected.masks[expected.at], weights.any(axis=1)
        reading = Reading(int(is_read.sum()))
        bare = cells[:, ::3][((masks == 0) & (weights > 0))[:, ::3]]
        ground = _other_ground(expected, bare, reading.cells)
        if ground is None:
            ground = expected.ground
        else:
            colors = (color_name(expected.ground), color_name(ground))
            reading.ground = Fault(0, 0, "ground", tile.rows[0][0], colors)
        cells = cells - ground
        misfit = classify.misfits(cells, weights, masks, expected.inks[expected.at] - ground).sum(1)
        is_exact = misfit < classify.ROUNDING
        is_inked = is_read & (np.ptp(masks, axis=1) > 0)
        self._inked += int(is_inked.sum())
        self._inked_exactly += int((is_inked & is_exact).sum())
        doubtful = np.flatnonzero(~is_exact)
        for start in range(0, len(doubtful), _BATCH):
            places = doubtful[start : start + _BATCH]
            self._judge(reading, tile, ground, places, cells[places], weights[places])
        return reading

    def _judge(
        self,
        reading: Reading,
        tile: Tile,
        ground: Array,
        places: NDArray[np.intp],
        cells: Array,
        weights: Array,
    ) -> None:
        expected, alphabet = self._expect(tile), self._alphabet
        at = expected.at[places]
        masks, inks = expected.masks[at], expected.inks[at] - ground
        contrasts = distance(expected.all_inks, ground)
        faintest = 0.5 * np.minimum(
            contrasts[contrasts > 20].min(initial=255), distance(inks, 0 * inks)
        )
        faintest = np.where(masks.any(axis=1), faintest, np.maximum(faintest, 15))
        likely = [_likely_poses(tile, cell) for cell in expected.cells]
        handicaps = np.stack([alphabet.handicaps(poses) for poses in likely])[at]
        better = classify.better_templates(
            cells, weights, masks, alphabet.templates, handicaps, faintest
        )
        masks = np.where(better[:, None] >= 0, alphabet.templates[better], masks)
        ink = classify.fit_ink(cells, weights, masks)
        wrong_ink = ~ink.matches(inks) & ((weights * masks).sum(axis=1) > 0.005)
        fits_nothing = np.sqrt(ink.misfit) > 6 + 0.09 * contrasts.max()
        marked = ink.misfit > _STRAY_MARK
        for row in np.flatnonzero((better >= 0) | wrong_ink | marked | fits_nothing):
            y, x = divmod(int(places[row]), self._side)
            text = tile.rows[y][x]
            found = alphabet.name(better[row], likely[at[row]]) if better[row] >= 0 else text
            if found in _SHADES:
                shown = ink.color[row] * masks[row, 0]
                found = self._shade(tile, shown, ground, inks[row]) or (
                    text if text in _SHADES else "█"
                )
            unknown = Fault(x, y, "character", None)
            if marked[row]:
                reading.stray_marks[places[row]] = unknown
            if fits_nothing[row]:
                reading.faults[places[row]] = unknown
            elif found != text or better[row] >= 0:
                reading.faults[places[row]] = Fault(
                    x, y, "pose" if found == text else "character", found
                )
            elif wrong_ink[row]:
                colors = (color_name(inks[row] + ground), color_name(ink.color[row] + ground))
                reading.faults[places[row]] = Fault(x, y, "ink", text, colors)

    def _shade(self, tile: Tile, shown: Array, ground: Array, own_ink: Array) -> str | None:
        """Flat cells have one shape, and differ only in how much of their ink shows."""
        errors = {
            char: float(distance(shown, share * (levels(self._style.ink_rgb(tile, char)) - ground)))
            for char, share in _SHADES.items()
        }
        nearest = min(errors, key=errors.__getitem__)
        return nearest if errors[nearest] < 8 else None


def _likely_poses(tile: Tile, cell: Cell) -> tuple[Pose, Pose]:
    """A changed character lies as the cell does, or just as the tile does if it never flips."""
    laid = Pose.turn(tile.turns)
    in_pinwheel = (cell.pose ^ laid) & Pose.DIAGONAL
    return (cell.pose, laid) if tile.rules.mirrors("R") or in_pinwheel else (laid, cell.pose)


def _other_ground(expected: _Expected, bare: Array, cells: int) -> Array | None:
    """The colour of the `bare` samples, if it is neither the ground nor an ink laid over it."""
    if len(bare) < 0.2 * cells * expected.masks.shape[1] / 3 or not len(bare):
        return None
    found = np.median(bare[:: len(bare) // 500 + 1], axis=0).astype(np.float32)
    shades = np.array([0, *_SHADES.values()], np.float32)[:, None, None]
    explained = expected.ground + shades * (expected.all_inks - expected.ground)
    return found if distance(explained, found).min() > 6 else None
