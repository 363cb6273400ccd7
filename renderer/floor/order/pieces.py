"""Every piece of a floor, as JSON lists it."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count

from renderer import limits
from renderer.art.outline import Ring
from renderer.floor.order.cuts import Cutting
from renderer.floor.plan import Piece, Plan
from renderer.text.tile import Tile


def list_pieces(
    plan: Plan, cutting: Cutting, names: Mapping[Tile, str]
) -> Iterator[dict[str, object]]:
    """Yield each piece with its outline in the room and on the tile that it comes from."""
    total = plan.piece_counts().total()
    limits.check(total, limits.PLANNED_TILES, "pieces to list", "lay a smaller floor")
    cut_pieces = {_identity(each.piece): each for each in cutting.pieces}
    numbers = count(1)
    started: dict[tuple[Tile, int], int] = {}

    for piece in plan.pieces():
        on_tile: Sequence[Ring]
        if piece.kept:
            each = cut_pieces[_identity(piece)]
            source = (piece.tile, each.source)
            if source not in started:
                started[source] = next(numbers)
            number = started[source]
            label = each.cut.label
            on_tile = each.on_tile
        else:
            number = next(numbers)
            label = None
            on_tile = piece.on_tile()
        yield {
            "tile": names[piece.tile],
            "label": label,
            "from": number,
            "outline": _as_lists(piece.rings()),
            "on_tile": _as_lists(on_tile, origin=-piece.tile.shape.size / 2),
        }


def _identity(piece: Piece) -> tuple[complex, ...]:
    """Return what no two pieces share, even where they meet with no joint."""
    return tuple(piece.rings()[0])


def _as_lists(rings: Sequence[Ring], origin: complex = 0) -> list[list[list[float]]]:
    return [[_as_pair(point - origin) for point in ring] for ring in rings]


def _as_pair(point: complex) -> list[float]:
    # Adding zero turns -0.0 into 0.0.
    return [round(point.real, 6) + 0.0, round(point.imag, 6) + 0.0]
