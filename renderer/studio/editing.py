"""Carrying out one edit on a design's text."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from typing import Any

from msgspec import structs

from renderer import Design, DesignError, Layer, Tile
from renderer.art.characters import check_cell
from renderer.design.load import parse
from renderer.design.writing import Block, layer_keys, pattern_block
from renderer.studio import protocol
from renderer.studio.document import Change, Move, Path, changed
from renderer.studio.painting import Sheet, resized, typed_side
from renderer.studio.protocol import Request
from renderer.text.pattern import unfenced, write_pattern

_INKS = ("solid", "letter", "accent", "line")


def design_of(request: Request) -> Design:
    return parse(request.text, f"{request.title}.{'txt' if request.is_pattern else 'toml'}", {})


def chosen_tile(design: Design, request: Request) -> tuple[Tile, int]:
    """And the layer, within its stack."""
    tile = design.tiles.get(request.tile) or next(iter(design.tiles.values()))
    return tile, min(request.layer, len(tile.stack) - 1)


def edited(request: Request) -> Request:
    """The request with its edit made. A pattern stays one until it needs more."""
    edit = request.edit
    if edit is None:
        return request
    if request.is_pattern:
        design = design_of(request)
        if isinstance(edit, protocol.Paint | protocol.Resize):
            [(_, rows)] = _Editor(design, request).patterns(edit)
            lines = write_pattern(rows, trimmed=True, sized=design.tiles["field"].origin.line > 1)
            return structs.replace(request, text="\n".join(lines) + "\n")
        request = structs.replace(request, text=design.dumps(), is_pattern=False)
    if isinstance(edit, protocol.Set):  # it may be the very thing that mends the design
        changes = [Change(path, value) for path, value in edit.changes]
        return structs.replace(request, text=changed(unfenced(request.text), changes))
    editor = _Editor(design_of(request), request)
    text = changed(unfenced(request.text), list(editor.changes(edit)))
    return structs.replace(request, text=text, tile=editor.name, layer=editor.index)


class _Editor:
    def __init__(self, design: Design, request: Request) -> None:
        self._design, self._request = design, request
        self._tile, self.index = chosen_tile(design, request)
        self.name = self._tile.name
        self._own = len(self._tile.stack) - len(self._tile.layers)  # 1 if it has its own pattern

    @property
    def _layer(self) -> Layer:
        return self._tile.stack[self.index]

    def _path(self, index: int) -> Path:
        inner: Path = ["layers", index - self._own] if index >= self._own else []
        return ["tiles", self.name, *inner]

    def _data(self, path: Path) -> Any:
        data: Any = tomllib.loads(unfenced(self._request.text))
        for key in path:
            data = data[key] if isinstance(key, int) else data.get(key, {})
        return data

    def changes(self, edit: protocol.Edit) -> Iterator[Change | Move]:
        match edit:
            case protocol.Paint() | protocol.Resize():
                for index, rows in self.patterns(edit):
                    yield from self._retyped(index, rows)
            case protocol.Stretch():
                yield from self._stretch(edit)
            case protocol.SetLayer():
                yield from self._set_layer(edit.key, edit.value)
            case protocol.Layers():
                yield from self._layers(edit.action)
            case protocol.Tiles():
                yield from self._add_tile() if edit.action == "add" else self._delete_tile()
            case protocol.Colorway():
                yield from self._recolour(self._design.replace(colorway=edit.palette))

    def patterns(self, edit: protocol.Paint | protocol.Resize) -> list[tuple[int, list[str]]]:
        tile = self._tile
        if isinstance(edit, protocol.Resize):
            return [
                (index, resized(tile, layer, edit.by)) for index, layer in enumerate(tile.stack)
            ]
        check_cell(edit.char)
        sheet = Sheet(tile, self._layer)
        sheet.paint(edit.char, edit.cells)
        try:
            Tile(sheet.rows, stretch=self._layer.stretch)
        except DesignError:
            raise DesignError(
                "on a stretched layer, like shapes must make a rectangle; use the Stretch tool"
            ) from None
        return [(self.index, sheet.rows)]

    def _retyped(self, index: int, rows: list[str]) -> Iterator[Change]:
        path, before = self._path(index), self._tile.stack[index].pattern
        if commands := self._data(path).get("draw", ""):
            if len(rows) == len(before) and "canvas {0} {0}".format(len(rows)) in commands:
                cells = ((x, y, char) for y, row in enumerate(rows) for x, char in enumerate(row))
                added = (
                    f"fill {x + 1} {y + 1} {x + 1} {y + 1} '{c}'\n"
                    for x, y, c in cells
                    if c != before[y][x]
                )
                yield Change([*path, "draw"], Block(commands.rstrip() + "\n" + "".join(added)))
                return
            yield Change([*path, "draw"], None)
        remarks = "; ".join(re.findall(r"(?m)^\s*# *(.+)", commands))
        yield Change([*path, "pattern"], pattern_block(rows), comment=remarks)

    def _stretch(self, edit: protocol.Stretch) -> Iterator[Change]:
        """On a layer of its own, where it would spoil what is on this one."""
        check_cell(edit.char)
        layer, sheet = self._layer, Sheet(self._tile, self._layer)
        if sheet.stretch(edit.char, edit.start, edit.end) and (
            layer.stretch or not layer.characters
        ):
            yield Change([*self._path(self.index), "stretch"], True)
            yield from self._retyped(self.index, sheet.rows)
        else:
            sheet = Sheet(self._tile, layer, is_blank=True)
            sheet.stretch(edit.char, edit.start, edit.end)
            yield self._inserted(replace(layer, pattern=sheet.rows, stretch=True))

    def _inserted(self, layer: Layer) -> Change:
        """Above the chosen one, and chosen in its place."""
        self.index += 1
        return Change(self._path(self.index), _keys_of(layer), inserts=True)

    def _as_a_layer(self) -> Iterator[Change]:
        """Move the tile's own pattern into its list of layers."""
        if self._own:
            path, self._own = self._path(0), 0
            keys = _keys_of(self._tile.stack[0])
            if commands := self._data(path).get("draw"):
                keys |= {"pattern": None, "draw": Block(commands)}
            yield Change(self._path(0), {k: v for k, v in keys.items() if v}, inserts=True)
            for key in ("pattern", "draw", "stretch", "weight"):
                yield Change([*path, key], None)

    def _set_layer(self, key: str, value: object) -> Iterator[Change]:
        is_own, is_alone = self.index < self._own, len(self._tile.stack) == 1
        if is_own and key == "ink" and is_alone:
            yield Change([*self._path(0), "colors", "inks"], None)
            yield Change([*self._path(0), "colors", "ink"], value)
            return
        if is_own and key not in ("stretch", "weight") and not (key == "symmetry" and is_alone):
            yield from self._as_a_layer()
        if key == "ink":
            yield Change([*self._path(self.index), "inks"], None)
        is_default = value is False or (key, value) == ("spin", 1)
        yield Change([*self._path(self.index), key], None if is_default else value)

    def _layers(self, action: str) -> Iterator[Change | Move]:
        tile, index = self._tile, self.index
        if action == "add":
            blank = [" " * typed_side(tile, Layer([" "]))]
            taken = [
                self._design.style.ink_name(tile, "█", each) for each in range(len(tile.stack))
            ]
            yield self._inserted(Layer(blank, ink=min(_INKS, key=[*taken, tile.ground].count)))
            return
        other = index + {"up": 1, "down": -1, "delete": 0}[action]
        if len(tile.stack) == 1 or not 0 <= other < len(tile.stack):
            raise DesignError(
                "a tile needs one layer" if action == "delete" else "it can go no further"
            )
        if min(index, other) < self._own:
            yield from self._as_a_layer()
        if action == "delete":
            for each, layer in enumerate(tile.stack):  # the grid stays, if this layer set its size
                if each != index and len(self._layer.pattern) > len(layer.pattern):
                    yield Change([*self._path(each), "draw"], None)
                    yield Change(
                        [*self._path(each), "pattern"], pattern_block(Sheet(tile, layer).rows)
                    )
                    break
            yield Change(self._path(index), None)
        else:
            yield Move(self._path(min(index, other)))
        self.index = max(index - 1, 0) if action == "delete" else other

    def _add_tile(self) -> Iterator[Change]:
        blank = pattern_block([" " * typed_side(self._tile, Layer([" "]))])
        self.name = next(name for n in count(2) if (name := f"tile-{n}") not in self._design.tiles)
        self.index = 0
        yield Change(["tiles", self.name, "pattern"], blank)
        if self._data(["floor", "field"]):
            yield Change(
                ["floor", "field"], [*(t.name for t in self._design.layout.field), self.name]
            )

    def _delete_tile(self) -> Iterator[Change]:
        layout = self._design.layout
        if len(self._design.tiles) == 1 or (layout.map and self._tile in layout.map.tiles):
            raise DesignError("the floor needs this tile; take it out of the floor first")
        yield Change(["tiles", self.name], None)
        if self._data(["floor", "field"]):
            yield Change(
                ["floor", "field"], [t.name for t in layout.field if t != self._tile] or None
            )
        for key, tile in layout.border.tiles.items() if layout.border else ():
            if tile == self._tile:
                yield Change(["floor", "border", *[key] * (key != "edge")], None)

    def _recolour(self, new: Design) -> Iterator[Change]:
        old = self._design
        yield Change(["palette"], new.style.palette)
        owners: list[tuple[Path, Any, Any]] = [(["colors"], old.style, new.style)]
        for name, tile in old.tiles.items():
            owners.append((["tiles", name, "colors"], tile, new.tiles[name]))
            pairs = zip(tile.layers, new.tiles[name].layers, strict=True)
            owners += [(["tiles", name, "layers", n], *pair) for n, pair in enumerate(pairs)]
        for path, before, after in owners:
            for key in ("ground", "ink", "inks", "grout_color"):
                if (value := getattr(after, key, None)) != getattr(before, key, None):
                    yield Change([*path, key.removesuffix("_color")], value or None)


def _keys_of(layer: Layer) -> dict[str, object]:
    """Those that are not the defaults."""
    plain = layer_keys(Layer(["?"]))
    return {
        key: value
        for key, value in layer_keys(layer).items()
        if key == "pattern" or value != plain[key]
    }
