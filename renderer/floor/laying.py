"""From a Layout to the plan of its floor. Straight rows in a rectangle are laid here."""

from fractions import Fraction

from renderer.art.shapes import check_hexagon
from renderer.errors import DesignError, located
from renderer.faces.style import Style
from renderer.floor import lays
from renderer.floor.bonds import Bond, Supply, bond_of
from renderer.floor.borders import Border, too_small
from renderer.floor.field import Field
from renderer.floor.grid import Axis, Courses
from renderer.floor.layout import Layout, Size
from renderer.floor.plan import GridPlan, Plan
from renderer.lengths import show_length
from renderer.text.floor import Floor, check_size
from renderer.text.tile import Mitre


def plan_of(layout: Layout, style: Style, field: Field) -> Plan:
    """Lay a floor, or say why it cannot be laid."""
    _check_tiles(layout, style)
    layout.check_bond_and_start()
    bond = bond_for(layout, style)
    room = layout.room
    with located(key=layout.extent):
        if not _is_plain(layout):
            from renderer.floor.fitting import Fitting

            return Fitting(layout, style, field, bond).plan()
        if not room:
            floor = _floor(layout, style, field, layout.size, layout.size)
            return GridPlan.of(Courses.uncut(floor, style.grout), None, style.imperial)
        shape, has_border = layout.field_tiles[0].shape, bool(layout.border)
        across = _axis(room.size[0], shape.width, style, has_border)
        down = _axis(room.size[1], shape.height, style, has_border)
        floor = _floor(layout, style, field, (across.count, down.count), (across.uncut, down.uncut))
        return GridPlan.of(Courses(floor, across, down), room, room.imperial)


def bond_for(layout: Layout, style: Style, repeats: bool = False) -> Bond:
    """Return the layout's bond, made to the sizes of its tiles."""
    offset = layout.offset or Fraction(1, 2)
    supply = Supply(layout.field_tiles, style.grout, offset, style.imperial, repeats)
    with located(key="bond"):
        return bond_of(layout.bond, supply)


def _check_tiles(layout: Layout, style: Style) -> None:
    if style.shape == "hexagon":
        with located(key="shape"):
            check_hexagon(*style.tile_size)
    for tile in layout.tiles():
        with located(key="symmetry"):
            tile.check_symmetry()
        with located(key="tile_size"):
            tile.check_proportions()
    narrowest = min(min(tile.shape.width, tile.shape.height) for tile in layout.tiles())
    if style.grout > narrowest / 2:
        raise DesignError(
            f"grout of {show_length(style.grout, style.imperial)} is more than half of a "
            f"{show_length(narrowest, style.imperial)} tile; use thinner grout",
            key="grout",
        )
    if layout.border:
        with located(key="border"):
            layout.border.check_sizes(style.imperial)


def _is_plain(layout: Layout) -> bool:
    """Tell whether it is straight rows of like rectangles, in a rectangle. Those lay far faster."""
    shape, *others = {tile.shape for tile in layout.tiles()}
    if others or shape.is_hexagon or (layout.border and not shape.is_square):
        return False
    room = layout.room
    is_bare = not room or (room.is_rectangle and not room.cutouts and layout.start == "auto")
    return is_bare and layout.bond == "straight" and not layout.angle


def _axis(length: Fraction, tile: Fraction, style: Style, has_border: bool) -> Axis[Fraction]:
    axis = Axis.between_walls(length, tile, style.grout, style.wall_gap)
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
        raise too_small(size, least)
    hole = [(None,) * (columns - 2)] * (rows - 2)
    inside = hole if layout.ring else field.laid((columns - 2, rows - 2)).rows
    return lays.framed(inside, columns - 2, border.edge, border.corner_laid(Mitre.OUTER, style))
