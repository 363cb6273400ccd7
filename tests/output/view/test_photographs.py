"""A floor in a photograph, held to the camera and the light that made the photograph."""

from pathlib import Path

import numpy as np
import pytest
from PIL import ExifTags, Image, ImageDraw, ImageFilter
from samples import GALLERY, design

from output.view.photographs import Pinhole, boards, chequers, jointed, window_and_table
from renderer import load

CAMERA = Pinhole((640, 480))
SPAN = "2m x 1.5m"
# Black in its top left corner only, so that any turn or mirror shows.
MARKED = """
tiles.a = { pattern = "size 4x4\\n██", symmetry = "none" }
colors = { ink = "black", ground = "white" }
size = { tile = "500mm", grout = "0" }
"""
PLAIN = 'tiles.a = { pattern = " ", colors.ground = "#cccccc" }\nsize.grout = "0"'


def laid(floor, camera=CAMERA, **scene):
    photo, mask = camera.photograph(**scene)
    return floor.view(photo=photo, mask=mask, corners=camera.corners(2000, 1500), span=SPAN)


def linear(picture):
    return (np.asarray(picture.convert("L")) / 255) ** 2.2


def well_inside(is_in):
    framed = Image.fromarray(np.pad(is_in, 1)).convert("L")
    return np.asarray(framed.filter(ImageFilter.MinFilter(5)))[1:-1, 1:-1] > 0


@pytest.mark.parametrize("angle", [0, 30, 90])
@pytest.mark.parametrize("camera", [CAMERA, Pinhole((600, 800), tip=45, turn=-25, roll=7)])
def test_the_field_lies_at_true_size_from_the_first_corner(camera, angle):
    picture = linear(laid(design(MARKED, angle=angle), camera))
    x, y = camera.floor()
    on_tile = (x + 1j * y) * np.exp(-1j * np.radians(angle))
    is_black = (on_tile.real % 500 < 250) & (on_tile.imag % 500 < 125)
    assert picture[well_inside(is_black & (y > -300))].max() < 0.05
    assert picture[well_inside(~is_black & (y > -300))].min() > 0.7


def test_a_room_starts_at_the_first_corner_and_ends_at_its_walls():
    door = 'doors = [{ wall = 4, at = "20cm", width = "60cm", depth = "30cm" }]'
    floor = design(f'{PLAIN}\n[floor]\nroom = "1.5m x 1m"\n{door}')
    picture = linear(laid(floor, old=lambda x, y: 0.1))
    x, y = CAMERA.floor()
    is_room = (x > 0) & (x < 1500) & (y > 0) & (y < 1000)
    is_room |= (x > -300) & (x <= 0) & (y > 200) & (y < 800)
    assert picture[well_inside(is_room)].min() > 0.3
    assert abs(picture[well_inside(~is_room & (y > -300))] - 0.1).max() < 0.01


@pytest.mark.parametrize(
    "old", [chequers(100), chequers(300), jointed(450, 0.05, 0.6), jointed(300, 0.6, 0.1), boards]
)
def test_it_takes_the_light_and_not_the_old_pattern(old):
    picture = linear(laid(design(PLAIN), old=old, light=window_and_table))
    x, y = map(np.nan_to_num, CAMERA.floor())
    is_floor = well_inside(CAMERA.floor()[1] > -300)
    share = picture / window_and_table(x, y)
    is_open = is_floor & (np.maximum(abs(x - 1500), abs(y - 900)) > 900)
    # Boards differ by a fifth, in no order, so a little of that is taken for light.
    assert share[is_open].std() < (0.09 if old is boards else 0.04) * share[is_open].mean()
    is_under_table = np.hypot(x - 1500, y - 900) < 150
    assert picture[is_floor & is_under_table].mean() < 0.65 * picture[is_open].mean()
    # However dark the old floor, the new one is as light as its own colour.
    assert 0.45 < np.quantile(picture[is_open], 0.8) < 0.62


@pytest.mark.parametrize("cast", [(1, 1, 1), (1, 0.8, 0.55), (0.3, 0.35, 0.45)])
def test_it_takes_the_cast_of_the_room_and_not_of_a_brown_floor(cast):
    brown = np.array([[[0.3, 0.14, 0.05]]])
    photo, mask = CAMERA.photograph(cast=cast)
    wood = Image.fromarray((255 * (brown * cast) ** (1 / 2.2)).astype(np.uint8)).resize(photo.size)
    photo.paste(wood, mask=mask)
    picture = design(PLAIN).view(
        photo=photo, mask=mask, corners=CAMERA.corners(2000, 1500), span=SPAN
    )
    floor = (np.asarray(picture)[300:].mean(axis=(0, 1)) / 255) ** 2.2
    assert floor / cast == pytest.approx([0.55] * 3, abs=0.05)


def test_what_is_outside_the_mask_is_untouched_and_its_edge_is_soft():
    photo, mask = CAMERA.photograph(old=lambda x, y: 0.01)
    ImageDraw.Draw(mask).rectangle((300, 250, 399, 349), 0)
    corners = CAMERA.corners(2000, 1500)
    picture = np.asarray(design(PLAIN).view(photo=photo, mask=mask, corners=corners, span=SPAN))
    is_outside = np.asarray(mask) == 0
    assert (picture[is_outside] == np.asarray(photo)[is_outside]).all()
    old, edge, new = picture[300, [399, 400, 404], 1]
    assert old + 30 < edge < new - 30


