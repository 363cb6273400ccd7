"""Opening a picture file, and seeing it as a viewer displays it."""

import logging
import os
import random
import re
import struct
import warnings
from contextlib import suppress
from io import BytesIO
from typing import NamedTuple

from PIL import ExifTags, Image, ImageChops, ImageCms, UnidentifiedImageError

from renderer import limits
from renderer.errors import DesignError, expect_path, located
from renderer.files import StrPath, read_bytes

Photo = StrPath | Image.Image

_LEAST_PIXELS = 16  # on a side of a photograph
_FORMATS = ["PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF"]
_LOSSY_WEBP = re.compile(rb"VP8 .{7}\x9d\x01\x2a", re.DOTALL)  # a chunk, and its frame's start code
_TURNS = {  # that undo each EXIF orientation
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}

# Or Python would print what Pillow logs of a damaged TIFF, beside our own one line.
logging.getLogger("PIL").addHandler(logging.NullHandler())


class Displayed(NamedTuple):
    """A picture as it displays, and what its file may have lost."""

    image: Image.Image  # upright and in 8-bit sRGB; RGBA only if some of it is transparent
    is_lossless: bool = True
    is_converted: bool = False  # from another colour space


def read_photo(photo: Photo, argument: str) -> Image.Image:
    """Return a photograph as it displays, from its file or from Pillow."""
    if isinstance(photo, Image.Image):
        return _large_enough(as_displayed(photo).image)
    expect_path(photo, argument)
    with located(os.fspath(photo)):
        image = open_picture(read_bytes(photo, limits.PICTURE_BYTES), limits.BITMAP_PIXELS)
        if image is None:
            raise DesignError("is not a photograph that can be read; save it as a JPEG or PNG")
        return _large_enough(as_displayed(image).image)


def _large_enough(image: Image.Image) -> Image.Image:
    if min(image.size) < _LEAST_PIXELS:
        raise DesignError(f"is under {_LEAST_PIXELS} pixels on a side; give a larger picture")
    return image


def open_picture(data: bytes, most_pixels: int) -> Image.Image | None:
    """Decode a file's bytes, or return None if they are no kind of picture."""
    is_webp = data[8:12] == b"WEBP"
    if is_webp:
        most_pixels = most_pixels * 4 // 5  # its decoder holds four copies
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(BytesIO(data), formats=_FORMATS)
            if image.width * image.height > most_pixels:
                raise Image.DecompressionBombError
            image.load()
    except Image.DecompressionBombError:
        cause = f"is past the limit of {most_pixels:,} pixels; give a smaller one"
        raise DesignError(cause) from None
    except UnidentifiedImageError:
        return None
    except (OSError, SyntaxError, ValueError, TypeError, EOFError):
        raise DesignError("is a damaged or truncated picture; save it again") from None
    if not is_webp:
        return image
    image.info["lossy"] = bool(_LOSSY_WEBP.search(data))
    return image.copy()  # which lets go of the decoder


def as_displayed(image: Image.Image) -> Displayed:
    """Apply a picture's EXIF orientation, bit depth and colour profile."""
    is_lossless = _is_lossless(image)
    image = _upright(image)
    if image.mode.startswith("I"):  # Pillow would clip 16 bits, not scale them
        image = image.convert("I").point(lambda level: level / 257 + 0.5).convert("L")
    mode = "RGBA" if _is_partly_clear(image) else "RGB"
    if converted := _through_profile(image, mode):
        return Displayed(converted, is_lossless, is_converted=True)
    if image.mode != mode:
        image = image.convert(mode)
    return Displayed(image, is_lossless)


def _upright(image: Image.Image) -> Image.Image:
    """Pillow's exif_transpose writes the other tags back, and so fails if any is damaged."""
    # Viewers pass over EXIF that they cannot read.
    with warnings.catch_warnings(action="ignore"), suppress(SyntaxError, struct.error, ValueError):
        orientation = image.getexif().get(ExifTags.Base.Orientation)
        if orientation in _TURNS:
            return image.transpose(_TURNS[orientation])
    return image


def _is_lossless(image: Image.Image) -> bool:
    if image.format in ("JPEG", "MPO") or "jfif" in image.info or image.info.get("lossy"):
        return False
    has_full_palette = image.mode == "P" and image.getcolors(254) is None  # one may be kept clear
    return not has_full_palette


def _is_partly_clear(image: Image.Image) -> bool:
    if not image.has_transparency_data:
        return False
    alpha = image.convert("RGBA").getchannel("A")
    return any(alpha.histogram()[:255])


def _through_profile(image: Image.Image, mode: str) -> Image.Image | None:
    """Convert to sRGB. Return None if it is so already, or a viewer would pass its profile over."""
    profile = image.info.get("icc_profile")
    if not profile:
        return None
    own_mode = image.mode if image.mode in ("L", "CMYK") and mode == "RGB" else mode
    srgb = ImageCms.createProfile("sRGB")
    try:
        transform = ImageCms.buildTransform(BytesIO(profile), srgb, own_mode, mode)
    except ImageCms.PyCMSError:
        return None
    # Profiles of sRGB go by many names, so one is known by leaving colours as they are.
    colors = Image.frombytes(own_mode, (32, 32), random.Random(0).randbytes(4096))
    change = ImageChops.difference(transform.apply(colors), colors.convert(mode))
    if not any(level > 1 for level in change.tobytes()):
        return None
    return transform.apply(image if image.mode == own_mode else image.convert(own_mode))


def flattened(image: Image.Image, backdrop: tuple[int, int, int]) -> Image.Image:
    """Lay a picture that may have clear parts on a colour."""
    if image.mode != "RGBA":
        return image
    page = Image.new("RGB", image.size, backdrop)
    page.paste(image, mask=image)
    return page
