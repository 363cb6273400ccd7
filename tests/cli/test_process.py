"""The command as a real process: terminals, pipes, signals and failing disks."""

import os
import signal
import subprocess
import sys
import time

import pytest
from benchmarks.boards import make_board
from samples import FIRST, pattern

pty = pytest.importorskip("pty", reason="needs POSIX terminals and signals")
resource = pytest.importorskip("resource")

BDPQ = [sys.executable, "-m", "renderer"]
COLOR_SETTINGS = ("NO_COLOR", "TERM", "COLORTERM")


@pytest.fixture(autouse=True)
def tile(folder):
    (folder / "tile.txt").write_text(FIRST)


def run(*arguments, env=None, **options):
    options = {"stdout": subprocess.PIPE, "stdin": subprocess.DEVNULL} | options
    plain = {key: value for key, value in os.environ.items() if key not in COLOR_SETTINGS}
    return subprocess.run(
        [*BDPQ, *arguments], stderr=subprocess.PIPE, env=plain | (env or {}), timeout=60, **options
    )


def at_terminal(*arguments, env=None):
    screen, terminal = pty.openpty()
    result = run(*arguments, env=env, stdin=terminal, stdout=terminal)
    os.write(terminal, b"\n")
    result.stdout = os.read(screen, 65536)
    os.close(screen)
    os.close(terminal)
    return result


def hear_ctrl_c():
    """A job started in the background inherits an ignored SIGINT."""
    signal.signal(signal.SIGHUP, signal.SIG_DFL)
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def assert_one_line(result, words, status=2):
    assert result.returncode == status
    assert result.stderr.count(b"\n") == 1
    assert words in result.stderr.decode()


def test_at_a_terminal_it_says_what_it_wants():
    assert_one_line(at_terminal("render"), "give a pattern or design file")


def test_a_terminal_gets_colour_unless_it_declines():
    command = ("render", "tile.txt", "--grid", "1x1", "--ink", "#010203")
    assert b"\x1b[38;2;1;2;3m" in at_terminal(*command).stdout
    assert b"\x1b" not in at_terminal(*command, env={"NO_COLOR": "1"}).stdout
    assert b"\x1b" not in run(*command).stdout


@pytest.mark.parametrize(
    ("env", "codes"),
    [
        ({"TERM": "xterm-256color", "COLORTERM": "truecolor"}, b"\x1b[38;2;255;0;0m"),
        ({"TERM": "xterm-256color"}, b"\x1b[38;5;196m"),
        ({"TERM": "linux"}, b"\x1b[31m\x1b[47m"),
        ({"TERM": "vt100"}, b"|/b  d"),
    ],
)
def test_a_terminal_gets_the_colours_that_it_has(env, codes):
    assert codes in at_terminal("render", "tile.txt", "--grid=1x1", "--ink=red", env=env).stdout


def test_a_long_search_shows_progress_and_stops_on_ctrl_c(folder):
    pieces = make_board(16, 17, framed=True, seed=0)
    (folder / "hard.txt").write_text("\n".join(" ".join(map(str, piece)) for piece in pieces))
    screen, terminal = pty.openpty()
    with subprocess.Popen(
        [*BDPQ, "puzzle", "edges", "hard.txt", "--frame=0"], stderr=terminal, preexec_fn=hear_ctrl_c
    ) as process:
        assert b"Searching" in os.read(screen, 1000)
        process.send_signal(signal.SIGINT)
    assert process.returncode == 130
    assert os.read(screen, 1000).endswith(b"\rbdpq: interrupted\r\n")
    os.close(screen)
    os.close(terminal)


def test_a_terminal_gets_no_png():
    assert_one_line(at_terminal("render", "tile.txt", "-o", "-"), "not a terminal")
    assert_one_line(at_terminal("puzzle", "slide", "2 2", "left", "-o", "-"), "not a terminal")


