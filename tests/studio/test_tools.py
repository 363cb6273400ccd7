"""The studio's tools act on what is seen, and its colourways lose nothing."""

from pathlib import Path

import pytest
from msgspec import structs
from playwright.sync_api import expect
from samples import GALLERY

from renderer import DesignError, loads
from renderer.studio.editing import edited
from renderer.studio.protocol import (
    Colorway,
    Erase,
    Layers,
    Paint,
    Pick,
    Request,
    Revision,
    SetLayer,
    Stretch,
)
from studio.test_studio import after, rows
from studio.user import User

VEDADO = (GALLERY / "vedado.toml").read_text("utf-8")
LEFT_PETAL = (5.5, 15.7)  # of the outer ones, the third layer, which is typed pointing up


def layer(*lines, keys=""):
    pattern = "".join(line + "\n" for line in lines)
    return f"[[tiles.a.layers]]\n{keys}\npattern = '''\n{pattern}'''\n"


def patterns(text):
    [tile] = loads(text).tiles.values()
    return [list(each.pattern) for each in tile.stack]


DISC = layer("◴◴◴", "◴◴◴", "◴◴◴", keys="stretch = true")


@pytest.mark.parametrize(
    ("point", "hidden", "expected"),
    [(LEFT_PETAL, [], 2), (LEFT_PETAL, [2], 0), ((16, 15.8), [], 6), ((31, 29.5), [], 8)],
)
def test_pick_up_chooses_the_layer_that_shows(point, hidden, expected):
    assert edited(Request(VEDADO, layer=4, hidden=hidden, edit=Pick(point))).layer == expected


def test_the_bare_corner_of_a_shapes_box_shows_the_layer_beneath():
    text = layer("███", "███", "███") + DISC
    assert patterns(after(text, Erase([(5.8, 5.8)])))[0] == [" ██", "███", "███"]
    assert patterns(after(text, Erase([(4, 4)]))) == [["███"] * 3, ["   "] * 3]


def test_a_stroke_of_the_eraser_does_not_dig():
    text = layer("█") + layer("█")
    rub = Erase([(0.5, 0.5)], Revision(text))
    assert patterns(after(text, rub, rub)) == [["█"], [" "]]


@pytest.mark.parametrize("cell", [(1, 0), (0, 1), (4, 5), (5, 1)])
def test_a_kaleidoscope_is_painted_over_and_erased_from_either_side(cell):
    x, y = cell
    text = layer("size 3", " ●", keys="symmetry = 'kaleidoscope'")
    painted = after(text, Paint("◥", [cell]))
    assert rows(painted)[y][x] == "◥"
    assert "●" not in painted
    for each in (text, painted):
        assert patterns(after(each, Erase([(x + 0.6, y + 0.4)]))) == [["   "] * 3]


@pytest.mark.parametrize("edit", [Stretch("◴", (2, 2), (2, 2)), Paint("◴", [(2, 2)])])
def test_a_shape_inside_a_stretched_one_gets_its_own_layer(edit):
    assert patterns(after(DISC, edit)) == [["◴◴◴"] * 3, ["   ", "   ", "  ◴"]]


def test_a_hidden_layer_takes_no_paint_and_stays_hidden():
    with pytest.raises(DesignError, match="layer 1 is hidden"):
        after(DISC, Paint("b", [(0, 0)]), hidden=[0])
    assert edited(Request(DISC * 2, hidden=[1], edit=Paint("b", [(0, 0)]))).hidden == [2]


@pytest.mark.parametrize("typed", [("b   ", "", "", ""), ("", "", "", "   q")])
def test_a_change_of_symmetry_keeps_the_grid_and_the_other_layers(typed):
    text = layer(*typed, keys="symmetry = 'none'") + layer("", " ◴")
    mirrored = after(text, SetLayer("symmetry", "mirror"))
    assert rows(mirrored) == ["b  d", " ◴◷ ", " ◵◶ ", "p  q"]
    assert rows(after(mirrored, SetLayer("symmetry", "none"))) == rows(mirrored)


def test_comments_follow_a_pattern_into_the_layers():
    own = "# the bud\npattern = '''\nb\n'''  # small\n"
    text = f"[tiles.a]\n{own}"
    assert f"[[tiles.a.layers]]\n{own}" in after(text, SetLayer("spin", 3))


@pytest.mark.parametrize("path", sorted(GALLERY.glob("*.toml")), ids=lambda path: path.stem)
def test_coming_back_from_a_colourway_restores_every_colour(path):
    text = path.read_text("utf-8")
    design = loads(text)
    home = design.style.palette
    tried = after(text, Colorway("sage" if home == "delft" else "delft"))
    back = Colorway(home, Revision(text))
    assert loads(tried).style.palette != home
    assert after(tried, back) == text
    restored = loads(after(tried + "# edited since\n", back))
    assert (restored.style, restored.tiles) == (design.style, design.tiles)


def test_colours_come_back_to_layers_that_were_moved_meanwhile():
    request = Request(VEDADO, layer=2)
    for edit in (Colorway("delft"), Layers("up"), Colorway("havana", Revision(VEDADO))):
        request = edited(structs.replace(request, edit=edit))
    assert request.text == after(VEDADO, Layers("up"), layer=2)


def open_in(studio, new_page, text):
    Path("a.toml").write_text(text, "utf-8")
    return User(new_page(), studio("a.toml"))


def test_colourways_and_a_spun_petal_in_the_browser(studio, new_page):
    user = open_in(studio, new_page, VEDADO)
    user.press("delft", "sage", "havana")
    assert user.source == VEDADO
    user.choose("Pick up")
    user.drag((5, 15))
    expect(user.page.get_by_role("radio", name="Layer 3", exact=True)).to_be_checked()
    user.choose("Layer 1", "Erase")
    user.drag((5, 15), (6, 15))
    before, erased = patterns(VEDADO), patterns(user.source)
    assert [index for index in range(10) if erased[index] != before[index]] == [2]
    user.press("Undo")
    assert user.source == VEDADO


def test_ink_spans_and_cropping_in_the_browser(studio, new_page):
    user = open_in(studio, new_page, "[tiles.a]\npattern = '''\nsize 3\n'''\n")
    user.choose("b")
    expect(user.field("Ink: letter")).to_have_attribute("aria-pressed", "true")
    user.drag((2, 0), (0, 0))
    user.choose("Erase")
    user.page.focus("#canvas")
    for key in ("Shift+ArrowRight", "Enter"):
        user.page.keyboard.press(key)
    assert user.tile.rows[0] == "  bd  "
    user.choose("Paint")
    user.page.focus("#canvas")
    for key in ("Shift+ArrowDown", "Escape", "Enter"):
        user.page.keyboard.press(key)
    assert patterns(user.source) == [["  b", " b ", "   "]]
    user.press("Fewer cells")
    user.sees("#notice", "cut off")
