"""bdpq stencil"""

from pathlib import Path
from typing import Unpack

import click

from renderer.cli import common
from renderer.cli.program import complain
from renderer.design.options import Options
from renderer.errors import plural


@click.command("stencil")
@click.argument("source", type=common.FILE, required=False)
@click.option("-o", "--output", type=click.Path(), metavar="DIR", required=True, help="A folder.")
@click.option("--format", default="svg", show_default=True, metavar="svg|dxf|pdf")
@click.option("--bridge", default="2mm", show_default=True, metavar="LENGTH", help="A tie's width.")
@click.option("--paper", help="For PDF: A3, letter, 50cmx70cm and so on.  [default: A4]")
@common.design_options
def command(
    source: str | None,
    output: str,
    format: str,
    bridge: str,
    paper: str | None,
    **options: Unpack[Options],
) -> None:
    """Make a true-size stencil for each ink of each tile.

    \b
    Example:
      bdpq stencil gallery/alhambra.toml -o stencils --format dxf --tile-size 30cm
    """
    from renderer.output.stencils.sheets import FINEST
    from renderer.output.stencils.stencils import PREVIEW

    if format.lower() != "pdf":
        common.refuse_unused("applies only to --format pdf", paper=paper)
    if output == "-":
        common.refuse_unused("stencils are several files; give a folder", output=output)
    stencils = common.read_design(source, options).stencils(
        format, bridge=bridge, paper=paper or "A4"
    )
    stencils.save(output)
    for sheet in stencils.sheets:
        over = f" over {sheet.covered:.1%} of its ink" if sheet.bridges else ""
        common.print_lines([f"{Path(output, sheet.file)}: {plural(sheet.bridges, 'bridge')}{over}"])
        if sheet.too_fine:
            complain(
                f"warning: {sheet.file}: {plural(sheet.too_fine, 'opening')} under {FINEST} mm "
                "wide may be too fine to cut; use a larger --tile-size or heavier lines"
            )
    common.print_lines([str(Path(output, PREVIEW))])
