"""Bringing a site up to date: only what changed, and one build at a time."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from importlib.metadata import version
from pathlib import Path

import msgspec

from renderer.art.pigments import Pigments
from renderer.design.design import Design
from renderer.errors import DesignError, option
from renderer.faces.style import Style
from renderer.files import StrPath
from renderer.gallery import pages, workers
from renderer.gallery.index import Card, index_page
from renderer.gallery.ordering import contact_link
from renderer.gallery.sources import Source, find_sources, sources_of, with_slugs
from renderer.gallery.templating import assets
from renderer.ledger import Ledger, digest, taking_turns

_PACKAGE = Path(__file__).parent.parent


@dataclass
class Report:
    built: int = 0
    unchanged: int = 0
    removed: int = 0
    problems: list[DesignError] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    @contextmanager
    def noting_problems(self) -> Iterator[None]:
        try:
            yield
        except DesignError as error:
            self.problems.append(error)


def build(
    designs: StrPath | Iterable[Design] | Mapping[str, Design],
    site: Path,
    title: str,
    pigments: StrPath | Mapping[str, str] | None = None,
    contact: str | None = None,
    on_every_core: bool = False,
    on_progress: Callable[[int, int], None] = lambda done, total: None,
) -> Report:
    if site.exists() and not site.is_dir():
        raise DesignError("is a file; give a folder to build the site in", file=str(site))
    with option("pigments"):
        shop = pages.Shop(Style(pigments=pigments).pigment_list or None, contact_link(contact))
    is_folder = isinstance(designs, str | os.PathLike)
    sources = (
        find_sources(Path(designs), site)
        if isinstance(designs, str | os.PathLike)
        else sources_of(designs)
    )
    if shop.pigments:  # which may be saved as .txt, among the patterns
        sources = [source for source in sources if source.path.absolute() != shop.pigments.file]
    if not sources:
        raise DesignError(
            "holds no designs; add .toml or .txt files", file=str(designs) if is_folder else None
        )
    with taking_turns(site):
        ledger = Ledger(site, ".bdpq-site.jsonl", _is_of_a_site)
        ledger.sweep()
        sources = with_slugs(sources, ledger.entries)
        return _update(site, ledger, sources, title, shop, on_every_core, on_progress)


def _update(
    site: Path,
    ledger: Ledger,
    sources: list[Source],
    title: str,
    shop: pages.Shop,
    on_every_core: bool,
    on_progress: Callable[[int, int], None],
) -> Report:
    for name in {"index.html", *assets()} - ledger.entries.keys():
        ledger.check_ours(name, name, b"")  # someone else's site is left untouched
    product = _product_stamp() + _shop_stamp(shop)
    report, stale = Report(), {}
    for source in sources:
        with report.noting_problems():
            data = source.read()
            stamp = digest(product + os.fsencode(source.name) + data + b"".join(source.marks(data)))
            if ledger.is_current(source.slug, stamp):
                report.unchanged += 1
            else:
                stale[source, data] = stamp
    run = workers.on_every_core if on_every_core else workers.one_by_one
    for done, (job, result) in enumerate(run(partial(_make, shop), list(stale)), 1):
        with report.noting_problems():  # a design that fails keeps its last good page
            page = result()
            ledger.publish(job[0].slug, page.files, stale[job], page.card)
            report.built += 1
        on_progress(done, len(stale))
    entries = ((source, ledger.entries.get(source.slug)) for source in sources)
    cards = [
        (source, msgspec.convert(entry.card, Card, from_attributes=True))
        for source, entry in entries
        if entry and entry.card
    ]
    for source, card in cards:
        report.warnings += [f"{source.path}: {warning}" for warning in card.warnings]
    shared = {**assets(), "index.html": index_page(title, cards)}
    for name, content in shared.items():  # each is a page of its own in the ledger
        if not ledger.is_current(name, digest(content)):
            with report.noting_problems():
                ledger.publish(name, {name: content}, digest(content))
    gone = ledger.entries.keys() - {source.slug for source in sources} - shared.keys()
    _take_down(site, ledger, gone, report)
    ledger.compact()
    report.problems.sort(key=str)
    return report


def _take_down(site: Path, ledger: Ledger, slugs: set[str], report: Report) -> None:
    """Remove these pages, but none that a page which has to stay would then miss."""
    index = site / "index.html"
    links = index.read_bytes() if index.is_file() else b""
    for slug in sorted(slugs):
        folder = f"designs/{slug}"
        if folder.encode() in links:
            report.warnings.append(f"{site / folder}: stays while {index} links to it")
        elif ledger.changed_by_user(slug, f"{folder}/index.html"):
            report.warnings.append(f"{site / folder}: stays until its edited index.html is removed")
        else:
            report.removed += bool(ledger.entries[slug].card)
            ledger.withdraw(slug)


def _product_stamp() -> bytes:
    """The version, and the code itself, since a checkout changes between versions."""
    code = (
        path
        for path in sorted(_PACKAGE.rglob("*"))
        if path.suffix in (".py", ".html", ".css", ".js")
    )
    return digest(version("bdpq").encode() + b"".join(map(Path.read_bytes, code))).encode()


def _shop_stamp(shop: pages.Shop) -> bytes:
    pigments = shop.pigments or Pigments({})
    return ascii([shop.contact, dict(pigments), pigments.file and pigments.file.name]).encode()


def _make(shop: pages.Shop, job: tuple[Source, bytes]) -> pages.Page:
    try:
        return pages.design_page(*job, shop)
    except DesignError:
        raise
    except Exception as error:  # whatever one design does, the rest are still built
        raise DesignError(f"could not be built: {error!r}", file=str(job[0].path)) from None


def _is_of_a_site(name: str) -> bool:
    return name == "index.html" or name.startswith(("designs/", "assets/"))
