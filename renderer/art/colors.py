"""Palettes, colours, and which ink a character takes."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from renderer.art.catalogue import role_of
from renderer.art.characters import composed
from renderer.errors import DesignError, expect, key_name, quote, unknown

RGB = tuple[int, int, int]


class Palette(NamedTuple):
    ground: str
    grout: str
    letter: str
    line: str
    solid: str
    accent: str


ROLES = Palette._fields
INK_ROLES = ("letter", "line", "solid", "accent")
PALETTES = {
    "lisbon": Palette("#f6f0e1", "#a39c8e", "#b5482a", "#1f7473", "#1e3f6e", "#d29a22"),
    "delft": Palette("#f5f4ee", "#a9aeb3", "#2f5fa8", "#4d7fbd", "#16326b", "#7ba3cf"),
    "terracotta": Palette("#f2e4cf", "#a8977f", "#7c3420", "#4a3a30", "#bb5a36", "#cf9543"),
    "victorian": Palette("#e8d9b5", "#7d7468", "#8e2f23", "#3f5d6b", "#26221f", "#b9822f"),
    "marrakesh": Palette("#f3ecd9", "#a69e88", "#a63d2a", "#22302c", "#17705a", "#d6992b"),
    "havana": Palette("#f7ecdd", "#ab9f90", "#c9564b", "#27535c", "#3b9391", "#e0a040"),
    "majolica": Palette("#fbf6e6", "#b0a891", "#c65a1e", "#3f7d46", "#1d4f9c", "#e0a816"),
    "sage": Palette("#eeebdf", "#a3a495", "#a5644c", "#3d4f45", "#76907a", "#bf9b52"),
    "charcoal": Palette("#f1efea", "#a09e99", "#55585c", "#74777b", "#232528", "#a8825a"),
    "midnight": Palette("#16233d", "#66708a", "#e5906c", "#d9b45b", "#ece6d4", "#5fb0ad"),
}
DEFAULT_PALETTE = "lisbon"


def parse_color(text: str, other_names: Collection[str] = ()) -> RGB:
    """`other_names` may be suggested in place of a name that is unknown."""
    typed = str(text).strip()
    text = "".join(str(text).split())
    if re.fullmatch("#[0-9a-fA-F]{6}", text):
        red, green, blue = bytes.fromhex(text[1:])
        return red, green, blue
    from PIL import ImageColor  # late: a palette's own colours never need Pillow

    try:
        red, green, blue = ImageColor.getrgb(text)[:3]
    except ValueError:
        is_word = text.isalpha() or (other_names and not re.search("[#(]", text))
        if is_word and not re.fullmatch("[0-9a-fA-F]{6}", text):
            raise unknown("colour", typed, [*ROLES, *ImageColor.colormap, *other_names]) from None
        raise DesignError(
            f"{quote(text)} is not a colour; write a name or #rrggbb, with the #"
        ) from None
    if not all(0 <= level <= 255 for level in (red, green, blue)):
        raise DesignError(f"{quote(text)} is not a colour; each level runs from 0 to 255")
    return red, green, blue


def expect_color(text: str | None, argument: str) -> None:
    """Refuse what is not even text. Whether it names a colour depends on the design's pigments."""
    if text is not None:
        expect(text, str, argument)


def mixed(ink: RGB, beneath: RGB, share: float) -> RGB:
    red, green, blue = (round(b + (a - b) * share) for a, b in zip(ink, beneath, strict=True))
    return red, green, blue


def show_color(color: RGB) -> str:
    return "#" + bytes(color).hex()


def characters_of(key: str) -> str:
    """The characters that a key of `inks` lists; none, if it names a role."""
    return "" if key.lower() in INK_ROLES else composed(key)


@dataclass(frozen=True, kw_only=True)
class Inks:
    """Each is a colour or a palette's role. A key of `inks` is a role, or lists characters."""

    ink: str | None = None
    inks: Mapping[str, str] = field(default_factory=dict, hash=False)

    def __post_init__(self) -> None:
        expect(self.inks, Mapping, "inks")
        object.__setattr__(self, "inks", dict(self.inks))
        expect_color(self.ink, "ink")
        for key, color in self.inks.items():
            expect(key, str, "inks")
            if key.lower() in ("ground", "grout"):
                raise DesignError(f"{key} is not an ink; give its colour beside inks", key="inks")
            expect(color, str, f"inks.{key_name(key)}")

    def ink_of(self, char: str) -> str | None:
        # The shortest key wins, so one character can be an exception to its group.
        keys = [key for key in self.inks if char in characters_of(key)]
        keys = keys or [key for key in self.inks if key.lower() == role_of(char)]
        return self.inks[min(keys, key=len)] if keys else self.ink
