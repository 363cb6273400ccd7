"""Sheets in parts for a cutter's mat, the marks in their margins, and the paint that they take."""

import math
from contextlib import closing
from io import StringIO
from itertools import combinations
from pathlib import Path

import ezdxf
import ezdxf.bbox
import pypdfium2
import pytest
import shapely
from shapely import Point, Polygon, affinity

from renderer import loads
from renderer.output.stencils.marks import marked

from .test_shapes import holes_and_openings, only_sheet
from .test_stencils import holds_together, is_mark, sheet_in, unmarked

DIAMOND = 'size.tile = "12in"\ntiles.a.pattern = "◢"'  # which covers half of the tile
TURNS = {"a quarter clockwise": 90, "half round": 180, "a quarter anticlockwise": -90}


def moved(shape, words):
    """Do as the report says. With y running down, shapely's turns are clockwise."""
    for step in words.split(", then "):
        if step.startswith("turned"):
            shape = affinity.rotate(shape, TURNS[step.removeprefix("turned ")], (0, 0))
        elif step != "as cut":
            flips = {"flipped left to right": (-1, 1), "flipped top to bottom": (1, -1)}
            shape = affinity.scale(shape, *flips[step], origin=(0, 0))
    return shape


def laid(stencils, tile, grid):
    """Lay every part in each of its places, and return it by row and column."""
    films = {}
    for sheet in stencils.sheets:
        film = sheet_in(stencils.files[sheet.file])
        assert holds_together(film)
        film = unmarked(film)
        film = affinity.translate(film, -film.bounds[2] / 2, -film.bounds[3] / 2)
        for row, column, words in sheet.places:
            x = tile[0] * ((column - 0.5) / grid[0] - 0.5)
            y = tile[1] * ((row - 0.5) / grid[1] - 0.5)
            assert (row, column) not in films
            films[row, column] = affinity.translate(moved(film, words), x, y)
    return films


def shared(holes, others):
    return sum(any(abs(hole - other) < 0.02 for other in others) for hole in holes)


@pytest.mark.parametrize(
    ("size", "art", "tile", "grid", "cut"),
    [
        ('tile = "12in"', 'pattern = "█◣\\n █"', (304.8, 304.8), (2, 2), 1),
        ('tile = "600mm"', 'pattern = "●"\nsymmetry = "none"', (600, 600), (3, 3), 3),
        ('tile = "300mm"', 'pattern = "█◣\\n◣ "\nsymmetry = "none"', (300, 300), (2, 2), 3),
        ('tile = "600mm x 200mm"', 'pattern = "◢█◣"', (600, 200), (3, 1), 2),
        ('tile = "300mm", shape = "hexagon"', 'pattern = "█"', (300, 346.41), (2, 2), 1),
    ],
)
def test_parts_fit_register_and_paint_what_the_whole_sheet_does(size, art, tile, grid, cut):
    source = f'size = {{ {size}, grout = "4mm" }}\n[tiles.a]\n{art}'
    stencils = loads(source).stencils(mat="12inx12in")
    assert len(stencils.sheets) == cut
    report, whole = only_sheet(source)
    tile_holes, ink = holes_and_openings(whole)
    holes = {}
    openings = []
    for place, film in laid(stencils, tile, grid).items():
        left, top, right, bottom = film.bounds
        assert max(right - left, bottom - top) <= 11.5 * 25.4
        holes[place], opening = holes_and_openings(film)
        openings.append(opening)
    painted = shapely.union_all(openings)
    assert (painted ^ ink).buffer(-1.1).is_empty  # nothing wider than a bridge
    assert sum(shapely.area(openings)) == pytest.approx(ink.area, rel=0.005)
    assert sum(sheet.area for sheet in stencils.sheets) == pytest.approx(report.area, rel=0.001)
    for one, other in combinations(holes, 2):
        if math.dist(one, other) == 1:
            assert shared(holes[one], holes[other]) >= 2
    assert shared(tile_holes, [hole for own in holes.values() for hole in own]) >= 6


def test_a_motif_in_the_middle_keeps_the_blank_parts_that_place_it():
    source = 'size.tile = "600mm"\ntiles.a = { pattern = "   \\n █ \\n   ", symmetry = "none" }'
    sheets = loads(source).stencils(mat="12in").sheets
    assert [(round(sheet.area), len(sheet.places)) for sheet in sheets] == [
        (0, 4),
        (0, 4),
        (400, 1),
    ]


