"""A design's page on a site, and the files that go with it."""

import json
import math
import shlex
from collections.abc import Callable
from functools import cached_property, partial
from io import BytesIO
from pathlib import Path
from typing import BinaryIO, NamedTuple

from renderer.art.characters import composed
from renderer.art.colors import show_color
from renderer.art.pigments import Pigments, as_typed
from renderer.art.shades import names_of
from renderer.design.design import Design
from renderer.design.load import parse
from renderer.design.options import Options
from renderer.errors import DesignError, located
from renderer.files import decode, safe_name
from renderer.floor.order.estimate import Estimate
from renderer.floor.plan import Plan, one_tile
from renderer.gallery.excerpt import Excerpt
from renderer.gallery.index import Card
from renderer.gallery.ordering import tiles_to_a_square_metre
from renderer.gallery.previews import shrunk
from renderer.gallery.regions import Regions
from renderer.gallery.sources import Source
from renderer.gallery.templating import address_of, html_of, spellings_of
from renderer.output.raster.scale import Scale, choose_scale
from renderer.output.vector.svg import write_svg
from renderer.output.view.cutaway import is_quick_room

_THUMBNAIL = 640  # pixels
_FLOOR = 1400
_CUTAWAY = 1200
_MOST_CELLS_ON_SCREEN = 600_000  # that a browser redraws without a pause
_SMALL_FLOOR = 500  # pixels, of a floor that has more
_MOST_CELLS_TO_DOWNLOAD = 10_000_000
_MOST_PIECES_TO_DOWNLOAD = 20_000
_MOST_CANVAS_PIXELS = 16_000_000  # Safari on a phone makes no larger canvas
_MOST_CANVAS_SIDE = 16_000


class Shop(NamedTuple):
    """What a site's maker gives for every page."""

    pigments: Pigments | None = None
    contact: str = ""  # a link


class Page(NamedTuple):
    card: Card
    files: dict[str, bytes]


class _Download(NamedTuple):
    address: str  # empty if the floor is past this format's limit
    name: str
    remark: str


def design_page(source: Source, data: bytes, shop: Shop) -> Page:
    with located(str(source.path)):
        text = decode(data)
    options = Options(font=source.font, pigments=shop.pigments)
    design = parse(text, str(source.path), options, folder=source.folder)
    design.check_font()
    page = _DesignPage(source, design, shop)
    html = page.html(text)

    small, cell = shrunk(design, _THUMBNAIL)
    colors = design.style.swatches(design.plan.tiles, grout=False)
    card = Card(
        design.title,
        design.description,
        list(spellings_of(design.tags).values()),
        design.style.palette,
        Scale(small.plan, cell).size,
        sorted({word for color in colors for word in names_of(color)}),
        page.add("thumbnail.png", partial(small.write, cell=cell)),
        address_of("index.html", html),
        is_part=small is not design,
        warnings=list(design.warnings),
    )
    files = page.files | {"index.html": html}
    return Page(card, {f"designs/{source.slug}/{name}": content for name, content in files.items()})


