"""A design's picture, at the size that was asked for."""

from typing import TYPE_CHECKING, BinaryIO

from PIL import Image

from renderer.design.formats import Sizing, plan_to_draw
from renderer.errors import DesignError, named, option
from renderer.lengths import INCH
from renderer.output.raster.floors import raster_of
from renderer.output.raster.pictures import MOST_BY_DEFAULT, write_floor, write_image
from renderer.output.raster.resampling import at_width, texture
from renderer.output.raster.scale import choose_scale

if TYPE_CHECKING:
    from renderer.design.design import Design
    from renderer.floor.plan import Plan


def image_of(design: "Design", sizing: Sizing) -> Image.Image:
    return _drawn(design, sizing)[0]


def write_picture(design: "Design", sizing: Sizing, file: BinaryIO, format_name: str) -> None:
    if sizing.keys() & {"width", "seamless"}:
        image, plan = _drawn(design, sizing)
        dpi = float(image.width * INCH / plan.size[0])
        write_image(image, file, format_name, dpi)
    else:
        design.check_font()
        most = MOST_BY_DEFAULT.get(format_name)
        scale = choose_scale(design.plan, sizing.get("cell"), sizing.get("dpi"), most)
        write_floor(raster_of(scale, design.style), file, format_name)


def _drawn(design: "Design", sizing: Sizing) -> tuple[Image.Image, "Plan"]:
    design.check_font()
    seamless = sizing.get("seamless")
    plan = plan_to_draw(design, seamless)
    style = design.style
    if (width := sizing.get("width")) is not None:
        for other in sizing.keys() & {"cell", "dpi"}:
            with option("width"):
                raise DesignError(f"does not go with {named(other)}; give one of them")
        return at_width(plan, style, width, bool(seamless)), plan
    scale = choose_scale(plan, sizing.get("cell"), sizing.get("dpi"))
    return texture(scale, style, scale.size) if seamless else raster_of(scale, style).image(), plan
