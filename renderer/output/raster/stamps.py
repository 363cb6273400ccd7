"""Shapes in cells of whole pixels. Each is filled once and posed.

The filler's rounding depends on which way up a shape is. Posing makes a cell's pixels the same
whatever the rest of its tile holds, which comparing relies on.
"""

import math
from collections.abc import Iterable

from PIL import Image, ImageChops

from renderer.art import outline
from renderer.art.pose import Pose
from renderer.faces.figures import Stamp
from renderer.output.raster.boxes import posed
from renderer.output.raster.fill import Places, Shapes, Transform, stepped
from renderer.output.raster.store import Store
from renderer.text.rules import Look


class Stamps:
    """One shape, at each of its places on an upright face."""

    def __init__(
        self,
        stamp: Stamp,
        weight: float,
        centres: Iterable[complex],
        transform: Transform,
        store: Store,
    ) -> None:
        family, pose = stamp.look
        upright = Stamp(Look(family, Pose.UPRIGHT), *pose.fit(stamp.width, stamp.height))
        unposed = pose.fit(transform.across.real, transform.down.imag)
        key = (upright, weight, unposed)
        filled = store.get(key, lambda: _filled(upright, weight, *unposed))
        self._mask = posed(filled, pose)
        self._half = complex(*self._mask.size) / 2
        self._places = Places(map(transform.place, centres), (-self._half, self._half))

    def draw(self, mask: Image.Image, origin: complex) -> None:
        """Add it to a mask whose top left is at `origin`."""
        width, height = self._mask.size
        for place in self._places.within(mask.size, origin):
            corner = place - self._half
            x = round(corner.real)
            y = round(corner.imag)
            box = (x, y, x + width, y + height)
            mask.paste(ImageChops.lighter(mask.crop(box), self._mask), box)


def _filled(stamp: Stamp, weight: float, across: float, down: float) -> Image.Image:
    """Fill a shape about the centre of a mask, which is larger than its cells if it overshoots."""
    shape = stamp.outline(weight, None)
    left, top, right, bottom = outline.hull(shape)
    past = max(max(-left, right) - stamp.width / 2, max(-top, bottom) - stamp.height / 2, 0)
    spare = 2 * math.ceil(past * max(across, down))
    size = (round(stamp.width * across) + spare, round(stamp.height * down) + spare)
    shapes = Shapes.of_parts([(shape, [0j])], Transform(across, 1j * down))
    mask = stepped(shapes.mask(size, -complex(*size) / 2) or Image.new("L", size))
    for pose in stamp.look.symmetries:
        if pose and stamp.posed(pose) == stamp and pose.fit(*size) == size:
            mask = ImageChops.lighter(mask, posed(mask, pose))
    return mask
