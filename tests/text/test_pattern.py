import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import FIRST, FIRST_ROWS

from renderer import DesignError
from renderer.art.colors import role_of
from renderer.files import decode
from renderer.text.pattern import parse_pattern


def read(data):
    return parse_pattern(decode(data if isinstance(data, bytes) else data.encode())).rows


@pytest.mark.parametrize(
    "saved",
    [
        FIRST,
        FIRST.rstrip(),
        FIRST.replace("\n", "\r\n"),
        FIRST.replace("\n", "\r"),
        FIRST.encode("utf-8-sig"),
        FIRST.encode("utf-16"),
        ("\ufeff" + FIRST.replace("\n", "\r\n")).encode("utf-16-be"),
        FIRST.replace("\n", "      \n"),
        FIRST.replace("\n", "\t\n"),
        "\n  \n" + FIRST + "\n\n \n",
        " 3 " + FIRST[1:],
        FIRST[2:],
        "Size: " + FIRST,
        "0" + FIRST,
        FIRST.replace("\n", "\r\n") + "\x1a",
        FIRST.replace("b", "\x1b[1;38;5;9mb\x1b[0m\x1b[K"),
        FIRST[2:].replace("\n", "  \n") + "\n\n",
        FIRST.replace(" ", "\u00a0"),
        FIRST.replace("/b", "/\u200bb"),
        f"```\n{FIRST}```\n",
        f"```text\n{FIRST[2:]}```\n",
        f"```\n{FIRST[2:]}```\n",
    ],
)
def test_as_people_save_it(saved):
    assert read(saved) == FIRST_ROWS


@pytest.mark.parametrize(
    ("typed", "rows"),
    [
        ("2\ne\u0301b\n", ["éb", "  "]),
        ("3\nb\n", ["b  ", "   ", "   "]),
        ("2\n\n\n", ["  ", "  "]),
        ("b  \n   \n   \n", ["b  ", "   ", "   "]),
        ("abc\n", ["abc", "   ", "   "]),
        ("\nb\n", ["  ", "b "]),
        ("12\n34\n", ["12", "34"]),
        ("01\n10\n", ["01", "10"]),
        ("7\n", ["7"]),
        ("010\n111\n", ["010", "111", "   "]),
        ("010\n111\n010\n111\n", ["010 ", "111 ", "010 ", "111 "]),
        ("999\n9/\n", ["999", "9/ ", "   "]),
        (" 00\n0/\n", [" 00", "0/ ", "   "]),
        ("2\n12\n21\n", ["12", "21"]),
        ("3\n010\n111\n", ["010", "111", "   "]),
        ("3\no8\n", ["o8 ", "   ", "   "]),
        ("size 3\n11\n11\n11\n", ["11 "] * 3),
        ("size 3\n33\n", ["33 ", "   ", "   "]),
        ("1\n7\n", ["7"]),
        ("#|\n+-\n", ["#|", "+-"]),
        ("```\n`1`\n```\n", ["```", "`1`", "```"]),
        ("~~~\no\n~~~\n", ["~~~", "o  ", "~~~"]),
        ("o\n 8\n  o\n", ["o  ", " 8 ", "  o"]),
        ("```\n3\n/\n```\n", ["/  ", "   ", "   "]),
    ],
)
def test_what_the_rows_are(typed, rows):
    assert read(typed) == rows


@pytest.mark.parametrize("size", [9, 10, 100])
@pytest.mark.parametrize("rows", ["b\n", "b\nb\n", "bb\nbb\n", "bb\n" + "\n" * 99])
def test_a_size_is_a_size_however_many_digits_it_has(size, rows):
    assert len(read(f"{size}\n{rows}")) == size


@pytest.mark.parametrize(
    "typed",
    [
        "11\n" * 3,
        "11\n" * 12,
        "101\n010\n",
        "12\nbb\n",
        "88\n//\n//\n",
        "8\n88\n888\n",
        "  8\n /|\\\n",
        "42\n",
    ],
)
def test_a_number_that_could_be_a_size_or_a_row_is_refused(typed):
    with pytest.raises(DesignError, match="could be the size or the first row"):
        read(typed)


