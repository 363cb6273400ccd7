"""Files that opened in a released version open, whole, in every later one."""

import json
from pathlib import Path

import pytest
from PIL import Image, ImageChops

from renderer import load
from renderer.art.colors import show_color

FOLDER = Path(__file__).with_suffix("")
FILES = sorted(path for path in FOLDER.iterdir() if path.suffix in (".toml", ".txt"))
every_sample = pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)

# A small picture is the mean of a large one, in which smoother edges move a pixel by less
# than this. A shape that is changed, turned or moved moves some by over twice as much.
ANTI_ALIASING = 32


def small_picture(design):
    picture = design.image(width=1920).convert("RGBA")
    on_white = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture)
    return on_white.convert("RGB").reduce(8)


@every_sample
def test_it_gives_the_text_that_it_gave(path, file_regression):
    design = load(path)
    colors = " ".join(map(show_color, design.style.swatches(design.plan.tiles)))
    sizes = " ".join(map(str, design.plan.size))
    gave = "\n".join([design.title, sizes, colors, str(design), ""])
    file_regression.check(gave, encoding="utf-8", basename=path.stem, extension=".out")


@every_sample
def test_it_gives_the_order_that_it_gave(path):
    recorded = json.loads(path.with_suffix(".json").read_text("utf-8"))
    assert load(path).estimate().as_dict()["tiles"] == recorded


@every_sample
def test_it_gives_the_picture_that_it_gave(path):
    picture = small_picture(load(path))
    with Image.open(path.with_suffix(".png")) as recorded:
        assert picture.size == recorded.size
        difference = ImageChops.difference(picture, recorded)
    assert max(high for _, high in difference.getextrema()) < ANTI_ALIASING
