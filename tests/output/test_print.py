"""PDFs are checked with pypdfium2, which shares no code with the writer."""

import math
import re
from contextlib import closing
from io import BytesIO

import pypdfium2
import pytest
from PIL import Image, ImageChops, ImageFilter
from samples import FIRST, GALLERY, design, pattern, tile_picture

from renderer import Cutout, Design, DesignError, Room, load

MM = 72 / 25.4
PER_MM = 10
SLATE = {"ground": "#406080", "ink": "#e0a040"}
LOPSIDED = {"text": "◢b \n█ /\n● ╭", "symmetry": "none", **SLATE}
POND = Cutout(diameter="15m", at=["10m", "10m"])


def pdf_of(design, **options):
    file = BytesIO()
    design.print(file, **options)
    return file.getvalue()


def read_pages(data, read, start=0, stop=None):
    with closing(pypdfium2.PdfDocument(data)) as document:
        return [read(document[index]) for index in range(start, stop or len(document))]


def text_of(page):
    return page.get_textpage().get_text_range()


def picture_of(page):
    return page.render(scale=PER_MM / MM).to_pil().convert("RGB")


def artwork_box(picture):
    """The marks and lettering are grey; only the artwork has colour."""
    red, _, blue = picture.split()
    return ImageChops.difference(red, blue).point(lambda level: 255 * (level > 30)).getbbox()


def assert_alike(found, expected):
    """Alike but for thin lines: anti-aliased edges and the alignment targets."""
    difference = ImageChops.difference(found, expected.resize(found.size)).convert("L")
    assert difference.reduce(4).filter(ImageFilter.MinFilter(5)).getextrema()[1] < 60
    assert sum(difference.histogram()[40:]) < 0.01 * found.width * found.height


def reassembled(data, start, overlap):
    sheets = read_pages(data, lambda page: (text_of(page), picture_of(page)), start)
    whole, size = Image.new("RGB", (6000, 6000)), (0, 0)
    for text, picture in sheets:
        row, column = re.search(r"Sheet ([A-Z])(\d+)", text).groups()
        art = picture.crop(artwork_box(picture))
        x = (int(column) - 1) * (art.width - overlap * PER_MM)
        y = (ord(row) - ord("A")) * (art.height - overlap * PER_MM)
        whole.paste(art, (x, y))
        size = (x + art.width, y + art.height)
    return whole.crop((0, 0, *size))


@pytest.mark.parametrize(("size", "mm"), [("150mm", 150), ("4in", 101.6), ("19cm", 190)])
def test_a_tile_measures_its_size_and_is_centred(size, mm):
    [picture] = read_pages(pdf_of(pattern(tile_size=size, **SLATE)), picture_of, 1)
    left, top, right, bottom = (edge / PER_MM for edge in artwork_box(picture))
    assert (right - left, bottom - top) == pytest.approx((mm, mm), abs=0.2001)
    assert (left + right, top + bottom) == pytest.approx((210, 297), abs=0.3)


def test_no_page_holds_a_bitmap_and_size_does_not_follow_the_tile():
    small, large = (pdf_of(pattern(tile_size=size), paper="4m x 4m") for size in ("5cm", "3m"))
    assert b"/Image" not in re.sub(rb"/ProcSet \[.*?\]", b"", large, flags=re.S)
    assert len(large) == pytest.approx(len(small), rel=0.02)


@pytest.mark.parametrize(("margin", "sheets"), [(None, 1), ("10mm", 2), ("5mm", 1)])
def test_the_default_tile_fits_the_default_paper(margin, sheets):
    pictures = read_pages(pdf_of(pattern(**SLATE), margin=margin), picture_of, 1)
    assert len(pictures) == sheets
    left, _, right, _ = artwork_box(pictures[0])
    assert sheets > 1 or (left, right) == pytest.approx((50, 2050), abs=1)


def test_a_plain_tile_gets_no_page():
    tiles = 'tiles.star.pattern = "b"\ntiles.bare.pattern = " "\ntiles.solid.pattern = "█"'
    [sheet] = read_pages(pdf_of(design(tiles, grid="3x1")), text_of, 1)
    assert sheet.startswith("star")


@pytest.mark.parametrize(("mm", "overlap", "sheets"), [(210, 10, 2), (250, 10, 2), (300, 20, 4)])
def test_split_sheets_reassemble_into_the_tile(mm, overlap, sheets):
    laid = pattern(**LOPSIDED, tile_size=f"{mm}mm")
    data = pdf_of(laid, overlap=f"{overlap}mm")
    assert len(read_pages(data, text_of)) == 1 + sheets
    whole = reassembled(data, 1, overlap)
    assert whole.size == pytest.approx((mm * PER_MM,) * 2, abs=4)
    assert_alike(whole, tile_picture(laid.floor.tiles[0], 200, **SLATE))


