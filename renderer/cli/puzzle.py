"""bdpq puzzle"""

import os
import re
import sys
from collections.abc import Callable, Iterable

import click

from renderer.cli import common
from renderer.cli.program import NEGATIVE
from renderer.cli.progress import searching
from renderer.design.design import Design
from renderer.errors import DesignError, GaveUpError, NoLayoutError, located, option
from renderer.floor.lays import parse_grid
from renderer.matching import solver
from renderer.puzzles import boards, numbers
from renderer.puzzles.edges import parse_puzzle

_picture_option = common.output_option("Also draw the board, as .png, .jpg or .webp.")


def _report(
    lines: Iterable[str], data: object, output: str | None, draw: Callable[[], Design]
) -> None:
    """Print `data` as JSON if there is any, or else `lines`, unless the picture takes the pipe."""
    if output == "-" and data:
        raise DesignError("--json and -o - both need the pipe; give -o a file name")
    if data:
        common.print_json(data)
    elif output != "-":
        common.print_lines(lines)
    if output:  # last, so that a failure here does not lose the answer
        common.save(draw(), output)


@click.group("puzzle")
def command() -> None:
    """Match edges, slide number tiles, or multiply them.

    \b
    Example:
      bdpq puzzle edges pieces.txt --frame 0 -o board.png
    """


@command.command()
@click.argument("file", type=common.FILE, required=False)
@click.option("--size", metavar="CxR", help="The board, if FILE gives none.  [default: a square]")
@click.option("--frame", metavar="LABEL", help="The label that every outer edge must have.")
@click.option("--no-turns", is_flag=True, help="Lay each piece as it is written.")
@click.option(
    "--match",
    type=click.Choice(["same", "opposite"], case_sensitive=False),
    default="same",
    show_default=True,
    help="Labels fit when they are the same, or when they sum to 0.",
)
@click.option(
    "--time-limit", type=float, default=solver.TIME_LIMIT, show_default=True, metavar="SECONDS"
)
@click.option("--count", is_flag=True, help="Print only the number of distinct arrangements.")
@common.json_option
@_picture_option
def edges(
    file: str | None,
    size: str | None,
    frame: str | None,
    no_turns: bool,
    match: str,
    time_limit: float,
    count: bool,
    as_json: bool,
    output: str | None,
) -> None:
    """Lay square pieces so that touching edges agree.

    FILE has an optional W H line, then one piece a line: top, right, bottom, left.
    The exit status is 0 if solved, 1 if impossible and 3 if time ran out.

    \b
    Example:
      bdpq puzzle edges pieces.txt --frame 0 -o board.png
    """
    common.protect(output, file)
    if count:
        common.refuse_unused("does not go with --count, which lays no board", output=output)
    if not time_limit > 0:
        raise DesignError("--time-limit: give a number of seconds above 0")
    with option("size"):
        board = None if size is None else parse_grid(size)
    text, name = common.read_input(file, "a piece file as FILE")
    with located(name):
        pieces = parse_puzzle(text, board, frame, not no_turns, match == "opposite")
        if output:
            boards.check_drawable(pieces)
    try:
        with searching() as on_progress:
            found = (solver.count if count else solver.solve)(pieces, time_limit, on_progress)
    except (NoLayoutError, GaveUpError) as error:
        if as_json:
            status = "gave-up" if isinstance(error, GaveUpError) else "impossible"
            common.print_json({"status": status, "rows": [], "reason": str(error)})
        raise
    if isinstance(found, int):
        counted = {"status": "solved" if found else "impossible", "count": found}
        common.print_json(counted if as_json else found)
        sys.exit(0 if found else NEGATIVE)
    laid = ([found[x, y] for x in range(pieces.columns)] for y in range(pieces.rows))
    rows = [[{"piece": piece + 1, "turns": turns} for piece, turns in row] for row in laid]
    data = as_json and {"status": "solved", "rows": rows}
    _report(
        boards.edge_lines(pieces, found), data, output, lambda: boards.edge_design(pieces, found)
    )


@command.command()
@click.argument("board", type=common.FILE)
@click.argument("moves", metavar="MOVE...", nargs=-1, required=True)
@common.json_option
@_picture_option
def slide(board: str, moves: tuple[str, ...], as_json: bool, output: str | None) -> None:
    """Apply 2048 moves (left, right, up, down) to a board.

    BOARD is a file with a row of numbers to a line and 0 for empty, or the rows themselves
    with / between them.

    \b
    Example:
      bdpq puzzle slide "2 2 4 0 / 4 0 4 8" left up
    """
    if re.fullmatch(r"[^A-Za-z]*[ ,\n][^A-Za-z]*", board) and not os.access(board, os.F_OK):
        common.protect(output)
        text, name = board.replace("/", "\n"), "BOARD"
    else:
        common.protect(output, board)
        text, name = common.read_input(board, "a board")
    with located(name):
        start = numbers.parse_board(text)
    end, score = numbers.slide(start, " ".join(moves).replace(",", " ").split())
    lines = (" ".join(map(str, row)) for row in end)
    _report(
        lines, as_json and {"board": end, "score": score}, output, lambda: boards.slide_design(end)
    )


@command.command(context_settings={"ignore_unknown_options": True})  # so that -2 is a number
@click.argument("integers", metavar="N...", nargs=-1, required=True)
@common.json_option
@_picture_option
def products(integers: tuple[str, ...], as_json: bool, output: str | None) -> None:
    """For each integer, the product of all the others.

    \b
    Example:
      bdpq puzzle products 3 -2 5 -o products.png
    """
    common.protect(output)
    given = numbers.parse_integers(integers)
    found = numbers.products(given)
    if as_json and not output:
        common.print_json({"products": found})
    else:
        design = boards.products_design(given, found)
        _report(design.lines(), as_json and {"products": found}, output, lambda: design)
