"""The built site, in real headless Chromium."""

import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect, sync_playwright
from samples import GALLERY

from renderer.gallery.build import Build

CHROMIUM = next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="no Chromium or Chrome on PATH")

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
tags = ["it's \\"<i>\\""]
size.tile = "2cm"
tiles."<u>".pattern = "</pre>&amp;"
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    root = tmp_path_factory.mktemp("site")
    designs = root / "designs"
    designs.mkdir()
    for name in ("bathroom", "hearth", "plait"):
        shutil.copy(GALLERY / f"{name}.toml", designs)
    for name, letter in zip(AWKWARD, "abcdefg", strict=True):
        (designs / name).write_text(letter)
    (designs / "same.toml").write_text(MARKUP_DESIGN, "utf-8")
    report = Build(designs, root / "some" / "prefix", "Floors").run(lambda: None)
    assert report.problems == []
    return root / "some" / "prefix"


@pytest.fixture(scope="module")
def browser(site):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def page(browser, site):
    context = browser.new_context(permissions=["clipboard-read", "clipboard-write"])
    page, complaints = context.new_page(), []
    page.on("console", lambda message: complaints.append(message.text))
    page.on("pageerror", lambda error: complaints.append(error))
    page.on("requestfailed", lambda r: "ABORTED" in r.failure or complaints.append(r.url))
    page.on("request", lambda r: "/some/prefix/" in r.url or complaints.append(r.url))
    page.goto((site / "index.html").as_uri())
    yield page
    context.close()
    assert complaints == []


def shown(page):
    return page.locator(".cards li:visible h2").all_text_contents()


def assert_images_load(page):
    widths = page.evaluate(
        """() => Promise.all([...document.images].map((image) => {
            image.loading = "eager";
            return image.decode().then(() => image.naturalWidth);
        }))"""
    )
    assert widths and all(widths)


def test_search_and_filters(page):
    page.get_by_label("Search").fill("RIBBON over")
    assert shown(page) == ["Plait"]
    page.get_by_label("Search").fill("cafe")
    assert shown(page) == [MARKUP]
    page.get_by_label("Search").fill("")
    page.locator("[name=palette]").select_option("marrakesh")
    assert shown(page) == ["Hearth surround", "Plait"]
    page.locator("[name=tag]").select_option("ring")
    assert shown(page) == ["Hearth surround"]
    page.get_by_role("link").click()
    page.go_back()
    expect(page.locator("#count")).to_have_text("1 of 11 designs")


def test_every_design_has_its_own_working_page(page, site):
    assert_images_load(page)
    sources = set()
    for address in page.locator(".cards a").evaluate_all("links => links.map((a) => a.href)"):
        page.goto(address)
        assert_images_load(page)
        sources.add(page.locator("#source").text_content())
    assert sources == {path.read_text("utf-8") for path in (site.parents[1] / "designs").iterdir()}


def test_markup_stays_text(page):
    page.get_by_role("link", name="Café").click()
    expect(page.locator("h1")).to_have_text(MARKUP)
    assert "</pre>&amp;" in page.locator(".text").text_content()
    assert page.locator("body script, body u").count() == 0
    page.locator(".tags a").click()
    expect(page.locator("#count")).to_have_text("1 of 11 designs")


def test_by_keyboard_alone(page):
    for step in ("Tab", *"bath", "Tab", "Tab", "Tab", "Enter"):
        page.keyboard.press(step)
    expect(page.locator("h1")).to_have_text("Bathroom")
    page.wait_for_load_state()
    assert "177.5 mm × 182 mm" in page.locator("main").text_content()
    for step in [*["Tab"] * 5, "ArrowRight"]:
        page.keyboard.press(step)
    expect(page.locator(".hero img")).to_have_attribute("src", "delft.png")
    assert_images_load(page)


def test_copying_the_source(page):
    page.get_by_role("link", name="Plait").click()
    page.wait_for_load_state()
    page.get_by_role("button", name="Copy").click()
    expect(page.locator("#copy")).to_have_text("Copied")
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied == (GALLERY / "plait.toml").read_text("utf-8")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_on_a_phone(page, scheme):
    page.set_viewport_size({"width": 360, "height": 740})
    page.emulate_media(color_scheme=scheme)
    for link in ("Bathroom", "All designs", "Hearth"):
        page.get_by_role("link", name=link).click()
        page.wait_for_load_state()
        assert page.evaluate("document.documentElement.scrollWidth") == 360
    style = "(element, name) => getComputedStyle(element)[name]"
    assert "conic-gradient" in page.locator(".hero img").evaluate(style, "backgroundImage")
    is_light = page.locator("body").evaluate(style, "backgroundColor").startswith("rgb(250")
    assert is_light == (scheme == "light")


def test_under_a_url_prefix(page, site):
    handler = partial(SimpleHTTPRequestHandler, directory=site.parents[1])
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        page.goto(f"http://127.0.0.1:{server.server_port}/some/prefix/")
        page.get_by_role("link", name="Plait").click()
        page.wait_for_load_state()
        page.get_by_label("sage").check()
        expect(page.locator(".hero img")).to_have_attribute("src", "sage.png")
        assert_images_load(page)
        with page.expect_download() as download:
            page.get_by_role("link", name="PDF").click()
        assert download.value.path().read_bytes().startswith(b"%PDF")
        server.shutdown()
