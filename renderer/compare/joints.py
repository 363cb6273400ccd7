"""Reading what lies between the tiles: grout, and holes."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from renderer.compare.fit import Fit
from renderer.compare.pixels import BACKDROP, Array, crop, distance, levels, sums_between
from renderer.plan.geometry import Span
from renderer.plan.style import Style
from renderer.text.tile import Tile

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
    (scale_x, scale_y), plan = fit.scale, fit.plan
    samples = {}
    for y in plan.down.spans() if plan.floor.has_holes else []:
        for x in plan.across.spans():
            if plan.floor.rows[y.place][x.place] is None:
                (left, right), (top, bottom) = _inside(x, scale_x), _inside(y, scale_y)
                part = crop(fit.picture, (left, top, right, bottom))
                samples[x.place, y.place] = levels(part.reduce(max(part.size) // 24 + 1)).reshape(
                    -1, 3
                )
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
    tiles = levels([*style.swatches(fit.plan.floor), style.rgb("ground")])
    paper = levels([(255, 255, 255), (0, 0, 0)])
    return bool(distance(paper, color).min() <= (near := distance(tiles, color).min()) or near > 8)


class JointReader:
    """Thin grout blurs into its tiles, but the sum across the blur is kept: that is compared."""

    def __init__(self, fit: Fit, style: Style, holes: dict[tuple[int, int], Array]) -> None:
        self._fit = fit
        self._grout = levels(style.rgb("grout"))
        self._holes = {place: np.median(samples, axis=0) for place, samples in holes.items()}
        self._edges: dict[object, Array] = {}

    def breaks(self) -> Iterator[Break]:
        plan = self._fit.plan
        for upright, axis in ((False, plan.down), (True, plan.across)):
            spans = axis.spans()
            for joint in range(axis.count + 1):
                before, after = spans[joint - 1] if joint else None, spans[joint:][:1]
                yield from self._read(upright, joint, before, after[0] if after else None)

    def _read(
        self, upright: bool, joint: int, before: Span[int] | None, after: Span[int] | None
    ) -> Iterator[Break]:
        fit, plan = self._fit, self._fit.plan
        along, axis = (plan.down, plan.across) if upright else (plan.across, plan.down)
        scale_along, scale = fit.scale[::-1] if upright else fit.scale
        start, stop = before.stop if before else 0, after.start if after else axis.length
        blur = 0 if fit.is_native else _BLUR / scale
        low, high = max(start - blur, 0), min(stop + blur, axis.length)
        if start == stop:
            return
        profile = self._sum_across(upright, low * scale, high * scale) / scale
        stretches, width = _STRETCHES * plan.floor.side, (stop - start) * scale
        for span in along.spans():
            edges = span.origin + np.arange(stretches + 1) * along.tile / stretches
            edges = np.clip(edges, span.start + blur, span.stop - blur)
            lengths = np.diff(edges)
            seen = sums_between(profile, edges[:-1] * scale_along, edges[1:] * scale_along)
            seen /= scale_along
            holes, tiled = [], False
            for neighbour, reach in ((before, (low, start)), (after, (stop, high))):
                if neighbour:
                    x, y = (neighbour, span) if upright else (span, neighbour)
                    if tile := plan.floor.rows[y.place][x.place]:
                        depth = (reach[0] - neighbour.origin, reach[1] - neighbour.origin)
                        seen -= self._edge(tile, upright, depth, (edges - span.origin).astype("f"))
                        tiled = True
                    else:
                        holes.append(self._holes[x.place, y.place])
            error = seen / (np.maximum(lengths, 1e-3)[:, None] * (stop - start)) - self._grout
            for hole in holes:
                error = self._less_hole(error, hole, blur / (stop - start))
            # The thinner the grout and the shorter the stretch, the more that noise tells.
            pixels = lengths * scale_along
            allowed = 10 + (16 + 50 * bool(blur)) / width + 150 / np.maximum(pixels * width, 1)
            broken = (np.linalg.norm(error, axis=1) > allowed) & (pixels >= 2) & tiled
            for cell in np.unique(np.flatnonzero(broken) // _STRETCHES):
                yield Break(upright, joint, span.place, int(cell))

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
        return np.asarray(
            sums_between(strip.swapaxes(0, 1) if upright else strip, [low - first], [high - first])[
                0
            ]
        )

    def _edge(self, tile: Tile, upright: bool, depth: tuple[float, float], edges: Array) -> Array:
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