def test_a_poster_reassembles_into_the_room():
    laid = pattern(**LOPSIDED, room="1.5m x 1.1m", lay="turn", grout_color="#c04020")
    data = pdf_of(laid, poster=True, scale="1:4")
    assert "Assembly map" in read_pages(data, text_of)[1]
    whole = reassembled(data, 2, 10)
    assert whole.size == pytest.approx((3750, 2750), abs=5)
    assert_alike(whole, laid.image(cell=200))


def test_the_ticks_are_one_overlap_from_the_edge():
    """Two strips of 160 mm share 20, centred on A4: the first runs from 25 to 185 mm."""
    data = pdf_of(pattern(tile_size="300mm", **SLATE), overlap="20mm", margin="10mm")
    picture = read_pages(data, picture_of, 1)[0].convert("L")
    above, beside = picture.crop((0, 660, 2100, 661)), picture.crop((225, 600, 226, 2400))
    assert dark_runs(above) == pytest.approx([25, 165, 185], abs=0.15)
    assert dark_runs(beside) == pytest.approx([8.5, 148.5, 168.5], abs=0.15)


@pytest.mark.parametrize("paper", ["A4", "Letter"])
@pytest.mark.parametrize(
    ("options", "poster"),
    [({}, False), ({"tile_size": "39cm"}, False), ({"room": "53cm x 16cm"}, True)],
)
def test_nothing_is_where_printers_cannot_print(paper, options, poster):
    """That is 5 mm at the long edges, and half an inch at the short, whichever way a page lies."""
    data = pdf_of(pattern(**options), paper=paper, poster=poster)
    for picture in read_pages(data, lambda page: page.render(scale=4 / MM).to_pil()):
        left, top, right, bottom = ImageChops.invert(picture.convert("L")).getbbox()
        sides = min(left, picture.width - right) / 4
        ends = min(top, picture.height - bottom) / 4
        long, short = (sides, ends) if picture.width < picture.height else (ends, sides)
        assert long >= 4.5 and short >= 12.7


def test_a_tile_as_wide_as_the_paper_allows_has_its_side_marks_along_its_edge():
    [picture] = read_pages(pdf_of(pattern(" b\n  ", ground="white")), picture_of, 1)
    beside = picture.convert("L").crop((80, 400, 81, 2560))
    assert dark_runs(beside) == pytest.approx([8.5, 208.5], abs=0.15)


@pytest.mark.parametrize(
    ("options", "job", "message"),
    [
        ({"room": "50m x 50m"}, {}, "tiles to print"),
        ({"room": "20m x 15m"}, {"poster": True}, "pages is past"),
        ({"room": "1m x 1m"}, {"paper": "B4"}, "give a size"),
        (
            {"room": Room("20m x 20m", cutouts=[POND]), "tile_size": "1m"},
            {"templates": True, "paper": "12x12cm"},
            "template pages",
        ),
    ],
)
def test_a_job_is_refused_before_it_is_estimated(monkeypatch, options, job, message):
    monkeypatch.delattr(Design, "estimate")
    with pytest.raises(DesignError, match=message):
        pdf_of(pattern(**options), **job)


def test_a_hole_is_bare_paper():
    data = pdf_of(pattern(ring="3x3", grout_color="red", **SLATE), poster=True, scale="1:5")
    picture = read_pages(data, picture_of)[-1]
    assert picture.getpixel((1050, 1485)) == (255, 255, 255)
    assert picture.getpixel((1050 - 203, 1485)) == (255, 0, 0)


def test_the_overview_has_the_width_above_and_the_height_beside():
    def places(page):
        text = page.get_textpage()
        return [text.get_charbox(text.search(label).get_next()[0]) for label in ("2.4 m", "1.8 m")]

    width, height = read_pages(pdf_of(pattern(room="2.4m x 1.8m")), places, stop=1)[0]
    assert width[0] / MM == pytest.approx(57, abs=10)  # the cutaway has the right half
    assert height[0] / MM < 30
    assert width[1] > height[1]


def test_names_that_the_font_lacks_stay_apart():
    laid = design('tiles."花".pattern = "b"\ntiles."星".pattern = "/"', room="1m x 1m")
    overview = read_pages(pdf_of(laid), text_of)[0]
    assert "[U+82B1]" in overview and "[U+661F]" in overview


