"""From the pixels that depart to the differences in the cells, joints and holes that hold them."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, partial
from itertools import islice, product

import numpy as np

from renderer.art.colors import RGB, parse_color, show_color
from renderer.compare.fit import BLOCK, ROUNDING, Fit
from renderer.compare.levels import levels, rgb_of, size_of
from renderer.compare.picture import CLEAR
from renderer.compare.placed import LARGEST_VIEW, VIEW, Placed
from renderer.compare.reading import read_cell
from renderer.compare.report import MOST_DIFFERENCES, Comparison, Difference
from renderer.floor.plan import Plan
from renderer.output.raster import raster_of
from renderer.paint.style import Style
from renderer.text.tile import Tile

Place = tuple[Placed, Difference, int, int, int]  # with its column, row and depth
_ON_EDGE, _INSIDE, _DEEP = range(3)  # depths; the last is out of any neighbour's reach
_SHARP, _BLURRED = (0, 1), (1, 2.5)  # pixels by which a fault is misplaced, and shows beside itself
_OVERSHOOT = 0.8  # of its weight, by which a diagonal passes its cell's corner
_MOST_NAMED = 10_000  # places; past these, a difference is given without its character


def compare_fit(plan: Plan, fit: Fit) -> Comparison:
    """Differences are placed in the text of `plan`, whose grout may not be the picture's."""
    laid = [Placed(piece, fit) for piece in fit.raster.scale.plan.pieces()]
    cells = sum(int(it.is_kept((0, 0, it.side, it.side), it.side).sum()) for it in laid)
    places = list(islice(_departing_places(fit, laid), MOST_DIFFERENCES))
    found = _read(plan, places)
    if float(plan.joint) != (joint := float(fit.raster.scale.plan.joint)):
        first, widths = Placed(laid[0].piece._replace(angle=0), fit), (float(plan.joint), joint)
        found.append(first.difference(plan, Difference(kind="grout", widths=widths), 0, -1))
    # One for each place, besides those that stand for a whole tile or for all the grout.
    once = {(*each[:2], each.kind == "ground", bool(each.widths)): each for each in found[::-1]}
    listed, cut_off = [once[key] for key in sorted(once)], max(plan.floor.cell_count - cells, 0)
    shown, warnings = fit.picture.part((0, 0, *fit.picture.size)), []
    if (page := fit.picture.backdrop) != CLEAR and not plan.room:
        warnings.append(f"it is opaque, so a plain {show_color(page)} tile in a hole would pass")
    if fit.is_intact and sum(it.found in (None, it.expected) for it in listed) > cells / 10:
        warnings.append("nothing proves it rescaled or compressed, so it is held to every pixel")
    if not fit.is_intact and fit.picture.loss not in ("JPEG", "WebP"):
        warnings.append("it is taken to be rescaled or compressed, so a faint change would pass")
    return Comparison(cells, cut_off, listed, shown, len(places) < MOST_DIFFERENCES, warnings)


def _read(plan: Plan, places: list[Place]) -> list[Difference]:
    """Less what a changed ink or character, named or too cut to name, spills on its neighbours."""
    found, least = [], dict[tuple[int, ...], int]()  # the depth at which a place counts
    for count, (placed, fault, x, y, depth) in enumerate(places):
        if (is_cell := fault.kind == "character") and count < _MOST_NAMED:
            fault = read_cell(placed, x, y) or fault
        inks = [parse_color(color) for color in fault.colors or () if fault.kind == "ink"]
        is_sure = not inks or (depth == _DEEP and np.ptp(inks, axis=0).max() > ROUNDING)
        spill = is_sure * (_DEEP if fault.found else depth if placed.piece.kept else _ON_EDGE)
        found.append((each := placed.difference(plan, fault, x, y), max(depth, spill)))
        for at in product(*((n - 1, n, n + 1) for n in each[:2])) if is_cell else ():
            least[at] = max(least.get(at, _ON_EDGE), spill)
    return [it for it, depth in found if depth >= least.get(it[:2], _ON_EDGE)]


