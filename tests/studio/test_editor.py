"""Inks in hand, moving, filling and the pen, without a browser."""

import math

import pytest
from msgspec import structs
from samples import GALLERY, same

from renderer import DesignError, loads
from renderer.studio.editing import edited
from renderer.studio.jobs import answer
from renderer.studio.protocol import (
    Fill,
    Node,
    Paint,
    Part,
    Pen,
    Recolour,
    Rename,
    Request,
    Select,
    SetLayer,
    Shift,
    Stretch,
)
from studio.test_studio import after, rows

RED, BLUE, GREEN, WHITE = (255, 0, 0), (0, 0, 255), (0, 255, 0), (255, 255, 255)
BLANK = """colors = { ground = "white", ink = "blue" }
size.grout = "0"
floor.grid = "1x1"

[tiles.a]
pattern = '''
size 4
'''
"""
RING = "M 1 1 H 4 V 4 H 1 Z M 2 2 H 3 V 3 H 2 Z"
PATHS = BLANK + f'\n[[tiles.a.layers]]\nsymmetry = "none"\npath = "{RING} M 5 5 H 7 V 7 H 5 Z"\n'


def at(text, *points):
    picture = loads(text).image(cell=20)
    return [picture.getpixel((int(20 * x), int(20 * y))) for x, y in points]


def share(text, color):
    picture = loads(text).image(cell=40)
    return {each: count for count, each in picture.getcolors(10**5)}[color] / 40**2


def stack(text):
    return loads(text).tiles["a"].stack


def shifted(text, select, by=None, grow=(0, 0), is_copy=False):
    selection = edited(Request(text, edit=select)).selection
    left, top, right, bottom = selection.box
    to = by and (left + by[0], top + by[1], right + by[0] + grow[0], bottom + by[1] + grow[1])
    return after(text, Shift(selection, to, is_copy))


def test_a_second_ink_gets_one_layer_and_each_ink_paints_over_the_other():
    text = after(BLANK, Paint("█", [(0, 0), (1, 0)]), Paint("█", [(1, 0), (2, 0)], "red"))
    assert at(text, (0.5, 0.5), (1.5, 0.5), (6.5, 7.5)) == [BLUE, RED, RED]
    text = after(text, Paint("█", [(2, 0)], "blue"), Paint("█", [(3, 0)], "red"), layer=1)
    assert at(text, (1.5, 0.5), (2.5, 0.5), (3.5, 0.5)) == [RED, BLUE, RED]
    assert len(stack(text)) == 2


def test_an_ink_goes_on_a_blank_layer_and_over_a_stretched_shape():
    text = after(BLANK, Stretch("█", (0, 0), (3, 3), "red"))
    assert [layer.ink for layer in stack(text)] == ["red"]
    text = after(text, Stretch("●", (0, 0), (2, 2), "lime"), Paint("█", [(1, 1)], "red"))
    assert at(text, (1.5, 1.5), (0.9, 1.5)) == [RED, GREEN]


@pytest.mark.parametrize("char", "●◴")
def test_a_disc_dragged_across_the_centre_is_one_disc(char):
    text = after(BLANK, Stretch(char, (2, 2), (5, 5)))
    alone = after(BLANK, Stretch("●", (0, 0), (3, 3)))
    assert share(text, BLUE) == pytest.approx(share(alone, BLUE) / 4, rel=0.01)
    assert at(text, (4, 4), (2.1, 2.1)) == [BLUE, WHITE]


def test_a_shape_across_one_axis_has_one_image():
    text = after(BLANK, Stretch("■", (3, 0), (4, 1)))
    assert at(text, (4, 1), (4, 7), (1, 4)) == [BLUE, BLUE, WHITE]


