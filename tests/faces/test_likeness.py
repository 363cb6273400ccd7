"""Text that looks like its tile."""

import sys

import pytest
from click.testing import CliRunner
from PIL import ImageDraw

from faces.resemblance import resemblance, text_of
from renderer import Design, Floor, Layer, Style, Tile
from renderer.cli import render, terminal
from renderer.text.tile import Laid, Mitre

STYLE = Style(grout_mm=0)
PETAL = ["", "       ◢", "       ◢", "       ◢", "       ◥", "       ◥", "", ""]
STAR = Layer(PETAL, stretch=True, spin=12, ink="navy")
LEAF = Layer(path="M8 8 C2 7 1 4 1 1 C5 1 7 3 8 8 Z", ink="darkgreen")
SCROLL = Layer(path="M0 5 C6 0 9 6 4 7 S3 2 8 2", weight=0.5, ink="white", casing="black")
WEDGE = Layer(["◤◤", "◤◤"], stretch=True, ink="black")
MIRRORED = str.maketrans("▌▐◤◥◣◢▘▝▖▗▛▜▙▟▚▞", "▐▌◥◤◢◣▝▘▗▖▜▛▟▙▞▚")
FLIPPED = str.maketrans("▀▄◤◥◣◢▘▝▖▗▛▜▙▟▚▞", "▄▀◣◢◤◥▖▗▘▝▙▟▛▜▞▚")


def alone(tile, style=STYLE):
    return Design(Floor.repeat(tile, 1, 1), style)


def wedge():
    return Tile(layers=[WEDGE], symmetry="none", ground="white")


@pytest.mark.parametrize(
    "tile",
    [
        Tile(layers=[STAR]),
        Tile(layers=[LEAF]),
        Tile(layers=[LEAF, SCROLL], ground="peru", symmetry="pinwheel"),
        Tile(layers=[Layer(PETAL, stretch=True, spin=8, outline=True, weight=0.3)]),
        Tile(layers=[Layer(path="M0 7 Q3 1 8 2", ink="ivory")], ground="navy"),
        Tile(layers=[STAR, Layer(path="M0 0 H8 L0 8 Z", ink="red", opacity=0.5)]),
    ],
    ids=["spun", "path", "cased", "outlined", "thin and light", "tinted"],
)
def test_the_text_correlates_with_the_tile(tile):
    assert resemblance(tile, STYLE) >= 0.85


def test_a_stretched_triangle_is_one_triangle():
    assert text_of(wedge(), STYLE) == ["█◤", "◤ "]
    assert wedge().rows == ("◤◤", "◤◤")


def test_ink_goes_where_the_tile_is_dark():
    tile = Tile.whole(["◤◤", "◤◤"], stretch=True, ink="white", ground="black")
    assert text_of(tile, STYLE) == [" ◢", "◢█"]


def test_a_tile_that_is_typed_cell_for_cell_keeps_its_text():
    tile = Tile.whole(["b/", "██"], stretch=True, ink="white", ground="black")
    assert text_of(tile, STYLE) == ["b/", "██"]


@pytest.mark.parametrize(
    "tile",
    [
        Tile(layers=[STAR]),
        Tile(layers=[STAR], rules="classic"),
        Tile(layers=[LEAF, SCROLL], cells=15),
        Tile(layers=[Layer(path="M1 8 L8 1 L15 8 L8 15 Z M8 0 V16 M0 8 H16")], symmetry="none"),
    ],
)
def test_a_symmetric_tile_has_symmetric_text(tile):
    rows = text_of(tile, STYLE)
    assert len(set("".join(rows))) > 2
    assert [row[::-1].translate(MIRRORED) for row in rows] == rows
    assert [row.translate(FLIPPED) for row in rows[::-1]] == rows


def test_a_letter_stays_unless_it_is_hidden():
    letters = Layer(["b", " R"], ink="red")
    cover = Layer(path="M1 1 H2 V2 H1 Z", ink="black")
    rows = text_of(Tile(layers=[letters, cover], ground="white"), STYLE)
    assert rows == ["b  d", " ██ ", " ██ ", "p  q"]


def test_a_letter_that_the_font_lacks_is_still_text():
    tile = Tile(layers=[WEDGE, Layer(["ᚠ"])], symmetry="none", ground="white")
    assert text_of(tile, STYLE) == ["ᚠ◤", "◤ "]


def test_a_hexagon_is_blank_outside():
    style = Style(grout_mm=0, shape="hexagon")
    rows = text_of(Tile(layers=[Layer(path="M6 7 H8 V9 H6 Z", ink="white")], ground="black"), style)
    assert rows[0].startswith("    ")
    assert rows[-1].endswith("    ")
    assert rows[len(rows) // 2].startswith("████")


def test_a_turned_tile_has_turned_text():
    assert text_of(wedge().turned(), STYLE) == ["◥█", " ◥"]


def test_a_mitre_is_cut_on_its_diagonal():
    band = Layer(path="M0 0 H3 V1 H0 Z M0 2 H3 V3 H0 Z", ink="black")
    tile = Tile(layers=[band], symmetry="none", cells=3, ground="white")
    assert text_of(Laid(tile, mitre=Mitre.OUTER), STYLE) == ["███", "█  ", "█ █"]


def test_a_terminal_shows_two_colours_in_a_cell(monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("COLORTERM", "truecolor")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    red = Layer(["██", "██"], ink="#ff0000")
    tile = Tile(layers=[red, WEDGE], symmetry="none", ground="white")
    assert "\x1b[38;2;0;0;0m\x1b[48;2;255;0;0m◤" in next(terminal.lines(alone(tile)))


def test_render_prints_the_typed_rows_if_asked(tmp_path):
    path = tmp_path / "wedge.toml"
    alone(wedge()).save(path)
    assert CliRunner().invoke(render.command, [str(path)]).output == "█◤\n◤ \n"
    assert CliRunner().invoke(render.command, [str(path), "--typed"]).output == "◤◤\n◤◤\n"


def test_compare_reads_the_text_that_is_printed(tmp_path):
    design = alone(Tile(layers=[STAR, LEAF]), Style())
    design.save(tmp_path / "floor.txt")
    assert design.compare(tmp_path / "floor.txt").agrees


@pytest.mark.parametrize("layers", [[LEAF], [LEAF, SCROLL], [STAR, LEAF], [LEAF, STAR, SCROLL]])
def test_compare_points_into_the_likeness_of_paths(layers):
    design = alone(Tile(layers=layers))
    assert design.compare().agrees
    picture = design.image(cell=20).convert("RGB")
    ImageDraw.Draw(picture).rectangle((65, 65, 74, 74), "magenta")
    (difference,) = design.compare(picture).differences
    assert (difference.line, difference.column) == (4, 4)
    assert difference.expected == str(design).splitlines()[3][3] != " "


def test_a_small_dark_spot_leaves_tints_for_a_pale_motif():
    rays = Layer(PETAL, stretch=True, spin=16, ink="#eeeeee")
    ring = Layer(path="M1 8 A7 7 0 0 1 8 1", weight=0.4, ink="#eeeeee")
    spot = Layer(path="M7 8 L8 7 V8 Z", ink="#aaaaaa")
    assert resemblance(Tile(layers=[rays, ring, spot], ground="#cccccc"), STYLE) >= 0.85
