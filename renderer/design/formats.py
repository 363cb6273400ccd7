"""The formats that a design is saved in, for the command and the library alike."""

from pathlib import Path
from typing import NamedTuple, TypedDict, cast

from renderer.errors import DesignError, choose, expect_names, option, quote
from renderer.files import StrPath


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
    takes: tuple[str, ...] = ()  # the keys of Sizing that apply to it


PICTURES = tuple(
    Format(name, suffixes, takes=tuple(Sizing.__annotations__))
    for name, suffixes in (("PNG", (".png",)), ("JPEG", (".jpg", ".jpeg")), ("WEBP", (".webp",)))
)
FORMATS = (
    *PICTURES,
    Format("SVG", (".svg",), takes=("seamless",)),
    Format("PDF", (".pdf",)),
    Format("text", (".txt",)),
    Format("TOML", (".toml",)),
)


def check_sizing(chosen: Format, sizing: Sizing) -> None:
    """Refuse an option that a format has no use for."""
    for name in sizing:
        if name in chosen.takes:
            continue
        with option(name):
            if name == "seamless":
                raise DesignError(f"does not apply to {chosen.name}; save a picture or an SVG")
            raise DesignError(f"does not apply to {chosen.name}, which has no pixels")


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
