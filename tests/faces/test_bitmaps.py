"""A bitmap as a tile."""

import base64
import io
import re
from pathlib import Path

import numpy as np
import pypdfium2
import pytest
import resvg_py
from PIL import ExifTags, Image, ImageDraw, ImageOps

from renderer import Design, DesignError, Layout, Tile, load
from renderer.faces.coats import is_plain, turns_that_match
from renderer.output.raster.bitmaps import LaidBitmap

RED, GREEN, BLUE, WHITE = (200, 30, 30), (30, 160, 60), (20, 40, 180), (255, 255, 255)
LETTERS = {"r": RED, "g": GREEN, "b": BLUE, "w": WHITE}
ALONE = {"grid": "1x1", "grout": "0"}
pytestmark = pytest.mark.usefixtures("folder")


def quarters(size=(120, 120)):
    """Red and green, over blue and white."""
    picture = Image.new("RGB", (2, 2))
    picture.putdata([RED, GREEN, BLUE, WHITE])
    return picture.resize(size, Image.Resampling.NEAREST)


def saved(picture, name="a.png", **options):
    picture.save(name, **options)
    return name


def spelt(picture, count=2):
    """Name the colour in the middle of each of `count` by `count` parts, or give a ?."""
    pixels = np.asarray(picture.convert("RGB").resize((count, count), Image.Resampling.NEAREST))

    def letter(pixel):
        near = (key for key, color in LETTERS.items() if abs(pixel - color).max() < 12)
        return next(near, "?")

    return " ".join("".join(map(letter, row)) for row in pixels.astype(int))


def written(design, format):
    file = io.BytesIO()
    design.write(file, format)
    return file.getvalue()


def svg_picture(design, width):
    png = resvg_py.svg_to_bytes(svg_string=written(design, "svg").decode(), width=width, dpi=96)
    return Image.open(io.BytesIO(bytes(png)))


@pytest.mark.parametrize("suffix", ["png", "JPG", "webp", "gif", "bmp", "tiff"])
def test_it_is_the_whole_tile(suffix):
    design = load(saved(quarters(), f"a.{suffix}"), **ALONE)
    assert spelt(design.image()) == "rg bw"
    assert Path(design.tiles["field"].bitmap.file).samefile(f"a.{suffix}")


@pytest.mark.parametrize(
    ("symmetry", "expected"),
    [("mirror", "rggr bwwb bwwb rggr"), ("pinwheel", "rgbr bwwg gwwb rbgr"),
     ("kaleidoscope", "rggr gwwg gwwg rggr")],
)  # fmt: skip
def test_it_is_the_quarter_of_a_symmetry(symmetry, expected):
    design = load(saved(quarters()), symmetry=symmetry, **ALONE)
    assert spelt(design.image(), 4) == expected
    assert spelt(svg_picture(design, 200), 4) == expected


def test_it_is_taken_as_it_displays():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6  # a quarter turn clockwise
    design = load(saved(quarters((200, 100)), "a.jpg", exif=exif), **ALONE)
    assert design.tiles["field"].shape.size == 100 + 200j
    assert spelt(design.image()) == "br wg"


@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_damaged_tag_beside_the_orientation_is_passed_over(orientation, recwarn):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    expected = spelt(ImageOps.exif_transpose(Image.open(saved(quarters(), "a.png", exif=exif))))
    exif[ExifTags.Base.Software] = "a long name, which is then cut short"
    name = saved(quarters(), "b.png", exif=exif.tobytes()[:-20])
    assert spelt(load(name, **ALONE).image()) == expected
    assert not recwarn


def test_the_ground_shows_through_it_and_layers_lie_over_it():
    picture = quarters().convert("RGBA")
    picture.paste((9, 9, 9, 0), (0, 0, 60, 60))
    Path("a.toml").write_text(
        f"[tiles.a]\npicture = '{saved(picture)}'\ncolors.ground = '#1428b4'\n"
        "layers = [{ path = 'M8 8H16V16H8Z', ink = '#c81e1e', symmetry = 'none' }]"
    )
    design = load("a.toml", **ALONE)
    assert spelt(design.image()) == spelt(svg_picture(design, 200)) == "bg br"
    assert design.compare().agrees


def test_it_is_never_squeezed(refused):
    name = saved(quarters((200, 100)))
    assert load(name, tile_size="60x31cm").tiles["field"].shape.size == 600 + 310j
    assert "600 mm × 300 mm would fit" in refused("render", name, "--tile-size", "60x32cm")
    assert "needs a square" in refused("render", name, "--symmetry", "pinwheel")


@pytest.mark.parametrize("margin", [(0, 0, 0, 0), (90, 90, 90, 255)])
@pytest.mark.parametrize(("rotation", "expected"), [(30, "rg bw"), (0, "br wg")])
def test_a_hexagon_may_have_a_margin_and_lie_on_its_side(margin, rotation, expected):
    mask = Image.new("L", (300, 300))
    ImageDraw.Draw(mask).regular_polygon((150, 150, 120), 6, rotation, fill=255)
    picture = Image.new("RGBA", mask.size, margin)
    picture.paste(quarters(mask.size), mask=mask)
    design = load(saved(picture), shape="hexagon", **ALONE)
    for drawn in (design.image(), svg_picture(design, 200)):
        assert spelt(drawn) == expected
        assert drawn.getpixel((2, 2))[3] == 0


@pytest.mark.parametrize("angle", [0, 30])
def test_fine_stripes_shrink_to_an_even_grey(angle):
    stripes = Image.fromarray(np.tile(np.uint8([0, 255]), (1000, 500)))
    design = load(saved(stripes), room="50cm x 50cm", angle=angle, grout="0", wall_gap="0")
    pixels = np.asarray(design.image(cell=7).convert("L"))[4:-4, 4:-4]
    assert np.percentile(abs(pixels - 127.5), 95) < 4


