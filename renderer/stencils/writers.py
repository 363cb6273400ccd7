"""A sheet as a file to cut: closed paths, true to size, and nothing else."""

from collections.abc import Callable
from fractions import Fraction
from io import BytesIO, StringIO
from typing import NamedTuple

from renderer import limits
from renderer.art.colors import show_color
from renderer.output import svg
from renderer.output.pdf.paper import Paper, split
from renderer.paint.style import Style
from renderer.stencils.sheets import Sheet


class Job(NamedTuple):
    title: str
    style: Style
    paper: Paper


def label(sheet: Sheet) -> str:
    return f"{sheet.tile.name}, {show_color(sheet.ink)}"


def _svg(sheet: Sheet, job: Job) -> bytes:
    pen = 'fill="none" stroke="#000000" stroke-width="0.1"'
    paths = (f'<path {pen} d="{svg.rings_data([ring])}"/>' for ring in sheet.cuts())
    lines = [*svg.head(sheet.side, sheet.side, f"{job.title}: {label(sheet)}"), *paths, svg.FOOT]
    return "".join(f"{line}\n" for line in lines).encode()


def _dxf(sheet: Sheet, job: Job) -> bytes:
    from ezdxf.filemanagement import new
    from ezdxf.units import MM

    drawing, text = new("R2000", units=MM), StringIO()
    for ring in sheet.cuts():
        points = [(round(at.real, 4), round(sheet.side - at.imag, 4)) for at in ring]  # y runs up
        drawing.modelspace().add_lwpolyline(points, close=True)
    drawing.set_modelspace_vport(sheet.side * 1.1, (sheet.side / 2, sheet.side / 2))
    drawing.write(text)
    return drawing.encode(text.getvalue())


def _pdf(sheet: Sheet, job: Job) -> bytes:
    from renderer.output.pdf.document import BLACK, Box, Document, Mm
    from renderer.output.pdf.sheets import draw_sheets

    file, side = BytesIO(), Fraction(sheet.side)
    document, pages = (
        Document(file, job.title, job.style, job.style.imperial),
        split(side, side, job.paper),
    )
    limits.check(pages.sheets, limits.SHEETS, "pages", "use larger paper")
    edge, *cuts = reversed(sheet.cuts())

    def draw(box: Box, start: tuple[Mm, Mm]) -> None:
        shift = complex(box[0] - start[0], box[1] - start[1])
        with document.clipped(box):
            document.rings([[at + shift for at in edge]], BLACK, 0.3)
            document.rings([[at + shift for at in ring] for ring in cuts], BLACK, 0.15, (225,) * 3)

    draw_sheets(document, draw, Fraction(1), pages, f"Stencil: {label(sheet)}")
    document.save()
    return file.getvalue()


WRITERS: dict[str, Callable[[Sheet, Job], bytes]] = {"svg": _svg, "dxf": _dxf, "pdf": _pdf}
