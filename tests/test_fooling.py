"""Pictures that are wrong in small ways, right in odd ways, or of designs beyond plain cells."""

import random
from base64 import b64encode
from collections import Counter
from dataclasses import replace
from io import BytesIO
from textwrap import indent

import numpy as np
import pytest
from benchmarks.readback import degraded as shrunk
from benchmarks.readback import trial, true_differences
from PIL import Image, ImageChops, ImageCms, ImageDraw, ImageFilter, ImageOps
from PIL.ImageFilter import MaxFilter, MinFilter
from samples import FIRST, GALLERY, design, pattern, same
from test_compare import both_qualities, degraded, found, kinds

from renderer import Design, DesignError, Floor, Layer, Layout, Tile, limits, load
from renderer.compare import comparison, selfcheck, texts
from renderer.compare.picture import CLEAR
from renderer.output import masks, scanlines, tiles
from renderer.paint.coats import coats_of

LANCZOS = Image.Resampling.LANCZOS
L_ROOM = "right 1m, down 50cm, left 30cm, down 30cm, left 70cm"
SLANTED_ROOM = "right 1m, down 40cm, down-left 40cm x 40cm, left 60cm"
BRICK_ROOM = {"room": "650mm x 520mm", "bond": "brick"}
DIAGONAL_ROOM = {"room": "650mm x 520mm", "bond": "diagonal"}
BARE = {"grout": "0", "ground": "white"}  # so that on a white page, nothing shows its edge
LAYERED = """
floor.grid = "2x1"
[[tiles.a.layers]]
ink = "solid"
stretch = true
pattern = "◶◶\\n◶◶\\n\\n\\n"
[[tiles.a.layers]]
ink = "accent"
spin = 8
pattern = "\\n\\n   ◢"
[[tiles.a.layers]]
pattern = "   b"
"""


def specked(picture, x, y):
    for at in ((x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)):
        red, *rest = picture.convert("RGBA").getpixel(at)
        picture.putpixel(at, (red ^ 1, rest[0], rest[1], 255))
    return picture


