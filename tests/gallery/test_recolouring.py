"""Recolouring a design on its page, and ordering it."""

import shlex
import shutil
from io import BytesIO
from pathlib import Path
from urllib.parse import parse_qs, urlsplit
from urllib.request import url2pathname

import pytest
from axe_playwright_python.sync_playwright import Axe
from PIL import Image, ImageChops, ImageStat
from playwright.sync_api import expect
from samples import GALLERY

from gallery.test_site import colours_of
from renderer import DesignError, build_gallery, contact_sheet, load

MARKUP = '<img src=x onerror="document.body.remove()"> $& ""'
PIGMENTS = {"Chalk": "#f4efe3", "Brick red": "#a8432c", "Soot": "#242321", MARKUP: "#00ff00"}
# A blue disc on a white ground, with a tint of blue in each corner. The grout is white too.
DISC = """
title = "Disc"
colors = { ground = "#ffffff", ink = "#0000ff", grout = "#ffffff" }
size = { tile = "197mm", grout = "3mm" }
floor.room = "1009mm x 609mm"
[tiles.disc]
price = 2.5
pattern = "▒ \\n ◴"
"""
BRICK, BLUE, WHITE = (0xA8, 0x43, 0x2C), (0, 0, 255), (255, 255, 255)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    root = tmp_path_factory.mktemp("shop")
    (root / "in").mkdir()
    (root / "in/disc.toml").write_text(DISC, "utf-8")
    shutil.copy(GALLERY / "knot-garden.toml", root / "in")
    build_gallery(root / "in", root / "shop", pigments=PIGMENTS, contact="orders@example.com")
    build_gallery(root / "in", root / "free")
    return root


@pytest.fixture
def open_page(new_page, site):
    def opened(where="shop", name="disc", **options):
        page = new_page(**options)
        page.goto(next(site.glob(f"{where}/designs/{name}-*/index.html")).as_uri())
        return page

    return opened


def floor_of(page):
    floor = page.locator(".hero .floor")
    address = urlsplit(floor.evaluate("image => image.src"))
    if address.scheme == "data":
        return colours_of(floor)
    with Image.open(url2pathname(address.path)) as file:  # which a page from disk may not read
        return {color for _, color in file.convert("RGB").getcolors(10**6)}


def point(image, across, down):
    box = image.bounding_box()
    return {"position": {"x": across * box["width"], "y": down * box["height"]}}


def downloaded(page, name):
    with page.expect_download() as download:
        page.get_by_text(name).first.click()
    download.value.save_as(download.value.suggested_filename)
    return Path(download.value.suggested_filename)


def test_pointing_lights_a_colour_in_every_tile(open_page):
    page = open_page()
    tile, floor = page.locator(".tiles img"), page.locator(".hero .floor")
    for place, lit, faded in (((0.5, 0.45), BLUE, WHITE), ((0.5, 0.1), WHITE, BLUE)):
        before = floor.get_attribute("src")
        tile.hover(**point(tile, *place))
        expect(floor).not_to_have_attribute("src", before)
        assert lit in floor_of(page) and faded not in floor_of(page)
    page.mouse.move(0, 0)
    assert {BLUE, WHITE} <= floor_of(page)


def test_a_pigment_is_picked_kept_in_the_address_undone_and_reset(open_page):
    page = open_page()
    floor = page.locator(".hero .floor")
    floor.click(**point(floor, 0.5, 0.48))
    expect(page.get_by_label("Ink #0000ff")).to_be_checked()
    page.get_by_label("Brick red", exact=True).check()
    assert BRICK in floor_of(page) and BLUE not in floor_of(page)
    assert (212, 161, 150) in floor_of(page)  # half of it, over white
    page.get_by_label("Grout").check()
    page.get_by_label("Soot", exact=True).check()
    assert WHITE in floor_of(page), "the ground is a region of its own"

    other = open_page()
    other.goto(page.url)
    expect(other.locator("#regions small")).to_have_text(["#ffffff", "Brick red", "Soot"])
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("#regions small")).to_have_text(["#ffffff", "Brick red", "#ffffff"])
    page.get_by_role("button", name="Reset").click()
    assert "#" not in page.url and BLUE in floor_of(page)
    page.keyboard.press("Control+z")
    assert BRICK in floor_of(page)


def test_by_keyboard_alone(open_page):
    page = open_page()
    page.get_by_label("Ground").first.focus()
    for key in ("ArrowRight", "Tab", "ArrowRight"):
        page.keyboard.press(key)
    expect(page.locator("#regions small")).to_have_text(["#ffffff", "Brick red", "#ffffff"])


def test_with_no_list_any_colour_will_do_and_a_bad_address_does_no_harm(open_page):
    page = open_page("free")
    page.get_by_label("Colour for Ground").fill("#123456")
    page.reload()
    assert (0x12, 0x34, 0x56) in floor_of(page)
    page.goto(page.url.split("#")[0] + '#colorway=constructor&c-ffffff="/><x&area=x&unit=toString')
    expect(page.locator("#regions small")).to_have_text(["#ffffff", "#0000ff", "#ffffff"])


