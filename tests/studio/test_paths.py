"""Editing a tile that has path layers."""

import pytest
from samples import same

from renderer import DesignError, loads
from renderer.studio import protocol
from renderer.studio.jobs import answer

LEAF = """
size = { shape = "%s", grout = 0 }

[[tiles.a.layers]]
ink = "accent"
path = "M 8 2 C 5 4 6 6 8 8 Z"
"""


def edited(text, edit, **choice):
    return answer(protocol.Request(text, edit=edit, **choice))


@pytest.mark.parametrize("shape", ["rectangle", "hexagon"])
def test_painting_over_a_path_adds_a_layer_and_leaves_the_path_where_it_was(shape):
    painted = edited(LEAF % shape, protocol.Paint("●", [(3, 6)]))["text"]
    assert [layer.characters for layer in loads(painted).tiles["a"].layers] == ["█", "●"]
    back = edited(painted, protocol.Layers("delete"), layer=1)["text"]
    assert same(loads(back).image(cell=10), loads(LEAF % shape).image(cell=10))


def test_a_path_can_be_hidden_and_is_never_erased_in_part():
    text = LEAF % "rectangle"
    shown, hidden = (edited(text, None, hidden=each)["view"] for each in ([], [0]))
    assert shown["tile_picture"] != hidden["tile_picture"]
    with pytest.raises(DesignError, match="is a path"):
        edited(text, protocol.Erase([(7.5, 5)]))
    with pytest.raises(DesignError, match="must stay"):
        edited(text, protocol.Resize(1))
