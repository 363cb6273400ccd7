"""The mirror families of characters that come from the font.

Each spells its first character in every Pose, in order. A middle dot, or the end of the word,
stands where no character looks like that. A character in two families belongs to the first.
"""

from collections.abc import Iterator
from functools import cache
from itertools import product

from renderer.art.pose import POSES

_ASCII = [
    *("bdpq", "()()", "[][]", "{}{}", "<><>", "vv^^"),
    # Symmetric to the eye. The rasterizer makes them so to the pixel.
    *(char * 4 for char in "oO08xXHI+*=:.-|"),
    *(char * 2 for char in "AMTUVWYw!_'\""),
    *(f"{char}·{char}" for char in "BCDEKc3"),
]
_SHAPES = """
    ◸◹◺◿◸◹◺◿ ◰◳◱◲◰◳◱◲ △△▽▽◁▷◁▷ ▴▴▾▾◂▸◂▸ ▵▵▿▿◃▹◃▹ ◅▻◅▻ ◐◑◐◑◓◓◒◒ ◧◨◧◨⬒⬒⬓⬓ ◠◠◡◡ ◚◚◛◛
    ▧▨▨▧▧▨▨▧ ▤▤▤▤▥▥▥▥ ▬▬▬▬▮▮▮▮ ▭▭▭▭▯▯▯▯ ◩⬔⬕◪◩⬔⬕◪ ◭◮⧨⧩ ⬖⬗⬖⬗⬘⬘⬙⬙ ⬬⬬⬬⬬⬮⬮⬮⬮ ⬭⬭⬭⬭⬯⬯⬯⬯
    ⬢⬢⬢⬢⬣⬣⬣⬣ ⧄⧅⧅⧄⧄⧅⧅⧄ ⧑⧒⧑⧒ ⧔⧕⧔⧕ ⧏⧐⧏⧐ ⧀⧁⧀⧁ ⊲⊳⊲⊳ ⊴⊵ ⏴⏵⏴⏵⏶⏶⏷⏷ ⏭⏮⏭⏮ ⯅⯅⯆⯆⯇⯈⯇⯈ ⯨⯩ ⯪⯫
    🞀🞂🞀🞂🞁🞁🞃🞃 ☚☛ ☜☞···☝☟ ❏·❐ ❑·❒ ⟢⟣⟢⟣ ⟤⟥⟤⟥ ⌦⌫⌦⌫ ⦦·⦧ ⦨⦩⦪⦫ ⦬⦭⦮⦯ 🯇🯈
"""
_LINES = """
    ⎸⎹⎸⎹ ⎺⎺⎽⎽ ⎻⎻⎼⎼ ⎾⏋⎿⏌ ⏁⏁⏂⏂ ⏄⏄⏅⏅ ⏇·⏈ ⏉⏉⏊⏊ ⟘⟘⟙⟙ ⟝⟞⟝⟞ ⌃⌃⌄⌄ ⧘⧙ ⧚⧛
"""
# Symbols for Legacy Computing and its supplement, by code point, since few fonts show them.
_MOSAICS = """
    1FB91 1FB91 1FB92 1FB92 ----- 1FB94 ----- 1FB94
    1FB98 1FB99 1FB99 1FB98 1FB98 1FB99 1FB99 1FB98
    1FBD2 1FBD1 1FBD0 1FBD3 1FBD4 1FBD6 1FBD7 1FBD5
    1FBEF 1FBEC 1FBED 1FBEE 1FBEF 1FBEC 1FBED 1FBEE
    1CC1B ----- 1CC1C
    1CC1D ----- 1CC1E
    1CC1F 1CC20 1CC20 1CC1F 1CC1F 1CC20 1CC20 1CC1F
    1CC86 1CC87
    1CE03 1CE03 1CE04 1CE04
    1CE09 1CE09 1CE0A 1CE0A
    1CE0B 1CE0C 1CE0B 1CE0C
    1CE0D 1CE0E 1CE0D 1CE0E
    1CE10 1CE11 1CE10 1CE11
    1CE13 1CE13 1CE14 1CE14
    1CE18 1CE16 1CE19 1CE17
    1CEA7 1CEAC 1CEA4 1CEAF
    1CEA9 1CEAA 1CEA2 1CEA1 1CEA6 1CEAD 1CEA5 1CEAE
"""
_BRACKETS = """
    ‹›‹› «»«» ∩∩∪∪⊂⊃⊂⊃ ∧∧∨∨ ⊏⊐⊏⊐⊓⊓⊔⊔ ⊢⊣⊢⊣⊤⊤⊥⊥ ⌜⌝⌞⌟⌜⌝⌞⌟ ⌌⌍⌎⌏⌌⌍⌎⌏ ⌈⌉⌊⌋ ⎛⎞⎝⎠ ⎜⎟⎜⎟ ⎡⎤⎣⎦ ⎢⎥⎢⎥ ⎧⎫⎩⎭ ⎨⎬⎨⎬
    ❨❩❨❩ ❪❫❪❫ ❬❭❬❭ ❮❯❮❯ ❰❱❰❱ ❲❳❲❳ ❴❵❴❵ ⟦⟧⟦⟧ ⟨⟩⟨⟩ ⟪⟫⟪⟫ ⟬⟭⟬⟭ ⟮⟯⟮⟯
    ⎰⎱⎱⎰ ⎴⎴⎵⎵ ⏜⏜⏝⏝ ⏞⏞⏟⏟ ⏠⏠⏡⏡ ⟅⟆ ⦃⦄⦃⦄ ⦅⦆⦅⦆ ⦇⦈⦇⦈ ⦉⦊⦉⦊ ⦋⦌ ⦍⦐⦏⦎ ⦑⦒⦑⦒ ⦗⦘⦗⦘ ⧼⧽⧼⧽
"""
_ARROWS = """
    ↑↑↓↓←→←→ ↖↗↙↘↖↗↙↘ ↔↔↔↔↕↕↕↕ ⇑⇑⇓⇓⇐⇒⇐⇒ ⇖⇗⇙⇘⇖⇗⇙⇘ ⇔⇔⇔⇔⇕⇕⇕⇕ ↚↛ ⇍⇏ ↜↝ ⇜⇝ ↞↠↞↠↟↟↡↡ ↢↣↢↣
    ↤↦↤↦↥↥↧↧ ↩↪ ↫↬ ↰↱↲↳⬑⬏⬐⬎ ↴····↵ ↶↷ ↺↻ ↼⇀↽⇁↿↾⇃⇂ ⇄⇆⇆⇄⇵⇅⇅⇵ ⇇⇉⇇⇉⇈⇈⇊⇊ ⇋⇌⇌⇋⥮⥯⥯⥮ ⇚⇛⇚⇛⤊⤊⤋⤋
    ⇞⇞⇟⇟ ⇠⇢⇠⇢⇡⇡⇣⇣ ⇤⇥⇤⇥⤒⤒⤓⤓ ⇦⇨⇦⇨⇧⇧⇩⇩ ⇱··⇲⇱··⇲ ⇳⇳⇳⇳⬄⬄⬄⬄ ⇴⬰⇴⬰ ⇶⬱⇶⬱ ⇷⇸⇷⇸ ⇺⇻⇺⇻ ⇽⇾⇽⇾
    ⍅⍆⍅⍆⍏⍏⍖⍖ ⍇⍈⍇⍈ ⍐⍐⍗⍗ ⍌⍌⍓⍓ ⍎⍎⍕⍕ ➘·➚ ➢·➣ ➥·➦ ➭·➮ ➯·➱ ➴·➶ ➷·➹
    ⟰⟰⟱⟱⭅⭆⭅⭆ ⟲⟳ ⟴⬲⟴⬲ ⟵⟶⟵⟶ ⟸⟹⟸⟹ ⟻⟼⟻⟼ ⟽⟾⟽⟾ ⟿⬳
    ⤀⬴⤀⬴ ⤁⬵⤁⬵ ⤂⤃⤂⤃ ⤅⬶⤅⬶ ⤆⤇⤆⤇ ⤈⤈⤉⤉ ⤌⤍⤌⤍ ⤎⤏⤎⤏ ⤐⬷⤐⬷ ⤑⬸⤑⬸ ⤔⬹⤔⬹ ⤕⬺⤕⬺ ⤖⬻⤖⬻ ⤗⬼⤗⬼ ⤘⬽⤘⬽
    ⤙⤚⤙⤚ ⤛⤜⤛⤜ ⤝⤞⤝⤞ ⤟⤠⤟⤠ ⤡⤢⤢⤡⤡⤢⤢⤡ ⤣⤤⤦⤥ ⤧⤧⤩⤩⤪⤨⤪⤨ ⤫⤬ ⤭·⤮···⤱⤲ ⤯·⤰ ⤳⬿ ⤴·⤵·⤶⤷ ⤸⤹ ⤺··⤻ ⤾⤿
    ⥀⥁ ⥂⥃ ⥅⥆ ⥇⬾⥇⬾ ⥊⥋⥋⥊⥍⥌⥌⥍ ⥎⥎⥐⥐⥑⥏⥑⥏ ⥒⥓⥖⥗⥘⥔⥙⥕ ⥚⥛⥞⥟⥠⥜⥡⥝ ⥢⥤⥢⥤⥣⥣⥥⥥ ⥦⥨ ⥧⥩ ⥪⥬⥫⥭ ⥱⭀ ⥲⭉
    ⥳⥴ ⥵⭊ ⥶⥸ ⥷⭃ ⥹⥻ ⥺⭄ ⥼⥽⥼⥽⥾⥾⥿⥿ ⭁⭇ ⭂⭈ ⭋⭌
    ⬁⬀⬃⬂⬁⬀⬃⬂ ⬉⬈⬋⬊⬉⬈⬋⬊ ⬅➡⬅➡⬆⬆⬇⬇ ⮕⬅⮕⬅⬇⬇⬆⬆ ⬌⬌⬌⬌⬍⬍⬍⬍ ⭤⭤⭤⭤⭥⭥⭥⭥ ⭮⭯ ⮀⮂⮂⮀⮁⮃⮃⮁ ⮌··⮎·⮍⮏ ⮐⮑ ⮒⮓
    ⮘⮚···⮙⮛ ⮠⮡⮢⮣⮥⮤⮧⮦ ⮨⮩⮪⮫⮭⮬⮯⮮ ⮰⮱⮲⮳⮵⮴⮷⮶ 🡘🡘🡘🡘🡙🡙🡙🡙 🢠🢡🢢🢣 🢤🢥🢤🢥 🢦🢧🢦🢧 🢨🢩 🢪🢫 🮵🮶 🮷·🮸
    🣀🣁
"""
# Unicode lists these in fours, clockwise: from the left, the top or the top left.
_FROM_THE_LEFT = (0x2B60, 0x2B6A, 0x2B70, 0x2B7A, 0x2B84, 0x2B88, 0x2B9C, 0x2BEC, 0x1F850, 0x1F8B4)
_FROM_THE_LEFT_RUNS = (
    (0x1F800, 0x1F80C, 4),
    (0x1F810, 0x1F848, 4),
    (0x1F860, 0x1F888, 8),
    (0x1F890, 0x1F89C, 4),
)
_SHAPES_FROM_THE_LEFT = (0x1CC6B, 0x1CC78, 0x1CC80)
_FROM_THE_TOP = (0x1FBD8, 0x1FBDC, 0x1FBE0, 0x1FBE8)
_FROM_THE_TOP_LEFT = (0x2B66, 0x2B76, 0x1F854, *range(0x1F864, 0x1F888, 8), 0x1F8B8)
# It lists these row by row, as the parts of a 4x4 square: pieces of circles, and sixteenths.
_FOUR_BY_FOUR = (0x1CC30, 0x1CE90)


