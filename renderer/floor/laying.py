"""From a Layout to the plan of its floor. Straight rows in a rectangle are laid here."""

from fractions import Fraction

from renderer.errors import DesignError, located
from renderer.faces.style import Style
from renderer.floor import lays
from renderer.floor.borders import Border
from renderer.floor.field import Field
from renderer.floor.grid import Axis, Courses
from renderer.floor.layout import Layout, Size
from renderer.floor.plan import GridPlan, Plan
from renderer.lengths import show_length
from renderer.text.floor import Floor, check_size
from renderer.text.tile import Mitre


def plan_of(layout: Layout, style: Style, field: Field) -> Plan:
    if style.grout > style.tile_size[0] / 2:
        raise DesignError(
            f"grout of {show_length(style.grout, style.imperial)} is more than half of a "
            f"{show_length(style.tile_size[0], style.imperial)} tile; use thinner grout",
            key="grout",
        )
    layout.check_bond_and_start()
    room = layout.room
    with located(key=layout.extent):
        is_plain = not room or (room.is_rectangle and not room.cutouts and layout.start == "auto")
        if layout.bond != "straight" or not is_plain:
            from renderer.floor.fitting import Fitting

            return Fitting(layout, style, field).plan()
        if not room:
            floor = _floor(layout, style, field, layout.size, layout.size)
            return GridPlan.of(Courses.uncut(floor, style.grout), None, style.imperial)
        across, down = (_axis(length, style, bool(layout.border)) for length in room.size)
        floor = _floor(layout, style, field, (across.count, down.count), (across.uncut, down.uncut))
        return GridPlan.of(Courses(floor, across, down), room, room.imperial)


def _axis(length: Fraction, style: Style, has_border: bool) -> Axis[Fraction]:
    axis = Axis.between_walls(length, style.tile_size[0], style.grout, style.wall_gap)
    # A border needs three whole tiles, even if that leaves narrower pieces beside it.
    return axis.around_whole(3) if has_border and axis.uncut < 3 else axis


def _floor(layout: Layout, style: Style, field: Field, size: Size, uncut: Size) -> Floor:
    check_size(*size)
    if not layout.border:
        return field.laid(size).hollowed() if layout.ring else field.laid(size)
    rug = _rug(layout, layout.border, style, field, uncut)  # border tiles are never cut
    return rug if rug.size == size else lays.centred_on(rug, field.fill(size))


def _rug(layout: Layout, border: Border, style: Style, field: Field, size: Size) -> Floor:
    (columns, rows), least = size, 2 if layout.ring else 3
    if min(size) < least:
        raise DesignError(
            f"too small for its border, which needs {least}x{least} whole tiles; this floor is "
            f"laid with {columns}x{rows}. Use a larger one, smaller tiles or no border"
        )
    hole = [(None,) * (columns - 2)] * (rows - 2)
    inside = hole if layout.ring else field.laid((columns - 2, rows - 2)).rows
    return lays.framed(inside, columns - 2, border.edge, border.corner_laid(Mitre.OUTER, style))
