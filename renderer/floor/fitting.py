"""Laying any bond, with any border, in a room of any shape."""

import math
from collections.abc import Callable, Collection
from dataclasses import replace
from fractions import Fraction

import shapely

from renderer import limits
from renderer.art.outline import dot, middle_of
from renderer.art.shapes import TileShape
from renderer.errors import DesignError
from renderer.faces.regions import Region, all_rings, grown, polygons_of
from renderer.faces.style import Style
from renderer.floor.band import band_round
from renderer.floor.bonds import Bond, Place, in_rows, widening_note
from renderer.floor.borders import Border, too_small
from renderer.floor.centring import Motif, centred
from renderer.floor.field import Field
from renderer.floor.lattice import Lattice
from renderer.floor.layout import Layout, Start
from renderer.floor.overlay import HAIR, merged, straightened, without
from renderer.floor.patches import Patch, Tiles, assembled
from renderer.floor.plan import CutPlan
from renderer.floor.rooms import areas
from renderer.floor.rooms.areas import Area
from renderer.floor.rooms.room import Room
from renderer.floor.start import starts
from renderer.text.tile import Laid

_MOST_SLANT = 3  # degrees, of a wall whose taper a border's fill takes up
_LENGTHS_SHOWN = 4  # each way, of a bond that needs more than the default grid to be seen


