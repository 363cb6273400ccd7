"""Finding the floor in a picture that may have a margin, other grout or another grid."""

from collections.abc import Callable, Iterator
from fractions import Fraction

import numpy as np
from PIL import Image

from renderer.art.colors import RGB
from renderer.compare.fit import PERFECT, Fit, Fitter
from renderer.compare.picture import flattened, inside_margin, levels, rgb_of, size_of
from renderer.errors import DesignError
from renderer.floor.plan import Plan
from renderer.lengths import write_length
from renderer.output.masks import cut
from renderer.output.raster import raster_of
from renderer.output.scale import largest_scale
from renderer.paint.style import Style

# The design's plan under other options; None where it cannot be laid so.
Variant = Callable[..., Plan | None]

_WHITE, _BLACK = (255, 255, 255), (0, 0, 0)
_UNLIKE_A_TILE = [(255, 0, 255), (0, 255, 0)]
_USUAL_GROUT = (0, 1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 1.5)  # of two that draw alike, the earlier
# The share of the misfit that a departure from the design may leave, and still be believed.
_CROPPED, _REGROUTED, _WORTH_REFINING, _REGRIDDED = 0.5, 0.75, 0.9, 0.5


def find_floor(picture: Image.Image, plan: Plan, style: Style, variant: Variant) -> Fit:
    """Its plan is `plan`, or the same with the grout that the picture has."""
    fitter, best = _framed(picture, plan, style)
    if best and best.misfit < PERFECT:
        return best
    misfit = fitter.rough(best.raster.scale).misfit if best else np.inf
    regrouted = fitter.likeliest(_other_grout(fitter, plan, variant))
    if regrouted and regrouted.misfit < _WORTH_REFINING * misfit:
        fit = fitter.best(regrouted.plan)
        if fit and (fit.misfit < _REGROUTED * best.misfit if best else fit.is_good):
            best, misfit = fit, regrouted.misfit
    if not best or not best.is_good:
        regridded = fitter.likeliest(_other_grids(plan, variant, fitter.picture.size))
        if regridded and regridded.misfit < _REGRIDDED * misfit and (best or regridded.is_good):
            grid = "{}x{}".format(*regridded.plan.floor.size)
            raise DesignError(f"the picture looks like a grid of {grid}; compare it with that grid")
    if not best:
        width, height = plan.size
        raise DesignError(
            f"the picture has another shape than the floor: it is {picture.width}x{picture.height}"
            f" pixels, and at that width the floor is {round(picture.width * height / width)} "
            "high; give the grid or room that it shows"
        )
    return best


def _framed(picture: Image.Image, plan: Plan, style: Style) -> tuple[Fitter, Fit | None]:
    """The whole picture, unless what lies inside a plain margin fits far better."""
    fitter = Fitter(picture, style, _backdrop(picture, plan, style))
    best = fitter.best(plan)
    for part in () if best and best.is_good else _crops(picture, plan, style):
        trial = Fitter(part, style, _backdrop(part, plan, style))
        fit = trial.best(plan)
        if fit and (not best or fit.misfit < _CROPPED * best.misfit):
            fitter, best = trial, fit
            if fit.is_good:
                break
    return fitter, best


def _crops(picture: Image.Image, plan: Plan, style: Style) -> Iterator[Image.Image]:
    corner = flattened(picture.crop((0, 0, 1, 1)), _UNLIKE_A_TILE[0])
    margin = rgb_of(levels(corner)[0, 0])
    drawn = raster_of(largest_scale(plan, 2000, 32), style).image()
    grout = max(abs(a - b) for a, b in zip(margin, style.rgb("grout"), strict=True))
    for contrast in (max(grout * 2 // 5, 12), 0):  # for a blurred edge, and for a sharp one
        seen, own = inside_margin(picture, margin, contrast), inside_margin(drawn, margin, contrast)
        if seen and own:
            # The floor's own rim may be of the margin's colour.
            rim = np.subtract((0, 0, *drawn.size), own) * (seen[2] - seen[0]) / (own[2] - own[0])
            left, top, right, bottom = np.rint(seen + rim).astype(int).tolist()
            spare = (left, top, picture.width - right, picture.height - bottom)
            if min(spare) >= 0 and any(spare):
                part = cut(picture, (left, top, right, bottom))
                part.info = picture.info  # which tells of its profile
                yield part


def _backdrop(picture: Image.Image, plan: Plan, style: Style) -> RGB:
    """Where a picture has lost its transparency, a hole is any one colour that no tile is."""
    on_tiles = [color for color, use in style.swatches(plan.tiles).items() if use != "Grout"]
    colors = levels([*on_tiles, style.rgb("ground")])
    if picture.mode == "RGBA" or plan.area >= plan.size[0] * plan.size[1]:
        colors = np.vstack([colors, levels(style.rgb("grout"))])
        return max(_UNLIKE_A_TILE, key=lambda color: size_of(colors - levels(color)).min())
    thumbnail = raster_of(largest_scale(plan, 400, 8), style).image().convert("RGBA")
    is_hole = np.asarray(thumbnail.getchannel("A")) == 0
    seen = levels(picture.resize(thumbnail.size, Image.Resampling.NEAREST))[is_hole]
    color = np.median(seen, axis=0) if len(seen) else levels(_WHITE)
    nearest_tile = size_of(colors - color).min()
    is_paper = size_of(levels([_WHITE, _BLACK]) - color).min() <= nearest_tile
    return rgb_of(color) if nearest_tile > 8 or is_paper else _WHITE


def _other_grout(fitter: Fitter, plan: Plan, variant: Variant) -> Iterator[Plan | None]:
    """The usual widths, and any that would make a grid just as wide as the picture."""
    widths = [Fraction(str(mm)) for mm in _USUAL_GROUT]
    columns, cell = plan.floor.size[0], round(fitter.cell_of(plan))
    for tile in (size * plan.floor.side for size in range(max(1, cell * 2 // 3), cell + 3)):
        joint, rest = divmod(fitter.picture.width - columns * tile, columns + 1)
        if not rest and not plan.room and 0 < joint < tile / 4:
            widths.append(round(joint * plan.tile / tile, 1))
    others = (variant(grout=write_length(mm)) for mm in dict.fromkeys(widths) if mm != plan.joint)
    return (other for other in others if other and other.floor.size == plan.floor.size)


def _other_grids(plan: Plan, variant: Variant, size: tuple[int, int]) -> Iterator[Plan | None]:
    """Small ones, and those close to the design's own."""
    own = plan.floor.size[0]
    for columns in sorted({*range(1, 21), *range(max(1, own - 3), own + 4)}):
        rows = round(columns * size[1] / size[0])
        is_readable = size[0] / columns / plan.floor.side >= 3
        if rows and is_readable and (plan.room or (columns, rows) != plan.floor.size):
            yield variant(grid=(columns, rows))
