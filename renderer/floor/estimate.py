"""What to cut and what to buy."""

import math
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from renderer.errors import DesignError, option, plural, quote
from renderer.floor.grid import Axis
from renderer.floor.plan import GridPlan
from renderer.lengths import FOOT, decimal, show_length, show_rectangle
from renderer.text.tile import Tile


class Order(NamedTuple):
    """One kind of tile. Every cut piece uses up a tile of its own."""

    whole: int
    cut: int
    buy: int
    boxes: int | None


class Cut(NamedTuple):
    tile: str
    width: Fraction
    height: Fraction
    pieces: int


@dataclass(frozen=True)
class Estimate:
    plan: GridPlan
    tiles: dict[str, Order]
    cuts: list[Cut]
    area_mm2: Fraction
    waste: Fraction
    per_box: int | None

    @property
    def kinds(self) -> list[Tile]:
        """The tiles to buy, the most used first."""
        names = list(self.tiles)
        return sorted(self.plan.tiles, key=lambda kind: names.index(kind.name))

    def as_dict(self) -> dict[str, object]:
        across, down = self.plan.grid.across, self.plan.grid.down
        return {
            "columns": across.count,
            "rows": down.count,
            "cut_width_mm": float(across.end) if across.is_cut else None,
            "cut_height_mm": float(down.end) if down.is_cut else None,
            "area_m2": float(self.area_mm2 / 1_000_000),
            "waste_percent": float(self.waste),
            "tiles": {
                name: {key: count for key, count in order._asdict().items() if count is not None}
                for name, order in self.tiles.items()
            },
            "cuts": [
                {"tile": name, "width_mm": float(width), "height_mm": float(height), "pieces": n}
                for name, width, height, n in self.cuts
            ],
        }

    def facts(self) -> list[tuple[str, str]]:
        """The floor's measurements, as label and value."""
        across = self.plan.grid.across
        unit, unit_name = (FOOT, "sq ft") if self.plan.imperial else (Fraction(1000), "m²")
        area = self.area_mm2 / unit**2
        return [
            ("Floor", show_rectangle(*self.plan.size, self.plan.imperial)),
            ("Layout", "{} × {} pieces".format(*self.plan.floor.size)),
            ("Tile", show_length(across.tile, self.plan.imperial)),
            ("Grout", show_length(across.joint, self.plan.imperial)),
            ("Area", f"{decimal(area, 2 if area >= 1 else 4)} {unit_name}"),
        ]

    def order_table(self) -> list[list[str]]:
        """A heading row, a row for each tile, and a total where there are several."""
        heading = ["Tile", "Whole", "Cut", f"Buy (+{decimal(self.waste)}%)"]
        if self.per_box:
            heading.append(f"Boxes of {self.per_box}")
        rows = [(name, [n for n in order if n is not None]) for name, order in self.tiles.items()]
        if len(rows) > 1:
            rows.append(("Total", list(map(sum, zip(*(row for _, row in rows), strict=True)))))
        return [heading, *([name, *map(str, counts)] for name, counts in rows)]

    def cut_table(self) -> list[list[str]]:
        """A heading row and a row for each size of cut piece; nothing if none is cut."""
        rows = [
            [name, show_rectangle(width, height, self.plan.imperial), plural(count, "piece")]
            for name, width, height, count in self.cuts
        ]
        return [["Cut from", "Width × height", "Count"], *rows] if rows else []


def estimate(
    plan: GridPlan,
    waste: Fraction | float | str,
    per_box: int | None,
) -> Estimate:
    with option("waste"):
        percent = _percent(waste)
    with option("per_box"):
        if per_box is not None and (not isinstance(per_box, int) or per_box < 1):
            raise DesignError(f"a box cannot hold {quote(per_box)} tiles; give 1 or more")
    side = plan.grid.across.tile
    pieces: Counter[tuple[str, Fraction, Fraction]] = Counter()
    laid: Counter[str] = Counter()
    for height, rows in _runs(plan.grid.down):
        for width, columns in _runs(plan.grid.across):
            block = (tile for row in plan.floor.rows[rows] for tile in row[columns])
            for tile, count in Counter(filter(None, block)).items():
                name = tile.tile.name
                pieces[name, width, height] += count
                laid[name] += count
    cuts = [Cut(*piece, count) for piece, count in pieces.items() if piece[1:] != (side, side)]
    orders = {}
    for name, count in laid.most_common():
        whole, buy = pieces[name, side, side], math.ceil(count * (1 + percent / 100))
        orders[name] = Order(whole, count - whole, buy, -(-buy // per_box) if per_box else None)
    holes = plan.grid.across.count * plan.grid.down.count - pieces.total()
    area = (
        plan.grid.across.length * plan.grid.down.length
        - holes * (side + plan.grid.across.joint) ** 2
    )
    cuts.sort(key=lambda cut: (cut.tile, -cut.pieces))
    return Estimate(plan, orders, cuts, area, percent, per_box)


def _runs(axis: Axis[Fraction]) -> list[tuple[Fraction, slice]]:
    """The first piece, the middle ones and the last, each with its size."""
    first, last = slice(0, 1), slice(max(axis.count - 1, 1), None)
    return [(axis.end, first), (axis.tile, slice(1, -1)), (axis.end, last)]


def _percent(waste: Fraction | float | str) -> Fraction:
    text = str(waste).replace(",", ".").strip().removesuffix("%")
    try:
        if "e" not in text.lower() and 0 <= (percent := Fraction(text)) <= 100:
            return percent
    except (ValueError, ZeroDivisionError):
        pass
    raise DesignError(f"{quote(waste)} is not a percentage from 0 to 100")
