"""Masks of stamps and coats. A family is drawn once and posed, so partners are exact images."""

import math
from collections.abc import Iterable
from itertools import product

from PIL import Image, ImageChops, ImageDraw

from renderer.art import outline
from renderer.art.catalogue import DEFAULT_WEIGHT
from renderer.art.outline import Ring
from renderer.art.pose import Pose
from renderer.faces.coats import Figure, Part, Stamp
from renderer.faces.font import Font
from renderer.text.rules import Look

Box = tuple[int, int, int, int]

_LETTER_SAMPLES = 4096  # a side; the letters of a huge picture are smoothed up from this
_STRIP_SAMPLES = 8_000_000
_TRANSPOSES = {
    Pose.FLIP_X: Image.Transpose.FLIP_LEFT_RIGHT,
    Pose.FLIP_Y: Image.Transpose.FLIP_TOP_BOTTOM,
    Pose.HALF_TURN: Image.Transpose.ROTATE_180,
    Pose.DIAGONAL: Image.Transpose.TRANSPOSE,
    Pose.TURN_RIGHT: Image.Transpose.ROTATE_270,
    Pose.TURN_LEFT: Image.Transpose.ROTATE_90,
    Pose.ANTIDIAGONAL: Image.Transpose.TRANSVERSE,
}


def posed(image: Image.Image, pose: Pose) -> Image.Image:
    return image.transpose(_TRANSPOSES[pose]) if pose else image


def cut(image: Image.Image, box: Box, origin: tuple[int, ...] = (0, 0)) -> Image.Image:
    """Like crop, which takes any large part for a decompression bomb."""
    left, top, right, bottom = box
    part = Image.new(image.mode, (right - left, bottom - top))
    part.paste(image, (-left - origin[0], -top - origin[1]))
    return part


def thinned(mask: Image.Image, share: float) -> Image.Image:
    """For a tint."""
    return mask if share == 1 else mask.point([round(level * share) for level in range(256)])


def before_pose(box: Box, pose: Pose, size: tuple[int, int]) -> Box:
    """Where that part of a posed picture of `size` was in the unposed one."""
    (width, height), (across, down) = size, pose.fit(*size)
    corners = (pose.inverse.move(2 * x - width, 2 * y - height) for x, y in (box[:2], box[2:]))
    (left, right), (top, bottom) = map(sorted, zip(*corners, strict=True))
    return (left + across) // 2, (top + down) // 2, (right + across) // 2, (bottom + down) // 2


