"""A tile's bitmap for SVG and PDF. It is encoded afresh from its pixels, so it has no metadata."""

import math
from collections.abc import Iterator
from io import BytesIO
from typing import NamedTuple

from PIL import Image

from renderer.art.colors import RGB
from renderer.faces.bitmaps import face_image, is_lossless, own_size
from renderer.faces.style import Style
from renderer.lengths import INCH
from renderer.output.raster.pictures import write_image
from renderer.text.tile import Tile

_MOST_DPI = 600  # as fine as an office printer
_MOST_PIXELS = 16_000_000
_MOST_BYTES = 7_000_000  # in base64, that is under the 10 MB that libxml2 accepts in an attribute
_RUNS_TO_A_UNIT = 2  # along an edge; they colour only the hairline between tiles with no grout


class Embedded(NamedTuple):
    """A picture file that fills a tile's bounding box."""

    data: bytes
    media_type: str


def embedded(tile: Tile, style: Style) -> Embedded:
    """Encode a tile's bitmap: without loss if it came so, unless that is too large."""
    assert tile.bitmap
    width, height = own_size(tile)
    dpi = width / float(tile.shape.width / INCH)
    share = min(1, _MOST_DPI / dpi, math.sqrt(_MOST_PIXELS / (width * height)))
    image = face_image(tile, style, (max(1, round(width * share)), max(1, round(height * share))))
    if is_lossless(tile.bitmap) and len(png := _encoded(image, "PNG")) <= _MOST_BYTES:
        return Embedded(png, "image/png")
    while len(jpeg := _encoded(image, "JPEG")) > _MOST_BYTES:
        image = image.resize((image.width * 3 // 4, image.height * 3 // 4))
    return Embedded(jpeg, "image/jpeg")


def _encoded(image: Image.Image, format_name: str) -> bytes:
    file = BytesIO()
    write_image(image, file, format_name)
    return file.getvalue()


def colors_along(
    tile: Tile, style: Style, start: complex, end: complex
) -> Iterator[tuple[complex, complex, RGB]]:
    """Divide a run of a tile's edge, and give each part the colour of the bitmap there."""
    width = math.ceil(tile.face.real * _RUNS_TO_A_UNIT)
    height = math.ceil(tile.face.imag * _RUNS_TO_A_UNIT)
    image = face_image(tile, style, (width, height))
    count = max(1, math.ceil(abs(end - start) * _RUNS_TO_A_UNIT))
    step = (end - start) / count
    for index in range(count):
        first = start + index * step
        middle = first + step / 2
        x = int((middle.real / tile.face.real + 0.5) * (width - 1) + 0.5)
        y = int((middle.imag / tile.face.imag + 0.5) * (height - 1) + 0.5)
        red, green, blue = image.crop((x, y, x + 1, y + 1)).tobytes()
        yield first, first + step, (red, green, blue)
