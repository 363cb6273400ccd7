"""Time the studio in Chromium, from a key or a drag to the frame that shows the new floor."""

import shutil
import statistics

from playwright.sync_api import sync_playwright
from timing import studio_on

# Waits for the next event of a kind. Its time is null if the design did not change.
WATCH = """async (kind) => {
  const { project, settled } = await import("./page/project.js");
  const tick = () => new Promise((done) => setTimeout(done));
  const time = async (event) => {
    const before = project.text;
    await tick();
    await settled();
    await document.getElementById("floor").decode();
    await new Promise(requestAnimationFrame).then(tick);
    return project.text === before ? null : performance.now() - event.timeStamp;
  };
  window.timed = new Promise((done) =>
    addEventListener(kind, (event) => done(time(event)), { once: true, capture: true }),
  );
}"""


def paint(page):
    page.get_by_role("radio", name="Paint").click()
    page.focus("#canvas")
    for key in "bx/o#":
        page.evaluate(WATCH, "keydown")
        page.keyboard.press(key)
        yield page.evaluate("timed")
        page.keyboard.press("ArrowLeft")


def drag(page):
    """Take the shape at the tile's middle, or near it, and move it to and fro."""
    page.get_by_role("radio", name="Move").click()
    box = page.locator("#canvas").bounding_box()
    x, y = box["x"] + 0.42 * box["width"], box["y"] + 0.42 * box["height"]
    page.mouse.click(x, y)
    page.wait_for_selector("body[aria-busy=false]", state="attached")
    page.mouse.down()
    for share in (0.1, 0.2, 0.3, 0.15, 0.25):
        page.evaluate(WATCH, "pointermove")
        page.mouse.move(x - share * box["width"], y)
        yield page.evaluate("timed")
    page.mouse.up()


def stroke_times(folder, gesture):
    """The median milliseconds for each design in the folder that the gesture changes."""
    times = {}
    with studio_on(folder) as address, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        page.goto(address)
        for path in sorted(folder.glob("*.t*")):
            page.locator("dialog[open]").get_by_text(path.name, exact=True).click()
            page.wait_for_timeout(400)
            if strokes := list(filter(None, gesture(page))):
                times[path.stem] = statistics.median(strokes)
            page.click("#open")
    return times
