"""Someone at the studio, in Chromium."""

import tomllib
from pathlib import Path

from playwright.sync_api import expect

from renderer import loads

expect.set_options(timeout=15_000)

# Opens the tab or the menu that an element is in, as a user would have to.
REVEAL = """(element) => {
    const panel = element.closest("[role=tabpanel][hidden]");
    if (panel) document.querySelector(`[aria-controls=${panel.id}]`).click();
    document.querySelector("#menu").open = Boolean(element.closest("#menu"));
}"""


class User:
    def __init__(self, page, server):
        self.page, self.server = page, server
        page.goto(server.address)
        page.wait_for_selector("#floor[src]")
        self.wait()

    def wait(self):
        self.page.wait_for_selector("body[aria-busy=false]", state="attached")

    def reach(self, locator):
        locator.evaluate(REVEAL)
        self.wait()
        return locator

    def control(self, role, name):
        scope = self.page.locator("dialog[open], body:not(:has(dialog[open]))")
        return self.reach(scope.get_by_role(role, name=name, exact=True, include_hidden=True))

    def field(self, label):
        return self.reach(self.page.get_by_label(label, exact=True).first)

    def press(self, *names, role="button"):
        for name in names:
            self.control(role, name).click()
            self.wait()

    def choose(self, *names):
        self.press(*names, role="radio")

    def select(self, label, value):
        self.control("combobox", label).select_option(value)
        self.wait()

    def enter(self, label, value):
        self.field(label).fill(value)
        self.key("Enter")

    def type(self, label, keys):
        """Type over what is in a field, and do not leave it."""
        self.field(label).click()
        self.page.keyboard.press("Control+a")
        self.page.keyboard.type(keys)

    def write(self, source):
        self.field("Source").fill(source)

    def key(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.wait()

    def spot(self, x, y):
        """The pixel at the middle of a cell."""
        return self.point(x + 0.5, y + 0.5)

    def point(self, x, y):
        canvas = self.page.locator("#canvas")
        canvas.evaluate("it => it.scrollIntoView({block: 'center'})")
        box = canvas.bounding_box()
        columns, rows = (
            int(canvas.evaluate(f"it => it.style.getPropertyValue('--{way}')"))
            for way in ("columns", "rows")
        )
        return box["x"] + box["width"] * x / columns, box["y"] + box["height"] * y / rows

    def drag(self, *cells):
        self.drag_pixels(*(self.spot(*cell) for cell in cells))

    def drag_points(self, *points):
        self.drag_pixels(*(self.point(*point) for point in points))

    def drag_pixels(self, first, *others):
        self.page.mouse.move(*first)
        self.page.mouse.down()
        for pixel in others:
            self.page.mouse.move(*pixel)
        self.page.mouse.up()
        self.wait()

    def drag_by(self, name, right, down):
        box = self.control("button", name).bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        self.drag_pixels((x, y), (x + right / 2, y + down / 2), (x + right, y + down))

    def opens(self, button, path):
        with self.page.expect_file_chooser() as chooser:
            self.press(button)
        chooser.value.set_files(path)

    def download(self, name):
        with self.page.expect_download() as download:
            self.press(f"Download {name}")
        download.value.save_as(download.value.suggested_filename)
        return Path(download.value.suggested_filename)

    def holds(self, char):
        expect(self.page.locator("#brush")).to_have_attribute("alt", f"In hand: {char}")

    def sees(self, selector, text):
        expect(self.reach(self.page.locator(selector))).to_contain_text(text)

    @property
    def source(self):
        self.wait()
        return self.page.input_value("#source")

    @property
    def data(self):
        return tomllib.loads(self.source)

    @property
    def tile(self):
        return next(iter(loads(self.source).tiles.values()))