def test_a_faint_speck_is_placed_wherever_it_is():
    """Cells are 32 pixels and joints 3, so a tile and its joint are 195 and 7 characters."""
    laid, draw = pattern(), random.Random(0)

    def place(pixel):
        tile, within = divmod(pixel, 195)
        return 7 * tile + 1 + (0 if within < 3 else 1 + (within - 3) // 32)

    for x, y in [
        (0, 0),
        (195, 195),
        (3, 3),
        *((draw.randrange(392), draw.randrange(392)) for _ in range(25)),
    ]:
        places = {(place(y + down), place(x + across)) for down in (0, 1) for across in (0, 1)}
        assert found(laid, specked(laid.image(), x, y)).keys() == places


@pytest.mark.parametrize("bond", ["straight", "brick", "diagonal"])
def test_no_pixel_of_a_room_goes_unwatched(bond):
    laid, draw = pattern(room=L_ROOM, bond=bond), random.Random(1)
    picture = laid.image(cell=16)
    assert laid.compare(picture).agrees
    width, height = picture.size
    spots = [
        (0, 100),
        (width - 2, height - 2),
        *((draw.randrange(width - 1), draw.randrange(height - 1)) for _ in range(12)),
    ]
    for x, y in spots:
        lines = str(laid).split("\n")
        differences = laid.compare(specked(picture.copy(), x, y)).differences
        assert 1 <= len(differences) <= 4
        assert all(
            each.kind == "hole" or lines[each.line - 1][each.column - 1] == each.expected
            for each in differences
        )


@both_qualities
@pytest.mark.parametrize("bond", ["straight", "brick", "diagonal"])
def test_a_changed_character_is_named_in_every_bond(saved, bond):
    right, wrong = (pattern(f"█/\n{char}●", room=L_ROOM, bond=bond, lay="turn") for char in "bx")
    assert found(right, saved(right.image())) == {}
    lines, differences = str(wrong).split("\n"), found(right, saved(wrong.image()))
    assert all(lines[line - 1][column - 1] == "x" for line, column in differences)
    assert set(differences.values()) <= {"x", None}
    assert list(differences.values()).count("x") > 50


@both_qualities
@pytest.mark.parametrize(
    ("seed", "room", "bond"),
    [
        (50, "674mm x 468mm", "brick"),
        (55, "466mm x 450mm", "straight"),
        (64, "663mm x 431mm", "diagonal"),
    ],
)
def test_a_cut_cell_is_not_misnamed_and_blames_no_neighbour(saved, seed, room, bond):
    right, wrong = (each.replace(room=room, bond=bond) for each in trial(seed))
    truth, differences = true_differences(right, wrong), found(right, saved(wrong.image()))
    assert differences and all(
        at in truth and char in (truth[at], None) for at, char in differences.items()
    )


@both_qualities
@pytest.mark.parametrize(
    ("typed", "changed", "cells", "names"), [("b", "R", 8, "R"), ("◶", "◤", 32, "◤◥◣◢")]
)
def test_a_layers_character_is_named(saved, typed, changed, cells, names):
    right, wrong = design(LAYERED), design(LAYERED.replace(typed, changed))
    assert found(right, saved(right.image())) == {}
    differences = found(right, saved(wrong.image()))
    assert set(differences.values()) == set(names)
    assert cells * 3 / 4 <= len(differences) <= cells


@both_qualities
def test_another_spin_is_noticed(saved):
    differences = found(design(LAYERED), saved(design(LAYERED.replace("= 8", "= 4")).image()))
    assert set(differences.values()) == {None}


def test_what_a_spun_shape_has_left_bare_is_no_character():
    right, wrong = (design(LAYERED.replace("= 8", spin), grout="0") for spin in ("= 8", "= 6"))
    was, now = ((np.asarray(it.image()) == it.style.rgb("accent")).all(2) for it in (right, wrong))
    inked = {(y // 32 + 1, x // 32 + 1) for y, x in np.argwhere(now & ~was)}
    differences = found(right, degraded(wrong.image()))
    assert {char for at, char in differences.items() if at not in inked} == {None}


@both_qualities
def test_ruled_lines_and_a_tinted_ground(saved):
    ruled = pattern().image()
    for at in range(35, 393, 64):
        ImageDraw.Draw(ruled).line((at, 0, at, 393), "red")
    assert len(found(pattern(), saved(ruled))) >= 6 * 12
    assert kinds(pattern(), saved(pattern(ground="#fae8e6").image())) == {"ground"}


def test_one_level_of_colour_counts_in_an_exact_picture():
    assert kinds(pattern(), pattern(ground="#f6f0e2").image()) == {"ground"}


@both_qualities
@pytest.mark.parametrize("extent", [{}, {"room": "0.7m x 0.5m"}])
@pytest.mark.parametrize("mm", [1, 6, 9])
def test_the_grouts_width_is_measured(saved, extent, mm):
    [difference] = (
        pattern(**extent).compare(saved(pattern(grout=f"{mm}mm", **extent).image())).differences
    )
    assert (difference.kind, difference.as_dict()["found_width_mm"]) == ("grout", mm)
    assert f"expected grout 3 mm wide, found it {mm} mm" in str(difference)


@both_qualities
@pytest.mark.parametrize(
    ("extent", "grout", "mm"),
    [
        ({"room": L_ROOM, "bond": "diagonal"}, "4.7mm", 4.7),
        ({"room": L_ROOM, "bond": "brick"}, "1/4in", 6.35),
        ({"room": "3.1m x 2.5m", "bond": "brick"}, "5.35mm", 5.35),
    ],
)
def test_an_unusual_grout_is_measured_in_a_room(saved, extent, grout, mm):
    picture = saved(pattern(grout=grout, **extent).image())
    [difference] = pattern(**extent).compare(picture).differences
    assert difference.widths == (3, pytest.approx(mm, abs=0.02))


@pytest.mark.parametrize("bond", ["straight", "brick", "diagonal"])
@pytest.mark.parametrize(("mm", "cell"), [(5.35, 16), (7.77, 23)])
def test_a_grout_between_pixels_is_the_only_difference(bond, mm, cell):
    picture = pattern(grout=f"{mm}mm", room=L_ROOM, bond=bond).image(cell=cell)
    half_a_pixel = 200 / 6 / cell / 2
    for shown in (picture, degraded(picture, 0.95)):
        [difference] = pattern(room=L_ROOM, bond=bond).compare(shown).differences
        assert difference.widths == (3, pytest.approx(mm, abs=half_a_pixel))


@pytest.mark.parametrize(
    ("room", "bond", "grout", "cell"),
    [
        (L_ROOM, "straight", "5.35mm", 16),
        (L_ROOM, "brick", "5.35mm", 16),
        (L_ROOM, "diagonal", "7/32in", 23),
        (SLANTED_ROOM, "straight", "2.125mm", 23),
        (SLANTED_ROOM, "brick", "7.77mm", 16),
    ],
)
def test_a_faint_speck_is_found_beside_a_grout_between_pixels(room, bond, grout, cell):
    drawn = pattern(grout=grout, room=room, bond=bond)
    picture = specked(drawn.image(cell=cell), 130, 110)
    width, *specks = pattern(room=room, bond=bond).compare(picture).differences
    assert width.widths
    places = [each[:2] for each in drawn.compare(picture).differences]
    assert [each[:2] for each in specks] == places != []


@pytest.mark.parametrize("bond", ["straight", "brick", "diagonal"])
@pytest.mark.parametrize("mm", [2.8, 3.175])
def test_a_grout_that_is_nearly_right_does_not_pass_for_rescaling(bond, mm):
    picture = pattern(grout=f"{mm}mm", room=L_ROOM, bond=bond).image()
    [difference] = pattern(room=L_ROOM, bond=bond).compare(picture).differences
    assert difference.widths == (3, pytest.approx(mm, abs=0.1))


@pytest.mark.parametrize("bond", ["straight", "brick", "diagonal"])
def test_a_speck_is_found_beside_a_grout_between_pixels(bond):
    picture = pattern(grout="5.35mm", room=L_ROOM, bond=bond).image(cell=16)
    bare = (np.asarray(picture.convert("RGB").filter(MinFilter(9))) == (246, 240, 225)).all(axis=2)
    y, x = np.argwhere(bare)[bare.sum() // 2].tolist()
    picture.paste("black", (x, y, x + 2, y + 2))
    differences = pattern(room=L_ROOM, bond=bond).compare(picture).differences
    assert {each.kind for each in differences if not each.widths} == {"character"}
    assert len(differences) <= 5


def test_a_picture_is_judged_as_it_displays(folder):
    laid = pattern("●█\n█/", grid="3x2", ink="goldenrod")
    exif = Image.Exif()
    exif[0x0112] = 6
    laid.image().rotate(90, expand=True).save("turned.jpg", exif=exif, quality=90)
    grey = laid.replace(ink="#333", ground="#ddd", grout_color="#888")
    grey.image().convert("I").point(lambda level: level * 257).convert("I;16").save("deep.png")
    assert laid.compare("turned.jpg").agrees
    assert grey.compare("deep.png").agrees


def test_a_colour_profile_is_applied(folder):
    """With its red and blue primaries exchanged, a profile shows BGR data as RGB."""
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"?XYZ").replace(b"bXYZ", b"rXYZ").replace(b"?XYZ", b"bXYZ")
    Image.merge("RGB", pattern().image().split()[::-1]).save("bgr.png", icc_profile=swapped)
    pattern().image().save("wrong.png", icc_profile=swapped)
    assert pattern().compare("bgr.png").agrees
    assert not pattern().compare("wrong.png").agrees
    speckled = Image.open("bgr.png")
    speckled.paste(tuple(level - 8 for level in speckled.getpixel((10, 10))), (10, 10, 12, 12))
    assert found(pattern(), speckled).keys() == {(2, 2)}


def test_an_srgb_profile_buys_no_allowance():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    file = saved_as(specked(pattern().image(), 10, 10), "PNG", icc_profile=srgb)
    assert found(pattern(), file).keys() == {(2, 2)}


@pytest.mark.parametrize("margin", ["white", "#222", "#a39c8e"])
@pytest.mark.parametrize("extent", [{}, {"room": L_ROOM}])
def test_a_screenshot(margin, extent):
    def screenshot(laid):
        picture = laid.image().convert("RGBA")
        screen = Image.new("RGB", (picture.width + 170, picture.height + 90), margin)
        screen.paste(picture, (37, 61), picture)
        return screen

    laid = pattern(**extent)
    assert found(laid, screenshot(laid)) == {}
    assert set(found(laid, screenshot(pattern(FIRST.replace("/b", "/x"), **extent))).values()) <= {
        "x",
        None,
    }


@both_qualities
@pytest.mark.parametrize("grid", ["1x1", "3x3", "5x2"])
def test_another_grid_is_named(saved, grid):
    with pytest.raises(DesignError, match=f"looks like a grid of {grid};"):
        pattern().compare(saved(pattern(grid=grid).image()))


@pytest.mark.parametrize("name", ["alhambra", "l-bathroom", "diagonal-hall", "letter-wheel"])
def test_a_rescaled_gallery_floor_agrees(name):
    laid = load(GALLERY / f"{name}.toml")
    assert found(laid, degraded(laid.image(cell=11))) == {}


def screenshot_of(picture, margin, size, way, kind):
    framed = ImageOps.expand(picture.convert("RGB"), margin, "white")
    return saved_as(framed.resize(size, Image.Resampling[way]), kind)


def saved_as(picture, kind, **options):
    file = BytesIO()
    picture.save(file, kind, **options)
    file.seek(0)
    return file


def at_corners(picture, size):
    """Each pixel is taken from its top left corner, as OpenCV does."""
    xs, ys = (
        np.arange(count) * side // count for side, count in zip(picture.size, size, strict=True)
    )
    return Image.fromarray(np.asarray(picture)[np.ix_(ys, xs)])


def edges_of(picture):
    grey = picture.convert("L")
    most, least = (np.asarray(grey.filter(each(3)), int) for each in (MaxFilter, MinFilter))
    return (most - least > 40)[..., None]


TAMPERINGS = {
    "darker edges": lambda pixels, edges: pixels - 15 * edges,
    "lighter edges": lambda pixels, edges: pixels + 15 * edges,
    "edges one level off": lambda pixels, edges: pixels - edges,
    "noise": lambda pixels, _: pixels + np.random.default_rng(0).integers(-2, 3, pixels.shape),
    "noisy edges": lambda pixels, edges: (
        pixels + edges * np.random.default_rng(0).integers(-6, 7, pixels.shape)
    ),
}


@pytest.mark.parametrize("kind", ["PNG", "WEBP"])
@pytest.mark.parametrize("tampering", TAMPERINGS)
def test_no_amount_of_tampering_buys_an_allowance(tampering, kind):
    """With no grout every cell size has the same proportions, so it could pass for rescaled."""
    laid = pattern(grout="0")
    right = np.asarray(laid.image(cell=16), int)
    wrong = TAMPERINGS[tampering](right, edges_of(laid.image(cell=16))).clip(0, 255)
    ys, xs = np.nonzero((wrong != right).any(axis=2))
    file = saved_as(Image.fromarray(wrong.astype(np.uint8)), kind, lossless=True)
    assert found(laid, file).keys() == set(zip(ys // 16 + 1, xs // 16 + 1, strict=True))


RETOUCHINGS = {
    "a slight blur": ImageFilter.GaussianBlur(0.3),
    "a blur": ImageFilter.GaussianBlur(0.6),
    "a wide blur": ImageFilter.GaussianBlur(1),
    "a sharpening": ImageFilter.SHARPEN,
    "an unsharp mask": ImageFilter.UnsharpMask(),
}


@pytest.mark.parametrize("retouching", RETOUCHINGS)
@pytest.mark.parametrize("grout", ["0", "3mm"])
def test_a_filter_is_neither_rescaling_nor_compression(grout, retouching):
    laid = pattern(grout=grout)
    differences = laid.compare(laid.image().filter(RETOUCHINGS[retouching])).differences
    marks = [each for each in differences if each.expected in "/\\bdpq"]
    assert len(marks) == 4 * 4 * 4  # in each quarter of each tile


def test_noise_is_told_from_a_jpeg_where_no_ground_is_open():
    laid = pattern("@#%\n&WM\n8BQ", ink="black", ground="#eee")
    picture = laid.image(cell=14)
    noisy = TAMPERINGS["noise"](np.asarray(picture, int), None).clip(0, 255)
    assert len(found(laid, Image.fromarray(noisy.astype(np.uint8)))) >= 144
    assert found(laid, LOSSES["a JPEG saved again as a PNG"](picture)) == {}


@pytest.mark.parametrize(("kind", "quality"), [("WEBP", 80), ("JPEG", 75), ("JPEG", 98)])
@pytest.mark.parametrize("colors", [("black", "white"), ("red", "yellow")])
def test_compression_is_known_among_crowded_marks_of_pure_colours(colors, kind, quality):
    laid = pattern("@#%\n&WM\n8BQ", ink=colors[0], ground=colors[1])
    picture = laid.image(cell=14)
    again = saved_as(Image.open(saved_as(picture, kind, quality=quality)), "PNG")
    assert found(laid, again) == {}
    noisy = TAMPERINGS["noise"](np.asarray(picture, int), None).clip(0, 255)
    assert len(found(laid, Image.fromarray(noisy.astype(np.uint8)))) >= 144


def test_a_crowded_gallery_floor_saved_as_a_webp_and_then_a_png():
    laid = load(GALLERY / "flying-geese.toml")
    assert found(laid, saved_as(Image.open(saved_as(laid.image(cell=20), "WEBP")), "PNG")) == {}


def test_noise_that_black_and_white_clip_is_no_rescaling():
    laid = pattern("█ \n █", ink="black", ground="white", grout="0")
    picture = laid.image(cell=21)
    noisy = TAMPERINGS["noisy edges"](np.asarray(picture, int), edges_of(picture)).clip(0, 255)
    assert len(found(laid, Image.fromarray(noisy.astype(np.uint8)))) == 64


def overlaid(picture, where, levels):
    """So many levels nearer to grey, wherever `where` holds of the column and the row."""
    pixels = np.asarray(picture, int)
    by = levels * where(*np.indices(pixels.shape[:2])[::-1])[..., None]
    return Image.fromarray(np.where(pixels > 127, pixels - by, pixels + by).astype(np.uint8))


def specks(share):
    return lambda x, y: np.random.default_rng(0).random(x.shape)[y // 2, x // 2] < share


OVERLAYS = {
    "a few specks": (specks(0.005), 1),
    "specks all over": (specks(0.3), 8),
    "ruled lines": (lambda x, y: (x % 9 == 0) | (y % 9 == 0), 6),
    "hatching": (lambda x, y: (x + y) % 4 == 0, 3),
    "a chequer": (lambda x, y: (x + y) % 2, 1),
}


@pytest.mark.parametrize("margin", [0, 20])
@pytest.mark.parametrize("overlay", OVERLAYS)
@pytest.mark.parametrize(("text", "cell"), [("@#%\n&WM\n8BQ", 22), ("◢◣\n◥◤", 16)])
def test_a_faint_overlay_on_a_crowded_floor_is_no_compression(text, cell, overlay, margin):
    laid = pattern(text, grout="0")
    right = laid.image(cell=cell)
    wrong = overlaid(right, *OVERLAYS[overlay])
    ys, xs = np.nonzero((np.asarray(wrong) != np.asarray(right)).any(axis=2))
    differences = laid.compare(ImageOps.expand(wrong, margin, "#336699")).differences
    places = {each[:2] for each in differences if each.kind != "ground"}
    assert places == set(zip(ys // cell + 1, xs // cell + 1, strict=True))


@pytest.mark.parametrize("by", [(1, 0), (0, -1), (1, 1)])
def test_a_picture_that_is_a_pixel_out_is_no_rescaling(by):
    assert not pattern().compare(ImageChops.offset(pattern().image(), *by)).agrees


@pytest.mark.parametrize("tampering", ["darker edges", "lighter edges"])
def test_retouched_edges_are_not_the_rounding_of_another_cell(tampering):
    laid = pattern(ink="black", ground="white", grout_color="grey")
    pixels = TAMPERINGS[tampering](np.asarray(laid.image(), int), edges_of(laid.image()))
    assert len(found(laid, Image.fromarray(pixels.clip(0, 255).astype(np.uint8)))) >= 64


TONINGS = {
    "two bits dropped": lambda it: ImageOps.posterize(it, 6),
    "less contrast": lambda it: it.point(lambda level: 3 + level * 0.98),
    "darker beside dark": lambda it: Image.blend(it, it.filter(MinFilter(3)), 0.15),
    "a chequer": lambda it: overlaid(it, *OVERLAYS["a chequer"]),
}


@pytest.mark.parametrize("toning", TONINGS)
@pytest.mark.parametrize(
    ("text", "options", "cell"),
    [
        (FIRST, {}, 32),
        ("█ \n █", {}, 32),
        ("█ \n █", {"ink": "black", "ground": "white", "grout": "0"}, 21),
    ],
)
def test_a_change_of_tone_is_not_the_rounding_of_a_filter(text, options, cell, toning):
    laid = pattern(text, **options)
    assert not laid.compare(TONINGS[toning](laid.image(cell=cell))).agrees


@pytest.mark.parametrize("way", ["BILINEAR", "BICUBIC"])
@pytest.mark.parametrize(("text", "cell", "shown"), [(FIRST, 44, 32), ("@#%\n&WM\n8BQ", 32, 16)])
def test_a_filter_that_is_not_widened_may_reach_a_size_that_could_be_drawn(text, cell, shown, way):
    """OpenCV shrinks so, and so does Pillow's `transform`."""
    laid = pattern(text)
    picture, size = laid.image(cell=cell), laid.image(cell=shown).size
    whole = (0, 0, *picture.size)
    sampled = picture.transform(size, Image.Transform.EXTENT, whole, Image.Resampling[way])
    assert found(laid, sampled) == {}


def test_sampled_blocks_are_not_taken_for_another_grout():
    """A floor with 4 mm joints can be sampled to the same pixels."""
    laid = pattern("█ \n █")
    assert found(laid, at_corners(laid.image(cell=44), laid.image().size)) == {}


def test_a_picture_that_is_off_in_many_cells_is_told_why_it_differs():
    """Most of its edges are exact, and only the joints' are not."""
    laid = pattern("█ \n █")
    picture = laid.image()
    for at in (3, 130, 134):
        picture.paste("#f4eedf", (at, 3, at + 1, 259))
    assert "held to every pixel" in laid.compare(picture).warnings[0]


def test_a_picture_that_is_slightly_off_throughout_is_told_why_it_differs():
    blurred = pattern().image().filter(RETOUCHINGS["a blur"])
    [warning] = pattern().compare(blurred).warnings
    assert "held to every pixel" in warning
    assert pattern().compare(pattern(FIRST.replace("/b", "/h")).image()).warnings == []


def test_an_allowance_that_the_format_does_not_explain_is_pointed_out():
    laid, picture = pattern(), pattern().image()
    for lossy in (picture.resize((300, 300)), LOSSES["a JPEG saved again as a PNG"](picture)):
        result = laid.compare(lossy)
        [warning] = result.warnings
        assert result.agrees and "taken to be rescaled or compressed" in warning
    for plain in (picture, degraded(picture), saved_as(picture, "WEBP")):
        assert laid.compare(plain).warnings == []


@pytest.mark.parametrize("gamma", [0.9, 1.1])
def test_a_gamma_that_changes_only_the_edges_is_no_rescaling(gamma):
    laid = pattern("◢◣\n◥◤", ink="black", ground="white", grout="0")
    toned = laid.image().point(lambda level: round(255 * (level / 255) ** gamma))
    assert len(found(laid, toned)) == 64


@pytest.mark.parametrize("way", ["BOX", "BILINEAR", "LANCZOS"])
def test_a_fault_does_not_hide_that_a_picture_was_halved(way):
    laid = pattern(grout="0")
    picture = laid.image(cell=64)
    picture.paste("navy", (150, 150, 170, 170))
    assert found(laid, picture.resize((384, 384), Image.Resampling[way])).keys() == {(3, 3)}


@pytest.mark.parametrize(
    "retouching", [ImageFilter.GaussianBlur(0.4), ImageFilter.SMOOTH, ImageFilter.DETAIL]
)
@pytest.mark.parametrize("text", ["█ \n █", "◢◣\n◥◤"])
def test_plain_shapes_that_look_alike_filtered_or_rescaled_get_no_allowance(text, retouching):
    laid = pattern(text)
    result = laid.compare(laid.image().filter(retouching))
    assert not result.agrees and "held to every pixel" in result.warnings[0]


def test_one_mark_is_found_in_a_large_jpeg():
    """A tile and its joint are 195 pixels and 7 characters, and the mark is in an empty cell."""
    laid = pattern(grid="20x20")
    picture, x, y = laid.image(), 13 * 195 + 3 + 2 * 32 + 12, 8 * 195 + 3 + 2 * 32 + 12
    picture.paste("black", (x, y, x + 6, y + 6))
    assert found(laid, degraded(picture)).keys() == {(8 * 7 + 4, 13 * 7 + 4)}


@pytest.mark.parametrize("way", ["BILINEAR", "LANCZOS"])
@pytest.mark.parametrize("text", [FIRST, "█ \n █"])
def test_a_picture_that_was_halved_to_the_default_size_is_no_blur(text, way):
    laid = pattern(text)
    halved = laid.image(cell=64).resize(laid.image().size, Image.Resampling[way])
    assert found(laid, halved) == {}


@pytest.mark.parametrize(("text", "cell"), [(FIRST, 32), ("█ \n █", 21), ("█ \n █", 32)])
@pytest.mark.parametrize("way", ["blocks", "BILINEAR", "LANCZOS"])
def test_a_floor_with_no_grout_that_was_halved(text, cell, way):
    """At an odd cell, every edge of these blocks lies within a pair of pixels."""
    laid = pattern(text, grout="0")
    picture, size = laid.image(cell=2 * cell), laid.image(cell=cell).size
    halved = picture.reduce(2) if way == "blocks" else picture.resize(size, Image.Resampling[way])
    assert found(laid, halved) == {}


def test_a_large_exact_picture_is_not_drawn_larger_still(monkeypatch):
    monkeypatch.setattr(limits, "TILE_PIXELS_SIDE", 2400)
    right, wrong = (pattern(f"b/\n●{char}", grid="1x1") for char in "ox")
    assert found(right, wrong.image(cell=550)) == true_differences(right, wrong)


def test_a_faint_line_beside_a_joint_is_no_ripple():
    picture = pattern(" ").image()
    picture.paste((242, 236, 221), (5, 5, 6, 60))  # 4 levels darker than the ground
    assert found(pattern(" "), picture).keys() == {(2, 2), (3, 2)}


def test_a_speck_is_found_beside_other_faults():
    """In the cell next to a changed one, and on a tile of another ground."""
    changed = pattern(FIRST.replace("/b", "/x"), ground="#fae8e6")
    differences = pattern().compare(specked(changed.image(), 67, 50)).differences
    unnamed = [each[:2] for each in differences if each.found is None]
    assert unnamed == [(3, 4)]
    assert Counter(each.kind for each in differences) == {"ground": 4, "character": 17}


def test_one_tile_of_another_ground_among_right_ones():
    picture = pattern().image()
    picture.paste(pattern(ground="#fae8e6").image().crop((198, 3, 390, 195)), (198, 3))
    for shown in (picture, degraded(picture)):
        [difference] = pattern().compare(shown).differences
        assert (difference.kind, difference.tile) == ("ground", (2, 1))


def test_a_faint_shift_of_the_ground_shows_between_crowded_marks():
    laid = pattern("▲━\nQc")
    shifted = laid.replace(ground="#f0eadb")  # 6 levels darker
    assert kinds(laid, degraded(shifted.image(), 0.6)) == {"ground"}


def test_no_colour_can_hide_in_a_clear_hole():
    ring = pattern(ring="3x3")
    picture = ring.image()
    picture.paste((*CLEAR, 255), (290, 290, 292, 292))
    assert [(each.kind, each.tile) for each in ring.compare(picture).differences] == [
        ("hole", (2, 2))
    ]


def in_linear_light(picture, size):
    light = (np.asarray(picture, np.float32) / 255) ** 2.2
    bands = [Image.fromarray(light[..., band]).resize(size, LANCZOS) for band in range(3)]
    return Image.fromarray(
        (np.dstack(bands).clip(0, 1) ** (1 / 2.2) * 255).round().astype(np.uint8)
    )


LOSSES = {
    "a JPEG saved again as a PNG": lambda it: saved_as(Image.open(saved_as(it, "JPEG")), "PNG"),
    "a lossy WebP": lambda it: saved_as(it, "WEBP"),
    "a fine JPEG saved again": lambda it: saved_as(
        Image.open(saved_as(it, "JPEG", quality=95, subsampling=0)), "PNG"
    ),
    "a JPEG in a TIFF": lambda it: saved_as(it, "TIFF", compression="jpeg"),
    "fewer colours": lambda it: saved_as(it.quantize(24), "PNG"),
    "half the size, at which it could have been drawn": lambda it: it.resize((192, 192), LANCZOS),
    "rescaled in linear light": lambda it: in_linear_light(it, (269, 269)),
}


@pytest.mark.parametrize("loss", LOSSES)
def test_a_real_loss_is_allowed_for(loss):
    right, wrong = (pattern(f"║═/\n┌{char}═\nb ║", grout="0", palette="sage") for char in "oc")
    assert found(right, LOSSES[loss](right.image())) == {}
    assert found(right, LOSSES[loss](wrong.image())) == true_differences(right, wrong)


def test_a_palette_is_no_loss_where_the_picture_only_has_fewer_marks():
    """Large floors are saved with a palette, and with cells too small for any allowance."""
    right, wrong = pattern(), pattern(FIRST.replace("b", " "))
    picture = wrong.image(cell=8).quantize()
    assert same(picture.convert("RGB"), wrong.image(cell=8))
    assert found(right, picture) == true_differences(right, wrong)


@pytest.mark.parametrize("name", ["four-letters", "mariner"])
def test_a_gif_with_no_room_for_every_colour_agrees(name):
    laid = load(GALLERY / f"{name}.toml")
    assert found(laid, saved_as(laid.image(cell=24), "GIF")) == {}


@pytest.mark.parametrize("seed", [2, 8])
def test_a_changed_character_does_not_hide_that_colours_were_rounded(seed):
    right, wrong = trial(seed)
    assert found(right, saved_as(wrong.image().quantize(48), "PNG")) == true_differences(
        right, wrong
    )


def test_a_grey_jpeg_is_known_by_its_format():
    laid = pattern(ink="black", ground="white", grout_color="grey")
    opened = Image.open(saved_as(laid.image(), "JPEG"))
    assert laid.compare(opened).agrees and laid.compare(opened.convert("L")).agrees
    assert laid.compare(saved_as(laid.image(), "WEBP")).agrees


@pytest.mark.parametrize("quality", [50, 75, 90])
@pytest.mark.parametrize("colors", [("black", "white"), ("#333", "#ddd")])
def test_a_grey_jpeg_saved_again_as_a_png_agrees(colors, quality):
    right, wrong = (
        pattern(text, ink=colors[0], ground=colors[1], grout_color="grey")
        for text in (FIRST, FIRST.replace("/b", "/h"))
    )
    for shown in (right, wrong):
        again = saved_as(Image.open(saved_as(shown.image(cell=23), "JPEG", quality=quality)), "PNG")
        assert found(right, again) == true_differences(right, shown)


@pytest.mark.parametrize(("kind", "quality"), [("WEBP", 80), ("WEBP", 95), ("JPEG", 98)])
@pytest.mark.parametrize("colors", [{}, {"ink": "black", "ground": "white", "grout_color": "grey"}])
def test_the_faintest_compression_is_known_by_its_ripples(colors, kind, quality):
    right, wrong = (pattern(text, **colors) for text in (FIRST, FIRST.replace("/b", "/h")))
    for shown in (right, wrong):
        again = saved_as(Image.open(saved_as(shown.image(), kind, quality=quality)), "PNG")
        assert found(right, again) == true_differences(right, shown)


@pytest.mark.parametrize(("name", "colors"), [("mariner", 48), ("kitchen", 48), ("orbits", 128)])
def test_a_palette_that_leaves_out_only_rare_shades(name, colors):
    laid = load(GALLERY / f"{name}.toml")
    assert found(laid, saved_as(laid.image(cell=20).convert("RGB").quantize(colors), "PNG")) == {}


@pytest.mark.parametrize("name", ["alhambra", "gracia", "vedado", "letter-wheel"])
def test_a_lossy_webp_of_fine_layers_agrees(name):
    laid = load(GALLERY / f"{name}.toml")
    assert found(laid, saved_as(laid.image(cell=24), "WEBP", quality=80)) == {}


@pytest.mark.parametrize("name", ["wide.png", "wide.jpg"])
@pytest.mark.parametrize("seed", range(6))
def test_a_change_is_named_in_a_picture_rendered_at_a_width(folder, seed, name):
    right, wrong = trial(seed)
    wrong.save(name, width=43 * right.floor.side)
    assert found(right, name) == true_differences(right, wrong)


def test_a_picture_rendered_at_a_width_agrees(folder):
    laid = load(GALLERY / "alhambra.toml", grid="2x1")
    for each, width in ((laid, 1000), (pattern(), 2000)):
        each.save("wide.png", width=width)
        assert each.compare("wide.png").agrees


@pytest.mark.parametrize("cell", [7, 24, 32, 45, 64])
@pytest.mark.parametrize("margin", [0, 20])
def test_a_picture_with_its_pixels_doubled(cell, margin):
    right, wrong = pattern(), pattern(FIRST.replace("/b", "/h"))
    for shown in (right, wrong):
        picture = ImageOps.expand(shown.image(cell=cell), margin, "white")
        doubled = picture.resize((2 * picture.width,) * 2, Image.Resampling.NEAREST)
        assert found(right, doubled) == true_differences(right, shown)


@pytest.mark.parametrize(("ground", "width"), [("white", 267), ("white", 268), ("black", 247)])
def test_ringing_that_is_clipped_to_one_side_is_no_mark(ground, width):
    laid = pattern(grout="0", ground=ground)
    assert found(laid, degraded(laid.image(), width / 384)) == {}


@pytest.mark.parametrize(
    ("seed", "ground", "grout", "width", "quality"),
    [
        (34, "white", "3mm", 529, 50),
        (116, "black", "3mm", 565, 50),
        (309, "white", "0", 97, 50),
        (318, "black", "3mm", 101, 75),
    ],
)
def test_what_a_pure_ground_clips_is_no_other_colour(seed, ground, grout, width, quality):
    laid = next(trial(seed)).replace(ground=ground, grout=grout)
    picture = laid.image()
    assert found(laid, shrunk(picture, width / picture.width, quality)) == {}


def test_the_odd_last_pixel_of_a_coarse_jpeg_is_no_mark():
    laid = next(trial(14))
    picture = laid.image()
    assert found(laid, shrunk(picture, 183 / picture.width, 30)) == {}


def test_a_white_ground_is_judged_by_how_much_of_it_is_open():
    crowded = pattern("@#%\n&WM\n8BQ", ink="red", ground="white")
    assert found(crowded, shrunk(crowded.image(cell=16), 1, 75)) == {}
    assert kinds(pattern(ground="white"), degraded(pattern(ground="#f9f9f9").image())) == {"ground"}


@pytest.mark.parametrize("seed", [48, 97])
def test_what_a_change_blurs_into_its_neighbour_is_no_other_ink(seed):
    right, wrong = trial(seed)
    assert found(right, shrunk(wrong.image(), 0.6, 75)) == true_differences(right, wrong)


@both_qualities
def test_another_ink_blames_no_blank_beside_a_diagonal(saved):
    assert kinds(pattern(), saved(pattern(ink="black").image())) == {"ink"}


@pytest.mark.parametrize(
    ("seed", "extent", "cell", "scale"),
    [
        (1098, {"room": "650mm x 520mm", "bond": "brick"}, 34, 1.05),
        (2002, {"room": "650mm x 520mm", "bond": "brick"}, 123, 1.25),
        (2155, {"room": "700mm x 520mm"}, 109, 0.6),
        (3099, {"room": "900mm x 720mm", "grout_color": "#222"}, 127, 0.16),
        (2001, {}, 41, 1.1),
        (2084, {}, 73, 0.9),
        (7062, {"room": "650mm x 520mm", "bond": "brick"}, 118, 1.25),
        (117, {"room": "700mm x 520mm"}, 278, 0.16),
        (62, {"room": "700mm x 520mm"}, 75, 0.52),
        (69, {"grout": "0"}, 97, 1.22),
        (2121, {"room": "650mm x 520mm", "bond": "brick"}, 117, 0.85),
    ],
)
@pytest.mark.parametrize("quality", [None, 75])
def test_a_picture_drawn_at_any_size_and_then_rescaled(seed, extent, cell, scale, quality):
    right, wrong = (each.replace(**extent) for each in trial(seed))
    assert found(right, shrunk(right.image(cell=cell), scale, quality)) == {}
    differences = found(right, shrunk(wrong.image(cell=cell), scale, quality))
    assert differences and differences.keys() <= true_differences(right, wrong).keys()


@pytest.mark.parametrize(
    ("seed", "extent", "cell", "scale", "quality", "way"),
    [
        (4003, {"room": "700mm x 520mm"}, 109, 0.3, 75, "NEAREST"),
        (4022, {"grout": "0"}, 94, 1.34, None, "NEAREST"),
        (4035, {"grout": "0"}, 146, 0.34, None, "NEAREST"),
        (4072, {"room": "700mm x 520mm"}, 66, 1.03, 75, "BOX"),
        (4091, {"room": "650mm x 520mm", "bond": "brick"}, 42, 1.57, None, "BOX"),
        (4117, {"room": "650mm x 520mm", "bond": "diagonal"}, 112, 0.2, 75, "NEAREST"),
        (3, {}, 46, 0.53, 75, "NEAREST"),
    ],
)
def test_a_picture_rescaled_without_smoothing(seed, extent, cell, scale, quality, way):
    right, wrong = (each.replace(**extent) for each in trial(seed))
    loss = (scale, quality, Image.Resampling[way])
    assert found(right, shrunk(right.image(cell=cell), *loss)) == {}
    differences = found(right, shrunk(wrong.image(cell=cell), *loss))
    assert differences and differences.keys() <= true_differences(right, wrong).keys()


@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
@pytest.mark.parametrize("width", [275, 515])
def test_a_picture_sampled_at_its_pixels_corners(width, kind):
    right, wrong = pattern(), pattern(FIRST.replace("/b", "/h"))
    for shown in (right, wrong):
        sampled = at_corners(shown.image(), (width, width))
        assert found(right, saved_as(sampled, kind)) == true_differences(right, shown)


@pytest.mark.parametrize(
    ("seed", "extent", "cell", "shown", "kind"),
    [
        (128, {}, 67, 22, "PNG"),
        (194, {"room": "650mm x 520mm", "bond": "brick"}, 24, 18, "JPEG"),
        (244, {"room": "700mm x 520mm"}, 212, 36, "PNG"),
        (1, {"grout": "0"}, 22, 16, "PNG"),  # a size that could have been drawn
    ],
)
def test_a_picture_of_any_cell_sampled_at_its_pixels_corners(seed, extent, cell, shown, kind):
    laid = next(trial(seed)).replace(**extent)
    picture = laid.image(cell=cell)
    sampled = at_corners(picture, [round(side * shown / cell) for side in picture.size])
    assert found(laid, saved_as(sampled, kind)) == {}


@pytest.mark.parametrize(
    ("seed", "cell", "shown"),
    [(15, 87, 16.6), (89, 53, 20.6), (89, 53, 14.6), (49, 32, 14.6), (29, 53, 16.6)],
)
def test_a_look_alike_shows_in_a_small_picture_with_no_smoothing(seed, cell, shown):
    right, wrong = trial(seed)  # a semicolon and a colon, or a zero and an O
    loss = (shown / cell, 75, Image.Resampling.NEAREST)
    assert found(right, shrunk(right.image(cell=cell), *loss)) == {}
    differences = found(right, shrunk(wrong.image(cell=cell), *loss))
    assert differences and differences.keys() <= true_differences(right, wrong).keys()


def test_a_look_alike_shows_in_a_large_picture_averaged_to_a_tenth():
    right, wrong = (each.replace(room="650mm x 520mm", bond="brick") for each in trial(14007))
    screenshot = ImageOps.expand(wrong.image(cell=198).convert("RGB"), 175, "white")
    small = screenshot.resize((472, 385), Image.Resampling.BOX)
    differences = found(right, saved_as(small, "WEBP"))
    assert differences and differences.keys() <= true_differences(right, wrong).keys()


def test_a_joint_that_was_rounded_at_a_large_cell_is_no_other_width():
    """At this cell 3 mm are 18.495 pixels, and 18 are drawn."""
    laid = next(trial(5085))
    assert laid.floor.side == 9
    assert found(laid, shrunk(laid.image(cell=137), 0.7, None)) == {}
    wider = laid.replace(grout="3.5mm").image(cell=137)
    [difference] = laid.compare(shrunk(wider, 0.7, None)).differences
    half_a_default_pixel = 200 / 9 / 32 / 2
    assert difference.widths == (3, pytest.approx(3.5, abs=half_a_default_pixel))


@pytest.mark.parametrize(
    ("seed", "extent", "cell", "size", "kind"),
    [
        (9033, {"grout": "1mm", "grout_color": "#222"}, 14, (289, 289), "JPEG"),
        (9056, {"room": "700mm x 520mm"}, 18, (523, 390), "WEBP"),
    ],
)
def test_a_small_cell_is_found_within_a_margin(seed, extent, cell, size, kind):
    """At other cells the joints round differently, which shifts the floor's edges."""
    laid = next(trial(seed)).replace(**extent)
    enlarged = laid.image(cell=cell).resize(size, Image.Resampling.HAMMING)
    assert found(laid, saved_as(ImageOps.expand(enlarged, 21, "white"), kind)) == {}


@pytest.mark.parametrize(
    ("seed", "options", "cell", "loss"),
    [
        (20004, {}, 32, (30, (244, 244), "BILINEAR", "JPEG")),
        (26026, {}, 32, (6, (253, 253), "BICUBIC", "WEBP")),
        (22744, {}, 17, (30, (662, 662), "NEAREST", "JPEG")),
        (21002, DIAGONAL_ROOM, 32, (38, (880, 718), "NEAREST", "PNG")),
    ],
)
def test_a_floor_whose_edges_fall_between_a_screenshots_pixels_agrees(seed, options, cell, loss):
    laid = next(trial(seed)).replace(**options)
    assert found(laid, screenshot_of(laid.image(cell=cell), *loss)) == {}


@pytest.mark.parametrize(
    ("seed", "cell", "margin", "width"), [(17120, 38, 31, 322), (17202, 55, 35, 465)]
)
def test_a_change_does_not_hide_the_cell_that_a_picture_was_drawn_at(seed, cell, margin, width):
    right, wrong = trial(seed)
    shown = screenshot_of(wrong.image(cell=cell), margin, (width, width), "BOX", "JPEG")
    assert found(right, shown).keys() == true_differences(right, wrong).keys()


@pytest.mark.parametrize(
    ("seed", "options", "cell", "loss"),
    [
        (17118, {"grout": "1mm", "grout_color": "#222"}, 36, (0, (229, 229), "HAMMING", "PNG")),
        (17523, BRICK_ROOM, 80, (26, (1098, 884), "HAMMING", "JPEG")),
        (21048, BRICK_ROOM, 24, (16, (931, 755), "LANCZOS", "WEBP")),
        # The outermost marks have changed, and no grout shows where the floor ends.
        (17448, {"grout": "0"}, 32, (32, (297, 297), "BOX", "JPEG")),
        (18445, {"grout": "0"}, 110, (32, (248, 248), "LANCZOS", "JPEG")),
        (18445, BARE, 32, (32, (240, 240), "LANCZOS", "JPEG")),
        # A wall leaves a sliver of a changed cell, or a scrap of its tile's ground.
        (18028, BRICK_ROOM, 32, (0, (441, 353), "LANCZOS", "WEBP")),
        (18287, DIAGONAL_ROOM, 32, (39, (482, 401), "BILINEAR", "JPEG")),
        (17266, DIAGONAL_ROOM, 32, (0, (327, 260), "NEAREST", "JPEG")),
        # A cell that a wall has cut cannot be read, and its mark is blurred over its edge.
        (17100, {"room": "700mm x 520mm"}, 32, (0, (425, 314), "BICUBIC", "JPEG")),
        (17208, BRICK_ROOM, 47, (0, (231, 185), "BICUBIC", "PNG")),
    ],
)
def test_a_changed_character_brings_nothing_else_into_the_report(seed, options, cell, loss):
    right, wrong = (each.replace(**options) for each in trial(seed))
    differences = right.compare(screenshot_of(wrong.image(cell=cell), *loss)).differences
    assert {each.kind for each in differences} == {"character"}
    assert {each[:2] for each in differences} <= true_differences(right, wrong).keys()


@pytest.mark.parametrize("symmetry", ["mirror", "none"])
def test_a_floor_whose_outer_marks_are_gone_is_found_on_a_page_of_its_own_colour(symmetry):
    options = {"symmetry": symmetry, "grid": "2x2", **BARE}
    right, wrong = (pattern(f"{first}\n b/●\n ◢dk\n x ▀", **options) for first in ("#", " "))
    picture = wrong.image()
    size = ((picture.width + 100) * 3 // 4,) * 2
    shown = screenshot_of(picture, 50, size, "LANCZOS", "JPEG")
    assert found(right, shown) == true_differences(right, wrong)


@both_qualities
@pytest.mark.parametrize(
    ("grid", "margin", "options", "cause"),
    [
        ("3x2", 40, BARE, "another shape|grid of 3x2"),
        ("2x3", 40, BARE, "another shape|grid of 2x3"),
        ("4x4", 0, BARE, "grid of 4x4"),
        ("4x4", 60, {}, "grid of 4x4"),
        ("1x1", 60, {}, "grid of 1x1"),
    ],
)
def test_another_grid_is_refused_within_a_margin(saved, grid, margin, options, cause):
    laid = pattern("\n ●\n", **options)
    with pytest.raises(DesignError, match=cause):
        laid.compare(saved(ImageOps.expand(laid.replace(grid=grid).image(), margin, "white")))


@both_qualities
def test_further_tiles_are_not_taken_for_a_margin(saved):
    laid = pattern("\n ●\n", **BARE)
    larger = ImageOps.expand(laid.replace(grid="4x4").image(), 40, "white")
    assert not laid.compare(saved(larger)).agrees


@pytest.mark.parametrize(
    ("seed", "room", "color", "cell", "loss"),
    [
        (19058, BRICK_ROOM, "#7b7c6d", 63, (0, (358, 287), "NEAREST", "JPEG")),
        (19078, DIAGONAL_ROOM, "#3e4862", 32, (8, (546, 439), "LANCZOS", "PNG")),
    ],
)
def test_grout_of_another_colour_blames_no_cell_at_a_wall(seed, room, color, cell, loss):
    laid = next(trial(seed)).replace(**room)
    picture = laid.replace(grout_color=color).image(cell=cell)
    assert kinds(laid, screenshot_of(picture, *loss)) == {"grout"}


@pytest.mark.parametrize(
    ("seed", "options", "mm", "cell", "loss"),
    [
        (4, {}, 4.5, 130, (0, (833, 833), "LANCZOS", "PNG")),
        (2, {}, 5, 120, (0, (697, 697), "LANCZOS", "JPEG")),
        (19019, DIAGONAL_ROOM, 2, 48, (40, (618, 503), "BOX", "WEBP")),
    ],
)
def test_another_width_of_grout_at_another_cell_is_one_difference(seed, options, mm, cell, loss):
    laid = next(trial(seed)).replace(**options)
    picture = laid.replace(grout=f"{mm}mm").image(cell=cell)
    [difference] = laid.compare(screenshot_of(picture, *loss)).differences
    assert difference.widths == (3, pytest.approx(mm, abs=0.2))


def test_a_floor_too_fine_to_try_at_every_cell():
    laid = load(GALLERY / "vedado.toml", grid="2x1")
    screenshot = ImageOps.expand(laid.image(cell=76), 46, "white")
    sampled = screenshot.resize((1855, 951), Image.Resampling.NEAREST)
    assert found(laid, saved_as(sampled, "JPEG")) == {}


def test_a_margin_is_found_where_noise_is_as_strong_as_the_rim():
    """With no grout, the floor ends in a ground that is 30 levels from white."""
    laid = next(trial(3012)).replace(grout="0", palette="lisbon")
    screenshot = ImageOps.expand(laid.image(cell=30).resize((671, 671)), 21, "white")
    assert found(laid, saved_as(screenshot, "JPEG")) == {}


def test_a_hue_that_bleeds_from_a_mark_does_not_move_the_margin():
    """In a JPEG, ochre spreads four pixels over a cream ground."""
    laid = next(trial(17037)).replace(grout="0")
    screenshot = ImageOps.expand(laid.image(cell=31), 16, "white").resize((435, 435), LANCZOS)
    assert found(laid, saved_as(screenshot, "JPEG")) == {}


@pytest.mark.parametrize("cell", [64, 118])
def test_an_edge_an_80th_of_a_cell_out_shows_in_a_large_picture(cell):
    """Each side of a line moves by half of the change in its weight."""
    right, wrong = (Design(Layout(Tile(["─│", "┼─"], weight=each))) for each in (0.2, 0.225))
    assert found(right, shrunk(right.image(cell=cell), 0.9, 75)) == {}
    assert found(right, shrunk(wrong.image(cell=cell), 0.9, 75))


@pytest.mark.parametrize(
    ("cell", "scale", "quality", "pixels"),
    [(118, 0.9, None, 1), (118, 0.9, 75, 2), (230, 0.8, 90, 2), (90, 1.7, None, 1)],
)
def test_one_edge_that_is_out_shows_at_a_large_cell(cell, scale, quality, pixels):
    laid = pattern("█ \n  ")
    picture = laid.image(cell=cell)
    assert found(laid, shrunk(picture, scale, quality)) == {}
    joint = (picture.width - 8 * cell) // 3
    ink, edge = picture.getpixel((joint + 9, joint + 9)), joint + cell
    picture.paste(ink, (edge, joint, edge + pixels, edge))
    assert found(laid, shrunk(picture, scale, quality)).keys() & {(2, 2), (2, 3)}


def test_lines_that_rounding_made_heavier_are_no_fault():
    """The cell is found, as a drawing at another one has lighter lines throughout."""
    laid = next(trial(67))
    assert found(laid, shrunk(laid.image(cell=89), 1.3844, 75)) == {}


def test_the_colour_of_a_joint_that_is_thinner_than_a_pixel():
    laid = next(trial(70))  # whose joints are drawn one pixel wide, in #a3a495
    assert found(laid, degraded(laid.image(), 0.6)) == {}
    assert kinds(laid, degraded(laid.replace(grout_color="#7b7c6d").image(), 0.6)) == {"grout"}


@pytest.mark.parametrize("margin", [1, 2, 4, 6, 11, 31])
def test_a_screenshot_that_was_then_rescaled(margin):
    """The floor's edges no longer fall on whole pixels."""
    right, wrong = pattern(), pattern(FIRST.replace("/b", "/h"))
    for shown in (right, wrong):
        screenshot = degraded(ImageOps.expand(shown.image(), margin, "white"), 0.6)
        assert found(right, screenshot) == true_differences(right, shown)


@pytest.fixture
def in_a_browser(new_page):
    def screenshot(picture, zoom):
        """At most zooms the picture's corner falls between pixels."""
        data = b64encode(saved_as(picture, "PNG").read()).decode()
        page = new_page(device_scale_factor=zoom)
        page.set_content(f'<img style="margin: 13px 25px" src="data:image/png;base64,{data}">')
        return BytesIO(page.screenshot(full_page=True))

    return screenshot


@pytest.mark.parametrize("zoom", [1.1, 1.25, 1.5, 3])
def test_a_screenshot_that_a_browser_enlarged(in_a_browser, zoom):
    right, wrong = pattern(), pattern(FIRST.replace("/b", "/h"))
    for shown in (right, wrong):
        assert found(right, in_a_browser(shown.image(), zoom)) == true_differences(right, shown)


def test_a_screenshot_that_a_browser_shrank_to_a_size_that_could_be_drawn(in_a_browser):
    right, wrong = trial(1140)  # 524 pixels wide, and 393 at 24 pixels a cell
    for shown in (right, wrong):
        assert found(right, in_a_browser(shown.image(), 0.75)) == true_differences(right, shown)


@pytest.mark.parametrize(("name", "cell", "zoom"), [("alhambra", 16, 1.25), ("gracia", 18, 1.75)])
def test_a_screenshot_of_fine_layers_drawn_at_an_odd_size(in_a_browser, name, cell, zoom):
    laid = load(GALLERY / f"{name}.toml", grid="2x1")
    assert found(laid, in_a_browser(laid.image(cell=cell), zoom)) == {}


@pytest.mark.parametrize("text", [FIRST, " "])
@pytest.mark.parametrize("color", ["white", "red"])
def test_a_frame_over_the_outer_grout_is_no_margin(text, color):
    picture = pattern(text).image()
    ImageDraw.Draw(picture).rectangle((0, 0, picture.width - 1, picture.height - 1), None, color, 1)
    assert kinds(pattern(text), picture) == {"grout"}


@pytest.mark.parametrize("page", ["#f0f0f0", "#336699"])
def test_a_hole_may_show_a_page_that_is_nearly_a_tiles_colour(page):
    ring = pattern(ring="3x3")
    flat = Image.alpha_composite(Image.new("RGBA", ring.image().size, page), ring.image())
    assert ring.compare(flat).agrees


@pytest.mark.parametrize(("page", "color"), [("white", "#ffffff"), ("black", "#000000")])
def test_a_hole_that_could_be_a_plain_tile_is_pointed_out(bdpq, folder, page, color):
    (folder / "tile.txt").write_text(FIRST)
    clear = pattern(ring="3x3").image()
    clear.save("clear.png")
    Image.alpha_composite(Image.new("RGBA", clear.size, page), clear).save("flat.png")
    result = bdpq("compare", "tile.txt", "flat.png", "--ring", "3x3")
    assert result.exit_code == 0 and f"a plain {color} tile in a hole" in result.stderr
    assert bdpq("compare", "tile.txt", "clear.png", "--ring", "3x3").stderr == ""


def test_a_character_that_covers_the_last_of_the_ground_is_named():
    assert set(found(pattern("██\n█◢"), pattern("██\n██").image()).values()) == {"█"}


def test_a_faint_speck_on_solid_ink_is_no_other_ink():
    [difference] = pattern("██\n██").compare(specked(pattern("██\n██").image(), 15, 15)).differences
    assert difference[:5] == (2, 2, "█", None, "character")


def test_unreadable_exif_is_passed_over():
    assert pattern().compare(saved_as(pattern().image(), "PNG", exif=b"Exif\0\0junk")).agrees


def test_thin_grout_of_a_near_colour():
    laid = pattern("◶◷\n◵b", grout="1mm")
    assert kinds(laid, laid.replace(grout_color="#a8a193").image()) == {"grout"}


@pytest.mark.parametrize(("seed", "width"), [(33037, 386), (358, 266)])
def test_a_dark_hairline_is_not_dulled_into_a_fault(seed, width):
    """Compression takes the edge off the sharpest filter, and a softer one leaves a line paler."""
    laid = next(trial(seed)).replace(grout="1mm", grout_color="#222")
    assert found(laid, screenshot_of(laid.image(), 0, (width, width), "LANCZOS", "JPEG")) == {}


@pytest.mark.parametrize("way", Image.Resampling, ids=lambda way: way.name)
def test_every_filter_that_pillow_has_is_reproduced(way):
    assert pattern().compare(pattern().image().resize(pattern().image(cell=24).size, way)).agrees


@pytest.mark.parametrize("scale", [0.5, 0.45])
def test_a_zero_is_told_from_an_o_in_a_small_jpeg(scale):
    right, wrong = trial(29)
    assert found(right, shrunk(wrong.image(), scale, 75)) == true_differences(right, wrong)


def test_a_comparison_that_stops_early_says_so(monkeypatch):
    monkeypatch.setattr(comparison, "MOST_DIFFERENCES", 10)
    monkeypatch.setattr(texts, "MOST_DIFFERENCES", 10)
    wrong = pattern("xxx\nxxx\nxxx")
    for other in (wrong.image(), BytesIO(str(wrong).encode())):
        result = pattern().compare(other)
        assert 10 <= len(result.differences) < 144
        assert result.summary().startswith("At least") and result.as_dict()["complete"] is False


def test_a_clear_tile_is_called_transparent():
    differences = pattern().compare(Image.new("RGBA", pattern().image().size)).differences
    grounds = [each.colors for each in differences if each.kind == "ground"]
    assert grounds == [("#f6f0e1", "transparent")] * 4


def test_text_against_text(bdpq, folder, refused):
    (folder / "tile.txt").write_text(FIRST)
    text = str(pattern())
    (folder / "right.txt").write_bytes(
        f"\n```\n{text}  \n```\n".replace("\n", "\r\n").encode("utf-16")
    )
    (folder / "wrong.txt").write_text(text.replace("/b", "/d", 1)[:-1])
    (folder / "wide.txt").write_text(str(pattern(grid="3x2")))
    assert (
        bdpq("compare", "tile.txt", "right.txt").stdout == "The two texts agree (144 cells read).\n"
    )
    result = bdpq("compare", "tile.txt", "wrong.txt", "-o", "sheet.png")
    assert result.exit_code == 1
    assert result.stdout.split("\n")[:2] == [
        "line 3, column 3 (tile 1, 1): expected b, found d",
        "line 15, column 15 (tile 2, 2): expected +, found a blank",
    ]
    assert (folder / "sheet.png").exists()
    assert "looks like a grid of 3x2" in refused("compare", "tile.txt", "wide.txt")


@pytest.mark.parametrize("page", ["{}", "```\n{}\n```", "    ```text\n{}\n    ```"])
def test_an_indent_counts_only_where_no_grout_marks_the_edge(page):
    for laid, agrees in ((pattern(), True), (pattern(grout="0"), False)):
        answer = page.format(indent(str(laid), "    "))
        assert laid.compare(BytesIO(answer.encode())).agrees == agrees


def test_an_avif_is_not_taken_for_text():
    with pytest.raises(DesignError, match="is not a picture that can be read"):
        pattern().compare(saved_as(pattern().image(), "AVIF"))


def test_the_self_check_catches_a_fault_in_spinning(monkeypatch):
    laid = design(LAYERED)
    assert laid.compare().agrees
    fill = masks._filled
    monkeypatch.setattr(tiles, "_small_merged_mask", masks.merged_mask)  # which keeps none
    # Only the four mirrored copies. Dropping fewer would not show, as flips restore them.
    monkeypatch.setattr(masks, "_filled", lambda parts, *rest: fill(parts[:4], *rest))
    assert not laid.compare().agrees


def test_the_self_check_names_a_cell_that_is_drawn_unflipped(monkeypatch):
    def unflipped(tile, style, **options):
        return coats_of(Tile.whole([row.replace("d", "b") for row in tile.rows]), style, **options)

    monkeypatch.setattr(tiles, "coats_of", unflipped)
    differences = pattern(grid="1x1").compare().differences
    assert [each[:4] for each in differences] == [(3, 6, "d", "b"), (4, 7, "d", "b")]


def test_the_self_check_catches_layers_in_the_wrong_order(monkeypatch):
    laid = Design(Layout(Tile(["█"], layers=[Layer(["●"], ink="white")])))
    assert laid.compare().agrees
    monkeypatch.setattr(tiles, "coats_of", lambda *args, **keys: coats_of(*args, **keys)[::-1])
    assert len(laid.compare().differences) == 16  # every cell of the floor


def test_the_self_check_catches_a_fault_in_the_png(monkeypatch):
    monkeypatch.setattr(scanlines, "_UP_FILTER", b"\0")
    assert not pattern().compare().agrees


def test_the_self_check_catches_a_fault_that_only_a_large_png_has(monkeypatch):
    laid = pattern(grid="1x1")
    assert laid.compare(cell=100).agrees

    def specked_if_large(raster, file):
        picture = raster.image()
        (specked(picture, 150, 150) if picture.width > 600 else picture).save(file, "PNG")

    monkeypatch.setattr(selfcheck, "write_png", specked_if_large)
    assert [each[:2] for each in laid.compare(cell=100).differences] == [(3, 3)]


def test_tiles_of_unlike_sides_are_self_checked(monkeypatch):
    laid = Design(Floor([[Tile.mirrored(["b/", "/●"]), Tile.mirrored(["b  ", " ◢ ", "  R"])]]))
    assert laid.compare().agrees and laid.compare(cell=7).agrees
    monkeypatch.setattr(tiles, "coats_of", lambda *args, **keys: coats_of(*args, **keys)[1:])
    assert not laid.compare().agrees


def test_a_fine_pattern_in_a_large_room_is_self_checked():
    laid = pattern("40\n◢b\n/●", room="4m x 3m")
    spun = laid.replace(tiles=[replace(laid.tiles["field"], layers=[Layer(["◢"], spin=3)])])
    assert laid.compare(cell=1).agrees and spun.compare(cell=1).agrees
