"""The picture of a room with its near walls cut away."""

import math
from collections.abc import Iterator, Sequence

import numpy as np
from PIL import Image

from renderer.art.colors import RGB
from renderer.faces.regions import Region, all_rings
from renderer.faces.style import Style
from renderer.floor.overlay import merged
from renderer.floor.plan import Plan
from renderer.output.raster.boxes import Box, moved, size_of
from renderer.output.raster.fill import Shapes
from renderer.output.raster.floors import strips_of
from renderer.output.view.camera import Camera, towards_eye
from renderer.output.view.daylight import Daylight
from renderer.output.view.facets import Sight, projected, sights_of
from renderer.output.view.light import Levels, gain_of, picture_of, smoothed
from renderer.output.view.projection import Projection, centres_of
from renderer.output.view.scene import SCREED, Scene, Solid, corners_of
from renderer.output.view.surface import texture_of
from renderer.output.view.texture import Texture

_QUICK_PARTS = 40
_QUICK_CELLS = 4_000_000
_BACKDROP = (250, 249, 246)
_LIGHT_SAMPLES = 280  # across the picture; light changes slowly, so the rest is interpolated
# Shade takes less of red than of blue, as its light has bounced off warm things.
_SHADE = (0.88, 1, 1.14)
_DROP_SHADOW = 0.3  # of the light, taken at the foot of the slab
_DROP_SHADOW_BLUR = 4  # light samples


def size_at(width: int) -> tuple[int, int]:
    """Every cutaway has the same proportions, so that the views of a room can be paged through."""
    return width, round(width * 3 / 4)


def camera_of(scene: Scene, width: int) -> Camera:
    """Return the camera that has all of a scene in its frame."""
    return scene.camera.framing(np.array(list(corners_of(scene.solids))), size_at(width))


def is_quick_room(plan: Plan) -> bool:
    """Tell whether a floor is in a room whose cutaway is cheap enough to be drawn unasked."""
    room = plan.room
    if not room or len(room.corners) + len(room.cutouts) + len(room.doors) > _QUICK_PARTS:
        return False
    return plan.size[0] * plan.size[1] <= _QUICK_CELLS * plan.finest.unit_mm**2


def cutaway(
    plan: Plan, style: Style, turn: float, width: int, backdrop: RGB = _BACKDROP
) -> Image.Image:
    """Draw a floor in its room, seen from so many degrees further round."""
    size = size_at(width)
    scene = Scene(plan, turn)
    camera = camera_of(scene, width)
    daylight = Daylight(scene.solids, towards_eye(turn))
    texture = texture_of(plan, style, _finest_detail(camera, plan))
    step = width / _LIGHT_SAMPLES
    paints = [_Paint(sight, daylight, step) for sight in sights_of(scene.solids, camera)]
    shadow = _drop_shadow(scene.solids, camera, size, step)

    picture = Image.new("RGB", size)
    for strip in strips_of((0, 0, *size)):
        picture.paste(_painted(strip, paints, texture, shadow, backdrop), strip[:2])
    return picture


def _finest_detail(camera: Camera, plan: Plan) -> float:
    """Return the most pixels that a millimetre of the floor takes."""
    right, down, _ = np.eye(3)
    width, height = map(float, plan.size)
    corners = np.array([0, width, 1j * height, complex(width, height)])
    return float(np.hypot(*camera.view_of(np.zeros(3), right, down).stretch(corners)).max())


class _Gain:
    """How much brighter or darker a part of the picture is, from samples a `step` apart."""

    def __init__(self, samples: Levels, corner: complex, step: float, blur: float) -> None:
        self._samples = Image.fromarray(smoothed(samples, blur))
        self._corner = corner
        self._step = step

    def over(self, box: Box) -> Levels:
        start = (complex(box[0], box[1]) - self._corner) / self._step
        stop = (complex(box[2], box[3]) - self._corner) / self._step
        part = (start.real, start.imag, stop.real, stop.imag)
        return np.asarray(self._samples.resize(size_of(box), Image.Resampling.BILINEAR, part))


class _Paint:
    """What is seen of one facet, and the light on it."""

    def __init__(self, sight: Sight, daylight: Daylight, step: float) -> None:
        self._sight = sight
        self.shapes = _shapes_of(sight.region)
        left, top, right, bottom = sight.region.bounds
        self.box = (math.floor(left), math.floor(top), math.ceil(right), math.ceil(bottom))

        corner = complex(self.box[0], self.box[1])
        columns, rows = (int(side / step) + 1 for side in size_of(self.box))
        on_plane = sight.to_plane.place(centres_of((columns, rows), step, corner))
        # A sample that misses the facet takes the light just within it, clear of its neighbours.
        left, top, right, bottom = sight.facet.shape.bounds
        inset = min(2 * daylight.cell, (right - left) / 2)
        on_facet = on_plane.real.clip(left + inset, right - inset) + 1j * on_plane.imag.clip(
            top, bottom
        )
        light = daylight.at(sight.facet.in_room(on_facet), sight.facet.normal)
        self._gain = _Gain(gain_of(light), corner, step, blur=1)

    def bands(self, box: Box, texture: Texture) -> Iterator[Levels]:
        """Yield its red, its green and its blue."""
        shade = 1 - self._gain.over(box)
        for unlit, depth in zip(self._unlit(box, texture), _SHADE, strict=True):
            yield unlit * (1 - depth * shade)

    def _unlit(self, box: Box, texture: Texture) -> Sequence[Levels | int]:
        if self._sight.facet.color:
            return self._sight.facet.color
        *tiles, alpha = map(np.asarray, texture.seen(self._sight.to_plane, box).split())
        bare = (255 - alpha) / np.float32(255)
        return [levels + bare * under for levels, under in zip(tiles, SCREED, strict=True)]


def _painted(
    strip: Box, paints: Sequence[_Paint], texture: Texture, shadow: _Gain, backdrop: RGB
) -> Image.Image:
    """Add up each facet's share of each pixel. As none overlap, no seam shows between them."""
    width, height = size_of(strip)
    bands = np.zeros((3, height, width), np.float32)
    uncovered = np.ones((height, width), np.float32)
    for paint in paints:
        box = (paint.box[0], max(paint.box[1], strip[1]), paint.box[2], min(paint.box[3], strip[3]))
        if box[1] >= box[3]:
            continue
        left, top, right, bottom = moved(box, 0, -strip[1])
        share = np.asarray(paint.shapes.coverage(box)) / np.float32(255)
        uncovered[top:bottom, left:right] -= share
        for band, levels in zip(bands, paint.bands(box, texture), strict=True):
            band[top:bottom, left:right] += share * levels
    uncovered *= shadow.over(strip)
    for band, level in zip(bands, backdrop, strict=True):
        band += level * uncovered
    return picture_of(bands)


def _drop_shadow(
    solids: Sequence[Solid], camera: Camera, size: tuple[int, int], step: float
) -> _Gain:
    """Return the soft shadow that the room casts on what it stands on."""
    right, down, up = np.eye(3)
    ground = camera.view_of(min(solid.bottom for solid in solids) * up, right, down)
    to_samples = ground.then(Projection.flat(1 / step, 1j / step))
    shadow = projected(merged(solid.footprint for solid in solids), to_samples)
    columns, rows = (int(side / step) + 1 for side in size)
    share = np.asarray(_shapes_of(shadow).coverage((0, 0, columns, rows))) / np.float32(255)
    return _Gain((1 - _DROP_SHADOW * share).astype(np.float32), 0, step, _DROP_SHADOW_BLUR)


def _shapes_of(region: Region) -> Shapes:
    return Shapes.of_rings(all_rings(region))
