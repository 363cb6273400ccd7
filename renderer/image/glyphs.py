"""The mask of each cell. A family is drawn once and posed, so partners are exact mirror images."""

import math

from PIL import Image, ImageChops

from renderer.image.font import Font
from renderer.image.shapes import SHAPES, Pen
from renderer.text.drawing import DIAGONALS
from renderer.text.pose import POSES, Pose
from renderer.text.rules import Look

_MOST_SAMPLES = 4096  # a side; the cells of a huge print are smoothed up from this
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


def cut(image: Image.Image, box: tuple[int, int, int, int]) -> Image.Image:
    """Like crop, which takes any large part for a decompression bomb."""
    left, top, right, bottom = box
    part = Image.new(image.mode, (right - left, bottom - top))
    part.paste(image, (-left, -top))
    return part


def can_draw(font: Font, look: Look) -> bool:
    char = look.family[0]
    return char == " " or char in SHAPES or font.has(char)


class Glyphs:
    """Masks for cells `cell` pixels wide. A diagonal's is larger, as it overshoots all round."""

    def __init__(self, font: Font, cell: int) -> None:
        self.font = font
        self.cell = cell
        # Even, so that the cell's centre lies between samples.
        self._samples = 2 if cell > 256 else max(4, 2 * -(-128 // cell))
        self._masks: dict[Look, Image.Image] = {}

    def mask(self, look: Look) -> Image.Image:
        if look not in self._masks:
            self._masks[look] = (
                posed(self.mask(Look(look.family, Pose.UPRIGHT)), look.pose)
                if look.pose
                else self._draw(look.family)
            )
        return self._masks[look]

    def _draw(self, family: str) -> Image.Image:
        char, side = family[0], min(self.cell * self._samples, _MOST_SAMPLES)
        if char == " ":
            return Image.new("L", (self.cell, self.cell))
        symmetries = {pose for pose in POSES[1:] if family[pose] == char}
        size = self.cell + 2 * (self.cell // 10 + 1 if char in DIAGONALS else 0)
        if char in SHAPES:
            pen = Pen(side, math.ceil((size - self.cell) / 2 * side / self.cell))
            SHAPES[char](pen)
            mask = pen.mask
        else:
            if len(set(family) - {" "}) == 1:
                symmetries |= self.font.symmetries(char)
            centred = family[Pose.FLIP_Y] != " " or Pose.FLIP_Y in symmetries
            mask = _folded(self.font.letter(char, side, centred), symmetries)
        if side == self.cell * self._samples:
            mask = mask.reduce(self._samples)
        else:
            spare = max(mask.width - size * side / self.cell, 0) / 2
            box = (spare, spare, mask.width - spare, mask.width - spare)
            mask = mask.resize((size, size), Image.Resampling.BILINEAR, box)
        merged = mask
        for pose in symmetries:
            merged = ImageChops.lighter(merged, posed(mask, pose))
        return merged


def _folded(mask: Image.Image, symmetries: set[Pose]) -> Image.Image:
    """Mirror one half onto the other. Merging the two would thicken the strokes."""
    side, half = mask.width, mask.width // 2
    if Pose.FLIP_X in symmetries:
        mask.paste(posed(mask.crop((0, 0, half, side)), Pose.FLIP_X), (half, 0))
    if Pose.FLIP_Y in symmetries:
        mask.paste(posed(mask.crop((0, half, side, side)), Pose.FLIP_Y), (0, 0))
    return mask
