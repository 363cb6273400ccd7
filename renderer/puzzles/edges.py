"""The piece file: an optional size, then one piece a line."""

import math
import re
from collections.abc import Hashable

from renderer import limits
from renderer.art.characters import Kind, kind_of
from renderer.errors import DesignError, located, plural, quote
from renderer.floor.lays import parse_grid
from renderer.matching.puzzle import Labels, Puzzle
from renderer.puzzles.fields import rows_of_words

_HEADING = ["top", "right", "bottom", "left"]


def parse_label(word: str, is_number: bool = False) -> int | str:
    """A number is one label however it is spelt."""
    if len(word) > limits.LABEL_LENGTH or Kind.UNPRINTABLE in map(kind_of, word):
        raise DesignError(
            f"{quote(word)} is not a label; the limit is {limits.LABEL_LENGTH} printable characters"
        )
    if number := re.fullmatch(r"([+-]?[0-9]+)(\.0+)?", word):
        return int(number[1])
    if is_number:
        raise DesignError(f"{quote(word)} has no opposite; use whole numbers, such as 3 and -3")
    return word


def _opposite(label: Hashable) -> Hashable:
    return -label if isinstance(label, int) else label


def parse_puzzle(
    text: str,
    size: tuple[int, int] | None = None,
    frame: str | None = None,
    turns: bool = True,
    opposite: bool = False,
) -> Puzzle:
    frame_label = None if frame is None else parse_label(frame)
    pieces: list[Labels] = []
    for number, words in rows_of_words(text):
        with located(line=number):
            if not pieces and re.fullmatch(r"[0-9]+ ?[ xX×] ?[0-9]+", " ".join(words)):
                size = _agreed(parse_grid("x".join(re.findall("[0-9]+", " ".join(words)))), size)
            elif pieces or [word.lower() for word in words] != _HEADING:
                if len(words) != 4:
                    raise DesignError(
                        f"has {plural(len(words), 'label')}; a piece is top, right, bottom, left"
                    )
                pieces.append(tuple(parse_label(w, opposite and w != frame) for w in words))
                limits.check(len(pieces), limits.PUZZLE_PIECES, "pieces", "use a smaller board")
    if not pieces:
        raise DesignError("there are no pieces; write one a line, as top, right, bottom, left")
    columns, rows = size or (math.isqrt(len(pieces)),) * 2
    if columns * rows != len(pieces):
        have = plural(len(pieces), "piece")
        raise DesignError(
            f"a {columns}x{rows} board takes {plural(columns * rows, 'piece')}, not {len(pieces):,}"
            if size
            else f"{have} do not make a square; give the board's size"
        )
    return Puzzle(
        columns, rows, pieces, frame=frame_label, turns=turns, mate=_opposite if opposite else None
    )


def _agreed(size: tuple[int, int], given: tuple[int, int] | None) -> tuple[int, int]:
    if given and given != size:
        raise DesignError("the size {}x{} contradicts {}x{}; give it once".format(*size, *given))
    return size
