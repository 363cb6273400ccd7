"""A static site, or a contact sheet, from designs."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from renderer.design.design import Design
from renderer.files import StrPath

DEFAULT_TITLE = "Tile gallery"


def build_gallery(
    designs: StrPath | Iterable[Design] | Mapping[str, Design],
    site: StrPath,
    *,
    title: str = DEFAULT_TITLE,
) -> Path:
    """Publish a folder of files, or designs, and give the path of the index.

    A design's address comes from its key in a mapping, or else from its title. If any design
    fails, the rest are built before the error is raised.
    """
    from renderer.gallery.build import build

    problems = build(designs, Path(site), title).problems
    if problems:
        raise problems[0]
    return Path(site) / "index.html"
