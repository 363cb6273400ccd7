"""Laying a floor in a photograph, in its perspective and its light."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageChops, ImageFilter

from renderer.art.outline import rectangle
from renderer.errors import DesignError
from renderer.faces.regions import all_rings
from renderer.faces.style import Style
from renderer.floor.plan import Plan
from renderer.output.raster.boxes import size_of
from renderer.output.raster.fill import rings_mask
from renderer.output.raster.floors import strips_of
from renderer.output.view.facets import where_positive
from renderer.output.view.light import gain_of, picture_of
from renderer.output.view.photolight import light_on, white_of
from renderer.output.view.projection import Points, Projection, centres_of
from renderer.output.view.surface import Bounds, texture_of
from renderer.output.view.texture import Texture

_STUDY_PIXELS = 500_000  # of the small copy in which the light is worked out
_FEATHER = 1 / 3000  # of the picture's longer side
_WHITE_PAINT = 0.85  # the share of light that it gives back
_BRIGHTEST = 2.5  # times the room's full light, in a patch of sun


class Laying(NamedTuple):
    """A plan, and how it lies on the floor of a photograph."""

    plan: Plan
    placing: Projection  # from the marked rectangle's millimetres to the plan's
    repeats: bool


def relaid(
    photo: Image.Image,
    corners: Sequence[complex],
    span: complex,
    mask: Image.Image | None,
    laying: Laying,
    style: Style,
) -> Image.Image:
    """Return a photograph with a new floor, and with nothing of its file but the pixels."""
    to_floor = Projection.between(rectangle(0, 0, span.real, span.imag), corners).inverse()
    mask = _below_horizon(mask or rings_mask([corners], photo.size), to_floor)

    factor = math.ceil(math.sqrt(photo.width * photo.height / _STUDY_PIXELS))
    study = photo.reduce(factor).convert("RGB")
    is_floor = np.asarray(mask.reduce(factor)) > 127
    box = mask.getbbox()
    if not box or not is_floor.any():
        raise DesignError("none of the floor is in the picture; check the corners and any mask")
    from_study = Projection.flat(factor, 1j * factor).then(to_floor)
    light = np.minimum(light_on(study, is_floor, from_study), _BRIGHTEST)
    gain = Image.fromarray(gain_of(light))
    white = white_of(study)
    cast = gain_of(white / max(white.max(), _WHITE_PAINT))

    to_plan = to_floor.then(laying.placing)
    texture = _texture(laying, style, to_plan, factor * centres_of(study.size)[is_floor])
    feathered = _feathered(mask)
    result = photo.copy()
    result.info = {}
    for strip in strips_of(box):
        tiles = texture.seen(to_plan, strip).convert("RGBA")
        part = (strip[0] / factor, strip[1] / factor, strip[2] / factor, strip[3] / factor)
        brightness = np.asarray(gain.resize(size_of(strip), Image.Resampling.BILINEAR, part))
        bands = [np.asarray(tiles.getchannel(band)) * brightness * cast[band] for band in range(3)]
        share = ImageChops.multiply(feathered.crop(strip), tiles.getchannel("A"))
        result.paste(picture_of(bands), strip[:2], share)
    return result


def _below_horizon(mask: Image.Image, to_floor: Projection) -> Image.Image:
    corners = rectangle(0, 0, *mask.size)
    weights = to_floor.weights(np.array(corners))
    if weights.min() > 0:
        return mask
    ground = where_positive(corners, weights.tolist())
    rings = all_rings(ground)
    return ImageChops.multiply(mask, rings_mask(rings, mask.size))


def _feathered(mask: Image.Image) -> Image.Image:
    """Soften a mask's edge inwards, so that what is outside it stays as it was."""
    blurred = mask.filter(ImageFilter.GaussianBlur(max(0.7, max(mask.size) * _FEATHER)))
    inwards = blurred.point([max(0, 2 * level - 255) for level in range(256)])
    return ImageChops.darker(mask, inwards)


def _texture(laying: Laying, style: Style, to_plan: Projection, pixels: Points) -> Texture:
    """Draw as much of the floor as some pixels show, as finely as the nearest of them needs."""
    per_mm = 1 / float(np.minimum(*to_plan.stretch(pixels)).min())
    seen = None if laying.repeats else _bounds_on(laying.plan, to_plan.place(pixels))
    return texture_of(laying.plan, style, per_mm, seen, laying.repeats)


def _bounds_on(plan: Plan, places: Points) -> Bounds:
    width, height = map(float, plan.size)
    # The places are only samples, so the floor may show a little way beyond them.
    slack = 0.1 * max(width, height)
    left = max(places.real.min() - slack, 0)
    top = max(places.imag.min() - slack, 0)
    right = min(places.real.max() + slack, width)
    bottom = min(places.imag.max() + slack, height)
    if left >= right or top >= bottom:
        raise DesignError("the room lies outside the picture; its top left is the first corner")
    return left, top, right, bottom
