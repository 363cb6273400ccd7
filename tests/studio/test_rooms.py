"""Dragging and typing over a room's plan."""

import tomllib

import pytest

from renderer import DesignError, loads
from renderer.studio.protocol import Measure, MoveFitting, MoveWall, SetWall
from studio.test_studio import after

ELL = "right 2.7m, down 1.5m, left 1m, down 80cm, left 1.7m"


def room(walls, more=""):
    return f'tiles.a.pattern = "b"\n[floor]\nroom = "{walls}"\n{more}\n'


def floor(text):
    return tomllib.loads(text)["floor"]


@pytest.mark.parametrize(
    ("walls", "edit", "expected"),
    [
        ("2.4m x 1.8m", MoveWall(2, (203, 77)), "2.6m x 1.8m"),
        ("2.4m x 1.8m", MoveWall(1, (0, 300)), "2.4m x 1.5m"),
        ("8ft x 6ft", MoveWall(4, (-150, 0)), "8ft 6in x 6ft"),
        ("8ft x 6ft", SetWall(2, "6ft 3 1/8in"), "8ft x 6ft 3.125in"),
        ("2.4m x 1.8m", SetWall(3, "2515mm"), "2515mm x 1.8m"),
        ("2.4m x 1.8m", SetWall(1, "2.41m"), "right 2.41m, down 1.8m, left 2.4m, up 1.8m"),
        ("2400mm x 1800mm", MoveWall(2, (100, 0)), "2500mm x 1800mm"),
        (ELL, MoveWall(3, (0, -500)), "right 2.7m, down 1m, left 1m, down 1.3m, left 1.7m"),
        (ELL, MoveWall(6, (-300, 0)), "right 3m, down 1.5m, left 1m, down 80cm, left 2m"),
        (ELL, SetWall(3, "1.2m"), "right 2.7m, down 1.5m, left 1.2m, down 80cm, left 1.5m"),
        (
            "right 3m, down 1m, down-left 1m x 1m, left 2m",
            MoveWall(4, (0, 200)),
            "right 3m, down 1m, down-left 1.2m x 1.2m, left 1.8m",
        ),
    ],
)
def test_a_wall_moves_and_its_neighbours_follow(walls, edit, expected):
    assert floor(after(room(walls), edit))["room"] == expected


def test_a_wall_stops_short_of_the_next():
    with pytest.raises(DesignError, match="no length left"):
        after(room(ELL), MoveWall(3, (0, 900)))


def test_a_measured_room_takes_each_figure_and_keeps_its_diagonal_true():
    text = after(room("4m x 3m"), Measure(diagonal=True), SetWall(3, "4010mm"))
    assert floor(text)["room"] == "right 4m, down 3m, left 4.01m, up 3m"
    assert floor(text)["diagonals"] == [{"from": 1, "to": 3, "length": "5m"}]
    assert loads(text).layout.room.is_crooked
    wider = after(text, MoveWall(3, (0, 1000)))
    assert floor(wider)["diagonals"][0]["length"] == "5657mm"  # 4 m times the root of 2


def test_doors_and_cutouts_follow_the_pointer_and_stay_in_the_room():
    text = room(
        "3m x 2m",
        'doors = [{ wall = 1, at = "20cm", width = "80cm" }]\ncutouts = ['
        '{ size = "1m x 50cm", at = ["0", "0"] }, { size = "60x60cm", wall = 3, at = "0" },'
        '{ diameter = "10cm", at = ["1m", "1m"] }]',
    )

    def moved(key, index, *by):
        entry = floor(after(text, MoveFitting(key, index, by)))[key][index]
        return entry.get("wall"), entry["at"]

    assert moved("doors", 0, 503, 40) == (1, "70cm")
    assert moved("doors", 0, 2400, 1000) == (2, "60cm")
    assert moved("cutouts", 0, 9000, 304) == (None, ["2m", "30cm"])
    assert moved("cutouts", 1, -500, 0) == (3, "50cm")
    assert moved("cutouts", 2, -5000, 250) == (None, ["5cm", "1.25m"])


def test_units_change_what_is_shown_and_no_length():
    metric = loads(room("2.4m x 1.8m"))
    shown = loads("size.units = 'imperial'\n" + room("2.4m x 1.8m"))
    assert dict(shown.estimate().facts())["Floor"] == "7 ft 10 1/2 in × 5 ft 10 7/8 in"
    assert shown.estimate().as_dict()["tiles"] == metric.estimate().as_dict()["tiles"]
    assert loads(shown.dumps()) == shown == metric.replace(units="imperial")
    assert 'tile = "200mm"' in shown.dumps()
