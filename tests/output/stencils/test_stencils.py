"""Stencils, read back with other people's parsers."""

import math
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from io import BytesIO, StringIO
from itertools import compress, pairwise
from pathlib import Path
from xml.etree import ElementTree

import ezdxf
import ezdxf.path
import numpy as np
import pypdfium2
import pytest
import shapely
import svgelements
from PIL import Image, ImageColor
from samples import ROOT
from shapely import Polygon, affinity

from renderer import Design, Floor, Layer, Style, Tile, load
from renderer.art.pose import POSES
from renderer.ledger import Ledger
from renderer.output.stencils.bridges import bridged
from renderer.output.stencils.symmetry import Symmetry

MARGIN = 20


def cuts_in(svg):
    """The steps of each part of the file's one path."""
    elements = svgelements.SVG.parse(BytesIO(svg), ppi=25.4).elements()
    [path] = (each for each in elements if isinstance(each, svgelements.Path))
    return [list(part) for part in path.as_subpaths()]


def rings_in(svg):
    """In millimetres: the holes, then the edge."""
    rings = []
    for steps in cuts_in(svg):
        assert isinstance(steps[-1], svgelements.Close)
        points = []
        for step in steps:
            is_curve = isinstance(step, svgelements.CubicBezier)
            points += list(step.npoint(np.linspace(0, 1, 33)[1:])) if is_curve else [step.end]
        rings.append(Polygon([tuple(point) for point in points]))
    return rings


def sheet_in(svg):
    *holes, edge = rings_in(svg)
    return Polygon(edge.exterior, [hole.exterior for hole in holes])


def is_mark(ring):
    """The arrow and the digits are in the top margin, and taller than a registration hole."""
    _, top, _, bottom = ring.bounds
    return bottom < MARGIN and bottom - top > 7


def unmarked(sheet):
    return Polygon(sheet.exterior, [ring for ring in sheet.interiors if not is_mark(ring)])


def holds_together(sheet, bridge=2):
    return sheet.is_valid and all(
        sheet.buffer(-bridge * share).geom_type == "Polygon" for share in (0.45, 0.48, 0.495)
    )


def cut(tile, bridge="2mm", **style):
    stencils = Design(Floor([[tile]]), Style(**style)).stencils(bridge=bridge)
    return [(sheet, unmarked(sheet_in(stencils.files[sheet.file]))) for sheet in stencils.sheets]


