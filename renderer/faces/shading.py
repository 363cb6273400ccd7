"""The shape or tint that best stands for a cell, and the cell's two main colours."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import cache, lru_cache
from itertools import chain, product
from operator import mul
from typing import NamedTuple

from renderer.art import outline
from renderer.art.catalogue import DEFAULT_WEIGHT, glyph_of
from renderer.art.colors import RGB
from renderer.art.pose import Pose

SIDE = 4  # a cell is judged by its darkness in so many patches each way
Patches = tuple[int, ...]  # row by row

_TINTS = " ░▒▓█"
# Each holds all of its own mirrors and turns, and is in the usual fonts of terminals.
_FAMILIES = (*_TINTS, "▀▄▌▐", "◤◥◣◢", "▘▝▖▗", "▛▜▙▟", "▚▞", "●", "◆")
_FULL = 64  # a patch that is all ink
_LUMA = (299, 587, 114)  # thousandths of red, green and blue in brightness, by Rec. 601
_BLACK = 255 * sum(_LUMA)
_QUARTERS = ((0, 1, 4, 5), (2, 3, 6, 7), (8, 9, 12, 13), (10, 11, 14, 15))
_GOOD_FIT = Fraction(9, 10) ** 2  # a correlation that is safely over the 0.85 that is promised
_PERCENT_LEFT_OUT = (0, 3, 20)  # of a tile, at either end of its range: nothing, a spot or a motif
_KEPT_CELLS = 4096  # a few tiles' worth, since a stroke in the studio changes few cells


class Tones(NamedTuple):
    """The darkness that is left blank, and that which is all ink, summed over a quarter cell."""

    lightest: int
    darkest: int

    def character(self, patches: Patches) -> str:
        """Return the character that shows a cell of this darkness."""
        span = self.darkest - self.lightest
        inks = ((4 * patch - self.lightest) * _FULL // span for patch in patches)
        return _best_character(tuple(inks))


def tones_for(cells: Counter[Patches]) -> Tones:
    """Spread the tints over a tile's own range. A tile of one tone is as dark as it is.

    A small spot of very dark or light would leave few tints for the rest, so where the whole range
    gives a poor likeness, ranges that leave out the extremes are tried too.
    """
    quarters = sorted(chain.from_iterable(_quarters(cell) * count for cell, count in cells.items()))
    whole = Tones(quarters[0], quarters[-1])
    if whole.lightest == whole.darkest:
        return Tones(0, 4 * _BLACK)
    if _fit(whole, cells) >= _GOOD_FIT:
        return whole
    left_out = [len(quarters) * percent // 100 for percent in _PERCENT_LEFT_OUT]
    ranges = (
        Tones(quarters[low], quarters[-1 - high]) for low, high in product(left_out, repeat=2)
    )
    usable = [tones for tones in dict.fromkeys(ranges) if tones.lightest < tones.darkest]
    return max(usable, key=lambda tones: _fit(tones, cells))


def _fit(tones: Tones, cells: Counter[Patches]) -> Fraction:
    """Return the square of the correlation between quarter cells' darkness and their ink."""
    darks: list[int] = []
    inks: list[int] = []
    for cell, count in cells.items():
        views, _ = _look(tones.character(cell))
        darks += _quarters(cell) * count
        inks += views[SIDE**2 :] * count

    def covariance(first: list[int], second: list[int]) -> int:
        return len(first) * sum(map(mul, first, second)) - sum(first) * sum(second)

    spreads = covariance(darks, darks) * covariance(inks, inks)
    return Fraction(covariance(darks, inks) ** 2, spreads or 1)


@cache
def darkness(color: RGB) -> int:
    return _BLACK - sum(map(mul, color, _LUMA))


@lru_cache(maxsize=_KEPT_CELLS)
def patches_of(colors: tuple[RGB, ...], per_cell: int) -> Patches:
    """Average the darkness of a cell's samples, which are given row by row, over each patch."""
    sums = [0] * SIDE**2
    for patch, color in zip(_patch_numbers(per_cell), colors, strict=True):
        sums[patch] += darkness(color)
    count = (per_cell // SIDE) ** 2
    return tuple(total // count for total in sums)


@cache
def _patch_numbers(per_cell: int) -> list[int]:
    along = [sample * SIDE // per_cell for sample in range(per_cell)]
    return [SIDE * y + x for y, x in product(along, along)]


def _quarters(patches: Patches) -> list[int]:
    return [patches[a] + patches[b] + patches[c] + patches[d] for a, b, c, d in _QUARTERS]


def _views(patches: Patches) -> list[int]:
    """List a cell's patches and then its quarters, since text is seen from near and from afar."""
    return [*patches, *_quarters(patches)]


@cache
def _look(char: str) -> tuple[list[int], int]:
    """Return the views of a character as it is drawn, and the sum of their squares."""
    inks = [0] * SIDE**2
    if glyph := glyph_of(char):
        # The family's first character is measured once, so that its poses cover exactly alike.
        first = _coverage(glyph.family[0])
        pose = Pose(glyph.family.index(char))
        inks = [ink for row in pose.arrange(first) for ink in row]
    views = _views(tuple(inks))
    return views, sum(map(mul, views, views))


@cache
def _coverage(char: str) -> list[list[int]]:
    """Measure the ink in each patch of the character that is first in its family."""
    glyph = glyph_of(char)
    assert glyph, "every shape and tint is drawn as geometry"
    shape = glyph.draw(SIDE, SIDE, DEFAULT_WEIGHT)

    def ink_in(x: int, y: int) -> int:
        part = outline.moved(shape, complex(SIDE - 1 - 2 * x, SIDE - 1 - 2 * y) / 2)
        for outward in (1, 1j, -1, -1j):
            part = outline.clipped(part, outward, 0.5)
        area = sum(outline.area(outline.flattened(contour, 1 / _FULL)) for contour in part)
        return round(area * glyph.share * _FULL)

    return [[ink_in(x, y) for x in range(SIDE)] for y in range(SIDE)]


@lru_cache(maxsize=_KEPT_CELLS)
def _best_character(inks: Patches) -> str:
    """Return the character of least squared error, and of equals the first that is listed.

    A family that fits equally well in two poses is passed over, since either would be lopsided.
    So a mirrored cell gets the mirrored character.
    """
    wanted = _views(inks)

    def error(char: str) -> int:
        views, squares = _look(char)
        return squares - 2 * sum(map(mul, views, wanted))  # less what is the same for all

    choices = []
    for family in _FAMILIES:
        errors = list(map(error, family))
        least = min(errors)
        if errors.count(least) == 1:
            choices.append((least, family[errors.index(least)]))
    return min(choices, key=lambda choice: choice[0])[1]


def main_colors(colors: Sequence[RGB], char: str) -> tuple[RGB, RGB]:
    """Return the ink and the paper in which a character looks most like a cell's samples."""
    counts = Counter(colors)
    ranked = sorted(counts, key=lambda color: (-counts[color], color))
    main = ranked[0]
    second = ranked[:2][-1]
    if char in _TINTS:
        # A tint mixes its colours in fixed shares, which would make too much of a sliver.
        lesser_quarters = min(_TINTS.index(char), _TINTS[::-1].index(char))
        if 8 * counts[second] < lesser_quarters * len(colors):
            return main, main
        if char != "▒":
            return (main, second) if char in "▓█" else (second, main)
    paper, ink = sorted((main, second), key=darkness)
    return ink, paper
