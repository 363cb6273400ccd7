"""Where the design's tiles lie in a picture of unknown scale.

Grout is rounded to whole pixels when a picture is drawn, so its proportions depend on the cell
size that it was drawn at. A rescaled picture no longer tells that size: each likely one is tried.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from renderer.compare.pixels import Array, crop, levels, sums_between
from renderer.compare.subject import Design
from renderer.errors import DesignError
from renderer.floor.grid import Axis, Grid, Span
from renderer.output.masks import cut
from renderer.output.raster import Raster
from renderer.output.scale import choose_cell, in_pixels
from renderer.text.tile import Laid

SMALLEST_CELL = 6  # pixels, in a picture exactly as it was drawn
SMALLEST_RESCALED_CELL = 14
_PATCH = 96
_SAMPLED_PIECES, _SAMPLED_PIXELS = 7, 768
_Box = tuple[int, int, int, int]


@dataclass(frozen=True)
class Fit:
    picture: Image.Image
    plan: Grid[int]  # as the picture was drawn, before any rescaling
    drawn: Callable[[Laid], Array]  # a tile's levels, at about the picture's scale
    is_exact: bool = False  # neither rescaled nor compressed since

    @property
    def scale(self) -> tuple[float, float]:
        width, height = self.plan.size
        return self.picture.width / width, self.picture.height / height

    @property
    def is_native(self) -> bool:
        return self.picture.size == self.plan.size

    @cached_property
    def has_transparency(self) -> bool:
        return self.picture.mode == "RGBA" and any(self.picture.getchannel("A").histogram()[:128])

    def cell_pixels(self, side: int) -> float:
        return self.plan.across.tile * min(self.scale) / side


def too_small(cell: float) -> DesignError:
    return DesignError(
        f"too small to read at {cell:.1f} pixels a cell; it takes {SMALLEST_RESCALED_CELL}, "
        f"or {SMALLEST_CELL} in an unchanged PNG"
    )


def fit_picture(design: Design, picture: Image.Image) -> Fit:
    plan = design.plan
    cell = float(picture.width * plan.tile / plan.size[0] / plan.floor.side)
    plans = list(_likely_plans(design, picture.size, cell))
    if not plans:
        width, height = plan.size
        raise DesignError(
            f"the picture has another shape than the floor: it is {picture.width}x{picture.height}"
            f" pixels, and at that width the floor is {round(picture.width * height / width)} "
            "high; give the grid or room that it shows, and a picture without margins"
        )
    if cell < SMALLEST_CELL - 1:
        raise too_small(cell)
    likely_cell = plans[0].across.tile * picture.width / plans[0].size[0] / plan.floor.side
    raster = Raster(in_pixels(plan, max(1, round(min(likely_cell, 96)))), design.style)
    drawn = cache(lambda tile: levels(raster.tile(tile)))
    fits = [Fit(picture, plan, drawn) for plan in plans]
    if fits[0].is_native and _is_exact(picture, Raster(plans[0], design.style)):
        return replace(fits[0], is_exact=True)
    grout = levels(design.style.rgb("grout"))
    patches = {box: levels(crop(picture, box)) for box in _patches(fits[0])}
    tiled = {box: _clear_of_holes(fits[0], box) for box in patches}

    def misfit(fit: Fit) -> float:
        errors = ((seen - _expected(fit, box, grout))[tiled[box]] for box, seen in patches.items())
        return sum(float(np.square(error).sum()) for error in errors)

    best, least = fits[0], 0.9 * misfit(fits[0])  # the likeliest needs a clear reason to lose
    for fit in fits[1:]:
        if least > 1 and (score := misfit(fit)) < least:
            best, least = fit, score
    return best


def _likely_plans(design: Design, size: tuple[int, int], cell: float) -> Iterator[Grid[int]]:
    """Those of the picture's shape that differ visibly, the likeliest first."""
    width, height = size
    nearby = range(max(1, round(cell * 0.8) - 1), round(cell * 1.2) + 2)
    native = [size for size in nearby if in_pixels(design.plan, size).size == (width, height)]
    cells = [*native, choose_cell(design.plan), *range(SMALLEST_CELL, 65), 1000]
    plans = [in_pixels(design.plan, size) for size in cells]
    if not design.plan.is_room:  # so that grout left out is reported as that, not as wrong cells
        bare = (replace(axis, joint=0, margin=0) for axis in (plans[0].across, plans[0].down))
        plans.append(Grid(design.floor, *bare))
    seen = set()
    for plan in plans:
        across, down = plan.size
        if abs(width * down - height * across) <= across + down + 0.002 * width * down:
            sizes = (plan.across.margin, plan.across.joint, plan.across.end, plan.down.end)
            key = tuple(round(5 * length * width / across) for length in sizes)
            if key not in seen:
                seen.add(key)
                yield plan


