"""A bitmap as a tile's face: upright, on its ground, and unfolded by the tile's symmetry."""

from functools import lru_cache
from pathlib import Path

from PIL import Image, ImageChops, ImageDraw

from renderer import limits
from renderer.art.colors import RGB
from renderer.errors import DesignError
from renderer.faces.style import Style
from renderer.pictures import Displayed, as_displayed, flattened, open_picture
from renderer.text.picture import Bitmap, Box
from renderer.text.tile import Tile

Size = tuple[int, int]

_REDUCING_GAP = 3  # Pillow's docs find this as good as resampling in one step, and it is far faster
_LIKE_THE_MARGIN = 24  # levels of 255: above JPEG's ringing beside an edge


def read_bitmap(file: str, data: bytes) -> Bitmap:
    """Check that a file's bytes are a picture, and measure it as it displays."""
    image = _decoded(data).image
    whole = (0, 0, *image.size)
    return Bitmap(data, str(Path(file).absolute()), image.size, whole, image.mode == "RGB")


@lru_cache(maxsize=2)  # a photograph takes tens of megabytes, and a moment to decode again
def _decoded(data: bytes) -> Displayed:
    image = open_picture(data, limits.BITMAP_PIXELS)
    if image is None:
        raise DesignError("is a damaged or truncated picture; save it again")
    shown = as_displayed(image)
    shown.image.info.clear()  # or Pillow would carry EXIF and comments into what is made from it
    return shown


def is_lossless(bitmap: Bitmap) -> bool:
    return _decoded(bitmap.data).is_lossless


@lru_cache(maxsize=8)
def within_margin(data: bytes) -> Box:
    """Return what is left of a picture without a margin that is clear, or of one colour."""
    image = _decoded(data).image
    if image.mode == "RGBA":
        shown = image.getchannel("A").point(lambda alpha: 255 * (alpha > 127))
    else:
        margin = Image.new("RGB", image.size, image.getpixel((0, 0)))
        change = ImageChops.difference(image, margin)
        shown = change.point(lambda level: 255 * (level > _LIKE_THE_MARGIN))
    return shown.getbbox() or (0, 0, *image.size)


def own_size(tile: Tile) -> Size:
    """Return the pixels that a tile's bitmap has across and down the whole face."""
    assert tile.bitmap
    width, height = tile.bitmap.laid_size
    return (width, height) if tile.picture_symmetry == "none" else (2 * width, 2 * height)


def face_image(tile: Tile, style: Style, size: Size) -> Image.Image:
    """Return what lies under a tile's layers, over its whole bounding box. Do not change it."""
    assert tile.bitmap
    return _face_image(tile.bitmap, tile.picture_symmetry, style.ground_rgb(tile), size)


@lru_cache(maxsize=4)
def _face_image(bitmap: Bitmap, symmetry: str, ground: RGB, size: Size) -> Image.Image:
    if symmetry == "none":
        return _part(bitmap, ground, size, Image.Transpose.ROTATE_270)
    # It is resampled once it is whole, so that a face may be an odd number of pixels across.
    width, height = map(min, size, bitmap.laid_size)
    if symmetry != "mirror":
        width = height = max(width, height)
    # A flip keeps a quarter at the top left, and its mirror images undo the flip.
    quarter = _part(bitmap, ground, (width, height), Image.Transpose.TRANSPOSE)
    return _unfolded(quarter, symmetry).resize(size, Image.Resampling.LANCZOS)


def _part(bitmap: Bitmap, ground: RGB, size: Size, turn: Image.Transpose) -> Image.Image:
    """Return the part that is laid, at a size. If it is drawn on its side, `turn` stands it up."""
    image = _decoded(bitmap.data).image
    if bitmap.box != (0, 0, *image.size):
        image = image.crop(bitmap.box)
    image = flattened(image, ground)
    if bitmap.is_on_its_side:
        image = image.transpose(turn)
    return image.resize(size, Image.Resampling.LANCZOS, reducing_gap=_REDUCING_GAP)


def _unfolded(quarter: Image.Image, symmetry: str) -> Image.Image:
    width, height = quarter.size
    if symmetry == "kaleidoscope":  # the half above the diagonal is reflected in it
        above = Image.new("1", quarter.size)
        ImageDraw.Draw(above).polygon([(0, 0), (width, 0), (width, height)], fill=1)
        quarter = Image.composite(quarter, quarter.transpose(Image.Transpose.TRANSPOSE), above)
    right, lower = Image.Transpose.FLIP_LEFT_RIGHT, Image.Transpose.FLIP_TOP_BOTTOM
    if symmetry == "pinwheel":
        right, lower = Image.Transpose.ROTATE_270, Image.Transpose.ROTATE_90
    whole = Image.new("RGB", (2 * width, 2 * height))
    whole.paste(quarter, (0, 0))
    whole.paste(quarter.transpose(right), (width, 0))
    whole.paste(quarter.transpose(lower), (0, height))
    whole.paste(quarter.transpose(Image.Transpose.ROTATE_180), (width, height))
    return whole


def main_colors_at(tile: Tile, style: Style, size: Size, count: int) -> list[list[RGB]]:
    """Return rows of a face's pixels, each as the nearest of its `count` main colours."""
    few = face_image(tile, style, size).quantize(count, Image.Quantize.MAXCOVERAGE, kmeans=1)
    levels = iter(few.getpalette() or ())
    palette = list(zip(levels, levels, levels, strict=True))
    colors = [palette[index] for index in few.tobytes()]
    return [colors[start : start + few.width] for start in range(0, len(colors), few.width)]
