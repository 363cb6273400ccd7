"""Boxes of whole pixels, and the parts of pictures that lie in them."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from PIL import Image

from renderer.art.pose import Pose

Box = tuple[int, int, int, int]  # left, top, right and bottom
Size = tuple[int, int]

_BLOCK = 512  # pixels a side: a row of blocks across the largest tile then takes under 50 MB
_TRANSPOSES = {
    Pose.FLIP_X: Image.Transpose.FLIP_LEFT_RIGHT,
    Pose.FLIP_Y: Image.Transpose.FLIP_TOP_BOTTOM,
    Pose.HALF_TURN: Image.Transpose.ROTATE_180,
    Pose.DIAGONAL: Image.Transpose.TRANSPOSE,
    Pose.TURN_RIGHT: Image.Transpose.ROTATE_270,
    Pose.TURN_LEFT: Image.Transpose.ROTATE_90,
    Pose.ANTIDIAGONAL: Image.Transpose.TRANSVERSE,
}


def size_of(box: Box) -> Size:
    left, top, right, bottom = box
    return right - left, bottom - top


def moved(box: Box, across: int, down: int) -> Box:
    left, top, right, bottom = box
    return left + across, top + down, right + across, bottom + down


def grown(box: Box, spare: int) -> Box:
    left, top, right, bottom = box
    return left - spare, top - spare, right + spare, bottom + spare


def posed(image: Image.Image, pose: Pose) -> Image.Image:
    return image.transpose(_TRANSPOSES[pose]) if pose else image


def cut(image: Image.Image, box: Box) -> Image.Image:
    """Crop a picture. Pillow's own crop takes any large part for a decompression bomb."""
    part = Image.new(image.mode, size_of(box))
    part.paste(image, (-box[0], -box[1]))
    return part


def before_pose(box: Box, pose: Pose, size: Size) -> Box:
    """Find where a part of a posed picture of `size` was in the unposed one."""
    width, height = size
    across, down = pose.fit(width, height)
    back = pose.inverse
    x0, y0 = back.move(2 * box[0] - width, 2 * box[1] - height)
    x1, y1 = back.move(2 * box[2] - width, 2 * box[3] - height)
    left, right = sorted((x0 + across, x1 + across))
    top, bottom = sorted((y0 + down, y1 + down))
    return left // 2, top // 2, right // 2, bottom // 2


def blocks_of(size: Size, window: Box) -> Iterator[Box]:
    """Yield the blocks of a picture that reach into a window.

    The filler rounds differently where it clips. So pictures are drawn in blocks that are the same
    for every window, and each pixel has one value however it is asked for.
    """
    left, top, right, bottom = window
    for y0, y1 in _spans(size[1]):
        if y0 < bottom and y1 > top:
            for x0, x1 in _spans(size[0]):
                if x0 < right and x1 > left:
                    yield x0, y0, x1, y1


@lru_cache(maxsize=64)
def _spans(length: int) -> list[tuple[int, int]]:
    """Divide a length from its middle outwards, so that any pose takes a block onto a block."""
    before = range((length - _BLOCK) // 2, 0, -_BLOCK)
    after = [length - edge for edge in before]
    return list(pairwise([0, *reversed(before), *after, length]))
