"""A tile as coats of one colour each, in the order in which they are painted.

Lengths are in units of a cell's width, from the centre of the tile. Coats fill the tile's bounding
box, so whoever draws a piece clips them to its outline.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from renderer.art import outline
from renderer.art.catalogue import Glyph, glyph_of
from renderer.art.colors import RGB, mixed
from renderer.art.outline import Outline, Ring
from renderer.art.pose import POSES, Pose
from renderer.art.squares import traced
from renderer.faces.style import Style
from renderer.text.grids import Grid
from renderer.text.layer import Layer
from renderer.text.rules import RULES, Look
from renderer.text.tile import Tile

if TYPE_CHECKING:
    from renderer.faces.font import Font

_KEPT_SHAPES = 2000
_BLANK = "\u2800"  # the braille cell with no dots, which draws nothing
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
    spin: int
    is_outlined: bool
    weight: float
    is_merged: bool  # its shapes may overlap or leave the grid, so they are drawn as one
    font: "Font | None"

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
        shape = self.stamps[0][0].shape
        return bool(shape and shape.diagonals) and not self.is_merged

    @property
    def _poses(self) -> Sequence[Pose]:
        """The poses that bring its tile onto itself."""
        return POSES if self.face.real == self.face.imag else POSES[:4]

    @cached_property
    def _stamp_symmetries(self) -> list[Pose]:
        stamps = {stamp: set(centres) for stamp, centres in self.stamps}
        return [
            pose
            for pose in self._poses
            if all(
                stamps.get(stamp.posed(pose), set()).issuperset(map(pose.place, centres))
                for stamp, centres in stamps.items()
            )
        ]

    @property
    def symmetries(self) -> set[Pose]:
        """The poses that leave the finished coat unchanged."""
        spun = [Pose.turn(turns) for turns in range(4) if turns * self.spin % 4 == 0]
        poses = {pose.then(turn) for pose in self._stamp_symmetries for turn in spun}
        return poses.intersection(self._poses)

    @property
    def period(self) -> Fraction:
        """The least turn, in degrees, that leaves the coat's shapes unchanged."""
        own = sum(not pose.is_mirrored for pose in self._stamp_symmetries)
        return Fraction(360, math.lcm(own, self.spin))

    @property
    def angles(self) -> list[float]:
        """In degrees: those of the spun copies that do not fall on one another."""
        if self.spin == 1:
            return [0]
        period = 360 // sum(not pose.is_mirrored for pose in self._stamp_symmetries)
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
            parts += [
                (outline.moved(shape, 0, turn), [centre * turn for centre in centres])
                for shape, centres in self.unspun
            ]
        return parts


class Coat(NamedTuple):
    ink: RGB
    share: float  # of the ink that shows; less than 1 for a tint
    figure: Figure
    layer: int


@lru_cache(maxsize=256)
def _known(figure: Figure) -> Figure:
    """The first of equal figures: a recoloured or edited tile keeps what was worked out."""
    return figure


def is_merged(tile: Tile, layer: Layer) -> bool:
    has_middle = any(cells % 2 for cells in tile.grid)
    ends_mid_cell = layer.stretch and has_middle and tile.symmetry_of(layer) != "none"
    is_kaleidoscope = tile.symmetry_of(layer) == "kaleidoscope"
    return layer.leaves_its_cells or is_kaleidoscope or ends_mid_cell


def coats_of(
    tile: Tile, style: Style, edges_only: bool = False, layers: int | None = None
) -> list[Coat]:
    """With `edges_only`, letters are left out where they cannot reach an edge."""
    coats, font = [], None
    edge = tuple(corner / tile.unit_mm for corner in tile.shape.outline)
    if not tile.shape.is_hexagon:  # exactly, whatever its size
        edge = tuple(outline.rectangle(*outline.bounds([-tile.face / 2, tile.face / 2])))
    cell_height = tile.cell_height
    for index, layer in enumerate(tile.stack[:layers]):
        merged = is_merged(tile, layer)
        inks = {char: style.ink_rgb(tile, char, index) for char in layer.characters}
        groups: dict[tuple[bool, RGB, float], dict[Stamp, list[complex]]] = {}
        for char, pose, width, height, centres in tile.marks[index]:
            if char == _BLANK:
                continue
            look, shape = RULES[tile.rules].look(char, pose), glyph_of(char)
            if not shape:
                if edges_only and not merged:
                    continue
                font = font or _font_of(style)
                look = font.look(look)
            overshoots = bool(shape and shape.diagonals) and not merged
            key = (overshoots, inks[char], shape.share if shape else 1)
            if cell_height != 1:
                height *= cell_height
                centres = [complex(at.real, at.imag * cell_height) for at in centres]
            stamp = Stamp(look.posed(Pose.UPRIGHT), width, height)
            groups.setdefault(key, defaultdict(list))[stamp] += centres
        # Diagonals lie over their neighbours, in an order that no mirror or turn can change.
        for key in sorted(groups, key=lambda key: key if key[0] else (False,)):
            # A shape on a kaleidoscope's diagonal can be its own reflection.
            stamps = tuple((stamp, tuple(dict.fromkeys(at))) for stamp, at in groups[key].items())
            figure = Figure(
                stamps,
                tile.face,
                tile.grid,
                edge,
                layer.spin,
                layer.outline,
                layer.weight,
                merged,
                font,
            )
            coats.append(Coat(key[1], key[2], _known(figure) if figure.is_small else figure, index))
    return coats


def _font_of(style: Style) -> "Font":
    from renderer.faces.font import load_font

    return load_font(style.font)


def is_plain(tile: Tile, style: Style) -> bool:
    """Whether the tile is one colour all over."""
    color: RGB | None = style.ground_rgb(tile)  # None while more than one shows
    for coat in coats_of(tile, style):
        if coat.figure.covers_tile and coat.share == 1:
            color = coat.ink
        elif coat.figure.covers_tile and color:
            color = mixed(coat.ink, color, coat.share)
        elif coat.ink != color:
            color = None
    return color is not None


def shared_symmetries(coats: Sequence[Coat]) -> set[Pose]:
    return set(POSES).intersection(*(coat.figure.symmetries for coat in coats))


def turns_that_match(tile: Tile, style: Style) -> list[int]:
    """Return the angles, in degrees from 0, after which the tile looks the same."""
    if is_plain(tile, style):
        return list(tile.shape.turns)
    figures = [coat.figure for coat in coats_of(tile, style)]
    periods = {figure.period for figure in figures if not figure.covers_tile}
    return [angle for angle in tile.shape.turns if not any(angle % each for each in periods)]
