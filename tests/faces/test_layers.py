import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import ImageOps, ImageStat
from samples import design, pattern, quadrants, rules, same, tile_picture
from shapely import affinity

from renderer import Design, DesignError, Floor, Layer, Style, Tile
from renderer.faces.coats import coats_of
from renderer.faces.regions import region_of

INKED = {"ink": "white", "ground": "black"}


def inked_cells(*layers, cell=80, **keys):
    """The inked area, in cells."""
    picture = tile_picture(Tile(layers=layers, **keys), cell, **INKED).convert("L")
    return ImageStat.Stat(picture).sum[0] / 255 / cell**2


def block(char, width, height, left=0, top=0):
    return [""] * top + [" " * left + char * width] * height


@pytest.mark.parametrize(
    ("layer", "cells"),
    [
        (Layer(block("◴", 4, 4), stretch=True), math.pi * 16),
        (Layer(block("◴", 2, 4, left=2), stretch=True), math.pi * 8),
        (Layer(block("◢", 1, 3), stretch=True), 4 * 1.5),
        (Layer(block("─", 3, 3), stretch=True), 4 * 3 * 0.125),
        (Layer(block("─", 3, 1), weight=0.5), 4 * 3 * 0.5),
        (Layer(block("◜", 4, 4), stretch=True, weight=0.5), math.pi * (4**2 - 3.5**2)),
        (Layer(["██", "█"], stretch=True), 12),
        (Layer(block("█", 1, 1, left=2), symmetry="kaleidoscope"), 8),
        (Layer(["◥"], symmetry="kaleidoscope"), 4),
        # Two squares of side 4 make a star, with four points that each add (2√2 - 2)².
        (Layer(block("█", 2, 2, 1, 1), spin=8), 16 + 4 * (2 * 2**0.5 - 2) ** 2),
        (Layer(block("█", 2, 2, 1, 1), outline=True, weight=0.5), 4.5**2 - 3.5**2),
        (Layer(block("◴", 3, 3, 1, 1), stretch=True, outline=True, weight=0.2), 2 * math.pi * 0.6),
        (Layer(["██", "  "], outline=True, weight=0.25), 2 * 4 * 0.25),
        (Layer(["██", "██"], outline=True), 0),
    ],
)
def test_the_area_of_each_key(layer, cells):
    assert inked_cells(layer) == pytest.approx(cells, rel=0.015)


def test_a_ring_that_its_weight_closes_has_no_pinhole():
    layer = Layer(["", " ○", "", "", ""], spin=3, weight=1, ink="black")
    picture = tile_picture(Tile(layers=[layer], symmetry="none"), 26)
    assert picture.crop((30, 30, 48, 48)).getcolors() == [(18 * 18, (0, 0, 0))]


def test_an_outline_with_sharp_slivers_is_mirrored_in_its_geometry_too():
    """The PNG is made symmetric in any case; SVG, PDF and stencils take the geometry as it is."""
    layer = Layer(["◣◣", "", "", "", "    ."], stretch=True, outline=True, spin=5, weight=0.3)
    for coat in coats_of(Tile(layers=[layer]), Style()):
        region = region_of(coat.figure)
        for flip in ((-1, 1), (1, -1)):
            assert (region ^ affinity.scale(region, *flip, origin=(0, 0))).area < 0.005


def test_a_stretched_letter_is_the_letter_at_a_larger_size():
    large = tile_picture(Tile.mirrored(block("b", 5, 5), stretch=True), 20)
    assert same(large, tile_picture(Tile.mirrored(["b"]), 100))


def test_on_a_classic_tile_a_stretched_shape_meets_its_image_at_the_axis():
    disc = Layer(block("◴", 4, 4), stretch=True)
    assert inked_cells(disc, rules="classic") == pytest.approx(math.pi * 3.5**2, rel=0.01)


def test_spin_turns_clockwise_and_is_cut_off_at_the_edge():
    spot = Layer(block("█", 1, 1, left=4) + [""] * 8, symmetry="none", spin=3)
    picture = tile_picture(Tile(layers=[spot]), 20, **INKED)
    for degrees, level in ((0, 255), (120, 255), (240, 255), (60, 0), (180, 0)):
        x, y = 80 * math.sin(math.radians(degrees)), -80 * math.cos(math.radians(degrees))
        assert picture.getpixel((90 + round(x), 90 + round(y)))[0] == level
    assert inked_cells(Layer(["█"], spin=8)) == 4


def test_shapes_that_abut_leave_no_crack_when_spun():
    petals = Layer(["", "   ◴", "   ◥", "   ◥"], stretch=True, spin=10)
    picture = tile_picture(Tile(layers=[petals]), 30, **INKED)
    assert picture.crop((70, 70, 170, 170)).getcolors() == [(100**2, (255, 255, 255))]


def test_later_layers_cover_earlier_ones_and_blanks_show_through():
    tile = Tile.whole(
        ["██", "█"], ink="red", layers=[Layer(["█"], ink="blue"), Layer(["", "▒"], ink="white")]
    )
    picture = tile_picture(tile, 4, ground="black")
    corners = [picture.getpixel(at) for at in ((0, 0), (7, 0), (0, 7), (7, 7))]
    assert corners == [(0, 0, 255), (255, 0, 0), (255, 128, 128), (0, 0, 0)]


def test_text_shows_the_topmost_character_unspun():
    layers = [Layer(["◢ ◴"], symmetry="kaleidoscope", spin=5), Layer(["", " x"], symmetry="none")]
    assert Tile.mirrored(["bb"], layers=layers).rows == (
        "◢b◴◷d◣",
        " x    ",
        "◴    ◷",
        "◵    ◶",
        "      ",
        "◥p◵◶q◤",
    )


