"""Laying any bond in a room of any shape, with shapely."""

from collections.abc import Callable, Collection, Iterator, Mapping
from fractions import Fraction

from renderer.art.outline import dot
from renderer.errors import DesignError
from renderer.faces.regions import Region, grown, polygon_of, polygons_of, rings_of
from renderer.faces.style import Style
from renderer.floor.borders import Border, rug_within
from renderer.floor.centring import Motif, centred
from renderer.floor.cutter import Kept, pieces_of
from renderer.floor.field import Field
from renderer.floor.lattice import Lattice, Place
from renderer.floor.layout import Layout, Size, Start
from renderer.floor.overlay import HAIR, common, merged, straightened, without
from renderer.floor.plan import CutPlan, Piece, halves
from renderer.floor.rooms import areas
from renderer.floor.rooms.areas import Area
from renderer.floor.rooms.room import Room
from renderer.floor.start import starts
from renderer.lengths import write_length
from renderer.text.floor import Floor, Row
from renderer.text.tile import Laid

_Tiles = dict[Place, Laid | None]


class Fitting:
    def __init__(self, layout: Layout, style: Style, field: Field) -> None:
        self._layout, self._style, self._field = layout, style, field
        self._rows: list[Row] = []  # of the text
        self._pieces: list[Piece] = []
        self._holes: list[Region] = []
        if layout.room:
            self._room, self._gap, self._start = layout.room, float(style.wall_gap), layout.starting
        else:  # a grid is the room that its straight rows would fill
            sides = (
                count * (style.tile_size[0] + style.grout) + style.grout for count in layout.size
            )
            self._room, self._gap = Room(" x ".join(map(write_length, sides))), float(style.grout)
            self._start = Start(side=-1 - 1j) if layout.bond == "brick" else Start()

    def plan(self) -> CutPlan:
        layout, style, room = self._layout, self._style, self._room
        area = areas.area_of(room, self._gap)
        if not area.strict.is_empty and layout.border:
            self._lay_bordered(layout.border, area)
        elif not area.strict.is_empty:
            self._lay_field(area, self._start)
        if not self._pieces:
            raise DesignError("its wall gaps and cutouts leave nothing to tile; give a larger room")
        bed = areas.floor_of(room)
        if self._holes:
            bed = without(bed, grown(merged(self._holes), -float(style.grout) / 2 - HAIR))
        width = max(map(len, self._rows))
        return CutPlan(
            Floor((*row, *[None] * (width - len(row))) for row in self._rows),
            style.grout,
            room.size,
            layout.room,
            room.imperial if layout.room else style.imperial,
            Fraction(round(bed.area * 1000), 1000),
            tuple(self._pieces),
            tuple(ring for polygon in polygons_of(bed) for ring in rings_of(polygon)),
        )

    def _lattices(
        self, bond: str, area: Area, start: Start, has_border: bool = False
    ) -> list[Lattice]:
        lattice = Lattice(bond, float(self._style.tile_size[0]), float(self._style.grout))
        return starts(lattice, area.strict, start, has_border)

    def _lay_field(self, area: Area, start: Start) -> None:
        lattices = self._lattices(self._layout.bond, area, start)
        motif = self._centred_motif(lattices, area)
        lattice = motif.lattice if motif else lattices[0]
        kept = lattice.cut_to(area)
        self._lay(lattice, kept, self._field_over(kept, motif))

    def _centred_motif(self, lattices: list[Lattice], area: Area) -> Motif | None:
        """Return the field's motif about the start's middle, where there are both."""
        start = self._start
        if start.middle is None:
            return None
        block = self._layout.block
        if not block or block.size == (1, 1):
            return None
        left, top, right, bottom = area.strict.bounds
        middle = complex(left + right, top + bottom) / 2
        for axis in start.axes:
            middle += axis * dot(start.middle - middle, axis)
        return centred(block, lattices, middle, start.axes, self._style)

    def _field_over(self, places: Collection[Place], motif: Motif | None) -> _Tiles:
        if motif:
            return {place: motif.at(place) for place in places}
        return _spread(places, places, self._field.laid)

    def _lay_bordered(self, border: Border, area: Area) -> None:
        for wall in self._room.slanted_walls:
            raise DesignError(f"wall {wall} is slanted, and a border follows only square walls")
        framed = areas.area_of(self._room, self._gap, areas.built_in(self._room))
        candidates = self._lattices("straight", framed, self._start, has_border=True)
        lattices = [lattice for lattice in candidates if _rug_on(lattice, framed)]
        if not lattices:
            raise DesignError(
                "too small for its border, which needs 3x3 whole tiles. Use a larger one, "
                "smaller tiles or no border"
            )
        is_straight = self._layout.bond == "straight"
        motif = self._centred_motif(lattices, framed) if is_straight else None
        lattice = motif.lattice if motif else lattices[0]
        rug = _rug_on(lattice, framed)
        kept = lattice.cut_to(area)
        tiles: _Tiles = dict(border.around(rug, self._style))
        inside = rug - tiles.keys()
        tiles |= _spread(kept.keys() - rug, kept, lambda size, _: self._field.fill(size))
        if is_straight:
            self._lay(lattice, kept, tiles | self._field_over(inside, motif))
            return
        self._lay(lattice, {place: kept[place] for place in kept.keys() - inside}, tiles)
        within = area.within(_panel(lattice, inside))
        if not within.strict.is_empty:
            self._lay_field(within, Start(middle=self._start.middle, across=self._start.across))

    def _lay(self, lattice: Lattice, kept: Mapping[Place, Kept], tiles: _Tiles) -> None:
        """Add the pieces to the plan, and their tiles to the text, below any already there."""
        if not kept:
            return
        columns, rows = _ranges(kept)
        is_inset = bool(self._rows)
        self._rows += [()] * is_inset
        for y in rows:
            row = [tiles[x, y] if (x, y) in kept else None for x in columns]
            for column, (x, laid) in enumerate(zip(columns, row, strict=True)):
                if laid:
                    angle, place = lattice.angle + 90 * laid.turns, (column, len(self._rows))
                    whole = Piece(laid.tile, lattice.centre((x, y)), angle, None, place, is_inset)
                    self._pieces += _pieces_of(whole, laid, kept[x, y], lattice)
                elif (x, y) in kept:
                    self._holes.append(lattice.square((x, y), lattice.joint / 2 + HAIR))
            self._rows.append(row)


