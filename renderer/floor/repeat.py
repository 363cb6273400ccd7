"""The smallest rectangle of a floor that continues itself on every side."""

import math
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from itertools import count
from typing import TYPE_CHECKING

import shapely

from renderer import limits
from renderer.art.outline import cross, dot, rectangle
from renderer.errors import DesignError, named
from renderer.faces.style import Style
from renderer.floor.bonds import Bond, Place, Sides, sides_of
from renderer.floor.field import Field
from renderer.floor.lattice import Lattice
from renderer.floor.laying import bond_for
from renderer.floor.layout import Layout, Size
from renderer.floor.lays import block_of
from renderer.floor.patches import Patch, Tiles
from renderer.floor.plan import CutPlan
from renderer.floor.start import rows_towards
from renderer.text.floor import Floor

if TYPE_CHECKING:
    from renderer.matching.artwork import Edges

_MOST_STEPS = 100  # of a bond's translation, in the way to the next repeat


def repeat_of(
    layout: Layout, style: Style, edges: Callable[[], "Edges"], size: Size | None = None
) -> CutPlan:
    """With half a joint at each edge. Its pieces are whole, and run on past those edges.

    It has at least `size` tiles. A random or matched lay repeats as a block of that size, or else
    of its own grid. `edges` is called only for a matched one.
    """
    _check_repeats(layout)
    # On the diagonal, herringbone repeats whatever its proportions.
    is_free = layout.bond == "herringbone" and layout.total_angle % 90 == 45
    bond = bond_for(layout, style, repeats=not is_free)
    lattice = Lattice(bond, float(style.grout), layout.total_angle)
    blocks = _blocks(layout, bond, Field(layout, edges), size or layout.size)
    is_kept_whole = bool(layout.map or layout.is_seeded) and not lattice.angle
    width, height = (
        _length(lattice, axis, blocks, least, is_kept_whole)
        for axis, least in zip((1, 1j), size or (1, 1), strict=True)
    )
    tiles = round(width * height / abs(cross(bond.across, bond.down)) * len(bond.every_slot))
    limits.check(tiles, limits.PRINTED_TILES, "tiles in one repeat", "use a smaller grid or map")

    first = complex(_pitch(lattice, 1), _pitch(lattice, 1j)) / 2
    lattice = replace(lattice, origin=first - lattice.centre((0, 0)))
    inner, near = lattice.places_over(shapely.box(0, 0, width, height).buffer(lattice.joint))
    laid: Tiles = {}
    for place in sorted(inner + near, key=lambda place: place[::-1]):
        block = blocks[sides_of(bond.slot_at(place).shape)]
        column, row = bond.among_its_size(place)
        laid[place] = block.rows[row % block.size[1]][column % block.size[0]]
    patch = Patch()
    patch.lay(lattice, dict.fromkeys(laid), laid)
    every_laid = [each for block in blocks.values() for each in block.laid]
    return CutPlan(
        next(iter(blocks.values())) if len(blocks) == 1 else Floor([every_laid]),
        style.grout,
        (Fraction(width), Fraction(height)),
        None,
        style.imperial,
        Fraction(width * height),
        [piece._replace(place=place) for place, pieces in patch.pieces.items() for piece in pieces],
        [rectangle(0, 0, width, height)],
    )


def _check_repeats(layout: Layout) -> None:
    if layout.room or layout.ring:
        grid = "4x4" if layout.is_seeded else "1x1"
        raise DesignError(
            f"a {layout.extent} does not repeat; add {named('grid')} {grid} for its field"
        )
    if layout.border:
        raise DesignError(f"a border does not repeat; add {named('no_border')} for the field")
    if layout.map and layout.map.has_holes:
        raise DesignError("a map with holes does not repeat; put a tile in every place")


def _blocks(layout: Layout, bond: Bond, field: Field, size: Size) -> dict[Sides, Floor]:
    """Return the block of tiles that repeats over the slots of each size."""
    if layout.map:
        return {bond.sizes[0]: layout.map}
    if not layout.is_seeded:
        return {sides: block_of(field.tiles_of(sides), layout.lay) for sides in bond.sizes}
    columns, rows = size
    if layout.total_angle or not bond.is_in_rows:  # an oblong would come round only after long
        columns = rows = max(size)
    rows += -rows % len(bond.slots)
    limits.check(columns * rows, limits.PRINTED_TILES, "tiles in one repeat", "use a smaller grid")
    return {sides: field.laid((columns, rows), sides=sides, wraps=True) for sides in bond.sizes}


def _length(
    lattice: Lattice, axis: complex, blocks: dict[Sides, Floor], least: int, is_kept_whole: bool
) -> float:
    """Return the shift along an axis that brings every tile onto its like, past `least` tiles."""
    bond = lattice.bond
    across, down = _steps_along(lattice, axis)
    times = 1
    for sides, block in blocks.items():
        in_a_row = [sides_of(slot.shape) for slot in bond.slots[0]].count(sides)
        step = (across * in_a_row, down * len(bond.slots))
        times = math.lcm(times, _period(block, step, is_kept_whole))
    length = times * abs(across * bond.across + down * bond.down)
    return length * math.ceil(least * _pitch(lattice, axis) / length - 1e-9)


def _steps_along(lattice: Lattice, axis: complex) -> Place:
    """Return how many of each translation add up to a step straight along an axis."""
    across, down = (step * lattice.turn for step in (lattice.bond.across, lattice.bond.down))
    aside, other = cross(axis, across), cross(axis, down)
    if abs(aside) < abs(other):
        ratio = Fraction(-aside / other).limit_denominator(_MOST_STEPS)
        steps = ratio.denominator, ratio.numerator
    else:
        ratio = Fraction(-other / aside).limit_denominator(_MOST_STEPS)
        steps = ratio.numerator, ratio.denominator
    if abs(steps[0] * aside + steps[1] * other) > 1e-6:
        raise DesignError(
            f"at {lattice.angle:g} degrees no upright rectangle of these tiles repeats; "
            f"give an {named('angle')} of 0 or 90"
        )
    return steps


def _pitch(lattice: Lattice, axis: complex) -> float:
    """Return the room that the first tile takes along an axis, with its joint."""
    if rows := rows_towards(lattice, axis):
        return rows.repeat
    shape = lattice.bond.slots[0][0].shape
    if shape.is_hexagon:  # its rows interlock
        steps = (lattice.centre(place) - lattice.origin for place in ((1, 0), (0, 1)))
        return max(abs(dot(step, axis)) for step in steps)
    return 2 * lattice.reach(shape, axis) + lattice.joint


def _period(block: Floor, step: Place, is_kept_whole: bool) -> int:
    """Return how many steps bring every tile onto its like, or onto itself."""
    (columns, rows), laid = block.size, block.rows

    def returns_after(steps: int) -> bool:
        across, down = steps * step[0] % columns, steps * step[1] % rows
        if is_kept_whole:
            return not across and not down
        return all(
            laid[(y + down) % rows][(x + across) % columns] == laid[y][x]
            for y in range(rows)
            for x in range(columns)
        )

    longest = math.lcm(columns, rows)
    return next(steps for steps in count(1) if longest % steps == 0 and returns_after(steps))
