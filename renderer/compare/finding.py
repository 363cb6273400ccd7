"""Finding the floor in a picture: its size as drawn, its margin, and its grout or grid."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache, partial
from itertools import product

import numpy as np
from PIL import Image, ImageOps

from renderer.compare.fit import Fit
from renderer.compare.picture import Picture, levels, rgb_of, size_of
from renderer.errors import DesignError
from renderer.floor.plan import Plan
from renderer.output.masks import Box, cut
from renderer.output.raster import raster_of
from renderer.output.resampling import cell_for_width
from renderer.output.scale import Scale, choose_scale, largest_scale
from renderer.output.tiles import draw_tile
from renderer.paint.style import Style
from renderer.text.tile import Tile

Variant = Callable[..., Plan | None]  # the design's plan under other options, if it can be laid so

_PERFECT, _GOOD = 0.002, 0.3  # misfits
_SCREEN, _LARGE_TILE = 5120, 1500  # pixels
# The share of the misfit that a less likely account of the picture may leave, and be believed.
_RESIZED, _REGROUTED, _FAR_FETCHED = 0.93, 0.75, 0.5
_SOURCE_CELLS = [*range(8, 33), *range(36, 65, 4), 50, 80, 100, 128, 200]
_FILTERS = ("BICUBIC", "LANCZOS", "BILINEAR", "HAMMING", "BOX", "NEAREST")  # the likeliest first
_WAYS = [(Image.Resampling[name], 1.0) for name in _FILTERS] + [(Image.Resampling.LANCZOS, 2.2)]
_USUAL_GROUT = (*range(11), 12, 15, 20, 1.5, 2.5)  # mm; of two that draw alike, the earlier


def find_floor(picture: Picture, plan: Plan, style: Style, variant: Variant) -> Fit:
    """Its plan is `plan`, or the same with the grout that the picture has."""
    search = _Search(style)
    best = search.best(_with_backdrop(picture, plan, style), plan)
    for box in _inside_margin(picture.image, plan, style) if best.misfit > _GOOD else ():
        part = replace(picture, image=cut(picture.image, box))
        inner = search.best(_with_backdrop(part, plan, style), plan)
        if inner.misfit < 1 and inner.zoom != (1, 1) and max(picture.image.size) <= _SCREEN:
            inner = search.best(_aligned(inner, picture.image, box), plan)
        best = inner if inner.misfit < _FAR_FETCHED * best.misfit else best
    width, height = best.picture.image.size
    if best.misfit > _PERFECT:
        grouts = filter(None, (variant(grout=f"{mm}mm") for mm in _grout_widths(plan, width)))
        same_grid = (other for other in grouts if other.floor.size == plan.floor.size)
        best = search.rival(best, same_grid, _REGROUTED) or best
    grids = filter(None, (variant(grid=grid) for grid in _other_grids(plan, width, height)))
    if best.misfit > _GOOD and (other := search.rival(best, grids, _FAR_FETCHED)):
        grid = "{}x{}".format(*other.raster.scale.plan.floor.size)
        raise DesignError(f"the picture looks like a grid of {grid}; compare it with that grid")
    if best.misfit == np.inf:
        raise DesignError(
            f"the picture has another shape than the floor: it is {width}x{height} pixels, and at "
            f"that width the floor is {round(width * plan.size[1] / plan.size[0])} high; "
            "give the grid or room that it shows"
        )
    return best


class _Search:
    """Grout is rounded to whole pixels, so a picture's proportions depend on its cell as drawn."""

    def __init__(self, style: Style) -> None:
        self._style, self._drawing = style, cache(draw_tile)

    def best(self, picture: Picture, plan: Plan) -> Fit:
        likeliest, *likely = _scales(plan, picture.image.size)
        best = self._refined(picture, [likeliest])
        if best.misfit < _PERFECT:
            return best
        cell, largest = likeliest.cell * best.zoom[0], _LARGE_TILE / plan.floor.side
        others = [Scale(plan, each) for each in _SOURCE_CELLS if cell / 4 <= each <= largest]
        others.sort(key=partial(self._rough_misfit, picture))
        other = self._refined(picture, likely + others[:2] or [likeliest])
        is_proved = not best.is_unchanged or other.grain < _FAR_FETCHED * best.grain
        return other if other.misfit < _RESIZED * best.misfit and is_proved else best

    def rival(self, best: Fit, plans: Iterable[Plan], share: float) -> Fit | None:
        """The likeliest of these, if it leaves only so much of the misfit."""
        picture, own = best.picture, best.raster.scale
        scales = (_scales(plan, picture.image.size)[0] for plan in plans)
        likeliest = min([own, *scales], key=partial(self._rough_misfit, picture))
        fit = best if likeliest is own else self.best(picture, likeliest.plan)
        return fit if fit.misfit < share * min(best.misfit, 1) else None

    def _refined(self, picture: Picture, scales: list[Scale]) -> Fit:
        rasters = (raster_of(scale, self._style) for scale in scales)
        fits = (Fit(picture, raster, *way) for raster in rasters for way in _WAYS)
        return min(fits, key=lambda fit: fit.misfit)

    def _rough_misfit(self, picture: Picture, scale: Scale) -> float:
        """With each tile rescaled from one drawing of it, which is quick."""
        draw = self._rescaled if scale.tile < 3 * _LARGE_TILE else None  # or it is held whole
        return round(Fit(picture, raster_of(scale, self._style, draw)).misfit, 4)

    def _rescaled(self, tile: Tile, side: int) -> Image.Image:
        drawn = self._drawing(tile, self._style, tile.side * min(48, _LARGE_TILE // tile.side))
        return drawn.resize((side, side), Image.Resampling.BOX)


def _scales(plan: Plan, size: tuple[int, int]) -> list[Scale]:
    """The likeliest first: any that gives this very size, the default, a width's, and half size."""
    cell = float(size[0] * plan.tile / plan.size[0] / plan.floor.side)
    nearby = range(max(1, round(cell * 0.7) - 1), round(cell * 1.2) + 2)
    cells = [each for each in nearby if Scale(plan, each).size == size]
    cells += [choose_scale(plan).cell, cell_for_width(plan, size[0]), max(1, round(cell / 2))]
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


def _inside_margin(image: Image.Image, plan: Plan, style: Style) -> Iterable[Box]:
    """What lies within a margin of one colour, if its edge is blurred and if it is sharp."""
    margin, boxes = np.asarray(cut(image, (0, 0, 1, 1)), int)[0, 0], []
    drawn = raster_of(largest_scale(plan, 2000, 32), style).image().convert("RGBA")
    drawn = Image.alpha_composite(Image.new("RGBA", drawn.size, tuple(margin)), drawn)
    both = (image, drawn.convert(image.mode))
    for least in (max(abs(margin[:3] - style.rgb("grout")).max() * 0.4, 12), 0):
        table = (abs(np.arange(256) - margin[:, None]) > least).ravel().tolist()
        seen, own = (each.point(table).getbbox(alpha_only=False) for each in both)
        if seen and own:  # the floor's own rim may be of the margin's colour
            rim = np.subtract((0, 0, *drawn.size), own) * (seen[2] - seen[0]) / (own[2] - own[0])
            box = np.rint(seen + rim).astype(int)
            spare = (*box[:2], *(image.size - box[2:]))
            boxes += [tuple(box.tolist())] if min(spare) >= 0 and any(spare) else []
    return dict.fromkeys(boxes)


def _aligned(fit: Fit, whole: Image.Image, box: Box) -> Picture:
    """In a screenshot that was rescaled, the floor's edges fall between pixels."""
    edges, size = np.array(box), fit.picture.image.size
    for step, edge in product((1, -1, 0.5, -0.5, 0.25, -0.25), np.eye(4)):
        moved = np.clip(edges + step * edge, 0, whole.size * 2)
        image = whole.resize(size, Image.Resampling.LANCZOS, moved.tolist())
        if (trial := replace(fit, picture=replace(fit.picture, image=image))).misfit < fit.misfit:
            fit, edges = trial, moved
    framed = fit.expected((0, 0, *size))  # the outermost pixels are mixed with the margin
    framed.paste(ImageOps.crop(fit.picture.seen((0, 0, *size)), 2), (2, 2))
    return replace(fit.picture, image=framed)


def _grout_widths(plan: Plan, width: int) -> Iterable[float]:
    """The usual ones, and any that would make a grid just as wide as the picture."""
    widths, columns, side = [*_USUAL_GROUT], plan.floor.size[0], plan.floor.side
    for tile in () if plan.room else range(side, width // columns + 1, side):
        joint, rest = divmod(width - columns * tile, columns + 1)
        if not rest and joint < min(tile / 4, 32):
            widths.append(round(float(joint * plan.tile / tile), 1))
    return [mm for mm in dict.fromkeys(widths) if mm != float(plan.joint)]


def _other_grids(plan: Plan, width: int, height: int) -> Iterator[tuple[int, int]]:
    """Small ones, and those close to the design's own."""
    own, most = plan.floor.size[0], width // (3 * plan.floor.side)  # at 3 pixels a cell
    counts = (n for n in range(1, most + 1) if n <= 20 or abs(n - own) <= 3)
    grids = ((columns, round(columns * height / width)) for columns in counts)
    return (grid for grid in grids if plan.room or grid != plan.floor.size)
