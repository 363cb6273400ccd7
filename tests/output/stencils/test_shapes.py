"""Stencils of oblongs, hexagons and tiles that have a size of their own."""

import cmath
import math
from contextlib import closing
from io import BytesIO, StringIO
from itertools import permutations

import ezdxf
import ezdxf.bbox
import pypdfium2
import pytest
import shapely
from PIL import Image
from shapely import Polygon, affinity

from renderer import loads

from .test_stencils import holds_together, sheet_in, unmarked

OBLONG = 'size = { tile = "300mm x 100mm", grout = "4mm" }\n'
HEXAGON = 'size = { tile = "200mm", shape = "hexagon", grout = "4mm" }\n'
SOLID = 'tiles.a.pattern = """\n██████\n██████\n"""'


def only_sheet(source):
    """Return what is left of the sheet, about its centre."""
    stencils = loads(source).stencils()
    [report] = stencils.sheets
    sheet = unmarked(sheet_in(stencils.files[report.file]))
    _, _, width, height = sheet.bounds
    return report, affinity.translate(sheet, -width / 2, -height / 2)


def holes_and_openings(sheet):
    cuts = [Polygon(ring) for ring in sheet.interiors]
    holes = [cut for cut in cuts if cut.area == pytest.approx(math.pi * 2**2, abs=0.2)]
    openings = shapely.union_all([cut for cut in cuts if cut not in holes])
    return [complex(hole.centroid.x, hole.centroid.y) for hole in holes], openings


def pairs_apart(holes, step):
    return sum(abs(other - one - step) < 0.02 for one, other in permutations(holes, 2))


def test_an_oblong_is_true_to_size_and_its_holes_place_its_neighbours():
    _, sheet = only_sheet(OBLONG + SOLID)
    holes, opening = holes_and_openings(sheet)
    assert sheet.bounds == pytest.approx((-170, -70, 170, 70), abs=0.01)
    assert opening.bounds == pytest.approx((-150, -50, 150, 50), abs=0.02)
    assert [pairs_apart(holes, step) for step in (304, 104j)] == [2, 2]


def test_a_hexagon_is_true_to_size_and_its_holes_place_all_six_neighbours():
    _, sheet = only_sheet(HEXAGON + 'tiles.a.pattern = "█"')
    holes, opening = holes_and_openings(sheet)
    assert opening.bounds == pytest.approx((-100, -115.47, 100, 115.47), abs=0.02)
    assert opening.area == pytest.approx(200**2 * math.sqrt(3) / 2, rel=0.001)
    for angle in range(0, 360, 60):
        assert pairs_apart(holes, cmath.rect(204, math.radians(angle))) == 2
    assert holds_together(sheet)


def test_a_rosette_has_its_bridges_in_sixes():
    layers = '[[tiles.a.layers]]\nspin = 6\noutline = true\npattern = "\\n   ◢\\n   ◥\\n\\n"'
    report, sheet = only_sheet(HEXAGON + layers)
    _, openings = holes_and_openings(sheet)
    assert report.bridges >= 6
    assert holds_together(sheet)
    for image in (
        affinity.rotate(openings, 60, (0, 0)),
        affinity.scale(openings, -1, 1, 1, (0, 0)),
    ):
        assert (image ^ openings).buffer(-0.1).is_empty


def test_an_oblong_has_its_bridges_mirrored():
    report, sheet = only_sheet(OBLONG + 'tiles.a.pattern = "○○○"')
    _, openings = holes_and_openings(sheet)
    assert report.bridges >= 12
    assert holds_together(sheet)
    for across, down in ((-1, 1), (1, -1)):
        assert (affinity.scale(openings, across, down, 1, (0, 0)) ^ openings).buffer(-0.1).is_empty


def test_dxf_pdf_and_preview_have_the_oblong_sheet():
    design = loads('size.tile = "210mm x 70mm"\n' + SOLID)
    dxf, preview = design.stencils("dxf").files.values()
    extents = ezdxf.bbox.extents(ezdxf.read(StringIO(dxf.decode())).modelspace())
    assert (*extents.extmin.vec2, *extents.extmax.vec2) == pytest.approx((0, 0, 250, 110))
    assert Image.open(BytesIO(preview)).height < 300
    pdf, _ = design.stencils("pdf").files.values()
    with closing(pypdfium2.PdfDocument(pdf)) as document:
        assert len(document) == 1  # a square of 250 mm would take two


def test_each_tile_has_a_sheet_of_its_own_size():
    stencils = loads("""
        size = { tile = "300mm", grout = 0 }
        tiles.large.pattern = "◢"
        tiles.dot = { pattern = "◢", size = "100mm" }
        floor = { bond = "hopscotch", field = ["large", "dot"], room = "1m x 1m" }
    """).stencils()
    sizes = {each.tile: sheet_in(stencils.files[each.file]).bounds[2:] for each in stencils.sheets}
    assert sizes["large"] == pytest.approx((340, 340), abs=0.01)
    assert sizes["dot"] == pytest.approx((140, 140), abs=0.01)
