"""Changing TOML in place, with every comment staying by its subject."""

import tomllib

import pytest

from renderer import DesignError
from renderer.studio.document import Change, Move, changed

BATH = '  # measured twice\n  { name = "bath", size = "1m" },  # by the window\n'
PIPE = '  # hot\n  { name = "pipe" },  # copper\n'
DISC = '# the disc\n[[tiles.a.layers]]  # round\npattern = "◴"\n# may go\n'
CORNER = "# the corner\n[[tiles.a.layers]]\npattern = '''\n# [x]\n'''\n"
CUTOUTS, LAYERS = ["floor", "cutouts"], ["tiles", "a", "layers"]


def design(cutouts=BATH + PIPE, layers=(DISC, CORNER)):
    return "\n".join([f"[floor]\ncutouts = [\n{cutouts}]\n", *layers])


@pytest.mark.parametrize(
    ("step", "expected"),
    [
        (Change([*CUTOUTS, 0, "size"], "2m"), design().replace("1m", "2m")),
        (Change([*CUTOUTS, 0, "size"], None), design().replace(', size = "1m"', "")),
        (Change([*CUTOUTS, 0], None), design(PIPE)),
        (Change([*CUTOUTS, 2], {"name": "x"}), design(BATH + PIPE + '  { name = "x" },\n')),
        (Change(CUTOUTS, [{"name": "pipe"}]), design(PIPE)),
        (Move([*CUTOUTS, 0]), design(PIPE + BATH)),
        (Move([*LAYERS, 0]), design(layers=[CORNER, DISC])),
        (Change([*LAYERS, 0], None), design(layers=[CORNER])),
        (Change([*LAYERS, 1], None), design(layers=[DISC])),
        (
            Change([*LAYERS, 1], {"spin": 2}, inserts=True),
            design(layers=[DISC, "[[tiles.a.layers]]\nspin = 2\n", CORNER]),
        ),
        (
            Change(["tiles", "a", "price"], 4),
            design(layers=["[tiles.a]\nprice = 4\n", DISC, CORNER]),
        ),
    ],
)
def test_comments_stay_with_their_subject(step, expected):
    assert changed(design(), [step]) == expected


@pytest.mark.parametrize(
    "text",
    ["", "[floor]", "floor.seed = 1", "floor = {}", "floor = { doors = [] }", "[floor.border]"],
)
def test_a_list_is_made_added_to_and_emptied(text):
    doors = ["floor", "doors"]
    text = changed(text, [Change([*doors, 0], {"wall": 1}), Change([*doors, 1, "wall"], 2)])
    assert tomllib.loads(text)["floor"]["doors"] == [{"wall": 1}, {"wall": 2}]
    text = changed(text, [Change([*doors, 0], None)] * 2)
    assert tomllib.loads(text)["floor"]["doors"] == []


@pytest.mark.parametrize("path", [[*CUTOUTS, 3], [*CUTOUTS, "size"], ["floor", 0], ["size", 1]])
def test_a_path_that_leads_nowhere_is_refused(path):
    with pytest.raises(DesignError, match="cannot make that change"):
        changed(design(), [Change(path, 1)])


def test_a_split_table_takes_a_layer():
    text = "[tiles.a]\npattern = 'b'\n\n[floor]\n\n[tiles.a.colors]\nground = 'solid'\n"
    result = changed(text, [Change([*LAYERS, 0], {"spin": 2}, inserts=True)])
    assert result == text + "\n[[tiles.a.layers]]\nspin = 2\n"
