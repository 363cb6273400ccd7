"""Selecting shapes, and moving, resizing, copying, deleting or recolouring them."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

from msgspec import structs

from renderer import DesignError
from renderer.art.pose import Pose
from renderer.studio import paths
from renderer.studio.cells import is_flat
from renderer.studio.joining import ground_patch, whole_of
from renderer.studio.protocol import Box, Cell, Item, Point, Recolour, Select, Selection, Shift
from renderer.studio.sight import Seen, seen_at
from renderer.studio.sketch import Sheet, Sketch
from renderer.studio.strokes import cell_at, joined_to
from renderer.text.rules import RULES


def selected(sketch: Sketch, edit: Select) -> Selection | None:
    """Return the shape that shows at a point, or those in a rectangle, and choose its layer."""
    if edit.end is not None:
        return _in_rectangle(sketch, edit.point, edit.end)
    seen = _seen(sketch, edit.point)
    return _shape_of(sketch, seen, edit.point, is_region=False) if seen else None


def _seen(sketch: Sketch, point: Point) -> Seen | None:
    hidden = [place for place, sheet in enumerate(sketch.sheets) if sheet.is_hidden]
    [seen] = seen_at(sketch.tile, sketch.style, [point], hidden)
    return seen


def _shape_of(sketch: Sketch, seen: Seen, point: Point, is_region: bool) -> Selection:
    """A shape of blocks is all that are joined. A region is all that are joined in one ink."""
    tile = sketch.tile
    sketch.chosen = sketch.sheets[seen.layer]
    layer = sketch.chosen.layer
    if layer.path:
        parts, there = paths.parts_at(tile, layer, complex(*point))
        strands = paths.strands_on(tile, layer)
        whole = whole_of(tile, layer, parts)
        box = paths.box_of(whole.strands if whole else [strands[part] for part in parts])
        return Selection([Item(seen.layer, box, parts=parts)], box, _matrix_of(there))

    by_cell = {cell: item for item in _items_of(sketch, seen.layer) for cell in _cells_in(item.box)}
    first = by_cell[seen.cell]
    canvas = sketch.cells_of(sketch.chosen)

    def belongs(cell: Cell) -> bool:
        item = by_cell.get(cell)
        if not item or item.ink != first.ink or canvas.axes_between(seen.cell, cell):
            return False
        return is_region or item is first or (item.char == first.char and is_flat(item.char))

    joined = (by_cell[cell] for cell in joined_to(seen.cell, tile, belongs))
    items = list({id(item): item for item in joined}.values())
    items = _once_each(sketch, items)
    spin, _ = paths.copy_of(tile, layer, Pose.UPRIGHT, seen.angle)
    return Selection(items, _bounds(items), _matrix_of(spin))


def _in_rectangle(sketch: Sketch, start: Point, end: Point) -> Selection | None:
    """Take the typed shapes that show in one quarter, but of spun layers only the chosen one's."""
    tile = sketch.tile
    first, last = (cell_at(tile, point) for point in (start, end))
    (left, right), (top, bottom) = (sorted(pair) for pair in zip(first, last, strict=True))
    middle = ((left + right) // 2, (top + bottom) // 2)
    items = []
    for place, sheet in enumerate(sketch.sheets):
        is_spun = sheet.layer.spin > 1 and sheet is not sketch.chosen
        if sheet.layer.path or sheet.is_hidden or is_spun:
            continue
        canvas = sketch.cells_of(sheet)
        for item in _items_of(sketch, place):
            x0, y0, x1, y1 = item.box
            is_within = left <= x0 and top <= y0 and x1 <= right + 1 and y1 <= bottom + 1
            if is_within and not canvas.axes_between(middle, (int(x0), int(y0))):
                items.append(item)
    items = _once_each(sketch, items)
    return Selection(items, _bounds(items)) if items else None


def _items_of(sketch: Sketch, place: int) -> Iterator[Item]:
    tile = sketch.tile
    for marks in tile.marks[place]:
        char = RULES[tile.rules].spell(marks.char, marks.pose)
        ink = sketch.style.ink_name(tile, marks.char, place)
        for left, top, right, bottom in marks.areas(tile.grid):
            box = (math.floor(left), math.floor(top), math.ceil(right), math.ceil(bottom))
            yield Item(place, box, char, ink)


def _once_each(sketch: Sketch, items: Sequence[Item]) -> list[Item]:
    """Leave out each that is only another's image, across a kaleidoscope's diagonal."""
    canvases = {item.layer: sketch.cells_of(sketch.sheets[item.layer]) for item in items}
    distinct: dict[object, Item] = {}
    for item in items:
        cells = frozenset(map(canvases[item.layer].home_of, _cells_in(item.box)))
        distinct.setdefault((item.layer, cells), item)
    return list(distinct.values())


def _cells_in(box: Box) -> list[Cell]:
    left, top, right, bottom = map(int, box)
    return list(product(range(left, right), range(top, bottom)))


def _bounds(items: Sequence[Item]) -> Box:
    lefts, tops, rights, bottoms = zip(*(item.box for item in items), strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def _matrix_of(move: paths.Move) -> tuple[float, float, float, float, float, float]:
    origin = move(0)
    across, down = move(1) - origin, move(1j) - origin
    return across.real, across.imag, down.real, down.imag, origin.real, origin.imag


def shift(sketch: Sketch, edit: Shift) -> Selection | None:
    """Fit a selection into another box, or delete it. Return it as it then is."""
    selection, to = edit.selection, edit.to
    if any(item.layer >= len(sketch.sheets) for item in selection.items):
        raise DesignError("that shape is no longer there; select it again")
    left, top, right, bottom = selection.box
    start = complex(left, top)
    if to is None:
        return _moved(sketch, selection, None, is_copy=False)
    # A level or upright line has no breadth to stretch.
    across = (to[2] - to[0]) / (right - left) if right > left else 1
    down = (to[3] - to[1]) / (bottom - top) if bottom > top else 1

    def move(point: complex) -> complex:
        return complex(to[0], to[1]) + paths.stretched(point - start, complex(across, down))

    return _moved(sketch, selection, move, edit.is_copy)


def recolour(sketch: Sketch, edit: Recolour) -> None:
    """Give the region at a point an ink, on a layer of its own unless it has one already."""
    sketch.style.rgb(edit.ink)
    seen = _seen(sketch, edit.point)
    if not seen or not seen.is_inked:
        patch = ground_patch(sketch.tile, sketch.style, complex(*edit.point), edit.ink)
        if patch:
            sketch.add(patch, above=None)
        else:
            sketch.set_ground(edit.ink)
        return
    sheet = sketch.sheets[seen.layer]
    if seen.is_casing:
        sketch.chosen = sheet
        sheet.layer = replace(sheet.layer, casing=edit.ink)
        return
    selection = _shape_of(sketch, seen, edit.point, is_region=True)
    if not sheet.layer.path:
        items = [structs.replace(item, ink=edit.ink) for item in selection.items]
        _moved_shapes(sketch, items, lambda point: point, is_copy=False)
        return
    [item] = selection.items
    strands = paths.strands_on(sketch.tile, sheet.layer)
    others = [each for part, each in enumerate(strands) if part not in item.parts]
    if not others or sheet.layer.weave:  # strands weave only within a layer
        sheet.layer = replace(sheet.layer, ink=edit.ink)
    elif not sketch.has_ink(sheet.layer, "█", edit.ink):
        own = [strands[part] for part in item.parts]
        sketch.add(paths.with_strands(sketch.tile, replace(sheet.layer, ink=edit.ink), own), sheet)
        sheet.layer = paths.with_strands(sketch.tile, sheet.layer, others)


def _moved(
    sketch: Sketch, selection: Selection, move: paths.Move | None, is_copy: bool
) -> Selection | None:
    is_path = any(item.parts for item in selection.items)
    moving = _moved_path if is_path else _moved_shapes
    items = moving(sketch, selection.items, move, is_copy)
    return Selection(items, _bounds(items), selection.matrix) if items else None


def _moved_path(
    sketch: Sketch, items: Sequence[Item], move: paths.Move | None, is_copy: bool
) -> list[Item]:
    tile, parts = sketch.tile, items[0].parts
    sheet = sketch.chosen = sketch.sheets[items[0].layer]
    strands = paths.strands_on(tile, sheet.layer)
    if max(parts) >= len(strands):
        raise DesignError("that path is no longer there; select it again")
    others = [each for part, each in enumerate(strands) if part not in parts]
    if move is None:
        sheet.layer = paths.with_strands(tile, sheet.layer, others)
        return []
    whole = whole_of(tile, sheet.layer, parts)
    own = whole.strands if whole else [strands[part] for part in parts]
    moved = [strand.mapped(move) for strand in own]
    if whole:  # or its mirror images would each go their own way
        parts = list(range(len(moved)))
        alone = paths.with_strands(tile, whole.layer, moved)
        if not is_copy:
            sheet.layer = paths.with_strands(tile, sheet.layer, others) if others else alone
        if is_copy or others:
            sketch.add(alone, sheet)
    elif not is_copy:
        for part, strand in zip(parts, moved, strict=True):
            strands[part] = strand
        sheet.layer = paths.with_strands(tile, sheet.layer, strands)
    elif sheet.layer.weave or sheet.layer.outline:
        parts = list(range(len(strands), len(strands) + len(moved)))
        sheet.layer = paths.with_strands(tile, sheet.layer, [*strands, *moved])
    else:  # on one layer, it would cut a hole wherever it lay over the first
        parts = list(range(len(moved)))
        sketch.add(paths.with_strands(tile, sheet.layer, moved), sheet)
    return [Item(sketch.sheets.index(sketch.chosen), paths.box_of(moved), parts=parts)]


def _moved_shapes(
    sketch: Sketch, items: Sequence[Item], move: paths.Move | None, is_copy: bool
) -> list[Item]:
    sheets = list(sketch.sheets)
    by_layer: dict[int, list[Cell]] = defaultdict(list)
    for item in () if is_copy else items:
        by_layer[item.layer].append((int(item.box[0]), int(item.box[1])))
    for place, cells in by_layer.items():
        sketch.clear(sheets[place], cells)
    if move is None:
        return []

    # Alike single cells are painted at one go.
    batches: dict[object, list[Item]] = defaultdict(list)
    for number, item in enumerate(items):
        item = structs.replace(item, box=_in_whole_cells(sketch, item.box, move))
        is_cells = is_flat(item.char) or len(_cells_in(item.box)) == 1
        batches[item.layer, item.char, item.ink, None if is_cells else number].append(item)
    placed: list[tuple[Sheet, Item]] = []
    for batch in batches.values():
        _put(sketch, sheets[batch[0].layer], batch)
        placed += [(sketch.chosen, item) for item in batch]
    return [structs.replace(item, layer=sketch.sheets.index(sheet)) for sheet, item in placed]


def _put(sketch: Sketch, sheet: Sheet, alike: Sequence[Item]) -> None:
    char, ink = alike[0].char, alike[0].ink
    cells = [cell for item in alike for cell in _cells_in(item.box)]
    if is_flat(char) or len(cells) == len(alike):
        sketch.paint(sheet, char, cells, ink, on_top=False)
    else:
        sketch.stretch(sheet, char, (cells[0], cells[-1]), ink, on_top=False)


def _in_whole_cells(sketch: Sketch, box: Box, move: paths.Move) -> Box:
    """Move a box, and keep it on the tile and at least a cell across."""
    start = move(complex(box[0], box[1]))
    stop = move(complex(box[2], box[3]))
    left, top = cell_at(sketch.tile, (start.real + 0.5, start.imag + 0.5))
    right, bottom = cell_at(sketch.tile, (stop.real - 0.5, stop.imag - 0.5))
    return left, top, max(left, right) + 1, max(top, bottom) + 1
