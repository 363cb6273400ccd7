"""Comparing floors of every shape and bond."""

import pytest
from samples import pattern

LAYS = {
    "oblong": {"tile_size": "30x15cm"},
    "herringbone": {"tile_size": "30x15cm", "bond": "herringbone"},
    "basket": {"tile_size": "30x15cm", "bond": "basket"},
    "hexagon": {"shape": "hexagon"},
    "slanted": {"angle": 20},
}


@pytest.mark.parametrize("extent", [{"grid": "2x2"}, {"room": "0.7m x 0.6m"}], ids=["grid", "room"])
@pytest.mark.parametrize("lay", LAYS.values(), ids=LAYS)
def test_a_changed_letter_is_found_where_the_text_has_it(lay, extent):
    def floor(letter):
        return pattern(f"    \n R{letter} \n ●◢ \n    ", symmetry="none", **lay, **extent)

    right = floor("k")
    assert right.compare().agrees
    differences = right.compare(floor("w").image()).differences
    lines = str(right).splitlines()
    named = [each for each in differences if each.found]
    assert {(each.expected, each.found) for each in named} == {("k", "w")}
    assert {lines[each.line - 1][each.column - 1] for each in named} == {"k"}
