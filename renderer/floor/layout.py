"""How tiles are to be laid: a design's [floor] table."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from renderer.errors import DesignError, choose, expect, key_name, located, named, unknown
from renderer.floor.lays import LAYS, parse_size
from renderer.floor.room import Room
from renderer.text.floor import Floor, check_size
from renderer.text.tile import Tile

Size = tuple[int, int]  # columns and rows
EXTENTS = ("grid", "ring", "room")


@dataclass(frozen=True)
class Border:
    """`edge` as it lies along the top, and `corner` as it lies at the top left."""

    edge: Tile
    corner: Tile | None = None
    fill: Tile | None = None  # between the border and a room's walls

    def __post_init__(self) -> None:
        for key, tile in ({"edge": self.edge} | self.tiles).items():
            expect(tile, Tile, key)

    @property
    def tiles(self) -> dict[str, Tile]:
        return {key: tile for key, tile in vars(self).items() if tile is not None}


@dataclass(frozen=True, init=False)
class Layout:
    """A `field` of tiles or a `map`, over a `grid`, `ring` or `room`. `stock` is by tile name."""

    field: tuple[Tile, ...]
    map: Floor | None
    grid: Size | None
    ring: Size | None
    room: Room | None
    lay: str
    seed: int
    border: Border | None
    stock: Mapping[str, int]

    def __init__(
        self,
        field: Tile | Sequence[Tile] = (),
        *,
        map: Floor | None = None,
        grid: Size | str | None = None,
        ring: Size | str | None = None,
        room: Room | str | None = None,
        lay: str = "straight",
        seed: int = 0,
        border: Border | None = None,
        stock: Mapping[str, int] | None = None,
    ) -> None:
        values = vars(self)
        tiles = tuple(field) if isinstance(field, list | tuple) else (field,)
        values.update(field=tiles, map=map, seed=seed, border=border)
        for key, size in (("grid", grid), ("ring", ring)):
            with located(key=key):
                values[key] = _size(size)
        with located(key="room"):
            values["room"] = Room(room) if isinstance(room, str) else room
        with located(key="lay"):
            values["lay"] = choose("lay", lay, LAYS)
        expect(stock or {}, Mapping, "stock")
        values["stock"] = dict(stock or {})
        self._check_types()
        self._check_agreement()

    def _check_types(self) -> None:
        expect(self.seed, int, "seed")
        for tile in self.field:
            expect(tile, Tile, "field")
        for key, kind in (("map", Floor), ("room", Room), ("border", Border)):
            if getattr(self, key) is not None:
                expect(getattr(self, key), kind, key)

    def _check_agreement(self) -> None:
        extents = [key for key in EXTENTS if getattr(self, key)]
        if len(extents) > 1:
            cause = f"does not go with {named(extents[0])}; give one of them"
            raise DesignError(cause, key=extents[1])
        if self.map and (self.field or self.lay != "straight"):
            cause = "does not apply to a map, which places every tile itself"
            raise DesignError(cause, key="field" if self.field else "lay")
        if not self.map and not self.field:
            raise DesignError("is empty; name at least one tile", key="field")
        names = [tile.name for tile in self.field]
        for name, most in self.stock.items():
            key = f"stock.{key_name(str(name))}"
            expect(most, int, key)
            with located(key=key):
                if name not in names:
                    raise unknown("field tile", name, names)
                if most < 0:
                    raise DesignError(f"{most} is negative; give the number of tiles that you have")

    @property
    def extent(self) -> str:
        """The name of the key that decides the floor's size."""
        return next((key for key in (*EXTENTS, "map") if getattr(self, key)), "grid")

    @property
    def is_seeded(self) -> bool:
        return self.lay in ("random", "match")

    def tiles(self) -> Iterator[Tile]:
        yield from self.map.tiles if self.map else self.field
        yield from self.border.tiles.values() if self.border else ()

    def swapped(self, new: Callable[[Tile], Tile]) -> "Layout":
        """With each tile exchanged for another."""
        border = self.border and Border(**{key: new(t) for key, t in self.border.tiles.items()})
        return replace(
            self,
            field=tuple(map(new, self.field)),
            map=self.map and self.map.swapped(new),
            border=border,
        )


def _size(size: Size | str | None) -> Size | None:
    if not isinstance(size, tuple | list) or len(size) != 2:
        return None if size is None else parse_size(str(size))
    check_size(*size)
    return size[0], size[1]
