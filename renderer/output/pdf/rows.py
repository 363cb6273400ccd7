"""Rows of text and pictures that run down a page, and on to the next."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from renderer.art.colors import RGB
from renderer.output.pdf.document import BLACK, Document
from renderer.output.pdf.paper import BAND, Paper
from renderer.output.pdf.sheets import draw_label


class Row(NamedTuple):
    height: float
    draw: Callable[[float], None]  # given the y of its top


class Column(NamedTuple):
    left: float
    width: float
    align: float = 0  # 0 for the left, 1 for the right


def page_height(paper: Paper) -> float:
    """Return the height that rows can take below a heading."""
    return float(paper.height - 2 * paper.head) - BAND


def draw_rows(
    document: Document,
    paper: Paper,
    rows: Iterable[Row],
    heading: tuple[str, str] | None = None,
) -> None:
    """Each row is drawn before the next is asked for. Every page has the heading and its note."""
    top = float(paper.head) + (BAND if heading else 0)
    bottom = float(paper.height - paper.head)
    waiting = iter(rows)
    row = next(waiting, None)
    while row:
        with document.page(paper):
            if heading:
                draw_label(document, paper, *heading)
            y = top
            while row and (y == top or y + row.height <= bottom + 0.01):
                row.draw(y)
                y += row.height
                row = next(waiting, None)


def draw_cells(
    document: Document,
    columns: Sequence[Column],
    cells: Sequence[str],
    y: float,
    size: float,
    color: RGB = BLACK,
) -> None:
    """One line of a table, which hangs from `y`."""
    for column, cell in zip(columns, cells, strict=False):
        x = column.left + column.align * column.width
        document.text(x, y + size, cell, size, color, column.align, column.width - size / 2)
