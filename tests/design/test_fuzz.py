"""Good files with a few words changed give a result or one line of complaint, never a traceback."""

import re
from io import BytesIO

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
WORDS += ["up", "left", "x", "1mm", "2", "0.01", '"0"', '"199m"', '"◴"', '"kaleidoscope"']
LAYERS = """[[tiles.a.layers]]
pattern = "◢◢"
stretch = true
spin = 8
[[tiles.a.layers]]
draw = "canvas 2 2 b"
inks = { b = "red" }
outline = true
weight = 0.3
symmetry = "pinwheel"
"""
CUTOUTS = """cutouts = [{ size = "30cm x 20cm", at = ["0", "10cm"] },
  { diameter = "9cm", at = "50cm, 6cm" }]
doors = [{ wall = 2, at = "10cm", width = "70cm" }]
start = "door"
"""


def read_design(text):
    laid = design(text)
    return str(laid), laid.estimate().facts()


def read_layers(text):
    laid = design(text)
    laid.write(BytesIO(), "svg")
    return laid.image(cell=3), laid.dumps()


def read_room(text):
    return design("tiles.a.pattern = 'b'").replace(room=text, bond="diagonal").estimate().facts()


def read_cutouts(text):
    return read_design(f"tiles.a.pattern = 'b'\n[floor]\nroom = '1m x 1m'\n{text}")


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
        (read_design, (GALLERY / "l-bathroom.toml").read_text("utf-8")),
        (read_layers, LAYERS),
        (read_room, "right 3m, down 2m, left 0.4m, down-left 50cm x 50cm, left 2.1m"),
        (read_cutouts, CUTOUTS),
        (read_pieces, "2 1\n0 a b 0\n0, 0, -1, a\n"),
        (read_board, "2 2\n0 4\n"),
    ],
    ids=["room", "map", "canvas", "border", "layers", "walls", "cutouts", "pieces", "board"],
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
