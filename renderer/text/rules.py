"""The mirror rules: which characters take a pose, and how a posed character is spelt."""

from dataclasses import dataclass
from typing import NamedTuple

from renderer.art.catalogue import family_of
from renderer.art.pose import POSES, Pose

# Text only: these read as each other's quarter turn, but the font draws them differently.
_QUARTER_TURNS = {"-": "|", "|": "-", "^": ">", ">": "v", "v": "<", "<": "^"}


class Look(NamedTuple):
    """What a cell shows: the first character of `family`, in `pose`."""

    family: str
    pose: Pose

    @property
    def symmetries(self) -> list[Pose]:
        """The poses that leave the family's first character unchanged."""
        return [pose for pose in POSES if self.family[pose] == self.family[0]]

    def posed(self, pose: Pose) -> "Look":
        """Looks that show the same come out equal."""
        return Look(self.family, min(same.then(self.pose).then(pose) for same in self.symmetries))


@dataclass(frozen=True)
class Rules:
    mirrored_ascii: str | None  # None mirrors every character
    loose_families: tuple[str, ...] = ()
    shares_axes: bool = False

    def mirrors(self, char: str) -> bool:
        """Whether `char` is flipped in a mirror, rather than repeated as it is."""
        if self.mirrored_ascii is None:
            return True
        return char in self.mirrored_ascii if char.isascii() else bool(family_of(char))

    def look(self, char: str, pose: Pose = Pose.UPRIGHT) -> Look:
        loose = next((family for family in self.loose_families if char in family), None)
        family = (loose or family_of(char) or char).ljust(8)
        return Look(family, POSES[family.index(char)].then(pose))

    def spell(self, char: str, pose: Pose) -> str:
        """The character that best stands for `char` in `pose`."""
        family, seen = self.look(char, pose)
        if family[seen] != " ":
            return family[seen]
        if not pose & Pose.DIAGONAL:  # either flip alone is nearer than none
            halfway = (
                self.look(char, flip).pose for flip in (Pose.FLIP_X, Pose.FLIP_Y) if pose & flip
            )
            return next((family[seen] for seen in halfway if family[seen] != " "), char)
        before_the_turn = self.spell(char, pose.then(Pose.TURN_LEFT))
        return _QUARTER_TURNS.get(before_the_turn, before_the_turn)


RULES = {
    "bdpq": Rules("bdpq/\\"),
    "classic": Rules("(){}[]<>/\\^vAVwmWMun", ("VVAA", "wwmm", "WWMM", "uunn"), shares_axes=True),
    "exact": Rules(None, ("WWMM",)),
}
