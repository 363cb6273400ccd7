"""The studio as people use it, in Chromium."""

import tomllib
from pathlib import Path
from urllib.parse import urlsplit
from zipfile import ZipFile

import pytest
from axe_playwright_python.sync_playwright import Axe
from PIL import Image
from playwright.sync_api import expect

from renderer import load
from studio.user import User

DESIGN = "# Mine\n[tiles.a]\npattern = '''\nsize 3\n'''\n"


@pytest.fixture
def visit(studio, new_page):
    def start(name="a.toml", text=DESIGN, **options):
        if name:
            Path(name).write_text(text, "utf-8")
        return User(new_page(**options), studio(*[name] if name else []))

    return start


def test_painting_erasing_picking_and_undoing(visit):
    user = visit()
    before = user.page.get_attribute("#floor", "src")
    user.choose("b")
    user.drag((5, 0), (5, 2))
    assert list(user.tile.rows) == ["d    b"] * 3 + ["q    p"] * 3
    assert user.page.get_attribute("#floor", "src") != before
    user.sees("#floor-text", "|d    b|d    b|")
    user.choose("Erase")
    user.drag((0, 5))
    assert user.tile.rows[0] == "      "
    user.choose("Pick up")
    user.drag((0, 4))
    user.holds("q")
    user.press("Flip the brush across")
    user.holds("p")
    user.choose("◤")
    user.press("Turn the brush")
    user.holds("◥")
    user.press("Undo", "Undo")
    assert user.source == DESIGN
    user.press("Redo", "More cells")
    assert user.tile.rows[1] == " d    b "


def test_a_layered_design_from_blank_is_saved_and_downloaded(visit):
    user = visit(None)
    user.press("blank")
    user.choose("Stretch", "◴")
    user.drag((1, 1), (5, 5))
    user.press("Add layer", "Ink: accent")
    user.choose("◆")
    user.drag((11, 11), (9, 9))
    user.enter("Spin", "8")
    user.enter("Line weight", "0.25")
    user.press("Outline", role="checkbox")
    user.select("Symmetry", "pinwheel")
    user.press("Move the layer down", "delft")
    picture, source = user.page.get_attribute("#tile", "src"), user.source
    user.press("Show layer 1", role="checkbox")
    assert (user.page.get_attribute("#tile", "src") != picture, user.source) == (True, source)
    user.press("Save")
    user.enter("File name", "mine")
    user.sees("#name", "mine.toml · saved")
    design = load("mine.toml")
    lower, upper = design.tiles["field"].stack
    assert (lower.ink, lower.spin, lower.weight, lower.outline) == ("accent", 8, 0.25, True)
    assert (lower.symmetry, lower.characters, design.style.palette) == ("pinwheel", "◆", "delft")
    assert (list(upper.pattern), upper.stretch) == ([" " * 6] + [" ◴◴◴◴◴"] * 5, True)
    for kind, start in {"png": b"\x89PNG", "svg": b"<", "pdf": b"%PDF"}.items():
        with user.page.expect_download() as download:
            user.press(f"Download {kind.upper()}")
        download.value.save_as(download.value.suggested_filename)
        assert Path(f"mine.{kind}").read_bytes().startswith(start)
    assert Image.open("mine.png").convert("RGB").tobytes() == design.image().tobytes()
    for kind in ("stencils", "texture"):
        with user.page.expect_download() as download:
            user.press(f"Download {kind}")
        download.value.save_as(download.value.suggested_filename)
    assert Image.open("mine-texture.png").convert("RGB").size == (2048, 2048)
    assert [Path(name).suffix for name in ZipFile("mine-stencils.zip").namelist()] == [
        ".svg",
        ".svg",
        ".png",
    ]
    user.press("Delete the layer")
    assert len(user.tile.stack) == 1


