"""Rooms as people describe them, their borders, and their pictures and pages."""

import json
import re
from io import BytesIO

import pytest
from output.test_print import pdf_of, read_pages, text_of
from output.test_svg import assert_same_look, rendered
from PIL import Image
from samples import FIRST, GALLERY, design, pattern, same

from renderer import DesignError, Room, load

L_SHAPE = "right 2.6m, down 1.3m, left 0.9m, down 0.8m, left 1.7m"
TILE = "tiles.a.pattern = 'b'\n[floor]\n"


@pytest.mark.parametrize(
    "typed",
    [
        L_SHAPE,
        L_SHAPE + ", up 2.1m.",
        L_SHAPE.replace(".", ","),
        L_SHAPE.replace(",", ""),
        L_SHAPE.replace(", ", ",").replace(" ", ""),
        L_SHAPE.replace(", ", ";\n").upper(),
        L_SHAPE.replace(", ", ", then "),
        "Right: 260 cm, down 1300mm, left 90cm, down 0.8 m and left 1m 70cm",
    ],
)
def test_a_walk_as_people_type_it(typed):
    assert Room(typed).corners == [0, 2600, 2600 + 1300j, 1700 + 1300j, 1700 + 2100j, 2100j]


def test_slants_and_either_way_round():
    corners = Room("down 2m, right 1m, up-right 50cm x 40cm, up 1.6m").corners
    assert corners == [0, 2000j, 1000 + 2000j, 1500 + 1600j, 1500]
    assert Room("left 3m, up 4m").corners == [3000 + 4000j, 4000j, 0]


@pytest.mark.parametrize(
    ("floor", "message"),
    [
        (
            'room = "right 2m, dwon 1m, left 2m"',
            "wall 2: unknown direction 'dwon'; did you mean 'down'",
        ),
        ('room = "rihgt 2m, down 1m, left 2m"', "wall 1: unknown direction 'rihgt'"),
        ('room = "right 2m, down 1, left 2m"', "floor.room: wall 2: '1' has no unit"),
        ('room = "right 2m, down, left 2m"', "wall 2: has no length"),
        ('room = "right 2m, down-left 1m"', "wall 2: a slant needs its width and height"),
        ('room = "right 2m, left-right 1m x 1m"', "wall 2: left-right is no slant"),
        ('room = "right 2m"', "at least three walls"),
        (
            'room = "right 2m, down 2m, left 1.95m"',
            "wall 3 ends 50 mm right of and 2 m below the start",
        ),
        ('room = "right 2m, down 2m, left 2m, up 1.7m"', "degrees out; measure wall"),
        ('room = "right 2m, down 1m, left 1m, up 2m, left 1m"', "wall 4 crosses wall 1"),
        ('room = "right 2m, left 1m, down 1m, left 1m"', "wall 2 runs back along wall 1"),
        (
            f'room = "{L_SHAPE}"\ncutouts = [{{name = "bath", size = "1x1m", at = "1.5m, 1m"}}]',
            "floor.cutouts[1]: cutout 'bath' reaches outside",
        ),
        (
            'room = "1mx1m"\ncutouts = [{ diameter = "1cm", at = ["2m", 0] }]',
            "cutout 1 lies outside",
        ),
        ('room = "1mx1m"\ncutouts = [{ size = "1mx1m", at = [0, 0] }]', "leave nothing to tile"),
        ('room = "1mx1m"\ncutouts = [{ at = [0, 0] }]', "needs a size or a diameter"),
        (
            'room = "1mx1m"\ncutouts = [{ size = "1x1cm", at = [30, 40] }]',
            "cutouts[1].at: '30' has no unit",
        ),
        (
            'room = "2mx1m"\ndoors = [{ wall = 2, at = "30cm", width = "76cm" }]',
            "door 1: ends 1.06 m along wall 2, which is only 1 m",
        ),
        ('room = "2mx1m"\ndoors = [{ wall = 5, at = 0, width = "76cm" }]', "there is no wall 5"),
        ('doors = [{ wall = 1, at = 0, width = "76cm" }]', "floor.doors: applies only to a room"),
        ('room = "2mx1m"\nstart = "door"', "floor.start: the room has no door"),
        ('room = "2mx1m"\nstart = "top bottom"', "unknown start"),
        ('start = "top"', "floor.start: applies only to a room"),
        ('lay = "brick"', "floor.lay: brick is a bond, not a lay; give it as bond"),
        ('ring = "3x3"\nbond = "brick"', "floor.bond: a ring is one tile thick"),
        ('lay = "match"\nbond = "brick"', "edges do not meet in a brick bond"),
        ('room = "right 3m, down 3m"\nborder.edge = "a"', "wall 3 is slanted"),
    ],
)
def test_errors_name_the_wall_cutout_or_door(floor, message):
    with pytest.raises(DesignError) as error:
        design(TILE + floor)
    assert message in str(error.value)
    assert error.value.line


