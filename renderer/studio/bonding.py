"""Changing a design's bond, and with it the sizes of tile that the bond needs."""

from collections.abc import Callable, Iterator
from fractions import Fraction

from renderer import Design, DesignError, Tile
from renderer.art.shapes import TileShape
from renderer.studio.artwork import free_names
from renderer.studio.document import Change, changed

_INKS = ("solid", "accent", "line")  # for added tiles, so that they can be told apart


def rebonded(text: str, bond: str, read: Callable[[str], Design]) -> tuple[str, str]:
    """Return the text with another bond, and a remark on whatever else had to change."""
    changes = [Change(["floor", "bond"], bond)]
    if bond != "brick":
        changes.append(Change(["floor", "offset"], None))
    rebonded_only = changed(text, changes)
    if _is_sound(rebonded_only, read):
        return rebonded_only, ""
    design = read(text)
    if design.layout.map:  # it places each tile itself, so no size can be chosen for it
        return rebonded_only, ""
    shapes = _shapes_for(bond, design.layout.field[0].shape, design.style.grout)
    changes += _resizing(design, shapes)
    changes += _new_field(design, shapes)
    sizes = "; ".join(shape.describe(design.style.imperial) for shape in shapes)
    remark = f"To suit this bond, the field's tiles are now {sizes}. Undo takes this back."
    return changed(text, changes), remark


def _is_sound(text: str, read: Callable[[str], Design]) -> bool:
    try:
        read(text).estimate()
    except DesignError:
        return False
    return True


def _shapes_for(bond: str, shape: TileShape, joint: Fraction) -> list[TileShape]:
    """Return shapes that fill a bond with even joints. The first takes the place of `shape`."""
    shorter = min(shape.width, shape.height)
    if bond in ("herringbone", "basket"):
        return [TileShape.rectangle(2 * shorter + joint, shorter)]
    two_units = shape.width if shape.is_hexagon else max(shape.width, shape.height)
    one_unit = (two_units - joint) / 2
    three_units = two_units + joint + one_unit
    large = TileShape.rectangle(two_units, two_units)
    small = TileShape.rectangle(one_unit, one_unit)
    if bond == "hopscotch":
        return [large, small]
    if bond == "versailles":
        half = TileShape.rectangle(two_units, one_unit)
        return [large, small, half, TileShape.rectangle(three_units, two_units)]
    return [large if shape.is_hexagon else shape]


def _main_tiles(design: Design) -> list[Tile]:
    """Return the field's first tile, and those of its shape."""
    field = design.layout.field
    return [tile for tile in field if tile.shape == field[0].shape]


def _resizing(design: Design, shapes: list[TileShape]) -> Iterator[Change]:
    """Give the main tiles the first shape. Every other tile keeps its size."""
    main = _main_tiles(design)
    if main[0].shape == shapes[0]:
        return
    yield Change(["size", "shape"], None)
    yield Change(["size", "tile"], shapes[0].typed(design.style.imperial))
    for name, tile in design.tiles.items():
        if tile in main:
            yield Change(["tiles", name, "size"], None)
        elif tile.size is None:
            yield Change(["tiles", name, "size"], tile.shape.typed(design.style.imperial))


def _new_field(design: Design, shapes: list[TileShape]) -> Iterator[Change]:
    """Lay the main tiles, and for each further shape those that have it, or else a plain one."""
    main = _main_tiles(design)
    border = design.layout.border
    taken = [*main, *(border.tiles.values() if border else ())]
    others = [tile for tile in design.tiles.values() if tile not in taken]
    unused = free_names(design)
    field = [tile.name for tile in main]
    for shape, ink in zip(shapes[1:], _INKS, strict=False):
        names = [tile.name for tile in others if _is_same_size(tile.shape, shape)]
        if not names:
            names = [next(unused)]
            plain = {
                "size": shape.typed(design.style.imperial),
                "pattern": " ",
                "colors": {"ground": ink},
            }
            yield Change(["tiles", names[0]], plain)
        field += names
    if field != [tile.name for tile in design.layout.field]:
        yield Change(["floor", "field"], field)


def _is_same_size(one: TileShape, other: TileShape) -> bool:
    """Tell whether they are alike, whichever way round they are drawn."""
    return {one.width, one.height} == {other.width, other.height}
