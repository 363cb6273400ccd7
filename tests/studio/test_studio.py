"""The studio's edits, folder and server, without a browser."""

import json
import time
import tomllib
from contextlib import closing
from http.client import HTTPConnection
from io import BytesIO
from urllib.parse import urlencode, urlsplit

import pytest
from msgspec import structs
from PIL import Image
from samples import ROOT

from renderer import DesignError, loads
from renderer.studio import jobs
from renderer.studio.editing import edited
from renderer.studio.protocol import (
    Colorway,
    Layers,
    Paint,
    Request,
    Resize,
    Set,
    SetLayer,
    Stretch,
    Tiles,
)
from renderer.studio.worker import Worker

BLANK = "[tiles.a]\nsymmetry = '{}'\npattern = '''\nsize 2\n'''\n"


def after(text, *edits, **choices):
    request = Request(text, **choices)
    for edit in edits:
        request = edited(structs.replace(request, edit=edit))
    return request.text


def rows(text):
    return list(loads(text).tiles["a"].rows)


def test_a_stroke_in_any_quarter_types_its_partner():
    text = after(BLANK.format("mirror"), Paint("b", [(3, 2)]))
    assert rows(text) == ["    ", "q  p", "d  b", "    "]


@pytest.mark.parametrize("symmetry", ["mirror", "pinwheel", "none"])
@pytest.mark.parametrize("char", "◤◜▙▲")
def test_the_shape_appears_as_it_is_held_wherever_it_is_painted(symmetry, char):
    side = len(rows(BLANK.format(symmetry)))
    for x in range(side):
        for y in range(side):
            painted = after(BLANK.format(symmetry), Paint(char, [(x, y)]))
            assert rows(painted)[y][x] == char
            assert not "".join(rows(after(painted, Paint(" ", [(x, y)])))).strip()


def test_a_stretch_over_other_shapes_gets_its_own_layer():
    text = after("[tiles.a]\npattern = '''\nsize 3\nb\n'''\n", Stretch("◷", (5, 0), (4, 1)))
    [layer] = loads(text).tiles["a"].layers
    assert (list(layer.pattern), layer.stretch) == (["◴◴ ", "◴◴ ", "   "], True)


def test_the_grid_grows_round_the_artwork():
    text = after("[tiles.a]\npattern = 'b'\n", Resize(1))
    assert rows(text) == ["    ", " bd ", " pq ", "    "]
    assert rows(after(text, Resize(-1))) == ["bd", "pq"]


def test_an_edit_changes_only_its_own_lines():
    text = (
        "# Hall\npalette = 'sage'  # calm\n\n[tiles.a]  # main\npattern = '''\nb\n'''\nprice = 2\n"
    )
    assert after(text, Paint("◤", [(0, 0)])) == text.replace("\nb\n", "\n◤\n")
    assert after(text, Set([(["palette"], "delft")])) == text.replace("'sage'", '"delft"')


def test_a_pattern_stays_one_until_it_needs_more():
    painted = edited(Request("2\nb\n\n", is_pattern=True, edit=Paint("/", [(1, 1)])))
    assert (painted.text, painted.is_pattern) == ("2\nb\n /\n", True)
    grown = edited(structs.replace(painted, edit=Layers("add")))
    assert not grown.is_pattern
    assert list(loads(grown.text).tiles["field"].rows) == ["b  d", " /\\ ", " \\/ ", "p  q"]


@pytest.mark.parametrize(
    "path",
    [*sorted(ROOT.glob("tests/test_released/[123]-*.toml")), ROOT / "gallery/tartan.toml"],
    ids=lambda path: path.stem,
)
def test_edits_suit_every_way_of_writing_toml(path):
    text = path.read_text("utf-8-sig")
    edits = [Layers("add"), Paint("'", [(0, 0)]), Layers("down"), SetLayer("ink", "red"), Resize(1)]
    result = after(text, Colorway("delft"), Set([(["floor", "seed"], None)]), *edits[:4])
    tile = next(iter(tomllib.loads(result)["tiles"].values()))
    assert "red" in [
        layer.get("ink") for layer in tile["layers"] if "'" in layer.get("pattern", "")
    ]
    if "match" not in text:  # other edges may no longer match
        result = after(result, edits[4], Tiles("add"))
    comments = [line.split("# ", 1)[1] for line in text.splitlines() if line.startswith("# ")]
    assert all(comment in result for comment in comments)


def test_a_job_that_takes_too_long_is_stopped_and_the_next_is_served():
    worker = Worker(600, jobs.__name__)
    assert worker.run(abs, -1) == 1
    worker.seconds = 0.1
    with pytest.raises(DesignError, match=r"more than 0\.1 s"):
        worker.run(time.sleep, 600)
    worker.seconds = 600
    assert worker.run(abs, -2) == 2
    worker.stop()


