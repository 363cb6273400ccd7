"""bdpq studio"""

import sys
import threading
import webbrowser
from pathlib import Path

import click

from renderer.errors import DesignError


@click.command("studio")
@click.argument("path", metavar="[FILE | DIR]", type=click.Path(path_type=Path), default=".")
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="0 picks a free one.")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def command(path: Path, port: int | None, no_browser: bool) -> None:
    """Paint tiles and lay floors in your browser.

    The studio reads and saves designs in DIR, or in FILE's folder. Ctrl-C stops it.

    \b
    Example:
      bdpq studio gallery
    """
    from renderer.gallery.sources import SUFFIXES
    from renderer.studio.folder import Folder
    from renderer.studio.server import serve

    path = path.resolve()
    if not path.exists() and (path.suffix.lower() not in SUFFIXES or not path.parent.is_dir()):
        raise DesignError("is no folder, design or pattern; check the path", file=str(path))
    folder = Folder(path) if path.is_dir() else Folder(path.parent, path.name)
    if folder.first:
        folder.read(folder.first)

    def announce(address: str) -> None:
        click.echo(address)
        sys.stdout.flush()
        click.echo("The studio is open at that address; Ctrl-C stops it.", err=True)
        if not no_browser:  # a browser in a terminal would hold the server up
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

    serve(folder, port, announce)
