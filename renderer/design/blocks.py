"""The patterns and commands in a design's text, as they stand there.

tomllib keeps no positions, and does not tell how a string was quoted.
"""

import re
from typing import NamedTuple

from renderer.errors import DesignError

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
_KEY = re.compile(r"""(pattern|draw)["']?[ \t]*=[ \t]*\Z""")


class Block(NamedTuple):
    text: str
    first_line: int
    first_column: int


def check_keys(text: str) -> None:
    bare = _COMMENT_OR_STRING.sub(lambda found: "\n" * found[0].count("\n"), text)
    if long_key := re.search(rf"(?:\.[^.=,\n]*+){{{_MOST_KEY_PARTS}}}", bare):
        line = bare.count("\n", 0, long_key.start()) + 1
        raise DesignError(f"line {line}: a key is too deeply nested; correct the TOML")


def check_backslashes(text: str) -> None:
    for key, string, line in _triple_quoted(text):
        if string[0][0] == '"' and (escape := re.search(r"\\(?![uU][0-9a-fA-F]{4})", string[0])):
            line += string[0].count("\n", 0, escape.start())
            raise DesignError(
                f"line {line}: a backslash between \"\"\" is not a cell; put the {key} between '''"
            )


def find_blocks(text: str) -> dict[str, Block]:
    """For each value that is typed between triple quotes, what it means and where it stands."""
    import tomllib

    blocks: dict[str, Block] = {}
    for key, string, line in _triple_quoted(text):
        value = tomllib.loads(f"value = {string[0]}")["value"]
        opening, *rows = string[0][3:-3].split("\n")
        if not rows or opening.strip(" \t") or not "".join(rows):
            if re.match(r"[ \t]*# +[A-Za-z]{3}", opening) and rows and key == "pattern":
                raise DesignError(f"line {line}: a comment after the quotes is a row; move it up")
            blocks.setdefault(value, Block(value, line, 1))
            continue
        rows = value.split("\n")[bool(opening) :]
        key_line = text[text.rfind("\n", 0, string.start()) + 1 : string.start()]
        margin = _margin(rows, key_line, line + len(rows)) if key == "pattern" else 0
        unindented = "\n".join(row[margin:] for row in rows)
        blocks.setdefault(value, Block(unindented, line + 1, margin + 1))
    return blocks


def _triple_quoted(text: str) -> list[tuple[str, re.Match[str], int]]:
    """The key, string and line number of each pattern or list of commands."""
    found, line, counted = [], 1, 0
    for string in _COMMENT_OR_STRING.finditer(text):
        start = string.start()
        if string[0][:3] in ('"""', "'''") and (key := _KEY.search(text, start - 200, start)):
            line, counted = line + text.count("\n", counted, start), start
            found.append((key[1], string, line))
    return found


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
            f"line {closing_line}: the rows' indent could be blank cells or a margin; put the "
            "closing quotes on a line of their own, under the pattern's first column"
        )
    return 0
