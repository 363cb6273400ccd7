"""The bdpq command: parse, call, report. The only package that imports click."""

import click

from renderer.art.colors import PALETTES
from renderer.cli.program import Program


@click.group(
    "bdpq",
    cls=Program,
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
