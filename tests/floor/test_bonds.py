"""Shapes and bonds, held to figures that are worked out by hand."""

import math
from collections import Counter

import pytest
import shapely
from samples import design, pattern

from renderer import Design, DesignError, Layout, Style, Tile, loads
from renderer.art.outline import bounds
from renderer.floor.field import Field
from renderer.floor.fitting import Fitting
from renderer.floor.laying import bond_for
from renderer.floor.plan import GridPlan
from renderer.floor.repeat import repeat_of

ROOM = "2.4m x 1.8m"
FOUR = """
tiles.a = { pattern = "a", size = "%s" }
tiles.b = { pattern = "b", size = "%s" }
tiles.c = { pattern = "c", size = "%s" }
tiles.d = { pattern = "d", size = "%s" }
floor.bond = "versailles"
"""
VERSAILLES = FOUR % ("200mm", "403 x 200mm", "403mm", "403 x 606mm")
HOPSCOTCH = 'tiles = { a.pattern = "a", b = { pattern = "b", size = "100mm" } }\n'
HOPSCOTCH += 'floor.bond = "hopscotch"\n'


def boxes(laid):
    """Left, top, right and bottom of each whole tile."""
    listed = laid.estimate().as_dict(pieces=True)["pieces"]
    whole = (shapely.Polygon(each["outline"][0]) for each in listed if not each["label"])
    return [tuple(round(edge, 2) for edge in tile.bounds) for tile in whole]


@pytest.mark.parametrize(
    ("text", "size", "rows"),
    [
        ("b", "60x30cm", ["b  d", "p  q"]),
        ("b", "30x60cm", ["bd", "  ", "  ", "pq"]),
        ("bb", "60x30cm", ["bbdd", "ppqq"]),
        ("size 3x1\n b", "60x30cm", [" b  d ", " p  q "]),
        ("b\n/", "30x20cm", ["b    d", "/    \\", "\\    /", "p    q"]),
    ],
)
def test_an_oblong_has_the_smallest_grid_of_its_proportions(text, size, rows):
    laid = pattern(text, tile_size=size, grid="1x1", grout="0")
    assert str(laid).split("\n") == rows
    assert str(loads(laid.dumps())) == str(laid)


def test_a_hexagons_text_is_cut_off_at_its_edge():
    laid = pattern("███\n███\n███", shape="hexagon", grid="1x1", grout="0")
    assert str(laid).split("\n") == ["  ██  ", *["██████"] * 4, "  ██  "]


def test_oblongs_in_straight_rows():
    """Across, four tiles and three joints are 21 mm too long; down, six and five are 27."""
    found = pattern(tile_size="60x30cm", room=ROOM).estimate().as_dict()
    assert (found["columns"], found["rows"]) == (4, 6)
    assert (found["cut_width_mm"], found["cut_height_mm"]) == (589.5, 286.5)


@pytest.mark.parametrize("offset", ["1/3", "33%", "0,33", "⅓", 1 / 3, "third"])
def test_each_row_of_brick_is_its_offset_further_on(offset):
    laid = pattern(tile_size="60x30cm", room=ROOM, bond="brick", offset=offset, start="top left")
    lefts = {top: left % 603 for left, top, _, _ in boxes(laid)}
    assert list(lefts.values()) == pytest.approx([6, 207, 408, 6, 207])


def test_diagonal_is_straight_at_45_degrees():
    assert boxes(pattern(room=ROOM, angle=45)) == boxes(pattern(room=ROOM, bond="diagonal"))


def test_herringbone_steps_down_by_one_width():
    laid = pattern(tile_size="60x20cm", room=ROOM, bond="herringbone", start="top left")
    lying = [
        (6 + 203 * step, 6 + 203 * step, 606 + 203 * step, 206 + 203 * step) for step in (0, 1)
    ]
    standing = (812, 6 + 203 - 400, 1012, 6 + 203 + 200)
    assert set(lying) <= set(boxes(laid))
    assert (1015, standing[1] + 203, 1215, standing[3] + 203) in boxes(laid)


def test_basket_blocks_alternate_and_say_when_joints_are_widened():
    exact = pattern(tile_size="203x100mm", grid="2x4", bond="basket")
    first = [(3, 3, 206, 103), (3, 106, 206, 206), (209, 3, 309, 206), (312, 3, 412, 206)]
    assert set(first) <= set(boxes(exact))
    assert exact.estimate().notes == []
    # Two strips and two joints are 206 mm, so an end has 1.5 mm more than its joint.
    [note] = pattern(tile_size="200x100mm", room=ROOM, bond="basket").estimate().notes
    assert "widened, to 4.5 mm" in note


