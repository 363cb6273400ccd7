"""SVG in millimetres: each kind of tile defined once, and placed as often as it is laid."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from html import escape
from typing import BinaryIO

from renderer.art import outline
from renderer.art.colors import show_color
from renderer.art.outline import Contour, Ring
from renderer.errors import printable
from renderer.floor.plan import Piece, Plan
from renderer.output.drawing import Paint, Path, coordinates, drawing_of, number
from renderer.paint.coats import Part
from renderer.paint.style import Style

FOOT = "</svg>"


def head(width: float, height: float, title: str) -> Iterator[str]:
    across, down = number(width), number(height)
    yield '<?xml version="1.0" encoding="UTF-8"?>'
    yield (
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'version="1.1" width="{across}mm" height="{down}mm" viewBox="0 0 {across} {down}">'
    )
    yield _title(title)


def write_svg(plan: Plan, style: Style, title: str, file: BinaryIO) -> None:
    file.writelines(f"{line}\n".encode() for line in _lines(plan, style, title))


def _lines(plan: Plan, style: Style, title: str) -> Iterator[str]:
    yield from head(float(plan.size[0]), float(plan.size[1]), title)
    side, numbers = float(plan.tile), {tile: n for n, tile in enumerate(plan.tiles, 1)}
    has_rims = not plan.joint and plan.floor.size != (1, 1)
    yield "<defs>"
    for tile, n in numbers.items():
        drawing = drawing_of(tile, style)
        scale = f'transform="scale({side / tile.side:.10g})"'
        yield from (f'<g id="tile-{n}">', _title(tile.name), f"<g {scale}>")
        yield from _paths(drawing.paints, f"mark-{n}")
        yield "</g></g>"
        if has_rims:
            yield from (f'<g id="rim-{n}" {scale}>', *_paths(drawing.rim, ""), "</g>")
    for index, piece in enumerate(plan.pieces()):
        if piece.kept:
            yield f'<clipPath id="cut-{index}"><path d="{rings_data(piece.kept)}"/></clipPath>'
    if has_rims:
        tiled = (ring for piece in plan.pieces() for ring in piece.rings(side))
        yield f'<clipPath id="tiled"><path d="{rings_data(tiled)}"/></clipPath>'
    yield "</defs>"
    if bed := plan.bed():
        yield f'<path id="grout" fill="{show_color(style.rgb("grout"))}" d="{rings_data(bed)}"/>'
    if has_rims:
        yield '<g id="under-joints" clip-path="url(#tiled)">'
        yield from (_use(f"rim-{numbers[piece.tile]}", piece) for piece in plan.pieces())
        yield "</g>"
    yield '<g id="tiles">'
    for index, piece in enumerate(plan.pieces()):
        use = _use(f"tile-{numbers[piece.tile]}", piece)
        yield f'<g clip-path="url(#cut-{index})">{use}</g>' if piece.kept else use
    yield from ("</g>", FOOT)


def _title(text: str) -> str:
    return f"<title>{escape(printable(text))}</title>"


def _use(name: str, piece: Piece) -> str:
    turn = f" rotate({piece.angle})" if piece.angle else ""
    return f'<use xlink:href="#{name}" transform="translate({coordinates(piece.centre)}){turn}"/>'


def _paths(paints: Sequence[Paint], prefix: str) -> Iterator[str]:
    for coat, paint in enumerate(paints):
        fill = f'fill="{show_color(paint.color)}"'
        if paint.opacity < 1:
            fill += f' fill-opacity="{paint.opacity}"'
        if paint.path.joined:
            yield f'<path {fill} d="{_joined_data(paint.path)}"/>'
        for index, (shape, centres) in enumerate(paint.path.repeated):
            name = f"{prefix}-{coat}-{index}"
            yield f'<defs><path id="{name}" {fill} d="{path_data([(shape, [0j])])}"/></defs>'
            for at in centres:
                yield f'<use xlink:href="#{name}" x="{number(at.real)}" y="{number(at.imag)}"/>'


def _steps(contour: Contour) -> str:
    """Relative, so that one spelling serves wherever the contour is placed."""
    last = len(contour) - (len(contour[-1]) == 2)  # z draws a closing line
    steps = (
        ("l" if len(rest) == 1 else "c") + " ".join(coordinates(point - start) for point in rest)
        for start, *rest in contour[:last]
    )
    return "".join(steps) + "z"


def path_data(parts: Iterable[Part]) -> str:
    lines = []
    for shape, centres in parts:
        contours = [(contour[0][0], _steps(contour)) for contour in shape if contour]
        lines += [
            f"M{coordinates(at + start)}{steps}" for at in centres for start, steps in contours
        ]
    return "\n".join(lines)


@lru_cache(maxsize=128)
def _joined_data(path: Path) -> str:
    return path_data(path.joined)


def rings_data(rings: Iterable[Ring]) -> str:
    return path_data(((outline.closed(*ring),), [0j]) for ring in rings)
