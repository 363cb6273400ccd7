"""The studio paints on oblongs and hexagons, and finds the sizes that a bond needs."""

import tomllib
from pathlib import Path

import pytest

from renderer import loads
from renderer.studio import jobs
from renderer.studio.editing import edited
from renderer.studio.protocol import (
    Bond,
    Erase,
    Layers,
    Paint,
    Pick,
    Request,
    Resize,
    Set,
    SetLayer,
    Stretch,
    Tiles,
)
from studio.test_studio import after, rows
from studio.user import User

OBLONG = "size.tile = '40x20cm'\n"
HEXAGON = "size.shape = 'hexagon'\n"
SQUARE = "[floor]\nroom = '2m x 1.5m'\n\n[tiles.a]\npattern = '''\nsize 2\nb\n'''\n"


def design(size, *lines):
    pattern = "".join(line + "\n" for line in lines)
    return f"{size}[tiles.a]\npattern = '''\n{pattern}'''\n"


def grid(text, name="a"):
    return tuple(loads(text).tiles[name].grid)


def field_sizes(text):
    return [(tile.shape.width, tile.shape.height) for tile in loads(text).layout.field]


@pytest.mark.parametrize("size_line", ["size 4", "size 4x2"])
def test_a_stroke_on_an_oblong_types_its_partner(size_line):
    text = after(design(OBLONG, size_line), Paint("b", [(6, 3)]))
    assert rows(text) == [" q    p ", "        ", "        ", " d    b "]
    assert ("4x2" in text) == ("4x2" in size_line)


def test_a_pattern_file_keeps_its_typed_size():
    assert after("size 3x2\nb\n", Paint("d", [(2, 1)]), is_pattern=True) == "size 3x2\nb\n  d\n"


@pytest.mark.parametrize("size", [OBLONG, HEXAGON, "size.tile = '10x60cm'\n", ""])
@pytest.mark.parametrize("lines", [["size 6x3", "b"], ["size 6", "b"], ["bb", "bb", "bb"]])
@pytest.mark.parametrize(
    "edits",
    [
        [Erase([(0.5, 0.5)]), Paint(" ", [(0, 0), (1, 2)])],
        [Stretch("◴", (0, 0), (99, 99))],
        [Layers("add"), Paint("█", [(99, 99)]), Layers("down"), Layers("delete")],
        [Layers("add"), Layers("down"), Layers("up"), Resize(1), Resize(-1)],
        [SetLayer("symmetry", "none"), SetLayer("symmetry", "mirror")],
    ],
)
def test_editing_leaves_the_grid_as_it_is(size, lines, edits):
    text = design(size, *lines)
    assert grid(after(text, *edits)) == grid(text)


def test_an_oblong_grows_at_its_rim_in_proportion():
    text = after(design(OBLONG, "size 2x1", "b"), Resize(1))
    assert "size 4x2\n" in text
    assert rows(text) == ["        ", "  b  d  ", "  p  q  ", "        "]


def test_artwork_stays_in_the_middle_as_a_tile_changes_its_proportions():
    square = design("", "b ", " ◴")
    oblong = after(square, Set([(["size", "tile"], "40x20cm")]))
    assert rows(oblong) == ["  b  d  ", "   ◴◷   ", "   ◵◶   ", "  p  q  "]
    assert rows(after(oblong, Set([(["size", "tile"], "20cm")]))) == rows(square)
    assert rows(after(square, Bond("basket"))) == rows(oblong)


def test_a_new_tile_has_the_grid_and_size_of_the_chosen_one():
    text = after(design("", "size 6x2") + "size = '30x10cm'\n", Tiles("add"))
    assert grid(text, "tile-2") == (12, 4)
    assert field_sizes(text) == [(300, 100), (300, 100)]


def test_picking_follows_cells_that_are_not_square():
    text = design(OBLONG, "size 2x2", "", " ◢")
    assert edited(Request(text, edit=Pick((2.2, 2.2)))).picked == "◤"
    assert edited(Request(text, edit=Pick((2.2, 3.2)))).picked == ""


def test_nothing_is_picked_outside_a_hexagon():
    text = design(HEXAGON, *["███████"] * 8)
    assert edited(Request(text, edit=Pick((0.5, 0.5)))).picked == ""
    assert edited(Request(text, edit=Pick((6.5, 1.5)))).picked == "█"


@pytest.mark.parametrize("symmetry", ["pinwheel", "kaleidoscope"])
def test_an_oblong_refuses_a_symmetry_that_needs_a_square(symmetry):
    text = design(OBLONG, "size 4x2", "", "   b") + "symmetry = 'none'\n"
    reply = jobs.answer(Request(text, edit=SetLayer("symmetry", symmetry)))
    assert "needs a square" in reply["refusal"]["cause"]


@pytest.mark.parametrize(
    ("bond", "sizes"),
    [
        ("brick", [(200, 200)]),
        ("basket", [(403, 200)]),
        ("hopscotch", [(200, 200), (98.5, 98.5)]),
        ("versailles", [(200, 200), (98.5, 98.5), (200, 98.5), (301.5, 200)]),
    ],
)
def test_a_bond_gets_the_sizes_that_it_needs(bond, sizes):
    assert field_sizes(after(SQUARE, Bond(bond))) == sizes


@pytest.mark.parametrize("size", ["", HEXAGON, "size.tile = '60x20cm'\n", "size.tile = '8in'\n"])
def test_any_bond_follows_any_other_and_added_tiles_are_used_again(size):
    text = size + SQUARE
    for bond in ["versailles", "straight", "hopscotch", "versailles", "diagonal"]:
        text = after(text, Bond(bond))
        assert loads(text).layout.bond == bond
    assert len(loads(text).tiles) == 4
    for bond in ["herringbone", "versailles", "basket", "hopscotch", "brick"]:
        text = after(text, Bond(bond))
        assert loads(text).estimate().facts()


def test_a_border_keeps_its_size_when_the_field_takes_another():
    text = SQUARE.replace("[floor]\n", "[floor]\nborder.edge = 'b'\n") + "[tiles.b]\npattern = 'b'"
    assert loads(after(text, Bond("basket"))).tiles["b"].shape.size == 200 + 200j


def test_the_easel_and_its_controls_follow_the_shape(studio, new_page):
    Path("a.toml").write_text(SQUARE, "utf-8")
    user = User(new_page(), studio("a.toml"))

    def proportions():
        box = user.page.locator("#canvas").bounding_box()
        return pytest.approx(box["width"] / box["height"], abs=0.01)

    user.enter("Tile height", "100mm")
    assert proportions() == 2
    user.drag((5, 1))
    assert user.tile.rows[1][5] != " "
    user.choose("brick")
    user.enter("Offset", "1/3")
    user.enter("Angle", "30")
    floor = tomllib.loads(user.source)["floor"]
    assert (floor["offset"], floor["angle"]) == ("1/3", 30)
    user.choose("hexagon")
    assert proportions() == 3**0.5 / 2
    assert user.page.locator("#hexagon").is_visible()
    user.choose("basket")
    user.sees("#notice", "403 mm × 200 mm")
    before = user.source
    user.enter("Size of this tile", "330mm x 200mm")
    user.sees("#reason", "Size of this tile")
    assert user.source == before
