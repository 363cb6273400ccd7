"""Putting artwork that was made from a picture into a design."""

from collections.abc import Iterator
from itertools import count
from typing import Any

from renderer import Design, DesignError
from renderer.design.writing import Block
from renderer.studio.document import Change
from renderer.studio.protocol import Artwork
from renderer.studio.stack import Stack

_OF_A_FACE = ("picture", "pattern", "draw", "stretch", "weight", "layers", "cells")


def free_names(design: Design) -> Iterator[str]:
    """Yield names for more tiles."""
    return (name for number in count(2) if (name := f"tile-{number}") not in design.tiles)


def with_artwork(design: Design, stack: Stack, edit: Artwork) -> tuple[str, list[Change]]:
    """Return the name of the tile that gets it, and the changes."""
    tile, keys = stack.tile, _with_blocks(edit.keys)
    if edit.size and (edit.into != "instead" or len(design.tiles) > 1):
        raise DesignError(
            "the drawing has other proportions than this tile; use it in a design of its own"
        )
    path = ["tiles", tile.name]
    if edit.into == "over":
        first = len(stack.typed([*path, "layers"]) or ())
        layers = enumerate(keys.get("layers", ()), first)
        symmetry = {"symmetry": keys.get("symmetry")}
        return tile.name, [Change([*path, "layers", at], symmetry | layer) for at, layer in layers]
    if edit.into == "new":
        name = next(free_names(design))
        changes = [Change(["tiles", name, key], value) for key, value in keys.items()]
        changes.append(Change(["tiles", name, "size"], tile.size))
        if field := stack.typed(["floor", "field"]):
            changes.append(
                Change(["floor", "field"], [*([field] if isinstance(field, str) else field), name])
            )
        return name, changes

    # A key holds the tile's table open while its old face is taken out.
    changes = [Change([*path, "symmetry"], "none")]
    changes += [Change([*path, key], None) for key in (*_OF_A_FACE, "colors")]
    changes += [Change([*path, key], value) for key, value in keys.items()]
    if edit.size:
        changes += [
            Change(["size", key], value) for key, value in (("tile", edit.size), ("shape", None))
        ]
        changes.append(Change([*path, "size"], None))
    return tile.name, changes


def _with_blocks(value: Any) -> Any:
    """Have text of several lines written as it reads."""
    if isinstance(value, dict):
        return {key: _with_blocks(each) for key, each in value.items()}
    if isinstance(value, list):
        return list(map(_with_blocks, value))
    return Block(value) if isinstance(value, str) and "\n" in value else value
