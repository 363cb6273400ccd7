"""Faces of every shape, at any angle, and the filler that draws them."""

import cmath
import math
from io import BytesIO

import numpy as np
import pytest
from PIL import Image, ImageOps
from samples import design, pattern, same

from renderer.output.raster.fill import rings_mask

BLACK_ON_WHITE = {"ink": "black", "ground": "white"}
LAYS = {
    "oblong": {"tile_size": "30x15cm"},
    "herringbone": {"tile_size": "30x10cm", "bond": "herringbone", "angle": 45},
    "hexagon": {"shape": "hexagon"},
    "slanted": {"angle": 20},
}
every_lay = pytest.mark.parametrize("lay", LAYS.values(), ids=LAYS)


def solid(**options):
    """A floor of tiles whose cells are all full blocks."""
    width, _, height = options.get("tile_size", "1x1cm").removesuffix("cm").partition("x")
    return pattern("█" * (int(width) // int(height)), **options)


def test_the_filler_covers_a_rings_area():
    outer = [30.3 + 30.1j + cmath.rect(25, math.tau * n / 6) for n in range(6)]
    hole = [20.5 + 20j, 20.5 + 30j, 30.5 + 30j, 30.5 + 20j]
    covered = np.asarray(rings_mask([outer, hole], (60, 60))).sum() / 255
    assert covered == pytest.approx(1.5 * math.sqrt(3) * 25**2 - 100, abs=1)


@pytest.mark.parametrize("cell", [7, 20, 151])
@pytest.mark.parametrize("size", ["30x15cm", "25x11cm", "10x33cm"])
def test_an_upright_oblong_equals_its_flips(size, cell):
    picture = pattern("b/●\n◢╭d", tile_size=size, grid="1x1").image(cell=cell)
    assert same(picture, ImageOps.mirror(picture))
    assert same(picture, ImageOps.flip(picture))


@every_lay
@pytest.mark.parametrize("size", [{"cell": 9}, {"width": 301}, {"seamless": True, "width": 90}])
def test_a_png_is_the_file_in_any_shape(lay, size):
    extent = {"grid": "1x1"} if "seamless" in size else {"room": "0.9m x 0.7m"}
    if "seamless" in size:
        lay = {key: value for key, value in lay.items() if key != "angle"}
    floor = pattern("b/\n◢●", **extent, **lay)
    floor.write(file := BytesIO(), "png", **size)
    assert same(Image.open(file), floor.image(**size))


@every_lay
@pytest.mark.parametrize("cell", [11, 150])
def test_no_ground_or_bed_shows_between_groutless_tiles(lay, cell):
    options = {"grout": "0", "grout_color": "white", "room": "0.7m x 0.6m", "wall_gap": "0"}
    floor = solid(**options, **lay, **BLACK_ON_WHITE)
    red = np.asarray(floor.image(cell=cell))[2:-2, 2:-2, 0]
    assert (red > 16).mean() < 0.001


@pytest.mark.parametrize("angle", [0, 20, 45])
def test_no_ground_shows_between_coats(angle):
    floor = design(f"""
        symmetry = "none"
        colors = {{ ground = "white", grout = "black" }}
        tiles.a.layers = [
            {{ pattern = "◢◢\\n◢◢", ink = "navy" }},
            {{ pattern = "◤◤\\n◤◤", ink = "green" }},
        ]
        floor = {{ room = "0.5m x 0.5m", angle = {angle} }}
    """)
    red = np.asarray(floor.image(cell=41))[..., 0]
    assert (red > 16).mean() < 0.001


def test_joints_are_even_where_the_pitch_is_not_whole_pixels():
    options = {"tile_size": "33x11cm", "bond": "brick", "grout": "7mm", "room": "3m x 2m"}
    floor = solid(ink="white", grout_color="black", **options)
    red = np.asarray(floor.image(cell=7))[..., 0]
    lines = [line for line in (*red, *red.T) if line.mean() > 180 and line[0] < 128]
    runs = (np.diff(np.flatnonzero(np.diff(line < 128)))[1::2] for line in lines)
    assert len(set(np.concatenate(list(runs)))) == 1
