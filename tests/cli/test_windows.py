"""What Windows does differently, acted out on any system."""

import ctypes
import errno
import io
import os
import signal
import sys
import threading
import time
from enum import IntEnum
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from samples import pattern

from renderer import DesignError
from renderer.cli import program, terminal
from renderer.gallery import workers


def test_a_worker_asks_only_about_real_signals(monkeypatch):
    members = {"CTRL_C_EVENT": 0, **signal.Signals.__members__}  # getsignal refuses the first
    monkeypatch.setattr(signal, "Signals", IntEnum("Signals", members))
    monkeypatch.setattr(signal, "signal", Mock())
    monkeypatch.setattr(threading, "Thread", thread := Mock())
    workers._follow_the_parent()
    thread.return_value.start.assert_called_once()


def hold_files_open(monkeypatch, tries):
    replace = os.replace
    refusals = [PermissionError(errno.EACCES, "Access is denied")] * tries

    def replace_unless_open(source, target):
        if refusals:
            raise refusals.pop()
        replace(source, target)

    monkeypatch.setattr(os, "replace", replace_unless_open)
    monkeypatch.setattr(time, "sleep", Mock())


def test_a_file_that_is_open_for_a_moment_is_replaced(folder, monkeypatch):
    hold_files_open(monkeypatch, 3)
    pattern().save("floor.png")
    assert Path("floor.png").read_bytes().startswith(b"\x89PNG")


def test_a_file_that_stays_open_is_named_and_kept(folder, monkeypatch):
    Path("floor.png").write_text("old")
    hold_files_open(monkeypatch, 1000)
    with pytest.raises(DesignError, match=r"floor\.png: .*close any program"):
        pattern().save("floor.png")
    assert [path.read_text() for path in folder.iterdir()] == ["old"]


@pytest.mark.parametrize(("is_pipe", "status"), [(True, 141), (False, 2)])
def test_an_invalid_argument_on_a_pipe_is_its_closing(folder, monkeypatch, is_pipe, status):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "w") as pipe, Path("out").open("w") as file:
        monkeypatch.setattr(sys, "stdout", pipe if is_pipe else file)
        with pytest.raises(SystemExit) as ended, program._one_line_failures():
            raise OSError(errno.EINVAL, "Invalid argument")
    assert ended.value.code == status


@pytest.mark.parametrize("agrees", [True, False])
def test_the_console_is_asked_for_escape_codes(monkeypatch, agrees):
    kernel = Mock()
    kernel.GetStdHandle.return_value = 7
    kernel.SetConsoleMode.return_value = agrees
    console = Mock(io.TextIOBase, isatty=lambda: True)
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    monkeypatch.setattr(terminal, "sys", SimpleNamespace(platform="win32", stdout=console))
    monkeypatch.delenv("TERM", raising=False)
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert ("\x1b[" in "".join(terminal.lines(pattern()))) == agrees
    assert kernel.SetConsoleMode.call_args.args[1] & 4
