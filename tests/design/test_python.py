"""The library as a program uses it."""

import pickle
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import ASCII, FIRST, GALLERY, ROOT, pattern, quadrants, rules, same

from renderer import (
    Border,
    Design,
    DesignError,
    Floor,
    Layer,
    Layout,
    Room,
    Style,
    Tile,
    build_gallery,
    draw,
    load,
    loads,
)

RELEASED = ROOT / "tests/test_released"
WITH_BITMAPS = RELEASED / "5-bitmap.toml"  # its text names them, so it is read back from a file
FILES = sorted({*GALLERY.iterdir(), *RELEASED.glob("*.t*")} - {WITH_BITMAPS})


def assert_reads_back(design, read=loads):
    again = read(design.dumps())
    assert (str(again), again.title, again.tags) == (str(design), design.title, design.tags)
    assert again.estimate().facts() == design.estimate().facts()
    assert same(again.image(cell=3), design.image(cell=3))
    assert again.dumps() == design.dumps()


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_every_file_is_written_back(path):
    assert_reads_back(load(path))
    assert loads(load(path).dumps()) == load(path)


def test_a_design_with_bitmaps_is_written_back_beside_them(tmp_path):
    shutil.copytree(RELEASED / "bitmaps", tmp_path / "bitmaps")

    def read(text):
        (tmp_path / "again.toml").write_text(text, encoding="utf-8")
        return load(tmp_path / "again.toml")

    assert_reads_back(load(WITH_BITMAPS), read)


@given(quadrants("01 '\"`\\#size" + ASCII), rules, st.text(max_size=5), st.text(max_size=5))
def test_any_rows_and_names_are_written_back(rows, rules, name, title):
    tile = Tile.whole(rows, rules, name, inks={"'\\": "red"})
    floor = Floor([[tile.turned(), None], [Tile.mirrored(["b"], name=name), tile]])
    assert_reads_back(Design(floor, Style(tile_mm=100 / 3, grout_mm=0.1), title=f"a{title}"))


@pytest.mark.parametrize("colours", [{"palette": "terracotta"}, {"ink": "red"}])
@pytest.mark.parametrize("name", ["archipelago", "knot-garden"])
def test_a_recoloured_match_keeps_its_floor_in_a_file(name, colours):
    design = load(GALLERY / f"{name}.toml")
    assert str(design.replace(**colours)) == str(design)
    assert str(design.replace(**colours).replace(seed=9)) == str(design.replace(seed=9))
    assert_reads_back(design.replace(**colours))


def test_code_builds_what_a_file_says():
    edge = Tile(draw("canvas 2 2\nhline 1 2 1 █"), name="edge", symmetry="none")
    star = Tile(name="star", ground="solid", layers=[Layer(["◢"], spin=3, ink="gold")])
    layout = Layout(
        star, room=Room("1m x 1m"), lay="random", seed=2, border=Border(edge, fill=star)
    )
    built = Design(layout, Style(tile_mm=150, wall_gap_mm=10), title="Hall", spare_tiles=[star])
    assert built == loads(
        """
        title = "Hall"
        size = { tile = "15cm", wall_gap = "1cm" }
        tiles.star.colors.ground = "solid"
        tiles.star.layers = [{ pattern = "◢", spin = 3, ink = "gold" }]
        tiles.edge = { pattern = "██", symmetry = "none" }
        [floor]
        room = "1m x 1m"
        field = "star"
        lay = "random"
        seed = 2
        border = { edge = "edge", fill = "star" }
        """
    )


def test_replacing_lays_the_floor_again():
    bathroom = load(GALLERY / "bathroom.toml")
    smaller = bathroom.replace(tile_size="150mm", title="Small")
    assert (bathroom.floor.size, smaller.floor.size) == ((12, 9), (16, 12))
    assert smaller == load(GALLERY / "bathroom.toml", tile_size="150mm", title="Small")
    red = bathroom.replace(tiles=[replace(bathroom.tiles["plain"], ground="red")])
    assert red.image().getpixel((50, 50)) == (255, 0, 0)
    assert Design(Floor([[Tile.whole(["b"])]])).replace(room="1m x 1m").floor.size == (5, 5)


def test_a_design_goes_to_another_process():
    design = load(GALLERY / "knot-garden.toml")
    assert pickle.loads(pickle.dumps(design)) == design


def test_saving_and_comparing(folder):
    design = pattern()
    for name in ("a.toml", "a.png"):
        design.save(name)
    assert load("a.toml").compare("a.png").agrees
    assert design.compare().agrees
    assert len(design.compare(pattern(FIRST.replace("/b", "/d")).image()).differences) == 16


def test_publishing(folder):
    designs = [pattern(palette=name, tile_size="2cm") for name in ("delft", "sage")]
    index = build_gallery(designs, "site", title="Mine")
    assert index == Path("site/index.html")
    assert len(list(folder.glob("site/designs/tile-*/index.html"))) == 2
    with pytest.raises(DesignError, match="lacks"):
        build_gallery({"thai": pattern("ก")}, "site")


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("\n[tiles.a]\npattern = '''\nb\nb\tb\n'''", ("tiles.a", 5, 2)),
        ("[tiles.a]\npattern = 'b'\n[size]\n\ntile = '3'", ("size.tile", 5, None)),
        ("[tiles.a]\npattern = 'b'\ncolors = { ink = 'blu' }", ("tiles.a.colors.ink", 3, None)),
        ("tiles.a.pattern = 'b'\nfloor.room = '1cm x 1m'", ("floor.room", 2, None)),
        ('\ntiles.a.pattern = "b\\nb\\tb"', ("tiles.a.pattern", 2, None)),
        (
            "[[tiles.a.layers]]\npattern = 'b'\n" * 2 + "spin = 0",
            ("tiles.a.layers[2].spin", 5, None),
        ),
        ("[tiles.a]\n\npatern = 'b'", ("tiles.a", 3, None)),
        ("\ntitle = “x”", (None, 2, 9)),
    ],
)
def test_errors_carry_their_place(folder, text, place):
    Path("d.toml").write_text(text, "utf-8")
    for read, file in ((lambda: load("d.toml"), "d.toml"), (lambda: loads(text), None)):
        with pytest.raises(DesignError) as caught:
            read()
        error = pickle.loads(pickle.dumps(caught.value))
        assert (error.file, error.key, error.line, error.column) == (file, *place)


@pytest.mark.parametrize(
    ("call", "key"),
    [
        (lambda d: d.replace(tile_size="150"), "tile_size"),
        (lambda d: d.replace(tile_size="5mm"), "tile_size"),
        (lambda d: d.replace(grid="2x2", ring="3x3"), "ring"),
        (lambda d: d.replace(room="1cm x 1m"), "room"),
        (lambda d: d.replace(wall_gap="1mm"), "wall_gap"),
        (lambda d: d.replace(tags="star"), "tags"),
        (lambda d: d.estimate(per_box=0), "per_box"),
        (lambda d: d.image(cell=2.5), "cell"),
        (lambda d: d.print("a.pdf", scale="1:2"), "scale"),
        (lambda d: Layout("star"), "field"),
        (lambda d: Layout(d.tiles["field"], grid=(0, 1)), "grid"),
        (lambda d: Border(None), "edge"),
        (lambda d: Style(ink=3), "ink"),
    ],
)
def test_errors_name_arguments_not_options(call, key):
    with pytest.raises(DesignError) as caught:
        call(pattern())
    assert (caught.value.key, caught.value.file) == (key, None)
    assert str(caught.value).startswith(f"{key}: ")
    assert "--" not in str(caught.value)
