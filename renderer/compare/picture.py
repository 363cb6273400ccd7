"""A picture as it displays."""

import re
import warnings
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from io import BytesIO

import numpy as np
from PIL import ExifTags, Image, ImageCms, ImageOps, UnidentifiedImageError

from renderer import limits
from renderer.art.colors import RGB
from renderer.errors import DesignError
from renderer.output.masks import Box, cut

CLEAR = (255, 0, 255)  # stands for transparency, being unlike a tile
_LOSSY_WEBP = re.compile(rb"VP8 .{7}\x9d\x01\x2a", re.DOTALL)  # a chunk, and its frame's start code
_PATCH_PLACES = [(0, 0), (1, 1), *((n * 0.755 % 1, n * 0.57 % 1) for n in range(1, 60))]


@dataclass(frozen=True)
class Picture:
    image: Image.Image  # upright, in 8-bit sRGB, with or without alpha
    size: tuple[int, int]  # within any margin, which is not cropped, as a copy may be large
    loss: str | None = None  # "JPEG", "WebP" or "palette", by its format
    is_converted: bool = False  # from another colour space
    backdrop: RGB = CLEAR  # what shows in the holes
    origin: tuple[int, ...] = (0, 0)  # of what lies within the margin; boxes count from here
    rim: int = 0  # pixels all round that are left out, as a margin may be blurred into them
    cell: float = 0  # pixels, roughly

    def part(self, box: Box) -> Image.Image:
        return self.image if box == (0, 0, *self.image.size) else cut(self.image, box, self.origin)

    def flattened(self, part: Image.Image) -> Image.Image:
        page = None if part.mode == "RGB" else Image.new("RGB", part.size, self.backdrop)
        return Image.composite(part, page, part) if page else part

    def clipped(self, left: int, top: int, right: int, bottom: int) -> Box:
        """Within the rim, and never empty."""
        width, height = (side - self.rim for side in self.size)
        left, top = min(max(left, self.rim), width - 1), min(max(top, self.rim), height - 1)
        return left, top, min(max(right, left + 1), width), min(max(bottom, top + 1), height)

    @cached_property
    def patches(self) -> list[Box]:
        """Parts that stand for the whole: with edges in them, if it has any."""
        side = min(max(int(self.cell) // 4 * 8, 96), 256)  # so that no one cell has much say
        corners = np.subtract(self.size, side + 2 * self.rim).clip(0) * _PATCH_PLACES
        boxes = (self.clipped(x, y, x + side, y + side) for x, y in corners.astype(int) + self.rim)
        count = 24 if self.loss == "palette" else 6  # which leaves out its rarest colours first
        return sorted(boxes, key=lambda it: np.array(self.part(it))[..., 1].std() < 5)[:count]

    @property
    def sample(self) -> Box:
        """A larger part, that starts where a block of a JPEG or a WebP would."""
        return self.clipped(*np.add(self.patches[0], (0, 0, 160, 160)) // 16 * 16)


def open_picture(data: bytes) -> Image.Image | None:
    """None if it is no kind of picture."""
    is_webp = data[8:12] == b"WEBP"  # whose decoder holds four copies
    most = limits.COMPARED_PIXELS * 4 // 5 if is_webp else limits.COMPARED_PIXELS
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(BytesIO(data), formats=["PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF"])
            if image.width * image.height > most:
                raise Image.DecompressionBombError
            image.load()
    except Image.DecompressionBombError:
        raise DesignError(f"is past the limit of {most:,} pixels; give a smaller one") from None
    except UnidentifiedImageError:
        return None
    except (OSError, SyntaxError, ValueError, EOFError):
        raise DesignError("is a damaged or truncated picture; save it again") from None
    image.info["loss"] = "WebP" if is_webp and _LOSSY_WEBP.search(data) else None
    return image.copy() if is_webp else image  # which lets go of that decoder


def as_displayed(image: Image.Image) -> Picture:
    is_jpeg = image.format in ("JPEG", "MPO") or (not image.format and "jfif" in image.info)
    loss = "JPEG" if is_jpeg else "palette" if image.mode == "P" else image.info.get("loss")
    with suppress(SyntaxError):  # viewers pass over EXIF that they cannot read
        if image.getexif().get(ExifTags.Base.Orientation, 1) != 1:
            image = ImageOps.exif_transpose(image)
    if image.mode.startswith("I"):  # Pillow would clip these, not scale them
        image = image.convert("I").point(lambda level: level / 257 + 0.5).convert("L")
    is_clear = image.has_transparency_data and any(image.convert("RGBA").histogram()[768:-1])
    mode = "RGBA" if is_clear else "RGB"
    converted = _through_profile(image, mode) if image.info.get("icc_profile") else None
    image = converted or (image if image.mode == mode else image.convert(mode))
    image.load()  # before two threads read it
    return Picture(image, image.size, loss, bool(converted))


def _through_profile(image: Image.Image, mode: str) -> Image.Image | None:
    """None if its profile is sRGB, or one that a viewer would pass over."""
    own = image.mode if image.mode in ("L", "CMYK", "RGBA") and mode == "RGB" else mode
    profiles = (BytesIO(image.info["icc_profile"]), ImageCms.createProfile("sRGB"))
    with suppress(ImageCms.PyCMSError):
        transform = ImageCms.buildTransform(*profiles, own, mode)
        colors = Image.frombytes(own, (32, 32), np.random.default_rng(0).bytes(4096))
        if abs(np.asarray(transform.apply(colors), int) - colors.convert(mode)).max() > 1:
            return transform.apply(image if image.mode == own else image.convert(own))
    return None
