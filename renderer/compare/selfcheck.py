"""Checking the renderer itself, against a second way of drawing each tile."""

from collections.abc import Iterator
from io import BytesIO

import numpy as np
import shapely
from PIL import Image

from renderer.compare.comparison import compare_fit, departing_places
from renderer.compare.fit import Fit
from renderer.compare.picture import Picture, as_displayed
from renderer.compare.placed import Placed
from renderer.compare.reading import read_cell
from renderer.compare.report import Comparison, Difference
from renderer.floor.plan import one_tile
from renderer.output.masks import thinned
from renderer.output.png import write_png
from renderer.output.raster import raster_of
from renderer.output.scale import Scale
from renderer.output.tiles import mask_of
from renderer.paint.coats import Stamp, coats_of, is_merged
from renderer.paint.font import load_font
from renderer.paint.regions import region_of
from renderer.paint.style import Style
from renderer.text.rules import RULES
from renderer.text.tile import Tile

_TILE_PIXELS = 384  # about; a cell takes an even number, so that half a cell is whole pixels


def self_check(scale: Scale, style: Style) -> Comparison:
    """Each kind of tile is read back, and the PNG is decoded and held against the floor."""
    plan, raster, file = scale.plan, raster_of(scale, style), BytesIO()
    write_png(raster, file)
    fit = Fit(Picture(as_displayed(Image.open(file)).image), raster)
    examples = {piece.tile: piece for piece in sorted(plan.pieces(), key=lambda p: not p.kept)}
    misdrawn = [each for piece in examples.values() for each in _misdrawn(Placed(piece, fit))]
    return compare_fit(plan, fit, misdrawn)


def _misdrawn(laid: Placed) -> Iterator[Difference]:
    tile, plan, style = laid.piece.tile, laid.fit.raster.scale.plan, laid.fit.raster.style
    scale = Scale(one_tile(tile, plan.tile), max(6, _TILE_PIXELS // tile.side // 2 * 2))
    seen = raster_of(scale, style).image()
    expected = Image.composite(seen, *_drawn_otherwise(tile, style, scale.cell))
    fit = Fit(Picture(seen), raster_of(scale, style, lambda *_: expected))
    for alone, fault, x, y, _ in departing_places(fit):
        reading = read_cell(alone, x, y) if laid.piece.angle < 90 else None  # it is read unturned
        yield laid.difference(plan, reading or fault, x, y)


def _drawn_otherwise(tile: Tile, style: Style, cell: int) -> tuple[Image.Image, Image.Image]:
    """Character by character, or from outlines where they merge; and a mask of what is unsure."""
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
    return picture, unsure
