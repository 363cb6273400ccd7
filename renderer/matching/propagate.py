"""The search for floors whose tiles repeat.

With tiles to spare, a dead end is usually caused a row earlier, which plain backtracking takes
too long to reach. So each place keeps the set of options still open to it, as a bit mask, and
every choice narrows the sets around it at once.
"""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import count

from renderer.art.pose import SIDES
from renderer.matching.puzzle import Puzzle, Search


class _Sets:
    def __init__(self, puzzle: Puzzle) -> None:
        self._options = puzzle.options
        self._showing: dict[tuple[int, int | None], int] = defaultdict(int)
        self.of_kind: dict[int, int] = defaultdict(int)
        for bit, option in enumerate(puzzle.options):
            self.of_kind[option.kind] |= 1 << bit
            for side, label in enumerate(option.shows):
                self._showing[side, label] |= 1 << bit
        number = {place: index for index, place in enumerate(puzzle.places)}
        self._neighbours = [
            [
                (side, number[other])
                for side, step in enumerate(SIDES)
                if (other := puzzle.beside(x, y, step)) in number
            ]
            for x, y in puzzle.places
        ]
        self.open = [(1 << len(puzzle.options)) - 1] * len(number)
        self.trail: list[tuple[int, int]] = []
        self.members = cache(self._members)
        self._allowed_beside = cache(self._fitting)
        for index, (x, y) in enumerate(puzzle.places if puzzle.frame is not None else []):
            for side, (dx, dy) in enumerate(SIDES):
                if not puzzle.covers(x + dx, y + dy):
                    self.open[index] &= self._showing[side, puzzle.numbers.get(puzzle.frame)]

    def _members(self, options: int) -> list[int]:
        return [bit for bit in range(options.bit_length()) if options >> bit & 1]

    def _fitting(self, options: int, side: int) -> int:
        wanted = {self._options[bit].wants[side] for bit in self.members(options)}
        return sum(self._showing[side ^ 2, label] for label in wanted)

    def narrow(self, places: Iterable[int], allowed: int) -> bool:
        """Keep only `allowed` at `places`, and spread the effect. False at a dead end."""
        sets, changed = self.open, list(places)
        for place in changed:
            self.trail.append((place, sets[place]))
            sets[place] &= allowed
            if not sets[place]:
                return False
        while changed:
            place = changed.pop()
            for side, other in self._neighbours[place]:
                left = sets[other] & self._allowed_beside(sets[place], side)
                if not left:
                    return False
                if left != sets[other]:
                    self.trail.append((other, sets[other]))
                    sets[other] = left
                    changed.append(other)
        return True

    def undo(self, mark: int) -> None:
        while len(self.trail) > mark:
            place, options = self.trail.pop()
            self.open[place] = options


def propagating(puzzle: Puzzle, seed: int) -> Search:
    """One seeded layout. Ends with none only when an attempt has tried everything."""
    sets, options, total = _Sets(puzzle), puzzle.options, len(puzzle.places)
    draw = random.Random(str(seed)).random
    stock: list[int] = []

    def choices(place: int) -> Iterator[int]:
        """Each option that holds up, left in place while it is yielded."""
        mark, later = len(sets.trail), range(place + 1, total)
        in_stock = [bit for bit in sets.members(sets.open[place]) if stock[options[bit].kind]]
        # A scarce tile is drawn less often, so that it is spread over the whole floor.
        weights = {bit: min(stock[options[bit].kind], total - place) for bit in in_stock}
        heaviest = max(weights.values(), default=0)
        for bit in sorted(weights, key=lambda bit: -(draw() ** (heaviest / weights[bit]))):
            kind = options[bit].kind
            stock[kind] -= 1
            if sets.narrow([place], 1 << bit) and (
                stock[kind] or sets.narrow(later, ~sets.of_kind[kind])
            ):
                yield bit
            stock[kind] += 1
            sets.undo(mark)

    if not sets.narrow(range(total), -1):
        return
    start = len(sets.trail)
    for attempt in count(1):
        stock[:] = puzzle.kind_stock()
        sets.undo(start)
        stack, chosen, dead_ends = [choices(0)], list[int](), 0
        while dead_ends < (attempt & -attempt) * (100 + total // 4):
            bit = next(stack[-1], None)
            if bit is None:
                dead_ends += 1
                stack.pop()
                if not stack:
                    return
            else:
                chosen[len(stack) - 1 :] = [bit]
                if len(chosen) == total:
                    yield {
                        place: options[bit]
                        for place, bit in zip(puzzle.places, chosen, strict=True)
                    }
                    return
                stack.append(choices(len(chosen)))
            yield None
