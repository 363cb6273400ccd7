"""Pictures that are wrong in small ways, right in odd ways, or of designs beyond plain cells."""

import random
from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image, ImageCms, ImageDraw
from samples import FIRST, GALLERY, design, pattern, same
from test_compare import both_qualities, degraded, found, kinds

from renderer import DesignError, Layer, load
from renderer.compare import evidence, texts
from renderer.output import masks, scanlines, tiles

L_ROOM = "right 1m, down 50cm, left 30cm, down 30cm, left 70cm"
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
    assert found(design(LAYERED), saved(design(LAYERED.replace("= 8", "= 4")).image()))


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
@pytest.mark.parametrize("mm", [1, 6])
def test_the_grouts_width_is_measured(saved, extent, mm):
    [difference] = (
        pattern(**extent).compare(saved(pattern(grout=f"{mm}mm", **extent).image())).differences
    )
    assert (difference.kind, difference.as_dict()["found_width_mm"]) == ("grout", mm)
    assert f"expected grout 3 mm wide, found it {mm} mm" in str(difference)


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


def test_another_shading_of_edges_agrees_but_not_another_thin_grout(monkeypatch):
    laid = pattern("◶◷\n◵b", grout="1mm")
    assert kinds(laid, laid.replace(grout_color="#a8a193").image()) == {"grout"}
    picture = laid.image(cell=130)  # masks this large are not kept
    monkeypatch.setattr(masks, "_samples", lambda pixels: 8)
    assert not same(picture, laid.image(cell=130))
    assert laid.compare(picture).agrees


def test_a_comparison_that_stops_early_says_so(monkeypatch):
    monkeypatch.setattr(evidence, "MOST_DIFFERENCES", 10)
    monkeypatch.setattr(texts, "MOST_DIFFERENCES", 10)
    wrong = pattern("xxx\nxxx\nxxx")
    for other in (wrong.image(), BytesIO(str(wrong).encode())):
        result = pattern().compare(other)
        assert 10 <= len(result.differences) < 144
        assert result.summary().startswith("At least") and result.as_dict()["complete"] is False


def test_a_clear_tile_is_called_transparent():
    first, *_ = pattern().compare(Image.new("RGBA", pattern().image().size)).differences
    assert first.colors == ("#f6f0e1", "transparent")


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


def test_the_self_check_catches_a_fault_in_spinning(monkeypatch):
    laid = design(LAYERED)
    assert laid.compare().agrees
    fill = masks._filled
    monkeypatch.setattr(tiles, "_small_merged_mask", masks.merged_mask)  # which keeps none
    # Only the four mirrored copies. Dropping fewer would not show, as flips restore them.
    monkeypatch.setattr(masks, "_filled", lambda parts, *rest: fill(parts[:4], *rest))
    assert not laid.compare().agrees


def test_the_self_check_catches_a_fault_in_the_png(monkeypatch):
    monkeypatch.setattr(scanlines, "_UP_FILTER", b"\0")
    assert not pattern().compare().agrees


def test_a_fine_pattern_in_a_large_room_is_self_checked():
    laid = pattern("40\n◢b\n/●", room="4m x 3m")
    spun = laid.replace(tiles=[replace(laid.tiles["field"], layers=[Layer(["◢"], spin=3)])])
    assert laid.compare(cell=1).agrees and spun.compare(cell=1).agrees
