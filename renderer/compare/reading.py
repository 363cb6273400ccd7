"""Reading a cell that is in doubt: which character it shows, and in what ink."""

import math
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np
from PIL import Image

from renderer.art.outline import rotation
from renderer.art.pose import Pose
from renderer.compare.alphabet import SAMPLES, Alphabet, alphabet_of
from renderer.compare.departures import Departures
from renderer.compare.picture import Array, color_name, levels, size_of
from renderer.compare.report import Kind
from renderer.floor.plan import Piece
from renderer.output.masks import cut, posed
from renderer.output.rings import rings_mask
from renderer.output.tiles import draw_tile
from renderer.paint.font import load_font
from renderer.text.rules import RULES
from renderer.text.tile import Cell, Tile

_Box = tuple[float, float, float, float]  # in cells, from the tile's top left
_INWARD = np.minimum(np.arange(SAMPLES), np.arange(SAMPLES)[::-1])
# A neighbour's diagonal overshoots into the corners, and its blur into the rim.
_TRUST = (np.add.outer(_INWARD, _INWARD) > 2) * np.where(
    np.minimum.outer(_INWARD, _INWARD), 1, 0.15
)


class Fault(NamedTuple):
    kind: Kind
    found: str | None = None
    colors: tuple[str, str] | None = None


