"""Orders for oblongs, hexagons and floors of several sizes."""

import cmath
import math
from collections import defaultdict
from itertools import combinations

import pytest
import shapely
from samples import design, pattern
from shapely import Polygon

HOPSCOTCH = """
floor = { bond = "hopscotch", room = "3m x 2m" }
tiles.large = { pattern = " ", size = "400mm" }
tiles.small = { pattern = " ", size = "100mm" }
"""
OBLONG = shapely.box(0, 0, 400, 200)
EDGE = 200 / math.sqrt(3)
HEXAGON = Polygon(
    [(100, 0), (200, EDGE / 2), (200, 1.5 * EDGE), (100, 2 * EDGE), (0, 1.5 * EDGE), (0, EDGE / 2)]
)
CROOKED = "right 1.9m, down 90cm, down-left 70cm x 50cm, left 1.2m"
FLOORS = [
    ({"tile_size": "40x20cm"}, OBLONG),
    ({"tile_size": "40x20cm", "bond": "brick", "angle": 20}, OBLONG),
    ({"tile_size": "40x20cm", "bond": "herringbone", "angle": 45}, OBLONG),
    ({"shape": "hexagon"}, HEXAGON),
    ({"shape": "hexagon", "angle": 10}, HEXAGON),
]


def points(ring):
    return [complex(*point) for point in ring]


@pytest.mark.parametrize("ink", [" ", "b"])
@pytest.mark.parametrize(("options", "tile"), FLOORS)
def test_pieces_fit_their_tiles_with_factory_edges_at_the_joints(options, tile, ink):
    found = pattern(ink, room=CROOKED, **options).estimate().as_dict(pieces=True)
    outlines = [Polygon(piece["outline"][0]) for piece in found["pieces"]]
    walls = shapely.union_all(shapely.buffer(outlines, 3)).exterior
    bought = defaultdict(list)
    for piece in found["pieces"]:
        on_tile = Polygon(piece["on_tile"][0])
        assert tile.buffer(0.01).contains(on_tile)
        bought[piece["from"]].append(on_tile)
        here = points(piece["outline"][0])
        there = points(piece["on_tile"][0])
        for index in range(len(here)):
            laid = (here[index - 1] + here[index]) / 2
            cut = (there[index - 1] + there[index]) / 2
            if walls.distance(shapely.Point(laid.real, laid.imag)) > 12:
                assert tile.exterior.distance(shapely.Point(cut.real, cut.imag)) < 0.01
    for pieces in bought.values():
        assert all(one.distance(other) > 1.99 for one, other in combinations(pieces, 2))
    assert len(bought) == found["tiles"]["field"]["used"] < len(outlines)


@pytest.mark.parametrize(
    ("ink", "options", "step"),
    [
        (" ", {"shape": "hexagon"}, 60),
        ("bb\nb", {"shape": "hexagon"}, 180),
        ("bb\nb", {"shape": "hexagon", "symmetry": "none"}, 360),
        (" ", {"tile_size": "40x20cm"}, 180),
        ("bb\nb", {"tile_size": "40x20cm", "symmetry": "none"}, 360),
    ],
)
def test_a_piece_turns_only_as_its_shape_and_artwork_allow(ink, options, step):
    found = set()
    for piece in pattern(ink, room=CROOKED, **options).estimate().as_dict(pieces=True)["pieces"]:
        here = points(piece["outline"][0])
        there = points(piece["on_tile"][0])
        turn = (here[2] - here[0]) / (there[2] - there[0])
        found.add(round(math.degrees(cmath.phase(turn))) % 360)
    assert math.gcd(360, *found) == step


def test_the_ends_of_two_rows_come_from_one_oblong():
    """Between 6 mm gaps, a row is 600 + 3 + 250, and two rows are 300 + 3 + 300."""
    order = pattern(" ", room="865mm x 615mm", tile_size="60x30cm", start="top left").estimate()
    assert order.cuts == [("field", 250, 300, 2, "rectangle")]
    assert order.tiles["field"].used == 3
    assert dict(order.facts())["Tile"] == "600 mm × 300 mm"


def test_a_cut_from_an_oblong_is_measured_as_the_tile_was_drawn():
    cuts = pattern(room="2m x 1.5m", tile_size="40x10cm", bond="herringbone").estimate().cuts
    assert max(cut.width for cut in cuts) == 400
    assert max(cut.height for cut in cuts) == 100


def test_a_hexagon_is_measured_along_its_cut():
    """A cut through both flats is 200 mm long. One beside a flat grows by 2 tan 30° with depth."""
    order = pattern(" ", room="2m x 1.5m", shape="hexagon").estimate()
    assert dict(order.facts())["Tile"] == "200 mm hexagon"
    widest = {cut.shape: cut for cut in sorted(order.cuts, key=lambda cut: cut.width)}
    assert widest["pentagon"].width == 200
    strip = widest["trapezoid"]
    assert strip.width == pytest.approx(EDGE + 2 * strip.height / math.sqrt(3), abs=0.2)


@pytest.mark.parametrize(
    ("options", "kg"),
    [({"tile_size": "60x30cm"}, 1.44), ({"shape": "hexagon"}, 2.88)],
)
def test_grout_follows_the_shape(options, kg):
    """6 m² x 3 x 10 x 1.6 is 288, times 1800 / 360000 for the oblong and 1 / 100 for hexagons."""
    assert pattern(room="3m x 2m", **options).estimate().as_dict()["materials"]["grout_kg"] == kg


def test_grout_follows_the_mix_of_sizes():
    found = design(HOPSCOTCH).estimate().as_dict(pieces=True)
    covered = defaultdict(float)
    for piece in found["pieces"]:
        covered[piece["tile"]] += Polygon(piece["outline"][0]).area
    joints = (covered["large"] / 200 + covered["small"] / 50) / sum(covered.values())
    assert found["materials"]["grout_kg"] == pytest.approx(288 * joints, abs=0.001)


def test_tiles_that_differ_have_their_sizes_given(bdpq, folder):
    order = design(HOPSCOTCH).estimate()
    assert dict(order.facts())["Tile"] == "2 sizes"
    sizes = {row[0]: row[1] for row in order.order_table()}
    assert sizes == {"Tile": "Size", "large": "400 mm", "small": "100 mm", "Total": ""}
    assert order.as_dict()["tiles"]["small"]["width_mm"] == 100

    (folder / "hopscotch.toml").write_text(HOPSCOTCH, "utf-8")
    heading, *rows = bdpq("estimate", "hopscotch.toml", "--csv").stdout.splitlines()
    assert heading.endswith("cut_shape,tile_width_mm,tile_height_mm,tile_shape")
    assert {row.split(",")[-2] for row in rows} == {"400.0", "100.0"}


@pytest.mark.parametrize(
    ("size", "offset", "is_noted"),
    [
        ("60x30cm", "1/2", True),
        ("60x30cm", "1/3", False),
        ("60x30cm", "2/3", False),
        ("15in", "1/2", False),
        ("16in", "1/2", True),
    ],
)
def test_long_tiles_should_be_offset_by_a_third_at_most(size, offset, is_noted):
    notes = pattern(room="3m x 2m", tile_size=size, bond="brick", offset=offset).estimate().notes
    assert any("at most a third" in note for note in notes) == is_noted


def test_widened_joints_are_noted():
    """Two 200 mm tiles and a joint are 3 mm more than one of 400."""
    laid = pattern(room="2m x 2m", tile_size="40x20cm", bond="basket")
    assert laid.plan.notes
    assert laid.estimate().notes == list(laid.plan.notes)
