"""Over and under, read from the picture of a floor as an eye would follow a strap."""

import cmath
import math
from itertools import pairwise

import pytest
from shapely import contains_xy

from renderer import loads
from renderer.art.outline import rectangle
from renderer.faces.strands import strands_of
from renderer.faces.weaving import turns_of, woven

PIXELS = 20  # to a cell
SQUARE = rectangle(-8, -8, 8, 8)


def floor(path, symmetry="mirror", size='tile = "16cm"', keys='casing = "blue"'):
    design = loads(f"""
        floor.grid = "3x3"
        colors.ground = "white"
        [size]
        grout = "0mm"
        {size}
        [[tiles.a.layers]]
        ink = "red"
        symmetry = "{symmetry}"
        weave = true
        weight = 1
        path = "{path}"
        {keys}
    """)
    return design.image(width=48 * PIXELS)


def is_ink(picture, point):
    red, green, _ = picture.getpixel((int(point.real * PIXELS), int(point.imag * PIXELS)))
    return red > 128 > green


def reading(picture, crossings):
    """Spell a strap's crossings, each a point and a direction: O for over, and U for under."""
    letters = ""
    for point, direction in crossings:
        steps = [point + direction / abs(direction) * step / 20 for step in range(-22, 23)]
        inked = [is_ink(picture, step) for step in steps]
        breaks = sum(before and not after for before, after in pairwise(inked))
        letters += {0: "O", 2: "U"}[breaks]
    return letters


def assert_alternates(picture, points, direction):
    letters = reading(picture, [(point, direction) for point in points])
    assert len(letters) > 1
    assert letters in ("OU" * len(letters))


@pytest.mark.parametrize("keys", ['casing = "blue"', ""])
def test_a_lattice_alternates_across_joints(keys):
    picture = floor("M 0 4 H 8 M 4 0 V 8", keys=keys)
    places = range(4, 48, 8)
    for line in places:
        assert_alternates(picture, [complex(x, line) for x in places], 1)
        assert_alternates(picture, [complex(line, y) for y in places], 1j)
    assert picture.getpixel((4 * PIXELS, 4 * PIXELS)) == (255, 0, 0)
    beside = {picture.getpixel((x * PIXELS + 12, 4 * PIXELS)) for x in (4, 12)}
    assert beside == {(255, 0, 0), (0, 0, 255) if keys else (255, 255, 255)}


@pytest.mark.parametrize(
    ("path", "start", "step"),
    [
        pytest.param("M 0 8 L 8 0", 8j, 8 + 8j, id="on the edge"),
        pytest.param("M 0 7.99 L 8 0.01", 8j, 8 + 8j, id="just short of the edge"),
        pytest.param("M -2 10 L 10 -2", 8j, 8 + 8j, id="drawn past the edge"),
        pytest.param("M 0 0 L 8 8", 0, 8 + 8j, id="at the corner and the centre"),
        pytest.param("M 0 0 L 8 8 M 0 8 L 8 0", 0, 4 + 4j, id="everywhere"),
        pytest.param("M 0 8 V 0 H 8 M 0 8 H 8 V 0", 16j, 8, id="along the joint"),
    ],
)
def test_crossings_on_edges_corners_and_axes(path, start, step):
    picture = floor(path)
    points = [start + step * index for index in range(1, 12)]
    assert_alternates(picture, [at for at in points if max(at.real, at.imag) < 47], step)


def test_a_crossing_beside_a_joint_is_finished_on_the_next_tile():
    picture = floor("M 0 4 H 16 M 0 12 H 16 M 0.3 0 V 16 M 8 0 V 16", "none")
    for y in (4, 12):
        assert_alternates(picture, [complex(x, y) for x in (8, 16.3, 24, 32.3, 40)], 1)


def test_an_oblong():
    picture = floor("M 0 0 L 8 4", size='tile = "16cm x 8cm"')
    points = [(8 + 4j) * index for index in range(1, 6)]
    assert_alternates(picture, points, 2 + 1j)


