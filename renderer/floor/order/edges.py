"""The edges of a piece on its tile: those from the factory, and those that are cut."""

import cmath
import math
from typing import NamedTuple

from renderer.art.outline import Ring, cross, edges_of

TOUCH = 0.01  # millimetres; far less than a rule shows, and far more than rounding leaves
_SIDES = [
    "right",
    "lower right",
    "bottom",
    "lower left",
    "left",
    "upper left",
    "top",
    "upper right",
]


class Circle(NamedTuple):
    centre: complex
    diameter: float


class Edge(NamedTuple):
    """One side of an outline, or any straight line between two points."""

    start: complex
    end: complex
    is_factory: bool = False
    circle: Circle | None = None  # of which it is a facet

    @property
    def length(self) -> float:
        return abs(self.end - self.start)

    @property
    def heading(self) -> complex:
        return (self.end - self.start) / self.length

    @property
    def is_straight_cut(self) -> bool:
        return not self.is_factory and self.circle is None

    @property
    def side(self) -> str:
        """The way that it faces, such as `left`."""
        eighths = cmath.phase(self.heading * -1j) / (math.tau / 8)
        return _SIDES[round(eighths) % 8]

    def depth_of(self, point: complex) -> float:
        """Return how far inside the edge's line a point is."""
        return cross(self.heading, point - self.start)

    def lies_on(self, side: "Edge") -> bool:
        return abs(side.depth_of(self.start)) < TOUCH and abs(side.depth_of(self.end)) < TOUCH


def edges_round(ring: Ring) -> list[Edge]:
    return [Edge(start, end) for start, end in edges_of(ring) if start != end]


def is_convex(ring: Ring) -> bool:
    """Tell whether a ring turns clockwise at every corner."""
    steps = [end - start for start, end in edges_of(ring)]
    return all(cross(before, after) > 0 for before, after in edges_of(steps))
