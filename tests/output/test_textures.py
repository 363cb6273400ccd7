"""Pictures that repeat, pictures of an exact width, and one tile alone."""

import re
from io import BytesIO
from itertools import groupby
from pathlib import Path

import numpy as np
import pytest
import resvg_py
from PIL import Image

from renderer import loads

TILES = """
symmetry = "none"
colors = { grout = "black", ground = "white", ink = "red" }
size = { tile = "200mm", grout = "10mm" }
tiles.a.pattern = "◤●"
tiles.b.pattern = " ●"
"""


def design(floor):
    return loads(f"{TILES}[floor]\n{floor}")


@pytest.mark.parametrize(
    ("floor", "tiles"),
    [
        ("field = ['a']", (1, 1)),
        ("field = ['a', 'b']", (2, 1)),
        ("field = ['a']\nlay = 'turn'", (2, 2)),
        ("field = ['a', 'b']\nlay = 'turn'", (4, 4)),
        ("field = ['a', 'b']\nlay = 'checker'", (2, 2)),
        ("map = '''\na b a:1\nb:2 b a\n'''", (3, 2)),
    ],
)
def test_a_texture_side_by_side_is_the_floor_itself(floor, tiles):
    texture = np.asarray(design(floor).image(seamless=True, cell=20))
    assert texture.shape[:2] == (42 * tiles[1], 42 * tiles[0])
    laid = np.asarray(design(floor).replace(grid="12x12").image(cell=20))[1:-1, 1:-1]
    assert (np.tile(texture, (12 // tiles[1], 12 // tiles[0], 1)) == laid).all()


def joints(line):
    """The lengths of the dark runs and the light ones, but for those at the ends."""
    return set([(dark, len(list(run))) for dark, run in groupby(line < 128)][1:-1])


def test_brick_has_even_joints_across_the_seam():
    texture = design("field = ['a']\nbond = 'brick'").image(seamless=True, cell=20)
    assert texture.size == (42, 84)
    red = np.tile(np.asarray(texture)[..., 0], (3, 3))
    assert joints(red[10]) == joints(red[60]) == joints(red[:, 10]) == {(True, 2), (False, 40)}
    assert (np.roll(red[10], 21) == red[60]).all()


@pytest.mark.parametrize("bond", ["straight", "brick", "diagonal"])
@pytest.mark.parametrize("lay", ["straight", "turn", "checker"])
def test_at_any_width_the_seam_is_like_the_middle_of_a_larger_texture(bond, lay):
    floor = design(f"field = ['a', 'b']\nbond = '{bond}'\nlay = '{lay}'")
    one = floor.image(seamless=True, width=201)
    across, down = (
        round(side / 42 / (2**0.5 if bond == "diagonal" else 1))
        for side in floor.image(seamless=True, cell=20).size
    )
    wide = floor.image(seamless=f"{2 * across}x{down}", width=402)
    assert (one.width, wide.size) == (201, (402, one.height))
    difference = abs(np.tile(np.asarray(one), (1, 2, 1)).astype(int) - np.asarray(wide))
    assert difference[:, 195:207].mean() < 3


def test_a_diagonal_texture_is_the_lattice_turned(check_image):
    floor = design("field = ['a', 'b']\nbond = 'diagonal'\nlay = 'checker'")
    texture = floor.image(seamless=True, width=150)
    check_image(Image.fromarray(np.tile(np.asarray(texture), (2, 3, 1))), "diagonal")


@pytest.mark.parametrize(
    ("floor", "cause"),
    [
        ("lay = 'random'\nroom = '2m x 2m'", "--grid 4x4"),
        ("room = '2m x 2m'", "--grid 1x1"),
        ("ring = '4x4'", "ring does not repeat"),
        ("grid = '4x4'\nborder.edge = 'b'", "--no-border"),
        ("map = 'a .'", "holes"),
    ],
)
def test_what_cannot_repeat_is_refused(refused, floor, cause):
    Path("a.toml").write_text(f"{TILES}[floor]\n{floor}", "utf-8")
    assert cause in refused("render", "a.toml", "--seamless", "-o", "a.png")


def test_width_and_tile_at_the_command_line(bdpq, refused):
    Path("a.toml").write_text(f"{TILES}[floor]\ngrid = '4x3'\nborder.edge = 'b'", "utf-8")
    assert bdpq("render", "a.toml", "--tile", "b").stdout == "+--+\n| ●|\n|  |\n+--+\n"
    assert "unknown tile 'c'" in refused("render", "a.toml", "--tile", "c")
    for options, size in {"": (850, 640), "--tile a --seamless": (850, 850)}.items():
        bdpq("render", "a.toml", "--width", 850, "-o", "a.png", *options.split())
        assert Image.open("a.png").convert("RGB").size == size
    for options in ("--width 0", "--width 9 --cell 9", "--width 99999"):
        assert refused("render", "a.toml", "-o", "a.png", *options.split()).startswith(
            "bdpq: --width"
        )
    assert "a picture or an SVG" in refused("render", "a.toml", "--seamless", "-o", "a.pdf")


def test_a_random_lay_repeats_as_its_block():
    floor = design("field = ['a', 'b']\nlay = 'random'\ngrid = '4x3'\nseed = 5")
    laid = np.asarray(floor.image(cell=20))[1:-1, 1:-1]
    assert np.array_equal(floor.image(seamless=True, cell=20), laid)
    assert np.array_equal(floor.replace(grid="9x9").image(seamless="4x3", cell=20), laid)


@pytest.mark.parametrize("seed", range(6))
def test_a_matched_block_also_matches_its_own_copies(seed):
    text = 'symmetry = "none"\ntiles.a.pattern = "▘"'
    floor = loads(text, lay="match", grid="4x2", grout="0", seed=seed)
    block = np.asarray(floor.image(seamless=True, cell=20))
    assert block.shape[:2] == (40, 80)
    copies = np.tile(block, (2, 2, 1))
    assert np.array_equal(copies[19:-1:20], copies[20::20])
    assert np.array_equal(copies[:, 19:-1:20], copies[:, 20::20])


@pytest.mark.parametrize("bond", ["straight", "brick", "diagonal"])
def test_an_svg_repeat_is_the_texture(bond):
    floor = design(f"field = ['a', 'b']\nbond = '{bond}'\nlay = 'random'\ngrid = '3x3'")
    floor.write(file := BytesIO(), "svg", seamless=True)
    texture = floor.image(seamless=True, width=420)
    size = f'width="{texture.width}" height="{texture.height}"'
    svg = re.sub(r'width="\S+" height="\S+"', size, file.getvalue().decode(), count=1)
    drawn = Image.open(BytesIO(bytes(resvg_py.svg_to_bytes(svg_string=svg)))).convert("RGB")
    assert abs(np.asarray(drawn).astype(int) - np.asarray(texture)).mean() < 4


@pytest.mark.parametrize("grout", [0, 10])
def test_a_large_picture_has_its_exact_width_and_sharp_even_joints(grout):
    floor = design('grid = "3x3"').replace(grout=f"{grout}mm")
    picture = floor.image(width=3333)
    assert (picture.mode, picture.size) == ("RGB", (3333, 3333))
    per_mm = 3333 / (3 * 200 + 4 * grout)
    is_grout = [picture.getpixel((x, 900)) == (0, 0, 0) for x in range(3333)]
    joints = [len(list(run)) for is_joint, run in groupby(is_grout) if is_joint]
    assert joints == ([round(grout * per_mm)] * 4 if grout else [])
    row = {picture.getpixel((x, 900)) for x in range(3333)}
    assert row <= {(0, 0, 0), (255, 255, 255), (255, 0, 0)}
