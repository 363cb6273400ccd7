"""SVG is checked with resvg, and PDF with pdfium; neither shares code with the writers."""

import re
from contextlib import closing
from io import BytesIO
from xml.etree import ElementTree

import pypdfium2
import pytest
import resvg_py
from PIL import Image, ImageChops, ImageFilter, ImageOps
from samples import ASCII, DRAWN, GALLERY, design, pattern, sized

from renderer import Design, DesignError, Floor, Layer, Layout, Style, Tile, load
from renderer.faces.font import FONTS


def svg_of(laid):
    laid.write(file := BytesIO(), "svg")
    return file.getvalue().decode()


def rendered(laid, width):
    # resvg rounds a size in millimetres, so give it one in pixels.
    height = round(width * laid.plan.size[1] / laid.plan.size[0])
    svg = re.sub(
        r'width="\S+" height="\S+"', f'width="{width}" height="{height}"', svg_of(laid), count=1
    )
    return Image.open(BytesIO(bytes(resvg_py.svg_to_bytes(svg_string=svg)))).convert("RGBA")


def assert_same_look(found, expected, most=48):
    """Nothing differs by more than an edge's anti-aliasing."""
    found, expected = (
        Image.alpha_composite(
            Image.new("RGBA", each.size, "magenta"), each.convert("RGBA")
        ).convert("RGB")
        for each in (found, expected)
    )
    blurred = (each.filter(ImageFilter.BoxBlur(1)) for each in (found, expected))
    assert max(high for _, high in ImageChops.difference(*blurred).getextrema()) <= most


