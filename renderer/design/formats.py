"""The formats that a design is saved in, for the command and the library alike."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, NamedTuple, TypedDict, cast

from renderer.errors import DesignError, choose, expect_names, quote
from renderer.files import StrPath

if TYPE_CHECKING:
    from renderer.design.design import Design


class Sizing(TypedDict, total=False):
    """Of a picture. `seamless` may be a grid such as "4x4", to have at least so many tiles."""

    cell: int | None
    dpi: float | None
    width: int | None
    seamless: bool | str | None


def asked(sizing: Sizing) -> Sizing:
    """Without what is left at its default."""
    expect_names("option", sizing, Sizing.__annotations__)
    unset = {"seamless": (None, False)}
    return cast(Sizing, {k: v for k, v in sizing.items() if v not in unset.get(k, [None])})


class Format(NamedTuple):
    name: str
    suffixes: tuple[str, ...]
    write: Callable[["Design", BinaryIO], object] | None = None  # None for a picture, of pixels


def _write_svg(design: "Design", file: BinaryIO) -> None:
    from renderer.output.svg import write_svg

    design.check_font()
    write_svg(design.plan, design.style, design.title, file)


FORMATS = (
    Format("PNG", (".png",)),
    Format("JPEG", (".jpg", ".jpeg")),
    Format("WEBP", (".webp",)),
    Format("SVG", (".svg",), _write_svg),
    Format("PDF", (".pdf",), lambda design, file: design.print(file)),
    Format("TOML", (".toml",), lambda design, file: file.write(design.dumps().encode())),
)
PICTURES = tuple(each for each in FORMATS if not each.write)


def listed(formats: tuple[Format, ...] = FORMATS) -> str:
    *others, last = (each.suffixes[0] for each in formats)
    return f"{', '.join(others)} or {last}"


def format_of(path: StrPath, formats: tuple[Format, ...] = FORMATS) -> Format:
    suffix = Path(path).suffix.lower()
    for each in formats:
        if suffix in each.suffixes:
            return each
    cause = f"the suffix {quote(suffix)} names no format for this; use {listed(formats)}"
    raise DesignError(cause, file=str(path))


def format_named(name: str) -> Format:
    by_suffix = {suffix[1:]: each for each in FORMATS for suffix in each.suffixes}
    return by_suffix[choose("format", name, by_suffix)]
