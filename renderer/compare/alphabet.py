"""Every mask that a cell could show, sampled as cells of the picture are."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np
from PIL import Image

from renderer.art.catalogue import drawn_characters, shape_of
from renderer.art.pose import POSES, Pose
from renderer.compare.pixels import Array
from renderer.output.masks import Masks
from renderer.paint.coats import Stamp
from renderer.text.rules import Rules

SAMPLING = Image.Resampling.BILINEAR
_ASCII = "".join(map(chr, range(32, 127)))
# How much better a character must fit to be read in a pose that is second likeliest, or unlikely.
_SECOND_POSE, _OTHER_POSE = 1.15, 1.4


class Alphabet:
    """Masks that are drawn identically are one template, with a name for each pose it suits."""

    def __init__(self, glyphs: Masks, rules: Rules, own: Iterable[str], samples: int) -> None:
        self._glyphs, self._rules, self._own, self._samples = glyphs, rules, own, samples
        self._masks: dict[tuple[str, Pose], Array] = {}
        self._handicaps: dict[tuple[Pose, Pose], Array] = {}

    def mask(self, char: str, pose: Pose) -> Array:
        """Coverage from 0 to 1, as one row of samples."""
        if (char, pose) not in self._masks:
            look, shape, cell = self._rules.look(char, pose), shape_of(char), self._glyphs.cell
            mask = self._glyphs.of(Stamp(look if shape else self._glyphs.font.look(look)))
            mask = mask.point([round(v * (shape.share if shape else 1)) for v in range(256)])
            edge = (mask.width - cell) // 2
            mask = mask.crop((edge, edge, edge + cell, edge + cell))
            sampled = mask.resize((self._samples, self._samples), SAMPLING)
            self._masks[char, pose] = np.asarray(sampled, np.float32).ravel() / np.float32(255)
        return self._masks[char, pose]

    @cached_property
    def _names(self) -> list[dict[Pose, str]]:
        drawn = [char for char in drawn_characters() if char < "\u2800"]
        names: dict[bytes, dict[Pose, str]] = {}
        for char in dict.fromkeys((*_ASCII, *self._own, *drawn)):
            if char == " " or shape_of(char) or self._glyphs.font.has(char):
                for pose in POSES:
                    names.setdefault(self.mask(char, pose).tobytes(), {}).setdefault(pose, char)
        return list(names.values())

    @cached_property
    def templates(self) -> Array:
        firsts = (next(iter(names.items())) for names in self._names)
        return np.stack([self.mask(char, pose) for pose, char in firsts])

    def handicaps(self, likely: tuple[Pose, Pose]) -> Array:
        """A factor on each template's misfit: a blurred u is also an n upside down."""
        if likely not in self._handicaps:
            first, second = likely
            factors = [
                1 if first in names else _SECOND_POSE if second in names else _OTHER_POSE
                for names in self._names
            ]
            self._handicaps[likely] = np.array(factors, np.float32)
        return self._handicaps[likely]

    def name(self, template: int, likely: tuple[Pose, Pose]) -> str:
        names = self._names[template]
        pose = next(pose for pose in (*likely, *POSES) if pose in names)
        return self._rules.spell(names[pose], pose)
