"""bdpq draw"""

import click

from renderer.cli import common
from renderer.design.design import Design
from renderer.errors import located
from renderer.faces.style import Style
from renderer.text import canvas
from renderer.text.floor import Floor
from renderer.text.pattern import write_pattern
from renderer.text.tile import Tile


@click.command("draw")
@click.argument("file", type=common.FILE, required=False)
@common.output_option("Draw the canvas, unmirrored, as .png, .jpg or .webp.")
def command(file: str | None, output: str | None) -> None:
    """Run canvas commands and print the pattern that they draw.

    Coordinates start at 1. CHAR is one character, or the word blank.

    \b
      canvas W H [CHAR]
      fill X1 Y1 X2 Y2 CHAR
      hline X1 X2 Y CHAR
      vline X Y1 Y2 CHAR

    \b
    Example:
      bdpq draw star.cmd | bdpq render -o star.png
    """
    common.protect(output, file)
    text, name = common.read_input(file, "a file of commands as FILE")
    with located(name):
        rows, origin, _ = canvas.run_commands(text)
    if output is None:
        common.print_lines(write_pattern(rows))
        return
    tile = Tile(rows, symmetry="none", origin=origin._replace(file=name))
    square = Design(Floor([[tile]]), Style(grout_mm=0)).image()
    cell = square.width // tile.grid.columns
    common.save_picture(square.crop((0, 0, cell * len(rows[0]), cell * len(rows))), output)
