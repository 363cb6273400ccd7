"""Opening a picture as it displays, and measuring its colours."""

import warnings
from io import BytesIO

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from renderer import limits
from renderer.art.colors import RGB, show_color
from renderer.errors import DesignError
from renderer.output.masks import Box, cut

Array = NDArray[np.float32]

# Colours are measured as brightness and two hues. JPEG blurs hue, so it counts for less.
_HUE_WEIGHT = 0.3
_TO_LEVELS = np.array(
    [[0.299, 0.587, 0.114], [-0.169, -0.331, 0.5], [0.5, -0.419, -0.081]], np.float32
).T * np.array([1, _HUE_WEIGHT, _HUE_WEIGHT], np.float32)
_STRIP = 256  # rows at a time, to spare memory
_FORMATS = ["PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF"]


def open_picture(data: bytes) -> Image.Image | None:
    """None if it is no kind of picture."""
    too_large = f"is past the limit of {limits.COMPARED_PIXELS:,} pixels; compare a smaller picture"
    try:
        with warnings.catch_warnings(action="ignore"):
            picture = Image.open(BytesIO(data), formats=_FORMATS)
            if picture.width * picture.height > limits.COMPARED_PIXELS:
                raise Image.DecompressionBombError
            picture.load()
            ImageOps.exif_transpose(picture, in_place=True)
    except Image.DecompressionBombError:
        raise DesignError(too_large) from None
    except UnidentifiedImageError:
        return None
    except (OSError, SyntaxError, ValueError, EOFError):
        raise DesignError("is a damaged or truncated picture; save it again") from None
    return picture


def as_displayed(picture: Image.Image) -> Image.Image:
    """Upright, in 8-bit sRGB. It still has a profile if one may have rounded its levels."""
    if picture.getexif().get(ExifTags.Base.Orientation, 1) != 1:
        picture = ImageOps.exif_transpose(picture)
    profile = picture.info.get("icc_profile")
    if picture.mode.startswith("I"):  # Pillow would clip these, not scale them
        picture = picture.convert("I").point(lambda level: level / 257 + 0.5).convert("L")
    mode = "RGBA" if picture.has_transparency_data else "RGB"
    if picture.mode != mode and not (profile and picture.mode in ("L", "CMYK") and mode == "RGB"):
        picture = picture.convert(mode)
    if profile:
        from PIL import ImageCms

        try:
            source, srgb = ImageCms.getOpenProfile(BytesIO(profile)), ImageCms.createProfile("sRGB")
            picture = ImageCms.profileToProfile(picture, source, srgb, outputMode=mode) or picture
        except ImageCms.PyCMSError:  # viewers pass over a profile that they cannot use
            picture = picture.convert(mode)
    if mode == "RGBA" and picture.getchannel("A").getextrema()[0] == 255:
        picture = picture.convert("RGB")
    picture.load()  # before two threads read it
    return picture


def flattened(picture: Image.Image, backdrop: RGB) -> Image.Image:
    if picture.mode == "RGB":
        return picture
    flat = Image.new("RGB", picture.size, backdrop)
    flat.paste(picture, mask=picture)
    return flat


def inside_margin(picture: Image.Image, color: RGB, contrast: int) -> Box | None:
    """The box that holds all that stands out from `color`."""
    table = [255 * (abs(level - own) > contrast) for own in color for level in range(256)]
    stands_out = Image.new("L", picture.size)
    for top in range(0, picture.height, _STRIP):
        strip = flattened(cut(picture, (0, top, picture.width, top + _STRIP)), color)
        stands_out.paste(strip.point(table).convert("L"), (0, top))
    return stands_out.getbbox()


def levels(colors: ArrayLike | Image.Image) -> Array:
    rgb = np.asarray(colors, np.float32)
    return (rgb.reshape(-1, 3) @ _TO_LEVELS).reshape(rgb.shape)


def size_of(colors: Array) -> Array:
    return np.asarray(np.sqrt(np.einsum("...c,...c->...", colors, colors)), np.float32)


def rgb_of(color: Array) -> RGB:
    red, green, blue = map(round, np.clip(color @ np.linalg.inv(_TO_LEVELS), 0, 255).tolist())
    return red, green, blue


def color_name(color: Array) -> str:
    return show_color(rgb_of(color))
