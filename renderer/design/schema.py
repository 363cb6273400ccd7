"""The tables and keys of a design file."""

from dataclasses import dataclass
from dataclasses import field as default
from typing import TypedDict

Measure = str | int | float  # a bare number is read, so that its message can ask for a unit


@dataclass
class SizeTable:
    tile: Measure | None = None
    shape: str | None = None
    grout: Measure | None = None
    wall_gap: Measure | None = None
    units: str | None = None


@dataclass
class TileColorsTable:
    ground: str | None = None
    ink: str | None = None
    inks: dict[str, str] = default(default_factory=dict)


@dataclass
class ColorsTable(TileColorsTable):
    grout: str | None = None


@dataclass
class LayerTable:
    pattern: str | None = None
    draw: str | None = None
    path: str | None = None
    box: list[float] | None = None
    about: str | None = None
    weave: bool | None = None
    casing: str | None = None
    opacity: float | None = None
    ink: str | None = None
    inks: dict[str, str] | None = None
    stretch: bool | None = None
    symmetry: str | None = None
    spin: int | None = None
    outline: bool | None = None
    weight: float | None = None


@dataclass
class TileTable:
    picture: str | None = None
    pattern: str | None = None
    draw: str | None = None
    stretch: bool | None = None
    weight: float | None = None
    layers: list[LayerTable] = default(default_factory=list)
    size: Measure | None = None
    cells: int | None = None
    stock: int | None = None
    price: float | None = None
    rules: str | None = None
    symmetry: str | None = None
    colors: TileColorsTable = default(default_factory=TileColorsTable)


@dataclass
class BorderTable:
    edge: str
    corner: str | None = None
    fill: str | None = None
    inner_corner: str | None = None


@dataclass
class CutoutTable:
    at: list[Measure] | Measure
    size: str | None = None
    diameter: Measure | None = None
    name: str = ""
    wall: int | None = None
    height: Measure | None = None


@dataclass
class DoorTable:
    wall: int
    at: Measure
    width: Measure
    depth: Measure | None = None


# Not a class, since `from` is a word of Python's.
DiagonalTable = TypedDict("DiagonalTable", {"from": int, "to": int, "length": Measure})


@dataclass
class FloorTable:
    grid: str | None = None
    ring: str | None = None
    room: str | None = None
    map: str | None = None
    field: str | list[str] | None = None
    lay: str | None = None
    seed: int | None = None
    border: BorderTable | None = None
    bond: str | None = None
    offset: Measure | None = None
    angle: Measure | None = None
    start: list[Measure] | str | None = None
    diagonals: list[DiagonalTable] = default(default_factory=list)
    cutouts: list[CutoutTable] = default(default_factory=list)
    doors: list[DoorTable] = default(default_factory=list)


@dataclass
class DesignTable:
    tiles: dict[str, TileTable] = default(default_factory=dict)
    title: str | None = None
    description: str = ""
    tags: list[str] = default(default_factory=list)
    palette: str | None = None
    palettes: dict[str, dict[str, str]] = default(default_factory=dict)
    pigments: str | dict[str, str] | None = None
    rules: str | None = None
    symmetry: str | None = None
    size: SizeTable = default(default_factory=SizeTable)
    colors: ColorsTable = default(default_factory=ColorsTable)
    floor: FloorTable = default(default_factory=FloorTable)
