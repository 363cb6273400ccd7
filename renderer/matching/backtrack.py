"""Searches for puzzles that use each piece once.

The order of places is fixed beforehand, so each place knows which neighbours it will have. Its
candidates are then one look-up in a table, by the labels that those neighbours want.
"""

import random
from collections.abc import Callable, Container, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import count
from operator import itemgetter
from typing import NamedTuple

from renderer.art.pose import SIDES
from renderer.matching.puzzle import NO_LABEL, Layout, Option, Place, Puzzle, Search

_TURN = 256  # dead ends before another search gets a turn
_FREE, _NEIGHBOUR, _FRAME, _NOT_FRAME = range(4)
_Table = dict[Hashable, list[Option]]


class _Step(NamedTuple):
    place: Place
    slots: slice  # where its wants are kept
    wanted: Callable[[list[int]], Hashable]
    table: _Table


def _nothing(_: object) -> Hashable:
    return ()


class _Board:
    """Columns and rows run from -size to size, since a board may grow in any direction."""

    def __init__(self, puzzle: Puzzle, options: Sequence[Option]) -> None:
        self._puzzle, self._options = puzzle, options
        self._tables: dict[tuple[int, ...], _Table] = {}
        self._wants = [NO_LABEL] * (4 * (2 * puzzle.columns + 1) * (2 * puzzle.rows + 1))
        self._frame = puzzle.numbers.get(puzzle.frame, NO_LABEL)
        self._until_turn = _TURN
        self.stock = puzzle.kind_stock()

    def _slot(self, x: int, y: int) -> int:
        columns, rows = self._puzzle.columns, self._puzzle.rows
        return 4 * ((y + rows) * (2 * columns + 1) + x + columns)

    def steps(self, places: Iterable[Place], laid: Container[Place] = ()) -> list[_Step]:
        puzzle, steps, earlier = self._puzzle, [], set()
        inner = _NOT_FRAME if puzzle.frame_is_only_outside else _FREE
        for x, y in places:
            sides, slots = [], []
            for side, (dx, dy) in enumerate(SIDES):
                beside = (x + dx, y + dy)
                if beside in earlier or beside in laid:
                    sides.append(_NEIGHBOUR)
                    slots.append(self._slot(*beside) + (side ^ 2))
                elif 0 <= beside[0] < puzzle.columns and 0 <= beside[1] < puzzle.rows:
                    sides.append(inner)
                else:
                    sides.append(_FREE if puzzle.frame is None else _FRAME)
            earlier.add((x, y))
            slot, wanted = self._slot(x, y), itemgetter(*slots) if slots else _nothing
            steps.append(_Step((x, y), slice(slot, slot + 4), wanted, self._table(tuple(sides))))
        return steps

    def _table(self, sides: tuple[int, ...]) -> _Table:
        if sides not in self._tables:
            options, frame = self._options, self._frame
            for side, rule in enumerate(sides):
                if rule in (_FRAME, _NOT_FRAME):
                    options = [o for o in options if (o.shows[side] == frame) == (rule == _FRAME)]
            known = [side for side, rule in enumerate(sides) if rule == _NEIGHBOUR]
            key = itemgetter(*known) if known else _nothing
            table = self._tables[sides] = {}
            for option in options:
                table.setdefault(key(option.shows), []).append(option)
        return self._tables[sides]

    def fill(self, steps: Sequence[_Step]) -> Iterator[list[Option] | None]:
        """Each way to fill `steps`, left in place while it is yielded. This is the hot loop."""
        wants, stock, last = self._wants, self.stock, len(steps) - 1
        slots = [step.slots for step in steps]
        wanted = [step.wanted for step in steps[1:]]
        look_up = [step.table.get for step in steps[1:]]
        chosen: list[Option] = []
        untried: list[Iterator[Option]] = []
        candidates = iter(steps[0].table.get(steps[0].wanted(wants), ()))
        depth, until_turn = 0, self._until_turn
        while True:
            for option in candidates:
                kind = option[0]
                if not stock[kind]:
                    continue
                wants[slots[depth]] = option[1]
                if depth == last:
                    stock[kind] -= 1
                    self._until_turn = until_turn
                    yield [*chosen, option]
                    until_turn = self._until_turn
                    stock[kind] += 1
                elif following := look_up[depth](wanted[depth](wants)):
                    stock[kind] -= 1
                    chosen.append(option)
                    untried.append(candidates)
                    candidates = iter(following)
                    depth += 1
                    break
            else:
                until_turn -= 1
                if until_turn < 0:
                    until_turn = _TURN
                    yield None
                if not depth:
                    self._until_turn = until_turn
                    return
                depth -= 1
                stock[chosen.pop()[0]] += 1
                candidates = untried.pop()


