import hashlib
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageStat
from samples import FIRST, GALLERY, pattern

from renderer import ledger, load, loads
from renderer.art.colors import parse_color
from renderer.art.shades import names_of
from renderer.gallery import build
from renderer.gallery.previews import shrunk
from renderer.gallery.workers import on_every_core

BUILD = [sys.executable, "-m", "renderer", "gallery", "in", "-o", "site"]
SMALL = 'size.tile = "2cm"\ntiles.a.pattern = "b"\n'


@pytest.fixture
def designs(folder):
    (folder / "in" / "deep").mkdir(parents=True)
    (folder / "in" / "one.toml").write_text("title = 'One'\n" + SMALL)
    (folder / "in" / "deep" / "two.toml").write_text("title = 'Two'\n" + SMALL)
    (folder / "in" / "README.txt").write_text("Not a design")
    return folder / "in"


@pytest.fixture
def rebuild(bdpq, designs):
    return lambda site="site": bdpq("gallery", "in", "-o", site)


def files(site):
    return {path: path.read_bytes() for path in site.rglob("*") if path.is_file()}


def titles(site):
    return re.findall("<h2>(.*)</h2>", (site / "index.html").read_text("utf-8"))


def test_every_link_leads_to_a_file_of_the_site(rebuild, folder):
    assert rebuild().stderr.startswith("2 designs built, 0 unchanged")
    pages = list((folder / "site").rglob("*.html"))
    assert len(pages) == 3
    for page in pages:
        links = re.findall(r'(?:href|src)="([^"#?]+\.\w+)', page.read_text("utf-8"))
        assert links
        assert all((page.parent / link).is_file() and link[0] != "/" for link in links)


def test_rebuilds_go_by_content_not_by_time(rebuild, designs, folder):
    rebuild()
    stamps = {path: path.stat().st_mtime_ns for path in files(folder / "site")}
    os.utime(designs / "one.toml", (1, 1))
    assert rebuild().stderr.startswith("0 designs built, 2 unchanged")
    assert stamps == {path: path.stat().st_mtime_ns for path in files(folder / "site")}
    (designs / "one.toml").write_text("title = 'Uno'\n" + SMALL)
    os.utime(designs / "one.toml", (1, 1))
    assert rebuild().stderr.startswith("1 design built, 1 unchanged")
    assert titles(folder / "site") == ["Two", "Uno"]


def test_a_new_version_or_a_lost_file_is_rebuilt(rebuild, folder, monkeypatch):
    rebuild()
    next((folder / "site").rglob("*.pdf")).unlink()
    assert rebuild().stderr.startswith("1 design built")
    monkeypatch.setattr(build, "version", lambda name: "99")
    assert rebuild().stderr.startswith("2 designs built")


def test_a_deleted_design_leaves_but_the_users_files_stay(rebuild, designs, folder):
    rebuild()
    [page] = (folder / "site" / "designs").glob("one-*")
    (page / "notes.png").write_text("mine")
    (designs / "one.toml").unlink()
    assert rebuild().exit_code == 0
    assert list(page.iterdir()) == [page / "notes.png"]
    assert titles(folder / "site") == ["Two"]


@pytest.mark.parametrize("name", ["index.html", "assets/site.css"])
def test_it_never_replaces_a_file_that_it_did_not_make(refused, designs, folder, name):
    (folder / "site" / "assets").mkdir(parents=True)
    (folder / "site" / name).write_text("mine")
    assert "was not made by bdpq" in refused("gallery", "in", "-o", "site")
    assert files(folder / "site") == {folder / "site" / name: b"mine"}


def test_a_file_that_the_user_changed_is_theirs(rebuild, designs, folder):
    rebuild()
    site = folder / "site"
    changed = [site / "assets/site.css", site / "index.html", next(site.glob("*/one-*/*.pdf"))]
    for path in changed:
        path.write_text("mine")
    assert rebuild().exit_code == 0
    (designs / "one.toml").unlink()
    result = rebuild()
    assert (result.exit_code, result.stderr.count("was changed since")) == (2, 1)
    assert [path.read_text() for path in changed] == ["mine"] * 3


@pytest.mark.parametrize("edited", ["index.html", "designs/one-*/index.html"])
def test_a_page_stays_while_an_edited_one_needs_it(rebuild, designs, folder, edited):
    rebuild()
    [page] = (folder / "site").glob("designs/one-*")
    [path] = (folder / "site").glob(edited)
    path.write_bytes(path.read_bytes().replace(b"<footer>", b"<footer>Ring us. "))
    before = files(page)
    (designs / "one.toml").unlink()
    assert f"{page.name}: stays" in rebuild().stderr
    assert files(page) == before
    path.unlink()
    assert "1 removed" in rebuild().stderr
    assert not page.exists()


def test_what_a_killed_build_left_is_cleared(rebuild, designs, folder):
    rebuild()
    site = folder / "site"
    [page] = site.glob("designs/one-*")
    for place in (site, site / "assets", page):
        (place / ".bdpq-0123456789ab.part").write_text("half")
    (site / "mine.part").write_text("mine")
    (designs / "one.toml").unlink()
    rebuild()
    assert list(site.rglob("*.part")) == [site / "mine.part"]
    assert not page.exists()


