"""Lengths as people type them, held as exact millimetres."""

import re
import unicodedata
from fractions import Fraction
from typing import NamedTuple

from renderer.errors import DesignError, quote

INCH = Fraction(254, 10)
UNITS = ("metric", "imperial")
FOOT = 12 * INCH
_IMPERIAL = (INCH, FOOT)

_UNITS = {
    r"mm|millimet(?:re|er)s?": Fraction(1),
    r"cm|centimet(?:re|er)s?": Fraction(10),
    r"m|met(?:re|er)s?": Fraction(1000),
    r"in|inch|inches|\"|″|”|''": INCH,
    r"ft|foot|feet|'|′|’": FOOT,
}
_NUMBER = r"(?:(?:[0-9]+[ -])?[0-9]+/[0-9]+|[0-9]*[.,]?[0-9]+)"
_TERM = rf"({_NUMBER}) ?([a-z]+|''|[\"″”'′’])\.?"


class Length(NamedTuple):
    mm: Fraction
    imperial: bool = False


def parse_length(typed: str | float) -> Length:
    text = _plain(typed)
    if text.startswith(("-", "−")):
        raise DesignError(f"{quote(typed)} is negative; a length is 0 or more")
    if re.fullmatch(_NUMBER, text):
        if _number(text, Fraction(1)) == 0:
            return Length(Fraction(0))
        raise DesignError(f"{quote(typed)} has no unit; add mm, cm, m, in or ft")
    match = re.fullmatch(rf"{_TERM}(?:[ -]?{_TERM})?", text)
    terms = [(match[i], _unit(match[i + 1])) for i in (1, 3) if match[i]] if match else []
    units = [unit for _, unit in terms]
    if not terms or (len(terms) == 2 and units not in ([FOOT, INCH], [1000, 10])):
        raise DesignError(f"{quote(typed)} is not a length; write it as 200mm, 2.4m or 7ft 6in")
    total = sum((_number(digits, unit) * unit for digits, unit in terms), Fraction(0))
    return Length(total, units[0] in _IMPERIAL)


def parse_rectangle(typed: str, least: int = 300) -> tuple[Length, Length]:
    """Width and height. In `2.4 x 1.8 m` the one unit serves both.

    A width of under `least` millimetres is unusual, so it is sooner taken for a missing unit.
    """
    sides = [_plain(side) for side in re.split(r"[x×*]|\bby\b", str(typed).lower())]
    if len(sides) != 2:
        raise DesignError(f"{quote(typed)} is not width x height; write it as 2.4m x 1.8m")
    last = re.fullmatch(_TERM, sides[1])
    if last and re.fullmatch(_NUMBER, sides[0]):
        _check_shared_unit(sides[0], sides[1], _unit(last[2]), least)
        sides[0] += last[2]
    return parse_length(sides[0]), parse_length(sides[1])


def _check_shared_unit(first: str, second: str, unit: Fraction, least: int) -> None:
    """In `3 x 240cm` the 3 is surely not centimetres: another unit makes a likelier shape."""
    number, height = _number(first, unit), parse_length(second).mm
    if not number or not height:
        return

    def slenderness(size: Fraction) -> float:
        ratio = float(number * size / height)
        return max(ratio, 1 / ratio)

    is_absurd = slenderness(unit) > (4 if number * unit < least else 10)
    units = [size for size in _UNITS.values() if (size in _IMPERIAL) == (unit in _IMPERIAL)]
    if is_absurd and any(slenderness(other) < slenderness(unit) for other in units):
        raise DesignError(
            f"{quote(first)} has no unit, and that of {quote(second)} is unlikely; add its own"
        )


def parse_size(typed: str | float) -> tuple[Length, Length]:
    """Return width and height, from a size as shops write it or from the one length of a square."""
    if re.search(r"[x×*]|\bby\b", str(typed).lower()):
        return parse_rectangle(str(typed), least=20)  # planks are as slender as 15 x 120 cm
    side = parse_length(typed)
    return side, side


