"""Running commands in turn, as whole processes, for their time and peak memory. Linux only."""

import itertools
import os
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
GALLERY = HERE.parent.parent / "gallery"
BDPQ = [Path(sys.executable).with_name("bdpq")]


class Run(NamedTuple):
    seconds: float
    mib: float
    status: int = 0
    output: str = ""

    def __str__(self):
        return f"{self.seconds:.2f} s, {self.mib:.0f} MiB"


def run(command, **options):
    with tempfile.TemporaryFile("w+") as log:
        start = time.perf_counter()
        process = subprocess.Popen(list(map(str, command)), stdout=log, stderr=log, **options)
        _, status, usage = os.wait4(process.pid, 0)
        seconds, process.returncode = time.perf_counter() - start, os.waitstatus_to_exitcode(status)
        log.seek(0)
        return Run(seconds, usage.ru_maxrss / 1024, process.returncode, log.read(2000))


def in_turn(*commands, rounds=5, status=0, before=lambda: None):
    runs = [[] for _ in commands]
    for _, (command, own) in itertools.product(range(rounds), zip(commands, runs, strict=True)):
        before()
        own.append(run(command))
        assert own[-1].status == status, own[-1].output
    return [Run(statistics.median(r.seconds for r in own), max(r.mib for r in own)) for own in runs]


def bdpq(words):
    return [*BDPQ, *words.split()]


def write(name, text):
    Path(name).write_text(text, "utf-8")


def megabytes(name):
    return f"{Path(name).stat().st_size / 1e6:.1f} MB"


@contextmanager
def studio_on(folder):
    """Start a studio, and give its address."""
    words = [*BDPQ, "studio", folder, "--no-browser", "--port", "0"]
    with tempfile.TemporaryDirectory() as state:  # so that no draft is left behind
        own = os.environ | {"XDG_STATE_HOME": state}
        with subprocess.Popen(words, stdout=subprocess.PIPE, text=True, env=own) as server:
            try:
                yield server.stdout.readline().strip()
            finally:
                server.terminate()
