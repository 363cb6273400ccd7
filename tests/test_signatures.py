"""A picture given in place of a typed file is refused as a picture, whatever it is called."""

from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image

from renderer import DesignError, load

SVG = '<svg xmlns="http://www.w3.org/2000/svg"><path d="M0 0H9V9z"/></svg>'
ILLUSTRATOR = (
    '<?xml version="1.0"?>\r\n<!-- Generator: a > b -->\r\n'
    '<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd" [\r\n<!ENTITY a "b">\r\n]>\r\n'
)


def encoded(format_name):
    Image.new("RGB", (32, 32), "red").save(file := BytesIO(), format_name)
    return file.getvalue()


@pytest.mark.parametrize(
    "name", ["PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF", "ICO", "PPM", "PDF", "EPS"]
)
def test_by_content(refused, name):
    Path("tile.txt").write_bytes(encoded(name))
    assert "tile.txt: is a picture (" in refused("render", "tile.txt")
    assert "stdin: is a picture (" in refused("render", stdin=encoded(name))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("prolog", ["", "\n  ", ILLUSTRATOR])
def test_an_svg_as_editors_save_it(refused, prolog, encoding):
    Path("tile.toml").write_bytes((prolog + SVG).encode(encoding))
    assert "is a picture (SVG)" in refused("render", "tile.toml")


@pytest.mark.parametrize(
    "command", ["render", "estimate", "compare", "print -o a.pdf", "stencil -o a", "sheet -o a.png"]
)
def test_in_every_command(refused, command):
    Path("leaf.eps").write_bytes(encoded("EPS"))
    assert "leaf.eps: is a picture (PostScript)" in refused(*command.split(), "leaf.eps")


def test_by_suffix_and_before_size(folder):
    Path("tile.TGA").write_bytes(encoded("TGA"))
    Path("photo").write_bytes(encoded("JPEG") + bytes(3_000_000))
    for name in ("tile.TGA", "photo"):
        with pytest.raises(DesignError, match=r"is (not )?a picture"):
            load(name)


@pytest.mark.parametrize("text", ["BM\nMB", "GIF89a", "P1\n23", "<svg>", "II*\n", "<>\n><", "%PDF"])
def test_a_pattern_that_starts_like_a_picture_is_a_pattern(folder, text):
    Path("tile.txt").write_text(text)
    assert text.split()[0] in str(load("tile.txt"))