def test_without_a_mask_the_floor_is_inside_corners_that_leave_the_picture():
    photo, _ = CAMERA.photograph(old=lambda x, y: 0.1)
    corners = CAMERA.corners(2400, 2800)
    assert corners[2][0] > 640 and corners[3][1] > 480
    picture = design(PLAIN).view(photo=photo, corners=corners, span="2.4 x 2.8 m")
    x, y = CAMERA.floor()
    is_inside = (x > 0) & (x < 2400) & (y > 0) & (y < 2800)
    assert linear(picture)[well_inside(is_inside)].min() > 0.4
    assert (np.asarray(picture) == np.asarray(photo))[well_inside(~is_inside)].all()


def test_tiles_fade_to_an_even_colour_at_the_horizon_and_stop_there():
    camera = Pinhole((640, 480), tip=10, roll=4)
    photo, _ = camera.photograph(wall_at=-1e9)
    text = 'tiles.a = { pattern = "█ \\n █", symmetry = "none" }\nsize.grout = "0"'
    floor = design(text, ink="black", ground="white")
    everywhere = Image.new("1", photo.size, 1)
    picture = floor.view(
        photo=photo, mask=everywhere, corners=camera.corners(2000, 1500), span=SPAN
    )
    _, y = camera.floor()
    levels = np.asarray(picture)[..., 1]
    assert np.ptp(levels[well_inside(y < -30_000)]) < 12
    assert np.ptp(levels[y > 0]) > 200
    assert (levels == np.asarray(photo)[..., 1])[well_inside(np.isnan(y))].all()


@pytest.mark.parametrize(
    "name", ["herringbone-hall", "versailles-terrace", "honeycomb-rose", "knot-garden"]
)
def test_every_bond_and_lay_goes_on_without_end(name):
    floor = load(GALLERY / f"{name}.toml", grid="4x4", no_border=True)
    picture = np.asarray(laid(floor, old=lambda x, y: 0)).max(axis=2)
    assert picture[well_inside(CAMERA.floor()[1] > -300)].min() > 0


def test_regression(check_view):
    floor = load(GALLERY / "alhambra.toml", bond="diagonal")
    check_view(laid(floor, old=boards, light=window_and_table, cast=(1, 0.9, 0.8)), "photograph")


def command(*words, corners=None):
    corners = corners or " ".join(f"{x:.1f},{y:.1f}" for x, y in CAMERA.corners(2000, 1500))
    photo = ["--photo", "room.jpg", "--corners", corners, "--span", SPAN]
    return ["view", GALLERY / "first.txt", *photo, *words]


@pytest.mark.parametrize("suffix", ["jpg", "png", "webp"])
def test_a_phone_s_photograph_is_upright_and_loses_its_location(bdpq, suffix):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSMapDatum] = "our house"
    on_its_side = CAMERA.photograph()[0].transpose(Image.Transpose.ROTATE_90)
    on_its_side.save("room.jpg", exif=exif, comment="our house", xmp=b"our house")
    assert Path("room.jpg").read_bytes().count(b"our house") == 3
    assert bdpq(*command("-o", f"after.{suffix}")).exit_code == 0
    assert b"our house" not in Path(f"after.{suffix}").read_bytes()
    with Image.open(f"after.{suffix}") as after:
        assert after.size == (640, 480)
        assert not after.getexif()


def test_masks_as_paint_programs_save_them(bdpq):
    photo, mask = CAMERA.photograph()
    photo.save("room.jpg")
    mask.save("plain.png")
    mask.resize((320, 240)).save("half.png")
    mask.convert("RGB").save("lossy.jpg", quality=80)
    Image.merge("LA", [Image.new("L", mask.size, 255), mask]).save("clear.png")
    results = []
    for name in ("plain.png", "half.png", "lossy.jpg", "clear.png"):
        bdpq(*command("--mask", name, "-o", "after.png"))
        with Image.open("after.png") as after:
            results.append(np.asarray(after, int))
    for other in results[1:]:
        assert (abs(other - results[0]).max(axis=2) > 6).mean() < 0.01


@pytest.mark.parametrize(
    ("words", "corners", "message"),
    [
        ([], "0,0 99,0 0,99 99,99", "--corners: the sides cross"),
        ([], "0,0 50,0 99,0 0,99", "--corners: three corners lie on a line"),
        ([], "1000,0 1099,0 1099,99 1000,99", "none of the floor is in the picture"),
        (["--span", "2m x 0"], None, "--span: "),
        (["--turn", "90"], None, "--turn: applies only to a cutaway"),
        (["--mask", "black.png"], None, "--mask: has nothing white in it"),
        (["--mask", "tall.png"], None, "--mask: is 480x640 pixels, and the photograph 640x480"),
        (["--mask", "none.png"], None, "none.png: "),
        (["-o", "room.jpg"], None, "room.jpg: is also an input"),
        (
            ["--room", "1mx1m", "--span", "9mx9m"],
            "-5000,-99 600,-99 600,400 -5000,400",
            "room lies outside",
        ),
    ],
)
def test_bad_input(refused, words, corners, message):
    CAMERA.photograph()[0].save("room.jpg")
    Image.new("L", (640, 480)).save("black.png")
    Image.new("L", (480, 640), 255).save("tall.png")
    assert message in refused(*command("-o", "after.png", *words, corners=corners))
    assert not Path("after.png").exists()


def test_a_photograph_needs_corners_and_a_span(refused):
    line = refused("view", GALLERY / "first.txt", "--photo", "room.jpg", "-o", "a.png")
    assert "--corners" in line and "--span" in line
