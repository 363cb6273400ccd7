"""The characters that a cell is held against, each as a small mask."""

from functools import lru_cache
from itertools import product
from math import ceil, sqrt
from typing import NamedTuple

import numpy as np
from PIL import Image

from renderer import limits
from renderer.art.catalogue import drawn_characters
from renderer.art.pose import POSES, Pose
from renderer.compare.cells import tile_picture
from renderer.compare.levels import Array
from renderer.faces.style import Style
from renderer.text.marks import CellBox
from renderer.text.rules import RULES
from renderer.text.tile import Tile

VIEW = 64  # points along a mark at which a picture is looked at
SAMPLES = 16  # along a mask; each is smoothed from the points round it
_BRAILLE = "\u2800"  # its 256 patterns are tried only where a tile has them
_COMMON = [*map(chr, range(32, 127)), *(char for char in drawn_characters() if char < _BRAILLE)]
Name = tuple[str, Pose]


class Lettering(NamedTuple):
    """All that decides how a character looks in a picture, but for its colour."""

    rules: str
    font: str | None
    weight: float
    drawn: int  # pixels along it, as it was drawn
    shown: int  # and in the picture


class Alphabet(NamedTuple):
    """Every look that some characters can take. Each has a row in the arrays."""

    names: list[Name]
    masks: Array
    squares: Array  # of the masks
    is_usual: np.ndarray  # whether it is in the pose that the cell would give it
    rows: dict[Name, int]  # names that are drawn identically share a row


def smoothed(image: Image.Image, box: CellBox | None = None) -> Image.Image:
    """Reduce a view of a mark, or a box in a picture, to the size of a mask."""
    view = image.resize((VIEW, VIEW), Image.Resampling.NEAREST, box) if box else image
    return view.resize((SAMPLES, SAMPLES), Image.Resampling.BILINEAR)


@lru_cache(maxsize=32)
def alphabet_of(own: str, lettering: Lettering, pose: Pose, turns_all: bool) -> Alphabet:
    """Pose a tile's `own` characters and the common ones, for a quarter that has `pose`."""
    upright = _upright_masks("".join(dict.fromkeys([" ", *own, *_COMMON])), lettering)
    rules = RULES[lettering.rules]
    usual = [(char, pose if turns_all or rules.mirrors(char) else Pose.UPRIGHT) for char in upright]
    names: list[Name] = []
    row_of_mask: dict[bytes, int] = {}
    rows = {}
    for name in (*usual, *product(upright, POSES)):
        mask = _posed(upright[name[0]], name[1]).tobytes()
        if mask not in row_of_mask:
            row_of_mask[mask] = len(names)
            names.append(name)
        rows[name] = row_of_mask[mask]
    masks = np.frombuffer(b"".join(row_of_mask), np.uint8).reshape(len(names), -1) / np.float32(255)
    is_usual = np.arange(len(names)) <= max(rows[name] for name in usual)
    return Alphabet(names, masks, masks**2, is_usual, rows)


def _posed(mask: np.ndarray, pose: Pose) -> np.ndarray:
    if pose & Pose.DIAGONAL:
        mask = mask.T
    if pose & Pose.FLIP_X:
        mask = mask[:, ::-1]
    if pose & Pose.FLIP_Y:
        mask = mask[::-1]
    return mask


@lru_cache(maxsize=16)
def _upright_masks(chars: str, lettering: Lettering) -> dict[str, np.ndarray]:
    """Draw characters on one tile, white on black, and blur each as the picture's would be."""
    columns = min(ceil(sqrt(len(chars))), limits.PATTERN_SIDE // 2)
    chars = chars[: columns**2]
    rows = []
    for start in range(0, len(chars), columns):
        # Blanks part them, since a diagonal reaches into the cells round it.
        rows += [" ".join(chars[start : start + columns]), ""]
    weight = max(lettering.weight, limits.WEIGHT[0])
    tile = Tile.whole(rows, lettering.rules, ground="black", ink="white", weight=weight)
    size = lettering.drawn
    picture = tile_picture(tile, Style(font=lettering.font), size).convert("L")
    masks = {}
    for index, char in enumerate(chars):
        top, left = (2 * size * at for at in divmod(index, columns))
        drawn = picture.crop((left, top, left + size, top + size))
        shown = drawn.resize((lettering.shown, lettering.shown))
        # A view's points fall alike on both sides, or a mask would differ from its own mirror.
        view = shown.resize((VIEW, VIEW), Image.Resampling.BOX)
        masks[char] = np.asarray(smoothed(view))
    return masks
