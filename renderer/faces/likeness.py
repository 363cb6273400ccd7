"""The text that shows a tile: as it was typed or, where that would mislead, a likeness of it."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import chain
from typing import NamedTuple, TypeVar

from renderer.art.catalogue import glyph_of
from renderer.art.colors import RGB
from renderer.art.pose import Pose
from renderer.faces.coats import Coat, coats_of
from renderer.faces.samples import Samples, colors_at_samples, runs_of
from renderer.faces.shading import SIDE, main_colors, patches_of, tones_for
from renderer.faces.style import Style
from renderer.text.marks import Marks
from renderer.text.rules import RULES
from renderer.text.tile import Cell, Laid, Mitre, Tile

_T = TypeVar("_T")
_Rows = tuple[tuple[_T, ...], ...]
# Eight samples a cell catch a line of the default weight. Past this many cells they take too long.
_MOST_FINE_CELLS = 128 * 128


class Shown(NamedTuple):
    """One cell of text, in its two colours."""

    char: str
    ink: RGB
    paper: RGB


class _Chosen(NamedTuple):
    """A cell of a likeness, which is spelt once the tile's turn is known."""

    shown: Shown
    pose: Pose = Pose.UPRIGHT


def is_typed_cell_for_cell(tile: Tile) -> bool:
    """Tell whether all that a tile shows is characters that each keep to their own cell."""
    if tile.bitmap or any(layer.leaves_its_cells for layer in tile.stack):
        return False
    if not any(layer.stretch for layer in tile.stack):
        return True
    return all(map(_fills_one_cell, chain.from_iterable(tile.marks)))


def _fills_one_cell(marks: Marks) -> bool:
    return marks.width == marks.height == 1


@lru_cache(maxsize=64)
def shown_rows(laid: Laid, style: Style) -> tuple[str, ...]:
    """Return the text of a tile as it lies."""
    if is_typed_cell_for_cell(laid.tile):
        return laid.rows
    return tuple("".join(cell.char for cell in row) for row in shown_cells(laid, style))


def shown_cells(laid: Laid, style: Style) -> _Rows[Shown]:
    """Return the text of a tile as it lies, with its colours."""
    tile = laid.tile
    spell = RULES[tile.rules].spell
    turn = Pose.turn(laid.turns)
    ground = style.ground_rgb(tile)

    @cache
    def typed(cell: Cell) -> Shown:
        return Shown(
            spell(cell.char, cell.pose), style.ink_rgb(tile, cell.char, cell.layer), ground
        )

    @cache
    def turned(cell: _Chosen) -> Shown:
        return cell.shown._replace(char=spell(cell.shown.char, cell.pose.then(turn)))

    if is_typed_cell_for_cell(tile):
        return tuple(tuple(map(typed, row)) for row in laid.cells)
    likeness = _likeness(tile, style, laid.mitre)
    return tuple(tuple(map(turned, row)) for row in turn.arrange(likeness))


@lru_cache(maxsize=32)
def _likeness(tile: Tile, style: Style, mitre: Mitre) -> _Rows[_Chosen]:
    """Choose each cell's character, for a tile that is not turned."""
    columns, rows = tile.grid
    per_cell = 2 * SIDE if columns * rows <= _MOST_FINE_CELLS else SIDE
    samples = colors_at_samples(tile, style, per_cell)
    letters = _letters(tile, style, per_cell)
    cells = _by_cell(samples, per_cell)
    on_tile = (cells[y][x] for y in range(rows) for x in range(columns) if tile.holds(x, y))
    tones = tones_for(Counter(patches_of(colors, per_cell) for colors in on_tile))
    if mitre:
        cells = _by_cell(_mitred(samples, mitre, lambda color, _: color), per_cell)
        letters = _mitred(letters, mitre, _turned_letter)
    ground = style.ground_rgb(tile)

    @cache
    def shaded(colors: tuple[RGB, ...]) -> _Chosen:
        char = tones.character(patches_of(colors, per_cell))
        return _Chosen(Shown(char, *main_colors(colors, char)))

    def chosen(x: int, y: int) -> _Chosen:
        if not tile.holds(x, y):
            return _Chosen(Shown(" ", ground, ground))
        letter = letters[y][x]
        if not letter:
            return shaded(cells[y][x])
        ink = style.ink_rgb(tile, letter.char, letter.layer)
        behind = [color for color in cells[y][x] if color != ink] or [ink]
        _, paper = main_colors(behind, " ")
        return _Chosen(Shown(letter.char, ink, paper), letter.pose)

    return tuple(tuple(chosen(x, y) for x in range(len(row))) for y, row in enumerate(cells))


