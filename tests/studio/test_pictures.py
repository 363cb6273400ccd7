"""Designs that lay a picture, in the studio."""

import re
from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from renderer import DesignError, load
from renderer.studio import protocol
from renderer.studio.jobs import answer
from renderer.studio.pictures import preview_of

SVG = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10">
<circle cx="5" cy="5" r="4" fill="teal"/><circle cx="5" cy="5" r="2" fill="gold"/></svg>"""


@pytest.fixture
def pictures(folder):
    (folder / "disc.svg").write_text(SVG)
    Image.new("RGB", (40, 40), "red").save(folder / "shop.png")
    return folder


def edited(folder, text, edit, **choice):
    (folder / "d.toml").write_text(
        answer(protocol.Request(text, edit=edit, folder=str(folder), **choice))["text"]
    )
    return (folder / "d.toml").read_text()


@pytest.mark.parametrize("name", ["disc.svg", "shop.png"])
def test_painting_goes_on_a_layer_over_the_picture(pictures, name):
    text = f'[tiles.a]\npicture = "{name}"\n'
    for cell in ((1, 1), (2, 1)):
        text = edited(pictures, text, protocol.Paint("●", [cell]), layer=1024)
    assert text.count("[[tiles.a.layers]]") == 1
    assert load(pictures / "d.toml").tiles["a"].layers[-1].pattern[1].strip() == "●●"
    text = edited(pictures, text, protocol.Bond("brick"))
    assert load(pictures / "d.toml").layout.bond == "brick"


def test_an_edit_reaches_the_typed_layer_and_never_the_drawings(pictures):
    text = '[tiles.a]\npicture = "disc.svg"\npattern = "b"\nlayers = [{ pattern = "o" }]\n'
    edited(pictures, text, protocol.SetLayer("ink", "red"), layer=2)
    stack = load(pictures / "d.toml").tiles["a"].stack
    assert [(layer.characters, layer.ink) for layer in stack[2:]] == [("b", "red"), ("o", None)]
    with pytest.raises(DesignError, match="comes from the tile's picture"):
        edited(pictures, text, protocol.SetLayer("ink", "red"), layer=0)


def test_a_picture_opens_as_a_new_design(pictures, studio, new_page):
    page = new_page()
    page.goto(studio("shop.png").address)
    expect(page.locator("#floor")).to_have_attribute("src", re.compile("^data:"))
    page.keyboard.press("Control+s")
    expect(page.locator("#name")).to_have_text("shop.toml · saved")
    assert load(pictures / "shop.toml").image().getpixel((50, 50)) == (255, 0, 0)


def test_what_is_clear_in_an_upload_is_white():
    file = BytesIO()
    Image.new("RGBA", (20, 20), (0, 0, 0, 0)).save(file, "PNG")
    assert Image.open(BytesIO(preview_of(file.getvalue()))).getpixel((9, 9)) == (255, 255, 255)
