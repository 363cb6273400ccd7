"""A sheet on paper, to cut with a knife."""

from fractions import Fraction

from renderer import limits
from renderer.art import outline
from renderer.art.outline import Contour, Outline
from renderer.output.pdf.document import BLACK, Box, Document, Mm
from renderer.output.pdf.paper import Paper, split
from renderer.output.pdf.sheets import draw_sheets

_OPENING_GREY = 225 / 255


class StencilPages(Document):
    def draw(self, cuts: Outline, size: complex, paper: Paper, heading: str) -> None:
        """Spread a sheet's cuts, of which the last is its edge, over as many pages as they need."""
        pages = split(Fraction(size.real), Fraction(size.imag), paper)
        limits.check(pages.sheets, limits.SHEETS, "pages", "use larger paper")
        *holes, edge = cuts
        hulls = [outline.hull((hole,)) for hole in holes]

        def draw_part(box: Box, start: tuple[Mm, Mm]) -> None:
            x, y = map(float, start)
            width, height = map(float, box[2:])
            in_view = [
                hole
                for hole, (left, top, right, bottom) in zip(holes, hulls, strict=True)
                if left <= x + width and right >= x and top <= y + height and bottom >= y
            ]
            with self.clipped(box), self._moved(box[0] - x, box[1] - y):
                self._canvas.setFillGray(_OPENING_GREY)
                for hole in in_view:
                    self._trace(hole, 0.15, is_filled=True)
                self._trace(edge, 0.3, is_filled=False)

        draw_sheets(self, draw_part, Fraction(1), pages, heading)

    def _trace(self, contour: Contour, width: float, is_filled: bool) -> None:
        path = self._canvas.beginPath()
        path.moveTo(contour[0][0].real, contour[0][0].imag)
        for _, *points in contour:
            extend = path.lineTo if len(points) == 1 else path.curveTo
            extend(*(part for point in points for part in (point.real, point.imag)))
        path.close()
        self._pen(BLACK, width)
        self._canvas.drawPath(path, fill=is_filled)
