import pytest
from samples import FIRST, design, pattern, same

from renderer import DesignError, load
from renderer.art.colors import PALETTES, parse_color

TWO = 'symmetry = "none"\ntiles.a.pattern = "▲"\ntiles.b.pattern = "b"\n[size]\ngrout = 0\n'
BANDED = TWO.replace("[size]", 'tiles.c.pattern = "◤"\n[size]')


@pytest.mark.parametrize(
    ("floor", "text"),
    [
        ('grid = "3x2"', "▲b▲ ▲b▲"),
        ('grid = "3x2"\nlay = "checker"', "▲b▲ b▲b"),
        ('grid = "3x2"\nlay = "checker"\nfield = "a"', "▲▶▲ ▶▲▶"),
        ('grid = "4x2"\nlay = "turn"', "▲▶bb ◀▼qq"),
        ('grid = "6x2"\nlay = "random"\nseed = 1', "◀▲▲q▼▲ ▲▶qbbb"),  # a saved seed keeps its floor
        ('ring = "3x3"\nfield = ["b"]', "bbb b_b bbb"),
        ('ring = "2x3"\nfield = ["b"]', "bb bb bb"),
        ('map = "a b:2"\nroom = "612mm x 212mm"', "▲q▲"),
        ('map = "a b:2"\ngrid = "3x2"', "▲q▲ ▲q▲"),
        ('map = "a:1 b:180 .\\na:270 a b"', "▶q_ ◀▲b"),
    ],
)
def test_lays(floor, text):
    assert str(design(f"{TWO}[floor]\n{floor}")).replace(" ", "_").split() == text.split()


@pytest.mark.parametrize(
    ("extent", "text"),
    [
        ('grid = "4x3"', "◤▲▲◥ ◀bb▶ ◣▼▼◢"),
        ('ring = "4x3"', "◤▲▲◥ ◀__▶ ◣▼▼◢"),
        ('map = "b b:2"', "◤▲▲◥ ◀bq▶ ◣▼▼◢"),
        ('room = "612mm x 900mm"', "bbb ◤▲◥ ◀b▶ ◣▼◢ bbb"),
    ],
)
def test_a_border_turns_to_follow_each_side(extent, text):
    laid = design(f'{BANDED}[floor]\n{extent}\nborder = {{ edge = "a", corner = "c" }}')
    assert str(laid).replace(" ", "_").split() == text.split()


def test_the_ring_from_a_pipe(bdpq):
    result = bdpq("render", "--symmetry", "none", "--ring", "6x3", "--grout", "0", stdin="#\n")
    assert result.stdout == "######\n#    #\n######\n"


def test_values_as_shops_write_them():
    assert pattern(tile_size="15 x 15 cm", ink="light blue").style.tile_size[0] == 150


def test_seeds_differ():
    floors = {str(design(TWO, lay="random", grid="6x6", seed=seed)) for seed in (-1, 0, 1)}
    assert len(floors) == 3


def test_options_override_the_design():
    own = TWO + '[colors]\ninks.b = "red"\n[floor]\nroom = "1m x 1m"\nlay = "random"\nseed = 2'
    laid = design(own, grid="2x1", lay="straight", symmetry="mirror", ink="#000080")
    assert (str(laid), laid.layout.room) == ("▲▲bd\n▼▼pq", None)
    assert laid.style.ink_rgb(laid.floor.tiles[1], "b") == (0, 0, 128)


def test_colour_follows_the_typed_character():
    laid = design(
        """
        colors = { ground = "white", inks = { "bd" = "blue", "b" = "red" } }
        tiles.a.pattern = "b"
        tiles.b = { pattern = "b", colors = { ground = "solid", ink = "ground" } }
        size.grout = "0"
        floor.grid = "2x1"
        """
    )
    picture = laid.image()
    for x, y in [(0, 0), (32, 0), (0, 32), (32, 32)]:
        colours = sorted(picture.crop((x, y, x + 32, y + 32)).getcolors(), reverse=True)
        assert [colour for _, colour in colours[:2]] == [(255, 255, 255), (255, 0, 0)]
    colours = sorted(picture.crop((64, 0, 128, 64)).getcolors(), reverse=True)
    solid = parse_color(PALETTES["lisbon"].solid)
    assert [colour for _, colour in colours[:2]] == [solid, (255, 255, 255)]


