"""The picture of one tile."""

from functools import lru_cache

from PIL import Image, ImageChops

from renderer.faces.coats import Figure, coats_of
from renderer.faces.font import Font, load_font
from renderer.faces.style import Style
from renderer.output.raster.masks import Box, Masks, cut, merged_mask, thinned
from renderer.output.raster.packed import PackedMask
from renderer.text.tile import Tile

_UNPACKED_PIXELS = 40_000
_small_masks = lru_cache(maxsize=32)(Masks)
_small_merged_mask = lru_cache(maxsize=48)(merged_mask)


def masks_for(font: Font, cell: int) -> Masks:
    """Small masks are kept between pictures; large ones would hold too much memory."""
    return _small_masks(font, cell) if cell <= 128 else Masks(font, cell)


def draw_tile(tile: Tile, style: Style, pixels: int) -> Image.Image:
    """Cells of unequal width would break the symmetry, so equal ones are drawn and shrunk."""
    cell, left_over = divmod(pixels, tile.side)
    if not left_over:
        return _draw_coats(tile, style, cell)
    larger = _draw_coats(tile, style, (cell + 1) * (2 if pixels < 1024 else 1))
    return larger.resize((pixels, pixels), Image.Resampling.HAMMING)


def _draw_coats(tile: Tile, style: Style, cell: int) -> Image.Image:
    masks = masks_for(load_font(style.font), cell)
    picture = Image.new("RGB", (cell * tile.side,) * 2, style.ground_rgb(tile))
    for coat in coats_of(tile, style):
        for mask, corners in _masks_of(coat.figure, masks):
            mask = thinned(mask, coat.share)
            for corner in corners:
                picture.paste(coat.ink, corner, mask)
    return picture


class LargeTile:
    """Drawn a window at a time, from packed masks."""

    def __init__(self, tile: Tile, style: Style, cell: int) -> None:
        self._ground, font = style.ground_rgb(tile), load_font(style.font)
        self._marks = [
            (
                coat,
                PackedMask(mask) if mask.width * mask.height > _UNPACKED_PIXELS else mask,
                corners,
            )
            for coat in coats_of(tile, style)
            for mask, corners in _masks_of(coat.figure, Masks(font, cell))
        ]

    def window(self, box: Box) -> Image.Image:
        left, top, right, bottom = box
        picture = Image.new("RGB", (right - left, bottom - top), self._ground)
        for coat, mask, corners in self._marks:
            width, height = mask.size
            for x, y in corners:
                if top - height < y < bottom and left - width < x < right:
                    x0, y0 = max(left, x), max(top, y)
                    part = (x0 - x, y0 - y, min(right - x, width), min(bottom - y, height))
                    picture.paste(
                        coat.ink, (x0 - left, y0 - top), thinned(mask.crop(part), coat.share)
                    )
        return picture


def _masks_of(figure: Figure, masks: Masks) -> list[tuple[Image.Image, list[tuple[int, int]]]]:
    """Masks that do not overlap, and the corners at which each is used."""
    pixels = masks.cell * figure.grid.columns
    if figure.is_merged:
        draw = _small_merged_mask if figure.is_small and pixels <= 720 else merged_mask
        return [(draw(figure, pixels), [(0, 0)])]
    placed, may_overlap = [], False
    for stamp, centres in figure.stamps:
        mask = masks.of(stamp, figure.weight)
        may_overlap |= mask.width > stamp.width * masks.cell
        shift = complex(pixels - mask.width, pixels - mask.height) / 2
        corners = (centre * masks.cell + shift for centre in centres)
        placed.append((mask, [(round(at.real), round(at.imag)) for at in corners]))
    if not may_overlap:
        return placed
    whole = Image.new("L", (pixels, pixels))
    for mask, places in placed:
        for x, y in places:
            box = (x, y, x + mask.width, y + mask.height)
            whole.paste(ImageChops.lighter(cut(whole, box), mask), box)
    return [(whole, [(0, 0)])]
