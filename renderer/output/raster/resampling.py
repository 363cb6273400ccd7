"""Pictures of an exact width, and pictures that repeat."""

import math

from PIL import Image

from renderer import limits
from renderer.errors import DesignError, expect, option
from renderer.faces.style import Style
from renderer.floor.plan import Plan
from renderer.output.raster.floors import SMALLER, raster_of
from renderer.output.raster.scale import Scale

_FILTER = Image.Resampling.HAMMING  # sharp, with no halo
_OVERSAMPLED_PIXELS = 10_000_000


def at_width(plan: Plan, style: Style, width: int, repeats: bool) -> Image.Image:
    """Drawn larger, with whole-pixel cells, and then shrunk."""
    with option("width"):
        expect(width, int, "width")
        if width < 1:
            raise DesignError(f"a width of {width} pixels cannot be drawn; give 1 or more")
        height = height_at(plan, width)
        limits.check(width * height, limits.IMAGE_PIXELS, "pixels", "give a smaller width")
    scale = Scale(plan, cell_for_width(plan, width))
    if repeats:
        return texture(scale, style, (width, height))
    return raster_of(scale, style).image().resize((width, height), _FILTER)


def height_at(plan: Plan, width: int) -> int:
    return max(1, round(width * plan.size[1] / plan.size[0]))


def cell_for_width(plan: Plan, width: int) -> int:
    """The size at which a picture so wide is first drawn."""
    samples = max(1, min(3, math.sqrt(_OVERSAMPLED_PIXELS / (width * height_at(plan, width)))))
    return math.ceil(
        samples * width * plan.finest.shape.width / plan.size[0] / plan.finest.grid.columns
    )


def texture(scale: Scale, style: Style, size: tuple[int, int]) -> Image.Image:
    """The filter reads on past each edge, so that the seam is drawn like any other place."""
    across, down = (float(side) * scale.per_mm for side in scale.plan.size)
    limits.check(round(across * down), limits.IMAGE_PIXELS, "pixels", SMALLER)
    raster, spare = raster_of(scale, style), math.ceil(across / size[0]) + 1
    if math.dist((across, down), size) < 1e-6:
        return raster.image()
    wider = raster.window((-spare, -spare, math.ceil(across) + spare, math.ceil(down) + spare))
    return wider.resize(size, _FILTER, (spare, spare, spare + across, spare + down))
