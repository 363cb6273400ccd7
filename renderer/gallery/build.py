"""Building a site: only what changed, on every core."""

import hashlib
import os
import signal
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from dataclasses import dataclass, field
from importlib.metadata import version
from itertools import islice
from pathlib import Path

from renderer.design.design import Design
from renderer.errors import DesignError
from renderer.files import StrPath
from renderer.gallery import pages
from renderer.gallery.ledger import Ledger
from renderer.gallery.sources import SUFFIXES, Source, find_sources, sources_of

_PACKAGE = Path(__file__).parent.parent


@dataclass
class Report:
    built: int = 0
    unchanged: int = 0
    removed: int = 0
    problems: list[DesignError] = field(default_factory=list)

    @contextmanager
    def noting_problems(self) -> Iterator[None]:
        try:
            yield
        except DesignError as error:
            self.problems.append(error)


class Build:
    """Works out what is `stale` when made; `run` then brings the site up to date."""

    def __init__(
        self, designs: StrPath | Iterable[Design] | Mapping[str, Design], site: Path, title: str
    ) -> None:
        if site.exists() and not site.is_dir():
            raise DesignError(f"{site}: is a file; give a folder to build the site in")
        if isinstance(designs, str | os.PathLike):
            folder, self._sources = str(designs), find_sources(Path(designs), site)
        else:
            folder, self._sources = "designs", sources_of(designs)
        self._title = title
        self._ledger = Ledger(site)
        if not self._sources and not self._ledger.entries:
            raise DesignError(f"{folder}: holds no designs; add {' or '.join(SUFFIXES)} files")
        self._assets = pages.assets()
        for name in ("index.html", *self._assets):
            if name not in self._ledger.entries:  # someone else's site: leave it untouched
                self._ledger.check_ours(name, name)
        self._product = _product_stamp()
        self.stale = [source for source in self._sources if not self._is_current(source)]

    def _stamp(self, content: bytes) -> str:
        return hashlib.sha256(self._product + content).hexdigest()

    def _is_current(self, source: Source) -> bool:
        try:
            return self._ledger.is_current(source.slug, self._stamp(source.read()))
        except DesignError:
            return False

    def run(self, on_progress: Callable[[], None]) -> Report:
        ledger, good = self._ledger, set(self._sources) - set(self.stale)
        report = Report(unchanged=len(good))
        for source, outcome in _on_every_core(self.stale):
            with report.noting_problems():
                data, page = outcome.result()
                ledger.publish(source.slug, page.files, self._stamp(data), page.card)
                good.add(source)
                report.built += 1
            on_progress()
        cards = [(s, card) for s in sorted(good) if (card := ledger.entries[s.slug].card)]
        shared = {**self._assets, "index.html": pages.index_page(self._title, cards)}
        for name, content in shared.items():  # each is a page of its own in the ledger
            stamp = hashlib.sha256(content).hexdigest()
            if not ledger.is_current(name, stamp):
                with report.noting_problems():
                    ledger.publish(name, {name: content}, stamp)
        for name in ledger.entries.keys() - {source.slug for source in good} - shared.keys():
            ledger.withdraw(name)
            report.removed += 1
        ledger.compact()
        report.problems.sort(key=str)
        return report


def _product_stamp() -> bytes:
    """The version, and the code itself, since a checkout changes between versions."""
    digest = hashlib.sha256(version("bdpq").encode())
    for path in sorted(_PACKAGE.rglob("*")):
        if path.suffix in (".py", ".html", ".css", ".js"):
            digest.update(path.read_bytes())
    return digest.digest()


def _make(source: Source) -> tuple[bytes, pages.Page]:
    data = source.read()
    try:
        return data, pages.design_page(source, data)
    except DesignError:
        raise
    except Exception as error:  # whatever one design does, the rest are still built
        raise DesignError(f"{source.path}: could not be built: {error!r}") from None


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
