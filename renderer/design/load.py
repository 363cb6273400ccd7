"""Opening pattern and design files."""

from collections.abc import Callable
from contextlib import ExitStack
from os import PathLike
from pathlib import Path
from typing import Unpack

from renderer.design.design import Design
from renderer.design.options import Options, given
from renderer.design.recipe import Recipe
from renderer.errors import expect, located
from renderer.faces.style import Style
from renderer.files import StrPath, plain, read_text
from renderer.floor.layout import Layout
from renderer.text.pattern import parse_pattern, unfenced
from renderer.text.tile import Tile


def load(path: StrPath, **options: Unpack[Options]) -> Design:
    """Read a design (.toml) or a pattern (anything else). Options override its own values."""
    if not isinstance(path, PathLike):
        expect(path, str, "path")
    with located(str(path)):
        text = read_text(path)
    return parse(text, str(path), options)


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
) -> Design:
    """The design that `text` describes. The name `file` tells its kind and default title."""
    changes = given(options)
    # A file's name can hold bytes that are not text.
    title = Path(file).stem.encode(errors="replace").decode() if file else "Untitled"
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
        return Design.of(read_recipe(source, file, title, changes), changes, on_progress, FILE_KEYS)
