"""A process for the studio's work, so that a job that takes too long can be stopped."""

import multiprocessing
import signal
import threading
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from typing import Any, TypeVar

from renderer.errors import DesignError

Result = TypeVar("Result")


class Worker:
    def __init__(self, seconds: float, warmed_by: str) -> None:
        """`warmed_by` names the module whose `warm_up` runs before the first job."""
        self.seconds, self._warmed_by = seconds, warmed_by
        self._turn = threading.Lock()
        self._start()

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")  # a server's threads do not fork safely
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs, self._warmed_by), daemon=True)
        self._process.start()
        self._is_warm = False
        theirs.close()

    def run(self, job: Callable[..., Result], *arguments: object) -> Result:
        with self._turn:
            with suppress(EOFError, OSError):  # it was killed, perhaps for want of memory
                self._is_warm = self._is_warm or self._pipe.recv()  # the clock starts after that
                self._pipe.send((job, arguments))
                if self._pipe.poll(self.seconds):
                    outcome = self._pipe.recv()
                    if isinstance(outcome, Exception):
                        raise outcome
                    return outcome  # type: ignore[no-any-return]
            self.stop()
            self._start()
        raise DesignError(
            f"this takes the studio more than {self.seconds:g} s; make the floor smaller, or "
            "save it and use the command line"
        )

    def stop(self) -> None:
        self._process.kill()
        self._process.join()
        self._pipe.close()


def _serve(pipe: Any, warmed_by: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    import_module(warmed_by).warm_up()
    with suppress(EOFError, OSError):  # the server has gone
        pipe.send(True)
        while True:
            job, arguments = pipe.recv()
            try:
                pipe.send(job(*arguments))
            except DesignError as error:
                pipe.send(error)
            except Exception as error:  # whatever one request does, the next is still served
                pipe.send(DesignError(f"that could not be done: {error!r}"))
