"""Choosing each tile of a field, and its turn."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from renderer import limits
from renderer.errors import DesignError
from renderer.floor import lays
from renderer.floor.layout import Layout, Size
from renderer.text.floor import Floor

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

    def laid(
        self, size: Size, places: frozenset[tuple[int, int]] | None = None, wraps: bool = False
    ) -> Floor:
        """Only `places` are needed, if they are given. With `wraps`, opposite edges match too."""
        layout, (columns, rows) = self._layout, size
        if layout.map:
            return lays.repeated(layout.map, columns, rows)
        if layout.lay != "match":
            return lays.lay(layout.field, layout.lay, columns, rows, layout.seed)
        from renderer.matching.artwork import lay_matching

        limits.check(columns * rows, limits.MATCHED_TILES, "tiles to match", "lay a smaller floor")
        meets_the_border = layout.border and layout.bond == "straight"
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
