"""Checking the renderer itself, against a second way of drawing each tile."""

from functools import partial
from io import BytesIO

import numpy as np
import shapely
from PIL import Image

from renderer.compare.comparison import compare_fit
from renderer.compare.fit import Fit
from renderer.compare.picture import Picture, as_displayed
from renderer.compare.report import Comparison
from renderer.output.masks import thinned
from renderer.output.png import write_png
from renderer.output.raster import Draw, raster_of
from renderer.output.scale import Scale
from renderer.output.tiles import draw_tile, in_equal_cells, mask_of
from renderer.paint.coats import Stamp, coats_of, is_merged
from renderer.paint.font import load_font
from renderer.paint.regions import region_of
from renderer.paint.style import Style
from renderer.text.rules import RULES
from renderer.text.tile import Tile

_LARGEST_TILE = 512  # pixels; the second way is slow


def self_check(scale: Scale, style: Style) -> Comparison:
    """With large tiles, the drawing is checked at a smaller size, and then the PNG at its own."""
    modest = Scale(scale.plan, min(scale.cell, _LARGEST_TILE // scale.plan.floor.side))
    result = _read_back(modest, style, partial(in_equal_cells, partial(_drawn_otherwise, style)))
    return _read_back(scale, style, None) if result.agrees and modest != scale else result


def _read_back(scale: Scale, style: Style, draw: Draw | None) -> Comparison:
    write_png(raster_of(scale, style), file := BytesIO())
    picture = Picture(image := as_displayed(Image.open(file)).image, image.size)
    return compare_fit(scale.plan, Fit(picture, raster_of(scale, style, draw)))


def _drawn_otherwise(style: Style, tile: Tile, cell: int) -> Image.Image:
    """Character by character, or from outlines where they merge. What is unsure is copied."""
    size, font = (cell * tile.side,) * 2, load_font(style.font)
    at = (np.arange(size[0]) + 0.5) / cell - tile.side / 2  # each pixel's middle, in cells
    picture, unsure = Image.new("RGB", size, style.ground_rgb(tile)), Image.new("1", size)
    merged = [coat for coat in coats_of(tile, style) if coat.figure.is_merged]
    for index, layer in enumerate(tile.stack):
        for coat in (coat for coat in merged if coat.layer == index):
            region = region_of(coat.figure).simplify(0.05 / cell)
            grown = (region.buffer(by / cell, quad_segs=4) for by in (-1, 1))
            surely, maybe = (shapely.contains_xy(each, at, at[:, None]) for each in grown)
            picture.paste(coat.ink, mask=thinned(Image.fromarray(surely).convert("L"), coat.share))
            unsure.paste(255, mask=Image.fromarray(maybe & ~surely))
        for char, pose, *cells, centres in () if is_merged(tile, layer) else tile.marks[index]:
            stamp = Stamp(RULES[tile.rules].look(char, pose), *cells)
            mask, edge = mask_of(stamp, font, layer.weight, cell)
            ink, overshoot = style.ink_rgb(tile, char, index), mask.point(bool, "1")
            overshoot.paste(0, (edge, edge, mask.width - edge, mask.height - edge))
            for centre in centres:
                corner = centre * cell + complex(size[0] - mask.width, size[1] - mask.height) / 2
                picture.paste(ink, (round(corner.real), round(corner.imag)), mask)
                unsure.paste(255, (round(corner.real), round(corner.imag)), overshoot)
    return Image.composite(draw_tile(tile, style, size[0]), picture, unsure)
