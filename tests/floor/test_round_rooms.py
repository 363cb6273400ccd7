"""Rooms in round figures, where tiles' edges lie exactly on walls' lines."""

import pytest
from samples import GALLERY, design, pattern, same

from floor.round_rooms import check_job, round_job, shaped_job
from renderer import Tile, load
from renderer.faces.coats import is_plain
from renderer.faces.style import Style


@pytest.mark.parametrize("first", range(0, 300, 30))
def test_outlines_are_valid_and_joints_are_true(first):
    for seed in range(first, first + 30):
        check_job(round_job(seed))


@pytest.mark.parametrize("first", range(0, 120, 30))
def test_so_are_those_of_every_shape_and_bond(first):
    for seed in range(first, first + 30):
        check_job(shaped_job(seed))


def test_a_tile_whose_edge_lies_on_a_walls_line_is_cut_as_a_rectangle():
    """The leg is 600 mm wide: two gaps, a whole tile, two joints and two strips."""
    room = "right 101cm, down 21cm, left 41cm, down 75cm, left 60cm"
    cuts = pattern(room=room, tile_size="12in").estimate().cuts
    strip = (600 - 12 - 304.8 - 6) / 2
    assert {cut.shape for cut in cuts} == {"rectangle"}
    assert [cut.pieces for cut in cuts if cut[1:3] == (pytest.approx(strip), 304.8)] == [4]


TINT = '[[tiles.a.layers]]\nink = "accent"\npattern = "░░\\n░░"'


def test_a_tint_over_artwork_does_not_let_offcuts_move():
    floor = 'floor = { room = "1.3m x 1.3m", start = "top left" }\n'
    tile = '[tiles.a]\nsymmetry = "none"\npattern = "◢█\\n ◴"\n'
    # Seven pieces each way, and none of them can share a tile.
    assert design(floor + tile + TINT).estimate(waste=0).tiles["a"].buy == 49


def test_a_tinted_border_is_mitred():
    floor = 'floor = { grid = "3x3", border.edge = "a" }\ntiles.f.pattern = " "\n'
    tile = '[tiles.a]\nsymmetry = "none"\npattern = "██\\n  "\n'
    assert design(floor + tile + TINT).estimate().tiles["a"][:2] == (4, 8)


@pytest.mark.parametrize(
    ("layers", "expected"),
    [
        ([("solid", "██/██")], True),
        ([("solid", "◢b/  "), ("accent", "██/██")], True),
        ([("solid", "██/██"), ("accent", "░░/░░")], True),
        ([("ground", "◢b/  ")], True),
        ([("solid", "██/██"), ("solid", "◢b/  ")], True),
        ([("solid", "\u2800\u2800/\u2800\u2800")], True),
        ([("solid", "◢b/  "), ("accent", "▓▓/▓▓")], False),
        ([("solid", "██/██"), ("ground", "◢ /  ")], False),
        ([("solid", "░░/░░"), ("ground", "◢ /  ")], False),
        ([("solid", "█\u2800/\u2800█")], False),
        ([("solid", "█▒/▒█")], False),
    ],
)
def test_a_tile_is_plain_only_if_its_picture_is_one_colour(layers, expected):
    tables = (
        '[[tiles.a.layers]]\nink = "{}"\npattern = "{}"\n'.format(ink, rows.replace("/", "\\n"))
        for ink, rows in layers
    )
    laid = design('symmetry = "none"\n' + "".join(tables), grout="0")
    assert (len(laid.image().getcolors()) == 1) == expected
    assert is_plain(laid.tiles["a"], laid.style) == expected


def test_blank_braille_is_as_spaces():
    assert not is_plain(Tile.whole(["█\u2800", "\u2800█"]), Style())
    blank, spaces = (
        pattern(f"size 2\n█{gap}\n █", symmetry="none", room="1.3mx1.3m", start="top left")
        for gap in "\u2800 "
    )
    assert blank.estimate().tiles == spaces.estimate().tiles


