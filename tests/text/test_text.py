import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import FIRST_ROWS, quadrants, rules

from renderer import Design, DesignError, Floor, Style, Tile
from renderer.art.pose import POSES, Pose
from renderer.text.rules import RULES

EVERY_SYMBOL = [
    chr(code) for code in (*range(33, 0x2C00), *range(0x1CC00, 0x1D000), *range(0x1F780, 0x1FC00))
]


def test_the_first_floor():
    course = [
        "+------+------+",
        r"|  /\  |  /\  |",
        r"|/b  d\|/b  d\|",
        "|b    d|b    d|",
        "|p    q|p    q|",
        r"|\p  q/|\p  q/|",
        r"|  \/  |  \/  |",
    ]
    floor = Floor.repeat(Tile.mirrored(FIRST_ROWS), 2, 2)
    assert str(floor) == "\n".join(course * 2 + course[:1])


@pytest.mark.parametrize(
    ("rules", "quadrant", "rows"),
    [
        ("bdpq", ["b(", "R^"], ("b((d", "R^^R", "R^^R", "p((q")),
        ("classic", ["(A", "bu"], ("(A)", "bub", "(V)")),
        ("classic", ["w/", "</"], ("w/w", "</>", "m\\m")),
        ("classic", ["x"], ("x",)),
        ("exact", ["b(", "R^"], ("b()d", "R^^R", "RvvR", "p()q")),
        ("bdpq", ["╭◢", "▌┍"], ("╭◢◣╮", "▌┍┑▐", "▌┕┙▐", "╰◥◤╯")),
        ("classic", ["╔▀", "▛╒"], ("╔▀╗", "▛╒▜", "╚▄╝")),
    ],
)
def test_mirror_rules(rules, quadrant, rows):
    assert Tile.mirrored(quadrant, rules).rows == rows


def test_turning_uses_turned_partners():
    assert Tile.whole(["┌-/", "▲b<", "R◢═"]).turned().rows == ("R▶┐", "◣b|", "║^\\")
    assert Tile.whole(["b(", "^R"]).turned(2).rows == ("Rv", ")q")
    assert Tile.mirrored(["b"]).turned().rows == ("pb", "qd")


def test_pinwheel():
    assert Tile.pinwheel(["◢─", "  "]).rows == ("◢─ ◣", "   │", "│   ", "◥ ─◤")


def test_ring_has_grout_only_beside_tiles():
    assert str(Floor.ring(Tile.whole(["#"]), 4, 3)).split("\n") == [
        "+-+-+-+-+",
        "|#|#|#|#|",
        "+-+-+-+-+",
        "|#|   |#|",
        "+-+-+-+-+",
        "|#|#|#|#|",
        "+-+-+-+-+",
    ]
    assert str(Floor.ring(Tile.whole(["#"]), 4, 4)).split("\n")[4] == "+-+   +-+"


def test_a_coarser_tile_is_centred():
    floor = Floor([[Tile.whole(["abc", "def", "ghi"]), Tile.whole(["x"])]])
    assert list(floor.lines(grout=False)) == ["abc   ", "def x ", "ghi   "]


def test_the_largest_quadrant():
    assert Tile.mirrored(["b" * 256] * 256).rows[-1] == "p" * 256 + "q" * 256


@pytest.mark.parametrize(
    "build",
    [
        lambda: Tile.mirrored([]),
        lambda: Tile.mirrored("bd"),
        lambda: Tile.mirrored(["\t"]),
        lambda: Tile.mirrored(["b" * 257]),
        lambda: Tile.mirrored(["b"], "clasic"),
        lambda: Floor([]),
        lambda: Floor.repeat(Tile.mirrored(rows=["b"]), 2.5, 2),
        lambda: Design(Tile.whole(["b"])),
        lambda: Design(Floor([[Tile.whole(["b"])]]), "delft"),
        lambda: Style(tile_mm=10**400),
        lambda: Floor([[None]]),
        lambda: Floor([["b"]]),
        lambda: Floor([[Tile.whole(["b"])], []]),
        lambda: Floor.repeat(Tile.whole(["b"]), 0, 1),
        lambda: Floor.repeat(Tile.whole(["b"]), 10**9, 10**9),
    ],
)
def test_values_are_checked_when_built(build):
    with pytest.raises(DesignError):
        build()


@given(st.sampled_from(POSES), st.sampled_from(POSES))
def test_poses_compose_as_they_move(first, second):
    assert first.then(second).move(1, 2) == second.move(*first.move(1, 2))
    assert first.then(second).arrange(["ab", "cd"]) == second.arrange(first.arrange(["ab", "cd"]))


@pytest.mark.parametrize("rules", RULES.values(), ids=RULES)
def test_every_family_is_consistent(rules):
    """Posing a partner gives the partner of the combined pose. ⮕, ◄ and ► borrow their partners."""
    for family in {
        rules.look(char, Pose.UPRIGHT).family for char in EVERY_SYMBOL if char not in "⮕◄►"
    }:
        for first in filter(lambda pose: family[pose] != " ", POSES):
            for second in POSES:
                partner = family[first.then(second)]
                assert partner in (" ", rules.spell(family[first], second)), family


@given(quadrants(), st.sampled_from(["bdpq", "exact"]))
def test_any_quarter_of_a_tile_mirrors_into_the_other_three(rows, rules):
    side, whole = len(rows), Tile.mirrored(rows, rules).rows
    for y, x in ((0, side), (side, 0), (side, side)):
        again = Tile.mirrored([row[x:][:side] for row in whole[y:][:side]], rules).rows
        assert [row[x:][:side] for row in again[y:][:side]] == rows


@given(quadrants(), rules)
def test_four_turns_are_none(rows, rules):
    tile = Tile.mirrored(rows, rules)
    assert tile.turned().turned().turned().turned() == tile.turned(3).turned() == tile