def test_hexagons_lie_as_a_honeycomb():
    laid = pattern(shape="hexagon", grid="3x2")
    height = 400 / math.sqrt(3)
    lefts = [left for left, _, _, _ in boxes(laid)]
    assert lefts == [3, 206, 409, 104.5, 307.5, 510.5]
    first, *_, last = boxes(laid)
    assert first[3] - first[1] == pytest.approx(height, abs=0.02)
    assert last[1] - first[1] == pytest.approx(203 * math.sqrt(3) / 2, abs=0.02)


def test_a_versailles_repeat_has_its_twelve_tiles():
    laid = design(VERSAILLES)
    repeat = repeat_of(laid.layout, laid.style, None)
    assert repeat.size == (6 * 203, 6 * 203)
    inside = [
        piece.tile.name
        for piece in repeat.pieces()
        if 0.1 <= piece.centre.real < 1218.1 and 0.1 <= piece.centre.imag < 1218.1
    ]
    assert Counter(inside) == {"a": 4, "b": 2, "c": 4, "d": 2}


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (VERSAILLES, {"lay": "random"}),
        (HOPSCOTCH, {"lay": "turn"}),
        ("", {"tile_size": "60x30cm", "bond": "herringbone"}),
        ("", {"tile_size": "60x10cm", "bond": "herringbone", "angle": 45, "lay": "turn"}),
        ("", {"tile_size": "203x100mm", "bond": "basket", "lay": "checker"}),
        ("", {"tile_size": "60x30cm", "bond": "brick", "offset": "1/3", "angle": 90}),
        ("", {"shape": "hexagon", "lay": "turn"}),
        ("", {"shape": "hexagon", "lay": "random", "angle": 30}),
    ],
)
def test_a_repeat_meets_its_own_copies(text, options):
    laid = design(text or 'tiles.a.pattern = "b"', **options)
    repeat = repeat_of(laid.layout, laid.style, None)
    size = complex(*repeat.size)
    pieces = list(repeat.pieces())
    page = shapely.box(0, 0, size.real, size.imag)
    tiles = shapely.union_all(
        [shapely.Polygon([(z.real, z.imag) for z in p.whole]) for p in pieces]
    )
    assert (page - tiles).buffer(-5).is_empty
    copies = [
        (piece, other)
        for piece in pieces
        for other in pieces
        for shift in (size.real, 1j * size.imag)
        if abs(piece.centre + shift - other.centre) < 0.001
    ]
    assert len(copies) >= 2
    assert all((a.tile, a.angle % 360) == (b.tile, b.angle % 360) for a, b in copies)


@pytest.mark.parametrize(
    ("options", "angles"),
    [
        ({"tile_size": "60x30cm"}, {0, 180}),
        ({"tile_size": "60x30cm", "bond": "herringbone"}, {0, 90, 180, 270}),
        ({"shape": "hexagon"}, {0, 60, 120, 180, 240, 300}),
    ],
)
def test_a_lay_keeps_a_tile_in_its_slot(options, angles):
    laid = pattern(room="4m x 4m", lay="random", **options)
    assert {piece.angle for piece in laid.plan.pieces()} == angles


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("", {"bond": "herringbone"}, "403 mm × 200 mm would fit"),
        ("", {"bond": "basket", "tile_size": "25x10cm"}, "203 mm × 100 mm would fit"),
        ("", {"bond": "hopscotch"}, "sizes 200 mm and 98.5 mm"),
        ("", {"bond": "versailles"}, "200 mm, 200 mm × 403 mm, 403 mm and 403 mm × 606 mm would"),
        (FOUR % ("20cm", "20x40cm", "40cm", "40x60cm"), {}, "403 mm × 606 mm would fit"),
        (HOPSCOTCH, {"bond": "brick"}, "'a' is 200 mm and 'b' is 100 mm"),
        ("", {"shape": "hexagon", "bond": "brick"}, "only as a honeycomb"),
        ("", {"shape": "hexagon", "tile_size": "60x30cm"}, "one length, across its flats"),
        ("", {"shape": "hexagon", "symmetry": "pinwheel"}, "pinwheel needs a square"),
        ("", {"tile_size": "60x30cm", "symmetry": "kaleidoscope"}, "is an oblong"),
        ("", {"tile_size": "60x30cm", "lay": "match"}, "only squares can be matched"),
        ("", {"offset": "1/3"}, "applies only where the bond is brick"),
        ("", {"bond": "brick", "offset": "3"}, "is not a part of a tile"),
        ("", {"angle": "steep"}, "is not an angle"),
        ('tiles.a.pattern = "b"\nfloor.map = "a a:1"', {"tile_size": "2x1m"}, "turn it by 180"),
    ],
)
def test_what_cannot_be_laid_says_what_would(text, options, message):
    with pytest.raises(DesignError) as error:
        design(text or 'tiles.a.pattern = "b"', **options)
    assert message in str(error.value)


