"""bdpq compare"""

import os
import sys
from typing import Unpack

import click

from renderer.cli import common
from renderer.cli.program import NEGATIVE
from renderer.design.formats import PICTURES
from renderer.design.options import Options
from renderer.errors import DesignError, located

_LISTED = 20


@click.command("compare")
@click.argument("source", type=common.FILE, required=False)
@click.argument("image", type=common.FILE, required=False)
@common.output_option("Write the text and the picture side by side, differences outlined.")
@common.json_option
@common.size_options
@common.design_options
def command(
    source: str | None,
    image: str | None,
    output: str | None,
    as_json: bool,
    cell: int | None,
    dpi: float | None,
    **options: Unpack[Options],
) -> None:
    """Read a picture back and hold it against the text, cell by cell.

    Without IMAGE the floor is rendered and read back, as a check of the renderer.
    The exit status is 0 if they agree and 1 if not.

    \b
    Example:
      bdpq compare tile.txt floor.png -o sheet.png
    """
    # The matrices are small, and on a busy machine threads slow them severalfold.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from renderer.compare import comparison
    from renderer.compare.pixels import open_picture
    from renderer.compare.sheet import draw_sheet

    if output == "-" or image == source == "-":
        raise DesignError("only one thing can use each pipe; give a file name in place of -")
    if image and str(source).lower().endswith(tuple(s for each in PICTURES for s in each.suffixes)):
        raise DesignError(f"{source}: the pattern or design comes first, and the picture second")
    common.protect(output, source, image, options.get("font"))
    if image is not None:
        common.refuse_unused("does not apply to IMAGE, which has its own size", cell=cell, dpi=dpi)
    design = common.read_design(source, options)
    comparison.check_comparable(design)
    picture = design.image(cell=cell, dpi=dpi) if image is None else None
    with located(image or ""):
        if picture is None:
            picture = open_picture(sys.stdin.buffer if image == "-" else str(image))
        result = comparison.compare(design, picture)
    if output:
        common.save_picture(draw_sheet(design, picture, result), output)
    if as_json:
        common.print_json(result.as_dict())
    else:
        common.print_lines([*result.listed(_LISTED), result.summary()])
    if result.differences:
        sys.exit(NEGATIVE)
