"""A PDF to draw on in millimetres from the top left, with each tile's picture embedded once."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from functools import cache
from typing import BinaryIO

from PIL import Image
from reportlab.lib.units import mm
from reportlab.pdfbase import pdfdoc, pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas
from zlib_ng import zlib_ng

from renderer import limits
from renderer.image.font import PROSE, load_font
from renderer.image.raster import check_tile_pixels, draw_tile
from renderer.plan.colors import RGB
from renderer.plan.geometry import Plan, Span
from renderer.plan.lengths import INCH
from renderer.plan.paper import Paper
from renderer.plan.style import Style
from renderer.text.characters import composed
from renderer.text.tile import Tile

Mm = float | Fraction
Box = tuple[Mm, Mm, Mm, Mm]  # left, top, width, height

DPI = 300
BLACK, GREY, PALE, WHITE = (25, 25, 25), (105, 105, 105), (200, 200, 200), (255, 255, 255)


@cache
def _prose() -> TTFont:
    font = TTFont("bdpq-prose", PROSE)
    pdfmetrics.registerFont(font)
    return font


def _font() -> str:
    return _prose().fontName


def text_width(text: str, size: float) -> float:
    return pdfmetrics.stringWidth(text, _font(), size)


def _printable(text: str) -> str:
    """What the font lacks is spelt by its code point, since boxes all look alike."""
    glyphs = _prose().face.charToGlyph
    return "".join(char if ord(char) in glyphs else f"[U+{ord(char):04X}]" for char in text)


def wrap(text: str, size: float, width: float, most_lines: int) -> list[str]:
    """Break at spaces where there are any. What does not fit ends in an ellipsis."""
    rest, lines = _printable(" ".join(composed(text).split())), list[str]()
    while rest and len(lines) < most_lines:
        fits = 1
        while fits < len(rest) and text_width(rest[: fits + 1], size) <= width:
            fits += 1
        if fits < len(rest) and len(lines) == most_lines - 1:
            return [*lines, rest[: fits - 1] + "…"]
        if fits < len(rest) and " " in rest[: fits + 1]:
            fits = rest.rindex(" ", 0, fits + 1)
        lines.append(rest[:fits])
        rest = rest[fits:].lstrip()
    return lines


def _image_object(picture: Image.Image) -> pdfdoc.PDFStream:
    # drawImage would do, but hashes, copies and deflates the picture several times more slowly.
    deflate, (width, height) = zlib_ng.compressobj(3), picture.size
    strips = (picture.crop((0, top, width, min(top + 64, height))) for top in range(0, height, 64))
    data = b"".join(deflate.compress(strip.tobytes()) for strip in strips) + deflate.flush()
    names = {"Type": "XObject", "Subtype": "Image"}
    names |= {"ColorSpace": "DeviceRGB", "Filter": "FlateDecode"}
    entries = {key: pdfdoc.PDFName(name) for key, name in names.items()}
    sizes = {"Width": width, "Height": height, "BitsPerComponent": 8}
    return pdfdoc.PDFStream(pdfdoc.PDFDictionary(entries | sizes), data)


class Document:
    def __init__(self, file: BinaryIO, title: str, style: Style) -> None:
        self.title = title
        self.style = style
        # Naming the first font keeps Helvetica, which is not embedded, out of the file.
        self._canvas = Canvas(file, invariant=1, initialFontName=_font())  # type: ignore[arg-type]
        self._canvas.setTitle(title)
        self._canvas.setCreator("bdpq")
        self._canvas.setAuthor("")
        self._canvas.setSubject("")
        self._canvas.setViewerPreference("PrintScaling", "None")
        self._pictures: dict[Tile, str] = {}
        self._largest_scale: dict[Tile, Fraction] = {}

    @contextmanager
    def page(self, paper: Paper) -> Iterator[None]:
        self._canvas.setPageSize((float(paper.width) * mm, float(paper.height) * mm))
        self._canvas.transform(mm, 0, 0, -mm, 0, float(paper.height) * mm)
        yield
        self._canvas.showPage()

    def repeat(self, name: str, draw: Callable[[], None]) -> None:
        """Draw something that stands in the same place on many pages, and is stored once."""
        if not self._canvas.hasForm(name):
            self._canvas.beginForm(name)
            draw()
            self._canvas.endForm()
        self._canvas.doForm(name)

    def save(self) -> None:
        """Pictures are drawn last, when it is known how large each one is printed."""
        sides = {
            tile: tile.side * math.ceil(self.style.tile * scale / INCH * DPI / tile.side)
            for tile, scale in self._largest_scale.items()
        }
        remedy = "print a poster at a smaller scale, such as 1:5"
        check_tile_pixels(list(sides.values()), limits.PRINTED_PIXELS, remedy)
        font = load_font(self.style.font)
        for tile, name in self._pictures.items():
            picture = _image_object(draw_tile(tile, self.style, font, sides[tile]))
            self._canvas._doc.addForm(name, picture)  # type: ignore[attr-defined]
        self._canvas.save()

    def text(
        self, x: Mm, y: Mm, text: str, size: float, color: RGB = BLACK, align: float = 0
    ) -> None:
        """`size` is in millimetres. `align` is 0 to start at x, 0.5 to centre and 1 to end."""
        run = self._canvas.beginText()
        run.setTextTransform(1, 0, 0, -1, float(x) - align * text_width(text, size), float(y))
        run.setFont(_font(), size)
        run.setFillColorRGB(*_shares(color))
        run.textOut(text)
        self._canvas.drawText(run)

    def upward_text(self, x: Mm, y: Mm, text: str, size: float) -> None:
        with self._moved(x, y):
            self._canvas.rotate(-90)
            self.text(0, 0, text, size, align=0.5)

    def line(self, x: Mm, y: Mm, dx: Mm, dy: Mm, color: RGB = BLACK, width: float = 0.15) -> None:
        self._pen(color, width)
        self._canvas.line(float(x), float(y), float(x + dx), float(y + dy))

    def circle(self, x: Mm, y: Mm, radius: float, color: RGB, width: float) -> None:
        self._pen(color, width)
        self._canvas.circle(float(x), float(y), radius)

    def box(self, box: Box, fill: RGB | None = None, outline: RGB | None = None) -> None:
        if fill:
            self._canvas.setFillColorRGB(*_shares(fill))
        if outline:
            self._pen(outline, 0.15)
        left, top, width, height = map(float, box)
        self._canvas.rect(left, top, width, height, stroke=bool(outline), fill=bool(fill))

    def floor(
        self, plan: Plan[Fraction], scale: Fraction, box: Box, start: tuple[Mm, Mm] = (0, 0)
    ) -> None:
        """Fill `box` with the floor at `scale`, from `start` paper millimetres into it."""
        left, top, width, height = (Fraction(part) / scale for part in (*start, *box[2:]))
        pieces = list(plan.pieces((left, left + width), (top, top + height)))
        with self._moved(box[0], box[1]):
            self._clip((0, 0, *box[2:]))
            self._canvas.scale(float(scale), float(scale))
            self._canvas.translate(-float(left), -float(top))
            grout = self.style.rgb("grout")
            for bed in _beds(plan, pieces):
                self.box(bed, grout)
            gap, side, joint = plan.across.margin, plan.across.tile, plan.across.joint
            # Only end pieces are cut, so one clip cuts them all.
            self._clip((gap, gap, plan.size[0] - 2 * gap, plan.size[1] - 2 * gap))
            for tile, x, y in pieces:
                self._place(tile, x.origin, y.origin, side)
            # Viewers round pictures outward, over thin joints; so those are drawn again on top.
            self._pen(grout, float(joint))
            pitch, half = float(side + joint), float(joint / 2)
            for _, x, y in pieces if joint else []:
                self._canvas.rect(float(x.origin) - half, float(y.origin) - half, pitch, pitch)
        for kind in {tile.upright for tile, _, _ in pieces}:
            self._largest_scale[kind] = max(scale, self._largest_scale.get(kind, scale))

    def _place(self, tile: Tile, x: Fraction, y: Fraction, side: Fraction) -> None:
        name = self._pictures.setdefault(tile.upright, f"tile{len(self._pictures)}")
        size = float(side)
        with self._moved(float(x) + size / 2, float(y) + size / 2):
            if tile.turns:
                self._canvas.rotate(90 * tile.turns)
            self._canvas.transform(size, 0, 0, -size, -size / 2, size / 2)
            self._canvas.doForm(name)

    def _pen(self, color: RGB, width: float) -> None:
        self._canvas.setStrokeColorRGB(*_shares(color))
        self._canvas.setLineWidth(width)

    def _clip(self, box: Box) -> None:
        path = self._canvas.beginPath()
        path.rect(*map(float, box))
        self._canvas.clipPath(path, stroke=0)

    @contextmanager
    def _moved(self, x: Mm, y: Mm) -> Iterator[None]:
        self._canvas.saveState()
        self._canvas.translate(float(x), float(y))
        yield
        self._canvas.restoreState()


def _beds(
    plan: Plan[Fraction], pieces: list[tuple[Tile, Span[Fraction], Span[Fraction]]]
) -> list[Box]:
    if not plan.across.margin:
        return []
    if not plan.floor.has_holes:
        return [(0, 0, *plan.size)]
    return [
        (x.bed_start, y.bed_start, x.bed_stop - x.bed_start, y.bed_stop - y.bed_start)
        for _, x, y in pieces
    ]


def _shares(color: RGB) -> tuple[float, float, float]:
    red, green, blue = color
    return red / 255, green / 255, blue / 255
