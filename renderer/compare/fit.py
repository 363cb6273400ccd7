"""How a picture was made from the design: at what size it was drawn, and how it was rescaled.

Grout is rounded to whole pixels when a picture is drawn, so its proportions depend on the cell
size. A rescaled picture no longer tells that size, so each likely one is tried on a few patches.
"""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property

import numpy as np
from PIL import Image

from renderer.art.colors import RGB
from renderer.compare.picture import Array, flattened, levels, size_of
from renderer.floor.plan import GridPlan, Piece, Plan
from renderer.output.masks import Box, cut
from renderer.output.raster import Raster, raster_of
from renderer.output.scale import Scale, choose_scale
from renderer.output.tiles import draw_tile
from renderer.paint.style import Style
from renderer.text.tile import Tile

_PATCH = 96
_GOOD = 0.25
_FILTERS = [Image.Resampling[name] for name in ("LANCZOS", "BICUBIC", "BILINEAR", "BOX", "NEAREST")]
_SOURCE_CELLS = [*range(8, 65), 72, 80, 96, 100, 128, 200]
_LARGEST_SOURCE_TILE = 1500  # pixels; larger tiles are tried only at the likeliest sizes


@dataclass(frozen=True)
class Fit:
    picture: Image.Image  # RGB
    raster: Raster
    backdrop: RGB  # what shows in the holes
    resampling: Image.Resampling = Image.Resampling.BILINEAR

    @property
    def is_native(self) -> bool:
        return self.picture.size == self.raster.size

    @cached_property
    def zoom(self) -> tuple[float, float]:
        return self.picture.width / self.raster.size[0], self.picture.height / self.raster.size[1]

    @property
    def tile_pixels(self) -> float:
        return self.raster.scale.tile * self.zoom[0]

    def centre_of(self, piece: Piece) -> complex:
        centre = self.raster.centre_of(piece)
        return complex(centre.real * self.zoom[0], centre.imag * self.zoom[1])

    def drawn(self, box: Box) -> Image.Image:
        """What should be in a part of the picture, with its holes still clear."""
        if self.is_native:
            return self.raster.window(box)
        left, top, right, bottom = (
            edge / zoom for edge, zoom in zip(box, self.zoom * 2, strict=True)
        )
        (width, height), reach = self.raster.size, 3 / min(1, *self.zoom) + 1
        x, y = max(0, math.floor(left - reach)), max(0, math.floor(top - reach))
        source = self.raster.window(
            (x, y, min(width, math.ceil(right + reach)), min(height, math.ceil(bottom + reach)))
        )
        part = (left - x, top - y, min(right - x, source.width), min(bottom - y, source.height))
        return source.resize((box[2] - box[0], box[3] - box[1]), self.resampling, part)

    @cached_property
    def patches(self) -> list[tuple[Image.Image, Image.Image]]:
        """A few parts of the picture, each as seen and as it should be."""
        return [
            (cut(self.picture, box), self.drawn(box)) for box in _patch_boxes(self.picture.size)
        ]

    @cached_property
    def misfit(self) -> float:
        """The mean error at edges, which a shift of colour changes little."""
        return _steepness(
            levels(seen.reduce(2)) - levels(flattened(drawn, self.backdrop).reduce(2))
            for seen, drawn in self.patches
        )

    @property
    def is_good(self) -> bool:
        """Whether it explains most of the edges that are seen."""
        return self.misfit <= _GOOD * _steepness(levels(seen.reduce(2)) for seen, _ in self.patches)


def _steepness(patches: Iterable[Array]) -> float:
    steps = (np.diff(patch, axis=axis) for patch in patches for axis in (0, 1))
    return sum(float(size_of(step).sum()) / max(step.size, 1) for step in steps)


def _patch_boxes(size: tuple[int, int]) -> Iterator[Box]:
    width, height = size
    for across, down in ((0, 0), (1, 1), (0.5, 0.5), (0.27, 0.69), (0.8, 0.17), (0.37, 0.33)):
        left, top = (
            round(max(side - _PATCH, 0) * at) for side, at in ((width, across), (height, down))
        )
        yield left, top, min(left + _PATCH, width), min(top + _PATCH, height)


class Fitter:
    def __init__(self, picture: Image.Image, style: Style, backdrop: RGB) -> None:
        self._picture, self._style, self._backdrop = picture, style, backdrop
        self._model = cache(self._draw_model)

    def cell_of(self, plan: Plan) -> float:
        """About how many of the picture's pixels a cell takes."""
        return float(self._picture.width * plan.tile / plan.size[0] / plan.floor.side)

    def scales(self, plan: Plan, every: bool = True) -> list[Scale]:
        """Those of the picture's shape that differ visibly, the likeliest first."""
        (width, height), cell = self._picture.size, self.cell_of(plan)
        nearby = range(max(1, round(cell * 0.7) - 1), round(cell * 1.2) + 2)
        cells = [size for size in nearby if Scale(plan, size).size == (width, height)]
        cells += [choose_scale(plan).cell, max(1, round(cell))]
        if every:
            cells += [
                size
                for size in _SOURCE_CELLS
                if cell / 4 <= size <= _LARGEST_SOURCE_TILE / plan.floor.side
            ]
        scales: dict[object, Scale] = {}
        for scale in (Scale(plan, size) for size in cells):
            across, down = scale.size
            if abs(width * down - height * across) <= across + down + 0.002 * width * down:
                lengths = (scale.tile, scale.pixels(plan.joint))
                key = [round(8 * length * width / across) for length in lengths]
                key += (
                    [scale.cell] if plan.room or not isinstance(plan, GridPlan) else []
                )  # cuts round too
                scales.setdefault((scale.size == (width, height), *key), scale)
        return list(scales.values())

    def _draw_model(self, tile: Tile, cell: int) -> Image.Image:
        return draw_tile(tile, self._style, cell * tile.side)

    def rough(self, scale: Scale) -> Fit:
        """With each tile rescaled from one drawing of it, which is quick."""
        pixels = self.cell_of(scale.plan) * scale.plan.floor.side

        def draw(tile: Tile, side: int) -> Image.Image:
            model = self._model(
                tile, 2 ** math.ceil(math.log2(max(1, min(pixels, 2048) / tile.side)))
            )
            return model.resize((side, side), Image.Resampling.BOX)

        return self._fit(scale, draw)

    def _fit(self, scale: Scale, draw: Callable[[Tile, int], Image.Image] | None = None) -> Fit:
        return Fit(self._picture, raster_of(scale, self._style, draw), self._backdrop)

    def best(self, plan: Plan) -> Fit | None:
        """None if the picture has another shape."""
        scales = self.scales(plan)
        if not scales:
            return None
        best = self._refined(scales[0])
        if best.misfit > 0.01 and len(scales) > 1:
            runners_up = sorted(scales[1:], key=lambda scale: self.rough(scale).misfit)[:3]
            for fit in map(
                self._refined, {each.cell: each for each in (scales[1], *runners_up)}.values()
            ):
                best = fit if fit.misfit < 0.93 * best.misfit else best  # it needs a clear reason
        return best

    def _refined(self, scale: Scale) -> Fit:
        fit = self._fit(scale)
        fits = [fit] if fit.is_native else (replace(fit, resampling=each) for each in _FILTERS)
        return min(fits, key=lambda fit: fit.misfit)
