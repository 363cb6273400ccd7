"""Good files with a few words changed give a result or one line of complaint, never a traceback."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import GALLERY, design

from renderer import DesignError
from renderer.matching.solver import solve
from renderer.puzzles import boards
from renderer.puzzles.edges import parse_puzzle
from renderer.puzzles.numbers import parse_board, slide

WORDS = ["", "0", "-1", "9" * 30, "1e999", "nan", '""', "[]", "{}", "true", "1979-05-27", "'''"]
WORDS += [
    '"1x1"',
    '"match"',
    '"1mm"',
    '"ground"',
    "stock = 0\n",
    "[floor]\n",
    *'\n\t=.,"#\\日²\x1b',
]


def read_design(text):
    laid = design(text)
    return str(laid), laid.estimate().facts()


def read_pieces(text):
    puzzle = parse_puzzle(text)
    return list(boards.edge_lines(puzzle, solve(puzzle)))


def read_board(text):
    return boards.slide_design(slide(parse_board(text), ["up"])[0])


@pytest.mark.parametrize(
    ("read", "text"),
    [
        (read_design, (GALLERY / "hallway.toml").read_text("utf-8")),
        (read_design, (GALLERY / "medallion.toml").read_text("utf-8")),
        (read_design, (GALLERY / "tartan.toml").read_text("utf-8")),
        (read_pieces, "2 1\n0 a b 0\n0, 0, -1, a\n"),
        (read_board, "2 2\n0 4\n"),
    ],
    ids=["room", "map", "canvas", "pieces", "board"],
)
@settings(max_examples=150)
@given(changes=st.lists(st.tuples(st.integers(0, 9999), st.sampled_from(WORDS)), max_size=3))
def test_changed_words(read, text, changes):
    words = re.findall(r'"[^"\n]*"|\w+|.|\n', text)
    for place, word in changes:
        words[place % len(words)] = word
    try:
        assert read("".join(words))
    except DesignError as error:
        assert changes and str(error).isprintable()
