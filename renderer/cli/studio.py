"""bdpq studio"""

import sys
import threading
import webbrowser
from itertools import chain, count
from pathlib import Path

import click

from renderer.cli import common
from renderer.errors import DesignError
from renderer.signatures import PICTURE_SUFFIXES


@click.command("studio")
@click.argument("path", metavar="[FILE | DIR]", type=click.Path(path_type=Path), default=".")
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="0 picks a free one.")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@common.pigments_option
def command(path: Path, port: int | None, no_browser: bool, pigments: str | None) -> None:
    """Paint tiles and lay floors in your browser.

    The studio reads and saves designs in DIR, or in FILE's folder. A picture starts a new design
    that lays it. Ctrl-C stops it.

    \b
    Example:
      bdpq studio gallery
    """
    from renderer.art.pigment_files import read_pigments
    from renderer.design.writing import toml_value
    from renderer.gallery.sources import SUFFIXES
    from renderer.studio.folder import Folder
    from renderer.studio.server import serve

    path = path.resolve()
    if not path.exists() and (path.suffix.lower() not in SUFFIXES or not path.parent.is_dir()):
        raise DesignError("is no folder, design or pattern; check the path", file=str(path))
    if path.is_dir():
        folder = Folder(path)
    elif path.suffix.lower() in PICTURE_SUFFIXES:
        text = f"[tiles.field]\npicture = {toml_value(path.name)}\n"
        folder = Folder(path.parent, _free_name(path), text)
    else:
        folder = Folder(path.parent, path.name)
    if pigments is not None:
        folder.pigments = read_pigments(pigments).file
    if folder.first:
        folder.read(folder.first)

    def announce(address: str) -> None:
        click.echo(address)
        sys.stdout.flush()
        click.echo("The studio is open at that address; Ctrl-C stops it.", err=True)
        if not no_browser:  # a browser in a terminal would hold the server up
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

    serve(folder, port, announce)


def _free_name(picture: Path) -> str:
    """Name a design after its picture, but not as any that is there already."""
    stems = chain([picture.stem], (f"{picture.stem}-{number}" for number in count(2)))
    names = (f"{stem}.toml" for stem in stems)
    return next(name for name in names if not picture.with_name(name).exists())
