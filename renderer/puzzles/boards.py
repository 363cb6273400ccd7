"""Puzzles' boards as floors, so that they are drawn like any other."""

import colorsys
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, partial

from renderer import limits
from renderer.art.characters import check_cell
from renderer.art.colors import parse_color, show_color
from renderer.design.design import Design
from renderer.errors import about, quote
from renderer.faces.style import Style
from renderer.matching.puzzle import Label, Place, Placed, Puzzle
from renderer.puzzles.numbers import Board
from renderer.text.floor import Floor
from renderer.text.layer import Layer
from renderer.text.tile import Tile

_DARK, _LIGHT, _EMPTY, _FRAME = "#26221f", "#fbf6e6", "#d8d1c0", "#4a4743"
_GLAZES = ["#e3b23c", "#1e4f8a", "#b5482a", "#2f8a76", "#f0dfb8", "#7d4a7a", "#8fb8d8", "#e08f6a"]
_GLAZES += ["#6f8a3a", "#d9a0b0", "#7a2f2a", "#243b4a"]


def _glaze(index: int) -> str:
    """Past the chosen colours, hues a golden angle apart stay distinct for longest."""
    if index < len(_GLAZES):
        return _GLAZES[index]
    shares = colorsys.hls_to_rgb(index * 0.381966 % 1, (0.36, 0.54, 0.72)[index % 3], 0.5)
    red, green, blue = (round(255 * share) for share in shares)
    return show_color((red, green, blue))


def _legible_on(ground: str) -> str:
    red, green, blue = parse_color(ground)
    return _DARK if 0.3 * red + 0.59 * green + 0.11 * blue > 140 else _LIGHT


def _labels_as_laid(puzzle: Puzzle, placed: Placed) -> list[Label]:
    edges = puzzle.pieces[placed.piece]
    return [edges[side - placed.turns] for side in range(4)]


def edge_lines(puzzle: Puzzle, layout: Mapping[Place, Placed]) -> Iterator[str]:
    """Each piece's labels round its number in the file."""
    width = max(len(str(label)) for label in puzzle.numbers)
    middle = len(f"#{len(puzzle.pieces)}") + 2
    inner = 2 * width + middle + 2
    rule = "+" + ("-" * inner + "+") * puzzle.columns
    yield rule
    for y in range(puzzle.rows):
        boxes = []
        for placed in (layout[x, y] for x in range(puzzle.columns)):
            top, right, bottom, left = map(str, _labels_as_laid(puzzle, placed))
            number = f"#{placed.piece + 1}".center(middle)
            boxes.append([top, left.ljust(width) + number + right.rjust(width), bottom])
        for parts in zip(*boxes, strict=True):
            yield "|" + "".join(part.center(inner) + "|" for part in parts)
        yield rule


def _lettering(puzzle: Puzzle) -> tuple[dict[Label, str], int]:
    """How each label is written, and the cells a side that a piece needs for them."""
    texts = {
        label: f"{label:+}" if puzzle.mate and isinstance(label, int) and label else str(label)
        for label in puzzle.numbers
    }
    return texts, max(map(len, texts.values())) + 4


def check_drawable(puzzle: Puzzle) -> None:
    texts, side = _lettering(puzzle)
    cells = len(puzzle.pieces) * side**2
    limits.check(cells, limits.DESIGN_CELLS, "cells to draw", "use shorter labels")
    for text in texts.values():
        with about(f"the label {quote(text)} cannot be drawn"):
            for char in text:
                check_cell(char)


def edge_design(puzzle: Puzzle, layout: Mapping[Place, Placed]) -> Design:
    """Labels that fit each other share a colour, so every good joint shows as one diamond."""
    colors: dict[Label, str] = {puzzle.frame: _FRAME}
    glazes = map(_glaze, range(len(puzzle.numbers)))
    for label in puzzle.numbers:
        if label not in colors:
            colors[label] = colors.get(puzzle.mate_of(label)) or next(glazes)
    texts, side = _lettering(puzzle)

    def tile(placed: Placed) -> Tile:
        labels = _labels_as_laid(puzzle, placed)
        return _four_triangles(
            [texts[n] for n in labels], [colors[n] for n in labels], side, str(placed.piece)
        )

    rows = [[tile(layout[x, y]) for x in range(puzzle.columns)] for y in range(puzzle.rows)]
    return Design(Floor(rows), Style(grout_mm=5, grout_color=_DARK), title="Edge matching")


def _four_triangles(texts: Sequence[str], colors: Sequence[str], side: int, name: str) -> Tile:
    """The top triangle is the ground. Each other covers whole cells that a later one will cut."""
    last = side - 1

    def nearest(x: int, y: int) -> list[int]:
        depths = (y, last - x, last - y, x)
        return [edge for edge in range(4) if depths[edge] == min(depths)]

    def triangle(edge: int, x: int, y: int) -> str:
        edges = nearest(x, y)
        if edge not in edges or len(edges) == 4:
            return " "
        return (
            "█"
            if edge == edges[0]
            else {(0, 1): "◢", (0, 3): "◣", (1, 2): "◣", (2, 3): "◤"}[edges[0], edges[1]]
        )

    def letter(ink: str, x: int, y: int) -> str:
        edge, *others = nearest(x, y)
        if len(others) == 3:
            return "█" if ink == _DARK else " "
        is_lettered = not others and {x, y} & {0, last} and _legible_on(colors[edge]) == ink
        return texts[edge].center(side)[y if edge % 2 else x] if is_lettered else " "

    def layer(ink: str, char: Callable[[int, int], str]) -> Layer:
        return Layer(["".join(char(x, y) for x in range(side)) for y in range(side)], ink=ink)

    layers = [layer(colors[edge], partial(triangle, edge)) for edge in (1, 2, 3)]
    layers += [layer(ink, partial(letter, ink)) for ink in (_DARK, _LIGHT)]
    return Tile(name=name, symmetry="none", ground=colors[0], layers=layers)


def _number_floor(rows: Sequence[Sequence[tuple[str, str]]]) -> Design:
    """From each tile's text and colour. Long numbers run on to further lines."""
    longest = max(len(text) for row in rows for text, _ in row)
    width = max(1, min(longest, max(12, math.isqrt(longest) + 1)))
    side = (width + 2) | 1  # odd, so that there is a middle line

    @cache
    def tile(text: str, color: str) -> Tile:
        lines = [text[at : at + width].center(side) for at in range(0, len(text), width)]
        return Tile.whole(
            [" " * side] * ((side - len(lines)) // 2) + lines,
            name=f"{text} {color}",
            ground=color,
            ink=_legible_on(color),
        )

    floor = Floor([[tile(*entry) for entry in row] for row in rows])
    return Design(floor, Style(grout_mm=8), title="Number tiles")


def slide_design(board: Board) -> Design:
    return _number_floor(
        [
            [(str(n), _glaze(max(n.bit_length() - 2, 0))) if n else ("", _EMPTY) for n in row]
            for row in board
        ]
    )


def products_design(numbers: Sequence[int], products: Sequence[int]) -> Design:
    rows = ((numbers, _GLAZES[4]), (products, _GLAZES[1]))
    return _number_floor([[(str(n), color) for n in row] for row, color in rows])
