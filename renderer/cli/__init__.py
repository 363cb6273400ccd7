"""The bdpq command: parse, call, report. The only package that imports click."""

import click

from renderer.cli.compare import compare
from renderer.cli.draw import draw
from renderer.cli.estimate import estimate
from renderer.cli.gallery import gallery, sheet
from renderer.cli.print import print_
from renderer.cli.program import Program
from renderer.cli.puzzle import puzzle
from renderer.cli.render import render
from renderer.plan.colors import PALETTES


@click.group(
    "bdpq",
    cls=Program,
    commands=[render, print_, estimate, compare, gallery, sheet, draw, puzzle],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog=f"Palettes: {', '.join(PALETTES)}.",
)
@click.version_option(package_name="bdpq")
def main() -> None:
    """Type the top-left quarter of a tile, and get the mirrored floor.

    \b
    Example:
      bdpq render tile.txt --grid 4x3 -o floor.png
    """
