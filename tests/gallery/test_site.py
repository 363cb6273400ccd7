"""The built site, in real headless browsers."""

import os
import shlex
import shutil
import subprocess
import threading
import time
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from PIL import Image
from playwright.sync_api import expect
from samples import GALLERY, same

from renderer import build_gallery

AWKWARD = [
    "a#1?%28.txt",
    '6" <b>.txt',
    "index.txt",
    "плитка.txt",
    "瓷砖.txt",
    "same.txt",
    "SAME.txt",
]
MARKUP = "</h1><script>document.body.remove()</script> Café"
MARKUP_DESIGN = f"""
title = '{MARKUP}'
description = "A shared floor"
tags = ["it's \\"<i>\\"", "Ring", "RING"]
colors.ink = "blue"
floor.room = "1m x 1m"
size.tile = "3cm"
tiles."<u>{"very-long-name-" * 4}".pattern = "</pre>&amp;"
"""
NAVY, TERRACOTTA = (0x1E, 0x3F, 0x6E), (0xBB, 0x5A, 0x36)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    root = tmp_path_factory.mktemp("site")
    designs = root / "designs"
    designs.mkdir()
    for name in ("bathroom", "hearth", "plait", "bear-paw", "diagonal-hall"):
        shutil.copy(GALLERY / f"{name}.toml", designs)
    for name, letter in zip(AWKWARD, "abcdefg", strict=True):
        (designs / name).write_text(letter)
    (designs / "same.toml").write_text(MARKUP_DESIGN, "utf-8")
    return build_gallery(designs, root / "some" / "prefix", title="Floors").parent


@pytest.fixture
def page(new_page, site):
    page, elsewhere = new_page(), []
    page.on(
        "request",
        lambda r: "/some/prefix/" in r.url or r.url.startswith("blob:") or elsewhere.append(r.url),
    )
    page.goto((site / "index.html").as_uri())
    yield page
    assert elsewhere == []


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        self.server.asked.append(self.path)


@contextmanager
def serving(site):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=site.parents[1])) as server:
        server.asked = []
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/some/prefix/", server.asked
        server.shutdown()


def shown(page):
    return page.locator("#matches h2").all_text_contents()


def visit(page, name):
    page.get_by_role("link", name=name).click()
    page.wait_for_load_state()


def assert_images_load(page):
    widths = page.evaluate(
        """() => Promise.all([...document.images].map((image) => {
            image.loading = "eager";
            return image.decode().then(() => image.naturalWidth);
        }))"""
    )
    assert widths and all(widths)


def colours_of(image):
    pixels = image.evaluate(
        """async (image) => {
            await image.decode();
            const canvas = new OffscreenCanvas(200, 200).getContext("2d");
            canvas.drawImage(image, 0, 0, 200, 200);
            return [...new Set(new Uint32Array(canvas.getImageData(0, 0, 200, 200).data.buffer))];
        }"""
    )
    return {tuple(pixel.to_bytes(4, "little")[:3]) for pixel in pixels}


@pytest.mark.parametrize(
    ("typed", "titles"),
    [
        ("RIBBON over", ["Plait"]),
        ("cafe", [MARKUP]),
        ("blue bathroom", ["Bathroom"]),
        ("navy", ["Bathroom", "Bear's paw"]),
        ("stars bath", ["Bathroom"]),
        ("bear’s", ["Bear's paw"]),
        ("red shared", []),
        ("blue bathroom floor", ["Bathroom"]),
        ("a ribbon pattern for the floor", ["Plait"]),
        ("dark blue and white bathroom tiles", ["Bathroom"]),
        ("light blue bathroom", []),
        ("砖", ["瓷砖"]),
    ],
)
def test_search(page, typed, titles):
    page.get_by_label("Search").fill(typed)
    assert shown(page) == titles


def test_the_closest_matches_follow(page):
    page.get_by_label("Search").fill("blue ribbon zebra")
    assert shown(page) == []
    assert page.locator("#close li:visible h2").first.text_content() == "Plait"
    page.get_by_label("Search").fill("blue bathroom")
    assert "Bear's paw" in page.locator("#close li:visible h2").all_text_contents()


def test_a_tag_is_one_tag_in_any_case(page):
    tags = page.locator("[name=tag] option").all_text_contents()
    assert [tag.lower() for tag in tags].count("ring") == 1
    page.goto(page.url + "#tag=RING")
    expect(page.locator("#matches h2")).to_have_text([MARKUP, "Hearth surround"])


def test_filters_are_kept_and_can_be_cleared(page):
    page.get_by_label("green").check()
    page.locator("[name=tag]").select_option("ring")
    assert shown(page) == ["Hearth surround"]
    visit(page, "Hearth")
    page.get_by_label("sage").check()
    visit(page, "All designs")
    assert shown(page) == ["Hearth surround"]
    page.get_by_label("Search").fill("zebra")
    expect(page.get_by_text("No design matches")).to_be_visible()
    page.get_by_role("button", name="Clear").click()
    expect(page.locator("#count")).to_have_text("13 designs")
    page.goto(page.url + "#tag=nonesuch&colour=mauve")
    expect(page.locator("#count")).to_have_text("13 designs")


