"""Holding a design against a picture, a text or the renderer's own work."""

from io import BytesIO
from math import prod
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from PIL import Image

from renderer import limits
from renderer.art.characters import composed
from renderer.compare.pictures import compare_picture
from renderer.compare.report import Comparison
from renderer.compare.selfcheck import self_check
from renderer.compare.texts import compare_text
from renderer.errors import DesignError, located
from renderer.files import StrPath, decode, read_bytes
from renderer.floor.plan import Plan
from renderer.output.raster.floors import SMALLER
from renderer.output.raster.scale import choose_scale
from renderer.pictures import as_displayed, open_picture
from renderer.signatures import PICTURE_SUFFIXES, picture_format
from renderer.text.pattern import unfenced

if TYPE_CHECKING:
    from renderer.design.design import Design

Other = StrPath | BinaryIO | Image.Image | None


def is_picture_name(path: object) -> bool:
    return Path(str(path)).suffix.lower() in PICTURE_SUFFIXES


def compare(design: "Design", other: Other, cell: int | None, dpi: float | None) -> Comparison:
    tiles = design.plan.piece_counts().total()
    limits.check(tiles, limits.COMPARED_TILES, "tiles to compare", "use a smaller floor")
    scale = choose_scale(design.plan, cell, dpi)
    if other is None:
        limits.check(prod(scale.size), limits.COMPARED_PIXELS, "pixels to compare", SMALLER)
        png = BytesIO()
        design.write(png, "png", cell=scale.cell)
        return self_check(as_displayed(Image.open(png)), scale, design.style)

    def regrout(mm: float) -> Plan | None:
        try:
            return design.replace(grout=f"{mm}mm").plan
        except DesignError:
            return None

    with located(str(other) if isinstance(other, str | PathLike) else None):
        picture = other if isinstance(other, Image.Image) else _read(other)
        if isinstance(picture, str):
            return compare_text(design.floor, design.has_grout, picture)
        design.check_font()
        shown = as_displayed(picture)
        del picture  # so that only one copy is held
        return compare_picture(shown, scale, design.style, regrout)


def _read(source: StrPath | BinaryIO) -> Image.Image | str:
    data = read_bytes(source, limits.PICTURE_BYTES)
    if picture := open_picture(data, limits.COMPARED_PIXELS):
        return picture
    if is_picture_name(source) or picture_format(data[: limits.FILE_BYTES]):
        raise DesignError("is not a picture that can be read; give a PNG, JPEG or WebP file")
    limits.check(len(data), limits.FILE_BYTES, "bytes of text", "is it the right file?")
    return composed(unfenced(decode(data)))
