"""What Unicode's line and block characters depict, read from their names.

Mirror partners, the rasterizer and edge matching all work from these descriptions, so they
cannot disagree.
"""

import re
import unicodedata
from typing import NamedTuple

from renderer.text.pose import Pose

NONE, LIGHT, HEAVY, DOUBLE = range(4)
SIDES = ((0, -1), (1, 0), (0, 1), (-1, 0))  # top, right, bottom, left

_WEIGHTS = {"LIGHT": LIGHT, "SINGLE": LIGHT, "HEAVY": HEAVY, "DOUBLE": DOUBLE}
_ARMS = {"UP": [0], "RIGHT": [1], "DOWN": [2], "LEFT": [3]}
_ARMS |= {"VERTICAL": [0, 2], "HORIZONTAL": [1, 3]}
_DASHES = {"DOUBLE": 2, "TRIPLE": 3, "QUADRUPLE": 4}


class Lines(NamedTuple):
    """A box-drawing character: the weight of the arm that runs to each of SIDES."""

    arms: tuple[int, ...]
    arc: bool
    dashes: int

    def posed(self, pose: Pose) -> "Lines":
        moved = {pose.move(*side): arm for side, arm in zip(SIDES, self.arms, strict=True)}
        return self._replace(arms=tuple(moved[side] for side in SIDES))


class Block(NamedTuple):
    """Filled boxes (left, top, right, bottom), in sixteenths of a cell from its centre."""

    boxes: frozenset[tuple[int, int, int, int]]

    def posed(self, pose: Pose) -> "Block":
        corners = ((*pose.move(*box[:2]), *pose.move(*box[2:])) for box in self.boxes)
        return Block(
            frozenset((min(a, c), min(b, d), max(a, c), max(b, d)) for a, b, c, d in corners)
        )


def _lines(char: str) -> Lines:
    name = unicodedata.name(char)
    dashed = re.search(r"(\w+) DASH", name)
    arms, weight = [NONE] * 4, NONE
    for part in name.replace(dashed[0] if dashed else "ARC", "").split(" AND "):
        words = part.split()
        weight = next((_WEIGHTS[word] for word in words if word in _WEIGHTS), weight)
        for word in words:
            for side in _ARMS.get(word, []):
                arms[side] = weight
    return Lines(tuple(arms), "ARC" in name, _DASHES[dashed[1]] if dashed else 0)


def _blocks() -> dict[str, Block]:
    blocks = {"█": Block(frozenset({(-8, -8, 8, 8)}))}
    by_turn = ("▁▂▃▄▅▆▇", "▏▎▍▌▋▊▉", "▔🮂🮃▀🮄🮅🮆", "▕🮇🮈▐🮉🮊🮋")
    for turns, bars in enumerate(by_turn):
        for eighths, char in enumerate(bars, 1):
            blocks[char] = Block(frozenset({(-8, 8 - 2 * eighths, 8, 8)})).posed(Pose.turn(turns))
    quadrants = {"UPPER LEFT": (-8, -8, 0, 0), "UPPER RIGHT": (0, -8, 8, 0)}
    quadrants |= {"LOWER LEFT": (-8, 0, 0, 8), "LOWER RIGHT": (0, 0, 8, 8)}
    for char in "▖▗▘▙▚▛▜▝▞▟":
        name = unicodedata.name(char)
        blocks[char] = Block(frozenset(box for words, box in quadrants.items() if words in name))
    return blocks


DIAGONALS = "/\\╱╲╳"
LINES = {char: _lines(char) for char in map(chr, range(0x2500, 0x2580)) if char not in DIAGONALS}
BLOCKS = _blocks()
TINTS = {"▓": 0.75, "▒": 0.5, "░": 0.25}  # the share of its ink that each shows

# Half the width of a line, in sixteenths of a cell. A double line is hollow to HEAVY's width.
HALF_WIDTH = {NONE: 0, LIGHT: 1, HEAVY: 2, DOUBLE: 4}