def _is_exact(picture: Image.Image, raster: Raster) -> bool:
    """Whether most edges are right to the last level. Any resampling or JPEG spoils nearly all.

    The edges of the ink and the rims of the tiles are judged apart, as either may be missing.
    """
    pieces = list(raster.plan.pieces())
    at_edges, at_rims = [], []
    for tile, x, y in pieces[:: len(pieces) // _SAMPLED_PIECES + 1]:
        width, height = (min(span.stop - span.start, _SAMPLED_PIXELS) for span in (x, y))
        drawn = np.asarray(cut(raster.piece(tile, x.kept, y.kept), (0, 0, width, height)))
        seen = np.asarray(crop(picture, (x.start, y.start, x.start + width, y.start + height)))
        is_right = (seen == drawn).all(axis=2)
        at_edges += [is_right[1:][(drawn[1:] != drawn[:-1]).any(axis=2)]]
        at_edges += [is_right[:, 1:][(drawn[:, 1:] != drawn[:, :-1]).any(axis=2)]]
        at_rims += [is_right[0], is_right[:, 0]]
    samples = map(np.concatenate, (at_edges, at_rims))
    return all(sample.sum() >= 0.6 * len(sample) for sample in samples)


def _patches(fit: Fit) -> Iterator[_Box]:
    """The outer corner and the inner corner of the first piece and of the last."""
    pieces = list(fit.plan.pieces())
    (scale_x, scale_y), (width, height) = fit.scale, fit.picture.size
    for _, x, y in (pieces[0], pieces[-1]):
        for centre_x, centre_y in ((x.start, y.start), (x.stop, y.stop)):
            left = max(0, min(round(centre_x * scale_x) - _PATCH // 2, width - _PATCH))
            top = max(0, min(round(centre_y * scale_y) - _PATCH // 2, height - _PATCH))
            yield left, top, min(left + _PATCH, width), min(top + _PATCH, height)


def _window(xs: NDArray[np.floating], ys: NDArray[np.floating]) -> _Box:
    return int(xs[0]), int(ys[0]), int(xs[-1]) + 1, int(ys[-1]) + 1


def _clear_of_holes(fit: Fit, box: _Box) -> NDArray[np.bool_]:
    """A hole may be any colour, and blurs into the grout beside it."""
    (left, top, right, bottom), (scale_x, scale_y) = box, fit.scale
    xs, ys = np.arange(left, right) / scale_x, np.arange(top, bottom) / scale_y
    is_clear, reach = np.ones((len(ys), len(xs)), bool), 3 / scale_x
    for x, y in fit.plan.holes(_window(xs, ys)):
        is_clear &= ~np.outer(
            (y.start - reach < ys) & (ys < y.stop + reach),
            (x.start - reach < xs) & (xs < x.stop + reach),
        )
    return is_clear


def _expected(fit: Fit, box: _Box, grout: Array) -> Array:
    (left, top, right, bottom), (scale_x, scale_y) = box, fit.scale
    xs, ys = np.arange(left, right + 1) / scale_x, np.arange(top, bottom + 1) / scale_y
    patch = np.full((bottom - top, right - left, 3), grout, np.float32)
    for tile, x, y in fit.plan.pieces(_window(xs, ys)):
        rows, shares_down = _resampling(ys.astype(np.float32), y, fit.plan.down, fit.drawn(tile))
        columns, shares = _resampling(xs.astype(np.float32), x, fit.plan.across, fit.drawn(tile))
        part = fit.drawn(tile)[rows, columns] - grout
        patch += shares @ np.tensordot(shares_down, part, 1)
    return patch


def _resampling(edges: Array, span: Span[int], axis: Axis[int], tile: Array) -> tuple[slice, Array]:
    """The tile's pixels that fall between `edges`, and each one's share of each interval."""
    zoom = len(tile) / axis.tile
    inside = (np.clip(edges, span.start, span.stop) - span.origin) * zoom
    first = min(int(inside[0]), len(tile) - 1)
    last = min(int(inside[-1]) + 1, len(tile))
    overlap = sums_between(np.eye(last - first, dtype="f"), inside[:-1] - first, inside[1:] - first)
    return slice(first, last), overlap / np.float32((edges[1] - edges[0]) * zoom)
