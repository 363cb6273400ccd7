"""The cutaway, held to a camera that is worked out here."""

import math

import numpy as np
import pytest
from PIL import Image
from samples import FIRST, GALLERY, design, nearly_same, pattern

from renderer import DesignError, load

# A white floor of 200 mm tiles, with a spot of its own colour on five of them.
SPOTS = {"r": "#ff0000", "g": "#00ff00", "b": "#0000ff", "m": "#ff00ff", "c": "#00ffff"}
PLACES = {"r": (1, 1), "g": (10, 1), "b": (10, 7), "m": (1, 7), "c": (4, 5)}


def spotted(more=""):
    rows = [["w"] * 12 for _ in range(9)]
    for name, (column, row) in PLACES.items():
        rows[row][column] = name
    tiles = "".join(
        f'tiles.{name} = {{ pattern = "size 3x3\\n\\n █", colors.ink = "{ink}" }}\n'
        for name, ink in SPOTS.items()
    )
    floor = "\n".join(map(" ".join, rows))
    return design(
        f'symmetry = "none"\n{tiles}tiles.w.pattern = " "\ncolors.ground = "#ffffff"\n'
        f'size = {{ grout = "0", wall_gap = "0" }}\n'
        f'[floor]\nroom = "2.4m x 1.8m"\nmap = """\n{floor}"""\n{more}'
    )


def centre_of(picture, name):
    levels = np.asarray(picture, float)
    is_on = np.array([SPOTS[name][at : at + 2] == "ff" for at in (1, 3, 5)])
    weights = (levels[..., is_on].min(axis=2) - levels[..., ~is_on].max(axis=2) - 40).clip(0)
    rows, columns = np.indices(weights.shape) + 0.5
    return complex(np.average(columns, weights=weights), np.average(rows, weights=weights))


def through_pinhole(x, y, z, turn):
    """From 39 degrees up and 35 round from the foot of the plan, at 2.4 times the diagonal."""
    bearing, elevation = math.radians(35 - turn), math.radians(39)
    x, y = x - 1200, y - 900
    right = x * math.cos(bearing) - y * math.sin(bearing)
    near = x * math.sin(bearing) + y * math.cos(bearing)
    distance = 2.4 * math.hypot(2400, 1800, 0.46 * math.sqrt(2400 * 1800))
    depth = distance - near * math.cos(elevation) - z * math.sin(elevation)
    return complex(right, near * math.sin(elevation) - z * math.cos(elevation)) / depth


def framed(picture, turn):
    """Two spots give the zoom and the shift. Return the pixel at which any point should be."""
    seen = [centre_of(picture, name) for name in "rb"]
    expected = [through_pinhole(*spot(name), 0, turn) for name in "rb"]
    zoom = abs(seen[1] - seen[0]) / abs(expected[1] - expected[0])
    return lambda *point: seen[0] + zoom * (through_pinhole(*point, turn) - expected[0])


def spot(name):
    return [200 * index + 100 for index in PLACES[name]]


def color_at(picture, point):
    return picture.getpixel((int(point.real), int(point.imag)))


@pytest.mark.parametrize("turn", [0, 35, 90, 200, -45])
def test_each_tile_is_where_a_pinhole_camera_sees_it(turn):
    picture = spotted().view(turn=turn, width=800)
    pixel = framed(picture, turn)
    for name in SPOTS:
        assert abs(centre_of(picture, name) - pixel(*spot(name), 0)) < 0.5


@pytest.mark.parametrize(("height", "hides"), [(200, False), (500, True)])
def test_a_cutout_hides_what_its_height_should(height, hides):
    """The cyan spot is 400 mm behind it. From 39 degrees up, that takes 320 mm to hide."""
    box = f'cutouts = [{{ at = ["80cm", "1.5m"], size = "20x10cm", height = "{height}mm" }}]'
    picture = spotted(box).view(turn=35, width=800)
    pixel = framed(picture, 35)
    red, green, _ = color_at(picture, pixel(*spot("c"), 0))
    assert (red > green - 20) == hides
    top, side = (color_at(picture, pixel(900, 1600, height) + step) for step in (-3j, 3j))
    assert top[0] > side[0] + 8


