"""The figures of a path layer."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache

from shapely import Polygon

from renderer.art import outline
from renderer.art.outline import Outline, Ring
from renderer.art.pose import Pose, count_turns, spun
from renderer.faces.figures import Figure, Part
from renderer.faces.regions import TOLERANCE, Region, common_polygons, grown, outline_of, polygon_of
from renderer.faces.strands import Strand, distinct, filled, joined, strands_of, stroke
from renderer.faces.weaving import turns_of, woven
from renderer.text.layer import POSES_OF

_CASING = 0.25  # of a line's weight, on each side of it


@dataclass(frozen=True)
class Path:
    """All that decides a path layer's outlines, whatever its colours."""

    data: str
    scale: complex  # the units in one of its own, across and down
    face: complex
    edge: Ring
    symmetry: str
    spin: int
    pivot: complex
    weight: float
    is_all_lines: bool
    is_woven: bool
    is_cased: bool

    @property
    def _tolerance(self) -> float:
        return TOLERANCE * max(self.face.real, self.face.imag)

    @cached_property
    def _typed(self) -> list[Strand]:
        """Its strands in units, from the centre of the tile."""
        scale, corner = self.scale, self.face / 2

        def placed(point: complex) -> complex:
            return complex(point.real * scale.real, point.imag * scale.imag) - corner

        return [strand.mapped(placed) for strand in strands_of(self.data)]

    def _copies(self) -> Iterator[tuple[Callable[[complex], complex], bool]]:
        """Yield the move that makes each copy, and whether that mirrors it."""
        seen = set()
        for step in range(self.spin):
            turn = outline.rotation(360 * step / self.spin)
            for pose in POSES_OF[self.symmetry]:

                def move(point: complex, pose: Pose = pose, turn: complex = turn) -> complex:
                    return self.pivot + (pose.place(point) - self.pivot) * turn

                probes = tuple(round(part, 6) for at in (0, 1, 1j) for part in _parts(move(at)))
                if probes not in seen:
                    seen.add(probes)
                    yield move, pose.is_mirrored

    @cached_property
    def fills(self) -> list[Outline]:
        """Its closed parts, filled, once for each copy that reaches the tile."""
        closed = [each for each in self._typed if each.is_closed and not self.is_all_lines]
        shape = filled(closed, self._tolerance)
        copies = (outline.mapped(shape, move, is_mirrored) for move, is_mirrored in self._copies())
        return [copy for copy in copies if copy and self._reaches_tile(copy)]

    def _reaches_tile(self, shape: Outline) -> bool:
        left, top, right, bottom = outline.hull(shape)
        return max(left, -right) < self.face.real / 2 and max(top, -bottom) < self.face.imag / 2

    @cached_property
    def lines(self) -> tuple[Outline, Outline]:
        """What its lines' casing covers, and what their ink does."""
        cased, inked = self._strokes
        return self._on_tile(cased), self._on_tile(inked)

    @cached_property
    def _strokes(self) -> tuple[Region, Region]:
        typed = [each for each in self._typed if self.is_all_lines or not each.is_closed]
        if not typed:
            return Polygon(), Polygon()
        copies = (strand.mapped(move) for move, _ in self._copies() for strand in typed)
        strands = joined(distinct(copies), self.edge)
        casing = _CASING * self.weight if self.is_cased else 0
        if self.is_woven:
            return woven(strands, self.weight, casing, self.edge, self._tolerance)
        inked = stroke(strands, self.weight, self.edge, self._tolerance)
        if not casing:
            return Polygon(), inked
        return stroke(strands, self.weight + 2 * casing, self.edge, self._tolerance), inked

    def _on_tile(self, region: Region) -> Outline:
        # A little past the edge, so that the tile's own outline does the cutting off.
        return outline_of(common_polygons(region, grown(polygon_of(self.edge), self.weight)))

    @property
    def symmetries(self) -> set[Pose]:
        """The poses that its symmetry and spin leave it unchanged by."""
        if self.pivot and self.spin > 1:
            return {Pose.UPRIGHT}
        if self.is_woven:  # a mirror would swap over for under
            return {Pose.turn(turns) for turns in range(4) if 90 * turns % self.period == 0}
        return spun(POSES_OF[self.symmetry], self.spin)

    @cached_property
    def period(self) -> Fraction:
        """The least turn, in degrees, that leaves it unchanged."""
        if self.pivot and self.spin > 1:
            return Fraction(360)
        own = count_turns(POSES_OF[self.symmetry])
        turns = math.lcm(own, self.spin)
        if self.is_woven:
            _, inked = self._strokes
            turns = turns_of(inked, self.edge, turns, self._tolerance)
        return Fraction(360, turns)


def _parts(point: complex) -> tuple[float, float]:
    return point.real, point.imag


@lru_cache(maxsize=256)
def known(path: Path) -> Path:
    """Return the first of equal paths, so that a recoloured tile keeps what was worked out."""
    return path


@dataclass(frozen=True, kw_only=True)
class Curves(Figure):
    """The ink of a path layer, or its casing. It has no stamps, and its spin is already applied."""

    path: Path
    is_casing: bool = False

    @cached_property
    def unspun(self) -> list[Part]:
        casing, ink = self.path.lines
        shapes = [casing] if self.is_casing else [*self.path.fills, ink]
        return [(shape, [0j]) for shape in shapes if shape]

    @property
    def symmetries(self) -> set[Pose]:
        return self.path.symmetries.intersection(self.poses)

    @property
    def period(self) -> Fraction:
        return self.path.period
