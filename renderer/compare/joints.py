"""Reading what lies between the tiles: grout, and holes."""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from renderer.compare.fit import Fit
from renderer.compare.pixels import BACKDROP, Array, crop, distance, levels, sums_between
from renderer.floor.grid import Span
from renderer.paint.style import Style
from renderer.text.tile import Laid

_STRETCHES = 2  # measured along each cell
_BLUR = 1.5  # pixels into which a rescaled joint may have spread, on each side


class Break(NamedTuple):
    """A fault in the joint that lies before course `joint`, beside one cell of tile `place`."""

    upright: bool
    joint: int
    place: int
    cell: int


def hole_colors(fit: Fit) -> dict[tuple[int, int], Array]:
    """Samples from inside each hole, by column and row."""
    scale_x, scale_y = fit.scale
    samples = {}
    for x, y in fit.plan.holes():
        (left, right), (top, bottom) = _inside(x, scale_x), _inside(y, scale_y)
        part = crop(fit.picture, (left, top, right, bottom))
        samples[x.place, y.place] = levels(part.reduce(max(part.size) // 24 + 1)).reshape(-1, 3)
    return samples


def _inside(span: Span[int], scale: float) -> tuple[int, int]:
    edge = min(4, (span.stop - span.start) * scale / 4)
    start = round(span.start * scale + edge)
    return start, max(start + 1, round(span.stop * scale - edge))


def is_empty(hole: Array, fit: Fit, style: Style) -> bool:
    """Transparent; or, where a picture has lost its transparency, one colour that no tile is."""
    color = np.median(hole, axis=0)
    if distance(hole, color).max() > 14:
        return False
    if distance(color, levels(BACKDROP)) < 4:
        return True
    if fit.has_transparency:
        return False
    tiles = levels([*style.swatches(fit.plan.floor.tiles), style.rgb("ground")])
    paper = levels([(255, 255, 255), (0, 0, 0)])
    nearest_tile = distance(tiles, color).min()
    return bool(nearest_tile > 8 or distance(paper, color).min() <= nearest_tile)


class _Joint(NamedTuple):
    """One line of grout across the whole floor, in the plan's pixels."""

    upright: bool
    number: int
    before: Span[int] | None
    after: Span[int] | None
    width: int
    sums: Array  # along the picture: the sum across the joint and the blur on both sides


class JointReader:
    """Thin grout blurs into its tiles, but the sum across the blur is kept: that is compared."""

    def __init__(self, fit: Fit, style: Style, holes: dict[tuple[int, int], Array]) -> None:
        self._fit = fit
        self._blur = 0 if fit.is_exact else _BLUR / min(fit.scale)
        self._grout = levels(style.rgb("grout"))
        self._holes = {place: np.median(samples, axis=0) for place, samples in holes.items()}
        self._edges: dict[object, Array] = {}

    def breaks(self) -> Iterator[Break]:
        plan = self._fit.plan
        for joint in self._joints():
            for span in (plan.down if joint.upright else plan.across).spans():
                for cell in np.unique(self._broken_stretches(joint, span) // _STRETCHES):
                    yield Break(joint.upright, joint.number, span.place, int(cell))

    def _joints(self) -> Iterator[_Joint]:
        plan, (scale_x, scale_y) = self._fit.plan, self._fit.scale
        for upright, axis, scale in ((False, plan.down, scale_y), (True, plan.across, scale_x)):
            for number, (before, after) in enumerate(pairwise([None, *axis.spans(), None])):
                start, stop = before.stop if before else 0, after.start if after else axis.length
                if start < stop:
                    low, high = max(start - self._blur, 0), min(stop + self._blur, axis.length)
                    sums = self._sum_across(upright, low * scale, high * scale) / scale
                    yield _Joint(upright, number, before, after, stop - start, sums)

    def _broken_stretches(self, joint: _Joint, span: Span[int]) -> NDArray[np.intp]:
        plan, blur, scale = self._fit.plan, self._blur, self._fit.scale[joint.upright]
        edges = span.origin + np.linspace(0, plan.across.tile, _STRETCHES * plan.floor.side + 1)
        edges = np.clip(edges, span.start + blur, span.stop - blur)
        error = self._error(joint, span, edges.astype(np.float32))
        lengths, width = np.diff(edges) * scale, joint.width * scale
        is_seen = lengths >= 2
        if error is None or not is_seen.any():
            return np.array([], np.intp)
        is_broken = np.linalg.norm(error, axis=1) > self._allowed(width, lengths)
        if not is_broken[is_seen].any():  # noise averages out along a tile, but a fault does not
            overall = np.linalg.norm(np.average(error, axis=0, weights=lengths * is_seen))
            is_broken[:] = overall > self._allowed(width, lengths.sum(keepdims=True))
        return np.flatnonzero(is_broken & is_seen)

    def _allowed(self, width: float, lengths: NDArray[np.float64]) -> NDArray[np.float64]:
        """In levels. Measured: the thinner and shorter the stretch, the more that noise tells."""
        if self._fit.is_exact:
            return np.full(len(lengths), 2.0)
        return np.asarray(8 + (14 + 170 / np.sqrt(np.maximum(lengths, 1))) / width)

    def _error(self, joint: _Joint, span: Span[int], edges: Array) -> Array | None:
        """How far each stretch is from the grout's colour; None where there should be no grout."""
        floor, blur, scale = self._fit.plan.floor, self._blur, self._fit.scale[joint.upright]
        seen = sums_between(joint.sums, edges[:-1] * scale, edges[1:] * scale) / scale
        holes, is_tiled = [], False
        for side in filter(None, (joint.before, joint.after)):
            x, y = (side, span) if joint.upright else (span, side)
            if tile := floor.rows[y.place][x.place]:
                start = (side.stop - blur if side is joint.before else side.start) - side.origin
                seen -= self._edge(tile, joint.upright, (start, start + blur), edges - span.origin)
                is_tiled = True
            else:
                holes.append(self._holes[x.place, y.place])
        error = seen / (np.maximum(np.diff(edges), 1e-3)[:, None] * joint.width) - self._grout
        for hole in holes:
            error = self._less_hole(error, hole, blur / joint.width)
        return error if is_tiled else None

    def _less_hole(self, error: Array, hole: Array, share: float) -> Array:
        """Dropping the alpha of a rescaled picture leaves a fringe of grout in its holes."""
        error = error - hole * share
        fringe = (self._grout - hole) * share * (not self._fit.has_transparency)
        spread = np.clip(error @ fringe / (fringe @ fringe + 1e-6), 0, 1.5)
        return np.asarray(error - spread[:, None] * fringe)

    def _sum_across(self, upright: bool, low: float, high: float) -> Array:
        picture, first, last = self._fit.picture, math.floor(low), math.ceil(high)
        box = (first, 0, last, picture.height) if upright else (0, first, picture.width, last)
        strip = levels(crop(picture, box))
        sums = sums_between(strip.swapaxes(0, int(upright)), [low - first], [high - first])
        return np.asarray(sums[0])

    def _edge(self, tile: Laid, upright: bool, depth: tuple[float, float], edges: Array) -> Array:
        """What the tile itself adds to each stretch, within `depth` of its top or left."""
        if depth[0] == depth[1]:
            return np.zeros(3, np.float32)
        key = (tile, upright, round(depth[0], 3), round(depth[1], 3), edges.round(3).tobytes())
        if key not in self._edges:
            drawn = self._fit.drawn(tile)
            zoom = len(drawn) / self._fit.plan.across.tile
            low, high = max(depth[0] * zoom, 0), depth[1] * zoom
            strip = (drawn.swapaxes(0, 1) if upright else drawn)[int(low) : math.ceil(high)]
            line = sums_between(strip, [low % 1], [high - int(low)])[0]
            self._edges[key] = sums_between(line, edges[:-1] * zoom, edges[1:] * zoom) / zoom**2
        return self._edges[key]