def _rug_on(lattice: Lattice, area: Area) -> set[Place]:
    return rug_within({place for place, kept in lattice.cut_to(area).items() if kept is None})


def _panel(lattice: Lattice, places: Collection[Place]) -> Region:
    """Return the region that tiles at these places cover, with the joints between them."""
    margin = lattice.joint / 2 + HAIR
    with_joints = merged(lattice.square(place, margin) for place in places)
    return straightened(grown(with_joints, -margin))


def _pieces_of(whole: Piece, laid: Laid, kept: Kept, lattice: Lattice) -> Iterator[Piece]:
    if not laid.mitre:
        yield from [whole] if kept is None else (whole._replace(kept=rings) for rings in kept)
        return
    for half in halves(whole, laid.mitre, lattice.tile, lattice.joint):
        if kept is None:
            yield half
        for rings in kept or ():
            both = common(polygon_of(*rings), polygon_of(*half.rings()))
            yield from (half._replace(kept=part) for part in pieces_of(both))


def _ranges(places: Collection[Place]) -> tuple[range, range]:
    columns, rows = (range(min(each), max(each) + 1) for each in zip(*places, strict=True))
    return columns, rows


def _spread(
    places: Collection[Place],
    over: Collection[Place],
    lay: Callable[[Size, frozenset[Place]], Floor],
) -> _Tiles:
    """The tiles at `places`, of a floor that starts at the top left of `over`."""
    if not places:
        return {}
    columns, rows = _ranges(over)
    shifted = {(x, y): (x - columns.start, y - rows.start) for x, y in places}
    floor = lay((len(columns), len(rows)), frozenset(shifted.values()))
    return {place: floor.rows[y][x] for place, (x, y) in shifted.items()}
