"""The distinct cuts of a plan, and the bought tile that each piece comes from."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from renderer.art.outline import Ring, area, bounds, rotation
from renderer.faces.coats import is_plain, turns_that_match
from renderer.faces.style import Style
from renderer.floor.order.offcuts import Position, share_out
from renderer.floor.plan import Piece, Plan
from renderer.text.tile import Tile


@dataclass(eq=False)
class DistinctCut:
    """One distinct cut. Its rings are measured from the centre of the tile as it was drawn."""

    label: str
    tile: Tile
    rings: Sequence[Ring]
    pieces: int = 0

    @property
    def name(self) -> str:
        return shape_name(self.rings)


class CutPiece(NamedTuple):
    piece: Piece
    shape: DistinctCut
    source: int  # the bought tile, among those of its kind that are cut
    on_tile: Sequence[Ring]  # point for point with the piece's own rings


class Gauge:
    """Gives one figure to lengths that differ only by rounding.

    To round each by itself would not do: two such can fall on either side of a half.
    """

    def __init__(self, places: int) -> None:
        self._places = places
        self._figures: dict[int, float] = {}  # by the nearest thousandth of a millimetre

    def __call__(self, mm: float) -> float:
        step = round(mm * 1000)
        known = (self._figures.get(near) for near in (step, step - 1, step + 1))
        figure = next((each for each in known if each is not None), round(mm, self._places))
        self._figures[step] = figure
        return figure


def shape_name(rings: Sequence[Ring]) -> str:
    left, top, right, bottom = bounds(rings[0])
    if len(rings) > 1:
        return "pierced"
    if (right - left) * (bottom - top) - abs(area(rings[0])) < 0.01:
        return "rectangle"
    return "triangle" if len(rings[0]) == 3 else "shaped"


class Cutting:
    def __init__(self, plan: Plan, style: Style, reuse: bool) -> None:
        self._side, self._style = float(plan.finest.shape.width), style
        self._gauge = Gauge(places=3)
        self._labels = (f"C{number}" for number in count(1))
        by_tile: dict[Tile, list[Piece]] = defaultdict(list)
        for piece in plan.cut_pieces():
            by_tile[piece.tile].append(piece)
        self.pieces = [each for pieces in by_tile.values() for each in self._cut(pieces, reuse)]

    def _cut(self, pieces: list[Piece], reuse: bool) -> Iterator[CutPiece]:
        tile = pieces[0].tile
        turns = [angle // 90 for angle in turns_that_match(tile, self._style)]
        shapes: dict[object, DistinctCut] = {}
        found = []
        for piece in pieces:
            rings = piece.on_tile()
            turned = (
                [[at * rotation(90 * each) for at in ring] for ring in rings] for each in turns
            )
            rings = min(turned, key=self._key)
            if (key := self._key(rings)) not in shapes:
                shapes[key] = DistinctCut(next(self._labels), tile, rings)
            shapes[key].pieces += 1
            found.append((shapes[key], rings))
        if reuse:
            outers = [shape.rings[0] for shape, _ in found]
            sources = share_out(outers, self._side, turns, is_plain(tile, self._style))
        else:
            sources = [(number, Position(1, 0)) for number in range(len(pieces))]
        for piece, (shape, rings), (source, position) in zip(pieces, found, sources, strict=True):
            yield CutPiece(piece, shape, source, [list(map(position.of, ring)) for ring in rings])

    def _key(self, rings: Sequence[Ring]) -> tuple[tuple[float, float], ...]:
        gauge = self._gauge
        return tuple(sorted((gauge(at.real), gauge(at.imag)) for ring in rings for at in ring))

    @property
    def shapes(self) -> list[DistinctCut]:
        return list(dict.fromkeys(each.shape for each in self.pieces))

    def tiles_cut(self) -> Counter[Tile]:
        return Counter(tile for tile, _ in {(each.piece.tile, each.source) for each in self.pieces})

    def shared_tiles(self) -> list[tuple[list[CutPiece], int]]:
        """Each way in which several pieces come from one tile, and how many tiles are cut so."""
        tiles: dict[tuple[Tile, int], list[CutPiece]] = defaultdict(list)
        for each in self.pieces:
            tiles[each.piece.tile, each.source].append(each)
        ways: dict[tuple[str, ...], list[list[CutPiece]]] = defaultdict(list)
        for pieces in tiles.values():
            if len(pieces) > 1:
                ways[tuple(sorted(each.shape.label for each in pieces))].append(pieces)
        return [(alike[0], len(alike)) for alike in ways.values()]
