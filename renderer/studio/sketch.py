"""A tile's layers while a tool works on them. It finds or adds the layer that each mark needs."""

import math
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace

from renderer import Layer, Style
from renderer.art.characters import check_cell
from renderer.studio.cells import TypedCells, fitted, with_rows
from renderer.studio.protocol import Cell, Ink
from renderer.studio.stack import Stack

_QUARTER_DISCS = "◴◵◶◷"
# The turns that stand in for a symmetry, for a shape that lies across one of its axes.
_TURNS = {"mirror": 2, "pinwheel": 4, "kaleidoscope": 4}


@dataclass(eq=False)
class Sheet:
    """One layer, and where it was in the tile's stack; a new one was nowhere."""

    layer: Layer
    source: int | None = None
    is_hidden: bool = False

    @property
    def is_blank(self) -> bool:
        return not self.layer.characters


class Sketch:
    """`chosen` is the sheet that was last worked on."""

    def __init__(self, stack: Stack, style: Style, hidden: Collection[int]) -> None:
        self.tile = stack.tile
        self.style = style
        self.sheets = [Sheet(layer, at, at in hidden) for at, layer in enumerate(self.tile.stack)]
        self.chosen = self.sheets[stack.index]
        self._stack = stack

    def cells_of(self, sheet: Sheet) -> TypedCells:
        return TypedCells(self.tile, sheet.layer)

    def blank_cells(self) -> TypedCells:
        """Return empty cells with the symmetry in which the next paint would go on."""
        return TypedCells(self.tile, self._typed_like(self.chosen.layer))

    def set_ground(self, color: str) -> None:
        self._stack.set_ground(color)

    def clear(self, sheet: Sheet, cells: Sequence[Cell]) -> None:
        canvas = self.cells_of(sheet)
        canvas.paint(" ", cells)
        self.retype(sheet, canvas)

    def paint(self, sheet: Sheet, char: str, cells: Sequence[Cell], ink: Ink, on_top: bool) -> None:
        """Paint cells on a sheet, or on another like it where they would spoil or not suit it.

        What is painted `on_top` takes the place of other inks in those cells.
        """
        check_cell(char)

        def painted(canvas: TypedCells) -> bool:
            spoils = any(map(canvas.is_stretched_over, cells))
            canvas.paint(char, cells)
            merges = any(map(canvas.is_stretched_over, cells))
            return not spoils and not merges and canvas.is_sound

        wanted = replace(self._typed_like(sheet.layer), stretch=False)
        self._place(sheet, wanted, (char, cells[0]), ink, on_top, painted)
        above = self.sheets[self.sheets.index(self.chosen) + 1 :]
        for other in above if on_top else ():
            if self._is_sibling(other, wanted):
                self.clear(other, cells)

    def stretch(
        self, sheet: Sheet, char: str, corners: tuple[Cell, Cell], ink: Ink, on_top: bool
    ) -> None:
        """Fill a box with one shape. One that lies across an axis gets a layer with no mirror."""
        check_cell(char)
        wanted = replace(self._typed_like(sheet.layer), stretch=True)
        crossings = TypedCells(self.tile, wanted).axes_between(*corners)
        if crossings:
            turns = _TURNS[self.tile.symmetry_of(wanted)] if crossings == 1 else 1
            wanted = replace(wanted, symmetry="none", spin=math.lcm(wanted.spin, turns))
        if crossings == 2 and char in _QUARTER_DISCS:  # as its mirror images would have made it
            char = "●"

        def stretched(canvas: TypedCells) -> bool:
            if not canvas.is_stretched or not canvas.has_room(char, *corners):
                return False
            canvas.stretch(char, *corners)
            return True

        self._place(sheet, wanted, (char, corners[0]), ink, on_top, stretched)

    def add(self, layer: Layer, above: Sheet | None) -> None:
        """Add a sheet just over another, or else as low as it can go, and choose it."""
        place = max(self.sheets.index(above) + 1 if above else 0, self._stack.lowest_free)
        self.chosen = Sheet(layer)
        self.sheets.insert(place, self.chosen)

    def commit(self) -> list[int]:
        """Give the stack the steps for all of this, and return the layers that are now hidden."""
        stack = self._stack
        # From the top, so that each step finds the layers beneath it where they were.
        for place, sheet in reversed(list(enumerate(self.sheets))):
            if sheet.source is None:
                stack.index = sum(other.source is not None for other in self.sheets[:place]) - 1
                stack.insert(sheet.layer)
            elif sheet.layer is not self.tile.stack[sheet.source]:
                stack.rewrite(sheet.source, sheet.layer)
        stack.index = self.sheets.index(self.chosen)
        return [place for place, sheet in enumerate(self.sheets) if sheet.is_hidden]

    def _place(
        self,
        sheet: Sheet,
        wanted: Layer,
        first: tuple[str, Cell],
        ink: Ink,
        on_top: bool,
        mark: Callable[[TypedCells], bool],
    ) -> None:
        """Make a mark on the first sheet that takes it, or else on a new one like `wanted`."""
        for other in self._candidates(sheet, wanted, on_top):
            if (
                other.layer.path
                or other.is_hidden
                or self._spread(other.layer) != self._spread(wanted)
            ):
                continue
            canvas = self.cells_of(other)
            if self.has_ink(other.layer, canvas.typed_for(*first), ink) and mark(canvas):
                self.retype(other, canvas)
                self.chosen = other
                return
        if not self.has_ink(wanted, TypedCells(self.tile, wanted).typed_for(*first), ink):
            wanted = replace(wanted, ink=ink, inks={})
        if sheet.is_blank:
            self.chosen = sheet
            sheet.layer = wanted
        else:
            self.add(wanted, self.sheets[-1] if on_top else sheet)
        canvas = self.cells_of(self.chosen)
        mark(canvas)
        self.retype(self.chosen, canvas)

    def _candidates(self, sheet: Sheet, wanted: Layer, on_top: bool) -> list[Sheet]:
        """On top, only those will do over which there is nothing that a mark cannot clear."""
        if not on_top:
            return [sheet, *(other for other in self.sheets if other.source is None)]
        candidates = []
        for other in reversed(self.sheets):
            candidates.append(other)
            if not other.is_blank and not self._is_sibling(other, wanted):
                break
        return sorted(candidates, key=lambda other: other is not sheet)

    def _is_sibling(self, sheet: Sheet, wanted: Layer) -> bool:
        """Tell whether both have plain cells in the same places."""
        layer = sheet.layer
        is_plain = not (layer.path or layer.stretch or wanted.stretch or sheet.is_hidden)
        return is_plain and self._spread(layer) == self._spread(wanted)

    def _spread(self, layer: Layer) -> tuple[object, ...]:
        """Return all that decides where a layer's cells show, and how."""
        symmetry = self.tile.symmetry_of(layer)
        return symmetry, layer.spin, layer.about, layer.outline, layer.weight, layer.opacity

    def has_ink(self, layer: Layer, typed: str, ink: Ink) -> bool:
        if ink is None:
            return True
        own = self.style.ink_on(self.tile, layer, typed)
        return self.style.label_of(own) == self.style.label_of(ink)

    def _typed_like(self, layer: Layer) -> Layer:
        """Return a blank layer with another's keys, or only with its ink if that is a path."""
        if layer.path:
            return Layer([" "], ink=layer.ink)
        return replace(layer, pattern=[" "], pattern_size=None)

    def retype(self, sheet: Sheet, canvas: TypedCells) -> None:
        if canvas.rows != fitted(sheet.layer.pattern, canvas.grid) or sheet.layer.pattern == (" ",):
            sheet.layer = with_rows(self.tile, sheet.layer, canvas.rows)
