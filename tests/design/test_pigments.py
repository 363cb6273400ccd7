"""A maker's pigments and own palettes, in files, commands and Python."""

import csv
import json
import math
from io import StringIO
from pathlib import Path

import pytest
from output.test_print import read_pages, text_of
from PIL import Image
from samples import GALLERY, design, same

from renderer import Design, DesignError, Layout, Style, Tile, load, loads, trace

PIGMENTS = {"Chalk": "#f4efe3", "Brick red": "#a8432c", "Terre brûlée": "#003366"}
CLEAN = "Chalk,#f4efe3\nBrick red,#a8432c\nTerre brûlée,#003366\n"
DISC = """
colors = { ground = "chalk", ink = "BRICK  RED" }
[tiles.disc]
symmetry = "none"
pattern = "◴◷\\n◵◶"
"""
HOUSE = """
[palettes.house]
ground = "Chalk"
grout = "grey"
letter = "Brick red"
line = "#111111"
solid = "Terre brûlée"
accent = "#c8923a"
"""


@pytest.fixture
def ours(folder):
    Path("ours.csv").write_text(CLEAN, "utf-8")
    Path("disc.toml").write_text(f'pigments = "ours.csv"\n{DISC}', "utf-8")


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffName,Colour\r\n" + CLEAN.replace("\n", "\r\n") + ",\r\n,\r\n",
        "sep=;\nOur pigments;\n\nNom;Couleur\n" + CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t").replace("#", "").upper().replace("CHALK", "Chalk"),
        '#F4EFE3 , Chalk\n"#a8432c","Brick red"\n#003366,Terre bru\u0302le\u0301e\n#f4efe3,chalk',
        "Code,Name,Hex,Price\nA1,Chalk,#f4efe3,4\nA2,Brick red,#a8432c,5\nA3,Terre brûlée,#036,6",
        f"```csv\n{CLEAN}Total,,3\n```\n",
        "100001,Chalk,#f4efe3\n100002,Brick red,#a8432c\n100003,Terre brûlée,#003366",
        "Name,R,G,B\nChalk,244,239,227\nBrick red,168,67,44\nTerre brûlée,0,51,102",
        'Chalk,rgb(244, 239, 227)\nBrick red,"168, 67, 44"\nTerre brûlée,="003366"',
        "GIMP Palette\nName: Ours\nColumns: 4\n#\n244 239 227\tChalk\n168  67  44 Brick red\n"
        "  0  51 102\tTerre brûlée\n",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_list_as_it_is_saved(folder, text, encoding):
    Path("list").write_bytes(text.encode(encoding))
    read = Style(pigments="list").pigments
    assert {name.lower(): color for name, color in read.items()} == {
        name.lower(): color for name, color in PIGMENTS.items()
    }


def test_names_that_are_also_colours_or_numbers(folder):
    Path("a.csv").write_text("Red,#aa0000\nNavy,#000011")
    Path("b.csv").write_text("Pigment,Colour\nRed,firebrick\nSand,tan")
    Path("c.csv").write_text("101,#aa0000\n102,#000011")
    assert Style(pigments="a.csv").rgb("red") == (0xAA, 0, 0)
    assert dict(Style(pigments="b.csv").pigments) == {"Red": "#b22222", "Sand": "#d2b48c"}
    assert Style(pigments="c.csv").rgb("102") == (0, 0, 0x11)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "p.csv: lists no pigments"),
        ("Chalk,#f4efe\nSoot,#242321", "p.csv, line 1: '#f4efe' is not a colour"),
        ("Chalk,f4efe3\nInk,3366", "line 2: '3366' is not a colour"),
        ("Chalk,#f4efe3\nSoot,", "line 2: it has no colour"),
        ("Chalk,#f4efe3\n,#242321", "line 2: a pigment has no name"),
        ("Chalk,#f4efe3\nCHALK,#242321", "line 2: 'Chalk' is listed in two colours"),
        ("GIMP Palette\n300 0 0 Red", "line 2: 'rgb(300,0,0)' is not a colour"),
    ],
)
def test_a_slip_in_a_list_is_named(refused, text, message):
    Path("p.csv").write_text(text)
    assert message in refused("render", GALLERY / "first.txt", "--pigments", "p.csv")


def test_the_key_and_the_option_give_the_same_colours(bdpq, ours):
    Path("bare.toml").write_text(DISC, "utf-8")
    bdpq(
        "render",
        "bare.toml",
        "--pigments",
        "ours.csv",
        "--grout-color",
        "Terre brûlée",
        "-o",
        "a.png",
    )
    with Image.open("a.png") as picture:
        assert same(picture, load("disc.toml", grout_color="#003366").image())
        colors = [color for _, color in sorted(picture.convert("RGB").getcolors())[-3:]]
    assert colors == [(0, 0x33, 0x66), (0xF4, 0xEF, 0xE3), (0xA8, 0x43, 0x2C)]


