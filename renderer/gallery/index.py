"""A site's first page, which has a card for each design."""

import re

import msgspec

from renderer.art.shades import FAMILIES
from renderer.gallery.sources import Source
from renderer.gallery.templating import html_of, spellings_of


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


def _naturally(text: str) -> list[tuple[int, str]]:
    """1, 2, 10."""
    parts = re.split("([0-9]+)", text.casefold())
    return [
        (len(part.lstrip("0")), part.lstrip("0")) if at % 2 else (0, part)
        for at, part in enumerate(parts)
    ]


def index_page(title: str, cards: list[tuple[Source, Card]]) -> bytes:
    colors = {word for _, card in cards for word in card.colors}
    tags = spellings_of(tag for _, card in cards for tag in card.tags)
    return html_of(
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
