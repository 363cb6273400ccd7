"""From a design's [floor] table to a Floor, and the Room that it lies in."""

from collections.abc import Mapping
from dataclasses import replace

from renderer import limits
from renderer.design.options import Setting, Settings
from renderer.design.schema import DesignTable
from renderer.design.styling import read_length, read_style
from renderer.errors import DesignError, choose, key_name, located, unknown
from renderer.plan.geometry import Room
from renderer.plan.lengths import parse_rectangle
from renderer.plan.style import Style
from renderer.text import layout
from renderer.text.floor import Floor, check_size
from renderer.text.tile import Tile

_COLOR_OPTIONS = ("palette", "ink", "ground", "grout_color")
_EXTENTS = ("grid", "ring", "room", "map")


class Laying:
    """Reads and checks every key when built; `floor()` then lays the tiles."""

    def __init__(
        self, table: DesignTable, tiles: Mapping[str, Tile], style: Style, settings: Settings
    ) -> None:
        self._table, self._tiles, self._settings = table.floor, tiles, settings
        self._kind, self._extent = self._read_extent()
        self._border, self._fill = self._read_border()
        self._field = self._read_field()
        self._map = self._read_map()
        self._lay, self._seed = self._read_lay()
        self._stock = self._read_stock(table)
        self.style = style
        # Colour options never change which tile lies where.
        self._own_style = read_style(table, settings.without(*_COLOR_OPTIONS))
        self.room = self._read_room(settings.get("wall_gap", "size.wall_gap", table.size.wall_gap))

    def floor(self) -> Floor:
        with located(self._extent.place):
            columns, rows = size = self._size()
            check_size(columns, rows)
            if not self._border:
                floor = self._lay_field(columns, rows)
                return floor.hollowed() if self._kind == "ring" else floor
            if self.room:  # border tiles are never cut
                columns, rows = (
                    max(axis.count - 2 * axis.is_cut, 0) for axis in self.room.axes(self.style)
                )
            rug = self._lay_rug(self._border, columns, rows)
            if rug.size == size:
                return rug
            if self._lay == "match" and not self._fill:
                raise DesignError("a matched field cannot also fill; give the border a fill tile")
            fill = Floor.repeat(self._fill, *size) if self._fill else self._lay_field(*size)
            return layout.centred_on(rug, fill)

    def _size(self) -> tuple[int, int]:
        if self.room:
            across, down = self.room.axes(self.style)
            return across.count, down.count
        if self._kind == "map" and self._map:
            band = 2 if self._border else 0
            return self._map.size[0] + band, self._map.size[1] + band
        return layout.parse_size(self._extent.value)

    def _lay_rug(self, border: layout.Border, columns: int, rows: int) -> Floor:
        least = 2 if self._kind == "ring" else 3
        if min(columns, rows) < least:
            raise DesignError(
                f"too small for its border, which needs {least}x{least} whole tiles; this floor is "
                f"laid with {columns}x{rows}. Use a larger one, smaller tiles or no border"
            )
        if self._kind == "ring":
            return border.around([[None] * (columns - 2)] * (rows - 2), columns - 2)
        return border.around(self._lay_field(columns - 2, rows - 2).rows, columns - 2)

    def _lay_field(self, columns: int, rows: int) -> Floor:
        if self._map:
            return layout.repeated(self._map, columns, rows)
        if self._lay == "match":
            return self._lay_matching(columns, rows)
        return layout.lay(self._field, self._lay, columns, rows, self._seed)

    def _lay_matching(self, columns: int, rows: int) -> Floor:
        from renderer.text.matching.artwork import lay_matching

        limits.check(columns * rows, limits.MATCHED_TILES, "tiles to match", "lay a smaller floor")
        style, tiles = self._own_style, list(dict.fromkeys(self._field))
        return lay_matching(
            tiles,
            [self._stock.get(tile.name) for tile in tiles],
            (columns, rows),
            lambda tile, char: style.ground_rgb(tile) if char == " " else style.ink_rgb(tile, char),
            seed=self._seed,
            is_hollow=self._kind == "ring",
            border_edge=self._border.edge if self._border else None,
            on_progress=self._settings.on_progress,
        )

    def _own(self, key: str) -> Setting:
        return self._settings.own(f"floor.{key}", getattr(self._table, key))

    def _read_extent(self) -> tuple[str, Setting]:
        own = [(kind, setting) for kind in _EXTENTS if (setting := self._own(kind))]
        if len(own) > 1 and own[-1][0] == "map":  # the other extent repeats it
            own.pop()
        given = [(kind, setting) for kind in _EXTENTS if (setting := self._settings.get(kind))]
        for extents in (own, given):
            if len(extents) > 1:
                raise extents[1][1].error(f"does not go with {extents[0][0]}; give one of them")
        extents = given or own or [("grid", Setting("2x2", self._settings.file))]
        return extents[0]

    def _read_room(self, wall_gap: Setting) -> Room | None:
        if self._kind != "room":
            if wall_gap.is_option or (wall_gap and not self._table.room):
                raise wall_gap.error("applies only to a room; give a room or leave it out")
            return None
        gap = read_length(wall_gap, Room.gap, limits.WALL_GAP_MM, "a wall gap")
        width, height = self._extent.read(parse_rectangle)
        self.style = replace(self.style, imperial=width.imperial)
        with located(self._extent.place):
            return Room(width.mm, height.mm, gap.mm)

    def _tile(self, key: str, name: str) -> Tile:
        if name not in self._tiles:
            with located(self._settings.own(f"floor.{key}", name).place):
                raise unknown("tile", name, self._tiles)
        return self._tiles[name]

    def _read_border(self) -> tuple[layout.Border | None, Tile | None]:
        table = self._table.border
        if table is None:
            return None, None
        edge = self._tile("border.edge", table.edge)
        corner = edge if table.corner is None else self._tile("border.corner", table.corner)
        fill = None if table.fill is None else self._tile("border.fill", table.fill)
        return layout.Border(edge, corner), fill

    def _read_field(self) -> list[Tile]:
        names = self._table.field
        if names is None:
            in_border = vars(self._table.border).values() if self._table.border else []
            names = [name for name in self._tiles if name not in in_border] or list(self._tiles)
        if not names:
            raise self._own("field").error("is empty; name at least one tile")
        return [
            self._tile("field", name) for name in ([names] if isinstance(names, str) else names)
        ]

    def _read_map(self) -> Floor | None:
        if self._table.map is None:
            return None
        for setting in (self._own("field"), self._own("lay"), self._settings.get("lay")):
            if setting:
                raise setting.error("does not apply to a map, which places every tile itself")
        return self._own("map").read(lambda text: layout.parse_map(text, self._tiles))

    def _read_lay(self) -> tuple[str, int]:
        lay = self._settings.get("lay", "floor.lay", self._table.lay)
        how = lay.read(lambda name: choose("lay", name, layout.LAYS), "straight")
        seed = self._settings.get("seed", "floor.seed", self._table.seed)
        if how not in ("random", "match") and (seed.is_option or (seed and not lay.is_option)):
            raise seed.error("applies only where the lay is random or match")
        return how, seed.value or 0

    def _read_stock(self, table: DesignTable) -> dict[str, int]:
        stock = {name: tile.stock for name, tile in table.tiles.items() if tile.stock is not None}
        is_matched = self._lay == "match" or bool(self._settings.get("lay"))
        for name, most in stock.items():
            setting = self._settings.own(f"tiles.{key_name(name)}.stock", most)
            if most < 0:
                raise setting.error(f"{most} is negative; give the number of tiles that you have")
            if not is_matched or self._tiles[name] not in self._field:
                raise setting.error("applies only to a field tile whose lay is match")
        return stock
