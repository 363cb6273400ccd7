import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from samples import design, quadrants

from renderer import DesignError, Tile, draw
from renderer.text.pattern import parse_pattern, write_pattern

COMMANDS = "canvas 4 3 .\nfill 3 2 1 1 #\nhline 4 2 3 \\\nvline 2 1 3 blank\n"
ROWS = ["# #.", "# #.", ". \\\\"]


def test_later_commands_paint_over_earlier_ones(bdpq):
    assert bdpq("draw", stdin=COMMANDS).stdout.split("\n") == [*ROWS, ""]


@pytest.mark.parametrize("size", ["6 2", "2 6", "6 6", "6 1"])
@pytest.mark.parametrize("paint", ["", "fill 1 1 2 1 b", "fill 1 1 1 1 6"])
def test_a_piped_canvas_is_the_tile_that_a_design_draws(bdpq, size, paint):
    commands = f"canvas {size}\n{paint}\n"
    piped = bdpq("render", stdin=bdpq("draw", stdin=commands).stdout).stdout
    assert piped.startswith("+" + "-" * 12 + "+")
    assert piped == str(design(f"tiles.a.draw = '''\n{commands}'''")) + "\n"


@pytest.mark.parametrize(
    "typed",
    [
        "# a comment\n\n" + COMMANDS.replace("\n", "  \n  "),
        COMMANDS.upper(),
        f"```\n{COMMANDS}```\n",
        COMMANDS.replace(" ", "\t"),
        COMMANDS.replace("3 2 1 1", "3,2 1, 1"),
        COMMANDS.replace("blank", "' '").replace("#", '"#"'),
        COMMANDS.replace("\n", "  # why\n"),
    ],
)
def test_as_people_type_it(typed):
    assert draw(typed) == ROWS


@pytest.mark.parametrize(
    ("commands", "message"),
    [
        ("", "there are no commands"),
        ("fill 1 1 1 1 x", "line 1: there is no canvas yet"),
        ("canvas 0 3", "line 1: the limit of a canvas"),
        (COMMANDS + "fil 1 1 1 1 x", "line 5: unknown command 'fil'; did you mean 'fill'?"),
        (COMMANDS + "hline 1 5 1 x", "line 5: X of 5 is out of bounds; it runs from 1 to 4"),
        (COMMANDS + "vline 1 0 2 x", "line 5: Y of 0 is out of bounds"),
        (COMMANDS + "fill 1 1 2 2", "line 5: expected fill X1 Y1 X2 Y2 CHAR"),
        (COMMANDS + "fill 1 1 2 2 ab", "line 5: 'ab' is not one cell"),
        (COMMANDS + "fill 1 1 2 2 日", "double-width"),
        pytest.param(COMMANDS + f"fill 1 1 2 2 a{' ' * 10**6}b", "'a b' is not one", id="spaces"),
    ],
)
def test_errors_name_the_line(refused, commands, message):
    assert message in refused("draw", stdin=commands)


@settings(max_examples=300)
@given(quadrants("0123` b"))
def test_what_is_drawn_is_what_render_reads(rows):
    assert parse_pattern("\n".join(write_pattern(rows)) + "\n").rows == rows


def test_only_a_near_miss_is_suggested(refused):
    assert "did you mean" not in refused("draw", stdin="circle 1 1 4")
    assert "did you mean" not in refused("render", "--ground", "transparent", stdin="b")


def test_a_tile_may_be_drawn():
    assert design(f"tiles.field.draw = '''\n{COMMANDS}'''").tiles == {"field": Tile.mirrored(ROWS)}
    with pytest.raises(DesignError, match=r"tiles\.a, line 7: unknown command"):
        design(f"\ntiles.a.draw = '''\n{COMMANDS}oops\n'''")


def test_the_picture_is_the_canvas(bdpq):
    assert bdpq("draw", "-o", "canvas.png", stdin=COMMANDS).exit_code == 0
    with Image.open("canvas.png") as picture:
        assert picture.size == (4 * 32, 3 * 32)


@settings(max_examples=300)
@given(st.lists(st.sampled_from(["canvas", "fill", "hline", "vline", "-1", "999", *"12x#',\n\t"])))
def test_the_parser_raises_only_design_errors(words):
    with contextlib.suppress(DesignError):
        assert len(set(map(len, draw("canvas 2 2\n" + " ".join(words))))) == 1
