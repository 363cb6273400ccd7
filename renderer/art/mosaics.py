"""Blocks, sextants, octants, braille and wedges, worked out from code points and names."""

import unicodedata
from itertools import pairwise
from typing import NamedTuple

from renderer.art.outline import Outline, arc, closed, cross, polygon, scaled
from renderer.art.pose import Pose
from renderer.art.squares import Squares

_QUADRANTS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"  # in the order of their bits
_BARS = ("▁▂▃▄▅▆▇", "▏▎▍▌▋▊▉", "▔🮂🮃▀🮄🮅🮆", "▕🮇🮈▐🮉🮊🮋")  # by quarter turns, then eighths
# Octants that Unicode places outside their run, by their bits.
_STRAY_OCTANTS = {1: 0x1CEA8, 2: 0x1CEAB, 64: 0x1CEA3, 128: 0x1CEA0, 20: 0x1FBE6, 40: 0x1FBE7}
_BRAILLE_BITS = ((0, 3), (1, 4), (2, 5), (6, 7))
_DOT_RADIUS = 0.11


def _from_bits(bits: int, rows: int) -> Squares:
    """Two squares a row, from the top left, lowest bit first."""
    return Squares.of(*([" #"[bits >> 2 * y + x & 1] for x in (0, 1)] for y in range(rows)))


def blocks() -> dict[str, Squares]:
    shapes = {char: _from_bits(bits, 2) for bits, char in enumerate(_QUADRANTS) if bits}
    for turns, bars in enumerate(_BARS):
        for eighths, char in enumerate(bars, 1):
            shapes[char] = Squares.of(*("#" * eighths).rjust(8)).posed(Pose.turn(turns))
    return shapes


def fine_blocks() -> dict[str, Squares]:
    """Sextants and octants run in the order of their bits, but skip what Unicode had already."""
    shapes = {chr(code): _from_bits(bits, 4) for bits, code in _STRAY_OCTANTS.items()}
    older = {*blocks().values(), *shapes.values()}
    for first, rows in ((0x1FB00, 3), (0x1CD00, 4)):
        every = (_from_bits(bits, rows) for bits in range(1, 4**rows))
        new = (shape for shape in every if shape not in older)
        shapes |= {chr(code): shape for code, shape in enumerate(new, first)}
    for step in range(6):
        bar = ("#" + " " * (6 - step)).rjust(8)
        shapes |= {chr(0x1FB70 + step): Squares.of(bar), chr(0x1FB76 + step): Squares.of(*bar)}
    corner = Squares.of(*["#       "] * 7, "########")
    shapes |= {char: corner.posed(Pose.turn(turns)) for turns, char in enumerate("🭼🭽🭾🭿")}
    chequer = Squares.of(*["# # ", " # #"] * 2)
    return shapes | {
        "🮀": Squares.of(*"#      #"),
        "🮕": chequer,
        "🮖": chequer.posed(Pose.FLIP_X),
        "\U0001fbe4": Squares.of(" ## ", "    "),
        "\U0001fbe5": Squares.of("    ", " ## "),
    }


class Dots(NamedTuple):
    rows: tuple[tuple[bool, ...], ...]

    def posed(self, pose: Pose) -> "Dots":
        return Dots(pose.arrange(self.rows))

    def outline(self, width: float, height: float, weight: float) -> Outline:
        dots = tuple(
            closed(*arc(complex(x / 2 - 1 / 4, y / 4 - 3 / 8), (_DOT_RADIUS, _DOT_RADIUS), 0, 4))
            for y, row in enumerate(self.rows)
            for x, is_raised in enumerate(row)
            if is_raised
        )
        return scaled(dots, width, height)


def braille() -> dict[str, Dots]:
    return {
        chr(0x2800 + bits): Dots(
            tuple(tuple(bool(bits >> bit & 1) for bit in row) for row in _BRAILLE_BITS)
        )
        for bits in range(256)
    }


class Facets(NamedTuple):
    """Polygons in a cell that runs from -3 to 3. Each is held as its edges, so that it compares."""

    polygons: frozenset[frozenset[tuple[complex, complex]]]

    @classmethod
    def of(cls, *rings: list[complex]) -> "Facets":
        edges = (frozenset((a, b) for a, b in polygon(ring)) for ring in rings)
        return cls(frozenset(edges))

    def _rings(self) -> list[list[complex]]:
        rings = []
        for following in map(dict, self.polygons):
            ring = [min(following, key=lambda point: (point.imag, point.real))]
            while len(ring) < len(following):
                ring.append(following[ring[-1]])
            rings.append(ring)
        return sorted(rings, key=str)

    def posed(self, pose: Pose) -> "Facets":
        return Facets.of(*(list(map(pose.place, ring)) for ring in self._rings()))

    def outline(self, width: float, height: float, weight: float) -> Outline:
        return scaled(tuple(map(polygon, self._rings())), width / 6, height / 6)


_TOP_LEFT, _TOP_RIGHT, _BOTTOM_RIGHT, _BOTTOM_LEFT = _CORNERS = (-3 - 3j, 3 - 3j, 3 + 3j, -3 + 3j)


def _turns(chars: str, shape: Facets) -> dict[str, Facets]:
    return {char: shape.posed(Pose.turn(turns)) for turns, char in enumerate(chars)}


def triangles() -> dict[str, Facets]:
    half = Facets.of([_TOP_LEFT, _TOP_RIGHT, _BOTTOM_LEFT])
    return _turns("◤◥◢◣", half) | _turns("▲▶▼◀", Facets.of([-3j, _BOTTOM_RIGHT, _BOTTOM_LEFT]))


def wedges() -> dict[str, Facets]:
    left, right = [_BOTTOM_LEFT, _TOP_LEFT, 0j], [_TOP_RIGHT, _BOTTOM_RIGHT, 0j]
    return {
        **{char: _wedge(unicodedata.name(char)) for char in map(chr, range(0x1FB3C, 0x1FB68))},
        **_turns("🭨🭩🭪🭫", Facets.of([*_CORNERS, 0j])),
        **_turns("🭬🭭🭮🭯", Facets.of(left)),
        **_turns("🮛🮚", Facets.of(left, right)),
    }


def _wedge(name: str) -> Facets:
    """From a name such as LOWER LEFT BLOCK DIAGONAL UPPER LEFT TO LOWER CENTRE."""

    def point(words: str) -> complex:
        x = {"LEFT": -3, "CENTRE": 0, "RIGHT": 3}[words.split()[-1]]
        return complex(x, (1 if "MIDDLE" in words else 3) * (-1 if "UPPER" in words else 1))

    inside, start, end = map(point, name.replace(" BLOCK DIAGONAL ", " TO ").split(" TO "))

    def depth(corner: complex) -> float:
        return cross(end - start, corner - start) * cross(end - start, inside - start)

    ring = []
    for corner, following in pairwise([*_CORNERS, _TOP_LEFT]):
        if depth(corner) >= 0:
            ring.append(corner)
        if depth(corner) * depth(following) < 0:
            ring.append(start if cross(following - corner, start - corner) == 0 else end)
    return Facets.of(ring)