@pytest.mark.parametrize("path", sorted(GALLERY.glob("*.toml")), ids=lambda path: path.stem)
def test_every_gallery_tile_looks_as_its_png_does(path):
    whole = load(path)
    for tile in whole.plan.tiles:
        alone = Design(Floor([[tile]]), whole.replace(grout="0").style)
        picture = alone.image(cell=400 // tile.side)
        assert_same_look(rendered(alone, picture.width), picture)


@pytest.mark.parametrize("font", [None, FONTS / "DejaVuSans.ttf"])
@pytest.mark.parametrize("rules", ["bdpq", "classic", "exact"])
def test_every_character_is_placed_as_in_the_png(rules, font):
    chars = ASCII + DRAWN + "éЖΩ★✦✚❖•↑→↗⇦↰◩⣿⡇🬀🬓🭁🭨🮜🮠\U0001cd09"
    rows = [chars[at : at + 18] for at in range(0, len(chars), 18)]
    laid = sized(rows, rules=rules, grid="1x1", grout="0", font=font)
    picture = laid.image(cell=40)
    assert_same_look(rendered(laid, picture.width), picture, most=70)


@pytest.mark.parametrize("extent", [{"ring": "4x3"}, {"room": "0.72m x 0.52m"}])
def test_holes_cuts_and_turns(extent):
    """At 2 pixels a millimetre, nothing is rounded."""
    laid = pattern("◢b\n█●", symmetry="none", lay="turn", grout="4mm", **extent)
    picture = laid.image(cell=200)
    assert_same_look(rendered(laid, picture.width), picture)


def test_the_look_check_fails_on_one_wrong_letter():
    right, wrong = (pattern(text, grid="1x1", grout="0") for text in ("bo\noo", "do\noo"))
    with pytest.raises(AssertionError):
        assert_same_look(rendered(wrong, 128), right.image())


def test_it_is_plain_paths_in_millimetres_with_each_tile_once():
    svg = svg_of(pattern("b◴", grid="30x20", lay="turn"))
    root = ElementTree.fromstring(svg)
    assert (root.get("width"), root.get("height")) == ("6093mm", "4063mm")
    assert root.get("viewBox") == "0 0 6093 4063"
    tags = [element.tag.partition("}")[2] for element in root.iter()]
    assert set(tags) == {"svg", "title", "defs", "g", "path", "use"}
    assert (tags.count("use"), tags.count("path")) == (600, 4)  # grout, ground and two inks
    assert svg.count("c") > 30 and len(svg) < 60_000


def test_a_letter_that_recurs_is_stored_once():
    laid = sized(["g" * 12] * 12, grid="1x1", grout="0")
    assert len(svg_of(laid)) < 24 * 24 * 70
    assert_same_look(rendered(laid, 24 * 32), laid.image())


BLACK = {"ground": "white", "ink": "black"}
SOLID = {
    "cells": Tile.whole(["█" * 7] * 7, **BLACK),
    "chequer": Tile(
        symmetry="none",
        ground="white",
        layers=[
            Layer(["█ █", " █ ", "█ █"], ink="black"),
            Layer([" █ ", "█ █", " █ "], ink="#000040"),
        ],
    ),
    "triangles": Tile.mirrored(["◤◥", "◣◢"], layers=[Layer(["◢◣", "◥◤"], ink="#000040")], **BLACK),
    "stacked": Tile.mirrored(
        ["█"], layers=[Layer(["█"], ink="white"), Layer(["█"], ink="black")], **BLACK
    ),
}


@pytest.mark.parametrize("width", [211, 487, 1013])
@pytest.mark.parametrize("name", SOLID)
def test_no_ground_shows_between_cells_or_tiles(name, width):
    laid = Design(Layout(SOLID[name], grid="3x3", lay="turn"), Style(grout_mm=0))
    inside = ImageOps.crop(rendered(laid, width), 1)
    red, alpha = inside.getchannel("R"), inside.getchannel("A")
    assert alpha.getextrema()[0] >= 250
    # Where four corners meet, a pixel may be a little off. A seam would be a line of them.
    assert sum(red.histogram()[16:]) < 120


def test_names_stay_text():
    title = "</title><script>&\\u0001"
    root = ElementTree.fromstring(svg_of(design(f'title = "{title}"\ntiles."<b>".pattern = "<"')))
    assert [each.text for each in root.iterfind(".//{*}title")] == ["</title><script>& ", "<b>"]


def test_an_svg_has_no_pixels(folder):
    with pytest.raises(DesignError, match="cell: does not apply to SVG"):
        pattern().save("a.svg", cell=8)


def test_a_pdf_shows_layers_tints_and_many_letters():
    tint = Layer(["▒" * 5] * 5, ink="red")
    spun = Layer(["", "", " " * 8 + "◢"], spin=8, outline=True, ink="navy")
    tile = Tile.mirrored(["b" * 9] * 9, layers=[tint, spun])
    laid = Design(Floor([[tile]]), Style(tile_mm=180, grout_mm=0))
    laid.print(file := BytesIO())
    with closing(pypdfium2.PdfDocument(file.getvalue())) as document:
        page = document[1].render(scale=4 * 25.4 / 72).to_pil()
    assert_same_look(page.crop((60, 234, 780, 954)), laid.image(cell=40), most=110)


@pytest.mark.parametrize("bond", ["straight", "brick", "diagonal"])
@pytest.mark.parametrize("name", ["cells", "chequer", "stacked"])
def test_no_speck_shows_where_tiles_meet(name, bond):
    laid = Design(Layout(SOLID[name], grid="5x5", bond=bond), Style(grout_mm=0))
    inside = ImageOps.crop(rendered(laid, 487), 2)
    assert inside.getchannel("R").getextrema()[1] <= 4
    assert inside.getchannel("A").getextrema()[0] >= 250


def test_letters_are_written_out_before_librsvg_would_refuse_their_references():
    laid = sized(["g" * 16] * 16, grid="25x25")
    assert svg_of(laid).count("<use") == 25 * 25


def test_letters_look_the_same_written_out(monkeypatch):
    monkeypatch.setattr("renderer.output.vector.svg._MOST_REFERENCES", 0)
    laid = sized(["g" * 16] * 16, grid="1x1", grout="0")
    assert_same_look(rendered(laid, 32 * 32), laid.image())


@pytest.mark.filterwarnings("error")
def test_an_outline_through_the_centre_of_its_own_arc_warns_of_nothing():
    line = {"outline": True, "weight": 0.3, "ink": "accent"}
    layer = Layer(["◴◴b", "◴◴╳", " ▒●"], symmetry="kaleidoscope", spin=3, stretch=True, **line)
    laid = Design(Floor([[Tile(layers=[layer])]]), Style(grout_mm=0))
    picture = laid.image(cell=64)
    assert_same_look(rendered(laid, picture.width), picture)
