"""Text against text, as a teacher marks a class's answers."""

import csv
import json
from io import BytesIO
from textwrap import indent

import pytest
from samples import FIRST, pattern

FLOOR = str(pattern(grid="3x4")).split("\n")


def found(lines, **options):
    answer = BytesIO("\n".join(lines).encode())
    differences = pattern(grid="3x4", **options).compare(answer).differences
    return [(each.line, each.column, each.kind) for each in differences]


def with_slips(lines, *numbers):
    return [line.replace("b", "d", 1) if n in numbers else line for n, line in enumerate(lines, 1)]


def test_text_against_text(bdpq, folder, refused):
    (folder / "tile.txt").write_text(FIRST)
    text = str(pattern())
    saved = f"\n```\n{text}  \n```\n".replace("\n", "\r\n").encode("utf-16")
    (folder / "right.txt").write_bytes(saved)
    (folder / "wrong.txt").write_text(text.replace("/b", "/d", 1)[:-1])
    (folder / "wide.txt").write_text(str(pattern(grid="3x2")))
    right = bdpq("compare", "tile.txt", "right.txt")
    assert right.stdout == "The two texts agree (144 cells read).\n"
    wrong = bdpq("compare", "tile.txt", "wrong.txt", "-o", "sheet.png")
    assert wrong.exit_code == 1
    assert wrong.stdout.split("\n")[:2] == [
        "line 3, column 3 (tile 1, 1): expected b, found d",
        "line 15, column 15 (tile 2, 2): expected +, found a blank",
    ]
    assert (folder / "sheet.png").exists()
    assert "looks like a grid of 3x2" in refused("compare", "tile.txt", "wide.txt")


@pytest.mark.parametrize("page", ["{}", "```\n{}\n```", "    ```text\n{}\n    ```"])
def test_an_indent_counts_only_where_no_grout_marks_the_edge(page):
    for laid, agrees in ((pattern(), True), (pattern(grout="0"), False)):
        answer = page.format(indent(str(laid), "    "))
        assert laid.compare(BytesIO(answer.encode())).agrees == agrees


def test_a_name_above_or_below_is_one_difference():
    assert found(["Ada, class 4", *FLOOR]) == [(1, 1, "extra line")]
    assert found(["Ada", "", "```", *(f"  {line}" for line in FLOOR), "```"]) == [
        (1, 1, "extra line")
    ]
    assert found([*FLOOR, "", "The end"]) == [(30, 1, "extra line")]


@pytest.mark.parametrize("number", [1, 3, 8, 15, 20, 29])
def test_a_missing_row_or_grout_line_is_one_difference(number):
    assert found(FLOOR[: number - 1] + FLOOR[number:]) == [(number, 1, "missing line")]


def test_slips_keep_their_places_though_the_floor_repeats():
    """The longest run of equal rows here also fits one tile higher up."""
    assert found(["Ada", *with_slips(FLOOR, 3, 24)]) == [
        (1, 1, "extra line"),
        (3, 3, "character"),
        (24, 3, "character"),
    ]


def test_an_answer_with_no_grout_is_told_so_once():
    bare = str(pattern(grid="3x4", grout="0")).split("\n")
    assert found(bare) == [(1, 1, "no grout")]
    # The eighth bare line is the second of the second row of tiles.
    assert found(with_slips(bare, 8)) == [(1, 1, "no grout"), (10, 3, "character")]
    assert found(["Ada", *bare], grout="0") == [(1, 1, "extra line")]


@pytest.fixture
def answers(folder):
    (folder / "tile.txt").write_text(FIRST)
    (folder / "answers").mkdir()
    right = str(pattern())
    (folder / "answers" / "a.txt").write_text(right)
    (folder / "answers" / "b.txt").write_text(right.replace("b", "d", 2))
    (folder / "answers" / ".DS_Store").write_bytes(b"\0\1")
    pattern().save(folder / "answers" / "c.png")
    return folder / "answers"


def test_a_folder_gives_a_line_for_each_file(bdpq, answers):
    result = bdpq("compare", "tile.txt", "answers")
    assert result.exit_code == 1
    assert result.stdout.replace("\\", "/").splitlines() == [
        "answers/a.txt: The two texts agree (144 cells read).",
        "answers/b.txt: 2 differences (144 cells read).",
        "answers/c.png: The picture agrees with the text (144 cells read).",
    ]
    both = bdpq("compare", "tile.txt", answers / "a.txt", answers / "c.png", "--json")
    assert both.exit_code == 0
    assert [entry["differences"] for entry in json.loads(both.stdout)] == [[], []]


def test_csv_goes_on_past_a_bad_file_and_keeps_names_as_text(bdpq, answers, folder):
    (folder / "=1+1.txt").write_text("")
    result = bdpq("compare", "tile.txt", "=1+1.txt", "answers/a.txt", "answers/b.txt", "--csv")
    assert result.exit_code == 2
    assert result.stderr.startswith("bdpq: =1+1.txt: holds too little text")
    assert list(csv.reader(result.stdout.splitlines())) == [
        ["file", "agrees", "differences"],
        ["'=1+1.txt", "false", ""],
        ["answers/a.txt", "true", "0"],
        ["answers/b.txt", "false", "2"],
    ]


def test_a_sheet_is_of_one_comparison(refused, answers):
    assert "draws one comparison" in refused("compare", "tile.txt", "answers", "-o", "sheet.png")
