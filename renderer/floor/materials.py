"""What a floor takes besides tiles, and the amounts that an estimate is given."""

import re
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from renderer.art.outline import crossings
from renderer.errors import DesignError, quote
from renderer.floor.plan import Plan
from renderer.lengths import decimal, show_length

LONGEST_RUN = 7600  # millimetres indoors between movement joints, after TCNA EJ171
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
        litres_a_square_metre = 2 * self.plan.joint * self.thickness / self.plan.tile
        return self.plan.area / 10**6 * litres_a_square_metre * self.grout_density

    @property
    def adhesive_kg(self) -> Fraction:
        return self.plan.area / 10**6 * self.adhesive_rate

    def rows(self) -> list[tuple[str, str, str]]:
        """Each material, its weight, and what that assumes."""
        imperial, density = self.plan.imperial, decimal(self.grout_density)

        def weight(kg: Fraction) -> str:
            return (
                f"{decimal(kg * _POUNDS, 1)} lb"
                if imperial
                else f"{decimal(kg, 1 if kg >= 1 else 2)} kg"
            )

        depth = show_length(self.thickness, imperial)
        return [
            ("Grout", weight(self.grout_kg), f"joints {depth} deep, at {density} kg a litre"),
            ("Adhesive", weight(self.adhesive_kg), f"at {decimal(self.adhesive_rate)} kg/m²"),
        ]

    def as_dict(self) -> dict[str, float]:
        return {
            "grout_kg": round(float(self.grout_kg), 3),
            "adhesive_kg": round(float(self.adhesive_kg), 3),
            "thickness_mm": float(self.thickness),
            "grout_kg_per_litre": float(self.grout_density),
            "adhesive_kg_per_m2": float(self.adhesive_rate),
        }

    def notes(self) -> list[str]:
        if (run := self._longest_run()) <= LONGEST_RUN:
            return []
        length, most = (show_length(mm, self.plan.imperial) for mm in (run, LONGEST_RUN))
        return [
            f"The floor runs {length}; indoors it needs a movement joint at least every {most}."
        ]

    def _longest_run(self) -> float:
        """Straight across or straight down."""
        if not self.plan.room:
            return float(max(self.plan.size))
        runs = []
        for turn in (1, 1j):
            ring = [corner * turn for corner in self.plan.room.corners]
            for level in {corner.imag + by for corner in ring for by in (-1e-4, 1e-4)}:
                ends = [x for x, _ in crossings([ring], level)]
                runs += [stop - start for start, stop in list(pairwise(ends))[::2]]
        return round(max(runs), 1)
