"""Laying tiles so that what is drawn on them continues across every joint."""

from bisect import bisect, insort
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, groupby, pairwise
from typing import Any, NamedTuple

from renderer.art import outline
from renderer.art.colors import RGB, mixed
from renderer.art.pose import Pose
from renderer.faces.coats import Coat, coats_of
from renderer.faces.figures import Figure
from renderer.faces.style import Style
from renderer.matching.puzzle import Place, Puzzle
from renderer.matching.solver import Progress, solve
from renderer.text.floor import Floor
from renderer.text.tile import Laid, Tile, refuse_bitmaps

_HAIR = 1e-7  # cells


class Edge(NamedTuple):
    """What one side of a tile shows, read clockwise, in shares of its length from its middle."""

    runs: tuple[tuple[float, float, Hashable], ...]  # start, stop and colour
    line_ends: frozenset[tuple[float, Hashable]]  # where diagonals leave the tile


Edges = Mapping[str, tuple[Edge, ...]]  # by tile name: top, right, bottom, left


def _facing(edge: Any) -> Edge:
    runs = tuple((-stop, -start, color) for start, stop, color in edge.runs[::-1])
    return Edge(runs, frozenset((-at, color) for at, color in edge.line_ends))


class _EdgeReader:
    """Places that only rounding tells apart come out equal. Colours are numbered as they come."""

    def __init__(self, style: Style, finest_side: int) -> None:
        self._style = style
        self._slack = min(1e-3, 0.02 / finest_side)
        self._places = [0.0, 0.5]
        self._colors: dict[RGB, int] = {}

    def _place(self, share: float) -> float:
        distance = min(abs(share), 0.5)
        after = bisect(self._places, distance)
        nearest = min(self._places[after - 1 : after + 1], key=lambda at: abs(at - distance))
        if abs(nearest - distance) > self._slack:
            insort(self._places, nearest := distance)
        return nearest if share > 0 else -nearest

    def _number(self, color: RGB) -> int:
        return self._colors.setdefault(color, len(self._colors))

    def edges(self, tile: Tile) -> tuple[Edge, ...]:
        coats = coats_of(tile, self._style, edges_only=True)
        return tuple(self._top(tile, coats, Pose.turn(-side)) for side in range(4))

    def _top(self, tile: Tile, coats: list[Coat], pose: Pose) -> Edge:
        painted, line_ends = [], set()
        for coat in coats:
            if coat.figure.overshoots:  # a diagonal meets another whatever their widths
                ends = (self._place(x / tile.face.real) for x in _diagonal_ends(coat.figure, pose))
                line_ends |= {(at, self._number(coat.ink)) for at in ends}
            else:
                for span in _spans(coat.figure, pose):
                    start, stop = (self._place(x / tile.face.real) for x in span)
                    painted.append((start, stop, coat))
        places = sorted({-0.5, 0.5, *(at for start, stop, _ in painted for at in (start, stop))})
        colors = [self._style.ground_rgb(tile)] * (len(places) - 1)
        for start, stop, coat in painted:
            for index in range(bisect(places, start) - 1, bisect(places, stop) - 1):
                colors[index] = mixed(coat.ink, colors[index], coat.share)
        runs = []
        for color, run in groupby(zip(pairwise(places), colors, strict=True), lambda each: each[1]):
            spans = [span for span, _ in run]
            runs.append((spans[0][0], spans[-1][1], self._number(color)))
        return Edge(tuple(runs), frozenset(line_ends))


def _spans(figure: Figure, pose: Pose) -> Iterator[tuple[float, float]]:
    """Where the coat, in `pose`, covers the top of its tile."""
    top, rings = _HAIR - figure.face.real / 2, []
    for shape, centres in figure.parts:
        shape = outline.posed(shape, pose)
        highest = outline.hull(shape)[1]
        for centre in map(pose.place, centres):
            if centre.imag + highest < top:
                rings += [outline.flattened(each, 1e-3) for each in outline.moved(shape, centre)]
    crossings = outline.crossings(rings, top)
    depths = accumulate(way for _, way in crossings)
    for ((start, _), (stop, _)), depth in zip(pairwise(crossings), depths, strict=False):
        if depth > 0:
            yield start, stop


def _diagonal_ends(figure: Figure, pose: Pose) -> Iterator[float]:
    for stamp, centres in figure.stamps:
        turned = stamp.posed(pose)
        assert stamp.shape and stamp.shape.diagonals
        strokes = stamp.shape.diagonals.posed(turned.look.pose).ends(turned.width, turned.height)
        ends = (pose.place(centre) + end for centre in centres for pair in strokes for end in pair)
        yield from (end.real for end in ends if end.imag == -figure.face.real / 2)


def edges_of(tiles: Iterable[Tile], style: Style) -> Edges:
    tiles = list(tiles)
    reader = _EdgeReader(style, max(tile.side for tile in tiles))
    return {tile.name: reader.edges(tile) for tile in tiles}


def lay_matching(
    tiles: Sequence[Tile],
    edges: Edges,
    stock: Mapping[str, int],
    size: tuple[int, int],
    *,
    seed: int = 0,
    is_hollow: bool = False,
    wraps: bool = False,
    shape: frozenset[Place] | None = None,
    border_edge: Tile | None = None,
    on_progress: Progress | None = None,
) -> Floor:
    """The artwork also continues into `border_edge`, if any tile can meet it at all."""
    refuse_bitmaps(filter(None, [*tiles, border_edge]), "matching")
    columns, rows = size
    pieces = [edges[tile.name] for tile in tiles]
    frame = _facing(edges[border_edge.name][2]) if border_edge else None
    puzzle = Puzzle(
        columns,
        rows,
        pieces,
        stock=[stock.get(tile.name, columns * rows) for tile in tiles],
        frame=frame if any(frame in piece for piece in pieces) else None,
        mate=_facing,
        is_hollow=is_hollow,
        shape=shape,
        wraps=wraps,
    )
    laid = {
        place: Laid(tiles[piece], turns)
        for place, (piece, turns) in solve(puzzle, on_progress=on_progress, seed=seed).items()
    }
    return Floor([[laid.get((x, y)) for x in range(columns)] for y in range(rows)])
