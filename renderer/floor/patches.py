"""Gathering a floor's pieces as they are laid, and the text that shows them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from renderer.faces.regions import Region
from renderer.floor.bonds import Place
from renderer.floor.cutter import Kept
from renderer.floor.lattice import Lattice
from renderer.floor.plan import Piece
from renderer.text.floor import Floor, Row
from renderer.text.tile import Laid

Tiles = dict[Place, Laid | None]


class Patch:
    """Pieces whose tiles make one block of the text."""

    def __init__(self) -> None:
        self.tiles: dict[Place, Laid] = {}
        self.pieces: dict[Place, list[Piece]] = defaultdict(list)
        self.holes: list[Region] = []  # where a map has no tile
        self.places: list[Place] = []  # of tiles and holes alike

    def add(self, place: Place, laid: Laid, pieces: Iterable[Piece]) -> None:
        """Add pieces at a place, where the text shows the first tile that it is given."""
        self.places.append(place)
        self.tiles.setdefault(place, laid)
        self.pieces[place] += pieces

    def lay(
        self, lattice: Lattice, kept: Mapping[Place, Kept], tiles: Tiles, is_inset: bool = False
    ) -> None:
        """Lay `tiles` in the slots of a lattice, wherever something of them is kept."""
        for place, laid in tiles.items():
            if place not in kept:
                continue
            if laid is None:
                self.places.append(place)
                self.holes.append(lattice.cell(place))
                continue
            angle = lattice.angle + laid.angle + lattice.bond.turn_into(place, laid.tile.shape)
            whole = Piece(laid.tile, lattice.centre(place), angle, is_inset=is_inset)
            parts = kept[place]
            self.add(place, laid, [whole._replace(kept=it) for it in parts] if parts else [whole])

    def in_reading_order(self, columns: int) -> "Patch":
        """Return the same in straight rows, for a bond whose places do not lie in rows."""

        def position(place: Place) -> tuple[int, float]:
            centre = self.pieces[place][0].centre
            return round(centre.imag), centre.real

        ordered = Patch()
        for number, place in enumerate(sorted(self.tiles, key=position)):
            row, column = divmod(number, columns)
            ordered.add((column, row), self.tiles[place], self.pieces[place])
        ordered.holes = self.holes
        return ordered


def assembled(patches: Iterable[Patch]) -> tuple[Floor, list[Piece]]:
    """Return the text, with each patch below the last, and the pieces with their places in it."""
    rows: list[Row] = []
    pieces: list[Piece] = []
    for patch in patches:
        if not patch.tiles:
            continue
        rows += [()] * bool(rows)
        xs, ys = zip(*patch.places, strict=True)
        columns = range(min(xs), max(xs) + 1)
        for y in range(min(ys), max(ys) + 1):
            for column, x in enumerate(columns):
                place = (column, len(rows))
                pieces += [piece._replace(place=place) for piece in patch.pieces.get((x, y), ())]
            rows.append([patch.tiles.get((x, y)) for x in columns])
    width = max(map(len, rows))
    return Floor((*row, *[None] * (width - len(row))) for row in rows), pieces
