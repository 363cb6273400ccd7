"""The sheets for one tile. Units are millimetres from the centre of each."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import shapely
from shapely import Polygon, affinity

from renderer import limits
from renderer.art.colors import RGB, mixed
from renderer.faces.arcs import arcs_of, halves_of
from renderer.faces.coats import Coat, coats_of
from renderer.faces.regions import (
    TOLERANCE,
    Region,
    common_polygons,
    grown,
    only_polygons,
    polygons_of,
    region_of,
    rings_of,
)
from renderer.faces.style import Style
from renderer.output.stencils.blank import size_of
from renderer.output.stencils.bridges import bridged
from renderer.output.stencils.marks import marked
from renderer.output.stencils.parts import Part, can_register, parts_of
from renderer.output.stencils.route import Cut, in_cutting_order
from renderer.output.stencils.symmetry import symmetries_of
from renderer.text.tile import Tile

FINEST = 1  # an opening that is nowhere this wide is beyond a knife
_HAIR = 0.02  # far finer than any cutter
_GRID = 0.001  # to which the files are written
_SPECK = 0.05  # square millimetres


@dataclass(frozen=True)
class Sheet:
    tile: Tile
    ink: RGB
    number: int
    part: Part
    shape: Polygon  # what is left once it is cut
    openings: Region
    bridges: int
    covered: float  # the share of its ink that lies under them
    area: float  # of its ink, in all its places and under its bridges too

    @property
    def size(self) -> complex:
        """Its width and height."""
        return size_of(self.shape)

    @cached_property
    def too_fine(self) -> int:
        cores = shapely.buffer(polygons_of(self.openings), -FINEST / 2 * 0.999)
        return int(shapely.is_empty(cores).sum())

    def cuts(self) -> list[Cut]:
        """Trace it in lines and arcs, measured from its top left, in the order to cut them."""
        corner = complex(*self.shape.bounds[:2])
        tolerance = _HAIR / 2 + TOLERANCE * max(self.size.real, self.size.imag)
        rings = ([point - corner for point in ring] for ring in rings_of(self.shape))
        edge, *holes = (halves_of(ring, tolerance) or arcs_of(ring, tolerance) for ring in rings)
        return in_cutting_order(holes, edge)


def check_size(tiles: Sequence[Tile], style: Style) -> None:
    coats = [(tile, coat) for tile in tiles for coat in coats_of(tile, style)]
    shapes = sum(
        len(centres) * len(coat.figure.angles) * (1 if stamp.shape else 4)
        for _, coat in coats
        for stamp, centres in coat.figure.stamps
    )
    limits.check(shapes, limits.STENCIL_SHAPES, "shapes to cut", "use fewer cells or tiles")
    check_count(len({(tile, coat.ink) for tile, coat in coats}))


def check_count(sheets: int) -> None:
    limits.check(sheets, limits.STENCILS, "stencils", "use fewer colours, or one tile at a time")


def sheets_of(
    tile: Tile, style: Style, bridge: float, mat: complex | None, first: int
) -> list[Sheet]:
    """Make a sheet for each ink, or its parts if it is too large. Number them from `first`."""
    coats = coats_of(tile, style)
    joint = float(style.grout)
    parts = parts_of(tile.shape, joint, symmetries_of(tile.shape, coats), mat)
    sheets: list[Sheet] = []
    for ink, region in _shown(coats, style.ground_rgb(tile)).items():
        inked = _cleaned(affinity.scale(region, tile.unit_mm, tile.unit_mm, origin=(0, 0)))
        if inked.area <= _SPECK:
            continue
        shares = [(part, _share_of(part, inked)) for part in parts]
        painting = [(part, share) for part, share in shares if share.area]
        # A part with no ink is cut only if the others need its holes to find their places.
        if can_register([part for part, _ in painting], tile.shape, joint):
            shares = painting
        check_count(first - 1 + len(sheets) + len(shares))
        for part, share in shares:
            sheets.append(_sheet(tile, ink, first + len(sheets), part, share, bridge))
    return sheets


def _sheet(tile: Tile, ink: RGB, number: int, part: Part, inked: Region, bridge: float) -> Sheet:
    tied, bridges = bridged(part.blank - inked, bridge, part.symmetries)
    shape = _tidied(tied)
    covered = (inked & tied).area / inked.area if inked.area else 0
    round_the_ink = grown(inked.convex_hull, 1)  # which leaves out the registration holes
    openings = _without_specks(round_the_ink - shape)
    area = inked.area * len(part.places)
    return Sheet(tile, ink, number, part, marked(shape, number), openings, bridges, covered, area)


def _share_of(part: Part, inked: Region) -> Region:
    """Return the ink that one part paints, without the slivers that a seam leaves."""
    if part.is_whole:
        return inked
    centre = part.places[0].centre
    moved = affinity.translate(inked, -centre.real, -centre.imag)
    return _without_specks(_cleaned(common_polygons(moved, part.cell)))


def _cleaned(region: Region) -> Region:
    """Remove the cracks, and then the slivers, that flattened curves leave."""
    parts = polygons_of(grown(region, _HAIR / 4))
    cleaned = [grown(grown(part, -_HAIR * 5 / 4), _HAIR).simplify(_HAIR / 4) for part in parts]
    return shapely.union_all(cleaned)


def _shown(coats: list[Coat], ground: RGB) -> dict[RGB, Region]:
    """Find where each colour but the ground's shows on the tile. A tint makes new colours."""
    shown: dict[RGB, Region] = {}
    for coat in coats:
        region = region_of(coat.figure)
        painted = [(coat.ink, region)]
        if coat.share < 1:
            beneath = shown | {ground: region - shapely.union_all(list(shown.values()))}
            painted = [
                (mixed(coat.ink, c, coat.share), part & region) for c, part in beneath.items()
            ]
        shown = {color: part - region for color, part in shown.items()}
        for color, part in painted:
            if color != ground and part.area:
                joined = part | shown.get(color, Polygon())
                shown[color] = only_polygons(joined)
        check_count(len(shown))
    return shown


def _tidied(shape: Region) -> Polygon:
    """Snap a sheet to the grid that the files are written to, with no two cuts touching."""
    whole = max(polygons_of(shape), key=lambda part: part.area)
    holes = [grown(Polygon(ring), -_HAIR / 4) for ring in whole.interiors]
    snapped = shapely.GeometryCollection(list(shapely.set_precision(holes, _GRID)))
    rings = [hole.exterior for hole in polygons_of(_without_specks(snapped).normalize())]
    return Polygon(shapely.box(*whole.bounds).exterior, rings)


def _without_specks(region: Region) -> Region:
    return shapely.MultiPolygon([part for part in polygons_of(region) if part.area > _SPECK])
