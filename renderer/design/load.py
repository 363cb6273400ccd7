"""Opening patterns, pictures and designs."""

import os
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Unpack

from renderer.design.design import Design
from renderer.design.options import Options, given
from renderer.design.recipe import Recipe
from renderer.errors import expect, expect_path, located
from renderer.faces.style import Style
from renderer.files import StrPath, plain, read_text
from renderer.floor.layout import Layout
from renderer.signatures import is_picture_name
from renderer.text.pattern import parse_pattern, unfenced
from renderer.text.tile import Tile


def load(path: StrPath, **options: Unpack[Options]) -> Design:
    """Read a design (.toml), a picture or a pattern. Options override its own values."""
    expect_path(path, "path")
    return open_file(os.fspath(path), options)


def open_file(
    file: str, options: Options, on_progress: Callable[[float], None] | None = None
) -> Design:
    with located(file):
        if is_picture_name(file):
            layout = Layout(Tile(picture=file))
            recipe = Recipe(
                layout, Style(), (), title_of(file), folder=Path(file).absolute().parent
            )
            return Design.of(recipe, given(options), on_progress, keys={})
        text = read_text(file)
    return parse(text, file, options, on_progress, Path(file).parent)


def title_of(file: str | None) -> str:
    # A file's name can hold bytes that are not text.
    return Path(file).stem.encode(errors="replace").decode() if file else "Untitled"


def loads(text: str, **options: Unpack[Options]) -> Design:
    """Read a design from its TOML."""
    expect(text, str, "text")
    return parse(plain(text), None, options)


def is_design_file(file: str) -> bool:
    return Path(file).suffix.lower() == ".toml"


def parse(
    text: str,
    file: str | None,
    options: Options,
    on_progress: Callable[[float], None] | None = None,
    folder: Path | None = None,
) -> Design:
    """The design that `text` describes. The name `file` tells its kind and default title.

    Its pictures are found in `folder`, and without one it can have none.
    """
    changes = given(options)
    title = title_of(file)
    with ExitStack() as places:
        places.enter_context(located(file))
        if file and not is_design_file(file):
            rows, origin, size = parse_pattern(text)
            tile = Tile(rows, pattern_size=size, origin=origin._replace(file=file))
            recipe = Recipe(Layout(tile), Style(), (), title)
            return Design.of(recipe, changes, on_progress, keys={})
        from renderer.design.reading import FILE_KEYS, read_recipe
        from renderer.design.source import Source

        source = Source(unfenced(text))
        places.enter_context(source.finding_lines())
        recipe = read_recipe(source, file, folder, title, changes)
        return Design.of(recipe, changes, on_progress, FILE_KEYS)
