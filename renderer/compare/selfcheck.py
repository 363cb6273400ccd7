"""Checking the renderer itself: its PNG against its picture, and that against the outlines."""

import math
from functools import cache

import numpy as np
import shapely
from PIL import Image

from renderer.compare.aligning import Aligned
from renderer.compare.cells import Placed, place_pieces, points_in
from renderer.compare.differing import ROUNDING
from renderer.compare.pictures import compare_aligned, compare_picture
from renderer.compare.report import Comparison
from renderer.faces.bitmaps import face_image
from renderer.faces.coats import coats_of
from renderer.faces.regions import region_of
from renderer.faces.style import Style
from renderer.output.raster.scale import Scale
from renderer.pictures import Displayed
from renderer.text.tile import Tile

_POINTS = 61  # along a tile; a prime, out of step with its cells
_CLEARANCE = 2.5  # pixels from an edge: one for smoothing, and the rest for rounding and hinting


def self_check(png: Displayed, scale: Scale, style: Style) -> Comparison:
    """Check a floor's decoded PNG."""
    result = compare_picture(png, scale, style, regrout=lambda mm: None)
    if not result.agrees:
        return result
    seen = png.image if png.image.mode == "RGB" else png.image.convert("RGB")
    expected = _corrected(seen, scale, style)
    return compare_aligned(Aligned(seen, expected, scale, is_exact=True), scale.plan, style, png)


def _corrected(picture: Image.Image, scale: Scale, style: Style) -> Image.Image:
    """Copy a picture, and put right each sampled pixel that the coats' outlines contradict."""
    corrected = picture.copy()
    colors_of = cache(_colors_by_outlines)
    for placed in place_pieces(scale, style, picture.size):
        colors, is_sure = colors_of(placed.tile, style, placed.drawn_cell)
        for point, color in _contradicted(placed, picture, colors, is_sure):
            pixel = placed.in_picture(point)
            corrected.putpixel((int(pixel.real), int(pixel.imag)), color)
    return corrected


def _contradicted(
    placed: Placed, picture: Image.Image, colors: np.ndarray, is_sure: np.ndarray
) -> list[tuple[complex, tuple[int, ...]]]:
    """List a piece's points that have the wrong colour, each with the right one."""
    points = points_in(placed.area, _POINTS)
    seen = np.asarray(placed.view(picture, placed.area, _POINTS))
    nearest = seen.clip(*colors)
    is_wrong = is_sure & (abs(seen - nearest) > ROUNDING).any(axis=2)
    is_wrong &= placed.holds(points, inset=_CLEARANCE)
    return list(zip(points[is_wrong].tolist(), map(tuple, nearest[is_wrong].tolist()), strict=True))


def _colors_by_outlines(tile: Tile, style: Style, cell: float) -> tuple[np.ndarray, np.ndarray]:
    """Work out the least and most colour at a tile's points, and which are clear of any edge."""
    columns, rows = tile.grid
    from_centre = points_in((0, 0, columns, rows), _POINTS) - complex(columns, rows) / 2
    points = shapely.points(from_centre.real, from_centre.imag * tile.cell_height)
    colors = _beneath_layers(tile, style, cell)
    is_sure = np.ones((_POINTS, _POINTS), bool)
    for coat in coats_of(tile, style):
        region = region_of(coat.figure).buffer(0)  # less stray lines, so that it has a boundary
        edge = region.boundary
        shapely.prepare([region, edge])
        is_covered = shapely.contains(region, points)
        colors[:, is_covered] += coat.share * (coat.ink - colors[:, is_covered])
        is_sure &= ~shapely.dwithin(edge, points, _CLEARANCE / cell)
    return colors.round().astype(np.int16), is_sure


def _beneath_layers(tile: Tile, style: Style, cell: float) -> np.ndarray:
    """Return the least and most colour under each point: the ground, or the bitmap near by."""
    if not tile.bitmap:
        return np.full((2, _POINTS, _POINTS, 3), style.ground_rgb(tile), float)
    width = math.ceil(tile.face.real * cell)
    height = math.ceil(tile.face.imag * cell)
    pixels = np.asarray(face_image(tile, style, (width, height)))
    points = points_in((0, 0, width, height), _POINTS)
    reach = math.ceil(_CLEARANCE)
    steps = np.arange(-reach, reach + 1)
    xs = (points.real.astype(int) + steps[:, None, None]).clip(0, width - 1)
    ys = (points.imag.astype(int) + steps[:, None, None, None]).clip(0, height - 1)
    near = pixels[ys, xs].astype(float)
    least = near.min(axis=(0, 1))
    most = near.max(axis=(0, 1))
    overshoot = (most - least) / 2  # resampling rings beside an edge
    return np.stack([least - overshoot, most + overshoot]).clip(0, 255)
