"""bdpq view"""

from typing import Any

import click

from renderer.cli import common
from renderer.design.formats import PICTURES, format_of, listed


@click.command("view")
@click.argument("source", type=common.FILE, required=False)
@common.output_option(f"A {listed(PICTURES)} file, or - for PNG on a pipe.", required=True)
@click.option("--turn", metavar="DEGREES", help="Walk clockwise round the room.  [default: 0]")
@click.option("--width", type=int, metavar="PX", help="Of the cutaway.  [default: 1600]")
@click.option("--photo", type=common.FILE, metavar="FILE", help="Lay the floor in this photograph.")
@click.option(
    "--corners",
    metavar='"x,y x,y x,y x,y"',
    help="A rectangle on its floor, in pixels, clockwise from the top left.",
)
@click.option("--span", metavar="SIZE", help='Its true width and depth, such as "2m x 1.5m".')
@click.option(
    "--mask", type=common.FILE, metavar="FILE", help="White on the floor.  [default: the rectangle]"
)
@common.design_options
def command(source: str | None, output: str, **options: Any) -> None:
    """Show the floor in its room: in a cutaway, or in your photograph.

    \b
    Examples:
      bdpq view bathroom.toml -o bathroom.png --turn 90
      bdpq view tile.txt -o after.jpg --photo hall.jpg --span "2m x 1.5m" \\
          --corners "410,620 1180,600 1500,1090 150,1130"
    """
    names = ("turn", "width", "photo", "corners", "span", "mask")
    viewing = {name: options.pop(name) for name in names}
    common.protect(output, source, viewing["photo"], viewing["mask"], options.get("font"))
    if output != "-":
        format_of(output, PICTURES)
    design = common.read_design(source, options)  # type: ignore[arg-type]
    common.save_picture(design.view(**viewing), output)
