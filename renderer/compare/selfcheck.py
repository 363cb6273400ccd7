"""Checking the renderer itself, against things that it does not draw from."""

from collections.abc import Iterator
from io import BytesIO

import numpy as np
from PIL import Image

from renderer import limits
from renderer.art import outline
from renderer.compare.comparison import differences_in, tallied
from renderer.compare.departures import Departures
from renderer.compare.fit import Fit
from renderer.compare.picture import flattened
from renderer.compare.reading import Reader
from renderer.compare.report import Comparison, Difference, Text
from renderer.floor.plan import Piece, Plan, one_tile
from renderer.output.png import write_png
from renderer.output.raster import SMALLER, raster_of
from renderer.output.scale import Scale
from renderer.paint.coats import Part, coats_of
from renderer.paint.style import Style
from renderer.text.tile import Tile

_BACKDROP = (255, 0, 255)
_MOST_READ = 4096  # cells of one tile; of a larger one, some of each character and pose
_PROBES = 8  # along a cell of a layered tile


def self_check(scale: Scale, style: Style) -> Comparison:
    """The PNG is decoded and held against the floor, and then each kind of tile is read back."""
    plan, (width, height), text = scale.plan, scale.size, Text(scale.plan)
    limits.check(width * height, limits.COMPARED_PIXELS, "pixels to compare", SMALLER)
    raster, file = raster_of(scale, style), BytesIO()
    write_png(raster, file)
    fit = Fit(flattened(Image.open(file), _BACKDROP), raster, _BACKDROP)
    differences = list(differences_in(Departures(fit, False), text))
    examples = {piece.tile: piece for piece in sorted(plan.pieces(), key=lambda p: not p.kept)}
    for tile, piece in examples.items():
        is_plain = len(tile.stack) == 1 and not any(
            c.figure.is_merged for c in coats_of(tile, style)
        )
        check = _read_back if is_plain and not tile.stack[0].stretch else _probe
        differences += check(tile, plan, style, piece, text)
    return tallied(plan, differences, fit.picture)


def _read_back(
    tile: Tile, plan: Plan, style: Style, piece: Piece, text: Text
) -> Iterator[Difference]:
    """Each cell is matched against the characters' own masks, not against a drawn tile."""
    alone = one_tile(tile, plan.tile)
    raster = raster_of(Scale(alone, 16 if tile.side <= 128 else 8), style)
    reader = Reader(Departures(Fit(raster.image(), raster, _BACKDROP), False))
    places = [(x, y) for y in range(tile.side) for x in range(tile.side)]
    if len(places) > _MOST_READ:
        examples = {tile.cells[y][x]: (x, y) for x, y in places}
        places = [*examples.values(), *places[:: len(places) // _MOST_READ | 1]]
    laid = next(alone.pieces())
    for x, y in places:
        if fault := reader.read(laid, x, y):
            found = fault.found if piece.angle < 90 else None  # it was read unturned
            yield text.at_cell(piece, x, y, fault.kind, found)._replace(colors=fault.colors)


def _probe(tile: Tile, plan: Plan, style: Style, piece: Piece, text: Text) -> Iterator[Difference]:
    """Away from edges, each pixel must have the colour that the layers' outlines give it."""
    probes = max(2, min(_PROBES, 1024 // tile.side))
    size = tile.side * probes
    expected = np.full((size, size, 3), style.ground_rgb(tile), np.float32)
    is_edge = np.zeros((size, size), bool)
    for coat in coats_of(tile, style):
        covered = (
            _covered(coat.figure.parts, tile.side, 3 * probes)
            .reshape(size, 3, size, 3)
            .mean(axis=(1, 3))
        )
        expected += (covered * coat.share)[..., None] * (coat.ink - expected)
        is_edge = is_edge & (covered * coat.share < 1) | (covered % 1 > 0)
    seen = np.asarray(raster_of(Scale(one_tile(tile, plan.tile), probes), style).image())
    is_wrong = (np.abs(seen - expected).max(axis=2) > 110) & ~is_edge
    for y, x in np.argwhere(
        is_wrong.reshape(tile.side, probes, tile.side, probes).any(axis=(1, 3))
    ):
        yield text.at_cell(piece, int(x), int(y), "character", None)


def _covered(parts: list[Part], side: int, steps: int) -> np.ndarray:
    """By counting crossings along each row of points."""
    size = side * steps
    windings = np.zeros((size, size + 1), np.int16)
    for shape, centres in parts:
        rings = [outline.flattened(contour, 0.01) for contour in shape]
        sides = np.array([edge for ring in rings for edge in outline.edges_of(ring)]).reshape(-1, 2)
        placed = (
            (sides[None] + np.array(centres)[:, None, None] + side / 2 * (1 + 1j)) * steps
            - 0.5
            - 0.5j
        )
        start, end = placed.reshape(-1, 2).T
        first, last = (
            np.clip(np.ceil(bound(start.imag, end.imag)), 0, size).astype(int)
            for bound in (np.minimum, np.maximum)
        )
        edge = np.repeat(np.arange(len(start)), last - first)
        rows = np.arange(len(edge)) - np.repeat(np.cumsum(last - first) - last, last - first)
        run = (end - start)[edge]
        columns = np.ceil(start.real[edge] + run.real * (rows - start.imag[edge]) / run.imag)
        np.add.at(
            windings, (rows, np.clip(columns, 0, size).astype(int)), np.where(run.imag < 0, 1, -1)
        )
    return windings.cumsum(axis=1, dtype=np.int16)[:, :-1] > 0
