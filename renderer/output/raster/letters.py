"""Letters in cells, drawn by Pillow. A family is drawn once and posed, so partners are exact."""

import math
from collections.abc import Iterable
from functools import lru_cache

from PIL import Image, ImageChops

from renderer.art import outline
from renderer.art.pose import Pose
from renderer.faces.figures import Stamp
from renderer.faces.font import Font
from renderer.output.raster.boxes import Size, posed
from renderer.output.raster.fill import Places, Transform
from renderer.output.raster.store import Store
from renderer.text.rules import Look

_FINEST = 4096  # pixels a side at which the font is set; a larger letter is smoothed up
_UNHINTED = 256  # pixels a side, from which the font's hinting moves nothing that shows
_SMALL = 128  # pixels a side, up to which a letter is kept from one picture to the next
_SAME = 1e-6  # of a pixel


class Letters:
    """One letter, at each of its places on a face."""

    def __init__(
        self,
        font: Font,
        stamp: Stamp,
        centres: Iterable[complex],
        transform: Transform,
        store: Store,
    ) -> None:
        self._font = font
        self._look = stamp.look
        self._store = store
        self._cell = Transform(transform.across * stamp.width, transform.down * stamp.height)
        corners = map(self._cell.place, outline.rectangle(-0.5, -0.5, 0.5, 0.5))
        self._places = Places(map(transform.place, centres), corners)
        self._to_corner = self._cell.place(-0.5 - 0.5j)
        across, down = self._cell
        self._size = (max(1, round(abs(across))), max(1, round(abs(down))))
        is_whole = abs(across - self._size[0]) + abs(down - 1j * self._size[1]) < _SAME
        self._fits_pixels = is_whole and max(self._size) <= _FINEST // 2

    def draw(self, mask: Image.Image, origin: complex) -> None:
        """Draw it on a mask whose top left is at `origin`."""
        for place in self._places.within(mask.size, origin):
            corner = place + self._to_corner
            x = round(corner.real)
            y = round(corner.imag)
            if self._fits_pixels and abs(corner - complex(x, y)) < _SAME:
                mask.paste(self._letter(self._size), (x, y))
            else:
                self._resample_onto(mask, corner)

    def _resample_onto(self, mask: Image.Image, corner: complex) -> None:
        """Add the letter to a mask on whose pixels its cell does not lie."""
        samples = 2 if max(self._size) <= _SMALL else 1
        width, height = (min(side * samples, _FINEST // 2) for side in self._size)
        corners = (corner + self._cell.place(at) for at in outline.rectangle(0, 0, 1, 1))
        left, top, right, bottom = outline.bounds(corners)
        x = max(math.floor(left), 0)
        y = max(math.floor(top), 0)
        across = min(math.ceil(right), mask.width) - x
        down = min(math.ceil(bottom), mask.height) - y
        if across <= 0 or down <= 0:
            return

        back = Transform(self._cell.across / width, self._cell.down / height).inverse()
        start = back.place(complex(x, y) - corner)
        step_x = back.across / samples
        step_y = back.down / samples
        matrix = (step_x.real, step_y.real, start.real, step_x.imag, step_y.imag, start.imag)
        turned = self._letter((width, height)).transform(
            (across * samples, down * samples),
            Image.Transform.AFFINE,
            matrix,
            Image.Resampling.BILINEAR,
        )
        mask.paste(255, (x, y), turned.reduce(samples))

    def _letter(self, size: Size) -> Image.Image:
        family, pose = self._look
        upright = (self._font, family, pose.fit(*size))

        def draw() -> Image.Image:
            if max(size) <= _SMALL:
                return posed(_small_upright(*upright), pose)
            return posed(self._store.get(upright, lambda: _upright(*upright)), pose)

        return self._store.get((self._look, size), draw)


def _upright(font: Font, family: str, size: Size) -> Image.Image:
    """Draw a family's first letter, as symmetric as the family says that it is."""
    longest = max(size)
    # Even, so that the letter's centre lies between samples.
    samples = 2 if longest > _UNHINTED else max(4, 2 * math.ceil(_UNHINTED / 2 / longest))
    side = min(longest * samples, _FINEST)
    symmetries = Look(family, Pose.UPRIGHT).symmetries
    mask = font.letter(family[0], side, centred=family[Pose.FLIP_Y] != " ")
    _fold(mask, symmetries)
    if side == min(size) * samples:
        mask = mask.reduce(samples)
    else:
        mask = mask.resize(size, Image.Resampling.BOX)
    for pose in symmetries:
        if pose and pose.fit(*size) == size:
            mask = ImageChops.lighter(mask, posed(mask, pose))
    return mask


_small_upright = lru_cache(maxsize=1024)(_upright)


def _fold(mask: Image.Image, symmetries: list[Pose]) -> None:
    """Mirror one half onto the other. Merging the two would thicken the strokes."""
    side = mask.width
    half = side // 2
    if Pose.FLIP_X in symmetries:
        mask.paste(posed(mask.crop((0, 0, half, side)), Pose.FLIP_X), (half, 0))
    if Pose.FLIP_Y in symmetries:
        mask.paste(posed(mask.crop((0, half, side, side)), Pose.FLIP_Y), (0, 0))
