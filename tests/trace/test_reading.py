import cmath
import math

import numpy as np
import pytest
from PIL import Image, ImageDraw
from wear import share_alike, worn

from renderer.art.shapes import DEFAULT_SHAPE, TileShape
from renderer.trace.masks import regions
from renderer.trace.reading import read_tile

CREAM, BLUE, RED, GOLD = (236, 226, 204), (30, 70, 140), (180, 60, 40), (220, 160, 40)
# A flag with no symmetry of its own, about the centre of a tile that runs from -1 to 1.
FLAG = [0.2 + 0.05j, 0.85 + 0.1j, 0.8 + 0.55j, 0.6 + 0.25j]
QUARTERS = [1, 1j, -1, -1j]


def tile(*figures, ground=CREAM):
    picture = Image.new("RGB", (1200, 1200), ground)
    for ink, points in figures:
        outline = [(600 + 600 * point.real, 600 + 600 * point.imag) for point in points]
        ImageDraw.Draw(picture).polygon(outline, fill=ink)
    return picture.reduce(2)


def flags(turns, mirrored=(), ink=BLUE):
    figures = [(ink, [point * turn for point in FLAG]) for turn in turns]
    return figures + [(ink, [point.conjugate() * turn for point in FLAG]) for turn in mirrored]


def disc(ink, centre, radius):
    return ink, [centre + cmath.rect(radius, step * math.tau / 60) for step in range(60)]


def star():
    return tile(*flags(QUARTERS, QUARTERS), disc(RED, 0, 0.15))


def read(photo, shape=DEFAULT_SHAPE, corners=None, inks=None, symmetry=None):
    return read_tile(photo, shape, corners, inks, symmetry)


def drawn(reading):
    return Image.fromarray(np.array(reading.inks, np.uint8)[reading.labels])


@pytest.mark.parametrize(
    ("turns", "mirrored", "symmetry", "folded_by"),
    [
        (QUARTERS, QUARTERS, "kaleidoscope", "four mirrors"),
        ([1, -1], [1, -1], "mirror", "two mirrors"),
        (QUARTERS, [], "pinwheel", "quarter turns"),
        ([1, -1], [], "none", "a half turn"),
        ([1, 1j], [1, -1j], "none", "one mirror"),
        ([1, -1j], [1j, -1], "none", "one diagonal mirror"),
    ],
)
def test_a_worn_tile_is_folded_by_the_group_that_it_has(turns, mirrored, symmetry, folded_by):
    clean = tile(*flags(turns, mirrored), disc(RED, 0, 0.15))
    reading = read(worn(clean, seed=4))
    assert (reading.symmetry, reading.folded_by) == (symmetry, folded_by)
    assert share_alike(clean, drawn(reading)) > 0.97


def test_wear_leaves_no_ink_speck_or_fringe():
    reading = read(worn(star()))
    assert np.abs(np.subtract(reading.inks, [CREAM, BLUE, RED])).max() < 10
    assert regions(reading.labels).max() + 1 == 10  # the ground, eight flags and the disc
    assert (reading.labels == reading.labels.T).all()
    assert (reading.labels == reading.labels[::-1]).all()
    assert reading.labels.shape == reading.straightened.size == (768, 768)


def test_a_pinwheel_of_two_greys_is_not_mirrored():
    light = flags(QUARTERS, ink=(150, 150, 150))
    dark = flags([], QUARTERS, ink=(125, 125, 125))
    reading = read(worn(tile(*light, *dark), seed=1))
    assert reading.symmetry == "pinwheel"
    assert (reading.labels == np.rot90(reading.labels)).all()


def test_a_spiral_is_not_folded():
    path = [cmath.rect(0.05 + step / 400, step / 20) for step in range(300)]
    assert read(tile(*(disc(RED, point, 0.06) for point in path))).folded_by == "nothing"


def test_one_dot_in_another_ink_is_kept():
    dots = [disc(RED, (0.8 + 0.8j) * turn, 0.1) for turn in QUARTERS]
    reading = read(tile(*flags(QUARTERS, QUARTERS), *dots, disc(GOLD, 0.8 + 0.8j, 0.1)))
    assert reading.folded_by == "one diagonal mirror"
    assert GOLD in reading.inks


def test_a_hexagon_is_folded_by_sixths():
    sixths = [cmath.rect(0.8, step * math.tau / 6) for step in range(6)]
    clean = tile(*flags(sixths)).crop((40, 0, 560, 600))
    reading = read(worn(clean), TileShape.hexagon(200))
    assert (reading.symmetry, reading.folded_by, len(reading.inks)) == ("none", "sixth turns", 2)


@pytest.mark.parametrize(
    ("table", "side", "degrees"),
    [("white", 900, 0), ((90, 60, 40), 900, 10), ("black", 620, 1), ((0, 0, 0, 0), 700, 3)],
)
def test_a_surround_is_trimmed(table, side, degrees):
    laid = Image.new("RGBA", (side, side))
    laid.paste(star(), (side // 2 - 296, side // 2 - 303))
    laid = laid.rotate(degrees, Image.Resampling.BICUBIC)
    reading = read(Image.alpha_composite(Image.new("RGBA", laid.size, table), laid))
    assert len(reading.inks) == 3
    assert share_alike(star(), drawn(reading)) > 0.97


@pytest.mark.parametrize("inner", [(30, 30, 569, 569), (0, 40, 599, 559), (90, 90, 599, 599)])
def test_a_tile_keeps_its_own_bands(inner):
    clean = Image.new("RGB", (600, 600), BLUE)
    ImageDraw.Draw(clean).rectangle(inner, fill=CREAM)
    ImageDraw.Draw(clean).ellipse((200, 200, 399, 399), fill=BLUE)
    assert share_alike(clean, drawn(read(clean))) > 0.98


def test_corners_inks_and_symmetry_may_be_given():
    photo = Image.effect_noise((1000, 800), 60).convert("RGB")
    photo.paste(star(), (300, 100))
    corners = [300 + 100j, 900 + 100j, 900 + 700j, 300 + 700j]
    reading = read(photo, corners=corners, inks=2, symmetry="mirror")
    assert (reading.symmetry, reading.inks) == ("mirror", [CREAM, BLUE])


@pytest.mark.parametrize("size", [(1, 1), (600, 300), (3000, 20)])
def test_a_plain_picture_is_one_ink(size):
    reading = read(Image.new("RGB", size, RED), TileShape.rectangle(600, 300))
    assert (reading.inks, reading.labels.shape) == ([RED], (384, 768))
