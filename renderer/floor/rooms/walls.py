"""A room's walls as people give them: a size, or a walk from corner to corner."""

import re
from fractions import Fraction
from typing import NamedTuple

from renderer import limits
from renderer.errors import DesignError, about, quote, unknown
from renderer.lengths import Length, parse_length, parse_rectangle, show_length, within

Corner = tuple[Fraction, Fraction]

_STEPS = {"right": (1, 0), "down": (0, 1), "left": (-1, 0), "up": (0, -1)}
_DIRECTION = re.compile(
    r"(?<![a-z])(right|down|left|up)(?:[-‐-—/ ]?(right|down|left|up))?(?![a-z])"
)
_SHORTEST_LEFT_OUT = 50  # millimetres; less is a slip in measuring, not a wall
_LEAST_SLANT = Fraction(1, 10)


class Walls(NamedTuple):
    corners: tuple[Corner, ...]  # where each wall starts, from the top left of their bounding box
    imperial: bool
    is_left_open: bool = False  # the last wall was not given, and simply closes the walk


def parse_walls(typed: str) -> Walls:
    text = " ".join(typed.lower().split())
    directions = list(_DIRECTION.finditer(text))
    if not directions and not re.match("[a-z]", text):
        width, height = parse_rectangle(typed)
        zero = Fraction(0)
        corners = [(zero, zero), (width.mm, zero), (width.mm, height.mm), (zero, height.mm)]
        return _placed(corners, width.imperial)
    limits.check(len(directions), limits.WALLS, "walls", "leave out small steps")
    if not directions or directions[0].start():
        with about("wall 1"):
            raise unknown("direction", text.split()[0], _STEPS)
    corners, units = [(Fraction(0), Fraction(0))], []
    stops = [found.start() for found in directions[1:]] + [len(text)]
    for number, (found, stop) in enumerate(zip(directions, stops, strict=True), 1):
        measure = re.sub(r"(?: (?:and|then))+$", "", text[found.end() : stop].strip(" ,;.")[:200])
        _refuse_another_wall(measure, number + 1)
        with about(f"wall {number}"):
            across, down = _step(found[1], found[2], measure.lstrip(":= ").rstrip(",;"))
        units.append(across.imperial or down.imperial)
        corners.append((corners[-1][0] + across.mm, corners[-1][1] + down.mm))
    walls = _placed(_closed(corners, units[0]), units[0])
    return walls._replace(is_left_open=len(walls.corners) > len(directions))


def _refuse_another_wall(measure: str, number: int) -> None:
    if stray := re.search(r"[,;] ?([a-z]+|(?<= )[0-9][^ ]*)", measure):
        with about(f"wall {number}"):
            raise unknown("direction", stray[1], _STEPS)


def _step(first: str, second: str | None, measure: str) -> tuple[Length, Length]:
    if not measure:
        raise DesignError(f"has no length; write it as {first} 2.4m")
    across, down = _STEPS[first]
    if second:
        across, down = across + _STEPS[second][0], down + _STEPS[second][1]
        if not across or not down:
            raise DesignError(f"{first}-{second} is no slant; write one such as down-left")
        if not re.search("[x×*]|by", measure):
            raise DesignError(
                f"a slant needs its width and height, as {first}-{second} 50cm x 40cm"
            )
        width, height = parse_rectangle(measure)
    else:
        width = height = parse_length(measure)
    if not width.mm or not height.mm:
        raise DesignError(f"{quote(measure)} has no length; leave the wall out")
    return width._replace(mm=width.mm * across), height._replace(mm=height.mm * down)


def _closed(corners: list[Corner], imperial: bool) -> list[Corner]:
    """Without the return to the start, which the walk may leave out."""
    (before_x, before_y), (x, y) = corners[-2:]
    if not x and not y:
        corners = corners[:-1]
    elif len(corners) > 2:
        shorter, longer = sorted((abs(x), abs(y)))
        is_in_line = (x - before_x) * y == (y - before_y) * x
        if is_in_line or longer < _SHORTEST_LEFT_OUT or 0 < shorter < longer * _LEAST_SLANT:
            misses = [(x, "right of", "left of"), (y, "below", "above")]
            where = " and ".join(
                f"{show_length(abs(by), imperial)} {more if by > 0 else less}"
                for by, more, less in misses
                if by
            )
            raise DesignError(
                f"wall {len(corners) - 1} ends {where} the start; check the lengths, or give the "
                "last wall too"
            )
    if len(corners) < 3:
        raise DesignError("a room needs at least three walls; write right 2m, down 1m, left 2m")
    return corners


def _placed(corners: list[Corner], imperial: bool) -> Walls:
    xs, ys = zip(*corners, strict=True)
    left, top = min(xs), min(ys)
    for side in (max(xs) - left, max(ys) - top):
        within(side, limits.ROOM_MM, "a room's side")
    return Walls(tuple((x - left, y - top) for x, y in corners), imperial)
