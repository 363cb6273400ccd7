"""A design's text: where its keys stand, and its patterns as they were typed.

tomllib keeps no positions, and does not tell how a string was quoted.
"""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from typing import NamedTuple

from renderer.errors import DesignError, key_name

_MOST_KEY_PARTS = 16  # tomllib's memory grows with the square of a key's parts
_COMMENT_OR_STRING = re.compile(
    "|".join(
        [
            r"#[^\n]*",
            r'"""(?:[^"\\]|\\.|"(?!""))*+"{0,5}',
            r"'''(?:[^']|'(?!''))*+'{0,5}",
            r'"(?:[^"\\\n]|\\.)*+"?',
            r"'[^'\n]*+'?",
        ]
    ),
    re.DOTALL,
)
_BLOCK_KEY = re.compile(r"""(pattern|draw|path)["']?[ \t]*=[ \t]*\Z""")


class Block(NamedTuple):
    """A pattern or commands between triple quotes, and where the first cell stands."""

    text: str
    line: int
    column: int


class Source:
    def __init__(self, text: str) -> None:
        self.text = text
        # The same length, so that a position in one is a position in the other.
        self._bare = _COMMENT_OR_STRING.sub(lambda found: re.sub(".", "_", found[0]), text)

    def check(self) -> None:
        """Refuse what tomllib would silently misread, or choke on."""
        if long_key := re.search(rf"(?:\.[^.=,\n]*+){{{_MOST_KEY_PARTS}}}", self._bare):
            line = self.text.count("\n", 0, long_key.start()) + 1
            raise DesignError("a key is too deeply nested; correct the TOML", line=line)
        for key, string, line in self._triple_quoted:
            escape = re.search(r"\\(?![uU][0-9a-fA-F]{4})", string[0])
            if escape and string[0].startswith('"'):
                raise DesignError(
                    f"a backslash between \"\"\" is not a cell; put the {key} between '''",
                    line=line + string[0].count("\n", 0, escape.start()),
                )

    @contextmanager
    def finding_lines(self) -> Iterator[None]:
        """Give an error that has only a key the line on which that key stands."""
        try:
            yield
        except DesignError as error:
            if error.key and error.line is None and not error.is_option:
                error.line = self.line_of(error.key)
                error.is_key_line = error.line is not None
            raise

    def line_of(self, key: str) -> int | None:
        """Of the key, or else of the nearest table that holds it or that it holds."""
        while key:
            for typed, line in self._key_lines.items():
                if f"{typed}.".startswith((f"{key}.", f"{key}[")):
                    return line
            key = key[: max(key.rfind("."), key.rfind("["), 0)]
        return None

    def block(self, key: str, value: str) -> Block | None:
        """How the value of `key` was typed, if it was between triple quotes."""
        for kind, string, line in self._blocks.get(value, ()):
            if len(self._blocks[value]) == 1 or line >= (self.line_of(key) or 0):
                return self._block(kind, string, line, value)
        return None

    @cached_property
    def _triple_quoted(self) -> list[tuple[str, re.Match[str], int]]:
        """The key, string and line number of each pattern or list of commands."""
        found, line, counted, text = [], 1, 0, self.text
        for string in _COMMENT_OR_STRING.finditer(text):
            start = string.start()
            if string[0][:3] in ('"""', "'''") and (
                key := _BLOCK_KEY.search(text, start - 200, start)
            ):
                line, counted = line + text.count("\n", counted, start), start
                found.append((key[1], string, line))
        return found

    @cached_property
    def _blocks(self) -> dict[str, list[tuple[str, re.Match[str], int]]]:
        import tomllib

        blocks: dict[str, list[tuple[str, re.Match[str], int]]] = {}
        for entry in self._triple_quoted:
            blocks.setdefault(tomllib.loads(f"value = {entry[1][0]}")["value"], []).append(entry)
        return blocks

    def _block(self, kind: str, string: re.Match[str], line: int, value: str) -> Block:
        opening, *rows = string[0][3:-3].split("\n")
        if not rows or opening.strip(" \t") or not "".join(rows):
            if re.match(r"[ \t]*# +[A-Za-z]{3}", opening) and rows and kind == "pattern":
                raise DesignError("a comment after the quotes is a row; move it up", line=line)
            return Block(value, line, 1)
        rows = value.split("\n")[bool(opening) :]
        key_line = self.text[self.text.rfind("\n", 0, string.start()) + 1 : string.start()]
        margin = _margin(rows, key_line, line + len(rows)) if kind == "pattern" else 0
        return Block("\n".join(row[margin:] for row in rows), line + 1, margin + 1)

    @cached_property
    def _key_lines(self) -> dict[str, int]:
        """Each heading and assignment, by its dotted key. Lists of tables count from 1."""
        lines, table, depth, entries = {}, "", 0, Counter[str]()
        pairs = zip(self._bare.split("\n"), self.text.split("\n"), strict=True)
        for number, (bare, typed) in enumerate(pairs, 1):
            heading = re.match(r"[ \t]*(\[\[?)([^]]*)", bare) if not depth else None
            if heading:
                table = ""
                for part in _key_parts(typed[slice(*heading.span(2))]):
                    table += f"[{entries[table]}].{part}" if entries[table] else f".{part}"
                if heading[1] == "[[":
                    entries[table] += 1
                    table += f"[{entries[table]}]"
                lines[table[1:]] = number
            elif not depth and "=" in bare:
                lines[".".join([table, *_key_parts(typed[: bare.index("=")])])[1:]] = number
            depth += sum(map(bare.count, "[{")) - sum(map(bare.count, "]}"))
        return lines


def _key_parts(key: str) -> list[str]:
    import tomllib

    parts = []
    with suppress(tomllib.TOMLDecodeError):
        table = tomllib.loads(f"{key} = 0")
        while table:
            [(part, table)] = table.items()
            parts.append(key_name(part))
    return parts


def _indent(line: str) -> str:
    return line[: len(line) - len(line.lstrip(" \t"))]


def _margin(rows: list[str], key_line: str, closing_line: int) -> int:
    """The indent of the closing quotes, which is not pattern if every row has it."""
    inked = [row for row in rows if row.strip(" \t")]
    if not inked:
        return 0
    closes_alone = rows[-1] == _indent(rows[-1])
    margin = rows[-1] if closes_alone else _indent(key_line)
    if closes_alone and all(row.startswith(margin) for row in inked):
        return len(margin)
    if margin and all(map(_indent, inked)):
        raise DesignError(
            "the rows' indent could be blank cells or a margin; put the closing quotes on a line "
            "of their own, under the pattern's first column",
            line=closing_line,
        )
    return 0