def _layout(steps: Sequence[_Step], options: Sequence[Option]) -> Layout:
    return {step.place: option for step, option in zip(steps, options, strict=True)}


def in_order(
    puzzle: Puzzle, order: Sequence[Place], first: int | None = None, options: Sequence[Option] = ()
) -> Search:
    """Every layout; or, given `first`, those with that kind of piece in the first place."""
    board = _Board(puzzle, options or puzzle.options)
    steps = board.steps(order)
    if first is not None:
        pinned = [option for option in steps[0].table.get((), []) if option.kind == first]
        steps[0] = steps[0]._replace(table={(): pinned})
    for filled in board.fill(steps):
        yield None if filled is None else _layout(steps, filled)


@dataclass(frozen=True)
class _Extent:
    """The rectangle laid so far, and whether its right and bottom are the board's own."""

    columns: range
    rows: range
    at_right: bool = False
    at_bottom: bool = False

    def __contains__(self, place: object) -> bool:
        return isinstance(place, tuple) and place[0] in self.columns and place[1] in self.rows


def outward(puzzle: Puzzle, seeds: Sequence[Option]) -> Search:
    """Every layout of an unframed puzzle, grown line by line round one of `seeds`.

    Nothing marks a corner piece. Rather than try each piece there, this fixes one piece and
    leaves open where the board's sides are.
    """
    board = _Board(puzzle, puzzle.options)

    @cache
    def lines(extent: _Extent) -> list[tuple[list[_Step], _Extent]]:
        xs, ys = extent.columns, extent.rows
        ways = []
        if len(xs) < puzzle.columns and (len(xs) <= len(ys) or len(ys) == puzzle.rows):
            for x in [xs.start - 1] if extent.at_right else [xs.stop, xs.start - 1]:
                wider = range(min(x, xs.start), max(x + 1, xs.stop))
                grown = replace(extent, columns=wider, at_right=x < xs.start)
                ways.append((board.steps([(x, y) for y in ys], extent), grown))
        elif len(ys) < puzzle.rows:
            for y in [ys.start - 1] if extent.at_bottom else [ys.stop, ys.start - 1]:
                taller = range(min(y, ys.start), max(y + 1, ys.stop))
                grown = replace(extent, rows=taller, at_bottom=y < ys.start)
                ways.append((board.steps([(x, y) for x in xs], extent), grown))
        return ways

    def fillings(ways: list[tuple[list[_Step], _Extent]]) -> Iterator[_Line | None]:
        for steps, grown in ways:
            for options in board.fill(steps):
                yield None if options is None else _Line(steps, options, grown)

    [start] = board.steps([(0, 0)])
    stack = [fillings([([start._replace(table={(): list(seeds)})], _Extent(range(1), range(1)))])]
    laid: list[_Line] = []
    while stack:
        for line in stack[-1]:
            if line is None:
                yield None
                continue
            laid[len(stack) - 1 :] = [line]
            if ways := lines(line.extent):
                stack.append(fillings(ways))
                break
            left, top = line.extent.columns.start, line.extent.rows.start
            parts = (_layout(steps, options).items() for steps, options, _ in laid)
            yield {(x - left, y - top): option for part in parts for (x, y), option in part}
        else:
            stack.pop()


class _Line(NamedTuple):
    steps: list[_Step]
    options: list[Option]
    extent: _Extent


def restarting(puzzle: Puzzle, order: Sequence[Place], seed: int) -> Search:
    """Short shuffled attempts, without end. They rescue easy boards that go wrong early."""
    draw = random.Random(str(seed)).random
    for attempt in count(1):
        # Pieces of few colours fit few places, so they go early and are not left for the end.
        options = sorted(puzzle.options, key=lambda option: len(set(option.shows)) + 1.5 * draw())
        search = in_order(puzzle, order, options=options)
        # Mostly short, with one twice as long half as often.
        turns = (attempt & -attempt) * (4 + len(order) // 10)
        yield from (found for _, found in zip(range(turns), search, strict=False))
