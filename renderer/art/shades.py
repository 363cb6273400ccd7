"""Colours as people see them: how far apart they are, their shades, and their names."""

import math
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from renderer.art.colors import RGB, mixed, parse_color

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
# The colours of CSS, in the family where people look for each. Those that are
# all but the same as another are left out.
_CSS_NAMES = {
    "white": "white snow ivory linen beige cornsilk antiquewhite whitesmoke blanchedalmond",
    "grey": "grey silver gainsboro darkgrey dimgrey slategrey",
    "black": "black",
    "brown": "saddlebrown sienna tan burlywood wheat",
    "red": "red crimson firebrick maroon indianred tomato",
    "orange": "orange darkorange coral orangered chocolate sandybrown lightsalmon peachpuff peru "
    "navajowhite",
    "yellow": "yellow gold goldenrod darkgoldenrod khaki palegoldenrod lemonchiffon lightyellow",
    "green": "green darkgreen lime seagreen mediumseagreen darkseagreen lightgreen olive "
    "olivedrab darkolivegreen yellowgreen springgreen darkkhaki",
    "teal": "teal turquoise cyan aquamarine cadetblue lightseagreen paleturquoise darkslategrey "
    "lightcyan",
    "blue": "blue navy midnightblue royalblue steelblue dodgerblue cornflowerblue deepskyblue "
    "skyblue lightblue powderblue lightsteelblue",
    "purple": "purple indigo lavender thistle plum violet orchid magenta blueviolet mediumpurple "
    "rebeccapurple slateblue darkslateblue",
    "pink": "pink hotpink deeppink palevioletred mediumvioletred mistyrose salmon lightcoral "
    "rosybrown lavenderblush",
}
# Pigments are duller than a screen's colours, and have names of their own. Model-labelled.
_PIGMENTS = {
    "white": {"cream": "#f3e9d2", "ivory": "#f6f0e1", "buff": "#e8d9b5"},
    "grey": {"grey": "#55585c", "stone": "#a39c8e"},
    "black": {"charcoal": "#27282a"},
    "brown": {"brown": "#6b4a32", "umber": "#4a3a30", "camel": "#a8825a", "clay": "#a5644c"},
    "red": {"red": "#c9564b", "terracotta": "#b85433", "rust": "#8e3a22", "burgundy": "#6d2233"},
    "orange": {"orange": "#d9772b"},
    "yellow": {"gold": "#d9b45b", "ochre": "#c8923a", "mustard": "#dcab28"},
    "green": {"emerald": "#17705a", "sage": "#76907a", "pine": "#2f4a3a", "mint": "#c5e3cb"},
    "teal": {"petrol": "#27535c"},
    "blue": {
        "navy": "#1b3560",
        "cobalt": "#24509c",
        "slate": "#47627a",
        "ink": "#16233d",
        "ice": "#d6e6f5",
    },
    "purple": {"aubergine": "#4b2a4a", "mauve": "#96789b", "lilac": "#c3b1dc"},
    "pink": {"rose": "#e39aae", "blush": "#e8bfb5"},
}
_ALSO_CALLED = 12  # how far from a name's own colour it is still used: short of plainly another
_DARK, _LIGHT = 40, 65  # CIE lightness, either side of the middle shades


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


def lightness(color: RGB) -> float:
    """CIE lightness, from 0 to 100."""
    return _lab(color)[0]


def shades_of(color: RGB, steps: int = 12) -> Iterator[RGB]:
    """Darker and lighter by turns, the nearest first."""
    for step in range(1, steps + 1):
        yield from (mixed(end, color, step / 14) for end in ((0, 0, 0), (255, 255, 255)))


class _Named(NamedTuple):
    name: str
    family: str
    color: RGB


@cache
def _named_colors() -> list[_Named]:
    named: list[_Named] = []
    for family in FAMILIES:
        css = [(name, name) for name in _CSS_NAMES[family].split()]
        for name, written in (*css, *_PIGMENTS[family].items()):
            named.append(_Named(name, family, parse_color(written)))
    return named


def names_of(color: RGB) -> list[str]:
    """Return its family, and then other words for it, such as navy and darkblue."""
    nearest = min(_named_colors(), key=lambda named: apart(named.color, color))
    family = nearest.family
    names = [family, nearest.name]
    names += [
        named.name
        for named in _named_colors()
        if named.family == family and apart(named.color, color) < _ALSO_CALLED
    ]
    names += [name for name in FAMILIES if parse_color(name) == color]  # CSS's brown is a red
    # CSS's own shades mislead: its darkgrey is lighter than its grey.
    names = [name for name in names if not name.startswith(("dark", "light"))]
    if lightness(color) < _DARK:
        names.append(f"dark{family}")
    elif lightness(color) > _LIGHT:
        names.append(f"light{family}")
    return list(dict.fromkeys(names))
