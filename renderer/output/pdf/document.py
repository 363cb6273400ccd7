"""A PDF to draw on in millimetres from the top left."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from fractions import Fraction
from functools import cache
from typing import BinaryIO

from reportlab.lib.units import mm
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from renderer.art.characters import composed
from renderer.art.colors import RGB
from renderer.art.outline import Ring, rectangle
from renderer.faces.font import PROSE
from renderer.faces.style import Style
from renderer.floor.plan import Plan
from renderer.output.pdf.floors import Floors, rings_path
from renderer.output.pdf.paper import Paper
from renderer.output.pdf.streams import binary_streams

Mm = float | Fraction
Box = tuple[Mm, Mm, Mm, Mm]  # left, top, width, height

RED = (200, 16, 46)
BLUE = (0, 84, 166)
GREEN = (0, 122, 61)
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


def shortened(text: str, size: float, width: float) -> str:
    return "".join(wrap(text, size, width, 1))


class Document:
    def __init__(self, file: BinaryIO, title: str, style: Style, imperial: bool) -> None:
        self.title = title
        self.style = style
        self.imperial = imperial
        # Naming the first font keeps Helvetica, which is not embedded, out of the file.
        self._canvas = Canvas(file, invariant=1, initialFontName=_font())  # type: ignore[arg-type]
        self._canvas.setTitle(title)
        self._canvas.setCreator("bdpq")
        self._canvas.setAuthor("")
        self._canvas.setSubject("")
        self._canvas.setViewerPreference("PrintScaling", "None")
        self._floors = Floors(self._canvas, style)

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
        with binary_streams():
            self._canvas.save()

    def text(
        self,
        x: Mm,
        y: Mm,
        text: str,
        size: float,
        color: RGB = BLACK,
        align: float = 0,
        room: float = math.inf,
    ) -> None:
        """`size` is in millimetres. `align` is 0 to start at x, 0.5 to centre and 1 to end.

        Text that is wider than `room` is set smaller, so that no figure is lost.
        """
        if text_width(text, size) > room:
            size = room / text_width(text, 1)
        run = self._canvas.beginText()
        run.setTextTransform(1, 0, 0, -1, float(x) - align * text_width(text, size), float(y))
        run.setFont(_font(), size)
        run.setFillColorRGB(*_shares(color))
        run.textOut(text)
        self._canvas.drawText(run)

    def label(
        self,
        at: complex,
        text: str,
        size: float,
        color: RGB,
        degrees: float = 0,
        halo: bool = False,
    ) -> None:
        """Centred on a point, along a line at any angle, and never upside down."""
        with self._moved(at.real, at.imag):
            self._canvas.rotate((degrees + 90.01) % 180 - 90.01)
            if halo:
                half = text_width(text, size) / 2 + size / 8
                self.veil((-half, -size / 2, 2 * half, size), 0.8)
            self.text(0, size * 0.36, text, size, color, align=0.5)

    def veil(self, box: Box, opacity: float = 0.6) -> None:
        """Pale what is already there."""
        with self._moved(0, 0):
            self._canvas.setFillAlpha(opacity)
            self.box(box, WHITE)

    def segment(self, start: complex, end: complex, color: RGB, width: float) -> None:
        self.line(start.real, start.imag, (end - start).real, (end - start).imag, color, width)

    def dashes(self, start: complex, end: complex, color: RGB, width: float) -> None:
        with self._moved(0, 0):
            self._canvas.setDash(8 * width, 5 * width)
            self.segment(start, end, color, width)

    def rings(
        self, rings: Sequence[Ring], outline: RGB, width: float, fill: RGB | None = None
    ) -> None:
        self._pen(outline, width)
        if fill:
            self._canvas.setFillColorRGB(*_shares(fill))
        self._canvas.addLiteral(f"{rings_path(rings)} {'B' if fill else 'S'}")

    def clipped(self, box: Box) -> AbstractContextManager[None]:
        left, top, width, height = map(float, box)
        return self.clipped_to([rectangle(left, top, left + width, top + height)])

    @contextmanager
    def clipped_to(self, rings: Sequence[Ring]) -> Iterator[None]:
        with self._moved(0, 0):
            self._clip(rings)
            yield

    def line(self, x: Mm, y: Mm, dx: Mm, dy: Mm, color: RGB = BLACK, width: float = 0.15) -> None:
        self._pen(color, width)
        self._canvas.line(float(x), float(y), float(x + dx), float(y + dy))

    def circle(self, x: Mm, y: Mm, radius: float, color: RGB, width: float) -> None:
        self._pen(color, width)
        self._canvas.circle(float(x), float(y), radius)

    def dot(self, at: complex, radius: float, color: RGB) -> None:
        self._canvas.setFillColorRGB(*_shares(color))
        self._canvas.circle(at.real, at.imag, radius, stroke=0, fill=1)

    def ring(self, at: complex, radius: float, color: RGB) -> None:
        """A white disc with an outline, to hold a number."""
        self.dot(at, radius, WHITE)
        self.circle(at.real, at.imag, radius, color, 0.15)

    def box(self, box: Box, fill: RGB | None = None, outline: RGB | None = None) -> None:
        if fill:
            self._canvas.setFillColorRGB(*_shares(fill))
        if outline:
            self._pen(outline, 0.15)
        left, top, width, height = map(float, box)
        self._canvas.rect(left, top, width, height, stroke=bool(outline), fill=bool(fill))

    def floor(self, plan: Plan, scale: Fraction, box: Box, start: tuple[Mm, Mm] = (0, 0)) -> None:
        """Fill `box` with the floor at `scale`, from `start` paper millimetres into it."""
        left, top, width, height = (Fraction(part) / scale for part in (*start, *box[2:]))
        with self._moved(box[0], box[1]):
            self._clip([rectangle(0, 0, float(box[2]), float(box[3]))])
            self._canvas.scale(float(scale), float(scale))
            self._canvas.translate(-float(left), -float(top))
            self._floors.draw(plan, (left, top, left + width, top + height))

    def picture(self, file: BinaryIO, box: Box) -> None:
        """Stretch a picture over a box. A JPEG is stored as it is."""
        left, top, width, height = map(float, box)
        with self._moved(left, top + height), binary_streams():
            self._canvas.scale(1, -1)  # a PDF's image is measured upward
            self._canvas.drawImage(ImageReader(file), 0, 0, width, height)

    def _pen(self, color: RGB, width: float) -> None:
        self._canvas.setStrokeColorRGB(*_shares(color))
        self._canvas.setLineWidth(width)

    def _clip(self, rings: Sequence[Ring]) -> None:
        self._canvas.addLiteral(f"{rings_path(rings)} W n")

    @contextmanager
    def _moved(self, x: Mm, y: Mm) -> Iterator[None]:
        self._canvas.saveState()
        self._canvas.translate(float(x), float(y))
        yield
        self._canvas.restoreState()


def _shares(color: RGB) -> tuple[float, float, float]:
    red, green, blue = color
    return red / 255, green / 255, blue / 255
