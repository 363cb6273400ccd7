"""Checking the renderer itself, against things that it does not draw from."""

from collections.abc import Iterator
from dataclasses import replace
from io import BytesIO

import numpy as np
import shapely
from PIL import Image

from renderer import limits
from renderer.compare.blame import differences_in
from renderer.compare.comparison import tallied
from renderer.compare.departures import Departures
from renderer.compare.fit import Fit
from renderer.compare.picture import as_displayed
from renderer.compare.placed import Placed, lattice
from renderer.compare.reading import Reader
from renderer.compare.report import Comparison, Fault, at_cell
from renderer.floor.plan import Plan, one_tile
from renderer.output.png import write_png
from renderer.output.raster import SMALLER, raster_of
from renderer.output.scale import Scale
from renderer.paint.coats import Figure, coats_of, is_merged
from renderer.paint.regions import region_of
from renderer.paint.style import Style
from renderer.text.tile import Tile

_BACKDROP = (255, 0, 255)
_MOST_READ = 4096  # cells of the whole design; of a larger one, some of each character and pose
_PROBES = 384  # along a layered tile
_ROUNDING = 4  # levels, in tints laid over one another
Faults = Iterator[tuple[int, int, Fault]]


def self_check(scale: Scale, style: Style) -> Comparison:
    """The PNG is decoded and held against the floor, and then each kind of tile is read back."""
    plan, (width, height) = scale.plan, scale.size
    limits.check(width * height, limits.COMPARED_PIXELS, "pixels to compare", SMALLER)
    raster, file = raster_of(scale, style), BytesIO()
    write_png(raster, file)
    picture = as_displayed(Image.open(file))
    differences, is_complete = differences_in(Departures(Fit(picture, raster, _BACKDROP)), plan)
    examples = {piece.tile: piece for piece in sorted(plan.pieces(), key=lambda p: not p.kept)}
    for tile, piece in examples.items():
        first, *others = tile.stack
        is_layered = others or first.stretch or is_merged(tile, first)
        check = _probe if is_layered else _read_back
        for x, y, fault in check(tile, plan, style):
            found = fault.found if piece.angle < 90 else None  # it was read unturned
            differences.append(at_cell(plan, piece, x, y, fault._replace(found=found)))
    return tallied(plan, differences, picture, is_complete)


def _alone(tile: Tile, plan: Plan, style: Style, cell: int) -> Fit:
    raster = raster_of(Scale(one_tile(tile, plan.tile), cell), style)
    return Fit(raster.image(), raster, _BACKDROP)


def _read_back(tile: Tile, plan: Plan, style: Style) -> Faults:
    """Each cell is matched against the characters' own masks, not against a drawn tile."""
    fit = _alone(tile, plan, style, 16 if tile.side <= 128 else 8)
    reader, placed = Reader(Departures(fit)), Placed(next(fit.plan.pieces()), fit)
    places = [(x, y) for y in range(tile.side) for x in range(tile.side)]
    examples = {tile.cells[y][x]: (x, y) for x, y in places}
    stride = sum(each.side**2 for each in plan.tiles) // _MOST_READ | 1  # odd, to vary the column
    for x, y in {*examples.values(), *places[::stride]}:
        if fault := reader.read(placed, x, y):
            yield x, y, fault


def _probe(tile: Tile, plan: Plan, style: Style) -> Faults:
    """Away from edges, each pixel must have the colour that the layers' outlines give it."""
    cell = max(4, _PROBES // tile.side // 2 * 2)  # even, so that half cells are whole pixels
    seen = np.asarray(_alone(tile, plan, style, cell).picture)
    expected = np.full(seen.shape, style.ground_rgb(tile), np.float32)
    is_edge = np.zeros(seen.shape[:2], bool)
    for coat in coats_of(tile, style):
        surely, maybe = (_covered(coat.figure, cell, pixels) for pixels in (-1, 1))
        expected[surely] += coat.share * (coat.ink - expected[surely])
        is_edge[surely] &= coat.share < 1
        is_edge |= maybe & ~surely
    is_wrong = (np.abs(seen - expected).max(axis=2) > _ROUNDING) & ~is_edge
    for y, x in np.unique(np.argwhere(is_wrong) // cell, axis=0).tolist():
        yield x, y, Fault("character")


def _covered(figure: Figure, cell: int, growth: int) -> np.ndarray:
    """The pixels whose middles lie in the coat, once that has grown by so many pixels."""

    def mask_of(part: Figure, cells: complex, middle: complex = 0) -> Image.Image:
        region = region_of(part).simplify(0.05 / cell).buffer(growth / cell, quad_segs=4)
        shapely.prepare(region)
        points = lattice(
            middle - cells / 2, cells, round(cells.real * cell), round(cells.imag * cell)
        )
        return Image.fromarray(shapely.contains_xy(region, points.real, points.imag))

    if figure.is_merged:
        return np.asarray(mask_of(figure, figure.side * (1 + 1j)))
    covered = Image.new("1", (figure.side * cell,) * 2)
    spare = 2 * (1 + round(figure.weight))  # cells, for a stroke that overshoots
    for stamp, centres in figure.stamps:
        cells = complex(stamp.width + spare, stamp.height + spare)
        mask = mask_of(replace(figure, stamps=((stamp, centres[:1]),)), cells, centres[0])
        for centre in centres:
            corner = (centre - cells / 2 + figure.side / 2 * (1 + 1j)) * cell
            covered.paste(255, (round(corner.real), round(corner.imag)), mask)
    return np.asarray(covered)
