"""Shapes made of squares on a grid, and their outlines."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from renderer.art.outline import Outline, closed, cross
from renderer.art.pose import Pose

Square = tuple[int, int]


def traced(squares: Iterable[Square], place: Callable[[int, int], complex]) -> Outline:
    """The squares' common outline. `place` gives the point at each crossing of the grid."""
    filled = {complex(x, y) for x, y in squares}
    leaving: dict[complex, list[complex]] = {}
    for square in sorted(filled, key=lambda square: (square.imag, square.real)):
        for corner, step in ((0, 1), (1, 1j), (1 + 1j, -1), (1j, -1j)):
            if square - 1j * step not in filled:
                leaving.setdefault(square + corner, []).append(step)
    contours = []
    for start, steps in leaving.items():
        while steps:
            corners, at, heading = list[complex](), start, 0j
            while not corners or at != start:
                # Where squares meet at a corner, turning right keeps them apart.
                step = max(leaving[at], key=lambda step: cross(heading, step))
                leaving[at].remove(step)
                if step != heading:
                    corners.append(place(int(at.real), int(at.imag)))
                at, heading = at + step, step
            contours.append(closed(*corners))
    return tuple(filter(None, contours))


class Squares(NamedTuple):
    """Rows of # and space that divide the cell evenly, on the coarsest grid that can."""

    rows: tuple[tuple[str, ...], ...]

    @classmethod
    def of(cls, *rows: Sequence[str]) -> "Squares":
        columns = _coarsest(Pose.DIAGONAL.arrange(_coarsest(rows)))
        return cls(Pose.DIAGONAL.arrange(columns))

    def posed(self, pose: Pose) -> "Squares":
        return Squares(pose.arrange(self.rows))

    def outline(self, width: float, height: float, weight: float) -> Outline:
        across, down = len(self.rows[0]), len(self.rows)
        return traced(
            ((x, y) for y in range(down) for x in range(across) if self.rows[y][x] == "#"),
            lambda x, y: complex((x / across - 0.5) * width, (y / down - 0.5) * height),
        )


def _coarsest(rows: Sequence[Sequence[str]]) -> Sequence[Sequence[str]]:
    for step in (8, 4, 3, 2):
        if len(rows) % step == 0 and all(rows[at::step] == rows[::step] for at in range(step)):
            return rows[::step]
    return rows
