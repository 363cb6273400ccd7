"""Whole jobs in the studio, in Chromium: moving, the pen, pictures, and a room that is dragged."""

import re
from io import BytesIO
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from output.test_print import MM, read_pages, text_of
from output.view.photographs import Pinhole, chequers
from PIL import Image
from playwright.sync_api import expect
from samples import GALLERY

from renderer import loads
from studio.test_editor import BLANK, BLUE, WHITE, at
from studio.user import User

ROOM = """[floor]
room = "3m x 2m"
doors = [{ wall = 3, at = "20cm", width = "80cm" }]
cutouts = [{ name = "bath", size = "170cm x 70cm", at = ["0", "0"] }]

[tiles.a]
pattern = "◤"
"""
SVG = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10">
<circle cx="5" cy="5" r="4" fill="teal"/><circle cx="5" cy="5" r="2" fill="gold"/></svg>"""


@pytest.fixture
def visit(studio, new_page):
    def start(text, **options):
        Path("a.toml").write_text(text, "utf-8")
        page = new_page(viewport={"width": 1366, "height": 768}, **options)
        return User(page, studio("a.toml"))

    return start


def audit(user):
    results = Axe().run(user.page)
    assert results.violations_count == 0, results.generate_report()


def test_the_page_does_not_scroll_and_both_pictures_stay_in_view(visit):
    user = visit((GALLERY / "island-kitchen.toml").read_text("utf-8"))
    for tab in user.page.get_by_role("tab").all():
        tab.click()
        user.wait()
        user.page.locator("[role=tabpanel]:visible").evaluate("it => it.scrollTo(0, 9999)")
        sizes = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
        assert user.page.evaluate(sizes) == [1366, 768]
        for picture in ("#tile", "#floor"):
            expect(user.page.locator(picture)).to_be_in_viewport(ratio=1)
    user.press("Room", role="tab")
    audit(user)


def test_the_wheel_and_a_pinch_zoom_about_their_place_and_paint_nothing(visit):
    user = visit(BLANK, has_touch=True)
    width = user.page.locator("#canvas").bounding_box()["width"]
    x, y = user.spot(2, 3)
    touch = user.page.context.new_cdp_session(user.page)
    for kind, offsets in (("Start", [-20]), ("Start", [-20, 20]), ("Move", [-60, 60]), ("End", [])):
        points = [{"x": x + by, "y": y, "id": id} for id, by in enumerate(offsets)]
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
        user.wait()
    assert user.page.locator("#canvas").bounding_box()["width"] == pytest.approx(3 * width, abs=2)
    assert user.spot(2, 3) == pytest.approx((x, y), abs=2)
    expect(user.field("Source")).to_have_value(BLANK)
    user.page.mouse.move(x, y)
    user.page.mouse.wheel(0, -100)
    user.drag((2, 3))
    assert user.tile.rows[3] == "  ◴  ◷  "
    user.press("Fit the whole tile")
    assert user.page.locator("#canvas").bounding_box()["width"] == width


def test_a_shape_is_dragged_resized_nudged_copied_recoloured_and_undone(visit):
    user = visit(BLANK)
    user.choose("Stretch", "◤")
    user.drag((0, 0), (1, 1))
    texts = [user.source]

    def step(*first_rows):
        texts.append(user.source)
        assert [row[:4] for row in user.tile.rows[: len(first_rows)]] == list(first_rows)

    user.choose("Move")
    user.drag_points((0.3, 0.3), (0.8, 0.3), (1.3, 0.3))
    step(" ◤◤ ", " ◤◤ ", "    ")
    user.drag_points((3, 2), (3, 1.4), (3, 1))
    step(" ◤◤ ", "    ")
    user.key("ArrowLeft")
    step("◤◤  ", "    ")
    user.key("Control+d")
    step("◤◤  ", " ◤◤ ")
    user.key("ArrowDown")
    step("◤◤  ", "    ", " ◤◤ ")
    user.choose("Fill")
    user.press("Ink: accent")
    user.drag_points((1.2, 2.2))
    step("◤◤  ", "    ", " ◤◤ ")
    assert at(user.source, (0.2, 0.2), (1.2, 2.2)) == [BLUE, (0xD2, 0x9A, 0x22)]
    user.choose("Move")
    user.drag_points((3.5, 3.5), (2, 2), (0.2, 1.5))
    user.press("Delete the selection")
    step("◤◤  ", "    ", "    ")
    for text in reversed(texts[:-1]):
        user.press("Undo")
        assert user.source == text


def test_a_path_is_drawn_with_the_pen_and_edited_after_a_reload(visit):
    user = visit(BLANK)
    user.choose("Pen")
    user.drag_points((4.1, 0.5))  # snaps to the axis
    user.drag_points((2, 2), (2, 2.5), (2, 3))
    assert user.tile.stack[0].path == "M 4 0.5 C 4 0.5 2 1 2 2"
    user.drag_points((3, 3))
    user.key("Control+z")
    user.drag_points((4, 3.5))
    user.drag_points((4, 0.5))
    assert user.tile.stack[0].path == "M 4 0.5 C 4 0.5 2 1 2 2 C 2 3 4 3.5 4 3.5 Z"
    assert at(user.source, (3, 2), (5, 6), (1.5, 2)) == [BLUE, BLUE, WHITE]

    drawn = user.source
    user.page.wait_for_timeout(600)  # for its draft
    user.page.reload()
    user.sees("#name", "unsaved")
    user.choose("Pen")
    user.drag_points((2, 2), (1.5, 2), (1, 2))
    user.drag_points((1, 1), (1, 0.8), (1, 0.5))
    assert user.tile.stack[0].path == "M 4 0.5 C 4 0.5 1 0.5 1 2 C 1 3 4 3.5 4 3.5 Z"
    user.press("Undo", "Undo")
    assert user.source == drawn
    user.press("Weave", "Casing", role="checkbox")
    user.enter("Layer name", "strap")
    assert (user.tile.stack[0].weave, user.tile.stack[0].casing) == (True, "line")
    user.sees(".layer", "strap")


def test_a_dropped_drawing_becomes_layers(visit):
    user = visit(BLANK)
    files = user.page.evaluate_handle(
        "(text) => { const data = new DataTransfer();"
        " data.items.add(new File([text], 'disc.svg')); return data; }",
        SVG,
    )
    user.page.dispatch_event("#viewport", "drop", {"dataTransfer": files})
    expect(user.page.locator(".layer")).to_have_count(2)
    assert [layer.ink for layer in user.tile.stack] == ["#008080", "#ffd700"]
    user.page.dispatch_event("#viewport", "drop", {"dataTransfer": files})
    user.choose("As a new tile")
    user.press("Add its layers")
    assert list(user.data["tiles"]) == ["a", "tile-2"]
    assert [path.name for path in Path().iterdir()] == ["a.toml"]


def test_a_photograph_is_traced_or_laid_and_nothing_is_overwritten(visit):
    tile = loads("tiles.a.pattern = '''\n●◤\n◤◴'''", grid="1x1", grout="0").image(width=300)
    photo = Image.new("RGB", (500, 400), "#555555")
    photo.paste(tile, (100, 50))
    photo.save("../hall.png")
    Path("hall-tile.jpg").write_text("mine")
    user = visit(BLANK)
    user.opens("Use a picture…", "../hall.png")
    expect(user.field("Inks")).to_have_value("3")
    audit(user)
    user.field("Inks").fill("2")
    user.press("Trace it")
    user.sees("#name", "unsaved")
    assert len(user.tile.stack) == 1 and user.tile.stack[0].path
    user.press("Undo")

    user.opens("Use a picture…", "../hall.png")
    user.sees("dialog", "into the design's folder, as hall-tile-2.jpg")
    expect(user.field("Inks")).to_have_value("3")
    width = user.page.get_by_alt_text("Your photograph").bounding_box()["width"]
    for corner in ("top right", "bottom right"):
        user.drag_by(f"The {corner} corner", width / 10, 0)
    assert not Path("hall-tile-2.jpg").exists()
    user.press("Lay it as it is")
    expect(user.field("Source")).to_have_value(re.compile('picture = "hall-tile-2.jpg"'))
    with Image.open("hall-tile-2.jpg") as copy:
        # The last seventh of it is now the table.
        greys = [copy.getpixel((round(share * copy.width), 150)) for share in (0.83, 0.89)]
    assert [max(abs(level - 0x55) for level in each) < 5 for each in greys] == [False, True]
    assert Path("hall-tile.jpg").read_text() == "mine"


def test_a_plan_is_dragged_and_typed_over(visit):
    user = visit(ROOM)
    per_metre = user.page.locator("#floor").bounding_box()["width"] / 3
    user.drag_by("Move cutout 1", per_metre, 0.5 * per_metre)
    user.drag_by("Move door 1", -per_metre, 0)
    user.drag_by("Move wall 4", -0.5 * per_metre, 9)
    floor = user.data["floor"]
    assert (floor["room"], floor["cutouts"][0]["at"]) == ("3.5m x 2m", ["1m", "50cm"])
    assert floor["doors"][0]["at"] == "1.2m"
    user.enter("Wall 2 on the plan", "2.5m")
    user.field("Move wall 3").press("ArrowDown")
    assert user.data["floor"]["room"] == "3.5m x 2.51m"
    user.press(*["Undo"] * 5)
    assert user.source == ROOM


def test_in_feet_and_inches_no_millimetres_are_seen(visit):
    user = visit(ROOM)
    user.select("Units", "imperial")
    user.enter("Waste", "20")
    user.enter("Tiles in a box", "12")
    for tab in ("Room", "Laying", "Estimate"):
        user.press(tab, role="tab")
        values = user.page.locator("main input:visible").evaluate_all(
            "all => all.map(it => it.value)"
        )
        assert not re.findall(r"\d ?[cm]?m\b", " ".join([user.page.inner_text("main"), *values]))
    user.page.reload()
    user.sees("#estimate", "Buy (+20%)Boxes of 12")
    job = user.download("PDF").read_bytes()
    assert read_pages(job, lambda page: page.get_width())[0] == pytest.approx(215.9 * MM)
    assert "Boxes of 12" in read_pages(job, text_of)[0]
    assert not re.findall(r"\d [cm]?m\b", " ".join(read_pages(job, text_of)))


def test_the_floor_in_a_photograph_that_is_not_saved(visit, state_folder):
    photo, _ = Pinhole().photograph(chequers(300))
    photo.save("../room.png")
    user = visit(BLANK.replace('"white"', '"red"'))
    view = user.page.locator("#view")

    def is_red(across, down):
        expect(view).to_have_attribute("aria-busy", "false")
        with Image.open(BytesIO(view.screenshot())) as shot:
            red, green, *_ = shot.getpixel((int(across * shot.width), int(down * shot.height)))
        return red > green + 100

    def pixel(across, down):
        box = view.bounding_box()
        return box["x"] + across * box["width"], box["y"] + down * box["height"]

    user.choose("Cutaway")
    assert is_red(0.5, 0.6)
    user.choose("Photograph")
    user.opens("Open a photograph…", "../room.png")
    expect(user.field("True size")).to_have_value("2m x 1.5m")
    assert is_red(0.5, 0.7) and not is_red(0.5, 0.5)
    for corner in ("top left", "top right"):
        user.drag_by(f"The {corner} corner", 0, -0.1 * view.bounding_box()["height"])
    assert is_red(0.5, 0.5)
    audit(user)
    user.choose("Polygon", "Take away")
    for spot in ((0.4, 0.6), (0.6, 0.6), (0.5, 0.85), (0.4, 0.6)):
        user.drag_pixels(pixel(*spot))
    user.choose("Brush", "Add floor")
    user.drag_pixels(pixel(0.05, 0.6), pixel(0.15, 0.6))
    assert (is_red(0.5, 0.7), is_red(0.1, 0.6)) == (False, True)
    user.press("Undo")
    user.page.reload()
    expect(user.field("True size")).to_be_visible()
    assert (is_red(0.5, 0.5), is_red(0.5, 0.7), is_red(0.1, 0.6)) == (True, False, False)
    assert [path.name for path in Path().iterdir()] == ["a.toml"]
    assert sum(path.stat().st_size for path in state_folder.rglob("*.*")) < 2000
    with Image.open(user.download("view")) as result:
        assert result.size == photo.size