def test_every_build_gives_a_designs_warnings(rebuild, designs):
    (designs / "one.toml").write_text(SMALL + "colors.inks.z = 'red'")
    for _ in range(2):
        result = rebuild()
        assert result.exit_code == 0
        assert re.search("warning: .*one.toml: colors.inks.z: no tile", result.stderr)


@pytest.mark.parametrize(
    ("family", "colours"),
    [
        ("orange", "orange darkorange coral #ff9900 #f28c28"),
        ("blue", "lightblue powderblue lightskyblue darkblue #a7c7e7 #1e3f6e"),
        ("purple", "lavender plum darkviolet darkmagenta #b19cd9"),
        ("pink", "lightpink hotpink #f4c2c2"),
        ("brown", "tan saddlebrown #5c4033"),
        ("green", "olive forestgreen palegreen limegreen #9caf88"),
        ("yellow", "gold #ffdb58 #d29a22"),
        ("white", "oldlace floralwhite #f6f0e1"),
        ("grey", "lightgrey #444444 lightslategrey"),
    ],
)
def test_colours_are_in_the_family_where_people_look(family, colours):
    found = {colour: names_of(parse_color(colour))[0] for colour in colours.split()}
    assert found == dict.fromkeys(found, family)


def test_a_colour_has_its_shade_and_its_written_name():
    assert "darkblue" in names_of(parse_color("navy"))
    assert "darkblue" not in names_of(parse_color("skyblue"))
    assert "brown" in names_of(parse_color("brown"))


def test_its_record_cannot_point_it_at_other_files(rebuild, designs, folder):
    rebuild()
    digests = [ledger.digest((designs / "one.toml").read_bytes())]
    names = ["../in/one.toml", "designs/../../in/one.toml", str(designs / "one.toml")]
    claim = {"page": "x", "files": dict.fromkeys(names, digests)}
    with (folder / "site" / ".bdpq-site.jsonl").open("a") as record:
        record.write("\n" + json.dumps(claim))
    assert rebuild().exit_code == 0
    assert (designs / "one.toml").exists()


def test_an_interrupted_build_can_be_run_again(rebuild, folder, monkeypatch):
    replacing, written = ledger.replacing, []

    def interrupted(path):
        written.append(path)
        if len(written) == 4:
            raise KeyboardInterrupt
        return replacing(path)

    monkeypatch.setattr(ledger, "replacing", interrupted)
    assert rebuild().exit_code == 130
    assert rebuild().stderr.startswith("2 designs built, 0 unchanged;")


@pytest.mark.parametrize("site", ["in", "in/site", "."])
def test_it_never_reads_its_own_output(rebuild, site):
    rebuild(site)
    assert rebuild(site).stderr.startswith("0 designs built, 2 unchanged;")


def test_a_broken_design_is_reported_and_the_rest_are_built(rebuild, designs, folder):
    rebuild()
    (designs / "one.toml").write_text("titel = 'One'")
    (designs / "three.txt").write_text(FIRST)
    result = rebuild()
    assert result.exit_code == 2
    assert "one.toml: unknown key 'titel'" in result.stderr
    assert titles(folder / "site") == ["One", "three", "Two"]
    assert list((folder / "site").glob("designs/one-*/index.html")), "its last good page stays"


def test_nothing_to_build_is_an_error(refused):
    assert "is not a folder" in refused("gallery", "missing", "-o", "site")
    assert "holds no designs" in refused("gallery", ".", "-o", "site")


def test_titles_sort_as_numbers(rebuild, designs, folder):
    for number in (10, 2, 1):
        (designs / f"Tile {number}.toml").write_text(SMALL)
    rebuild()
    assert titles(folder / "site") == ["One", "Tile 1", "Tile 2", "Tile 10", "Two"]


def test_an_empty_folder_takes_nothing_down(rebuild, refused, designs, folder):
    rebuild()
    before = files(folder / "site")
    shutil.rmtree(designs)
    designs.mkdir()
    assert "holds no designs" in refused("gallery", "in", "-o", "site")
    assert files(folder / "site") == before


@pytest.mark.parametrize(
    "spoil", [lambda data: b"", lambda data: data[:99], lambda data: data.replace(b"\n", b"\r\n")]
)
def test_pages_cut_short_or_given_windows_line_ends_are_rebuilt(rebuild, designs, folder, spoil):
    rebuild()
    before = files(folder / "site")
    for path, data in before.items():
        if path.suffix in (".html", ".css", ".js", ".svg"):
            path.write_bytes(spoil(data))
    assert rebuild().stderr.startswith("2 designs built, 0 unchanged;")
    assert files(folder / "site") == before


