"""A print job: the overview, then each tile at true size or the whole floor as a poster."""

from collections.abc import Iterable
from fractions import Fraction
from functools import partial
from typing import BinaryIO

from renderer import limits
from renderer.errors import DesignError
from renderer.faces.coats import is_plain
from renderer.faces.style import Style
from renderer.floor.order.cuts import Cutting, DistinctCut
from renderer.floor.order.estimate import Estimate
from renderer.floor.plan import Plan, one_tile
from renderer.lengths import show_rectangle
from renderer.output.pdf.cut_list import CutList
from renderer.output.pdf.document import Document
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
    per_tile = split(plan.finest.shape.width, plan.finest.shape.width, paper).sheets
    if poster_scale:
        _check_pages(_poster_sheets(plan, poster_scale, paper).sheets, plan, paper)
    else:
        _check_pages(per_tile * len(_patterned(plan.piece_counts(), style)), plan, paper)
    if templates and per_tile * len(plan.cut_pieces()) > limits.SHEETS:
        pages = per_tile * len(_shaped(Cutting(plan, style, reuse=False)))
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
    tile_sheets = split(plan.finest.shape.width, plan.finest.shape.width, paper)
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
            show_rectangle(*plan.size, plan.imperial),
        )
    else:
        if plan.room:
            # It loads shapely, which a job with no room can do without.
            from renderer.output.pdf.setting_out import SettingOut

            SettingOut(document, paper, estimate, plan.room).draw()
        cut_list.draw()
        for tile in _patterned(estimate.kinds, style):
            subject = (
                f"{tile.name}, {show_rectangle(tile.shape.width, tile.shape.height, plan.imperial)}"
            )
            draw = partial(document.floor, one_tile(tile), Fraction(1))
            draw_sheets(document, draw, Fraction(1), tile_sheets, subject)
    if templates:
        for shape in _shaped(estimate.cutting):
            cut_list.draw_template(shape, tile_sheets)
    document.save()


def _patterned(tiles: Iterable[Tile], style: Style) -> list[Tile]:
    return [tile for tile in tiles if not is_plain(tile, style)]


def _shaped(cutting: Cutting) -> list[DistinctCut]:
    return [shape for shape in cutting.shapes if shape.name != "rectangle"]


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
