"""Pictures of an exact width, and pictures that repeat."""

import math
from collections.abc import Iterator

from PIL import Image

from renderer import limits
from renderer.errors import DesignError, expect, option
from renderer.faces.style import Style
from renderer.floor.plan import Plan
from renderer.lengths import INCH
from renderer.output.raster.boxes import Size
from renderer.output.raster.floors import SMALLER, STRIP_PIXELS, Picture, Raster, raster_of
from renderer.output.raster.scale import height_at, scale_for_width

_FILTER = Image.Resampling.HAMMING  # sharp, with no halo


class Resized(Picture):
    """A floor's picture at another size.

    If it `repeats`, the filter reads on past each edge, so that the seam is like any other place.
    """

    def __init__(self, raster: Raster, size: Size, repeats: bool) -> None:
        plan = raster.scale.plan
        self.mode = raster.mode
        self.size = size
        self.dpi = float(size[0] * INCH / plan.size[0])
        self._raster = raster
        self._repeats = repeats
        self._source: tuple[float, float] = raster.size
        if repeats:
            per_mm = raster.scale.per_mm
            self._source = (float(plan.size[0]) * per_mm, float(plan.size[1]) * per_mm)
        limits.check(round(math.prod(self._source)), limits.IMAGE_PIXELS, "pixels", SMALLER)

    def strips(self) -> Iterator[Image.Image]:
        if math.dist(self._source, self.size) < 1e-6:
            yield from self._raster.strips()
            return
        height = self.size[1]
        rows = math.ceil(height * STRIP_PIXELS / math.prod(self._source))
        for top in range(0, height, rows):
            yield self._strip(top, min(top + rows, height))

    def _strip(self, top: int, bottom: int) -> Image.Image:
        width, height = self.size
        across, down = self._source
        start = top * down / height
        stop = bottom * down / height
        reach = math.ceil(max(across / width, down / height)) + 1  # of the filter
        left = -reach
        upper = math.floor(start) - reach
        right = math.ceil(across) + reach
        lower = math.ceil(stop) + reach
        if not self._repeats:
            left = 0
            upper = max(upper, 0)
            right = self._raster.size[0]
            lower = min(lower, self._raster.size[1])
        source = self._raster.window((left, upper, right, lower))
        part = (-left, start - upper, across - left, stop - upper)
        return source.resize((width, bottom - top), _FILTER, part)


def picture_at_width(plan: Plan, style: Style, width: int, repeats: bool) -> Picture:
    """Return a floor's picture at an exact width."""
    with option("width"):
        expect(width, int, "width")
        if width < 1:
            raise DesignError(f"a width of {width} pixels cannot be drawn; give 1 or more")
        height = height_at(plan, width)
        limits.check(width * height, limits.IMAGE_PIXELS, "pixels", "give a smaller width")
    raster = raster_of(scale_for_width(plan, width, repeats), style)
    return Resized(raster, (width, height), repeats)


def at_width(plan: Plan, style: Style, width: int, repeats: bool) -> Image.Image:
    """Draw a floor whole, at an exact width."""
    return picture_at_width(plan, style, width, repeats).image()
