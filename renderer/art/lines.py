"""Box drawing and diagonals, read from their Unicode names, which never change."""

import re
import unicodedata
from itertools import pairwise
from typing import NamedTuple

from renderer.art.outline import Outline, arc, closed, polygon, posed, rectangle
from renderer.art.pose import POSES, SIDES, Pose
from renderer.art.squares import Square, traced

# Also how many steps of the grid below an arm reaches to each side of its middle.
_NONE, _LIGHT, _HEAVY, _DOUBLE, _CELL = range(5)
_HALF_WIDTHS = (0, 0.5, 1, 2)  # in weights

_WEIGHTS = {"LIGHT": _LIGHT, "SINGLE": _LIGHT, "HEAVY": _HEAVY, "DOUBLE": _DOUBLE}
_ARMS = {"UP": [0], "RIGHT": [1], "DOWN": [2], "LEFT": [3]}
_ARMS |= {"VERTICAL": [0, 2], "HORIZONTAL": [1, 3]}
_DASHES = {"DOUBLE": 2, "TRIPLE": 3, "QUADRUPLE": 4}


class Lines(NamedTuple):
    """A box-drawing character: the weight of the arm that runs to each of SIDES."""

    arms: tuple[int, ...]
    is_bend: bool
    dashes: int

    @classmethod
    def named(cls, char: str) -> "Lines":
        name = unicodedata.name(char)
        dashed = re.search(r"(\w+) DASH", name)
        arms, weight = [_NONE] * 4, _NONE
        for part in name.replace(dashed[0] if dashed else "ARC", "").split(" AND "):
            words = part.split()
            weight = next((_WEIGHTS[word] for word in words if word in _WEIGHTS), weight)
            for word in words:
                for side in _ARMS.get(word, []):
                    arms[side] = weight
        return cls(tuple(arms), "ARC" in name, _DASHES[dashed[1]] if dashed else 0)

    def posed(self, pose: Pose) -> "Lines":
        moved = {pose.move(*side): arm for side, arm in zip(SIDES, self.arms, strict=True)}
        return self._replace(arms=tuple(moved[side] for side in SIDES))

    def outline(self, width: float, height: float, weight: float) -> Outline:
        if self.is_bend or self.dashes:
            pose = next(pose for pose in POSES if self._is_upright_in(pose))
            draw = self._bend if self.is_bend else self._dashes
            return posed(draw(*pose.fit(width, height), weight), pose.inverse)

        def along(step: int, side: float) -> float:
            reach = side if abs(step) == _CELL else _HALF_WIDTHS[abs(step)] * weight
            return min(reach, side / 2) * (1 if step > 0 else -1)

        return traced(self._squares(), lambda x, y: complex(along(x, width), along(y, height)))

    def _is_upright_in(self, pose: Pose) -> bool:
        top, right, _, _ = self.posed(pose).arms
        return bool(right and not top)

    def _bend(self, width: float, height: float, weight: float) -> Outline:
        corner, radii = complex(width, height) / 2, (width / 2, height / 2)
        outer, inner = arc(corner, radii, 2, 3, weight / 2), arc(corner, radii, 3, 2, -weight / 2)
        return (closed(*outer, *inner),)

    def _dashes(self, width: float, height: float, weight: float) -> Outline:
        half = min(_HALF_WIDTHS[max(self.arms)] * weight, height / 2)
        pitch, gap = width / self.dashes, width / 16
        starts = (dash * pitch - width / 2 for dash in range(self.dashes))
        return tuple(polygon(rectangle(x + gap, -half, x + pitch - gap, half)) for x in starts)

    def _squares(self) -> set[Square]:
        arms = self.arms
        crossing = [(arms[side - 1], arms[side - 3]) for side in range(4)]
        rails, hollows, singles = set[Square](), set[Square](), set[Square]()
        for side, arm in enumerate(arms):
            widest = max(crossing[side])
            if arm == _DOUBLE:
                rails |= _arm(side, _DOUBLE, widest)
                hollows |= _arm(side, _HEAVY, min(widest, _HEAVY))
            else:
                meets_rail = crossing[side] == (_DOUBLE, _DOUBLE) and arms[side - 2] == _NONE
                singles |= _arm(side, arm, -_HEAVY if meets_rail else widest)
        return rails - hollows | singles


def _arm(side: int, half_width: int, past_centre: int) -> set[Square]:
    """A bar from the middle of one side to the centre, and `past_centre` steps beyond."""
    across, along = range(-half_width, half_width), range(-_CELL, past_centre)
    centres = (Pose.turn(side).move(2 * x + 1, 2 * y + 1) for x in across for y in along)
    return {(x // 2, y // 2) for x, y in centres}


class Diagonals(NamedTuple):
    """Slanted lines between the corners or mid-sides of a cell that runs from -1 to 1."""

    strokes: frozenset[frozenset[complex]]

    @classmethod
    def of(cls, *strokes: tuple[complex, complex]) -> "Diagonals":
        return cls(frozenset(map(frozenset, strokes)))

    def posed(self, pose: Pose) -> "Diagonals":
        return Diagonals(frozenset(frozenset(map(pose.place, ends)) for ends in self.strokes))

    def ends(self, width: float, height: float) -> list[tuple[complex, complex]]:
        pairs = sorted(sorted((end.real, end.imag) for end in ends) for ends in self.strokes)
        return [
            (complex(x0 * width, y0 * height) / 2, complex(x1 * width, y1 * height) / 2)
            for (x0, y0), (x1, y1) in pairs
        ]

    def outline(self, width: float, height: float, weight: float) -> Outline:
        """Each end overshoots just enough to make a mitre with its own mirror image."""
        contours = []
        for left, right in self.ends(width, height):
            run = right - left
            across = weight / 2 * abs(run) / abs(run.imag)
            down = weight / 2 * abs(run) / run.real * (1j if run.imag > 0 else -1j)
            contours.append(polygon([left - across, left - down, right + across, right + down]))
        return tuple(contours)


def lines() -> dict[str, Lines | Diagonals]:
    falling, rising = (-1 - 1j, 1 + 1j), (-1 + 1j, 1 - 1j)
    shapes: dict[str, Lines | Diagonals] = {"╱": Diagonals.of(rising), "╲": Diagonals.of(falling)}
    shapes["╳"] = Diagonals.of(rising, falling)
    boxes = [char for char in map(chr, range(0x2500, 0x2580)) if char not in shapes]
    return shapes | {char: Lines.named(char) for char in boxes}


def diamond_sides() -> dict[str, Diagonals]:
    """Lines that join the middles of a cell's sides."""
    points = {"UPPER CENTRE": -1j, "MIDDLE RIGHT": 1 + 0j, "LOWER CENTRE": 1j}
    points["MIDDLE LEFT"] = -1 + 0j
    shapes = {"🮮": Diagonals.of((-1j, 1), (1, 1j), (1j, -1), (-1, -1j))}
    for char in map(chr, range(0x1FBA0, 0x1FBAE)):
        strokes: list[tuple[complex, complex]] = []
        for path in unicodedata.name(char).partition("DIAGONAL ")[2].split(" AND "):
            stops = [points[words] for words in path.split(" TO ")]
            strokes += pairwise(stops)
        shapes[char] = Diagonals.of(*strokes)
    return shapes
