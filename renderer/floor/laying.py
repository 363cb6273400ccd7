"""From a Layout to the plan of its floor."""

from collections.abc import Callable
from fractions import Fraction
from typing import TYPE_CHECKING

from renderer import limits
from renderer.errors import DesignError, located
from renderer.floor import lays
from renderer.floor.grid import Axis, Grid
from renderer.floor.layout import Border, Layout, Size
from renderer.floor.plan import GridPlan
from renderer.lengths import show_length
from renderer.paint.style import Style
from renderer.text.floor import Floor, check_size

if TYPE_CHECKING:
    from renderer.matching.artwork import Edges

_DEFAULT_GRID = (2, 2)


class Laying:
    """`edges` is called only for a matched floor, and `on_progress` told how long that has run."""

    def __init__(
        self,
        layout: Layout,
        style: Style,
        edges: Callable[[], "Edges"],
        on_progress: Callable[[float], None] | None = None,
    ) -> None:
        self._layout, self._style = layout, style
        self._edges, self._on_progress = edges, on_progress
        self.field: Floor | None = None  # as it was laid, inside any border
        if style.grout > style.tile / 2:
            raise DesignError(
                f"grout of {show_length(style.grout)} is more than half of a "
                f"{show_length(style.tile)} tile; use thinner grout",
                key="grout",
            )
        with located(key=layout.extent):
            self.plan = self._plan()

    def _plan(self) -> GridPlan:
        style, room = self._style, self._layout.room
        if not room:
            size = self._size()
            grid = Grid.uncut(self._floor(size, size), style.tile, style.grout)
            return GridPlan.of(grid, imperial=style.imperial)
        across, down = (self._axis(side.mm) for side in room.size)
        columns, rows = (max(axis.count - 2 * axis.is_cut, 0) for axis in (across, down))
        floor = self._floor((across.count, down.count), (columns, rows))
        return GridPlan.of(Grid(floor, across, down), True, room.imperial)

    def _axis(self, length: Fraction) -> Axis[Fraction]:
        style = self._style
        return Axis.between_walls(length, style.tile, style.grout, style.wall_gap)

    def _size(self) -> Size:
        layout = self._layout
        if layout.extent == "map" and layout.map:
            band = 2 if layout.border else 0
            return layout.map.size[0] + band, layout.map.size[1] + band
        return layout.grid or layout.ring or _DEFAULT_GRID

    def _floor(self, size: Size, uncut: Size) -> Floor:
        check_size(*size)
        border = self._layout.border
        if not border:
            self.field = self._lay_field(*size)
            return self.field.hollowed() if self._layout.ring else self.field
        rug = self._lay_rug(border, *uncut)  # border tiles are never cut
        if rug.size == size:
            return rug
        if self._layout.lay == "match" and not border.fill:
            raise DesignError("a matched field cannot also fill; give the border a fill tile")
        fill = Floor.repeat(border.fill, *size) if border.fill else self._lay_field(*size)
        return lays.centred_on(rug, fill)

    def _lay_rug(self, border: Border, columns: int, rows: int) -> Floor:
        least = 2 if self._layout.ring else 3
        if min(columns, rows) < least:
            raise DesignError(
                f"too small for its border, which needs {least}x{least} whole tiles; this floor is "
                f"laid with {columns}x{rows}. Use a larger one, smaller tiles or no border"
            )
        if not self._layout.ring:
            self.field = self._lay_field(columns - 2, rows - 2)
        inside = self.field.rows if self.field else [(None,) * (columns - 2)] * (rows - 2)
        return lays.framed(inside, columns - 2, border.edge, border.corner or border.edge)

    def _lay_field(self, columns: int, rows: int) -> Floor:
        layout = self._layout
        if layout.map:
            return lays.repeated(layout.map, columns, rows)
        if layout.lay != "match":
            return lays.lay(layout.field, layout.lay, columns, rows, layout.seed)
        from renderer.matching.artwork import lay_matching

        limits.check(columns * rows, limits.MATCHED_TILES, "tiles to match", "lay a smaller floor")
        return lay_matching(
            list(dict.fromkeys(layout.field)),
            self._edges(),
            layout.stock,
            (columns, rows),
            seed=layout.seed,
            is_hollow=bool(layout.ring),
            border_edge=layout.border.edge if layout.border else None,
            on_progress=self._on_progress,
        )
