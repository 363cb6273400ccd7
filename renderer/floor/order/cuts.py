"""The distinct cuts of a plan, and the bought tile that each piece comes from."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from renderer.art.outline import Ring, rotation
from renderer.faces.coats import is_plain, turns_that_match
from renderer.faces.style import Style
from renderer.floor.order.offcuts import Position, Share, Stock, share_out
from renderer.floor.order.sizes import Gauge, shape_name
from renderer.floor.plan import Piece, Plan
from renderer.text.tile import Tile

_Corners = tuple[tuple[float, float], ...]


@dataclass(eq=False)
class DistinctCut:
    """A cut that one or more pieces have."""

    label: str
    example: Piece
    turn: complex  # takes the example, on its tile, to where all of these pieces are cut
    pieces: int = 0

    @property
    def tile(self) -> Tile:
        return self.example.tile

    @cached_property
    def rings(self) -> Sequence[Ring]:
        """Its outline, from the centre of the tile as that was drawn."""
        return _moved(self.example.on_tile(), Position(self.turn))

    @cached_property
    def name(self) -> str:
        return shape_name(self.rings, self.tile.shape)


class CutPiece(NamedTuple):
    piece: Piece
    cut: DistinctCut
    source: int  # the bought tile, among those of its kind that are cut
    on_tile: Sequence[Ring]  # point for point with the piece's own rings


class Cutting:
    """Every cut piece of a plan."""

    def __init__(self, plan: Plan, style: Style, reuse: bool) -> None:
        self._style = style
        self._reuse = reuse
        self._gauge = Gauge(places=3)
        self._cuts: dict[tuple[Tile, _Corners], DistinctCut] = {}

        by_tile: dict[Tile, list[Piece]] = defaultdict(list)
        for piece in plan.cut_pieces():
            by_tile[piece.tile].append(piece)
        self.pieces: list[CutPiece] = []
        for tile, pieces in by_tile.items():
            self.pieces += self._cut_from(tile, pieces)

    @property
    def distinct(self) -> list[DistinctCut]:
        return list(self._cuts.values())

    def tiles_cut(self) -> Counter[Tile]:
        """Count the tiles of each kind that the cut pieces take."""
        return Counter(tile for tile, _ in self._by_bought_tile())

    def shared_tiles(self) -> list[tuple[list[CutPiece], int]]:
        """Return each way in which pieces share a tile, and how many tiles are cut so."""
        ways: dict[tuple[str, ...], list[list[CutPiece]]] = defaultdict(list)
        for pieces in self._by_bought_tile().values():
            if len(pieces) > 1:
                labels = sorted(each.cut.label for each in pieces)
                ways[tuple(labels)].append(pieces)
        return [(alike[0], len(alike)) for alike in ways.values()]

    def _by_bought_tile(self) -> dict[tuple[Tile, int], list[CutPiece]]:
        bought: dict[tuple[Tile, int], list[CutPiece]] = defaultdict(list)
        for each in self.pieces:
            bought[each.piece.tile, each.source].append(each)
        return bought

    def _cut_from(self, tile: Tile, pieces: list[Piece]) -> Iterator[CutPiece]:
        turns = turns_that_match(tile, self._style)
        found = [self._identify(piece, turns) for piece in pieces]
        if self._reuse:
            stock = Stock(tile.shape, turns, is_plain(tile, self._style))
            shares = share_out([tuple(cut.rings[0]) for cut, _ in found], stock)
        else:
            shares = [Share(number, Position()) for number in range(len(pieces))]
        for piece, (cut, rings), share in zip(pieces, found, shares, strict=True):
            yield CutPiece(piece, cut, share.tile_number, _moved(rings, share.position))

    def _identify(self, piece: Piece, turns: Sequence[int]) -> tuple[DistinctCut, list[Ring]]:
        """Count a piece towards its cut. Return the cut, and the piece's rings turned to match."""
        rings = piece.on_tile()
        corners = {turn: self._corners(rings, turn) for turn in map(rotation, turns)}
        # Pieces that differ only by a turn have the same least list of corners.
        turn = min(corners, key=corners.__getitem__)
        key = (piece.tile, corners[turn])
        if key not in self._cuts:
            self._cuts[key] = DistinctCut(f"C{len(self._cuts) + 1}", piece, turn)
        cut = self._cuts[key]
        cut.pieces += 1
        return cut, _moved(rings, Position(turn))

    def _corners(self, rings: Sequence[Ring], turn: complex) -> _Corners:
        points = [point * turn for ring in rings for point in ring]
        gauged = [(self._gauge(point.real), self._gauge(point.imag)) for point in points]
        return tuple(sorted(gauged))


def _moved(rings: Sequence[Ring], position: Position) -> list[Ring]:
    return [[position.of(point) for point in ring] for ring in rings]
