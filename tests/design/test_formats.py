import os
import shutil
import subprocess
import zlib
from io import BytesIO
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageChops, ImageStat
from samples import FIRST, GALLERY, pattern, quadrants, same, sized

from renderer import Design, DesignError, Layout, Tile, load
from renderer.output.raster import floors as raster
from renderer.output.raster import png
from renderer.output.raster import scanlines as bands

extents = st.sampled_from(
    [
        {"grid": "1x1"},
        {"grid": "3x5"},
        {"ring": "4x5"},
        {"room": "0.7m x 0.9m"},
        {"room": "0.1m x 0.3m", "wall_gap": "0"},
    ]
)


def png_of(design, **size):
    file = BytesIO()
    design.write(file, **size)
    return file.getvalue()


def scanlines(data):
    """Inflated by zlib, which unlike Pillow verifies the Adler-32 sum."""
    stream, at = b"", 8
    while at < len(data):
        length = int.from_bytes(data[at : at + 4])
        if data[at + 4 : at + 8] == b"IDAT":
            stream += data[at + 8 : at + 8 + length]
        at += length + 12
    return zlib.decompress(stream)


@given(
    quadrants(),
    extents,
    st.sampled_from(["straight", "turn", "random"]),
    st.sampled_from(["0", "3mm", "20mm"]),
    st.integers(1, 12),
    st.sampled_from([0, 10**9]),
)
def test_png_decodes_to_the_image(rows, extent, lay, grout, cell, indexed_from):
    design = sized(rows, lay=lay, grout=grout, **extent)
    with patch.object(bands, "_INDEXED_PIXELS", indexed_from):
        data, image = png_of(design, cell=cell), design.image(cell=cell)
    opened = Image.open(BytesIO(data))
    assert same(opened, image)
    assert len(scanlines(data)) == image.height * (1 + image.width * len(opened.mode))


@pytest.mark.skipif(not shutil.which("pngcheck"), reason="pngcheck is not installed")
@pytest.mark.parametrize(
    "extent", [{"grid": "19x7"}, {"ring": "4x4"}, {"ring": "12x12"}, {"room": "1m x 1m"}]
)
def test_png_passes_pngcheck(folder, extent):
    pattern(**extent).save("floor.png")
    assert subprocess.run(["pngcheck", "-q", "floor.png"]).returncode == 0


def test_a_large_picture_of_few_colours_is_indexed():
    assert Image.open(BytesIO(png_of(pattern()))).mode == "RGB"
    shades = {letter: f"hsl({30 * n}, 60%, 40%)" for n, letter in enumerate("bcefg")}
    for inks, mode in (({}, "P"), (shades, "RGB")):
        design = Design(Layout(Tile.mirrored(["bcefg"], inks=inks), grid="7x7"))
        assert (len(design.image().getcolors(10**6)) < 256) == (mode == "P")
        assert Image.open(BytesIO(png_of(design))).mode == mode
        assert same(Image.open(BytesIO(png_of(design))), design.image())


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("letter-wheel.toml", {"grid": "1x1"}),
        ("tartan.toml", {"room": "30cm x 25cm"}),
        ("first.txt", {"ring": "3x3", "lay": "random", "symmetry": "none"}),
        ("l-bathroom.toml", {}),
    ],
)
def test_large_tiles_drawn_by_windows_on_every_core_come_out_the_same(monkeypatch, name, options):
    design = load(GALLERY / name, **options)
    if design.layout.border:  # a mitred corner
        design = Design(Layout(design.tiles["star"], grid="3x3", border=design.layout.border))
    cell = 600 // design.plan.finest.side
    whole = design.image(cell=cell)
    monkeypatch.setattr(bands, "_WHOLE_PIXELS", 0)
    monkeypatch.setattr(bands, "STRIP_PIXELS", 100_000)
    monkeypatch.setattr(png, "_THREADED_PIXELS", 0)
    opened = Image.open(BytesIO(png_of(design, cell=cell)))
    assert opened.mode != "P"
    assert ImageChops.difference(opened, whole).getbbox(alpha_only=False) is None


@pytest.mark.parametrize("bond", ["brick", "diagonal"])
def test_large_tiles_in_a_bond_are_the_same_in_any_window(monkeypatch, bond):
    design = load(GALLERY / "first.txt", room="25cm x 20cm", bond=bond, lay="turn", symmetry="none")
    whole = design.image(cell=350)
    monkeypatch.setattr(raster, "STRIP_PIXELS", 100_000)
    assert same(Image.open(BytesIO(png_of(design, cell=350))), whole)


