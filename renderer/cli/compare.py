"""bdpq compare"""

import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

import click

from renderer import limits
from renderer.cli import common
from renderer.cli.program import BAD_INPUT, NEGATIVE, complain
from renderer.cli.spreadsheet import path_field, print_csv
from renderer.design.design import Design
from renderer.design.load import is_design_file
from renderer.design.options import Options
from renderer.errors import DesignError, located, printable
from renderer.files import read_bytes
from renderer.signatures import is_drawing_name, is_picture_name

if TYPE_CHECKING:
    from renderer.compare.report import Comparison

_LEFT_BY_SYSTEMS = ("thumbs.db", "desktop.ini", "__macosx")


@click.command("compare")
@click.argument("source", type=common.FILE, required=False)
@click.argument("others", metavar="[OTHER]...", type=common.FILE, nargs=-1)
@common.output_option("Write the text and the picture side by side, differences outlined.")
@common.json_option
@click.option("--csv", "as_csv", is_flag=True, help="As CSV, a row for each OTHER.")
@common.size_options
@common.design_options
def command(
    source: str | None,
    others: tuple[str, ...],
    output: str | None,
    as_json: bool,
    as_csv: bool,
    cell: int | None,
    dpi: float | None,
    **options: Unpack[Options],
) -> None:
    """Check pictures or text floors against the design.

    Several OTHERs, or a folder of them, get a line each. Without one the floor is rendered and
    read back, as a check of the renderer. The exit status is 0 if all agree and 1 if not.

    \b
    Examples:
      bdpq compare tile.txt floor.png -o sheet.png
      bdpq compare tile.txt answers --csv
    """
    if as_json:
        common.refuse_unused("does not go with --json; give one of them", csv=as_csv)
    if not others:
        common.refuse_unused("lists the files that are compared; give some", csv=as_csv)
    if output == "-" or [source, *others].count("-") > 1:
        raise DesignError("only one thing can use each pipe; give a file name in place of -")
    is_batch = as_csv or len(others) > 1 or any(Path(other).is_dir() for other in others)
    if is_batch:
        common.refuse_unused("draws one comparison; give one file, and no --csv", output=output)
    common.protect(output, source, *others, options.get("font"))
    design = common.read_design(source, options)
    if source and len(others) == 1 and _is_swapped(source, others[0], design):
        raise DesignError("the pattern or design comes first, and the picture second", file=source)

    def compare(other: str | None) -> "Comparison":
        result = design.compare(sys.stdin.buffer if other == "-" else other, cell=cell, dpi=dpi)
        for warning in result.warnings:
            complain(f"warning: {other}: {warning}")
        return result

    if is_batch:
        sys.exit(_report_each(list(_files(others, source)), compare, as_json, as_csv))
    result = compare(others[0] if others else None)
    if output:
        from renderer.compare.sheet import draw_sheet

        sheet = draw_sheet(list(design.lines()), design.style.font, result)
        common.save_picture(sheet, output)
    if as_json:
        common.print_json(result.as_dict())
    else:
        common.print_lines([str(result)])
    if result.differences:
        sys.exit(NEGATIVE)


def _files(others: Sequence[str], source: str | None) -> Iterator[str]:
    """Yield each file that was named, and those in each folder but for the design itself."""
    own = Path(source).resolve() if source else None
    for other in others:
        folder = Path(other)
        if not folder.is_dir():
            yield other
            continue
        paths = [
            path
            for path in sorted(folder.rglob("*"))
            if path.is_file() and path.resolve() != own and not _is_hidden(path.relative_to(folder))
        ]
        if not paths:
            raise DesignError("holds no files to compare; give another folder", file=other)
        yield from map(str, paths)


def _is_hidden(path: Path) -> bool:
    return any(part.startswith(".") or part.lower() in _LEFT_BY_SYSTEMS for part in path.parts)


def _report_each(
    files: list[str], compare: Callable[[str], "Comparison"], as_json: bool, as_csv: bool
) -> int:
    """Report on every file, even after one that cannot be read, and return the exit status."""
    status = 0
    entries = []
    if as_csv:
        print_csv([("file", "agrees", "differences")])
    for file in files:
        try:
            result = compare(file)
        except DesignError as error:
            if error.file != file:  # the design or an option is at fault, and would be for all
                raise
            complain(error.worded(for_command=True))
            status = BAD_INPUT
            entry: dict[str, object] = {"error": error.cause}
            agrees, count, summary = False, None, "Not compared."
        else:
            status = max(status, 0 if result.agrees else NEGATIVE)
            entry = result.as_dict() if as_json else {}
            agrees, count, summary = result.agrees, len(result.differences), result.summary()
        if as_json:
            entries.append({"file": file, "agrees": agrees} | entry)
        elif as_csv:
            print_csv([(path_field(file), str(agrees).lower(), count)])
        else:
            common.print_lines([f"{printable(file)}: {summary}"])
    if as_json:
        common.print_json(entries)
    return status


def _is_swapped(source: str, other: str, design: Design) -> bool:
    """Tell whether a bitmap is followed by a design, or by a text far too short for its floor."""
    is_bitmap = is_picture_name(source) and not is_drawing_name(source)
    if not is_bitmap or is_picture_name(other) or not Path(other).is_file():
        return False
    with located(other):
        lines = read_bytes(other, limits.PICTURE_BYTES).count(b"\n")
    return is_design_file(other) or 2 * lines < sum(1 for _ in design.lines())
