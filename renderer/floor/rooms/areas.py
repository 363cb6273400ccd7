"""The regions of a room, with shapely: its floor, and where tiles may lie."""

from typing import NamedTuple

from renderer.art.outline import bounds, rectangle
from renderer.faces.regions import Region, grown, polygon_of
from renderer.floor.grid import MOST_TAKEN
from renderer.floor.overlay import common, merged, straightened, without
from renderer.floor.rooms.checks import region_of
from renderer.floor.rooms.fittings import Cutout
from renderer.floor.rooms.room import Room


class Pipe(NamedTuple):
    """What a round cutout keeps clear, with all of its gap and with the least."""

    strict: Region
    relaxed: Region


class Area(NamedTuple):
    """Where tiles should lie, and how far one may reach into a gap to be spared a cut."""

    strict: Region
    relaxed: Region
    give: float  # the distance between the two, at a wall
    pipes: tuple[Pipe, ...]  # these are kept apart, as they play no part in setting out

    def within(self, panel: Region) -> "Area":
        """Return the part that lies in a panel, whose edge is a joint and never gives way."""
        strict = straightened(common(self.strict, panel))
        relaxed = straightened(common(self.relaxed, panel))
        return self._replace(strict=strict, relaxed=relaxed)

    def inset(self, distance: float) -> "Area":
        """Return the part that is so much further from the walls."""
        strict, relaxed = (grown(region, -distance) for region in (self.strict, self.relaxed))
        return self._replace(strict=strict, relaxed=relaxed)


def box_area(corner: complex, size: complex, gap: float) -> Area:
    """Return a rectangle to tile, from its top-left corner, that has a gap all round it."""
    box = polygon_of(rectangle(*bounds([corner, corner + size])))
    give = min(MOST_TAKEN, gap / 2)
    return Area(box, grown(box, give), give, ())


def floor_of(room: Room, gap: float = 0, cutouts: list[Cutout] | None = None) -> Region:
    """All that is `gap` or more from the walls and cutouts."""
    obstacles = [region_of(each, gap) for each in (room.cutouts if cutouts is None else cutouts)]
    floor = polygon_of(room.corners)
    inside = grown(floor, -gap) if gap else floor
    return straightened(without(inside, merged(obstacles)))


def area_of(room: Room, gap: float, cutouts: list[Cutout] | None = None) -> Area:
    """Return where tiles may lie, among all of the room's cutouts or only the given ones."""
    cutouts = list(room.cutouts) if cutouts is None else cutouts
    give = min(MOST_TAKEN, gap / 2)
    rectangles = [cutout for cutout in cutouts if cutout.diameter is None]
    pipes = tuple(
        Pipe(region_of(cutout, gap), region_of(cutout, gap - give))
        for cutout in cutouts
        if cutout.diameter is not None
    )
    strict = floor_of(room, gap, rectangles)
    relaxed = floor_of(room, gap - give, rectangles)
    return Area(strict, relaxed, give, pipes)


def built_in(room: Room) -> list[Cutout]:
    """The rectangles that stand against a wall, as a bath does. A border goes round them."""
    walls = polygon_of(room.corners).exterior
    return [c for c in room.cutouts if c.diameter is None and walls.distance(region_of(c)) < 1]
