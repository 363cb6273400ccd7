"""The errors that users see, and the helpers that word them."""

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager


class DesignError(ValueError):
    """Input that cannot be taken. The message is one line: place, cause and remedy."""


class NoLayoutError(DesignError):
    """The pieces are well formed, but certainly cannot be laid."""


class GaveUpError(DesignError):
    """A search reached its time limit with no answer."""


@contextmanager
def located(place: str) -> Iterator[None]:
    """Put `place` in front of any DesignError raised inside."""
    try:
        yield
    except DesignError as error:
        if not place:
            raise
        joiner = ", " if str(error).startswith("line ") else ": "
        raise type(error)(f"{place}{joiner}{error}") from None


def quote(typed: object) -> str:
    """What the user typed, short enough and plain enough for a one-line message."""
    text = str(typed)
    text = "".join(char if char.isprintable() else repr(char)[1:-1] for char in text[:41])
    return f"'{text[:40]}…'" if len(text) > 40 else f"'{text}'"


def printable(text: str) -> str:
    """On one line, and with nothing that a terminal would act on."""
    return "".join(char if char.isprintable() else " " for char in text)


def key_name(key: str) -> str:
    """One part of a dotted key."""
    return key if re.fullmatch(r"[\w-]{1,40}", key) else quote(key)


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def choose(kind: str, typed: str, choices: Collection[str]) -> str:
    """The choice that `typed` names, in any letter case."""
    if typed in choices:
        return typed
    for choice in choices:
        if choice.lower() == str(typed).strip().lower():
            return choice
    raise unknown(kind, typed, choices)


def unknown(kind: str, typed: str, choices: Collection[str]) -> DesignError:
    from difflib import get_close_matches

    lowered = {choice.lower(): choice for choice in choices}
    nearest = get_close_matches(str(typed)[:100].lower(), lowered, n=1, cutoff=0.75)
    hint = f"; did you mean {quote(lowered[nearest[0]])}?" if nearest else ""
    listed = f" (choose from {', '.join(choices)})" if len(choices) <= 12 else ""
    return DesignError(f"unknown {kind} {quote(typed)}{hint}{listed}")


def expect(value: object, kind: type, what: str) -> None:
    """Refuse a Python argument of the wrong type here, where the cause is still plain."""
    if not isinstance(value, kind) or (isinstance(value, bool) and kind is not bool):
        raise DesignError(f"{what} must be {kind.__name__}, not {type(value).__name__}")
