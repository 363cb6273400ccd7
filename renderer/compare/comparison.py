"""A picture against a design."""

import math

from PIL import Image

from renderer import limits
from renderer.art.catalogue import shape_of
from renderer.art.outline import crossings
from renderer.compare.blame import differences_in
from renderer.compare.departures import Departures
from renderer.compare.finding import Variant, find_floor
from renderer.compare.report import Comparison, Difference, Fault, at_cell
from renderer.errors import DesignError
from renderer.floor.plan import Piece, Plan
from renderer.paint.style import Style

_SMALLEST_MARK, _SMALLEST_RESCALED_MARK = 6, 14  # pixels
_LAYERED_SHAPE = 3  # cells that a layer's shape is taken to span


def check_comparable(plan: Plan) -> None:
    tiles = plan.piece_counts().total()
    limits.check(tiles, limits.COMPARED_TILES, "tiles to compare", "use a smaller floor")


def compare_picture(plan: Plan, style: Style, picture: Image.Image, variant: Variant) -> Comparison:
    """The picture is as it displays."""
    _check_size(plan, float(max(picture.size) * plan.tile / max(plan.size)), _SMALLEST_MARK - 1)
    fit = find_floor(picture, plan, style, variant)
    departures = Departures(fit)
    least = _SMALLEST_MARK if departures.is_exact else _SMALLEST_RESCALED_MARK
    _check_size(plan, fit.tile_pixels, least)
    differences, is_complete = differences_in(departures, plan)
    if fit.plan.joint != plan.joint:
        first_joint = at_cell(plan, next(plan.pieces()), 0, -1, Fault("grout"))
        differences.append(first_joint._replace(widths=(float(plan.joint), float(fit.plan.joint))))
    return tallied(plan, differences, fit.picture, is_complete)


def _check_size(plan: Plan, tile_pixels: float, least: int) -> None:
    shares = [_LAYERED_SHAPE / plan.floor.side]
    for tile in plan.tiles:
        for marks in (marks for layer in tile.marks for marks in layer):
            if len(tile.stack) == 1 or not shape_of(marks.char):
                shares.append(min(marks.width, marks.height) / tile.side)
    pixels = tile_pixels * min(shares)
    if round(pixels, 1) < least:
        raise DesignError(
            f"too small to read at {pixels:.1f} pixels a cell; it takes {_SMALLEST_RESCALED_MARK}, "
            f"or {_SMALLEST_MARK} in an unchanged PNG"
        )


def tallied(
    plan: Plan, differences: list[Difference], shown: Image.Image, is_complete: bool
) -> Comparison:
    cells = sum(_cells_left(piece, float(plan.tile)) for piece in plan.pieces())
    if not cells:
        raise DesignError("no cell can be read, as the room cuts off most of every one")
    total = plan.floor.cell_count
    # One for each place, besides those that stand for a whole tile or for all the grout.
    once = {(*each[:2], each.kind == "ground", each.widths): each for each in differences}
    in_order = sorted(once.values(), key=lambda each: each[:2])
    return Comparison(cells, max(total - cells, 0), in_order, shown, is_complete)


def _cells_left(piece: Piece, mm: float) -> int:
    """Those whose middles are not cut off."""
    side = piece.tile.side
    if not piece.kept:
        return side**2
    middle = (side - 1) / 2 * (1 + 1j)
    rings = [[at * side / mm + middle for at in ring] for ring in piece.on_tile(mm)]
    return sum(-way * math.ceil(x) for y in range(side) for x, way in crossings(rings, y))
