"""How a picture was made from the design: at what size it was drawn, and how it was rescaled.

Grout is rounded to whole pixels when a picture is drawn, so its proportions depend on the cell
size. A rescaled picture no longer tells that size, so each likely one is tried on a few patches.
"""

import gc
import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property

import numpy as np
from PIL import Image

from renderer.art.colors import RGB
from renderer.compare.picture import Array, flattened, levels, size_of
from renderer.floor.plan import GridPlan, Piece, Plan
from renderer.output.masks import Box, cut
from renderer.output.raster import Draw, Raster, raster_of
from renderer.output.scale import Scale, choose_scale
from renderer.output.tiles import draw_tile
from renderer.paint.style import Style
from renderer.text.tile import Tile

PERFECT = 0.01  # a misfit that leaves nothing to explain
_GOOD = 0.25  # the share of a picture's edges that a good fit leaves unexplained
_CLEARLY_BETTER = 0.93
_PATCH = 96  # pixels
_PATCH_PLACES = ((0, 0), (1, 1), (0.5, 0.5), (0.27, 0.69), (0.8, 0.17), (0.37, 0.33))
_FILTERS = [Image.Resampling[name] for name in ("LANCZOS", "BICUBIC", "BILINEAR", "BOX", "NEAREST")]
_SOURCE_CELLS = [*range(8, 65), 72, 80, 96, 100, 128, 200]
_LARGEST_SOURCE_TILE = 1500  # pixels; larger tiles are tried only at the likeliest sizes
_LARGE = 8_000_000  # pixels, of a picture or of its distinct tiles, past which memory is short


@dataclass(frozen=True)
class Fit:
    picture: Image.Image  # RGB or RGBA
    raster: Raster
    backdrop: RGB  # what shows in the holes
    resampling: Image.Resampling = Image.Resampling.BILINEAR

    @property
    def plan(self) -> Plan:
        return self.raster.scale.plan

    @property
    def is_native(self) -> bool:
        return self.picture.size == self.raster.size

    @cached_property
    def zoom(self) -> tuple[float, float]:
        return self.picture.width / self.raster.size[0], self.picture.height / self.raster.size[1]

    @property
    def tile_pixels(self) -> float:
        return self.raster.scale.tile * self.zoom[0]

    @property
    def joint_pixels(self) -> float:
        return self.raster.scale.pixels(self.plan.joint) * self.zoom[0]

    @cached_property
    def per_mm(self) -> float:
        return self.raster.scale.per_mm * self.zoom[0]

    def centre_of(self, piece: Piece) -> complex:
        centre = self.raster.centre_of(piece)
        return complex(centre.real * self.zoom[0], centre.imag * self.zoom[1])

    def clipped(self, left: int, top: int, right: int, bottom: int) -> Box:
        """Within the picture, and never empty."""
        width, height = self.picture.size
        left, top = min(max(left, 0), width - 1), min(max(top, 0), height - 1)
        return left, top, min(max(right, left + 1), width), min(max(bottom, top + 1), height)

    def seen(self, box: Box) -> Image.Image:
        return flattened(cut(self.picture, box), self.backdrop)

    def expected(self, box: Box) -> Image.Image:
        return flattened(self.drawn(box), self.backdrop)

    def drawn(self, box: Box) -> Image.Image:
        """What should be in a part of the picture, with its holes still clear."""
        if self.is_native:
            return self.raster.window(box)
        left, top, right, bottom = np.divide(box, self.zoom * 2).tolist()
        (width, height), reach = self.raster.size, 3 / min(1, *self.zoom) + 1  # of the filter
        x, y = max(0, math.floor(left - reach)), max(0, math.floor(top - reach))
        far = (min(width, math.ceil(right + reach)), min(height, math.ceil(bottom + reach)))
        source = self.raster.window((x, y, *far))
        part = (left - x, top - y, min(right - x, source.width), min(bottom - y, source.height))
        return source.resize((box[2] - box[0], box[3] - box[1]), self.resampling, part)

    @cached_property
    def patches(self) -> list[tuple[Image.Image, Image.Image]]:
        """A few parts of the picture, each as seen and as it should be."""
        return [(self.seen(box), self.expected(box)) for box in _patch_boxes(*self.picture.size)]

    @cached_property
    def misfit(self) -> float:
        """The mean error at edges, which a shift of colour changes little."""
        return _steepness(levels(a.reduce(2)) - levels(b.reduce(2)) for a, b in self.patches)

    @property
    def is_good(self) -> bool:
        """Whether it explains most of the edges that are seen."""
        return self.misfit <= _GOOD * _steepness(levels(seen.reduce(2)) for seen, _ in self.patches)


