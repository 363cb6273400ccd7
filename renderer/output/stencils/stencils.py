"""A design's stencils, as files."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from renderer import limits
from renderer.art.colors import show_color
from renderer.errors import DesignError, choose, option
from renderer.faces.style import Style
from renderer.files import StrPath, safe_name
from renderer.ledger import Ledger, digest, taking_turns
from renderer.lengths import INCH, parse_length, within
from renderer.output.stencils.parts import MOVES, parse_mat
from renderer.output.stencils.preview import preview_of
from renderer.output.stencils.sheets import Sheet, check_size, sheets_of
from renderer.output.stencils.writers import WRITERS, Job
from renderer.text.tile import Tile

PREVIEW = "preview.png"
_LEDGER = ".bdpq-stencils.jsonl"


class Placing(NamedTuple):
    """Where a part of a sheet goes on its tile."""

    row: int  # from 1, at the top
    column: int
    move: str  # how to turn or flip it, in words


class Stencil(NamedTuple):
    file: str
    tile: str
    color: str
    bridges: int
    covered: float  # the share of its ink that lies under them
    too_fine: int  # openings
    number: int  # as it is cut in the margin
    area: float  # of one tile, that it paints in all its places
    area_unit: str  # "cm²" or "sq in"
    places: tuple[Placing, ...]  # none, for a whole sheet
    pigment: str | None = None  # that has its colour


@dataclass(frozen=True)
class Stencils:
    sheets: list[Stencil]
    files: dict[str, bytes] = field(repr=False)

    def save(self, folder: StrPath) -> None:
        """Takes the place of earlier stencils for the same tiles. No other file is touched."""
        if Path(folder).exists() and not Path(folder).is_dir():
            raise DesignError("is a file; give a folder", file=str(folder))
        groups = {PREVIEW: {PREVIEW: self.files[PREVIEW]}}
        for sheet in self.sheets:
            group = f"{_stem(sheet.tile)}-*{Path(sheet.file).suffix}"
            groups.setdefault(group, {})[sheet.file] = self.files[sheet.file]
        with taking_turns(Path(folder)):
            ledger = Ledger(Path(folder), _LEDGER, lambda name: "/" not in name)
            for group, files in groups.items():
                for name, content in files.items():
                    ledger.check_ours(group, name, content)
            for group, files in groups.items():
                ledger.publish(group, files, "written")
            ledger.compact()


def stencils_of(
    tiles: Sequence[Tile], job: Job, format: str, bridge: str, mat: str | None
) -> Stencils:
    with option("format"):
        format = choose("format", format, WRITERS)
    with option("bridge"):
        width = float(within(parse_length(bridge).mm, limits.BRIDGE_MM, "a bridge"))
    cuttable = None if mat is None else parse_mat(mat)
    check_size(tiles, job.style)
    sheets: dict[Tile, list[Sheet]] = {}
    for tile in tiles:
        first = 1 + sum(map(len, sheets.values()))
        if own := sheets_of(tile, job.style, width, cuttable, first):
            sheets[tile] = own
    if not sheets:
        raise DesignError("no ink shows, so there is nothing to cut; paint something first")
    reports = []
    files = {}
    for own in sheets.values():
        for sheet in own:
            report = _report(sheet, format, job.style)
            reports.append(report)
            files[report.file] = WRITERS[format](sheet, job)
    return Stencils(reports, files | {PREVIEW: preview_of(sheets, job.style)})


def _stem(tile: str) -> str:
    stem = safe_name(tile)
    if stem == tile:
        return stem
    return f"{stem or 'tile'}_{digest(tile.encode(errors='replace'))[:6]}"  # two may now be alike


def _report(sheet: Sheet, format: str, style: Style) -> Stencil:
    color = show_color(sheet.ink)
    name = f"{_stem(sheet.tile.name)}-{color[1:]}"
    places = []
    if not sheet.part.is_whole:
        name += f"-{sheet.number}"
        places = [Placing(at.row + 1, at.column + 1, MOVES[at.pose]) for at in sheet.part.places]
    unit, side = ("sq in", float(INCH)) if style.imperial else ("cm²", 10)
    return Stencil(
        file=f"{name}.{format}",
        tile=sheet.tile.name,
        color=color,
        bridges=sheet.bridges,
        covered=sheet.covered,
        too_fine=sheet.too_fine,
        number=sheet.number,
        area=sheet.area / side**2,
        area_unit=unit,
        places=tuple(places),
        pigment=style.pigment_list.of_color(sheet.ink),
    )
