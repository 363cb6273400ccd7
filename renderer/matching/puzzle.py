"""An edge-matching puzzle, and the numbered form in which the searches see it."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

Label = Hashable
Labels = tuple[Label, ...]  # top, right, bottom, left
Place = tuple[int, int]  # column, row

NO_LABEL = -1  # the number of a label that no piece has


class Option(NamedTuple):
    """One way in which one kind of piece can lie, with its labels numbered."""

    kind: int
    wants: tuple[int, ...]  # what each neighbour must show
    shows: tuple[int, ...]
    turns: int  # of the first piece of its kind


Layout = dict[Place, Option]
# A search yields None now and then, so that others get a turn, and each layout that it finds.
Search = Iterator[Layout | None]


class Placed(NamedTuple):
    piece: int
    turns: int


@dataclass(frozen=True)
class Puzzle:
    columns: int
    rows: int
    pieces: Sequence[Labels]
    stock: Sequence[int] | None = None  # of each piece; one each unless given
    frame: Label | None = None  # what every outer edge must be
    turns: bool = True
    mate: Callable[[Label], Label] | None = None  # the label that fits; itself unless given
    is_hollow: bool = False  # only the outermost ring is laid
    shape: frozenset[Place] | None = None  # the places of a board that is no rectangle
    wraps: bool = False  # each edge must also fit the opposite one; only with a `stock`

    def beside(self, x: int, y: int, step: tuple[int, int]) -> Place:
        """Return the place that lies one step on."""
        x, y = x + step[0], y + step[1]
        return (x % self.columns, y % self.rows) if self.wraps else (x, y)

    def covers(self, x: int, y: int) -> bool:
        is_within = 0 <= x < self.columns and 0 <= y < self.rows
        return is_within if self.shape is None else (x, y) in self.shape

    @cached_property
    def places(self) -> list[Place]:
        return [
            (x, y)
            for y in range(self.rows)
            for x in range(self.columns)
            if self.covers(x, y)
            and not (self.is_hollow and 0 < x < self.columns - 1 and 0 < y < self.rows - 1)
        ]

    @property
    def perimeter(self) -> int:
        return 2 * (self.columns + self.rows)

    def mate_of(self, label: Label) -> Label:
        return self.mate(label) if self.mate else label

    @cached_property
    def label_counts(self) -> Counter[Label]:
        return Counter(label for edges in self.pieces for label in edges)

    @cached_property
    def numbers(self) -> dict[Label, int]:
        return {label: number for number, label in enumerate(self.label_counts)}

    @cached_property
    def frame_is_only_outside(self) -> bool:
        """Whether the outer edges use up the frame's label, so that no joint can have it."""
        return self.frame is not None and self.label_counts[self.frame] == self.perimeter

    def _lying(self, piece: int) -> list[tuple[int, ...]]:
        """The piece's numbered labels after each allowed number of turns."""
        top, right, bottom, left = edges = tuple(map(self.numbers.__getitem__, self.pieces[piece]))
        if not self.turns:
            return [edges]
        return [
            edges,
            (left, top, right, bottom),
            (bottom, left, top, right),
            (right, bottom, left, top),
        ]

    @cached_property
    def kinds(self) -> list[list[int]]:
        """The pieces, in groups. Those used once each are grouped if a turn makes them alike."""
        groups: dict[Hashable, list[int]] = {}
        for piece in range(len(self.pieces)):
            groups.setdefault(piece if self.stock else min(self._lying(piece)), []).append(piece)
        return list(groups.values())

    def kind_stock(self) -> list[int]:
        return list(self.stock or map(len, self.kinds))

    @cached_property
    def options(self) -> list[Option]:
        mates = [self.numbers.get(self.mate_of(label), NO_LABEL) for label in self.numbers]
        options = []
        for kind, (piece, *_) in enumerate(self.kinds):
            lying = self._lying(piece)
            for turns, shows in enumerate(lying):
                # Stocked pieces are pictures, which can differ in turns whose labels do not.
                if self.stock or shows not in lying[:turns]:
                    options.append(Option(kind, tuple(map(mates.__getitem__, shows)), shows, turns))
        return options

    def placed(self, layout: Layout) -> dict[Place, Placed]:
        """Which piece lies where. Interchangeable pieces are dealt in their own order."""
        if self.stock:
            return {place: Placed(option.kind, option.turns) for place, option in layout.items()}
        undealt, result = [iter(group) for group in self.kinds], {}
        for place in self.places:
            piece = next(undealt[layout[place].kind])
            result[place] = Placed(piece, self._lying(piece).index(layout[place].shows))
        return result
