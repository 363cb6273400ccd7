"""The mirror families of characters that come from the font.

Each spells its first character in every Pose, in order. A middle dot, or the end of the word,
stands where no character looks like that. A character in two families belongs to the first.
"""

from collections.abc import Iterator
from functools import cache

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
    🞀🞂🞀🞂🞁🞁🞃🞃 ☚☛ ☜☞···☝☟
"""
_BRACKETS = """
    ‹›‹› «»«» ∩∩∪∪⊂⊃⊂⊃ ∧∧∨∨ ⊏⊐⊏⊐⊓⊓⊔⊔ ⊢⊣⊢⊣⊤⊤⊥⊥ ⌜⌝⌞⌟⌜⌝⌞⌟ ⌌⌍⌎⌏⌌⌍⌎⌏ ⌈⌉⌊⌋ ⎛⎞⎝⎠ ⎜⎟⎜⎟ ⎡⎤⎣⎦ ⎢⎥⎢⎥ ⎧⎫⎩⎭ ⎨⎬⎨⎬
    ❨❩❨❩ ❪❫❪❫ ❬❭❬❭ ❮❯❮❯ ❰❱❰❱ ❲❳❲❳ ❴❵❴❵ ⟦⟧⟦⟧ ⟨⟩⟨⟩ ⟪⟫⟪⟫ ⟬⟭⟬⟭ ⟮⟯⟮⟯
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
"""
# Unicode lists these arrows in fours, clockwise: from the left, or from the top left.
_FROM_THE_LEFT = (0x2B60, 0x2B6A, 0x2B70, 0x2B7A, 0x2B84, 0x2B88, 0x2B9C, 0x2BEC, 0x1F850, 0x1F8B4)
_FROM_THE_LEFT_RUNS = (
    (0x1F800, 0x1F80C, 4),
    (0x1F810, 0x1F848, 4),
    (0x1F860, 0x1F888, 8),
    (0x1F890, 0x1F89C, 4),
)
_FROM_THE_TOP_LEFT = (0x2B66, 0x2B76, 0x1F854, *range(0x1F864, 0x1F888, 8), 0x1F8B8)


def _arrows_in_fours() -> Iterator[str]:
    runs = (first for run in _FROM_THE_LEFT_RUNS for first in range(*run))
    for firsts, order in (((*_FROM_THE_LEFT, *runs), "02021133"), (_FROM_THE_TOP_LEFT, "01320132")):
        yield from ("".join(chr(first + int(step)) for step in order) for first in firsts)


@cache
def _families(is_ascii: bool) -> dict[str, str]:
    listed = _ASCII if is_ascii else [*(_SHAPES + _BRACKETS + _ARROWS).split(), *_arrows_in_fours()]
    families = (family.replace("·", " ").ljust(8) for family in reversed(listed))
    return {char: family for family in families for char in family if char != " "}


def partners(char: str) -> str | None:
    return _families(char.isascii()).get(char)
