"""The files of a site, as bytes: the index, and each design's page."""

import re
import shlex
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache, partial
from io import BytesIO
from pathlib import Path
from typing import BinaryIO, NamedTuple

import jinja2
import msgspec

from renderer.art.characters import composed
from renderer.art.colors import PALETTES, show_color
from renderer.art.shades import FAMILIES, names_of
from renderer.design.design import Design
from renderer.design.load import parse
from renderer.errors import DesignError, located
from renderer.faces.font import BUNDLED, FONTS
from renderer.files import decode
from renderer.floor.plan import one_tile
from renderer.gallery.excerpt import Excerpt
from renderer.gallery.previews import shrunk
from renderer.gallery.sources import Source
from renderer.ledger import digest
from renderer.output.raster.scale import Scale
from renderer.output.vector.svg import write_svg
from renderer.output.view.cutaway import is_quick_room

_TEMPLATES = Path(__file__).with_name("templates")
_THUMBNAIL = 640  # pixels
_FLOOR = 1400
_CUTAWAY = 1200


class Card(msgspec.Struct):
    """What the index shows of a design."""

    title: str
    description: str
    tags: list[str]
    palette: str
    size: tuple[int, int]
    colors: list[str] = []  # in words
    thumbnail: str = "thumbnail.png"
    page: str = "index.html"
    is_part: bool = False  # of the floor, in the thumbnail
    warnings: list[str] = []


class Page(NamedTuple):
    card: Card
    files: dict[str, bytes]


class _Download(NamedTuple):
    address: str  # empty if the floor is past this format's limit
    name: str
    remark: str


def _address(name: str, content: bytes) -> str:
    """It changes with the content, so that no browser shows an old copy."""
    return f"{name}?v={digest(content)[:10]}"


@cache
def assets() -> dict[str, bytes]:
    files = {name: _TEMPLATES / name for name in ("site.css", "fresh.js", "index.js", "design.js")}
    files |= {"mono.ttf": BUNDLED, "FONT-LICENSE": FONTS / "LICENSE"}
    return {f"assets/{name}": path.read_bytes() for name, path in files.items()}


@cache
def _templates() -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_TEMPLATES),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals["assets"] = {
        Path(name).name: _address(name, data) for name, data in assets().items()
    }
    templates.filters["tag_key"] = _tag_key
    return templates


def _html(template: str, **values: object) -> bytes:
    """Return a page that bears a mark of its content, by which it can tell that it is old."""

    def marked(mark: str) -> bytes:
        html = _templates().get_template(template).render(values, mark=mark)
        return html.encode(errors="replace")

    return marked(digest(marked(""))[:10])


def _tag_key(tag: str) -> str:
    """Return what all spellings of a tag share. The index's script folds an address likewise."""
    return " ".join(composed(tag).lower().split())


def _spellings(tags: Iterable[str]) -> dict[str, str]:
    """Return each tag once, by its key, as it is most often written."""
    spellings: dict[str, str] = {}
    for tag, _ in Counter(tags).most_common():
        spellings.setdefault(_tag_key(tag), tag)
    return spellings


def _naturally(text: str) -> list[tuple[int, str]]:
    """1, 2, 10."""
    parts = re.split("([0-9]+)", text.casefold())
    return [
        (len(part.lstrip("0")), part.lstrip("0")) if at % 2 else (0, part)
        for at, part in enumerate(parts)
    ]


def index_page(title: str, cards: list[tuple[Source, Card]]) -> bytes:
    colors = {word for _, card in cards for word in card.colors}
    tags = _spellings(tag for _, card in cards for tag in card.tags)
    return _html(
        "index.html",
        root="",
        title=title,
        cards=sorted(cards, key=lambda pair: _naturally(pair[1].title)),
        tags={key: tags[key] for key in sorted(tags, key=_naturally)},
        palettes={name: name for name in sorted(card.palette for _, card in cards)},
        families={name: color for name, color in FAMILIES.items() if name in colors},
        all_families=FAMILIES,
        color_words=sorted(colors | FAMILIES.keys()),
    )


