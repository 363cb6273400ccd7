import csv
import json
from fractions import Fraction
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import FIRST, GALLERY, design, pattern

from renderer import Design, DesignError, Floor, Style, Tile, load
from renderer.floor.grid import Axis


def test_the_worked_example(bdpq):
    result = bdpq("estimate", "--room", "2.4mx1.8m", "--per-box", 12, "--json", stdin=FIRST)
    found = json.loads(result.stdout)
    assert (found["columns"], found["rows"], found["area_m2"]) == (12, 9, 4.32)
    assert (found["cut_width_mm"], found["cut_height_mm"]) == (177.5, 182)
    assert found["tiles"] == {
        "field": {"whole": 70, "cut": 38, "buy": 119, "boxes": 10, "used": 108}
    }
    assert [tuple(cut.values())[1:] for cut in found["cuts"]] == [
        (200, 182, 20),
        (177.5, 200, 14),
        (177.5, 182, 4),
    ]


@given(st.integers(30, 9000), st.integers(20, 900), st.integers(0, 20), st.integers(0, 12))
def test_pieces_grout_and_gaps_add_up_to_the_room(length, tile, half_grout, gap):
    style = Style(tile_mm=tile, grout_mm=half_grout / 2)
    axis = Axis.between_walls(Fraction(length), style.tile_size[0], style.grout, Fraction(gap))
    spans = axis.spans()
    pieces = [span.stop - span.start for span in spans]
    assert gap - min(2, gap / 2) <= axis.margin <= gap
    gap = axis.margin
    assert sum(pieces) + (len(pieces) - 1) * style.grout + 2 * gap == length == axis.length
    assert (spans[0].start, spans[-1].stop) == (gap, length - gap)
    assert all(after.start - before.stop == style.grout for before, after in pairwise(spans))
    assert pieces == pieces[::-1]
    assert max(pieces) <= tile
    assert min(pieces) >= min(length - 2 * gap, (tile - style.grout) / 2)


@given(st.integers(-300, 1500), st.integers(1, 700), st.integers(0, 100))
def test_a_window_holds_just_the_pieces_that_reach_it(low, width, gap):
    axis = Axis.between_walls(*map(Fraction, (1300, 30, 3, gap)))
    reaching = [span for span in axis.spans() if span.bed_stop > low > span.bed_start - width]
    assert axis.spans((low, low + width)) == reaching


def test_a_room_that_fits_exactly_has_no_cuts():
    found = pattern(room="1024mm x 1m").estimate().as_dict()
    assert (found["columns"], found["cut_width_mm"], found["cut_height_mm"]) == (5, None, 188)


def test_a_room_smaller_than_a_tile_is_one_piece():
    room = pattern(room="15cm x 10cm")
    assert room.estimate().cuts == [("field", 138, 88, 1, "rectangle")]
    assert room.image().size == (144, 96)


def test_waste_is_exact():
    """In floating point, 100 * 1.1 is a little over 110."""
    assert pattern(grid="10x10").estimate().tiles["field"].buy == 110
    assert pattern(grid="10x10").estimate(waste=7).tiles["field"].buy == 107
    assert pattern(grid="10x10").estimate(waste="0,5%").tiles["field"].buy == 101


def test_border_tiles_are_never_cut():
    assert load(GALLERY / "bathroom.toml").estimate().tiles == {
        "plain": (0, 38, 42, None, 38, None),
        "corner": (4, 0, 5, None, 4, None),
        "edge": (26, 0, 29, None, 26, None),
        "star": (40, 0, 44, None, 40, None),
    }


def test_a_room_too_small_for_its_border_says_so():
    with pytest.raises(DesignError, match="too small for its border"):
        load(GALLERY / "bathroom.toml", room="0.6m x 2m")


def test_the_area_of_a_ring_leaves_out_the_hole():
    assert pattern(ring="3x3", grout="0").plan.area == 8 * 200**2


def test_the_area_of_a_ring_includes_its_joints():
    """Fourteen tiles, each with one joint's share, and the rest of the outer joint."""
    outer_half_joint = 1018 * 815 - 1015 * 812
    assert pattern(ring="5x4").plan.area == 14 * 203**2 + outer_half_joint


def test_different_tiles_are_ordered_apart_whatever_their_names():
    letter, slash = Tile.mirrored(["b"]), Tile.mirrored(["/"])
    orders = Design(Floor([[letter, slash, slash.turned()]])).estimate(waste=0).tiles
    assert {name: order.buy for name, order in orders.items()} == {"field": 1, "field-2": 2}


def test_csv_gives_each_size_of_cut_with_its_count(bdpq):
    """13 x 11 pieces; the ends are (2588 - 11 * 203 - 3) / 2 and (2088 - 9 * 203 - 3) / 2."""
    result = bdpq("estimate", "--room", "2.6mx2.1m", "--csv", "--waste", 0, stdin=FIRST)
    assert result.stdout_bytes.split(b"\r\n")[1:] == [
        b"field,99,22,143,,200.0,129.0,143,,rectangle",
        b"field,,18,,,176.0,200.0,,,rectangle",
        b"field,,4,,,176.0,129.0,,,rectangle",
        b"",
    ]


def test_a_name_is_one_field_and_no_terminal_code(bdpq, folder):
    (folder / "d.toml").write_text('tiles."a;=1+1\\"\\u009b".pattern = "b"')
    assert bdpq("estimate", "d.toml", "--csv").stdout.split("\n")[1].startswith('"a;=1+1"" ",4,')
    assert '+1\\"\\u009b"' in bdpq("estimate", "d.toml", "--json").stdout


def test_the_table_is_in_the_users_units(bdpq):
    sizes = ["--room", "8ft x 5ft 6in", "--tile-size", "8in", "--grout", "1/8in"]
    table = bdpq("estimate", *sizes, "--wall-gap", "1/4in", stdin=FIRST).stdout
    assert "8 ft × 5 ft 6 in" in table
    assert "44 sq ft" in table
    assert "7 1/16 in × 4 1/4 in" in table
    assert "mm" not in table and "lb" in table


@pytest.mark.parametrize("name", ["=1+1", "+A1", "@SUM(1)", "-2", "007", "1-2", "TRUE"])
def test_names_stay_text_in_a_spreadsheet(bdpq, folder, name):
    (folder / "d.toml").write_text(f'tiles."{name}".pattern = "b"')
    rows = list(csv.reader(bdpq("estimate", "d.toml", "--csv").stdout.splitlines()))
    assert rows[1][:4] == [f"'{name}", "4", "0", "5"]


def test_turned_tiles_are_bought_as_one_kind():
    floor = design('tiles.a.pattern = "b"\nfloor = { grid = "4x4", lay = "turn" }')
    assert floor.estimate(waste=0).tiles == {"a": (16, 0, 16, None, 16, None)}
