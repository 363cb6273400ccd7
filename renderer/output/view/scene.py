"""A room as upright solids: its far walls, their skirting, its doorways and its cutouts."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import shapely

from renderer.art.colors import RGB
from renderer.art.outline import area, cross, edges_of, rectangle
from renderer.faces.regions import Region, grown, polygon_of, polygons_of, rings_of
from renderer.floor.overlay import common, merged, without
from renderer.floor.plan import Plan
from renderer.floor.rooms.checks import region_of
from renderer.floor.rooms.room import Room
from renderer.output.view.camera import Camera

_PLASTER = (235, 231, 223)
_SECTION = (112, 106, 99)  # where a wall is cut through
_PAINT = (252, 251, 247)
_FITTING = (232, 232, 229)
_FITTING_TOP = (243, 243, 240)
_THRESHOLD = (196, 170, 132)
SCREED = (190, 185, 176)

# Millimetres, as in an ordinary house. A very small floor has them in proportion.
_CEILING = 2400
_DOOR = 2000
_WALL = 80
_SLAB = 70
_SKIRTING = (14, 100)  # thick and high
_ARCHITRAVE = (20, 65)  # thick and wide
_SMALL_FLOOR = 1800
_WALL_SHARE = 0.46  # of the floor's mean side: a wall is cut off there, to leave the floor large
_MOST_HIDDEN = 0.002  # of the floor, by a wall that is left standing

Side = tuple[complex, complex]


class Solid(NamedTuple):
    """A shape on the plan, raised from one height to another."""

    footprint: Region
    bottom: float
    top: float
    side_color: RGB
    top_color: RGB | None  # or it is tiled
    casts_shadow: bool = True


class Scene:
    """A floor with no room is given the two walls that are furthest from the eye."""

    def __init__(self, plan: Plan, turn: float) -> None:
        self._room = plan.room
        size = complex(*plan.size)
        corners = plan.room.corners if plan.room else rectangle(0, 0, size.real, size.imag)
        self._corners = corners if area(corners) > 0 else corners[::-1]
        self._floor = polygon_of(corners)
        mean_side = math.sqrt(size.real * size.imag)
        self._scale = min(1, mean_side / _SMALL_FLOOR)
        self._thickness = _WALL * self._scale
        self._bottom = -_SLAB * self._scale

        fittings = list(self._fittings(plan.room)) if plan.room else []
        tallest = max((fitting.top for fitting in fittings), default=0)
        self._height = min(max(_WALL_SHARE * mean_side, tallest), _CEILING)
        self.camera = Camera.looking_at(size, max(self._height, tallest), turn)
        solids = [self._slab(), *self._walls(), *fittings]
        self.solids = [solid for solid in solids if not solid.footprint.is_empty]

    def _slab(self) -> Solid:
        thresholds = self._room.thresholds.values() if self._room else ()
        footprint = merged([self._floor, *map(polygon_of, thresholds)])
        return Solid(footprint, self._bottom, 0, SCREED, None)

    def _fittings(self, room: Room) -> Iterator[Solid]:
        """A cutout of no stated height is a plinth, since a guess could hide the floor."""
        for cutout, obstacle in zip(room.cutouts, room.obstacles, strict=True):
            height = _SKIRTING[1] * self._scale if cutout.height_mm is None else cutout.height_mm
            footprint = common(region_of(obstacle), self._floor)
            yield Solid(footprint, 0, height, _FITTING, _FITTING_TOP)

    def _walls(self) -> Iterator[Solid]:
        far_sides = list(filter(self._is_far, edges_of(self._corners)))
        doors = list(map(self._room.doorway, self._room.doors)) if self._room else []
        openings = _along(doors, 1.01 * self._thickness)
        every_wall = without(grown(self._floor, self._thickness), self._floor)
        far_walls = common(every_wall, _along(far_sides, 1.001 * self._thickness))

        yield Solid(without(far_walls, openings), self._bottom, self._height, _PLASTER, _SECTION)
        if self._room:
            near_walls = without(without(every_wall, far_walls), openings)
            yield Solid(near_walls, self._bottom, 0, _PLASTER, _SECTION)
            sills = without(common(every_wall, openings), self._slab().footprint)
            yield Solid(sills, self._bottom, 0, _PLASTER, _THRESHOLD)
        if self._height > _DOOR:
            lintels = common(far_walls, openings)
            yield Solid(lintels, _DOOR, self._height, _PLASTER, _SECTION, casts_shadow=False)
        for footprint, bottom, top in self._joinery(far_sides, doors, openings):
            # It is thinner than shadows are worked out to.
            yield Solid(footprint, bottom, top, _PAINT, _PAINT, casts_shadow=False)

    def _joinery(
        self, far_sides: Sequence[Side], doors: Sequence[Side], openings: Region
    ) -> Iterator[tuple[Region, float, float]]:
        """Yield the footprint, bottom and top of the skirting and of each door's frame."""
        thickness, height = (length * self._scale for length in _SKIRTING)
        boards = common(self._floor, _along(far_sides, thickness))
        yield without(boards, openings), 0, height

        thickness, width = (length * self._scale for length in _ARCHITRAVE)
        beside_walls = common(self._floor, _along(far_sides, thickness))
        walls = _along(far_sides, 1)
        for start, end in doors:
            middle = (start + end) / 2
            if not walls.contains(shapely.Point(middle.real, middle.imag)):
                continue
            step = width * (end - start) / abs(end - start)
            frame = common(beside_walls, _along([(start - step, end + step)], 2 * thickness))
            top = min(self._height, _DOOR + width)
            yield without(frame, openings), 0, top
            if top > _DOOR:
                yield common(frame, openings), _DOOR, top

    def _is_far(self, side: Side) -> bool:
        """Tell whether a wall shows its inner face, and hides none of the floor."""
        start, end = side
        eye = complex(*self.camera.eye[:2])
        if cross(end - start, eye - start) <= 0:
            return False
        outwards = -1j * self._thickness * (end - start) / abs(end - start)
        footprint = (start, end, end + outwards, start + outwards)
        corners = [(point, height) for point in footprint for height in (0, self._height)]
        wall = self._seen(corners).convex_hull
        floor = self._seen([(corner, 0) for corner in self._corners])
        return bool(wall.intersection(floor).area <= _MOST_HIDDEN * floor.area)

    def _seen(self, corners: Sequence[tuple[complex, float]]) -> Region:
        points = np.array([(place.real, place.imag, height) for place, height in corners])
        return shapely.make_valid(polygon_of(self.camera.place(points).tolist()))


def corners_of(solids: Sequence[Solid]) -> Iterator[tuple[float, float, float]]:
    """Yield every corner of some solids."""
    for solid in solids:
        for polygon in polygons_of(solid.footprint):
            for point in rings_of(polygon)[0]:
                yield point.real, point.imag, solid.bottom
                yield point.real, point.imag, solid.top


def _along(sides: Sequence[Side], reach: float) -> Region:
    """Return all that is within `reach` of some lines, which are mitred where they meet."""
    lines = [[(point.real, point.imag) for point in side] for side in sides]
    joined = shapely.line_merge(shapely.MultiLineString(lines))
    return joined.buffer(reach, cap_style="flat", join_style="mitre")
