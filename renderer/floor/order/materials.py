"""What a floor takes besides tiles, and the amounts that an estimate is given."""

import re
from collections import defaultdict
from fractions import Fraction
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from renderer.art.outline import area, crossings
from renderer.art.shapes import TileShape
from renderer.errors import DesignError, quote
from renderer.floor.plan import Plan
from renderer.lengths import FOOT, INCH, decimal, show_length

LONGEST_RUN = 25 * FOOT  # indoors, between movement joints, after TCNA EJ171
NARROWEST_JOINT = Fraction(3, 2)  # ANSI A108.02's 1/16 in, as a metric spacer gives it
LARGE_TILE = 15 * INCH  # ANSI A108.02 limits the offset of a tile that has a longer side,
MOST_OFFSET = Fraction(1, 3)  # to this
_POUNDS = Fraction(100_000_000, 45_359_237)  # to a kilogram


def parse_amount(typed: object, most: int, what: str, suffix: str = "") -> Fraction:
    text = str(typed).strip().removesuffix(suffix).strip()
    if re.fullmatch("[1-9][0-9]{0,2},[0-9]{3}", text):
        whole, part = text.replace(",", ""), text.replace(",", ".")
        raise DesignError(f"{quote(typed)} is ambiguous; write {whole} or {part}")
    is_number = re.fullmatch(r"[0-9]{0,12}[.,]?[0-9]{1,20}", text)
    if not is_number or (amount := Fraction(text.replace(",", "."))) > most:
        raise DesignError(f"{quote(typed)} is not {what}, from 0 to {most:,}")
    return amount


class Materials(NamedTuple):
    plan: Plan
    thickness: Fraction  # of a tile, in millimetres
    grout_density: Fraction  # kilograms a litre
    adhesive_rate: Fraction  # kilograms a square metre

    @property
    def grout_kg(self) -> Fraction:
        litres_a_square_metre = _joint_length(self.plan) * self.plan.joint * self.thickness
        return self.plan.area / 10**6 * litres_a_square_metre * self.grout_density

    @property
    def adhesive_kg(self) -> Fraction:
        return self.plan.area / 10**6 * self.adhesive_rate

    def rows(self) -> list[tuple[str, str, str]]:
        """Return each material, its weight, and what that assumes."""
        imperial = self.plan.imperial
        depth = show_length(self.thickness, imperial)
        if imperial:
            density = f"{decimal(self.grout_density * _POUNDS * (FOOT / 100) ** 3, 0)} lb/cu ft"
            rate = f"{decimal(self.adhesive_rate * _POUNDS * (FOOT / 1000) ** 2)} lb/sq ft"
        else:
            density = f"{decimal(self.grout_density)} kg a litre"
            rate = f"{decimal(self.adhesive_rate)} kg/m²"
        return [
            ("Grout", self._weight(self.grout_kg), f"joints {depth} deep, at {density}"),
            ("Adhesive", self._weight(self.adhesive_kg), f"at {rate}"),
        ]

    def _weight(self, kg: Fraction) -> str:
        amount, unit = (kg * _POUNDS, "lb") if self.plan.imperial else (kg, "kg")
        return f"{decimal(amount, 1 if amount >= 1 else 2)} {unit}"

    def as_dict(self) -> dict[str, float]:
        return {
            "grout_kg": round(float(self.grout_kg), 3),
            "adhesive_kg": round(float(self.adhesive_kg), 3),
            "thickness_mm": float(self.thickness),
            "grout_kg_per_litre": float(self.grout_density),
            "adhesive_kg_per_m2": float(self.adhesive_rate),
        }

    def notes(self) -> list[str]:
        """Return what the trade's standards have to say of this floor."""
        plan = self.plan
        notes = []
        shown = partial(show_length, imperial=plan.imperial)
        if (run := self._longest_run()) > LONGEST_RUN:
            notes.append(
                f"The floor runs {shown(run)}; indoors it needs a movement joint at least every "
                f"{shown(LONGEST_RUN)}."
            )
        if plan.room and plan.joint < NARROWEST_JOINT:
            notes.append(f"Joints under {shown(NARROWEST_JOINT)} leave the tiles no room to move.")
        if self._is_offset_too_far():
            notes.append(
                f"Tiles with a side over {shown(LARGE_TILE)} should be offset by at most a third, "
                "or their edges may stand proud; set the offset to 1/3."
            )
        return notes

    def _is_offset_too_far(self) -> bool:
        # Two thirds one way is a third the other way.
        if not MOST_OFFSET < self.plan.row_offset < 1 - MOST_OFFSET:
            return False
        inside_border = {piece.tile for piece in self.plan.pieces() if piece.is_inset}
        shapes = [tile.shape for tile in inside_border or self.plan.tiles]
        return any(max(shape.width, shape.height) > LARGE_TILE for shape in shapes)

    def _longest_run(self) -> float:
        """Return the longest stretch of floor, straight across or straight down."""
        if not self.plan.room:
            return float(max(self.plan.size))
        runs = []
        for turn in (1, 1j):
            ring = [corner * turn for corner in self.plan.room.corners]
            for level in {corner.imag + by for corner in ring for by in (-1e-4, 1e-4)}:
                ends = [x for x, _ in crossings([ring], level)]
                runs += [stop - start for start, stop in list(pairwise(ends))[::2]]
        return round(max(runs), 1)


def _joint_length(plan: Plan) -> Fraction:
    """Return the millimetres of joint in a square millimetre of this floor's mix of tiles."""
    shapes = {tile.shape for tile in plan.tiles}
    if len(shapes) == 1:
        return _joint_length_of(shapes.pop())
    covered: dict[TileShape, float] = defaultdict(float)
    for tile, pieces in plan.piece_counts().items():
        covered[tile.shape] += pieces * tile.shape.area
    for piece in plan.cut_pieces():
        shape = piece.tile.shape
        covered[shape] -= shape.area - sum(map(area, piece.rings()))
    total = sum(_joint_length_of(shape) * Fraction(part) for shape, part in covered.items())
    return total / Fraction(sum(covered.values()))


def _joint_length_of(shape: TileShape) -> Fraction:
    """Return perimeter / (2 x area), exactly. Each joint is shared by two tiles."""
    if shape.is_hexagon:
        return 2 / shape.width
    return 1 / shape.width + 1 / shape.height
