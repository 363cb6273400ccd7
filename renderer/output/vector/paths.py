"""Paths to be filled, and their numbers as SVG and PDF both spell them."""

from dataclasses import dataclass, field
from typing import NamedTuple

from renderer.art.colors import RGB
from renderer.faces.figures import Part


@dataclass(eq=False)
class Path:
    joined: list[Part] = field(default_factory=list)  # to be filled as one
    repeated: list[Part] = field(default_factory=list)  # which touch nothing


class Fill(NamedTuple):
    color: RGB
    opacity: float
    path: Path


def rounded(point: complex) -> complex:
    """Round to the places that are written, so that points that should coincide compare equal."""
    return complex(round(point.real, 5), round(point.imag, 5))


def number(value: float, places: int = 5) -> str:
    """Spell a number briefly, and with no exponent, which PDF lacks."""
    return f"{value:z.{places}f}".rstrip("0").rstrip(".")


def coordinates(point: complex) -> str:
    return f"{number(point.real)} {number(point.imag)}"
