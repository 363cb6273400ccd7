import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageChops, ImageOps
from samples import (
    ASCII,
    DRAWN,
    FIRST,
    GALLERY,
    design,
    pattern,
    quadrants,
    rules,
    same,
    tile_picture,
)

from renderer import Design, DesignError, Floor, Style, Tile, load
from renderer.faces.font import FONTS

cells = st.sampled_from([5, 12, 17, 32])
BLACK_ON_WHITE = {"ink": "black", "ground": "white"}
ARROW = "4\n◢█◣\n█b█\n◥█◤/\n  /●\n"
MAP = """
[tiles.a]
pattern = "◢b\\n/●"
symmetry = "none"
[tiles.b]
pattern = "╭─\\n│◆"
rules = "classic"
colors = { ground = "solid", ink = "ground" }
[floor]
map = '''
a   a:1 .
a:3 b   a:2
'''
"""


@pytest.mark.parametrize("cell", [21, 32])
def test_glyph_sheet(check_image, cell):
    chars = ASCII + DRAWN + "éЖΩ★✦✚❖•↑→↗"
    rows = [line for at in range(0, len(chars), 18) for line in ("", " ".join(chars[at:][:18]))]
    sheet = Tile.whole([f" {row} " for row in rows])
    check_image(tile_picture(sheet, cell), f"glyphs-{cell}")


FLOORS = {
    "first": lambda: pattern().image(),
    "classic": lambda: pattern("(A/\nu╭w\n<│o", rules="classic").image(cell=23),
    "exact": lambda: pattern("R7\nf◢", rules="exact", palette="midnight").image(),
    "pinwheel": lambda: pattern("◢b\n─╮", symmetry="pinwheel", palette="havana").image(),
    "turn": lambda: pattern(ARROW, symmetry="none", lay="turn", grid="4x2").image(cell=20),
    "checker": lambda: pattern("━━\n──", lay="checker", grid="4x3").image(cell=20),
    "random": lambda: pattern("◢", symmetry="none", lay="random", seed=4, grid="9x6").image(),
    "map": lambda: design(MAP).image(),
    "ring": lambda: pattern(ring="5x3").image(cell=14),
    "room": lambda: pattern(room="0.9m x 0.5m", palette="delft").image(cell=16),
    "border": lambda: design(BORDERED).image(cell=20),
}
BORDERED = """
symmetry = "none"
tiles.edge.pattern = "███\\n▼▼▼\\n───"
tiles.corner.pattern = "███\\n█●\\n█ ╭"
tiles.star = { pattern = " ▲\\n◀█", symmetry = "mirror", rules = "classic" }
tiles.plain.pattern = "░"
[floor]
room = "1.3m x 1.1m"
border = { edge = "edge", corner = "corner", fill = "plain" }
"""


@pytest.mark.parametrize("name", FLOORS)
def test_floor(check_image, name):
    check_image(FLOORS[name](), name)


def test_the_regression_check_fails_on_one_swapped_glyph(check_image, request):
    if request.config.getoption("regen_all") or request.config.getoption("force_regen"):
        pytest.skip("would save the wrong picture as the right one")
    right = pattern().floor.tiles[0]
    wrong = Tile.whole([*right.rows[:2], "d    d", *right.rows[3:]])
    check_image(Design(Floor([[right, Tile.whole(right.rows)], [right, right]])).image(), "first")
    with pytest.raises((AssertionError, pytest.fail.Exception)):
        check_image(Design(Floor([[right, wrong], [right, right]])).image(), "first")


def assert_equals_its_flips(picture):
    assert picture.width == picture.height
    assert same(picture, ImageOps.mirror(picture))
    assert same(picture, ImageOps.flip(picture))


@given(quadrants("bdpq/\\ oO0xX+*#=:.-|HI8•✚" + DRAWN), cells)
def test_a_bdpq_tile_equals_its_flips(rows, cell):
    tile = Tile.mirrored(rows)
    assert_equals_its_flips(tile_picture(tile, cell, inks={"/◢": "red", "\\╳": "blue"}))
    assert same(tile_picture(tile, cell), tile_picture(Tile.whole(tile.rows), cell))


@given(quadrants("(){}[]<>/\\^vAVwmWMun o+X*"), cells)
def test_a_classic_tile_equals_its_flips(rows, cell):
    with_symmetric_axes = [row + "o" for row in rows] + ["+" * (len(rows) + 1)]
    assert_equals_its_flips(tile_picture(Tile.mirrored(with_symmetric_axes, "classic"), cell))


@given(quadrants(), cells)
def test_an_exact_tile_equals_its_flips_whatever_it_holds(rows, cell):
    assert_equals_its_flips(tile_picture(Tile.mirrored(rows, "exact"), cell))