@pytest.mark.parametrize(
    ("char", "role"),
    [("☰", "accent"), ("⚊", "accent"), ("\U0001cc00", "accent"), ("Ꟍ", "letter")],
)
def test_characters_mean_the_same_in_every_python(char, role):
    """Unicode 16 made the first two double-width, and added the others."""
    assert read(char) == [char]
    assert role_of(char) == role


@pytest.mark.parametrize(
    ("saved", "message"),
    [
        (b"", "line 1, column 1: the pattern is empty"),
        (b"\n\n", "line 1, column 1: the pattern is empty"),
        (b"3\n\t/\n", "line 2, column 1: a tab"),
        ("2\nb日\n".encode(), "line 2, column 2: '日' (U+65E5) is double-width"),
        ("2\nb\u0336\n".encode(), "line 2, column 2: U+0336 is an accent"),
        (b"2\nb\x0c\n", "line 2, column 2: U+000C is not a printable"),
        (b"2\nb   x\n", "line 2, column 5: ink lies past the size of 2"),
        (b"2\nb\nb\n\n b\n", "line 5, column 2: ink lies past the size of 2"),
        ("2\r\nbé\r\n".encode("cp1252"), "line 2, column 2: not UTF-8"),
        (FIRST.encode("utf-16-le"), "line 1, column 2: not UTF-8"),
        (b"0\nb\n", "line 1, column 1: the size '0'"),
        (b"257\nb\n", "give a size from 1 to 256"),
        (b"9" * 5000 + b"\nb\n", "give a size from 1 to 256"),
        (b"b" * 257, "line 1, column 257: ink lies past the limit"),
        (f"My tile\n{FIRST}".encode(), "line 1, column 1: text stands above"),
        (f"Tile\n\n{FIRST}\nEnjoy\n".encode(), "the size on line 3"),
        (f"```\n{FIRST}".encode(), "text stands above"),
        (f"{FIRST}```\n".encode(), "line 5, column 1: this looks like the end of a code fence"),
        (b"3\n  /\n/b\n```\n", "line 4, column 1: this looks like the end of a code fence"),
        (b"My tile\n 3\n  /\n/b\n", "text stands above"),
        (b"# Star\n2\nabc\nd\ne\n", "text stands above"),
        (b"3x3\n  /\n/b\nb\n", "line 1, column 1: this looks like a size line"),
        (b"3 # size\n  /\n/b\nb\n", "line 1, column 1: this looks like a size line"),
        (b"3 (cells)\n  /\n", "line 1, column 1: this looks like a size line"),
        (b"3,,\n  /\n/b\nb\n", "line 1, column 1: this looks like a size line"),
        (b"# my star\n  /\n/b\nb\n", "line 1, column 1: this looks like a comment"),
        (b"b\x1b[2J\n", "line 1, column 2: a terminal's colour or control code"),
        (b"b\x1a\nb\n", "line 1, column 2: U+001A is not a printable"),
        (b"\nn = 3\n  /\n/b\nb\n", "line 2, column 1: this looks like a size line"),
        (b"title = 'x'\n[tiles.a]\n", "line 2, column 1: this looks like a design"),
        (b"canvas 4 4\n", "run them with bdpq draw"),
        (b"{\\rtf1\\ansi b}", "rich text"),
    ],
)
def test_what_cannot_be_taken_is_named(refused, folder, saved, message):
    (folder / "tile.txt").write_bytes(saved)
    line = refused("render", "tile.txt")
    assert line.startswith("bdpq: tile.txt, line ")
    assert message in line


@settings(max_examples=400)
@given(st.binary(max_size=30) | st.text("0123 \n\t\r`~b/é\u0301日", max_size=20))
def test_the_parser_raises_only_design_errors(data):
    with contextlib.suppress(DesignError):
        rows = read(data)
        assert {len(row) for row in rows} == {len(rows)}
