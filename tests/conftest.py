from io import BytesIO

import pytest
from click.testing import CliRunner
from hypothesis import settings
from PIL import Image

from renderer.cli import main

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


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


def _clear(image):
    return image.convert("RGBA").getextrema()[3][0] < 255
