"""The regions of a room, with shapely: its floor, and where tiles may lie."""

from collections.abc import Sequence
from typing import NamedTuple

from renderer.art.outline import bounds, edges_of, rectangle
from renderer.faces.regions import Region, all_rings, grown, polygon_of
from renderer.floor.grid import give_of
from renderer.floor.overlay import HAIR, common, merged, straightened, without
from renderer.floor.rooms.checks import MOST_TRIMMED, region_of
from renderer.floor.rooms.fittings import Obstacle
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

    def squared(self) -> "Area":
        """Return the part in which each crooked wall is a true one through its innermost point."""
        strict = _squared(self.strict)
        return self._replace(strict=strict, relaxed=grown(strict, self.give))


def box_area(corner: complex, size: complex, gap: float) -> Area:
    """Return a rectangle to tile, from its top-left corner, that has a gap all round it."""
    box = polygon_of(rectangle(*bounds([corner, corner + size])))
    give = float(give_of(gap))
    return Area(box, grown(box, give), give, ())


def floor_of(room: Room, gap: float = 0) -> Region:
    """Return all that is `gap` or more from the walls and cutouts."""
    return _clear_of(_through_doorways(room), room.obstacles, gap)


def area_of(room: Room, gap: float) -> Area:
    """Return where tiles may lie."""
    return _area(_through_doorways(room), room.obstacles, gap)


def frame_of(room: Room, gap: float) -> Area:
    """Return where a border may lie: round what is built in, and past the doorways."""
    floor = polygon_of(room.corners)
    reach = MOST_TRIMMED if room.is_crooked else 1
    built_in = [
        obstacle
        for obstacle in room.obstacles
        if obstacle.ring and floor.exterior.distance(region_of(obstacle)) < reach
    ]
    return _area(floor, built_in, gap)


def _through_doorways(room: Room) -> Region:
    floor = polygon_of(room.corners)
    if not room.thresholds:
        return floor
    # A hair larger, so that no crack is left along a slanted wall.
    parts = [floor, *map(polygon_of, room.thresholds.values())]
    return straightened(grown(merged(grown(part, HAIR) for part in parts), -HAIR))


def _clear_of(floor: Region, obstacles: Sequence[Obstacle], gap: float) -> Region:
    inside = grown(floor, -gap) if gap else floor
    taken = merged(region_of(obstacle, gap) for obstacle in obstacles)
    return straightened(without(inside, taken))


def _area(floor: Region, obstacles: Sequence[Obstacle], gap: float) -> Area:
    give = float(give_of(gap))
    rectangles = [obstacle for obstacle in obstacles if obstacle.ring]
    pipes = tuple(
        Pipe(region_of(obstacle, gap), region_of(obstacle, gap - give))
        for obstacle in obstacles
        if not obstacle.ring
    )
    strict = _clear_of(floor, rectangles, gap)
    relaxed = _clear_of(floor, rectangles, gap - give)
    return Area(strict, relaxed, give, pipes)


def _squared(region: Region) -> Region:
    """Return the part of a nearly square-cornered region that level and upright sides enclose."""
    rings = all_rings(region)
    boxes = [rectangle(*bounds(side)) for ring in rings for side in edges_of(ring)]
    slanted = [box for box in map(polygon_of, boxes) if box.area > 0]
    if not slanted:
        return region
    squared = without(region, merged(grown(box, HAIR) for box in slanted))
    # Two walls' boxes leave a nick between them at an inside corner, no wider than they are.
    drift = max(
        min(box.bounds[2] - box.bounds[0], box.bounds[3] - box.bounds[1]) for box in slanted
    )
    return straightened(grown(grown(squared, -drift), drift))
