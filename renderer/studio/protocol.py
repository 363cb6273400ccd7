"""What the page asks for. It holds the text; the server keeps nothing between requests."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

Index = Annotated[int, Meta(ge=0, le=1024)]
Char = Annotated[str, Meta(min_length=1, max_length=1)]
Cell = tuple[Index, Index]  # column and row, on the whole tile
Place = Annotated[float, Meta(ge=0, le=1024)]
Point = tuple[Place, Place]  # in cells, from the tile's top left corner
Path = Annotated[list[str | Index], Meta(min_length=1, max_length=8)]


class Revision(Struct, rename="camel"):
    """The design as it once was."""

    text: str
    is_pattern: bool = False


class Paint(Struct, tag=True):
    """On the chosen layer, where a blank clears."""

    char: Char
    cells: Annotated[list[Cell], Meta(max_length=5000)]


class Erase(Struct, tag=True):
    """What showed when the stroke began, at `origin`, so that it does not dig any deeper."""

    points: Annotated[list[Point], Meta(max_length=200)]
    origin: Revision | None = None


class Pick(Struct, tag=True):
    point: Point


class Stretch(Struct, tag=True):
    char: Char
    start: Cell
    end: Cell


class Resize(Struct, tag=True):
    by: Literal[-1, 1]


class Set(Struct, tag=True):
    """A path may lead into lists. An index at a list's end appends, and null deletes."""

    changes: Annotated[list[tuple[Path, Any]], Meta(max_length=200)]


class SetLayer(Struct, tag=True):
    key: Literal["ink", "symmetry", "stretch", "spin", "outline", "weight"]
    value: str | bool | int | float | None


class Layers(Struct, tag=True):
    action: Literal["add", "delete", "up", "down"]


class Tiles(Struct, tag=True):
    action: Literal["add", "delete"]


class Bond(Struct, tag=True):
    """With the sizes of tile that it needs."""

    bond: str


class Colorway(Struct, tag=True):
    """`origin` is from before the first colourway that was tried."""

    palette: str
    origin: Revision | None = None


Edit = Paint | Erase | Pick | Stretch | Resize | Set | SetLayer | Layers | Tiles | Bond | Colorway


class Request(Struct):
    text: str
    is_pattern: bool = False
    title: str = "Untitled"
    file: str = ""  # its name, once it has one
    folder: str = ""  # that its pictures are in; the server sets this, whatever the page says
    pigments: str = ""  # the file that the command was given; the server sets this too
    tile: str = ""
    layer: Index = 0
    hidden: list[Index] = []
    edit: Edit | None = None
    picked: str = ""  # the shape that a Pick found
    added: int | None = None  # the layer that a stroke added
    remark: str = ""  # what else an edit had to change


class Brush(Struct):
    char: str
    move: Literal["", "turn", "across", "down"] = ""


class Save(Struct):
    name: str
    text: str
    version: str | None = None
