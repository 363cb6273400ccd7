import shutil
import subprocess
import sys
from io import BytesIO

import pytest
from click.testing import CliRunner
from hypothesis import settings
from PIL import Image
from playwright.sync_api import sync_playwright
from samples import nearly_same

from renderer.cli import main

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def state_folder(tmp_path, monkeypatch):
    """No test reads or writes the drafts of whoever runs it."""
    path = tmp_path / "state"
    monkeypatch.setenv("XDG_STATE_HOME", str(path))
    monkeypatch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", str(path))
    return path


@pytest.hookimpl(tryfirst=True)  # before -m chooses among them
def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames or "site" in item.fixturenames:
            item.add_marker("browser")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty working folder, apart from the one that holds the regression images."""
    path = tmp_path / "work"
    path.mkdir()
    monkeypatch.chdir(path)
    return path


@pytest.fixture
def bdpq(folder):
    def run(*arguments, stdin=None):
        return CliRunner().invoke(main, list(map(str, arguments)), stdin, catch_exceptions=False)

    return run


@pytest.fixture
def refused(bdpq):
    """Run a command that must fail as bad input, and give its one line."""

    def run(*arguments, stdin=None):
        result = bdpq(*arguments, stdin=stdin)
        assert (result.exit_code, result.stdout) == (2, "")
        assert result.stderr.count("\n") == 1
        return result.stderr

    return run


@pytest.fixture
def check_image(image_regression, original_datadir):
    """The stock check forgives a wrong glyph, a crop and lost alpha. This one forgives nothing."""

    def check(image, name):
        file = BytesIO()
        image.save(file, "PNG")
        image_regression.check(file.getvalue(), diff_threshold=0, basename=name)
        with Image.open(original_datadir / f"{name}.png") as expected:
            assert (image.size, image.mode) == (
                expected.size,
                "RGBA" if _clear(expected) else "RGB",
            )
            assert image.convert("RGBA").tobytes() == expected.convert("RGBA").tobytes()

    return check


@pytest.fixture
def check_view(image_regression, original_datadir):
    """The same for a view, in which no pixel may be out by more than rounding."""

    def check(image, name):
        file = BytesIO()
        image.save(file, "PNG")
        image_regression.check(file.getvalue(), basename=name)
        with Image.open(original_datadir / f"{name}.png") as expected:
            assert nearly_same(image, expected)

    return check


@pytest.fixture(scope="module")
def browser():
    found = filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"]))
    path = next(found, None) or pytest.skip("no Chromium or Chrome on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def new_page(browser):
    """Opens pages, which must throw no error and log nothing."""
    contexts, complaints = [], []

    def open_page(**options):
        contexts.append(
            browser.new_context(permissions=["clipboard-read", "clipboard-write"], **options)
        )
        page = contexts[-1].new_page()
        page.set_default_timeout(15_000)
        page.on("console", lambda message: complaints.append(message.text))
        page.on("pageerror", lambda error: complaints.append(error))
        page.complaints = complaints
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert complaints == []


@pytest.fixture
def studio(folder):
    """Starts `bdpq studio` in the working folder, and gives the process with its `address`."""
    processes = []

    def start(*arguments, port=0):
        words = ["-m", "renderer", "studio", *arguments, "--no-browser", "--port", str(port)]
        process = subprocess.Popen([sys.executable, *words], stdout=subprocess.PIPE, text=True)
        processes.append(process)
        process.address = process.stdout.readline().strip()
        return process

    yield start
    for process in processes:
        process.terminate()
        process.communicate()


def _clear(image):
    return image.convert("RGBA").getextrema()[3][0] < 255
