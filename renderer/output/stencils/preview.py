"""One picture of a design's stencils: a row for each tile, with its sheets and what they paint."""

import math
from io import BytesIO

from PIL import Image, ImageDraw

from renderer.art.colors import RGB, show_color
from renderer.errors import printable
from renderer.faces.font import prose
from renderer.faces.regions import Region, polygons_of, rings_of
from renderer.faces.style import Style
from renderer.output.raster.rings import rings_mask
from renderer.output.stencils.sheets import Sheet
from renderer.text.tile import Tile

_GAP, _CAPTION, _ACROSS = 24, 30, 5
_UNSEEN = 0.1  # of a pixel
_PAPER, _WORDS = (250, 248, 243), (35, 33, 29)
_FILMS = ((214, 222, 226), (96, 108, 116))  # the pale one, unless the ink is too like it


def preview_of(sheets: dict[Tile, list[Sheet]], style: Style) -> bytes:
    side = 400 if sum(map(len, sheets.values())) <= 40 else 160
    rows: list[list[tuple[str, Image.Image]]] = []
    for tile, own in sheets.items():
        panels = [
            (f"{tile.name}, on {show_color(style.ground_rgb(tile))}", _painted(own, style, side))
        ]
        panels += [(show_color(sheet.ink), _film(sheet, side)) for sheet in own]
        rows += [panels[at : at + _ACROSS] for at in range(0, len(panels), _ACROSS)]
    across, down = side + _GAP, side + _GAP + _CAPTION
    picture = Image.new(
        "RGB", (max(map(len, rows)) * across + _GAP, len(rows) * down + _GAP), _PAPER
    )
    for y, row in enumerate(rows):
        for x, (words, panel) in enumerate(row):
            left, top = _GAP + x * across, _GAP + y * down
            picture.paste(panel, (left, top))
            caption = printable(words)[-side // 10 :]
            ImageDraw.Draw(picture).text((left, top + side + 8), caption, _WORDS, prose(16))
    file = BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()


def _film(sheet: Sheet, side: int) -> Image.Image:
    panel = Image.new("RGB", (side, side), sheet.ink)
    film = max(_FILMS, key=lambda film: math.dist(film, sheet.ink) * film[0])
    _fill(panel, sheet, sheet.shape, film)
    return panel


def _painted(sheets: list[Sheet], style: Style, side: int) -> Image.Image:
    panel = Image.new("RGB", (side, side), _PAPER)
    inset = round(side * (1 - float(style.tile_size[0]) / sheets[0].side) / 2)
    panel.paste(style.ground_rgb(sheets[0].tile), (inset, inset, side - inset, side - inset))
    for sheet in sheets:
        _fill(panel, sheet, sheet.openings, sheet.ink)
    return panel


def _fill(panel: Image.Image, sheet: Sheet, region: Region, color: RGB) -> None:
    zoom, middle = 2 * panel.width / sheet.side, panel.width * (1 + 1j)
    polygons = polygons_of(region.simplify(_UNSEEN / zoom, preserve_topology=False))
    rings = [
        [middle + at * zoom for at in ring] for polygon in polygons for ring in rings_of(polygon)
    ]
    panel.paste(color, mask=rings_mask(rings, (2 * panel.width,) * 2).reduce(2))
