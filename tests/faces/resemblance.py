"""How like its tile a text is, measured on pictures of both."""

from dataclasses import replace

import numpy as np
from PIL import Image

from renderer import Design, Floor, Style, Tile


def text_of(laid, style):
    return list(Design(Floor.repeat(laid, 1, 1), replace(style, grout_mm=0)).lines())


def resemblance(tile, style):
    """Correlate the text, drawn black on white, with the tile's brightness at 2 samples a cell."""
    columns, rows = tile.grid
    picture = Design(Floor.repeat(tile, 1, 1), replace(style, grout_mm=0)).image(cell=16)
    picture = picture.crop(picture.getbbox()).convert("RGBA")
    text = Tile.whole(text_of(tile, style), ground="white", ink="black")
    drawn = Design(Floor.repeat(text, 1, 1), Style(grout_mm=0)).image(cell=16)
    drawn = drawn.crop((0, 0, 16 * columns, 16 * rows))

    def samples(image):
        return np.asarray(image.resize((2 * columns, 2 * rows), Image.Resampling.BOX), float)

    is_on_tile = samples(picture.getchannel("A")) == 255
    seen = samples(picture.convert("L"))[is_on_tile]
    read = samples(drawn.convert("L"))[is_on_tile]
    return np.corrcoef(seen, read)[0, 1]
