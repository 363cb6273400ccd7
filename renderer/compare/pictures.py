"""Holding a picture against a design: open, align, differ, name, report.

A lossless picture of a size that `render` gives is held to every pixel. Any other is held to the
design rescaled to it, within one estimate of its noise.
"""

from typing import NamedTuple

from renderer.art.colors import RGB, show_color
from renderer.compare.aligning import CLEAR, Aligned, Regrout, align
from renderer.compare.cells import InText, Placed, place_pieces
from renderer.compare.differing import Departures, find_departures
from renderer.compare.naming import name_cell, other_ground
from renderer.compare.report import CAUSES, Comparison, Difference
from renderer.compare.spots import Spot, erase, spots_between, take_spots, without_spill
from renderer.errors import DesignError
from renderer.faces.likeness import is_typed_cell_for_cell
from renderer.faces.style import Style
from renderer.floor.plan import Plan
from renderer.output.raster.scale import Scale
from renderer.pictures import Displayed

MOST_SPOTS = 2000  # a comparison stops at about so many, which take a second to name
_MOST_WITH_SPILL = 9 * MOST_SPOTS  # each may spill on the eight places round it
_LEAST_CELL = 14  # pixels; under this, compression hides a changed letter
_FEW = 20  # differences that are always listed


class _Found(NamedTuple):
    """What departs, before it is named."""

    grounds: list[tuple[Placed, RGB]]  # pieces of a wrong ground, whose cells are not read
    spots: list[Spot]
    cells_read: int
    is_complete: bool


def compare_picture(picture: Displayed, scale: Scale, style: Style, regrout: Regrout) -> Comparison:
    """Compare an opened picture, which was drawn at `scale` unless its size says otherwise."""
    aligned = align(picture, scale, style, regrout)
    return compare_aligned(aligned, scale.plan, style, picture)


def compare_aligned(aligned: Aligned, plan: Plan, style: Style, picture: Displayed) -> Comparison:
    """Differ, name and report. Differences point into the text of `plan`."""
    pieces = place_pieces(aligned.scale, style, aligned.seen.size)
    if not aligned.is_exact:
        _check_size(pieces)

    departures = find_departures(aligned, picture.is_converted)
    found = _find_spots(pieces, departures, aligned, plan, style)
    spots = without_spill(found.spots)
    is_complete = found.is_complete and len(spots) <= MOST_SPOTS

    differences = _other_grout(plan, aligned, pieces[0])
    differences += [_ground_difference(*each, plan, style) for each in found.grounds]
    differences += [_named(it, aligned, style, departures.tolerance) for it in spots[:MOST_SPOTS]]
    differences.sort(key=lambda each: (each.line, each.column))

    warnings = _warnings(aligned, plan, picture)
    unnamed = sum(each.kind == "character" and not each.found for each in differences)
    if unnamed > max(found.cells_read / 2, _FEW):
        differences = [Difference(1, 1, kind="picture", tile=(1, 1))]
        is_complete = True
    elif unnamed > max(found.cells_read / 10, _FEW):
        warnings.append(f"no character explains many of its cells; {CAUSES}")
    cell_count = sum(placed.count_cells() for placed in pieces)
    cut_off = max(plan.floor.cell_count - cell_count, 0)
    shown = picture.image if picture.image.size == aligned.seen.size else aligned.seen
    return Comparison(cell_count, cut_off, differences, shown, is_complete, warnings)


