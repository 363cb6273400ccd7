"""bdpq render"""

from typing import Unpack

import click

from renderer.cli import common
from renderer.design.formats import Sizing, listed
from renderer.design.options import Options


@click.command("render")
@click.argument("source", type=common.FILE, required=False)
@common.output_option(f"A {listed()} file, or - for PNG on a pipe.")
@common.size_options
@click.option("--width", type=int, metavar="PX", help="The picture's exact width.")
@click.option("--seamless", is_flag=True, help="Draw one repeat, as a texture.")
@click.option("--typed", is_flag=True, help="Print the characters as typed, not a likeness.")
@common.design_options
def command(
    source: str | None,
    output: str | None,
    cell: int | None,
    dpi: float | None,
    width: int | None,
    seamless: bool,
    typed: bool,
    **options: Unpack[Options],
) -> None:
    """Show the floor as text, or draw it as a picture.

    SOURCE is a design (.toml), a picture of a tile or a pattern; without it, a pattern is read
    from a pipe.

    \b
    Examples:
      bdpq render tile.txt
      bdpq render tile.txt --grid 6x4 --lay turn --palette delft -o floor.png
    """
    common.protect(output, source, options.get("font"))
    grid = options.get("grid")
    sizing = Sizing(
        cell=cell, dpi=dpi, width=width, seamless=seamless and (str(grid) if grid else True)
    )
    if output is None:
        common.refuse_unused("applies only to a picture; add -o FILE.png", **sizing)
    else:
        common.refuse_unused("applies only to printed text; use > FILE, not -o", typed=typed)
    design = common.read_design(source, options)
    if output is not None:
        common.save(design, output, **sizing)
    elif typed:
        common.print_lines(design.floor.lines(design.has_grout))
    else:
        from renderer.cli import terminal

        common.print_lines(terminal.lines(design))
