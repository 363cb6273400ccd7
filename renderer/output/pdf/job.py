"""A print job: the overview, then each tile at true size or the whole floor as a poster."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from functools import partial
from typing import BinaryIO

from renderer import limits
from renderer.art.shapes import TileShape
from renderer.errors import DesignError
from renderer.faces.coats import is_plain
from renderer.faces.style import Style
from renderer.floor.order.cuts import Cutting
from renderer.floor.order.estimate import Estimate
from renderer.floor.order.marking import needing_templates
from renderer.floor.plan import Plan, one_tile
from renderer.lengths import show_rectangle
from renderer.output.pdf.cut_list import CutList
from renderer.output.pdf.document import GREY, Box, Document, Mm
from renderer.output.pdf.overview import Overview
from renderer.output.pdf.paper import Paper, Split, round_scales, show_scale, split
from renderer.output.pdf.sheets import draw_map, draw_sheets
from renderer.text.tile import Tile


def check_job(
    plan: Plan, style: Style, paper: Paper, poster_scale: Fraction | None, templates: bool
) -> None:
    """Refuse a job that is past a limit. This needs no estimate, which can take seconds."""
    columns, rows = plan.floor.size
    limits.check(columns * rows, limits.PRINTED_TILES, "tiles to print", "print a smaller floor")
    if poster_scale:
        _check_pages(_poster_sheets(plan, poster_scale, paper).sheets, plan, paper)
    else:
        patterned = _patterned(plan.piece_counts(), style)
        _check_pages(_count_sheets(patterned, paper), plan, paper)
    if not templates:
        return
    at_most = _count_sheets((piece.tile for piece in plan.cut_pieces()), paper)
    if at_most > limits.SHEETS:
        cuts = needing_templates(
            Cutting(plan, style, reuse=False).distinct, plan, float(style.wall_gap)
        )
        pages = _count_sheets((cut.tile for cut in cuts), paper)
        limits.check(pages, limits.SHEETS, "template pages", "use larger paper")


def write_pdf(
    file: BinaryIO,
    estimate: Estimate,
    style: Style,
    *,
    title: str,
    description: str,
    paper: Paper,
    poster_scale: Fraction | None,
    templates: bool,
) -> None:
    """Write a job that has passed `check_job`."""
    plan = estimate.plan
    document = Document(file, title, style, plan.imperial)
    cut_list = CutList(document, paper, estimate)
    Overview(document, paper).draw(estimate, description)
    if poster_scale:
        sheets = _poster_sheets(plan, poster_scale, paper)
        draw_map(document, plan, poster_scale, sheets)
        draw_sheets(
            document,
            partial(document.floor, plan, poster_scale),
            poster_scale,
            sheets,
            show_rectangle(*plan.taped_size, plan.imperial),
        )
    else:
        if plan.room:
            # It loads shapely, which a job with no room can do without.
            from renderer.output.pdf.setting_out import SettingOut

            SettingOut(document, paper, estimate, plan.room).draw()
        cut_list.draw()
        for tile in _patterned(estimate.kinds.values(), style):
            subject = f"{tile.name}, {_show_size(tile.shape, plan.imperial)}"
            draw = partial(_draw_tile, document, tile)
            draw_sheets(document, draw, Fraction(1), _tile_sheets(tile.shape, paper), subject)
    if templates:
        for cut in needing_templates(estimate.cutting.distinct, plan, float(style.wall_gap)):
            cut_list.draw_template(cut, _tile_sheets(cut.tile.shape, paper))
    document.save()


def _draw_tile(document: Document, tile: Tile, box: Box, start: tuple[Mm, Mm]) -> None:
    """Fill a box with part of a tile at true size."""
    document.floor(one_tile(tile), Fraction(1), box, start)
    if tile.shape.is_hexagon:
        # Crop marks show only its box, and a pale tile would have no edge to cut along.
        centre = complex(box[0] - start[0], box[1] - start[1]) + tile.shape.size / 2
        with document.clipped(box):
            document.rings([[centre + corner for corner in tile.shape.outline]], GREY, 0.1)


def _show_size(shape: TileShape, imperial: bool) -> str:
    if shape.is_hexagon:
        return shape.describe(imperial)
    return show_rectangle(shape.width, shape.height, imperial)


def _tile_sheets(shape: TileShape, paper: Paper) -> Split:
    return split(shape.width, shape.height, paper)


def _count_sheets(tiles: Iterable[Tile], paper: Paper) -> int:
    shapes = Counter(tile.shape for tile in tiles)
    return sum(_tile_sheets(shape, paper).sheets * count for shape, count in shapes.items())


def _patterned(tiles: Iterable[Tile], style: Style) -> list[Tile]:
    return [tile for tile in tiles if not is_plain(tile, style)]


def _poster_sheets(plan: Plan, scale: Fraction, paper: Paper) -> Split:
    width, height = plan.size
    return split(width * scale, height * scale, paper)


def _check_pages(sheets: int, plan: Plan, paper: Paper) -> None:
    if sheets > limits.SHEETS:
        for scale in round_scales():
            if (fewer := _poster_sheets(plan, scale, paper).sheets) <= limits.SHEETS:
                raise DesignError(
                    f"{sheets:,} pages is past the limit of {limits.SHEETS:,}; "
                    f"a poster at scale {show_scale(scale)} takes {fewer:,}"
                )
