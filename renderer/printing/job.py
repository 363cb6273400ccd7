"""A print job: the overview, then each tile at true size or the whole floor as a poster."""

from dataclasses import replace
from fractions import Fraction
from typing import BinaryIO

from renderer import limits
from renderer.errors import DesignError
from renderer.plan.estimate import Estimate
from renderer.plan.geometry import Plan, plan_floor
from renderer.plan.lengths import show_rectangle
from renderer.plan.paper import Paper, round_scales, show_scale, split
from renderer.plan.style import Style
from renderer.printing.document import Document
from renderer.printing.overview import Overview
from renderer.printing.sheets import draw_map, draw_sheets
from renderer.text.floor import Floor


def write_pdf(
    file: BinaryIO,
    estimate: Estimate,
    style: Style,
    *,
    title: str,
    description: str,
    is_room: bool,
    paper: Paper,
    poster_scale: Fraction | None,
) -> None:
    plan, tile = estimate.plan, style.tile
    columns, rows = plan.floor.size
    limits.check(columns * rows, limits.PRINTED_TILES, "tiles to print", "print a smaller floor")
    if poster_scale:
        sheets = split(plan.size[0] * poster_scale, plan.size[1] * poster_scale, paper)
        _check_pages(sheets.sheets, plan, paper)
    else:
        sheets = split(tile, tile, paper)
        _check_pages(sheets.sheets * len(plan.floor.kinds), plan, paper)

    document = Document(file, title, style)
    Overview(document, paper).draw(estimate, description, is_room)
    if poster_scale:
        draw_map(document, plan, poster_scale, sheets)
        subject = show_rectangle(*plan.size, style.imperial)
        draw_sheets(document, plan, poster_scale, sheets, subject)
    else:
        for kind in estimate.kinds:
            alone = plan_floor(Floor([[kind]]), replace(style, grout_mm=0))
            subject = f"{plan.floor.names[kind]}, {show_rectangle(tile, tile, style.imperial)}"
            draw_sheets(document, alone, Fraction(1), sheets, subject)
    document.save()


def _check_pages(sheets: int, plan: Plan[Fraction], paper: Paper) -> None:
    if sheets > limits.SHEETS:
        width, height = plan.size
        for scale in round_scales():
            if (fewer := split(width * scale, height * scale, paper).sheets) <= limits.SHEETS:
                raise DesignError(
                    f"{sheets:,} pages is past the limit of {limits.SHEETS:,}; "
                    f"a poster at scale {show_scale(scale)} takes {fewer:,}"
                )
