"""From a picture to its differences, placed in the text."""

import math
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from PIL import Image

from renderer import limits
from renderer.art.catalogue import shape_of
from renderer.art.outline import crossings, rotation
from renderer.compare.departures import Departures
from renderer.compare.evidence import Evidence, Gathering
from renderer.compare.finding import Variant, find_floor
from renderer.compare.fit import Fit
from renderer.compare.picture import as_displayed, color_name, levels
from renderer.compare.reading import Fault, Reader
from renderer.compare.report import Comparison, Difference, Text
from renderer.errors import DesignError
from renderer.floor.plan import Piece, Plan
from renderer.paint.style import Style

SMALLEST_MARK, SMALLEST_RESCALED_MARK = 6, 14  # pixels
_MOST_NAMED = 20_000  # cells; past these, a difference is given without its character


class _Suspect(NamedTuple):
    piece: Piece
    x: int
    y: int
    evidence: Evidence
    fault: Fault | None

    @property
    def is_joint(self) -> bool:
        return not (0 <= self.x < self.piece.tile.side and 0 <= self.y < self.piece.tile.side)


def check_comparable(plan: Plan) -> None:
    tiles = plan.piece_counts().total()
    limits.check(tiles, limits.COMPARED_TILES, "tiles to compare", "use a smaller floor")


def compare_picture(plan: Plan, style: Style, picture: Image.Image, variant: Variant) -> Comparison:
    picture, is_rounded = as_displayed(picture)
    _check_size(plan, float(max(picture.size) * plan.tile / max(plan.size)), SMALLEST_MARK - 1)
    departures = Departures(find_floor(picture, plan, style, variant), is_rounded)
    fit, found = departures.fit, departures.fit.raster.scale.plan
    _check_size(
        plan, fit.tile_pixels, SMALLEST_MARK if departures.is_exact else SMALLEST_RESCALED_MARK
    )
    differences = list(differences_in(departures, Text(plan)))
    if found.joint != plan.joint:
        widths = (float(plan.joint), float(found.joint))
        first = Text(plan).at_cell(next(plan.pieces()), 0, -1, "grout", None)
        differences.append(first._replace(widths=widths))
    return tallied(plan, differences, fit.picture)


def _check_size(plan: Plan, tile_pixels: float, least: int) -> None:
    marks = (
        min(each.width, each.height) / tile.side
        for tile in plan.tiles
        for marks in tile.marks
        for each in marks
        if len(tile.stack) == 1 or not shape_of(each.char)
    )
    # A layered tile's shapes are larger than its cells; only its letters need as many pixels.
    pixels = tile_pixels * min([*marks, 3 / plan.floor.side])
    if pixels < least:
        raise DesignError(
            f"too small to read at {pixels:.1f} pixels a cell; it takes {SMALLEST_RESCALED_MARK}, "
            f"or {SMALLEST_MARK} in an unchanged PNG"
        )


def tallied(plan: Plan, differences: list[Difference], shown: Image.Image) -> Comparison:
    cells = sum(_cells_left(piece, float(plan.tile)) for piece in plan.pieces())
    if not cells:
        raise DesignError("no cell can be read, as the room cuts off most of every one")
    total = sum(laid.side**2 for row in plan.floor.rows for laid in row if laid)
    once = {
        (each.line, each.column, each.kind == "ground", each.widths): each for each in differences
    }
    return Comparison(
        cells, max(total - cells, 0), sorted(once.values(), key=lambda each: each[:2]), shown
    )


def _cells_left(piece: Piece, mm: float) -> int:
    """Those whose middles are not cut off."""
    side = piece.tile.side
    if not piece.kept:
        return side**2
    rings = [
        [at * side / mm + (side - 1) / 2 * (1 + 1j) for at in ring] for ring in piece.on_tile(mm)
    ]
    return sum(-way * math.ceil(x) for y in range(side) for x, way in crossings(rings, y))


