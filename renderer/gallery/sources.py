"""Finding the designs in a folder, and giving each an address of its own."""

import hashlib
import os
import tomllib
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from renderer.art.characters import composed
from renderer.design.design import Design
from renderer.design.folder import file_in
from renderer.errors import DesignError, expect, located
from renderer.files import decode, read_bytes, safe_name
from renderer.text.pattern import unfenced

# A site holds no file with these suffixes, so no build can take its own output for a design.
SUFFIXES = (".toml", ".txt")
_PROSE = ("readme.txt", "license.txt", "licence.txt")


class Source(NamedTuple):
    path: Path
    name: str  # within the folder
    text: str | None = None  # of a design that has no file
    font: str | None = None
    slug: str = ""  # its page's folder
    folder: Path | None = None  # that its pictures are in

    def read(self) -> bytes:
        with located(str(self.path)):
            return read_bytes(self.path) if self.text is None else self.text.encode()

    def marks(self, data: bytes) -> Iterator[bytes]:
        """Yield a mark of each file that the design names, so that a change to one is seen."""
        keys = {}
        with suppress(ValueError, RecursionError):  # its page will report the mistake
            keys = tomllib.loads(unfenced(decode(data)))
        tiles = keys["tiles"].values() if isinstance(keys.get("tiles"), dict) else ()
        pictures = (tile.get("picture") for tile in tiles if isinstance(tile, dict))
        for name in (keys.get("pigments"), *pictures):
            if isinstance(name, str):
                yield self._mark_of(name)

    def _mark_of(self, name: str) -> bytes:
        try:
            with file_in(self.folder, name).open("rb") as file:
                return hashlib.file_digest(file, "sha256").digest()
        except (DesignError, OSError):  # its page will report that too
            return b""


def with_slugs(sources: list[Source], published: Collection[str]) -> list[Source]:
    """A name has one address however its accents are stored, and a published address stays."""
    slugs: dict[str, Source] = {}
    for source in sorted(sources, key=lambda each: not unicodedata.is_normalized("NFC", each.name)):
        forms = (
            unicodedata.normalize("NFC", source.name),
            source.name,
            unicodedata.normalize("NFD", source.name),
        )
        free = [slug for slug in map(_slug, forms) if slug not in slugs]
        slug = next((slug for slug in free if slug in published), free[0])
        slugs[slug] = source._replace(slug=slug)
    return sorted(slugs.values(), key=lambda source: source.name)


def _slug(name: str) -> str:
    """Safe in a URL and on any file system. The hash tells apart names that read alike."""
    words = safe_name(Path(name).stem) or "design"
    return f"{words}-{hashlib.sha256(os.fsencode(name)).hexdigest()[:10]}"


def sources_of(designs: Iterable[Design] | Mapping[str, Design]) -> list[Source]:
    sources, seen = [], Counter[str]()
    pairs = designs.items() if isinstance(designs, Mapping) else ((None, each) for each in designs)
    for key, design in pairs:
        expect(design, Design, "designs")
        stem = composed(str(design.title if key is None else key)).replace("/", "-")
        seen[stem] += 1
        name = f"{stem}.toml" if seen[stem] == 1 else f"{seen[stem]}/{stem}.toml"
        font = design.style.font
        # Its bitmaps are named from the folder that holds them all, which tells nothing more.
        folders = [Path(tile.bitmap.file).parent for tile in design.tiles.values() if tile.bitmap]
        folder = Path(os.path.commonpath(folders)) if folders else None
        text = design.dumps(folder)
        sources.append(Source(Path(name), name, text, str(font) if font else None, folder=folder))
    return sources


def find_sources(folder: Path, site: Path) -> list[Source]:
    if not folder.is_dir():
        raise DesignError(f"{folder}: is not a folder; give one that holds .toml or .txt designs")
    return [
        Source(path, path.relative_to(folder).as_posix(), folder=path.parent)
        for path in _walk(folder, site)
    ]


def _walk(folder: Path, site: Path) -> Iterator[Path]:
    for path in sorted(folder.iterdir()):
        if path.name.startswith(".") or path.name.lower() in _PROSE:
            continue
        if not path.is_dir():
            if path.suffix.lower() in SUFFIXES and not path.is_fifo():
                yield path
        elif not path.is_symlink() and path.resolve() != site.resolve():
            yield from _walk(path, site)
