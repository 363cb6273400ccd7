"""An SVG is a tile: it looks as resvg draws it, or is refused by name."""

import re
from io import BytesIO
from pathlib import Path

import pytest
import resvg_py
from PIL import Image, ImageChops, ImageFilter

from renderer import Design, DesignError, Layout, Tile, load, loads

SIDE = 320
BLUE, RED, WHITE = (0, 0, 255), (255, 0, 0), (255, 255, 255)
DISC = '<circle cx="50" cy="50" r="30"/>'
PAGE = '<rect width="100" height="100" fill="teal" {}/>'
STAR = "M50 5 76 90 5 36H95L24 90Z"
ZIGZAG = '<path d="M15 80 35 20 55 70Q70 10 85 60" fill="none" stroke="navy" stroke-width="9" {}/>'
RINGS = "".join(
    f'<circle cx="50" cy="50" r="{48 - n}" fill="{("red", "blue", "gold")[n // 3 % 3]}"/>'
    for n in range(0, 45, 3)
)
SCALES = "".join(
    f'<circle cx="{10 + 2 * n}" cy="{30 + n % 5 * 9}" r="22" fill="{("red", "blue")[n % 2]}"/>'
    for n in range(40)
)
DRAWINGS = {
    "non-zero": f'<path d="{STAR}"/>',
    "even-odd": f'<path d="{STAR}" fill-rule="evenodd"/>',
    "open fill": '<polyline points="10,10 90,20 40,90 7" fill="#c33"/>',
    "terse path": '<path d="M20 50a15 15 0 1130 0zl10 40h30zM60 9Q90 9 90 40S60 60 60 40T70 20"/>',
    "flat arc": '<path d="M10 10A0 0 0 0 1 90 20A5 5 0 0 1 90 20L50 90z"/>',
    "shapes": '<rect x="5" y="5" width="50%" height="1cm" rx="12"/>'
    '<ellipse cx="60" cy="70" rx="35" ry="15" fill="rgb(10%, 50%, 90%)"/>',
    "one ink overlaps": DISC + '<rect x="40" y="40" width="70" height="30"/>' + DISC,
    "mitre": ZIGZAG.format('stroke-linecap="square"'),
    "round": ZIGZAG.format('stroke-linecap="round" stroke-linejoin="round"'),
    "bevel": ZIGZAG.format('stroke-linejoin="bevel" transform="skewX(15) scale(.8 1.1)"'),
    "dashes": ZIGZAG.format('stroke-dasharray="12 5 3" stroke-dashoffset="4"'),
    "dashes off the page": '<path d="M15 80 35 20H9000V70H9" fill="none" stroke="navy" '
    'stroke-width="9" stroke-dasharray="12 5 3"/>',
    "dots": ZIGZAG.format('stroke-dasharray="0 15" stroke-linecap="round"'),
    "paint order": f'<g stroke="red" stroke-width="14" paint-order="stroke">{DISC}</g>',
    "specificity": "<style>#a{fill:red} g .b{fill:blue} .b{fill:lime} .c{fill:gold!important}"
    '</style><g><rect id="a" class="b" width="30" height="90"/>'
    '<rect class="b" fill="pink" x="33" width="30" height="90"/>'
    '<rect class="c" style="fill:pink" x="66" width="30" height="90"/></g>',
    "current colour": f'<g color="teal" fill="currentColor">{DISC}</g>',
    "use": '<defs><path id="a" d="M0 0H30L0 20z"/></defs><use href="#a" x="9" y="9" fill="red"/>'
    '<use xlink:href="#a" x="40" transform="rotate(40 20 20)"/>',
    "symbol": f'<symbol id="a" viewBox="30 30 50 50">{DISC}</symbol>'
    '<use href="#a" x="10" y="20" width="80" height="40"/>',
    "hidden": f'<g display="none"><text>a</text></g><g visibility="hidden">{PAGE.format("")}'
    f'<g visibility="visible">{DISC}</g></g>',
    "clip": f'<clipPath id="a"><path d="{STAR}" clip-rule="evenodd"/><circle r="30"/></clipPath>'
    + PAGE.format('clip-path="url(#a)" transform="translate(5 4)"'),
    "clipped clip": f'<clipPath id="b">{DISC}</clipPath><path id="s" d="{STAR}" fill="none"/>'
    '<clipPath id="a" clip-path="url(#b)"><use href="#s"/></clipPath>'
    + PAGE.format('style="clip-path:url(#a)"'),
    "clip by bounds": '<clipPath id="a" clipPathUnits="objectBoundingBox">'
    '<circle cx=".5" cy=".5" r=".5"/></clipPath>'
    '<rect x="10" y="30" width="80" height="40" clip-path="url(#a)"/>',
    "mask": f'<mask id="a"><path d="{STAR}" fill="white"/><circle cx="50" cy="50" r="9"/></mask>'
    + PAGE.format('mask="url(#a)"'),
    "alpha mask": f'<mask id="a" style="mask-type:alpha" maskUnits="userSpaceOnUse" x="0" y="0" '
    f'width="60" height="100">{DISC}</mask>' + PAGE.format('mask="url(#a)"'),
    "tints": f'<g fill-opacity=".4">{DISC}<path d="{STAR}"/></g>',
    "faded group": f'<g opacity=".6" stroke="red" stroke-width="8">{DISC}'
    f'<path d="{STAR}" fill="blue" fill-opacity=".5" stroke="none"/></g>',
    "swatch": '<linearGradient id="a"><stop style="stop-color:peru"/></linearGradient>'
    f'<linearGradient id="b" href="#a"/><g fill="url(#b)">{DISC}</g>',
    "switch": f'<switch><foreignObject requiredExtensions="a"/>{DISC}{PAGE.format("")}</switch>',
    "rings": RINGS,
    "forty turns of two inks": SCALES,
}
REFUSALS = {
    "a gradient": '<linearGradient id="a"><stop/><stop stop-color="red"/></linearGradient>'
    f'<g fill="url(#a)">{DISC}</g>',
    "a pattern fill": f'<pattern id="a"/><g fill="url(#a)">{DISC}</g>',
    "text at <text> 'name'": '<text id="name"><tspan>Lisboa</tspan></text>',
    "an embedded bitmap": '<image href="photo.png"/>',
    "a filter": f'<g filter="url(#a)">{DISC}</g>',
    "a marker": '<marker id="a"/>' + ZIGZAG.format('marker-end="url(#a)"'),
    "another file": '<use href="other.svg#a"/>',
    "inside itself": '<g id="a"><use href="#a"/></g>',
    "path data": '<path d="M0 0C1 2 3"/>',
    "nothing drawn": "",
    "not a well-formed SVG": "<g>",
    "segments": ZIGZAG.format('stroke-dasharray=".00001"'),
}