class Reader:
    def __init__(self, departures: Departures) -> None:
        self._departures, self._fit = departures, departures.fit
        self._style = self._fit.raster.style
        self._below, self._inks = cache(self._draw_below), cache(self._inks_of)

    def other_ground(self, piece: Piece) -> Array | None:
        """The colour that most of the bare tile has, if it is not the right one."""
        side, ground = piece.tile.side, levels(self._style.ground_rgb(piece.tile))
        seen, expected = (
            self._sample(picture, piece, (0, 0, side, side), 64, Image.Resampling.NEAREST)
            for picture in (self._fit.picture, self._departures.expected)
        )
        is_bare = (size_of(expected - ground) < 1e-3) & (
            self._kept(piece, (0, 0, side, side), 64) > 0
        )
        if is_bare.sum() < 8:
            return None
        found = np.median(seen[is_bare], axis=0).astype(np.float32)
        is_shared = (size_of(seen[is_bare] - found) < 6).mean() > 0.5
        inks = levels([self._style.ink_rgb(piece.tile, char) for char in "█b/●"])
        shades = ground + np.array([0.25, 0.5, 0.75, 1], np.float32)[:, None, None] * (
            inks - ground
        )
        is_painted_over = side <= 2 and size_of(shades - found).min() < 3
        is_off = size_of(found - ground) > self._least_shift
        return found if is_off and is_shared and not is_painted_over else None

    @property
    def _least_shift(self) -> float:
        return self._departures.rounding + 0.05 if self._departures.is_exact else 2.5

    def read(self, piece: Piece, x: int, y: int, ground: Array | None = None) -> Fault | None:
        """None where no character and no ink explains the cell better than its own."""
        tile, cell = piece.tile, piece.tile.cells[y][x]
        for layer, box, own in self._ways_to_explain(tile, cell, x, y):
            seen, expected = (
                self._sample(each, piece, box)
                for each in (self._fit.picture, self._departures.expected)
            )
            beneath, weights = self._beneath(tile, layer, box, expected)
            weights = weights * _TRUST.ravel().astype(np.float32) * self._kept(piece, box)
            if weights.sum() < 0.2 * SAMPLES**2:
                continue
            if ground is not None:
                was = levels(self._style.ground_rgb(tile))
                beneath = np.where(size_of(beneath - was)[:, None] < 1, ground, beneath)
            if fault := self._judge(piece, own, box, seen, beneath, weights):
                return fault
        return None

    def _ways_to_explain(
        self, tile: Tile, cell: Cell, x: int, y: int
    ) -> Iterator[tuple[int | None, _Box, Cell]]:
        """The cell's own mark exchanged for another; or, on a layered tile, one painted over it."""
        layer = tile.stack[cell.layer]
        if layer.spin == 1 and not layer.outline and (cell.char != " " or len(tile.stack) == 1):
            yield cell.layer, _box_of(tile, cell, x, y), cell
        if len(tile.stack) > 1:
            yield None, (x, y, x + 1, y + 1), Cell(" ", layer=len(tile.stack) - 1)

    def _beneath(
        self, tile: Tile, layer: int | None, box: _Box, expected: Array
    ) -> tuple[Array, Array]:
        """What lies under a layer, and where no later one hides it."""
        everywhere = np.ones(SAMPLES**2, np.float32)
        if layer is None:
            return expected, everywhere
        if len(tile.stack) == 1:
            return np.tile(levels(self._style.ground_rgb(tile)), (SAMPLES**2, 1)), everywhere
        left, top, right, bottom = (edge * self._below(tile, 0).width / tile.side for edge in box)
        below, own, whole = (
            levels(
                self._below(tile, count).resize(
                    (SAMPLES,) * 2, Image.Resampling.BILINEAR, (left, top, right, bottom)
                )
            ).reshape(-1, 3)
            for count in (layer, layer + 1, len(tile.stack))
        )
        return below, everywhere * (size_of(own - whole) < 2)

    def _draw_below(self, tile: Tile, layers: int) -> Image.Image:
        return draw_tile(
            tile, self._style, tile.side * max(2, min(SAMPLES, 1024 // tile.side)), layers
        )

    def _inks_of(self, tile: Tile, layer: int, alphabet: Alphabet) -> Array:
        ink = cache(lambda char: self._style.ink_rgb(tile, char, layer))
        return levels([ink(next(iter(names.values()))) for names in alphabet.names])

    def _judge(
        self, piece: Piece, cell: Cell, box: _Box, seen: Array, beneath: Array, weights: Array
    ) -> Fault | None:
        tile, size, is_exact = (
            piece.tile,
            min(box[2] - box[0], box[3] - box[1]),
            self._departures.is_exact,
        )
        drawn = min(64, max(4, round(self._fit.raster.scale.tile / tile.side * size)))
        pixels = (drawn, min(64, max(4, round(self._fit.tile_pixels / tile.side * size))))
        weight = tile.stack[cell.layer].weight / size
        own_chars = "".join(layer.characters for layer in tile.stack)
        alphabet = alphabet_of(load_font(self._style.font), tile.rules, own_chars, weight, pixels)
        likely, inks = _likely_pose(tile, cell, box), self._inks(tile, cell.layer, alphabet)
        number = alphabet.number(cell.char, cell.pose)
        own, best = alphabet.read(seen, beneath, weights, number, likely, inks)
        contrast = float(size_of(seen - beneath).max())
        noise = (
            (0.3 + 0.025 * contrast) ** 2
            if is_exact
            else (self._departures.noise * (2.5 + 0.035 * contrast)) ** 2
        )
        turn, spell = Pose.turn(piece.angle // 90), RULES[tile.rules].spell
        text, ink = (
            spell(cell.char, cell.pose.then(turn)),
            levels(self._style.ink_rgb(tile, cell.char, cell.layer)),
        )
        is_off = _is_other_ink(own.ink - ink, ink - beneath.mean(axis=0), own.coverage, is_exact)
        is_reshaped = own.misfit > 1.4 * best.misfit + (0.3 if is_exact else 1.5)
        is_own_ink = size_of(best.ink - inks[best.template]) * best.coverage < 5
        is_better = is_reshaped or (is_off and is_own_ink and best.misfit < own.misfit + noise / 4)
        if best.template != number and is_better and best.misfit < noise + 0.1 * own.misfit:
            char, pose = alphabet.name(best.template, likely)
            found = spell(char, pose.then(turn))
            return Fault("pose" if found == text else "character", found)
        if is_off and own.misfit < noise:
            return Fault("ink", text, (color_name(ink), color_name(own.ink)))
        return Fault("character") if own.misfit > 4 * noise and len(tile.stack) == 1 else None

    def _sample(
        self,
        picture: Image.Image,
        piece: Piece,
        box: _Box,
        samples: int = SAMPLES,
        resampling: Image.Resampling = Image.Resampling.BILINEAR,
    ) -> Array:
        """Part of a tile, turned back to how it was drawn."""
        cell, half = self._fit.tile_pixels / piece.tile.side, piece.tile.side / 2 * (1 + 1j)
        turn, size = rotation(piece.angle) * cell, complex(box[2] - box[0], box[3] - box[1])
        corner = self._fit.centre_of(piece) + (complex(box[0], box[1]) - half) * turn
        if piece.angle % 90:
            steps = samples * min(4, math.ceil(max(size.real, size.imag) * cell / samples))
            across, down = turn * size.real / steps, turn * 1j * size.imag / steps
            matrix = (across.real, down.real, corner.real, across.imag, down.imag, corner.imag)
            part = picture.transform((steps, steps), Image.Transform.AFFINE, matrix, resampling)
            return levels(part.resize((samples, samples), resampling)).reshape(-1, 3)
        opposite = corner + size * turn
        (left, right), (top, bottom) = (
            sorted((corner.real, opposite.real)),
            sorted((corner.imag, opposite.imag)),
        )
        x, y = math.floor(left), math.floor(top)
        part = cut(picture, (x, y, math.ceil(right), math.ceil(bottom)))
        part = part.resize(
            (samples, samples), resampling, (left - x, top - y, right - x, bottom - y)
        )
        return levels(posed(part, Pose.turn(-piece.angle // 90))).reshape(-1, 3)

    def _kept(self, piece: Piece, box: _Box, samples: int = SAMPLES) -> Array:
        """Which samples lie well within what is left of a cut tile."""
        if not piece.kept:
            return np.ones(samples**2, np.float32)
        mm, side = float(self._fit.raster.scale.plan.tile), piece.tile.side
        corner = complex(box[0], box[1]) - side / 2 * (1 + 1j)
        in_cells = ([at * side / mm - corner for at in ring] for ring in piece.on_tile(mm))
        across, down = (box[2] - box[0]) / samples, (box[3] - box[1]) / samples
        rings = [
            [complex(at.real / across + 1, at.imag / down + 1) for at in ring] for ring in in_cells
        ]
        mask = np.asarray(rings_mask(rings, (samples + 2,) * 2)) == 255
        return np.asarray(
            mask[:-2, 1:-1] & mask[2:, 1:-1] & mask[1:-1, :-2] & mask[1:-1, 2:], np.float32
        ).ravel()


def _is_other_ink(shift: Array, contrast: Array, coverage: float, is_exact: bool) -> bool:
    """Compression takes the hue out of a small mark, and blur takes its strength."""
    if coverage < (0.004 if is_exact else 0.008):
        return False
    lost = 0.04 if is_exact else 0.05 + min(0.01 / coverage, 1)
    floor = 0.2 if is_exact and coverage > 0.9 else 2.5
    is_other_hue = size_of(shift[1:]) > floor + 2 * lost * size_of(contrast[1:]) + 0.01 * abs(
        contrast[0]
    )
    return bool(abs(shift[0]) > floor + lost / 2 * abs(contrast[0]) or is_other_hue)


def _box_of(tile: Tile, cell: Cell, x: int, y: int) -> _Box:
    point = complex(x + 0.5, y + 0.5) - tile.side / 2 * (1 + 1j)
    for char, pose, width, height, centres in (
        tile.marks[cell.layer] if tile.stack[cell.layer].stretch else ()
    ):
        for centre in centres if (char, pose) == cell[:2] else ():
            if abs((point - centre).real) <= width / 2 and abs((point - centre).imag) <= height / 2:
                left, top = (
                    centre.real + (tile.side - width) / 2,
                    centre.imag + (tile.side - height) / 2,
                )
                return left, top, left + width, top + height
    return x, y, x + 1, y + 1


def _likely_pose(tile: Tile, cell: Cell, box: _Box) -> Pose:
    """The pose that the tile's symmetry gives to what is typed for this place."""
    is_right, is_lower = 2 * box[0] >= tile.side, 2 * box[1] >= tile.side
    match tile.symmetry_of(tile.stack[cell.layer]):
        case "none":
            return Pose.UPRIGHT
        case "pinwheel":
            return Pose.turn(3 - is_right if is_lower else int(is_right))
    return Pose(is_right + 2 * is_lower)
