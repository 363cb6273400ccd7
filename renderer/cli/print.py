"""bdpq print"""

import sys
from pathlib import Path
from typing import Any, cast

import click

from renderer.cli import common
from renderer.design.options import Options
from renderer.errors import DesignError
from renderer.output.pdf.paper import PAPERS


@click.command("print")
@click.argument("source", type=common.FILE, required=False)
@common.output_option("The .pdf file to write, or - for a pipe.", required=True)
@click.option(
    "--paper", default="A4", show_default=True, help=f"{', '.join(PAPERS)}, or 50cmx70cm."
)
@click.option(
    "--margin",
    metavar="LENGTH",
    help="Left blank.  [default: 15mm at the short edges; 5 to 10mm at the long]",
)
@click.option(
    "--overlap",
    default="10mm",
    show_default=True,
    metavar="LENGTH",
    help="Between sheets.",
)
@click.option("--poster", is_flag=True, help="Print the whole floor, not each tile.")
@click.option("--scale", metavar="1:N", help="The poster's scale.  [default: 1:1]")
@click.option("--templates", is_flag=True, help="Add each cut that has a curve, at 1:1.")
@common.order_options
@common.design_options
def command(
    source: str | None,
    output: str,
    paper: str,
    margin: str | None,
    overlap: str,
    poster: bool,
    scale: str | None,
    templates: bool,
    **options: Any,
) -> None:
    """Make a PDF with an overview and each tile at true size.

    \b
    Examples:
      bdpq print bathroom.toml -o bathroom.pdf --paper letter
      bdpq print bathroom.toml -o poster.pdf --poster --scale 1:5
    """
    common.protect(output, source, options.get("font"))
    if output != "-" and Path(output).suffix.lower() != ".pdf":
        raise DesignError(f"{output}: print writes PDF; give a name that ends in .pdf")
    order = common.take_order(options)
    common.read_design(source, cast(Options, options)).print(
        sys.stdout.buffer if output == "-" else output,
        paper=paper,
        margin=margin,
        overlap=overlap,
        poster=poster,
        scale=scale,
        templates=templates,
        **order,
    )