@pytest.mark.parametrize("bond", ["straight", "brick"])
@pytest.mark.parametrize(
    ("room", "least"),
    [
        # Six whole rows and seven joints leave 207 mm for two strips, less the 20 mm drift.
        ("down-right 2000mm x 20mm, down 1420mm, left 2000mm, up 1440mm", 93),
        ("right 2m, down 1420mm, down-left 2m x 20mm, up 1440mm", 93),
        ("down-right 2m x 10mm, down 1420mm, down-left 2m x 10mm, up 1440mm", 93),
        ("down-right 2m x 40mm, down 1440mm, up-left 2m x 40mm, up 1440mm", 83),
    ],
)
def test_a_wall_that_is_a_little_out_gets_no_slivers(room, least, bond):
    listed = pattern(room=room, bond=bond).estimate().as_dict(pieces=True)["pieces"]
    heights = [[y for _, y in piece["outline"][0]] for piece in listed]
    assert min(max(ys) - min(ys) for ys in heights) >= least


def test_a_slanted_wall_that_was_left_out_is_noted():
    """800 and 2,500 mm make a wall of 2,625."""
    assert pattern(room="right 3.2m, down 2.5m, left 2.4m").estimate().notes == [
        "Wall 4 was not given: it is 2.625 m long, and slants 800 mm left and 2.5 m up."
    ]
    assert pattern(room="right 3m, down 2m, left 3m").estimate().notes == []
    assert pattern(room="right 3m, down 2m, left 2m, up-left 1m x 2m").estimate().notes == []


DISC = 'symmetry = "none"\nsize.grout = 0\ntiles.a.pattern = "◴"\n'
TWO = 'size.grout = 0\ntiles.a.pattern = "█"\ntiles.b.pattern = " "\n'


@pytest.mark.parametrize("room", ["1m x 1m", "1.3m x 1.5m", "1.7m x 1.1m"])
@pytest.mark.parametrize(
    "text",
    [
        DISC + 'floor.lay = "turn"',
        DISC + 'floor.map = "a a:1 \\n a:3 a:2"',
        DISC
        + 'tiles.e.pattern = "█"\nfloor = { lay = "turn", border = { edge = "e", fill = "e" } }',
        TWO,
        TWO + 'floor.lay = "checker"',
        TWO + 'floor.map = "b b b \\n b a b \\n b b b"',
    ],
)
def test_a_centred_floor_has_its_motif_centred(text, room):
    picture = design(text, room=room, start="centre", wall_gap="0").image(cell=20)
    assert same(picture, picture.transpose(0))
    assert same(picture, picture.transpose(1))


@pytest.mark.parametrize("bond", ["straight", "brick", "diagonal"])
def test_a_motif_is_symmetric_about_the_door(bond):
    floor = 'floor.room = "3m x 2m"\nfloor.doors = [{ wall = 1, at = "50cm", width = "80cm" }]'
    laid = design(TWO + floor, start="door", lay="checker", bond=bond)
    tiles = {
        (round(piece.centre.real - 900, 2), round(piece.centre.imag, 2), piece.tile.name)
        for piece in laid.plan.pieces()
        if abs(piece.centre.real - 900) < 650
    }
    # In a brick bond every other row has a joint in the middle, with unlike tiles beside it.
    centred_rows = {y for x, y, _ in tiles if x == 0 or bond != "brick"}
    tiles = {tile for tile in tiles if tile[1] in centred_rows}
    assert len(tiles) > 20
    assert tiles == {(-x, y, name) for x, y, name in tiles}


def test_one_size_of_cut_is_one_row():
    table = load(GALLERY / "hallway.toml").estimate().cut_table()
    assert [row[2] for row in table[1:]] == ["28 pieces", "16 pieces", "4 pieces"]
    assert len(load(GALLERY / "hallway.toml").estimate().cuts) == 3


def test_feet_bring_pounds_and_the_trades_own_figure(bdpq):
    def table(room):
        return bdpq("estimate", "--room", room, stdin="b").stdout

    assert "movement" not in table("25ft x 10ft")
    assert "at least every 25 ft." in table("25ft 1in x 10ft")
    # 1.6 kg a litre is 99.9 lb a cubic foot, and 4 kg/m² is 0.819 lb a square foot.
    assert "at 100 lb/cu ft" in table("25ft x 10ft")
    assert "at 0.82 lb/sq ft" in table("25ft x 10ft")
    assert "kg" not in table("25ft x 10ft")


def test_a_room_with_hairline_joints_gets_a_note():
    assert "Joints under 1.5 mm" in pattern(room="2mx1m", grout="1mm").estimate().notes[0]
    assert pattern(room="2mx1m", grout="1/16in").estimate().notes == []