def test_text_output_loads_no_pillow():
    imports = run("render", "tile.txt", env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr.decode()
    assert "renderer.text.floor" in imports
    assert not any(name in imports for name in ("PIL", "numpy", "msgspec", "reportlab", "shapely"))


def test_a_plain_png_loads_no_geometry(folder):
    (folder / "tile.txt").write_text("b◴\n╭/", "utf-8")
    result = run(
        "render", "tile.txt", "--room=1mx1m", "-oa.png", env={"PYTHONPROFILEIMPORTTIME": "1"}
    )
    assert b"PIL" in result.stderr
    assert not any(name in result.stderr for name in (b"numpy", b"shapely", b"fontTools"))


def test_a_cp1252_console_loses_nothing(folder):
    (folder / "tile.txt").write_text("◢", "utf-8")
    result = run("render", "tile.txt", "--grid", "1x1", env={"PYTHONIOENCODING": "cp1252"})
    assert result.stdout.decode() == "+--+\n|◢◣|\n|◥◤|\n+--+\n"
    assert_one_line(run("render", "◢.txt", env={"PYTHONIOENCODING": "cp1252"}), "cannot be read")


@pytest.mark.parametrize("options", [["--grid", "200x200"], ["--grid", "2x2"], ["-o", "-"]])
def test_a_closed_pipe_ends_quietly(options):
    reader, writer = os.pipe()
    os.close(reader)
    result = run("render", "tile.txt", *options, stdout=writer)
    os.close(writer)
    assert (result.returncode, result.stderr) == (141, b"")


@pytest.mark.skipif(not os.access("/dev/full", os.W_OK), reason="no /dev/full")
def test_a_full_disk_on_standard_output():
    with open("/dev/full", "wb") as full:  # noqa: PTH123
        assert_one_line(run("render", "tile.txt", stdout=full), "No space left")


@pytest.mark.parametrize("name", ["floor.png", "floor.jpg", "floor.webp", "floor.pdf"])
def test_a_failed_write_keeps_the_old_file(folder, name):
    (folder / name).write_text("old")

    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500))

    result = run("render", "tile.txt", "-o", name, preexec_fn=small_disk)
    assert_one_line(result, f"{name}: cannot be written")
    assert (folder / name).read_text() == "old"
    assert len(list(folder.iterdir())) == 2


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_an_interrupted_write_keeps_the_old_file(folder, stop):
    (folder / "floor.png").write_text("old")
    command = [*BDPQ, "render", "tile.txt", "--grid=400x400", "--lay=random", "--cell=32"]
    with subprocess.Popen(
        [*command, "-ofloor.png"],
        stderr=subprocess.PIPE,
        preexec_fn=hear_ctrl_c,
    ) as process:
        while process.poll() is None and not any(p.stat().st_size for p in folder.glob(".*.part")):
            time.sleep(0.01)
        process.send_signal(stop)
        assert process.communicate()[1] == b"bdpq: interrupted\n"
    assert process.returncode == 130
    assert (folder / "floor.png").read_text() == "old"
    assert len(list(folder.iterdir())) == 2


def test_bad_output_paths(refused, folder):
    (folder / "tile.png").write_text(FIRST)
    (folder / "folder.png").mkdir()
    assert "its folder does not exist" in refused("render", "tile.txt", "-o", "missing/a.png")
    assert "Not a directory" in refused("render", "tile.txt", "-o", "tile.txt/a.png")
    assert "Is a directory" in refused("render", "tile.txt", "-o", "folder.png")
    assert "is also an input" in refused("render", "tile.png", "-o", "./tile.png")
    assert (folder / "tile.png").read_text() == FIRST


def test_saving_keeps_a_link_and_the_files_permissions(folder):
    (folder / "real.png").touch(0o600)
    (folder / "link.png").symlink_to("real.png")
    pattern().save("link.png")
    assert (folder / "link.png").is_symlink()
    assert (folder / "real.png").read_bytes().startswith(b"\x89PNG")
    assert (folder / "real.png").stat().st_mode & 0o777 == 0o600
