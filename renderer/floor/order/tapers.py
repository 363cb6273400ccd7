"""Tapered cuts: pieces that are given by their width at each end, in runs along the walls."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from renderer.art.outline import cross, dot
from renderer.floor.order.cuts import CutPiece, DistinctCut
from renderer.floor.order.edges import TOUCH, Edge, edges_round
from renderer.floor.order.marking import classified
from renderer.floor.order.tape import Face, faces_of
from renderer.floor.rooms.room import Room


class Taper(NamedTuple):
    """A piece with one straight cut, from one side of its tile to the opposite side."""

    piece: CutPiece
    kept_side: str  # the edge of the tile, as it was drawn, from which the widths are measured
    widths: tuple[float, float]  # towards the start of its wall, and towards the end
    along: float  # from the start of its wall

    @property
    def cut(self) -> DistinctCut:
        return self.piece.cut


class Run(NamedTuple):
    """The tapers along a wall or a side of a cutout, in order from its start."""

    face: Face
    tapers: list[Taper]


def tapered_runs(pieces: Sequence[CutPiece], room: Room, wall_gap: float) -> list[Run]:
    """Return a run for each face that has tapered pieces against it."""
    faces = faces_of(room)
    runs: dict[int, list[Taper]] = defaultdict(list)
    for each in pieces:
        index = _tapered_edge(each)
        if index is None:
            continue
        edges = edges_round(each.piece.rings()[0])
        gaps = {
            number: abs(dot(edges[index].start - face.start, face.inward))
            for number, face in enumerate(faces)
            if _is_cut_for(edges[index], face, wall_gap)
        }
        if gaps:
            nearest = min(gaps, key=gaps.__getitem__)
            runs[nearest].append(_taper(each, edges, index, faces[nearest]))
    return [
        Run(faces[number], sorted(tapers, key=lambda taper: taper.along))
        for number, tapers in sorted(runs.items())
    ]


def _tapered_edge(each: CutPiece) -> int | None:
    """Return which of a piece's edges is the cut one, if the piece is a taper."""
    shape = each.piece.tile.shape
    if shape.is_hexagon or each.cut.name != "shaped":
        return None
    edges = classified(each.piece.on_tile()[0], shape.outline)
    cuts = [index for index, edge in enumerate(edges) if not edge.is_factory]
    return cuts[0] if len(edges) == 4 and len(cuts) == 1 else None


def _is_cut_for(edge: Edge, face: Face, wall_gap: float) -> bool:
    """Tell whether an edge runs along a face, at its gap or beyond it in a doorway."""
    wall = Edge(face.start, face.end)
    middle = (edge.start + edge.end) / 2
    is_parallel = abs(cross(wall.heading, edge.end - edge.start)) < TOUCH
    looks_at_it = dot(edge.heading * 1j, face.inward) > 0
    is_near = dot(middle - face.start, face.inward) < wall_gap + TOUCH
    is_beside = 0 < dot(middle - face.start, wall.heading) < wall.length
    return is_parallel and looks_at_it and is_near and is_beside


def _taper(each: CutPiece, edges: list[Edge], index: int, face: Face) -> Taper:
    heading = Edge(face.start, face.end).heading
    cut = edges[index]
    widths = (edges[index - 1].length, edges[index - 3].length)
    if dot(cut.heading, heading) < 0:
        widths = (widths[1], widths[0])
    # It is named where the piece is cut from, which may be turned to share a tile.
    kept = edges_round(each.on_tile[0])[index - 2]
    return Taper(each, kept.side, widths, dot(cut.start - face.start, heading))
