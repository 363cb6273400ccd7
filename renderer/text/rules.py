"""The mirror rules: which characters take a pose, and how a posed character is spelt."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

from renderer.errors import choose
from renderer.text.drawing import BLOCKS, LINES, Block, Lines
from renderer.text.pose import POSES, Pose

# A family spells its first character in each Pose, in order. A space, or the end of the
# string, stands where no character looks like that.
_FAMILIES = (
    *("bdpq", "/\\\\//\\\\/", "()()", "[][]", "{}{}", "<><>", "vv^^"),
    *("╱╲╲╱╱╲╲╱", "◤◥◣◢◤◥◣◢", "◸◹◺◿◸◹◺◿", "◴◷◵◶◴◷◵◶", "◜◝◟◞◜◝◟◞", "◰◳◱◲◰◳◱◲"),
    *("▲▲▼▼◀▶◀▶", "△△▽▽◁▷◁▷", "▴▴▾▾◂▸◂▸", "▵▵▿▿◃▹◃▹", "◄►◄►", "◅▻◅▻"),
    *("◖◗◖◗⯊⯊⯋⯋", "◐◑◐◑◓◓◒◒", "◧◨◧◨", "◠◠◡◡"),
    *("↑↑↓↓←→←→", "↖↗↙↘↖↗↙↘", "↔↔↔↔↕↕↕↕", "⇑⇑⇓⇓⇐⇒⇐⇒", "⌜⌝⌞⌟⌜⌝⌞⌟"),
    *("‹›‹›", "«»«»", "∩∩∪∪⊂⊃⊂⊃", "∧∧∨∨"),
    *(char * 8 for char in "╳#●○◆◇■□░▒▓"),
    # Symmetric to the eye. The rasterizer makes them so to the pixel.
    *(char * 4 for char in "oO08xXHI+*=:.-|"),
    *(char * 2 for char in "AMTUVWYw!_'\""),
    *(f"{char} {char}" for char in "BCDEKc3"),
)

# Text only: these read as each other's quarter turn, but the font draws them differently.
_QUARTER_TURNS = {"-": "|", "|": "-", "^": ">", ">": "v", "v": "<", "<": "^"}


def _drawn_families(shapes: Mapping[str, Lines] | Mapping[str, Block]) -> Iterator[str]:
    spelling: dict[Lines | Block, str] = {shape: char for char, shape in shapes.items()}
    seen = ""
    for char, shape in shapes.items():
        if char not in seen:
            family = "".join(spelling[shape.posed(pose)] for pose in POSES)
            seen += family
            yield family


def _members(*families: str) -> dict[str, str]:
    return {char: family.ljust(8) for family in families for char in family if char != " "}


@cache
def _true_families() -> dict[str, str]:
    return _members(*_FAMILIES, *_drawn_families(LINES), *_drawn_families(BLOCKS))


class Look(NamedTuple):
    """What a cell shows: the first character of `family`, in `pose`."""

    family: str
    pose: Pose


@dataclass(frozen=True)
class Rules:
    name: str
    mirrored_ascii: str | None  # None mirrors every character
    loose_families: tuple[str, ...] = ()
    shares_axes: bool = False

    @staticmethod
    def named(name: str) -> "Rules":
        return RULES[choose("rules", name, RULES)]

    @cached_property
    def _families(self) -> dict[str, str]:
        return _true_families() | _members(*self.loose_families)

    def mirrors(self, char: str) -> bool:
        """Whether `char` is flipped in a mirror, rather than repeated as it is."""
        if self.mirrored_ascii is None:
            return True
        return char in (self.mirrored_ascii if char.isascii() else self._families)

    def look(self, char: str, pose: Pose) -> Look:
        family = self._families.get(char) or char.ljust(8)
        return Look(family, POSES[family.index(char)].then(pose))

    def spell(self, char: str, pose: Pose) -> str:
        """The character that best stands for `char` in `pose`."""
        family, seen = self.look(char, pose)
        if family[seen] != " ":
            return family[seen]
        if not pose & Pose.DIAGONAL:
            return char
        before_the_turn = self.spell(char, pose.then(Pose.TURN_LEFT))
        return _QUARTER_TURNS.get(before_the_turn, before_the_turn)


RULES = {
    "bdpq": Rules("bdpq", "bdpq/\\"),
    "classic": Rules(
        "classic", "(){}[]<>/\\^vAVwmWMun", ("VVAA", "wwmm", "WWMM", "uunn"), shares_axes=True
    ),
    "exact": Rules("exact", None, ("WWMM",)),
}
