"""Edits to one tile's layers, gathered as steps for its TOML."""

import re
import tomllib
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from renderer import DesignError, Layer, Style, Tile
from renderer.design.writing import Block, layer_keys
from renderer.errors import printable
from renderer.studio.cells import TypedCells, blank_layer, in_symmetry, with_rows
from renderer.studio.document import Change, Move, Path, Remark, Step, Succeed, value_at
from renderer.studio.syntax import Syntax

_INKS = ("solid", "letter", "accent", "line")
_OWN_KEYS = ("stretch", "weight", "pattern", "draw")  # those of a layer that a tile may hold itself


class Stack:
    """`index` is that of the chosen layer, and follows it."""

    def __init__(self, toml: str, tile: Tile, index: int) -> None:
        self.tile = tile
        self.index = index
        self.steps: list[Step] = []
        self.retyped: dict[int, Layer] = {}
        self._toml = toml
        self._data = tomllib.loads(toml)
        keys = self.typed(["tiles", tile.name]) or {}
        self._has_own_pattern = tile.pattern is not None or "pattern" in keys or "draw" in keys
        # The lowest layers come from the tile's picture, and are not in the text.
        self._first = len(tile.stack) - len(keys.get("layers", ())) - self._has_own_pattern

    @property
    def layer(self) -> Layer:
        return self.tile.stack[self.index]

    @property
    def lowest_free(self) -> int:
        """The lowest place at which a layer can be added."""
        return self._first + self._has_own_pattern

    @property
    def is_only_retyped(self) -> bool:
        """Whether no step does more than a pattern file can hold."""
        return all(step.path[2:] in (["pattern"], ["draw"]) for step in self.steps)

    def names(self) -> list[str]:
        """Return each layer's name, which is the comment beside its heading or just above it."""
        listed = range(self.lowest_free, len(self.tile.stack))
        syntax = Syntax(self._toml)
        comments = [syntax.comment_on(tuple(self._path(index))) for index in listed]
        return [""] * self.lowest_free + comments

    def rename(self, name: str) -> None:
        self._list(self.index)
        self.steps.append(Remark(self._path(self.index), " ".join(printable(name).split())))

    def set_ground(self, color: str) -> None:
        ground = None if color == "ground" else color
        self.steps.append(Change(["tiles", self.tile.name, "colors", "ground"], ground))

    def typed(self, path: Path) -> Any:
        """What the text said there before the edit."""
        return value_at(self._data, path)

    def _path(self, index: int) -> Path:
        if index < self._first:
            raise DesignError(f"layer {index + 1} comes from the tile's picture; add one over it")
        place = index - self._first - self._has_own_pattern
        tile = ("tiles", self.tile.name)
        return (*tile, "layers", place) if place >= 0 else tile

    def _change(self, index: int, key: str, value: object) -> None:
        self.steps.append(Change([*self._path(index), key], value))

    def retype(self, index: int, rows: list[str]) -> None:
        """Draw commands are added to while their canvas fits, and else give way to a pattern."""
        old = self.tile.stack[index]
        new = with_rows(self.tile, old, rows)
        if (new.pattern, new.pattern_size) == (old.pattern, old.pattern_size):
            return
        self.retyped[index] = new
        path = self._path(index)
        commands = self.typed([*path, "draw"]) or ""
        is_same_grid = (len(new.pattern), new.pattern_size) == (len(old.pattern), old.pattern_size)
        if is_same_grid and f"canvas {len(rows[0])} {len(rows)}" in commands:
            fills = _fills(old.pattern, new.pattern)
            self._change(index, "draw", Block(commands.rstrip() + "\n" + fills))
            return
        remarks = "; ".join(re.findall(r"(?m)^\s*# *(.+)", commands))
        self.steps.append(Change([*path, "pattern"], layer_keys(new)["pattern"], comment=remarks))
        self.steps.append(Succeed([*path, "draw"], [*path, "pattern"]))

    def rewrite(self, index: int, new: Layer) -> None:
        """Change those of a layer's keys in which another differs."""
        old = self.tile.stack[index]
        before, after = _keys_of(old), _keys_of(new)
        if not new.path:
            self.retype(index, TypedCells(self.tile, new).rows)
            after["pattern"] = before["pattern"]
        elif not old.path:
            before["draw"] = ""
            self._keep_cells(index)
        changes = {
            key: after.get(key) for key in after | before if before.get(key) != after.get(key)
        }
        if changes.keys() - _OWN_KEYS:
            self._list(index)
        for key, value in changes.items():
            self._change(index, key, value)

    def _keep_cells(self, index: int) -> None:
        """Say how many cells there are, if that layer was the last that is typed."""
        if all(layer.path for at, layer in enumerate(self.tile.stack) if at != index):
            self.steps.append(Change(["tiles", self.tile.name, "cells"], self.tile.grid.columns))

    def insert(self, layer: Layer) -> None:
        """Above the chosen one, and chosen in its place."""
        self._keep_paths(replace(self.tile, layers=[*self.tile.layers, layer]))
        self.index = max(self.index + 1, self.lowest_free)
        self.steps.append(Change(self._path(self.index), _keys_of(layer), inserts=True))

    def _keep_paths(self, edited: Tile) -> None:
        """Give each path a box, where it would move with the grid of the edited tile."""
        tile = self.tile
        for index, layer in enumerate(tile.stack):
            if not layer.path or layer.box:
                continue
            before, after = (_span_of(layer, each) for each in (tile, edited))
            if before != after:
                self._change(index, "box", before)

    def add_blank(self, style: Style) -> None:
        """In the ink that the tile uses least."""
        tile = self.tile
        taken = [style.ink_name(tile, "█", each) for each in range(len(tile.stack))]
        ink = min(_INKS, key=[*taken, tile.ground].count)
        self.insert(replace(blank_layer(tile), ink=ink))

    def move(self, by: int) -> None:
        other = self.index + by
        if not 0 <= other < len(self.tile.stack):
            raise DesignError("it can go no further")
        lower = min(self.index, other)
        self._list(lower)
        self.steps.append(Move(self._path(lower)))
        self.index = other

    def delete(self) -> None:
        tile = self.tile
        others = [each for each in range(len(tile.stack)) if each != self.index]
        if not others:
            raise DesignError("a tile needs one layer")
        layers = [tile.stack[each] for each in others]
        rest = Tile(None, tile.rules, symmetry=tile.symmetry, layers=layers, shape=tile.shape)
        typed = [each for each in others if not tile.stack[each].path]
        # The grid stays, though this layer set its size.
        if rest.grid != tile.grid and typed:
            self.retype(typed[0], TypedCells(tile, tile.stack[typed[0]]).rows)
        elif not typed and not self.layer.path:
            cells = tile.grid.columns
            self.steps.append(Change(["tiles", tile.name, "cells"], cells))
            self._keep_paths(replace(rest, cells=cells))
        self._list(self.index)
        self.steps.append(Change(self._path(self.index), None))
        self.index = max(self.index - 1, 0)

    def set_key(self, key: str, value: object) -> None:
        is_whole_tile = self._has_own_pattern and len(self.tile.stack) == 1
        if key == "ink" and is_whole_tile:
            colors = [*self._path(0), "colors"]
            self.steps.append(Change([*colors, "ink"], value))
            self.steps.append(Change([*colors, "inks"], None))
            return
        if key == "symmetry" and not self.layer.path:
            symmetry = self.tile.symmetry if value is None else str(value)
            if (symmetry == "none") != (self.tile.symmetry_of(self.layer) == "none"):
                self.retype(self.index, in_symmetry(self.tile, self.layer, symmetry))
        if key not in _OWN_KEYS and not (key == "symmetry" and is_whole_tile):
            self._list(self.index)
        if key == "ink":
            self._change(self.index, "inks", None)
        is_default = value is False or (key, value) in (("spin", 1), ("about", "centre"))
        self._change(self.index, key, None if is_default else value)

    def _list(self, index: int) -> None:
        """If that layer is the tile's own pattern, move it into the list of layers."""
        if index != self._first or not self._has_own_pattern:
            return
        old = self._path(index)
        self._has_own_pattern = False
        new = self._path(index)
        keys = _keys_of(self.tile.stack[index])
        if index in self.retyped:
            keys["pattern"] = layer_keys(self.retyped[index])["pattern"]
        elif commands := self.typed([*old, "draw"]):
            del keys["pattern"]
            keys["draw"] = Block(commands)
        self.steps.append(Change(new, keys, inserts=True))
        for key in _OWN_KEYS:
            self.steps.append(Succeed([*old, key], [*new, key] if key in keys else new))


def _span_of(layer: Layer, tile: Tile) -> list[float]:
    """Return a tile's width and height in the units of one of its paths."""
    scale = tile.path_scale(layer)
    return [round(tile.face.real / scale.real, 4), round(tile.face.imag / scale.imag, 4)]


def _fills(before: Sequence[str], after: Sequence[str]) -> str:
    return "".join(
        f"fill {x + 1} {y + 1} {x + 1} {y + 1} '{char}'\n"
        for y, row in enumerate(after)
        for x, char in enumerate(row)
        if char != before[y][x]
    )


def _keys_of(layer: Layer) -> dict[str, object]:
    """Those that are not the defaults."""
    plain = layer_keys(Layer(["?"]))
    return {
        key: value
        for key, value in layer_keys(layer).items()
        if key == "pattern" or value != plain.get(key)
    }
