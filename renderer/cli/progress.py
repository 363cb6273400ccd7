"""Showing at a terminal that a long search is alive."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click


@contextmanager
def searching() -> Iterator[Callable[[float], None]]:
    shown, line = 0, ""

    def show(seconds: float) -> None:
        nonlocal shown, line
        if int(seconds) > shown and sys.stderr.isatty():
            shown, line = int(seconds), f"Searching for {int(seconds)} s; Ctrl-C stops"
            click.echo(f"\r{line}", nl=False, err=True)

    try:
        yield show
    finally:
        if line:
            click.echo(f"\r{' ' * (len(line) + 2)}\r", nl=False, err=True)
