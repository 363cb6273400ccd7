"""A design: a recipe, the floor that it lays, and everything that can be done with that."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from io import BytesIO
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO, Unpack

from renderer.design.colors import check_colors
from renderer.design.formats import Sizing, asked, check_sizing, format_named, format_of
from renderer.design.options import Options, changed, given
from renderer.design.recipe import Recipe
from renderer.design.warnings import unused_inks
from renderer.errors import DesignError, expect, expect_names, expect_path, named, option
from renderer.faces.style import Style
from renderer.files import StrPath, replacing
from renderer.floor.field import Field
from renderer.floor.laying import plan_of
from renderer.floor.layout import Layout
from renderer.floor.lays import parse_grid
from renderer.floor.plan import Plan
from renderer.text.floor import Floor
from renderer.text.tile import Tile, refuse_bitmaps

if TYPE_CHECKING:
    from PIL import Image

    from renderer.compare.report import Comparison
    from renderer.design.comparing import Other
    from renderer.design.viewing import Viewing
    from renderer.floor.order.estimate import Assumptions, Estimate
    from renderer.output.stencils.stencils import Stencils

DEFAULT_WASTE = 10
_NOTEBOOK_PIXELS = 1200


@dataclass(frozen=True, init=False, repr=False)
class Design:
    recipe: Recipe
    plan: Plan = field(compare=False)
    _matched: Floor | None = field(compare=False)

    def __init__(
        self,
        floor: Floor | Layout,
        style: Style | None = None,
        *,
        title: str = "Untitled",
        description: str = "",
        tags: Sequence[str] = (),
        spare_tiles: Sequence[Tile] = (),
    ) -> None:
        """From a Layout, or from a Floor that has every tile in its place."""
        if not isinstance(floor, Layout):
            expect(floor, Floor, "floor")
            floor = Layout(map=floor)
        style = Style() if style is None else style
        recipe = Recipe(floor, style, spare_tiles, title, description, tags)
        check_colors(recipe)
        self._lay(recipe)

    def _lay(self, recipe: Recipe, on_progress: Callable[[float], None] | None = None) -> None:
        tiles = Field(recipe.layout, recipe.matched_edges, on_progress)
        plan = plan_of(recipe.layout, recipe.style, tiles)
        vars(self).update(recipe=recipe, plan=plan, _matched=tiles.matched)

    @classmethod
    def of(
        cls,
        recipe: Recipe,
        options: Mapping[str, Any],
        on_progress: Callable[[float], None] | None = None,
        keys: Mapping[str, str] | None = None,
    ) -> "Design":
        """If it cannot be laid, an option is blamed, or else the name that `keys` has for it."""
        recipe, design = changed(recipe, options), object.__new__(cls)
        check_colors(recipe)
        try:
            design._lay(recipe, on_progress)
        except DesignError as error:
            if error.key == "grout" and "grout" not in options and "tile_size" in options:
                error.key = "tile_size"
            error.is_option = error.key in options
            if not error.is_option and keys is not None:
                error.key = keys.get(error.key or "")
            raise
        return design

    def replace(self, **options: Unpack[Options]) -> "Design":
        """The design with other values, laid again. Takes what `load` does."""
        return Design.of(self.recipe, given(options))

    @property
    def layout(self) -> Layout:
        return self.recipe.layout

    @property
    def style(self) -> Style:
        return self.recipe.style

    @property
    def tiles(self) -> dict[str, Tile]:
        return {tile.name: tile for tile in self.recipe.tiles}

    @property
    def title(self) -> str:
        return self.recipe.title

    @property
    def description(self) -> str:
        return self.recipe.description

    @property
    def tags(self) -> tuple[str, ...]:
        return tuple(self.recipe.tags)

    @property
    def floor(self) -> Floor:
        return self.plan.floor

    @property
    def warnings(self) -> tuple[str, ...]:
        return tuple(unused_inks(self.recipe))

    @property
    def has_grout(self) -> bool:
        return self.style.grout > 0

    def lines(self) -> Iterator[str]:
        """The text, in which a tile that is not typed cell for cell is shown by a likeness."""
        from renderer.faces.likeness import shown_rows

        return self.floor.lines(self.has_grout, lambda laid: shown_rows(laid, self.style))

    def __str__(self) -> str:
        return "\n".join(self.lines())

    def __repr__(self) -> str:
        return "<Design {!r}, {}x{} tiles>".format(self.title, *self.floor.size)

    def dumps(self, folder: StrPath | None = None) -> str:
        """As a design file in `folder`, which must hold its bitmaps.

        By default that is the folder from which it was loaded, or else the current one. Its
        pigments are written out, unless their file is in a `folder` that is given.
        """
        from renderer.design.writing import write_recipe

        recipe, before = self.recipe, self.recipe.uncoloured
        if self._matched and before and before.edges != recipe.edges:
            recipe = self.pinned  # read back in its new colours, it would be matched differently
        return write_recipe(recipe, Path(folder or recipe.folder or "."), folder is not None)

    @property
    def pinned(self) -> Recipe:
        """Its recipe, with a map in place of a matched lay, so that no colour can move a tile."""
        if not self._matched:
            return self.recipe
        fixed = replace(self.layout, field=(), map=self._matched, lay="straight", stock={})
        return replace(self.recipe, layout=fixed)

    def estimate(
        self,
        waste: float | str = DEFAULT_WASTE,
        per_box: int | None = None,
        **assumptions: "Unpack[Assumptions]",
    ) -> "Estimate":
        """What to cut and buy, with `waste` percent to spare."""
        from renderer.design.pigments import pigments_of
        from renderer.floor.order.estimate import estimate

        order = estimate(self.plan, self.style, waste, per_box, **assumptions)
        if not self.style.pigments:
            return order
        self.check_font()
        made_of = {name: pigments_of(tile, self.style) for name, tile in order.kinds.items()}
        return replace(order, pigments=made_of)

    def image(self, **sizing: Unpack[Sizing]) -> "Image.Image":
        """The picture: RGB, or RGBA if the floor has holes."""
        from renderer.design.rasterizing import image_of

        sizing = asked(sizing)
        return image_of(self._plan_to_draw(sizing), self.style, sizing)

    def view(self, **viewing: "Unpack[Viewing]") -> "Image.Image":
        """The floor in a cutaway of its room, or in a `photo` that has `corners` and a `span`."""
        from renderer.design.viewing import Viewing, view_of

        expect_names("option", viewing, Viewing.__annotations__)
        self.check_font()
        return view_of(self.recipe, self.plan, viewing)

    def save(self, path: StrPath, **sizing: Unpack[Sizing]) -> None:
        """Write the format that the suffix names: .png, .jpg, .webp, .svg, .pdf, .txt or .toml."""
        expect_path(path, "path")
        suffix = format_of(path).suffixes[0]
        with replacing(path) as file:
            if suffix == ".toml" and not asked(sizing):
                file.write(self.dumps(Path(path).parent).encode())
            else:
                self.write(file, suffix[1:], **sizing)

    def write(self, file: BinaryIO, format: str = "png", **sizing: Unpack[Sizing]) -> None:
        chosen, sizing = format_named(format), asked(sizing)
        check_sizing(chosen, sizing)
        match chosen.name:
            case "PDF":
                self.print(file)
            case "TOML":
                file.write(self.dumps().encode())
            case "text":
                file.writelines(f"{line}\n".encode() for line in self.lines())
            case "SVG":
                from renderer.output.vector.svg import write_svg

                write_svg(self._plan_to_draw(sizing), self.style, self.title, file)
            case _:
                from renderer.design.rasterizing import write_picture

                write_picture(self._plan_to_draw(sizing), self.style, sizing, file, chosen.name)

    def _plan_to_draw(self, sizing: Sizing) -> Plan:
        """Return the whole floor, or one repeat of it."""
        self.check_font()
        seamless = sizing.get("seamless")
        if not seamless:
            return self.plan
        from renderer.floor.repeat import repeat_of

        with option("seamless"):
            size = None if seamless is True else parse_grid(seamless)
            return repeat_of(self.layout, self.style, self.recipe.matched_edges, size)

    def stencils(
        self, format: str = "svg", *, bridge: str = "2mm", paper: str = "A4", mat: str | None = None
    ) -> "Stencils":
        """A true-size sheet for each ink of each tile that is laid, as SVG, DXF or PDF.

        A sheet that is too large for a cutter's `mat`, such as "12in x 12in", comes in parts.
        """
        from renderer.output.pdf.paper import Paper
        from renderer.output.stencils.stencils import stencils_of
        from renderer.output.stencils.writers import Job

        refuse_bitmaps(self.plan.tiles, "stencils")
        self.check_font()
        job = Job(self.title, self.style, Paper.parse(paper, None, "10mm"))
        return stencils_of(self.plan.tiles, job, format, bridge, mat)

    def print(
        self,
        target: StrPath | BinaryIO,
        *,
        paper: str = "A4",
        margin: str | None = None,
        overlap: str = "10mm",
        poster: bool = False,
        scale: str | None = None,
        waste: float | str = DEFAULT_WASTE,
        per_box: int | None = None,
        templates: bool = False,
        **assumptions: "Unpack[Assumptions]",
    ) -> None:
        """Write a PDF: an overview, then each tile at true size or the floor as a poster."""
        from renderer.output.pdf.job import check_job, write_pdf
        from renderer.output.pdf.paper import Paper, parse_scale

        with option("scale"):
            if scale is not None and not poster:
                raise DesignError(f"applies only to a poster; add {named('poster')}")
            poster_scale = parse_scale("1:1" if scale is None else scale) if poster else None
        sheet = Paper.parse(paper, margin, overlap)
        check_job(self.plan, self.style, sheet, poster_scale, templates)
        self.check_font()
        with (
            replacing(target) if isinstance(target, str | PathLike) else nullcontext(target) as file
        ):
            write_pdf(
                file,
                self.estimate(waste, per_box, **assumptions),
                self.style,
                title=self.title,
                description=self.description,
                paper=sheet,
                poster_scale=poster_scale,
                templates=templates,
            )

    def compare(
        self, other: "Other" = None, *, cell: int | None = None, dpi: float | None = None
    ) -> "Comparison":
        """Hold a picture or a text floor against the design. Without one, check the renderer.

        `cell` or `dpi` is the one at which a picture was drawn before it was rescaled.
        """
        from renderer.design.comparing import compare

        def regrout(mm: float) -> Plan | None:
            try:
                return self.replace(grout=f"{mm}mm").plan
            except DesignError:
                return None

        return compare(self.plan, self.style, other, cell, dpi, regrout)

    def check_font(self) -> None:
        """Refuse a design that has a character its font cannot draw."""
        from renderer.design.fonts import check_font

        check_font(self.plan, self.style)

    def _repr_png_(self) -> bytes:
        from renderer.output.raster.scale import DEFAULT_CELL, largest_scale

        file = BytesIO()
        self.write(file, cell=largest_scale(self.plan, _NOTEBOOK_PIXELS, DEFAULT_CELL).cell)
        return file.getvalue()
