"""A static site, or a contact sheet, from designs."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from renderer.design.design import Design
from renderer.errors import DesignError, expect, expect_list, quote
from renderer.files import StrPath

if TYPE_CHECKING:
    from PIL import Image

DEFAULT_TITLE = "Tile gallery"


def build_gallery(
    designs: StrPath | Iterable[Design] | Mapping[str, Design],
    site: StrPath,
    *,
    title: str = DEFAULT_TITLE,
    pigments: StrPath | Mapping[str, str] | None = None,
    contact: str | None = None,
) -> Path:
    """Publish a folder of files, or designs, and give the path of the index.

    A design's address comes from its key in a mapping, or else from its title. If any design
    fails, the rest are built before the error is raised.
    """
    from renderer.gallery.build import build

    problems = build(designs, Path(site), title, pigments, contact).problems
    if problems:
        raise problems[0]
    return Path(site) / "index.html"


def contact_sheet(designs: Iterable[Design], columns: int | None = None) -> "Image.Image":
    """Draw designs in one picture, each over its title. By default it is about square."""
    from renderer.gallery.contact import sheet_of

    expect(designs, Iterable, "designs")
    listed = expect_list(list(designs), Design, "designs")
    if not listed:
        raise DesignError("is empty; give at least one design", key="designs")
    if columns is not None and (type(columns) is not int or columns < 1):
        raise DesignError(f"{quote(columns)} is not a whole number from 1 up", key="columns")
    return sheet_of(listed, columns)
