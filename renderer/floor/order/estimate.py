"""What to cut and what to buy."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple, TypedDict, Unpack

from renderer.art.shapes import TileShape
from renderer.errors import DesignError, expect, expect_names, option, plural, quote
from renderer.faces.style import Style
from renderer.floor.order.cuts import CutPiece, Cutting
from renderer.floor.order.materials import Materials, parse_amount
from renderer.floor.order.pieces import list_pieces
from renderer.floor.order.sizes import Gauge, size_of
from renderer.floor.plan import GridPlan, Plan
from renderer.lengths import FOOT, decimal, parse_length, show_length, show_rectangle, within
from renderer.text.tile import Tile

if TYPE_CHECKING:
    from renderer.floor.order.tapers import Run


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
    """Pieces of one size and shape."""

    tile: str
    width: float
    height: float
    pieces: int
    shape: str


class PigmentShare(NamedTuple):
    """One colour of a tile. If it is none of the listed pigments, its name is its #rrggbb."""

    name: str
    color: str
    share: float  # of the face

    @property
    def percent(self) -> str:
        return f"{self.share:.0%}" if self.share >= 0.0095 else "under 1%"

    def as_dict(self) -> dict[str, object]:
        """Return it for JSON, with its share to the thousandth that it is measured to."""
        return self._asdict() | {"share": round(self.share, 3)}


