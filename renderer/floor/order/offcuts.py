"""Cutting several pieces from one tile, with each still showing the artwork of its place."""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from itertools import product
from typing import NamedTuple

from renderer.art.outline import Ring, area, bounds, cross, edges_of, rotation

SAW_CUT = 2  # millimetres between two pieces
_STEPS = 10_000  # to a millimetre
_OPEN_TILES = 400  # part-used tiles that are kept in view, of different sorts


class Position(NamedTuple):
    """Where on a tile a piece is cut, relative to where it would be."""

    turn: complex
    shift: complex

    def of(self, point: complex) -> complex:
        return point * self.turn + self.shift


class Blank:
    """The convex hull of a piece in one position, since a saw cuts straight through."""

    def __init__(self, ring: Ring, position: Position) -> None:
        self.position = position
        self._ring = ring

    @cached_property
    def hull(self) -> list[complex]:
        # In whole steps, so that points in line are found to be so exactly.
        placed = (self.position.of(point) * _STEPS for point in self._ring)
        points = [complex(*at) for at in sorted({(round(p.real), round(p.imag)) for p in placed})]
        chains: tuple[list[complex], list[complex]] = ([], [])
        for chain, ordered in zip(chains, (points, points[::-1]), strict=True):
            for point in ordered:
                while len(chain) > 1 and cross(chain[-1] - chain[-2], point - chain[-1]) <= 0:
                    chain.pop()
                chain.append(point)
        return chains[0][:-1] + chains[1][:-1]

    def is_clear_of(self, other: "Blank") -> bool:
        return any(
            all(
                cross(end - start, at - start) <= -SAW_CUT * _STEPS * abs(end - start)
                for at in rest
            )
            for hull, rest in ((self.hull, other.hull), (other.hull, self.hull))
            for start, end in edges_of(hull)
        )


def positions(ring: Ring, side: float, turns: Sequence[int], is_plain: bool) -> Iterator[Position]:
    """Turns that the artwork allows. A plain piece can also slide, but not off a factory edge."""
    for turn in (rotation(90 * quarters) for quarters in turns):
        turned = [point * turn for point in ring]
        if not is_plain:
            yield Position(turn, 0)
            continue
        left, top, right, bottom = bounds(turned)
        xs = _slides([point.real for point in turned], left, right, side / 2)
        ys = _slides([point.imag for point in turned], top, bottom, side / 2)
        yield from (Position(turn, complex(x, y)) for x, y in product(xs, ys))


def _slides(coordinates: list[float], low: float, high: float, half: float) -> list[float]:
    pairs = zip(coordinates, [*coordinates[1:], coordinates[0]], strict=True)
    has_factory_edge = any(abs(a - b) < 1e-4 and abs(a) > half - 1e-4 for a, b in pairs)
    return [0] if has_factory_edge else [-half - low, half - high]


def share_out(
    pieces: Sequence[Ring], side: float, turns: Sequence[int], is_plain: bool
) -> list[tuple[int, Position]]:
    """For each piece of one kind of tile, the number of its tile and its position there.

    The largest piece goes first, each onto the first tile that has room. Pieces that are alike
    should be the same object, and tiles with like pieces are tried only once.
    """
    options = {
        id(ring): [Blank(ring, at) for at in positions(ring, side, turns, is_plain)]
        for ring in {id(ring): ring for ring in pieces}.values()
    }
    areas = {id(ring): abs(area(ring)) for ring in pieces}
    fits = cache(Blank.is_clear_of)
    part_used: dict[tuple[Blank, ...], list[int]] = {}
    spare: list[float] = []  # the area left on each tile
    result = [(0, Position(1, 0))] * len(pieces)
    for index in sorted(range(len(pieces)), key=lambda index: -areas[id(pieces[index])]):
        blanks, size = options[id(pieces[index])], areas[id(pieces[index])]
        found = (
            (taken, blank)
            for taken, tiles in part_used.items()
            if spare[tiles[-1]] > size
            for blank in blanks
            if all(fits(blank, other) for other in taken)
        )
        taken, blank = next(found, ((), blanks[0]))
        if taken:
            number = part_used[taken].pop()
            if not part_used[taken]:
                del part_used[taken]
        else:
            number = len(spare)
            spare.append(side**2)
        spare[number] -= size
        part_used.setdefault((*taken, blank), []).append(number)
        if len(part_used) > _OPEN_TILES:
            del part_used[next(iter(part_used))]
        result[index] = (number, blank.position)
    return result
