"""Time the studio in Chromium, from a key on the tile to the frame that shows the new floor."""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile

from playwright.sync_api import sync_playwright

STROKE = """async (key) => {
  const start = performance.now(), floor = document.getElementById("floor");
  document.getElementById("canvas").dispatchEvent(new KeyboardEvent("keydown", { key }));
  await (await import("./page/project.js")).settled();
  await floor.decode();
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  return document.getElementById("notice").textContent ? null : performance.now() - start;
}"""


def stroke_times(folder):
    """The median milliseconds for each design in the folder, but for strokes that are refused."""
    words = [sys.executable, "-m", "renderer", "studio", folder, "--no-browser", "--port", "0"]
    with (
        tempfile.TemporaryDirectory() as state,  # so that no draft is left behind
        subprocess.Popen(
            words, stdout=subprocess.PIPE, text=True, env=os.environ | {"XDG_STATE_HOME": state}
        ) as server,
    ):
        try:
            return _in_browser(server.stdout.readline().strip(), folder)
        finally:
            server.terminate()


def _in_browser(address, folder):
    times = {}
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        page.goto(address)
        for path in sorted(folder.glob("*.t*")):
            page.locator("dialog[open]").get_by_text(path.name, exact=True).click()
            page.wait_for_timeout(400)
            page.focus("#canvas")
            strokes = []
            for key in "●◆■○◇":
                strokes.append(page.evaluate(STROKE, key))
                page.keyboard.press("ArrowLeft")
            if strokes := list(filter(None, strokes)):
                times[path.stem] = statistics.median(strokes)
            page.click("#open")
    return times
