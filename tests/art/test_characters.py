"""The characters of text artists, held against their Unicode names."""

import re
import unicodedata
from io import BytesIO
from itertools import product

import pytest
from fontTools import subset
from fontTools.ttLib import TTFont
from PIL import ImageOps
from samples import same, tile_picture

from renderer import Design, Layout, Tile, loads
from renderer.art.partners import _beyond_ascii
from renderer.art.pose import POSES
from renderer.faces.font import BUNDLED

SEXTANTS = [chr(code) for code in range(0x1FB00, 0x1FB3C)]
WEDGES = [chr(code) for code in (*range(0x1FB3C, 0x1FB70), *range(0x1FB9A, 0x1FBAF))]
OCTANTS = [chr(code) for code in range(0x1CD00, 0x1CDE6)]
BRAILLE = [chr(code) for code in range(0x2800, 0x2900)]


def mask(char):
    return tile_picture(Tile.whole([char]), 48, ink="white", ground="black").convert("L")


def lit(char, rows):
    """The numbers of the inked places, two a row, from 1."""
    picture = mask(char)
    places = [(12 + 24 * x, (24 + 48 * y) // rows) for y in range(rows) for x in (0, 1)]
    return "".join(str(n) for n, at in enumerate(places, 1) if picture.getpixel(at) > 127)


def test_sextants_and_braille_are_as_their_names_say():
    for char in SEXTANTS:
        assert unicodedata.name(char) == f"BLOCK SEXTANT-{lit(char, 3)}"
    for char in BRAILLE[1:]:
        dots = sorted(lit(char, 4).translate(str.maketrans("12345678", "14253678")))
        assert unicodedata.name(char) == f"BRAILLE PATTERN DOTS-{''.join(dots)}"
    assert mask("\u2800").getbbox() is None


def test_octants_run_in_order_from_the_first_to_the_last():
    found = [lit(char, 4) for char in OCTANTS]
    assert (found[:4], found[-1]) == (["3", "23", "123", "4"], "2345678")
    bits = [sum(2 ** int(n) for n in places) for places in found]
    assert bits == sorted(set(bits))


@pytest.mark.parametrize(
    ("char", "share", "inked", "bare"),
    [
        ("🬼", 1 / 12, (2, 45), (30, 45)),
        ("🭁", 11 / 12, (30, 2), (2, 2)),
        ("🭑", 1 / 2, (2, 20), (45, 28)),
        ("🭨", 3 / 4, (24, 2), (2, 24)),
        ("🭯", 1 / 4, (24, 45), (2, 24)),
        ("🮚", 1 / 2, (24, 2), (2, 24)),
    ],
)
def test_wedges(char, share, inked, bare):
    picture = mask(char)
    assert sum(picture.tobytes()) / 255 / 48**2 == pytest.approx(share, abs=0.01)
    assert (picture.getpixel(inked), picture.getpixel(bare)) == (255, 0)


@pytest.mark.parametrize(
    "chars", [SEXTANTS, WEDGES, OCTANTS, BRAILLE], ids=lambda chars: f"{ord(chars[0]):X}"
)
def test_the_text_of_a_mirror_image_draws_that_image(chars):
    for char in chars:
        (_, across), (down, _) = Tile.mirrored([char]).rows
        assert same(mask(across), ImageOps.mirror(mask(char)))
        assert same(mask(down), ImageOps.flip(mask(char)))


def test_the_sheet_of_mosaics(check_image):
    chars = "".join([*SEXTANTS, *WEDGES, *OCTANTS[::3], *BRAILLE[::5], *"🭰🭶🭼🮀🮌🮕►◄"])
    rows = [line for at in range(0, len(chars), 18) for line in ("", " ".join(chars[at:][:18]))]
    check_image(tile_picture(Tile.whole([f" {row} " for row in rows]), 24), "mosaics")


@pytest.mark.parametrize(
    ("typed", "quarters"),
    [("⇦", "⇦⇨⇦⇨"), ("↰", "↰↱↲↳"), ("↩", "↩↪↩↪"), ("▧", "▧▨▨▧"), ("◩", "◩⬔⬕◪"), ("🡤", "🡤🡥🡧🡦")],
)
def test_partners(typed, quarters):
    assert "".join(Tile.mirrored([typed]).rows) == quarters


def test_turn_partners():
    assert [Tile.whole([char]).turned().rows[0] for char in "⇦▤◧🬼🭬🮠⡇"] == list("⇧▥⬒🬼🭭🮡⡇")


def test_every_arrow_and_shape_that_names_a_left_has_its_right():
    def swapped(name):
        sides = {"LEFT": "RIGHT", "RIGHT": "LEFT", "WEST": "EAST", "EAST": "WEST"}
        return re.sub("|".join(sides), lambda word: sides[word[0]], name)

    codes = (
        *range(0x2190, 0x2200),
        *range(0x25A0, 0x25FD),
        *range(0x27F0, 0x2800),
        *range(0x2B00, 0x2B1B),
    )
    names = {unicodedata.name(chr(code)): chr(code) for code in codes}
    pairs = [(char, names[swapped(name)]) for name, char in names.items() if swapped(name) in names]
    pairs = [char + image for char, image in pairs if char != image]
    assert len(pairs) > 100
    assert [pair for pair in pairs if Tile.mirrored([pair[0]]).rows[0] != pair] == []


def test_pointers_are_the_triangles():
    assert same(tile_picture(Tile.whole(["◄─►"]), 20), tile_picture(Tile.whole(["◀─▶"]), 20))


def test_a_family_is_drawn_from_whichever_member_the_font_has(folder):
    font, cutter = TTFont(BUNDLED), subset.Subsetter(subset.Options(notdef_outline=True))
    cutter.populate(text="d")
    cutter.subset(font)
    font.save(file := BytesIO())
    (folder / "d.ttf").write_bytes(file.getvalue())
    picture = tile_picture(Tile.whole(["d"]), 32, font="d.ttf", ink="white", ground="black")
    assert picture.getpixel((22, 6))[0] == 255 and picture.getpixel((10, 6))[0] == 0


@pytest.mark.parametrize(
    "quarters",
    [
        (0x1FB91, 0x1FB91, 0x1FB92, 0x1FB92),  # a block over a shade
        (0x1FB98, 0x1FB99, 0x1FB99, 0x1FB98),  # hatching
        (0x1FBD4, 0x1FBD6, 0x1FBD7, 0x1FBD5),  # upper left to lower centre
        (0x1FBE9, 0x1FBEB, 0x1FBE9, 0x1FBEB),  # a half disc on the right
        (0x1FBEC, 0x1FBEF, 0x1FBEE, 0x1FBED),  # a quarter disc at the top right
        (0x1CC31, 0x1CC32, 0x1CC3D, 0x1CC3E),  # a twelfth of a circle
        (0x1CE94, 0x1CE97, 0x1CE98, 0x1CE9B),  # a sixteenth
        (0x1CEA5, 0x1CEAE, 0x1CEA6, 0x1CEAD),  # three quarters of the left side
        (0x23BE, 0x23CB, 0x23BF, 0x23CC),  # a corner
    ],
)
def test_partners_among_mosaics(quarters):
    assert tuple(map(ord, "".join(Tile.mirrored([chr(quarters[0])]).rows))) == quarters


def test_poses_that_look_alike_in_a_family_still_do_after_another():
    for family in (listed.ljust(8, "·") for listed in _beyond_ascii()):
        for first, second, pose in product(POSES, repeat=3):
            if family[first] == family[second] != "·":
                images = {family[first.then(pose)], family[second.then(pose)]} - {"·"}
                assert len(images) < 2, family


def test_characters_that_python_may_not_know_are_saved_as_typed():
    rows = [OCTANTS[9] + "☰", "\U0001fbe8⚊"]
    saved = Design(Layout(Tile.whole(rows))).dumps()
    assert "\n".join(rows) in saved
    assert loads(saved).tiles["field"].rows == tuple(rows)
