"""What to cut and what to buy."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import count
from typing import NamedTuple, TypedDict, Unpack

from renderer import limits
from renderer.art.outline import Ring, bounds, rotation
from renderer.errors import DesignError, expect, expect_names, option, plural, quote
from renderer.faces.style import Style
from renderer.floor.order.cuts import CutPiece, Cutting, Gauge
from renderer.floor.order.materials import Materials, parse_amount
from renderer.floor.plan import GridPlan, Plan
from renderer.lengths import FOOT, decimal, parse_length, show_length, show_rectangle, within
from renderer.text.tile import Tile


class Assumptions(TypedDict, total=False):
    price: float | str | None  # of one tile, in place of each tile's own
    reuse: bool
    thickness: str
    grout_density: float | str
    adhesive: float | str


class Order(NamedTuple):
    """One kind of tile. `whole` and `cut` count pieces, and `used` the tiles that they take."""

    whole: int
    cut: int
    buy: int
    boxes: int | None
    used: int
    cost: float | None


class Cut(NamedTuple):
    """Pieces of one size, measured along their tile's sides as it lies."""

    tile: str
    width: float
    height: float
    pieces: int
    shape: str


@dataclass(frozen=True)
class Estimate:
    plan: Plan
    tiles: dict[str, Order]
    cutting: Cutting
    materials: Materials
    waste: Fraction
    per_box: int | None

    @property
    def kinds(self) -> list[Tile]:
        """The tiles to buy, the most used first."""
        by_name = {tile.name: tile for tile in self.plan.tiles}
        return [by_name[name] for name in self.tiles]

    @property
    def cuts(self) -> list[Cut]:
        gauge = Gauge(places=4)
        sizes = Counter(_size_of(each, gauge) for each in self.cutting.pieces)
        cuts = [Cut(name, w, h, pieces, shape) for (name, w, h, shape), pieces in sizes.items()]
        return sorted(cuts, key=lambda cut: (cut.tile, -cut.pieces))

    @property
    def cost(self) -> float | None:
        """In all; None unless every tile has a price."""
        costs = [order.cost for order in self.tiles.values() if order.cost is not None]
        return round(sum(costs), 2) if len(costs) == len(self.tiles) else None

    @property
    def notes(self) -> list[str]:
        notes = list(self.plan.room.notes) if self.plan.room else []
        unpriced = [name for name, order in self.tiles.items() if order.cost is None]
        if 0 < len(unpriced) < len(self.tiles):
            notes.append(f"No total: {quote(unpriced[0])} has no price.")
        return notes + self.materials.notes()

    def as_dict(self, pieces: bool = False) -> dict[str, object]:
        plan, (columns, rows) = self.plan, self.plan.floor.size
        axes = (plan.grid.across, plan.grid.down) if isinstance(plan, GridPlan) else (None, None)
        width, height = (float(axis.end) if axis and axis.is_cut else None for axis in axes)
        result: dict[str, object] = {
            "columns": columns,
            "rows": rows,
            "cut_width_mm": width,
            "cut_height_mm": height,
            "area_m2": float(plan.area / 1_000_000),
            "waste_percent": float(self.waste),
            "tiles": {
                name: {key: count for key, count in order._asdict().items() if count is not None}
                for name, order in self.tiles.items()
            },
            "cuts": [
                {"tile": name, "width_mm": width, "height_mm": height, "pieces": n}
                | ({} if shape == "rectangle" else {"shape": shape})
                for name, width, height, n, shape in self.cuts
            ],
            "cost": self.cost,
            "materials": self.materials.as_dict(),
            "notes": self.notes,
        }
        return result | {"pieces": list(self._pieces())} if pieces else result

    def _pieces(self) -> Iterator[dict[str, object]]:
        pieces = self.plan.piece_counts().total()
        limits.check(pieces, limits.PLANNED_TILES, "pieces to list", "lay a smaller floor")
        side, numbers, bought = (
            float(self.plan.finest.shape.width),
            count(1),
            dict[tuple[Tile, int], int](),
        )
        cut = {(each.piece.place, each.piece.rings()[0][0]): each for each in self.cutting.pieces}

        def listed(rings: Sequence[Ring], shift: complex = 0) -> list[list[list[float]]]:
            moved = ([point + shift for point in ring] for ring in rings)
            return [
                [[round(at.real, 6) + 0.0, round(at.imag, 6) + 0.0] for at in ring]
                for ring in moved
            ]

        for piece in self.plan.pieces():
            each = cut[piece.place, piece.kept[0][0]] if piece.kept else None
            if each and (piece.tile, each.source) not in bought:
                bought[piece.tile, each.source] = next(numbers)
            yield {
                "tile": piece.tile.name,
                "label": each and each.shape.label,
                "from": bought[piece.tile, each.source] if each else next(numbers),
                "outline": listed(piece.rings()),
                "on_tile": listed(each.on_tile if each else piece.on_tile(), side / 2 * (1 + 1j)),
            }

    def facts(self) -> list[tuple[str, str]]:
        """The floor's measurements, as label and value."""
        plan = self.plan
        unit, unit_name = (FOOT, "sq ft") if plan.imperial else (Fraction(1000), "m²")
        area, layout = plan.area / unit**2, "{} × {} pieces".format(*plan.floor.size)
        if not isinstance(plan, GridPlan):
            layout = plural(plan.piece_counts().total(), "piece")
        return [
            ("Floor", show_rectangle(*plan.size, plan.imperial)),
            ("Layout", layout),
            ("Tile", show_length(plan.finest.shape.width, plan.imperial)),
            ("Grout", show_length(plan.joint, plan.imperial)),
            ("Area", f"{decimal(area, 2 if area >= 1 else 4)} {unit_name}"),
        ]

    def order_table(self) -> list[list[str]]:
        """A heading row, a row for each tile, and a total where there are several."""
        orders, headings = list(self.tiles.values()), {"whole": "Whole", "cut": "Cut"}
        if any(order.used < order.whole + order.cut for order in orders):
            headings["used"] = "Tiles used"
        headings["buy"] = f"Buy (+{decimal(self.waste)}%)"
        if self.per_box:
            headings["boxes"] = f"Boxes of {self.per_box}"
        rows = [
            [name, *(str(getattr(o, key)) for key in headings)] for name, o in self.tiles.items()
        ]
        rows.append(["Total", *(str(sum(getattr(o, key) for o in orders)) for key in headings)])
        if any(order.cost is not None for order in orders):
            headings["cost"] = "Cost"
            for row, cost in zip(rows, [*(order.cost for order in orders), self.cost], strict=True):
                row.append("" if cost is None else f"{cost:.2f}")
        return [["Tile", *headings.values()], *rows[: None if len(orders) > 1 else 1]]

    def cut_table(self) -> list[list[str]]:
        """A heading row and a row for each size of cut piece; nothing if none is cut."""
        counts = Counter[tuple[str, str, str]]()  # sizes that a tape cannot tell apart are one
        for name, width, height, pieces, shape in self.cuts:
            counts[name, show_rectangle(width, height, self.plan.imperial), shape] += pieces
        rows = [
            [name, size, plural(pieces, "piece"), shape]
            for (name, size, shape), pieces in counts.items()
        ]
        columns = 3 if all(row[3] == "rectangle" for row in rows) else 4
        heading = ["Cut from", "Width × height", "Count", "Shape"]
        return [row[:columns] for row in (heading, *rows)] if rows else []