def test_a_room_is_laid_and_estimated(visit):
    user = visit()
    user.choose("A room")
    user.sees("#estimate", "4.32 m²")
    user.press("L-shape")
    user.enter("Length of wall 4", "1.8m")
    user.sees("#estimate", "7.11 m²")  # 2.7 x 1.5 + 1.7 x 1.8
    user.press("Add cutout", "Add door", "Add tile")
    user.sees("#estimate", "6.87 m²")
    user.select("Border", "tile-2")
    user.choose("diagonal")
    floor = tomllib.loads(user.source)["floor"]
    assert (floor["bond"], floor["border"], len(floor["doors"])) == (
        "diagonal",
        {"edge": "tile-2"},
        1,
    )
    user.choose("A ring")
    expect(user.page.locator("#mistake")).to_be_empty()


def test_a_mistake_is_shown_at_its_line_and_the_picture_stays(visit):
    user = visit()
    picture = user.page.get_attribute("#floor", "src")
    user.write(DESIGN + "symmetry = '<img src=x>'\n")
    user.sees("#mistake", "Line 6")
    user.sees("#mistake", "<img src=x>")
    user.sees("#lines mark", "6")
    assert user.page.get_attribute("#floor", "src") == picture
    user.write("floor = 3\n" + DESIGN)
    user.sees("#mistake", "expected a table")
    user.write(DESIGN.replace("size 3", "b"))
    user.sees("#floor-text", "|bd|bd|")
    expect(user.page.locator("#mistake")).to_be_empty()


def test_another_editors_change_is_followed_and_never_overwritten_unasked(visit):
    user, path = visit(), Path("a.toml")
    path.write_text(DESIGN.replace("size 3", "b"))
    user.sees("#floor-text", "|bd|bd|")
    user.choose("q")
    user.drag((0, 0))
    path.write_text(theirs := DESIGN.replace("size 3", "/"))
    user.press("Keep mine", "Save")
    user.sees("dialog", "a.toml has changed on disk")
    user.press("Cancel")
    assert path.read_text() == theirs
    user.press("Save")
    user.press("Replace it")
    user.sees("#name", "· saved")
    assert path.read_text() == DESIGN.replace("size 3", "q")
    user.page.complaints.clear()  # the browser logs each refusal


def test_a_pattern_that_needs_more_is_saved_under_a_new_name(visit):
    user = visit("a.txt", "b\n")
    user.choose("q")
    user.drag((0, 0))
    user.page.keyboard.press("Control+s")
    user.sees("#name", "a.txt · saved")
    user.press("Layer's ink: accent", "Save")
    user.enter("File name", "a.toml")
    user.sees("#name", "a.toml · saved")
    assert (Path("a.txt").read_text(), load("a.toml").tiles["field"].ink) == ("q\n", "accent")


def test_unsaved_work_survives_a_reload_and_a_stopped_server(visit, studio):
    user = visit()
    user.drag((1, 1))
    work = user.source
    user.page.reload()
    user.sees("#name", "unsaved")
    assert user.source == work != DESIGN
    user.server.terminate()
    user.server.wait()
    user.sees("#notice", "has stopped")
    user.write(work + "# more\n")
    again = User(user.page, studio(port=urlsplit(user.server.address).port))
    assert (again.source, Path("a.toml").read_text()) == (work + "# more\n", DESIGN)
    user.page.complaints.clear()


def test_by_keyboard(visit):
    user = visit()
    user.page.focus("#canvas")
    for key in ["b", "/", "ArrowDown", "Enter", "ArrowUp", "ArrowLeft", "Delete"]:
        user.page.keyboard.press(key)
    assert list(user.tile.rows[:2]) == ["b    d", "  ◴◷  "]
    user.page.keyboard.press("Control+z")
    user.sees("#floor-text", "|b/  \\d|")


@pytest.mark.parametrize(("scheme", "width"), [("light", 768), ("dark", 1024), ("dark", 390)])
def test_by_touch_and_accessibly_on_small_screens(visit, scheme, width):
    size = {"width": width, "height": 1000}
    user = visit(color_scheme=scheme, viewport=size, has_touch=True)
    user.page.touchscreen.tap(*user.spot(2, 2))
    user.sees("#floor-text", "◴◷")
    user.choose("A room")
    user.press("Add cutout", "Add door")
    assert user.page.evaluate("document.documentElement.scrollWidth") <= width
    results = Axe().run(user.page)
    assert results.violations_count == 0, results.generate_report()
