"""Which tile of a border lies where, round a rug of any square-cornered shape."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from renderer.art.pose import SIDES, Pose
from renderer.errors import expect
from renderer.faces.style import Style
from renderer.text.tile import Laid, Mitre, Tile

_Place = tuple[int, int]
_AROUND = [(x, y) for y in (-1, 0, 1) for x in (-1, 0, 1)]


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

    def corner_laid(self, mitre: Mitre, style: Style) -> Laid:
        """At the top left. With no tile of its own it is mitred, unless that would not show."""
        if own := self.corner if mitre is Mitre.OUTER else self.inner_corner:
            return Laid(own)
        from renderer.faces.coats import turns_that_match

        return Laid(self.edge, 0, Mitre.NONE if 90 in turns_that_match(self.edge, style) else mitre)

    def around(self, rug: Collection[_Place], style: Style) -> Iterator[tuple[_Place, Laid]]:
        """The outermost places of the rug."""
        outer, inner = (self.corner_laid(mitre, style) for mitre in (Mitre.OUTER, Mitre.INNER))
        top_lefts = [Pose.turn(turns).move(-1, -1) for turns in range(4)]
        for x, y in rug:
            bare = [(x + across, y + down) not in rug for across, down in SIDES]
            notches = [(x + across, y + down) not in rug for across, down in top_lefts]
            if corners := [turns for turns in range(4) if bare[turns] and bare[turns - 1]]:
                yield (x, y), outer._replace(turns=corners[0])
            elif any(bare):
                yield (x, y), Laid(self.edge, bare.index(True))
            elif any(notches):
                yield (x, y), inner._replace(turns=notches.index(True))


def rug_within(whole: Collection[_Place]) -> set[_Place]:
    """Every place that is part of a block of 3x3 whole tiles: border, field, border."""
    middles = [(x, y) for x, y in whole if all((x + a, y + b) in whole for a, b in _AROUND)]
    return {(x + a, y + b) for x, y in middles for a, b in _AROUND}
