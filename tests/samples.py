"""Patterns, strategies and small helpers that several test files use."""

from pathlib import Path

from hypothesis import strategies as st
from PIL import ImageChops

from renderer import Design, Floor, Style
from renderer.design.load import parse

ROOT = Path(__file__).parent.parent
GALLERY = ROOT / "gallery"

FIRST = "3\n  /\n/b\nb\n"
FIRST_ROWS = ["  /", "/b ", "b  "]
ASCII = "".join(map(chr, range(32, 127)))
LINES = "".join(chr(code) for code in range(0x2500, 0x2580) if chr(code) not in "╱╲╳")
BLOCKS = "█▁▂▃▄▅▆▇▏▎▍▌▋▊▉▔🮂🮃▀🮄🮅🮆▕🮇🮈▐🮉🮊🮋▖▗▘▙▚▛▜▝▞▟"
DRAWN = LINES + BLOCKS + "╱╲╳◤◥◣◢▲▼◀▶◴◵◶◷◜◝◞◟◖◗●○◆◇■□░▒▓"

rules = st.sampled_from(["bdpq", "classic", "exact"])


def quadrants(alphabet=ASCII + DRAWN, largest=4):
    def square(side):
        return st.lists(
            st.text(alphabet, min_size=side, max_size=side), min_size=side, max_size=side
        )

    return st.integers(1, largest).flatmap(square)


def pattern(text=FIRST, **options):
    return parse(text, "tile.txt", options)


def sized(rows, **options):
    return pattern("\n".join([str(len(rows)), *rows, ""]), **options)


def design(text, **options):
    return parse(text, "design.toml", options)


def tile_picture(tile, cell, **style):
    return Design(Floor.repeat(tile, 1, 1), Style(grout_mm=0, **style)).image(cell=cell)


def unindexed(picture):
    if picture.mode != "P":
        return picture
    return picture.convert("RGBA" if picture.has_transparency_data else "RGB")


def same(first, second):
    first, second = map(unindexed, (first, second))
    return (first.mode, first.size, first.tobytes()) == (second.mode, second.size, second.tobytes())


def nearly_same(first, second):
    """A view is worked out in floating point, which processors round differently."""
    if (first.mode, first.size) != (second.mode, second.size):
        return False
    return max(ImageChops.difference(first, second).tobytes()) <= 2
