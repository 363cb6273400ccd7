"""A room as a plan that can be dragged and typed over. Places are in millimetres."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations, pairwise

from renderer import DesignError, Room
from renderer.art.outline import bounds, cross, dot
from renderer.floor.rooms.checks import region_of
from renderer.floor.rooms.walls import typed_walk
from renderer.lengths import (
    FOOT,
    INCH,
    decimal,
    parse_length,
    show_length,
    to_the_tape,
    write_length,
)
from renderer.studio import protocol
from renderer.studio.document import Change

_SNAP_MM = 10
_SNAP_INCHES = INCH / 2
_TAPE_ERROR = 50  # millimetres by which a wall's figure can change with no wall having moved
_PARALLEL = 1e-3
_WORDS = {(1, 0): "right", (-1, 0): "left", (0, 1): "down", (0, -1): "up"}

Corner = tuple[Fraction, Fraction]


def plan_of(room: Room) -> dict[str, object]:
    """Return what the page draws over a room's floor."""
    walk = _closed_walk(room)
    lengths = [abs(complex(*end) - complex(*start)) for start, end in pairwise(walk)]
    left, top, right, bottom = bounds(room.corners)
    return {
        "size": list(map(float, room.size)),
        "span": " x ".join(_taped(side, room) for side in (right - left, bottom - top)),
        "walls": [
            {"ends": _pairs(side), "length": _taped(length, room)}
            for side, length in zip(room.sides, lengths, strict=True)
        ],
        "diagonals": [
            _pairs([room.corners[end - 1] for end in each.ends]) for each in room.diagonals
        ],
        "doors": [
            {"ends": _pairs(room.doorway(door)), "width": _taped(door.span[1] - door.span[0], room)}
            for door in room.doors
        ],
        "cutouts": [
            {
                "name": obstacle.name,
                "outline": list(region_of(obstacle).exterior.coords),  # type: ignore[attr-defined]
                "centre": _pairs([obstacle.centre])[0],
            }
            for obstacle in room.obstacles
        ],
    }


def _pairs(points: Sequence[complex]) -> list[tuple[float, float]]:
    return [(point.real, point.imag) for point in points]


def _taped(mm: float, room: Room) -> str:
    """Spell a length briefly."""
    shown = show_length(to_the_tape(mm, room.imperial), room.imperial)
    return shown.replace(" ft", "′").replace(" in", "″")


def changes_to(room: Room | None, edit: protocol.OfRooms) -> list[Change]:
    """Return the changes to a design's [floor] that an edit of its plan makes."""
    if room is None:
        raise DesignError("this floor has no room; choose one first")
    if isinstance(edit, protocol.MoveWall | protocol.SetWall) and not 1 <= edit.wall <= len(
        room.sides
    ):
        raise DesignError(f"there is no wall {edit.wall}")
    match edit:
        case protocol.MoveWall():
            start, end = room.sides[edit.wall - 1]
            sideways = _snapped(cross((end - start) / abs(end - start), complex(*edit.by)), room)
            return _with_wall_moved(room, edit.wall - 1, sideways)
        case protocol.SetWall():
            return _with_length(room, edit.wall - 1, parse_length(edit.length).mm)
        case protocol.MoveFitting():
            if edit.index >= len(getattr(room, edit.key)):
                raise DesignError("that is no longer in the room")
            moved = _door_moved if edit.key == "doors" else _cutout_moved
            keys = moved(room, edit.index, complex(*edit.by))
            return [Change(["floor", edit.key, edit.index, key], keys[key]) for key in keys]
        case protocol.Measure():
            walls = Change(["floor", "room"], _walk_text(_closed_walk(room), room))
            return [walls, _next_diagonal(room)] if edit.diagonal else [walls]


def _closed_walk(room: Room) -> list[Corner]:
    """Return the start and each wall's end as they were typed, with any wall that was left out."""
    walk, _ = typed_walk(room.walls)
    return walk if len(walk) > len(room.sides) else [*walk, walk[0]]


