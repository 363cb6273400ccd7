"""Step 2, align: draw the design so that it lies over the picture, pixel for pixel."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from math import prod
from typing import NamedTuple

import numpy as np
from PIL import Image

from renderer import limits
from renderer.art.colors import RGB
from renderer.compare.cells import grout_for_size
from renderer.compare.levels import levels, magnitude
from renderer.compare.margins import Box, floor_box, margin_color
from renderer.errors import DesignError
from renderer.faces.style import Style
from renderer.floor.plan import Plan
from renderer.output.raster.pictures import floor_picture
from renderer.output.raster.resampling import at_width
from renderer.output.raster.scale import Scale, height_at, scale_for_width
from renderer.pictures import Displayed, flattened

CLEAR = (255, 0, 255)  # stands for transparency, being unlike a tile
Regrout = Callable[[float], Plan | None]  # the plan with other grout, if it can be laid so
_MOST_COPIED = limits.COMPARED_PIXELS // 2  # rescaling, trimming or flattening doubles the memory
_WHITE = (255, 255, 255)
_FILTER = Image.Resampling.BICUBIC  # midway between the softest smooth filter and the sharpest
_SHAPE_ERROR = 0.02  # of a picture's height; other grout changes a floor's shape by less
_SAMPLES = 509  # along a side, to judge a whole picture by; a prime, out of step with the tiles
_SAME_COLOR = 3  # levels by which compression can shift a flat colour


class Aligned(NamedTuple):
    """A picture and the design's drawing, in RGB and of one size."""

    seen: Image.Image
    expected: Image.Image
    scale: Scale  # at which the design was drawn
    is_exact: bool  # the picture is held to every pixel
    alpha: Image.Image | None = None  # the design's, if it has holes
    backdrop: RGB = CLEAR  # what shows in the holes
    is_trimmed: bool = False


class _Reading(NamedTuple):
    """One way in which the picture may have come from the design."""

    box: Box  # of the floor in the picture
    scale: Scale
    is_exact: bool
    is_by_width: bool = False  # as `render --width` draws it


def align(picture: Displayed, scale: Scale, style: Style, regrout: Regrout) -> Aligned:
    """Pair the picture with the drawing that is most like it.

    A picture's size seldom allows more than one. But one enlarged to 200% has the size of a larger
    cell's, and only its pixels tell a margin from grout.
    """
    is_opaque = picture.image.mode == "RGB"
    image = flattened(picture.image, CLEAR)
    readings = [
        reading
        for box in _boxes(image, scale, style, picture.is_lossless)
        for reading in _readings(box, scale, picture.is_lossless, regrout)
    ]
    if not readings:
        width, height = image.size
        shape = f"it is {width}x{height} pixels, not {width}x{height_at(scale.plan, width)}"
        raise DesignError(f"the picture has another shape: {shape}; give its grid or room")

    def misfit(reading: _Reading) -> float:
        aligned = _aligned(image, is_opaque, reading, style)
        error = abs(sampled(aligned.seen) - sampled(aligned.expected)).mean()
        # Almost any size fits some width or some grout, so those must be clearly the best.
        is_far_fetched = reading.is_by_width or reading.scale.plan is not scale.plan
        return float(error) * (2 if is_far_fetched else 1)

    readings = [each for each in readings if _is_in_limit(each, picture.image)]
    if not readings:
        what = "a rescaled or transparent picture, or one with a margin"
        raise DesignError(
            f"is past the limit of {_MOST_COPIED:,} pixels for {what}; use a smaller cell"
        )
    best = readings[0]
    if len(readings) > 1 and not (best.is_exact and misfit(best) == 0):
        best = min(readings, key=misfit)
    return _aligned(image, is_opaque, best, style)


def sampled(image: Image.Image) -> np.ndarray:
    """Take pixels from all over a picture."""
    return np.asarray(image.resize((_SAMPLES, _SAMPLES), Image.Resampling.NEAREST), np.int16)


