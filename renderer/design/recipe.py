"""Everything that a design says, before anything is laid."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from renderer import limits
from renderer.art.catalogue import glyph_of
from renderer.design.picturing import fitted, opened
from renderer.errors import expect, expect_list
from renderer.faces.coats import is_merged
from renderer.faces.style import Style
from renderer.floor.layout import Layout
from renderer.text.layer import POSES_OF
from renderer.text.tile import Tile

if TYPE_CHECKING:
    from renderer.matching.artwork import Edges


@dataclass(frozen=True)
class Recipe:
    """`tiles` holds those of the layout and any spares. No two share a name."""

    layout: Layout
    style: Style
    tiles: Sequence[Tile]
    title: str
    description: str = ""
    tags: Sequence[str] = ()
    # Whether the tiles' size was given, even as the default. If not, a picture gives its own.
    is_sized: bool = field(default=False, compare=False, repr=False)
    # That of the file from which it was read, where its pictures are.
    folder: Path | None = field(default=None, compare=False, repr=False)
    # The same before it was recoloured, since colour options never move a matched tile.
    uncoloured: "Recipe | None" = field(default=None, compare=False, repr=False)

    def __post_init__(self) -> None:
        expect(self.layout, Layout, "layout")
        expect(self.style, Style, "style")
        expect(self.title, str, "title")
        expect(self.description, str, "description")
        expect_list(self.tags, str, "tags")
        expect_list(self.tiles, Tile, "tiles")
        room = self.layout.room
        if room and room.units != self.style.units:
            vars(self)["layout"] = replace(self.layout, room=replace(room, units=self.style.units))
        given = dict.fromkeys([*self.tiles, *self.layout.tiles()])
        shaped = {tile: self._shaped(tile) for tile in given}
        tiles = _named_apart(dict.fromkeys(shaped.values()))
        if any(tile is not tiles[shaped[tile]] for tile in given):
            vars(self)["layout"] = self.layout.swapped(lambda tile: tiles[shaped[tile]])
        vars(self).update(
            tiles=tuple(tiles.values()),
            title=" ".join(self.title.split()),
            description=self.description.strip(),
            tags=tuple(dict.fromkeys(filter(None, map(str.strip, self.tags)))),
        )
        merged = sum(map(_merged_shapes, tiles))
        limits.check(merged, limits.MERGED_SHAPES, "shapes to merge", "stretch them, or spin fewer")
        segments = sum(map(_path_segments, tiles.values()))
        limits.check(segments, limits.PATH_SEGMENTS, "path segments", "draw fewer, or spin fewer")

    def _shaped(self, tile: Tile) -> Tile:
        border = self.layout.border
        is_usual = self.style.tile_mm == Style.tile_mm and self.style.shape == Style.shape
        tile = opened(tile, may_size=is_usual and not self.is_sized)
        shape = self.style.shape_of(tile, bool(border and tile in border.tiles.values()))
        return fitted(tile if tile.shape == shape else replace(tile, shape=shape))

    def with_tiles(self, new: Callable[[Tile], Tile]) -> "Recipe":
        swaps = {tile: new(tile) for tile in self.tiles}
        layout = self.layout.swapped(swaps.__getitem__)
        return replace(self, layout=layout, tiles=tuple(swaps.values()))

    @cached_property
    def edges(self) -> "Edges":
        """What matching sees of each tile, in this recipe's own colours."""
        from renderer.matching.artwork import edges_of

        return edges_of(self.tiles, self.style)

    def matched_edges(self) -> "Edges":
        """Return the edges by which tiles are matched, which no colour option changes."""
        return (self.uncoloured or self).edges


def _named_apart(tiles: Iterable[Tile]) -> dict[Tile, Tile]:
    """Different tiles that share a name are numbered: field, field-2."""
    given, seen, named = {tile.name for tile in tiles}, Counter[str](), {}
    for tile in tiles:
        seen[tile.name] += 1
        while seen[tile.name] > 1 and f"{tile.name}-{seen[tile.name]}" in given:
            seen[tile.name] += 1
        is_first = seen[tile.name] == 1
        named[tile] = tile if is_first else replace(tile, name=f"{tile.name}-{seen[tile.name]}")
    return named


def _merged_shapes(tile: Tile) -> int:
    """A letter is several times the work of a drawn shape to outline."""
    return sum(
        len(marks.centres) * layer.spin * (4 if layer.outline and not glyph_of(marks.char) else 1)
        for index, layer in enumerate(tile.stack)
        if is_merged(tile, layer)
        for marks in tile.marks[index]
    )


def _path_segments(tile: Tile) -> int:
    """Count those of every copy."""
    return sum(
        layer.segments * layer.spin * len(POSES_OF[tile.symmetry_of(layer)]) for layer in tile.stack
    )