@pytest.mark.parametrize("name", PALETTES)
def test_a_palette_gives_letters_lines_and_solids_their_own_inks(bdpq, name):
    colours = {colour for _, colour in pattern("b─\n█●", palette=name).image().getcolors(9999)}
    assert len(colours & set(map(parse_color, PALETTES[name]))) == 6
    assert name in bdpq("--help").stdout
    assert name in bdpq("render", "--help").stdout


def test_a_design_as_windows_saves_it(folder):
    text = f"title = 'Café'\n[tiles.field]\npattern = '''\n{FIRST}'''\n"
    (folder / "FLOOR.TOML").write_bytes(text.replace("\n", "\r\n").encode("utf-16"))
    assert load("FLOOR.TOML").title == "Café"
    assert same(load("FLOOR.TOML").image(), pattern().image())


def test_a_design_pasted_with_its_code_fence():
    assert design(f"```toml\n{TWO}```\n") == design(TWO)


@pytest.mark.parametrize(
    "typed",
    [
        "pattern = ''' \n ◣\n◥◤\n'''",
        "pattern = '''\n ◣\n◥◤'''",
        "  pattern = '''\n   ◣\n  ◥◤\n  '''",
        "  pattern = '''\n ◣\n◥◤\n  '''",
        "\tpattern = '''\t\n\t2\n\t ◣\n\t◥◤\n\t'''",
        'pattern = """\n     \\u25e3\n    ◥◤\n    """',
        '# pattern = """ \\\npattern = " ◣\\n◥◤"',
    ],
)
def test_a_pattern_as_people_lay_it_out(typed):
    assert str(design(f"[tiles.a]\n{typed}", symmetry="none", grid="1x1", grout="0")) == " ◣\n◥◤"


def test_a_key_of_inks_may_be_a_role():
    laid = design("colors.inks = { solid = 'red', '◢' = 'blue' }\ntiles.a.pattern = '█◢s'")
    inks = [laid.style.ink_rgb(laid.floor.tiles[0], char) for char in "█◢s"]
    assert inks == [(255, 0, 0), (0, 0, 255), (0xB5, 0x48, 0x2A)]
    assert laid.warnings == ()


@pytest.mark.parametrize(
    ("key", "warning"),
    [
        ("d", "no tile has a typed 'd'; it is the image of a typed 'b'"),
        ("xq", "no tile has a typed 'q'; it is the image of a typed 'b'"),
        ("solids", "no tile has a typed 'solids'"),
        ("line", "no tile has a typed 'line'"),
        ("bdpq", ""),
    ],
)
def test_an_ink_that_colours_nothing_gets_a_warning(bdpq, folder, key, warning):
    typed = "bx" if key != "solids" else "x"
    (folder / "d.toml").write_text(f"colors.inks.{key} = 'red'\ntiles.a.pattern = '{typed}'")
    result = bdpq("render", "d.toml")
    assert (result.exit_code, result.stderr.count("warning")) == (0, bool(warning))
    assert warning in result.stderr