def test_a_pattern_file_can_be_a_kaleidoscope():
    assert str(pattern("  ▲", symmetry="kaleidoscope", grid="1x1", grout="0")).split("\n")[:3] == [
        "  ▲▲  ",
        "      ",
        "◀    ▶",
    ]


@st.composite
def layers(draw, symmetries, spins):
    stretch, width, height = draw(st.booleans()), draw(st.integers(1, 3)), draw(st.integers(1, 3))
    chars = "b/◢◴◜●○█▀▒╭┼o•⡇🬓"
    stretched = block(
        draw(st.sampled_from(chars)), width, height, *draw(st.tuples(*[st.integers(0, 2)] * 2))
    )
    return Layer(
        stretched if stretch else draw(quadrants(chars + "  ", largest=3)),
        stretch=stretch,
        symmetry=draw(st.sampled_from(symmetries)),
        spin=draw(st.sampled_from(spins)),
        outline=draw(st.booleans()),
        weight=draw(st.sampled_from([0.125, 0.3, 0.9])),
        ink=draw(st.sampled_from([None, "red"])),
    )


@given(
    st.lists(layers(["mirror", "kaleidoscope"], [1, 1, 3, 8]), min_size=1, max_size=3),
    st.sampled_from([5, 16, 23]),
)
def test_a_layered_tile_equals_its_flips(stack, cell):
    picture = tile_picture(Tile(layers=stack), cell)
    assert same(picture, ImageOps.mirror(picture))
    assert same(picture, ImageOps.flip(picture))


@settings(max_examples=25)
@given(
    st.lists(layers(["pinwheel"], [1, 3, 8]) | layers(["none"], [4, 12]), min_size=1, max_size=2),
    rules,
)
def test_a_spun_or_pinwheel_tile_equals_its_turns(stack, rules):
    picture = tile_picture(Tile(rules=rules, layers=stack), 13)
    assert same(picture, picture.rotate(90))


KEYS = {
    "layers": [Layer(["◶█", "█◴"]), Layer(["", " ◢"], ink="accent"), Layer(["b"])],
    "stretch": [Layer(["◶◶bbb", "◶◶bbb", "//bbb", "//╭╭◢", "//╭╭◢"], stretch=True)],
    "kaleidoscope": [
        Layer(["◤b◴◴", "  ◴◴", "   ◥", "   ◥"], stretch=True, symmetry="kaleidoscope")
    ],
    "spin": [Layer(["   b", "   ◴", "   ◥", "   ◥"], stretch=True, spin=10)],
    "outline": [Layer(["◶◶  ", "◶◶ ◢", "  ◴◴", " ◢◴◴"], stretch=True, outline=True)],
    "weight": [Layer(["○╭─┬", "╔╝/│", "◇/□┆", "━╸◜─"], weight=0.22)],
}


@pytest.mark.parametrize("key", KEYS)
def test_the_picture_of_each_key(check_image, key):
    tile = Tile(layers=KEYS[key])
    check_image(tile_picture(tile, 240 // tile.side), key)


def test_matching_sees_layers():
    """A quarter ring joins two sides at their middles, and so does an outlined quarter disc."""
    text = """
    symmetry = "none"
    floor = { grid = "6x6", lay = "match" }
    size.grout = 0
    tiles.line = { pattern = "││\\n││", stretch = true, weight = 0.5, colors.ink = "red" }
    tiles.bend.layers = [
      { pattern = "██\\n██", ink = "ground" },
      { pattern = "◶", outline = true, weight = 0.5, ink = "red" },
    ]
    """
    laid = design(text)
    assert set(laid.estimate().tiles) == {"line", "bend"}
    picture = laid.image(cell=10)
    for image in (picture, picture.rotate(90)):
        for at in range(20, 120, 20):
            assert all(
                image.getpixel((x, at - 1)) == image.getpixel((x, at)) for x in range(10, 120, 20)
            )


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        (
            "stretch = true\npattern = '''\n◴◴\n◴\n'''",
            "layers[1], line 5, column 2: this run of '◴'",
        ),
        ("stretch = true\npattern = '''\n b\nbb\n'''", "line 5, column 1: this run of 'b' is no"),
        ("stretch = true\ndraw = '''\ncanvas 2 2 b\nfill 1 1 1 1 x\n'''", "line 4: this run"),
        ("pattern = 'b'\nspin = 2.5", "layers[1].spin: expected a whole number"),
        ("pattern = 'b'\nweight = nan", "layers[1].weight: 'nan' is outside"),
        ("pattern = 'b'\nstretch = 'yes'", "expected true or false"),
        ("pattern = 'b'\nspn = 4", "did you mean 'spin'?"),
        ("pattern = 'b'\ncolors.ink = 'red'", "a layer takes ink or inks"),
        ("ink = 'red'", "layers[1]: needs a pattern"),
        ("pattern = 'b'\n[tiles.a]\nstretch = true", "tiles.a.stretch: applies to a tile's own"),
    ],
)
def test_errors(keys, message):
    with pytest.raises(DesignError) as error:
        design(f"[[tiles.a.layers]]\n{keys}")
    assert message in str(error.value)


def test_a_heavy_outline_round_many_shapes_covers_the_tile():
    tile = Tile(layers=[Layer(["@" * 6] * 6, outline=True, weight=4, ink="red")])
    picture = Design(Floor([[tile]]), Style(grout_mm=0)).image(cell=4)
    assert picture.getcolors() == [(48 * 48, (255, 0, 0))]
