"""One picture of a design's stencils: a row for each tile, with its sheets and what they paint."""

import math
from io import BytesIO
from typing import NamedTuple

from PIL import Image, ImageDraw
from shapely import affinity, union_all

from renderer.art.colors import RGB, show_color
from renderer.errors import printable
from renderer.faces.font import prose
from renderer.faces.regions import Region, all_rings, polygon_of
from renderer.faces.style import Style
from renderer.output.raster.fill import rings_mask
from renderer.output.stencils.blank import blank_for, size_of
from renderer.output.stencils.sheets import Sheet
from renderer.text.tile import Tile

_GAP = 24  # pixels
_CAPTION = 30
_PANELS_ACROSS = 5
_UNSEEN = 0.1  # of a pixel
_PAPER = (250, 248, 243)
_WORDS = (35, 33, 29)
_FILMS = ((214, 222, 226), (96, 108, 116))  # the pale one, unless the ink is too like it


class _Panel(NamedTuple):
    caption: str
    picture: Image.Image


def preview_of(sheets: dict[Tile, list[Sheet]], style: Style) -> bytes:
    """Return a PNG in which every sheet is at one scale, so that their sizes compare."""
    every_sheet = [sheet for own in sheets.values() for sheet in own]
    wholes = {tile: size_of(blank_for(tile.shape, float(style.grout))) for tile in sheets}
    longest = max(max(size.real, size.imag) for size in wholes.values())
    slot = 400 if len(every_sheet) <= 40 else 160
    zoom = slot / longest
    rows = []
    for tile, own in sheets.items():
        ground = style.ground_rgb(tile)
        painted = _painted(own, wholes[tile], ground, zoom)
        panels = [_Panel(f"{tile.name}, on {show_color(ground)}", painted)]
        panels += [_Panel(_caption(sheet), _film(sheet, zoom)) for sheet in own]
        for first in range(0, len(panels), _PANELS_ACROSS):
            rows.append(panels[first : first + _PANELS_ACROSS])
    file = BytesIO()
    _arranged(rows, slot).save(file, "PNG")
    return file.getvalue()


def _caption(sheet: Sheet) -> str:
    uses = len(sheet.part.places)
    caption = f"{sheet.number}: {show_color(sheet.ink)}"
    return caption if uses == 1 else f"{caption} × {uses}"


def _arranged(rows: list[list[_Panel]], slot: int) -> Image.Image:
    width = max(map(len, rows)) * (slot + _GAP) + _GAP
    heights = [max(panel.picture.height for panel in row) + _CAPTION + _GAP for row in rows]
    picture = Image.new("RGB", (width, sum(heights) + _GAP), _PAPER)
    pen = ImageDraw.Draw(picture)
    top = _GAP
    for row, height in zip(rows, heights, strict=True):
        for column, panel in enumerate(row):
            left = _GAP + column * (slot + _GAP)
            picture.paste(panel.picture, (left, top))
            caption = printable(panel.caption)[-slot // 10 :]  # as many letters as fit
            pen.text((left, top + panel.picture.height + 8), caption, _WORDS, prose(16))
        top += height
    return picture


def _film(sheet: Sheet, zoom: float) -> Image.Image:
    panel = _panel_for(sheet.size, zoom, sheet.ink)
    film = max(_FILMS, key=lambda film: math.dist(film, sheet.ink) * film[0])
    _fill(panel, sheet.size, sheet.shape, film)
    return panel


def _painted(sheets: list[Sheet], size: complex, ground: RGB, zoom: float) -> Image.Image:
    """Paint the tile through its sheets, and outline the cell of each part."""
    panel = _panel_for(size, zoom, _PAPER)
    _fill(panel, size, polygon_of(sheets[0].tile.shape.outline), ground)
    seams = []
    for sheet in sheets:
        for place in sheet.part.places:
            _fill(panel, size, place.laid(sheet.openings), sheet.ink)
            if not sheet.part.is_whole:
                seams.append(place.laid(sheet.part.cell).boundary.buffer(0.5 / zoom))
    if seams:
        _fill(panel, size, union_all(seams), _WORDS)
    return panel


def _panel_for(size: complex, zoom: float, color: RGB) -> Image.Image:
    size *= zoom
    return Image.new("RGB", (max(1, round(size.real)), max(1, round(size.imag))), color)


def _fill(panel: Image.Image, size: complex, region: Region, color: RGB) -> None:
    """Paint a region of a sheet, which is fitted exactly to the panel's whole pixels."""
    across = panel.width / size.real
    down = panel.height / size.imag
    to_pixels = (across, 0, 0, down, panel.width / 2, panel.height / 2)
    seen = affinity.affine_transform(region, to_pixels).simplify(_UNSEEN, preserve_topology=False)
    rings = all_rings(seen)
    doubled = [[2 * point for point in ring] for ring in rings]
    panel.paste(color, mask=rings_mask(doubled, (2 * panel.width, 2 * panel.height)).reduce(2))