def _samples(pixels: int) -> int:
    """To a pixel, each way. Even, so that a mask's centre lies between samples."""
    return 2 if pixels > 1024 else max(4, 2 * -(-128 // pixels))


class Masks:
    """For cells `cell` pixels wide. A shape that overshoots has a mask that is larger all round."""

    def __init__(self, font: Font, cell: int) -> None:
        self.font = font
        self.cell = cell
        self._masks: dict[tuple[Stamp, float], Image.Image] = {}

    def of(self, stamp: Stamp, weight: float = DEFAULT_WEIGHT) -> Image.Image:
        if (stamp, weight) not in self._masks:
            (family, pose), *size = stamp
            upright = Stamp(Look(family, Pose.UPRIGHT), *pose.fit(*size))
            if pose:
                mask = posed(self.of(upright, weight), pose)
            elif stamp.width > stamp.height and (turn := _turn_onto_itself(stamp.look)):
                mask = posed(self.of(stamp.posed(turn), weight), turn.inverse)
            else:
                mask = self._shape(stamp, weight) if stamp.shape else self._letter(stamp)
                mask = _symmetric(
                    mask, [p for p in stamp.look.symmetries if stamp.posed(p) == stamp]
                )
            self._masks[stamp, weight] = mask
        return self._masks[stamp, weight]

    def _shape(self, stamp: Stamp, weight: float) -> Image.Image:
        shape = stamp.outline(weight, None)
        left, top, right, bottom = outline.hull(shape)
        past = max(max(-left, right) - stamp.width / 2, max(-top, bottom) - stamp.height / 2)
        pad = math.floor(past * self.cell) + 1 if past > 1e-6 else 0
        width, height = (round(side * self.cell) + 2 * pad for side in (stamp.width, stamp.height))
        return _filled([(shape, [0j])], (width, height), self.cell)

    def _letter(self, stamp: Stamp) -> Image.Image:
        size = (round(stamp.width * self.cell), round(stamp.height * self.cell))
        samples, family = _samples(max(size)), stamp.look.family
        side = min(max(size) * samples, _LETTER_SAMPLES)
        mask = self.font.letter(family[0], side, centred=family[Pose.FLIP_Y] != " ")
        mask = _folded(mask, stamp.look.symmetries)
        if side == min(size) * samples:
            return mask.reduce(samples)
        is_shrunk = side > max(size)
        return mask.resize(size, Image.Resampling.BOX if is_shrunk else Image.Resampling.BILINEAR)


def _turn_onto_itself(look: Look) -> Pose | None:
    """A pose that swaps a stretched shape's sides and changes nothing else."""
    return next((pose for pose in look.symmetries if pose & Pose.DIAGONAL), None)


def merged_mask(figure: Figure, pixels: int) -> Image.Image:
    mask = _filled(figure.parts, (pixels, pixels), pixels / figure.grid.columns)
    return _symmetric(mask, figure.symmetries)


def _symmetric(mask: Image.Image, symmetries: Iterable[Pose]) -> Image.Image:
    """In place and by strips, since a mask may be most of the memory in use."""
    rows = max(1, _STRIP_SAMPLES // mask.width)
    for pose, top in product(filter(None, symmetries), range(0, mask.height, rows)):
        box = (0, top, mask.width, min(top + rows, mask.height))
        image = posed(cut(mask, before_pose(box, pose, mask.size)), pose)
        mask.paste(ImageChops.lighter(cut(mask, box), image), box)
    return mask


def _folded(mask: Image.Image, symmetries: list[Pose]) -> Image.Image:
    """Mirror one half onto the other. Merging the two would thicken the strokes."""
    side, half = mask.width, mask.width // 2
    if Pose.FLIP_X in symmetries:
        mask.paste(posed(mask.crop((0, 0, half, side)), Pose.FLIP_X), (half, 0))
    if Pose.FLIP_Y in symmetries:
        mask.paste(posed(mask.crop((0, half, side, side)), Pose.FLIP_Y), (0, 0))
    return mask


def _filled(parts: list[Part], size: tuple[int, int], cell: float) -> Image.Image:
    """The parts about the centre of a mask, drawn in oversampled strips."""
    (width, height), samples = size, _samples(min(size))
    scale, figures = cell * samples, []
    for shape, centres in parts:
        flat = (outline.flattened(contour, 0.2 / scale) for contour in shape)
        # A hole that a heavy line has closed would still be drawn as a point.
        rings = [ring for ring in flat if abs(outline.area(ring)) > 1e-9]
        rings.sort(key=lambda ring: -abs(outline.area(ring)))  # each hole after what holds it
        for centre in centres if rings else ():
            figures.append([_Polygon([(centre + at) * scale for at in ring]) for ring in rings])
    mask, rows = Image.new("L", size), max(1, _STRIP_SAMPLES // (width * samples**2))
    for top in range(0, height, rows):
        across, down = width * samples, min(rows, height - top) * samples
        strip = Image.new("L", (across + 1, down + 1))
        for figure in figures:
            _paint(figure, strip, -across // 2, (2 * top - height) * samples // 2)
        # Pillow fills the samples on a polygon's far edges too. Taking those off only now
        # leaves no crack between polygons that abut.
        inside = cut(strip, (0, 0, across, down))
        for x, y in ((1, 0), (0, 1)):
            inside = ImageChops.darker(inside, cut(strip, (x, y, across + x, down + y)))
        mask.paste(inside.reduce(samples), (0, top))
    return mask


class _Polygon:
    def __init__(self, ring: Ring) -> None:
        self.is_hole = outline.area(ring) < 0
        self._corners = [(round(at.real), round(at.imag)) for at in ring]
        xs, ys = zip(*self._corners, strict=True)
        self.box: Box = (min(xs), min(ys), max(xs) + 1, max(ys) + 1)

    def draw(self, canvas: Image.Image, left: int, top: int) -> None:
        if self.box[1] < top + canvas.height and self.box[3] > top and len(self._corners) > 2:
            corners = [(x - left, y - top) for x, y in self._corners]
            ImageDraw.Draw(canvas).polygon(corners, 0 if self.is_hole else 255, outline=255)


def _paint(figure: list[_Polygon], strip: Image.Image, left: int, top: int) -> None:
    if not any(polygon.is_hole for polygon in figure):
        for polygon in figure:
            polygon.draw(strip, left, top)
        return
    # Apart, so that its holes take nothing from the figures beneath.
    lefts, tops, rights, bottoms = zip(*(polygon.box for polygon in figure), strict=True)
    x, y = max(min(lefts), left), max(min(tops), top)
    size = (min(max(rights), left + strip.width) - x, min(max(bottoms), top + strip.height) - y)
    if min(size) > 0:
        alone = Image.new("1", size)
        for polygon in figure:
            polygon.draw(alone, x, y)
        strip.paste(255, (x - left, y - top), alone)
