import json
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from renderer.puzzles import boards
from renderer.puzzles.numbers import parse_board, products, slide

BOARD = "2 2 2 0\n2 2 2 2\n4 4 8 8\n"


@pytest.mark.parametrize(
    ("moves", "board", "score"),
    [
        (["left"], [[4, 2, 0, 0], [4, 4, 0, 0], [8, 16, 0, 0]], 36),
        (["right"], [[0, 0, 2, 4], [0, 0, 4, 4], [0, 0, 8, 16]], 36),
        (["up"], [[4, 4, 4, 2], [4, 4, 8, 8], [0, 0, 0, 0]], 12),
        (["down"], [[0, 0, 0, 0], [4, 4, 4, 2], [4, 4, 8, 8]], 12),
        (["LEFT,", "up"], [[8, 2, 0, 0], [8, 4, 0, 0], [0, 16, 0, 0]], 44),
    ],
)
def test_slide(bdpq, moves, board, score):
    result = bdpq("puzzle", "slide", "-", *moves, "--json", stdin=BOARD)
    assert json.loads(result.stdout) == {"board": board, "score": score}


def test_a_slid_board_can_be_slid_again(bdpq):
    assert bdpq("puzzle", "slide", "2 0 2 4 / 0 0 0 2", "left").stdout == "4 4 0 0\n2 0 0 0\n"
    assert parse_board(BOARD.replace(" ", ".0,")) == parse_board(BOARD)
    assert parse_board("# 2 2 2\n#level 3\n2,128,256\n") == [[2, 128, 256]]


@given(st.lists(st.lists(st.sampled_from([0, 2, 4]), min_size=3, max_size=3), min_size=1))
def test_sliding_keeps_the_sum(board):
    end, _ = slide(board, ["left", "down", "right", "up"])
    assert sum(map(sum, end)) == sum(map(sum, board))


@pytest.mark.parametrize(
    ("board", "move", "message"),
    [
        ("", "left", "the board is empty"),
        ("2 2\n2", "left", "line 2: has 1 number"),
        ("2 -2", "left", "'-2' is not a tile"),
        ("1,024 2", "left", "'1,024' could be one number or two"),
        ("16 384;2", "left", "'16 384' could be one number or two"),
        ("16,384\n2 4", "left", "'16,384' could be one number or two"),
        ("#DIV/0!,2\n4,4", "left", "line 1: '#DIV/0!' is a spreadsheet's error"),
        ("4,4\n#N/A,2", "left", "line 2: '#N/A' is a spreadsheet's error"),
        ("####;2\n4;4", "left", "'####' is a spreadsheet's error"),
        ("#oops,2\n4,4", "left", "could be a comment or a row"),
        ("2,2,\n4,4,", "left", "line 1, column 4: a value is missing"),
        ("2\t2\t\n4\t4\t", "left", "a value is missing"),
        ("2,2\n,\n", "down", "line 2: the row is empty"),
        ("2,,2", "left", "a value is missing"),
        ("\t2\t\t\n4\t\t\t\n", "up", "a value is missing"),
        ("2\t2\t2\n\t\t\n4\t4\t4\n", "up", "line 2: the row is empty"),
        (BOARD, "lft", "did you mean 'left'?"),
    ],
)
def test_bad_boards(refused, board, move, message):
    assert message in refused("puzzle", "slide", "-", move, stdin=board)


@given(st.lists(st.integers(-5, 5), min_size=1))
def test_products(numbers):
    others = (numbers[:at] + numbers[at + 1 :] for at in range(len(numbers)))
    assert products(numbers) == list(map(math.prod, others))


def test_negatives_are_typed_plainly(bdpq, refused):
    result = bdpq("puzzle", "products", "-2", "3", "--json", "-10")
    assert json.loads(result.stdout) == {"products": [-30, 20, -6]}
    text = bdpq("puzzle", "products", "-2", "3").stdout
    assert text.translate(str.maketrans("+|", "  ")).replace("--", "").split().count("-2") == 2
    assert "'1.5' is not an integer" in refused("puzzle", "products", "1.5")


def test_a_long_product_wraps_within_its_tile(bdpq):
    text = bdpq("puzzle", "products", "7" * 900, "1").stdout
    assert text.count("7") == 1800
    assert len(text.split("\n")[0]) < 80


def test_pictures(check_image):
    check_image(boards.slide_design([[2, 16, 0], [128, 4, 2048]]).image(cell=20), "slide")
    check_image(boards.products_design([3, -2, 5], [-10, 15, -6]).image(cell=20), "products")