def test_each_distinct_band_is_compressed_once(monkeypatch):
    compress, calls = png.compressed, []
    monkeypatch.setattr(png, "compressed", lambda band: calls.append(1) or compress(band))
    png_of(pattern(grid="4x50", lay="turn"), cell=4)
    assert len(calls) == 3  # two rows of tiles, and the joint


@pytest.mark.parametrize("size", [{}, {"cell": 7}, {"dpi": 300}])
def test_png_prints_at_true_size(size):
    image = Image.open(BytesIO(png_of(pattern(grid="20x1", tile_size="50mm"), **size)))
    assert image.width / image.info["dpi"][0] * 25.4 == pytest.approx(20 * 53 + 3, abs=0.8)


def test_webp_is_lossless_and_jpeg_is_close(folder):
    design = pattern()
    design.save("floor.webp")
    design.save("floor.JPG")
    with Image.open("floor.webp") as webp, Image.open("floor.JPG") as jpeg:
        assert same(webp, design.image())
        assert jpeg.format == "JPEG"
        assert max(ImageStat.Stat(ImageChops.difference(jpeg, design.image())).mean) < 2


def test_a_hole_is_transparent_in_png_and_white_in_jpeg(folder):
    for name in ("ring.png", "ring.jpg", "ring.webp"):
        pattern(ring="3x3").save(name)
    with Image.open("ring.png") as lossless, Image.open("ring.jpg") as jpeg:
        assert lossless.convert("RGBA").getpixel((290, 290))[3] == 0
        assert jpeg.getpixel((290, 290)) == (255, 255, 255)
    with Image.open("ring.webp") as webp:
        assert webp.getpixel((290, 290)) == (255, 255, 255, 0)


def test_dpi_sets_the_resolution():
    """A tile of two inches."""
    assert pattern(grid="1x1", tile_size="2in", grout="0").image(dpi=300).size == (600, 600)


def test_a_failed_encoding_is_one_line(refused, monkeypatch):
    def fail(*arguments, **options):
        raise ValueError("encoding error 1")

    monkeypatch.setattr(Image.Image, "save", fail)
    assert "encoding failed" in refused("render", "-o", "a.webp", stdin=FIRST)


def test_a_format_is_named_in_any_case():
    pattern().write(file := BytesIO(), "png")
    assert file.getvalue() == png_of(pattern())


def test_a_file_is_on_disk_before_it_takes_its_name(folder, monkeypatch):
    synced = []
    monkeypatch.setattr(
        os, "fsync", lambda fd: synced.append((os.fstat(fd).st_size, [*folder.glob("*.png")]))
    )
    pattern().save("floor.png")
    assert synced == [((folder / "floor.png").stat().st_size, [])]


def test_png_goes_to_a_pipe(bdpq):
    assert bdpq("render", "-o", "-", stdin=FIRST).stdout_bytes == png_of(pattern())


def test_a_format_that_cannot_hold_the_floor_says_so(folder):
    with pytest.raises(DesignError, match="in WEBP is past the limit of 16,383"):
        pattern(grid="100x1").save("floor.webp", cell=32)


@pytest.mark.parametrize("sizing", [{}, {"cell": 7}, {"width": 100}, {"width": 1200}])
@pytest.mark.parametrize("name", ["floor.jpg", "floor.png"])
def test_a_picture_prints_at_its_true_size_or_claims_none(folder, name, sizing):
    pattern("b", room="2.4m x 1.8m").save(name, **sizing)
    with Image.open(name) as picture:
        if (name, sizing) == ("floor.png", {"width": 100}):  # 41.7 pixels a metre
            assert "dpi" not in picture.info
        elif "dpi" in picture.info or name == "floor.jpg":
            printed = picture.width / float(picture.info["dpi"][0]) * 25.4
            assert printed == pytest.approx(2400, rel=0.003)


def test_text_is_saved_as_it_is_shown(bdpq, folder):
    (folder / "tile.txt").write_text("◢", "utf-8")
    assert bdpq("render", "tile.txt", "--grid", "1x1", "-o", "floor.txt").exit_code == 0
    assert (folder / "floor.txt").read_bytes() == "+--+\n|◢◣|\n|◥◤|\n+--+\n".encode()