def call(address, path, body=None, **headers):
    url = urlsplit(address)
    data = body if body is None or isinstance(body, bytes) else json.dumps(body)
    target = path if path.startswith("/") else url.path + path
    with closing(HTTPConnection(url.netloc)) as connection:
        connection.request("POST" if data else "GET", target, data, headers)
        response = connection.getresponse()
        return response.status, response.read().decode()


def test_only_its_own_page_is_served(studio, folder):
    address = studio().address
    assert address.startswith("http://127.0.0.1:")
    assert call(address, "files") == (200, "[]\n")
    save = {"name": "a.txt", "text": "b"}
    for path, headers in [
        ("/file", {}),
        ("/wrong/file", {}),
        ("file", {"Origin": "http://elsewhere.example"}),
        ("file", {"Origin": "null"}),
        ("file", {"Host": "elsewhere.example"}),
    ]:
        assert call(address, path, save, **headers)[0] == 403
    assert call(address, "view", {"text": 1})[0] == 400
    assert call(address, "view", {"text": "b" * 6_000_000})[0] == 413
    assert call(address, "upload", {}, **{"Content-Length": "40000001"})[0] == 413
    assert list(folder.iterdir()) == []


def test_only_designs_inside_the_folder_are_read_or_written(studio, folder):
    kept = {
        folder.parent / "outside.txt": "b",
        folder / "pyproject.toml": "[project]\n",
        folder / "letter.txt": "Dear friends, thank you for these three plates.",
        folder / "run.py": "b",
        folder / ".hidden.txt": "b",
    }
    for path, text in kept.items():
        path.write_text(text)
    (folder / "link.txt").symlink_to(folder.parent / "outside.txt")
    address = studio().address
    assert call(address, "files") == (200, "[]\n")
    for name in ["../outside.txt", "link.txt", "", *map(str, kept)]:
        assert call(address, "file?" + urlencode({"name": name}))[0] == 422
        assert call(address, "file", {"name": name, "text": "q"})[0] == 422
    assert {path: path.read_text() for path in kept} == kept


def test_a_save_needs_the_version_that_was_read(studio, folder):
    (folder / "a.txt").write_bytes(b"b\r\n")
    address = studio().address
    version = json.loads(call(address, "file?name=a.txt")[1])["version"]
    assert call(address, "file", {"name": "a.txt", "text": "d\n"})[0] == 409
    assert call(address, "file", {"name": "a.txt", "text": "p\n", "version": version})[0] == 200
    assert call(address, "file", {"name": "a.txt", "text": "q\n", "version": version})[0] == 409
    assert (folder / "a.txt").read_bytes() == b"p\r\n"


def test_it_stops_quietly_and_explains_a_wrong_start(studio, refused):
    running = studio()
    assert "cannot be used" in refused("studio", "--port", urlsplit(running.address).port)
    running.terminate()
    assert running.wait(timeout=60) == 0
    assert "check the path" in refused("studio", "no/such/folder")


@pytest.mark.parametrize(("where", "named"), [(".", "ours.csv"), ("..", {"Lake": "#aa0000"})])
def test_a_design_that_takes_up_a_pigment_of_the_command_gets_its_list(folder, where, named):
    (folder / where / "ours.csv").write_text("Lake,#aa0000")
    edit = SetLayer("ink", "Lake")
    pigments = str(folder / where / "ours.csv")
    reply = jobs.answer(
        Request(BLANK.format("mirror"), folder=str(folder), pigments=pigments, edit=edit)
    )
    assert reply["view"]["pigments"] == [("Lake", "#aa0000")]
    assert tomllib.loads(reply["text"])["pigments"] == named


def test_uploads_are_guarded_by_kind_origin_and_folder(studio, folder):
    address = studio().address
    picture = BytesIO()
    Image.new("RGB", (40, 40), "red").save(picture, "PNG")
    assert call(address, "upload", picture.getvalue(), Origin="http://elsewhere.example")[0] == 403
    for data, cause in ((b"MZ", "not a picture"), (picture.getvalue()[:60], "damaged")):
        status, reply = call(address, "upload", data)
        assert (status, cause in reply) == (422, True)
    taken = json.loads(call(address, "upload?name=../../My%20hall.exe", picture.getvalue())[1])
    assert taken["copy"] == "my-hall-tile.jpg"

    def copy(name, file=""):
        design = {"text": BLANK.format("none"), "file": file}
        corners = [[0, 0], [1, 0], [1, 1], [0, 1]]
        body = {"design": design, "upload": taken["upload"], "corners": corners, "name": name}
        return call(address, "copy", body)[0]

    assert [copy(name) for name in ("../a-tile.jpg", "a.toml", ".a-tile.jpg")] == [422] * 3
    assert copy("a-tile.jpg", "../a.toml") == 422
    assert (copy("a-tile.jpg"), copy("a-tile.jpg")) == (200, 409)
    assert [path.name for path in folder.parent.rglob("*.jpg")] == ["a-tile.jpg"]
