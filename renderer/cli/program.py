"""How the program ends: every failure is one line on standard error, and an exit status."""

import io
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NoReturn

import click

from renderer.errors import DesignError, GaveUpError, NoLayoutError

NEGATIVE, BAD_INPUT, GAVE_UP = 1, 2, 3
_INTERRUPTED, _PIPE_CLOSED = 130, 141


def complain(message: str) -> None:
    one_line = "".join(char if char.isprintable() else " " for char in message)
    click.echo(f"bdpq: {one_line}", err=True)


def _fail(message: str, status: int = BAD_INPUT) -> NoReturn:
    complain(message)
    sys.exit(status)


def _abandon_output() -> None:
    """Otherwise Python tries the broken stream again as it exits, and prints a traceback."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


@contextmanager
def _one_line_failures() -> Iterator[None]:
    try:
        try:
            yield
        finally:
            sys.stdout.flush()
    except click.exceptions.NoArgsIsHelpError:
        raise
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "bdpq"
        _fail(f"{error.format_message()} (see '{command} --help')")
    except NoLayoutError as error:
        _fail(str(error), NEGATIVE)
    except GaveUpError as error:
        _fail(str(error), GAVE_UP)
    except DesignError as error:
        _fail(str(error))
    except KeyboardInterrupt:
        _fail("interrupted", _INTERRUPTED)
    except MemoryError:
        _fail("out of memory; use a smaller floor or picture")
    except BrokenPipeError:
        _abandon_output()
        sys.exit(_PIPE_CLOSED)
    except OSError as error:
        _abandon_output()
        _fail(f"{error.filename or 'the output cannot be written'}: {error.strerror or error}")


class Program(click.Group):
    def main(self, *args: Any, **kwargs: Any) -> Any:
        # Patterns are UTF-8 whatever the console's code page, so that no cell is lost in a pipe.
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", errors="replace")
        return super().main(*args, **kwargs)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _one_line_failures():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        # Being told to stop unwinds like Ctrl-C, which clears away a half-written file.
        before = signal.signal(signal.SIGTERM, signal.default_int_handler)
        ctx.call_on_close(lambda: signal.signal(signal.SIGTERM, before))
        with _one_line_failures():
            return super().invoke(ctx)
