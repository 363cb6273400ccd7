"""Oblongs, hexagons and every bond, in SVG and PDF. What is expected comes from geometry alone."""

import re
from contextlib import closing
from fractions import Fraction
from io import BytesIO
from itertools import cycle

import numpy as np
import pypdfium2
import pytest
import resvg_py
import shapely
from PIL import Image
from reportlab.pdfgen.canvas import Canvas

from renderer import Layer, Style, Tile, loads
from renderer.art.shapes import TileShape
from renderer.floor.plan import one_tile
from renderer.output.pdf.floors import Floors
from renderer.output.vector.svg import write_svg

BLACK_ON_WHITE = {"ground": "white", "ink": "black"}
HEXAGON = TileShape.hexagon(Fraction(200))


def svg_text(plan, style):
    write_svg(plan, style, "Floor", file := BytesIO())
    return file.getvalue().decode()


def through_svg(plan, style, width):
    height = round(width * plan.size[1] / plan.size[0])
    size = f'width="{width}" height="{height}" preserveAspectRatio="xMinYMin slice"'
    svg = re.sub(r'width="\S+" height="\S+"', size, svg_text(plan, style), count=1)
    png = resvg_py.svg_to_bytes(svg_string=svg, background="#ff0000")
    return np.asarray(Image.open(BytesIO(bytes(png))).convert("RGB")).astype(int)


def through_pdf(plan, style, width):
    zoom = float(width / plan.size[0])
    height = round(plan.size[1] * zoom)
    canvas = Canvas(file := BytesIO(), (width, height))
    canvas.setFillColorRGB(1, 0, 0)
    canvas.rect(0, 0, width, height, stroke=0, fill=1)
    canvas.transform(zoom, 0, 0, -zoom, 0, height)
    Floors(canvas, style).draw(plan, (0, 0, *plan.size))
    canvas.save()
    with closing(pypdfium2.PdfDocument(file.getvalue())) as document:
        return np.asarray(document[0].render().to_pil().convert("RGB")).astype(int)


def pixels_in(region, picture, plan):
    """Return the colours of the pixels that lie clear inside a region of the floor."""
    pixel = float(plan.size[0]) / picture.shape[1]
    ys, xs = (np.indices(picture.shape[:2]) + 0.5) * pixel
    found = picture[shapely.contains_xy(region.buffer(-2 * pixel), xs, ys)]
    assert len(found) > 100
    return found


def region_of(pieces):
    polygons = []
    for piece in pieces:
        outer, *holes = ([(at.real, at.imag) for at in ring] for ring in piece.rings())
        polygons.append(shapely.Polygon(outer, holes).buffer(0.01))
    return shapely.union_all(polygons)


WRITERS = pytest.mark.parametrize("through", [through_svg, through_pdf])


@WRITERS
@pytest.mark.parametrize("rows", [["████"] * 4, ["bbbbbb"] * 7, ["█ █ ", " █ █"] * 2])
def test_a_hexagon_is_cut_off_at_its_edge_and_whole_within_it(through, rows):
    plan = one_tile(Tile(rows, shape=HEXAGON, **BLACK_ON_WHITE))
    picture = through(plan, Style(grout_mm=0), 600)
    corners = [(100, 0), (200, 57.7), (200, 173.2), (100, 230.9), (0, 173.2), (0, 57.7)]
    hexagon = shapely.Polygon(corners)
    outside = pixels_in(shapely.box(0, 0, 200, 230) - hexagon, picture, plan)
    assert (outside == (255, 0, 0)).all()
    red, green, _ = pixels_in(hexagon, picture, plan).T
    assert (red - green).max() < 70  # an edge's anti-aliasing, and no hole


