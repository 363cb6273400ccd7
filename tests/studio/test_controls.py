"""The studio's controls keep what is typed, and never break the design."""

from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect

from renderer import DesignError, load
from renderer.studio import jobs
from renderer.studio.downloads import download
from renderer.studio.protocol import Request, Set, SetLayer
from studio.user import User

TILE = "[tiles.a]\nprice = 5\npattern = '''\n◆◆\n◆\n'''\n"
ROOM = f"""[floor]
room = "3m x 2m"
start = "door"
doors = [{{ wall = 1, at = "20cm", width = "80cm" }}]

[[floor.cutouts]]  # the boiler
name = "boiler"
size = "50cm x 40cm"
at = "2.5m, 0"

[[floor.cutouts]]  # the basin
name = "basin"
size = "50cm x 40cm"
at = ["0", "1m"]

{TILE}"""


@pytest.fixture
def visit(studio, new_page):
    def start(text, **options):
        Path("a.toml").write_text(text, "utf-8")
        user = User(new_page(**options), studio("a.toml"))
        user.wait()
        return user

    return start


@pytest.mark.parametrize(
    "edit",
    [
        SetLayer("spin", 0),
        SetLayer("weight", 5),
        SetLayer("stretch", True),
        Set([(["size", "grout"], "wide")]),
    ],
)
def test_an_edit_that_would_leave_a_mistake_is_refused(edit):
    assert list(jobs.answer(Request(TILE, edit=edit))) == ["refusal"]


def test_a_texture_is_a_block_of_a_random_lay_and_is_refused_for_a_maps_holes():
    def texture(floor):
        return download(Request(f"[floor]\n{floor}\n[tiles.a]\npattern = '◤'"), "texture")

    assert Image.open(BytesIO(texture("lay = 'random'\ngrid = '4x2'"))).size == (2048, 1024)
    with pytest.raises(DesignError, match="a map with holes"):
        texture("map = '. a'")


def test_what_is_typed_counts_and_the_focus_stays(visit):
    user = visit(ROOM)
    user.type("Size of this tile", "15cm")
    user.key("Tab", "4", "Enter")  # the answer about the size comes between the first two
    assert (user.data["tiles"]["a"]["size"], user.data["tiles"]["a"]["price"]) == ("15cm", 4)
    user.type("Width", "3.5m")
    user.key("Control+s")
    user.sees("#name", "· saved")
    assert load("a.toml").layout.room.size == (3500, 2000)
    expect(user.field("Width")).to_be_focused()
    user.type("Door's width", "90cm")
    user.page.get_by_role("button", name="Add door").click(delay=200)
    assert [door["width"] for door in user.data["floor"]["doors"]] == ["90cm", "76cm"]
    user.type("From top", "10cm")
    user.key("Enter")
    assert user.data["floor"]["cutouts"][0]["at"] == ["2.5m", "10cm"]
    assert "# the boiler" in user.source
    user.press("Add layer")
    user.type("Spin", "4")
    user.choose("Layer 1")
    assert [layer.spin for layer in user.tile.stack] == [1, 4]
    user.press("Move the layer up")
    expect(user.field("Move the layer up")).to_be_disabled()
    expect(user.field("Move the layer up")).to_be_focused()
    user.press("Undo")
    expect(user.field("Layer 1")).to_be_checked()
    user.press("Add tile", "Undo", "Redo")
    expect(user.page.locator("#tiles select")).to_have_value("tile-2")
    user.field("Layer's ink: your own").fill("#123456")
    assert "#123456" in user.source


def test_a_refused_value_changes_nothing_and_its_reason_is_beside_it(visit):
    user = visit(TILE)
    user.type("Spin", "0")
    user.key("Enter")
    user.sees("#reason", "Spin: ")
    field, reason = user.field("Spin").bounding_box(), user.page.locator("#reason").bounding_box()
    gaps = (reason["y"] - field["y"] - field["height"], field["y"] - reason["y"] - reason["height"])
    assert 0 < max(gaps) < 10
    assert "tiles.a" not in user.page.inner_text("#reason")
    assert (user.source, user.field("Spin").input_value()) == (TILE, "1")
    user.press("Stretched", role="checkbox")
    expect(user.field("Stretched")).not_to_be_checked()
    user.type("Price of this tile", "4e")
    user.key("Enter")
    user.sees("#reason", "not a number")
    assert user.source == TILE
    user.type("Spin", "8")
    user.key("Control+s")
    user.sees("#name", "· saved")
    assert load("a.toml").tiles["a"].stack[0].spin == 8
    Path("typo.toml").write_text(TILE + "symetry = 'none'\n", "utf-8")
    user.press("New or open…", "typo.toml")
    user.sees("#caption", "no picture")
    assert user.page.get_attribute("#floor", "src") is None
    expect(user.page.locator("#estimate")).to_be_empty()


