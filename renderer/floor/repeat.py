"""The smallest rectangle of a floor that continues itself on every side."""

import math
from collections.abc import Callable
from fractions import Fraction
from itertools import count, product
from typing import TYPE_CHECKING

from renderer import limits
from renderer.art.outline import rectangle
from renderer.errors import DesignError, named
from renderer.faces.style import Style
from renderer.floor.field import Field
from renderer.floor.lattice import Lattice, Place
from renderer.floor.layout import Layout, Size
from renderer.floor.plan import CutPlan, Piece
from renderer.text.floor import Floor

if TYPE_CHECKING:
    from renderer.matching.artwork import Edges


def repeat_of(
    layout: Layout, style: Style, edges: Callable[[], "Edges"], size: Size | None = None
) -> CutPlan:
    """With half a joint at each edge. Its pieces are whole, and run on past those edges.

    It has at least `size` tiles. A random or matched lay repeats as a block of that size, or else
    of its own grid. `edges` is called only for a matched one.
    """
    _check_repeats(layout)
    motif = layout.block or _seeded_block(layout, edges, size or layout.size)
    at_least = size or (1, 1)
    lattice = Lattice(layout.bond, float(style.tile_size[0]), float(style.grout))
    steps = ((1, -1), (1, 1)) if lattice.angle else ((1, 0), (0, 1))
    across, down = (_period(motif, step) for step in steps)
    if (layout.map or layout.is_seeded) and not lattice.angle:
        across, down = motif.size
    down = math.lcm(down, 2 if lattice.row_shift else 1)
    across, down = (
        n * math.ceil(least / n) for n, least in zip((across, down), at_least, strict=True)
    )
    limits.check(
        across * down, limits.PRINTED_TILES, "tiles in one repeat", "use a smaller grid or map"
    )
    pieces = []
    for row, column in product(range(-1, down + 1), range(-2, across + 1)):
        # A diagonal floor has a second tile in each square of its repeat.
        slanted = [(column + row + extra, row - column) for extra in (0, 1)]
        for x, y in slanted if lattice.angle else [(column, row)]:
            laid = motif.rows[y % motif.size[1]][x % motif.size[0]]
            assert laid
            centre = lattice.centre((x, y)) + lattice.repeat / 2 * (1 + 1j)
            pieces.append(Piece(laid.tile, centre, lattice.angle + 90 * laid.turns))
    width, height = (Fraction(lattice.repeat) * side for side in (across, down))
    bed = [rectangle(0, 0, float(width), float(height))]
    return CutPlan(
        motif,
        style.grout,
        (width, height),
        None,
        style.imperial,
        width * height,
        pieces,
        bed,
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


def _seeded_block(layout: Layout, edges: Callable[[], "Edges"], size: Size) -> Floor:
    """The tiles that this seed lays on a grid of that size."""
    columns, rows = size
    if layout.bond == "diagonal":  # an oblong would come round only after many copies
        columns = rows = max(size)
    if layout.bond == "brick":  # its rows come in pairs
        rows += rows % 2
    limits.check(columns * rows, limits.PRINTED_TILES, "tiles in one repeat", "use a smaller grid")
    return Field(layout, edges).laid((columns, rows), wraps=True)


def _period(motif: Floor, step: Place) -> int:
    """How many steps bring every tile onto its like."""
    (columns, rows), laid = motif.size, motif.rows

    def returns_after(steps: int) -> bool:
        return all(
            laid[(y + steps * step[1]) % rows][(x + steps * step[0]) % columns] == laid[y][x]
            for y in range(rows)
            for x in range(columns)
        )

    longest = math.lcm(columns, rows)
    return next(steps for steps in count(1) if longest % steps == 0 and returns_after(steps))
