"""How tiles are to be laid: a design's [floor] table."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from renderer.art.outline import bounds, dot, middle_of
from renderer.art.shapes import TileShape
from renderer.errors import DesignError, choose, expect, key_name, located, named, quote, unknown
from renderer.floor.bonds import BONDS
from renderer.floor.borders import Border
from renderer.floor.lays import LAYS, block_of, parse_grid
from renderer.floor.rooms.fittings import Point, parse_point
from renderer.floor.rooms.room import Room
from renderer.text.floor import Floor, check_size
from renderer.text.tile import Tile

Size = tuple[int, int]  # columns and rows
EXTENTS = ("grid", "ring", "room")
_SIDES = {"top": -1j, "right": 1, "bottom": 1j, "left": -1}
STARTS = ("auto", "door", "centre", *_SIDES, "top left", "top right", "bottom left", "bottom right")
_DEFAULT_GRID = (2, 2)
_SHARES = {"half": "1/2", "third": "1/3", "quarter": "1/4"}
_MOST_OFFSET_ROWS = 100  # before the joints line up again, so an offset is held to a hundredth
MAP_PLACES_TILES = "does not apply to a map, which places every tile itself"
NEEDS_A_ROOM = "applies only to a room; give a room or leave it out"


def check_stock(most: int) -> None:
    if most < 0:
        raise DesignError(f"{most} is negative; give the number of tiles that you have")


class Start(NamedTuple):
    """What fixes the place of the tiles. Whatever is left open is chosen for the widest cuts."""

    corner: complex | None = None  # of a tile
    side: complex = 0  # the direction of the walls that have whole tiles
    middle: complex | None = None  # a point about which the floor is symmetric
    across: complex = 0  # the direction in which it is so; both, if this is slanted or 0

    @property
    def axes(self) -> list[complex]:
        """The directions, of right and down, in which the floor is symmetric."""
        if self.middle is None:
            return []
        return [axis for axis in (1, 1j) if not self.across or dot(self.across, axis)]


def _side_named(words: str) -> complex | None:
    names = re.split("[ _-]+", words)
    side = sum(_SIDES.get(name, 0) for name in names)
    is_sound = set(names) <= _SIDES.keys() and round(abs(side) ** 2) == len(names)
    return complex(side) if is_sound else None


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
    bond: str
    offset: Fraction | None  # of each row of a brick bond; a half, unless it is given
    angle: float
    start: Point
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
        bond: str = "straight",
        offset: Fraction | float | str | None = None,
        angle: float | str = 0,
        start: Point = "auto",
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
        with located(key="bond"):
            values["bond"] = choose("bond", bond, BONDS)
        with located(key="offset"):
            values["offset"] = None if offset is None else _offset(offset)
        with located(key="angle"):
            values["angle"] = parse_angle(angle)
        with located(key="start"):
            values["start"] = _start(start)
        with located(key="lay"):
            if str(lay).lower() in BONDS[1:]:
                raise DesignError(
                    f"{str(lay).lower()} is a bond, not a lay; give it as {named('bond')}"
                )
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
            cause = MAP_PLACES_TILES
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
                check_stock(most)

    def check_bond_and_start(self) -> None:
        """Refuse what cannot go together, once every option has had its say."""
        if self.ring and (self.bond != "straight" or self.angle):
            key = "angle" if self.bond == "straight" else "bond"
            raise DesignError("a ring is one tile thick, so its bond is straight", key=key)
        if self.map and self.bond in ("hopscotch", "versailles"):
            raise DesignError(f"a map is in rows, which {self.bond} is not; use a lay", key="bond")
        if self.lay == "match" and self.bond not in ("straight", "diagonal"):
            cause = f"edges do not meet in a {self.bond} bond, so cannot match"
            raise DesignError(cause, key="bond")
        for tile in self.field if self.lay == "match" else ():
            if not tile.shape.is_square:
                cause = f"only squares can be matched, and {quote(tile.name)} is not one"
                raise DesignError(cause, key="lay")
        for laid in self.map.laid if self.map else ():
            turns = laid.tile.shape.turns
            if laid.angle not in turns:
                raise DesignError(
                    f"{quote(laid.tile.name)} turned by {laid.angle} degrees would not lie in its "
                    f"place; turn it by {' or '.join(map(str, turns[1:]))}",
                    key="map",
                )
        if self.start == "door" and self.room and not self.room.doors:
            raise DesignError("the room has no door; add one to its doors", key="start")

    @property
    def largest_shape(self) -> TileShape:
        """That of the largest tile in its field."""
        return max((tile.shape for tile in self.field_tiles), key=lambda shape: shape.area)

    @property
    def starting(self) -> Start:
        room, start = self.room, self.start
        if not room or start == "auto":
            return Start()
        if start == "door":
            near, far = room.doorway(room.doors[0])
            return Start(middle=(near + far) / 2, across=far - near)
        if start == "centre":
            return Start(middle=middle_of(bounds(room.corners)))
        side = _side_named(start) if isinstance(start, str) else None
        return Start(side=side) if side else Start(corner=room.origin + parse_point(start))

    @property
    def size(self) -> Size:
        """In tiles, where there is no room."""
        if self.extent == "map" and self.map:
            band = 2 if self.border else 0
            return self.map.size[0] + band, self.map.size[1] + band
        return self.grid or self.ring or _DEFAULT_GRID

    @property
    def extent(self) -> str:
        """The name of the key that decides the floor's size."""
        return next((key for key in (*EXTENTS, "map") if getattr(self, key)), "grid")

    @property
    def total_angle(self) -> float:
        """Degrees clockwise, with the turn that a diagonal bond has of itself."""
        return (self.angle + 45 * (self.bond == "diagonal")) % 360

    @property
    def field_tiles(self) -> Sequence[Tile]:
        return self.map.tiles if self.map else self.field

    @property
    def is_seeded(self) -> bool:
        return self.lay in ("random", "match")

    @property
    def block(self) -> Floor | None:
        """The tiles that repeat over the field, unless its lay never repeats."""
        if self.is_seeded:
            return None
        return self.map or block_of(self.field, self.lay)

    def tiles(self) -> Iterator[Tile]:
        yield from self.field_tiles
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
        return None if size is None else parse_grid(str(size))
    check_size(*size)
    return size[0], size[1]


