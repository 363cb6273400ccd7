"""What the page asks for. It holds the text, and sends it with each request."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

Index = Annotated[int, Meta(ge=0, le=1024)]
Count = Annotated[int, Meta(ge=0, le=1_000_000)]
Char = Annotated[str, Meta(min_length=1, max_length=1)]
Cell = tuple[Index, Index]  # column and row, on the whole tile
Place = Annotated[float, Meta(ge=-100_000, le=100_000)]
Point = tuple[Place, Place]  # in cells, from the tile's top left corner
Box = tuple[Place, Place, Place, Place]  # left, top, right and bottom, likewise
Path = Annotated[list[str | Index], Meta(min_length=1, max_length=8)]
Millimetres = Annotated[float, Meta(ge=-1_000_000, le=1_000_000)]
Share = Annotated[float, Meta(ge=-10, le=11)]
Spot = tuple[Share, Share]  # on a picture, in shares of its width and height
Corners = tuple[Spot, Spot, Spot, Spot]
Ink = str | None  # a colour, or else that of the chosen layer


class Revision(Struct, rename="camel"):
    """The design as it once was."""

    text: str
    is_pattern: bool = False
    hidden: list[Index] | None = None


class Paint(Struct, tag=True):
    """On the chosen layer, where a blank clears."""

    char: Char
    cells: Annotated[list[Cell], Meta(max_length=5000)]
    ink: Ink = None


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
    ink: Ink = None


class Fill(Struct, tag=True):
    """Of the cells that are like the one at a point, and joined to it."""

    point: Point
    char: Char
    ink: Ink = None


class Recolour(Struct, tag=True):
    """The region that shows at a point, and its mirror images."""

    point: Point
    ink: str


class Item(Struct):
    """A shape as it looks before any spin, or some parts of a path."""

    layer: Index
    box: Box
    char: str = ""
    ink: str = ""
    parts: list[Count] = []


class Selection(Struct):
    """`matrix` takes its boxes to the copy that was chosen, as in SVG."""

    items: list[Item]
    box: Box
    matrix: tuple[float, float, float, float, float, float] = (1, 0, 0, 1, 0, 0)


class Select(Struct, tag=True):
    """The shape at a point, or the shapes in the rectangle from there to `end`."""

    point: Point
    end: Point | None = None


class Shift(Struct, tag=True):
    """Fit what was selected at `origin` into another box, or with none delete it."""

    selection: Selection
    to: Box | None
    is_copy: bool = False
    origin: Revision | None = None


class Node(Struct):
    """A point of a path, and the handles of the curves that come to it and leave it."""

    at: Point
    before: Point
    after: Point


class Part(Struct):
    nodes: Annotated[list[Node], Meta(max_length=20_000)]
    is_closed: bool = False


class Pen(Struct, tag=True):
    """In place of a part of the chosen layer's path, or as a new one. One point is nothing."""

    part: Part
    number: Count | None = None
    ink: Ink = None


class Resize(Struct, tag=True):
    by: Literal[-1, 1]


class Set(Struct, tag=True):
    """A path may lead into lists. An index at a list's end appends, and null deletes."""

    changes: Annotated[list[tuple[Path, Any]], Meta(max_length=200)]


class SetLayer(Struct, tag=True):
    key: Literal[
        "ink", "symmetry", "stretch", "spin", "about", "outline", "weave", "casing", "weight"
    ]
    value: str | bool | int | float | None


class Rename(Struct, tag=True):
    """The chosen layer, whose name is its comment."""

    name: Annotated[str, Meta(max_length=200)]


class Layers(Struct, tag=True):
    action: Literal["add", "delete", "up", "down"]


class Tiles(Struct, tag=True):
    action: Literal["add", "delete"]


class Artwork(Struct, tag=True):
    """A tile's keys that were made from a picture, and the size that the picture has of itself."""

    keys: dict[str, Any]
    into: Literal["instead", "over", "new"]
    size: str | None = None


class Bond(Struct, tag=True):
    """With the sizes of tile that it needs."""

    bond: str


class Colorway(Struct, tag=True):
    """`origin` is from before the first colourway that was tried."""

    palette: str
    origin: Revision | None = None


class MoveWall(Struct, tag=True):
    """From where it was at `origin`, square to itself. Walls count from 1."""

    wall: Index
    by: tuple[Millimetres, Millimetres]
    origin: Revision | None = None


class SetWall(Struct, tag=True):
    wall: Index
    length: str


class MoveFitting(Struct, tag=True):
    """From where it was at `origin`. The list is the room's cutouts or its doors."""

    key: Literal["cutouts", "doors"]
    index: Index
    by: tuple[Millimetres, Millimetres]
    origin: Revision | None = None


class Measure(Struct, tag=True):
    """Write out every wall's length, and with `diagonal` one more length across the room."""

    diagonal: bool = False


OfLayers = (
    Paint | Erase | Stretch | Fill | Recolour | Shift | Pen | Resize | SetLayer | Rename | Layers
)
OfRooms = MoveWall | SetWall | MoveFitting | Measure
Edit = OfLayers | OfRooms | Pick | Select | Set | Tiles | Artwork | Bond | Colorway


class Order(Struct, frozen=True):
    """The choices that are no part of a design, as they were typed."""

    paper: str = ""
    waste: str = ""
    per_box: int | None = None
    mat: str = ""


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
    panel: str = ""  # the one that is open, since some take time to fill
    order: Order = Order()
    edit: Edit | None = None
    # What an edit found or did, besides changing the text.
    picked: str = ""  # the shape that a Pick found
    selection: Selection | None = None
    part: int | None = None  # of a path, that a Pen wrote
    remark: str = ""


class Stroke(Struct):
    """A mark on a mask: a polygon, or with a radius a line. That is a share of the width."""

    points: Annotated[list[Spot], Meta(max_length=10_000)]
    is_floor: bool
    radius: Annotated[float, Meta(ge=0, le=1)] = 0


class Scene(Struct):
    """The floor in a cutaway, or in an uploaded photograph."""

    design: Request
    turn: Annotated[float, Meta(ge=-360, le=360)] = 0
    upload: str = ""
    corners: Corners | None = None
    span: str = ""
    strokes: Annotated[list[Stroke], Meta(max_length=2000)] = []
    is_download: bool = False


class Taking(Struct):
    """What to make of an uploaded picture of a tile."""

    design: Request
    upload: str
    corners: Corners | None = None
    inks: int | None = None
    name: str = ""  # for its copy in the folder


class Brush(Struct):
    char: str
    move: Literal["", "turn", "across", "down"] = ""


class Save(Struct):
    name: str
    text: str
    version: str | None = None
