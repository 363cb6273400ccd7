import json
from dataclasses import replace
from io import BytesIO

import numpy as np
import pytest
from benchmarks.readback import degraded as rescaled
from benchmarks.readback import true_differences
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import ExifTags, Image, ImageCms, ImageDraw, ImageOps, PngImagePlugin
from samples import ASCII, DRAWN, FIRST, GALLERY, pattern, quadrants, rules, same, sized

from renderer import Design, DesignError, Floor, Layer, Style, Tile, limits, load
from renderer.art.colors import PALETTES
from renderer.art.pose import Pose
from renderer.compare.sheet import draw_sheet
from renderer.design import rasterizing
from renderer.output.raster import faces

compare = Design.compare
UPRIGHT = [char for char in ASCII + DRAWN if char not in "/\\╱╲╳"]
layouts = st.fixed_dictionaries(
    {
        "rules": rules,
        "symmetry": st.sampled_from(["mirror", "pinwheel", "none"]),
        "lay": st.sampled_from(["straight", "turn", "random"]),
        "grout": st.sampled_from(["3mm", "0"]),
        "palette": st.sampled_from(list(PALETTES)),
    }
)
extents = st.sampled_from([{"grid": "2x1"}, {"ring": "3x3"}, {"room": "0.5m x 0.3m"}])


def degraded(picture, scale=0.7):
    file = BytesIO()
    size = (round(picture.width * scale), round(picture.height * scale))
    picture.resize(size).convert("RGB").save(file, "JPEG", quality=75)
    return Image.open(file)


both_qualities = pytest.mark.parametrize("saved", [Image.Image.copy, degraded], ids=["png", "jpeg"])


def found(design, picture):
    return {each[:2]: each.found for each in compare(design, picture).differences}


def kinds(design, picture):
    return {each.kind for each in compare(design, picture).differences}


@settings(max_examples=20)
@given(quadrants(), layouts, extents)
def test_a_correct_picture_agrees(rows, layout, extent):
    design = sized(rows, **layout, **extent)
    assert found(design, design.image()) == found(design, degraded(design.image())) == {}