def test_every_design_has_its_own_working_page(page, site):
    assert_images_load(page)
    sources = set()
    for address in page.locator(".cards a").evaluate_all("links => links.map((a) => a.href)"):
        page.goto(address)
        assert_images_load(page)
        sources.add(page.locator("#source").text_content())
    assert sources == {path.read_text("utf-8") for path in (site.parents[1] / "designs").iterdir()}


def test_markup_stays_text(page):
    visit(page, "Café")
    expect(page.locator("h1")).to_have_text(MARKUP)
    assert "</pre>&amp;" in page.locator(".text").text_content()
    assert page.locator("body script, body u").count() == 0
    page.locator(".tags a").first.click()
    expect(page.locator("#count")).to_have_text("1 of 13 designs")


def test_everything_is_in_the_picked_colourway(page, site, bdpq):
    with serving(site) as (address, _):
        page.goto(address)
        visit(page, "Bathroom")
        page.get_by_label("lisbon").focus()
        for _ in range(2):
            page.keyboard.press("ArrowRight")
        page.reload()
        assert page.url.endswith("#colorway=terracotta")
        found = [colours_of(image) for image in page.locator("[data-picture]:visible").all()]
        assert sum(TERRACOTTA in each for each in found) == 5  # all but the plain tile
        assert not any(NAVY in each for each in found)
        with page.expect_download() as download:
            page.get_by_role("link", name="SVG").click()
        assert download.value.suggested_filename == "bathroom-terracotta.svg"
        download.value.save_as("got.svg")
    bdpq("render", GALLERY / "bathroom.toml", "--colorway", "terracotta", "-o", "made.svg")
    assert Path("got.svg").read_bytes() == Path("made.svg").read_bytes()


def test_the_command_on_a_page_draws_its_png(page, site, bdpq):
    visit(page, "Bathroom")
    shutil.copy(GALLERY / "bathroom.toml", ".")
    assert bdpq(*shlex.split(page.locator("#command").text_content())[1:]).exit_code == 0
    [published] = site.glob("designs/bathroom-*/lisbon.png")
    with Image.open(published) as got, Image.open("bathroom.png") as made:
        assert same(got, made)


def test_a_download_keeps_its_letters(page):
    visit(page, "плитка")
    assert page.get_by_role("link", name="PNG").get_attribute("download") == "плитка.png"


@pytest.mark.parametrize("width", [390, 1280])
def test_the_text_lies_on_the_picture_and_lights_its_mirror_images(page, site, width):
    page.set_viewport_size({"width": width, "height": 800})
    visit(page, "Bathroom")
    page.locator(".window").scroll_into_view_if_needed()
    picture, cells = page.locator(".stage img").bounding_box(), page.locator(".tile span")
    side = picture["width"] / 40
    assert side >= 12
    # The sixth tile is a star, and its first cell a quarter disc.
    box = cells.nth(500).bounding_box()
    assert (box["width"], box["height"]) == pytest.approx((side, side), abs=0.1)
    assert (box["x"], box["y"]) == pytest.approx(
        (picture["x"] + 10 * side, picture["y"] + 10 * side), abs=0.6
    )
    page.mouse.move(box["x"] + 5, box["y"] + 5)
    assert page.locator(".lit").all_text_contents() == list("◶◵◷◴")
    assert page.locator("#lights i").count() == 4


@pytest.mark.parametrize(("key", "top"), [("Home", "SPAN"), ("End", "IMG")])
def test_each_end_of_the_slider_shows_what_it_says(page, key, top):
    visit(page, "Bathroom")
    page.get_by_role("slider").press(key)
    page.locator(".stage").scroll_into_view_if_needed()
    box = page.locator(".stage").bounding_box()
    for share in (0.06, 0.94):
        point = [box["x"] + share * box["width"], box["y"] + 0.52 * box["height"]]
        under = page.evaluate(
            "(at) => document.elementsFromPoint(...at).find((e) => e.matches('span, img')).tagName",
            point,
        )
        assert under == top


def test_a_diagonal_field_has_its_text_inside_its_border(page):
    visit(page, "Diagonal hall")
    page.locator(".stage").scroll_into_view_if_needed()
    box = page.locator(".stage").bounding_box()
    slanted = 0
    for percent in range(30, 100, 7):
        page.mouse.move(box["x"] + percent / 100 * box["width"], box["y"] + 0.7 * box["height"])
        slanted += page.locator(".tile[style*='--angle: 45']:has(.lit)").count()
    assert slanted >= 8  # of ten points, since a joint has no text
    page.get_by_role("slider").press("End")
    with Image.open(BytesIO(page.locator(".stage").screenshot())) as shot:
        black = {rgb: n for n, rgb in shot.convert("RGB").getcolors(10**6)}[0x26, 0x22, 0x1F]
        assert black > shot.width * shot.height / 4  # half of the field, which is most of the part


