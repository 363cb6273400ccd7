"""A sheet as a file to cut: closed paths, true to size, and nothing else."""

import math
from collections.abc import Callable
from io import BytesIO, StringIO
from typing import NamedTuple

import numpy as np

from renderer.art.colors import show_color
from renderer.art.outline import Contour, Outline
from renderer.faces.arcs import contour_of
from renderer.faces.style import Style
from renderer.output.pdf.paper import Paper
from renderer.output.stencils.sheets import Sheet
from renderer.output.vector import svg
from renderer.output.vector.paths import coordinates


class Job(NamedTuple):
    title: str
    style: Style
    paper: Paper


def label(sheet: Sheet, style: Style) -> str:
    return f"{sheet.tile.name}, {style.label_of(show_color(sheet.ink))}, no. {sheet.number}"


def _outline(sheet: Sheet) -> Outline:
    return tuple(map(contour_of, sheet.cuts()))


def _path_data(contour: Contour) -> str:
    """Spell it in absolute steps: relative ones drift, and the cut would cross its own start."""
    steps = [f"M{coordinates(contour[0][0])}"]
    for _, *points in contour:
        command = "L" if len(points) == 1 else "C"
        steps.append(command + " ".join(map(coordinates, points)))
    if steps[-1].startswith("L"):  # Z draws a closing line
        steps.pop()
    return "".join(steps) + "Z"


def _svg(sheet: Sheet, job: Job) -> bytes:
    """Write one compound path, since Cricut's software scatters separate ones."""
    pen = 'fill="none" fill-rule="evenodd" stroke="#000000" stroke-width="0.1"'
    data = "\n".join(map(_path_data, _outline(sheet)))
    path = f'<path {pen} d="{data}"/>'
    head = svg.head(sheet.size.real, sheet.size.imag, f"{job.title}: {label(sheet, job.style)}")
    lines = [*head, path, svg.FOOT]
    return "".join(f"{line}\n" for line in lines).encode()


def _dxf(sheet: Sheet, job: Job) -> bytes:
    from ezdxf.filemanagement import new
    from ezdxf.units import MM

    width = sheet.size.real
    height = sheet.size.imag
    drawing = new("R2000", units=MM)
    space = drawing.modelspace()
    for cut in sheet.cuts():
        # Here y runs up, and a bulge is the tangent of a quarter of the sweep, anticlockwise.
        corners = [
            (arc.start.real, height - arc.start.imag, math.tan(-arc.sweep / 4)) for arc in cut
        ]
        space.add_lwpolyline(np.round(corners, 8).tolist(), format="xyb", close=True)
    low = (0, 0, 0)
    high = (width, height, 0)
    space.reset_extents(low, high)
    space.reset_limits(low[:2], high[:2])
    # ezdxf copies no extents to the header when one of them is the origin.
    drawing.header["$EXTMIN"] = low
    drawing.header["$EXTMAX"] = high
    drawing.set_modelspace_vport(max(width, height) * 1.1, (width / 2, height / 2))
    text = StringIO()
    drawing.write(text)
    return drawing.encode(text.getvalue())


def _pdf(sheet: Sheet, job: Job) -> bytes:
    from renderer.output.stencils.pages import StencilPages

    file = BytesIO()
    pages = StencilPages(file, job.title, job.style, job.style.imperial)
    pages.draw(_outline(sheet), sheet.size, job.paper, f"Stencil: {label(sheet, job.style)}")
    pages.save()
    return file.getvalue()


WRITERS: dict[str, Callable[[Sheet, Job], bytes]] = {"svg": _svg, "dxf": _dxf, "pdf": _pdf}
