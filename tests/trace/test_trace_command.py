import subprocess
import sys
from pathlib import Path

import pytest
from PIL import ExifTags, Image, ImageDraw

from renderer import Design, DesignError, load, loads, trace
from renderer.corners import parse_corners

CREAM, BLUE, RED = (240, 230, 210), (30, 60, 120), (180, 60, 40)


def picture(size=(400, 400)):
    """A blue disc at the top left of a cream tile, and a red bar lower down."""
    image = Image.new("RGB", size, CREAM)
    pen = ImageDraw.Draw(image)
    pen.ellipse((40, 40, 200, 200), BLUE)
    pen.rectangle((120, 280, 360, 340), RED)
    return image


@pytest.fixture(scope="module")
def traced():
    return trace(picture(), corners=[(0, 0), (400, 0), (400, 400), (0, 400)])


def test_it_is_a_design_that_says_what_was_found(traced):
    assert isinstance(traced, Design)
    assert (traced.symmetry, len(traced.inks)) == ("none", 3)
    assert traced.matched > 0.98
    assert loads(traced.dumps()) == traced
    assert traced.dumps().count("\n# Ink ") == 2
    assert traced.preview().width > 2 * traced.preview().height


def test_it_recolours_and_makes_stencils(traced):
    assert len(traced.stencils().sheets) == 2
    assert traced.replace(colorway="sage").image(width=50) != traced.image(width=50)


def test_a_plain_tile_is_its_ground():
    plain = trace(Image.new("RGB", (100, 100), BLUE))
    assert len(plain.inks) == 1
    assert len(loads(plain.dumps()).replace(grout="0").image(width=20).getcolors()) == 1


def test_the_photograph_is_taken_as_it_displays_and_leaves_no_trace(bdpq):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.Base.ImageDescription] = "secret"
    picture((800, 400)).rotate(90, expand=True).save("secret.jpg", exif=exif)
    options = ["--corners", "0,0 800,0 800,400 0,400", "--tile-size", "40x20cm"]
    result = bdpq("trace", "secret.jpg", "-o", "t.toml", "--preview", "p.jpg", *options)
    assert result.stdout.startswith("Symmetry: none\n3 inks: #")
    tile = load("t.toml", grid="1x1", grout="0").image(width=800)
    assert tile.getpixel((120, 120)) == pytest.approx(BLUE, abs=12)
    assert tile.getpixel((300, 310)) == pytest.approx(RED, abs=12)
    assert b"secret" not in Path("t.toml").read_bytes() + Path("p.jpg").read_bytes()


def test_the_design_is_named_after_its_file_and_a_lack_of_symmetry_is_queried(bdpq):
    picture().save("photo.png")
    assert "give --corners" in bdpq("trace", "photo.png", "-o", "Porch.toml").stderr
    assert load("Porch.toml").title == "Porch"


def test_a_design_is_not_overwritten(refused):
    picture().save("tile.png")
    Path("mine.toml").write_text("mine")
    assert "already exists" in refused("trace", "tile.png", "-o", "mine.toml")
    assert Path("mine.toml").read_text() == "mine"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--corners", "0,0 400,400 400,0 0,400"], "--corners: the sides cross"),
        (["--corners", "0,0 0,400 400,400 400,0"], "anticlockwise"),
        (["--corners", "0,0 200,0 400,0 0,400"], "lie on a line"),
        (["--corners", "0,0 400,0 100,100 0,400"], "within the others"),
        (["--corners", "0,0 1,0 1,1 0,1"], "same place"),
        (["--corners", "0,0 400,0 400,400"], "not 3"),
        (["--corners", "0,0 4OO,0 400,400 0,400"], "'4OO,0' is not a corner"),
        (["--corners", "0,0 4000,0 4000,4000 0,4000"], "400x400 pixels"),
        (["--inks", "0"], "--inks"),
        (["--symmetry", "miror"], "did you mean 'mirror'"),
        (["--symmetry", "pinwheel", "--shape", "hexagon"], "square"),
        (["--preview", "tile.png"], "also an input"),
        (["--preview", "both.txt"], "both.txt"),
    ],
)
def test_bad_options_get_one_line(refused, options, cause):
    picture().save("tile.png")
    assert cause in refused("trace", "tile.png", "-o", "new.toml", *options)
    assert not Path("new.toml").exists()


@pytest.mark.parametrize("typed", ["1,2 30,2 30,40 1,40", "(1, 2), (30, 2); 30.0,40,1,40"])
def test_corners_as_people_type_them(typed):
    assert parse_corners(typed) == [1 + 2j, 30 + 2j, 30 + 40j, 1 + 40j]


def test_what_is_no_photograph_is_refused(folder):
    Path("notes.jpg").write_text("words")
    with pytest.raises(DesignError, match=r"notes\.jpg: is not a photograph"):
        trace("notes.jpg")


def test_the_function_is_light_and_outlasts_its_package_of_the_same_name():
    code = (
        "import sys, renderer; assert not {'numpy', 'PIL'} & set(sys.modules); "
        "import renderer.trace.traced; assert callable(renderer.trace)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
