"""Changing a design's TOML with tomlkit, which keeps its comments and order."""

import tomllib
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, InlineTable, Item

from renderer.design.writing import toml_value
from renderer.errors import DesignError

Path = Sequence[str | int]


class Change(NamedTuple):
    """A value of None deletes. With `inserts`, the path ends in a place in a list."""

    path: Path
    value: object
    inserts: bool = False
    comment: str = ""


class Move(NamedTuple):
    """An entry of a list changes places with the next one."""

    path: Path


def changed(text: str, changes: Sequence[Change | Move]) -> str:
    """Each change is made to plain data too, so that a slip in the rewriting cannot pass."""
    for with_headings in (True, False):  # none can stand among dotted keys
        with suppress(TOMLKitError, LookupError, TypeError, ValueError):
            document, expected = tomlkit.parse(text), tomllib.loads(text)
            for change in changes:
                _apply(expected, change, _as_data, with_headings)
                _apply(document, change, _as_item, with_headings)
            result = document.as_string()
            if _without_empty(tomllib.loads(result)) == _without_empty(expected):
                return result
    raise DesignError("the studio cannot make that change to this text; make it in the source")


def _as_data(value: object, parent: object) -> object:
    return tomllib.loads(f"value = {toml_value(value)}")["value"]


def _as_item(value: object, parent: object) -> object:
    if isinstance(value, dict) and isinstance(parent, AoT):
        table = tomlkit.table()
        table.update({key: _as_item(entry, table) for key, entry in value.items()})
        return table.add(tomlkit.nl())
    return tomlkit.value(toml_value(value))


def _apply(
    root: Any,
    change: Change | Move,
    convert: Callable[[object, object], object],
    with_headings: bool,
) -> None:
    *parents, last = change.path
    is_deletion, holder = isinstance(change, Change) and change.value is None, root
    for depth, key in enumerate(parents):
        if isinstance(key, str) and key not in holder:
            if is_deletion:
                return
            is_list = isinstance(change.path[depth + 1], int)
            holder[key] = _empty(holder, depth, is_list, with_headings)
        outer, holder = holder, holder[key]
    if isinstance(change, Move):
        holder.insert(last, holder.pop(int(last) + 1))
    elif change.inserts:
        holder.insert(last, convert(change.value, holder))
    elif not is_deletion:
        holder[last] = value = convert(change.value, holder)
        if change.comment and isinstance(value, Item):
            value.comment(change.comment)
    elif isinstance(last, int) or last in holder:
        del holder[last]
    if isinstance(holder, InlineTable) and holder and "\n" not in holder.as_string():
        outer[key] = convert(holder.unwrap(), outer)  # tomlkit spaces a changed one unevenly


def _empty(holder: Any, depth: int, is_list: bool, with_headings: bool) -> object:
    """[floor] and [tiles.name] get headings of their own; what lies deeper is written inline."""
    if type(holder) is dict:
        return [] if is_list else {}
    has_heading = with_headings and not isinstance(holder, InlineTable)
    if is_list and has_heading and not holder.as_string().endswith("\n\n"):
        holder.add(tomlkit.nl())
    if is_list:
        return tomlkit.aot() if has_heading else tomlkit.array()
    is_section = depth == 0 or (depth == 1 and getattr(holder, "name", "") == "tiles")
    return tomlkit.table() if has_heading and is_section else tomlkit.inline_table()


def _without_empty(value: object) -> object:
    if isinstance(value, dict):
        entries = {key: _without_empty(entry) for key, entry in value.items()}
        return {key: entry for key, entry in entries.items() if entry not in ({}, [])}
    return list(map(_without_empty, value)) if isinstance(value, list) else value
