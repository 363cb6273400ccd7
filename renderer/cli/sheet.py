"""bdpq sheet"""

import click

from renderer.cli import common
from renderer.gallery import contact_sheet


@click.command("sheet")
@click.argument("sources", metavar="SOURCE...", type=common.FILE, nargs=-1, required=True)
@common.output_option("A .png, .jpg or .webp file.", required=True)
@click.option("--columns", type=click.IntRange(min=1), metavar="N", help="Designs to a row.")
@common.pigments_option
def command(
    sources: tuple[str, ...], output: str, columns: int | None, pigments: str | None
) -> None:
    """Draw a contact sheet of several designs.

    \b
    Example:
      bdpq sheet gallery/*.toml -o sheet.png
    """
    common.protect(output, *sources)
    designs = [common.read_design(source, {"pigments": pigments}) for source in sources]
    common.save_picture(contact_sheet(designs, columns), output)