@dataclass(frozen=True)
class Estimate:
    plan: Plan
    tiles: dict[str, Order]
    kinds: dict[str, Tile]  # under the same names, the most used first
    cutting: Cutting
    materials: Materials
    waste: Fraction
    per_box: int | None
    wall_gap: float
    pigments: dict[str, list[PigmentShare]] = field(default_factory=dict)  # if there is a list

    @cached_property
    def names(self) -> dict[Tile, str]:
        return {tile: name for name, tile in self.kinds.items()}

    @property
    def shapes(self) -> set[TileShape]:
        return {tile.shape for tile in self.kinds.values()}

    @property
    def is_of_one_square(self) -> bool:
        """Whether every tile is a square of the same size, so that none needs its size given."""
        return len(self.shapes) < 2 and all(shape.is_square for shape in self.shapes)

    @cached_property
    def tapers(self) -> "list[Run]":
        """The runs of tapered pieces along a room's walls."""
        if not self.plan.room or isinstance(self.plan, GridPlan):
            return []
        from renderer.floor.order.tapers import tapered_runs  # it loads shapely

        return tapered_runs(self.cutting.pieces, self.plan.room, self.wall_gap)

    @property
    def cuts(self) -> list[Cut]:
        return self._cuts_of(self.cutting.pieces)

    def _cuts_of(self, pieces: Iterable[CutPiece]) -> list[Cut]:
        gauge = Gauge(places=4)
        counts = Counter[tuple[str, float, float, str]]()
        for each in pieces:
            width, height = size_of(each.piece, each.cut.name, gauge)
            counts[self.names[each.piece.tile], width, height, each.cut.name] += 1
        cuts = [
            Cut(name, width, height, count, shape)
            for (name, width, height, shape), count in counts.items()
        ]
        return sorted(cuts, key=lambda cut: (cut.tile, -cut.pieces))

    @property
    def cost(self) -> float | None:
        """The total, or None unless every tile has a price."""
        costs = [order.cost for order in self.tiles.values() if order.cost is not None]
        if len(costs) < len(self.tiles):
            return None
        return round(sum(costs), 2)

    @property
    def notes(self) -> list[str]:
        notes = list(self.plan.room.notes) if self.plan.room else []
        notes += self.plan.notes
        unpriced = [name for name, order in self.tiles.items() if order.cost is None]
        if 0 < len(unpriced) < len(self.tiles):
            notes.append(f"No total: {quote(unpriced[0])} has no price.")
        return notes + self.materials.notes()

    def as_dict(self, pieces: bool = False) -> dict[str, object]:
        columns, rows = self.plan.floor.size
        cut_width, cut_height = _cut_courses(self.plan)
        result: dict[str, object] = {
            "columns": columns,
            "rows": rows,
            "cut_width_mm": cut_width,
            "cut_height_mm": cut_height,
            "area_m2": float(self.plan.area / 1_000_000),
            "waste_percent": float(self.waste),
            "tiles": {name: self._order_as_dict(name) for name in self.tiles},
            "cuts": [_cut_as_dict(cut) for cut in self.cuts],
            "cost": self.cost,
            "materials": self.materials.as_dict(),
            "notes": self.notes,
        }
        if self.plan.room:
            corners = self.plan.room.corners
            result["corners"] = [[round(at.real, 3), round(at.imag, 3)] for at in corners]
        if pieces:
            result["pieces"] = list(list_pieces(self.plan, self.cutting, self.names))
        return result

    def _order_as_dict(self, name: str) -> dict[str, object]:
        figures = self.tiles[name]._asdict()
        given = {key: figure for key, figure in figures.items() if figure is not None}
        if self.pigments:
            given["pigments"] = [each.as_dict() for each in self.pigments[name]]
        return given | self.tile_size(name)

    def tile_size(self, name: str) -> dict[str, object]:
        """Return a tile's size for JSON and CSV, or nothing if the floor is of one square."""
        if self.is_of_one_square:
            return {}
        shape = self.kinds[name].shape
        return {
            "width_mm": round(shape.size.real, 4),
            "height_mm": round(shape.size.imag, 4),
            "shape": shape.kind,
        }

    def facts(self) -> list[tuple[str, str]]:
        """Return the floor's measurements, as label and value."""
        plan = self.plan
        if isinstance(plan, GridPlan):
            columns, rows = plan.floor.size
            layout = f"{columns} × {rows} pieces"
        else:
            layout = plural(plan.piece_counts().total(), "piece")
        if len(self.shapes) > 1:
            tile = f"{len(self.shapes)} sizes"  # the order gives each
        else:
            shape = next(iter(self.shapes), plan.tiles[0].shape)
            tile = shape.describe(plan.imperial)
        floor = show_rectangle(*plan.taped_size, plan.imperial)
        if plan.room and plan.room.thresholds:
            floor += ", with doorways"
        return [
            ("Floor", floor),
            ("Layout", layout),
            ("Tile", tile),
            ("Grout", show_length(plan.joint, plan.imperial)),
            ("Area", _show_area(plan.area, plan.imperial)),
        ]

    def order_table(self) -> list[list[str]]:
        """Return a heading row, a row for each tile, and a total where there are several."""
        orders = list(self.tiles.values())
        columns = [["Tile", *self.tiles, "Total"]]

        def add_counts(heading: str, counts: list[int]) -> None:
            columns.append([heading, *map(str, counts), str(sum(counts))])

        if len(self.shapes) > 1:
            sizes = [tile.shape.describe(self.plan.imperial) for tile in self.kinds.values()]
            columns.append(["Size", *sizes, ""])
        add_counts("Whole", [order.whole for order in orders])
        add_counts("Cut", [order.cut for order in orders])
        if any(order.used < order.whole + order.cut for order in orders):
            add_counts("Tiles used", [order.used for order in orders])
        add_counts(f"Buy (+{decimal(self.waste)}%)", [order.buy for order in orders])
        if self.per_box:
            add_counts(f"Boxes of {self.per_box}", [order.boxes or 0 for order in orders])
        costs = [order.cost for order in orders]
        if any(cost is not None for cost in costs):
            columns.append(["Cost", *map(_show_cost, costs), _show_cost(self.cost)])

        rows = [list(row) for row in zip(*columns, strict=True)]
        return rows[:-1] if len(orders) == 1 else rows

    def pigment_table(self) -> list[list[str]]:
        """Return a heading row and a row for each colour of each tile, if there are pigments."""
        rows = [
            [name, "no name" if each.name == each.color else each.name, each.color, each.percent]
            for name, shares in self.pigments.items()
            for each in shares
        ]
        return [["Tile", "Pigment", "Colour", "Of its face"], *rows] if rows else []

    def tables(self) -> list[list[list[str]]]:
        """Return those of the order, its pigments and its cuts that have anything in them."""
        return list(filter(None, (self.order_table(), self.pigment_table(), self.cut_table())))

    def cut_table(self) -> list[list[str]]:
        """Return a heading row and a row for each size of cut piece, or nothing if none is cut."""
        counts = Counter[tuple[str, str, str]]()  # sizes that a tape cannot tell apart are one
        imperial = self.plan.imperial
        tapered = {id(taper.piece) for run in self.tapers for taper in run.tapers}
        for cut in self._cuts_of(each for each in self.cutting.pieces if id(each) not in tapered):
            size = show_rectangle(cut.width, cut.height, imperial)
            counts[cut.tile, size, cut.shape] += cut.pieces
        for face, tapers in self.tapers:
            for taper in tapers:
                ends = " to ".join(show_length(round(end, 1), imperial) for end in taper.widths)
                counts[self.names[taper.cut.tile], ends, f"taper at {face.name}"] += 1
        if not counts:
            return []
        table = [["Cut from", "Width × height", "Count", "Shape"]]
        for (name, size, shape), pieces in counts.items():
            table.append([name, size, plural(pieces, "piece"), shape])
        if all(shape == "rectangle" for _, _, shape in counts):
            return [row[:-1] for row in table]
        return table