def _by_cell(samples: Samples, per_cell: int) -> list[list[tuple[RGB, ...]]]:
    """Gather each cell's samples, row by row."""
    lefts = range(0, len(samples[0]), per_cell)
    bands = (samples[top : top + per_cell] for top in range(0, len(samples), per_cell))
    return [
        [tuple(chain(*[row[left : left + per_cell] for row in band])) for left in lefts]
        for band in bands
    ]


def _mitred(
    rows: Sequence[Sequence[_T]], mitre: Mitre, turned: Callable[[_T, Pose], _T]
) -> _Rows[_T]:
    """Join two halves of the square at the end of a tile."""
    side = min(len(rows), len(rows[0]))
    square = [row[:side] for row in rows[:side]]
    upper, lower = (
        [[turned(entry, pose) for entry in row] for row in pose.arrange(square)]
        for pose in map(Pose.turn, mitre.turns)
    )
    return tuple((*lower[y][:y], *upper[y][y:]) for y in range(side))


def _turned_letter(letter: Cell | None, turn: Pose) -> Cell | None:
    return letter and letter._replace(pose=letter.pose.then(turn))


def _letters(tile: Tile, style: Style, per_cell: int) -> Sequence[Sequence[Cell | None]]:
    """Find the letters that each fill one cell, and that no higher layer hides."""
    columns, rows = tile.grid
    letters: list[list[Cell | None]] = [[None] * columns for _ in range(rows)]
    opaque = cache(lambda: [coat for coat in coats_of(tile, style) if coat.share == 1])
    for layer in range(len(tile.stack)):
        for marks in _letters_on_cells(tile, layer):
            above = [coat for coat in opaque() if coat.layer > layer]
            for left, top, _, _ in marks.areas(tile.grid):
                x, y = round(left), round(top)
                if not _is_hidden(x, y, above, per_cell):
                    letters[y][x] = Cell(marks.char, marks.pose, layer)
    return letters


def _letters_on_cells(tile: Tile, index: int) -> Iterator[Marks]:
    """Yield a layer's one-cell letters and the spun copies that fall on cells, the topmost last."""
    layer = tile.stack[index]
    is_square = tile.shape.is_square and tile.grid.columns == tile.grid.rows
    spin = layer.spin if layer.about == "centre" else 1
    for quarters in (3, 2, 1, 0):
        if quarters * spin % 4 or (quarters % 2 and not is_square):
            continue
        for marks in reversed(tile.marks[index]):
            if _fills_one_cell(marks) and not glyph_of(marks.char):
                yield marks.posed(Pose.turn(quarters))


def _is_hidden(x: int, y: int, coats: list[Coat], per_cell: int) -> bool:
    """Tell whether coats cover most of a cell."""
    columns = range(x * per_cell, (x + 1) * per_cell)
    covered = {
        (column, row)
        for runs in (runs_of(coat.figure, per_cell) for coat in coats)
        for row in range(y * per_cell, (y + 1) * per_cell)
        for run in runs.get(row, ())
        for column in range(max(run.start, columns.start), min(run.stop, columns.stop))
    }
    return 2 * len(covered) > per_cell**2
