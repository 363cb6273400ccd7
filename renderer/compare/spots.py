"""Step 3, continued: give each departing pixel to a cell, a joint or a hole."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import shapely

from renderer.compare.aligning import Aligned
from renderer.compare.cells import InText, Placed
from renderer.compare.differing import REACH
from renderer.compare.report import CellKind
from renderer.floor.plan import Plan

_OVERSHOOT = 0.8  # of its weight, by which a diagonal passes its cell's corner, at most
_STRONGER = 1.2  # a ratio that noise does not give to equal faults


class Spot(NamedTuple):
    """A place that departs."""

    placed: Placed
    kind: CellKind
    x: int  # in the tile's cells; a joint is past its edge
    y: int
    in_text: InText
    strength: int = 255
    is_deep: bool = True  # it departs where nothing that is beside it could reach


def erase(placed: Placed, strengths: np.ndarray, is_exact: bool) -> None:
    """Remove a piece's departures from `strengths`, with any blur of them round it."""
    outline = placed.outline.buffer(0 if is_exact else REACH, join_style="mitre")
    left, top, right, bottom = (max(round(edge), 0) for edge in outline.bounds)
    window = strengths[top:bottom, left:right]
    if outline.equals(outline.envelope):
        window[:] = 0
        return
    ys, xs = np.nonzero(window)
    is_own = shapely.contains_xy(outline, left + xs + 0.5, top + ys + 0.5)
    window[ys[is_own], xs[is_own]] = 0


def _take_pixels(placed: Placed, strengths: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Remove a piece's departures from `strengths`. Return them, as points in cells and levels."""
    left, top, right, bottom = (max(int(edge), 0) for edge in placed.outline.bounds)
    window = strengths[top : bottom + 1, left : right + 1]
    ys, xs = np.nonzero(window)
    cells = placed.in_cells(complex(left + 0.5, top + 0.5) + xs + 1j * ys)
    is_own = placed.holds(cells)
    own = (ys[is_own], xs[is_own])
    taken = window[own]
    window[own] = 0
    return cells[is_own], taken


def take_spots(
    placed: Placed, departures: np.ndarray, plan: Plan, is_exact: bool
) -> Iterator[Spot]:
    """Remove a piece's departures, and yield a spot for each cell that holds any."""
    cells, strengths = _take_pixels(placed, departures)
    if not len(cells):
        return
    reach = (1 if is_exact else REACH) / placed.cell
    across = 0.5 - abs(cells.real % 1 - 0.5)
    down = 0.5 - abs(cells.imag % 1 - 0.5)
    weight = max((layer.weight for layer in placed.tile.stack), default=0)
    is_clear_of_corners = across + down > _OVERSHOOT * weight + 2 * reach
    is_deep = (np.minimum(across, down) > reach) & is_clear_of_corners
    if not placed.fills_grid:
        is_deep &= placed.holds(cells, inset=reach * placed.cell)

    xs = cells.real.astype(int).clip(0, placed.columns - 1)
    ys = cells.imag.astype(int).clip(0, placed.rows - 1)
    numbers = ys * placed.columns + xs
    peaks = np.zeros(placed.rows * placed.columns, np.uint8)
    np.maximum.at(peaks, numbers, strengths)
    deep_counts = np.bincount(numbers[is_deep], minlength=len(peaks))
    for number in np.flatnonzero(peaks).tolist():
        y, x = divmod(number, placed.columns)
        in_text = placed.in_text(plan, x, y)
        yield Spot(placed, "character", x, y, in_text, int(peaks[number]), deep_counts[number] > 0)


def spots_between(
    pieces: list[Placed], strengths: np.ndarray, aligned: Aligned, plan: Plan
) -> Iterator[Spot]:
    """Yield spots for the departures that no piece took, each by the piece that is nearest."""
    if not strengths.any():
        return
    tree = shapely.STRtree([placed.outline for placed in pieces])
    block = max(int(min(placed.cell for placed in pieces) / 2), 1)
    for x, y in _peaks(strengths, block):
        point = complex(x + 0.5, y + 0.5)
        placed = pieces[tree.nearest(shapely.Point(point.real, point.imag))]
        cell = placed.in_cells(np.array(point)).item()
        column = int(cell.real // 1)
        row = int(cell.imag // 1)
        if aligned.alpha and not aligned.alpha.getpixel((x, y)):
            yield Spot(placed, "hole", column, row, placed.hole_in_text(plan, point))
        else:
            in_text = placed.in_text(plan, column, row)
            is_deep = aligned.is_exact and placed.lies_square  # so no edge is blended
            yield Spot(placed, "grout", column, row, in_text, int(strengths[y, x]), is_deep)


def _peaks(strengths: np.ndarray, block: int) -> Iterator[tuple[int, int]]:
    """Yield the strongest departure in each square of `block` pixels that has any."""
    for top in range(0, len(strengths), block):
        band = strengths[top : top + block]
        for left in np.unique(np.flatnonzero(band.any(axis=0)) // block * block).tolist():
            square = band[:, left : left + block]
            y, x = divmod(int(square.argmax()), square.shape[1])
            yield left + x, top + y


def without_spill(spots: list[Spot]) -> list[Spot]:
    """Keep one spot for each place in the text, less those that a fault beside them explains."""
    by_place: dict[tuple[int, int], Spot] = {}
    for spot in sorted(spots, key=lambda spot: (spot.is_deep, spot.strength)):
        by_place[spot.in_text.line, spot.in_text.column] = spot

    def is_spill(spot: Spot, line: int, column: int) -> bool:
        around = (by_place.get((line + y, column + x)) for y in (-1, 0, 1) for x in (-1, 0, 1))
        return any(_spills_on(other, spot) for other in around if other)

    return [spot for place, spot in sorted(by_place.items()) if not is_spill(spot, *place)]


def _spills_on(source: Spot, spot: Spot) -> bool:
    if spot.is_deep:
        return False
    if source.kind == "grout" and not source.is_deep:
        # A joint is so thin that a fault in it shows almost as strongly beside it.
        return spot.kind != "grout" and _STRONGER * source.strength >= spot.strength
    if source.is_deep:
        return source.kind != "grout"
    return source.strength > _STRONGER * spot.strength
