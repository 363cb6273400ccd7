"""bdpq render"""

from typing import Unpack

import click

from renderer.cli import common, terminal
from renderer.design.formats import listed
from renderer.design.options import Options


@click.command("render")
@click.argument("source", type=common.FILE, required=False)
@common.output_option(f"A {listed()} file, or - for PNG on a pipe.")
@common.size_options
@common.design_options
def command(
    source: str | None,
    output: str | None,
    cell: int | None,
    dpi: float | None,
    **options: Unpack[Options],
) -> None:
    """Show the floor as text, or draw it as a picture.

    SOURCE is a design (.toml) or a pattern; without it, a pattern is read from a pipe.

    \b
    Examples:
      bdpq render tile.txt
      bdpq render tile.txt --grid 6x4 --lay turn --palette delft -o floor.png
    """
    common.protect(output, source, options.get("font"))
    if output is None:
        common.refuse_unused("applies only to a picture; add -o FILE.png", cell=cell, dpi=dpi)
    design = common.read_design(source, options)
    if output is not None:
        common.save(design, output, cell, dpi)
    else:
        common.print_lines(terminal.lines(design))
