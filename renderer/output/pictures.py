"""Encoding pictures."""

from io import BytesIO
from typing import Any, BinaryIO

from PIL import Image

from renderer import limits
from renderer.errors import DesignError
from renderer.output.png import write_png
from renderer.output.raster import SMALLER, Raster

MOST_BY_DEFAULT = {"WEBP": 16_000_000}  # pixels; its encoder takes over 20 bytes for each
_LONGEST_SIDE = {"PNG": limits.PNG_SIDE, "JPEG": 65_500, "WEBP": 16_383}
_OPTIONS: dict[str, dict[str, Any]] = {
    "PNG": {},
    "JPEG": {"quality": 92, "subsampling": 0},
    "WEBP": {"lossless": True, "method": 2, "exact": True},
}


def write_floor(raster: Raster, file: BinaryIO, format_name: str) -> None:
    if format_name == "PNG":
        write_png(raster, file)
    else:
        _check_side(raster.size, format_name)
        write_image(raster.image(), file, format_name, dpi=(raster.scale.dpi,) * 2)


def write_image(image: Image.Image, file: BinaryIO, format_name: str, **options: Any) -> None:
    _check_side(image.size, format_name)
    if format_name == "JPEG":
        image = image.convert("RGB")
    # Given a real file, Pillow's JPEG encoder does not notice a short write to a full disk.
    encoded = BytesIO()
    try:
        image.save(encoded, format_name, **_OPTIONS[format_name], **options)
    except (OSError, RuntimeError, ValueError) as error:
        raise DesignError(
            f"{format_name} encoding failed ({error}); save a PNG, or {SMALLER}"
        ) from None
    file.write(encoded.getbuffer())


def _check_side(size: tuple[int, int], format_name: str) -> None:
    limits.check(max(size), _LONGEST_SIDE[format_name], f"pixels a side in {format_name}", SMALLER)
