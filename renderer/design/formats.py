"""The formats that a design is saved in, for the command and the library alike."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, NamedTuple, TypedDict, cast

from renderer.errors import DesignError, choose, expect_names, option, quote
from renderer.files import StrPath
from renderer.floor.lays import parse_size
from renderer.floor.plan import Plan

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


def plan_to_draw(design: "Design", seamless: bool | str | None) -> Plan:
    """The whole floor, or one repeat of it."""
    if not seamless:
        return design.plan
    from renderer.floor.repeat import repeat_of

    recipe = design.recipe
    matched = recipe.uncoloured or recipe
    with option("seamless"):
        size = None if seamless is True else parse_size(seamless)
        return repeat_of(recipe.layout, recipe.style, lambda: matched.edges, size)


class Format(NamedTuple):
    name: str
    suffixes: tuple[str, ...]
    write: Callable[..., object] | None = None  # None for a picture, of pixels
    takes: tuple[str, ...] = ()  # the keys of Sizing that `write` takes, after a design and a file


def _write_svg(design: "Design", file: BinaryIO, seamless: bool | str | None = None) -> None:
    from renderer.output.vector.svg import write_svg

    design.check_font()
    write_svg(plan_to_draw(design, seamless), design.style, design.title, file)


def _write_text(design: "Design", file: BinaryIO) -> None:
    file.writelines(f"{line}\n".encode() for line in design.lines())


FORMATS = (
    Format("PNG", (".png",)),
    Format("JPEG", (".jpg", ".jpeg")),
    Format("WEBP", (".webp",)),
    Format("SVG", (".svg",), _write_svg, takes=("seamless",)),
    Format("PDF", (".pdf",), lambda design, file: design.print(file)),
    Format("text", (".txt",), _write_text),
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
