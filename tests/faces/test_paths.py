"""Path layers, held to areas that are worked out by hand."""

import math
from io import BytesIO

import numpy as np
import pytest
from PIL import ImageOps
from samples import design, same, tile_picture

from renderer import Design, DesignError, Layer, Layout, Tile, loads

CIRCLE = "M 4 8 A 4 4 0 0 1 12 8 A 4 4 0 0 1 4 8 Z"


def picture_of(path, **keys):
    layer = Layer(path=path, **{"symmetry": "none", "ink": "black"} | keys)
    return tile_picture(Tile(layers=[layer], ground="white"), 32)


def inked(path, **keys):
    """In square cells."""
    return (1 - np.asarray(picture_of(path, **keys).convert("L")) / 255).sum() / 32**2


@pytest.mark.parametrize(
    ("path", "keys", "area"),
    [
        ("M 2 2 H 6 V 5 H 2 Z", {}, 12),
        ("m2,2h4v3h-4z", {"symmetry": "mirror"}, 48),
        ("M2 2 6 2 6 5 2 5z l-1-1h1z", {}, 12.5),
        (CIRCLE, {}, 16 * math.pi),
        ("M4 8a4 4 0 108 0a4 4 0 10-8 0z", {}, 16 * math.pi),
        ("M 2 8 Q 8 2 14 8 Z", {}, 2 / 3 * 12 * 3),
        ("M 2 2 H 10 V 10 H 2 Z M 4 4 H 6 V 6 H 4 Z", {}, 64 - 4),
        ("M 2 2 H 10 V 10 H 2 Z M 8 8 H 12 V 12 H 8 Z", {}, 64 + 16 - 2 * 4),
        ("M 2 2 L 10 10 V 2 L 2 10 Z", {}, 32),
        ("M -4 -4 H 3 V 2 H -4 Z", {}, 6),
        ("M 4 8 H 12", {"weight": 1}, 8 + math.pi / 4),
        # The arc's radii are scaled up to 4 by 12,000,000,000, so its sides leave the tile upright.
        ("M 4 8 A 1e-9 3 0 1 1 12 8", {"weight": 1}, 2 * (8 + math.pi / 8)),
        ("M 4 4 H 12 V 12 H 4 Z", {"outline": True, "weight": 1}, 81 - 49),
        ("M 4 8 V 4 H 8", {"symmetry": "mirror", "weight": 1}, 81 - 49),
        ("M 0 4 L 16 12", {"weight": 1}, math.hypot(16, 8)),
        ("M 0 8 H 16", {"weight": 2, "ink": "white", "casing": "black"}, 16),
        ("M 8 8 L 7 2 H 9 Z", {"spin": 5}, 30),
        ("M 16 16 L 6 15 V 17 Z", {"spin": 8, "about": "corner"}, 20),
        ("M 0 0 H 50 V 50 H 0 Z", {"box": (100, 100), "opacity": 0.5}, 32),
    ],
)
def test_a_path_covers_its_area(path, keys, area):
    assert inked(path, **keys) == pytest.approx(area, rel=0.01)


def test_a_mirrored_path_equals_its_flips():
    picture = picture_of("M 8 1 C 6 3 6 5 8 8 Z M 1 2 Q 4 1 5 6", symmetry="mirror", spin=3)
    assert same(picture, ImageOps.mirror(picture))
    assert same(picture, ImageOps.flip(picture))


def test_a_pattern_spins_about_the_corner_too():
    rows = ["", "", "", "█"]
    tile = Tile(layers=[Layer(rows, symmetry="none", spin=4, about="corner", ink="black")])
    picture = tile_picture(tile, 10).convert("L")
    assert picture.getpixel((5, 35)) == 0
    assert np.count_nonzero(np.asarray(picture) < 128) == 100


def test_cells_set_the_grid_unless_a_layer_is_typed():
    path = Layer(path=CIRCLE)
    assert Tile(layers=[path]).grid == (16, 16)
    assert Tile(layers=[path], cells=10).grid == (10, 10)
    assert Tile(["b"], layers=[path]).grid == (2, 2)
    assert Design(Layout(Tile(layers=[path], size="40x20cm"))).tiles["field"].grid == (16, 8)


def test_curves_stay_curves_and_every_key_is_written_back():
    layers = [
        Layer(path=CIRCLE, symmetry="none", opacity=0.5, box=(16, 16)),
        Layer(path="M 0 4\nC 2 2 4 4 8 0\n", casing="red", weave=True, spin=2, about="corner"),
    ]
    laid = Design(Layout(Tile(layers=layers, cells=12)))
    assert loads(laid.dumps()).recipe == laid.recipe
    svg = BytesIO()
    Design(Layout(Tile(layers=layers[:1]))).write(svg, "svg")
    assert len(svg.getvalue()) < 2500


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("C 1 2 3 4 5", "C takes 6 numbers at a time, but has 5"),
        ("X 1 2", "'X' is no path command"),
        ("L 1 2 Z 3", "Z takes no numbers"),
        ("A 1 1 0 2 0 3 3", "make each 0 or 1"),
        ("L 1e9 0", "past the limit"),
    ],
)
def test_a_mistake_is_reported_at_its_line(line, message):
    with pytest.raises(DesignError, match=message) as error:
        design(f"[[tiles.a.layers]]\npath = '''\nM 1 1\nL 2 2\n{line}\nM 3 3\n'''")
    assert error.value.line == 5


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ('path = "L 1 1"', "starts with a move"),
        ('path = ""', "the path is empty"),
        ('path = "M 1 1"\npattern = "b"', "only one of them"),
        ('path = "M 1 1"\nstretch = true', "does not go with a path"),
        ('pattern = "b"\nweave = true', "applies only to a path"),
        ('path = "M 1 1"\ncasing = "rde"', "unknown colour"),
        ('path = "M 1 1"\nabout = "edge"', "unknown point"),
        ('path = "M 1 1"\nbox = [2, 1]', "200 mm × 100 mm would fit"),
    ],
)
def test_what_does_not_go_together_is_refused(keys, message):
    with pytest.raises(DesignError, match=message):
        design(f"[[tiles.a.layers]]\n{keys}")


@pytest.mark.parametrize(
    "path", ["M 1 1", "M 1 1 Z", "M 1 1 L 2 2 Z", "M1 1A0 0 0 0 0 1 1", "M 40 40 h1v1z"]
)
def test_a_path_that_draws_nothing_leaves_the_ground(path):
    assert inked(path) == 0
    laid = Design(Layout(Tile(layers=[Layer(path=path)])))
    for format in ("svg", "pdf", "txt"):
        laid.write(BytesIO(), format)


def test_a_curve_far_larger_than_its_tile_is_written_as_svg():
    path = "M 2 5 A 3 3 0 1 1 8 5 a 3 99999 30 0 1 -6 0 z m 2 0 h 2 v 1 H 4 V 5"
    file = BytesIO()
    design(f"[[tiles.a.layers]]\nbox = [10, 10]\npath = '{path}'").write(file, "svg")
    assert file.getvalue().rstrip().endswith(b"</svg>")
