"""How one plane looks from another, in perspective."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Numbers = NDArray[np.float64]
Points = NDArray[np.complex128]

_LEAST_WEIGHT = 1e-12


@dataclass(frozen=True, eq=False)
class Projection:
    """A 3x3 matrix that takes (x, y, 1) to a point times its weight.

    A weight is positive in front of the eye, and zero on the horizon.
    """

    matrix: Numbers

    @classmethod
    def between(cls, sources: Sequence[complex], targets: Sequence[complex]) -> "Projection":
        """Take four points to four others. The sources' own origin must be in sight."""
        rows = []
        values = []
        for source, target in zip(sources, targets, strict=True):
            x, y = source.real, source.imag
            rows.append([x, y, 1, 0, 0, 0, -x * target.real, -y * target.real])
            rows.append([0, 0, 0, x, y, 1, -x * target.imag, -y * target.imag])
            values += [target.real, target.imag]
        terms = np.linalg.solve(rows, values)
        return cls(np.append(terms, 1).reshape(3, 3))

    @classmethod
    def flat(cls, across: complex = 1, down: complex = 1j, origin: complex = 0) -> "Projection":
        """Take a step right, a step down and the origin to these, with no perspective."""
        columns = np.array([across, down, origin], complex)
        return cls(np.array([columns.real, columns.imag, [0, 0, 1]]))

    def inverse(self) -> "Projection":
        return Projection(np.linalg.inv(self.matrix).astype(float))

    def then(self, following: "Projection") -> "Projection":
        return Projection(following.matrix @ self.matrix)

    def weights(self, points: Points) -> Numbers:
        return self._row(2, points)

    def place(self, points: Points) -> Points:
        """Project points. One that is past the horizon comes out very far away."""
        weights = np.maximum(self.weights(points), _LEAST_WEIGHT)
        return np.asarray((self._row(0, points) + 1j * self._row(1, points)) / weights, complex)

    def stretch(self, points: Points) -> tuple[Numbers, Numbers]:
        """Return the lengths that a step right and a step down take, at each point."""
        places = self.place(points)
        across, down = (np.abs(self.place(points + step) - places) for step in (1, 1j))
        return across, down

    def sample(
        self,
        source: Image.Image,
        size: tuple[int, int],
        sampling: Image.Resampling = Image.Resampling.BILINEAR,
    ) -> Image.Image:
        """Return a picture in which each pixel is that of `source` to which it is projected."""
        terms = (self.matrix / self.matrix[2, 2]).ravel()[:8].tolist()
        return source.transform(size, Image.Transform.PERSPECTIVE, terms, sampling)

    def _row(self, index: int, points: Points) -> Numbers:
        across, down, constant = self.matrix[index]
        values: Numbers = across * points.real + down * points.imag + constant
        return values


def centres_of(size: tuple[int, int], step: float = 1, corner: complex = 0) -> Points:
    """Return the centres of a grid of squares, as rows."""
    columns, rows = size
    centres = np.arange(columns) + 0.5 + 1j * (np.arange(rows)[:, None] + 0.5)
    return np.asarray(corner + step * centres)
