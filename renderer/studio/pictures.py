"""The work on uploaded pictures: a tile's artwork from one, or the floor in one."""

import tomllib
from collections.abc import Sequence
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from PIL import Image, ImageDraw

from renderer import Design, DesignError, Tile, limits, load, trace
from renderer.corners import parse_corners
from renderer.output.raster.pictures import write_image
from renderer.pictures import as_displayed, flattened, open_picture
from renderer.studio.editing import chosen_tile, design_of
from renderer.studio.protocol import Scene, Stroke, Taking
from renderer.studio.showing import alone, picture_of
from renderer.trace.straightening import size_of, straighten
from renderer.trace.surround import find_corners

_PREVIEW_PIXELS = 1200
_CUTAWAY_PIXELS = 1000
_MOST_TILE_PIXELS = 2400  # along a tile: 300 to the inch on one of 200 mm
_WHITE = (255, 255, 255)
_OF_ARTWORK = ("symmetry", "cells", "pattern", "layers")


def _opened(data: bytes) -> Image.Image:
    image = open_picture(data, limits.BITMAP_PIXELS)
    if image is None:
        raise DesignError("that is a damaged picture; save it again")
    return flattened(as_displayed(image).image, _WHITE)


def _encoded(image: Image.Image, format_name: str = "JPEG") -> bytes:
    file = BytesIO()
    image.info = {}
    write_image(image, file, format_name)
    return file.getvalue()


def preview_of(data: bytes) -> bytes:
    photo = _opened(data)
    photo.thumbnail((_PREVIEW_PIXELS, _PREVIEW_PIXELS))
    return _encoded(photo)


def _in_pixels(
    spots: Sequence[tuple[float, float]], photo: Image.Image
) -> list[tuple[float, float]]:
    return [(across * photo.width, down * photo.height) for across, down in spots]


def _tile_of(taking: Taking) -> tuple[Design, Tile]:
    design = design_of(taking.design)
    return design, chosen_tile(design, taking.design)[0]


def _artwork_of(design: Design) -> dict[str, Any]:
    """Return the keys of a design's one tile, with its ground among them, and its picture."""
    [tile] = design.tiles.values()
    [keys] = tomllib.loads(Design.dumps(design))["tiles"].values()
    artwork = {key: keys[key] for key in _OF_ARTWORK if key in keys}
    artwork.setdefault("symmetry", tile.symmetry)
    if design.style.ground:
        artwork["colors"] = {"ground": design.style.ground}
    return {"keys": artwork, "picture": picture_of(alone(tile, design.style)).address}


def drawing(taking: Taking, data: bytes) -> dict[str, Any]:
    """Return an SVG's layers, and its size unless it fits the chosen tile."""
    limits.check(len(data), limits.DRAWING_BYTES, "bytes in an SVG", "is it the right file?")
    _, tile = _tile_of(taking)
    with TemporaryDirectory() as folder:
        file = Path(folder, "drawing.svg")
        file.write_bytes(data)
        try:
            return _artwork_of(load(file, tile_size=tile.shape.typed(), shape=tile.shape.kind))
        except DesignError:
            pass  # it may only be of other proportions
        try:
            own = load(file)
        except DesignError as error:
            raise DesignError(f"that drawing {error.cause}") from None
    return _artwork_of(own) | {"size": own.plan.tiles[0].shape.typed()}


def corners_in(taking: Taking, preview: bytes) -> list[tuple[float, float]]:
    """Return where the tile seems to be in a photograph."""
    photo = _opened(preview)
    found = find_corners(photo, _tile_of(taking)[1].shape)
    return [(corner.real / photo.width, corner.imag / photo.height) for corner in found]


def traced(taking: Taking, data: bytes) -> dict[str, Any]:
    design, tile = _tile_of(taking)
    photo = _opened(data)
    result = trace(
        photo,
        corners=taking.corners and _in_pixels(taking.corners, photo),
        inks=taking.inks,
        tile_size=tile.shape.typed(),
        shape=tile.shape.kind,
        pigments=design.style.pigments,
    )
    return _artwork_of(result) | {"inks": len(result.inks)}


def straightened(taking: Taking, data: bytes) -> bytes:
    """Return the tile alone, upright, as a JPEG with none of the photograph's other data."""
    photo = _opened(data)
    corners = parse_corners(_in_pixels(taking.corners or (), photo))
    longest = max(abs(corners[index] - corners[index - 1]) for index in range(4))
    size = size_of(_tile_of(taking)[1].shape, min(round(longest), _MOST_TILE_PIXELS))
    return _encoded(flattened(straighten(photo, corners, size), _WHITE))


def scene(asked: Scene, photograph: bytes) -> bytes:
    """Return the floor in its cutaway or in a photograph, as a JPEG or a PNG to keep."""
    design = design_of(asked.design)
    if not photograph:
        width = None if asked.is_download else _CUTAWAY_PIXELS
        return _encoded(
            design.view(turn=asked.turn, width=width), "PNG" if asked.is_download else "JPEG"
        )
    photo = _opened(photograph)
    corners = _in_pixels(asked.corners or (), photo)
    mask = _mask_of(corners, asked.strokes, photo)
    return _encoded(design.view(photo=photo, corners=corners, span=asked.span, mask=mask))


def _mask_of(
    corners: Sequence[tuple[float, float]], strokes: Sequence[Stroke], photo: Image.Image
) -> Image.Image | None:
    """Return the marked rectangle, with each stroke added to it or taken from it."""
    if not strokes or not corners:
        return None
    mask = Image.new("L", photo.size)
    draw = ImageDraw.Draw(mask)
    draw.polygon(corners, 255)
    for stroke in strokes:
        points = _in_pixels(stroke.points, photo)
        level = 255 * stroke.is_floor
        radius = stroke.radius * photo.width
        if not radius and len(points) > 2:
            draw.polygon(points, level)
        elif radius:
            draw.line(points, level, round(2 * radius))
            for x, y in points:
                draw.ellipse((x - radius, y - radius, x + radius, y + radius), level)
    return mask
