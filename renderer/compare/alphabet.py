"""Every character that a cell could show, and which of them explains it best."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PIL import Image

from renderer.art.catalogue import drawn_characters, shape_of
from renderer.art.pose import POSES, Pose
from renderer.compare.picture import Array
from renderer.output.tiles import masks_for
from renderer.paint.coats import Stamp
from renderer.paint.font import Font
from renderer.text.rules import RULES, Look

SAMPLES = 16  # along a cell
_ASCII = "".join(map(chr, range(32, 127)))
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
        common = (char for char in drawn_characters() if char < "\u2800")
        chars = [
            char for char in dict.fromkeys((" ", *own, *_ASCII, *common)) if self._can_draw(char)
        ]
        self._numbers: dict[tuple[str, Pose], int] = {}
        self.names: list[dict[Pose, str]] = []
        by_pixels: dict[bytes, int] = {}
        sampled = lru_cache(maxsize=None)(self._sampled)
        for char in chars:
            for pose in POSES:
                number = by_pixels.setdefault(sampled(self._look(char, pose)), len(by_pixels))
                self.names += [{}] * (number == len(self.names))
                self.names[number].setdefault(pose, char)
                self._numbers[char, pose] = number
        self._masks = np.frombuffer(b"".join(by_pixels), np.uint8).reshape(
            len(by_pixels), -1
        ) / np.float32(255)
        self._squares = self._masks**2
        self._handicaps = {
            pose: np.array(
                [1 if self._is_likely(names, pose) else _OTHER_POSE for names in self.names]
            )
            for pose in POSES
        }

    def _can_draw(self, char: str) -> bool:
        return (
            char == " "
            or bool(shape_of(char))
            or self._font.has(self._look(char, Pose.UPRIGHT).family[0])
        )

    def _look(self, char: str, pose: Pose) -> Look:
        look = self._rules.look(char, pose)
        return (look if char == " " or shape_of(char) else self._font.look(look)).posed(
            Pose.UPRIGHT
        )

    def _sampled(self, look: Look) -> bytes:
        if look.family[0] == " ":
            return bytes(SAMPLES**2)
        (cell, seen), stamp = self._pixels, Stamp(look)
        mask = masks_for(self._font, cell).of(stamp, self._weight)
        edge = (mask.width - cell) // 2
        mask = mask.crop((edge, edge, edge + cell, edge + cell)).resize((seen, seen))
        mask = mask.resize((SAMPLES, SAMPLES), Image.Resampling.BILINEAR)
        share = stamp.shape.share if stamp.shape else 1
        return mask.point([round(level * share) for level in range(256)]).tobytes()

    def _is_likely(self, names: dict[Pose, str], pose: Pose) -> bool:
        stays_upright = Pose.UPRIGHT in names and not self._rules.mirrors(names[Pose.UPRIGHT])
        return stays_upright or (pose in names and (self._rules.mirrors(names[pose]) or pose > 3))

    def number(self, char: str, pose: Pose) -> int:
        return self._numbers[char, pose]

    def name(self, template: int, likely: Pose) -> tuple[str, Pose]:
        names = self.names[template]
        takes_pose = likely in names and (self._rules.mirrors(names[likely]) or likely > 3)
        pose = likely if takes_pose else min(names)
        return names[pose], pose

    def read(
        self, seen: Array, beneath: Array, weights: Array, own: int, likely: Pose, inks: Array
    ) -> tuple[Reading, Reading]:
        """The `own` template and the best one, each over `beneath` in the ink that suits it.

        `inks` holds the ink that each template would take. Misfits are mean squares.
        """
        rest, weights = seen - beneath, (weights / weights.sum())[:, None]
        once = self._masks @ (weights * np.column_stack([rest, (rest * beneath).sum(axis=1)]))
        ones = np.ones(len(seen), np.float32)
        twice = self._squares @ (
            weights * np.column_stack([beneath, (beneath**2).sum(axis=1), ones])
        )
        coverage = twice[:, 4] + 1e-7
        fitted = (once[:, :3] + twice[:, :3]) / coverage[:, None]
        energy = float((weights * rest**2).sum()) + 2 * once[:, 3] + twice[:, 3]
        misfits = np.maximum(energy - coverage * (fitted**2).sum(axis=1), 0)
        scores = misfits + 0.05 + _OWN_INK_WEIGHT * coverage * ((fitted - inks) ** 2).sum(axis=1)
        best = int((scores * self._handicaps[likely]).argmin())
        first, second = (
            Reading(each, fitted[each], float(misfits[each]), float(coverage[each]))
            for each in (own, best)
        )
        return first, second


alphabet_of = lru_cache(maxsize=8)(Alphabet)
