"""How the program starts and ends. Every failure is one line on standard error, and a status."""

import atexit
import errno
import gc
import io
import os
import signal
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from importlib import import_module
from typing import Any, NoReturn

import click

from renderer.errors import DesignError, GaveUpError, NoLayoutError, printable

# Each is a module here, imported only when it is wanted: start-up is most of a small job's time.
_COMMANDS = (
    "studio",
    "render",
    "view",
    "print",
    "estimate",
    "stencil",
    "trace",
    "compare",
    "gallery",
    "sheet",
    "draw",
    "puzzle",
)

NEGATIVE, BAD_INPUT, GAVE_UP = 1, 2, 3
_INTERRUPTED, _PIPE_CLOSED = 130, 141
_STOP_SIGNALS = ("SIGTERM", "SIGHUP", "SIGQUIT")


def complain(message: str) -> None:
    click.echo(f"bdpq: {printable(message)}", err=True)


def _fail(message: str, status: int = BAD_INPUT) -> NoReturn:
    with suppress(OSError):  # the terminal may be gone
        complain(message)
    sys.exit(status)


def _abandon_output() -> None:
    """Otherwise Python tries the broken stream again as it exits, and prints a traceback."""
    with suppress(io.UnsupportedOperation):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _is_closed_pipe(error: OSError) -> bool:
    """Windows reports a write to a closed pipe as an invalid argument."""
    if error.errno == errno.EINVAL and error.filename is None:
        with suppress(OSError):
            return stat.S_ISFIFO(os.fstat(sys.stdout.fileno()).st_mode)
    return isinstance(error, BrokenPipeError)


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
        _fail(error.worded(for_command=True), NEGATIVE)
    except GaveUpError as error:
        _fail(error.worded(for_command=True), GAVE_UP)
    except DesignError as error:
        _fail(error.worded(for_command=True))
    except KeyboardInterrupt:
        _fail("interrupted", _INTERRUPTED)
    except MemoryError:
        _fail("out of memory; use a smaller floor or picture")
    except OSError as error:
        is_closed_pipe = _is_closed_pipe(error)
        _abandon_output()
        if is_closed_pipe:
            sys.exit(_PIPE_CLOSED)
        _fail(f"{error.filename or 'the output cannot be written'}: {error.strerror or error}")


class Program(click.Group):
    def main(self, *args: Any, **kwargs: Any) -> Any:
        sys.stdout = sys.stdout or io.TextIOWrapper(io.BytesIO())  # it may have been closed
        # Patterns are UTF-8 whatever the console's code page, so that no cell is lost in a pipe.
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", errors="replace")
        # Our matrices are small, so numpy's threads would only take a core from the real work.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        gc.set_threshold(50_000)  # importing makes many objects, and little garbage
        atexit.register(gc.freeze)  # spares a last, needless walk over every object
        return super().main(*args, **kwargs)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        for name in [cmd_name] if cmd_name in _COMMANDS else _COMMANDS:  # all, for "did you mean"
            self.add_command(import_module(f"renderer.cli.{name}").command)
        return super().get_command(ctx, cmd_name)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _one_line_failures():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        # Being told to stop unwinds like Ctrl-C, which clears away a half-written file.
        for stop in signal.Signals:
            if stop.name in _STOP_SIGNALS and signal.getsignal(stop) == signal.SIG_DFL:  # not nohup
                signal.signal(stop, signal.default_int_handler)
                ctx.call_on_close(partial(signal.signal, stop, signal.SIG_DFL))
        with _one_line_failures():
            return super().invoke(ctx)
