"""Which character, in what ink, would explain a cell that departs."""

from functools import lru_cache
from itertools import product

import numpy as np
from PIL import Image

from renderer.art.catalogue import drawn_characters
from renderer.art.colors import show_color
from renderer.art.pose import POSES, Pose
from renderer.compare.levels import Array, levels, rgb_of, size_of
from renderer.compare.placed import LARGEST_VIEW, VIEW, Placed
from renderer.compare.report import Difference
from renderer.output.tiles import draw_tile, mask_of
from renderer.paint.coats import Stamp
from renderer.paint.font import Font, load_font
from renderer.paint.style import Style
from renderer.text.marks import Area, pose_of_quarter
from renderer.text.rules import RULES, Look
from renderer.text.tile import Cell, Tile

_SAMPLES = 16  # along a cell; each is smoothed from the points of a view round it
_COMMON = [*map(chr, range(32, 127)), *(char for char in drawn_characters() if char < "\u2800")]
_OTHER_POSE = 1.3  # how much better a character must fit in a pose that the cell would not give it
_OWN_INK, _OTHER_INK = 0.1, 60  # it is a little likelier in its own ink; levels off for another
_LEAST_PIXELS, _LEAST_VISIBLE, _LEAST_KEPT = 5.5, 0.2, 0.8  # of a mark's side, and of its area
# A neighbour's diagonal overshoots into the corners, and its blur into the rim.
_INWARD = np.minimum(np.arange(_SAMPLES), np.arange(_SAMPLES)[::-1])
_TRUST = np.select([_INWARD + _INWARD[:, None] <= 2, _INWARD * _INWARD[:, None] == 0], [0, 0.15], 1)
_lowest_layers = lru_cache(maxsize=16)(draw_tile)


def read_cell(placed: Placed, x: int, y: int) -> Difference | None:
    """None where no character and no ink explains it."""
    tile, fault = placed.piece.tile, None
    cell, top = tile.cells[y][x], len(tile.stack) - 1
    if not tile.stack[cell.layer].leaves_its_cells:
        fault = _exchanged(placed, cell, tile.area_at(x, y), cell.layer)
    if top and not fault:  # something may have been painted over all the layers
        fault = _exchanged(placed, Cell(" ", layer=top), (x, y, x + 1, y + 1), top + 1)
    return fault


