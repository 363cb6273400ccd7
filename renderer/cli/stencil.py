"""bdpq stencil"""

from collections import defaultdict
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

import click

from renderer.cli import common
from renderer.cli.program import complain
from renderer.design.options import Options
from renderer.errors import plural, printable

if TYPE_CHECKING:
    from renderer.output.stencils.stencils import Stencil


@click.command("stencil")
@click.argument("source", type=common.FILE, required=False)
@click.option("-o", "--output", type=click.Path(), metavar="DIR", required=True, help="A folder.")
@click.option("--format", default="svg", show_default=True, metavar="svg|dxf|pdf")
@click.option("--bridge", default="2mm", show_default=True, metavar="LENGTH", help="A tie's width.")
@click.option("--mat", metavar="WxH", help="Split sheets to fit a cutter's mat, such as 12inx12in.")
@click.option("--paper", help="For PDF: A3, letter, 50cmx70cm and so on.  [default: A4]")
@common.design_options
def command(
    source: str | None,
    output: str,
    format: str,
    bridge: str,
    mat: str | None,
    paper: str | None,
    **options: Unpack[Options],
) -> None:
    """Make a true-size stencil for each ink of each tile.

    \b
    Example:
      bdpq stencil gallery/alhambra.toml -o stencils --tile-size 12in --mat 12inx12in
    """
    from renderer.output.stencils.sheets import FINEST
    from renderer.output.stencils.stencils import PREVIEW

    if format.lower() != "pdf":
        common.refuse_unused("applies only to --format pdf", paper=paper)
    if output == "-":
        common.refuse_unused("stencils are several files; give a folder", output=output)
    stencils = common.read_design(source, options).stencils(
        format, bridge=bridge, paper=paper or "A4", mat=mat
    )
    stencils.save(output)
    for sheet in stencils.sheets:
        common.print_lines(_sheet_lines(sheet, output))
        if sheet.too_fine:
            complain(
                f"warning: {sheet.file}: {plural(sheet.too_fine, 'opening')} under {FINEST} mm "
                "wide may be too fine to cut; use a larger --tile-size or heavier lines"
            )
    common.print_lines([*_paint_lines(stencils.sheets), str(Path(output, PREVIEW))])


def _sheet_lines(sheet: "Stencil", folder: str) -> list[str]:
    bridges = plural(sheet.bridges, "bridge")
    if sheet.bridges:
        bridges += f" over {sheet.covered:.1%} of its ink"
    use = "" if sheet.area else ", only for marking through"
    places = [f"  row {at.row}, column {at.column}: {at.move}" for at in sheet.places]
    return [f"{Path(folder, sheet.file)}: {bridges} (no. {sheet.number}{use})", *places]


def _paint_lines(sheets: "list[Stencil]") -> list[str]:
    areas: defaultdict[tuple[str, str], float] = defaultdict(float)
    for sheet in sheets:
        areas[sheet.tile, sheet.pigment or sheet.color] += sheet.area
    unit = sheets[0].area_unit
    return [
        f"{color} covers {area:,.{1 if area >= 1 else 3}f} {unit} of each {printable(tile)} tile"
        for (tile, color), area in areas.items()
    ]