def _listed_in_fours() -> Iterator[str]:
    runs = (first for run in _FROM_THE_LEFT_RUNS for first in range(*run))
    orders = {
        "02021133": (*_FROM_THE_LEFT, *runs, *_SHAPES_FROM_THE_LEFT),
        "00223131": _FROM_THE_TOP,
        "01320132": _FROM_THE_TOP_LEFT,
    }
    for order, firsts in orders.items():
        yield from ("".join(chr(first + int(step)) for step in order) for first in firsts)


def _parts_of_squares() -> Iterator[str]:
    offsets = (-3, -1, 1, 3)  # from the square's centre, in half parts
    places = [(x, y) for y, x in product(offsets, offsets)]
    for first, place in product(_FOUR_BY_FOUR, places):
        yield "".join(chr(first + places.index(pose.move(*place))) for pose in POSES)


def _beyond_ascii() -> Iterator[str]:
    yield from (_SHAPES + _LINES + _BRACKETS + _ARROWS).split()
    for line in _MOSAICS.strip().splitlines():
        yield "".join("·" if code == "-----" else chr(int(code, 16)) for code in line.split())
    yield from _listed_in_fours()
    yield from _parts_of_squares()


@cache
def _families(is_ascii: bool) -> dict[str, str]:
    listed = _ASCII if is_ascii else list(_beyond_ascii())
    families = (family.replace("·", " ").ljust(8) for family in reversed(listed))
    return {char: family for family in families for char in family if char != " "}


def partners(char: str) -> str | None:
    return _families(char.isascii()).get(char)
