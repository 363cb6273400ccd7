"""Smaller views of a design, each a true part of its floor."""

import math
from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from fractions import Fraction

from renderer.art.outline import Ring, rectangle
from renderer.design.design import Design
from renderer.faces.regions import all_rings
from renderer.floor.plan import CutPlan, GridPlan, Plan, Window
from renderer.output.raster.scale import largest_scale

_SMALLEST_TILE = 24  # pixels
_LARGEST_CELL = 160


def shrunk(design: Design, pixels: int, detail: int | None = None) -> tuple[Design, int]:
    """Return the design and a cell size to fit `pixels`.

    If the whole would be a blur, another design comes back in its place: see `showing`. It has as
    many tiles as can be made out in `detail` pixels, or else in all of them.
    """
    plan = design.plan
    # An oblong counts as the square of its area, and the largest tile sets the look of a floor.
    tile_mm = max(math.sqrt(tile.shape.width * tile.shape.height) for tile in plan.tiles)
    tile_pixels = max(_SMALLEST_TILE, round(tile_mm / plan.finest.unit_mm))
    most_tiles = max(1, (detail or pixels) // tile_pixels)
    if max(plan.size) > 2 * most_tiles * tile_mm:
        # Just before the first tile, since a shaped room may have no floor at its top left.
        pitch = tile_mm + float(plan.joint)
        corner = next(plan.pieces()).centre - pitch * (1 + 1j)
        span = most_tiles * pitch + float(plan.joint)
        design = showing(design, cropped(plan, corner, complex(span, span)))
    return design, largest_scale(design.plan, pixels, _LARGEST_CELL).cell


def showing(design: Design, part: Plan) -> Design:
    """Return a design, only for drawing, that shows a part of this one. Its title says so."""
    shown = copy(design)
    recipe = replace(design.recipe, title=f"Part of {design.title}")
    vars(shown).update(recipe=recipe, plan=part)
    return shown


def cropped(plan: Plan, corner: complex, size: complex) -> CutPlan:
    """Return what is seen through a window of this size in millimetres, from about `corner`."""
    width = min(Fraction(size.real), plan.size[0])
    height = min(Fraction(size.imag), plan.size[1])
    left = _kept_within(Fraction(corner.real), plan.size[0] - width)
    top = _kept_within(Fraction(corner.imag), plan.size[1] - height)
    window = (left, top, left + width, top + height)
    origin = complex(left, top)

    def moved(rings: Sequence[Ring]) -> list[Ring]:
        return [[point - origin for point in ring] for ring in rings]

    pieces = [
        piece._replace(centre=piece.centre - origin, kept=piece.kept and moved(piece.kept))
        for piece in plan.pieces(window)
    ]
    return CutPlan(
        floor=plan.floor,
        joint=plan.joint,
        size=(width, height),
        room=None,
        imperial=plan.imperial,
        area=width * height,
        every_piece=pieces,
        outline=moved(_outline(plan, window)),
    )


def _kept_within(offset: Fraction, most: Fraction) -> Fraction:
    return max(Fraction(0), min(offset, most))


def _outline(plan: Plan, window: Window) -> list[Ring]:
    """Return the edges of as much of the floor as lies within the window."""
    from renderer.faces.regions import polygon_of
    from renderer.floor.overlay import common, merged

    if isinstance(plan, GridPlan):
        beds = (
            rectangle(*map(float, (x.bed_start, y.bed_start, x.bed_stop, y.bed_stop)))
            for _, x, y in plan.grid.pieces(window)
        )
        floor = merged(map(polygon_of, beds))
    else:
        floor = merged([])
        for ring in plan.bed():  # one inside another is a hole
            floor = floor.symmetric_difference(polygon_of(ring))
    seen = common(floor, polygon_of(rectangle(*map(float, window))))
    return list(all_rings(seen))
