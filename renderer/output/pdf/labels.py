"""Labels on a drawing, each put where no other is."""

import cmath
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, product
from typing import NamedTuple

from renderer.art import outline
from renderer.art.colors import RGB
from renderer.art.outline import Ring
from renderer.output.pdf.document import BLACK, WHITE, Box, Document, text_width

_LINE = 1.25  # the height of a line of DejaVu Sans, with a little air, in font sizes
_SEARCH = 12  # lines from its subject; further off, a leader is hard to follow
_CELL = 8  # millimetres: about one label, so that few are compared


class Label(NamedTuple):
    text: str
    size: float
    color: RGB = BLACK
    degrees: float = 0
    is_ringed: bool = False
    is_solid: bool = False  # a ringed one that is white on its colour

    @property
    def half(self) -> complex:
        """From its centre to a corner of the upright box that holds it."""
        width = text_width(self.text, self.size) + self.size / 3
        height = _LINE * self.size
        if self.is_ringed:
            return max(width, height) * 0.6 * (1 + 1j)
        turn = outline.rotation(self.degrees)
        across, down = abs(turn.real), abs(turn.imag)
        return complex(width * across + height * down, width * down + height * across) / 2


class Labels:
    """They are drawn last, so that no line runs over one."""

    def __init__(self, document: Document, box: Box) -> None:
        left, top, width, height = map(float, box)
        self._document = document
        self._middle = complex(left + width / 2, top + height / 2)
        self._half = complex(width, height) / 2
        self._taken: dict[tuple[int, int], list[tuple[complex, complex]]] = defaultdict(list)
        self._placed: list[tuple[Label, complex]] = []

    def keep_clear(self, centre: complex, half: complex) -> None:
        for cell in _cells(centre, half):
            self._taken[cell].append((centre, half))

    def put(self, label: Label, places: Iterable[complex]) -> bool:
        """Put it at the first of the places that is free, if one is."""
        half = label.half
        for place in places:
            if self._is_free(place, half):
                self.keep_clear(place, half)
                self._placed.append((label, place))
                return True
        return False

    def put_near(self, label: Label, subject: complex, places: Sequence[complex] = ()) -> bool:
        """Try the places, and then further and further off, with a leader to the subject."""
        if self.put(label, places):
            return True
        label = label._replace(degrees=0)
        if not self.put(label, _around(subject, _LINE * label.size)):
            return False
        _, place = self._placed[-1]
        half, way = label.half, subject - place
        beyond = max(abs(way.real) / half.real, abs(way.imag) / half.imag)
        if beyond > 1:
            self._document.segment(subject, place + way / beyond, label.color, 0.1)
            self._document.dot(subject, label.size / 9, label.color)
        return True

    def draw(self) -> None:
        for label, place in self._placed:
            color = label.color
            if label.is_solid:
                self._document.dot(place, label.half.real - 0.1, color)
                color = WHITE
            elif label.is_ringed:
                self._document.ring(place, label.half.real - 0.1, color)
            halo = not label.is_ringed
            self._document.label(place, label.text, label.size, color, label.degrees, halo)

    def _is_free(self, centre: complex, half: complex) -> bool:
        offset, spare = centre - self._middle, self._half - half
        if abs(offset.real) > spare.real or abs(offset.imag) > spare.imag:
            return False
        near = chain.from_iterable(self._taken[cell] for cell in _cells(centre, half))
        return not any(
            abs((centre - other).real) < (half + extent).real
            and abs((centre - other).imag) < (half + extent).imag
            for other, extent in near
        )


def _cells(centre: complex, half: complex) -> Iterator[tuple[int, int]]:
    low, high = (centre - half) / _CELL, (centre + half) / _CELL
    columns = range(math.floor(low.real), math.floor(high.real) + 1)
    rows = range(math.floor(low.imag), math.floor(high.imag) + 1)
    return product(columns, rows)


def _around(centre: complex, step: float) -> Iterator[complex]:
    for ring in range(1, 2 * _SEARCH):
        for eighth in range(16):
            yield centre + cmath.rect(ring * step / 2, -math.tau * eighth / 16)


def slope(heading: complex) -> float:
    """The degrees at which a label runs along a line."""
    return math.degrees(cmath.phase(heading))


def label_point(rings: Sequence[Ring]) -> complex:
    """Return a point well inside a piece."""
    from renderer.faces.regions import polygon_of  # late, as a floor with no cuts needs no shapely

    point = polygon_of(*rings).point_on_surface()
    return complex(point.x, point.y)