def _boxes(image: Image.Image, scale: Scale, style: Style, is_lossless: bool) -> list[Box]:
    """List where the floor may be: all of the picture, or inside a margin."""
    boxes: list[Box | None] = [(0, 0, *image.size)]
    color = margin_color(image)
    is_grout = color and magnitude(levels(color) - levels(style.rgb("grout"))) <= _SAME_COLOR
    is_as_drawn = is_grout and image.size == scale.size
    if color and not is_as_drawn and prod(scale.size) <= limits.COMPARED_PIXELS:
        drawing = flattened(floor_picture(scale.plan, style, scale.cell), color)
        if is_lossless:
            boxes.append(floor_box(image, drawing, color, is_sharp=True))
        boxes.append(floor_box(image, drawing, color, is_sharp=False))
    return list(dict.fromkeys(filter(None, boxes)))


def _readings(box: Box, scale: Scale, is_lossless: bool, regrout: Regrout) -> Iterator[_Reading]:
    """Yield the readings that the floor's size allows, the strictest first."""
    plan = scale.plan
    size = width, height = _size_of_box(box)
    cell = bisect_left(range(max(size) + 1), size, 1, key=lambda cell: Scale(plan, cell).size)
    if Scale(plan, cell).size == size:
        yield _Reading(box, Scale(plan, cell), is_lossless)
    if size == scale.size:
        return
    if is_lossless:
        for near in dict.fromkeys([scale.cell, max(cell - 1, 1), cell, cell + 1]):
            grout = grout_for_size(Scale(plan, near), size)
            regrouted = None if grout is None else regrout(grout)
            if regrouted and Scale(regrouted, near).size == size:
                yield _Reading(box, Scale(regrouted, near), is_exact=True)
        if height == height_at(plan, width):
            yield _Reading(box, scale_for_width(plan, width), True, is_by_width=True)
    true_height = width * scale.size[1] / scale.size[0]
    rounding = 1 + height / width
    if abs(height - true_height) <= _SHAPE_ERROR * height + rounding:
        yield _Reading(box, scale, is_exact=False)


def _size_of_box(box: Box) -> tuple[int, int]:
    left, top, right, bottom = box
    return max(round(right - left), 1), max(round(bottom - top), 1)


def _is_in_limit(reading: _Reading, image: Image.Image) -> bool:
    """Tell whether there is memory for the copies that a reading takes."""
    has_holes = reading.scale.plan.floor.has_holes
    if image.mode == "RGBA" or has_holes:
        return max(prod(image.size), prod(reading.scale.size)) <= _MOST_COPIED
    return reading.scale.size == image.size or prod(reading.scale.size) <= _MOST_COPIED


def _aligned(image: Image.Image, is_opaque: bool, reading: _Reading, style: Style) -> Aligned:
    """Draw the design as a reading says, and shrink the larger of the two to the other's size."""
    scale = reading.scale
    is_trimmed = reading.box != (0, 0, *image.size)
    seen = image.resize(_size_of_box(reading.box), _FILTER, reading.box) if is_trimmed else image
    if reading.is_by_width:
        drawing = at_width(scale.plan, style, seen.width, repeats=False)
    else:
        drawing = floor_picture(scale.plan, style, scale.cell)
    if seen.width > drawing.width:
        seen = seen.resize(drawing.size, _FILTER)
    elif seen.size != drawing.size:
        drawing = drawing.resize(seen.size, _FILTER)
    alpha = drawing.getchannel("A") if drawing.mode == "RGBA" else None
    backdrop = _backdrop(seen, alpha, scale.plan, style) if alpha and is_opaque else CLEAR
    expected = flattened(drawing, backdrop)
    return Aligned(seen, expected, scale, reading.is_exact, alpha, backdrop, is_trimmed)


def _backdrop(seen: Image.Image, alpha: Image.Image, plan: Plan, style: Style) -> RGB:
    """Return what an opaque picture has in the holes: black, white, or a colour of no tile."""
    in_holes = sampled(seen)[sampled(alpha) == 0]
    if not len(in_holes):
        return _WHITE
    red, green, blue = np.median(in_holes, axis=0).astype(int).tolist()
    color = (red, green, blue)
    tile_colors = set(style.swatches(plan.tiles)) - {_WHITE, (0, 0, 0)}
    is_tile = any(magnitude(levels(color) - levels(own)) <= _SAME_COLOR for own in tile_colors)
    return _WHITE if is_tile else color