def test_hexagons():
    """Lines between the middles of neighbouring sides run straight on, crossing on each joint."""
    corners = [cmath.rect(8, math.radians(60 * side)) for side in range(6)]
    middles = [(first + second) / 2 for first, second in pairwise([*corners, corners[0]])]
    data = "M " + " ".join(f"{point.real:f} {point.imag:f}" for point in middles) + " Z"
    _, ink = woven(strands_of(data), 1, 0.25, corners, 3e-4)

    def is_over(point, toward):
        probe = point + (toward - point) / abs(toward - point) * 0.72
        return covers(ink, probe)

    for side in range(6):
        start, end = middles[side - 1], middles[side]
        assert is_over(start, end) != is_over(end, start)
        assert is_over(end, start) == is_over(-end, -start)  # the same strap, past the joint
    assert turns_of(ink, corners, 6, 3e-4) == 6


def covers(region, point):
    return bool(contains_xy(region, point.real, point.imag))


def test_a_strap_that_crosses_itself():
    corners = [8 + 8j + cmath.rect(7.5, math.radians(144 * step)) for step in range(5)]
    picture = floor("M " + " ".join(f"{at.real:f} {at.imag:f}" for at in corners) + " Z", "none")
    golden = (math.sqrt(5) - 1) / 2  # a pentagram's sides cut each other so
    crossings = [
        (start + (end - start) * part, end - start)
        for start, end in pairwise([*corners, corners[0]])
        for part in (1 - golden, golden)
    ]
    assert reading(picture, crossings) in ("OU" * 5, "UO" * 5)


@pytest.mark.parametrize(
    "extra",
    [
        pytest.param("M 8 2.5 V 5.5", id="a stub across a strap"),
        pytest.param("M 8 4 V 7", id="a line that ends on a strap"),
        pytest.param("M 4 8 A 4 4 0 0 1 12 8 A 4 4 0 0 1 4 8 Z", id="a ring that touches"),
        pytest.param("M 8 4 L 10 7 H 6 Z", id="a corner that touches"),
        pytest.param("M 6 8 H 10 M 7 6.3 L 9 9.7 M 9 6.3 L 7 9.7", id="three through a point"),
        pytest.param("M 2 4 H 9", id="a line drawn twice"),
        pytest.param("M 30 30 H 40", id="a line off the tile"),
    ],
)
def test_an_oddity_leaves_the_rest_alternating(extra):
    picture = floor(f"M 0 4 H 16 M 0 12 H 16 M 4 0 V 16 M 12 0 V 16 {extra}", "none")
    places = range(4, 48, 8)
    for line in (4, 12):
        assert_alternates(picture, [complex(x, line) for x in places], 1)
        assert_alternates(picture, [complex(line, y) for y in places], 1j)


def test_of_three_lines_through_a_point_one_is_whole():
    _, ink = woven(strands_of("M -6 0 H 6 M -3 -5 L 3 5 M 3 -5 L -3 5"), 1, 0, SQUARE, 3e-4)
    assert len(ink.geoms) == 5


def test_lines_that_only_touch_are_not_cut():
    rings = "M 0 0 A 3 3 0 0 1 6 0 A 3 3 0 0 1 0 0 Z M 0 0 A 3 3 0 0 1 -6 0 A 3 3 0 0 1 0 0 Z"
    _, ink = woven(strands_of(rings), 1, 0, SQUARE, 3e-4)
    assert len(ink.geoms) == 1


@pytest.mark.parametrize("weight", [0.5, 1, 2])
@pytest.mark.parametrize(
    "data",
    ["M -2 -4 C -6 2 6 8 4 4 L -8 0 A 4 4 0 0 1 -8 -6 Z", "M 0 8 A 4 4 0 0 1 -8 -4 L 2 -4 L 8 -2"],
)
def test_a_tangle_over_the_joints_is_a_sound_region(data, weight):
    [strand] = strands_of(data)
    pair = [strand, strand.mapped(complex.conjugate)]
    strands = [*pair, *(each.mapped(complex.__neg__) for each in pair)]
    casing, ink = woven(strands, weight, weight / 4, SQUARE, 3e-4)
    assert ink.is_valid
    assert 0 < ink.area < casing.area


def test_nothing_on_the_tile():
    assert floor("M 30 30 H 40", "none").getcolors() == [((48 * PIXELS) ** 2, (255, 255, 255))]


@pytest.mark.parametrize(
    ("data", "turns"),
    [("M -8 0 L 0 -8 L 8 0 L 0 8 Z", 4), ("M -8 -8 L 8 8 M 8 -8 L -8 8", 2)],
)
def test_the_turns_that_survive(data, turns):
    _, ink = woven(strands_of(data), 1, 0.25, SQUARE, 3e-4)
    assert turns_of(ink, SQUARE, 4, 3e-4) == turns
