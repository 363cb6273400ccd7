"""Laying a picture on a tile: reading its file, and what size and way up it takes."""

from dataclasses import replace
from typing import TYPE_CHECKING

from renderer import limits
from renderer.art.colors import show_color
from renderer.art.shapes import DEFAULT_SHAPE, TileShape
from renderer.errors import DesignError, located
from renderer.files import read_bytes
from renderer.signatures import BITMAP_FORMATS, is_drawing_name, picture_format
from renderer.text.layer import Layer
from renderer.text.picture import Bitmap, Picture, is_squeezed
from renderer.text.tile import Tile

if TYPE_CHECKING:
    from fontTools.misc.transform import Transform

    from renderer.faces.drawings.drawing import Drawing


def natural_size(width: float, height: float) -> str | None:
    """Return the size of a tile of a picture's proportions, or None if a square will do."""
    if not is_squeezed(width, height):
        return None
    smallest = limits.TILE_MM[0]
    scale = max(float(DEFAULT_SHAPE.width) / max(width, height), smallest / min(width, height))
    return f"{round(width * scale, 1):g}mm x {round(height * scale, 1):g}mm"


def opened(tile: Tile, may_size: bool) -> Tile:
    """Return a tile with its picture read, and of its proportions if `may_size`."""
    picture = tile.picture
    if not isinstance(picture, Picture):
        return tile
    if picture.content is None:
        with located(picture.file):
            content = _read(picture.file, limits.LAYERS - len(tile.stack))
        picture = replace(picture, content=content)
        if not isinstance(content, Bitmap):
            tile, picture = _with_layers(tile, picture)
    if tile.size not in (None, picture.size):
        return replace(tile, picture=picture)
    content = picture.content
    width, height = content.size if isinstance(content, Bitmap) else content.page[2:]
    size = natural_size(width, height) if may_size else None
    return replace(tile, size=size, picture=replace(picture, size=size))


def _read(file: str, most_layers: int) -> "Drawing | Bitmap":
    """Read a picture as what it holds, whatever its name says."""

    def check_start(start: bytes) -> None:
        name = picture_format(start)
        if name in ("SVG", *BITMAP_FORMATS) or (not name and is_drawing_name(file)):
            return
        what = f"a picture ({name}) of a kind that is not" if name else "not a picture that can be"
        raise DesignError(f"is {what} read; give a PNG, JPEG, WebP or SVG file")

    most_bytes = limits.DRAWING_BYTES if is_drawing_name(file) else limits.PICTURE_BYTES
    data = read_bytes(file, most_bytes, check_start)
    start = data[: limits.FILE_BYTES]
    check_start(start)  # an empty file has had no check
    if picture_format(start) in BITMAP_FORMATS:
        from renderer.faces.bitmaps import read_bitmap

        return read_bitmap(file, data)
    from renderer.faces.drawings.drawing import read_drawing

    limits.check(len(data), limits.DRAWING_BYTES, "bytes in an SVG", "is it the right file?")
    return read_drawing(data, most_layers)


def _with_layers(tile: Tile, picture: Picture) -> tuple[Tile, Picture]:
    """Put a drawing's layers under all of the tile's own."""
    drawing: Drawing = picture.content
    paths = tuple(drawing.paths())
    layers = [
        Layer(path=path, ink=show_color(paint.rgb), opacity=paint.opacity)
        for path, paint in zip(paths, drawing.paints, strict=True)
    ]
    bare = Tile(layers=[*layers, *tile.stack])
    keys = {name: getattr(bare, name) for name in ("pattern", "pattern_size", "stretch", "weight")}
    return replace(tile, layers=bare.layers, **keys), replace(picture, paths=paths)


def fitted(tile: Tile) -> Tile:
    """Return a tile with its picture spread over its shape, or over a quarter of that."""
    picture = tile.picture
    if not isinstance(picture, Picture):
        return tile
    if tile.bitmap:
        bitmap = _placed(tile.bitmap, tile.shape, picture.is_quarter)
        return replace(tile, picture=replace(picture, content=bitmap))
    transform, size = _placing(picture.content, tile.shape, picture.is_quarter)
    paths = tuple(picture.content.paths(transform))
    moves = dict(zip(picture.paths, paths, strict=True))
    size *= 2 if picture.is_quarter else 1
    box = (round(size.real, 2), round(size.imag, 2))
    symmetry = None if picture.is_quarter else "none"
    layers = [
        replace(layer, path=moves[layer.path], box=box, symmetry=symmetry)
        if layer.path in moves
        else layer
        for layer in tile.layers
    ]
    return replace(tile, layers=layers, picture=replace(picture, paths=paths))


def _placing(drawing: "Drawing", shape: TileShape, is_quarter: bool) -> tuple["Transform", complex]:
    """Return how a drawing moves onto a tile, and its size there.

    A hexagon may be drawn flat side up, and with a margin round it.
    """
    from fontTools.misc.transform import Transform

    for left, top, width, height in (drawing.page, drawing.inked) if shape.is_hexagon else ():
        if fits(width, height, shape):
            return Transform().translate(-left, -top), complex(width, height)
        if fits(height, width, shape):
            # A quarter is flipped, which keeps it at the top left; its mirror images undo the flip.
            turn = Transform(0, 1, 1, 0, 0, 0) if is_quarter else Transform(0, 1, -1, 0, height, 0)
            return turn.translate(-left, -top), complex(height, width)
    return Transform(), complex(drawing.page.width, drawing.page.height)


def _placed(bitmap: Bitmap, shape: TileShape, is_quarter: bool) -> Bitmap:
    """Return a bitmap as it lies on a tile. A hexagon may be flat side up, and have a margin."""
    from renderer.faces.bitmaps import within_margin

    whole = replace(bitmap, box=(0, 0, *bitmap.size), is_on_its_side=False)
    if not shape.is_hexagon:
        return whole
    trimmed = replace(whole, box=within_margin(bitmap.data))
    # A quarter's own edges are the tile's axes, so it is trimmed only if it must be.
    for part in (whole, trimmed) if is_quarter else (trimmed, whole):
        for way in (part, replace(part, is_on_its_side=True)):
            if fits(*way.laid_size, shape):
                return way
    return whole


def fits(width: float, height: float, shape: TileShape) -> bool:
    return not is_squeezed(shape.size.real / width, shape.size.imag / height)