@pytest.mark.parametrize("name", ["disc", "knot-garden"])
def test_the_downloads_are_what_is_on_screen(open_page, bdpq, name):
    page = open_page(name=name)
    page.get_by_label("sage").check()
    page.locator("#regions input").nth(1).check()
    page.get_by_label(MARKUP, exact=True).check()
    assert (0, 255, 0) in floor_of(page)
    png, svg, toml = (
        downloaded(page, each) for each in ("PNG picture", "SVG drawing", "Design file")
    )
    assert toml.name == f"{name}-custom.toml"

    drawn = BytesIO()
    load(toml).write(drawn, "svg")
    with Image.open(png) as got:
        expected = load(toml).image(width=got.width).resize(got.size)
        difference = ImageChops.difference(got.convert("RGB"), expected).reduce(8)
    assert max(ImageStat.Stat(difference).mean) < 6
    assert 'fill="#00ff00"' in svg.read_text("utf-8")
    assert svg.read_text("utf-8").count("<use") == drawn.getvalue().count(b"<use")
    assert MARKUP in [
        each.name for shares in load(toml).estimate().pigments.values() for each in shares
    ]

    expect(page.get_by_text("The PDF is in the design’s own colours")).to_be_visible()
    assert bdpq(*shlex.split(page.locator("#pdf-command").text_content())[1:]).exit_code == 0
    assert Path(f"{name}-custom.pdf").exists()


def test_the_order_sheet(open_page):
    page = open_page()
    page.get_by_role("button", name="Use the nearest pigments").click()
    page.get_by_label("Ink").check()
    page.get_by_label(MARKUP, exact=True).check()
    page.get_by_role("button", name="Copy the order").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    # 15 tiles and a tenth. The disc is pi/16 of a tile, and the tint half of a quarter.
    order = page.evaluate("navigator.clipboard.readText()")
    assert order.splitlines()[3:7] == [
        "disc, 197 mm: 17 tiles, costing 42.50",
        "  Chalk, 68%",
        f"  {MARKUP}, 32%",
        "Total: 17 tiles, costing 42.50",
    ]
    assert order.endswith(page.url)
    expect(page.locator("#order li").last).to_have_text(f"{MARKUP}, 32%")
    sent = urlsplit(page.get_by_role("link", name="Send it").get_attribute("href"))
    assert (sent.scheme, sent.path) == ("mailto", "orders@example.com")
    assert parse_qs(sent.query)["body"] == [order.replace("\n", "\r\n")]

    # 25 tiles and their joints make a square metre.
    for typed, unit, total in (
        ("4", "m²", "110275.00"),
        ("2,4", "m²", "66165.00"),
        ("100", "sq ft", "257642.50"),
    ):
        page.get_by_label("Unit").select_option(unit)
        page.get_by_label("Your own area").fill(typed)
        expect(page.locator("#order tr").last).to_have_text(f"Total{total}")
    page.reload()
    expect(page.locator("#order-floor")).to_have_text("For 100 sq ft, with 10% to spare.")
    page.get_by_label("Your own area").fill("1,200")
    expect(page.get_by_text("Type the area as a number")).to_be_visible()

    page.evaluate("() => { window.print = () => {}; }")
    page.get_by_role("button", name="Print").click()
    page.emulate_media(media="print")
    expect(page.get_by_role("heading")).to_have_text(["Order sheet: Disc"])


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_by_touch_on_a_phone_and_by_axe(open_page, scheme):
    page = open_page(viewport={"width": 360, "height": 700}, has_touch=True, color_scheme=scheme)
    tile = page.locator(".tiles img")
    tile.tap(**point(tile, 0.5, 0.45))
    expect(page.get_by_label("Ink #0000ff")).to_be_checked()
    page.get_by_label("Brick red", exact=True).tap()
    expect(page.locator(".hero .floor")).to_be_in_viewport(ratio=1)
    assert BRICK in floor_of(page)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.evaluate("scrollTo(0, 0)")
    audit = Axe().run(page, options={"preload": False})
    assert audit.violations_count == 0, audit.generate_report()


def test_a_page_is_rebuilt_when_its_pigments_or_the_contact_change(bdpq):
    Path("in").mkdir()
    Path("in/a.toml").write_text("pigments = 'p.csv'\ntiles.a.pattern = 'b'\nsize.tile = '2cm'")
    built = []
    for color, contact in (("#ff0000", "a"), ("#ff0000", "a"), ("#00ff00", "a"), ("#00ff00", "b")):
        Path("in/p.csv").write_text(f"Lake,{color}")
        built.append(
            bdpq("gallery", "in", "-o", "site", "--contact", f"{contact}@example.com").stderr[0]
        )
    assert built == ["1", "0", "1", "1"]


def test_a_contact_is_an_email_address_or_a_web_page(refused):
    line = refused("gallery", GALLERY, "-o", "site", "--contact", "javascript:alert(1)")
    assert "--contact: 'javascript:alert(1)' is not an address" in line


def test_a_contact_sheet_needs_designs():
    with pytest.raises(DesignError, match="designs: is empty"):
        contact_sheet([])
