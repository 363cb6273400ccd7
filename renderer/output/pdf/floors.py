"""Floors on a PDF's pages. Each kind of tile is stored once, as forms."""

import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache, lru_cache, partial
from io import BytesIO
from itertools import count, groupby

from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from renderer.art import outline
from renderer.art.colors import RGB
from renderer.art.outline import Ring
from renderer.faces.figures import Part
from renderer.faces.style import Style
from renderer.floor.plan import Piece, Plan, Window
from renderer.output.pdf.streams import binary_streams
from renderer.output.vector import underlay
from renderer.output.vector.drawing import drawing_of
from renderer.output.vector.paths import Fill, Path, coordinates, number
from renderer.output.vector.underlay import Rim
from renderer.text.tile import Tile

_Forms = list[tuple[str, float]]  # each form's name and opacity


class Floors:
    def __init__(self, canvas: Canvas, style: Style) -> None:
        self._canvas = canvas
        self._style = style
        self._names = (f"form{index}" for index in count())
        self._drawing = cache(partial(drawing_of, style=style))
        self._face = cache(self._define_face)
        self._rim = cache(self._define_rim)

    def draw(self, plan: Plan, window: Window) -> None:
        """Draw what is seen through a window, in the plan's own millimetres."""
        pieces = list(plan.pieces(window))
        if bed := plan.bed(window):
            self._canvas.addLiteral(f"{_fill(self._style.rgb('grout'))}\n{rings_path(bed)} f")
        tiles_touch = len(pieces) > 1 and not plan.joint
        rims = underlay.rims_of(plan) if tiles_touch else []
        if rims:
            with self._clipped(ring for piece in pieces for ring in piece.rings()):
                self._draw_underlay(plan, window, rims)
        for piece in pieces:
            self._lay(piece, rims)

    def _lay(self, piece: Piece, rims: list[Rim]) -> None:
        with self._clipped(piece.kept or []):
            if piece.kept and rims:
                self._place(self._rim(piece.tile, rims[0]), piece)
            self._place(self._face(piece.tile), piece)

    def _draw_underlay(self, plan: Plan, window: Window, rims: list[Rim]) -> None:
        pieces = list(underlay.cut_pieces_first(plan, window))
        drawings = {piece.tile: self._drawing(piece.tile) for piece in pieces}
        for piece in underlay.mitred_pieces(plan, window):
            self._place(self._face(piece.tile), piece)
        for color, patches in underlay.corner_patches(pieces, drawings, rims[0]).items():
            self._canvas.addLiteral(f"{_fill(color)}\n{_path([patches])} f")
        for rim in rims:
            for piece in pieces:
                self._place(self._rim(piece.tile, rim), piece)
        for piece in pieces:
            if underlay.is_laid_twice(piece, plan):
                self._lay(piece, rims)

    @contextmanager
    def _clipped(self, rings: Iterable[Ring]) -> Iterator[None]:
        path = rings_path(rings)
        self._canvas.addLiteral(f"q {path} W n" if path else "q")
        yield
        self._canvas.addLiteral("Q")

    def _place(self, forms: _Forms, piece: Piece) -> None:
        canvas = self._canvas
        across = outline.rotation(piece.angle) * piece.tile.unit_mm
        matrix = " ".join(map(coordinates, (across, across * 1j, piece.centre)))
        canvas.saveState()
        canvas.addLiteral(f"{matrix} cm")
        for name, opacity in forms:
            canvas.setFillAlpha(opacity)  # here, because reportlab's forms cannot hold one
            canvas.doForm(name)
        canvas.restoreState()

    def _define_face(self, tile: Tile) -> _Forms:
        drawing = self._drawing(tile)
        beneath = [(self._define_bitmap(tile, drawing.bitmap.data), 1.0)] if drawing.bitmap else []
        return beneath + self._forms_of(drawing.fills, tile)

    def _define_bitmap(self, tile: Tile, data: bytes) -> str:
        """Store a bitmap as a form. reportlab keeps one copy of any that tiles share."""
        width, height = tile.face.real, tile.face.imag
        edge = tile.edge
        with (
            self._form(math.ceil(abs(tile.face))) as name,
            self._clipped([edge] if tile.shape.is_hexagon else []),
            binary_streams(),
        ):
            self._canvas.scale(1, -1)  # a face is measured downward, and a PDF's image upward
            image = ImageReader(BytesIO(data))
            self._canvas.drawImage(image, -width / 2, -height / 2, width, height)
        return name

    def _define_rim(self, tile: Tile, rim: Rim) -> _Forms:
        return self._forms_of(underlay.rim_fills(tile, self._drawing(tile), rim), tile)

    def _forms_of(self, fills: list[Fill], tile: Tile) -> _Forms:
        reach = math.ceil(abs(tile.face))  # well past the rim
        forms = []
        for opacity, run in groupby(fills, lambda fill: fill.opacity):
            with self._form(reach) as name:
                for fill in run:
                    self._paint(fill, reach)
            forms.append((name, opacity))
        return forms

    def _paint(self, fill: Fill, reach: int) -> None:
        canvas = self._canvas
        canvas.addLiteral(_fill(fill.color))
        if fill.path.joined:
            canvas.addLiteral(_filled(fill.path))
        for shape, centres in fill.path.repeated:
            with self._form(reach) as name:
                canvas.addLiteral(f"{_fill(fill.color)}\n{_path([(shape, [0j])])} f")
            canvas.addLiteral("q")
            for before, centre in zip([0j, *centres], centres, strict=False):
                canvas.addLiteral(f"1 0 0 1 {coordinates(centre - before)} cm")
                canvas.doForm(name)
            canvas.addLiteral("Q")

    @contextmanager
    def _form(self, reach: int) -> Iterator[str]:
        name = next(self._names)
        self._canvas.beginForm(name, -reach, -reach, reach, reach)
        yield name
        self._canvas.endForm()


def _fill(color: RGB) -> str:
    return " ".join(number(level / 255) for level in color) + " rg"


def _path(parts: Iterable[Part]) -> str:
    def traced(contour: outline.Contour, at: complex) -> str:
        steps = (
            " ".join(coordinates(at + point) for point in rest) + (" l" if len(rest) == 1 else " c")
            for _, *rest in contour[: len(contour) - (len(contour[-1]) == 2)]  # h draws a last line
        )
        return f"{coordinates(at + contour[0][0])} m {' '.join(steps)} h"

    return "\n".join(
        traced(contour, at)
        for shape, centres in parts
        for at in centres
        for contour in shape
        if contour
    )


@lru_cache(maxsize=128)
def _filled(path: Path) -> str:
    return "\n".join([*(_path([part]) for part in path.joined), "f"])


def rings_path(rings: Iterable[Ring]) -> str:
    return _path(((outline.closed(*ring),), [0j]) for ring in rings)
