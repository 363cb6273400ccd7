"""SVG in millimetres: each kind of tile defined once, and placed as often as it is laid."""

from base64 import b64encode
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from html import escape
from itertools import starmap
from typing import TYPE_CHECKING, BinaryIO

from renderer.art import outline
from renderer.art.colors import show_color
from renderer.art.outline import Contour, Ring
from renderer.errors import printable
from renderer.faces.figures import Part
from renderer.faces.style import Style
from renderer.floor.plan import Piece, Plan
from renderer.output.vector import underlay
from renderer.output.vector.drawing import Drawing, drawing_of
from renderer.output.vector.paths import Fill, Path, coordinates, number
from renderer.output.vector.underlay import Rim
from renderer.text.tile import Tile

if TYPE_CHECKING:
    from renderer.output.vector.bitmaps import Embedded

FOOT = "</svg>"
_MOST_REFERENCES = 500_000  # librsvg follows no more, and counts a tile's own each time it is laid
_IMAGE_SIDE = 1000  # any would do, but some viewers round an image's box to whole units
_SHAPES_TO_A_PATH = 1000  # keeps each attribute far below the 10 MB that libxml2 accepts


def head(width: float, height: float, title: str) -> Iterator[str]:
    across = number(width)
    down = number(height)
    yield '<?xml version="1.0" encoding="UTF-8"?>'
    yield (
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'version="1.1" width="{across}mm" height="{down}mm" viewBox="0 0 {across} {down}">'
    )
    yield _title(title)


def write_svg(plan: Plan, style: Style, title: str, file: BinaryIO) -> None:
    file.writelines(f"{line}\n".encode() for line in _lines(plan, style, title))


def _lines(plan: Plan, style: Style, title: str) -> Iterator[str]:
    numbers = {tile: count for count, tile in enumerate(plan.tiles, 1)}
    drawings = {tile: drawing_of(tile, style) for tile in plan.tiles}
    tiles_touch = not plan.joint and plan.piece_counts().total() > 1
    rims = underlay.rims_of(plan) if tiles_touch else []
    yield from head(float(plan.size[0]), float(plan.size[1]), title)
    yield "<defs>"
    yield from _tile_definitions(plan, drawings, rims)
    for index, piece in enumerate(plan.pieces()):
        if piece.kept:
            yield f'<clipPath id="cut-{index}"><path d="{rings_data(piece.kept)}"/></clipPath>'
    if rims:
        tiled = (ring for piece in plan.pieces() for ring in piece.rings())
        yield f'<clipPath id="tiled"><path d="{rings_data(tiled)}"/></clipPath>'
    yield "</defs>"
    if bed := plan.bed():
        yield f'<path id="grout" fill="{show_color(style.rgb("grout"))}" d="{rings_data(bed)}"/>'
    if rims:
        yield from _underlay(plan, drawings, rims, numbers)
    yield '<g id="tiles">'
    for index, piece in enumerate(plan.pieces()):
        yield _laid(piece, index, numbers[piece.tile], bool(rims))
    yield "</g>"
    yield FOOT


def _tile_definitions(
    plan: Plan, drawings: Mapping[Tile, Drawing], rims: Sequence[Rim]
) -> Iterator[str]:
    shares_marks = _references(plan, drawings, len(rims)) < _MOST_REFERENCES
    distinct = dict.fromkeys(drawing.bitmap for drawing in drawings.values() if drawing.bitmap)
    bitmaps = {bitmap: f"bitmap-{count}" for count, bitmap in enumerate(distinct, 1)}
    yield from starmap(_image, bitmaps.items())
    for count, (tile, drawing) in enumerate(drawings.items(), 1):
        scale = f'transform="scale({tile.unit_mm:.10g})"'
        yield f'<g id="tile-{count}">'
        yield _title(tile.name)
        if drawing.bitmap:
            yield from _spread(bitmaps[drawing.bitmap], tile, f"edge-{count}")
        yield f"<g {scale}>"
        yield from _paths(drawing.fills, f"mark-{count}" if shares_marks else None)
        yield "</g></g>"
        for rim in rims:
            yield f'<g id="{_rim_name(rim)}-{count}" {scale}>'
            yield from _paths(underlay.rim_fills(tile, drawing, rim), None)
            yield "</g>"


def _image(bitmap: "Embedded", name: str) -> str:
    """Define a bitmap as a square about the origin, which each tile stretches over itself."""
    address = f"data:{bitmap.media_type};base64,{b64encode(bitmap.data).decode()}"
    half = _IMAGE_SIDE // 2
    box = f'x="-{half}" y="-{half}" width="{_IMAGE_SIDE}" height="{_IMAGE_SIDE}"'
    return f'<image id="{name}" {box} preserveAspectRatio="none" xlink:href="{address}"/>'