@pytest.mark.parametrize("path", sorted(ROOT.glob("gallery/*.t*")), ids=lambda path: path.stem)
def test_each_gallery_sheet_holds_together_and_paints_its_ink(path):
    design = load(path)
    stencils = design.stencils()
    for name in {sheet.tile for sheet in stencils.sheets}:
        tile = design.tiles[name]
        width, height = tile.shape.size.real, tile.shape.size.imag
        alone = design.replace(tile=name, grout="0").image(cell=600 // max(tile.grid))
        pixels = np.asarray(alone.convert("RGBA")).astype(int)[1::3, 1::3]
        picture, is_on_tile = pixels[..., :3], pixels[..., 3] == 255
        across = (3 * np.arange(picture.shape[1]) + 1.5) / alone.width
        down = (3 * np.arange(picture.shape[0]) + 1.5) / alone.height
        xs, ys = np.meshgrid(MARGIN + width * across, MARGIN + height * down)
        coats = np.zeros(xs.shape, int)
        for sheet in (each for each in stencils.sheets if each.tile == name):
            shape = sheet_in(stencils.files[sheet.file])
            assert shape.bounds == pytest.approx((0, 0, width + 40, height + 40), abs=0.01)
            assert holds_together(shape), sheet.file
            is_open = is_on_tile & ~shapely.intersects_xy(shape, xs, ys)
            is_inked = is_on_tile & (abs(picture - ImageColor.getrgb(sheet.color)).max(axis=2) <= 2)
            well_inside = is_on_tile & ~shapely.intersects_xy(shape.buffer(width / 300), xs, ys)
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


@pytest.mark.parametrize("side", [200, 250, 300, 600])
def test_a_thin_strip_is_widened_rather_than_an_opening_slit(side):
    """The frame is nearest across the top, but a strip at the side is nearly a tie already."""
    ink = shapely.box(-0.4, -0.2, 0.4, 0.4) - shapely.box(-0.1, -0.1, 0.1, 0.1)
    ink = affinity.scale(ink, side, side, origin=(0, 0)) - shapely.box(0, -0.75, side, 0.75)
    sheet = shapely.box(-side, -side, side, side) - ink
    tied, bridges = bridged(sheet, 2, [Symmetry()])
    assert bridges == 1
    assert holds_together(tied)
    assert tied.area - sheet.area == pytest.approx(0.5 * 0.3 * side, rel=0.15)


@pytest.mark.parametrize("inches", [8, 10, 12, 16, 24])
def test_a_flower_is_tied_between_its_petals_at_any_size(inches):
    radius = inches * 25.4 * 0.4
    gaps = [
        affinity.rotate(shapely.box(0, -0.6, 999, 0.6), 22.5 + 45 * n, (0, 0)) for n in range(8)
    ]
    centre = shapely.Point(0, 0)
    petals = centre.buffer(radius) - centre.buffer(radius / 4) - shapely.union_all(gaps)
    tied, bridges = bridged(
        shapely.box(-400, -400, 400, 400) - petals, 2, list(map(Symmetry, POSES))
    )
    assert bridges == 8
    assert holds_together(tied)
    assert len(tied.interiors) == 8  # no petal is in two


def test_a_field_of_rings_holds_together():
    [(sheet, shape)] = cut(Tile.mirrored(["○" * 6] * 6))
    assert holds_together(shape)
    assert sheet.covered < 0.1


def test_the_cutter_travels_no_further_than_it_would_going_nearest_first():
    rows = ["█ █ █ ", "      ", " █  █ ", "      ", "█ █  █", "      "]
    stencils = Design(Floor([[Tile.mirrored(rows)]]), Style()).stencils()
    svg = stencils.files[stencils.sheets[0].file]
    assert rings_in(svg)[-1].bounds == pytest.approx((0, 0, 240, 240), abs=0.01)
    stops = [(0, 0), *(tuple(steps[0].end) for steps in cuts_in(svg)[:-1])]
    left = [ring.centroid.coords[0] for ring in rings_in(svg)[:-1]]
    nearest_first = [(0, 0)]
    while left:
        nearest_first.append(min(left, key=lambda stop: math.dist(stop, nearest_first[-1])))
        left.remove(nearest_first[-1])
    ours, theirs = (sum(math.dist(*leg) for leg in pairwise(way)) for way in (stops, nearest_first))
    assert ours < theirs


@pytest.mark.parametrize("side", [50, 200, 1000])
def test_circles_stay_curves_in_every_format(side):
    design = Design(Floor([[Tile.whole(["●"])]]), Style(tile_mm=side))

    def file_of(format):
        stencils = design.stencils(format, paper="A0")
        return stencils.files[stencils.sheets[0].file]

    svg = file_of("svg")
    *rings, _ = rings_in(svg)
    is_circle = [not is_mark(ring) for ring in rings]
    circles = list(compress(cuts_in(svg), is_circle))
    assert len(circles) == 9
    for steps in circles:
        assert len(steps) <= 12
        assert {type(step) for step in steps[1:-1]} == {svgelements.CubicBezier}
    for ring in compress(rings, is_circle):
        radii = shapely.distance(ring.centroid, shapely.points(ring.exterior.coords))
        assert np.ptp(radii) < 0.01 + side / 10_000

    lines = ezdxf.read(StringIO(file_of("dxf").decode())).modelspace()
    for line in compress(lines, is_circle):
        sweeps = [4 * math.atan(bulge) for [bulge] in line.get_points("b")]
        assert len(sweeps) == 2
        assert abs(sum(sweeps)) == pytest.approx(2 * math.pi, abs=0.01)

    with pypdfium2.PdfDocument(file_of("pdf")) as pdf:
        paths = pdf[0].get_objects([pypdfium2.raw.FPDF_PAGEOBJ_PATH])
        assert max(pypdfium2.raw.FPDFPath_CountSegments(path) for path in paths) < 40


def test_two_runs_into_one_folder_both_stay_ours(tmp_path, monkeypatch):
    def stencils(name, ink):
        tile = Tile(name=name, layers=[Layer(["●"], ink=ink)])
        return Design(Floor([[tile]]), Style()).stencils()

    both_have_read = threading.Barrier(2)
    publish = Ledger.publish

    def publish_together(*arguments):
        with suppress(threading.BrokenBarrierError):
            both_have_read.wait(0.3)
        publish(*arguments)

    monkeypatch.setattr(Ledger, "publish", publish_together)
    with ThreadPoolExecutor() as pool:
        runs = [stencils("one", "red"), stencils("two", "red")]
        list(pool.map(lambda run: run.save(tmp_path), runs))
    for name in ("one", "two"):
        stencils(name, "blue").save(tmp_path)
    assert {path.stem for path in tmp_path.glob("*.svg")} == {"one-0000ff", "two-0000ff"}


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
        points = ezdxf.path.make_path(line).flattening(0.002)
        assert Polygon([(x, 240 - y) for x, y, _ in points]).hausdorff_distance(ring) < 0.01
    assert (drawing.header["$EXTMIN"], drawing.header["$EXTMAX"]) == ((0, 0, 0), (240, 240, 0))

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