class _DesignPage:
    """Its files are in the design's own colours. Its script makes any others."""

    def __init__(self, source: Source, design: Design, shop: Shop) -> None:
        self.files: dict[str, bytes] = {}
        self._source = source
        self._design = design
        self._shop = shop
        self._regions = Regions(design)
        self._excerpt = Excerpt(design.plan)
        self._prefix = safe_name(design.style.palette) or "own"
        self._stem = composed(source.path.stem)
        self._preview, self._cell = shrunk(design, _FLOOR)
        if _cells_in(self._preview.plan) > _MOST_CELLS_ON_SCREEN:
            self._preview, self._cell = shrunk(design, _FLOOR, _SMALL_FLOOR)
        self._is_whole = self._preview is design

    def add(self, name: str, write: Callable[[BinaryIO], object]) -> str:
        """Make a file, unless it is made already, and return its address."""
        if name not in self.files:
            file = BytesIO()
            write(file)
            self.files[name] = file.getvalue()
        return address_of(name, self.files[name])

    def html(self, source_text: str) -> bytes:
        design, style = self._design, self._design.style
        estimate = design.estimate()
        colorways = self._regions.colorways()
        script = f"const DESIGN = {json.dumps(self._script_data(estimate, colorways))};\n"
        has_bitmap = any(tile.bitmap for tile in design.plan.tiles)
        text_tiles = self._excerpt.tiles(style, None if has_bitmap else self._regions)
        cells = (cell for tile in text_tiles for row in tile.rows for cell in row)
        pairs = dict.fromkeys(cell.colors for cell in cells if cell.colors)
        return html_of(
            "design.html",
            root="../../",
            title=design.title,
            design=design,
            tags=spellings_of(design.tags),
            source=self._source,
            source_text=source_text,
            data=self.add("data.js", lambda file: file.write(script.encode())),
            pictures=self._pictures(),
            downloads=self._downloads(),
            command=self._command(),
            regions=self._regions.every,
            colorways={
                name: [show_color(style.rgb(as_typed(label))) for label in labels[:5]]
                for name, labels in colorways.items()
            },
            contact=self._shop.contact,
            has_file=bool(self._design_file),
            size=Scale(self._preview.plan, self._cell).size,
            is_part=not self._is_whole,
            excerpt=self._excerpt,
            text_tiles=text_tiles,
            color_pairs={pair: number for number, pair in enumerate(pairs)},
            estimate=estimate,
        )

    def _details(self) -> dict[str, tuple[Plan, str]]:
        """Return the plan and the title of the excerpt and of each tile, by their keys."""
        details = {"part": (self._excerpt.plan, f"Part of {self._design.title}")}
        for number, tile in enumerate(self._design.plan.tiles, 1):
            details[f"tile-{number}"] = (one_tile(tile), tile.name)
        return details

    def _pictures(self) -> dict[str, str]:
        design = self._design
        floor = partial(self._preview.write, cell=self._cell)
        pictures = {"floor": self.add(f"{self._prefix}.png", floor)}
        for key, (plan, title) in self._details().items():
            write = partial(write_svg, plan, design.style, title)
            pictures[key] = self.add(f"{self._prefix}-{key}.svg", write)
        if is_quick_room(design.plan):
            save = partial(design.view(width=_CUTAWAY).save, format="WEBP", quality=82, method=2)
            pictures["cutaway"] = self.add("cutaway.webp", save)
        return pictures

    def _downloads(self) -> dict[str, _Download]:
        design = self._design
        png = self._prefix if self._is_whole else f"{self._prefix}-whole"
        return {
            "png": self._download(png, "png", design.write),
            "svg": self._download(self._prefix, "svg", partial(design.write, format="svg")),
            "pdf": self._download(self._prefix, "pdf", design.print),
        }

    def _download(self, stem: str, suffix: str, write: Callable[[BinaryIO], None]) -> _Download:
        name, saved_as = f"{stem}.{suffix}", f"{self._stem}.{suffix}"
        try:
            address = self.add(name, write)
        except DesignError as error:
            return _Download("", saved_as, str(error))
        return _Download(address, saved_as, f"{len(self.files[name]) // 1000 + 1:,} kB")

    def _command(self) -> str:
        words = ["bdpq", "render", _not_an_option(self._source.name)]
        if self._shop.pigments and self._shop.pigments.file:
            words += ["--pigments", _not_an_option(self._shop.pigments.file.name)]
        if self._is_whole:
            words += ["--cell", str(self._cell)]
        return shlex.join([*words, "-o", _not_an_option(f"{self._stem}.png")])

    def _script_data(self, estimate: Estimate, colorways: dict[str, list[str]]) -> object:
        """Return what the page's scripts know as DESIGN. Its shape is in .ci/site.d.ts."""
        design, regions = self._design, self._regions
        plans = self._details() | {"floor": (self._preview.plan, self._preview.title)}
        size = Scale(self._preview.plan, self._cell).size
        if not self._is_whole and _can_be_recoloured(design.plan):
            plans["whole"] = (design.plan, design.title)
            size = choose_scale(design.plan).size
        per_metre = tiles_to_a_square_metre(design)
        return {
            "title": design.title,
            "stem": self._stem,
            "isPartOnly": not self._is_whole and "whole" not in plans,
            "pngSize": _fit_for_a_canvas(size),
            "drawings": {key: regions.drawing(plan, title) for key, (plan, title) in plans.items()},
            "file": self._design_file,
            "regions": [
                {"id": each.id, "name": each.name, "key": show_color(each.key)}
                for each in regions.every
            ],
            "paints": {show_color(key): paint for key, paint in regions.paints.items()},
            "pigments": [
                [name, color, as_typed(name)] for name, color in design.style.pigment_list.items()
            ],
            "colorways": list(colorways.items()),
            "inPigments": regions.in_pigments(),
            "waste": float(estimate.waste),
            "tiles": [
                {
                    "name": name,
                    "size": tile.shape.describe(design.plan.imperial),
                    "price": tile.price,
                    "buy": estimate.tiles[name].buy,
                    "perSquareMetre": per_metre.get(tile, 0),
                    "shares": regions.shares_on(tile),
                }
                for name, tile in estimate.kinds.items()
            ],
        }

    @cached_property
    def _design_file(self) -> str:
        """It is empty if the design is past what a file can hold."""
        try:
            return self._regions.design_file(self._source.folder or Path())
        except DesignError:
            return ""


def _cells_in(plan: Plan) -> int:
    return sum(math.prod(tile.grid) * count for tile, count in plan.piece_counts().items())


def _can_be_recoloured(plan: Plan) -> bool:
    is_few = plan.piece_counts().total() <= _MOST_PIECES_TO_DOWNLOAD
    return is_few and _cells_in(plan) <= _MOST_CELLS_TO_DOWNLOAD


def _fit_for_a_canvas(size: tuple[int, int]) -> tuple[int, int]:
    width, height = size
    share = min(1, math.sqrt(_MOST_CANVAS_PIXELS / (width * height)), _MOST_CANVAS_SIDE / max(size))
    return max(1, round(width * share)), max(1, round(height * share))


def _not_an_option(name: str) -> str:
    return f"./{name}" if name.startswith("-") else name
