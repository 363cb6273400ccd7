"""Pairing the rows of two texts, so that a stray or a missing row does not upset the rest.

difflib would take the longest run of equal rows first. A floor repeats itself, so that run is
often one tile further down, and two slips would become a block of extra and missing rows. This
finds the pairing with the fewest changes instead, as an edit distance does.
"""

import math
from collections.abc import Sequence
from functools import cache
from itertools import zip_longest

from renderer.errors import DesignError

Pair = tuple[int | None, int | None]  # a row of each text; None where one has no such row

_SLACK = 16  # rows by which the texts may drift apart, beyond the difference in their lengths
_MOST_PAIRS = 4_000_000  # to weigh, which takes a few seconds
_UNPAIRED = 0.501  # so that two rows with nothing in common are still paired, if only just


def paired(own: Sequence[str], other: Sequence[str]) -> list[Pair]:
    """Return every row of both texts in order, each with its partner if it has one."""
    if own == other:
        return [(row, row) for row in range(len(own))]
    surplus = len(other) - len(own)
    drifts = range(min(surplus, 0) - _SLACK, max(surplus, 0) + _SLACK + 1)
    if len(own) * len(drifts) > _MOST_PAIRS:
        raise DesignError(
            f"has {len(other):,} lines, but the floor has {len(own):,}; give what render prints"
        )
    unlikeness = cache(_unlikeness)

    # The least cost of pairing all that is left from each pair of rows on, by row and by drift.
    costs: list[dict[int, float]] = [{} for _ in range(len(own) + 2)]

    def moves(row: int, drift: int) -> list[tuple[float, Pair]]:
        """Return each way on from here, with the least that it leads to."""
        partner = row + drift
        here, below = costs[row], costs[row + 1]
        both = below.get(drift, math.inf)
        if both < math.inf:
            both += unlikeness(own[row], other[partner])
        return [
            (both, (row, partner)),
            (_UNPAIRED + below.get(drift - 1, math.inf), (row, None)),
            (_UNPAIRED + here.get(drift + 1, math.inf), (None, partner)),
        ]

    costs[len(own)][surplus] = 0
    for row in reversed(range(len(own) + 1)):
        for drift in reversed(drifts):
            if 0 <= row + drift <= len(other) and drift not in costs[row]:
                costs[row][drift] = min(cost for cost, _ in moves(row, drift))

    pairs: list[Pair] = []
    row = partner = 0
    while row < len(own) or partner < len(other):
        _, pair = min(moves(row, partner - row), key=lambda move: round(move[0], 9))
        pairs.append(pair)
        row += pair[0] is not None
        partner += pair[1] is not None
    return pairs


def _unlikeness(first: str, second: str) -> float:
    """Return the share of places at which two rows differ."""
    if first == second:
        return 0
    places = zip_longest(first, second, fillvalue=" ")
    return sum(one != other for one, other in places) / max(len(first), len(second))
