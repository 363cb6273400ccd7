"""Oblongs, hexagons and every bond, in SVG and PDF. What is expected comes from geometry alone."""

import re
from contextlib import closing
from fractions import Fraction
from io import BytesIO

import numpy as np
import pypdfium2
import pytest
import resvg_py
import shapely
from PIL import Image
from reportlab.pdfgen.canvas import Canvas

from renderer import Layer, Style, Tile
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
