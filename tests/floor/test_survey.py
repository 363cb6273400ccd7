"""Rooms as people measure them: crooked ones, taped to the millimetre."""

import cmath
import math
import random
from itertools import pairwise

import pytest
import shapely
from samples import design

from renderer import DesignError, Diagonal, Room, loads

TILE = "tiles.a.pattern = 'b'\n[floor]\n"
SHAPES = {
    "box": ([0, 2400, 2400 + 1800j, 1800j], [(1, 3), (2, 4)]),
    "L": (
        [0, 2700, 2700 + 1500j, 1700 + 1500j, 1700 + 2300j, 2300j],
        [(1, 3), (1, 4), (2, 4), (4, 6), (1, 5)],
    ),
}
WAYS = ["right", "down", "left", "up"]


def crooked(seed):
    """Return a room's true corners, with its first wall level, and what a tape gives of it."""
    draw = random.Random(seed)
    corners, pairs = SHAPES[draw.choice(list(SHAPES))]
    moved = [at + complex(draw.uniform(-18, 18), draw.uniform(-18, 18)) for at in corners]
    level = abs(moved[1] - moved[0]) / (moved[1] - moved[0])
    true = [(at - moved[0]) * level for at in moved]
    step = draw.choice([1, 25.4 / 16])

    def taped(run):
        steps = round(abs(run) / step)
        return f"{steps}mm" if step == 1 else f"{steps // 16} {steps % 16}/16in"

    runs = [end - start for start, end in pairwise([*true, true[0]])]
    walls = [f"{WAYS[round(cmath.phase(run) * 2 / math.pi)]} {taped(run)}" for run in runs]
    diagonals = [Diagonal(from_=a, to=b, length=taped(true[b - 1] - true[a - 1])) for a, b in pairs]
    return true, walls, diagonals


@pytest.mark.parametrize("seed", range(60))
def test_corners_come_back_within_5_mm(seed):
    true, walls, diagonals = crooked(seed)
    corners = Room(", ".join(walls), diagonals=diagonals).corners
    assert max(abs(at - corners[0] - own) for at, own in zip(corners, true, strict=True)) < 5


@pytest.mark.parametrize("seed", range(12))
def test_a_slip_is_refused_and_named(seed):
    _, walls, diagonals = crooked(seed)
    number = seed % len(walls)
    way, length = walls[number].split(" ", 1)
    mm = abs(Room(f"right {length}, down 1m").corners[1])
    walls[number] = f"{way} {round(mm) + 90}mm"
    with pytest.raises(DesignError, match=rf"measure .*wall {number + 1}\b"):
        Room(", ".join(walls), diagonals=diagonals)


def test_a_slip_in_a_diagonal_is_named():
    diagonals = [Diagonal(from_=1, to=3, length="3m"), Diagonal(from_=2, to=4, length="3.03m")]
    with pytest.raises(DesignError, match=r"disagree by 30 mm; measure the diagonal from 2 to 4"):
        Room("2.4m x 1.8m", diagonals=diagonals)


def test_with_no_diagonal_the_lengths_are_kept_and_the_corners_share_the_give():
    """Two 1.8 m walls lean in by 5 mm each, which is 0.16 degrees."""
    room = Room("right 2410mm, down 1800mm, left 2400mm, up 1800mm")
    assert room.corners == pytest.approx([0, 2410, 2405 + 1800j, 5 + 1800j], abs=0.01)
    assert "Corner 1 gave most: it is 0.16° narrower" in room.notes[0]


def test_a_corner_gives_over_2_degrees_only_if_a_diagonal_says_so():
    walls = "right 2.6m, down 1.8m, left 2.4m, up 1811mm"
    with pytest.raises(DesignError, match=r"degrees out; measure wall [13] again.*wall [13]"):
        Room(walls)
    room = Room(walls, diagonals=[Diagonal(from_=1, to=3, length="3162mm")])
    assert room.corners[2:] == pytest.approx([2600 + 1800j, 200 + 1800j], abs=1)


@pytest.mark.parametrize("length", ['"3015mm"', '"301,5 cm"', '"3.015 M"', '"3m 1.5cm"'])
def test_the_keys_as_people_type_them(length):
    laid = design(
        f"""{TILE}room = "right 2410mm, down 1800mm, left 2400mm, up 1795mm"
        diagonals = [{{ from = 3, to = 1, length = {length} }}]
        cutouts = [{{ size = "170 x 70cm", wall = 1, at = 0, height = "55 cm" }}]
        doors = [{{ wall = 3, at = "30cm", width = "76cm", depth = "12 cm" }}]"""
    )
    first, _, third, _ = laid.estimate().as_dict()["corners"]
    assert math.dist(first, third) == pytest.approx(3015, abs=0.01)
    assert loads(laid.dumps()).plan.room.outline == laid.plan.room.outline


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ('diagonals = [{ from = 1, to = 5, length = "3m" }]', "there is no corner 5"),
        ('diagonals = [{ from = 1, to = 2, length = "2.4m" }]', "the ends of one wall"),
        ("diagonals = [{ from = 1, to = 3, length = 3000 }]", "has no unit"),
        ('diagonals = [{ form = 1, to = 3, length = "3m" }]', "did you mean 'from'"),
        ('diagonals = [{ from = 1, to = 3, length = "30m" }]', "the diagonal from 1 to 3"),
        ('cutouts = [{ size = "1mx1m", wall = 7, at = 0 }]', "there is no wall 7"),
        ('cutouts = [{ size = "1mx1m", wall = 1, at = [0, 0] }]', "it is one length"),
        ('cutouts = [{ size = "1mx1m", wall = 1, at = "1.44m" }]', "reaches outside the room"),
    ],
)
def test_mistakes_name_their_cause(keys, message):
    with pytest.raises(DesignError, match=message):
        design(f'{TILE}room = "2.4m x 1.8m"\n{keys}')


