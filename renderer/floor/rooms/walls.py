"""A room's walls as people give them: a size, or a walk from corner to corner."""

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from renderer import limits
from renderer.art.outline import cross, dot
from renderer.errors import DesignError, about, quote, unknown
from renderer.floor.rooms.fittings import Diagonal
from renderer.lengths import Length, parse_length, parse_rectangle, show_length, within

Corner = tuple[Fraction, Fraction]

_STEPS = {"right": (1, 0), "down": (0, 1), "left": (-1, 0), "up": (0, -1)}
_DIRECTION = r"(?<![a-z])(right|down|left|up)(?:[-‐-—/ ]?(right|down|left|up))?(?![a-z])"
_SHORTEST_LEFT_OUT = 50  # millimetres; less is a slip in measuring, not a wall
_LEAST_SLANT = Fraction(1, 10)


class Walls(NamedTuple):
    corners: tuple[Corner, ...]  # where each wall starts, from the top left of their bounding box
    imperial: bool
    is_left_open: bool = False  # the last wall was not given, and simply closes the walk
    gives: tuple[float, ...] = ()  # degrees by which each corner was widened to fit the figures
    slack: float = 0  # millimetres, the most by which a figure was then changed


def parse_walls(typed: str, diagonals: Sequence[Diagonal] = ()) -> Walls:
    """Return the room that a size or a walk describes, with its diagonals."""
    walk, imperial = typed_walk(typed)
    miss = abs(complex(*walk[-1]))
    if not miss and not diagonals:
        return _placed(_enough(walk[:-1]), imperial)
    if miss and not _lists_every_wall(walk, bool(diagonals)):
        _check_closing_wall(walk, imperial)
        if not diagonals:
            return _placed(_enough(walk), imperial)._replace(is_left_open=True)
        raise DesignError(f"{_miss(walk, imperial)}; with diagonals, give every wall's length")
    return _fitted(walk, diagonals, imperial)


def typed_walk(typed: str) -> tuple[list[Corner], bool]:
    """Return the start and each wall's end, as they were typed, and whether that was in feet."""
    text = " ".join(typed.lower().split())
    directions = list(re.finditer(_DIRECTION, text))
    if not directions and not re.match("[a-z]", text):
        width, height = parse_rectangle(typed)
        zero = Fraction(0)
        corners = [(zero, zero), (width.mm, zero), (width.mm, height.mm), (zero, height.mm)]
        return [*corners, corners[0]], width.imperial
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
    return corners, units[0]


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


def _could_be_left_out(walk: list[Corner]) -> bool:
    """Tell whether the way back to the start looks like a wall, and not like a slip."""
    (before_x, before_y), (x, y) = walk[-2:]
    shorter, longer = sorted((abs(x), abs(y)))
    is_in_line = (x - before_x) * y == (y - before_y) * x
    is_all_but_true = 0 < shorter < longer * _LEAST_SLANT
    return not (is_in_line or longer < _SHORTEST_LEFT_OUT or is_all_but_true)


def _lists_every_wall(walk: list[Corner], has_diagonals: bool) -> bool:
    """Tell whether a walk that misses its start was meant to reach it."""
    steps = _steps(walk)
    if len(steps) < 3:
        return False
    way_back = -complex(*walk[-1])
    runs_back = not cross(way_back, steps[0]) and dot(way_back, steps[0]) < 0
    if _could_be_left_out(walk) and not has_diagonals and not runs_back:
        return False
    # A walk that ends along the line of its first wall still has a wall to go.
    is_parallel = not cross(steps[-1], steps[0])
    return not is_parallel or abs(way_back) < _SHORTEST_LEFT_OUT


def _check_closing_wall(walk: list[Corner], imperial: bool) -> None:
    if len(walk) > 2 and not _could_be_left_out(walk):
        raise DesignError(f"{_miss(walk, imperial)}; check the lengths, or give the last wall too")


def _miss(walk: list[Corner], imperial: bool) -> str:
    x, y = walk[-1]
    misses = [(x, "right of", "left of"), (y, "below", "above")]
    where = " and ".join(
        f"{show_length(abs(by), imperial)} {more if by > 0 else less}"
        for by, more, less in misses
        if by
    )
    return f"wall {len(walk) - 1} ends {where} the start"


def _steps(walk: list[Corner]) -> list[complex]:
    return [complex(*end) - complex(*start) for start, end in pairwise(walk)]


def _enough(corners: list[Corner]) -> list[Corner]:
    if len(corners) < 3:
        raise DesignError("a room needs at least three walls; write right 2m, down 1m, left 2m")
    return corners


def _fitted(walk: list[Corner], diagonals: Sequence[Diagonal], imperial: bool) -> Walls:
    from renderer.floor.rooms.survey import Figure, surveyed

    count = len(_enough(walk[:-1]))
    _placed(walk, imperial)  # a room that is past a limit is not fitted
    figures = []
    for number, diagonal in enumerate(diagonals, 1):
        first, second = diagonal.ends
        for corner in diagonal.ends:
            if not 1 <= corner <= count:
                cause = f"there is no corner {corner}; they count from 1 to {count}"
                raise DesignError(cause, key=f"diagonals[{number}]")
        if (first - second) % count in (1, count - 1):
            cause = (
                f"corners {first} and {second} are the ends of one wall; measure across the room"
            )
            raise DesignError(cause, key=f"diagonals[{number}]")
        name = f"the diagonal from {first} to {second}"
        figures.append(Figure(name, first - 1, second - 1, diagonal.mm))
    survey = surveyed(_steps(walk), figures, partial(show_length, imperial=imperial))
    corners = [(_exact(corner.real), _exact(corner.imag)) for corner in survey.corners]
    slack = max(map(abs, survey.errors))
    return _placed(corners, imperial)._replace(gives=tuple(survey.gives), slack=slack)


def _exact(mm: float) -> Fraction:
    """Round to a micron, so that the fit's last digits are the same on every machine."""
    return Fraction(round(mm * 1000), 1000)


def _placed(corners: list[Corner], imperial: bool) -> Walls:
    xs, ys = zip(*corners, strict=True)
    left, top = min(xs), min(ys)
    for side in (max(xs) - left, max(ys) - top):
        within(side, limits.ROOM_MM, "a room's side")
    return Walls(tuple((x - left, y - top) for x, y in corners), imperial)
