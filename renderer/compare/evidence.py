"""Giving each departing pixel to a cell, a stretch of joint, the wall gap or a hole."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from renderer.art.outline import rotation
from renderer.compare.departures import Departures
from renderer.compare.picture import Array, size_of
from renderer.floor.plan import Piece
from renderer.output.masks import Box
from renderer.output.rings import rings_mask

_BLUR = 2.5  # pixels over which a fault shows in its neighbour, in a rescaled picture
_OVERSHOOT = 0.1  # of a cell, for a diagonal
_TINT = 1.1  # levels, in the mean of a whole cell or joint


@dataclass
class Evidence:
    """Strengths are 1 at the limit of noise."""

    at: complex = 0  # in the picture
    anywhere: float = 0
    inside: float = 0  # clear of what a neighbour's fault could explain


# By a piece, a column and a row of its tile as it was drawn. -1 and `side` are the joints.
Cells = dict[tuple[int, int], Evidence]


class Gathering:
    def __init__(self, departures: Departures) -> None:
        self._departures, self._fit = departures, departures.fit
        self._plan = self._fit.raster.scale.plan
        self._pieces: dict[object, Piece] = {}
        self._cells: dict[object, Cells] = defaultdict(lambda: defaultdict(Evidence))
        self.strays: list[tuple[complex, bool]] = []  # beyond any joint; and whether in a hole
        for block in departures.blocks():
            self._gather(*block)

    def pieces(self) -> Iterator[tuple[Piece, Cells]]:
        return ((self._pieces[key], cells) for key, cells in self._cells.items())

    def _gather(self, box: Box, error: Array, strength: Array) -> None:
        per_mm = self._fit.raster.scale.per_mm * self._fit.zoom[0]
        left, top, right, bottom = (Fraction(edge / per_mm) for edge in box)
        reach = self._plan.tile / 2
        pieces = list(self._plan.pieces((left - reach, top - reach, right + reach, bottom + reach)))
        unclaimed = np.ones(strength.shape, bool)
        holes = self._departures.holes
        in_hole = np.asarray(holes.crop(box)) if holes else ~unclaimed
        for is_joint in (False, True):
            for piece in pieces:
                self._claim(piece, box, error, strength, unclaimed, is_joint)
            unclaimed &= ~in_hole
        ys, xs = np.nonzero((unclaimed | in_hole) & (strength > 1))
        for index in np.unique((ys // 16) * 4096 + xs // 16, return_index=True)[1]:
            x, y = int(xs[index]), int(ys[index])
            self.strays.append((complex(box[0] + x + 0.5, box[1] + y + 0.5), bool(in_hole[y, x])))

    def _claim(
        self,
        piece: Piece,
        box: Box,
        error: Array,
        strength: Array,
        unclaimed: NDArray[np.bool_],
        is_joint: bool,
    ) -> None:
        fit, side, plan = self._fit, piece.tile.side, self._plan
        tile, centre = fit.tile_pixels, fit.centre_of(piece) - complex(*box[:2])
        joint = fit.raster.scale.pixels(plan.joint) * fit.zoom[0] + 0.5
        reach = (tile / 2 + joint) * (1.42 if piece.angle % 90 else 1) + 1
        x0, y0 = (max(0, int(at - reach)) for at in (centre.real, centre.imag))
        part = np.s_[
            y0 : max(0, int(centre.imag + reach) + 1), x0 : max(0, int(centre.real + reach) + 1)
        ]
        if not unclaimed[part].any():
            return
        rows, columns = unclaimed[part].shape
        points = (
            np.arange(columns) + x0 + 0.5 + 1j * (np.arange(rows)[:, None] + y0 + 0.5)
        ).astype(np.complex64)
        local = (points - np.complex64(centre)) / np.complex64(rotation(piece.angle))
        mine = np.maximum(np.abs(local.real), np.abs(local.imag)) < tile / 2 + joint * is_joint
        if piece.kept and not is_joint:
            zoom, corner = tile / float(plan.tile), complex(x0, y0)
            rings = [
                [(at - piece.centre) * zoom + centre - corner for at in ring] for ring in piece.kept
            ]
            mine &= np.asarray(rings_mask(rings, (columns, rows))) > 127
        mine &= unclaimed[part]
        unclaimed[part] &= ~mine
        cell = tile / side
        x, y = (
            np.clip(along[mine] / cell + side / 2, -0.5, side + 0.5)
            for along in (local.real, local.imag)
        )
        labels = (np.floor(y).astype(int) + 1) * (side + 2) + np.floor(x).astype(int) + 1
        depth = np.minimum(0.5 - np.abs(x % 1 - 0.5), 0.5 - np.abs(y % 1 - 0.5)) * cell
        blur = 1 if self._departures.is_exact else _BLUR
        is_inside = (depth > blur + _OVERSHOOT * cell / 2) & (not is_joint)
        found = self._strongest(
            labels, error[part][mine], strength[part][mine], is_inside, is_joint
        )
        key = (piece.place, piece.angle, piece.kept and piece.kept[0][0])
        places = points[mine]
        for label, pixel, anywhere, inside in found:
            row, column = divmod(label, side + 2)
            at = complex(places[pixel]) + complex(*box[:2])
            if is_joint and 0 < row <= side and 0 < column <= side:  # beside a cut
                self.strays.append((at, False))
                continue
            self._pieces[key], seen = piece, self._cells[key][column - 1, row - 1]
            seen.at = at if anywhere >= seen.anywhere else seen.at
            seen.anywhere, seen.inside = max(seen.anywhere, anywhere), max(seen.inside, inside)

    def _strongest(
        self,
        labels: NDArray[np.intp],
        error: Array,
        strength: Array,
        is_inside: NDArray[np.bool_],
        is_joint: bool,
    ) -> Iterator[tuple[int, int, float, float]]:
        """For each label in doubt: its strongest pixel, that strength, and the most inside."""
        counts = np.bincount(labels)
        sums = np.stack(
            [np.bincount(labels, error[:, channel]) for channel in range(3)], axis=1
        ).astype(np.float32)
        # Noise averages out over a cell or along a joint, but a wrong colour does not.
        noise = (_TINT + 14 / np.sqrt(counts + 1)) * self._departures.noise
        tint = 0 * counts if self._departures.is_exact else size_of(sums) / (counts + 1e-9) / noise
        order = np.flatnonzero(strength > 1)
        order = order[np.argsort(strength[order], kind="stable")]
        strongest, most, inside = (
            np.zeros(len(counts), int),
            np.zeros(len(counts)),
            np.zeros(len(counts)),
        )
        strongest[labels] = np.arange(len(labels))
        strongest[labels[order]], most[labels[order]] = order, strength[order]
        deep = order[is_inside[order]]
        inside[labels[deep]] = strength[deep]
        if is_joint:
            most = np.maximum(most, tint / 3.4)
        for label in np.flatnonzero((most > 1) | ((tint > 1) & (not is_joint))):
            yield int(label), int(strongest[label]), float(most[label]), float(inside[label])