def _with_wall_moved(room: Room, wall: int, sideways: Fraction) -> list[Change]:
    """Move a wall to its right, as one walks. Its ends slide along the walls that it meets."""
    walk = _closed_walk(room)
    steps = [complex(*end) - complex(*start) for start, end in pairwise(walk)]
    heading = steps[wall] / abs(steps[wall])
    shifts = [0j] * len(steps)
    for corner, neighbour in ((wall, wall - 1), (wall + 1, wall + 1)):
        along = steps[neighbour % len(steps)] / abs(steps[neighbour % len(steps)])
        if abs(cross(heading, along)) < _PARALLEL:
            raise DesignError("this wall is in line with the next, so it cannot move alone")
        shifts[corner % len(steps)] = along * float(sideways) / cross(heading, along)
    return _with_corners_moved(room, shifts)


def _with_corners_moved(room: Room, shifts: Sequence[complex]) -> list[Change]:
    """A crooked room stays as crooked: its diagonals change by as much as its corners do."""
    before = _closed_walk(room)
    walk = [
        (x + _exact(shift.real), y + _exact(shift.imag))
        for (x, y), shift in zip(before, [*shifts, shifts[0]], strict=True)
    ]
    for old, new in zip(pairwise(before), pairwise(walk), strict=True):
        if dot(complex(*old[1]) - complex(*old[0]), complex(*new[1]) - complex(*new[0])) <= 0:
            raise DesignError("a wall would have no length left")
    changes = [Change(["floor", "room"], _as_it_was_typed(walk, room))]
    for index, diagonal in enumerate(room.diagonals):
        first, second = (end - 1 for end in diagonal.ends)
        across = room.corners[second] - room.corners[first]
        if growth := round(abs(across + shifts[second] - shifts[first]) - abs(across)):
            length = _spelt(parse_length(diagonal.length).mm + growth, room)
            changes.append(Change(["floor", "diagonals", index, "length"], length))
    return changes


def _with_length(room: Room, wall: int, mm: Fraction) -> list[Change]:
    """Take a slight change as the tape's figure for one wall. For more, move the next wall."""
    walk = _closed_walk(room)
    steps = [complex(*end) - complex(*start) for start, end in pairwise(walk)]
    growth = float(mm) - abs(steps[wall])
    heading = steps[wall] / abs(steps[wall])
    if abs(growth) <= _TAPE_ERROR:
        x, y = _exact(growth * heading.real), _exact(growth * heading.imag)
        walk[wall + 1 :] = [(across + x, down + y) for across, down in walk[wall + 1 :]]
        return [Change(["floor", "room"], _walk_text(walk, room))]
    following = (wall + 1) % len(steps)
    sideways = cross(steps[following] / abs(steps[following]), growth * heading)
    return _with_wall_moved(room, following, _exact(sideways))


def _is_a_size(room: Room) -> bool:
    return not room.walls.strip()[0].isalpha()


def _lists_every_wall(room: Room) -> bool:
    return not _is_a_size(room) and len(typed_walk(room.walls)[0]) > len(room.sides)


def _as_it_was_typed(walk: Sequence[Corner], room: Room) -> str:
    if _is_a_size(room):
        width, depth = (walk[2][axis] - walk[0][axis] for axis in (0, 1))
        return f"{_spelt(width, room)} x {_spelt(depth, room)}"
    return _walk_text(walk if _lists_every_wall(room) else walk[:-1], room)


def _walk_text(walk: Sequence[Corner], room: Room) -> str:
    walls = []
    for start, end in pairwise(walk):
        across, down = end[0] - start[0], end[1] - start[1]
        ways = [_WORDS[0, 1 if down > 0 else -1]] * bool(down)
        ways += [_WORDS[1 if across > 0 else -1, 0]] * bool(across)
        lengths = (_spelt(abs(length), room) for length in (across, down) if length)
        walls.append(f"{'-'.join(ways)} {' x '.join(lengths)}")
    return ", ".join(walls)