HALF = 'tiles.f.pattern = " "\ntiles.e = { pattern = "▀", size = "200 x 100mm" }\n'


def test_a_half_tile_border_round_a_grid():
    corner = 'tiles.c = { pattern = "o", size = "%s" }\n'
    floor = 'floor = { grid = "5x4", border = { edge = "e", corner = "c" } }'
    laid = design(HALF + corner % "100mm" + floor)
    assert laid.plan.size == (3 * 203 + 2 * 103 + 3, 2 * 203 + 2 * 103 + 3)
    orders = laid.estimate().tiles
    assert {name: order[:2] for name, order in orders.items()} == {
        "e": (10, 0),
        "f": (6, 0),
        "c": (4, 0),
    }
    with pytest.raises(DesignError, match="give it the size 100 mm"):
        design(HALF + corner % "200mm" + floor)


def test_a_half_tile_is_cut_on_each_side_of_an_inside_corner():
    room = "right 2.7m, down 1.5m, left 1m, down 0.8m, left 1.7m"
    corner = 'tiles.c = { pattern = "o", size = "100mm" }\n'
    border = 'field = "f"\nborder = { edge = "e", corner = "c", inner_corner = "c", fill = "f" }'
    estimate = design(f'{HALF}{corner}[floor]\nroom = "{room}"\n{border}').estimate()
    assert estimate.tiles["c"][:2] == (6, 0)
    cuts = [cut for cut in estimate.cuts if cut.tile == "e"]
    assert sum(cut.pieces for cut in cuts) == 2
    assert {tuple(sorted(cut[1:3])) for cut in cuts} == {(97, 100)}


@pytest.mark.parametrize(
    ("options", "least"),
    [
        ({"tile_size": "60x30cm", "bond": "herringbone"}, 100),
        ({"tile_size": "60x20cm", "bond": "brick", "offset": "1/3"}, 90),
        ({"tile_size": "203x100mm", "bond": "basket"}, 45),
        ({"shape": "hexagon"}, 40),
    ],
)
@pytest.mark.parametrize("room", ["2.4m x 1.8m", "3m x 2m", "8ft x 5ft"])
def test_auto_avoids_slivers(room, options, least):
    listed = pattern(room=room, **options).estimate().as_dict(pieces=True)["pieces"]
    assert not any(
        shapely.Polygon(each["outline"][0]).buffer(-least / 2).is_empty for each in listed
    )


def test_every_new_key_has_its_argument_and_is_written_back():
    strip = Tile(["b"], name="strip", size="60x20cm", pattern_size=(3, 1))
    layout = Layout(strip, room=ROOM, bond="brick", offset="1/4", angle=30)
    for laid in (Design(layout), Design(Layout(Tile(["b"])), Style(shape="hexagon", tile_mm=150))):
        assert loads(laid.dumps()).recipe == laid.recipe
    assert Design(Layout(Tile(["b"])), Style(tile_mm=(600, 300))).plan.size == (1209, 609)


@pytest.mark.parametrize("size", ["200mm", "60x30cm", "6in x 12in"])
@pytest.mark.parametrize("room", ["2.4m x 1.8m", "825mm x 1m", "8ft x 5ft"])
def test_the_fast_path_lays_what_the_general_engine_does(room, size):
    laid = pattern(room=room, tile_size=size, lay="checker")
    layout, style = laid.layout, laid.style
    general = Fitting(layout, style, Field(layout, None), bond_for(layout, style)).plan()
    assert isinstance(laid.plan, GridPlan)
    assert general.floor == laid.floor
    for fast, slow in zip(laid.plan.pieces(), general.pieces(), strict=True):
        assert bounds(fast.rings()[0]) == pytest.approx(bounds(slow.rings()[0]), abs=0.001)