def test_a_doorway_is_open_and_the_wall_beside_it_is_not():
    picture = spotted('doors = [{ wall = 1, at = "80cm", width = "80cm" }]').view(width=800)
    pixel = framed(picture, 0)
    backdrop = picture.getpixel((0, 0))
    assert color_at(picture, pixel(1200, 0, 700)) == backdrop
    assert color_at(picture, pixel(1900, 0, 700)) != backdrop


def test_a_solid_casts_a_soft_shadow():
    box = 'cutouts = [{ at = ["1.2m", "60cm"], size = "30x30cm", height = "60cm" }]'
    bare, furnished = (spotted(more).view(width=800) for more in ("", box))
    pixel = framed(bare, 0)
    darkening = [
        color_at(bare, pixel(x, 620, 0))[1] - color_at(furnished, pixel(x, 620, 0))[1]
        for x in range(1530, 2300, 10)
    ]
    assert darkening[0] > 25 > 6 > darkening[-1]
    assert max(map(abs, np.diff(darkening))) < 12


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"grid": "1x1"},
        {"ring": "5x4"},
        {"shape": "hexagon", "grid": "5x4"},
        {"room": "12m x 60cm"},
        {"room": "10mm x 20mm", "wall_gap": "0"},
        {"room": "down 2m, right 3m, up 1m, left 1m, up 1m, left 2m"},
        {"room": "right 3m, down 2m, left 1m, up 1m, left 1m, down 1m, left 1m"},
    ],
)
def test_the_room_is_whole_in_the_frame_and_fills_it(options):
    for turn in (0, 125):
        levels = np.asarray(pattern(FIRST, **options).view(turn=turn, width=200), int)
        rows, columns = np.nonzero(abs(levels - levels[0, 0]).max(axis=2) > 30)
        assert min(rows.min(), columns.min(), 149 - rows.max(), 199 - columns.max()) > 1
        assert np.ptp(rows) > 125 or np.ptp(columns) > 170


def test_far_tiles_do_not_shimmer():
    """Chequers of 10 mm are under a pixel here, so the floor should be an even grey."""
    text = 'tiles.a = { pattern = "█ \\n █", symmetry = "none" }\nsize.grout = "0"\n'
    floor = design(text, tile_size="20mm", room="8m x 6m", ink="black", ground="white")
    middle = np.asarray(floor.view(width=400).convert("L"))[165:205, 190:250]
    assert 100 < middle.mean() < 140
    assert np.ptp(middle) < 12


@pytest.mark.parametrize(("name", "turn"), [("island-kitchen", 0), ("honeycomb-rose", 180)])
def test_regression(name, turn, check_view):
    check_view(load(GALLERY / f"{name}.toml").view(turn=turn, width=640), name)


def test_the_command_gives_what_python_does_every_time(bdpq):
    for name in ("a.png", "b.png"):
        bdpq("view", GALLERY / "first.txt", "-o", name, "--turn", "30°", "--width", 300)
    expected = load(GALLERY / "first.txt").view(turn=30, width=300)
    with Image.open("a.png") as first, Image.open("b.png") as second:
        assert first.tobytes() == second.tobytes()
        assert nearly_same(first, expected)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["-o", "a.svg"], "use .png, .jpg or .webp"),
        (["-o", "a.png", "--turn", "left"], "--turn: 'left' is not an angle"),
        (["-o", "a.png", "--width", "0"], "--width: 0 pixels is outside the limits"),
        (["-o", "a.png", "--span", "2m"], "--span: applies only to a photograph; add --photo"),
    ],
)
def test_bad_options(refused, words, message):
    assert message in refused("view", GALLERY / "first.txt", *words)


def test_python_names_a_misspelt_option():
    with pytest.raises(DesignError, match="did you mean 'turn'"):
        pattern().view(turns=90)
