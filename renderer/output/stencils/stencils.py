"""A design's stencils, as files."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from renderer import limits
from renderer.art.colors import show_color
from renderer.errors import DesignError, choose, option
from renderer.files import StrPath, safe_name
from renderer.ledger import Ledger, digest, taking_turns
from renderer.lengths import parse_length, within
from renderer.output.stencils.preview import preview_of
from renderer.output.stencils.sheets import check_count, check_size, sheets_of
from renderer.output.stencils.writers import WRITERS, Job
from renderer.text.tile import Tile

PREVIEW = "preview.png"
_LEDGER = ".bdpq-stencils.jsonl"


class Stencil(NamedTuple):
    file: str
    tile: str
    color: str
    bridges: int
    covered: float  # the share of its ink that lies under them
    too_fine: int  # openings


@dataclass(frozen=True)
class Stencils:
    sheets: list[Stencil]
    files: dict[str, bytes] = field(repr=False)

    def save(self, folder: StrPath) -> None:
        """Takes the place of earlier stencils for the same tiles. No other file is touched."""
        if Path(folder).exists() and not Path(folder).is_dir():
            raise DesignError("is a file; give a folder", file=str(folder))
        groups = {PREVIEW: {PREVIEW: self.files[PREVIEW]}}
        for name in (sheet.file for sheet in self.sheets):
            group = name.rpartition("-")[0] + "-*" + Path(name).suffix
            groups.setdefault(group, {})[name] = self.files[name]
        with taking_turns(Path(folder)):
            ledger = Ledger(Path(folder), _LEDGER, lambda name: "/" not in name)
            for group, files in groups.items():
                for name, content in files.items():
                    ledger.check_ours(group, name, content)
            for group, files in groups.items():
                ledger.publish(group, files, "written")
            ledger.compact()


def stencils_of(tiles: Sequence[Tile], job: Job, format: str, bridge: str) -> Stencils:
    with option("format"):
        format = choose("format", format, WRITERS)
    with option("bridge"):
        width = float(within(parse_length(bridge).mm, limits.BRIDGE_MM, "a bridge"))
    check_size(tiles, job.style)
    sheets = {}
    for tile in tiles:
        if own := sheets_of(tile, job.style, width):
            sheets[tile] = own
            check_count(sum(map(len, sheets.values())))  # tints add colours
    if not sheets:
        raise DesignError("no ink shows, so there is nothing to cut; paint something first")
    reports, files = [], {}
    for tile, own in sheets.items():
        stem = safe_name(tile.name)
        if stem != tile.name:  # two names may now be alike
            stem = f"{stem or 'tile'}_{digest(tile.name.encode(errors='replace'))[:6]}"
        for sheet in own:
            color = show_color(sheet.ink)
            name = f"{stem}-{color[1:]}.{format}"
            files[name] = WRITERS[format](sheet, job)
            reports.append(
                Stencil(name, tile.name, color, sheet.bridges, sheet.covered, sheet.too_fine)
            )
    return Stencils(reports, files | {PREVIEW: preview_of(sheets, job.style)})