def test_a_bond_given_as_a_lay_points_to_the_option(refused):
    assert "give it as --bond" in refused("render", "--lay", "diagonal", stdin=FIRST)


BANDED = """
symmetry = "none"
size = { grout = 0, wall_gap = 0 }
tiles = { e.pattern = "▲", c.pattern = "◤", i.pattern = "┘", f.pattern = "o", p.pattern = "." }
[floor]
room = "right 1.4m, down 0.8m, left 0.6m, down 0.4m, left 0.8m"
field = "f"
"""


def test_a_border_goes_round_an_inside_corner():
    laid = design(BANDED + 'border = { edge = "e", corner = "c", inner_corner = "i" }')
    assert str(laid).split("\n") == [
        "◤▲▲▲▲▲◥",
        "◀ooooo▶",
        "◀ooooo▶",
        "◀oo┌▼▼◢",
        "◀oo▶   ",
        "◣▼▼◢   ",
    ]
    assert set(str(laid.replace(no_border=True))) == set("o \n")


def test_a_border_goes_round_a_bath_but_not_an_island():
    def text(at):
        cutout = f'cutouts = [{{ size = "40cm x 40cm", at = {at} }}]\nborder.edge = "e"'
        return str(design(re.sub("room = .*", 'room = "1.6m x 1.6m"', BANDED) + cutout)).split("\n")

    assert text("[0, 0]")[2][:4] == "▲▲◀o"
    assert text('["60cm", "60cm"]')[2:4] == ["◀oooooo▶", "◀oo  oo▶"]


def test_a_corner_is_mitred_unless_that_would_not_show():
    def framed(edge):
        tiles = f'tiles.e = {{ pattern = "{edge}", symmetry = "none" }}\ntiles.f.pattern = " "\n'
        return design(tiles + "floor = { grid = '3x3', border.edge = 'e' }\nsize.grout = 0")

    mitred, plain = framed("██"), framed("●")
    assert [row[:2] for row in str(mitred).split("\n")[:2]] == ["██", "█ "]
    picture = mitred.image()
    assert same(picture, picture.rotate(90))
    assert picture.getpixel((8, 56)) == picture.getpixel((56, 8)) != picture.getpixel((56, 48))
    assert (mitred.estimate().tiles["e"][:2], plain.estimate().tiles["e"][:2]) == ((4, 8), (8, 0))


def test_a_narrow_hall_gets_its_border():
    hall = load(GALLERY / "bathroom.toml", room="80cm x 4m")
    assert [laid.tile.name for laid in hall.floor.rows[5]] == [
        "plain",
        "edge",
        "star",
        "edge",
        "plain",
    ]
    assert hall.estimate().as_dict()["cut_width_mm"] == (800 - 12 - 600 - 12) / 2
    arm = load(
        GALLERY / "bathroom.toml", room="right 3m, down 80cm, left 1.5m, down 1.3m, left 1.5m"
    )
    assert [row[-3] and row[-3].tile.name for row in arm.floor.rows].count("star") == 1


def test_a_shaving_is_taken_in_the_wall_gap():
    found = pattern(room="820mm x 4m").estimate().as_dict(pieces=True)
    assert (found["columns"], found["cut_width_mm"]) == (4, None)
    assert found["pieces"][0]["outline"][0][0][0] == 5.5
    assert pattern(room="811mm x 4m", wall_gap="3mm").estimate().as_dict()["cut_width_mm"] == 198


