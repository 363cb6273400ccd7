"""bdpq render"""

import os
import sys
from collections.abc import Iterator
from itertools import groupby
from typing import Unpack

import click

from renderer.cli import common
from renderer.design.design import Design
from renderer.design.options import Options
from renderer.text.tile import Tile


@click.command("render")
@click.argument("source", type=common.FILE, required=False)
@common.output_option("A .png, .jpg, .webp or .pdf file, or - for PNG on a pipe.")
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
        common.print_lines(_coloured(design) if _shows_colour() else design.lines())


def _shows_colour() -> bool:
    plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    return sys.stdout.isatty() and not plain


def _coloured(design: Design) -> Iterator[str]:
    style = design.style

    def write_tile(tile: Tile) -> list[str]:
        ground = style.ground_rgb(tile)
        inks = {cell: style.ink_rgb(tile, cell.char) for cell in tile.spelling}
        return [
            "".join(
                click.style("".join(map(tile.spelling.__getitem__, run)), fg=ink, bg=ground)
                for ink, run in groupby(row, inks.__getitem__)
            )
            for row in tile.cells
        ]

    def write_grout(text: str) -> str:
        return click.style(text, fg=style.rgb("grout"), bg=style.rgb("ground"))

    return design.floor.lines(design.has_grout, write_tile, write_grout)