def _plain(typed: str | float) -> str:
    if len(str(typed)) > 60:
        raise DesignError(f"{quote(typed)} is too long to be a length")
    spelt = re.sub("[¼-¾⅐-⅞]", lambda m: " " + unicodedata.normalize("NFKC", m[0]), str(typed))
    return " ".join(spelt.replace("⁄", "/").lower().split())


def _unit(word: str) -> Fraction:
    for spellings, size in _UNITS.items():
        if re.fullmatch(spellings, word):
            return size
    raise DesignError(f"unknown unit {quote(word)}; use mm, cm, m, in or ft")


def _number(digits: str, unit: Fraction) -> Fraction:
    # 1,200 m would be absurd, so only there is the comma surely a decimal one.
    if unit != 1000 and re.fullmatch(r"[1-9][0-9]{0,2},[0-9]{3}", digits):
        whole, decimal = digits.replace(",", ""), digits.replace(",", ".")
        raise DesignError(f"{quote(digits)} is ambiguous; write {whole} or {decimal}")
    try:
        return sum(map(Fraction, re.split("[ -]", digits.replace(",", "."))), Fraction(0))
    except ZeroDivisionError:
        raise DesignError(f"{quote(digits)} divides by zero; correct the fraction") from None


def within(mm: Fraction | float, bounds: tuple[float, float], what: str) -> Fraction:
    """`mm` as an exact number, if it is a sane size for `what`."""
    low, high = bounds
    if not isinstance(mm, Fraction | float | int) or isinstance(mm, bool):
        raise DesignError(f"{what} is a number of millimetres, not {quote(mm)}")
    if not low <= mm <= high:
        amount = f" of {float(mm):,g} mm" if -1e300 < mm < 1e300 else ""
        raise DesignError(
            f"{what}{amount} is outside the limit of {low} to {high:,} mm; "
            "check the number and its unit"
        )
    return Fraction(str(mm))  # by way of text, so that 0.1 is one tenth


def decimal(number: Fraction | float, places: int = 2) -> str:
    digits = f"{float(number):.{places}f}"
    return digits.rstrip("0").rstrip(".") if places else digits


def show_length(mm: Fraction | float, imperial: bool = False) -> str:
    """As a tape measure reads: millimetres, metres, or feet and inches to a thirty-second."""
    if not imperial:
        return f"{decimal(mm / 1000, 4)} m" if mm >= 1000 else f"{decimal(mm)} mm"
    inches = Fraction(round(Fraction(mm) / INCH * 32), 32)
    feet, inches = divmod(inches, 12) if inches >= 36 else (0, inches)
    whole, part = divmod(inches, 1)
    rest = " ".join(str(number) for number in (whole, part) if number)
    if not feet:
        return f"{rest or 0} in"
    if part and not whole:  # or 3 ft 1/4 in would be read as three and a quarter feet
        return f"{feet} ft 0 {rest} in"
    return f"{feet} ft {rest} in" if rest else f"{feet} ft"


def show_rectangle(
    width: Fraction | float, height: Fraction | float, imperial: bool = False
) -> str:
    return f"{show_length(width, imperial)} × {show_length(height, imperial)}"


def write_length(mm: Fraction, imperial: bool = False) -> str:
    """Exactly, for a file."""
    amount = mm / INCH if imperial else mm
    digits = decimal(amount, 9)
    return f"{digits if Fraction(digits) == amount else amount}{'in' if imperial else 'mm'}"


def to_the_tape(mm: float, imperial: bool) -> Fraction:
    """Round as finely as a tape reads across a room: to a millimetre, or a sixteenth of an inch."""
    step = INCH / 16 if imperial else Fraction(1)
    # Rounding twice gives one figure to equal lengths that fall on a half.
    return round(round(mm / step, 3)) * step


def show_taped(mm: float, imperial: bool) -> str:
    taped = to_the_tape(mm, imperial)
    return show_length(taped, True) if imperial else f"{taped} mm"


def show_measure(mm: float, imperial: bool) -> str:
    """As finely as a rule reads: to half a millimetre, or a thirty-second of an inch."""
    size = abs(mm)
    shown = show_length(size, True) if imperial else f"{decimal(round(size * 2) / 2)} mm"
    return f"−{shown}" if mm < 0 and shown.split()[0] != "0" else shown
