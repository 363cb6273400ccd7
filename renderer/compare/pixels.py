"""Opening a picture, and measuring its colours."""

import warnings
from io import BytesIO
from typing import BinaryIO

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image, UnidentifiedImageError

from renderer import limits
from renderer.art.colors import show_color
from renderer.errors import DesignError
from renderer.files import StrPath, read_bytes
from renderer.output.masks import cut

Array = NDArray[np.float32]

# Colours are measured as brightness and two hues. JPEG blurs hue, so it counts for less.
HUE_WEIGHT = 0.3
_TO_LEVELS = np.array(
    [[0.299, 0.587, 0.114], [-0.169, -0.331, 0.5], [0.5, -0.419, -0.081]], np.float32
).T * np.array([1, HUE_WEIGHT, HUE_WEIGHT], np.float32)
BACKDROP = (255, 0, 255)  # what shows through transparency; unlike any sensible tile
_FORMATS = ["PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF"]


def open_picture(source: StrPath | BinaryIO) -> Image.Image:
    data = read_bytes(source, limits.PICTURE_BYTES)
    too_large = f"is past the limit of {limits.IMAGE_PIXELS:,} pixels; compare a smaller picture"
    try:
        with warnings.catch_warnings(action="ignore"):
            picture = Image.open(BytesIO(data), formats=_FORMATS)
            if picture.width * picture.height > limits.IMAGE_PIXELS:
                raise Image.DecompressionBombError
            picture.load()
    except Image.DecompressionBombError:
        raise DesignError(too_large) from None
    except UnidentifiedImageError:
        raise DesignError("is not a picture; give a PNG, JPEG or WebP file") from None
    except (OSError, SyntaxError, ValueError, EOFError):
        raise DesignError("is a damaged or truncated picture; save it again") from None
    return picture


def in_full_colour(picture: Image.Image) -> Image.Image:
    mode = "RGBA" if picture.has_transparency_data else "RGB"
    return picture if picture.mode == mode else picture.convert(mode)


def crop(picture: Image.Image, box: tuple[int, int, int, int]) -> Image.Image:
    """Part of an RGB or RGBA picture, as RGB."""
    part = cut(picture, box)
    if part.mode == "RGB":
        return part
    flat = Image.new("RGB", part.size, BACKDROP)
    flat.paste(part, mask=part)
    return flat


def levels(colors: ArrayLike | Image.Image) -> Array:
    rgb = np.asarray(colors, np.float32)
    return (rgb.reshape(-1, 3) @ _TO_LEVELS).reshape(rgb.shape)


def distance(first: Array, second: Array) -> Array:
    return np.asarray(np.linalg.norm(first - second, axis=-1), np.float32)


def color_name(color: Array) -> str:
    red, green, blue = map(round, np.clip(color @ np.linalg.inv(_TO_LEVELS), 0, 255).tolist())
    return show_color((red, green, blue))


def sums_between(values: Array, starts: ArrayLike, stops: ArrayLike) -> Array:
    """The integral of `values` along its first axis, between pairs of fractional positions."""
    before = np.cumsum(values, axis=0, dtype=np.float64) - values

    def up_to(positions: ArrayLike) -> NDArray[np.float64]:
        inside = np.clip(np.asarray(positions, np.float64), 0, len(values))
        whole = np.minimum(inside.astype(int), len(values) - 1)
        part = (inside - whole).reshape(-1, *[1] * (values.ndim - 1))
        return np.asarray(before[whole] + part * values[whole])

    return (up_to(stops) - up_to(starts)).astype(np.float32)
