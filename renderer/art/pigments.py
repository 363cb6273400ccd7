"""A maker's pigments: colours that go by the maker's own names."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from pathlib import Path

from renderer import limits
from renderer.art.colors import RGB, ROLES, parse_color, show_color
from renderer.errors import DesignError, expect, key_name, located, quote

_CONTROLS = "[\x00-\x1f\x7f-\x9f\ud800-\udfff]"


def folded(name: str) -> str:
    """Return what all spellings of a name share: case and spacing do not count."""
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


def tidied(name: str) -> str:
    """Return a pigment's name on one line, or refuse it."""
    name = " ".join(re.sub(_CONTROLS, " ", unicodedata.normalize("NFC", name)).split())
    if not name:
        raise DesignError("a pigment has no name; give it one")
    limits.check(len(name), limits.PIGMENT_NAME, "characters in a pigment's name", "shorten it")
    return name


class Pigments(Mapping[str, str]):
    """Each name and its #rrggbb, in the maker's order. `file` is where they were read."""

    def __init__(self, colors: Mapping[str, str], file: Path | None = None) -> None:
        limits.check(len(colors), limits.PIGMENTS, "pigments", "list fewer")
        self.file = file
        self._colors: dict[str, RGB] = {}
        self._names: dict[str, str] = {}
        for typed, color in colors.items():
            expect(typed, str, "name")
            with located(key=key_name(typed)):
                name = tidied(typed)
                if folded(name) in self._names:
                    raise DesignError(f"{quote(name)} is listed twice; rename or remove one")
                self._colors[name] = parse_color(color)
            self._names[folded(name)] = name

    def named(self, typed: str) -> str | None:
        """Return the listed spelling of a name. A role's own name is never a pigment's."""
        return None if typed in ROLES or not self._names else self._names.get(folded(typed))

    def of_color(self, color: RGB) -> str | None:
        """Return the first that has just this colour."""
        return next((name for name, each in self._colors.items() if each == color), None)

    def rgb(self, name: str) -> RGB:
        return self._colors[name]

    def __getitem__(self, name: str) -> str:
        return show_color(self._colors[name])

    def __iter__(self) -> Iterator[str]:
        return iter(self._colors)

    def __len__(self) -> int:
        return len(self._colors)

    def __repr__(self) -> str:
        return f"<{len(self)} pigments>"


def as_typed(name: str) -> str:
    """Return how a design names a pigment, which must not be taken for a role."""
    return name.capitalize() if name in ROLES else name
