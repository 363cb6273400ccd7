"""What a picture is held against."""

from collections.abc import Iterator
from typing import Protocol

from renderer.floor.plan import GridPlan
from renderer.paint.style import Style
from renderer.text.floor import Floor


class Design(Protocol):
    @property
    def plan(self) -> GridPlan: ...
    @property
    def style(self) -> Style: ...
    @property
    def floor(self) -> Floor: ...
    @property
    def has_grout(self) -> bool: ...
    def lines(self) -> Iterator[str]: ...
    def check_font(self) -> None: ...
