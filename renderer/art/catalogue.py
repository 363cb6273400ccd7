"""Every character that is drawn as geometry: its outline, its mirror family and its colour role.

Pictures, SVG, PDF and edge matching all read this, so they cannot disagree. A family spells its
first character in each Pose, in order, with a space where no character looks like that.
"""

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import NamedTuple, Protocol

from renderer.art import figures, lines, mosaics
from renderer.art.characters import Kind, kind_of
from renderer.art.outline import Outline
from renderer.art.partners import partners
from renderer.art.pose import POSES, Pose
from renderer.art.squares import Squares

DEFAULT_WEIGHT = 0.125  # of a line, in cells


class Glyph(NamedTuple):
    family: str
    role: str
    draw: figures.Draw  # the family's first character
    share: float = 1  # how much of its ink a tint shows
    diagonals: lines.Diagonals | None = None  # these overshoot their cell
    is_flat: bool = False  # the same all over, so that stretching changes nothing


class _Scheme(Protocol):
    """A description that can be posed, so that its family need not be listed."""

    def posed(self, pose: Pose) -> "_Scheme": ...
    def outline(self, width: float, height: float, weight: float) -> Outline: ...


_FULL = Squares.of("#")
_RISING = lines.Diagonals.of((-1 + 1j, 1 - 1j))
_TRIANGLES = mosaics.triangles()
_POINTERS = Glyph("▲▲▼▼◄►◄►", "solid", _TRIANGLES["▲"].outline)  # another way to type ◀ and ▶
_LISTED = (
    Glyph("/\\\\//\\\\/", "line", _RISING.outline, diagonals=_RISING),
    Glyph("◜◝◟◞◜◝◟◞", "line", figures.quarter_ring),
    Glyph("◴◷◵◶◴◷◵◶", "solid", figures.quarter_disc),
    Glyph("◖◗◖◗⯊⯊⯋⯋", "solid", figures.half_disc),
    Glyph("#" * 8, "solid", figures.hash_sign),
    Glyph("█" * 8, "solid", _FULL.outline, is_flat=True),
    Glyph("▓" * 8, "solid", _FULL.outline, 0.75, is_flat=True),
    Glyph("▒" * 8, "solid", _FULL.outline, 0.5, is_flat=True),
    Glyph("░" * 8, "solid", _FULL.outline, 0.25, is_flat=True),
    Glyph("🮜🮝🮟🮞🮜🮝🮟🮞", "solid", _TRIANGLES["◤"].outline, 0.5),
    Glyph("🮌🮍🮌🮍🮎🮎🮏🮏", "solid", Squares.of("# ").outline, 0.5),
    Glyph("\u2800" * 8, "solid", Squares.of(" ").outline, is_flat=True),
    Glyph("●" * 8, "accent", figures.disc),
    Glyph("○" * 8, "accent", figures.ring),
    Glyph("◆" * 8, "accent", figures.diamond),
    Glyph("◇" * 8, "accent", figures.hollow_diamond),
    Glyph("■" * 8, "accent", figures.square),
    Glyph("□" * 8, "accent", figures.hollow_square),
)
# Each is worked out only when a character at or past its first code point is asked for.
_SCHEMES: tuple[tuple[int, str, Callable[[], Mapping[str, _Scheme]]], ...] = (
    (0x2580, "solid", lambda: {**mosaics.blocks(), **_TRIANGLES}),
    (0x2500, "line", lines.lines),
    (0x2800, "solid", mosaics.braille),
    (0x1CD00, "solid", lambda: {**mosaics.fine_blocks(), **mosaics.wedges()}),
    (0x1FBA0, "line", lines.diamond_sides),
)


@cache
def _scheme(index: int) -> tuple[Mapping[str, _Scheme], dict[_Scheme, str]]:
    shapes = _SCHEMES[index][2]()
    return shapes, {shape: char for char, shape in shapes.items()}


@cache
def glyph_of(char: str) -> Glyph | None:
    """None for a character that comes from the font."""
    if char in _POINTERS.family[4:]:
        return _POINTERS
    for shape in _LISTED if char != " " else ():
        if char in shape.family:
            return shape
    for index, (first_code, role, _) in enumerate(_SCHEMES):
        if ord(char) >= first_code and char in _scheme(index)[0]:
            shapes, spelling = _scheme(index)
            first = shapes[min(spelling.get(shapes[char].posed(pose), char) for pose in POSES)]
            family = "".join(spelling.get(first.posed(pose), " ") for pose in POSES)
            diagonals = first if isinstance(first, lines.Diagonals) else None
            return Glyph(family, role, first.outline, diagonals=diagonals)
    return None


def drawn_characters() -> Iterator[str]:
    listed = "".join(shape.family for shape in (*_LISTED, _POINTERS)).replace(" ", "")
    schemed = "".join("".join(_scheme(index)[0]) for index in range(len(_SCHEMES)))
    return iter(dict.fromkeys(listed + schemed))


def family_of(char: str) -> str | None:
    shape = glyph_of(char)
    return shape.family if shape else partners(char)


def role_of(char: str) -> str:
    if shape := glyph_of(char):
        return shape.role
    if kind_of(char) is Kind.LETTER:
        return "letter"
    return "line" if char in "-|_=+()[]{}<>^~" else "accent"