class Fitting:
    def __init__(self, layout: Layout, style: Style, field: Field, bond: Bond) -> None:
        self._layout = layout
        self._style = style
        self._field = field
        self._joint = float(style.grout)
        self._lattice = Lattice(bond, self._joint, layout.total_angle)
        self._start = layout.starting
        self._patches: list[Patch] = []

    def plan(self) -> CutPlan:
        """Lay the floor."""
        layout, style, room = self._layout, self._style, self._layout.room
        is_honeycomb = layout.field_tiles[0].shape.is_hexagon and not self._lattice.angle
        if room:
            bed = self._lay_room(room)
        elif layout.border:
            bed = self._lay_bordered_grid(layout.border)
        elif is_honeycomb:
            bed = self._lay_honeycomb()
        else:
            bed = self._lay_grid()
        if not any(patch.tiles for patch in self._patches):
            raise DesignError("its wall gaps and cutouts leave nothing to tile; give a larger room")
        size = bed.bounds[2:]
        if holes := [hole for patch in self._patches for hole in patch.holes]:
            bed = without(bed, grown(merged(holes), -self._joint / 2 - HAIR))
        width, height = room.size if room else (Fraction(str(round(side, 6))) for side in size)
        imperial = room.imperial if room else style.imperial
        floor, pieces = assembled(self._patches)
        return CutPlan(
            floor,
            style.grout,
            (width, height),
            room,
            imperial,
            Fraction(round(bed.area * 1000), 1000),
            tuple(pieces),
            tuple(all_rings(bed)),
            notes=widening_note(self._lattice.bond, style.grout, imperial),
            row_offset=self._lattice.bond.offset if layout.bond == "brick" else Fraction(0),
        )

    def _lay_room(self, room: Room) -> Region:
        area = areas.area_of(room, float(self._style.wall_gap))
        if self._layout.border and not area.strict.is_empty:
            self._lay_bordered_room(room, self._layout.border, area)
        else:
            self._lay_field(area, self._start)
        return areas.floor_of(room)

    def _lay_grid(self) -> Region:
        """Fill the space that the grid's straight rows would."""
        layout, joint = self._layout, self._joint
        space = self._space_of(layout.size)
        if not self._lattice.bond.is_in_rows and not (layout.grid or layout.map):
            pitch = self._space_of((1, 1)) + joint * (1 + 1j)
            space = (_LENGTHS_SHOWN * max(pitch.real, pitch.imag) - joint) * (1 + 1j)
        is_square_on = layout.bond in ("brick", "basket") and not self._lattice.angle
        area = areas.box_area(joint * (1 + 1j), space, joint)
        self._lay_field(area, Start(side=-1 - 1j) if is_square_on else Start())
        return grown(area.strict, joint)

    def _space_of(self, size: tuple[int, int]) -> complex:
        """Return the width and height of so many of the largest tile, in straight rows."""
        shape = self._layout.largest_shape
        rows = in_rows(shape, self._style.grout)
        pitch = complex(rows.across.real, rows.down.imag / len(rows.slots))
        return complex(size[0] * pitch.real, size[1] * pitch.imag) - self._joint * (1 + 1j)

    def _lay_honeycomb(self) -> Region:
        """Lay a grid of whole hexagons."""
        columns, rows = self._layout.size
        limits.check(columns * rows, limits.PLANNED_TILES, "tiles to plan", "lay a smaller floor")
        floor = self._field.laid((columns, rows))
        floor = floor.hollowed() if self._layout.ring else floor
        tiles: Tiles = {
            (x, y): laid for y, row in enumerate(floor.rows) for x, laid in enumerate(row) if laid
        }
        rim = [(x, y) for x, y in tiles if x in (0, columns - 1) or y in (0, rows - 1)]
        bed = _covered(self._lattice, tiles if floor.has_holes else rim)
        bed = grown(bed, self._joint)
        if not floor.has_holes:
            bed = merged(shapely.Polygon(each.exterior) for each in polygons_of(bed))
        left, top, _, _ = bed.bounds
        lattice = replace(self._lattice, origin=complex(-left, -top))
        self._new_patch().lay(lattice, dict.fromkeys(tiles), tiles)
        return shapely.transform(bed, lambda points: points - (left, top))

    def _lay_bordered_grid(self, border: Border) -> Region:
        layout, joint = self._layout, self._joint
        columns, rows = (count - 2 for count in layout.size)
        if min(columns, rows) < 1:
            raise too_small(layout.size)
        edge = border.edge.shape.size
        space = self._space_of((columns, rows))
        if layout.ring:
            space = complex(columns, rows) * (edge.real + joint) - joint * (1 + 1j)
        corner = (edge.imag + 2 * joint) * (1 + 1j)
        panel = areas.box_area(corner, space, 0).strict
        area = areas.box_area(joint * (1 + 1j), space + 2 * (corner - joint * (1 + 1j)), joint)
        # The frame only gives the border's tiles their places in the text.
        spans = (space.real + joint, space.imag + joint)
        pitches = (span / math.ceil((span - HAIR) / (edge.real + joint)) for span in spans)
        cell = TileShape.rectangle(*(Fraction(str(round(pitch - joint, 6))) for pitch in pitches))
        frame = Lattice(in_rows(cell, self._style.grout), joint, origin=corner + cell.size / 2)
        patch = self._lay_band(border, panel, frame, area)
        if layout.ring:
            patch.holes.append(grown(panel, joint / 2 + HAIR))
        elif self._is_on(frame):
            kept = frame.cut_to(area.within(panel))
            patch.lay(frame, kept, self._field.over(frame.bond, kept))
        else:
            self._lay_field(area.within(panel), Start(), is_inset=True)
        return grown(area.strict, joint)

    def _lay_bordered_room(self, room: Room, border: Border, area: Area) -> None:
        for wall, slant in enumerate(room.slants, 1):
            if slant > _MOST_SLANT:
                raise DesignError(
                    f"wall {wall} is slanted by {slant:.1f} degrees, and a border follows only "
                    f"walls within {_MOST_SLANT} of square"
                )
        framed = areas.frame_of(room, float(self._style.wall_gap))
        depth = border.edge.shape.size.imag + self._joint
        true = framed.squared() if room.is_crooked else framed  # or the border would have steps
        core = true.inset(depth)  # in which the panel must lie
        with_doorways = area.strict if room.thresholds else None
        frames = self._frames(border, framed, core, with_doorways)
        frames = [frame for frame in frames if _whole(frame, core)]
        if not frames:
            raise too_small()
        motif = None
        if self._is_on(frames[0]):
            motif = self._centred_motif(frames, framed, lambda frame: _whole(frame, core))
        frame = motif.lattice if motif else frames[0]
        inside = _whole(frame, core)
        panel = _covered(frame, inside)
        patch = self._lay_band(border, panel, frame, area)

        field_area = panel
        margin = without(area.relaxed, grown(panel, depth + self._joint))
        fills = [border.fill] if border.fill else self._layout.field_tiles
        if all(tile.shape == border.edge.shape and tile.shape.is_square for tile in fills):
            kept = frame.cut_to(area)
            outside = kept.keys() - inside - patch.tiles.keys()
            patch.lay(frame, kept, self._field.fill_over(outside, kept))
        elif border.fill:
            self._lay_fill(Laid(border.fill), area.within(margin))
        else:
            field_area = merged([panel, margin])

        if self._is_on(frame) and field_area is panel:
            patch.lay(frame, frame.cut_to(area), self._tiles_over(frame, inside, motif))
        else:
            start = Start(middle=self._start.middle, across=self._start.across)
            lattices = [frame] if self._is_on(frame) else None
            self._lay_field(area.within(field_area), start, lattices, is_inset=True)

    def _frames(
        self, border: Border, framed: Area, core: Area, with_doorways: Region | None
    ) -> list[Lattice]:
        """Return places for a lattice of squares, each as long as an edge tile."""
        edge = border.edge.shape
        square = TileShape.rectangle(edge.width, edge.width)
        frame = Lattice(in_rows(square, self._style.grout), self._joint)
        if edge.is_square:  # the border and its fill then lie on the lattice too
            return starts(
                frame, framed.strict, self._start, least_whole=3, with_doorways=with_doorways
            )
        return starts(frame, core.strict, self._start, least_whole=1)

    def _is_on(self, frame: Lattice) -> bool:
        """Tell whether the field's own tiles would lie on a border's lattice."""
        return self._lattice == replace(frame, origin=0)

    def _lay_band(self, border: Border, panel: Region, frame: Lattice, area: Area) -> Patch:
        patch = self._new_patch()
        for stone, pieces in band_round(panel, border, self._style, area):
            patch.add(frame.place_at(stone.centre), stone.laid, pieces)
        return patch

    def _lay_fill(self, fill: Laid, area: Area) -> None:
        lattice = Lattice(in_rows(fill.tile.shape, self._style.grout), self._joint)
        for best in starts(lattice, area.strict, Start())[:1]:
            kept = best.cut_to(area)
            self._new_patch().lay(best, kept, dict.fromkeys(kept, fill))

    def _lay_field(
        self,
        area: Area,
        start: Start,
        lattices: list[Lattice] | None = None,
        is_inset: bool = False,
    ) -> None:
        if area.strict.is_empty:
            return
        lattices = lattices or starts(self._lattice, area.strict, start)
        motif = self._centred_motif(lattices, area, lambda lattice: lattice.cut_to(area))
        lattice = motif.lattice if motif else lattices[0]
        kept = lattice.cut_to(area)
        patch = Patch()
        patch.lay(lattice, kept, self._tiles_over(lattice, kept, motif), is_inset)
        if not lattice.bond.is_in_rows:
            left, _, right, _ = area.strict.bounds
            patch = patch.in_reading_order(math.ceil((right - left) / self._space_of((1, 1)).real))
        self._patches.append(patch)

    def _centred_motif(
        self, lattices: list[Lattice], area: Area, places_of: Callable[[Lattice], Collection[Place]]
    ) -> Motif | None:
        """Return the field's motif about the start's middle, where there are both.

        A map with just the columns and rows of the field's places is no motif, and stays put.
        """
        start = self._start
        if start.middle is None or not self._lattice.bond.is_in_rows:
            return None
        block = self._layout.block
        if not block or block.size == (1, 1):
            return None
        if self._layout.map and block.size == _span_of(places_of(lattices[0])):
            return None
        middle = middle_of(area.strict.bounds)
        for axis in start.axes:
            middle += axis * dot(start.middle - middle, axis)
        return centred(block, lattices, middle, start.axes, self._style)

    def _tiles_over(
        self, lattice: Lattice, places: Collection[Place], motif: Motif | None
    ) -> Tiles:
        if motif:
            return {place: motif.at(place) for place in places}
        return self._field.over(lattice.bond, places)

    def _new_patch(self) -> Patch:
        self._patches.append(Patch())
        return self._patches[-1]


def _whole(lattice: Lattice, area: Area) -> set[Place]:
    """Return the places whose tiles lie in an area uncut."""
    return {place for place, kept in lattice.cut_to(area).items() if kept is None}


def _span_of(places: Collection[Place]) -> tuple[int, ...]:
    """Count the columns and the rows over which some places spread."""
    return tuple(max(axis) - min(axis) + 1 for axis in zip(*places, strict=True))


def _covered(lattice: Lattice, places: Collection[Place]) -> Region:
    """Return the region that tiles at these places cover, with the joints between them."""
    cells = merged(map(lattice.cell, places))
    return straightened(grown(cells, -lattice.joint / 2 - HAIR))
