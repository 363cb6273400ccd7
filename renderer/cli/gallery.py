"""bdpq gallery"""

import sys
from pathlib import Path

import click

from renderer.cli import common
from renderer.cli.program import BAD_INPUT, complain
from renderer.errors import plural
from renderer.gallery import DEFAULT_TITLE


@click.command("gallery")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option(
    "-o",
    "--output",
    "site",
    type=click.Path(path_type=Path),
    metavar="SITE",
    required=True,
    help="The folder to build the site in.",
)
@click.option("--title", default=DEFAULT_TITLE, show_default=True, help="The index's heading.")
@common.pigments_option
@click.option("--contact", metavar="ADDRESS", help="An email address or a web page, for orders.")
def command(
    folder: Path, site: Path, title: str, pigments: str | None, contact: str | None
) -> None:
    """Build a static site from a folder of designs.

    Every .toml design and .txt pattern in DIR and its subfolders gets a page.
    Run it again to update only what changed.

    \b
    Examples:
      bdpq gallery gallery -o site
      bdpq gallery gallery -o site --pigments ours.csv --contact orders@example.com
    """
    from renderer.gallery.build import build

    def show(done: int, total: int) -> None:
        if sys.stderr.isatty():
            click.echo(f"\rBuilding {done} of {total}", nl=done == total, err=True)

    report = build(folder, site, title, pigments, contact, on_every_core=True, on_progress=show)
    for warning in report.warnings:
        complain(f"warning: {warning}")
    for problem in report.problems:
        complain(str(problem))
    counts = f"{plural(report.built, 'design')} built, {report.unchanged:,} unchanged"
    if report.removed:
        counts += f", {report.removed:,} removed"
    if report.problems:
        counts += f", {len(report.problems):,} failed"
    click.echo(f"{counts}; open {click.format_filename(site / 'index.html')}", err=True)
    if report.problems:
        sys.exit(BAD_INPUT)
