"""Stencils, read back with other people's parsers."""

import re
from io import BytesIO
from pathlib import Path
from xml.etree import ElementTree

import ezdxf
import numpy as np
import pypdfium2
import pytest
import shapely
import svgelements
from PIL import Image, ImageColor
from samples import ROOT
from shapely import Polygon, affinity

from renderer import Design, Floor, Layer, Style, Tile, load

MARGIN = 20


def rings_in(svg):
    """In millimetres: the holes, then the edge."""
    paths = svgelements.SVG.parse(BytesIO(svg), ppi=25.4).elements()
    rings = []
    for path in (each for each in paths if isinstance(each, svgelements.Path)):
        assert isinstance(path[-1], svgelements.Close)
        rings.append(Polygon([(step.end.x, step.end.y) for step in path]))
    return rings


def sheet_in(svg):
    *holes, edge = rings_in(svg)
    return Polygon(edge.exterior, [hole.exterior for hole in holes])


def holds_together(sheet, bridge=2):
    return sheet.is_valid and all(
        sheet.buffer(-bridge * share).geom_type == "Polygon" for share in (0.45, 0.48, 0.495)
    )


def cut(tile, bridge="2mm", **style):
    stencils = Design(Floor([[tile]]), Style(**style)).stencils(bridge=bridge)
    return [(sheet, sheet_in(stencils.files[sheet.file])) for sheet in stencils.sheets]


