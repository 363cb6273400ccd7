"""Step 4, name: say which ground, character or ink would explain what departs."""

import os
from dataclasses import replace
from functools import lru_cache

import numpy as np
from PIL import Image

from renderer.art.colors import RGB, show_color
from renderer.art.pose import Pose
from renderer.compare.aligning import Aligned
from renderer.compare.alphabet import SAMPLES, VIEW, Alphabet, Lettering, alphabet_of, smoothed
from renderer.compare.cells import Placed, points_in, pose_at, tile_picture
from renderer.compare.differing import ROUNDING
from renderer.compare.levels import Array, levels, magnitude, rgb_of
from renderer.compare.report import Difference
from renderer.faces.style import Style
from renderer.text.marks import CellBox
from renderer.text.rules import RULES
from renderer.text.tile import Cell, Tile

_LEAST_PIXELS = 5.5  # along a mark; below 6, letters cannot be told apart
_LEAST_SHOWN = 0.2  # of a mark or a ground, that must lie open to be named
_MOST = 0.8  # the share that counts as nearly all: of a mark that is kept, or an error explained
# These three are set by tests/benchmarks/readback.py.
_OTHER_POSE = 1.3  # how much better a character must fit in a pose that its cell would not give it
_OTHER_INK = 0.1  # of an ink's error, that counts against a character
_RIM_TRUST = 0.15  # of a mask's outermost samples, into which its neighbours are blurred


