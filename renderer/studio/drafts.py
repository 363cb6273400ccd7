"""Unsaved work, kept in the user's state folder so that it outlives tabs, ports and browsers.

Each document that a tab opens has a draft of its own, which only that tab writes or removes.
Another tab can at most shelve it: then it is no longer offered, but its own tab still finds it.
"""

import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Annotated
from urllib.parse import quote, unquote

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace
from platformdirs import user_state_path

from renderer.errors import DesignError
from renderer.files import replacing

_SHELF_SECONDS = 30 * 24 * 60 * 60  # a month, as a desktop's bin keeps files

Id = Annotated[str, Meta(pattern=r"\A[0-9a-f-]{36}\Z")]  # a UUID, so it is safe as a file name


class File(Struct):
    """A file as it was last read or saved. A new design has no name."""

    name: str
    text: str
    version: str | None


class Mark(Struct):
    """A draft as it was at one time."""

    id: Id
    time: int  # milliseconds since 1970


class Draft(Mark):
    file: File
    text: str
    is_pattern: bool
    title: str
    origin: Mark | None = None  # the draft that this one carries on from


class Keep(Struct):
    """What a tab has to keep of one document: no draft, if nothing is unsaved."""

    id: Id
    draft: Draft | None = None
    origin: Mark | None = None


class _Record(Struct):
    folder: str  # as a URI, which can spell any path
    draft: Draft
    is_shelved: bool = False


class Drafts:
    """The drafts of one studio's folder. Studios on folders inside or around it share them."""

    def __init__(self, root: Path) -> None:
        self._folder = root.as_uri().rstrip("/") + "/"
        self._store = user_state_path("bdpq", appauthor=False) / "drafts"
        self._turn = threading.Lock()

    def offered(self) -> list[Draft]:
        """Those that are not shelved, newest first."""
        drafts = []
        with self._turn:
            for path in self._store.glob("*.json"):
                record = self._read(path.stem)
                if record and record.is_shelved:
                    _expire(path)
                elif record and (draft := self._seen_from_here(record)):
                    drafts.append(draft)
        return sorted(drafts, key=lambda draft: draft.time, reverse=True)

    def find(self, draft_id: str) -> Draft | None:
        record = self._read(draft_id)
        return self._seen_from_here(record) if record else None

    def keep(self, asked: Keep) -> None:
        """Write or remove a tab's draft. Its origin is shelved only while the draft stands in."""
        try:
            with self._turn:
                if asked.draft:
                    self._write(_Record(self._folder, replace(asked.draft, origin=asked.origin)))
                else:
                    self._path(asked.id).unlink(missing_ok=True)
                if asked.origin:
                    self._set_shelved(asked.origin, asked.draft is not None)
        except OSError as error:
            cause = f"cannot be written: {error.strerror}"
            raise DesignError(cause, file=str(self._store)) from None

    def shelve(self, mark: Mark) -> None:
        with self._turn:
            self._set_shelved(mark, True)

    def _set_shelved(self, mark: Mark, is_shelved: bool) -> None:
        """Nothing happens to a draft that has been worked on since the mark."""
        record = self._read(mark.id)
        if record and record.draft.time == mark.time and record.is_shelved != is_shelved:
            self._write(replace(record, is_shelved=is_shelved))

    def _seen_from_here(self, record: _Record) -> Draft | None:
        """With its file named from this folder; None if it belongs elsewhere."""
        draft = record.draft
        if record.folder == self._folder:
            return draft
        address = record.folder + quote(draft.file.name)
        if not draft.file.name or not address.startswith(self._folder):
            return None
        name = unquote(address.removeprefix(self._folder))
        return replace(draft, file=replace(draft.file, name=name))

    def _path(self, draft_id: str) -> Path:
        return self._store / f"{draft_id}.json"

    def _read(self, draft_id: str) -> _Record | None:
        try:
            return msgspec.json.decode(self._path(draft_id).read_bytes(), type=_Record)
        except (OSError, ValueError, msgspec.MsgspecError):  # a damaged one must not hide the rest
            return None

    def _write(self, record: _Record) -> None:
        self._store.mkdir(mode=0o700, parents=True, exist_ok=True)
        with replacing(self._path(record.draft.id)) as file:
            file.write(msgspec.json.encode(record))


def _expire(shelved: Path) -> None:
    with suppress(OSError):  # another studio may have been first
        if time.time() - shelved.stat().st_mtime > _SHELF_SECONDS:
            shelved.unlink()
