"""Finding the floor in a picture that may have a margin, other grout or another grid."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import chain

import numpy as np
from PIL import Image

from renderer.art.colors import RGB
from renderer.compare.fit import Fit, Fitter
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
_USUAL_GROUT = (0, 1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 1.5)


def find_floor(picture: Image.Image, plan: Plan, style: Style, variant: Variant) -> Fit:
    """Its raster's plan is `plan`, or the same with the grout that the picture has."""
    thumbnail = (
        raster_of(largest_scale(plan, 400, 8), style).image() if _may_have_holes(plan) else None
    )
    best, fitter = None, None
    for part in _crops(picture, plan, style):
        backdrop = _backdrop(part, thumbnail, plan, style)
        trial = Fitter(flattened(part, backdrop), style, backdrop)
        fit = trial.best(plan)
        if not fitter or (fit and (not best or fit.misfit < 0.5 * best.misfit)):
            best, fitter = fit, trial
        if best and best.is_good:
            break
    assert fitter
    if best and best.misfit < 0.01:
        return best
    own = fitter.rough(best.raster.scale).misfit if best else np.inf
    regrouted = _likeliest(fitter, _other_grout(fitter, plan, variant, picture.width))
    if regrouted and regrouted.misfit < 0.9 * own:
        fit = fitter.best(regrouted.raster.scale.plan)
        if fit and (fit.misfit < 0.75 * best.misfit if best else fit.is_good):
            best, own = fit, regrouted.misfit
    if not best or not best.is_good:
        regridded = _likeliest(fitter, _other_grids(plan, variant, picture.size))
        if regridded and regridded.misfit < 0.5 * own and (best or regridded.is_good):
            found = "{}x{}".format(*regridded.raster.scale.plan.floor.size)
            raise DesignError(
                f"the picture looks like a grid of {found}; compare it with that grid"
            )
    if not best:
        width, height = plan.size
        raise DesignError(
            f"the picture has another shape than the floor: it is {picture.width}x{picture.height}"
            f" pixels, and at that width the floor is {round(picture.width * height / width)} "
            "high; give the grid or room that it shows"
        )
    return best


def _may_have_holes(plan: Plan) -> bool:
    return plan.area < plan.size[0] * plan.size[1]


def _crops(picture: Image.Image, plan: Plan, style: Style) -> Iterator[Image.Image]:
    """The whole picture, and then what lies inside a plain margin."""
    yield picture
    flat = flattened(picture, _UNLIKE_A_TILE[0])
    color = rgb_of(levels(flat.getpixel((0, 0)) or ()))
    scale = largest_scale(plan, 2000, 32)
    drawn = flattened(raster_of(scale, style).image(), color)
    grout = max(abs(a - b) for a, b in zip(color, style.rgb("grout"), strict=True))
    for contrast in dict.fromkeys((max(grout * 2 // 5, 12), 0)):
        seen, own = inside_margin(flat, color, contrast), inside_margin(drawn, color, contrast)
        if seen and own:
            # The floor's own rim may be of the margin's colour.
            zoom = (seen[2] - seen[0]) / (own[2] - own[0])
            rim = (-own[0], -own[1], drawn.width - own[2], drawn.height - own[3])
            left, top, right, bottom = (
                edge + round(by * zoom) for edge, by in zip(seen, rim, strict=True)
            )
            is_within = min(left, top, picture.width - right, picture.height - bottom) >= 0
            if is_within and (right - left, bottom - top) != picture.size:
                yield cut(picture, (left, top, right, bottom))


def _backdrop(picture: Image.Image, thumbnail: Image.Image | None, plan: Plan, style: Style) -> RGB:
    """Where a picture has lost its transparency, a hole is any one colour that no tile is."""
    colors = levels([*style.swatches(plan.tiles), style.rgb("ground")])
    if picture.mode == "RGBA" or not thumbnail or thumbnail.mode != "RGBA":
        return max(_UNLIKE_A_TILE, key=lambda color: size_of(colors - levels(color)).min())
    is_hole = np.asarray(thumbnail.getchannel("A")) == 0
    seen = levels(picture.resize(thumbnail.size, Image.Resampling.NEAREST))[is_hole]
    color = np.median(seen, axis=0).astype(np.float32) if len(seen) else levels(_WHITE)
    nearest_tile = size_of(colors - color).min()
    is_paper = size_of(levels([_WHITE, _BLACK]) - color).min() <= nearest_tile
    return rgb_of(color) if nearest_tile > 8 or is_paper else _WHITE


def _likeliest(fitter: Fitter, plans: Iterator[Plan | None]) -> Fit | None:
    scales = (scale for plan in plans if plan for scale in fitter.scales(plan, every=False)[:2])
    return min(map(fitter.rough, scales), key=lambda fit: round(fit.misfit, 3), default=None)


def _other_grout(fitter: Fitter, plan: Plan, variant: Variant, width: int) -> Iterator[Plan | None]:
    """The usual widths, and any that would make a grid just as wide as the picture."""
    widths = [Fraction(str(mm)) for mm in _USUAL_GROUT]
    columns, cell = plan.floor.size[0], round(fitter.cell_of(plan))
    for tile in (size * plan.floor.side for size in range(max(1, cell * 2 // 3), cell + 3)):
        joint, rest = divmod(width - columns * tile, columns + 1)
        if not rest and not plan.room and 0 < joint < tile / 4:
            widths.append(Fraction(round(joint * plan.tile / tile * 10), 10))
    others = (variant(grout=write_length(mm)) for mm in dict.fromkeys(widths) if mm != plan.joint)
    return (other for other in others if other and other.floor.size == plan.floor.size)


def _other_grids(plan: Plan, variant: Variant, size: tuple[int, int]) -> Iterator[Plan | None]:
    own = plan.floor.size[0]
    for columns in sorted(set(chain(range(1, 21), range(max(1, own - 3), own + 4)))):
        rows = round(columns * size[1] / size[0])
        is_readable = size[0] / columns / plan.floor.side >= 3
        if rows and is_readable and (plan.room or (columns, rows) != plan.floor.size):
            yield variant(grid=(columns, rows))