def _trust() -> Array:
    """Weigh a mask's samples. A neighbour's diagonal may cover its corners."""
    inward = np.minimum(np.arange(SAMPLES), np.arange(SAMPLES)[::-1])
    trust = np.ones((SAMPLES, SAMPLES), np.float32)
    trust[np.minimum(inward, inward[:, None]) == 0] = _RIM_TRUST
    trust[inward + inward[:, None] <= SAMPLES // 8] = 0
    return trust.ravel()


_TRUST = _trust()


def other_ground(placed: Placed, aligned: Aligned, style: Style, noise: float) -> RGB | None:
    """Return the colour that nearly all of a piece's bare ground has, if it is a wrong one."""
    ground = style.ground_rgb(placed.tile)
    count = 31  # points each way; a prime, out of step with the cells
    expected = np.asarray(placed.view(aligned.expected, placed.area, count))
    is_kept = placed.holds(points_in(placed.area, count))
    is_bare = is_kept & (expected == ground).all(axis=2)
    if is_bare.mean() < _LEAST_SHOWN:
        return None
    bare = levels(np.asarray(placed.view(aligned.seen, placed.area, count))[is_bare])
    found = np.median(bare, axis=0)
    if rgb_of(found) == ground or magnitude(found - levels(ground)) < min(noise, ROUNDING):
        return None
    is_found = magnitude(bare - found) < magnitude(bare - levels(ground)) / 2
    return rgb_of(found) if is_found.mean() > _MOST else None


def name_cell(
    placed: Placed, x: int, y: int, aligned: Aligned, style: Style, noise: float
) -> Difference | None:
    """Name what is in a cell, or return None if no character in any ink explains it."""
    tile = placed.tile
    if tile.bitmap:  # characters are told apart only against flat colours
        return None
    cell = tile.typed_cells[y][x]
    top = len(tile.stack) - 1
    named = None
    if not tile.stack[cell.layer].leaves_its_cells:
        named = _exchanged(placed, cell, tile.area_at(x, y), cell.layer, aligned, style, noise)
    if top and not named:  # something may have been painted over all the layers
        blank = Cell(" ", layer=top)
        named = _exchanged(placed, blank, (x, y, x + 1, y + 1), top + 1, aligned, style, noise)
    return named


def _exchanged(
    placed: Placed,
    own: Cell,
    area: CellBox,
    over: int,
    aligned: Aligned,
    style: Style,
    noise: float,
) -> Difference | None:
    """Name what stands in place of the mark `own`, which lies `over` so many layers."""
    tile = placed.tile
    cells = min(area[2] - area[0], area[3] - area[1])
    weights = _weights(placed, area, over, style)
    if weights is None or placed.cell * cells < _LEAST_PIXELS:
        return None
    layer = tile.stack[own.layer]
    drawn = min(round(placed.drawn_cell * cells), VIEW)
    shown = min(round(placed.cell * cells), VIEW)
    font = os.fspath(style.font) if style.font else None
    lettering = Lettering(tile.rules, font, layer.weight / cells, drawn, shown)
    alphabet, usual_inks = _candidates(
        tile, style, own.layer, pose_at(tile, own.layer, area), lettering
    )
    own_row = alphabet.rows.get((own.char, own.pose), 0)
    own_ink = style.ink_rgb(tile, own.char, own.layer)

    # The difference leaves out whatever neighbours and rescaling do to both pictures.
    seen = levels(smoothed(placed.view(aligned.seen, area, VIEW)))
    expected = levels(smoothed(placed.view(aligned.expected, area, VIEW)))
    error = (seen - expected).reshape(-1, 3)
    beneath = _layers_at(tile, style, area, over)
    mark = error + alphabet.masks[own_row, :, None] * (levels(own_ink) - beneath)

    inks, misfits, coverage = _fit_inks(alphabet, mark, beneath, weights)
    ink_errors = magnitude(inks - usual_inks)
    scores = misfits + _OTHER_INK * (coverage * ink_errors**2 + 1)
    best = int(np.where(alphabet.is_usual, scores, scores * _OTHER_POSE).argmin())
    unexplained = weights @ magnitude(error) ** 2
    allowed = (1 - _MOST) * unexplained + (noise / 2) ** 2
    if misfits[best] >= min(allowed, _MOST * unexplained):
        return None
    # Where a spun shape has gone, what it bared is no new character.
    may_be_bared = over > own.layer and any(each.leaves_its_cells for each in tile.stack)
    if may_be_bared and ink_errors[best] > max(noise, ROUNDING):
        return None

    spell = RULES[tile.rules].spell
    text = spell(own.char, own.pose.then(placed.turn))
    if best == own_row:
        colors = (show_color(own_ink), show_color(rgb_of(inks[best])))
        return Difference(found=text, kind="ink", colors=colors) if len(set(colors)) > 1 else None
    char, pose = alphabet.names[best]
    found = spell(char, pose.then(placed.turn))
    return Difference(found=found, kind="pose" if found == text else "character")


def _weights(placed: Placed, area: CellBox, over: int, style: Style) -> Array | None:
    """Weigh a mark's samples, or return None if cuts or higher layers leave too few."""
    tile = placed.tile
    weights = _TRUST
    if not placed.fills_grid:
        is_kept = placed.holds(points_in(area, SAMPLES)).ravel()
        if is_kept.mean() < _MOST:
            return None
        weights = weights * is_kept
    if over + 1 < len(tile.stack):
        painted = _layers_at(tile, style, area, over + 1)
        finished = _layers_at(tile, style, area, len(tile.stack))
        weights = weights * (magnitude(finished - painted) < ROUNDING)
    return weights / weights.sum() if weights.mean() >= _LEAST_SHOWN else None


def _fit_inks(
    alphabet: Alphabet, mark: Array, beneath: Array, weights: Array
) -> tuple[Array, Array, Array]:
    """Solve `mark = mask * (ink - beneath)` by least squares, for every mask at once.

    Return each mask's best ink, its mean squared error, and the share of the cell that it covers.
    """
    weights = weights[:, None].astype(np.float32)  # as the masks are, or each would be copied
    by_mask = alphabet.masks @ (weights * np.column_stack([mark, (mark * beneath).sum(1)]))
    terms = np.column_stack([beneath, (beneath**2).sum(1), np.ones_like(weights)])
    by_square = alphabet.squares @ (weights * terms)
    coverage = by_square[:, 4] + 1e-7  # a blank covers nothing
    inks = (by_mask[:, :3] + by_square[:, :3]) / coverage[:, None]
    with_no_ink = (weights * mark**2).sum() + 2 * by_mask[:, 3] + by_square[:, 3]
    misfits = with_no_ink - coverage * magnitude(inks) ** 2
    return inks, misfits.clip(0), coverage


@lru_cache(maxsize=64)
def _candidates(
    tile: Tile, style: Style, layer: int, pose: Pose, lettering: Lettering
) -> tuple[Alphabet, Array]:
    """Return what could be typed in a quarter of a layer, and the ink that each would take."""
    own = "".join(each.characters for each in tile.stack)
    turns_all = tile.symmetry_of(tile.stack[layer]) == "pinwheel"
    alphabet = alphabet_of(own, lettering, pose, turns_all)
    inks = {char: style.ink_rgb(tile, char, layer) for char in dict(alphabet.names)}
    return alphabet, levels([inks[char] for char, _ in alphabet.names])


@lru_cache(maxsize=4096)
def _layers_at(tile: Tile, style: Style, area: CellBox, count: int) -> Array:
    """Sample an area of a tile that has only its lowest `count` layers."""
    if not count:
        return levels([style.ground_rgb(tile)] * SAMPLES**2)
    picture = _lowest_layers(tile, style, count)
    across, down = np.divide(picture.size, tile.grid)
    left, top, right, bottom = np.multiply(area, (across, down, across, down))
    return levels(smoothed(picture, (left, top, right, bottom))).reshape(-1, 3)


@lru_cache(maxsize=16)
def _lowest_layers(tile: Tile, style: Style, count: int) -> Image.Image:
    # The higher layers are blanked, not dropped, since the largest one sets the tile's grid.
    blanked = [
        replace(layer, pattern=[" " * len(row) for row in layer.pattern])
        for layer in tile.stack[count:]
        if not layer.path
    ]
    layers = [*tile.stack[:count], *blanked]
    lower = tile.with_stack(layers)
    cell = min(2 * SAMPLES, 1024 // max(tile.grid))  # so that each takes 4 MB at most
    return tile_picture(lower, style, cell)
