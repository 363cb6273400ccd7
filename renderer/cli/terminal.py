"""The floor in as many colours as the terminal has."""

import math
import os
import sys
from collections.abc import Iterator
from functools import cache
from itertools import groupby, product

import click

from renderer.art.colors import RGB
from renderer.design.design import Design
from renderer.faces.likeness import shown_cells
from renderer.text.tile import Laid

# As xterm shows them.
_EIGHT: dict[int | str, RGB] = {
    "black": (0, 0, 0),
    "red": (205, 0, 0),
    "green": (0, 205, 0),
    "yellow": (205, 205, 0),
    "blue": (0, 0, 238),
    "magenta": (205, 0, 205),
    "cyan": (0, 205, 205),
    "white": (229, 229, 229),
}
_CUBE_LEVELS = (0, 95, 135, 175, 215, 255)
# From Windows's console API: STD_OUTPUT_HANDLE, and ENABLE_PROCESSED_OUTPUT with
# ENABLE_VIRTUAL_TERMINAL_PROCESSING.
_STANDARD_OUTPUT = -11
_ESCAPE_CODES = 0x1 | 0x4


def lines(design: Design) -> Iterator[str]:
    term = os.environ.get("TERM", "")
    if not sys.stdout.isatty() or os.environ.get("NO_COLOR") or _is_monochrome(term):
        return design.lines()
    if sys.platform == "win32" and not _turn_on_escape_codes():
        return design.lines()
    style, offered = design.style, _offered_colors(term)

    @cache
    def codes(ink: RGB, ground: RGB) -> str:
        if not offered:
            return click.style("", fg=ink, bg=ground, reset=False)
        behind = min(offered, key=lambda code: math.dist(offered[code], ground))
        visible = [code for code in offered if (code == behind) == (ink == ground)]
        front = min(visible, key=lambda code: math.dist(offered[code], ink))
        return click.style("", fg=front, bg=behind, reset=False)

    def painted(text: str, ink: RGB, ground: RGB) -> str:
        return codes(ink, ground) + click.style(text)

    def write_tile(laid: Laid) -> list[str]:
        return [
            "".join(
                painted("".join(cell.char for cell in run), ink, paper)
                for (ink, paper), run in groupby(row, lambda cell: (cell.ink, cell.paper))
            )
            for row in shown_cells(laid, style)
        ]

    def write_grout(text: str) -> str:
        return painted(text, style.rgb("grout"), style.rgb("ground"))

    return design.floor.lines(design.has_grout, write_tile, write_grout)


def _turn_on_escape_codes() -> bool:
    """The classic Windows console prints them until it is asked not to. An old one refuses."""
    import ctypes

    kernel = ctypes.windll.kernel32  # type: ignore[attr-defined, unused-ignore]
    kernel.GetStdHandle.restype = ctypes.c_void_p
    console = ctypes.c_void_p(kernel.GetStdHandle(_STANDARD_OUTPUT))
    mode = ctypes.c_ulong()
    if not kernel.GetConsoleMode(console, ctypes.byref(mode)):
        return False
    return bool(kernel.SetConsoleMode(console, mode.value | _ESCAPE_CODES))


def _is_monochrome(term: str) -> bool:
    return term.startswith(("dumb", "vt1", "vt2", "vt5")) or term.endswith(("-m", "-mono"))


def _offered_colors(term: str) -> dict[int | str, RGB]:
    """Each colour that the terminal has, by its code; nothing, if it takes any colour."""
    takes_any = os.environ.get("COLORTERM", "").lower() in ("truecolor", "24bit")
    if takes_any or not term or term.endswith("-direct"):  # Windows sets no TERM
        return {}
    if "256" not in term:
        return _EIGHT
    cube = product(_CUBE_LEVELS, _CUBE_LEVELS, _CUBE_LEVELS)
    greys = ((level, level, level) for level in range(8, 239, 10))
    return dict(enumerate([*cube, *greys], 16))
