"""Changing a design's TOML in place: all else stays as typed, and comments with their subject."""

import tomllib
from collections.abc import Sequence
from contextlib import suppress
from difflib import SequenceMatcher
from typing import Any, NamedTuple

from renderer.design.writing import toml_value
from renderer.errors import DesignError
from renderer.studio.splicing import Text

Path = Sequence[str | int]


class Change(NamedTuple):
    """A value of None deletes. An index at a list's end appends, and with `inserts` any does."""

    path: Path
    value: object
    inserts: bool = False
    comment: str = ""


class Move(NamedTuple):
    """An entry of a list changes places with the next one."""

    path: Path


class Succeed(NamedTuple):
    """The key at `path` is deleted, and its comments pass to `heir`."""

    path: Path
    heir: Path


class Remark(NamedTuple):
    """The comment that names what is at `path` is replaced."""

    path: Path
    words: str


Step = Change | Move | Succeed | Remark


def changed(text: str, steps: Sequence[Step]) -> str:
    """Each step is made to plain data too, so that a slip in the rewriting cannot pass."""
    with suppress(LookupError, TypeError, ValueError):
        document = _Document(text)
        for step in steps:
            document.take(step)
        result = document.text.source
        if _canonical(tomllib.loads(result)) == _canonical(document.data):
            return result
    raise DesignError("the studio cannot make that change to this text; make it in the source")


def value_at(data: Any, path: Path) -> Any:
    """None if there is none."""
    for key in path:
        is_in_list = isinstance(data, list) and key in range(len(data))
        is_in_table = isinstance(data, dict) and key in data
        if not (is_in_list or is_in_table):
            return None
        data = data[key]
    return data


class _Document:
    def __init__(self, text: str) -> None:
        self.data = tomllib.loads(text)
        self.text = Text(text)

    def take(self, step: Step) -> None:
        path = tuple(step.path)
        match step:
            case Move():
                entries = value_at(self.data, path[:-1])
                entries.insert(path[-1], entries.pop(int(path[-1]) + 1))
                self.text.swap(path)
            case Succeed():
                self.text.pass_comments(path, tuple(step.heir))
                self._set(path, None)
            case Remark():
                self.text.remark(path, step.words)
            case Change(inserts=True):
                self._add(path, step.value)
            case Change():
                self._set(path, step.value)
                if step.comment:
                    self.text.annotate(path, beside=f"  # {step.comment}")

    def _set(self, path: Path, value: object) -> None:
        """Tables and lists are changed entry by entry, so that the others keep their comments."""
        old = value_at(self.data, path)
        if _canonical(old) == _canonical(value):
            return
        if value is None:
            self._delete(path)
        elif old is None:
            self._add(path, value)
        elif isinstance(old, dict) and isinstance(value, dict):
            for key in [*value, *(old.keys() - value.keys())]:
                self._set([*path, key], value.get(key))
        elif isinstance(old, list) and isinstance(value, list):
            self._set_list(path, old, value)
        elif self.text.replace(tuple(path), value):
            value_at(self.data, path[:-1])[path[-1]] = _as_data(value)
        else:
            self._delete(path)
            self._add(path, value)

    def _set_list(self, path: Path, old: list[object], new: list[object]) -> None:
        spelt = [[repr(_canonical(each)) for each in entries] for entries in (old, new)]
        differences = SequenceMatcher(None, spelt[0], spelt[1], autojunk=False).get_opcodes()
        for _, start, stop, new_start, new_stop in reversed(differences):
            values = new[new_start:new_stop]
            for index in reversed(range(start + len(values), stop)):
                self._delete([*path, index])
            for index, value in enumerate(values, start):
                if index < stop:
                    self._set([*path, index], value)
                else:
                    self._add([*path, index], value)

    def _delete(self, path: Path) -> None:
        holder = value_at(self.data, path[:-1])
        del holder[path[-1]]
        self.text.delete(tuple(path))
        if holder or len(path) == 1:
            return
        is_implied = not self.text.has(tuple(path[:-1]))  # only by what it held
        if is_implied or (path[-2] in ("inks", "colors") and list(path[:-2]) != ["tiles"]):
            self._delete(path[:-1])

    def _add(self, path: Path, value: object) -> None:
        *outer, last = path
        holder = value_at(self.data, outer)
        if holder is None and last == 0:
            self._add(outer, [value])
        elif holder is None and isinstance(last, str):
            self._add(outer, {last: value})
        elif isinstance(holder, dict) and isinstance(last, str):
            holder[last] = _as_data(value)
            self.text.add_key(tuple(path), value)
        elif isinstance(holder, list) and isinstance(last, int) and last <= len(holder):
            holder.insert(last, _as_data(value))
            self.text.add_item(tuple(outer), last, value)
        else:
            raise LookupError(path)


def _as_data(value: object) -> object:
    return tomllib.loads(f"value = {toml_value(value)}")["value"]


def _canonical(value: object) -> object:
    """A form in which true differs from 1, and nan equals nan."""
    if isinstance(value, dict):
        return {key: _canonical(value[key]) for key in sorted(value)}
    return list(map(_canonical, value)) if isinstance(value, list) else repr(value)