@WRITERS
def test_an_oblong_has_each_quarter_where_it_was_typed(through):
    tile = Tile(
        symmetry="none",
        ground="white",
        layers=[Layer(["██  "], ink="black"), Layer(["", "  ██"], ink="#0000ff")],
        shape=TileShape.rectangle(210, 100),
    )
    plan = one_tile(tile)
    picture = through(plan, Style(grout_mm=0), 420)
    for box, color in [
        ((0, 0, 105, 50), (0, 0, 0)),
        ((105, 0, 210, 50), (255, 255, 255)),
        ((0, 50, 105, 100), (255, 255, 255)),
        ((105, 50, 210, 100), (0, 0, 255)),
    ]:
        assert (pixels_in(shapely.box(*box), picture, plan) == color).all()


SIZES = {
    "straight": ("300mm x 100mm", "300mm x 100mm"),
    "brick": ("300mm x 100mm", "300mm x 100mm"),
    "herringbone": ("400mm x 100mm", "400mm x 100mm"),
    "basket": ("300mm x 100mm", "300mm x 100mm"),
    "hopscotch": ("300mm", "100mm"),
    "versailles": ("100mm", "100mm x 200mm", "200mm", "200mm x 300mm"),
    "honeycomb": ("200mm", "200mm"),
}


def floor_with_no_grout(bond, angle, inks):
    """Lay solid tiles, each of one ink over a white ground that must never show."""
    shape = "hexagon" if bond == "honeycomb" else "rectangle"
    lines = [f'size = {{ tile = "{SIZES[bond][0]}", shape = "{shape}", grout = 0 }}']
    names = []
    for size, ink in zip(SIZES[bond], cycle(inks)):
        names.append(f"{ink}{len(names)}")
        colors = f'{{ ground = "white", ink = "{ink}" }}'
        lines += [f"[tiles.{names[-1]}]", f'size = "{size}"', f"colors = {colors}"]
        lines += [f'pattern = "{solid_quarter(size)}"']
    lines += ["[floor]", f"field = {names}", 'room = "1.2m x 1m"', f"angle = {angle}"]
    lines.append(f'bond = "{bond.replace("honeycomb", "straight")}"')
    if len(set(SIZES[bond])) == 1:
        lines.append('lay = "checker"')
    return loads("\n".join(lines))


def solid_quarter(size):
    lengths = [int(length) // 100 for length in re.findall(r"\d+", size)]
    return "\\n".join(["█" * lengths[0]] * lengths[-1])


@WRITERS
@pytest.mark.parametrize("angle", [0, 30])
@pytest.mark.parametrize("bond", SIZES)
def test_no_seam_or_speck_shows_between_tiles_of_one_colour(through, bond, angle):
    design = floor_with_no_grout(bond, angle, ["black", "yellow"])
    picture = through(design.plan, design.style, 487)
    black = [piece for piece in design.plan.pieces() if piece.tile.name.startswith("black")]
    # A seam lets through a quarter of what is under it. Near a corner, a quarter of that is left.
    assert pixels_in(region_of(black), picture, design.plan).max() <= 16


@pytest.mark.parametrize("bond", SIZES)
def test_each_kind_of_tile_is_defined_once(bond):
    design = floor_with_no_grout(bond, 30, ["black"])
    svg = svg_text(design.plan, design.style)
    assert svg.count('<g id="tile-') == len(SIZES[bond])
    assert svg.partition('<g id="tiles">')[2].count('href="#tile-') == len(
        list(design.plan.pieces())
    )


@WRITERS
def test_a_border_does_not_show_in_the_joints_that_run_up_to_it(through):
    design = loads("""
        size = { tile = "300mm x 100mm", grout = 0 }
        tiles.plank = { pattern = " ", colors.ground = "black" }
        tiles.band = { pattern = " ", colors.ground = "white", size = "200mm x 100mm" }
        [floor]
        field = "plank"
        bond = "herringbone"
        angle = 45
        room = "1.2m x 1m"
        border = { edge = "band" }
    """)
    picture = through(design.plan, design.style, 487)
    planks = [piece for piece in design.plan.pieces() if piece.tile.name == "plank"]
    assert pixels_in(region_of(planks), picture, design.plan).max() <= 24  # a bare seam is 64