def svg(body, box="0 0 100 100"):
    spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    return f'<svg {spaces} viewBox="{box}">{body}</svg>'


def saved(body, box="0 0 100 100", name="a.svg"):
    Path(name).write_text(svg(body, box))
    return name


def picture_of(design):
    return design.replace(grid="1x1", grout="0", ground="white").image(width=SIDE).convert("RGB")


def colors_at(design, *shares):
    picture = picture_of(design)
    return [picture.getpixel((int(x * picture.width), int(y * picture.height))) for x, y in shares]


@pytest.mark.parametrize("name", DRAWINGS)
def test_it_looks_as_resvg_draws_it(folder, name):
    data = resvg_py.svg_to_bytes(svg(DRAWINGS[name]), width=SIDE, background="white", dpi=96)
    expected = Image.open(BytesIO(bytes(data))).convert("RGB")
    difference = ImageChops.difference(picture_of(load(saved(DRAWINGS[name]))), expected)
    # Edges are smoothed differently, but no patch of three pixels by three may differ.
    patches = difference.filter(ImageFilter.MinFilter(3))
    assert max(high for _, high in patches.getextrema()) <= 8


@pytest.mark.parametrize("cause", REFUSALS)
def test_what_cannot_be_drawn_is_named(refused, cause):
    message = refused("render", saved(REFUSALS[cause]))
    assert message.startswith("bdpq: a.svg")
    assert cause in message


def test_entities_are_expanded_but_never_fetched(folder):
    Path("ink.txt").write_text("<g/>")
    start = '<!DOCTYPE svg [<!ENTITY ink "red"><!ENTITY far SYSTEM "ink.txt">]>'
    Path("a.svg").write_text(start + svg(f'<g fill="&ink;">{DISC}</g>'))
    assert colors_at(load("a.svg"), (0.5, 0.5)) == [RED]
    Path("a.svg").write_text(start + svg(f"{DISC}&far;"))
    with pytest.raises(DesignError, match="entity"):
        load("a.svg")


def test_a_mistaken_colour_is_skipped(folder):
    design = load(saved(f'<g fill="red"><g fill="null">{DISC}</g></g>'))
    assert colors_at(design, (0.5, 0.5)) == [RED]


def test_shapes_of_one_ink_are_one_layer_of_curves(folder):
    (layer,) = load(saved(DRAWINGS["one ink overlaps"])).tiles["field"].layers
    assert "C" in layer.path
    assert len(re.findall("[LC]", layer.path)) < 20


