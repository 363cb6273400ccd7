"""The one filler: how much of each pixel some outlines cover, through any transform."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import aggdraw
from PIL import Image

from renderer.art import outline
from renderer.art.outline import Outline, Ring
from renderer.output.raster.boxes import Box, Size, size_of

_SUBPIXELS = 256  # the filler's own precision
STEPS = 16  # of coverage: enough for a smooth edge, and few enough for a PNG to be indexed
_STEPPED = [round(round(level * STEPS / 255) * 255 / STEPS) for level in range(256)]
_FLATNESS = 0.5 / STEPS  # of a pixel: half the least step in coverage that a picture keeps
_INK = aggdraw.Brush(255)
_NO_PEN = aggdraw.Pen(0, 0, 0)  # given no pen at all, it grows shapes by a quarter of a pixel


class Transform(NamedTuple):
    """The pixels to which one unit across and one unit down are taken."""

    across: complex
    down: complex

    @classmethod
    def fitting(cls, own: complex, size: complex, turn: complex) -> "Transform":
        """Take a box of size `own` to `size` pixels, and turn it."""
        return cls(turn * size.real / own.real, 1j * turn * size.imag / own.imag)

    def place(self, point: complex) -> complex:
        return point.real * self.across + point.imag * self.down

    def inverse(self) -> "Transform":
        area = outline.cross(self.across, self.down)
        across = complex(self.down.imag, -self.across.imag)
        down = complex(-self.down.real, self.across.real)
        return Transform(across / area, down / area)

    @property
    def zoom(self) -> float:
        """The most pixels to a unit."""
        return max(abs(self.across), abs(self.down))


class Places:
    """The places at which one thing is drawn, and the bounds of that thing about each."""

    def __init__(self, places: Iterable[complex], corners: Iterable[complex]) -> None:
        self._places = sorted(places, key=lambda place: place.imag)
        self._heights = [place.imag for place in self._places]
        self._bounds = outline.bounds(corners)

    def within(self, size: Size, origin: complex) -> list[complex]:
        """List those at which it reaches a picture of `size` whose top left is at `origin`."""
        left, top, right, bottom = self._bounds
        first = bisect_left(self._heights, origin.imag - bottom)
        last = bisect_left(self._heights, origin.imag + size[1] - top)
        low = origin.real - right
        high = origin.real + size[0] - left
        return [place - origin for place in self._places[first:last] if low < place.real < high]


class Shapes:
    """Rings in pixels, each at any number of places, filled together by the nonzero rule."""

    def __init__(self, rings: Iterable[tuple[Ring, Sequence[complex]]]) -> None:
        self._rings = [
            (ring[0], _steps_round(ring), Places(places, ring))
            for ring, places in rings
            if len(ring) > 2
        ]

    @classmethod
    def of_rings(cls, rings: Iterable[Ring]) -> "Shapes":
        return cls((ring, [0j]) for ring in rings)

    @classmethod
    def of_parts(
        cls, parts: Iterable[tuple[Outline, Sequence[complex]]], transform: Transform
    ) -> "Shapes":
        """Take outlines, each with the places of its centre, through a transform."""
        rings = []
        for shape, centres in parts:
            places = [transform.place(centre) for centre in centres]
            for contour in shape:
                corners = outline.flattened(contour, _FLATNESS / transform.zoom)
                rings.append(([transform.place(corner) for corner in corners], places))
        return cls(rings)

    def mask(self, size: Size, origin: complex = 0) -> Image.Image | None:
        """Return the coverage of a picture whose top left is at `origin`, or None if it is bare.

        The filler takes at most 32,767 pixels a side.
        """
        path = "".join(self._subpaths(size, origin))
        if not path:
            return None
        canvas = aggdraw.Draw("L", size, 0)
        canvas.symbol((0, 0), aggdraw.Symbol(path, 1 / _SUBPIXELS), _NO_PEN, _INK)
        return Image.frombuffer("L", size, canvas.tobytes(), "raw", "L", 0, 1)

    def coverage(self, box: Box) -> Image.Image:
        """Return the coverage of a box, bare or not."""
        size = size_of(box)
        return self.mask(size, complex(box[0], box[1])) or Image.new("L", size)

    def _subpaths(self, size: Size, origin: complex) -> Iterator[str]:
        for start, steps, places in self._rings:
            for place in places.within(size, origin):
                x, y = _in_subpixels(start + place)
                yield f"M{x} {y}{steps}"


def rings_mask(rings: Iterable[Ring], size: Size) -> Image.Image:
    """Return the mask of rings that are given in its pixels."""
    return Shapes.of_rings(rings).coverage((0, 0, *size))


def stepped(mask: Image.Image) -> Image.Image:
    """Round a mask's coverage, so that edges make few colours."""
    return mask.point(_STEPPED)


def _in_subpixels(point: complex) -> tuple[int, int]:
    return round(point.real * _SUBPIXELS), round(point.imag * _SUBPIXELS)


def _steps_round(ring: Ring) -> str:
    """Write a ring as an SVG path's relative steps, which serve wherever it starts."""
    corners = map(_in_subpixels, ring)
    return "".join(f"l{x1 - x0} {y1 - y0}" for (x0, y0), (x1, y1) in pairwise(corners))
