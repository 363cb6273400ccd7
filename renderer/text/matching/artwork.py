"""Laying tiles so that what is drawn on them continues across every joint."""

from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from itertools import groupby
from typing import Any, NamedTuple

from renderer.text.drawing import BLOCKS, DOUBLE, HALF_WIDTH, HEAVY, LINES, TINTS
from renderer.text.floor import Floor
from renderer.text.matching.puzzle import Puzzle
from renderer.text.matching.solver import Progress, solve
from renderer.text.tile import Tile

# The colour of a typed character on a tile; of the tile's ground, for a blank.
ColorOf = Callable[[Tile, str], Hashable]

_TOUCHING_THE_TOP = dict.fromkeys([*"◤◥▼◵◶⯋", *TINTS], range(-8, 8))
_TOUCHING_THE_TOP |= {"◟": range(-8, -6), "◞": range(6, 8)}
_CORNERS_OF_THE_TOP = {"\\": [0], "╲": [0], "/": [1], "╱": [1], "╳": [0, 1]}


class Edge(NamedTuple):
    """What one side of a tile shows, read clockwise, in shares of its length."""

    runs: tuple[tuple[Fraction, Hashable], ...]  # length and colour
    line_ends: frozenset[tuple[Fraction, Hashable]]  # where diagonals leave the tile


def _facing(edge: Any) -> Edge:
    return Edge(edge.runs[::-1], frozenset((1 - at, color) for at, color in edge.line_ends))


def _touches_top(char: str, sixteenth: int) -> bool:
    if char in LINES:
        arm, from_centre = LINES[char].arms[0], abs(sixteenth + 0.5)
        hollow = HALF_WIDTH[HEAVY] if arm == DOUBLE else 0
        return hollow < from_centre < HALF_WIDTH[arm]
    if char in BLOCKS:
        return any(top == -8 and x0 <= sixteenth < x1 for x0, top, x1, _ in BLOCKS[char].boxes)
    return sixteenth in _TOUCHING_THE_TOP.get(char, ())


def top_edge(tile: Tile, color_of: ColorOf) -> Edge:
    """Letters and dots keep clear of a cell's sides, so only lines and solids count."""
    ground, colors, line_ends = color_of(tile, " "), [], set()
    for x, cell in enumerate(tile.cells[0]):
        char, ink = tile.rules.spell(cell.char, cell.pose), color_of(tile, cell.char)
        shown = (ink, ground, char) if char in TINTS else ink
        colors += [shown if _touches_top(char, at) else ground for at in range(-8, 8)]
        line_ends |= {
            (Fraction(x + end, tile.side), ink) for end in _CORNERS_OF_THE_TOP.get(char, [])
        }
    runs = tuple((Fraction(len(list(run)), len(colors)), color) for color, run in groupby(colors))
    return Edge(runs, frozenset(line_ends))


def lay_matching(
    tiles: Sequence[Tile],
    stock: Sequence[int | None],
    size: tuple[int, int],
    color_of: ColorOf,
    *,
    seed: int = 0,
    is_hollow: bool = False,
    border_edge: Tile | None = None,
    on_progress: Progress | None = None,
) -> Floor:
    """The artwork also continues into `border_edge`, if any tile can meet it at all."""
    columns, rows = size
    turned = [[tile.turned(turns) for turns in range(4)] for tile in tiles]
    pieces = [tuple(top_edge(ways[-side], color_of) for side in range(4)) for ways in turned]
    frame = _facing(top_edge(border_edge.turned(2), color_of)) if border_edge else None
    puzzle = Puzzle(
        columns,
        rows,
        pieces,
        stock=[columns * rows if most is None else most for most in stock],
        frame=frame if any(frame in piece for piece in pieces) else None,
        mate=_facing,
        is_hollow=is_hollow,
    )
    laid = {
        place: turned[piece][turns]
        for place, (piece, turns) in solve(puzzle, on_progress=on_progress, seed=seed).items()
    }
    return Floor([[laid.get((x, y)) for x in range(columns)] for y in range(rows)])
