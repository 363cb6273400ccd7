"""The record of which files a site's builds made. No other file is replaced or removed."""

import contextlib
import os
from collections.abc import Mapping
from pathlib import Path, PurePosixPath

import msgspec

from renderer.errors import DesignError
from renderer.files import replacing

_NAME = ".bdpq-site.jsonl"


class Card(msgspec.Struct):
    """What the index shows of a design."""

    title: str
    description: str
    tags: list[str]
    palette: str
    size: tuple[int, int]


class Entry(msgspec.Struct):
    """The files of one page. `stamp` is empty until they are all written."""

    page: str
    files: list[str]
    stamp: str = ""
    card: Card | None = None


class Ledger:
    """Files are claimed before they are written, so an interrupted build can be run again."""

    def __init__(self, site: Path) -> None:
        self._site, self._path = site, site / _NAME
        self.entries: dict[str, Entry] = {}
        self._saved = self._path.read_bytes() if self._path.exists() else b""
        for line in self._saved.splitlines():
            with contextlib.suppress(msgspec.DecodeError):  # a line cut short claims nothing
                entry = msgspec.json.decode(line, type=Entry)
                entry.files = list(filter(_stays_inside, entry.files))
                self.entries[entry.page] = entry

    def is_current(self, page: str, stamp: str) -> bool:
        entry = self.entries.get(page)
        return bool(
            entry and entry.stamp == stamp and all((self._site / f).is_file() for f in entry.files)
        )

    def publish(
        self, page: str, files: Mapping[str, bytes], stamp: str, card: Card | None = None
    ) -> None:
        made = self.entries[page].files if page in self.entries else []
        for name in files:
            self.check_ours(page, name)
        self._append(Entry(page, sorted({*made, *files})))
        for name, content in files.items():
            (self._site / name).parent.mkdir(parents=True, exist_ok=True)
            with replacing(self._site / name) as file:
                file.write(content)
        self._remove([name for name in made if name not in files])
        self._append(Entry(page, list(files), stamp, card))

    def check_ours(self, page: str, name: str) -> None:
        path, made = self._site / name, page in self.entries and name in self.entries[page].files
        if path.is_symlink() or (path.exists() and not made):
            raise DesignError(
                f"{path}: was not made by bdpq and will not be replaced; "
                "move it, or build in another folder"
            )

    def withdraw(self, page: str) -> None:
        self._remove(self.entries[page].files)
        del self.entries[page]

    def compact(self) -> None:
        lines = b"".join(b"\n" + msgspec.json.encode(e) for _, e in sorted(self.entries.items()))
        if lines != self._saved:
            with replacing(self._path) as file:
                file.write(lines)

    def _append(self, entry: Entry) -> None:
        self._site.mkdir(parents=True, exist_ok=True)
        with self._path.open("ab") as file:
            file.write(b"\n" + msgspec.json.encode(entry))
        self.entries[entry.page], self._saved = entry, b""

    def _remove(self, names: list[str]) -> None:
        site = self._site.resolve()
        for path in (site / name for name in names):
            if Path(os.path.realpath(path)) == path:  # not through a link that someone put there
                path.unlink(missing_ok=True)
                with contextlib.suppress(OSError):  # a folder goes only once it is empty
                    path.parent.rmdir()


def _stays_inside(name: str) -> bool:
    path = PurePosixPath(name)
    is_plain = ".." not in path.parts and not set(name) & set("\\:\0")
    return is_plain and (name == "index.html" or path.parts[:1] in (("designs",), ("assets",)))