@given(quadrants(), rules, cells)
def test_a_pinwheel_equals_its_turns(rows, rules, cell):
    picture = tile_picture(Tile.pinwheel(rows, rules), cell)
    assert same(picture, picture.rotate(90))


@given(quadrants("b/◢╭● ", largest=3), cells)
def test_a_tile_of_another_cell_count_is_symmetric_too(rows, cell):
    floor = Floor([[Tile.mirrored(rows), Tile.whole([" " * 7])]])
    picture = Design(floor, Style(grout_mm=0)).image(cell=cell)
    assert_equals_its_flips(picture.crop((0, 0, 7 * cell, 7 * cell)))


def test_huge_cells_keep_their_shape_and_symmetry():
    tile = Tile.mirrored(["/"])
    picture = tile_picture(tile, 2501, **BLACK_ON_WHITE).convert("L")
    assert_equals_its_flips(picture)
    small = tile_picture(tile, 41, **BLACK_ON_WHITE).convert("L")
    assert ImageChops.difference(picture.reduce(61), small).getextrema()[1] < 40


def test_an_r_stays_an_r():
    assert same(tile_picture(Tile.mirrored(["R"]), 20), tile_picture(Tile.whole(["RR"] * 2), 20))


@pytest.mark.parametrize("cell", [9, 24, 31])
@pytest.mark.parametrize("char", "─━═▀█▓")
def test_bars_have_no_seams(char, cell):
    picture = tile_picture(Tile.whole([char * 3]), cell)
    first_column = picture.crop((0, 0, 1, picture.height))
    assert same(picture, first_column.resize(picture.size, Image.Resampling.NEAREST))


@pytest.mark.parametrize("cell", [9, 24, 31])
@pytest.mark.parametrize("rows", [["\\", " \\", "  \\"], ["◣", "█◣", "██◣"]])
def test_diagonals_have_no_notches(rows, cell):
    """Every stretch along the diagonal is the same, at the joints and between them."""
    picture = tile_picture(Tile.whole(rows), cell, **BLACK_ON_WHITE).convert("L")
    stretches = {picture.crop((at, at, at + 8, at + 8)).tobytes() for at in range(3 * cell - 8)}
    assert len(stretches) == 1
    assert len(set(stretches.pop())) > 2, "the edge is anti-aliased"


@pytest.mark.parametrize("cell", [24, 31])
def test_an_arc_meets_a_line(cell):
    picture = tile_picture(Tile.whole(["╭─"]), cell, **BLACK_ON_WHITE).convert("L")
    for y in range(cell):
        assert picture.getpixel((cell - 1, y)) == pytest.approx(picture.getpixel((cell, y)), abs=30)


def test_grout_is_a_solid_border_and_a_typed_bar_is_a_cell():
    picture = pattern("|", grout_color="red", grout="10mm", **BLACK_ON_WHITE).image(cell=40)
    assert picture.size == (2 * 80 + 3 * 4,) * 2
    colors = {color: count for count, color in picture.getcolors()}
    assert colors[255, 0, 0] == 172**2 - 160**2
    assert picture.getpixel((4 + 20, 4 + 20)) == (0, 0, 0)


def test_grout_is_at_least_one_pixel_unless_it_is_none():
    assert pattern(grout="0.1mm").image(cell=4).size == (51, 51)
    assert pattern(grout="0").image(cell=4).size == (48, 48)


def test_a_big_floor_gets_a_smaller_default_cell(folder):
    pattern(grid="200x3").save("long.png")
    with Image.open("long.png") as picture:
        assert 15_000 < picture.width <= 16_383


def test_the_users_font_is_used():
    assert not same(pattern(font=FONTS / "DejaVuSans.ttf").image(), pattern().image())


def test_a_character_that_the_font_lacks_is_named(refused, folder):
    (folder / "tile.txt").write_text(FIRST.replace("/b", "/ก"), "utf-8")
    line = refused("render", "tile.txt", "-o", "floor.png")
    assert "tile.txt, line 3, column 2: the bundled font lacks 'ก' (U+0E01)" in line
    assert [path.name for path in folder.iterdir()] == ["tile.txt"]


@pytest.mark.parametrize("keep", [0, 100, 20_000])
def test_a_damaged_font_is_refused(folder, keep):
    (folder / "bad.ttf").write_bytes((FONTS / "DejaVuSansMono-Bold.ttf").read_bytes()[:keep])
    with pytest.raises(DesignError, match=r"bad\.ttf"):
        pattern(font="bad.ttf").image()


def test_a_design_shows_itself_in_a_notebook():
    assert load(GALLERY / "bathroom.toml")._repr_png_().startswith(b"\x89PNG")
