"""A picture against a design: find the floor, find what departs from it, and read only that."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from renderer.art.colors import show_color
from renderer.compare.blame import Place, departing_places
from renderer.compare.finding import Variant, find_floor
from renderer.compare.fit import ROUNDING, Fit
from renderer.compare.picture import CLEAR, Picture
from renderer.compare.placed import Placed, lattice
from renderer.compare.reading import read_cell
from renderer.compare.report import MOST_DIFFERENCES, Comparison, Difference, Fault
from renderer.errors import DesignError
from renderer.floor.plan import Plan
from renderer.paint.style import Style

_SMALLEST_MARK = 14  # pixels, in a rescaled or compressed picture
_MOST_NAMED = 10_000  # places; past these, a difference is given without its character


def compare_picture(plan: Plan, style: Style, picture: Picture, variant: Variant) -> Comparison:
    fit = find_floor(picture, plan, style, variant)
    if fit.smallest_mark < _SMALLEST_MARK and not fit.is_unchanged:
        raise DesignError(
            f"too small to read at {fit.smallest_mark} pixels a cell; "
            f"it takes {_SMALLEST_MARK}, or a picture that is neither rescaled nor compressed"
        )
    widths = (float(plan.joint), float(fit.raster.scale.plan.joint))
    first = Placed(next(plan.pieces())._replace(angle=0), fit)
    grout = first.difference(plan, Fault("grout"), 0, -1)._replace(widths=widths)
    result = compare_fitted(plan, fit, [grout] if widths[0] != widths[1] else [])
    return replace(result, warnings=tuple(_doubts(fit, result.agrees)))


def _doubts(fit: Fit, agrees: bool) -> Iterator[str]:
    if fit.picture.backdrop != CLEAR and not fit.raster.scale.plan.room:
        color = show_color(fit.picture.backdrop)
        yield f"with no transparency, a plain {color} tile in a hole would look like the page"
    if not agrees and fit.is_unchanged and 0 < fit.grain < ROUNDING:
        yield "most edges are a little off; if it was ever compressed, compare the original"


def compare_fitted(plan: Plan, fit: Fit, known: list[Difference]) -> Comparison:
    """Differences are placed in the text of `plan`, whose grout may not be the picture's."""
    every = (Placed(piece, fit) for piece in plan.pieces())
    cells = sum(int((it.beyond(lattice(it.whole, it.side)) < 0).sum()) for it in every)
    if not cells:
        raise DesignError("no cell can be read, as the room cuts off most of every one")
    places: dict[Place, bool] = {}
    for place, is_deep in departing_places(fit):
        places[place] = is_deep or places.get(place, False)
        if len(places) >= MOST_DIFFERENCES:
            break
    found, changed = [], set()
    for count, ((placed, fault, x, y), is_deep) in enumerate(places.items()):
        if fault.kind == "character" and count < _MOST_NAMED:
            fault = read_cell(placed, x, y) or fault
        found.append((each := placed.difference(plan, fault, x, y), is_deep))
        # What is left of a cut cell may be too little to name.
        if each.kind in ("character", "pose") and (each.found or (is_deep and placed.piece.kept)):
            changed.add(each[:2])
    spilt = {
        at for y, x in changed for at in product((y - 1, y, y + 1), (x - 1, x, x + 1))
    } - changed
    known += [each for each, is_deep in found if is_deep or each[:2] not in spilt]
    # One for each place, besides those that stand for a whole tile or for all the grout.
    once = {(*each[:2], each.kind == "ground", bool(each.widths)): each for each in known[::-1]}
    in_order, cut_off = [once[key] for key in sorted(once)], max(plan.floor.cell_count - cells, 0)
    return Comparison(cells, cut_off, in_order, fit.picture.image, len(places) < MOST_DIFFERENCES)