def _spread(bitmap_name: str, tile: Tile, clip_name: str) -> Iterator[str]:
    scale = tile.shape.size / _IMAGE_SIDE
    stretch = f"scale({scale.real:.10g} {scale.imag:.10g})"
    use = f'<use xlink:href="#{bitmap_name}" transform="{stretch}"/>'
    if tile.shape.is_hexagon:
        edge = rings_data([tile.shape.outline])
        yield f'<clipPath id="{clip_name}"><path d="{edge}"/></clipPath>'
        yield f'<g clip-path="url(#{clip_name})">{use}</g>'
    else:
        yield use


def _rim_name(rim: Rim) -> str:
    return "ends" if rim.is_ends_only else "rim"


def _references(plan: Plan, drawings: Mapping[Tile, Drawing], rims: int) -> int:
    """Count those that a viewer would follow, if each mark that recurs were stored once."""
    total = len(plan.cut_pieces()) * (2 if rims else 1) + bool(rims)  # clips, and rims inside them
    counts = plan.piece_counts()
    if rims:
        counts.update(piece.tile for piece in underlay.mitred_pieces(plan))
        counts.update(each.tile for each in plan.pieces() if underlay.is_laid_twice(each, plan))
    for tile, count in counts.items():
        fills = drawings[tile].fills
        marks = sum(len(centres) for fill in fills for _, centres in fill.path.repeated)
        if tile.bitmap:
            marks += 1 + tile.shape.is_hexagon  # itself, and its clip
        total += count * (1 + rims + marks)
    return total


def _underlay(
    plan: Plan, drawings: Mapping[Tile, Drawing], rims: Sequence[Rim], numbers: Mapping[Tile, int]
) -> Iterator[str]:
    yield '<g id="under-joints" clip-path="url(#tiled)">'
    for piece in underlay.mitred_pieces(plan):
        yield _use(f"tile-{numbers[piece.tile]}", piece)
    for color, patches in underlay.corner_patches(plan.pieces(), drawings, rims[0]).items():
        yield from _copies(f'fill="{show_color(color)}"', patches)
    for rim in rims:
        for piece in underlay.cut_pieces_first(plan):
            yield _use(f"{_rim_name(rim)}-{numbers[piece.tile]}", piece)
    for index, piece in enumerate(plan.pieces()):
        if underlay.is_laid_twice(piece, plan):
            yield _laid(piece, index, numbers[piece.tile], bool(rims))
    yield "</g>"


def _laid(piece: Piece, index: int, tile_number: int, has_rim: bool) -> str:
    face = _use(f"tile-{tile_number}", piece)
    if not piece.kept:
        return face
    rim = _use(f"rim-{tile_number}", piece) if has_rim else ""
    return f'<g clip-path="url(#cut-{index})">{rim}{face}</g>'


def _copies(fill: str, part: Part) -> Iterator[str]:
    """Write out in full each copy of a shape that touches none of the others."""
    shape, centres = part
    for first in range(0, len(centres), _SHAPES_TO_A_PATH):
        some = centres[first : first + _SHAPES_TO_A_PATH]
        yield f'<path {fill} d="{path_data([(shape, some)])}"/>'


def _title(text: str) -> str:
    return f"<title>{escape(printable(text))}</title>"


def _use(name: str, piece: Piece) -> str:
    turn = f" rotate({number(piece.angle)})" if piece.angle else ""
    return f'<use xlink:href="#{name}" transform="translate({coordinates(piece.centre)}){turn}"/>'


def _paths(fills: Sequence[Fill], prefix: str | None) -> Iterator[str]:
    """Given a `prefix` for their names, marks that recur are stored once and referred to."""
    for coat, fill in enumerate(fills):
        attributes = f'fill="{show_color(fill.color)}"'
        if fill.opacity < 1:
            attributes += f' fill-opacity="{fill.opacity}"'
        if fill.path.joined:
            yield f'<path {attributes} d="{_joined_data(fill.path)}"/>'
        for index, (shape, centres) in enumerate(fill.path.repeated):
            if prefix is None:
                yield from _copies(attributes, (shape, centres))
                continue
            name = f"{prefix}-{coat}-{index}"
            yield f'<defs><path id="{name}" {attributes} d="{path_data([(shape, [0j])])}"/></defs>'
            for at in centres:
                yield f'<use xlink:href="#{name}" x="{number(at.real)}" y="{number(at.imag)}"/>'


def _steps(contour: Contour) -> str:
    """Spell a contour in relative steps, which serve wherever it is placed."""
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
