"""A contact sheet: many designs in one picture."""

import math
from collections.abc import Sequence

from PIL import Image, ImageDraw, ImageOps

from renderer import limits
from renderer.design.design import Design
from renderer.faces.font import prose
from renderer.gallery.previews import shrunk

_FRAME, _GAP, _CAPTION = (400, 300), 20, 30


def sheet_of(designs: Sequence[Design], columns: int | None) -> Image.Image:
    columns = min(columns or math.ceil(math.sqrt(len(designs))), len(designs))
    width, height = _FRAME[0] + _GAP, _FRAME[1] + _GAP + _CAPTION
    size = (columns * width + _GAP, math.ceil(len(designs) / columns) * height + _GAP // 2)
    limits.check(size[0] * size[1], limits.IMAGE_PIXELS, "pixels", "give fewer designs")
    sheet = Image.new("RGB", size, "white")
    for index, design in enumerate(designs):
        row, column = divmod(index, columns)
        left, top = _GAP + column * width, _GAP + row * height
        shown, cell = shrunk(design, 4 * _FRAME[0])
        picture = ImageOps.contain(shown.image(cell=cell), _FRAME, Image.Resampling.LANCZOS)
        corner = (left + (_FRAME[0] - picture.width) // 2, top + _FRAME[1] - picture.height)
        sheet.paste(picture, corner, picture if picture.mode == "RGBA" else None)
        caption = shown.title if len(shown.title) <= 36 else shown.title[:35] + "…"
        middle = (left + _FRAME[0] // 2, top + _FRAME[1] + 9)
        ImageDraw.Draw(sheet).text(middle, caption, "#303030", prose(17), "ma")
    return sheet
