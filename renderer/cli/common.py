"""What the commands share: their options, their input and their output."""

import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, Unpack

import click

from renderer.art.colors import DEFAULT_PALETTE, PALETTES
from renderer.art.shapes import SHAPES
from renderer.cli.program import complain
from renderer.cli.progress import searching
from renderer.design.design import DEFAULT_WASTE, Design
from renderer.design.formats import PICTURES, Sizing, format_of
from renderer.design.load import open_file, parse
from renderer.design.options import Options
from renderer.errors import DesignError, located
from renderer.files import StrPath, read_text, replacing
from renderer.floor.bonds import BONDS
from renderer.floor.layout import STARTS
from renderer.floor.lays import LAYS
from renderer.lengths import UNITS
from renderer.text.layer import SYMMETRIES
from renderer.text.picture import Picture
from renderer.text.rules import RULES

if TYPE_CHECKING:
    from PIL import Image

Command = TypeVar("Command", bound=Callable[..., Any])

FILE = click.Path(allow_dash=True, readable=False)  # for completion; reading reports its own errors


def _one_of(name: str, choices: Iterable[str], help: str, metavar: str = "") -> Any:
    """Completes like click.Choice, but leaves the message for a wrong name to the library."""
    return click.option(
        name,
        metavar=metavar or "|".join(choices),
        help=help,
        shell_complete=lambda _ctx, _param, typed: [c for c in choices if c.startswith(typed)],
    )


