"""Discs, rings and other shapes that follow no scheme. Each is the first of its family."""

import math
from collections.abc import Callable

from renderer.art.outline import Outline, arc, closed, polygon, rectangle, reverse
from renderer.art.squares import Squares

# Given a box's width and height and the weight of lines, the outline about the box's centre.
Draw = Callable[[float, float, float], Outline]

_SPOT = 11 / 32  # the radius of ● and ○, as a share of the cell


def quarter_disc(width: float, height: float, weight: float) -> Outline:
    corner = complex(width, height) / 2
    return (closed(corner, *arc(corner, (width, height), 2, 3)),)


def quarter_ring(width: float, height: float, weight: float) -> Outline:
    corner, radii = complex(width, height) / 2, (width, height)
    return (closed(*arc(corner, radii, 2, 3), *arc(corner, radii, 3, 2, -weight)),)


def half_disc(width: float, height: float, weight: float) -> Outline:
    return (closed(*arc(width / 2, (width / 2, height / 2), 1, 3)),)


def disc(width: float, height: float, weight: float) -> Outline:
    return (closed(*arc(0, (width * _SPOT, height * _SPOT), 0, 4)),)


def ring(width: float, height: float, weight: float) -> Outline:
    radii = (width * _SPOT, height * _SPOT)
    return closed(*arc(0, radii, 0, 4, weight / 2)), closed(*arc(0, radii, 4, 0, -weight / 2))


def diamond(width: float, height: float, weight: float) -> Outline:
    return (polygon([-0.5j * height, width / 2, 0.5j * height, -width / 2]),)


def hollow_diamond(width: float, height: float, weight: float) -> Outline:
    share = 1 - weight / (width * height / 2 / math.hypot(width, height))
    hole = diamond(width * share, height * share, weight) if share > 0 else ()
    return diamond(width, height, weight) + tuple(map(reverse, hole))


def _box(across: float, down: float) -> Outline:
    return (polygon(rectangle(-across, -down, across, down)),) if min(across, down) > 0 else ()


def square(width: float, height: float, weight: float) -> Outline:
    return _box(width * 5 / 16, height * 5 / 16)


def hollow_square(width: float, height: float, weight: float) -> Outline:
    hole = _box(width / 4 - weight / 2, height / 4 - weight / 2)
    return _box(width / 4 + weight / 2, height / 4 + weight / 2) + tuple(map(reverse, hole))


def hash_sign(width: float, height: float, weight: float) -> Outline:
    """Fonts slant this one, which spoils the symmetry that people type it for."""
    blank, posts, bar = " " * 16, "     ##  ##     ", "  ############  "
    half = [blank] * 2 + [posts] * 3 + [bar] * 2 + [posts]
    return Squares.of(*half, *half[::-1]).outline(width, height, weight)