def _size_of(each: CutPiece, gauge: Gauge) -> tuple[str, float, float, str]:
    piece = each.piece
    assert piece.kept
    left, top, right, bottom = bounds(at / rotation(piece.angle % 90) for at in piece.kept[0])
    width, height = gauge(right - left), gauge(bottom - top)
    if piece.angle % 90 or each.shape.name != "rectangle":
        height, width = sorted((round(width, 1), round(height, 1)))
    return piece.tile.name, width, height, each.shape.name


def estimate(
    plan: Plan, style: Style, waste: float | str, per_box: int | None, **given: Unpack[Assumptions]
) -> Estimate:
    expect_names("argument", given, Assumptions.__annotations__)
    with option("waste"):
        percent = parse_amount(waste, 100, "a percentage", "%")
    with option("per_box"):
        if per_box is not None and (not isinstance(per_box, int) or per_box < 1):
            raise DesignError(f"a box cannot hold {quote(per_box)} tiles; give 1 or more")
    with option("price"):
        typed = given.get("price")
        price = None if typed is None else parse_amount(typed, 10**9, "a number with no currency")
    expect(given.get("reuse", True), bool, "reuse")
    materials = _materials(plan, given)
    cutting = Cutting(plan, style, given.get("reuse", True))
    cut, tiles_cut = Counter(each.piece.tile for each in cutting.pieces), cutting.tiles_cut()
    orders = {}
    for tile, pieces in plan.piece_counts().most_common():
        used = pieces - cut[tile] + tiles_cut[tile]
        buy = math.ceil(used * (1 + percent / 100))
        boxes = -(-buy // per_box) if per_box else None
        each = price if price is not None or tile.price is None else Fraction(str(tile.price))
        paid_for = boxes * per_box if boxes and per_box else buy
        cost = None if each is None else float(round(each * paid_for, 2))
        orders[tile.name] = Order(pieces - cut[tile], cut[tile], buy, boxes, used, cost)
    return Estimate(plan, orders, cutting, materials, percent, per_box)


def _materials(plan: Plan, given: Assumptions) -> Materials:
    with option("thickness"):
        thickness = within(parse_length(given.get("thickness", "10mm")).mm, (1, 100), "a thickness")
    with option("grout_density"):
        density = parse_amount(given.get("grout_density", "1.6"), 10, "kilograms a litre")
    with option("adhesive"):
        adhesive = parse_amount(given.get("adhesive", "4"), 100, "kilograms a square metre")
    return Materials(plan, thickness, density, adhesive)
