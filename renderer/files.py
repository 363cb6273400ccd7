"""Reading text as people save it, and writing files without ever leaving half of one."""

import os
import re
import stat
import time
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import BinaryIO

import webencodings

from renderer import limits
from renderer.errors import DesignError
from renderer.signatures import PICTURE_SUFFIXES, picture_format

StrPath = str | os.PathLike[str]

# Web pages and word processors slip these in. They look like a space, or like nothing.
_PLAIN = {
    **dict.fromkeys([0xA0, *range(0x2000, 0x200B), 0x202F, 0x205F], " "),
    **dict.fromkeys([0xAD, 0x200B, 0x200E, 0x200F, 0x2060, 0xFE0E, 0xFE0F, 0xFEFF]),
}
_COLOR_CODE = re.compile(r"(?:\x1b\(B)?\x1b\[[0-9;:]*+[mK]")  # as saved from a terminal
_DOS_END_MARK = "\x1a"
# Seconds between tries to replace a file: two in all, which outlasts a virus scanner's look at it.
_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.6, 0.6)


def read_bytes(
    source: StrPath | BinaryIO,
    limit: int = limits.FILE_BYTES,
    check_start: Callable[[bytes], None] = lambda start: None,
) -> bytes:
    """`check_start` sees the first bytes, and may refuse the file before its size does."""
    too_large = DesignError(f"is past the limit of {limit:,} bytes; is it the right file?")
    try:
        if isinstance(source, str | os.PathLike):
            size = Path(source).stat().st_size
            opened: AbstractContextManager[BinaryIO] = Path(source).open("rb")  # noqa: SIM115
        else:
            size = 0  # a pipe has no size to check first
            opened = nullcontext(source)
        data = bytearray()
        with opened as file:
            while part := file.read(1 << 20):
                if not data:
                    check_start(part)
                data += part
                if max(size, len(data)) > limit:
                    raise too_large
    except OSError as error:
        raise DesignError(f"cannot be read: {error.strerror or error}; check the path") from None
    return bytes(data)


def decode(data: bytes) -> str:
    """Text with \\n line ends and plain spaces, from UTF-8 or marked UTF-16."""
    _refuse_picture(data)
    try:
        text, _ = webencodings.decode(data, "utf-8", errors="strict")
    except UnicodeDecodeError as error:
        raise _not_text(error.object[: error.start].decode(error.encoding, "replace")) from None
    if "\0" in text:
        raise _not_text(text.partition("\0")[0])
    return plain(text)


def plain(text: str) -> str:
    """Without what editors, terminals and web pages add."""
    text = _COLOR_CODE.sub("", re.sub(r"\r\n?", "\n", text)).translate(_PLAIN)
    before, _, after = text.partition(_DOS_END_MARK)
    return text if after.strip(_DOS_END_MARK + "\n") else before


def _not_text(before: str) -> DesignError:
    lines = re.split(r"\r\n?|\n", before)
    return DesignError(
        "not UTF-8 text; save the file with the UTF-8 encoding",
        line=len(lines),
        column=len(lines[-1]) + 1,
    )


def read_text(source: StrPath | BinaryIO) -> str:
    suffix = Path(source).suffix if isinstance(source, str | os.PathLike) else ""
    return decode(read_bytes(source, check_start=lambda start: _refuse_picture(start, suffix)))


def _refuse_picture(start: bytes, suffix: str = "") -> None:
    if name := picture_format(start):
        if name == "SVG":
            raise DesignError("is a picture (SVG), not text; a tile's drawing is a file named .svg")
        raise DesignError(f"is a picture ({name}); give a text file, such as a pattern or design")
    if suffix.lower() in PICTURE_SUFFIXES:
        raise DesignError(
            f"is a picture, by its suffix {suffix}; give a text file, such as a pattern or design"
        )


def safe_name(text: str) -> str:
    """What is left of it that any file system and any address can hold; perhaps nothing."""
    letters = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
    return "-".join(re.findall("[a-z0-9]+", letters.lower()))[:40]


@contextmanager
def replacing(path: StrPath) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once it is written in full."""
    try:
        if Path(path).exists() and not Path(path).is_file():  # a pipe or device stays what it is
            with Path(path).open("wb") as file:
                yield file
            return
        target = Path(os.path.realpath(path))
        if target.exists() and not os.access(target, os.W_OK):
            raise DesignError("cannot be written: the file is read-only", file=str(path))
        draft = target.with_name(f".bdpq-{os.urandom(6).hex()}.part")
        try:
            with draft.open("xb") as file:
                if target.exists():
                    draft.chmod(stat.S_IMODE(target.stat().st_mode))
                yield file
                file.flush()
                os.fsync(file.fileno())  # or a power cut could leave the new name on no data
            _replace_when_free(draft, target, str(path))
        finally:
            with suppress(OSError):  # it has been moved, or a scanner still holds it
                draft.unlink()
    except OSError as error:
        cause = "its folder does not exist" if isinstance(error, FileNotFoundError) else None
        raise DesignError(
            f"cannot be written: {cause or error.strerror or error}", file=str(path)
        ) from None


def _replace_when_free(draft: Path, target: Path, name: str) -> None:
    """Windows refuses while any program has either file open, often only for a moment."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(pause)
    raise DesignError(
        "cannot be replaced, as it is in use or protected; close any program that has it open",
        file=name,
    )
