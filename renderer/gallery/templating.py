"""Filling in a site's templates, and the files that all of its pages share."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import jinja2

from renderer.art.characters import composed
from renderer.faces.font import BUNDLED, FONTS
from renderer.ledger import digest

_TEMPLATES = Path(__file__).with_name("templates")


def address_of(name: str, content: bytes) -> str:
    """It changes with the content, so that no browser shows an old copy."""
    return f"{name}?v={digest(content)[:10]}"


@cache
def assets() -> dict[str, bytes]:
    files = {path.name: path for suffix in ("css", "js") for path in _TEMPLATES.glob(f"*.{suffix}")}
    files |= {"mono.ttf": BUNDLED, "FONT-LICENSE": FONTS / "LICENSE"}
    return {f"assets/{name}": path.read_bytes() for name, path in sorted(files.items())}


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
        Path(name).name: address_of(name, data) for name, data in assets().items()
    }
    templates.filters["tag_key"] = _tag_key
    return templates


def html_of(template: str, **values: object) -> bytes:
    """Return a page that bears a mark of its content, by which it can tell that it is old."""

    def marked(mark: str) -> bytes:
        html = _templates().get_template(template).render(values, mark=mark)
        return html.encode(errors="replace")

    return marked(digest(marked(""))[:10])


def _tag_key(tag: str) -> str:
    """Return what all spellings of a tag share. The index's script folds an address likewise."""
    return " ".join(composed(tag).lower().split())


def spellings_of(tags: Iterable[str]) -> dict[str, str]:
    """Return each tag once, by its key, as it is most often written."""
    spellings: dict[str, str] = {}
    for tag, _ in Counter(tags).most_common():
        spellings.setdefault(_tag_key(tag), tag)
    return spellings
