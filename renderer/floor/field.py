"""Choosing each tile of a field, and its turn."""

from collections.abc import Callable, Collection
from functools import partial
from typing import TYPE_CHECKING

from renderer import limits
from renderer.errors import DesignError
from renderer.floor import lays
from renderer.floor.bonds import Bond, Place, Sides, sides_of
from renderer.floor.layout import Layout, Size
from renderer.text.floor import Floor
from renderer.text.tile import Laid, Tile

if TYPE_CHECKING:
    from renderer.matching.artwork import Edges


class Field:
    """`edges` is called only for a matched floor, and `on_progress` told how long that has run."""

    def __init__(
        self,
        layout: Layout,
        edges: Callable[[], "Edges"],
        on_progress: Callable[[float], None] | None = None,
    ) -> None:
        self._layout, self._edges, self._on_progress = layout, edges, on_progress
        self.matched: Floor | None = None  # what the search found

    def tiles_of(self, sides: Sides | None) -> list[Tile]:
        """Return the field's tiles of one size, or all of them."""
        return [tile for tile in self._layout.field if sides in (None, sides_of(tile.shape))]

    def over(self, bond: Bond, places: Collection[Place]) -> dict[Place, Laid | None]:
        """Choose a tile of the right size for each of a bond's places."""
        if len(bond.sizes) == 1:
            # A hexagon's lay depends on which rows are the shifted ones.
            rows_together = 2 if bond.slots[0][0].shape.is_hexagon else 1
            return _spread(places, places, self.laid, rows_together)
        tiles: dict[Place, Laid | None] = {}
        for sides in bond.sizes:
            own = [place for place in places if sides_of(bond.slot_at(place).shape) == sides]
            counted = list(map(bond.among_its_size, own))
            laid = _spread(counted, counted, partial(self.laid, sides=sides))
            tiles |= {place: laid[at] for place, at in zip(own, counted, strict=True)}
        return tiles

    def fill_over(
        self, places: Collection[Place], room: Collection[Place]
    ) -> dict[Place, Laid | None]:
        """Choose the tiles between a border and the walls, among the places of a whole room."""
        return _spread(places, room, lambda size, _: self.fill(size))

    def laid(
        self,
        size: Size,
        places: frozenset[Place] | None = None,
        *,
        sides: Sides | None = None,
        wraps: bool = False,
    ) -> Floor:
        """Only `places` are needed, if they are given. With `wraps`, opposite edges match too."""
        layout, (columns, rows) = self._layout, size
        if layout.map:
            return lays.repeated(layout.map, columns, rows)
        if layout.lay != "match":
            return lays.lay(self.tiles_of(sides), layout.lay, columns, rows, layout.seed)
        from renderer.matching.artwork import lay_matching

        limits.check(columns * rows, limits.MATCHED_TILES, "tiles to match", "lay a smaller floor")
        meets_the_border = (
            layout.border
            and not layout.total_angle
            and layout.border.edge.shape.width == layout.field[0].shape.width
        )
        self.matched = lay_matching(
            list(dict.fromkeys(layout.field)),
            self._edges(),
            layout.stock,
            size,
            seed=layout.seed,
            is_hollow=bool(layout.ring),
            shape=places,
            wraps=wraps,
            border_edge=layout.border.edge if layout.border and meets_the_border else None,
            on_progress=self._on_progress,
        )
        return self.matched

    def fill(self, size: Size) -> Floor:
        """For the strip between a border and the walls."""
        if self._layout.border and self._layout.border.fill:
            return Floor.repeat(self._layout.border.fill, *size)
        if self._layout.lay == "match":
            raise DesignError("a matched field cannot also fill; give the border a fill tile")
        return self.laid(size)


def _spread(
    places: Collection[Place],
    over: Collection[Place],
    lay: Callable[[Size, frozenset[Place]], Floor],
    rows_together: int = 1,
) -> dict[Place, Laid | None]:
    """Return the tiles at `places`, of a floor that starts at the top left of `over`."""
    if not places:
        return {}
    xs, ys = zip(*over, strict=True)
    left, top = min(xs), min(ys) - min(ys) % rows_together
    shifted = {(x, y): (x - left, y - top) for x, y in places}
    floor = lay((max(xs) + 1 - left, max(ys) + 1 - top), frozenset(shifted.values()))
    return {place: floor.rows[y][x] for place, (x, y) in shifted.items()}