def _together(*options: Callable[[Command], Command]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


pigments_option: Callable[[Any], Any] = click.option(
    "--pigments", type=click.Path(), metavar="FILE", help="Named colours, as CSV or a GIMP .gpl."
)
design_options: Callable[[Any], Any] = _together(
    click.option("--tile", metavar="NAME", help="Lay only this one of a design's tiles."),
    _one_of("--rules", RULES, "Which characters flip in a mirror.  [default: bdpq]"),
    _one_of("--symmetry", SYMMETRIES, "How the pattern fills the tile.  [default: mirror]"),
    click.option("--grid", metavar="CxR", help="Columns x rows of tiles.  [default: 2x2]"),
    click.option("--ring", metavar="CxR", help="A hollow rectangle, one tile thick."),
    click.option(
        "--room", metavar="WALLS", help="Such as 2.4mx1.8m, or 'right 2m, down 1m, left 1m, ...'."
    ),
    _one_of("--lay", LAYS, f"One of {', '.join(LAYS)}.  [default: straight]", "NAME"),
    _one_of("--bond", BONDS, f"One of {', '.join(BONDS)}.  [default: straight]", "NAME"),
    click.option("--offset", metavar="SHARE", help="Of each row of brick.  [default: 1/2]"),
    click.option("--angle", metavar="DEGREES", help="Turns the bond clockwise.  [default: 0]"),
    _one_of(
        "--start",
        STARTS,
        "auto, door, centre, a side, a corner or a point.  [default: auto]",
        "WHERE",
    ),
    click.option("--no-border", is_flag=True, default=None, help="Lay the field alone."),
    click.option("--seed", type=int, help="Picks among random or matched floors.  [default: 0]"),
    click.option("--tile-size", metavar="SIZE", help="Such as 8in or 60x30cm.  [default: 200mm]"),
    _one_of("--shape", SHAPES, "A hexagon's size is across its flats.  [default: rectangle]"),
    click.option("--grout", metavar="LENGTH", help="Joint width, or 0.  [default: 3mm]"),
    click.option("--wall-gap", metavar="LENGTH", help="Left at a room's walls.  [default: 6mm]"),
    _one_of("--units", UNITS, "To show lengths in.  [default: as the room or tile is typed]"),
    _one_of("--palette", PALETTES, f"{', '.join(PALETTES)}.  [default: {DEFAULT_PALETTE}]", "NAME"),
    _one_of("--colorway", PALETTES, "A palette that the design's own colours move to too.", "NAME"),
    pigments_option,
    click.option("--ink", metavar="COLOR", help="One colour for every character."),
    click.option("--ground", metavar="COLOR", help="The colour behind the characters."),
    click.option("--grout-color", metavar="COLOR", help="The colour of the joints."),
    click.option("--font", type=click.Path(True, dir_okay=False), help="A TTF or OTF file."),
)
size_options: Callable[[Any], Any] = _together(
    click.option("--cell", type=int, metavar="PX", help="Pixels to a cell.  [default: up to 32]"),
    click.option("--dpi", type=float, metavar="N", help="Pixels to an inch of real tile."),
)
order_options: Callable[[Any], Any] = _together(
    click.option(
        "--waste", default=f"{DEFAULT_WASTE}%", show_default=True, metavar="PERCENT", help="Spares."
    ),
    click.option("--per-box", type=int, metavar="N", help="Tiles in a box, to count boxes."),
    click.option("--price", metavar="AMOUNT", help="Of one tile, as a plain number."),
    click.option("--no-reuse", is_flag=True, help="Take a whole tile for every cut piece."),
    click.option(
        "--thickness", metavar="LENGTH", help="Of a tile, for the grout.  [default: 10mm]"
    ),
    click.option("--grout-density", metavar="KG", help="Of a litre of grout.  [default: 1.6]"),
    click.option("--adhesive", metavar="KG", help="Spread on a square metre.  [default: 4]"),
)
json_option: Callable[[Any], Any] = click.option("--json", "as_json", is_flag=True, help="As JSON.")


def take_order(options: dict[str, Any]) -> dict[str, Any]:
    """Move what `order_options` gave out of a command's options, as an estimate's arguments."""
    names = ("waste", "per_box", "price", "thickness", "grout_density", "adhesive")
    given = {name: value for name in names if (value := options.pop(name)) is not None}
    return given | {"reuse": not options.pop("no_reuse")}


def output_option(help: str, required: bool = False) -> Callable[[Any], Any]:
    return click.option("-o", "--output", type=FILE, metavar="FILE", help=help, required=required)


def read_input(source: str | None, wanted: str) -> tuple[str, str]:
    """The text of a file or of standard input, and the name to call it by."""
    if source is not None and source != "-":
        with located(source):
            return read_text(source), source
    if sys.stdin is None or (source is None and sys.stdin.isatty()):
        raise click.UsageError(f"give {wanted}, pipe one in, or give - to type it here")
    with located("stdin"):
        return read_text(sys.stdin.buffer), "stdin"


def read_design(source: str | None, options: Options) -> Design:
    if source is None or source == "-":
        text, name = read_input(source, "a pattern or design file as SOURCE")
        with searching() as on_progress:
            design = parse(text, name, options, on_progress)
    else:
        name = source
        with searching() as on_progress:
            design = open_file(source, options, on_progress)
    # A design's pictures and pigments are inputs too, and are known only now.
    pictures = (tile.picture for tile in design.tiles.values())
    files: list[StrPath] = [picture.file for picture in pictures if isinstance(picture, Picture)]
    files += filter(None, [design.style.pigment_list.file])
    if files:
        protect(click.get_current_context().params.get("output"), *files)
    for warning in design.warnings:
        complain(f"warning: {name}: {warning}")
    return design


def protect(output: str | None, *inputs: StrPath | None) -> None:
    """Refuse to write over an input, or to send a picture to a terminal."""
    if output == "-":
        if sys.stdout.isatty():
            raise DesignError("-o - is for a pipe, not a terminal; give a file name")
    elif output and Path(output).exists():
        for source in filter(None, inputs):
            if Path(source).exists() and Path(source).samefile(output):
                raise DesignError(f"{output}: is also an input; write to another file")


def refuse_unused(cause: str, **options: object) -> None:
    for name, value in options.items():
        if value is not None and value is not False:
            raise DesignError(f"--{name.replace('_', '-')}: {cause}")


def save(design: Design, output: str, **sizing: Unpack[Sizing]) -> None:
    if output == "-":
        design.write(sys.stdout.buffer, **sizing)
    else:
        design.save(output, **sizing)


def save_picture(picture: "Image.Image", output: str) -> None:
    from renderer.output.raster.pictures import write_image

    if output == "-":
        write_image(picture, sys.stdout.buffer, "PNG")
    else:
        name = format_of(output, PICTURES).name
        with replacing(output) as file:
            write_image(picture, file, name)


def print_lines(lines: Iterable[str]) -> None:
    sys.stdout.writelines(line + "\n" for line in lines)


def print_json(data: object) -> None:
    import json

    print_lines([json.dumps(data)])  # in ASCII, so that a terminal acts on none of it