def _departing_places(fit: Fit, laid: list[Placed]) -> Iterator[Place]:
    middles = np.array([placed.in_picture(placed.middle) for placed in laid])
    reach = BLOCK / 2**0.5 + laid[0].cell * laid[0].side  # from the middle of a block
    other_ground, on_ground = cache(_other_ground), cache(partial(_on_ground, fit))
    for x, y in fit.in_doubt:
        apart = abs(middles - complex(x + BLOCK / 2, y + BLOCK / 2))
        near = [laid[index] for index in np.flatnonzero(apart <= max(reach, apart.min()))]
        for index, placed in enumerate(near):
            if ground := other_ground(placed):  # which is reported, and then expected
                found = "transparent" if ground == CLEAR else show_color(ground)
                colors = (show_color(fit.raster.style.ground_rgb(placed.piece.tile)), found)
                yield placed, Difference(kind="ground", colors=colors), 0, 0, _DEEP
                near[index] = Placed(placed.piece, on_ground(ground))
        for own in dict.fromkeys(placed.fit for placed in near):
            yield from _shared_out(own, near, x, y)


def _other_ground(placed: Placed) -> RGB | None:
    """The colour that most of the bare tile has, if it is not the right one."""
    tile, style = placed.piece.tile, placed.fit.raster.style
    ground, noise = style.ground_rgb(tile), placed.fit.noise + 0.05
    area = (0, 0, side := min(tile.side, LARGEST_VIEW / placed.cell), side)
    seen, expected = map(np.asarray, placed.views(area))
    is_bare = placed.is_kept(area, VIEW) & (expected == ground).all(axis=2)
    bare, share = levels(seen[is_bare]), is_bare.mean()
    found = np.median(bare, axis=0) if len(bare) > 8 else levels(ground)
    # One character may have covered a scant ground, and clipped ripples shift a crowded, pure one.
    inks = [ground, *(style.ink_rgb(tile, it) for it in "█b/●" if tile.side <= 2 or share < 0.25)]
    apart = size_of(levels(np.linspace(ground, inks, 5).round()) - found).min()  # from any tint
    trust = share**2 if {0, 255} & set(ground) else min(5 * share, 1)  # a scrap is mostly noise
    is_other = apart > noise or apart * trust > ROUNDING
    return rgb_of(found) if is_other and np.median(size_of(bare - found)) < 2 * noise else None


def _on_ground(fit: Fit, ground: RGB) -> Fit:
    class OneGround(Style):
        def ground_rgb(self, tile: Tile) -> RGB:
            return ground

    style = replace(OneGround(**vars(fit.raster.style)), ground=show_color(ground))
    return replace(fit, raster=raster_of(fit.raster.scale, style))


def _shared_out(fit: Fit, near: list[Placed], left: int, top: int) -> Iterator[Place]:
    """Each pixel of a block that departs belongs to the nearest piece."""
    points, in_hole = fit.departures(left, top) or np.empty((2, 0))
    owners, least = np.zeros(len(points), int), np.full(len(points), np.inf)
    for index, placed in enumerate(near):
        beyond = placed.beyond(placed.in_cells(points))
        owners[beyond < least], least = index, np.minimum(beyond, least)
    slip, blur = np.divide(_SHARP if fit.is_intact else _BLURRED, near[0].cell)
    past_cut = -slip if np.sum(least > -1) > 0.75 * len(points) else slip  # grout if the rest are
    for placed, is_own in ((near[n], owners == n) for n in np.unique(owners) if near[n].fit is fit):
        cells, wider = placed.in_cells(points[is_own]), slip * bool(fit.raster.scale.plan.joint)
        kinds = (placed.beyond(cells, past_cut) >= -wider * placed.cell) * (1 + in_hole[is_own])
        cells += (cells - placed.middle) * 2 * wider / placed.side
        across, down = (0.5 - abs(at % 1 - 0.5) for at in (cells.real, cells.imag))
        corner = _OVERSHOOT * max(layer.weight for layer in placed.piece.tile.stack) + 2 * blur
        is_deep = ((inward := np.minimum(across, down)) > blur) & (across + down > corner)
        depths = np.select([is_deep, inward >= slip * (1 + kinds)], [_DEEP, _INSIDE], _ON_EDGE)
        places = np.column_stack([kinds, cells.real // 1, cells.imag // 1, depths]).astype(int)
        last_of_runs = places[np.diff(places, axis=0, append=-1).any(axis=1)].tolist()
        for (kind, x, y), depth in {tuple(at): it for *at, it in sorted(last_of_runs)}.items():
            yield placed, Difference(kind=("character", "grout", "hole")[kind]), x, y, depth