class _PageFiles:
    def __init__(self, source: Source) -> None:
        self._source = source
        self.files: dict[str, bytes] = {}

    def add(self, name: str, write: Callable[[BinaryIO], None]) -> str:
        write(file := BytesIO())
        self.files[name] = file.getvalue()
        return _address(name, self.files[name])

    def _download(self, name: str, saved_as: str, write: Callable[[BinaryIO], None]) -> _Download:
        try:
            address = (
                _address(name, self.files[name]) if name in self.files else self.add(name, write)
            )
            return _Download(address, saved_as, f"{len(self.files[name]) // 1000 + 1:,} kB")
        except DesignError as error:
            return _Download("", saved_as, str(error))

    def cutaway(self, design: Design) -> str | None:
        """Return the address of the floor in its room, if it has one."""
        if not is_quick_room(design.plan):
            return None
        picture = design.view(width=_CUTAWAY)
        return self.add("cutaway.webp", partial(picture.save, format="WEBP", quality=82, method=2))

    def colourway(self, design: Design, palette: str, excerpt: Excerpt) -> dict[str, object]:
        """Make all that changes on the page with the palette."""
        is_own = palette == design.style.palette
        stem = composed(self._source.path.stem)
        saved = stem if is_own else f"{stem}-{palette}"
        design = design if is_own else design.replace(colorway=palette)
        preview, cell = shrunk(design, _FLOOR)
        pictures = {"floor": self.add(f"{palette}.png", partial(preview.write, cell=cell))}
        drawings = {"part": (excerpt.plan, f"Part of {design.title}")}
        for number, tile in enumerate(design.plan.tiles, 1):
            drawings[f"tile-{number}"] = (one_tile(tile), tile.name)
        for key, (plan, title) in drawings.items():
            write = partial(write_svg, plan, design.style, title)
            pictures[key] = self.add(f"{palette}-{key}.svg", write)
        is_whole = preview is design
        png = f"{palette}.png" if is_whole else f"{palette}-whole.png"
        downloads = {
            "png": self._download(png, f"{saved}.png", design.write),
            "svg": self._download(
                f"{palette}.svg", f"{saved}.svg", partial(design.write, format="svg")
            ),
            "pdf": self._download(f"{palette}.pdf", f"{saved}.pdf", design.print),
        }
        words = [
            "bdpq",
            "render",
            _not_an_option(self._source.name),
            *["--colorway", palette] * (not is_own),
        ]
        words += ["--cell", str(cell)] * is_whole + ["-o", _not_an_option(f"{saved}.png")]
        return {
            "pictures": pictures,
            "downloads": {key: download._asdict() for key, download in downloads.items()},
            "likenesses": excerpt.likenesses(design.style),
            "command": shlex.join(words),
            "swatches": list(map(show_color, design.style.swatches(design.plan.tiles)))[:5],
        }


def _not_an_option(name: str) -> str:
    return f"./{name}" if name.startswith("-") else name


def design_page(source: Source, data: bytes) -> Page:
    with located(str(source.path)):
        text = decode(data)
    design = parse(text, str(source.path), {"font": source.font}, folder=source.folder)
    design.check_font()
    page = _PageFiles(source)
    excerpt = Excerpt(design.plan)
    palette = design.style.palette
    others = [] if any(tile.bitmap for tile in design.tiles.values()) else PALETTES
    tags = _spellings(design.tags)
    small, small_cell = shrunk(design, _THUMBNAIL)
    preview, cell = shrunk(design, _FLOOR)
    thumbnail = page.add("thumbnail.png", partial(small.write, cell=small_cell))
    html = _html(
        "design.html",
        root="../../",
        title=design.title,
        design=design,
        tags=tags,
        source=source,
        source_text=text,
        colourways={
            name: page.colourway(design, name, excerpt)
            for name in dict.fromkeys([palette, *others])
        },
        cutaway=page.cutaway(design),
        size=Scale(preview.plan, cell).size,
        is_part=preview is not design,
        excerpt=excerpt,
        text_tiles=excerpt.tiles(design.style),
        estimate=design.estimate(),
    )
    colors = design.style.swatches(design.plan.tiles, grout=False)
    card = Card(
        design.title,
        design.description,
        list(tags.values()),
        palette,
        Scale(small.plan, small_cell).size,
        sorted({word for color in colors for word in names_of(color)}),
        thumbnail,
        _address("index.html", html),
        is_part=small is not design,
        warnings=list(design.warnings),
    )
    files = page.files | {"index.html": html}
    return Page(card, {f"designs/{source.slug}/{name}": content for name, content in files.items()})
