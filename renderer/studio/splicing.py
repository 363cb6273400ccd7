"""Cutting and inserting TOML text, in the manner in which its neighbours are written."""

import re
from collections.abc import Mapping
from functools import cached_property
from typing import Any

from renderer.design.writing import toml_key, toml_value
from renderer.studio.syntax import Entry, Path, Syntax


class Text:
    def __init__(self, source: str) -> None:
        is_ended = source.endswith("\n") or not source
        self.source = source if is_ended else source + "\n"

    @cached_property
    def _syntax(self) -> Syntax:
        return Syntax(self.source)

    def _splice(self, start: int, end: int, text: str = "") -> None:
        self.source = self.source[:start] + text + self.source[end:]
        vars(self).pop("_syntax", None)

    def has(self, path: Path) -> bool:
        return any(entry.path[: len(path)] == path for entry in self._syntax.entries)

    def replace(self, path: Path, value: object) -> bool:
        """False if the old value is not written in one piece."""
        entry = self._syntax.find(path)
        if not entry or entry.kind == "heading":
            return False
        self._splice(entry.value, entry.end, toml_value(value))
        return True

    def delete(self, path: Path) -> None:
        for place in reversed(range(len(self._syntax.under(path)))):
            self._cut(self._syntax.under(path)[place])

    def _cut(self, entry: Entry) -> None:
        if entry.has_own_lines:
            is_about_the_file = entry.top == 0 and isinstance(entry.path[-1], str)
            self._cut_lines(entry.start if is_about_the_file else entry.top, entry.bottom)
            return
        if comma := re.match(r"\s*,[ \t]*", self.source[entry.end :]):
            self._splice(entry.start, entry.end + comma.end())
        else:
            before = self.source[: entry.start].rstrip(" \t").removesuffix(",")
            self._splice(len(before), entry.end)

    def _cut_lines(self, top: int, bottom: int) -> None:
        """One blank line goes too, if two would meet or one would end the text."""
        if self.source.endswith("\n\n", 0, top) and self.source[bottom : bottom + 1] in ("\n", ""):
            top -= 1
        elif top == 0 and self.source.startswith("\n", bottom):
            bottom += 1
        self._splice(top, bottom)

    def add_key(self, path: Path, value: object) -> None:
        syntax = self._syntax
        holders = (each for each in syntax.entries if each.path == path[: len(each.path)])
        holder = max(holders, key=lambda each: len(each.path), default=syntax.root)
        line = f"{_dotted(path[len(holder.path) :])} = {toml_value(value)}"
        table = path[:-1]
        siblings = [each for each in holder.children if each.path[: len(table)] == table]
        is_implied = holder.path != table  # by dotted keys, or by the headings within it
        if holder.kind != "heading":
            self._add_inline(holder, len(holder.children), line)
        elif _takes_a_heading(path, value) and not (is_implied and siblings and len(path) > 2):
            self._add_section(self._end_of(table), _sections(path, value))
        elif siblings:
            self._splice(siblings[-1].bottom, siblings[-1].bottom, line + "\n")
        elif is_implied:
            self._add_section(syntax.under(table)[0].top, _sections(table, {path[-1]: value}))
        elif holder.path:
            self._splice(holder.beside.stop, holder.beside.stop, "\n" + line)
        else:
            self._add_section(syntax.entries[0].top if syntax.entries else 0, line + "\n")

    def add_item(self, path: Path, index: int, value: object) -> None:
        if inline := self._syntax.find(path):
            self._add_inline(inline, index, toml_value(value))
            return
        following = self._syntax.find((*path, index))
        at = following.top if following else self._end_of(path)
        self._add_section(at, _sections((*path, index), value))

    def _end_of(self, path: Path) -> int:
        """Past the last section that holds any of the value at `path`."""
        entries = self._syntax.under(path) if path else []
        return max(((each.parent or each).bottom for each in entries), default=len(self.source))

    def _add_section(self, at: int, lines: str) -> None:
        if at and not self.source.endswith("\n\n", 0, at):
            lines = "\n" + lines
        if self.source[at : at + 1] not in ("\n", ""):
            lines += "\n"
        self._splice(at, at, lines)

    def _add_inline(self, holder: Entry, index: int, text: str) -> None:
        if not holder.children:
            if self.source[holder.value] == "{":
                self._splice(holder.value, holder.end, f"{{ {text} }}")
            else:
                self._splice(holder.value + 1, holder.value + 1, text)
            return
        is_last = index == len(holder.children)
        neighbour = holder.children[-1 if is_last else index]
        indent = self.source[self.source.rfind("\n", 0, neighbour.start) + 1 : neighbour.start]
        if neighbour.has_own_lines:
            at = neighbour.bottom if is_last else neighbour.top
            self._splice(at, at, f"{indent}{text},\n")
            if is_last and "," not in self.source[neighbour.end : neighbour.beside.start]:
                self._splice(neighbour.end, neighbour.end, ",")
        elif is_last:
            self._splice(neighbour.end, neighbour.end, f", {text}")
        else:
            self._splice(neighbour.start, neighbour.start, f"{text}, ")

    def swap(self, path: Path) -> None:
        """A list's entry and the next one."""
        first = self._syntax.under(path)
        second = self._syntax.under((*path[:-1], int(path[-1]) + 1))
        if first[0].kind == "heading":
            sections = [self.source[each.top : each.bottom] for each in second]
            for each in reversed(second):
                self._cut_lines(each.top, each.bottom)
            self._add_section(first[0].top, "\n".join(sections))
            return
        source = self.source
        pairs = list(zip(_pieces(first[0]), _pieces(second[0]), strict=True))
        if not (first[0].has_own_lines and second[0].has_own_lines):
            pairs = pairs[1:2]
        pairs += [(later, earlier) for earlier, later in pairs]
        for place, other in reversed(pairs):
            self._splice(place.start, place.stop, source[other])

    def pass_comments(self, path: Path, heir: Path) -> None:
        """Copy those of a key that is about to be deleted."""
        entry = self._syntax.find(path)
        if entry and entry.has_own_lines:
            above = self.source[entry.top : entry.start].rstrip(" \t")
            self.annotate(heir, above, self.source[entry.beside].rstrip())

    def remark(self, path: Path, words: str) -> None:
        """Put words in place of the comment that names an entry."""
        place = self._syntax.comment_place(path)
        if place is None:
            raise LookupError(path)
        comment = self.source[place]
        if comment.endswith("\n"):  # it has a line of its own
            indent = comment[: comment.index("#")]
            self._splice(place.start, place.stop, f"{indent}# {words}\n" if words else "")
        else:
            self._splice(place.start, place.stop, f"  # {words}" if words else "")

    def annotate(self, path: Path, above: str = "", beside: str = "") -> None:
        """Where the entry shares its line, the comments go to what holds it."""
        entry = self._syntax.find(path)
        while entry and not entry.has_own_lines:
            entry = entry.parent
        if entry:
            self._splice(entry.beside.stop, entry.beside.stop, beside)
            self._splice(entry.top, entry.top, above)


def _pieces(item: Entry) -> list[slice]:
    """What is above it, itself, and what is beside it. Its comma is left out."""
    return [slice(item.top, item.start), slice(item.start, item.end), item.beside]


def _takes_a_heading(path: Path, value: object) -> bool:
    """Top tables, tiles and layers do; whatever else is new is written inline."""
    if path[0] == "tiles" and path[2:] == ("layers",):
        return isinstance(value, list) and {type(each) for each in value} == {dict}
    return isinstance(value, dict) and len(path) <= (2 if path[0] == "tiles" else 1)


def _sections(path: Path, value: Any) -> str:
    if isinstance(value, list):
        return "\n".join(_sections((*path, index), each) for index, each in enumerate(value))
    if not isinstance(value, Mapping):
        raise TypeError("only a table can stand under a heading")
    heading = f"[[{_dotted(path)}]]" if isinstance(path[-1], int) else f"[{_dotted(path)}]"
    lines = (f"{_dotted((key,))} = {toml_value(each)}\n" for key, each in value.items())
    return heading + "\n" + "".join(lines)


def _dotted(path: Path) -> str:
    return ".".join(toml_key(name) for name in path if isinstance(name, str))
