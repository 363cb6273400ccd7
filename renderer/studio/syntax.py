"""Where each heading, key and list item stands in valid TOML, and which comments are its own.

A comment belongs to what it stands beside, or directly above.
"""

import re
import tomllib
from collections import Counter
from dataclasses import dataclass, field
from typing import Any, Literal

Path = tuple[str | int, ...]

_QUOTED = r""""(?:\\.|[^"\\])*"|'[^']*'"""
_MULTILINE = r'''"""(?:\\.|[^\\])*?"{3,5}|''' + r"""'''.*?'{3,5}"""
_NAME = rf"(?:{_QUOTED}|[\w. \t-])+"
_HEADING = re.compile(rf"(\[\[?)({_NAME})\]\]?")
_KEY = re.compile(rf"({_NAME})=[ \t]*")
_SCALAR = re.compile(rf"{_MULTILINE}|{_QUOTED}|[^,\]}}#\n]*[^,\]}}#\s]", re.DOTALL)
_GAP = re.compile(r"(?:[\s,]|#.*)*")
_REST_OF_LINE = re.compile(r"(?:[ \t]*,)?([ \t]*(?:#.*)?)(?:\n|\Z)")
_COMMENTS_BELOW = re.compile(r"(?:[ \t]*#.*\n)+(?=[ \t]*\n|\Z)")


@dataclass
class Entry:
    """Its places are offsets into the text."""

    kind: Literal["heading", "key", "item"]
    path: Path
    parent: "Entry | None" = field(repr=False, compare=False)
    start: int
    value: int = 0
    end: int = 0
    top: int = 0  # of the comments above it
    bottom: int = 0  # past its last line; for a heading, past its keys too
    beside: slice = field(default_factory=lambda: slice(0, 0))  # the comment on its last line
    has_own_lines: bool = False
    children: list["Entry"] = field(default_factory=list)


class Syntax:
    """`root` stands for the keys before the first heading. `entries` are in reading order."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.root = Entry("heading", (), None, 0)
        self.entries: list[Entry] = []
        self._list_lengths: Counter[Path] = Counter()
        section = self.root
        at = 0
        while (start := self._match(_GAP, at).end()) < len(text):
            if text[start] == "[":
                section = entry = self._heading(start)
            else:
                entry = self._key(section, start)
            self._claim_comments(entry, at)
            at = entry.end
            below = _COMMENTS_BELOW.match(text, entry.bottom)
            section.bottom = below.end() if below else entry.bottom

    def find(self, path: Path) -> Entry | None:
        return next((entry for entry in self.entries if entry.path == path), None)

    def comment_place(self, path: Path) -> slice | None:
        """Return the comment that names an entry: the one beside it, or else a lone line above."""
        entry = self.find(path)
        if not entry or not entry.has_own_lines:
            return None
        above = slice(entry.top, self.text.rfind("\n", 0, entry.start) + 1)
        is_named_above = entry.top > 0 and self.text[above].count("\n") == 1
        return above if is_named_above and "#" not in self.text[entry.beside] else entry.beside

    def comment_on(self, path: Path) -> str:
        place = self.comment_place(path)
        return self.text[place].strip().lstrip("#").strip() if place else ""

    def under(self, path: Path) -> list[Entry]:
        """The outermost entries that make up the value at `path`, which may be split."""
        depth = len(path)
        return [
            entry
            for entry in self.entries
            if entry.path[:depth] == path and not (entry.parent and len(entry.parent.path) >= depth)
        ]

    def _match(self, pattern: re.Pattern[str], at: int) -> re.Match[str]:
        match = pattern.match(self.text, at)
        if not match:
            raise ValueError(f"unexpected TOML at offset {at}")
        return match

    def _heading(self, start: int) -> Entry:
        match = self._match(_HEADING, start)
        *outer, last = _names(match[2])
        path: Path = ()
        for name in outer:
            path += (name,)
            if path in self._list_lengths:
                path += (self._list_lengths[path] - 1,)
        path += (last,)
        if match[1] == "[[":
            self._list_lengths[path] += 1
            path += (self._list_lengths[path] - 1,)
        entry = Entry("heading", path, None, start, end=match.end())
        self.entries.append(entry)
        return entry

    def _key(self, parent: Entry, start: int) -> Entry:
        match = self._match(_KEY, start)
        path = (*parent.path, *_names(match[1]))
        return self._with_value(Entry("key", path, parent, start, match.end()))

    def _with_value(self, entry: Entry) -> Entry:
        assert entry.parent
        entry.parent.children.append(entry)
        self.entries.append(entry)
        bracket = self.text[entry.value]
        if bracket not in "[{":
            entry.end = self._match(_SCALAR, entry.value).end()
            return entry
        at = entry.value + 1
        while self.text[start := self._match(_GAP, at).end()] not in "]}":
            if bracket == "{":
                child = self._key(entry, start)
            else:
                path = (*entry.path, len(entry.children))
                child = self._with_value(Entry("item", path, entry, start, start))
            self._claim_comments(child, at)
            at = child.end
        entry.end = start + 1
        return entry

    def _claim_comments(self, entry: Entry, previous_end: int) -> None:
        lines = self.text[previous_end : entry.start].split("\n")
        if previous_end:
            lines = lines[1:]  # the rest of the previous entry's line
        rest = _REST_OF_LINE.match(self.text, entry.end)
        entry.top = entry.start
        entry.bottom = entry.end
        if not (lines and rest):
            return
        entry.has_own_lines = True
        entry.beside = slice(*rest.span(1))
        entry.bottom = rest.end()
        entry.top -= len(lines.pop())
        while lines and lines[-1].lstrip().startswith("#"):
            entry.top -= len(lines.pop()) + 1


def _names(dotted: str) -> list[str]:
    names = []
    nested: Any = tomllib.loads(f"{dotted} = 0")
    while nested:
        [(name, nested)] = nested.items()
        names.append(name)
    return names
