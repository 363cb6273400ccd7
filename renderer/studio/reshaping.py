"""Keeping a tile's artwork whole, and in the middle, when the tile takes other proportions."""

from collections.abc import Callable
from itertools import count

from renderer import Design, DesignError, Tile
from renderer.art.shapes import TileShape
from renderer.studio.cells import TypedCells, against_centre
from renderer.studio.document import changed
from renderer.studio.stack import Stack
from renderer.text.grids import Grid, grid_for, ink_extent


def recentred(before: str, after: str, read: Callable[[str], Design]) -> str:
    """Retype the mirrored tiles whose grid an edit has changed, lest their quarters part."""
    try:
        old_tiles = read(before).tiles
        new_tiles = read(after).tiles
    except DesignError:
        return after  # whoever shows the design reports its mistake
    for name, new in new_tiles.items():
        old = old_tiles.get(name)
        if old is None or old.grid == new.grid or old.stack != new.stack:
            continue
        if any(layer.path or old.symmetry_of(layer) == "none" for layer in old.stack):
            continue
        quarters = [TypedCells(old, layer).rows for layer in old.stack]
        grid = _grid_to_hold(old, quarters, new.shape)
        stack = Stack(after, new, 0)
        for index, rows in enumerate(quarters):
            stack.retype(index, against_centre(rows, grid))
        after = changed(after, stack.steps)
    return after


def _grid_to_hold(tile: Tile, quarters: list[list[str]], shape: TileShape) -> Grid:
    """Return a shape's least quarter that holds the ink, with no fewer cells the shorter way."""
    # Turned half round, a quarter has the tile's centre at its top left.
    reaches = [ink_extent([row[::-1] for row in reversed(rows)]) for rows in quarters]
    fewest = min(tile.typed_grid(tile.stack[0]))
    columns = max(fewest, *(reach.columns for reach in reaches))
    rows = max(fewest, *(reach.rows for reach in reaches))
    shorter = min(shape.width, shape.height)
    start = round(fewest * max(shape.width, shape.height) / shorter)
    grids = (grid_for([" "] * cells, shape) for cells in count(start))
    return next(grid for grid in grids if grid.columns >= columns and grid.rows >= rows)
