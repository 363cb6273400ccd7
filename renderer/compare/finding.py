"""Finding the floor in a picture: its size as drawn, its margin, and its grout or grid."""

from collections.abc import Callable
from dataclasses import replace
from functools import reduce
from heapq import nsmallest

import numpy as np
from PIL import Image

from renderer.compare.fit import GOOD, HOPELESS, PERFECT, SLIP, Fit
from renderer.compare.picture import Picture, levels, rgb_of, size_of
from renderer.errors import DesignError
from renderer.floor.plan import Plan
from renderer.output.masks import cut
from renderer.output.raster import raster_of
from renderer.output.resampling import cell_for_width
from renderer.output.scale import Scale, choose_scale, largest_scale
from renderer.paint.style import Style

Variant = Callable[..., Plan | None]  # the design's plan under other options, if it can be laid so

_LEAST_MARGIN, _SMALLEST_MARK, _LARGE_TILE = 0.5, 14, 1500  # pixels
# The share of the misfit that a less likely account of the picture may leave, and be believed.
_RESIZED, _REGROUTED, _FAR_FETCHED = 0.93, 0.75, 0.5
_SOURCE_CELLS = [*range(8, 65), 80, 100, 128, 200]
_WAYS = [*((way, 1.0) for way in sorted(Image.Resampling)[::-1]), (Image.Resampling.LANCZOS, 2.2)]
# Millimetres, then sixteenths of an inch. Of two that draw alike, the earlier is given.
_USUAL_GROUT = (*range(11), 12, 15, 20, 1.5875, 3.175, 4.7625, 6.35, 9.525, 12.7)


def find_floor(picture: Picture, plan: Plan, style: Style, variant: Variant) -> Fit:
    """Its plan is `plan`, or the same with the grout that the picture has."""
    best = _measured(_guess(picture, plan, style), variant)
    if not best.agrees():
        inner = _inside_margin(picture, plan, style) if best.misfit() > GOOD else picture
        margin = rgb_of(levels(picture.seen((0, 0, 1, 1)))[0, 0])
        sharp, blurred = (_guess(replace(inner, margin=it), plan, style) for it in (None, margin))
        spare = picture.image.size - np.multiply(blurred.raster.size, blurred.zoom)
        if max(spare) > _LEAST_MARGIN:  # or else something has only been painted over the rim
            for guess in (sharp, blurred) if sharp.is_unchanged else (blurred,):
                best = _better(best, _measured(guess, variant))
    (width, height), own = best.picture.image.size, plan.floor.size[0]
    most = width // (3 * plan.floor.side) if best.misfit() > GOOD else 0  # at 3 pixels a cell
    counts = (n for n in range(1, most + 1) if n <= 20 or abs(n - own) <= 3)
    grids = filter(None, (variant(grid=(n, round(n * height / width))) for n in counts))
    if (other := _likeliest(best, plan, *grids)) is not plan:
        rival, grid = _guess(best.picture, other, style), "{}x{}".format(*other.floor.size)
        if _at_any_cell(rival).misfit() < _FAR_FETCHED * min(best.misfit(), 1):
            raise DesignError(f"the picture looks like a grid of {grid}; compare it with that grid")
    if best.misfit() == np.inf:
        raise DesignError(
            f"the picture has another shape than the floor: it is {width}x{height} pixels, and at "
            f"that width the floor is {round(width * plan.size[1] / plan.size[0])} high; "
            "give the grid or room that it shows"
        )
    if best.smallest_mark < _SMALLEST_MARK and not best.is_unchanged:
        raise DesignError(
            f"too small to read at {best.smallest_mark} pixels a cell; "
            f"it takes {_SMALLEST_MARK}, or a picture that is neither rescaled nor compressed"
        )
    return best


def _guess(picture: Picture, plan: Plan, style: Style) -> Fit:
    raster = raster_of(_scales(plan, picture.image.size)[0], style)
    return _refined(Fit(_with_backdrop(picture, plan, style), raster).aligned(2))


def _better(best: Fit, other: Fit, share: float = _RESIZED) -> Fit:
    """A picture that seems unchanged is given an allowance only if that explains its grain."""
    enough = _FAR_FETCHED * best.grain * min(best.grain, 1)  # errors under a level prove little
    share = share if other.is_unchanged or not best.is_unchanged else 1.1 * (other.grain < enough)
    return other if other.misfit() < share * min(best.misfit(), 1) else best


