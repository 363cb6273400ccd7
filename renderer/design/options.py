"""The options that override a design's own values."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, TypedDict, TypeVar, cast

from renderer.errors import DesignError, located, unknown
from renderer.files import StrPath

T = TypeVar("T")


class Options(TypedDict, total=False):
    """As typed on the command line. None leaves the design's value in place."""

    rules: str | None
    symmetry: str | None
    grid: str | None
    ring: str | None
    room: str | None
    lay: str | None
    seed: int | None
    tile_size: str | None
    grout: str | None
    wall_gap: str | None
    palette: str | None
    ink: str | None
    ground: str | None
    grout_color: str | None
    font: StrPath | None


@dataclass(frozen=True)
class Setting:
    """A value and where it was given, so that an error can point there."""

    value: Any
    place: str
    is_option: bool = False

    def __bool__(self) -> bool:
        return self.value is not None

    def read(self, parse: Callable[[Any], T], default: object = None) -> T:
        with located(self.place):
            return parse(self.value if self else default)

    def error(self, cause: str) -> DesignError:
        return DesignError(f"{self.place}: {cause}")


@dataclass(frozen=True)
class Settings:
    """One file's values, under the options."""

    file: str
    options: Options
    on_progress: Callable[[float], None] | None = None  # told the seconds that a search has run

    def __post_init__(self) -> None:
        for name in self.options.keys() - Options.__annotations__:
            raise unknown("option", name, Options.__annotations__)

    def without(self, *names: str) -> "Settings":
        return replace(self, options=cast(Options, {**self.options, **dict.fromkeys(names)}))

    def own(self, key: str, value: object) -> Setting:
        return Setting(value, f"{self.file}: {key}")

    def get(self, option: str, key: str = "", value: object = None) -> Setting:
        given = self.options.get(option)
        if given is None:
            return self.own(key, value)
        return Setting(given, "--" + option.replace("_", "-"), is_option=True)
