"""From readings of tiles, joints and holes to differences placed in the text."""

from collections.abc import Iterable
from functools import cache

from PIL import Image

from renderer import limits
from renderer.compare.cells import CellReader
from renderer.compare.fit import Fit, fit_picture
from renderer.compare.joints import Break, JointReader, hole_colors, is_empty
from renderer.compare.pixels import in_full_colour
from renderer.compare.report import Comparison, Difference
from renderer.compare.subject import Design
from renderer.errors import DesignError
from renderer.text.rules import RULES, Rules


def check_comparable(design: Design) -> None:
    columns, rows = design.floor.size
    limits.check(columns * rows, limits.COMPARED_TILES, "tiles to compare", "use a smaller floor")
    design.check_font()


def compare(design: Design, picture: Image.Image) -> Comparison:
    fit = fit_picture(design, in_full_colour(picture))
    cells, differences = _read_cells(design, fit)
    if not cells:
        raise DesignError("no cell can be read, as the room cuts off most of every one")
    holes = hole_colors(fit)
    for (column, row), samples in holes.items():
        if not is_empty(samples, fit, design.style):
            x, y = design.floor.text_origin(column, row, design.has_grout)
            differences.append(Difference(y + 1, x + 1, " ", None, "hole", (column + 1, row + 1)))
    if design.has_grout:
        is_bare = fit.plan.across.joint == 0
        breaks = _every_joint(design) if is_bare else JointReader(fit, design.style, holes).breaks()
        differences += _place_breaks(design, breaks, [] if is_bare or fit.is_exact else differences)
    total = sum(tile.side**2 for row in design.floor.rows for tile in row if tile)
    return Comparison(cells, total - cells, sorted(differences, key=lambda found: found[:2]))


def _read_cells(design: Design, fit: Fit) -> tuple[int, list[Difference]]:
    floor = design.floor
    own = "".join(dict.fromkeys(char for tile in floor.tiles for char in tile.stack[0].characters))

    @cache
    def reader(rules: Rules, side: int) -> CellReader:
        return CellReader(fit, design.style, rules, side, own)

    text = cache(lambda tile: tile.rows)
    cells, differences = 0, []
    for tile, across, down in fit.plan.pieces():
        reading = reader(RULES[tile.tile.rules], tile.side).read(tile, across, down)
        cells += reading.cells
        corner = floor.text_origin(across.place, down.place, design.has_grout)
        left, top = (edge + floor.text_inset(tile) + 1 for edge in corner)
        place = (across.place + 1, down.place + 1)
        differences += [
            Difference(top + y, left + x, text(tile)[y][x], found, kind, place, colors)
            for x, y, kind, found, colors in reading.faults
        ]
    return cells, differences


def _every_joint(design: Design) -> set[Break]:
    return {
        Break(upright, joint + after, place, cell)
        for _, x, y in design.plan.grid.pieces()
        for upright, joint, place in ((False, y.place, x.place), (True, x.place, y.place))
        for after in (0, 1)
        for cell in range(design.floor.side)
    }


def _place_breaks(
    design: Design, breaks: Iterable[Break], others: list[Difference]
) -> list[Difference]:
    """Leaves out a break beside a tile with `others`: a wrong cell blurs into its joint."""
    faulty = {other.tile for other in others}
    columns, rows = design.floor.size
    differences = []
    for upright, joint, place, cell in breaks:
        across, along = design.floor.text_origin(joint, place)
        along += cell + 1
        if upright:
            line, column, tiles = along, across, [(joint, place + 1), (joint + 1, place + 1)]
        else:
            line, column, tiles = across, along, [(place + 1, joint), (place + 1, joint + 1)]
        if faulty.isdisjoint(tiles):
            tile = (min(tiles[1][0], columns), min(tiles[1][1], rows))
            differences.append(Difference(line, column, "-|"[upright], None, "grout", tile))
    return differences
