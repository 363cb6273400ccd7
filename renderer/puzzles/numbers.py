"""Two small puzzles of number tiles."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby

from renderer import limits
from renderer.art.pose import Pose
from renderer.errors import DesignError, choose, plural, quote
from renderer.puzzles.fields import rows_of_words

Board = Sequence[Sequence[int]]

# Each pose brings that side to the left, and is its own inverse.
MOVES = {"left": Pose.UPRIGHT, "right": Pose.FLIP_X, "up": Pose.DIAGONAL, "down": Pose.ANTIDIAGONAL}


def parse_board(text: str) -> Board:
    board: list[list[int]] = []
    for number, words in rows_of_words(text, is_table=True):
        words = [word.removesuffix(".0") for word in words]
        for word in words:
            if not re.fullmatch(rf"0|[1-9][0-9]{{0,{limits.BOARD_DIGITS - 1}}}", word):
                raise DesignError(
                    f"{quote(word)} is not a tile; use 0 for empty, "
                    f"or a whole number within the limit of {limits.BOARD_DIGITS} digits",
                    line=number,
                )
        if board and len(words) != len(board[0]):
            raise DesignError(
                f"has {plural(len(words), 'number')} but "
                f"the first row has {len(board[0])}; "
                "write 0 for an empty place",
                line=number,
            )
        board.append(list(map(int, words)))
        limits.check(len(board) * len(words), limits.PUZZLE_PIECES, "tiles", "use a smaller board")
    if not board:
        raise DesignError("the board is empty; write rows of numbers, 0 for an empty place")
    return board


def slide(board: Board, moves: Iterable[str]) -> tuple[Board, int]:
    """The board after the 2048 moves, and the sum of the tiles that merges made."""
    score = 0
    for move in moves:
        pose, rows = MOVES[choose("move", move, MOVES)], []
        for row in pose.arrange(board):
            slid = []
            for value, run in groupby(filter(None, row)):
                pairs, single = divmod(len(list(run)), 2)
                slid += [2 * value] * pairs + [value] * single
                score += 2 * value * pairs
            rows.append(slid + [0] * (len(row) - len(slid)))
        board = pose.arrange(rows)
    return board, score


def parse_integers(arguments: Sequence[str]) -> list[int]:
    words = [word.rstrip(",") for word in " ".join(arguments).replace("−", "-").split()]
    for word in words:
        if not re.fullmatch("[+-]?[0-9]+", word):
            raise DesignError(f"{quote(word)} is not an integer; separate whole numbers by spaces")
    if not words:
        raise DesignError("there are no numbers; give at least one")
    digits = sum(len(word.lstrip("+-")) for word in words)
    limits.check(digits, limits.PRODUCT_DIGITS, "digits in all", "use fewer or smaller numbers")
    return list(map(int, words))


def products(numbers: Sequence[int]) -> list[int]:
    """For each number, the product of all the others: those before it, then those after."""
    result, running = [], 1
    for number in numbers:
        result.append(running)
        running *= number
    running = 1
    for index in reversed(range(len(numbers))):
        result[index] *= running
        running *= numbers[index]
    return result
