"""Files that opened in a released version open, whole, in every later one."""

from pathlib import Path

import pytest

from renderer import load
from renderer.art.colors import show_color

FILES = sorted(path for path in Path(__file__).with_suffix("").iterdir() if path.suffix != ".out")


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_it_gives_what_it_gave(path, file_regression):
    design = load(path)
    colors = " ".join(map(show_color, design.style.swatches(design.plan.tiles)))
    sizes = " ".join(map(str, design.plan.size))
    gave = "\n".join([design.title, sizes, colors, str(design), ""])
    file_regression.check(gave, encoding="utf-8", basename=path.stem, extension=".out")
