"""From readings of tiles, joints and holes to differences placed in the text."""

from collections.abc import Iterator
from functools import cache

from PIL import Image

from renderer import limits
from renderer.compare.cells import CellReader
from renderer.compare.fit import Fit, fit_picture
from renderer.compare.joints import Break, JointReader, hole_colors, is_empty
from renderer.compare.report import Comparison, Difference
from renderer.design.design import Design
from renderer.text.rules import Rules


def check_comparable(design: Design) -> None:
    columns, rows = design.floor.size
    limits.check(columns * rows, limits.COMPARED_TILES, "tiles to compare", "use a smaller floor")
    design.check_font()


def compare(design: Design, picture: Image.Image) -> Comparison:
    fit = fit_picture(design, picture)
    cells, differences = _read_cells(design, fit)
    holes = hole_colors(fit)
    for (column, row), samples in holes.items():
        if not is_empty(samples, fit, design.style):
            x, y = design.floor.text_origin(column, row, design.has_grout)
            differences.append(Difference(y + 1, x + 1, " ", None, "hole", (column + 1, row + 1)))
    if design.has_grout:
        is_bare = fit.plan.across.joint == 0
        breaks = _every_joint(design) if is_bare else JointReader(fit, design.style, holes).breaks()
        differences += _place_breaks(
            design, breaks, [] if is_bare or fit.is_native else differences
        )
    total = sum(tile.side**2 for row in design.floor.rows for tile in row if tile)
    return Comparison(cells, total - cells, sorted(differences, key=lambda found: found[:2]))


def _read_cells(design: Design, fit: Fit) -> tuple[int, list[Difference]]:
    floor = design.floor
    own = "".join(dict.fromkeys(cell.char for tile in floor.kinds for cell in tile.spelling))

    @cache
    def reader(rules: Rules, side: int) -> CellReader:
        return CellReader(fit, design.style, rules, side, own)

    readings = [
        (tile, x.place, y.place, reader(tile.rules, tile.side).read(tile, x, y))
        for tile, x, y in fit.plan.pieces()
    ]
    differences = []
    for tile, column, row, reading in readings:
        left, top = floor.text_origin(column, row, design.has_grout)
        inset = floor.text_inset(tile) + 1
        differences += [
            Difference(
                top + inset + y,
                left + inset + x,
                tile.rows[y][x],
                found,
                kind,
                (column + 1, row + 1),
                colors,
            )
            for x, y, kind, found, colors in reader(tile.rules, tile.side).faults(reading)
        ]
    return sum(reading.cells for *_, reading in readings), differences


def _every_joint(design: Design) -> Iterator[Break]:
    breaks = {
        Break(upright, joint + after, place, cell)
        for _, x, y in design.plan.pieces()
        for upright, joint, place in ((False, y.place, x.place), (True, x.place, y.place))
        for after in (0, 1)
        for cell in range(design.floor.side)
    }
    return iter(breaks)


def _place_breaks(
    design: Design, breaks: Iterator[Break], others: list[Difference]
) -> list[Difference]:
    """Leaves out a break that a neighbouring difference explains, by blurring into the joint."""
    floor, (columns, rows) = design.floor, design.floor.size
    wrong_cells = {(found.column, found.line) for found in others}
    # Where text and picture do not line up cell for cell, any fault in the tile may be the cause.
    wrong_tiles = {
        (column - 1, row - 1)
        for *_, kind, (column, row), _ in others
        if kind in ("ground", "hole")
        or design.room
        or getattr(floor.rows[row - 1][column - 1], "side", 0) != floor.side
    }
    differences = []
    for upright, joint, place, cell in breaks:
        across, along = floor.text_origin(joint, place)
        along += cell + 1
        near = [(across + side, along + step) for side in (-1, 1) for step in (-1, 0, 1)]
        tiles = [(joint - 1, place), (joint, place)]
        if not upright:
            near, tiles = ([(y, x) for x, y in pairs] for pairs in (near, tiles))
        if wrong_cells.isdisjoint(near) and wrong_tiles.isdisjoint(tiles):
            line, column = (along, across) if upright else (across, along)
            tile = (min(tiles[1][0] + 1, columns), min(tiles[1][1] + 1, rows))
            differences.append(
                Difference(line, column, "|" if upright else "-", None, "grout", tile)
            )
    return differences
