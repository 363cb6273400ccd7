"""bdpq estimate"""

from collections.abc import Iterator, Sequence
from typing import Any, cast

import click

from renderer.cli import common
from renderer.cli.spreadsheet import name_field, print_csv
from renderer.design.options import Options
from renderer.errors import printable
from renderer.floor.order.estimate import Cut, Estimate

_CSV_COLUMNS = (
    "tile",
    "whole",
    "cut",
    "buy",
    "boxes",
    "cut_width_mm",
    "cut_height_mm",
    "used",
    "cost",
    "cut_shape",
)


@click.command("estimate")
@click.argument("source", type=common.FILE, required=False)
@common.order_options
@common.json_option
@click.option("--csv", "as_csv", is_flag=True, help="As CSV, a row for each tile and size of cut.")
@click.option("--pieces", is_flag=True, help="With --json, list every piece and its outline.")
@common.design_options
def command(
    source: str | None,
    as_json: bool,
    as_csv: bool,
    pieces: bool,
    **options: Any,
) -> None:
    """Count what to cut and what to buy.

    \b
    Example:
      bdpq estimate tile.txt --room 2.4mx1.8m --per-box 12
    """
    if as_json:
        common.refuse_unused("does not go with --json; give one of them", csv=as_csv)
    else:
        common.refuse_unused("applies only to JSON; add --json", pieces=pieces)
    order = common.take_order(options)
    result = common.read_design(source, cast(Options, options)).estimate(**order)
    if as_json:
        common.print_json(result.as_dict(pieces))
    elif as_csv:
        _print_csv(result)
    else:
        common.print_lines(f"{label:<8}{value}" for label, value in result.facts())
        for table in result.tables():
            common.print_lines(["", *_aligned(table)])
        materials = (f"{name:<10}{weight}, {why}" for name, weight, why in result.materials.rows())
        common.print_lines(["", *materials, *map(printable, result.notes)])


def _aligned(table: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for name, *values in table:
        yield "   ".join([printable(name).ljust(widths[0]), *map(str.rjust, values, widths[1:])])


def _print_csv(result: Estimate) -> None:
    """A tile's order stands on its first row alone, so that every column adds up."""
    heading = list(_CSV_COLUMNS)
    if not result.is_of_one_square:
        heading += ["tile_width_mm", "tile_height_mm", "tile_shape"]
    if result.pigments:
        heading.append("pigments")
    rows: list[Sequence[object]] = [heading]
    for record in _records(result):
        rows.append([record.get(column) for column in heading])
    print_csv(rows)


def _records(result: Estimate) -> Iterator[dict[str, object]]:
    every_cut = result.cuts
    for name, order in result.tiles.items():
        tile: dict[str, object] = {"tile": name_field(name)}
        for key, value in result.tile_size(name).items():
            tile[f"tile_{key}"] = value
        cuts = [_cut_record(cut) for cut in every_cut if cut.tile == name]
        first, *others = cuts or [dict[str, object](cut=0)]
        if shares := result.pigments.get(name):
            first["pigments"] = name_field("; ".join(f"{it.name} {it.percent}" for it in shares))
        yield tile | order._asdict() | first
        for cut in others:
            yield tile | cut


def _cut_record(cut: Cut) -> dict[str, object]:
    return {
        "cut": cut.pieces,
        "cut_width_mm": cut.width,
        "cut_height_mm": cut.height,
        "cut_shape": cut.shape,
    }