def dark_runs(line):
    runs = re.finditer(rb"[\0-\xc0]+", line.tobytes())
    return [(run.start() + run.end()) / 2 / PER_MM for run in runs]


def test_the_ruler_is_true():
    [picture] = read_pages(pdf_of(pattern(tile_size="100mm")), picture_of, 1)

    def ticks(y):
        return dark_runs(picture.convert("L").crop((0, y, 1125, y + 1)))

    assert ticks(2745) == pytest.approx(range(10, 111, 10), abs=0.15)
    assert ticks(2791) == pytest.approx([10 + 25.4 * inch for inch in range(5)], abs=0.15)


@pytest.mark.parametrize(
    ("paper", "mm"),
    [
        ("a4", (210, 297)),
        ("A0", (841, 1189)),
        ("a2", (420, 594)),
        ("A3", (297, 420)),
        ("a5", (148, 210)),
        ("LETTER", (215.9, 279.4)),
        ("legal", (215.9, 355.6)),
        ("Tabloid", (279.4, 431.8)),
        ("50cm x 70cm", (500, 700)),
        ("9 x 9 cm", (90, 90)),
    ],
)
def test_pages_have_exactly_the_papers_size(paper, mm):
    sizes = read_pages(pdf_of(pattern(tile_size="6cm"), paper=paper), lambda page: page.get_size())
    for size in sizes:
        assert sorted(side / MM for side in size) == pytest.approx(mm, abs=0.001)


def test_the_overview_of_a_room():
    overview = read_pages(pdf_of(load(GALLERY / "bathroom.toml"), per_box=12), text_of)[0]
    for words in ["Bathroom", "2.4 m", "Scale 1:40", "#f6f0e1", "177.5 mm × 182 mm", "40 0 44 4"]:
        assert words in overview


def test_a_long_order_runs_on_to_another_page():
    tiles = "".join(f'tiles.kind{n}.pattern = "b"\n' for n in range(40))
    laid = design(tiles, room="1m x 20cm", tile_size="2cm")
    overview = "".join(read_pages(pdf_of(laid, poster=True, scale="1:10"), text_of)[:-2])
    assert all(f"kind{n} " in overview for n in range(40))


def test_each_tile_is_embedded_once_and_the_file_is_reproducible():
    laid = pattern(room="1m x 1m", lay="turn", tile_size="5cm")
    data = pdf_of(laid, poster=True)
    assert data.count(b"/Subtype /Form") == 2  # the tile and the ruler
    assert b"/PrintScaling /None" in data
    assert b"Helvetica" not in data
    assert data == pdf_of(laid, poster=True)


@pytest.mark.parametrize("title", ["Café Ñandú", "Ωμέγα Плитка", "<b>R&D</b> (50%) \\n"])
def test_titles_print_as_typed(title):
    laid = design(f"title = '{title}'\ntiles.a.pattern = 'b'", tile_size="3cm")
    assert all(title in text for text in read_pages(pdf_of(laid), text_of))


def test_every_way_to_a_pdf_gives_the_same_file(bdpq, folder):
    (folder / "tile.txt").write_text(FIRST)
    bdpq("print", "tile.txt", "-o", "a.pdf")
    bdpq("render", "tile.txt", "-o", "b.PDF")
    load("tile.txt").save("c.pdf")
    files = {(folder / name).read_bytes() for name in ("a.pdf", "b.PDF", "c.pdf")}
    assert files == {bdpq("print", "tile.txt", "-o", "-").stdout_bytes}


def test_too_many_pages_are_refused_with_a_scale_that_fits(refused):
    line = refused(
        "print", "--poster", "--room", "20mx15m", "--margin=1cm", "-o", "a.pdf", stdin=FIRST
    )
    assert f"{math.ceil(19990 / 180) * math.ceil(14990 / 235):,} pages" in line
    assert "scale 1:3 takes 814" in line


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--paper A44", "did you mean 'A4'?"),
        ("--paper B4", "or give a size such as 50cmx70cm"),
        ("--paper 20x30", "has no unit"),
        ("--margin 9cm", "margin: 90 mm leaves less"),
        ("--overlap 15cm", "overlap: 150 mm is more than half"),
        ("--scale 1:10", "--scale: applies only to a poster; add --poster"),
        ("--poster --scale 1:0", "is not a scale"),
        ("-o a.png", "ends in .pdf"),
    ],
)
def test_bad_options(refused, folder, options, message):
    assert message in refused("print", "-o", "a.pdf", *options.split(), stdin=FIRST)
    assert not list(folder.iterdir())
