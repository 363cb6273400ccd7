"""Finding a floor inside a margin of one colour."""

import numpy as np
from PIL import Image

from renderer.art.colors import RGB

Box = tuple[float, float, float, float]  # left, top, right and bottom, in pixels
_RIPPLE = 6  # levels by which a JPEG of quality 75 disturbs the mean of a plain row
_SLIP = 0.2  # pixels by which that can move an edge


def margin_color(image: Image.Image) -> RGB | None:
    """Return the colour of a picture's corners, if they are alike."""
    corners = [image.getpixel((x, y)) for x in (0, -1) for y in (0, -1)]
    if np.ptp(np.array(corners), axis=0).max() > _RIPPLE:
        return None
    red, green, blue = np.array(corners[0]).tolist()
    return red, green, blue


def floor_box(image: Image.Image, drawing: Image.Image, color: RGB, is_sharp: bool) -> Box | None:
    """Find where `drawing` lies in `image`, or return None if no margin is round it.

    The floor's own rim may have the margin's colour, so both are trimmed alike.
    """
    if is_sharp:
        found = _sharp_box(image, color)
        own = _sharp_box(drawing, color)
    else:
        own_sides = _contrasts_from_each_side(drawing, color)
        rises = [side[np.argmax(side > _RIPPLE)] for side in own_sides]
        found = _soft_box(_contrasts_from_each_side(image, color), rises)
        own = _soft_box(own_sides, rises)
    if not found or not own:
        return None
    zoom = np.subtract(found[2:], found[:2]) / np.subtract(own[2:], own[:2])
    start = found[:2] - zoom * own[:2]
    box = np.array([*start, *(start + zoom * drawing.size)])
    box = np.where(abs(box - box.round()) < _SLIP, box.round(), box)
    margins = np.array([*box[:2], *(image.size - box[2:])])
    if margins.min() < -1 or margins.max() <= (0 if is_sharp else 1):
        return None
    box = box.clip(0, image.size * 2)
    left, top, right, bottom = box.tolist()
    return left, top, right, bottom


def _sharp_box(image: Image.Image, color: RGB) -> Box | None:
    """Bound the pixels of any other colour."""
    is_other = [int(level != own) for own in color for level in range(256)]
    return image.point(is_other).getbbox()


def _contrasts_from_each_side(image: Image.Image, color: RGB) -> list[np.ndarray]:
    """Measure how far each column's and row's mean brightness is from the margin's."""
    grey = image.convert("L")
    plain = np.asarray(Image.new("RGB", (1, 1), color).convert("L"), int).item()
    columns = abs(np.asarray(grey.reduce((1, grey.height)), int).ravel() - plain)
    rows = abs(np.asarray(grey.reduce((grey.width, 1)), int).ravel() - plain)
    return [columns, rows, columns[::-1], rows[::-1]]


def _soft_box(sides: list[np.ndarray], rises: list[int]) -> Box | None:
    """Bound a blurred floor where, from each side, the design's own first rise is half done."""
    depths = []
    for contrasts, rise in zip(sides, rises, strict=True):
        if rise <= _RIPPLE or contrasts.max() <= rise / 2:
            return None
        index = int(np.argmax(contrasts > rise / 2))
        before = contrasts[index - 1] if index else 0
        depths.append(index - 0.5 + (rise / 2 - before) / (contrasts[index] - before))
    left, top, from_right, from_bottom = depths
    right = len(sides[0]) - from_right
    bottom = len(sides[1]) - from_bottom
    return (left, top, right, bottom) if left < right and top < bottom else None