def test_notices_and_the_picture_after_a_reload_with_a_mistake(visit):
    user = visit(f"floor.lay = 'match'\n{TILE}stock = 9\n")
    picture = user.page.get_attribute("#floor", "src")
    user.select("Lay", "straight")
    user.sees("#notice", "counts stock")
    user.write(TILE + "weight = 5\n")
    user.sees("#mistake", "tiles.a.weight")
    user.press("Save as…")
    user.enter("File name", "in:out")
    user.sees("#notice", "in:out.toml")
    user.page.reload()
    user.sees("#caption", "last picture")
    assert user.page.get_attribute("#floor", "src") == picture
    assert "tiles.a" not in user.page.inner_text("#notice")
    user.enter("Line weight", "0.5")
    user.sees("#reason", "mend the mistake in the source first")
    user.page.complaints.clear()  # the browser logs these refusals


def test_a_room_keeps_what_fits_and_names_what_does_not(visit):
    user = visit(ROOM)
    before = user.data
    user.choose("Rows of tiles")
    user.sees("#notice", "set aside")
    user.choose("A room")
    assert user.data == before
    user.press("L-shape")
    user.sees("#notice", "cutout “boiler”")
    floor = user.data["floor"]
    assert (floor["start"], floor["doors"]) == ("door", before["floor"]["doors"])
    assert floor["cutouts"] == before["floor"]["cutouts"][1:]
    user.press("Remove door 1")
    user.sees("#notice", "the start")
    user.enter("Length of wall 1", "2.8m")  # too little for a slant, until wall 5 follows
    user.sees("#room", "do not fit yet")
    user.enter("Length of wall 5", "1.8m")
    user.sees("#estimate", "5.44 m²")  # 2.8 x 1.5 + 1.8 x 0.8 - 0.5 x 0.4
    user.press("Remove cutout 1")
    user.enter("Length of wall 1", "3.8m")
    user.sees("#room", "Wall 6 was not given")
    user.write(f"floor.room = '20 x 15 ft'\nsize.tile = '1in'\n{TILE}")
    user.sees("#caption", "Only a part")
    expect(user.field("Width")).to_have_value("20ft")


def test_nothing_moves_during_a_touch_stroke_and_words_stay_whole(visit):
    user = visit(ROOM + "[tiles.plain]\npattern = ' '\n", has_touch=True)
    touch = user.page.context.new_cdp_session(user.page)
    canvas = user.page.locator("#canvas")
    widths = range(768, 1281, 64)

    def boxes():
        for width in widths:
            user.page.set_viewport_size({"width": width, "height": 768})
            user.page.evaluate("scrollTo(0, 0)")
            yield canvas.bounding_box()

    saved = list(boxes())
    user.page.set_viewport_size({"width": 1024, "height": 768})
    points = [user.spot(x, 1) for x in range(4)]
    for kind, (x, y) in zip(["touchStart", *["touchMove"] * 3], points, strict=True):
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
        user.wait()
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    user.sees("#name", "unsaved")
    assert user.tile.rows[0] == "◆◆◆◆"
    assert list(boxes()) == saved
    user.page.set_viewport_size({"width": 320, "height": 700})
    user.press("Estimate", role="tab")
    lines = user.page.get_by_role("cell", name="Total").evaluate(
        "cell => { const range = new Range(); range.selectNodeContents(cell);"
        " return range.getClientRects().length }"
    )
    assert (lines, user.page.evaluate("document.documentElement.scrollWidth") <= 320) == (1, True)


def test_a_measured_room_is_edited_and_a_preset_drops_its_diagonals(visit):
    user = visit(
        f"""[floor]
room = "right 3m, down 4m, left 3m, up 4m"
diagonals = [{{ from = 1, to = 3, length = "5m" }}]
cutouts = [{{ size = "1m x 50cm", wall = 1, at = "0" }}]
{TILE}"""
    )
    user.enter("Across", "5.02m")
    user.enter("Along it", "20cm")
    assert user.data["floor"]["diagonals"][0]["length"] == "5.02m"
    assert user.data["floor"]["cutouts"] == [{"size": "1m x 50cm", "wall": 1, "at": "20cm"}]
    user.press("hall")
    assert "diagonals" not in user.data["floor"]
