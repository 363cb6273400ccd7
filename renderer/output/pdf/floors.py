"""Floors on a PDF's pages. Each kind of tile is stored once, as vector forms."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from functools import cache, lru_cache
from itertools import count, groupby

from reportlab.pdfgen.canvas import Canvas

from renderer.art import outline
from renderer.art.colors import RGB
from renderer.art.outline import Ring
from renderer.faces.coats import Part
from renderer.faces.style import Style
from renderer.floor.plan import Piece, Plan, Window
from renderer.output.vector.drawing import Paint, Path, coordinates, drawing_of, number
from renderer.text.tile import Tile

_Forms = list[tuple[str, float]]  # each form's name and opacity


class Floors:
    def __init__(self, canvas: Canvas, style: Style) -> None:
        self._canvas, self._style = canvas, style
        self._names = (f"form{index}" for index in count())
        self._forms = cache(self._define)

    def draw(self, plan: Plan, window: Window) -> None:
        """In the plan's own millimetres."""
        canvas, pieces = (
            self._canvas,
            list(plan.pieces(window)),
        )
        if bed := plan.bed(window):
            canvas.addLiteral(f"{_fill(self._style.rgb('grout'))}\n{rings_path(bed)} f")
        if not plan.joint and len(pieces) > 1:
            with self._clipped([ring for piece in pieces for ring in piece.rings()]):
                for piece in pieces:
                    self._place(self._forms(piece.tile)[1], piece, plan.finest.shape.width)
        for piece in pieces:
            with self._clipped(piece.kept or []):
                self._place(self._forms(piece.tile)[0], piece, plan.finest.shape.width)

    @contextmanager
    def _clipped(self, rings: Iterable[Ring]) -> Iterator[None]:
        path = rings_path(rings)
        self._canvas.addLiteral(f"q {path} W n" if path else "q")
        yield
        self._canvas.addLiteral("Q")

    def _place(self, forms: _Forms, piece: Piece, side: Fraction) -> None:
        canvas, turn = self._canvas, outline.rotation(piece.angle) * float(side) / piece.tile.side
        canvas.saveState()
        canvas.addLiteral(
            f"{coordinates(turn)} {coordinates(turn * 1j)} {coordinates(piece.centre)} cm"
        )
        for name, opacity in forms:
            canvas.setFillAlpha(opacity)  # here, because reportlab's forms cannot hold one
            canvas.doForm(name)
        canvas.restoreState()

    def _define(self, tile: Tile) -> tuple[_Forms, _Forms]:
        drawing = drawing_of(tile, self._style)
        return self._forms_of(drawing.paints, tile.side), self._forms_of(drawing.rim, tile.side)

    def _forms_of(self, paints: list[Paint], reach: int) -> _Forms:
        forms = []
        for opacity, run in groupby(paints, lambda paint: paint.opacity):
            with self._form(reach) as name:
                for paint in run:
                    self._paint(paint, reach)
            forms.append((name, opacity))
        return forms

    def _paint(self, paint: Paint, reach: int) -> None:
        canvas = self._canvas
        canvas.addLiteral(_fill(paint.color))
        if paint.path.joined:
            canvas.addLiteral(_filled(paint.path))
        for shape, centres in paint.path.repeated:
            with self._form(reach) as name:
                canvas.addLiteral(f"{_fill(paint.color)}\n{_path([(shape, [0j])])} f")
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