def _offset(typed: Fraction | float | str) -> Fraction:
    """Read a share of a tile: 1/3, 0.25 or 30%."""
    text = unicodedata.normalize("NFKC", str(typed)[:20]).replace("⁄", "/").replace(",", ".")
    text = _SHARES.get(text.strip().lower(), text).replace(" ", "")
    share = Fraction(0)
    if re.fullmatch(r"([0-9]+/0*[1-9][0-9]*|[0-9]*\.?[0-9]+)%?", text):
        share = Fraction(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    # People write 0.33 and 67% for thirds.
    simple = share.limit_denominator(3)
    share = simple if abs(simple - share) <= Fraction(1, 250) else share
    share = share.limit_denominator(_MOST_OFFSET_ROWS)
    if not 0 < share < 1:
        raise DesignError(f"{quote(typed)} is not a part of a tile; write it as 1/3 or 25%")
    return share


def parse_angle(typed: float | str) -> float:
    """Read degrees, as in 45, -22.5 or 30°."""
    text = str(typed).lower().replace(",", ".").replace("−", "-")
    found = re.fullmatch(r" *([-+]?[0-9]{1,3}(?:\.[0-9]*)?) *(?:°|º|deg|degrees?)? *", text)
    if not found or abs(float(found[1])) > 360:
        raise DesignError(f"{quote(typed)} is not an angle; give degrees, from -360 to 360")
    degrees = float(found[1])
    return int(degrees) if degrees.is_integer() else degrees


def _start(start: Point) -> Point:
    if not isinstance(start, str) or re.search("[0-9]", start):
        parse_point(start)
        return start if isinstance(start, str) else tuple(map(str, start))
    words = " ".join(start.lower().replace("center", "centre").split())
    return words if _side_named(words) else choose("start", words, STARTS)
