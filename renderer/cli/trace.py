"""bdpq trace"""

import os
from typing import Any

import click

from renderer.art.shapes import SHAPES
from renderer.cli import common
from renderer.cli.program import complain
from renderer.design.formats import PICTURES, format_of
from renderer.design.load import is_design_file, title_of
from renderer.errors import DesignError, option, plural, printable
from renderer.text.layer import SYMMETRIES
from renderer.trace.photograph import trace


@click.command("trace")
@click.argument("photo", type=common.FILE)
@common.output_option("The design to write, a .toml file that is not there yet.", required=True)
@click.option(
    "--corners",
    metavar='"x,y x,y x,y x,y"',
    help="The tile's, in pixels, clockwise from the top left. Without them, the tile must fill "
    "the picture but for a plain surround.",
)
@click.option("--inks", type=int, metavar="N", help="Colours, with the ground.  [default: found]")
@click.option("--symmetry", metavar="|".join(SYMMETRIES), help="To fold by.  [default: found]")
@click.option("--tile-size", metavar="SIZE", help="Such as 8in or 60x30cm.  [default: 200mm]")
@click.option("--shape", metavar="|".join(SHAPES), help="The tile's.  [default: rectangle]")
@click.option(
    "--preview", type=common.FILE, metavar="FILE", help="Write photograph and design side by side."
)
@common.pigments_option
def command(photo: str, output: str, preview: str | None, **options: Any) -> None:
    """Turn a photograph of a tile into a design.

    It is straightened and folded by its symmetry, which removes cracks and stains, and its few
    inks are drawn as smooth paths.

    \b
    Examples:
      bdpq trace hall.jpg -o hall.toml --preview both.png
      bdpq trace hall.jpg -o hall.toml --corners "40,30 980,55 960,990 25,970"
    """
    if not is_design_file(output):
        raise DesignError("a design's name ends in .toml; give one that does", file=output)
    _refuse_to_replace(output)
    if preview is not None:
        with option("preview"):
            format_of(preview, PICTURES)
        common.protect(preview, photo)

    traced = trace(photo, title=title_of(output), **options)
    # The preview is first, so that if it fails no design stands in the way of another try.
    if preview is not None:
        common.save_picture(traced.preview(), preview)
    _refuse_to_replace(output)
    traced.save(output)

    between = ", " if traced.style.pigments else " "
    folding = "" if traced.folded_by == "nothing" else f" (folded by {traced.folded_by})"
    if folding and traced.symmetry == "none":
        folding = f" that a design can name{folding}"
    if traced.symmetry == "none" and not (options["corners"] or options["symmetry"]):
        complain("warning: no symmetry was found; if more than one tile shows, give --corners")
    common.print_lines(
        [
            f"Symmetry: {traced.symmetry}{folding}",
            f"{plural(len(traced.inks), 'ink')}: {between.join(traced.inks)}",
            f"Matched: {traced.matched:.1%} of the photograph",
            f"Wrote {printable(output)}",
        ]
    )


def _refuse_to_replace(output: str) -> None:
    if os.path.lexists(output):
        raise DesignError("already exists; give another name, or delete it first", file=output)
