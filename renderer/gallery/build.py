"""Building a site: only what changed, on every core."""

import hashlib
import os
import signal
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass, field
from importlib.metadata import version
from itertools import islice
from pathlib import Path

from renderer.errors import DesignError, located
from renderer.files import read_bytes
from renderer.gallery import pages
from renderer.gallery.ledger import Ledger
from renderer.gallery.sources import SUFFIXES, Source, find_sources

_INDEX = "index"  # no design's slug, as those end in a hash
_PACKAGE = Path(__file__).parent.parent


@dataclass
class Report:
    built: int = 0
    unchanged: int = 0
    removed: int = 0
    problems: list[str] = field(default_factory=list)


class Build:
    """Works out what is `stale` when made; `run` then brings the site up to date."""

    def __init__(self, folder: Path, site: Path, title: str) -> None:
        if site.exists() and not site.is_dir():
            raise DesignError(f"{site}: is a file; give a folder to build the site in")
        self._title, self._sources = title, find_sources(folder, site)
        self._ledger, self._report = Ledger(site), Report()
        if not self._sources and not self._ledger.entries:
            raise DesignError(f"{folder}: holds no designs; add {' or '.join(SUFFIXES)} files")
        for name in ("index.html", *pages.assets()):
            self._ledger.check_ours(_INDEX, name)
        self._product = _product_stamp()
        self._good: list[Source] = []
        self.stale = [source for source in self._sources if not self._keep(source)]

    def _stamp(self, content: bytes) -> str:
        return hashlib.sha256(self._product + content).hexdigest()

    def _keep(self, source: Source) -> bool:
        try:
            is_current = self._ledger.is_current(source.slug, self._stamp(_read(source)))
        except DesignError:
            return False
        self._good += [source] * is_current
        self._report.unchanged += is_current
        return is_current

    def run(self, on_progress: Callable[[], None]) -> Report:
        ledger, report = self._ledger, self._report
        for source, outcome in _on_every_core(self.stale):
            try:
                data, page = outcome.result()
                ledger.publish(source.slug, page.files, self._stamp(data), page.card)
            except DesignError as error:
                report.problems.append(str(error))
            else:
                self._good.append(source)
                report.built += 1
            on_progress()
        slugs = {source.slug for source in self._good}
        cards = [(s, card) for s in sorted(self._good) if (card := ledger.entries[s.slug].card)]
        index = pages.index_page(self._title, cards)
        if not ledger.is_current(_INDEX, self._stamp(index)):
            ledger.publish(_INDEX, {**pages.assets(), "index.html": index}, self._stamp(index))
        for page_name in ledger.entries.keys() - slugs - {_INDEX}:
            ledger.withdraw(page_name)
            report.removed += 1
        ledger.compact()
        report.problems.sort()
        return report


def _product_stamp() -> bytes:
    """The version, and the code itself, since a checkout changes between versions."""
    digest = hashlib.sha256(version("bdpq").encode())
    for path in sorted(_PACKAGE.rglob("*")):
        if path.suffix in (".py", ".html", ".css", ".js"):
            digest.update(path.read_bytes())
    return digest.digest()


def _read(source: Source) -> bytes:
    with located(str(source.path)):
        return read_bytes(source.path)


def _make(source: Source) -> tuple[bytes, pages.Page]:
    data = _read(source)
    try:
        return data, pages.design_page(source, data)
    except MemoryError:
        raise DesignError(f"{source.path}: out of memory; use a smaller floor") from None


def _leave_signals_to_the_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)


def _on_every_core(
    sources: list[Source],
) -> Iterator[tuple[Source, Future[tuple[bytes, pages.Page]]]]:
    """Only a few pages are under way at once, so that memory does not grow with the gallery."""
    if not sources:
        return
    workers, waiting = min(os.cpu_count() or 1, len(sources), 60), iter(sources)
    with ProcessPoolExecutor(workers, initializer=_leave_signals_to_the_parent) as pool:
        running = {pool.submit(_make, source): source for source in islice(waiting, 2 * workers)}
        while running:
            for done in wait(running, return_when=FIRST_COMPLETED).done:
                if isinstance(done.exception(), BrokenProcessPool):
                    raise DesignError("a worker was killed, perhaps for want of memory; run again")
                running |= {pool.submit(_make, source): source for source in islice(waiting, 1)}
                yield running.pop(done), done
