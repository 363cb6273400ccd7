"""A floor's picture, and encoding pictures."""

from io import BytesIO
from typing import Any, BinaryIO

from PIL import ExifTags, Image

from renderer import limits
from renderer.errors import DesignError
from renderer.faces.style import Style
from renderer.floor.plan import Plan
from renderer.output.raster.floors import SMALLER, Picture, raster_of
from renderer.output.raster.png import write_png
from renderer.output.raster.scale import WEBP_SIDE, Scale, whole_density

MOST_BY_DEFAULT = {"WEBP": 16_000_000}  # pixels; its encoder takes over 20 bytes for each
_LONGEST_SIDE = {"PNG": limits.PNG_SIDE, "JPEG": 65_500, "WEBP": WEBP_SIDE}
_EXIF_INCHES = 2
_OPTIONS: dict[str, dict[str, Any]] = {
    "PNG": {},
    "JPEG": {"quality": 92, "subsampling": 0},
    "WEBP": {"lossless": True, "method": 2, "exact": True},
}


def floor_picture(plan: Plan, style: Style, cell: int) -> Image.Image:
    """Draw a floor at so many pixels a cell: in RGB, or in RGBA if it has holes."""
    return raster_of(Scale(plan, cell), style).image()


def write_floor(picture: Picture, file: BinaryIO, format_name: str) -> None:
    if format_name == "PNG":
        write_png(picture, file)
    else:
        _check_side(picture.size, format_name)
        write_image(picture.image(), file, format_name, picture.dpi)


def write_image(
    image: Image.Image, file: BinaryIO, format_name: str, dpi: float | None = None
) -> None:
    _check_side(image.size, format_name)
    options = _resolution(format_name, dpi) if dpi else {}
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


def _resolution(format_name: str, dpi: float) -> dict[str, Any]:
    """The encoder's options that record the true size, where the format can hold it."""
    if format_name != "JPEG":
        return {}
    if whole := whole_density(dpi, 2**16 - 1):
        return {"dpi": (whole, whole)}
    exif = Image.Exif()  # which, unlike JPEG's own header, holds fractions
    exif[ExifTags.Base.XResolution] = dpi
    exif[ExifTags.Base.YResolution] = dpi
    exif[ExifTags.Base.ResolutionUnit] = _EXIF_INCHES
    return {"exif": exif}


def _check_side(size: tuple[int, int], format_name: str) -> None:
    limits.check(max(size), _LONGEST_SIDE[format_name], f"pixels a side in {format_name}", SMALLER)
