"""Every character that a cell could show, and which of them explains it best."""

from collections import defaultdict
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from PIL import Image

from renderer.art.catalogue import drawn_characters, shape_of
from renderer.art.pose import POSES, Pose
from renderer.compare.picture import Array
from renderer.output.masks import thinned
from renderer.output.tiles import masks_for
from renderer.paint.coats import Stamp
from renderer.paint.font import Font
from renderer.text.rules import RULES, Look
from renderer.text.tile import Cell

SAMPLES = 16  # along a cell
OVERSAMPLING = 4  # points along a pixel, since a cell's edges may fall between pixels
_ASCII = "".join(map(chr, range(32, 127)))
_BRAILLE = "\u2800"  # from here on, a character is tried only if the design has it
_OWN_INK_WEIGHT = 0.1  # a character counts as a little likelier in the ink that it would take
_OTHER_POSE = 1.3  # how much better it must fit in a pose that the cell would not give it


class Reading(NamedTuple):
    template: int
    ink: Array
    misfit: float
    coverage: float


class Alphabet:
    """Characters that are drawn identically are one template, with a name for each pose."""

    def __init__(
        self, font: Font, rules: str, own: str, weight: float, pixels: tuple[int, int]
    ) -> None:
        """`pixels` is a cell's side as it was drawn, and as it is in the picture."""
        self._font, self._rules, self._weight, self._pixels = font, RULES[rules], weight, pixels
        common = (char for char in drawn_characters() if char < _BRAILLE)
        sampled = cache(self._sampled)
        by_pixels: dict[bytes, int] = {}
        self._numbers: dict[tuple[str, Pose], int] = {}
        self._names: dict[int, dict[Pose, str]] = defaultdict(dict)
        for char in filter(self._can_draw, dict.fromkeys((" ", *own, *_ASCII, *common))):
            for pose in POSES:
                number = by_pixels.setdefault(sampled(self._look(char, pose)), len(by_pixels))
                self._names[number].setdefault(pose, char)
                self._numbers[char, pose] = number
        self.chars = [next(iter(names.values())) for names in self._names.values()]
        self._masks = np.array([list(mask) for mask in by_pixels], np.float32) / 255
        self._squares = self._masks**2
        self._handicaps = cache(self._handicaps_in)

    def _can_draw(self, char: str) -> bool:
        if char == " " or shape_of(char):
            return True
        return self._font.has(self._look(char, Pose.UPRIGHT).family[0])

    def _look(self, char: str, pose: Pose) -> Look:
        look = self._rules.look(char, pose)
        if char != " " and not shape_of(char):
            look = self._font.look(look)
        return look.posed(Pose.UPRIGHT)

    def _sampled(self, look: Look) -> bytes:
        """Through the steps that a picture and its reading take, to be blurred alike."""
        if look.family[0] == " ":
            return bytes(SAMPLES**2)
        (cell, seen), stamp = self._pixels, Stamp(look)
        mask = masks_for(self._font, cell).of(stamp, self._weight)
        edge = (mask.width - cell) // 2
        mask = mask.crop((edge, edge, edge + cell, edge + cell)).resize((seen, seen))
        mask = mask.resize((seen * OVERSAMPLING,) * 2, Image.Resampling.NEAREST)
        mask = mask.resize((SAMPLES, SAMPLES), Image.Resampling.BILINEAR)
        return thinned(mask, stamp.shape.share if stamp.shape else 1).tobytes()

    def _takes(self, names: dict[Pose, str], pose: Pose) -> bool:
        """Every character turns, but only some flip."""
        return pose in names and (self._rules.mirrors(names[pose]) or pose >= Pose.DIAGONAL)

    def _handicaps_in(self, likely: Pose) -> Array:
        def is_likely(names: dict[Pose, str]) -> bool:
            stays_upright = Pose.UPRIGHT in names and not self._takes(names, Pose.UPRIGHT)
            return stays_upright or self._takes(names, likely)

        return np.array([1 if is_likely(names) else _OTHER_POSE for names in self._names.values()])

    def name(self, template: int, likely: Pose) -> tuple[str, Pose]:
        names = self._names[template]
        pose = likely if self._takes(names, likely) else min(names)
        return names[pose], pose

    def read(
        self, seen: Array, beneath: Array, weights: Array, own: Cell, likely: Pose, inks: Array
    ) -> tuple[Reading, Reading]:
        """The cell's `own` template and the best one, each over `beneath` in the ink that suits it.

        This is least squares on `seen = beneath + mask * (ink - beneath)`, for every mask at once.
        `inks` holds the ink that each template would take. Misfits are mean squares.
        """
        rest, weights = seen - beneath, (weights / weights.sum())[:, None]
        by_mask = np.column_stack([rest, (rest * beneath).sum(axis=1)])
        by_square = np.column_stack([beneath, (beneath**2).sum(axis=1), np.ones_like(weights)])
        once, twice = self._masks @ (weights * by_mask), self._squares @ (weights * by_square)
        coverage = twice[:, 4] + 1e-7
        fitted = (once[:, :3] + twice[:, :3]) / coverage[:, None]
        energy = float((weights * rest**2).sum()) + 2 * once[:, 3] + twice[:, 3]
        misfits = np.maximum(energy - coverage * (fitted**2).sum(axis=1), 0)
        scores = misfits + 0.05 + _OWN_INK_WEIGHT * coverage * ((fitted - inks) ** 2).sum(axis=1)
        best = int((scores * self._handicaps(likely)).argmin())

        def reading(each: int) -> Reading:
            return Reading(each, fitted[each], float(misfits[each]), float(coverage[each]))

        return reading(self._numbers[own.char, own.pose]), reading(best)


alphabet_of = lru_cache(maxsize=8)(Alphabet)