def _cut_courses(plan: Plan) -> list[float | None]:
    """Return the width of a straight floor's cut columns, and the height of its cut rows."""
    if not isinstance(plan, GridPlan):
        return [None, None]
    axes = (plan.grid.across, plan.grid.down)
    return [float(axis.end) if axis.is_cut else None for axis in axes]


def _cut_as_dict(cut: Cut) -> dict[str, object]:
    result: dict[str, object] = {
        "tile": cut.tile,
        "width_mm": cut.width,
        "height_mm": cut.height,
        "pieces": cut.pieces,
    }
    if cut.shape != "rectangle":
        result["shape"] = cut.shape
    return result


def _show_area(square_mm: Fraction, imperial: bool) -> str:
    amount = square_mm / (FOOT if imperial else 1000) ** 2
    places = 2 if amount >= 1 else 4
    unit = "sq ft" if imperial else "m²"
    return f"{decimal(amount, places)} {unit}"


def _show_cost(cost: float | None) -> str:
    return "" if cost is None else f"{cost:.2f}"


class _Terms(NamedTuple):
    """How tiles are bought."""

    waste: Fraction  # per cent
    per_box: int | None
    price: Fraction | None  # in place of each tile's own

    @classmethod
    def parse(cls, waste: float | str, per_box: int | None, price: float | str | None) -> "_Terms":
        with option("waste"):
            percent = parse_amount(waste, 100, "a percentage", "%")
        with option("per_box"):
            if per_box is not None and (not isinstance(per_box, int) or per_box < 1):
                raise DesignError(f"a box cannot hold {quote(per_box)} tiles; give 1 or more")
        if price is None:
            return cls(percent, per_box, None)
        with option("price"):
            return cls(percent, per_box, parse_amount(price, 10**9, "a plain number"))

    def order(self, tile: Tile, whole: int, cut: int, used: int) -> Order:
        buy = math.ceil(used * (1 + self.waste / 100))
        boxes = None
        paid_for = buy
        if self.per_box:
            boxes = math.ceil(Fraction(buy, self.per_box))
            paid_for = boxes * self.per_box
        price = self.price
        if price is None and tile.price is not None:
            price = Fraction(str(tile.price))
        cost = None if price is None else float(round(price * paid_for, 2))
        return Order(whole, cut, buy, boxes, used, cost)


def estimate(
    plan: Plan, style: Style, waste: float | str, per_box: int | None, **given: Unpack[Assumptions]
) -> Estimate:
    expect_names("argument", given, Assumptions.__annotations__)
    terms = _Terms.parse(waste, per_box, given.get("price"))
    reuse = given.get("reuse", True)
    expect(reuse, bool, "reuse")
    materials = _materials(plan, given)

    cutting = Cutting(plan, style, reuse)
    pieces = plan.piece_counts()
    cut_pieces = Counter(each.piece.tile for each in cutting.pieces)
    tiles_cut = cutting.tiles_cut()
    kinds = _by_name([tile for tile, _ in pieces.most_common()], plan.imperial)
    orders = {}
    for name, tile in kinds.items():
        whole = pieces[tile] - cut_pieces[tile]
        orders[name] = terms.order(tile, whole, cut_pieces[tile], used=whole + tiles_cut[tile])
    wall_gap = float(style.wall_gap)
    return Estimate(plan, orders, kinds, cutting, materials, terms.waste, per_box, wall_gap)


def _by_name(tiles: Iterable[Tile], imperial: bool) -> dict[str, Tile]:
    """Name each tile. One design that is laid in two shapes is two things to buy."""
    kinds: dict[str, Tile] = {}
    for tile in tiles:
        name = tile.name
        if name in kinds:
            name = f"{name} ({tile.shape.describe(imperial)})"
        kinds[name] = tile
    return kinds


def _materials(plan: Plan, given: Assumptions) -> Materials:
    with option("thickness"):
        length = parse_length(given.get("thickness", "10mm"))
        thickness = within(length.mm, (1, 100), "a thickness")
    with option("grout_density"):
        density = parse_amount(given.get("grout_density", "1.6"), 10, "kilograms a litre")
    with option("adhesive"):
        adhesive = parse_amount(given.get("adhesive", "4"), 100, "kilograms a square metre")
    return Materials(plan, thickness, density, adhesive)