TILE = '[tiles.field]\npattern = "b"\n'


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "the design has no tiles"),
        ("titel = 'x'", "unknown key 'titel'; did you mean 'title'?"),
        (TILE + "[colours]", "did you mean 'colors'?"),
        (TILE + "symetry = 'none'", "tiles.field: unknown key 'symetry'; did you mean 'symmetry'?"),
        (TILE + "symmetry = 'miror'", "tiles.field.symmetry: unknown symmetry 'miror'; did you"),
        (TILE + "palette = 'delft'", "move it above the first [table]"),
        (TILE + "ground = 'red'", "write colors.ground"),
        ("palette = 'delf'\n" + TILE, "palette: unknown palette 'delf'; did you mean 'delft'?"),
        ("title = 3\n" + TILE, "title: expected text in quotes, not a whole number"),
        ("[tiles.field]", "tiles.field: needs a pattern"),
        ("\n[tiles.a]\npattern = '''\nb\n\tb\n'''", "tiles.a, line 5, column 1: a tab"),
        ('[tiles.a]\npattern = """\n/\\\nb\n"""', "line 3: a backslash"),
        ('[tiles.a]\npattern = """\n\\/\n"""', "put the pattern between '''"),
        ('[tiles.a]\npattern = """\n\\\\\n//\n"""', "line 3: a backslash"),
        ('tiles.a = { "pattern" = """\n/\\\nb""" }', "line 2: a backslash"),
        ('[tiles]\na.draw = """\ncanvas 1 1 \\\n"""', "line 3: a backslash"),
        ("[tiles.a]\n  pattern = '''\n  b\n  b'''", "line 4: the rows' indent could be"),
        ("[tiles.a]\npattern = ''' # star\nb\n'''", "line 2: a comment after the quotes"),
        ("[tiles.a]\npattern = '''\n  b日\n  '''", "line 3, column 4: '日'"),
        pytest.param("\n" + "a." * 20_000 + "a = 1", "line 2: a key is too deeply", id="dots"),
        (TILE + "[colors]\ninks.ground = 'red'", "colors.inks: ground is not an ink"),
        ("title = “Hi”", "line 1, column 9: Invalid value; put text between straight quotes"),
        (TILE + "[size]\ntile = 0x" + "f" * 5000, "size.tile: the number is too large"),
        (TILE + "[size]\ntile = '200x400cm'", "outside the limit"),
        ("a = " + "[" * 5000, "too deeply nested"),
        (TILE + "[size]\ntile = 200", "size.tile: '200' has no unit"),
        (TILE + "[size]\ntile = '200m'", "size.tile: a tile of 200,000 mm is outside the limit"),
        (TILE + "[size]\nwall_gap = '5mm'", "size.wall_gap: applies only to a room"),
        (TILE + "[colors]\ninks = { b = 'goldenrd' }", "colors.inks.b: unknown colour"),
        (TILE + "[floor]\nfield = ['feld']", "floor.field: unknown tile 'feld'; did you mean"),
        (TILE + "[floor]\ngrid = '2x2'\nroom = '1mx1m'", "floor.room: does not go with grid"),
        (TILE + "[floor]\nseed = 3", "floor.seed: applies only where the lay is"),
        (TILE + "[floor]\nborder = { fill = 'field' }", "floor.border: needs the key 'edge'"),
        (TILE + "[floor]\nborder = { edge = 'field' }", "too small for its border"),
        (TILE + "[floor]\nmap = 'field:5'", "floor.map: row 1: 'field:5' has no such turn"),
        (TILE + '[floor]\nmap = "field\\nfield ."', "row 2: has 2 places but row 1 has 1"),
        (TILE + "[floor]\nmap = 'field'\nlay = 'turn'", "floor.lay: does not apply to a map"),
    ],
)
def test_errors_name_the_file_the_key_and_the_nearest_choice(text, message):
    with pytest.raises(DesignError) as error:
        design(text)
    assert str(error.value).startswith("design.toml")
    assert message in str(error.value)


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("render --grid 2x2 --ring 3x3", "--ring: does not go with --grid"),
        ("render --grid 0x2", "--grid: a floor needs at least 1x1"),
        ("render --grid 4", "--grid: '4' is not columns x rows"),
        ("render --room 2.4x1.8", "--room: '2.4' has no unit"),
        ("render --room 2400mx1800m", "outside the limit"),
        ("render --room 12mmx1m", "leave nothing"),
        ("render --grout -3mm", "--grout: '-3mm' is negative"),
        ("render --grout 30mm --tile-size 4cm", "more than half"),
        ("render --wall-gap 5mm", "--wall-gap: applies only to a room"),
        ("render --seed 3", "--seed: applies only"),
        ("render --ink rgb(300,0,0)", "from 0 to 255"),
        ("render --cell 20", "--cell: applies only to a picture"),
        ("render --cell 20 --dpi 300 -o a.png", "give one of them"),
        ("render --cell 0 -o a.png", "give 1 or more"),
        ("render --dpi nan -o a.png", "cannot be drawn"),
        ("render -o a.bmp", ".webp, .svg, .pdf, .txt or .toml"),
        ("render --colour red", "No such option"),
        ("estimate --json --csv", "--csv: does not go with --json"),
        ("estimate --waste 200", "from 0 to 100"),
        ("estimate --per-box 0", "1 or more"),
    ],
)
def test_bad_options(refused, command, message):
    assert message in refused(*command.split(), stdin=FIRST)