def _measured(guess: Fit, variant: Variant) -> Fit:
    """The usual widths of grout are tried, and then ever smaller steps from the likeliest."""
    own = plan = guess.raster.scale.plan
    for step in (0, 2, 1, 0.5, 0.2, 0.1, 0.05, 0.02, 0.01) if guess.misfit() > PERFECT else ():
        widths = [(round(plan.joint / step) + n) * step for n in (-1, 1)] if step else _USUAL_GROUT
        plans = filter(None, (variant(grout=f"{mm:.4f}mm") for mm in widths))
        plan = _likeliest(guess, plan, *(it for it in plans if it.floor.size == own.floor.size))
    if plan is own:
        return _at_any_cell(guess, may_stop=True)
    other = _at_any_cell(_guess(guess.picture, plan, guess.raster.style))
    alike = other.at(Scale(own, other.raster.scale.cell))  # the two may round to the same pixels
    best = _better(_at_any_cell(guess), alike)
    is_rounding = abs(plan.joint - own.joint) < SLIP * own.tile / own.floor.side
    return best if is_rounding and best.agrees() else _better(best, other, _REGROUTED)


def _at_any_cell(guess: Fit, may_stop: bool = False) -> Fit:
    """Grout is rounded to whole pixels, so a picture's proportions depend on its cell as drawn."""
    plan, least = guess.raster.scale.plan, guess.raster.scale.cell * guess.zoom[0] / 4
    likely = _scales(plan, guess.picture.image.size)[1:] if PERFECT < guess.misfit(1) <= 1 else []
    best, most = _refined(guess, *map(guess.at, likely)), _LARGE_TILE / plan.floor.side
    others = (guess.at(Scale(plan, each)) for each in _SOURCE_CELLS if least <= each <= most)
    is_open = PERFECT < best.misfit() < HOPELESS and not (may_stop and best.agrees())
    return _refined(best, *nsmallest(2, others, key=Fit.misfit)) if is_open else best


def _refined(*fits: Fit) -> Fit:
    """Every filter is tried on each. A later one must fit clearly better."""
    ways = ([it, *(replace(it, resampling=way, gamma=by) for way, by in _WAYS)] for it in fits)
    return reduce(_better, (min(each, key=Fit.misfit).aligned(3) for each in ways))


def _likeliest(like: Fit, *plans: Plan) -> Plan:
    """The coarser measure still tells which is nearer when all of them are far off."""
    size, cell = like.picture.image.size, like.raster.scale.cell
    fits = (like.at(_scales(plan, size, cell)[0]) for plan in plans)
    return min(fits, key=lambda fit: round(fit.misfit() + fit.misfit(8), 3)).raster.scale.plan


def _scales(plan: Plan, size: tuple[int, int], usual: int | None = None) -> list[Scale]:
    """The likeliest first: any that gives this very size, the default, a width's, and half size."""
    cell = float(size[0] * plan.tile / plan.size[0] / plan.floor.side)
    nearby = range(max(1, round(cell * 0.7) - 1), round(cell * 1.2) + 2)
    cells = [each for each in nearby if Scale(plan, each).size == size]
    cells += [choose_scale(plan, usual).cell, cell_for_width(plan, size[0]), round(cell / 2) or 1]
    return [Scale(plan, each) for each in dict.fromkeys(cells)]


def _with_backdrop(picture: Picture, plan: Plan, style: Style) -> Picture:
    """Where a picture has lost its transparency, a hole is paper, or one colour that no tile is."""
    if picture.image.mode == "RGBA" or plan.area >= plan.size[0] * plan.size[1]:
        return picture
    small = raster_of(largest_scale(plan, 400, 8), style).image().convert("RGBA")
    seen = levels(picture.image.resize(small.size, Image.Resampling.NEAREST))
    colors = levels([(255, 255, 255), (0, 0, 0), *style.swatches(plan.tiles, grout=False)])
    found = np.median(np.vstack([seen[np.asarray(small)[..., 3] == 0], colors[:1]]), axis=0)
    apart = size_of(colors - found)
    is_empty = apart.argmin() < 2 or apart.min() > 2
    return replace(picture, backdrop=rgb_of(found if is_empty else colors[0]))


def _inside_margin(picture: Picture, plan: Plan, style: Style) -> Picture:
    """What lies within a margin of one colour, if there is one."""
    image, margin = picture.image, np.asarray(cut(picture.image, (0, 0, 1, 1)), int)[0, 0]
    drawn = raster_of(largest_scale(plan, 2000, 32), style).image().convert("RGBA")
    drawn = Image.composite(drawn, Image.new(image.mode, drawn.size, tuple(margin)), drawn)
    rim = style.rgb("grout") if plan.joint else style.ground_rgb(plan.tiles[0])
    least = max(abs(margin[:3] - rim).max() * 0.4, 35 if picture.loss in ("JPEG", "WebP") else 0)
    table = (abs(np.arange(256) - margin[:, None]) > least).ravel().tolist()
    seen, own = (each.point(table).getbbox(alpha_only=False) for each in (image, drawn))
    if not seen or not own:
        return picture
    unseen = np.subtract((0, 0, *drawn.size), own)  # the floor's rim may be of the margin's colour
    box = np.rint(seen + unseen * (seen[2] - seen[0]) / (own[2] - own[0])).clip(0, image.size * 2)
    return replace(picture, image=cut(image, tuple(box.astype(int).tolist())))
