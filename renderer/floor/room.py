"""A room, as it is measured."""

from dataclasses import dataclass
from functools import cached_property

from renderer import limits
from renderer.errors import expect
from renderer.lengths import Length, parse_rectangle, within


@dataclass(frozen=True)
class Room:
    """Wall to wall, such as `2.4m x 1.8m`."""

    walls: str

    def __post_init__(self) -> None:
        expect(self.walls, str, "walls")
        for side in self.size:
            within(side.mm, limits.ROOM_MM, "a room's side")

    @cached_property
    def size(self) -> tuple[Length, Length]:
        return parse_rectangle(self.walls)

    @property
    def imperial(self) -> bool:
        return self.size[0].imperial