def test_a_shape_is_moved_from_any_quarter_resized_copied_and_deleted():
    text = after(BLANK, Stretch("◤", (0, 0), (1, 1)))
    grab = Select((7.7, 7.7))
    assert rows(shifted(text, grab, (-1, 0)))[:2] == [" ◤◤  ◥◥ "] * 2
    assert rows(shifted(text, grab, (-2, -1), grow=(2, 1)))[:4] == ["◤◤◤◤◥◥◥◥"] * 3 + [" " * 8]
    assert rows(shifted(text, grab, (-2, -2), is_copy=True))[1:3] == ["◤◤    ◥◥", "  ◤◤◥◥  "]
    assert not "".join(rows(shifted(text, grab))).strip()


def test_a_disc_that_is_moved_onto_the_centre_is_one_disc():
    text = after(BLANK, Stretch("●", (0, 0), (1, 1)))
    moved = shifted(text, Select((1, 1)), (3, 3))
    assert share(moved, BLUE) == pytest.approx(share(text, BLUE) / 4, rel=0.01)
    assert at(moved, (4, 4)) == [BLUE]
    assert len(stack(moved)) == 1


def test_a_rectangle_of_cells_moves_with_all_its_inks_and_eats_nothing_else():
    text = after(BLANK, Paint("b", [(0, 0), (3, 3)]), Paint("█", [(1, 0)], "red"))
    moved = shifted(text, Select((0.1, 0.1), (1.9, 0.9)), (1, 2))
    assert rows(moved)[:4] == [" " * 8, " " * 8, " b█  █d ", "   bd   "]
    assert at(moved, (2.5, 2.5)) == [RED]


def test_a_spun_copy_is_selected_as_it_lies():
    text = after(BLANK, Stretch("■", (0, 2), (1, 3)), SetLayer("spin", 8))
    turned = (4 + 1j * 4) + (-3 - 1j) * complex(math.sqrt(0.5), math.sqrt(0.5))
    selection = edited(Request(text, edit=Select((turned.real, turned.imag)))).selection
    left, top, right, bottom = selection.box
    a, b, c, d, e, f = selection.matrix
    x, y = (left + right) / 2, (top + bottom) / 2
    assert complex(a * x + c * y + e, b * x + d * y + f) == pytest.approx(turned)


def test_a_part_of_a_path_goes_with_its_hole():
    moved = shifted(PATHS, Select((1.5, 1.5)), (0, 3))
    assert at(moved, (1.5, 1.5), (1.5, 4.5), (2.5, 5.5), (6, 6)) == [WHITE, BLUE, WHITE, BLUE]
    copied = shifted(PATHS, Select((6, 6)), (0.5, 0.5), is_copy=True)
    assert at(copied, (5.2, 5.2), (6, 6), (7.3, 7.3)) == [BLUE] * 3
    one_left = shifted(PATHS, Select((6, 6)))
    assert len(stack(shifted(one_left, Select((1.5, 1.5))))) == 1


def test_fill_stops_at_other_cells():
    text = after(BLANK, Paint("b", [(1, 0), (1, 1), (0, 1)]), Fill((6.5, 5.5), "█", "red"))
    assert rows(text)[:3] == [" b████d ", "bb████dd", "█" * 8]


def test_recolouring_takes_the_region_that_is_clicked_and_its_images():
    text = after(BLANK, Paint("█", [(0, 0), (1, 0), (3, 3)]), Recolour((7.5, 0.5), "red"))
    assert at(text, (0.5, 0.5), (1.5, 7.5), (3.5, 3.5)) == [RED, RED, BLUE]
    text = after(text, Recolour((2.5, 2.5), "lime"), Recolour((0.5, 0.5), "white"))
    assert at(text, (2.5, 2.5), (0.5, 0.5)) == [GREEN, WHITE]
    assert len(stack(text)) == 2
    text = after(PATHS, Recolour((1.5, 1.5), "red"))
    assert at(text, (1.5, 1.5), (2.5, 2.5), (6, 6)) == [RED, WHITE, BLUE]


def test_an_enclosed_patch_of_ground_is_a_region_of_its_own():
    text = after(PATHS, Recolour((2.5, 2.5), "red"))
    assert at(text, (2.5, 2.5), (1.5, 1.5), (0.5, 0.5)) == [RED, BLUE, WHITE]