def test_a_misspelt_pigment_is_named_where_it_stands(refused, ours):
    Path("d.toml").write_text(
        'pigments = "ours.csv"\n[[tiles.a.layers]]\npattern = "b"\nink = "Brik red"'
    )
    line = refused("render", "d.toml")
    assert "tiles.a.layers[1].ink: unknown colour 'Brik red'; did you mean 'Brick red'?" in line
    assert "(line 4)" in line
    assert "--ink: unknown colour 'Chak'" in refused("render", "disc.toml", "--ink", "Chak")


def test_a_design_reads_no_list_outside_its_folder(refused, ours):
    Path("in").mkdir()
    Path("in/d.toml").write_text(f'pigments = "../ours.csv"\n{DISC}', "utf-8")
    assert "pigments: '../ours.csv' is not inside" in refused("render", "in/d.toml")


def test_pigments_and_palettes_survive_being_written(ours):
    Path("d.toml").write_text(f'pigments = "ours.csv"\npalette = "house"\n{DISC}{HOUSE}', "utf-8")
    first = load("d.toml")
    Path("elsewhere").mkdir()
    first.save("beside.toml")
    first.save("elsewhere/d.toml")
    assert 'pigments = "ours.csv"' in Path("beside.toml").read_text("utf-8")
    for again in (loads(first.dumps()), load("beside.toml"), load("elsewhere/d.toml")):
        assert again == first


def test_an_own_palette_is_a_palette_and_a_colourway():
    text = f"tiles.a.pattern = '◤b'\n{HOUSE}"
    for option in ("palette", "colorway"):
        laid = design(text, pigments=PIGMENTS, **{option: "House"})
        assert list(laid.style.swatches(laid.plan.tiles)) == [
            (0xF4, 0xEF, 0xE3),
            (0, 0x33, 0x66),
            (0xA8, 0x43, 0x2C),
            (128, 128, 128),
        ]


@pytest.mark.parametrize(
    ("wrong", "right", "message"),
    [
        ('line = "#111111"\n', "", "palettes.house: needs a colour for each role, and lacks line"),
        ("accent", "acent", "did you mean 'accent'"),
        ('"grey"', '"solid"', "palettes.house.grout: 'solid' is a role"),
    ],
)
def test_a_slip_in_a_palette_is_named(wrong, right, message):
    with pytest.raises(DesignError, match=message):
        design(f"tiles.a.pattern = 'b'\n{HOUSE.replace(wrong, right)}", pigments=PIGMENTS)


def test_the_estimate_and_the_pdf_give_each_pigment_s_share(bdpq, ours):
    [disc, ground] = json.loads(bdpq("estimate", "disc.toml", "--json").stdout)["tiles"]["disc"][
        "pigments"
    ]
    assert (disc["name"], ground["name"], ground["color"]) == ("Brick red", "Chalk", "#f4efe3")
    assert disc["share"] == pytest.approx(math.pi / 4, abs=0.002)
    assert "disc Brick red #a8432c 79%" in " ".join(bdpq("estimate", "disc.toml").stdout.split())
    [row] = csv.DictReader(StringIO(bdpq("estimate", "disc.toml", "--csv").stdout))
    assert row["pigments"] == "Brick red 79%; Chalk 21%"
    bdpq("print", "disc.toml", "-o", "a.pdf")
    assert "disc Chalk #f4efe3 21%" in read_pages(Path("a.pdf").read_bytes(), text_of)[0]
    assert "Brick red covers" in bdpq("stencil", "disc.toml", "-o", "cut").stdout


def test_what_is_covered_has_no_share_and_a_tint_has_part():
    layers = "[{ pattern = '█', ink = 'Brick red' }, { pattern = '▒', ink = 'Terre brûlée' }]"
    laid = design(f"size.shape = 'hexagon'\ntiles.a.layers = {layers}", pigments=PIGMENTS)
    shares = {each.name: each.share for each in laid.estimate().pigments["a"]}
    assert shares == pytest.approx({"Brick red": 0.5, "Terre brûlée": 0.5}, abs=0.005)


def test_a_name_stays_text_in_a_spreadsheet(bdpq):
    Path("p.csv").write_text("=1+1,#f6f0e1")
    Path("d.toml").write_text("pigments = 'p.csv'\ntiles.a.pattern = ' '")
    assert bdpq("estimate", "d.toml", "--csv").stdout.splitlines()[1].endswith('"\'=1+1 100%"')


def test_a_colourway_and_a_tracing_use_only_listed_pigments():
    tile = Tile(["◤ ", " ●"])
    floor = Design(Layout(tile), Style(pigments=PIGMENTS)).replace(colorway="delft")
    assert {each.name for each in floor.estimate().pigments["field"]} == set(PIGMENTS)
    photo = Design(Layout(Tile(["◤"], ink="#b04a30"), grid="1x1"), Style(grout_mm=0)).image(
        width=200
    )
    traced = trace(photo, corners="0,0 200,0 200,200 0,200", pigments=PIGMENTS)
    assert set(traced.inks) == {"Chalk", "Brick red"}
    assert loads(traced.dumps()).style.pigments == PIGMENTS
