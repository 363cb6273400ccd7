import contextlib
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from renderer import DesignError
from renderer.lengths import parse_length, parse_rectangle, show_length


@pytest.mark.parametrize(
    ("mm", "spellings"),
    [
        ("200", ["200mm", "20 cm", "0.2m", ".2 M", "200\u00a0mm", "20 centimetres"]),
        ("2400", ["2,4m", "2,400 m", "2m 40cm"]),
        ("203.2", ["8in", '8"', "8 inches", "8 in.", "8”"]),
        ("3.175", ["1/8in", "⅛ in", "0.125in"]),
        ("38.1", ["1 1/2in", "1-1/2 in", "1½in"]),
        ("2286", ["7ft 6in", "7'6\"", "7′ 6″", "7'-6\"", "7.5 feet"]),
        ("0", ["0", 0, "0mm", "0.0"]),
    ],
)
def test_lengths(mm, spellings):
    assert {parse_length(typed).mm for typed in spellings} == {Fraction(mm)}


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("200", "has no unit"),
        (200, "has no unit"),
        ("-3mm", "is negative"),
        ("1,200mm", "is ambiguous"),
        ("1/0in", "divides by zero"),
        ("3 yards", "unknown unit"),
        ("7ft 6", "is not a length"),
        ("3mm 4mm", "is not a length"),
        ("", "is not a length"),
    ],
)
def test_what_is_not_a_length(typed, cause):
    with pytest.raises(DesignError, match=cause):
        parse_length(typed)


@pytest.mark.parametrize("typed", ["2.4mx1.8m", "2.4 x 1.8 m", "240cm × 1800mm", "2,4m by 1,8m"])
def test_rectangles(typed):
    assert [side.mm for side in parse_rectangle(typed)] == [2400, 1800]


@pytest.mark.parametrize("typed", ["3 x 240cm", "240 x 1.8m", "90 x 4m", "8 x 66in", "30 x 2400mm"])
def test_an_absurd_shared_unit_is_refused(typed):
    with pytest.raises(DesignError, match="has no unit"):
        parse_rectangle(typed)


@pytest.mark.parametrize(("typed", "mm"), [("1 x 12m", 1000), ("30 x 240cm", 300), ("9x1m", 9000)])
def test_a_long_hall_may_share_a_unit(typed, mm):
    assert parse_rectangle(typed)[0].mm == mm


@pytest.mark.parametrize(
    ("mm", "imperial", "shown"),
    [
        ("177.5", False, "177.5 mm"),
        ("2400", False, "2.4 m"),
        ("177.5", True, "7 in"),
        ("3.175", True, "1/8 in"),
        ("2298.7", True, "7 ft 6 1/2 in"),
        ("920.75", True, "3 ft 0 1/4 in"),
        ("0", True, "0 in"),
    ],
)
def test_showing(mm, imperial, shown):
    assert show_length(Fraction(mm), imperial) == shown


@settings(max_examples=400)
@given(st.text("0123/.,- mcinft'\"x½", max_size=12))
def test_the_parser_raises_only_design_errors(typed):
    with contextlib.suppress(DesignError):
        assert parse_length(typed).mm >= 0
    with contextlib.suppress(DesignError):
        assert len(parse_rectangle(typed)) == 2
