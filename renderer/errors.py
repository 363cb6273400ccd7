"""The errors that users see, and the helpers that word them."""

import os
import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

T = TypeVar("T")
_OPTION = re.compile("\0(\\w+)")


class DesignError(ValueError):
    """Input that cannot be taken. The message is one line: place, cause and remedy.

    `file`, `key`, `line` and `column` are None where unknown. The key is a design's dotted key,
    or the name of a Python argument.
    """

    def __init__(
        self,
        cause: str,
        *,
        file: str | None = None,
        key: str | None = None,
        line: int | None = None,
        column: int | None = None,
    ) -> None:
        super().__init__(cause)
        self.cause = cause
        self.file, self.key, self.line, self.column = file, key, line, column
        self.is_option = False  # `key` overrides the design's value
        self.is_key_line = False  # `line` is only where the key stands
        self.has_whole_key = False

    @property
    def is_placed(self) -> bool:
        """Whether nothing further out can add to its place."""
        return bool(self.file) or self.is_option or self.has_whole_key

    def worded(self, for_command: bool) -> str:
        """The message, with options spelt as the command or as Python takes them."""

        def spelt(name: str) -> str:
            return "--" + name.replace("_", "-") if for_command and self.is_option else name

        key = self.key and spelt(self.key)
        cause = _OPTION.sub(lambda found: spelt(found[1]), self.cause)
        place = [": ".join(filter(None, (self.file, key)))]
        if self.is_key_line:
            cause += f" (line {self.line})"
        elif self.line:
            place += [f"line {self.line}", f"column {self.column}" if self.column else ""]
        return ": ".join(filter(None, (", ".join(filter(None, place)), cause)))

    def __str__(self) -> str:
        return self.worded(for_command=False)


class NoLayoutError(DesignError):
    """The pieces are well formed, but certainly cannot be laid."""


class GaveUpError(DesignError):
    """A search reached its time limit with no answer."""


def named(option: str) -> str:
    """Another option, for the cause of an error. It is spelt like the one that failed."""
    return f"\0{option}"


@contextmanager
def located(
    file: str | None = None,
    *,
    key: str | None = None,
    line: int | None = None,
    column: int | None = None,
) -> Iterator[None]:
    """Add what is known of the place to any DesignError raised inside. Keys nest."""
    try:
        yield
    except DesignError as error:
        if not error.is_placed:
            error.file = file or None
            error.key = ".".join(filter(None, (key, error.key))) or None
            if error.line is None:
                error.line, error.column = line, column
        raise


@contextmanager
def option(name: str) -> Iterator[None]:
    """Blame an option for any DesignError raised inside that has no file of its own."""
    try:
        yield
    except DesignError as error:
        if not error.is_placed:
            error.key, error.is_option = name, True
        raise


@contextmanager
def about(part: str) -> Iterator[None]:
    """Name the part of a value, such as a row or a wall, before the cause."""
    try:
        yield
    except DesignError as error:
        error.cause = f"{part}: {error.cause}"
        raise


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
    if isinstance(typed, str) and typed in choices:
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


def expect_names(kind: str, given: Iterable[str], known: Collection[str]) -> None:
    """Of keyword arguments, which a TypedDict does not check when it runs."""
    for name in given:
        if name not in known:
            raise unknown(kind, name, known)


def expect(value: object, kind: type, argument: str) -> None:
    """Refuse a Python argument of the wrong type here, where the cause is still plain."""
    if not isinstance(value, kind) or (isinstance(value, bool) and kind is not bool):
        raise DesignError(f"expected {kind.__name__}, not {type(value).__name__}", key=argument)


def expect_path(value: object, argument: str) -> None:
    if not isinstance(value, os.PathLike):
        expect(value, str, argument)


def expect_list(values: object, kind: type[T], argument: str) -> tuple[T, ...]:
    if not isinstance(values, list | tuple):
        raise DesignError(f"expected a list of {kind.__name__}", key=argument)
    for value in values:
        expect(value, kind, argument)
    return tuple(values)
