"""Finding the floor in a picture: its size as drawn, its margin, and its grout or grid."""

from collections.abc import Callable
from dataclasses import replace
from heapq import nsmallest
from itertools import product

import numpy as np
from PIL import Image

from renderer.compare.fit import GOOD, HOPELESS, PERFECT, SMALLEST_MARK, Fit
from renderer.compare.levels import levels, rgb_of, size_of, span_of
from renderer.compare.losses import JAGGED_WAYS, SHARP_WAYS, WAYS, is_loss
from renderer.compare.picture import Picture
from renderer.errors import DesignError
from renderer.floor.plan import Plan
from renderer.output.raster import raster_of
from renderer.output.resampling import cell_across, cell_for_width, height_at
from renderer.output.scale import Scale, choose_scale, largest_scale
from renderer.paint.style import Style

Variant = Callable[..., Plan | None]  # the design's plan under other options, if it can be laid so
# The share of the misfit that a less likely account of the picture may leave, and be believed.
_SOFTER, _RESIZED, _REGROUTED, _FAR_FETCHED = 0.96, 0.87, 0.75, 0.5  # JPEG softens any filter
_MOST_ZOOM, _SHRINK, _SOFT_CELL, _SHARP_CELL = 4, 2.5, 80, 130  # a finer drawing gets slack
_DRAWN, _HALVED_TILE = 150_000_000, 2048  # pixels that a search may draw; a side, if most are exact
_SLACK, _CELL_SLACK, _TILE_SLACK = 0.6, 1 / 60, 1 / 2500  # pixels; shares of a cell and a tile
_PER_MISFIT, _JAGGED_MARK, _MOST_BIAS = 4, 40, 5  # slack; the mark that gets a pixel of it; levels
_JAGGED = [((by,) * 4, "NEAREST") for by in (0, 0.499)]  # OpenCV samples at corners
_MOVES = np.kron([(-1, 1), (1, -1), (1, 1), (-1, -1)], np.eye(2))  # one edge alone gets stuck
# Millimetres, then sixteenths of an inch. Of two that draw alike, the earlier is given.
_USUAL_GROUT = (*range(11), 12, 15, 20, 1.5875, 3.175, 4.7625, 6.35, 9.525, 12.7)
_ROUNDS = [(step, 1) for step in (0, 1, 0.5, 0.2, 0.1, 0.05, 0.02, 0.01)]  # and how many each way
_EXACT_ROUNDS = [(0.1, 7), (0.05, 5), (0.01, 25), (0.001, 9)]  # in a room, grout moves every cut