def test_a_page_has_all_that_the_estimate_says(new_page, bdpq, folder):
    (folder / "in").mkdir()
    design = "floor.grid = '130x2'\nsize.tile = '6cm'\ntiles.a = { pattern = 'b', price = 2 }"
    (folder / "in/a.toml").write_text(design)
    page = new_page()
    page.goto(build_gallery("in", folder / "site").absolute().as_uri())
    page.get_by_role("link", name="Part of the floor").click()
    expect(page.get_by_text("the picture above is a part")).to_be_visible()
    text = " ".join(page.locator("main").inner_text().split())
    assert "572.00" in text  # 260 tiles and a tenth more, at 2 each
    assert "movement joint" in text
    for line in bdpq("estimate", "in/a.toml").stdout.splitlines():
        assert " ".join(line.split()) in text


@pytest.mark.parametrize("name", ["Bathroom", "Diagonal hall"])
def test_the_narrowest_phone_has_whole_words_and_every_column(page, name):
    page.set_viewport_size({"width": 320, "height": 640})
    visit(page, name)
    spoilt = page.evaluate(
        """() => [...document.querySelectorAll("td, dt, dd")].flatMap(({ firstChild: text }) =>
            [...(text?.data ?? "").matchAll(/\\w+/g)].filter((word) => {
                const range = new Range();
                range.setStart(text, word.index);
                range.setEnd(text, word.index + word[0].length);
                const boxes = range.getClientRects();
                return boxes.length > 1 || boxes[0].right > 304;
            }))"""
    )
    assert spoilt == []
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    expect(page.locator(".window + .hint")).to_be_visible()
    page.set_viewport_size({"width": 1280, "height": 800})
    expect(page.locator(".window + .hint")).to_be_hidden()


def test_copying_the_source(page):
    visit(page, "Plait")
    page.get_by_role("button", name="Copy", exact=True).click()
    expect(page.locator("#copy")).to_have_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == (GALLERY / "plait.toml").read_text(
        "utf-8"
    )


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_on_a_phone_and_by_axe(page, scheme):
    page.set_viewport_size({"width": 360, "height": 740})
    page.emulate_media(color_scheme=scheme)
    for link in ("Bathroom", "All designs", "Café"):
        visit(page, link)
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        audit = Axe().run(page, options={"preload": False})
        assert audit.violations_count == 0, audit.generate_report()
    assert page.locator(".tags a").first.bounding_box()["height"] >= 44
    lines = """(cell) => {
        const range = new Range();
        range.selectNodeContents(cell);
        return range.getClientRects().length;
    }"""
    assert {cell.evaluate(lines) for cell in page.locator("td:not(:first-child)").all()} == {1}
    background = page.locator("body").evaluate("(body) => getComputedStyle(body).backgroundColor")
    assert background.startswith("rgb(250") == (scheme == "light")


@pytest.mark.parametrize("way_back", ["All designs", "plain", "bookmark", "Back"])
def test_a_rebuilt_site_shows_through_a_warm_cache(new_page, folder, way_back):
    page, site = new_page(), folder / "some" / "prefix"
    (folder / "in").mkdir()

    def publish(colour):
        (folder / "in/a.toml").write_text(
            f"title = '{colour}'\ntags = ['plain']\nsize.tile = '2cm'\n"
            f"tiles.a.pattern = 'b'\ncolors.ground = '{colour}'"
        )
        build_gallery("in", site)

    publish("red")
    last_week = time.time() - 7 * 24 * 3600  # a browser keeps a file for a tenth of its age
    for path in site.rglob("*"):
        os.utime(path, (last_week, last_week))
    with serving(site) as (address, _):
        page.goto(f"{address}index.html")
        for link in ("red", "All designs", "red"):
            visit(page, link)
        publish("blue")
        page.reload()
        if way_back == "bookmark":
            page.goto(f"{address}index.html")
        elif way_back == "Back":
            page.go_back()
        else:
            visit(page, way_back)
        expect(page.locator("#matches h2")).to_have_text("blue")
        assert "?" not in page.url
        visit(page, "blue")
        assert all((0, 0, 255) in colours_of(image) for image in page.locator("img").all())


@pytest.mark.skipif(not shutil.which("firefox-esr"), reason="no firefox-esr on PATH")
def test_in_firefox(site, folder):
    """Only the page's script gives the picked colourway, and only its styles ask for the font."""
    [page] = site.glob("designs/plait-*")
    (folder / "user.js").write_text('user_pref("network.dns.disabled", true);')
    with serving(site) as (address, asked):
        command = [
            "firefox-esr",
            "--headless",
            "--profile",
            folder,
            "--screenshot",
            folder / "shot.png",
        ]
        subprocess.run(
            [*command, f"{address}designs/{page.name}/index.html#colorway=midnight"],
            check=True,
            timeout=120,
            capture_output=True,
        )
    assert any("mono.ttf" in path for path in asked)
    with Image.open("shot.png") as shot:
        assert shot.convert("RGB").getpixel((2, 2)) == (0xFA, 0xF8, 0xF3)
        assert (0x16, 0x23, 0x3D) in {color for _, color in shot.convert("RGB").getcolors(10**6)}
