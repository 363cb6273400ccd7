"""The eight symmetries of a square."""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from typing import TypeVar

T = TypeVar("T")


class Pose(IntEnum):
    """Three bits: swap the axes first (4), then flip left-right (1) and top-bottom (2)."""

    UPRIGHT = 0
    FLIP_X = 1
    FLIP_Y = 2
    HALF_TURN = 3
    DIAGONAL = 4
    TURN_RIGHT = 5
    TURN_LEFT = 6
    ANTIDIAGONAL = 7

    @staticmethod
    def turn(quarters: int) -> "Pose":
        """So many quarter turns clockwise."""
        return (Pose.UPRIGHT, Pose.TURN_RIGHT, Pose.HALF_TURN, Pose.TURN_LEFT)[quarters % 4]

    def then(self, other: "Pose") -> "Pose":
        flips = self & 3
        if other & 4:
            flips = flips >> 1 | (flips & 1) << 1
        return POSES[(self & 4 | flips) ^ other]

    def move(self, x: int, y: int) -> tuple[int, int]:
        """Where a point goes, measured from the centre with y running down."""
        if self & 4:
            x, y = y, x
        return -x if self & 1 else x, -y if self & 2 else y

    def place(self, point: complex) -> complex:
        """Like `move`, for a point of an outline."""
        x, y = (point.imag, point.real) if self & 4 else (point.real, point.imag)
        return complex(-x if self & 1 else x, -y if self & 2 else y)

    def fit(self, width: T, height: T) -> tuple[T, T]:
        """The sides of a box after the pose, or before it."""
        return (height, width) if self & 4 else (width, height)

    @property
    def inverse(self) -> "Pose":
        return next(other for other in POSES if self.then(other) == Pose.UPRIGHT)

    @property
    def is_mirrored(self) -> bool:
        return self.bit_count() % 2 == 1

    def arrange(self, rows: Sequence[Sequence[T]]) -> tuple[tuple[T, ...], ...]:
        """The grid with its entries moved to their new places."""
        grid = tuple(zip(*rows, strict=True)) if self & 4 else rows
        return tuple(
            tuple(row[::-1] if self & 1 else row) for row in (grid[::-1] if self & 2 else grid)
        )


POSES = tuple(Pose)
SIDES = ((0, -1), (1, 0), (0, 1), (-1, 0))  # top, right, bottom, left


def spun(poses: Iterable[Pose], spin: int) -> set[Pose]:
    """Follow each pose by each quarter turn that so many spun copies share."""
    turns = [Pose.turn(quarters) for quarters in range(4) if quarters * spin % 4 == 0]
    return {pose.then(turn) for pose in poses for turn in turns}


def count_turns(poses: Iterable[Pose]) -> int:
    """Count the poses that do not mirror."""
    return sum(not pose.is_mirrored for pose in poses)