def test_a_written_design_needs_the_drawing_no_more(bdpq):
    before = picture_of(load(saved(DRAWINGS["faded group"], "0 0 100 60")))
    assert bdpq("render", "a.svg", "-o", "a.toml").exit_code == 0
    Path("a.svg").unlink()
    assert picture_of(load("a.toml")) == before


@pytest.mark.parametrize(
    "command", ["render", "estimate", "compare", "print -o a.pdf", "stencil -o a", "sheet -o a.png"]
)
def test_it_is_a_source_in_every_command(bdpq, command):
    assert bdpq(*command.split(), saved(DISC, name="A.SVG")).exit_code == 0


def test_it_is_the_quarter_when_a_symmetry_is_named(folder):
    saved('<rect width="20" height="300" fill="blue"/>')
    places = (0.05, 0.5), (0.15, 0.5), (0.95, 0.5)
    for whole in (load("a.svg"), Design(Layout(Tile(picture="a.svg")))):
        assert colors_at(whole, *places) == [BLUE, BLUE, WHITE]
    for quarter in (
        load("a.svg", symmetry="mirror"),
        load("a.svg").replace(symmetry="mirror"),
        Design(Layout(Tile(picture=Path("a.svg"), symmetry="mirror"))),
    ):
        assert colors_at(quarter, *places) == [BLUE, WHITE, BLUE]


def test_layers_lie_over_it_and_keep_their_mirror(folder):
    saved('<rect width="100" height="50" fill="blue"/>')
    layer = 'layers = [{ ink = "red", path = "M0 0H4V4H0Z" }]'
    Path("a.toml").write_text(f'[tiles.a]\npicture = "a.svg"\n{layer}')
    places = (0.1, 0.1), (0.9, 0.9), (0.5, 0.2), (0.5, 0.8)
    assert colors_at(load("a.toml"), *places) == [RED, RED, BLUE, WHITE]


def test_it_is_never_squeezed(folder):
    saved(DISC, "0 0 200 100")
    assert load("a.svg").tiles["field"].shape.size == 200 + 100j
    assert load("a.svg", tile_size="60x31cm").tiles["field"].shape.size == 600 + 310j
    for size in ("200mm", "60x32cm"):
        with pytest.raises(DesignError, match="squeezed"):
            load("a.svg", tile_size=size)
    with pytest.raises(DesignError, match="the other way round"):
        load("a.svg", tile_size="4x8in")


@pytest.mark.parametrize(
    ("points", "box"),
    [
        ("0,-100 87,-50 87,50 0,100 -87,50 -87,-50", "-87 -100 174 200"),
        ("-100,0 -50,87 50,87 100,0 50,-87 -50,-87", "-100 -87 200 174"),
        ("-100,0 -50,87 50,87 100,0 50,-87 -50,-87", "-120 -120 240 240"),
    ],
)
def test_a_hexagon_fills_its_tile(folder, points, box):
    design = load(saved(f'<polygon points="{points}" fill="blue"/>', box), shape="hexagon")
    assert colors_at(design, (0.5, 0.03), (0.03, 0.3), (0.97, 0.7)) == [BLUE] * 3


def test_a_picture_is_inside_its_designs_folder(refused):
    Path("designs").mkdir()
    Path("designs/link.svg").symlink_to(Path(saved(DISC)).resolve())
    for name in ("../a.svg", "link.svg", Path("a.svg").resolve()):
        Path("designs/a.toml").write_text(f"tiles.a.picture = '{name}'")
        assert "not inside the design's folder" in refused("render", "designs/a.toml")
    with pytest.raises(DesignError, match="no folder"):
        loads("tiles.a.picture = 'a.svg'")


def test_a_picture_is_not_written_over(refused):
    Path("a.toml").write_text(f"tiles.a.picture = '{saved(DISC)}'")
    assert "is also an input" in refused("render", "a.toml", "-o", "a.svg")


def test_another_kind_of_drawing_is_refused(refused):
    Image.new("RGB", (8, 8)).save("a.pdf")
    Path("a.toml").write_text("tiles.a.picture = 'a.pdf'")
    assert "a.pdf: is a picture (PDF)" in refused("render", "a.toml")


@pytest.mark.filterwarnings("error")
def test_a_vanishing_number_is_zero(folder):
    path = "M50 5 76 90 {} 80 35 20 55 70Q70 10 85 6036H95L24 90Z"
    body = f'<mask id="a"><path d="{path}" fill="white"/></mask>' + PAGE.format('mask="url(#a)"')
    tiny, zero = (picture_of(load(saved(body.format(number)))) for number in ("1e-300", "0"))
    assert tiny.tobytes() == zero.tobytes()
