"""Figures: the outlines of a coat, whatever its colour, in units from the centre of its tile."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from renderer.art import outline
from renderer.art.catalogue import DEFAULT_WEIGHT, Glyph, glyph_of
from renderer.art.outline import Outline, Ring
from renderer.art.pose import POSES, Pose, count_turns, spun
from renderer.art.squares import traced
from renderer.text.grids import Grid
from renderer.text.rules import Look

if TYPE_CHECKING:
    from renderer.faces.font import Font

_KEPT_SHAPES = 2000
Part = tuple[Outline, Sequence[complex]]  # an outline, and each place where its centre lies


class Stamp(NamedTuple):
    look: Look
    width: float = 1
    height: float = 1

    @property
    def shape(self) -> Glyph | None:
        return glyph_of(self.look.family[0])

    def posed(self, pose: Pose) -> "Stamp":
        return Stamp(self.look.posed(pose), *pose.fit(self.width, self.height))

    def outline(self, weight: float, font: "Font | None") -> Outline:
        size = self.look.pose.fit(self.width, self.height)
        if self.shape:
            return outline.posed(self.shape.draw(*size, weight), self.look.pose)
        from renderer.faces.letters import letter_outline

        assert font, "only a coat of shapes has no font"
        letter = letter_outline(font, self.look.family)
        return outline.posed(outline.scaled(letter, *size), self.look.pose)


@dataclass(frozen=True)
class Figure:
    """A coat's shape, whatever its colour."""

    stamps: tuple[tuple[Stamp, tuple[complex, ...]], ...]  # each, and where its centres lie
    face: complex  # its tile's width and height
    grid: Grid
    edge: Ring  # its tile's outline
    spin: int = 1
    pivot: complex = 0  # about which it is spun
    is_outlined: bool = False
    weight: float = DEFAULT_WEIGHT
    is_merged: bool = True  # its shapes may overlap or leave the grid, so they are drawn as one
    font: "Font | None" = None

    @property
    def is_small(self) -> bool:
        """Whether what is worked out for it can be kept at little cost."""
        return sum(len(centres) for _, centres in self.stamps) <= _KEPT_SHAPES

    @property
    def covers_tile(self) -> bool:
        """Whether it is a full block in every cell."""
        flat = (centres for stamp, centres in self.stamps if stamp.shape and stamp.shape.is_flat)
        return len(set().union(*flat)) == math.prod(self.grid) and not self.is_outlined

    @property
    def overshoots(self) -> bool:
        """Whether it is of diagonals, which reach into the cells around them."""
        if self.is_merged:
            return False
        shape = self.stamps[0][0].shape
        return bool(shape and shape.diagonals)

    @property
    def poses(self) -> Sequence[Pose]:
        """The poses that bring its tile onto itself."""
        return POSES if self.face.real == self.face.imag else POSES[:4]

    @cached_property
    def _stamp_symmetries(self) -> list[Pose]:
        if self.pivot:  # its copies do not lie about the tile's centre
            return [Pose.UPRIGHT]
        stamps = {stamp: set(centres) for stamp, centres in self.stamps}
        return [
            pose
            for pose in self.poses
            if all(
                stamps.get(stamp.posed(pose), set()).issuperset(map(pose.place, centres))
                for stamp, centres in stamps.items()
            )
        ]

    @property
    def symmetries(self) -> set[Pose]:
        """The poses that leave the finished coat unchanged."""
        if self.pivot:
            return {Pose.UPRIGHT}
        return spun(self._stamp_symmetries, self.spin).intersection(self.poses)

    @property
    def period(self) -> Fraction:
        """The least turn, in degrees, that leaves the coat's shapes unchanged."""
        own = count_turns(self._stamp_symmetries)
        return Fraction(360, 1 if self.pivot else math.lcm(own, self.spin))

    @property
    def angles(self) -> list[float]:
        """In degrees: those of the spun copies that do not fall on one another."""
        if self.spin == 1:
            return [0]
        period = 360 // count_turns(self._stamp_symmetries)
        every = (Fraction(360 * copy, self.spin) for copy in range(self.spin))
        return sorted({float(angle % period) for angle in every})

    @cached_property
    def unspun(self) -> list[Part]:
        return [self._part(stamp, centres) for stamp, centres in self.stamps]

    def _part(self, stamp: Stamp, centres: Sequence[complex]) -> Part:
        shape = stamp.outline(self.weight, self.font)
        if not (stamp.shape and stamp.shape.is_flat and (self.is_small or self.is_merged)):
            return shape, centres
        corner, height = self.face / 2, stamp.height
        cells = ((int((at + corner).real), int((at + corner).imag / height)) for at in centres)
        return traced(cells, lambda x, y: complex(x, y * height) - corner), [0j]  # as one shape

    @cached_property
    def parts(self) -> list[Part]:
        """The finished coat. Parts may overlap, and may reach past the tile's edge."""
        if self.is_outlined:
            from renderer.faces import regions

            return [(regions.outline_of(regions.region_of(self)), [0j])]
        parts = list(self.unspun)
        for turn in map(outline.rotation, self.angles[1:]):
            for shape, centres in self.unspun:
                turned = [self.pivot + (centre - self.pivot) * turn for centre in centres]
                parts.append((outline.moved(shape, 0, turn), turned))
        return parts
