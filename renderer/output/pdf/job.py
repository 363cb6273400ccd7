"""A print job: the overview, then each tile at true size or the whole floor as a poster."""

from fractions import Fraction
from functools import partial
from typing import BinaryIO

from renderer import limits
from renderer.errors import DesignError
from renderer.floor.estimate import Estimate
from renderer.floor.plan import Plan, one_tile
from renderer.lengths import show_rectangle
from renderer.output.pdf.cut_list import CutList
from renderer.output.pdf.document import Document
from renderer.output.pdf.overview import Overview
from renderer.output.pdf.paper import Paper, round_scales, show_scale, split
from renderer.output.pdf.setting_out import SettingOut
from renderer.output.pdf.sheets import draw_map, draw_sheets
from renderer.paint.coats import is_plain
from renderer.paint.style import Style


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
    plan = estimate.plan
    columns, rows = plan.floor.size
    limits.check(columns * rows, limits.PRINTED_TILES, "tiles to print", "print a smaller floor")
    patterned = [tile for tile in estimate.kinds if not is_plain(tile, style)]
    shaped = [shape for shape in estimate.cutting.shapes if templates and shape.name != "rectangle"]
    tile_sheets = split(plan.tile, plan.tile, paper)
    if poster_scale:
        sheets = split(plan.size[0] * poster_scale, plan.size[1] * poster_scale, paper)
        _check_pages(sheets.sheets, plan, paper)
    else:
        _check_pages(tile_sheets.sheets * len(patterned), plan, paper)
    limits.check(
        tile_sheets.sheets * len(shaped), limits.SHEETS, "template pages", "use larger paper"
    )

    document = Document(file, title, style, plan.imperial)
    Overview(document, paper).draw(estimate, description)
    if poster_scale:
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
            SettingOut(document, paper, estimate, plan.room).draw()
        CutList(document, estimate).draw(paper)
        for tile in patterned:
            subject = f"{tile.name}, {show_rectangle(plan.tile, plan.tile, plan.imperial)}"
            draw = partial(document.floor, one_tile(tile, plan.tile), Fraction(1))
            draw_sheets(document, draw, Fraction(1), tile_sheets, subject)
    for shape in shaped:
        CutList(document, estimate).draw_template(shape, tile_sheets)
    document.save()


def _check_pages(sheets: int, plan: Plan, paper: Paper) -> None:
    if sheets > limits.SHEETS:
        width, height = plan.size
        for scale in round_scales():
            if (fewer := split(width * scale, height * scale, paper).sheets) <= limits.SHEETS:
                raise DesignError(
                    f"{sheets:,} pages is past the limit of {limits.SHEETS:,}; "
                    f"a poster at scale {show_scale(scale)} takes {fewer:,}"
                )
