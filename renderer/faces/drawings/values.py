"""The values of attributes and properties: numbers, lengths, colours and transforms."""

import math
import re
from typing import NamedTuple

from fontTools.misc.transform import Transform
from tinycss2 import color4

from renderer.art.colors import RGB
from renderer.errors import DesignError, quote

_NUMBER = r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]{1,2})?"
# CSS has 96 pixels to an inch. The size of an em is librsvg's default.
_PIXELS = {"": 1, "px": 1, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4, "pt": 96 / 72, "pc": 16}
_PIXELS |= {"em": 12, "ex": 6}
_ANCHORS = {"Min": 0.0, "Mid": 0.5, "Max": 1.0}


class Paint(NamedTuple):
    rgb: RGB
    opacity: float = 1

    def faded(self, share: float) -> "Paint":
        return Paint(self.rgb, round(self.opacity * share, 3))

    def over(self, lower: "Paint") -> "Paint":
        showing = lower.opacity * (1 - self.opacity)
        opacity = self.opacity + showing
        pairs = zip(self.rgb, lower.rgb, strict=True)
        mixed = ((own * self.opacity + other * showing) / opacity for own, other in pairs)
        red, green, blue = map(round, mixed)
        return Paint((red, green, blue), round(opacity, 3))


class Frame(NamedTuple):
    """A rectangle: a viewport, a view box or a shape's bounds."""

    x: float
    y: float
    width: float
    height: float

    def showing(self, view: "Frame", aspect: str) -> Transform:
        """Return the transform that fits `view` into this, as `preserveAspectRatio` asks."""
        across = self.width / view.width
        down = self.height / view.height
        if "none" not in aspect:
            across = down = max(across, down) if "slice" in aspect else min(across, down)
        found = re.search("x(Min|Mid|Max)Y(Min|Mid|Max)", aspect)
        anchor_x, anchor_y = found.groups() if found else ("Mid", "Mid")
        left = self.x + (self.width - view.width * across) * _ANCHORS[anchor_x]
        top = self.y + (self.height - view.height * down) * _ANCHORS[anchor_y]
        return Transform(across, 0, 0, down, left, top).translate(-view.x, -view.y)


def numbers(text: str) -> list[float]:
    return [float(number) for number in re.findall(_NUMBER, text)]


def length(text: str | None, whole: float) -> float | None:
    """Read a length in pixels, or as a percentage of `whole`. Anything else is None."""
    found = re.fullmatch(rf"({_NUMBER})([a-z%]*)", (text or "").strip().lower()[:100])
    scale = found and (whole / 100 if found[2] == "%" else _PIXELS.get(found[2]))
    return None if not found or scale is None else float(found[1]) * scale


def share(text: str | None) -> float:
    """Read an opacity."""
    value = length(text, 1)
    return 1 if value is None else min(max(value, 0), 1)


def reference(text: str) -> str | None:
    """Return the address in a value such as url(#leaf)."""
    found = re.match(r"""url\(\s*+["']?([^"')]*+)["']?\s*\)""", text, re.IGNORECASE)
    return found[1].strip() if found else None


def color(text: str) -> Paint | None:
    parsed = color4.parse_color(text)
    if not isinstance(parsed, color4.Color):
        return None
    if parsed.space not in ("srgb", "hsl", "hwb"):
        raise DesignError(f"has the colour {quote(text)}, which is not RGB; save it in RGB")
    channels = (min(max(channel or 0, 0), 1) for channel in parsed.to("srgb").coordinates)
    red, green, blue = (int(255 * channel + 0.5) for channel in channels)
    return Paint((red, green, blue), parsed.alpha)


def view_box(text: str | None) -> Frame | None:
    values = numbers(text or "")
    return Frame(*values) if len(values) == 4 and min(values[2:]) > 0 else None


def transform(text: str) -> Transform:
    result = Transform()
    if text.strip() in ("", "none"):
        return result
    unreadable = DesignError(f"has the transform {quote(text)}, which cannot be read; correct it")
    *steps, rest = text.split(")")
    if rest.strip(", \t\r\n"):
        raise unreadable
    for step in steps:
        name, _, arguments = step.partition("(")
        if re.sub(rf"{_NUMBER}(?:px|deg)?|[\s,]", "", arguments):
            raise unreadable
        match name.strip(", \t\r\n"), numbers(arguments):
            case "matrix", values if len(values) == 6:
                result = result.transform(values)
            case "translate", values if len(values) in (1, 2):
                result = result.translate(*values)
            case "scale", values if len(values) in (1, 2):
                result = result.scale(*values)
            case "rotate", [degrees]:
                result = result.rotate(math.radians(degrees))
            case "rotate", [degrees, x, y]:
                result = result.translate(x, y).rotate(math.radians(degrees)).translate(-x, -y)
            case "skewX", [degrees]:
                result = result.skew(math.radians(degrees), 0)
            case "skewY", [degrees]:
                result = result.skew(0, math.radians(degrees))
            case _:
                raise unreadable
    return result
