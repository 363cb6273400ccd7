"""Placing a border: a band of tiles round a panel of any square-cornered shape."""

import cmath
import math
from collections.abc import Iterator
from typing import NamedTuple

import shapely

from renderer.art.outline import Ring, cross, rectangle
from renderer.faces.regions import Region, all_rings, grown, polygon_of
from renderer.faces.style import Style
from renderer.floor.borders import Border
from renderer.floor.cutter import Cutter, pieces_of
from renderer.floor.overlay import HAIR, common, merged, without
from renderer.floor.plan import Piece, halves
from renderer.floor.rooms.areas import Area
from renderer.text.tile import Laid, Mitre


class Stone(NamedTuple):
    """One tile of a border, or one corner."""

    laid: Laid
    centre: complex
    space: Region  # what it may fill


def band_round(
    panel: Region, border: Border, style: Style, area: Area
) -> Iterator[tuple[Stone, list[Piece]]]:
    """Yield each stone of the border, corners first, with the pieces that are laid there."""
    band = _Band(border, style)
    rings = all_rings(panel)
    stones = [stone for ring in rings for stone in band.corners(ring, panel)]
    stones += [stone for ring in rings for stone in band.runs(ring)]
    cutter = Cutter(area)
    for stone in _kept_apart(stones, panel, band.joint):
        pieces = [piece for part in band.parts(stone) for piece in _cut(part, stone.space, cutter)]
        if pieces:
            yield stone, pieces


class _Band:
    def __init__(self, border: Border, style: Style) -> None:
        self.joint = float(style.grout)
        self._edge = border.edge
        self._length = border.edge.shape.size.real
        self._depth = border.edge.shape.size.imag
        self._outer = border.corner_laid(Mitre.OUTER, style)
        self._inner = border.corner_laid(Mitre.INNER, style)

    def corners(self, ring: Ring, panel: Region) -> Iterator[Stone]:
        """Yield the stone at each corner. Where two parts of a panel meet, their bands join."""
        step = self.joint + self._depth
        rug = grown(panel, step)
        for corner, arriving, leaving in _turns(ring):
            outward = -1j * (arriving + leaving)
            centre = corner + outward * (self.joint + self._depth / 2)
            if _holds(panel, centre):
                centre -= arriving * step
            bare = [way for way in (1, 1j, -1, -1j) if not _holds(rug, centre + way * step)]
            if len(bare) == 1:  # it lies in the other part's run
                continue
            if not bare:
                diagonals = (outward, outward * 1j, outward * -1j)
                notches = [way for way in diagonals if not _holds(rug, centre + way * step)]
                outward = notches[0] if notches else outward
            laid = self._outer if bare else self._inner
            turns = _quarters(outward / (-1 - 1j))  # from the top left
            space = _box(centre, 1, self._depth, self._depth)
            yield Stone(laid._replace(turns=turns), centre, space)

    def runs(self, ring: Ring) -> Iterator[Stone]:
        """Yield the tiles along each side. They are centred, and cut only if they must be."""
        turns = list(_turns(ring))
        pitch = self._length + self.joint
        for (start, arriving, heading), (end, _, leaving) in zip(
            turns, [*turns[1:], turns[0]], strict=True
        ):
            # At an inside corner the panel ends a joint beyond its last tile.
            if cross(arriving, heading) < 0:
                start += heading * self.joint
            if cross(heading, leaving) < 0:
                end -= heading * self.joint
            span = abs(end - start)
            middle = (start + end) / 2 - 1j * heading * (self.joint + self._depth / 2)
            run = _box(middle, heading, span, self._depth)
            tiles = math.ceil((span + self.joint - 10 * HAIR) / pitch)
            for number in range(tiles):
                centre = middle + heading * pitch * (number - (tiles - 1) / 2)
                space = common(_box(centre, heading, self._length, self._depth), run)
                yield Stone(Laid(self._edge, _quarters(heading)), centre, space)

    def parts(self, stone: Stone) -> list[Piece]:
        """Return the stone's tile, or the two halves of a mitre."""
        piece = Piece(stone.laid.tile, stone.centre, stone.laid.angle)
        return list(halves(piece, stone.laid.mitre, self.joint)) if stone.laid.mitre else [piece]


def _turns(ring: Ring) -> Iterator[tuple[complex, complex, complex]]:
    """Yield each corner, with the directions in which the ring arrives and leaves."""
    for index, corner in enumerate(ring):
        before, after = ring[index - 1], ring[(index + 1) % len(ring)]
        yield corner, 1j ** _quarters(corner - before), 1j ** _quarters(after - corner)


def _holds(region: Region, point: complex) -> bool:
    return bool(shapely.contains_xy(region, point.real, point.imag))


def _quarters(heading: complex) -> int:
    return round(cmath.phase(heading) / (math.pi / 2)) % 4


def _box(centre: complex, heading: complex, length: float, depth: float) -> Region:
    corners = rectangle(-length / 2, -depth / 2, length / 2, depth / 2)
    return polygon_of([centre + corner * heading for corner in corners])


def _kept_apart(stones: list[Stone], panel: Region, joint: float) -> Iterator[Stone]:
    """Cut each stone a joint short of the earlier ones, and of any other part of the panel."""
    taken = [grown(each, joint) for each in (panel, *(stone.space for stone in stones))]
    tree = shapely.STRtree(taken)
    for number, stone in enumerate(stones, 1):
        met = tree.query(grown(stone.space, -10 * HAIR), "intersects")
        earlier = [taken[index] for index in met if index < number]
        yield stone._replace(space=without(stone.space, merged(earlier))) if earlier else stone


def _cut(piece: Piece, space: Region, cutter: Cutter) -> Iterator[Piece]:
    """Yield what is left of a piece within its space and its room."""
    outline = polygon_of(*piece.rings())
    if grown(space, 10 * HAIR).covers(outline):
        parts = [piece]
    else:
        parts = [piece._replace(kept=rings) for rings in pieces_of(common(outline, space))]
    for part in parts:
        kept = cutter.cut(polygon_of(*part.rings()))
        yield from [part] if kept is None else (part._replace(kept=rings) for rings in kept)
