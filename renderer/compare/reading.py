"""Reading a cell that is in doubt: which character it shows, and in what ink."""

import math
from collections.abc import Callable, Iterator
from functools import cache

import numpy as np
from PIL import Image

from renderer.art.pose import Pose
from renderer.compare.alphabet import OVERSAMPLING, SAMPLES, Alphabet, alphabet_of
from renderer.compare.departures import Departures
from renderer.compare.picture import Array, color_name, levels, size_of
from renderer.compare.placed import Area, Placed, lattice
from renderer.compare.report import Fault
from renderer.compare.tolerance import EXACT, LOSSY
from renderer.output.masks import Box
from renderer.output.tiles import draw_tile
from renderer.paint.font import load_font
from renderer.text.marks import pose_of_quarter
from renderer.text.rules import RULES
from renderer.text.tile import Cell, Tile

_BILINEAR = Image.Resampling.BILINEAR
_GROUND_SAMPLES = 64  # along a tile
_SAME_GROUND = 6  # levels
_LEAST_VISIBLE = 0.2  # of a mark's area
_FINEST = 256  # points along a mark

# A neighbour's diagonal overshoots into the corners, and its blur into the rim.
_INWARD = np.minimum(np.arange(SAMPLES), np.arange(SAMPLES)[::-1])
_IN_CORNER = np.add.outer(_INWARD, _INWARD) <= 2
_ON_RIM = np.minimum.outer(_INWARD, _INWARD) == 0
_TRUST = np.select([_IN_CORNER, _ON_RIM], [0, 0.15], 1).astype(np.float32).ravel()


