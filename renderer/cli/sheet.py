"""bdpq sheet"""

import click

from renderer.cli import common


@click.command("sheet")
@click.argument("sources", metavar="SOURCE...", type=common.FILE, nargs=-1, required=True)
@common.output_option("A .png, .jpg or .webp file.", required=True)
@click.option("--columns", type=click.IntRange(min=1), metavar="N", help="Designs to a row.")
def command(sources: tuple[str, ...], output: str, columns: int | None) -> None:
    """Draw a contact sheet of several designs.

    \b
    Example:
      bdpq sheet gallery/*.toml -o sheet.png
    """
    from renderer.gallery.contact import contact_sheet

    common.protect(output, *sources)
    common.save_picture(
        contact_sheet([common.read_design(source, {}) for source in sources], columns), output
    )