@pytest.mark.parametrize("walls", ["2m x 1m", "down 1m, right 2m, up 1m, left 2m"])
def test_a_cutout_stands_against_its_wall_and_is_trimmed(walls):
    wall = 1 if "x" in walls else 2
    bath = f'cutouts = [{{ size = "1m x 40cm", wall = {wall}, at = "1.02m" }}]'
    laid = design(f'{TILE}room = "{walls}"\n{bath}')
    assert laid.plan.area == 2000 * 1000 - 980 * 400


def test_a_threshold_carries_the_floor_through_and_the_border_passes_it_by():
    room = 'room = "2m x 1.6m"\nborder = { edge = "e", fill = "a" }\nfield = "a"\n'
    door = 'doors = [{ wall = 1, at = "30cm", width = "80cm", depth = "50cm" }]'
    plain, deep = (design(f'tiles.e.pattern = "o"\n{TILE}{room}{keys}') for keys in ("", door))
    assert deep.plan.size == (2000, 2100)
    assert deep.plan.area == plain.plan.area + 800 * 500
    assert deep.estimate().as_dict()["corners"] == [[0, 500], [2000, 500], [2000, 2100], [0, 2100]]
    assert deep.estimate().tiles["e"] == plain.estimate().tiles["e"]
    assert min(point.imag for piece in deep.plan.pieces() for point in piece.rings()[0]) == 6


@pytest.mark.parametrize("seed", range(10))
def test_a_border_runs_true_in_a_crooked_room(seed):
    _, walls, diagonals = crooked(seed)
    bath = 'cutouts = [{ size = "1m x 50cm", wall = 1, at = 0 }]\n' if seed % 2 else ""
    keys = (f'{{ from = {d.from_}, to = {d.to}, length = "{d.length}" }}' for d in diagonals)
    laid = design(
        f"""size.tile = "150mm"
        tiles = {{ e.pattern = "o", c.pattern = "c", p.pattern = " ", f.pattern = "b" }}
        [floor]
        room = "{", ".join(walls)}"
        diagonals = [{", ".join(keys)}]
        {bath}border = {{ edge = "e", corner = "c", inner_corner = "c", fill = "p" }}"""
    )
    orders = laid.estimate().tiles
    assert orders["e"].cut == orders["c"].cut == orders["f"].cut == 0
    assert orders["c"].whole == len(walls) + 2 * bool(bath), "a step in the border"
    fill = [piece.rings()[0] for piece in laid.plan.pieces() if piece.tile.name == "p"]
    polygons = (shapely.Polygon([(at.real, at.imag) for at in ring]) for ring in fill)
    assert not any(each.buffer(-5).is_empty for each in polygons), "a sliver"


def test_the_margin_beside_a_bath_is_like_the_others():
    laid = design(
        """tiles = { e.pattern = "o", p.pattern = " ", f.pattern = "b" }
        [floor]
        room = "right 2.7m, down 1.5m, left 1m, down 0.8m, left 1.7m"
        cutouts = [{ size = "170cm x 70cm", wall = 1, at = 0 }]
        border = { edge = "e", fill = "p" }"""
    )
    border = [piece.rings()[0] for piece in laid.plan.pieces() if piece.tile.name == "e"]
    downs = [at.imag for ring in border for at in ring if at.real < 1500]
    by_the_bath, by_the_far_wall = min(downs) - 700, 2300 - max(downs)
    assert by_the_bath == pytest.approx(by_the_far_wall, abs=20)
    assert laid.estimate().tiles["e"].cut == 2 * 8, "one border, mitred at its eight corners"


@pytest.mark.parametrize("depth", range(2, 22, 2))
def test_a_threshold_beyond_a_border_ends_in_no_sliver(depth):
    laid = design(
        f"""tiles = {{ e.pattern = "o", p.pattern = " ", f.pattern = "b" }}
        [floor]
        room = "2m x 1.9m"
        doors = [{{ wall = 3, at = "50cm", width = "76cm", depth = "{depth}cm" }}]
        border = {{ edge = "e", fill = "p" }}"""
    )
    heights = ([at.imag for at in piece.rings()[0]] for piece in laid.plan.pieces())
    assert min(max(each) - min(each) for each in heights) >= 49


def test_an_estimate_gives_a_taper_by_its_two_ends():
    laid = design(
        """size = { tile = "500mm", grout = "0", wall_gap = "0" }
        tiles.a.pattern = "b"
        [floor]
        room = "right 800mm, down-right 30mm x 1500mm, left 830mm"
        start = "top left\""""
    )
    rows = [row[1] for row in laid.estimate().cut_table() if row[-1] == "taper at wall 2"]
    assert rows == ["300 mm to 310 mm", "310 mm to 320 mm", "320 mm to 330 mm"]
