"""From the places that depart to those at fault: a fault also shows in the places around it."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
import shapely

from renderer.art.catalogue import shape_of
from renderer.art.colors import show_color
from renderer.compare.departures import Departures
from renderer.compare.evidence import GROUT, HOLE, TILE, Evidence, Suspect
from renderer.compare.fit import Fit
from renderer.compare.picture import Array, color_name, rgb_of
from renderer.compare.placed import Placed
from renderer.compare.reading import Reader
from renderer.compare.report import Difference, Fault, at_cell, at_hole
from renderer.floor.plan import Piece, Plan

_MOST_NAMED = 10_000  # cells; past these, a difference is given without its character
_SPILL = (4, 1 / 8)  # how far a fault shows: pixels, and a share of a cell
# How many times stronger a place must be, to explain a weaker neighbour in a lossy picture.
_STRONGER = {(TILE, TILE): 1.25, (TILE, GROUT): 1.25, (GROUT, TILE): 0.8, (GROUT, GROUT): 1.5}


def differences_in(departures: Departures, plan: Plan) -> tuple[list[Difference], bool]:
    """Placed in the text of `plan`, whose grout may not be the picture's; and if that is all."""
    evidence, reader, fit = Evidence(departures), Reader(departures), departures.fit
    by_piece: dict[Placed, list[Suspect]] = defaultdict(list)
    for suspect in evidence.suspects.values():
        by_piece[suspect.placed].append(suspect)
    differences, suspects, reads = [], [], 0
    for placed, own in by_piece.items():
        ground = reader.other_ground(placed)
        if ground is not None:
            differences.append(_other_ground(plan, placed.piece, fit, ground))
        for suspect in own:
            if suspect.surface == TILE and reads < _MOST_NAMED:
                suspect.fault = reader.read(placed, suspect.x, suspect.y, ground)
                reads += 1
            is_tinged = suspect.surface == TILE or not departures.is_exact
            if suspect.surface == HOLE:
                hole = at_hole(plan, placed.piece, suspect.at / fit.per_mm)
                differences.append(hole._replace(marked=(suspect.at, placed.cell)))
            elif suspect.fault or ground is None or not is_tinged:
                suspects.append(suspect)
    for suspect in _at_fault(suspects, departures.is_exact):
        placed, x, y = suspect.placed, suspect.x, suspect.y
        fault, centre = Fault("grout"), suspect.at
        if suspect.surface == TILE:
            fault = suspect.fault or Fault("character")
            centre = placed.origin + complex(x + 0.5, y + 0.5) * placed.step
        difference = at_cell(plan, placed.piece, x, y, fault)
        differences.append(difference._replace(marked=(centre, placed.cell)))
    return differences, evidence.is_complete


def _other_ground(plan: Plan, piece: Piece, fit: Fit, found: Array) -> Difference:
    is_clear = fit.picture.mode == "RGBA" and rgb_of(found) == fit.backdrop
    name = "transparent" if is_clear else color_name(found)
    colors = (show_color(fit.raster.style.ground_rgb(piece.tile)), name)
    first = at_cell(plan, piece._replace(angle=0), 0, 0, Fault("ground", colors=colors))
    return first._replace(found=first.expected, marked=(fit.centre_of(piece), fit.tile_pixels))


def _at_fault(suspects: list[Suspect], is_exact: bool) -> Iterator[Suspect]:
    """What shows only at a cell's rim or in a joint may be a neighbour's fault, spilt over."""
    if not suspects:
        return
    corners = np.array([s.placed.corners((complex(s.x, s.y), 1 + 1j)) for s in suspects])
    squares = shapely.polygons(np.stack([corners.real, corners.imag], axis=2))
    tree = shapely.STRtree(np.asarray(squares))
    for each in suspects:
        if _is_certain(each):
            yield each
        elif each.anywhere > 1:
            peak = shapely.Point(each.at.real, each.at.imag)
            near = tree.query(peak, "dwithin", _SPILL[0] + _SPILL[1] * each.placed.cell)
            others = (suspects[index] for index in near if suspects[index] is not each)
            if not any(_spills(other, each, is_exact) for other in others):
                yield each


def _is_certain(suspect: Suspect) -> bool:
    return bool(suspect.fault) or suspect.inside > 1


def _spills(other: Suspect, onto: Suspect, is_exact: bool) -> bool:
    if not is_exact:
        least = onto.anywhere * _STRONGER[other.surface, onto.surface]
        return _is_certain(other) or other.anywhere > least
    if not other.fault or onto.surface != TILE:
        return False
    # With no blur, only a diagonal that came or went reaches past its cell.
    chars = (other.placed.piece.tile.cells[other.y][other.x].char, other.fault.found)
    shapes = (shape_of(char) for char in chars if char)
    return any(shape and shape.diagonals for shape in shapes)
