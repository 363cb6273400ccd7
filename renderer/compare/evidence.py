"""Giving each departing pixel to a cell, a stretch of grout or a hole."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import count

import numpy as np
from numpy.typing import NDArray

from renderer.compare.departures import Block, Departures
from renderer.compare.picture import size_of
from renderer.compare.placed import Mask, Placed, Points, distance_along_axes, lattice
from renderer.compare.report import MOST_DIFFERENCES, Fault
from renderer.output.masks import Box

Labels = NDArray[np.intp]
TILE, GROUT, HOLE = range(3)
_BLUR = 2.5  # pixels over which a fault shows in its neighbour, in a rescaled picture
_OVERSHOOT = 0.05  # of a cell, by which a diagonal enters the next
_TINT, _GRAIN = 1.1, 14  # levels of noise: in the mean of any area, and in one pixel
_GROUT_TINT = 3.4  # times as much, since grout is narrow and takes its neighbours' colours
_KEY_BASE = 2**16


@dataclass
class Suspect:
    """Strengths are 1 at the limit of noise. Columns and rows -1 and `side` are the joints."""

    placed: Placed
    surface: int
    x: int
    y: int
    at: complex = 0  # its strongest pixel
    anywhere: float = 0
    inside: float = 0  # clear of what a neighbour's fault could explain
    fault: Fault | None = None


class Evidence:
    def __init__(self, departures: Departures) -> None:
        self._departures, self._fit = departures, departures.fit
        self._placed: dict[object, Placed] = {}
        self.suspects: dict[object, Suspect] = {}
        self.is_complete = True
        departing = 0
        for block in departures.blocks():
            if departing >= MOST_DIFFERENCES:
                self.is_complete = False
                break
            for new in self._suspects_in(block):
                departing += new.anywhere > 1
                old = self.suspects.setdefault((new.placed, new.surface, new.x, new.y), new)
                old.inside = max(old.inside, new.inside)
                if new.anywhere > old.anywhere:
                    old.at, old.anywhere = new.at, new.anywhere

    def _pieces_near(self, box: Box) -> list[Placed]:
        """Those that reach it; or, deep in a hole, any one of the nearest."""
        plan = self._fit.plan
        left, top, right, bottom = (Fraction(edge / self._fit.per_mm) for edge in box)
        for doublings in count():
            by = plan.tile / 2 * 2**doublings
            if pieces := list(plan.pieces((left - by, top - by, right + by, bottom + by))):
                break
        near = []
        for piece in pieces[: 1 if doublings else None]:
            key = (piece.place, piece.angle, piece.kept and piece.kept[0][0])
            near.append(self._placed.setdefault(key, Placed(piece, self._fit)))
        return near

    def _owners(self, near: list[Placed], pixels: Points, box: Box) -> tuple[Labels, Mask]:
        """For each pixel, the nearest piece, and whether it lies on that."""
        owners = np.full(pixels.shape, -1)
        for index, placed in enumerate(near):
            left, top, right, bottom = np.subtract(placed.bounds(placed.whole), box[:2] * 2).clip(0)
            part = np.s_[top:bottom, left:right]
            owners[part][placed.holds(placed.in_cells(pixels[part]))] = index
        on_tile = owners >= 0
        between = pixels[~on_tile]
        distances = [placed.beyond(placed.in_cells(between)) for placed in near]
        # The whole width of a joint goes to the first piece that it touches.
        owners[~on_tile] = np.maximum(distances, self._fit.joint_pixels + 0.5).argmin(axis=0)
        return owners.ravel(), on_tile.ravel()

    def _suspects_in(self, block: Block) -> Iterator[Suspect]:
        near, (rows, columns) = self._pieces_near(block.box), block.strength.shape
        pixels = lattice(complex(*block.box[:2]), complex(columns, rows), columns, rows)
        owners, on_tile = self._owners(near, pixels, block.box)
        surfaces = np.select([on_tile, block.in_hole.ravel()], [TILE, HOLE], GROUT)

        origins, steps = np.array([(each.origin, each.step) for each in near]).T
        cells = (pixels.ravel() - origins[owners]) / steps[owners]
        xs, ys = np.floor(cells.real).astype(int), np.floor(cells.imag).astype(int)
        off_middle = distance_along_axes(cells - (xs + 0.5) - 1j * (ys + 0.5))
        blur = (1 if self._departures.is_exact else _BLUR) / np.abs(steps)
        is_inside = on_tile & (off_middle < 0.5 - _OVERSHOOT - blur[owners])
        sides = np.array([each.side for each in near])[owners]
        xs, ys = (np.where(surfaces == HOLE, at, np.clip(at, -1, sides)) for at in (xs, ys))

        keys = ((owners * 3 + surfaces) * _KEY_BASE + ys) * _KEY_BASE + xs
        labels, strength = np.unique(keys, return_inverse=True)[1], block.strength.ravel()
        anywhere, inside = _greatest(labels, strength), _greatest(labels, strength * is_inside)
        peaks = _greatest(labels, np.arange(len(labels)) * (strength == anywhere[labels]))
        tints = self._tints(labels, block) * (surfaces[peaks] != HOLE)
        is_grout = surfaces[peaks] == GROUT
        tints[is_grout] /= _GROUT_TINT
        anywhere[is_grout] = np.maximum(anywhere, tints)[is_grout]
        for label in np.flatnonzero((anywhere > 1) | (tints > 1)):
            peak = peaks[label]
            place = (near[owners[peak]], int(surfaces[peak]), int(xs[peak]), int(ys[peak]))
            yield Suspect(*place, complex(pixels.flat[peak]), anywhere[label], inside[label])

    def _tints(self, labels: Labels, block: Block) -> NDArray[np.float64]:
        """Noise averages out over a cell or along a joint, but a wrong colour does not."""
        counts = np.bincount(labels)
        sums = [np.bincount(labels, channel) for channel in block.error.reshape(-1, 3).T]
        noise = (_TINT + _GRAIN / np.sqrt(counts + 1)) * self._departures.noise
        noise += (self._departures.rounding + 0.5) * self._departures.is_exact
        return np.asarray(size_of(np.column_stack(sums)) / counts / noise)


def _greatest(labels: Labels, values: np.ndarray) -> np.ndarray:
    greatest = np.zeros(labels.max() + 1, values.dtype)
    np.maximum.at(greatest, labels, values)
    return greatest