def differences_in(departures: Departures, text: Text) -> Iterator[Difference]:
    gathering, reader, fit = Gathering(departures), Reader(departures), departures.fit
    suspects: list[_Suspect] = []
    for piece, cells in gathering.pieces():
        ground = reader.other_ground(piece)
        if ground is not None:
            colors = (
                color_name(levels(fit.raster.style.ground_rgb(piece.tile))),
                color_name(ground),
            )
            yield text.at_tile(piece, colors)._replace(
                box=_box(fit.centre_of(piece), fit.tile_pixels)
            )
        for (x, y), evidence in cells.items():
            suspect = _Suspect(piece, x, y, evidence, None)
            if not suspect.is_joint and len(suspects) < _MOST_NAMED:
                suspect = suspect._replace(fault=reader.read(piece, x, y, ground))
            if suspect.fault or ground is None or (suspect.is_joint and departures.is_exact):
                suspects.append(suspect)
    for piece, x, y, evidence, fault in _at_fault(suspects, departures):
        side, cell = piece.tile.side, fit.tile_pixels / piece.tile.side
        centre = (
            fit.centre_of(piece)
            + rotation(piece.angle) * complex(x + 0.5 - side / 2, y + 0.5 - side / 2) * cell
        )
        if not (0 <= x < side and 0 <= y < side):
            fault, centre = Fault("grout"), evidence.at
        kind, found, inks = fault or Fault("character")
        yield text.at_cell(piece, x, y, kind, found)._replace(colors=inks, box=_box(centre, cell))
    yield from _strays(gathering.strays, suspects, departures, text)


def _box(centre: complex, side: float) -> tuple[float, float, float, float]:
    return (
        centre.real - side / 2,
        centre.imag - side / 2,
        centre.real + side / 2,
        centre.imag + side / 2,
    )


def _at_fault(suspects: list[_Suspect], departures: Departures) -> Iterator[_Suspect]:
    """What shows only at a cell's rim or in a joint may be a neighbour's fault, spilt over."""
    cell = departures.fit.tile_pixels / min((each.piece.tile.side for each in suspects), default=1)
    nearby: dict[tuple[int, int], list[_Suspect]] = defaultdict(list)
    for each in suspects:
        nearby[int(each.evidence.at.real // cell), int(each.evidence.at.imag // cell)].append(each)

    def spills(other: _Suspect, onto: _Suspect) -> bool:
        if other.is_joint:
            is_stronger = other.evidence.anywhere > onto.evidence.anywhere * (
                1.5 if onto.is_joint else 0.8
            )
            return is_stronger and not departures.is_exact
        if departures.is_exact:
            chars = (
                other.piece.tile.cells[other.y][other.x].char,
                other.fault and other.fault.found,
            )
            is_diagonal = any(
                char and (shape := shape_of(char)) and shape.diagonals for char in chars
            )
            return is_diagonal and bool(other.fault) and not onto.is_joint
        return (
            bool(other.fault)
            or other.evidence.inside > 1
            or other.evidence.anywhere > 1.25 * onto.evidence.anywhere
        )

    for (column, row), group in nearby.items():
        others = [
            each
            for x in range(-2, 3)
            for y in range(-2, 3)
            for each in nearby.get((column + x, row + y), ())
        ]
        for each in group:
            close = (
                o
                for o in others
                if o is not each and _gap(o, each.evidence.at, departures.fit) < 4 + cell / 8
            )
            is_own = each.evidence.anywhere > 1 and not any(spills(other, each) for other in close)
            if each.fault or each.evidence.inside > 1 or is_own:
                yield each


def _gap(suspect: _Suspect, point: complex, fit: Fit) -> float:
    """From a point to the suspect's cell, in pixels."""
    piece, cell = suspect.piece, fit.tile_pixels / suspect.piece.tile.side
    local = (point - fit.centre_of(piece)) / rotation(piece.angle) / cell + (
        piece.tile.side - 1
    ) / 2 * (1 + 1j)
    return (max(abs(local.real - suspect.x), abs(local.imag - suspect.y)) - 0.5) * cell


def _strays(
    strays: list[tuple[complex, bool]], suspects: list[_Suspect], departures: Departures, text: Text
) -> Iterator[Difference]:
    """Marks in a hole, in the wall gap or beside a cut, given to the nearest place in the text."""
    fit, plan = departures.fit, departures.fit.raster.scale.plan
    per_mm = fit.picture.width / float(plan.size[0])
    faulty: dict[tuple[int, int], list[_Suspect]] = defaultdict(list)
    for each in suspects if not departures.is_exact else ():
        faulty[each.piece.place] += [each] if each.fault or each.evidence.inside > 1 else []
    for at, is_hole in strays[:: len(strays) // _MOST_NAMED + 1]:
        piece, x, y = text.nearest(at / per_mm)
        if is_hole:
            yield text.at_hole(piece, at / per_mm)._replace(box=_box(at, 16))
        elif not any(_gap(each, at, fit) < 6 for each in faulty[piece.place]):
            yield text.at_cell(piece, x, y, "grout", None)._replace(box=_box(at, 16))