def _steepness(patches: Iterable[Array]) -> float:
    steps = (np.diff(patch, axis=axis) for patch in patches for axis in (0, 1))
    return sum(float(size_of(step).sum()) / max(step.size, 1) for step in steps)


def _patch_boxes(width: int, height: int) -> Iterator[Box]:
    for across, down in _PATCH_PLACES:
        left, top = round(max(width - _PATCH, 0) * across), round(max(height - _PATCH, 0) * down)
        yield left, top, min(left + _PATCH, width), min(top + _PATCH, height)


def _is_large(scale: Scale) -> bool:
    return len(scale.plan.tiles) * scale.tile**2 > _LARGE


class Fitter:
    def __init__(self, picture: Image.Image, style: Style, backdrop: RGB) -> None:
        self.picture, self._style, self._backdrop = picture, style, backdrop
        self._drawing = cache(lambda tile, side: draw_tile(tile, style, side))
        self._large_cell = 0  # large tiles are drawn only at the first size that was tried

    def cell_of(self, plan: Plan) -> float:
        """About how many of the picture's pixels a cell takes."""
        return float(self.picture.width * plan.tile / plan.size[0] / plan.floor.side)

    def _scales(self, plan: Plan, unlikely: Iterable[int] = ()) -> list[Scale]:
        """Those of the picture's shape that differ visibly, the likeliest first."""
        (width, height), cell = self.picture.size, self.cell_of(plan)
        nearby = range(max(1, round(cell * 0.7) - 1), round(cell * 1.2) + 2)
        cells = [size for size in nearby if Scale(plan, size).size == (width, height)]
        cells += [choose_scale(plan).cell, max(1, round(cell))]
        cells += [n for n in unlikely if cell / 4 <= n <= _LARGEST_SOURCE_TILE / plan.floor.side]
        has_cuts = plan.room or not isinstance(plan, GridPlan)  # which each size rounds anew
        scales: dict[object, Scale] = {}
        for scale in (Scale(plan, size) for size in cells):
            across, down = scale.size
            if abs(width * down - height * across) > across + down + 0.002 * width * down:
                continue
            if _is_large(scale):
                self._large_cell = self._large_cell or scale.cell
                if scale.cell != self._large_cell:
                    continue
            lengths = (scale.tile, scale.pixels(plan.joint))
            eighths = [round(8 * length * width / across) for length in lengths]
            key = (scale.size == (width, height), has_cuts and scale.cell, *eighths)
            scales.setdefault(key, scale)
        return list(scales.values())

    def rough(self, scale: Scale) -> Fit:
        """With each tile rescaled from one drawing of it, which is quick."""
        is_native = scale.size == self.picture.size
        pixels = scale.tile if is_native else self.cell_of(scale.plan) * scale.plan.floor.side

        def draw(tile: Tile, side: int) -> Image.Image:
            cell = 2 ** math.ceil(math.log2(max(1, min(pixels, 2048) / tile.side)))
            return self._drawing(tile, cell * tile.side).resize((side, side), Image.Resampling.BOX)

        return self._fit(scale, draw)

    def _fit(self, scale: Scale, draw: Draw | None = None) -> Fit:
        if math.prod(self.picture.size) > _LARGE and not isinstance(scale.plan, GridPlan):
            gc.collect()  # a rejected raster is a cycle, and would keep its slanted tiles
        raster = raster_of(scale, self._style, self._drawing if _is_large(scale) else draw)
        return Fit(self.picture, raster, self._backdrop)

    def likeliest(self, plans: Iterable[Plan | None]) -> Fit | None:
        """Roughly; of equals, the first."""
        scales = (scale for plan in plans if plan for scale in self._scales(plan)[:2])
        return min(map(self.rough, scales), key=lambda fit: round(fit.misfit, 3), default=None)

    def best(self, plan: Plan) -> Fit | None:
        """None if the picture has another shape."""
        scales = self._scales(plan, _SOURCE_CELLS)
        if not scales:
            return None
        best, others = self._refined(scales[0]), scales[1:]
        if best.misfit > PERFECT:
            runners_up = sorted(others, key=lambda scale: self.rough(scale).misfit)[:3]
            for scale in {each.cell: each for each in others[:1] + runners_up}.values():
                fit = self._refined(scale)
                best = fit if fit.misfit < _CLEARLY_BETTER * best.misfit else best
        return best

    def _refined(self, scale: Scale) -> Fit:
        fit = self._fit(scale)
        fits = [fit] if fit.is_native else (replace(fit, resampling=each) for each in _FILTERS)
        return min(fits, key=lambda fit: fit.misfit)
