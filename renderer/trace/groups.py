"""The turns and reflections that bring a tile's outline onto itself, and their groups."""

import cmath
import math
from typing import NamedTuple

import numpy as np
from PIL import Image

from renderer.art.shapes import TileShape
from renderer.trace.masks import UNKNOWN, Labels


class Move(NamedTuple):
    """A reflection from top to bottom, or none, and then a turn about the centre."""

    degrees: int
    reflects: bool = False

    def of_picture(self, picture: Image.Image, outside: int = 0) -> Image.Image:
        across = cmath.rect(1, math.radians(self.degrees))
        down = across * (-1j if self.reflects else 1j)
        centre = complex(*picture.size) / 2
        shift = centre - across * centre.real - down * centre.imag
        terms = across.real, down.real, shift.real, across.imag, down.imag, shift.imag
        return picture.transform(picture.size, Image.Transform.AFFINE, terms, fillcolor=outside)

    def of_labels(self, labels: Labels) -> Labels:
        return np.asarray(self.of_picture(Image.fromarray(labels), UNKNOWN))


# A group is its moves, less the one that moves nothing.
Group = frozenset[Move]

_MIRROR = frozenset({Move(0, True), Move(180, True), Move(180)})
_PINWHEEL = frozenset({Move(90), Move(180), Move(270)})
# What a design may declare, the strongest first.
DECLARED: dict[str, Group] = {
    "kaleidoscope": _MIRROR | _PINWHEEL | {Move(90, True), Move(270, True)},
    "mirror": _MIRROR,
    "pinwheel": _PINWHEEL,
    "none": frozenset(),
}


def moves_of(shape: TileShape) -> list[Move]:
    return [Move(degrees, reflects) for reflects in (False, True) for degrees in shape.turns][1:]


def groups_of(shape: TileShape) -> list[Group]:
    """List every group that a tile of this shape can have."""
    groups = []
    for step in [*shape.turns[1:], 360]:
        if 360 % step:
            continue
        turns = frozenset(Move(degrees) for degrees in range(step, 360, step))
        groups.append(turns)
        for first in range(0, step, shape.turns.step):
            groups.append(turns | {Move(degrees, True) for degrees in range(first, 360, step)})
    return groups


def declared_name(group: Group) -> str:
    return next(name for name, needed in DECLARED.items() if needed <= group)


def describe(group: Group) -> str:
    """Say what a group is, in words such as "one diagonal mirror"."""
    mirrors = [move for move in group if move.reflects]
    if not mirrors:
        turns = {0: "nothing", 1: "a half turn", 2: "third turns", 3: "quarter turns"}
        return turns.get(len(group), "sixth turns")
    is_diagonal = all(move.degrees % 180 for move in mirrors)
    kind = "diagonal mirror" if is_diagonal else "mirror"
    count = {1: "one", 2: "two", 3: "three", 4: "four", 6: "six"}[len(mirrors)]
    return f"{count} {kind}" + "s" * (len(mirrors) > 1)


def made_exact(labels: Labels, name: str) -> Labels:
    """Rebuild the tile from its top left quarter, as a design that declares this symmetry does."""
    if name == "none":
        return labels
    height, width = labels.shape
    quarter = labels[: height // 2, : width // 2]
    if name == "pinwheel":
        turned = [np.rot90(quarter, -turns) for turns in range(4)]
        return np.block([[turned[0], turned[1]], [turned[3], turned[2]]])
    if name == "kaleidoscope":
        quarter = np.triu(quarter) + np.triu(quarter, 1).T
    return np.block([[quarter, quarter[:, ::-1]], [quarter[::-1], quarter[::-1, ::-1]]])
