"""The files of a site, as bytes: the index, and each design's page."""

from dataclasses import replace
from functools import cache
from io import BytesIO
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import jinja2

from renderer.art.colors import PALETTES, show_color
from renderer.design.design import Design
from renderer.design.load import parse
from renderer.errors import DesignError, located
from renderer.files import decode
from renderer.gallery.ledger import Card
from renderer.gallery.previews import in_palette, shrunk
from renderer.gallery.sources import Source
from renderer.output.scale import Scale
from renderer.paint.font import BUNDLED, FONTS
from renderer.text.floor import Floor

_TEMPLATES = Path(__file__).with_name("templates")
_THUMBNAIL, _FLOOR, _CLOSE_UP = 640, 1280, 480
_TEXT_SIDE = 240


class Page(NamedTuple):
    card: Card
    files: dict[str, bytes]


class _Picture(NamedTuple):
    file: str
    size: tuple[int, int]


@cache
def _templates() -> jinja2.Environment:
    return jinja2.Environment(
        loader=jinja2.FileSystemLoader(_TEMPLATES),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )


def _html(template: str, **values: object) -> bytes:
    return _templates().get_template(template).render(values).encode(errors="replace")


def assets() -> dict[str, bytes]:
    files = {"site.css": _TEMPLATES / "site.css", "site.js": _TEMPLATES / "site.js"}
    files |= {"mono.ttf": BUNDLED, "FONT-LICENSE": FONTS / "LICENSE"}
    return {f"assets/{name}": path.read_bytes() for name, path in files.items()}


def index_page(title: str, cards: list[tuple[Source, Card]]) -> bytes:
    return _html(
        "index.html",
        root="",
        title=title,
        cards=sorted(cards, key=lambda pair: pair[1].title.casefold()),
        tags=sorted(
            {tag for _, card in cards for tag in card.tags}, key=lambda t: (t.casefold(), t)
        ),
        palettes=sorted({card.palette for _, card in cards}),
    )


def design_page(source: Source, data: bytes) -> Page:
    with located(str(source.path)):
        text = decode(data)
    design = parse(text, str(source.path), {"font": source.font})
    design.check_font()
    files: dict[str, bytes] = {}

    def picture(name: str, shown: Design, cell: int) -> _Picture:
        file = BytesIO()
        shown.write(file, cell=cell)
        files[f"{name}.png"] = file.getvalue()
        return _Picture(f"{name}.png", Scale(shown.plan, cell).size)

    thumbnail = picture("thumbnail", *shrunk(design, _THUMBNAIL))
    preview, cell = shrunk(design, _FLOOR)
    colourways = []
    for palette in dict.fromkeys([design.style.palette, *PALETTES]):
        recoloured = in_palette(preview, palette)
        swatches = list(map(show_color, recoloured.style.swatches(recoloured.plan.tiles)))
        colourways.append((palette, picture(palette, recoloured, cell), swatches[:5]))
    estimate = design.estimate()
    bare = replace(design.style, grout_mm=0)
    tiles = [
        (kind, picture(f"tile-{number}", Design(Floor([[kind]]), bare), _CLOSE_UP // kind.side + 1))
        for number, kind in enumerate(estimate.kinds, 1)
    ]
    downloads = _downloads(design, source.slug, files)
    lines = [line[:_TEXT_SIDE] for line in islice(preview.lines(), _TEXT_SIDE)]
    files["index.html"] = _html(
        "design.html",
        root="../../",
        title=design.title,
        design=design,
        source=source,
        source_text=text,
        colourways=colourways,
        is_corner=preview is not design,
        tiles=tiles,
        lines=lines,
        is_text_cut=(len(lines[0]), len(lines)) != design.floor.text_size(design.has_grout),
        estimate=estimate,
        downloads=downloads,
    )
    tags, palette = list(design.tags), design.style.palette
    card = Card(design.title, design.description, tags, palette, thumbnail.size)
    return Page(card, {f"designs/{source.slug}/{name}": content for name, content in files.items()})


def _downloads(design: Design, slug: str, files: dict[str, bytes]) -> list[tuple[str, str, str]]:
    """Label, file and remark. A floor past one format's limit still gets its page."""
    downloads = []
    for label, name, write in (
        ("PNG picture", f"{slug}.png", design.write),
        ("True-size PDF", f"{slug}.pdf", design.print),
    ):
        file = BytesIO()
        try:
            write(file)
        except DesignError as error:
            downloads.append((label, "", str(error)))
        else:
            files[name] = file.getvalue()
            downloads.append((label, name, f"{len(files[name]) // 1000 + 1:,} kB"))
    return downloads