@pytest.mark.parametrize(
    ("tile", "mat", "is_whole"),
    [
        ("252mm", "12inx12in", True),  # 292 mm, of the 292.1 that it cuts
        ("253mm", "12inx12in", False),
        ("500mm x 100mm", "12 x 24 in", True),
        ("500mm x 100mm", "24inx12in", True),
    ],
)
def test_a_sheet_that_fits_either_way_round_stays_whole(tile, mat, is_whole):
    [sheet] = loads(f'size.tile = "{tile}"\ntiles.a.pattern = "█"').stencils(mat=mat).sheets
    assert (sheet.places == ()) == is_whole


def test_a_part_comes_in_dxf_and_pdf():
    dxf, _ = loads(DIAMOND).stencils("dxf", mat="12inx12in").files.values()
    extents = ezdxf.bbox.extents(ezdxf.read(StringIO(dxf.decode())).modelspace())
    assert tuple(extents.size.vec2) == pytest.approx((192.4, 192.4))
    pdf, _ = loads(DIAMOND).stencils("pdf", mat="12inx12in", paper="A3").files.values()
    with closing(pypdfium2.PdfDocument(pdf)) as document:
        [page] = document
        assert "no. 1" in page.get_textpage().get_text_range()


@pytest.mark.parametrize(("tile", "area", "unit"), [("12in", 72, "sq in"), ("20cm", 200, "cm²")])
def test_the_area_of_a_paint_is_in_the_units_of_the_design(tile, area, unit):
    [sheet] = loads(DIAMOND.replace("12in", tile)).stencils().sheets
    assert (sheet.area, sheet.area_unit) == (pytest.approx(area, rel=0.001), unit)


@pytest.mark.parametrize("tile", ["15mm", "200mm"])
def test_each_sheet_has_an_arrow_and_its_own_number_in_its_top_margin(tile):
    stencils = loads(f'size.tile = "{tile}"\ntiles.a.pattern = "b/\\n█ "').stencils()
    numbers = set()
    for sheet in stencils.sheets:
        film = sheet_in(stencils.files[sheet.file])
        assert film.is_valid
        marks = [Polygon(ring) for ring in film.interiors if is_mark(ring)]
        arrow, digit = sorted(marks, key=lambda mark: mark.bounds)
        tip = min(arrow.exterior.coords, key=lambda corner: corner[1])
        assert tip[0] == pytest.approx(arrow.centroid.x, abs=0.01)
        numbers.add(round(digit.area, 1))
    assert [sheet.number for sheet in stencils.sheets] == [1, 2, 3]
    assert len(numbers) == 3


@pytest.mark.parametrize("bridge", [0.25, 1, 2, 3])
def test_no_digit_leaves_an_island(bridge):
    film = marked(shapely.box(-100, -100, 100, 100) - Point(0, 0).buffer(50), 1234567890)
    assert len(film.interiors) == 1 + 1 + 10
    assert holds_together(film, bridge)


def test_running_again_replaces_sheets_and_parts(bdpq):
    Path("a.toml").write_text(DIAMOND, "utf-8")
    for options, names in (
        ([], {"a-ff0000"}),
        (["--mat", "7inx7in"], {"a-ff0000-1", "a-ff0000-2", "a-ff0000-3"}),
        (["--mat", "12inx12in"], {"a-ff0000-1"}),
        ([], {"a-ff0000"}),
    ):
        report = bdpq("stencil", "a.toml", "-o", "cut", "--ink", "red", *options).stdout
        assert {path.stem for path in Path("cut").glob("*.svg")} == names
        assert "#ff0000 covers 72.0 sq in of each a tile" in report


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--mat 12x12", "has no unit"),
        ("--mat 12mmx12mm", "check the number and its unit"),
        ("--mat 4inx4in --grout 50mm", "at least 114 mm"),  # 25, two margins of 38, and 12.7
        ("--mat 4inx4in --tile-size 1m", "use a larger mat"),
    ],
)
def test_a_mat_that_is_mistyped_or_too_small_is_refused(refused, options, message):
    said = refused("stencil", "-o", "cut", *options.split(), stdin="●\n")
    assert "--mat" in said
    assert message in said
