"""SVG in millimetres: each kind of tile defined once, and placed as often as it is laid."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from html import escape
from typing import BinaryIO

from renderer.art import outline
from renderer.art.colors import RGB, show_color
from renderer.art.outline import Contour, Ring
from renderer.errors import printable
from renderer.faces.coats import Part
from renderer.faces.style import Style
from renderer.floor.plan import Piece, Plan
from renderer.output.vector.drawing import (
    Drawing,
    Paint,
    Path,
    coordinates,
    drawing_of,
    number,
    rounded,
)
from renderer.text.tile import Tile

FOOT = "</svg>"
_MOST_REFERENCES = 500_000  # librsvg follows no more, and counts a tile's own each time it is laid
_SHAPES_TO_A_PATH = 1000  # keeps each attribute far below the 10 MB that libxml2 accepts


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
    side, numbers = (
        float(plan.finest.shape.width),
        {tile: n for n, tile in enumerate(plan.tiles, 1)},
    )
    has_rims = not plan.joint and plan.piece_counts().total() > 1
    drawings = {tile: drawing_of(tile, style) for tile in numbers}
    shares_marks = _references(plan, drawings, has_rims) < _MOST_REFERENCES
    yield "<defs>"
    for tile, n in numbers.items():
        drawing = drawings[tile]
        scale = f'transform="scale({side / tile.side:.10g})"'
        yield from (f'<g id="tile-{n}">', _title(tile.name), f"<g {scale}>")
        yield from _paths(drawing.paints, f"mark-{n}" if shares_marks else None)
        yield "</g></g>"
        if has_rims:
            yield from (f'<g id="rim-{n}" {scale}>', *_paths(drawing.rim, None), "</g>")
    for index, piece in enumerate(plan.pieces()):
        if piece.kept:
            yield f'<clipPath id="cut-{index}"><path d="{rings_data(piece.kept)}"/></clipPath>'
    if has_rims:
        tiled = (ring for piece in plan.pieces() for ring in piece.rings())
        yield f'<clipPath id="tiled"><path d="{rings_data(tiled)}"/></clipPath>'
    yield "</defs>"
    if bed := plan.bed():
        yield f'<path id="grout" fill="{show_color(style.rgb("grout"))}" d="{rings_data(bed)}"/>'
    if has_rims:
        yield '<g id="under-joints" clip-path="url(#tiled)">'
        yield from _under_corners(plan, drawings)
        yield from (_use(f"rim-{numbers[piece.tile]}", piece) for piece in plan.pieces())
        yield "</g>"
    yield '<g id="tiles">'
    for index, piece in enumerate(plan.pieces()):
        use = _use(f"tile-{numbers[piece.tile]}", piece)
        yield f'<g clip-path="url(#cut-{index})">{use}</g>' if piece.kept else use
    yield from ("</g>", FOOT)


def _references(plan: Plan, drawings: Mapping[Tile, Drawing], has_rims: bool) -> int:
    """How many a viewer would follow, if each mark that recurs were stored once."""
    total = len(plan.cut_pieces()) + has_rims  # the clip paths
    for tile, count in plan.piece_counts().items():
        paints = drawings[tile].paints
        marks = sum(len(centres) for paint in paints for _, centres in paint.path.repeated)
        total += count * (1 + has_rims + marks)
    return total


def _under_corners(plan: Plan, drawings: Mapping[Tile, Drawing]) -> Iterator[str]:
    """A patch beneath each point where tiles meet, since every rim tapers to nothing there."""
    side = float(plan.finest.shape.width)
    corners = {tile: list(drawing.corners(tile.side)) for tile, drawing in drawings.items()}
    colors: dict[complex, RGB] = {}
    for piece in plan.pieces():
        turn = outline.rotation(piece.angle) * side / piece.tile.side
        for corner, color in corners[piece.tile]:
            colors[rounded(piece.centre + corner * turn)] = color
    places: dict[RGB, list[complex]] = defaultdict(list)
    for place, color in colors.items():
        places[color].append(place)
    reach = side / 4  # as deep as a rim
    patch = (outline.polygon(outline.rectangle(-reach, -reach, reach, reach)),)
    for color, centres in places.items():
        yield from _copies(f'fill="{show_color(color)}"', (patch, centres))


def _copies(fill: str, part: Part) -> Iterator[str]:
    """Of a shape that touches none of its copies, each written out in full."""
    shape, centres = part
    for first in range(0, len(centres), _SHAPES_TO_A_PATH):
        some = centres[first : first + _SHAPES_TO_A_PATH]
        yield f'<path {fill} d="{path_data([(shape, some)])}"/>'


def _title(text: str) -> str:
    return f"<title>{escape(printable(text))}</title>"


def _use(name: str, piece: Piece) -> str:
    turn = f" rotate({piece.angle})" if piece.angle else ""
    return f'<use xlink:href="#{name}" transform="translate({coordinates(piece.centre)}){turn}"/>'


def _paths(paints: Sequence[Paint], prefix: str | None) -> Iterator[str]:
    """Given a `prefix` for their names, marks that recur are stored once and referred to."""
    for coat, paint in enumerate(paints):
        fill = f'fill="{show_color(paint.color)}"'
        if paint.opacity < 1:
            fill += f' fill-opacity="{paint.opacity}"'
        if paint.path.joined:
            yield f'<path {fill} d="{_joined_data(paint.path)}"/>'
        for index, (shape, centres) in enumerate(paint.path.repeated):
            if prefix is None:
                yield from _copies(fill, (shape, centres))
                continue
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