def _exchanged(placed: Placed, own: Cell, area: Area, over: int) -> Difference | None:
    """What stands in place of one mark, which lies `over` so many layers."""
    tile, fit, style = placed.piece.tile, placed.fit, placed.fit.raster.style
    layer, cells = tile.stack[own.layer], min(area[2] - area[0], area[3] - area[1])
    beneath, painted, whole = (_layers(tile, style, area, n) for n in (over, over + 1, None))
    is_kept = placed.is_kept(area, _SAMPLES)
    weights = (_TRUST * is_kept).astype(np.float32).ravel() * (size_of(painted - whole) < 2)
    is_hidden = weights.mean() < _LEAST_VISIBLE or is_kept.mean() < _LEAST_KEPT
    if is_hidden or not _LEAST_PIXELS < placed.cell * cells < LARGEST_VIEW:
        return None
    drawn, shown = (min(VIEW, round(placed.cell * cells / by)) for by in (fit.zoom[0], 1))
    drawing = (load_font(style.font), layer.weight / cells, drawn, shown)
    likely = pose_of_quarter(tile.symmetry_of(layer), *(2 * at >= tile.side for at in area[:2]))
    names, masks, inks, handicaps = _alphabet(tile, style, own.layer, likely, drawing)
    own_mask = np.frombuffer(_template(RULES[tile.rules].look(*own[:2]), *drawing), np.float32)
    own_ink = style.ink_rgb(tile, own.char, own.layer)

    # Taking the difference leaves out whatever neighbours and rescaling do to both.
    seen, expected = (levels(_sampled(each)) for each in placed.views(area))
    error, weights = (seen - expected).reshape(-1, 3), weights / weights.sum()
    mark = error + own_mask[:, None] * (levels(own_ink) - beneath)
    fitted, misfits, coverage = _least_squares(masks, mark, beneath, weights)
    scores = misfits + 0.05 + _OWN_INK * coverage * size_of(fitted - inks) ** 2
    best, unexplained = (scores * handicaps).argmin(), weights @ size_of(error) ** 2
    may_move = over > own.layer and any(each.leaves_its_cells for each in tile.stack)
    is_bared = may_move and size_of(fitted - inks)[best] > _OTHER_INK  # by a shape that has gone
    if is_bared or misfits[best] >= min(0.7 * unexplained, 0.2 * unexplained + 2 * fit.noise**2):
        return None

    turn, spell = Pose.turn(placed.piece.angle // 90), RULES[tile.rules].spell
    text, found = (spell(char, pose.then(turn)) for char, pose in (own[:2], names[best]))
    if np.array_equal(masks[best], own_mask):
        colors = (show_color(own_ink), show_color(rgb_of(fitted[best])))
        return Difference(found=text, kind="ink", colors=colors) if colors[0] != colors[1] else None
    return Difference(found=found, kind="pose" if found == text else "character")


def _sampled(image: Image.Image, box: Area | None = None) -> Image.Image:
    points = image.resize((VIEW, VIEW), Image.Resampling.NEAREST, box)
    return points.resize((_SAMPLES, _SAMPLES), Image.Resampling.BILINEAR)


@lru_cache(maxsize=4096)
def _layers(tile: Tile, style: Style, area: Area, count: int | None) -> Array:
    cell = min(2 * _SAMPLES, 1024 // tile.side)
    drawn = _lowest_layers(tile, style, cell * tile.side, count)
    return levels(_sampled(drawn, np.multiply(area, cell).tolist())).reshape(-1, 3)


@lru_cache(maxsize=8192)
def _template(look: Look, font: Font, weight: float, drawn: int, shown: int) -> bytes:
    """Through the steps that a picture and its reading take, to be blurred alike."""
    mask, edge = mask_of(Stamp(look), font, weight, drawn)
    mask = mask.crop((edge, edge, edge + drawn, edge + drawn)).resize((shown, shown))
    return (np.asarray(_sampled(mask), np.float32) / 255).tobytes()


@lru_cache(maxsize=64)
def _alphabet(
    tile: Tile, style: Style, layer: int, likely: Pose, drawing: tuple[Font, float, int, int]
) -> tuple[list[tuple[str, Pose]], Array, Array, np.ndarray]:
    """Names, masks, inks and handicaps. Characters that are drawn identically come once."""
    rules, turns = RULES[tile.rules], tile.symmetry_of(tile.stack[layer]) == "pinwheel"
    chars = dict.fromkeys([" ", *"".join(each.characters for each in tile.stack), *_COMMON])
    usual = {(char, likely if turns or rules.mirrors(char) else Pose.UPRIGHT): 1 for char in chars}
    by_mask: dict[bytes, tuple[str, Pose]] = {}
    for name in (*usual, *product(chars, POSES)):
        by_mask.setdefault(_template(rules.look(*name).posed(Pose.UPRIGHT), *drawing), name)
    names, masks = list(by_mask.values()), np.frombuffer(b"".join(by_mask), np.float32)
    inks = levels([style.ink_rgb(tile, char, layer) for char, _ in names])
    handicaps = np.array([usual.get(name, _OTHER_POSE) for name in names])
    return names, masks.reshape(len(names), -1), inks, handicaps


def _least_squares(masks: Array, mark: Array, beneath: Array, weights: Array) -> tuple[Array, ...]:
    """On `mark = mask * (ink - beneath)`, for every mask at once: its ink, misfit and coverage."""
    squares, weighted = masks**2, weights[:, None] * mark
    coverage = squares @ weights + 1e-7
    inks = (masks @ weighted + squares @ (weights[:, None] * beneath)) / coverage[:, None]
    error = 2 * masks @ (weighted * beneath).sum(1) + squares @ (weights * size_of(beneath) ** 2)
    return inks, (error + (weighted * mark).sum() - coverage * size_of(inks) ** 2).clip(0), coverage