@pytest.mark.parametrize(
    ("half", "place", "copies"),
    [("M 4 3 L 3 4 H 4 Z", (3.8, 3.8), 1), ("M 4 0 L 3 1 L 4 2 Z", (4.2, 1), 2)],
)
def test_a_shape_moves_whole_with_the_images_that_it_touches(half, place, copies):
    text = BLANK + f'[[tiles.a.layers]]\npath = "{half}"'
    moved = shifted(text, Select(place), (2, 0))
    x, y = 6, round(place[1])
    assert at(moved, (x - 0.7, y), (x + 0.7, y), place) == [BLUE, BLUE, WHITE]
    assert share(moved, BLUE) == pytest.approx(2 * copies, rel=0.06)


def corners(*points, is_closed=True):
    return Part([Node(point, point, point) for point in points], is_closed)


def test_the_pen_writes_a_plain_path_in_place_of_a_blank_layer():
    text = after(BLANK, Pen(corners((4, 0), (2, 2), (4, 3.5)), ink="red"))
    [layer] = stack(text)
    assert (layer.path, layer.ink) == ("M 4 0 L 2 2 L 4 3.5 Z", "red")
    assert at(text, (3.5, 2), (4.5, 6)) == [RED, RED]
    half = after(text, SetLayer("symmetry", "left-right"))
    assert at(half, (3.5, 2), (4.5, 2), (4.5, 6)) == [RED, RED, WHITE]
    chosen_first = after(
        BLANK, SetLayer("symmetry", "left-right"), Pen(corners((4, 0), (2, 2), (4, 3.5)), ink="red")
    )
    assert stack(chosen_first) == stack(half)
    assert rows(after(text, Pen(corners(), 0))) == rows(BLANK)


def test_lines_share_a_woven_layer():
    first = Pen(corners((0, 1), (4, 3), is_closed=False))
    text = after(
        BLANK, first, SetLayer("weave", True), Pen(corners((1, 0), (3, 4), is_closed=False))
    )
    assert [layer.path for layer in stack(text)] == ["M 0 1 L 4 3\nM 1 0 L 3 4\n"]


@pytest.mark.parametrize("name", ["fleur-de-lis", "celtic-knot", "tulip-hexagon"])
def test_a_path_that_goes_through_the_pen_is_unchanged(name):
    text = (GALLERY / f"{name}.toml").read_text("utf-8")
    request = Request(text, layer=1)
    for number, part in enumerate(answer(request)["view"]["parts"]):
        nodes = [Node(**node) for node in part["nodes"]]
        request = edited(structs.replace(request, edit=Pen(Part(nodes, part["is_closed"]), number)))
    assert request.text != text
    before, now = (loads(each).image(width=300).tobytes() for each in (text, request.text))
    assert max(abs(old - new) for old, new in zip(before, now, strict=True)) < 12


def test_a_layer_s_name_is_its_comment():
    text = (
        BLANK
        + "\n# bud\n[[tiles.a.layers]]\npattern = 'b'\n\n"
        + "[[tiles.a.layers]]  # leaf\npattern = 'o'\n"
    )

    def names(text):
        return [layer["name"] for layer in answer(Request(text))["view"]["layers"]]

    assert names(text) == ["", "bud", "leaf"]
    assert after(text, Rename("a\nrose"), layer=1) == text.replace("# bud", "# a rose")
    assert after(text, Rename(""), layer=2) == text.replace("  # leaf", "")
    assert names(after(text, Rename("ground"))) == ["ground", "bud", "leaf"]
    assert same(loads(after(text, Rename("ground"))).image(), loads(text).image())


def test_only_a_path_has_a_left_right_mirror():
    with pytest.raises(DesignError, match="unknown symmetry"):
        loads("[[tiles.a.layers]]\npattern = 'b'\nsymmetry = 'left-right'")