@pytest.mark.parametrize("bond", ["straight", "brick", "diagonal"])
@pytest.mark.parametrize("grout", ["4mm", "0"])
def test_picture_and_svg_agree_and_are_clear_outside_the_room(bond, grout):
    walls = "right 90cm, down 40cm, left 30cm, down-left 20cm x 30cm, left 40cm"
    pipe = 'cutouts = [{ diameter = "8cm", at = ["30cm", "25cm"] }]'
    tile = 'tiles.a = { pattern = "◢b\\n█●", symmetry = "none" }\n[floor]\nlay = "turn"\n'
    laid = design(f'{tile}room = "{walls}"\n{pipe}', bond=bond, grout=grout)
    picture = laid.image(cell=200)
    assert picture.size == (1800, 1400)
    assert picture.getpixel((1700, 1300)) == picture.getpixel((600, 500)) == (255, 255, 255, 0)
    assert_same_look(rendered(laid, 1800), picture, most=110)
    laid.write(file := BytesIO(), cell=200)
    assert same(Image.open(file), picture)


@pytest.mark.parametrize("name", ["l-bathroom", "diagonal-hall", "island-kitchen"])
def test_the_picture_of_a_room(check_image, name):
    laid = load(GALLERY / f"{name}.toml")
    check_image(laid.image(cell=48 // laid.plan.finest.side), name)


def test_cost_and_materials(bdpq, folder):
    (folder / "d.toml").write_text(
        "tiles.a = { pattern = 'b', price = 2.5 }\nfloor.room = '8m x 1m'"
    )

    def found(*options):
        return json.loads(bdpq("estimate", "d.toml", "--json", *options).stdout)

    assert found()["tiles"]["a"] == {"whole": 114, "cut": 86, "buy": 220, "used": 200, "cost": 550}
    assert found("--price", "1,10", "--per-box", "25")["cost"] == 247.5
    assert found()["materials"]["grout_kg"] == pytest.approx(8 * 2 / 200 * 3 * 10 * 1.6)
    changed = found("--thickness=16mm", "--grout-density=2", "--adhesive=5")["materials"]
    assert (changed["grout_kg"], changed["adhesive_kg"]) == (7.68, 40)
    assert "runs 8 m" in found()["notes"][0]
    assert found("--room", "right 7m, down 7m, left 1m, up 6m, left 6m")["notes"] == []


@pytest.mark.parametrize("price", ["€4", "-1", "1,200", "nan"])
def test_a_price_is_a_plain_number(refused, price):
    assert refused("estimate", f"--price={price}", stdin=FIRST).startswith("bdpq: --price: ")


def test_the_setting_out_plan_gives_a_tiles_corner_from_two_walls():
    laid = load(GALLERY / "l-bathroom.toml")
    pages = read_pages(pdf_of(laid, templates=True), text_of)
    [plan] = [page for page in pages if page.startswith("Setting out")]
    for words in (
        "Wall 1: 2700 mm",
        "Wall 4: 800 mm",
        "Wall 6: 2300 mm",
        "Door 760 mm",
        "waste pipe",
        "1st",
    ):
        assert words in plan
    across = float(re.search(r"A1 wall 6 ([\d.]+) mm", plan)[1])
    down = float(re.search(r"B1 wall 1 ([\d.]+) mm", plan)[1])
    pieces = laid.estimate().as_dict(pieces=True)["pieces"]
    corner = pytest.approx([across, down], abs=0.501)
    assert any(piece["outline"][0][0] == corner for piece in pieces)
    labels = [piece["label"] for piece in pieces if piece["label"]]
    assert sorted(re.findall(r"C\d+", plan)) == sorted(labels)
    cut_list = "".join(page for page in pages if page.startswith("Cut list"))
    assert all(f"{label} × {labels.count(label)}" in cut_list for label in labels)
    assert "⌀ 122 mm" in cut_list
    # A rule marks out the mitres and the notch, which leaves the pipe's hole.
    assert sum(page.startswith("Template") for page in pages) == 1


def test_a_large_room_has_its_labels_on_further_pages():
    laid = pattern(room="12m x 9m", bond="diagonal")
    parts = [
        page for page in read_pages(pdf_of(laid), text_of) if page.startswith("Setting out, part")
    ]
    found = sum(len(re.findall(r"\bC\d+", page)) for page in parts)
    assert found >= laid.estimate().tiles["field"].cut
