"""The pages for a room that is out of square: its plan, its checks and its tapers."""

import math
import re

import pytest
from samples import GALLERY, design, pattern

from output.test_marking_out import LENGTH, assert_no_overlap, millimetres, pages_of
from output.test_print import MM, pdf_of, read_pages, text_of
from renderer import Cutout, Room

BATHROOM = """
room = "right 2710mm, down 1495mm, left 1005mm, down 810mm, left 1690mm, up 2290mm"
diagonals = [{ from = 1, to = 3, length = "3085mm" }, { from = 1, to = 5, length = "2850mm" }]
cutouts = [
    { name = "waste pipe", diameter = "110mm", at = ["2.06m", "65cm"] },
    { name = "bath", size = "170cm x 70cm", wall = 6, at = "590mm" },
]
doors = [{ wall = 5, at = "15cm", width = "76cm", depth = "12cm" }]
"""


def key_of(laid):
    return " ".join(pages_of(laid, "Setting out").split())


def test_a_crooked_bathroom_with_a_border_takes_few_pages():
    square = (GALLERY / "l-bathroom.toml").read_text("utf-8")
    laid = design(re.sub(r"\nroom = .*?\n(?=border)", BATHROOM, square, flags=re.S))
    pages = [
        "".join(words for words, _ in page) for page in assert_no_overlap(laid, templates=True)
    ]
    assert len(pages) <= 16
    assert sum(page.startswith("Template") for page in pages) == 1
    plan = pages[1]
    assert "1to3is3085mm;1to5is2850mm." in plan
    assert "onwall6,590mmfromcorner6" in plan
    assert not re.search(r"\d\.\d+mm", plan)
    cut_list = " ".join(page for page in pages if page.startswith("Cutlist"))
    labels = {cut.label for cut in laid.estimate().cutting.distinct}
    assert set(re.findall(r"C\d+", cut_list)) == labels


@pytest.mark.parametrize(
    ("width", "depth", "is_turned"), [(2400, 2100, False), (5000, 1500, True), (1500, 4000, False)]
)
def test_the_plan_fills_its_page(width, depth, is_turned):
    data = pdf_of(pattern(" ", room=f"{width}mm x {depth}mm"))
    [(text, size)] = read_pages(data, lambda page: (text_of(page), page.get_size()), 1, 2)
    ratio = int(re.search(r"Scale 1:(\d+)", text)[1])
    assert (size[0] > size[1]) == is_turned
    assert max(width / size[0], depth / size[1]) * MM / ratio > 0.7


@pytest.mark.parametrize(
    ("room", "diagonals"),
    [
        (Room("4m x 3m"), "1 to 3 is 5000 mm; 2 to 4 is 5000 mm."),
        (Room("8ft x 5ft"), "1 to 3 is 9 ft 5 3/16 in; 2 to 4 is 9 ft 5 3/16 in."),
        (Room("4m x 3m", cutouts=[Cutout(size="1m x 1m", at="0, 0")]), "2 to 4 is 5000 mm."),
        (
            Room("right 4m, down 1m, left 3m, down 3m, left 1m"),
            "1 to 3 is 4123 mm; 1 to 5 is 4123 mm; 2 to 4 is 3162 mm; 4 to 6 is 3162 mm.",
        ),
    ],
)
def test_diagonals_are_those_that_a_tape_reaches(room, diagonals):
    assert f"corner to corner: {diagonals}" in key_of(pattern(" ", room=room, tile_size="50cm"))


@pytest.mark.parametrize(("room", "least"), [("2.6m x 2m", 750), ("9ft x 7ft", 762)])
def test_the_plan_ends_with_a_triangle_that_fits(room, least):
    """The lines cross near the middle, so the legs are up to half of the room's sides."""
    key = key_of(pattern(" ", room=room, tile_size="10cm"))
    assert key.endswith("apart.")
    found = sorted(map(millimetres, re.findall(LENGTH, key.partition("3-4-5")[2])))
    assert math.hypot(*found[:2]) == pytest.approx(found[2])
    assert least <= found[0] < 1000


@pytest.mark.parametrize(
    ("walls", "wall", "is_reversed"),
    [
        ("right 1100mm, down-right 50mm x 1m, left 1150mm", 2, False),
        ("down 1m, right 1150mm, up-left 50mm x 1m", 3, True),
    ],
)
def test_tapers_along_a_wall_are_one_table(walls, wall, is_reversed):
    """The last column starts 1,000 mm across, and the wall leans out 10 mm in each course."""
    options = {"symmetry": "none", "grout": "0", "wall_gap": "0", "start": "top left"}
    pages = pages_of(pattern("b\nbb", room=walls, **options), "Cut list")
    assert pages.count("Tapers along") == 1
    assert f"Tapers along wall {wall}, in order from corner {wall}" in pages
    assert "Mark from" not in pages
    rows = re.findall(r"C\d+ \S+ left (\d+) mm (\d+) mm", pages)
    widths = [int(width) for row in rows for width in row]
    expected = [100, 110, 110, 120, 120, 130, 130, 140, 140, 150]
    assert widths == (expected[::-1] if is_reversed else expected)


def test_a_long_run_of_tapers_goes_on_to_another_page():
    laid = pattern(" ", room="right 420mm, down-right 30mm x 5m, left 450mm", tile_size="10cm")
    pages = assert_no_overlap(laid, paper="A5")
    assert sum(words.startswith("Tapersalongwall2") for page in pages for words, _ in page) == 2