def find_floor(picture: Picture, plan: Plan, style: Style, variant: Variant) -> Fit:
    """Its plan is `plan`, or the same with the grout that the picture has."""
    best = _measured(sharp := _guess(picture, plan, style), variant)
    if not best.is_settled() and (best.misfit() > GOOD or not best.is_intact):
        sharp = _inside_margin(picture, plan, style) if best.misfit() > GOOD else sharp
        rim = round(min(max(3, sharp.picture.cell / 16), sharp.picture.cell / 4))
        blurred = _guess(replace(sharp.picture, rim=rim), plan, style)
        spare = picture.size - np.multiply(blurred.raster.size, blurred.zoom)
        if max(spare) > 0.5:  # pixels; or else something has only been painted over the rim
            lossy = sharp.grain and not (sharp.is_intact and _at_any_cell(sharp).is_intact)
            best = _better(best, _measured(blurred if lossy else _better(sharp, blurred), variant))
    (width, height), own, aspect = picture.size, plan.floor.size[0], np.divide(*sharp.picture.size)
    counts = range(1, width // (3 * plan.floor.side) + 1) if best.misfit() > GOOD else ()
    grids = [variant(grid=(n, round(n / aspect))) for n in counts if n <= 20 or abs(n - own) <= 3]
    fits = (_likeliest(like, plan, *filter(None, grids)) for like in dict.fromkeys([best, sharp]))
    if (other := min(fits, key=Fit.misfit).raster.scale.plan) is not plan:
        rival, grid = _inside_margin(picture, other, style), "{}x{}".format(*other.floor.size)
        if _at_any_cell(rival).misfit() < _FAR_FETCHED * min(best.misfit(), 1):
            raise DesignError(f"the picture looks like a grid of {grid}; compare it with that grid")
    if best.misfit() == np.inf:
        shape = f"it is {width}x{height} pixels, not {width}x{height_at(plan, width)}"
        raise DesignError(f"the picture has another shape: {shape}; give its grid or room")
    if best.smallest_mark < SMALLEST_MARK and not best.is_intact:
        least = f"it takes {SMALLEST_MARK}, or a picture that is neither rescaled nor compressed"
        raise DesignError(f"too small to read at {best.smallest_mark} pixels a cell; {least}")
    is_heavier = best.slack and best.bias > _MOST_BIAS and not any(best.in_doubt.values())
    return _at_any_cell(replace(best, slack=0)) if is_heavier else best


def _guess(picture: Picture, plan: Plan, style: Style) -> Fit:
    picture = replace(picture, cell=cell_across(plan, picture.size[0]))
    first, *others = _scales(plan, picture.size)
    fit = _refined(Fit(_with_backdrop(picture, plan, style), raster_of(first, style)))
    for scale in others:
        if fit.grain or (fit.is_intact and scale.tile < _HALVED_TILE and fit.misfit(1)):
            fit = _better(fit, _refined(replace(fit, raster=fit.raster.at(scale))))
    return fit


def _refined(fit: Fit) -> Fit:
    """Within a margin, the floor's edges fall between pixels. Then the filter is chosen."""
    for step, move in product(0.5 ** np.arange(5), _MOVES) if fit.picture.rim else ():
        fit = min(fit, replace(fit, shift=tuple(fit.shift + step * move)), key=Fit.misfit)
    ways = [(fit.shift if fit.picture.rim else Fit.shift, way) for way in WAYS]
    fits = (Fit(fit.picture, fit.raster, *it) for it in ways + _JAGGED)
    fit = min(fits, key=lambda it: it.misfit() * (_SOFTER if it.way == "LANCZOS" else 1))
    scale, zoom, is_jagged = fit.raster.scale, fit.zoom[0], fit.way in JAGGED_WAYS
    is_exact = fit.is_intact or (scale.cell == choose_scale(scale.plan).cell and not is_jagged)
    rounding = min(_PER_MISFIT * fit.misfit(), _CELL_SLACK * scale.cell * zoom)
    slack = 0 if is_exact else (fit.smallest_mark / _JAGGED_MARK) ** 2 if is_jagged else rounding
    return replace(fit, slack=min(slack, max(_SLACK, _TILE_SLACK * scale.tile * zoom)))


def _better(best: Fit, other: Fit, share: float = _RESIZED) -> Fit:
    """An intact picture gets an allowance only if rescaling reproduces or best explains it."""
    if best.is_intact and not other.is_intact and best.picture.size == other.picture.size:
        before, after = (it.misfit(1) * (it.grain + it.bias) for it in (best, other))
        (seen, own), (_, new) = (it.pair(other.picture.sample) for it in (best, other))
        share = float(seen == new != own or (after <= before / 2 and is_loss(seen, own, new)))
    elif best.picture is other.picture and (best.slack or other.grain < best.grain):
        share = 1  # for another cell, as a real change swells both misfits but adds no grain
    return other if other.misfit() < min(share * best.misfit(), HOPELESS) else best


def _measured(guess: Fit, variant: Variant) -> Fit:
    """The usual widths of grout are tried, and then ever smaller steps from the likeliest."""
    own = plan = (fit := guess).raster.scale.plan
    rounds = _ROUNDS + _EXACT_ROUNDS * bool(own.room and guess.picture.loss in (None, "palette"))
    for step, reach in rounds if guess.misfit() > PERFECT else ():
        if reach > 1 and not fit.grain and (plan is own or not fit.in_doubt):
            break
        near = [(round(plan.joint / step) + n) * step for n in range(-reach, reach + 1) if step]
        plans = filter(None, (variant(grout=f"{mm:.4f}mm") for mm in near or _USUAL_GROUT))
        alike = (it for it in plans if it.floor.size == own.floor.size)
        plan = (fit := _likeliest(guess, plan, *alike, exactly=reach > 1)).raster.scale.plan
    other = guess if plan is own else _guess(guess.picture, plan, guess.raster.style)
    if (best := _better(guess, other)) is guess or (best.is_intact and not best.grain):
        return _at_any_cell(best) if (best.grain or best.slack) and not best.is_settled() else best
    best = _better(_at_any_cell(guess), other := _at_any_cell(other), _REGROUTED)
    is_rough = best is other and plan.room and plan.joint % 1  # so a tile may lie a pixel away
    return replace(best, slack=max(best.slack, 1, best.zoom[0])) if is_rough else best


def _at_any_cell(guess: Fit) -> Fit:
    """Tiles lie on whole pixels. The filter and shift of a guess may make up for a wrong cell."""
    plan, shown = guess.raster.scale.plan, guess.raster.scale.cell * guess.zoom[0]
    pixels = _DRAWN if guess.misfit() <= HOPELESS else 0
    paid_for = (3 * pixels / len(plan.floor.laid) / plan.floor.side**2) ** (1 / 3)
    most = max(shown, _SHARP_CELL if guess.way in SHARP_WAYS else min(shown * _SHRINK, _SOFT_CELL))
    scales = (Scale(plan, n) for n in range(int(shown / _MOST_ZOOM) + 1, int(min(most, paid_for))))
    ways = [(Fit.shift, Fit.way), *[(guess.shift, Fit.way)] * bool(guess.picture.rim), *_JAGGED]
    fits = (Fit(guess.picture, it, *way) for it in map(guess.raster.at, scales) for way in ways)
    nearest = map(_refined, nsmallest(3, fits, key=Fit.misfit))
    return _better(guess, min(nearest, key=Fit.misfit, default=guess))


def _likeliest(like: Fit, *plans: Plan, exactly: bool = False) -> Fit:
    """The coarser measure still tells which is nearer when all of them are far off."""
    is_far_off = plans[0] is not like.raster.scale.plan and like.misfit() > GOOD
    count = None if is_far_off and not (exactly or like.is_intact) else 1  # of cells to try
    rasters = (like.raster.at(at) for it in plans for at in _scales(it, like.picture.size)[:count])
    fits = (replace(like, raster=it, shift=by) for it in rasters for by in {like.shift, Fit.shift})
    if exactly:
        return min(fits, key=lambda it: np.inf if it.grain else sum(it.in_doubt.values()))
    return min(fits, key=lambda it: round(it.misfit() + it.misfit(8), 3))


def _scales(plan: Plan, size: tuple[int, int]) -> list[Scale]:
    """The likeliest first: any of this very size, the default, double, a width's, and half."""
    cell = cell_across(plan, size[0])
    nearby = range(max(1, round(cell * 0.7) - 1), round(cell * 1.2) + 2)
    cells = [each for each in nearby if Scale(plan, each).size == size]
    cells += [choose_scale(plan).cell, *(2 * each for each in cells), cell_for_width(plan, size[0])]
    return [Scale(plan, each) for each in dict.fromkeys([*cells, round(cell / 2) or 1])]


def _with_backdrop(picture: Picture, plan: Plan, style: Style) -> Picture:
    """Where a picture has lost its transparency, a hole is paper, or one colour that no tile is."""
    if picture.image.mode == "RGBA" or plan.area >= plan.size[0] * plan.size[1]:
        return picture
    small = raster_of(largest_scale(plan, 400, 8), style).image().convert("RGBA")
    seen = levels(picture.part((0, 0, *picture.size)).resize(small.size, Image.Resampling.NEAREST))
    colors = levels([(255, 255, 255), (0, 0, 0), *style.swatches(plan.tiles, grout=False)])
    found = np.median(np.vstack([seen[np.asarray(small)[..., 3] == 0], colors[:1]]), axis=0)
    is_page = (apart := size_of(colors - found)).argmin() < 2 or apart.min() > 2
    return replace(picture, backdrop=rgb_of(found if is_page else colors[0]))


def _inside_margin(picture: Picture, plan: Plan, style: Style) -> Fit:
    """A clear rim marks a plain margin exactly; a faint one is placed by the floor's pattern."""
    image, margin = picture.image, np.array(picture.image.getpixel((0, 0)))
    rim = style.rgb("grout") if plan.joint else style.ground_rgb(plan.tiles[0])
    table = (abs(range(256) - margin[:, None]) > 0.45 * max(abs(margin[:3] - rim))).ravel().tolist()
    drawn = raster_of(largest_scale(plan, 2000, 32), style).image()
    drawn = replace(picture, backdrop=tuple(margin[:3])).flattened(drawn)
    seen, own = (np.asarray(each.convert("L")) for each in (image, drawn))
    spans = np.transpose([span_of(own, seen, seen[0, 0]), span_of(own.T, seen.T, seen[0, 0])])
    box = np.reshape(image.point(table).getbbox(alpha_only=False) or spans, (2, 2))
    boxes = [box, spans] if abs(box - spans).max() > bool(picture.loss) else [box]
    fits = (_guess(replace(picture, origin=(*a,), size=(*b - a,)), plan, style) for a, b in boxes)
    return min(fits, key=lambda it: it.misfit() * (_RESIZED if it.zoom == (1, 1) else 1))
