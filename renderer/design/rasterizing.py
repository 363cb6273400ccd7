"""A design's picture, at the size that was asked for."""

from typing import BinaryIO

from PIL import Image

from renderer.design.formats import Sizing
from renderer.errors import DesignError, named, option
from renderer.faces.style import Style
from renderer.floor.plan import Plan
from renderer.output.raster.floors import Picture, raster_of
from renderer.output.raster.pictures import MOST_BY_DEFAULT, write_floor
from renderer.output.raster.resampling import Resized, picture_at_width
from renderer.output.raster.scale import choose_scale


def image_of(plan: Plan, style: Style, sizing: Sizing) -> Image.Image:
    return _picture_of(plan, style, sizing).image()


def write_picture(
    plan: Plan, style: Style, sizing: Sizing, file: BinaryIO, format_name: str
) -> None:
    most = None if sizing.get("seamless") else MOST_BY_DEFAULT.get(format_name)
    write_floor(_picture_of(plan, style, sizing, most), file, format_name)


def _picture_of(plan: Plan, style: Style, sizing: Sizing, most: int | None = None) -> Picture:
    """Return a design's picture, which has at `most` so many pixels if no size is given."""
    seamless = sizing.get("seamless")
    if (width := sizing.get("width")) is not None:
        for other in sizing.keys() & {"cell", "dpi"}:
            with option("width"):
                raise DesignError(f"does not go with {named(other)}; give one of them")
        return picture_at_width(plan, style, width, bool(seamless))
    scale = choose_scale(plan, sizing.get("cell"), sizing.get("dpi"), most)
    raster = raster_of(scale, style)
    return Resized(raster, raster.size, repeats=True) if seamless else raster