@pytest.mark.parametrize("options", [{"bond": "herringbone"}, {"angle": 20, "grout": "0"}])
def test_the_svg_is_the_same_floor(options):
    design = load(saved(quarters((200, 100))), room="60cm x 40cm", **options)
    ours = design.image(width=600).convert("RGB")
    theirs = svg_picture(design, 600).convert("RGB")
    assert abs(np.asarray(ours, int) - np.asarray(theirs)).mean() < 5
    assert design.compare(cell=8).agrees


@pytest.mark.parametrize("suffix", ["jpg", "png", "webp"])
def test_it_is_embedded_once_and_without_its_metadata(suffix):
    exif = Image.Exif()
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSMapDatum: "Secret Street"}
    name = saved(quarters(), f"a.{suffix}", exif=exif, comment="Secret Street")
    assert b"Secret" in Path(name).read_bytes()
    tiles = [Tile(picture=name, name=each) for each in "ab"]
    design = Design(Layout(tiles, grid=(3, 3), lay="checker"))
    [address] = re.findall(rb'base64,([^"]+)', written(design, "svg"))
    assert written(design, "pdf").count(b"/Subtype /Image") == 1
    outputs = [written(design, each) for each in ("png", "jpg", "webp", "pdf")]
    assert not any(b"Secret" in each for each in [base64.b64decode(address), *outputs])


def test_it_has_a_page_at_true_size():
    pdf = pypdfium2.PdfDocument(written(load(saved(quarters()), tile_size="100mm"), "pdf"))
    page = pdf[len(pdf) - 1].render(scale=25.4 / 72 * 4).to_pil().convert("RGB")
    ys, xs = np.nonzero(np.ptp(np.asarray(page), axis=2) > 100)
    tile = page.crop((xs.min(), ys.min(), xs.max() + 1, ys.max() + 1))
    assert spelt(tile) == "rg bw"
    assert tile.size == pytest.approx([400, 400], abs=2)  # four pixels to a millimetre


@pytest.mark.parametrize(
    ("symmetry", "turns"), [(None, [0]), ("mirror", [0, 180]), ("pinwheel", [0, 90, 180, 270])]
)
def test_its_offcuts_turn_only_by_its_symmetry(symmetry, turns):
    design = load(saved(quarters()), symmetry=symmetry)
    assert turns_that_match(design.tiles["field"], design.style) == turns
    assert not is_plain(design.tiles["field"], design.style)


def test_its_text_is_inked_where_it_is_dark():
    picture = Image.new("L", (64, 64), 255)
    picture.paste(0, (0, 0, 32, 64))
    assert set(load(saved(picture), **ALONE).lines()) == {"█" * 8 + " " * 8}


def test_a_changed_cell_is_found(bdpq, refused):
    name = saved(quarters())
    design = load(name, **ALONE)
    picture = design.image()
    picture.paste(BLUE, (70, 38, 90, 58))
    [difference] = design.compare(picture).differences
    assert (difference.line, difference.column) == (2, 3)
    assert bdpq("compare", name, saved(load(name).image(), "floor.jpg", quality=90)).exit_code == 0
    Path("floor.txt").write_text(f"{load(name)}\n", "utf-8")
    assert bdpq("compare", name, "floor.txt").exit_code == 0
    Path("tile.txt").write_text("b\n")
    assert "comes first" in refused("compare", name, "tile.txt")


def test_the_self_check_sees_a_bitmap_that_is_drawn_wrongly(monkeypatch):
    draw = LaidBitmap.draw
    monkeypatch.setattr(LaidBitmap, "draw", lambda *arguments: draw(*arguments).rotate(180))
    assert not load(saved(quarters()), **ALONE).compare().agrees


def test_a_picture_that_is_saved_again_is_read_again():
    assert spelt(load(saved(quarters()), **ALONE).image()) == "rg bw"
    assert spelt(load(saved(quarters().rotate(180)), **ALONE).image()) == "wb gr"


@pytest.mark.parametrize("symmetry", [None, "none", "mirror"])
def test_a_saved_design_names_it_from_its_own_folder(symmetry):
    Path("hall/photos").mkdir(parents=True)
    design = load(saved(quarters((200, 100)), "hall/photos/a.png"), symmetry=symmetry)
    design.save("hall/a.toml")
    again = load("hall/a.toml")
    assert again.image() == design.image()
    assert 'picture = "photos/a.png"' in again.dumps()
    assert 'picture = "hall/photos/a.png"' in again.dumps(".")
    Path("other").mkdir()
    with pytest.raises(DesignError, match="only pictures inside its own folder"):
        design.save("other/a.toml")
    assert not list(Path("other").iterdir())


@pytest.mark.parametrize(
    "command", ["stencil -o a", "render --colorway delft", "render --lay match"]
)
def test_work_that_needs_inks_points_to_trace(refused, command):
    assert "bdpq trace" in refused(*command.split(), saved(quarters()))


def test_a_bad_picture_gets_one_line(refused):
    whole = Path(saved(quarters(), "a.jpg")).read_bytes()
    assert "is also an input" in refused("render", "a.jpg", "-o", "a.jpg")
    assert "b.jpg: cannot be read" in refused("render", "b.jpg")
    for data, cause in [(whole[:-200], "damaged"), (whole[:9], "damaged"), (b"", "not a picture")]:
        Path("b.jpg").write_bytes(data)
        assert cause in refused("render", "b.jpg")