def _next_diagonal(room: Room) -> Change:
    """Add the first that is not measured yet, at the length that it has now."""
    count = len(room.corners)
    taken = [set(diagonal.ends) for diagonal in room.diagonals]
    for first, second in combinations(range(1, count + 1), 2):
        if 1 < second - first < count - 1 and {first, second} not in taken:
            mm = abs(room.corners[first - 1] - room.corners[second - 1])
            diagonal = {
                "from": first,
                "to": second,
                "length": _spelt(to_the_tape(mm, room.imperial), room),
            }
            return Change(["floor", "diagonals", len(room.diagonals)], diagonal)
    raise DesignError("every diagonal is measured already")


def _door_moved(room: Room, index: int, by: complex) -> dict[str, object]:
    door = room.doors[index]
    middle = sum(room.doorway(door)) / 2 + by
    wall, at = _place_on_a_wall(room, middle, door.span[1] - door.span[0])
    return {"wall": wall, "at": _spelt(at, room)}


def _cutout_moved(room: Room, index: int, by: complex) -> dict[str, object]:
    cutout, obstacle = room.cutouts[index], room.obstacles[index]
    size = obstacle.extent
    to_centre = 0j if cutout.diameter is None else size / 2  # a circle is placed by that
    if cutout.wall is not None:
        wall, at = _place_on_a_wall(room, obstacle.centre + by, size.real, cutout.wall)
        return {"wall": wall, "at": _spelt(at + _exact(to_centre.real), room)}
    corner = obstacle.centre + by - size / 2 - room.origin
    _, _, right, bottom = bounds(point - room.origin for point in room.corners)
    across = _kept_within(corner.real + to_centre.real, to_centre.real, right - size.real, room)
    down = _kept_within(corner.imag + to_centre.imag, to_centre.imag, bottom - size.imag, room)
    return {"at": [_spelt(across, room), _spelt(down, room)]}


def _kept_within(mm: float, least: float, leeway: float, room: Room) -> Fraction:
    return max(_exact(least), min(_snapped(mm, room), Fraction(int(least + leeway + 1e-6))))


def _place_on_a_wall(
    room: Room, middle: complex, width: float, own: int | None = None
) -> tuple[int, Fraction]:
    """Return the nearest wall that is long enough, and how far along it something would start."""
    places = []
    for number, (start, end) in enumerate(room.sides, 1):
        heading = (end - start) / abs(end - start)
        leeway = abs(end - start) - width
        if leeway > -1e-6 or number == own:
            at = _kept_within(dot(middle - start, heading) - width / 2, 0, leeway, room)
            places.append((abs(start + heading * (float(at) + width / 2) - middle), number, at))
    if not places:
        raise DesignError("no wall is long enough for it")
    _, number, at = min(places)
    return number, at


def _snapped(mm: float, room: Room) -> Fraction:
    step = _SNAP_INCHES if room.imperial else Fraction(_SNAP_MM)
    return round(mm / step) * step


def _exact(mm: float) -> Fraction:
    """Round to a ten-thousandth of a millimetre, which holds any sixteenth of an inch."""
    return Fraction(round(mm * 10_000), 10_000)


def _spelt(mm: Fraction, room: Room) -> str:
    """Spell a length exactly, and as people would."""
    if not mm:
        return "0"
    if room.imperial and (16 * mm / INCH).denominator == 1:
        feet, rest = divmod(mm, FOOT) if mm >= 3 * FOOT else (0, mm)
        parts = [f"{feet}ft"] * bool(feet) + [write_length(rest, True)] * bool(rest)
        return " ".join(parts)
    if mm % 10 or "mm" in room.walls:
        return write_length(mm)
    return f"{decimal(mm / 1000)}m" if mm >= 1000 else f"{mm // 10}cm"
