"""Centring a motif of several tiles, so that the artwork is symmetric as well as the joints."""

from collections.abc import Hashable, Iterator, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

from renderer.art.pose import Pose
from renderer.faces.style import Style
from renderer.floor.bonds import Place
from renderer.floor.lattice import Lattice
from renderer.text.floor import Floor
from renderer.text.rules import RULES
from renderer.text.tile import Cell, Laid

_JUDGED = 6  # tiles on each side of the middle, which is where the eye looks for symmetry
# What a left-right mirror does to tiles that are turned by 0, 45, 90 and 135 degrees.
_MIRRORS = (Pose.FLIP_X, Pose.DIAGONAL, Pose.FLIP_Y, Pose.ANTIDIAGONAL)


class Motif(NamedTuple):
    """A block of tiles that repeats over a lattice."""

    block: Floor
    lattice: Lattice
    anchor: Place  # of the block's top-left tile

    def at(self, place: Place) -> Laid | None:
        """Return the tile that lies at a place."""
        columns, rows = self.block.size
        column = (place[0] - self.anchor[0]) % columns
        row = (place[1] - self.anchor[1]) % rows
        return self.block.rows[row][column]


def centred(
    block: Floor,
    lattices: Sequence[Lattice],
    middle: complex,
    axes: Sequence[complex],
    style: Style,
) -> Motif:
    """Lay the block so that it is most like its mirror images along `axes`, about `middle`.

    Where several ways are as good, the earlier lattice wins.
    """

    @cache
    def look(laid: Laid | None, pose: Pose) -> Hashable:
        return laid and _look(laid, pose, style)

    @cache
    def pairs_on(lattice: Lattice) -> list[tuple[Place, Place, Pose]]:
        return list(_mirrored_pairs(lattice, middle, axes))

    def likeness(motif: Motif) -> tuple[int, int]:
        same_look = same_tile = 0
        for place, other, mirror in pairs_on(motif.lattice):
            laid, opposite = motif.at(place), motif.at(other)
            same_look += look(laid, mirror) == look(opposite, Pose.UPRIGHT)
            same_tile += (laid and laid.tile) == (opposite and opposite.tile)
        return same_look, same_tile

    motifs = (motif for lattice in lattices for motif in _near(middle, block, lattice))
    return max(motifs, key=likeness)


def _near(middle: complex, block: Floor, lattice: Lattice) -> list[Motif]:
    """Return the block with its centre within a tile or so of `middle`, the nearest first."""
    columns, rows = block.size
    column, row = lattice.place_at(middle)
    motifs = [
        Motif(block, lattice, (column - columns // 2 + across, row - rows // 2 + down))
        for across, down in product((-1, 0, 1), repeat=2)
    ]
    if block.tiles[0].shape.is_hexagon:  # the block's odd rows must be the shifted ones
        motifs = [motif for motif in motifs if motif.anchor[1] % 2 == 0]

    def distance(motif: Motif) -> float:
        left, top = motif.anchor
        last = lattice.centre((left + columns - 1, top + rows - 1))
        return round(abs((lattice.centre(motif.anchor) + last) / 2 - middle), 3)

    return sorted(motifs, key=distance)


def _mirrored_pairs(
    lattice: Lattice, middle: complex, axes: Sequence[complex]
) -> Iterator[tuple[Place, Place, Pose]]:
    """Yield each place near the middle, the one opposite, and the mirror that lies between them."""
    column, row = lattice.place_at(middle)
    steps = range(-_JUDGED, _JUDGED)
    for axis, across, down in product(axes, steps, steps):
        place = (column + across, row + down)
        spoke = lattice.centre(place) - middle
        opposite = lattice.place_at(middle - axis**2 * spoke.conjugate())
        eighths = round((lattice.angle + (0 if axis == 1 else 90)) / 45)
        mirror = _MIRRORS[eighths % 4]
        yield place, opposite, mirror


def _look(laid: Laid, pose: Pose, style: Style) -> Hashable:
    """Return what a laid tile shows in a pose. Tiles that show the same come out equal."""
    tile = laid.tile

    @cache
    def shown(cell: Cell) -> Hashable:
        if cell.char == " ":
            return None
        shape = RULES[tile.rules].look(cell.char, cell.pose).posed(pose)
        return shape, style.ink_rgb(tile, cell.char, cell.layer)

    cells = tuple(tuple(map(shown, row)) for row in pose.arrange(laid.cells))
    return style.ground_rgb(tile), cells