@settings(max_examples=40)
@given(quadrants(UPRIGHT, largest=3), layouts, st.sampled_from(UPRIGHT), st.integers(0, 35))
def test_any_one_changed_cell_is_reported(rows, layout, char, place):
    design = sized(rows, **layout)
    [[first, second], below] = design.floor.rows
    side = second.grid.columns
    y, x = divmod(place % side**2, side)
    # Typed whole, each cell would lose its pose; so the change is painted over the tile.
    upright_x, upright_y = Pose.turn(-second.turns).move(2 * x + 1 - side, 2 * y + 1 - side)
    above, before = ((at + side) // 2 for at in (upright_y, upright_x))
    patch = [
        Layer([""] * above + [" " * before + typed], symmetry="none", ink=ink)
        for typed, ink in (("█", "ground"), (char, None))
    ]
    changed = replace(second.tile, layers=patch).turned(second.turns)
    picture = Design(Floor([[first, changed], below]), design.style).image()
    left, top = design.floor.text_origin(1, 0, design.has_grout)
    expected = set() if same(picture, design.image()) else {(top + y + 1, left + x + 1)}
    assert found(design, picture).keys() == expected


@both_qualities
@pytest.mark.parametrize("pair", [".,", ",.", "oc", "co", "bd", "O0", "l1", "b ", " /", "█▓", "░ "])
def test_it_names_what_is_really_there(saved, pair):
    design, other = (sized(["█/ ", f"◢{char}╳", "b●─"], lay="turn") for char in pair)
    assert found(design, saved(other.image())) == true_differences(design, other)


def test_the_command_says_where(bdpq, folder):
    (folder / "tile.txt").write_text(FIRST)
    right = pattern().floor.tiles[0]
    wrong = Tile.whole([right.rows[0], "/d  d\\", *right.rows[2:]])
    Design(Floor([[wrong, right], [right, right]])).save("wrong.png")
    result = bdpq("compare", "tile.txt", "wrong.png")
    assert result.exit_code == 1
    assert result.stdout.startswith("line 3, column 3 (tile 1, 1): expected b, found d\n")
    assert json.loads(bdpq("compare", "tile.txt", "wrong.png", "--json").stdout) == {
        "cells": 144,
        "cut_off": 0,
        "differences": [
            {
                "line": 3,
                "column": 3,
                "expected": "b",
                "found": "d",
                "kind": "character",
                "tile": [1, 1],
            }
        ],
    }
    assert bdpq("compare", "tile.txt").exit_code == 0


def test_long_lists_are_summarised_but_whole_in_json(bdpq):
    pattern("xxx\nxxx\nxxx").save("other.png")
    assert "and 124 more" in bdpq("compare", "-", "other.png", stdin=FIRST).stdout
    whole = json.loads(bdpq("compare", "-", "other.png", "--json", stdin=FIRST).stdout)
    assert len(whole["differences"]) == 144


def test_the_self_check_catches_a_faulty_renderer(bdpq, monkeypatch):
    draw = faces.Face.draw
    monkeypatch.setattr(faces.Face, "draw", lambda *args: draw(*args).rotate(90))
    assert bdpq("compare", stdin=FIRST).exit_code == 1


def test_the_self_check_catches_a_faulty_encoder(monkeypatch):
    def write_mirrored(raster, file, format_name):
        ImageOps.mirror(raster.image()).save(file, format_name)

    monkeypatch.setattr(rasterizing, "write_floor", write_mirrored)
    assert not pattern("Rb", symmetry="none").compare().agrees


@pytest.mark.parametrize("name", ["harbour", "orbits", "bathroom"])
def test_the_self_check_passes_a_sound_renderer(name):
    assert load(GALLERY / f"{name}.toml").compare().agrees


@pytest.mark.parametrize("cell", [5, 32, 64])
def test_a_speck_one_level_off_is_found_at_any_cell(cell):
    picture = pattern(grout="0").image(cell=cell)
    speck = (4 * cell + 1, 2 * cell + 1)
    red, green, blue = picture.getpixel(speck)
    picture.putpixel(speck, (red, green, blue - 1))
    assert found(pattern(grout="0"), picture).keys() == {(3, 5)}


@pytest.mark.parametrize("change", [{"ground": "#f6f0e2"}, {"grout_color": "#a39c8f"}])
def test_a_ground_or_grout_one_level_off_differs(change):
    [key] = change
    assert kinds(pattern(), pattern(**change).image()) == {key.removesuffix("_color")}


@pytest.mark.parametrize("quality", [None, 75])
@pytest.mark.parametrize(("cell", "scale"), [(None, 0.6), (None, 2), (50, 0.6), (20, 1.5)])
def test_a_rescaled_picture_is_read_at_the_given_cell(cell, scale, quality):
    design, other = pattern("o/\n.█"), pattern("c/\n.█")
    for shown in (design, other):
        picture = rescaled(shown.image(cell=cell), scale, quality)
        differences = design.compare(picture, cell=cell).differences
        assert {each[:2]: each.found for each in differences} == true_differences(design, shown)


def test_a_picture_of_a_given_width_is_exact():
    result = compare(pattern(), pattern().image(width=500))
    assert (result.agrees, result.warnings) == (True, [])


def test_exif_orientation_is_applied():
    design = pattern("Rb", symmetry="none", grid="2x1")
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6  # to be turned clockwise
    design.image().rotate(90, expand=True).save("a.jpg", exif=exif, quality=90)
    assert design.compare("a.jpg").agrees


def test_a_colour_profile_is_applied():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    # Its table of tags, with the red and the blue primaries exchanged.
    swapped = srgb.replace(b"rXYZ", b"....").replace(b"bXYZ", b"rXYZ")
    swapped = srgb[:128] + swapped[128:].replace(b"....", b"bXYZ", 1)
    stored = Image.merge("RGB", pattern().image().split()[::-1])
    stored.save("a.png", icc_profile=swapped)
    assert pattern().compare("a.png").agrees
    assert not pattern().compare(stored).agrees


def test_16_bit_grey_is_scaled():
    design = pattern(ground="white", ink="black", grout_color="gray")
    Image.fromarray(np.asarray(design.image().convert("L"), np.uint16) * 257).save("a.png")
    assert design.compare("a.png").agrees


@pytest.mark.parametrize("color", ["white", "#3366aa", PALETTES["lisbon"].grout])
@pytest.mark.parametrize(("scale", "quality"), [(1, None), (1, 75), (1.25, None)])
def test_a_margin_is_left_out(color, scale, quality):
    for shown in (pattern(), pattern(FIRST.replace("/b", "/d"))):
        picture = rescaled(ImageOps.expand(shown.image(), (30, 11, 7, 50), color), scale, quality)
        assert found(pattern(), picture) == true_differences(pattern(), shown)


@both_qualities
@pytest.mark.parametrize("bond", ["straight", "brick", "diagonal"])
def test_every_bond_in_a_polygon_room(saved, bond):
    room = "right 1m, down 0.5m, left 0.4m, down 0.4m, left 0.6m"
    design, other = (pattern(f"/ \n {char}", room=room, bond=bond) for char in "ox")
    assert found(design, saved(design.image())) == {}
    differences = found(design, saved(other.image()))
    assert differences.keys() <= true_differences(design, other).keys()
    assert set(differences.values()) - {None} == {"x"}


@both_qualities
def test_a_change_in_a_layer_is_named(saved):
    disc = Layer(["◢◣", "◥◤"], ink="gold")
    design, other = (
        Design(Floor([[Tile(layers=[disc, Layer([" ", f" {char}"])])]])) for char in "ox"
    )
    assert found(design, saved(other.image())) == true_differences(design, other)


def test_a_picture_that_departs_everywhere_gets_one_line():
    [difference] = compare(pattern(), pattern(grid="3x3").image()).differences
    assert difference.kind == "picture"
    assert "--cell" in str(difference)


def test_a_long_comparison_stops(monkeypatch):
    monkeypatch.setattr("renderer.compare.pictures.MOST_SPOTS", 30)
    result = compare(pattern(), pattern("xxx\nxxx\nxxx").image())
    assert (len(result.differences), result.as_dict()["complete"]) == (30, False)


def test_metadata_is_ignored(bdpq):
    notes = PngImagePlugin.PngInfo()
    notes.add_text("pattern", "x")
    pattern().image().save("floor.png", pnginfo=notes, dpi=(1, 9))
    assert bdpq("compare", "-", "floor.png", stdin=FIRST).exit_code == 0


def test_characters_that_draw_identically_agree():
    assert found(pattern("/"), pattern("╱").image()) == {}


@both_qualities
def test_nothing_fits_a_scribble(saved):
    picture = pattern().image()
    ImageDraw.Draw(picture).line([(70, 70), (95, 78), (72, 84), (94, 96), (82, 70)], "navy", 3)
    assert found(pattern(), saved(picture)) == {(4, 4): None}


@both_qualities
@pytest.mark.parametrize("pair", ["eé", "nń", "oö"])
def test_an_accent_on_every_cell_is_noticed(saved, pair):
    assert len(found(pattern(pair[0]), saved(pattern(pair[1]).image()))) == 16


@both_qualities
def test_a_wrong_ink_on_thin_lines(saved):
    knot = "3\n\n ╭─\n │\n"
    differences = compare(pattern(knot), saved(pattern(knot, ink="black").image())).differences
    assert [each.kind for each in differences] == ["ink"] * 48


@both_qualities
@pytest.mark.parametrize("sizes", [{"grout": "1mm"}, {"tile_size": "600mm"}])
def test_missing_thin_grout(saved, sizes):
    bare = pattern(grout_color="ground", **sizes)
    assert "grout" in kinds(pattern(**sizes), saved(bare.image()))


def test_grout_of_a_near_colour_in_an_exact_picture():
    assert kinds(pattern(), pattern(grout_color="darkseagreen").image()) == {"grout"}


@pytest.mark.parametrize("room", ["1m x 0.75m", "0.9m x 0.7m"])
def test_a_line_cut_along_its_length_is_no_fault(room):
    design = pattern("4\n◤ ╭─\n b│R\n╭─╯◢\n│.◢█\n", room=room)
    assert found(design, degraded(design.image())) == {}


@both_qualities
def test_a_room_that_cuts_off_most_of_every_cell_is_still_checked(saved):
    right, wrong = (pattern(char, room="10cm x 10cm") for char in "bX")
    assert compare(right, saved(right.image())).as_dict() == {
        "cells": 0,
        "cut_off": 4,
        "differences": [],
    }
    assert found(right, saved(wrong.image())).keys() == {(2, 2), (2, 3), (3, 2), (3, 3)}


def test_a_flipped_letter_is_noticed():
    assert kinds(pattern("R"), pattern("R", rules="exact").image()) == {"pose"}


@both_qualities
@pytest.mark.parametrize("ink", ["#1f7473", "black", "#d29a22"])
def test_a_wrong_ink(saved, ink):
    picture = Design(pattern().floor, Style(inks={"b": ink})).image()
    differences = compare(pattern(), saved(picture)).differences
    assert len(differences) == 32
    assert {(each.kind, each.colors[0]) for each in differences} == {("ink", "#b5482a")}


@both_qualities
def test_a_wrong_ground(saved):
    differences = compare(pattern(), saved(pattern(ground="white").image())).differences
    assert [each.kind for each in differences] == ["ground"] * 4


@both_qualities
def test_broken_grout(saved):
    picture = pattern().image()
    picture.paste(PALETTES["lisbon"].ground, (195, 102, 198, 128))
    picture.paste(PALETTES["lisbon"].ground, (230, 390, 262, 393))
    assert found(pattern(), saved(picture)) == {(5, 8): None, (15, 10): None}


@both_qualities
def test_missing_grout(saved):
    assert kinds(pattern(), saved(pattern(grout_color="ground").image())) == {"grout"}


@pytest.mark.parametrize(("mm", "cell"), [(0, 32), (4, 32), (6, 32), (10, 20)])
def test_grout_of_another_width_is_reported_once(mm, cell):
    [difference] = compare(pattern(), pattern(grout=f"{mm}mm").image(cell=cell)).differences
    assert difference.widths == (3, mm)


@both_qualities
@pytest.mark.parametrize("text", [FIRST, " "])
def test_a_tile_in_a_hole(saved, text):
    ring, full = pattern(text, ring="3x3"), pattern(text, grid="3x3")
    [difference] = compare(ring, saved(full.image())).differences
    assert (difference.kind, difference.tile) == ("hole", (2, 2))
    assert set(found(full, saved(ring.image())))


def test_a_transparent_picture_does_not_agree():
    blank = pattern(" ", ground="white", grout="0")
    assert found(blank, Image.new("RGBA", (128, 128), (255, 255, 255, 0)))


@both_qualities
def test_a_bordered_room(saved):
    room = load(GALLERY / "bathroom.toml", room="1.1m x 0.9m")
    assert found(room, saved(room.image())) == {}


def test_cut_cells_are_read_from_what_is_left():
    room, other = (
        pattern(text, room="0.38m x 0.28m", symmetry="none") for text in ("xx\nxx", "ox\nxx")
    )
    result = compare(room, other.image())
    assert (result.cells, result.cut_off) == (8, 8)
    assert [each[:4] for each in result.differences][2:] == [(5, 2, "x", "o"), (5, 5, "x", "o")]
    assert [each[:2] for each in result.differences][:2] == [(2, 2), (2, 5)], "slivers count too"


def test_a_small_picture_is_read_only_if_it_is_exact():
    assert found(pattern(), pattern().image(cell=6)) == {}
    assert found(pattern("oo\noo"), pattern("co\noo").image(cell=6))
    assert found(pattern(), pattern().image(cell=1)) == {}
    assert found(pattern("█ \n  "), pattern("█ \n █").image(cell=1)).keys() == {
        (line, column) for line in (3, 4, 8, 9) for column in (3, 4, 8, 9)
    }
    for picture in (pattern().image().resize((2, 2)), degraded(pattern().image(), 0.3)):
        with pytest.raises(DesignError, match="too small to read"):
            compare(pattern(), picture)


def test_pictures_that_cannot_be_read(refused, folder):
    pattern(room="47cm x 1m").save("wide.png")
    (folder / "half.png").write_bytes((folder / "wide.png").read_bytes()[:3000])
    (folder / "text.png").write_text(FIRST)
    pattern(grid="70x70").save("huge.png", cell=32)
    for name, cause in [
        ("wide.png", "the picture has another shape"),
        ("half.png", "is a damaged or truncated picture"),
        ("text.png", "is not a picture"),
        ("huge.png", "is past the limit"),
        ("none.png", "cannot be read"),
    ]:
        assert f"{name}: {cause}" in refused("compare", "-", name, stdin=FIRST)
    assert "is also an input" in refused("compare", "-", "wide.png", "-o", "wide.png", stdin=FIRST)


def test_a_webp_has_a_lower_limit(refused, monkeypatch):
    monkeypatch.setattr(limits, "COMPARED_PIXELS", 160_000)  # the picture has 154,449
    for name in ("a.png", "a.webp"):
        pattern().save(name)
    assert pattern().compare("a.png").agrees
    assert "past the limit of 128,000 pixels" in refused("compare", "-", "a.webp", stdin=FIRST)


def test_the_sheet(check_image):
    design, picture = pattern(ring="3x3"), pattern(ring="3x3").image()
    picture.paste(picture.crop((131, 35, 163, 67)), (35, 35))
    picture.paste(PALETTES["lisbon"].ground, (390, 102, 393, 128))
    check_image(draw_sheet(list(design.lines()), None, compare(design, picture)), "sheet")