def test_a_name_has_one_address_and_a_published_one_stays(rebuild, designs, folder):
    def addresses(site):
        assert rebuild(site).exit_code == 0
        return [path.name for path in (folder / site).glob("designs/cafe-*")]

    (designs / "caf\u00e9.toml").write_text(SMALL)
    composed = addresses("site")
    (designs / "caf\u00e9.toml").rename(designs / "cafe\u0301.toml")
    assert addresses("site") == addresses("fresh") == composed
    # As an earlier version recorded it: by the name as stored, and with a shorter card.
    old = "cafe-" + hashlib.sha256("cafe\u0301.toml".encode()).hexdigest()[:10]
    card = {"title": "c", "description": "", "tags": [], "palette": "lisbon", "size": [1, 1]}
    (folder / "old").mkdir()
    (folder / "old/.bdpq-site.jsonl").write_text(
        json.dumps({"page": old, "files": {}, "card": card})
    )
    assert addresses("old") == [old] != composed


def test_two_builds_at_once_take_turns(rebuild):
    builds = [
        subprocess.Popen([*BUILD, f"--title={n}"], stderr=subprocess.DEVNULL) for n in range(3)
    ]
    assert [build.wait() for build in builds] == [0, 0, 0]
    assert rebuild().stderr.startswith("0 designs built, 2 unchanged;")


@contextmanager
def building(method):
    """The command in a process group of its own, hearing signals as it would at a terminal."""
    script = (
        "import multiprocessing, signal; from renderer.cli import main;"
        "signal.signal(signal.SIGINT, signal.default_int_handler);"
        "signal.signal(signal.SIGHUP, signal.SIG_DFL);"
        f"multiprocessing.set_start_method('{method}'); main()"
    )
    command = [sys.executable, "-c", script, "gallery", GALLERY, "-o", "site"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, start_new_session=True) as build:
        try:
            yield build
        finally:  # or a failed test would wait for it
            with suppress(ProcessLookupError):
                os.killpg(build.pid, signal.SIGKILL)


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
@pytest.mark.parametrize("method", ["spawn", "fork"])
def test_workers_stop_quietly_with_their_parent(folder, stop, method):
    with building(method) as build:
        children = Path(f"/proc/{build.pid}/task/{build.pid}/children")
        while len(children.read_text().split()) < min(2, os.cpu_count()):
            assert build.poll() is None
            time.sleep(0.005)
        time.sleep(0.05)
        (os.killpg if stop == signal.SIGINT else os.kill)(build.pid, stop)
        errors = build.communicate(timeout=60)[1]  # ends only when every worker has gone
    assert b"Traceback" not in errors


@pytest.mark.skipif(os.name != "posix", reason="needs a hang-up")
@pytest.mark.parametrize("method", ["forkserver", "spawn"])  # Python 3.14's default, and macOS's
def test_a_hang_up_is_one_line(folder, method):
    with building(method) as build:
        while build.poll() is None and not Path("site/designs").exists():
            time.sleep(0.01)
        os.killpg(build.pid, signal.SIGHUP)
        assert build.communicate(timeout=60)[1] == b"bdpq: interrupted\n"


@pytest.mark.skipif(os.name != "posix", reason="needs process groups")
def test_a_signal_to_the_group_cannot_cut_a_worker_short():
    groups = [result() for _, result in on_every_core(os.getpgid, [0, 0, 0])]
    assert len(groups) == 3
    assert os.getpgid(0) not in groups


def test_a_huge_floor_is_previewed_by_a_part_that_says_so():
    shown, cell = shrunk(pattern(grid="900x900"), 600)
    assert max(shown.image(cell=cell).size) < 700
    assert shown.title.startswith("Part of ")


@pytest.mark.parametrize(
    "floor",
    [
        'room = "3m x 2m"\nbond = "diagonal"\nborder = { edge = "blue", fill = "blue" }',
        'room = "3m x 2m"\nbond = "brick"',
        'room = "2.95m x 2m"',
        'ring = "30x30"',
        'room = "right 50cm, down 50cm, right 2.5m, down 2m, left 3m, up 2.5m"',
    ],
)
def test_the_part_is_what_the_whole_floor_shows_there(floor):
    whole = loads(f"""
        size = {{ tile = "10cm", grout = 0 }}
        tiles.red = {{ pattern = " ", colors.ground = "red" }}
        tiles.green = {{ pattern = " ", colors.ground = "green" }}
        tiles.blue = {{ pattern = " ", colors.ground = "blue" }}
        [floor]
        field = ["red", "green"]
        lay = "checker"
        {floor}
    """)
    part, cell = shrunk(whole, 200)
    assert part is not whole
    got = part.image(cell=cell).convert("RGBA")
    expected = whole.image(cell=cell).convert("RGBA").crop((0, 0, *got.size))
    assert max(ImageStat.Stat(ImageChops.difference(got, expected)).mean) < 6


def test_the_contact_sheet(bdpq, check_image):
    sources = [GALLERY / "first.txt", GALLERY / "hearth.toml"]
    assert bdpq("sheet", *sources, "-o", "sheet.png").exit_code == 0
    with Image.open("sheet.png") as sheet:
        check_image(sheet, "contact")


@pytest.mark.parametrize("path", sorted(GALLERY.glob("*.toml")), ids=lambda path: path.stem)
def test_each_bundled_design_is_described_and_reads_back(bdpq, path):
    bundled = load(path)
    assert bundled.description and bundled.tags and not bundled.warnings
    assert bdpq("compare", path, "--cell", 4).exit_code == 0
