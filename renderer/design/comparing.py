"""Holding a design against a picture, a text or the renderer's own work."""

from collections.abc import Callable
from io import BytesIO
from math import prod
from os import PathLike
from typing import BinaryIO

from PIL import Image

from renderer import limits
from renderer.art.characters import composed
from renderer.compare.pictures import compare_picture
from renderer.compare.report import Comparison
from renderer.compare.selfcheck import self_check
from renderer.compare.texts import compare_text
from renderer.design.fonts import check_font
from renderer.design.rasterizing import write_picture
from renderer.errors import DesignError, located
from renderer.faces.style import Style
from renderer.files import StrPath, decode, read_bytes
from renderer.floor.plan import Plan
from renderer.output.raster.floors import SMALLER
from renderer.output.raster.scale import choose_scale
from renderer.pictures import as_displayed, open_picture
from renderer.signatures import is_picture_name, picture_format
from renderer.text.pattern import unfenced

Other = StrPath | BinaryIO | Image.Image | None


def compare(
    plan: Plan,
    style: Style,
    other: Other,
    cell: int | None,
    dpi: float | None,
    regrout: Callable[[float], Plan | None],
) -> Comparison:
    """`regrout` lays the same design with joints of so many millimetres, if it can."""
    tiles = plan.piece_counts().total()
    limits.check(tiles, limits.COMPARED_TILES, "tiles to compare", "use a smaller floor")
    scale = choose_scale(plan, cell, dpi)
    if other is None:
        limits.check(prod(scale.size), limits.COMPARED_PIXELS, "pixels to compare", SMALLER)
        png = BytesIO()
        check_font(plan, style)
        write_picture(plan, style, {"cell": scale.cell}, png, "PNG")
        return self_check(as_displayed(Image.open(png)), scale, style)

    with located(str(other) if isinstance(other, str | PathLike) else None):
        picture = other if isinstance(other, Image.Image) else _read(other)
        if isinstance(picture, str):
            return compare_text(plan.floor, style, picture)
        check_font(plan, style)
        shown = as_displayed(picture)
        del picture  # so that only one copy is held
        return compare_picture(shown, scale, style, regrout)


def _read(source: StrPath | BinaryIO) -> Image.Image | str:
    data = read_bytes(source, limits.PICTURE_BYTES)
    if picture := open_picture(data, limits.COMPARED_PIXELS):
        return picture
    if is_picture_name(source) or picture_format(data[: limits.FILE_BYTES]):
        raise DesignError("is not a picture that can be read; give a PNG, JPEG or WebP file")
    limits.check(len(data), limits.FILE_BYTES, "bytes of text", "is it the right file?")
    return composed(unfenced(decode(data)))
