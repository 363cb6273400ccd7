"""The files that the studio hands over."""

from io import BytesIO
from typing import Any, BinaryIO
from zipfile import ZIP_DEFLATED, ZipFile

from renderer import Design
from renderer.errors import choose
from renderer.studio.editing import design_of
from renderer.studio.protocol import Order, Request

_KINDS = ("png", "svg", "pdf", "texture", "stencils")
_TEXTURE_PIXELS = 2048
# The tiles in a random or matched texture: the floor's own grid, while each gets 128 pixels.
_LARGEST_BLOCK = 16
_BLOCK = (4, 4)


def terms_of(order: Order) -> dict[str, Any]:
    """Return the arguments of an estimate."""
    return {"per_box": order.per_box} | ({"waste": order.waste} if order.waste else {})


def download(request: Request, kind: str) -> bytes:
    design, order = design_of(request), request.order
    file = BytesIO()
    match choose("download", kind, _KINDS):
        case "pdf":
            paper = order.paper or ("letter" if design.plan.imperial else "A4")
            design.print(file, paper=paper, templates=True, **terms_of(order))
        case "texture":
            _field_of(design).write(file, seamless=True, width=_TEXTURE_PIXELS)
        case "stencils":
            _zip(design.stencils(mat=order.mat or None).files, file)
        case picture:
            design.write(file, picture)
    return file.getvalue()


def _field_of(design: Design) -> Design:
    """The field alone, on a grid that can repeat. A map is laid whole, to be judged whole."""
    layout = design.layout
    if layout.map:
        grid = layout.map.size
    elif not layout.is_seeded:
        grid = (1, 1)
    elif layout.grid and max(layout.grid) <= _LARGEST_BLOCK:
        grid = layout.grid
    else:
        grid = _BLOCK
    return design.replace(grid=grid, no_border=True)


def _zip(files: dict[str, bytes], file: BinaryIO) -> None:
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
