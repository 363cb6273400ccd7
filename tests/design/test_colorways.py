from itertools import combinations

import pytest
from PIL import Image, ImageCms
from samples import GALLERY, design, same

from renderer import load, loads
from renderer.art.colors import PALETTES, parse_color
from renderer.art.shades import names_of

TO_LAB = ImageCms.buildTransform(
    ImageCms.createProfile("sRGB"), ImageCms.createProfile("LAB"), "RGB", "LAB"
)


def distance(first, second):
    """By LittleCMS, whose white and rounding differ a little from ours."""
    labs = (
        TO_LAB.apply(Image.new("RGB", (1, 1), color)).getpixel((0, 0)) for color in (first, second)
    )
    (light, a, b), (other_light, other_a, other_b) = labs
    return (((light - other_light) / 2.55) ** 2 + (a - other_a) ** 2 + (b - other_b) ** 2) ** 0.5


def uses(laid):
    style, colors = laid.style, [laid.style.rgb("grout")]
    for tile in laid.tiles.values():
        colors.append(style.ground_rgb(tile))
        for index, layer in enumerate(tile.stack):
            colors += [style.ink_rgb(tile, char, index) for char in layer.characters]
    return colors


def assert_stays_apart(laid):
    for palette in PALETTES:
        moved = laid.replace(colorway=palette)
        pairs = set(zip(uses(laid), uses(moved), strict=True))
        assert len(pairs) == len(dict(pairs)), "one colour stays one"
        for (first, new), (second, other) in combinations(pairs, 2):
            assert distance(new, other) >= 0.8 * min(distance(first, second), 18) - 1, palette
        assert str(moved.floor) == str(laid.floor)


@pytest.mark.parametrize("path", sorted(GALLERY.iterdir()), ids=lambda path: path.stem)
def test_colours_that_differ_stay_clearly_different(path):
    assert_stays_apart(load(path))


@pytest.mark.parametrize(
    "colors", [["azure", "snow", "silver"], [f"hsl({h},70%,50%)" for h in range(0, 360, 30)]]
)
def test_a_palette_with_too_few_colours_gets_shades(colors):
    assert_stays_apart(
        design(
            "".join(
                f"tiles.t{n} = {{ pattern = ' ', colors.ground = '{c}' }}\n"
                for n, c in enumerate(colors)
            )
        )
    )


def test_own_colours_take_the_roles_that_they_resemble(bdpq, folder):
    text = "tiles.a.pattern = 'b'\ncolors = { ground = '#fff4dc', inks.b = '#b5482b' }"
    moved, sage = design(text, colorway="sage"), PALETTES["sage"]
    assert list(moved.style.swatches(moved.plan.tiles)) == list(
        map(parse_color, (sage.ground, sage.letter, sage.grout))
    )
    assert same(loads(moved.dumps()).image(), moved.image())
    (folder / "d.toml").write_text(text)
    bdpq("render", "d.toml", "--colorway", "sage", "-o", "a.png")
    with Image.open("a.png") as picture:
        assert same(picture.convert("RGB"), moved.image())


@pytest.mark.parametrize(
    "name", ["navy", "teal", "red", "pink", "purple", "green", "gold", "black", "grey", "ivory"]
)
def test_colours_have_their_usual_names(name):
    assert name in names_of(parse_color(name))


@pytest.mark.parametrize("path", sorted(GALLERY.glob("*.toml")), ids=lambda path: path.stem)
def test_a_colourway_adds_no_key_to_warn_of(path):
    laid = load(path)
    assert [each for name in PALETTES for each in laid.replace(colorway=name).warnings] == []


def lightness(color):
    return TO_LAB.apply(Image.new("RGB", (1, 1), color)).getpixel((0, 0))[0] / 2.55


@pytest.mark.parametrize("palette", PALETTES)
@pytest.mark.parametrize("ground", ["letter", "#a03020"])
def test_cream_on_red_stays_light_on_dark(palette, ground):
    text = f"tiles.a.pattern = '◢'\ncolors = {{ ground = '{ground}', ink = '#f3e9d2' }}"
    _, dark, light = uses(design(text, colorway=palette))
    assert lightness(light) - lightness(dark) > 30


@pytest.mark.parametrize("path", sorted(GALLERY.iterdir()), ids=lambda path: path.stem)
def test_what_was_light_against_dark_stays_so(path):
    laid = load(path)
    before = list(map(lightness, uses(laid)[1:]))
    for palette in PALETTES.keys() - {"midnight"} if laid.style.palette != "midnight" else ():
        after = map(lightness, uses(laid.replace(colorway=palette))[1:])
        for (dark, new_dark), (light, new_light) in combinations(
            sorted({*zip(before, after, strict=True)}), 2
        ):
            assert light - dark < 32 or new_light - new_dark > 18, palette


def test_a_dark_palette_gives_a_pale_design_a_dark_ground():
    _, ground, ink = uses(design("tiles.a.pattern = '◢'", colorway="midnight"))
    assert (ground, ink) == tuple(map(parse_color, ("#16233d", "#ece6d4")))
