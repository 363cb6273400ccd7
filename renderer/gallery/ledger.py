"""The record of which files a site's builds made. No other file is replaced or removed."""

import contextlib
import hashlib
import os
from collections.abc import Iterable, Mapping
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
    files: dict[str, list[str]]  # the digests of what a build may have left in each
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
                entry.files = {
                    name: made for name, made in entry.files.items() if _stays_inside(name)
                }
                self.entries[entry.page] = entry

    def is_current(self, page: str, stamp: str) -> bool:
        entry = self.entries.get(page)
        return bool(
            entry and entry.stamp == stamp and all((self._site / f).is_file() for f in entry.files)
        )

    def publish(
        self, page: str, files: Mapping[str, bytes], stamp: str, card: Card | None = None
    ) -> None:
        for name in files:
            self.check_ours(page, name)
        old = self.entries[page].files if page in self.entries else {}
        new = {name: [_digest(content)] for name, content in files.items()}
        self._append(Entry(page, {n: old.get(n, []) + new.get(n, []) for n in old | new}))
        for name, content in files.items():
            (self._site / name).parent.mkdir(parents=True, exist_ok=True)
            with replacing(self._site / name) as file:
                file.write(content)
        self._remove(page, old.keys() - new)
        self._append(Entry(page, new, stamp, card))

    def check_ours(self, page: str, name: str) -> None:
        if os.path.lexists(self._site / name) and not self._is_ours(page, name):
            raise DesignError(
                f"{self._site / name}: was not made by bdpq, or was changed since, and will not "
                "be replaced; move it, or build in another folder"
            )

    def _is_ours(self, page: str, name: str) -> bool:
        path = self._site / name
        made = self.entries[page].files.get(name, []) if page in self.entries else []
        return path.is_file() and not path.is_symlink() and _digest(path.read_bytes()) in made

    def withdraw(self, page: str) -> None:
        self._remove(page, self.entries[page].files)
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

    def _remove(self, page: str, names: Iterable[str]) -> None:
        for name in names:
            if self._is_ours(page, name):
                (self._site / name).unlink()
                with contextlib.suppress(OSError):  # a folder goes only once it is empty
                    (self._site / name).parent.rmdir()


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:24]


def _stays_inside(name: str) -> bool:
    path = PurePosixPath(name)
    is_plain = ".." not in path.parts and not set(name) & set("\\:\0")
    return is_plain and (name == "index.html" or path.parts[:1] in (("designs",), ("assets",)))
