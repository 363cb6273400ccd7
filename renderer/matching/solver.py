"""Choosing searches for a puzzle, and running them in turn against the clock."""

import time
from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import cycle

from renderer.errors import GaveUpError, NoLayoutError
from renderer.matching import backtrack, orders
from renderer.matching.propagate import propagating
from renderer.matching.puzzle import Layout, Option, Place, Placed, Puzzle, Search

TIME_LIMIT = 60
Progress = Callable[[float], None]  # given the seconds spent


def solve(
    puzzle: Puzzle, seconds: float = TIME_LIMIT, on_progress: Progress | None = None, seed: int = 0
) -> dict[Place, Placed]:
    """A layout. Raises NoLayoutError only when that is certain, or GaveUpError at the limit."""
    reason = _simple_objection(puzzle)
    if not reason:
        for layout in _in_turn(_searches(puzzle, seed), seconds, on_progress):
            return puzzle.placed(layout)
        reason = "a complete search found none"
    words = {label for label in (*puzzle.numbers, puzzle.frame) if isinstance(label, str)}
    if len(set(map(str.casefold, words))) < len(words):
        reason += " (labels that differ only in letter case do not fit each other)"
    raise NoLayoutError(f"no layout exists: {reason}")


def count(puzzle: Puzzle, seconds: float = TIME_LIMIT, on_progress: Progress | None = None) -> int:
    """Distinct arrangements of labels, for pieces that are used once each."""
    if _simple_objection(puzzle):
        return 0
    search, stands_for = _complete_search(puzzle)
    return int(sum(1 for _ in _in_turn([search], seconds, on_progress)) * stands_for)


def _in_turn(
    searches: list[Search], seconds: float, on_progress: Progress | None
) -> Iterator[Layout]:
    """Turns are measured in work, not time, so the answer is the same on every machine.

    A search that is not complete never ends. So when any one ends, nothing is left to find.
    """
    start = time.monotonic()
    for search in cycle(searches):
        try:
            layout = next(search)
        except StopIteration:
            return
        if layout:
            yield layout
        spent = time.monotonic() - start
        if spent > seconds:
            raise GaveUpError(f"gave up after {seconds:g} s, before the search was complete")
        if on_progress:
            on_progress(spent)


def _searches(puzzle: Puzzle, seed: int) -> list[Search]:
    if puzzle.stock:
        return [propagating(puzzle, seed)]
    searches = [_complete_search(puzzle)[0]]
    if _has_few_colours(puzzle):
        spiral = orders.inward_spiral(puzzle)
        if puzzle.frame is None:
            searches.insert(0, backtrack.restarting(puzzle, orders.growing_square(puzzle), seed))
            searches.append(backtrack.restarting(puzzle, spiral[::-1], seed))
        else:
            searches += [backtrack.restarting(puzzle, spiral, seed)] * 2  # two turns in three
    return searches


def _has_few_colours(puzzle: Puzzle) -> bool:
    """Whether several pieces fit beside two neighbours, so that layouts are many."""
    return len(puzzle.options) > 1.5 * len(puzzle.numbers) ** 2


def _complete_search(puzzle: Puzzle) -> tuple[Search, Fraction]:
    """A search that skips turns of the whole board, and how many layouts each find stands for."""
    stock, is_square = puzzle.kind_stock(), puzzle.columns == puzzle.rows
    if puzzle.frame is None:
        kind = stock.index(min(stock))
        ways = [option for option in puzzle.options if option.kind == kind]
        seeds = ways[: 1 if is_square else 2]
        return backtrack.outward(puzzle, seeds), Fraction(len(ways), len(seeds) * stock[kind])
    is_small = min(puzzle.columns, puzzle.rows) <= 8
    order = orders.by_lines(puzzle) if is_small else orders.growing_square(puzzle)
    if is_square and puzzle.columns > 1 and puzzle.turns and puzzle.frame_is_only_outside:
        kind = _corners(puzzle)[0].kind
        return backtrack.in_order(puzzle, order, first=kind), Fraction(4, stock[kind])
    return backtrack.in_order(puzzle, order), Fraction(1)


def _corners(puzzle: Puzzle) -> list[Option]:
    frame = puzzle.numbers.get(puzzle.frame)
    return [option for option in puzzle.options if option.shows[0] == option.shows[3] == frame]


def _simple_objection(puzzle: Puzzle) -> str | None:
    if puzzle.stock:
        if sum(puzzle.stock) < len(puzzle.places):
            return f"a stock of {sum(puzzle.stock):,} cannot fill {len(puzzle.places):,} places"
        return None
    unpaired, outer = puzzle.label_counts.copy(), puzzle.perimeter
    if puzzle.frame is not None:
        if unpaired[puzzle.frame] < outer:
            return (
                f"the frame has {outer} edges, but the pieces have "
                f"{unpaired[puzzle.frame]} labelled {puzzle.frame}"
            )
        if not _corners(puzzle):
            return f"no piece can lie in the top-left corner, with {puzzle.frame} on both sides"
        unpaired[puzzle.frame] -= outer
        outer = 0
    spare = {
        label: total % 2 if (mate := puzzle.mate_of(label)) == label else total - unpaired[mate]
        for label, total in unpaired.items()
    }
    odd = {label: total for label, total in spare.items() if total > 0}
    if sum(odd.values()) <= outer:
        return None
    if puzzle.frame is not None:
        return f"an edge labelled {next(iter(odd))} has no partner, and cannot lie on the frame"
    return f"{sum(odd.values())} edges have no partner, but only {outer} can lie on the outside"