def _find_spots(
    pieces: list[Placed], departures: Departures, aligned: Aligned, plan: Plan, style: Style
) -> _Found:
    """Share the departures out among the pieces, and then among the joints and holes."""
    grounds: list[tuple[Placed, RGB]] = []
    spots: list[Spot] = []
    cells_read = 0
    deep_count = 0
    for placed in pieces:
        if deep_count > MOST_SPOTS or len(spots) > _MOST_WITH_SPILL:
            return _Found(grounds, spots, cells_read, is_complete=False)
        cells_read += placed.count_cells()
        if ground := other_ground(placed, aligned, style, departures.tolerance):
            grounds.append((placed, ground))
            erase(placed, departures.strengths, aligned.is_exact)
            continue
        own = list(take_spots(placed, departures.strengths, plan, aligned.is_exact))
        deep_count += sum(spot.is_deep for spot in own)
        spots += own

    for spot in spots_between(pieces, departures.strengths, aligned, plan):
        if len(spots) > _MOST_WITH_SPILL:
            return _Found(grounds, spots, cells_read, is_complete=False)
        spots.append(spot)
    return _Found(grounds, spots, cells_read, is_complete=True)


def _check_size(pieces: list[Placed]) -> None:
    """Refuse a rescaled or compressed picture in which a changed character could pass."""
    for placed in pieces:
        stack = placed.tile.stack
        has_large_shapes = len(stack) != 1 or stack[0].stretch or stack[0].leaves_its_cells
        least = _LEAST_CELL / 3 if has_large_shapes else _LEAST_CELL
        if round(placed.cell) < least:
            cause = f"the picture is too small to read, at {placed.cell:.0f} pixels a cell"
            raise DesignError(f"{cause}; it takes {least:.0f}, or the file as first saved")


def _named(spot: Spot, aligned: Aligned, style: Style, noise: float) -> Difference:
    placed = spot.placed
    named = None
    if spot.kind == "character":
        named = name_cell(placed, spot.x, spot.y, aligned, style, noise)
    if named and not is_typed_cell_for_cell(placed.tile):
        named = _in_a_likeness(named, spot.in_text.char)
    middle = complex(spot.x + 0.5, spot.y + 0.5)
    if spot.kind == "grout":
        across = min(max(middle.real, 0), placed.columns)
        down = min(max(middle.imag, 0), placed.rows)
        middle = complex(across, down)
    difference = _at(spot.in_text, named or Difference(kind=spot.kind))
    return difference._replace(marked=(placed.in_picture(middle), placed.cell))


def _in_a_likeness(named: Difference, shown: str) -> Difference:
    """Restate what was found of a typed mark, for a cell whose text shows another character."""
    if named.kind != "character":
        return named._replace(found=shown)
    return named._replace(found=None) if named.found == shown else named


def _ground_difference(placed: Placed, found: RGB, plan: Plan, style: Style) -> Difference:
    expected = show_color(style.ground_rgb(placed.tile))
    colors = (expected, "transparent" if found == CLEAR else show_color(found))
    start = placed.start_in_text(plan)
    marked = (placed.in_picture(placed.middle), placed.cell * placed.columns)
    return _at(start, Difference(found=start.char, kind="ground", colors=colors, marked=marked))


def _other_grout(plan: Plan, aligned: Aligned, first: Placed) -> list[Difference]:
    """Report once that the picture was drawn with grout of another width, if it was."""
    found = aligned.scale.plan.joint
    if found == plan.joint:
        return []
    widths = (float(plan.joint), float(found))
    marked = (first.in_picture(0.5), first.cell)
    difference = Difference(kind="grout", widths=widths, marked=marked)
    return [_at(first.start_in_text(plan, down=-1), difference)]


def _at(place: InText, difference: Difference) -> Difference:
    return difference._replace(
        line=place.line, column=place.column, expected=place.char, tile=place.tile
    )


def _warnings(aligned: Aligned, plan: Plan, picture: Displayed) -> list[str]:
    """List what the picture leaves in doubt."""
    warnings = []
    if aligned.backdrop != CLEAR and not plan.room:
        color = show_color(aligned.backdrop)
        warnings.append(f"it is opaque, so a plain {color} tile in a hole would pass")
    if picture.is_lossless and not aligned.is_exact:
        warnings.append("it is taken to be rescaled, so a faint change would pass")
    return warnings
