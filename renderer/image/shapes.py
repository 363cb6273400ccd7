"""Characters drawn as geometry, because a font's do not meet in square cells.

Only the first character of each family is drawn; the rest are poses of its mask. Coordinates are
sixteenths of a cell from its centre, so straight edges fall on whole pixels at the default size.
"""

from collections.abc import Callable, Iterable
from functools import partial

from PIL import Image, ImageDraw

from renderer.text.drawing import (
    BLOCKS,
    DOUBLE,
    HALF_WIDTH,
    HEAVY,
    LIGHT,
    LINES,
    NONE,
    TINTS,
    Block,
    Lines,
)
from renderer.text.pose import Pose

INK, CLEAR = 255, 0
Point = tuple[float, float]


class Pen:
    """Draws on an oversampled mask that is `side` samples a cell, with `pad` more all round."""

    def __init__(self, side: int, pad: int) -> None:
        self.mask = Image.new("L", (side + 2 * pad,) * 2)
        self._draw = ImageDraw.Draw(self.mask)
        self._centre = side // 2 + pad
        self._unit = side / 16

    def _at(self, sixteenths: float) -> int:
        # Rounding the distance from the centre treats both sides alike.
        return self._centre + round(sixteenths * self._unit)

    def box(self, x0: float, y0: float, x1: float, y1: float, fill: int = INK) -> None:
        (left, right), (top, bottom) = sorted((x0, x1)), sorted((y0, y1))
        self.mask.paste(fill, (self._at(left), self._at(top), self._at(right), self._at(bottom)))

    def arm(self, side: int, half_width: int, past_centre: int, fill: int = INK) -> None:
        """A bar from the middle of one side to the centre and `past_centre` beyond."""
        turn = Pose.turn(side)
        self.box(*turn.move(-half_width, -8), *turn.move(half_width, past_centre), fill)

    def disc(self, x: float, y: float, radius: float, fill: int = INK) -> None:
        left, top, right, bottom = map(self._at, (x - radius, y - radius, x + radius, y + radius))
        self._draw.ellipse((left, top, right - 1, bottom - 1), fill)

    def ring(self, x: float, y: float, inner: float, outer: float) -> None:
        self.disc(x, y, outer)
        self.disc(x, y, inner, CLEAR)

    def polygon(self, points: Iterable[Point], fill: int = INK) -> None:
        # Pillow's coordinates name samples, not the lines between them.
        self._draw.polygon(
            [(self._at(x) - (x > 0), self._at(y) - (y > 0)) for x, y in points], fill
        )

    def diamond(self, radius: float, fill: int = INK) -> None:
        self.polygon([(0, -radius), (radius, 0), (0, radius), (-radius, 0)], fill)

    def diagonal(self, slope: int) -> None:
        """Corner to corner, with square caps that fill the notch at each joint."""
        reach = round(HALF_WIDTH[LIGHT] * 2**0.5 * self._unit)
        low, high = self._at(-8), self._at(8) - 1
        points = [
            (low - reach, low),
            (low, low - reach),
            (high + reach, high),
            (high, high + reach),
        ]
        self._draw.polygon([(x if slope > 0 else low + high - x, y) for x, y in points], INK)


def _lines(lines: Lines, pen: Pen) -> None:
    arms = lines.arms
    if lines.arc:
        x, y = (8 if arms[1] else -8), (8 if arms[2] else -8)
        pen.ring(x, y, 8 - HALF_WIDTH[LIGHT], 8 + HALF_WIDTH[LIGHT])
        return
    crossing = [(arms[side - 1], arms[side - 3]) for side in range(4)]
    widest = [HALF_WIDTH[max(pair)] for pair in crossing]
    hollow = HALF_WIDTH[HEAVY]
    doubles = [side for side in range(4) if arms[side] == DOUBLE]
    for side in doubles:
        pen.arm(side, HALF_WIDTH[DOUBLE], widest[side])
    for side in doubles:
        pen.arm(side, hollow, hollow if DOUBLE in crossing[side] else widest[side], CLEAR)
    for side in range(4):
        if arms[side] in (LIGHT, HEAVY):
            meets_rail = crossing[side] == (DOUBLE, DOUBLE) and arms[side - 2] == NONE
            pen.arm(side, HALF_WIDTH[arms[side]], -hollow if meets_rail else widest[side])
    for gap in range(lines.dashes + 1 if lines.dashes else 0):
        middle = 16 * gap / lines.dashes - 8
        if arms[1]:
            pen.box(middle - 1, -8, middle + 1, 8, CLEAR)
        else:
            pen.box(-8, middle - 1, 8, middle + 1, CLEAR)


def _block(block: Block, pen: Pen) -> None:
    for box in block.boxes:
        pen.box(*box)


def _tint(share: float, pen: Pen) -> None:
    pen.box(-8, -8, 8, 8, round(INK * share))


def _cross(pen: Pen) -> None:
    pen.diagonal(1)
    pen.diagonal(-1)


def _hash(pen: Pen) -> None:
    # Fonts slant this one, which spoils the symmetry that people type it for.
    for offset in (-3, 1):
        pen.box(offset, -6, offset + 2, 6)
        pen.box(-6, offset, 6, offset + 2)


def _hollow_diamond(pen: Pen) -> None:
    pen.diamond(8)
    pen.diamond(8 - 2 * 2**0.5, CLEAR)


def _hollow_square(pen: Pen) -> None:
    pen.box(-5, -5, 5, 5)
    pen.box(-3, -3, 3, 3, CLEAR)


SHAPES: dict[str, Callable[[Pen], None]] = {
    **{char: partial(_lines, lines) for char, lines in LINES.items()},
    **{char: partial(_block, block) for char, block in BLOCKS.items()},
    **{char: partial(_tint, share) for char, share in TINTS.items()},
    "/": lambda pen: pen.diagonal(-1),
    "╱": lambda pen: pen.diagonal(-1),
    "╳": _cross,
    "◤": lambda pen: pen.polygon([(-8, -8), (8, -8), (-8, 8)]),
    "▲": lambda pen: pen.polygon([(0, -8), (8, 8), (-8, 8)]),
    "◴": lambda pen: pen.disc(8, 8, 16),
    "◜": lambda pen: pen.ring(8, 8, 14, 16),
    "◖": lambda pen: pen.disc(8, 0, 8),
    "●": lambda pen: pen.disc(0, 0, 5.5),
    "○": lambda pen: pen.ring(0, 0, 4.5, 6.5),
    "◆": lambda pen: pen.diamond(8),
    "◇": _hollow_diamond,
    "■": lambda pen: pen.box(-5, -5, 5, 5),
    "□": _hollow_square,
    "#": _hash,
}
