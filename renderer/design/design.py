"""A floor with a style: the thing that is shown, saved and costed."""

from collections.abc import Iterator, Mapping
from contextlib import nullcontext
from dataclasses import KW_ONLY, dataclass, field
from fractions import Fraction
from functools import cached_property
from io import BytesIO
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from renderer.errors import DesignError, choose, expect, located
from renderer.files import StrPath, replacing
from renderer.plan.estimate import DEFAULT_WASTE, Estimate, estimate
from renderer.plan.geometry import (
    DEFAULT_CELL,
    Plan,
    Room,
    choose_cell,
    in_pixels,
    largest_cell,
    plan_floor,
    true_dpi,
)
from renderer.plan.paper import DEFAULT_MARGIN, DEFAULT_OVERLAP, DEFAULT_PAPER, Paper, parse_scale
from renderer.plan.style import Style
from renderer.text.characters import describe
from renderer.text.floor import Floor

if TYPE_CHECKING:
    from PIL import Image

    from renderer.image.raster import Raster

_NOTEBOOK_PIXELS = 1200


@dataclass(frozen=True)
class Design:
    floor: Floor
    style: Style = field(default_factory=Style)
    _: KW_ONLY
    title: str = "Untitled"
    description: str = ""
    tags: tuple[str, ...] = ()
    room: Room | None = None
    # Where each character was typed, for the message if the font turns out to lack it.
    typed_at: Mapping[str, str] = field(default_factory=dict, compare=False, repr=False)
    warnings: tuple[str, ...] = field(default=(), compare=False, repr=False)

    def __post_init__(self) -> None:
        expect(self.floor, Floor, "a design's floor")
        expect(self.style, Style, "a design's style")
        expect(self.title, str, "a design's title")
        if self.room is not None:
            expect(self.room, Room, "a design's room")

    @cached_property
    def plan(self) -> Plan[Fraction]:
        return plan_floor(self.floor, self.style, self.room)

    @property
    def has_grout(self) -> bool:
        return self.style.grout > 0

    def lines(self) -> Iterator[str]:
        return self.floor.lines(self.has_grout)

    def __str__(self) -> str:
        return "\n".join(self.lines())

    def estimate(self, waste: float | str = DEFAULT_WASTE, per_box: int | None = None) -> Estimate:
        """What to cut and buy, with `waste` percent to spare."""
        return estimate(self.plan, waste, per_box, self.style.imperial)

    def image(self, *, cell: int | None = None, dpi: float | None = None) -> "Image.Image":
        """The picture: RGB, or RGBA if the floor has holes."""
        return self._raster(cell, dpi).image()

    def save(self, path: StrPath, *, cell: int | None = None, dpi: float | None = None) -> None:
        """Write the format that the suffix names: .png, .jpg, .webp or .pdf."""
        from renderer.image.formats import format_of

        if Path(path).suffix.lower() == ".pdf":
            if cell is not None or dpi is not None:
                raise DesignError("cell and dpi do not apply to a PDF, which prints at true size")
            self.print(path)
            return
        format_name = format_of(path)
        with replacing(path) as file:
            self.write(file, format_name, cell=cell, dpi=dpi)

    def write(
        self,
        file: BinaryIO,
        format_name: str = "PNG",
        *,
        cell: int | None = None,
        dpi: float | None = None,
    ) -> None:
        from renderer.image.formats import write_floor

        format_name = choose("format", format_name, ("PNG", "JPEG", "WEBP"))
        raster = self._raster(cell, dpi)
        write_floor(raster, file, format_name, true_dpi(self.plan, raster.plan))

    def print(
        self,
        target: StrPath | BinaryIO,
        *,
        paper: str = DEFAULT_PAPER,
        margin: str = DEFAULT_MARGIN,
        overlap: str = DEFAULT_OVERLAP,
        poster: bool = False,
        scale: str | None = None,
        waste: float | str = DEFAULT_WASTE,
        per_box: int | None = None,
    ) -> None:
        """Write a PDF: an overview, then each tile at true size or the floor as a poster."""
        from renderer.printing.job import write_pdf

        if scale is not None and not poster:
            raise DesignError("a scale applies only to a poster; tiles always print at 1:1")
        self.check_font()
        with (
            replacing(target) if isinstance(target, str | PathLike) else nullcontext(target) as file
        ):
            write_pdf(
                file,
                self.estimate(waste, per_box),
                self.style,
                title=self.title,
                description=self.description,
                is_room=self.room is not None,
                paper=Paper.parse(paper, margin, overlap),
                poster_scale=parse_scale("1:1" if scale is None else scale) if poster else None,
            )

    def check_font(self) -> None:
        """Refuse a design that has a character its font cannot draw."""
        from renderer.image.font import load_font
        from renderer.image.glyphs import can_draw

        font = load_font(self.style.font)
        typed = {
            (cell.char, tile.rules): cell for tile in self.floor.tiles for cell in tile.spelling
        }
        for (char, rules), cell in typed.items():
            if not can_draw(font, rules.look(char, cell.pose)):
                with located(self.typed_at.get(char, "")):
                    raise DesignError(
                        f"{font.name} lacks {describe(char)}; use another character or font"
                    )

    def _raster(self, cell: int | None, dpi: float | None) -> "Raster":
        from renderer.image.raster import Raster

        self.check_font()
        return Raster(in_pixels(self.plan, choose_cell(self.plan, cell, dpi)), self.style)

    def _repr_png_(self) -> bytes:
        file = BytesIO()
        self.write(file, cell=largest_cell(self.plan, _NOTEBOOK_PIXELS, DEFAULT_CELL))
        return file.getvalue()
