"""bdpq compare"""

import os
import sys
from typing import Unpack

import click

from renderer.cli import common
from renderer.cli.program import NEGATIVE, complain
from renderer.design.options import Options
from renderer.errors import DesignError


@click.command("compare")
@click.argument("source", type=common.FILE, required=False)
@click.argument("other", type=common.FILE, required=False)
@common.output_option("Write the text and the picture side by side, differences outlined.")
@common.json_option
@common.size_options
@common.design_options
def command(
    source: str | None,
    other: str | None,
    output: str | None,
    as_json: bool,
    cell: int | None,
    dpi: float | None,
    **options: Unpack[Options],
) -> None:
    """Check a picture or a text floor against the design.

    Without OTHER the floor is rendered and read back, as a check of the renderer.
    The exit status is 0 if they agree and 1 if not.

    \b
    Example:
      bdpq compare tile.txt floor.png -o sheet.png
    """
    # The matrices are small, and on a busy machine threads slow them severalfold.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from renderer.compare.sheet import draw_sheet
    from renderer.design.comparing import is_picture_name
    from renderer.paint.font import load_font

    if output == "-" or other == source == "-":
        raise DesignError("only one thing can use each pipe; give a file name in place of -")
    if other and is_picture_name(source):
        raise DesignError("the pattern or design comes first, and the picture second", file=source)
    common.protect(output, source, other, options.get("font"))
    design = common.read_design(source, options)
    result = design.compare(sys.stdin.buffer if other == "-" else other, cell=cell, dpi=dpi)
    for warning in result.warnings:
        complain(f"warning: {other}: {warning}")
    if output:
        sheet = draw_sheet(list(design.lines()), load_font(design.style.font), result)
        common.save_picture(sheet, output)
    if as_json:
        common.print_json(result.as_dict())
    else:
        common.print_lines([str(result)])
    if result.differences:
        sys.exit(NEGATIVE)
