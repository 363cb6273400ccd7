"""The record of which files in a folder bdpq made. No other file is replaced or removed."""

import contextlib
import hashlib
import os
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path, PurePosixPath
from typing import Any

import msgspec

from renderer.errors import DesignError
from renderer.files import replacing

_DRAFTS = f".bdpq-{'[0-9a-f]' * 12}.part"  # as `replacing` names them


class Entry(msgspec.Struct):
    """The files of one page. `stamp` is empty until they are all written."""

    page: str
    files: dict[str, list[str]]  # the digests of what a build may have left in each
    stamp: str = ""
    card: Any = None  # whatever its maker wants to keep with it


class Ledger:
    """Files are claimed before they are written, so an interrupted build can be run again."""

    def __init__(self, folder: Path, name: str, may_hold: Callable[[str], bool]) -> None:
        self._folder, self._path = folder, folder / name
        self.entries: dict[str, Entry] = {}
        self._saved = self._path.read_bytes() if self._path.exists() else b""
        for line in self._saved.splitlines():
            with contextlib.suppress(msgspec.DecodeError):  # a line cut short claims nothing
                entry = msgspec.json.decode(line, type=Entry)
                entry.files = {
                    name: made
                    for name, made in entry.files.items()
                    if _stays_inside(name) and may_hold(name)
                }
                self.entries[entry.page] = entry

    def is_current(self, page: str, stamp: str) -> bool:
        entry = self.entries.get(page)
        if not entry or entry.stamp != stamp:
            return False
        return all(digest(self._read(name) or b"") in made for name, made in entry.files.items())

    def publish(
        self, page: str, files: Mapping[str, bytes], stamp: str, card: object = None
    ) -> None:
        before = self.entries.get(page, Entry(page, {}))
        old, new = before.files, {name: [digest(content)] for name, content in files.items()}
        # A file that a user has changed is theirs, and is in the way only if we would change it.
        kept = [name for name in files if old.get(name) == new[name]]
        files = {n: c for n, c in files.items() if n not in kept or self._is_ours(page, n, c)}
        for name, content in files.items():
            self.check_ours(page, name, content)
        claimed = {name: old.get(name, []) + new.get(name, []) for name in old | new}
        self._append(Entry(page, claimed, card=before.card))
        for name, content in files.items():
            (self._folder / name).parent.mkdir(parents=True, exist_ok=True)
            with replacing(self._folder / name) as file:
                file.write(content)
        self._remove(page, old.keys() - new)
        self._append(Entry(page, new, stamp, card))

    def check_ours(self, page: str, name: str, content: bytes) -> None:
        if not self._is_ours(page, name, content):
            raise DesignError(
                "was not made by bdpq, or was changed since, and will not be replaced; move it, "
                "or use another folder",
                file=str(self._folder / name),
            )

    def _is_ours(self, page: str, name: str, content: bytes = b"") -> bool:
        """Whether replacing it with `content` loses nothing. Git may have changed its line ends."""
        found = self._read(name)
        if found is None:
            return not os.path.lexists(self._folder / name)
        made = self.entries[page].files.get(name, []) if page in self.entries else []
        forms = (found, found.replace(b"\r\n", b"\n"))
        return any(digest(form) in made or (made and content.startswith(form)) for form in forms)

    def _read(self, name: str) -> bytes | None:
        path = self._folder / name
        return path.read_bytes() if path.is_file() and not path.is_symlink() else None

    def changed_by_user(self, page: str, name: str) -> bool:
        return not self._is_ours(page, name)

    def sweep(self) -> None:
        """Remove the half-written files that a killed run left beside those that it claimed."""
        names = (name for entry in self.entries.values() for name in entry.files)
        for folder in {(self._folder / name).parent for name in names}:
            for draft in folder.glob(_DRAFTS):
                with contextlib.suppress(OSError):  # the next run tries again
                    draft.unlink()

    def withdraw(self, page: str) -> None:
        self._remove(page, self.entries[page].files)
        del self.entries[page]

    def compact(self) -> None:
        lines = b"".join(b"\n" + msgspec.json.encode(e) for _, e in sorted(self.entries.items()))
        if lines != self._saved:
            with replacing(self._path) as file:
                file.write(lines)

    def _append(self, entry: Entry) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)
        with self._path.open("ab") as file:
            file.write(b"\n" + msgspec.json.encode(entry))
        self.entries[entry.page], self._saved = entry, b""

    def _remove(self, page: str, names: Iterable[str]) -> None:
        for name in names:
            if self._is_ours(page, name):
                (self._folder / name).unlink(missing_ok=True)
                with contextlib.suppress(OSError):  # a folder goes only once it is empty
                    if "/" in name:
                        (self._folder / name).parent.rmdir()


@contextlib.contextmanager
def taking_turns(folder: Path) -> Iterator[None]:
    """Wait for any other run that is writing to a folder, which is made if it is missing.

    A Ledger must be read and written within one turn, or it would drop the other run's entries.
    """
    from filelock import FileLock

    folder.mkdir(parents=True, exist_ok=True)
    found = folder.stat()  # the same however its path is spelt
    lock = Path(tempfile.gettempdir(), f"bdpq-{found.st_dev}-{found.st_ino}.lock")
    with FileLock(lock, mode=0o666):
        yield


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:24]


def _stays_inside(name: str) -> bool:
    path = PurePosixPath(name)
    return not path.is_absolute() and ".." not in path.parts and not set(name) & set("\\:\0")