@pytest.mark.parametrize("path", sorted(ROOT.glob("gallery/*.t*")), ids=lambda path: path.stem)
def test_each_gallery_sheet_holds_together_and_paints_its_ink(path):
    design = load(path)
    stencils, side = design.stencils(), float(design.style.tile_mm)
    for name in {sheet.tile for sheet in stencils.sheets}:
        tile = design.replace(tile=name, grout="0")
        picture = np.asarray(tile.image(cell=600 // tile.floor.side)).astype(int)[1::3, 1::3]
        steps = (3 * np.arange(len(picture)) + 1.5) / (600 // tile.floor.side * tile.floor.side)
        xs, ys = np.meshgrid(*[MARGIN + side * steps] * 2)
        coats = np.zeros(xs.shape, int)
        for sheet in (each for each in stencils.sheets if each.tile == name):
            shape = sheet_in(stencils.files[sheet.file])
            assert shape.bounds == pytest.approx((0, 0, side + 40, side + 40), abs=0.01)
            assert holds_together(shape), sheet.file
            is_open = ~shapely.intersects_xy(shape, xs, ys)
            is_inked = abs(picture - ImageColor.getrgb(sheet.color)).max(axis=2) <= 2
            well_inside = ~shapely.intersects_xy(shape.buffer(side / 300), xs, ys)
            assert (well_inside & ~is_inked).mean() < 0.002, sheet.file
            assert (is_inked & ~is_open).sum() <= 0.15 * is_inked.sum() + 20, sheet.file
            coats += is_open
        assert (coats > 1).mean() < 0.001  # so the order of painting does not matter


@pytest.mark.parametrize("bridge", [1, 2, 5])
def test_a_ring_gets_the_fewest_bridges_that_keep_its_symmetry(bridge):
    ring = Tile.mirrored(["  ", " ◜"])
    [(sheet, shape)] = cut(ring, f"{bridge}mm")
    assert (sheet.bridges, len(shape.interiors) - 8) == (4, 4)
    assert holds_together(shape, bridge)
    for turned in (affinity.rotate(shape, 90), affinity.scale(shape, -1, 1)):
        assert (shape ^ turned).area < 0.001 * shape.area
    [(sheet, _)] = cut(Tile.whole(["b"]), f"{bridge}mm")
    assert sheet.bridges == 1


def test_the_squares_of_a_chequer_are_tied_at_their_corners():
    [(sheet, shape)] = cut(Tile.whole(["█ █ █", " █ █ "] * 2 + ["█ █ █"]))
    assert holds_together(shape)
    assert sheet.covered < 0.005
    assert sum(Polygon(ring).area for ring in shape.interiors) == pytest.approx(
        13 * 40**2 + 8 * np.pi * 2**2, rel=0.005
    )


def test_an_opening_is_where_the_ink_still_shows():
    layers = [Layer(["██", "██"], ink="red"), Layer(["█ ", "  "], ink="blue")]
    tile = Tile(symmetry="none", layers=[*layers, Layer(["  ", " █"], ink="ground")])
    areas = {
        sheet.color: sum(Polygon(ring).area for ring in shape.interiors) - 8 * np.pi * 2**2
        for sheet, shape in cut(tile)
    }
    assert areas == pytest.approx({"#ff0000": 20_000, "#0000ff": 10_000}, rel=0.002)


@pytest.mark.parametrize("grout", [0, 3, 40])
def test_registration_holes_are_shared_and_one_repeat_apart(grout):
    found = []
    for _, shape in cut(Tile.mirrored(["b/", "█ "]), grout_mm=grout):
        middle, holes = shape.bounds[2] / 2, map(Polygon, shape.interiors)
        places = ((hole.centroid.x - middle, hole.centroid.y - middle) for hole in holes)
        found.append({(round(x, 2), round(y, 2)) for x, y in places if max(abs(x), abs(y)) > 100})
    assert found == [found[0]] * 3
    for step_x, step_y in ((200 + grout, 0), (0, 200 + grout)):
        assert len(found[0] & {(x + step_x, y + step_y) for x, y in found[0]}) == 2


def test_the_three_formats_hold_the_same_cuts(bdpq):
    for kind in ("svg", "dxf", "pdf"):
        options = ["--symmetry", "none", "--ink", "red", "--format", kind]
        assert bdpq("stencil", "-o", "cut", *options, stdin="◤b\n").exit_code == 0
    svg = Path("cut/field-ff0000.svg").read_bytes()
    root = ElementTree.fromstring(svg)
    assert {each.tag.split("}")[1] for each in root} == {"title", "path"}
    assert (root.get("width"), root.get("viewBox")) == ("240mm", "0 0 240 240")

    drawing = ezdxf.readfile("cut/field-ff0000.dxf")
    assert (drawing.units, drawing.audit().has_errors) == (ezdxf.units.MM, False)
    for line, ring in zip(drawing.modelspace(), rings_in(svg), strict=True):
        assert (line.dxftype(), line.closed) == ("LWPOLYLINE", True)
        assert Polygon([(x, 240 - y) for x, y in line.vertices()]).hausdorff_distance(ring) < 0.01

    with pypdfium2.PdfDocument("cut/field-ff0000.pdf") as pdf:
        assert len(pdf) == 2
    bdpq("stencil", "-o", "cut", *options, "--paper", "A3", stdin="◤b\n")
    with pypdfium2.PdfDocument("cut/field-ff0000.pdf") as pdf:
        [page] = pdf
        grey = np.asarray(page.render(scale=8 * 25.4 / 72).to_pil().convert("L")) == 225
    openings = sum(ring.area for ring in rings_in(svg)[:-1])
    assert grey.sum() / 8**2 == pytest.approx(openings, rel=0.03)


def test_names_are_safe_and_other_files_are_left_alone(bdpq, refused):
    names = ['"../CON"', "con", "Con", '"星"']
    Path("a.toml").write_text(
        "".join(f"tiles.{n}.pattern = '●'\n" for n in names) + "floor.grid = '4x1'", "utf-8"
    )
    Path("cut").mkdir()
    Path("cut/notes.svg").write_text("mine")
    bdpq("stencil", "a.toml", "-o", "cut", "--ink", "red")
    bdpq("stencil", "a.toml", "-o", "cut", "--ink", "blue")
    made = {path.name for path in Path("cut").glob("*.svg")} - {"notes.svg"}
    assert len(made) == 4
    assert all(re.fullmatch("[a-z0-9_]+-0000ff.svg", name) for name in made)
    Path("cut/preview.png").write_text("mine")
    assert "not be replaced" in refused("stencil", "a.toml", "-o", "cut", "--ink", "green")
    assert {path.name for path in Path("cut").glob("*.svg")} == made | {"notes.svg"}
    assert Path("cut/notes.svg").read_text() == Path("cut/preview.png").read_text() == "mine"


def test_fine_openings_are_reported_and_a_blank_tile_is_refused(bdpq, refused):
    fine = bdpq("stencil", "-o", "cut", "--tile-size", "15mm", stdin="3\n\n │\n")
    assert "4 openings under 1 mm" in fine.stderr  # an eighth of a 2.5 mm cell
    assert bdpq("stencil", "-o", "cut", stdin="3\n\n │\n").stderr == ""
    assert "nothing to cut" in refused("stencil", "-o", "none", stdin="size 2\n")


def test_the_preview(check_image):
    preview = load(ROOT / "gallery/alhambra.toml").stencils().files["preview.png"]
    check_image(Image.open(BytesIO(preview)).convert("RGB"), "preview")
