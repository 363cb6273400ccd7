"""Bonds as data: two translations, and a table of slots that they repeat.

Each slot has a cell, which is its tile with a share of the joints round it. Cells meet exactly.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import count
from typing import NamedTuple

from renderer.art.shapes import TileShape
from renderer.errors import DesignError, named, quote
from renderer.lengths import show_length
from renderer.text.tile import Tile

Place = tuple[int, int]  # column and row
Sides = tuple[Fraction, Fraction]  # a shape's shorter and longer sides, whichever way it lies

MOST_WIDENED = 3  # millimetres, by which a joint may grow to make sizes add up
# Left, top, width and height, in units. No four corners meet, and no joint runs over four units.
_VERSAILLES = (
    (0, 0, 3, 2),
    (3, 0, 1, 1),
    (4, -2, 2, 3),
    (3, 1, 2, 2),
    (5, 1, 1, 1),
    (5, 2, 2, 2),
    (1, 2, 1, 2),
    (2, 2, 1, 1),
    (2, 3, 2, 2),
    (4, 3, 1, 1),
    (0, 4, 2, 2),
    (2, 5, 2, 1),
)
_VERSAILLES_SIZES = ((1, 1), (1, 2), (2, 2), (2, 3))


class Slot(NamedTuple):
    shape: TileShape  # as it lies
    centre: complex


@dataclass(frozen=True)
class Bond:
    """The translations are at right angles, and the floor looks centred about the origin."""

    across: complex
    down: complex
    slots: tuple[tuple[Slot, ...], ...]  # rows of them, which places count through
    is_in_rows: bool = False  # whether its places lie in rows as they are counted
    offset: Fraction = Fraction(0)  # of each row from the one above, as a share of a tile
    widened: Fraction = Fraction(0)  # the most that it adds to a joint

    @property
    def every_slot(self) -> list[Slot]:
        return [slot for row in self.slots for slot in row]

    @property
    def sizes(self) -> list[Sides]:
        return list(dict.fromkeys(sides_of(slot.shape) for slot in self.every_slot))

    def slot_at(self, place: Place) -> Slot:
        """Return the slot of a place, moved to where it lies."""
        repeats_down, row = divmod(place[1], len(self.slots))
        repeats_across, column = divmod(place[0], len(self.slots[0]))
        shape, centre = self.slots[row][column]
        return Slot(shape, centre + repeats_across * self.across + repeats_down * self.down)

    def turn_into(self, place: Place, shape: TileShape) -> int:
        """Return the degrees by which a tile is turned to lie in its slot."""
        slot = self.slots[place[1] % len(self.slots)][place[0] % len(self.slots[0])]
        return 0 if slot.shape is shape or slot.shape == shape else 90

    @cached_property
    def _sizes_in_rows(self) -> list[list[int]]:
        """For each slot, which of its sizes that has."""
        return [[self.sizes.index(sides_of(slot.shape)) for slot in row] for row in self.slots]

    def among_its_size(self, place: Place) -> Place:
        """Count a place among those of its own size, as a lay does."""
        repeats, column = divmod(place[0], len(self.slots[0]))
        sizes = self._sizes_in_rows[place[1] % len(self.slots)]
        own = sizes[column]
        return repeats * sizes.count(own) + sizes[:column].count(own), place[1]


def sides_of(shape: TileShape) -> Sides:
    return min(shape.width, shape.height), max(shape.width, shape.height)


class Supply(NamedTuple):
    """What a bond is made for."""

    tiles: Sequence[Tile]
    joint: Fraction
    offset: Fraction = Fraction(1, 2)
    imperial: bool = False  # how a message gives sizes
    repeats: bool = False  # whether a rectangle of it must repeat, as a texture does

    def size(self, width: Fraction, height: Fraction) -> str:
        return TileShape.rectangle(width, height).describe(self.imperial)

    def shown(self, tile: Tile) -> str:
        return f"{quote(tile.name)} is {tile.shape.describe(self.imperial)}"


def bond_of(name: str, supply: Supply) -> Bond:
    """Make the named bond for some tiles, or say what size would fill it."""
    hexagons = [tile for tile in supply.tiles if tile.shape.is_hexagon]
    if hexagons and name not in ("straight", "diagonal"):
        raise DesignError(
            f"hexagons lie only as a honeycomb; use straight, with an {named('angle')} to turn it"
        )
    return _MAKERS[name](supply)


def in_rows(shape: TileShape, joint: Fraction, offset: Fraction = Fraction(0)) -> Bond:
    """Make rows of one shape, each so much of a tile further on than the one above."""
    width = float(shape.width + joint)
    height = float(shape.height + joint)
    if shape.is_hexagon:
        offset, height = Fraction(1, 2), width * math.sqrt(3) / 2
    rows = range(offset.denominator)
    slots = tuple((Slot(shape, complex(row * offset % 1 * width, row * height)),) for row in rows)
    return Bond(width, 1j * height * len(rows), slots, is_in_rows=True, offset=offset)


def _straight(supply: Supply) -> Bond:
    return in_rows(_one_size(supply), supply.joint)


def _brick(supply: Supply) -> Bond:
    return in_rows(_one_size(supply), supply.joint, supply.offset)


def _herringbone(supply: Supply) -> Bond:
    lying, standing = _one_oblong(supply, "herringbone")
    long, short = lying.width + supply.joint, lying.height + supply.joint
    widened = Fraction(0)
    if supply.repeats:
        long, short, widened = _in_simple_ratio(long, short)
    apart = complex(long + short, short - long) / 2  # from the one's centre to the other's
    slots = (Slot(lying, -apart / 2), Slot(standing, apart / 2))
    return Bond(complex(long, -long), complex(short, short), (slots,), widened=widened)


def _basket(supply: Supply) -> Bond:
    lying, standing = _one_oblong(supply, "basket")
    long, short = lying.width + supply.joint, lying.height + supply.joint
    strips = max(round(long / short), 2)
    block = max(long, strips * short)
    # The slack is at the strips' ends, which meet another's side, or else between the strips.
    widened = max((block - long) / 2, block / strips - short)
    if widened > MOST_WIDENED:
        fitting = supply.size(strips * short - supply.joint, lying.height)
        raise DesignError(
            f"{strips} tiles side by side must be as wide as one is long, but "
            f"{supply.shown(supply.tiles[0])}; {fitting} would fit"
        )
    steps = [float(block * (2 * strip + 1 - strips) / (2 * strips)) for strip in range(strips)]
    slots = tuple((Slot(lying, 1j * step), Slot(standing, float(block) + step)) for step in steps)
    return Bond(complex(block, -block), complex(block, block), slots, widened=widened)


def _hopscotch(supply: Supply) -> Bond:
    sizes = sorted({sides_of(tile.shape) for tile in supply.tiles})
    if len(sizes) != 2 or not all(tile.shape.is_square for tile in supply.tiles):
        side = sizes[-1][0]
        half = (side - supply.joint) / 2
        raise DesignError(
            "hopscotch takes a large square and a small one; give tiles the sizes "
            f"{supply.size(side, side)} and {supply.size(half, half)}, or any other two"
        )
    dot, square = (TileShape.rectangle(*size) for size in sizes)
    large, small = square.width + supply.joint, dot.width + supply.joint
    widened = Fraction(0)
    if supply.repeats:
        large, small, widened = _in_simple_ratio(large, small)
    slots = (Slot(square, 0j), Slot(dot, complex(large + small, small - large) / 2))
    return Bond(complex(large, small), complex(-small, large), (slots,), widened=widened)


def _versailles(supply: Supply) -> Bond:
    joint = supply.joint
    given = sorted({sides_of(tile.shape) for tile in supply.tiles})
    least = given[0][0] + joint
    fitting = [supply.size(a * least - joint, b * least - joint) for a, b in _VERSAILLES_SIZES]
    refusal = DesignError(
        f"versailles takes four sizes that add up with their joints; "
        f"{', '.join(fitting[:-1])} and {fitting[-1]} would fit"
    )
    if len(given) != len(_VERSAILLES_SIZES):
        raise refusal
    # Sorted by area, since a size may be a hair under or over its nominal one.
    given.sort(key=math.prod)
    lengths = [
        (length, units)
        for sides, size in zip(given, _VERSAILLES_SIZES, strict=True)
        for length, units in zip(sides, size, strict=True)
    ]
    unit = max((length + joint) / units for length, units in lengths)
    by_units = dict(zip(_VERSAILLES_SIZES, given, strict=True))
    slots = []
    for left, top, width, height in _VERSAILLES:
        sides = by_units[min(width, height), max(width, height)]
        shape = TileShape.rectangle(*(sides if width < height else sides[::-1]))
        middle = complex(left + width / 2 - 3, top + height / 2 - 3)
        slots.append(Slot(shape, middle * float(unit)))
    bond = Bond(6 * float(unit), 6j * float(unit), (tuple(slots),))
    widened = _widest_versailles_joint(slots, unit) - joint
    if widened > MOST_WIDENED:
        raise refusal
    return replace(bond, widened=widened)


def _widest_versailles_joint(slots: list[Slot], unit: Fraction) -> Fraction:
    """Return the widest gap between two tiles that face each other."""
    owners: dict[Place, int] = {}
    margins = []  # between each tile and its cell's edges, across and down
    for number, (left, top, width, height) in enumerate(_VERSAILLES):
        shape = slots[number].shape
        margins.append(((width * unit - shape.width) / 2, (height * unit - shape.height) / 2))
        for x in range(left, left + width):
            owners |= {(x % 6, y % 6): number for y in range(top, top + height)}
    return max(
        margins[own][axis] + margins[other][axis]
        for (x, y), own in owners.items()
        for axis, other in enumerate((owners[(x + 1) % 6, y], owners[x, (y + 1) % 6]))
        if other != own
    )


def _one_size(supply: Supply) -> TileShape:
    first = supply.tiles[0]
    for tile in supply.tiles:
        if (tile.shape.kind, sides_of(tile.shape)) != (first.shape.kind, sides_of(first.shape)):
            raise DesignError(
                f"this bond takes tiles of one size, but {supply.shown(first)} and "
                f"{supply.shown(tile)}; make them alike, or lay hopscotch or versailles"
            )
    return first.shape


def _one_oblong(supply: Supply, name: str) -> tuple[TileShape, TileShape]:
    """Return the tiles' shape, lying and standing."""
    short, long = sides_of(_one_size(supply))
    if short == long:
        fitting = supply.size(2 * short + supply.joint, short)
        raise DesignError(
            f"{name} takes an oblong, but {supply.shown(supply.tiles[0])} square; "
            f"{fitting} would fit"
        )
    return TileShape.rectangle(long, short), TileShape.rectangle(short, long)


def _in_simple_ratio(long: Fraction, short: Fraction) -> tuple[Fraction, Fraction, Fraction]:
    """Widen two pitches a little, so that they soon come round together. Also return how much."""
    for most in count(1):
        ratio = (long / short).limit_denominator(most)
        wider = max(short, long / ratio)
        widened = max(wider - short, (wider * ratio - long) / 2)
        if widened <= MOST_WIDENED:
            break
    return wider * ratio, wider, widened


def widening_note(bond: Bond, joint: Fraction, imperial: bool) -> list[str]:
    """Say so, if the bond has widened any joint."""
    if bond.widened < Fraction(1, 20):  # which no rule shows
        return []
    widest = show_length(joint + bond.widened, imperial)
    return [f"Some joints are widened, to {widest} at most, so that the tiles' sizes add up."]


_MAKERS: dict[str, Callable[[Supply], Bond]] = {
    "straight": _straight,
    "brick": _brick,
    "diagonal": _straight,
    "herringbone": _herringbone,
    "basket": _basket,
    "hopscotch": _hopscotch,
    "versailles": _versailles,
}
BONDS = tuple(_MAKERS)
