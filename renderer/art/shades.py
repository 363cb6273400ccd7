"""Colours as people see them: how far apart they are, their shades, and their names."""

import colorsys
import math
from collections.abc import Iterator
from functools import cache

from renderer.art.colors import RGB, mixed

_TO_XYZ = ((0.4340, 0.3762, 0.1898), (0.2126, 0.7152, 0.0722), (0.0177, 0.1095, 0.8728))  # D65 is 1
# What a visitor can filter by, each with a colour to stand for it.
FAMILIES = {
    "white": "#f7f3e8",
    "grey": "#9a9a98",
    "black": "#232323",
    "brown": "#6b4a32",
    "red": "#b5382a",
    "orange": "#d9772b",
    "yellow": "#dcab28",
    "green": "#3f7d46",
    "teal": "#2a8a88",
    "blue": "#24509c",
    "purple": "#74479a",
    "pink": "#e39aae",
}
_HUES = ((14, "red"), (32, "orange"), (68, "yellow"), (170, "green"), (196, "teal"), (255, "blue"))
_HUES_PAST_BLUE = ((315, "purple"), (345, "pink"), (360, "red"))


@cache
def _lab(color: RGB) -> tuple[float, float, float]:
    shares = (level / 255 for level in color)
    linear = [s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares]
    xyz = (sum(map(float.__mul__, row, linear)) for row in _TO_XYZ)
    x, y, z = (t ** (1 / 3) if t > 0.008856 else 7.787 * t + 16 / 116 for t in xyz)
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


def apart(first: RGB, second: RGB) -> float:
    """CIE 1976: about 2 can just be seen, and 20 is plainly another colour."""
    return math.dist(_lab(first), _lab(second))


def shades_of(color: RGB) -> Iterator[RGB]:
    """Darker and lighter by turns, the nearest first."""
    for step in range(1, 13):
        yield from (mixed(end, color, step / 14) for end in ((0, 0, 0), (255, 255, 255)))


def names_of(color: RGB) -> list[str]:
    """Its family, and then other words that people have for it."""
    hue, lightness, _ = colorsys.rgb_to_hls(*(level / 255 for level in color))
    degrees, chroma = hue * 360, (max(color) - min(color)) / 255
    if lightness > 0.8 and chroma < 0.22 and (chroma < 0.08 or 20 < degrees < 70):
        return ["white", "cream", "ivory"] if chroma > 0.05 else ["white"]
    if chroma < 0.09:
        return ["black", "charcoal"] if lightness < 0.25 else ["grey", "gray"]
    family = next(name for limit, name in _HUES + _HUES_PAST_BLUE if degrees <= limit)
    if family in ("orange", "yellow") and lightness < 0.33:
        return ["brown"]
    if family in ("red", "orange") and 8 < degrees < 26 and 0.3 < lightness < 0.55:
        return ["red" if degrees < 20 else "orange", "terracotta", "rust"]
    if family == "red" and lightness > 0.7:
        return ["pink"]
    others = {
        "yellow": ["gold", "ochre"],
        "teal": ["turquoise"],
        "blue": ["navy"] * (lightness < 0.3),
    }
    return [family, *others.get(family, [])]
