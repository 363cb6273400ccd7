"""What shows at a point of a tile, after spin and symmetry."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from renderer import Style, Tile
from renderer.art import outline
from renderer.art.pose import Pose
from renderer.faces.coats import Coat, coats_of, pivot_of
from renderer.faces.curves import Curves
from renderer.faces.figures import Part, Stamp
from renderer.faces.regions import polygon_of
from renderer.studio.protocol import Cell, Point
from renderer.text.marks import Marks
from renderer.text.rules import RULES

_TOLERANCE = 0.002  # of a cell: under a pixel, even on a tile of one cell

Points = NDArray[np.complex128]  # in units of a cell's width, from the centre of the tile


class Seen(NamedTuple):
    layer: int
    char: str  # as it looks there
    typed: str
    cell: Cell  # one that it lies in before any spin
    angle: float = 0  # of the spun copy
    is_inked: bool = True  # or the point is only within its box
    is_casing: bool = False


class _Mark(NamedTuple):
    """One shape in one spun copy of a layer."""

    marks: Marks
    centre: complex
    angle: float
    offset: complex  # of the point from its centre, in cells, before the spin

    @property
    def distance(self) -> float:
        """From the point to its box."""
        across = abs(self.offset.real) - self.marks.width / 2
        down = abs(self.offset.imag) - self.marks.height / 2
        return abs(complex(max(across, 0), max(down, 0)))


def seen_at(
    tile: Tile, style: Style, points: Sequence[Point], hidden: Collection[int]
) -> list[Seen | None]:
    """The topmost ink decides. On bare ground, a shape is taken by its box, as it may be thin."""
    places = np.array([complex(x, y * tile.cell_height) for x, y in points]) - tile.face / 2
    shown = [index for index in range(len(tile.stack)) if index not in hidden]
    tops: list[Coat | None] = [None] * len(points)
    for coat in coats_of(tile, style):
        if coat.layer in shown:
            for index in np.flatnonzero(_covered(coat.figure.parts, places)):
                tops[index] = coat
    return [_seen(tile, place, top, shown) for place, top in zip(places, tops, strict=True)]


def _covered(parts: Iterable[Part], places: Points) -> NDArray[np.bool_]:
    covered = np.zeros(len(places), bool)
    for shape, centres in parts:
        offsets = places[:, None] - np.array(centres)
        winding = np.zeros(offsets.shape)
        for contour in shape:
            ring = outline.flattened(contour, _TOLERANCE)
            if len(ring) > 2:
                sign = np.sign(outline.area(ring))
                # A hair more ink, so that no point falls between two shapes that touch.
                region = polygon_of(ring).buffer(sign * _TOLERANCE)
                winding += sign * shapely.intersects_xy(region, offsets.real, offsets.imag)
        covered |= (winding > 0).any(axis=1)
    return covered


def _seen(tile: Tile, place: complex, top: Coat | None, shown: list[int]) -> Seen | None:
    if not tile.shape.holds(place.real / tile.face.real, place.imag / tile.face.imag):
        return None
    if top and isinstance(top.figure, Curves):
        return Seen(top.layer, "█", "█", (0, 0), is_casing=top.figure.is_casing)
    for layer in [top.layer] if top else reversed(shown):
        nearest = _nearest_marks(tile, layer, place)
        if nearest and (top or nearest[0].distance == 0):
            inked = (mark for mark in reversed(nearest) if _is_inked(tile, layer, mark))
            mark = next(inked, nearest[-1])
            pose = mark.marks.pose.then(Pose.turn(round(mark.angle / 90)))
            char = RULES[tile.rules].spell(mark.marks.char, pose)
            middle = mark.centre + complex(*tile.grid) / 2
            cell = (int(middle.real), int(middle.imag))
            return Seen(layer, char, mark.marks.char, cell, mark.angle, is_inked=top is not None)
    return None


def _nearest_marks(tile: Tile, layer: int, place: complex) -> list[_Mark]:
    """Of each kind, in each spun copy, the nearest; and of those, all that are nearest."""
    spin = tile.stack[layer].spin
    pivot = pivot_of(tile, tile.stack[layer])
    found = []
    for marks in tile.marks[layer]:
        centres = np.array(marks.centres)
        for copy in reversed(range(spin)):
            angle = 360 * copy / spin
            unspun = pivot + (place - pivot) / outline.rotation(angle)
            offsets = complex(unspun.real, unspun.imag / tile.cell_height) - centres
            reach = np.maximum(abs(offsets.real) / marks.width, abs(offsets.imag) / marks.height)
            best = reach.argmin()
            found.append(_Mark(marks, centres[best], angle, offsets[best]))
    least = min((mark.distance for mark in found), default=0)
    return [mark for mark in found if mark.distance == least]


def _is_inked(tile: Tile, layer: int, mark: _Mark) -> bool:
    char, pose, width, height, _ = mark.marks
    stamp = Stamp(RULES[tile.rules].look(char, pose), width, height * tile.cell_height)
    if not stamp.shape:
        return False
    shape = stamp.outline(tile.stack[layer].weight, None)
    offset = complex(mark.offset.real, mark.offset.imag * tile.cell_height)
    return bool(_covered([(shape, [0j])], np.array([offset]))[0])