class Reader:
    def __init__(self, departures: Departures) -> None:
        self._fit, self._style = departures.fit, departures.fit.raster.style
        self._tolerance = EXACT if departures.is_exact else LOSSY.scaled(departures.noise)
        self._least_shift = self._tolerance.ground + departures.rounding * departures.is_exact
        self._lowest, self._inks = cache(self._draw_lowest), cache(self._inks_of)

    def other_ground(self, placed: Placed) -> Array | None:
        """The colour that most of the bare tile has, if it is not the right one."""
        tile = placed.piece.tile
        ground = levels(self._style.ground_rgb(tile))
        seen, expected = (
            levels(placed.sample(source, placed.whole, _GROUND_SAMPLES))
            for source in (self._fit.seen, self._fit.expected)
        )
        points = lattice(*placed.whole, _GROUND_SAMPLES, _GROUND_SAMPLES)
        is_kept = placed.holds(points, tile.side / _GROUND_SAMPLES)
        bare = seen[is_kept & (size_of(expected - ground) < 1e-3)]
        if len(bare) < 8:
            return None
        found: Array = np.median(bare, axis=0)
        is_shared = (size_of(bare - found) < _SAME_GROUND).mean() > 0.5
        if not is_shared or size_of(found - ground) <= self._least_shift:
            return None
        # On the smallest tiles, one shaded or solid character covers most of the ground.
        inks = levels([self._style.ink_rgb(tile, char) for char in "█b/●"])
        shades = ground + np.multiply.outer([0.25, 0.5, 0.75, 1], inks - ground)
        return None if tile.side <= 2 and size_of(shades - found).min() < 3 else found

    def read(self, placed: Placed, x: int, y: int, ground: Array | None = None) -> Fault | None:
        """None where no character and no ink explains the cell better than its own."""
        for cell, area, beneath, is_visible in self._ways_to_explain(placed, x, y):
            weights = _TRUST * is_visible
            if placed.piece.kept:
                points = lattice(*area, SAMPLES, SAMPLES).ravel()
                weights *= placed.holds(points, 1.5 * area[1].real / SAMPLES)
            if weights.sum() < _LEAST_VISIBLE * SAMPLES**2:
                continue
            if ground is not None:
                is_bare = size_of(beneath - levels(self._style.ground_rgb(placed.piece.tile))) < 1
                beneath = np.where(is_bare[:, None], ground, beneath)
            if fault := self._judge(placed, cell, area, beneath, weights):
                return fault
        return None

    def _ways_to_explain(
        self, placed: Placed, x: int, y: int
    ) -> Iterator[tuple[Cell, Area, Array, np.ndarray | bool]]:
        """Marks that may have been exchanged, what lies beneath each, and where it can be seen."""
        tile, square = placed.piece.tile, (complex(x, y), 1 + 1j)
        cell, top = tile.cells[y][x], len(tile.stack) - 1
        layer = tile.stack[cell.layer]
        if layer.spin == 1 and not layer.outline and (cell.char != " " or not top):
            area = _stretched_area(tile, cell, x, y) if layer.stretch else square
            if top:
                counts = (cell.layer, cell.layer + 1, top + 1)
                below, own, whole = (self._sample_lowest(tile, count, area) for count in counts)
                yield cell, area, below, size_of(own - whole) < 2
            else:
                yield cell, area, levels([self._style.ground_rgb(tile)]).repeat(SAMPLES**2, 0), True
        if top:  # something may have been painted over all the layers
            yield Cell(" ", layer=top), square, _sample(self._fit.expected, placed, square), True

    def _draw_lowest(self, tile: Tile, layers: int) -> Image.Image:
        cell = max(2, min(SAMPLES, 1024 // tile.side))
        return draw_tile(tile, self._style, tile.side * cell, layers)

    def _sample_lowest(self, tile: Tile, layers: int, area: Area) -> Array:
        drawn = self._lowest(tile, layers)
        start, stop = (at * (drawn.width // tile.side) for at in (area[0], area[0] + area[1]))
        box = (start.real, start.imag, stop.real, stop.imag)
        return levels(drawn.resize((SAMPLES, SAMPLES), _BILINEAR, box)).reshape(-1, 3)

    def _inks_of(self, tile: Tile, layer: int, alphabet: Alphabet) -> Array:
        return levels([self._style.ink_rgb(tile, char, layer) for char in alphabet.chars])

    def _alphabet(self, placed: Placed, cell: Cell, area: Area) -> Alphabet:
        tile, cells = placed.piece.tile, min(area[1].real, area[1].imag)
        drawn, seen = (
            min(64, max(4, round(pixels * cells)))
            for pixels in (self._fit.raster.scale.tile / tile.side, placed.cell)
        )
        own = "".join(layer.characters for layer in tile.stack)
        weight = tile.stack[cell.layer].weight / cells
        return alphabet_of(load_font(self._style.font), tile.rules, own, weight, (drawn, seen))

    def _judge(
        self, placed: Placed, cell: Cell, area: Area, beneath: Array, weights: Array
    ) -> Fault | None:
        tile, tolerance = placed.piece.tile, self._tolerance
        alphabet, likely = self._alphabet(placed, cell, area), _likely_pose(tile, cell, area)
        seen, inks = _sample(self._fit.seen, placed, area), self._inks(tile, cell.layer, alphabet)
        own, best = alphabet.read(seen, beneath, weights, cell, likely, inks)
        noise = tolerance.misfit(contrast=float(size_of(seen - beneath).max()))

        turn, spell = Pose.turn(placed.piece.angle // 90), RULES[tile.rules].spell
        text = spell(cell.char, cell.pose.then(turn))
        ink = levels(self._style.ink_rgb(tile, cell.char, cell.layer))
        is_off = tolerance.is_other_ink(own.ink - ink, ink - beneath.mean(axis=0), own.coverage)
        is_reshaped = own.misfit > 1.4 * best.misfit + tolerance.reshaping
        # A look-alike in the ink that it would take is likelier than this one in a wrong ink.
        has_its_ink = size_of(best.ink - inks[best.template]) * best.coverage < 5
        is_look_alike = is_off and has_its_ink and best.misfit < own.misfit + noise / 4
        best_fits = best.template != own.template and best.misfit < noise + 0.1 * own.misfit
        if best_fits and (is_reshaped or is_look_alike):
            char, pose = alphabet.name(best.template, likely)
            found = spell(char, pose.then(turn))
            return Fault("pose" if found == text else "character", found)
        if is_off and own.misfit < noise:
            return Fault("ink", text, (color_name(ink), color_name(own.ink)))
        return Fault("character") if own.misfit > 4 * noise and len(tile.stack) == 1 else None


def _sample(source: Callable[[Box], Image.Image], placed: Placed, area: Area) -> Array:
    pixels = math.ceil(placed.cell * max(area[1].real, area[1].imag))
    part = placed.sample(source, area, min(pixels * OVERSAMPLING, _FINEST))
    return levels(part.resize((SAMPLES, SAMPLES), _BILINEAR)).reshape(-1, 3)


def _stretched_area(tile: Tile, cell: Cell, x: int, y: int) -> Area:
    middle = tile.side / 2 * (1 + 1j)
    for char, pose, width, height, centres in tile.marks[cell.layer]:
        if (char, pose) == (cell.char, cell.pose):
            apart = np.array(centres) + middle - complex(x + 0.5, y + 0.5)
            is_within = (abs(apart.real) <= width / 2) & (abs(apart.imag) <= height / 2)
            if is_within.any():
                size = complex(width, height)
                return centres[is_within.argmax()] + middle - size / 2, size
    return complex(x, y), 1 + 1j


def _likely_pose(tile: Tile, cell: Cell, area: Area) -> Pose:
    """The pose that the tile's symmetry gives to what is typed for this place."""
    is_right, is_lower = 2 * area[0].real >= tile.side, 2 * area[0].imag >= tile.side
    return pose_of_quarter(tile.symmetry_of(tile.stack[cell.layer]), is_right, is_lower)
