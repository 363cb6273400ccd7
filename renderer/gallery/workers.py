"""Building pages on every core, in workers that stop when their parent does."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from functools import partial
from itertools import islice
from typing import TypeVar

from renderer.errors import DesignError

Job = TypeVar("Job")
Result = TypeVar("Result")
_MOST_WORKERS = 60  # Windows allows no more


def one_by_one(
    work: Callable[[Job], Result], jobs: Sequence[Job]
) -> Iterator[tuple[Job, Callable[[], Result]]]:
    """For a library call: new processes would run the caller's script again, on some systems."""
    return ((job, partial(work, job)) for job in jobs)


def on_every_core(
    work: Callable[[Job], Result], jobs: Sequence[Job]
) -> Iterator[tuple[Job, Callable[[], Result]]]:
    """Only a few jobs are under way at once, so that memory does not grow with their number."""
    if not jobs:
        return
    workers, waiting = min(os.cpu_count() or 1, len(jobs), _MOST_WORKERS), iter(jobs)
    # Unless it forks, the pool starts Python's resource tracker here. A hang-up would kill that,
    # and its successor would print a traceback for each lock that it had never heard of.
    with _held_back("SIGHUP", "SIGQUIT"):
        pool = ProcessPoolExecutor(workers, initializer=_follow_the_parent)
    with pool:
        with _held_back("SIGINT"):  # until each worker has learnt to ignore it
            running = {pool.submit(work, job): job for job in islice(waiting, 2 * workers)}
        while running:
            for done in wait(running, return_when=FIRST_COMPLETED).done:
                if isinstance(done.exception(), BrokenProcessPool):
                    raise DesignError("a worker was killed, perhaps for want of memory; run again")
                running |= {pool.submit(work, job): job for job in islice(waiting, 1)}
                yield running.pop(done), done.result


@contextmanager
def _held_back(*names: str) -> Iterator[None]:
    """These signals wait. A process that is started meanwhile goes on holding them back."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.Signals[name] for name in names])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _follow_the_parent() -> None:
    # A signal to the whole group could kill a worker halfway through sending a result, and the
    # pool would wait for the rest of it for ever. So only the parent is to hear one.
    if hasattr(os, "setpgid"):
        os.setpgid(0, 0)
    for each in signal.valid_signals():
        if signal.getsignal(each) is signal.default_int_handler:
            signal.signal(each, signal.SIG_IGN if each == signal.SIGINT else signal.SIG_DFL)

    def stop_with(parent: multiprocessing.process.BaseProcess) -> None:
        parent.join()
        os._exit(1)

    threading.Thread(target=stop_with, args=[multiprocessing.parent_process()], daemon=True).start()
