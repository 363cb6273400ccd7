"""The one folder whose designs and patterns the studio may read and write, and add pictures to."""

import os
import re
import threading
import unicodedata
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

from renderer import limits
from renderer.errors import DesignError, located
from renderer.files import decode, read_bytes, replacing, safe_name
from renderer.gallery.sources import SUFFIXES
from renderer.ledger import digest

_MOST_LISTED, _DEEPEST = 500, 4
_HAS_TILES = re.compile(r"(?m)^[ \t\[\"']*tiles[\"' \t]*[.=\]]")


class ConflictError(DesignError):
    """The file is not as the page last saw it."""


class Stored(NamedTuple):
    text: str | None  # None if there is no such file, or if it has just been written
    version: str | None


class Folder:
    def __init__(self, root: Path, first: str | None = None, first_text: str = "") -> None:
        self.pigments: Path | None = None  # for designs that name none of their own
        self.root = root.resolve()
        self.first = first
        self.first_text = first_text  # what that file starts as, if it is not there yet
        self._known = {first}  # designs, even if a slip has since made them look like other files
        self._saving = threading.Lock()

    def names(self) -> list[str]:
        names: list[str] = []
        for parent, folders, files in os.walk(self.root):
            inner = Path(parent).relative_to(self.root)
            is_deep = len(inner.parts) >= _DEEPEST
            folders[:] = sorted(name for name in folders if name[0] != "." and not is_deep)
            found = ((inner / file).as_posix() for file in sorted(files))
            names += filter(self._is_listed, found)
            if len(names) >= _MOST_LISTED:
                break
        return names[:_MOST_LISTED]

    def _is_listed(self, name: str) -> bool:
        try:
            return self.read(name).text is not None
        except DesignError:
            return False

    def _path(self, name: str) -> Path:
        with located(name):
            _check_characters(name)
            path = Path(os.path.realpath(self.root / name))
            if not path.is_relative_to(self.root):
                raise DesignError("is outside the studio's folder")
            if name != self.first:
                if any(part.startswith(".") for part in path.relative_to(self.root).parts):
                    raise DesignError("is hidden, as a name in it starts with a dot")
                if path.suffix.lower() not in SUFFIXES:
                    raise DesignError("is not a .toml or .txt file")
            try:
                if path.exists() and not path.is_file():
                    raise DesignError("is not an ordinary file")
            except OSError as error:  # such as a name that is too long
                raise DesignError(f"cannot be used: {error.strerror}") from None
        return path

    def beside(self, name: str) -> Path:
        """Return the folder in which a design's pictures are found. A new one has no name yet."""
        return self._path(name).parent if name else self.root

    def free_picture_name(self, design: str, original: str) -> str:
        """Return a name beside a design for a picture's copy, which no file has yet."""
        stem = safe_name(Path(original).stem) or "tile"
        stems = chain([f"{stem}-tile"], (f"{stem}-tile-{number}" for number in count(2)))
        names = (f"{each}.jpg" for each in stems)
        return next(name for name in names if not os.path.lexists(self.beside(design) / name))

    def add_picture(self, design: str, name: str, data: bytes) -> None:
        """Write a JPEG beside a design, and never over any file."""
        with located(name):
            if not re.fullmatch(r"[a-z0-9-]+-tile(-[0-9]+)?\.jpg", name):
                raise DesignError("is not a name that the studio gives a picture")
            path = self.beside(design) / name
            with self._saving:
                if os.path.lexists(path):
                    raise ConflictError("is there already; open the picture again")
                with replacing(path) as file:
                    file.write(data)

    def read(self, name: str) -> Stored:
        path = self._path(name)
        if not path.exists():
            return Stored(None, None)
        with located(name):
            data = read_bytes(path)
            text = decode(data)
            if name not in self._known and not _looks_like_ours(path, text):
                raise DesignError("is not a design or a pattern, so the studio leaves it alone")
        self._known.add(name)
        return Stored(text, digest(data))

    def write(self, name: str, text: str, version: str | None) -> Stored:
        """Only over the `version` that the page has seen; None is for a new file."""
        path = self._path(name)
        with self._saving:
            if self.read(name).version != version:
                raise ConflictError("has changed, or is there already", file=name)
            if version and b"\r\n" in read_bytes(path):
                text = text.replace("\n", "\r\n")
            data = text.encode(errors="replace")
            limits.check(len(data), limits.FILE_BYTES, "bytes", "make the design smaller")
            with replacing(path) as file:
                file.write(data)
            self._known.add(name)
        return Stored(None, digest(data))


def _check_characters(name: str) -> None:
    for char in name:
        if char in "\\:":  # to Windows these mean a folder, a drive or a file's hidden stream
            raise DesignError(f"has '{char}' in its name, which Windows forbids; use another name")
        if unicodedata.category(char) in ("Cc", "Cs"):
            raise DesignError("has a control character in its name; use another name")


def _looks_like_ours(path: Path, text: str) -> bool:
    if path.suffix.lower() == ".toml":
        return bool(_HAS_TILES.search(text)) or not text.strip()
    # Nearly any text is a pattern to the letter, but prose has words.
    return len(re.findall("(?i)[a-z]{2}[aeiu][a-z]{2}", text)) < 3
