"""A border's tiles, and the sizes that they must have."""

from dataclasses import dataclass

from renderer.art.shapes import TileShape
from renderer.errors import DesignError, expect, quote
from renderer.faces.style import Style
from renderer.text.tile import Laid, Mitre, Tile


@dataclass(frozen=True)
class Border:
    """`edge` as it lies along the top. Each corner lies with the walls' corner at its top left."""

    edge: Tile
    corner: Tile | None = None
    fill: Tile | None = None  # between the border and a room's walls
    inner_corner: Tile | None = None  # where a wall juts into the room

    def __post_init__(self) -> None:
        for key, tile in ({"edge": self.edge} | self.tiles).items():
            expect(tile, Tile, key)

    @property
    def tiles(self) -> dict[str, Tile]:
        return {key: tile for key, tile in vars(self).items() if tile is not None}

    def check_sizes(self, imperial: bool) -> None:
        """Refuse a corner that is not a square as deep as the edge."""
        edge = self.edge.shape
        square = TileShape.rectangle(edge.height, edge.height)
        size = square.describe(imperial)
        for tile in filter(None, (self.corner, self.inner_corner)):
            if tile.shape != square:
                raise DesignError(
                    f"corner {quote(tile.name)} is {tile.shape.describe(imperial)}, but the "
                    f"border is {size} deep; give it the size {size}"
                )
        if edge.width < edge.height and not self.corner:
            raise DesignError(
                f"edge {quote(self.edge.name)} is too short to be mitred; add a corner of {size}"
            )

    def corner_laid(self, mitre: Mitre, style: Style) -> Laid:
        """At the top left. With no tile of its own it is mitred, unless that would not show."""
        if own := self.corner if mitre is Mitre.OUTER else self.inner_corner:
            return Laid(own)
        if self.corner and self.edge.shape.width < self.edge.shape.height:
            return Laid(self.corner)
        from renderer.faces.coats import turns_that_match

        is_alike = 90 in turns_that_match(self.edge, style)
        return Laid(self.edge, 0, Mitre.NONE if is_alike else mitre)


def too_small(size: tuple[int, int] | None = None, least: int = 3) -> DesignError:
    """Return the error for a floor that has no room for its border."""
    laid = "; this floor is laid with {}x{}".format(*size) if size else ""
    return DesignError(
        f"too small for its border, which needs {least}x{least} whole tiles{laid}. "
        "Use a larger one, smaller tiles or no border"
    )
