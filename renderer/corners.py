"""The four corners of a rectangle, as they are marked in a photograph."""

import math
import re
from collections.abc import Sequence

from renderer.errors import DesignError, quote

Corners = str | Sequence[Sequence[float]]

_EXAMPLE = '"40,30 980,55 960,990 25,970"'
_PAIR = re.compile(r"([-+]?[0-9.]+),([-+]?[0-9.]+)")
_LEAST_TURN = math.sin(math.radians(1))  # a corner that turns less is lost in the marking's error
_LEAST_SIDE = 8  # pixels


def parse_corners(given: Corners) -> list[complex]:
    """Read four points, typed or as pairs, that go clockwise round a shape with no dent."""
    pairs = _typed_pairs(given) if isinstance(given, str) else given
    try:
        corners = [complex(float(x), float(y)) for x, y in pairs]
    except (TypeError, ValueError, OverflowError):
        raise DesignError(f"each corner is two numbers, as in {_EXAMPLE}") from None
    if len(corners) != 4:
        raise DesignError(f"needs four corners, not {len(corners)}, as in {_EXAMPLE}")
    if not all(abs(corner) < 1e9 for corner in corners):
        raise DesignError(f"each corner is a pixel of the picture, as in {_EXAMPLE}")
    _check_order(corners)
    return corners


def check_near(corners: Sequence[complex], size: tuple[int, int], share: float) -> None:
    """Refuse a corner that is outside a picture by more than a share of the picture's size."""
    width, height = size
    for corner in corners:
        if max(abs(corner.real / width - 0.5), abs(corner.imag / height - 0.5)) > 0.5 + share:
            raise DesignError(
                f"{corner.real:g},{corner.imag:g} is outside the picture, "
                f"which is {width}x{height} pixels as it displays"
            )


def _typed_pairs(text: str) -> list[tuple[str, ...]]:
    bare = re.sub(r"[()\[\];]", " ", text.replace("−", "-"))
    pairs = []
    # Commas between the pairs are as good as spaces.
    for word in re.findall(r"[^\s,]+(?:\s*,\s*[^\s,]+)?", bare):
        found = _PAIR.fullmatch("".join(word.split()))
        if not found:
            raise DesignError(f"{quote(word)} is not a corner; write each x,y, as in {_EXAMPLE}")
        pairs.append(found.groups())
    return pairs


def _check_order(corners: Sequence[complex]) -> None:
    sides = [corners[index] - corners[index - 1] for index in range(4)]
    if min(map(abs, sides)) < _LEAST_SIDE:
        raise DesignError("two corners are at almost the same place; give each in pixels")
    bends = [sides[index] / sides[index - 1] for index in range(4)]
    turns = [bend.imag / abs(bend) for bend in bends]
    if min(map(abs, turns)) < _LEAST_TURN:
        raise DesignError("three corners lie on a line; mark the four corners of a rectangle")
    faults = {
        0: "the corners go anticlockwise",
        2: "the sides cross",
        1: "one corner lies within the others",
        3: "one corner lies within the others",
    }
    if fault := faults.get(sum(turn > 0 for turn in turns)):
        raise DesignError(f"{fault}; give them clockwise from the top left")
