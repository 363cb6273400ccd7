"""From a map of inks to paths, on maps whose true shapes are known."""

import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view

from renderer import Design, Layer, Layout, Style, Tile
from renderer.text.pathdata import commands_of
from renderer.trace.stacking import paths_of

SIDE = 400
Y, X = np.mgrid[:SIDE, :SIDE] + 0.5 - SIDE / 2
RADIUS = np.hypot(X, Y)
ANGLE = np.arctan2(Y, X)
SYMMETRIES = ["none", "mirror", "pinwheel", "kaleidoscope"]


def commands(mask):
    return commands_of(paths_of(mask.astype(np.uint8), "none")[1])


def drawn(labels, symmetry, colors, width=SIDE):
    paths = paths_of(labels.astype(np.uint8), symmetry)
    layers = [Layer(path=paths[ink], ink=colors[ink], box=(SIDE, SIDE)) for ink in paths]
    layout = Layout(Tile(symmetry=symmetry, layers=layers), grid=(1, 1))
    design = Design(layout, Style(ground=colors[0], grout_mm=0))
    return np.asarray(design.image(width=width).convert("L")).astype(int)


def test_a_disc_is_four_arcs_of_its_radius():
    arcs = commands(RADIUS < 100)[1:-1]
    assert [letter for letter, _ in arcs] == ["A"] * 4
    assert [numbers[0] for _, numbers in arcs] == pytest.approx([100] * 4, abs=0.2)


@pytest.mark.parametrize("degrees", [0, 10, 30, 45])
def test_a_square_with_blurred_corners_is_four_lines_with_sharp_ones(degrees):
    turn = np.exp(1j * np.radians(degrees))
    square = (X + 1j * Y) / turn
    beyond = np.maximum(np.abs([square.real, square.imag]) - 97, 0)
    found = commands(np.hypot(*beyond) < 3)
    assert [letter for letter, _ in found] == list("MLLLZ")
    for corner in (100 + 100j, 100 - 100j, -100 + 100j, -100 - 100j):
        expected = corner * turn + 200 + 200j
        assert min(abs(complex(*at) - expected) for _, at in found[:4]) < 0.7


@pytest.mark.parametrize("width", [3, 4, 6])
def test_a_thin_line_keeps_its_width(width):
    line = (abs(0.8 * X + 0.6 * Y) < width / 2) & (RADIUS < 150)
    area = drawn(line, "none", ["black", "white"]).sum() / 255
    assert area == pytest.approx(300 * width, rel=0.08)


@pytest.mark.parametrize("symmetry", SYMMETRIES)
def test_no_ground_shows_between_inks_or_on_the_axes(symmetry):
    labels = np.select([RADIUS > 180, abs(X) + abs(Y) < 90, np.cos(4 * ANGLE) > 0], [0, 3, 2], 1)
    picture = drawn(labels, symmetry, ["white", "black", "black", "black"])
    # Where three inks meet, none can run under another.
    assert (picture[RADIUS < 175] > 30).sum() <= 24


@pytest.mark.parametrize("symmetry", SYMMETRIES)
def test_the_paths_draw_the_map(symmetry):
    petals = 120 + 40 * np.cos(8 * ANGLE) > RADIUS
    labels = np.select([RADIUS < 30, petals, abs(X) + abs(Y) > 300], [0, 2, 3], 1)
    picture = drawn(labels, symmetry, ["#000", "#555", "#aaa", "#fff"])
    around = sliding_window_view(np.pad(labels, 2, mode="edge"), (5, 5))
    is_off_a_border = np.ptp(around, axis=(2, 3)) == 0
    assert abs(picture - 85 * labels)[is_off_a_border].max() < 43  # half way to another ink


def test_only_an_eighth_of_a_kaleidoscope_is_written():
    [path] = paths_of((RADIUS < 100).astype(np.uint8), "kaleidoscope").values()
    points = [numbers[-2:] for _, numbers in commands_of(path) if numbers]
    assert all(y - 4 < x < 204 for x, y in points)


@pytest.mark.parametrize("seed", range(3))
def test_a_mosaic_of_random_blocks_keeps_them_all(seed):
    labels = np.random.default_rng(seed).integers(0, 4, (20, 20)).repeat(20, 0).repeat(20, 1)
    picture = drawn(labels, "none", ["#000", "#555", "#aaa", "#fff"])
    assert (abs(picture - 85 * labels) > 60).mean() < 0.003
