import json
import random
from itertools import product

import pytest
from benchmarks.boards import make_board
from hypothesis import given, settings
from samples import DRAWN, GALLERY, design, quadrants, tile_picture

from renderer import Style, Tile, load, loads
from renderer.errors import NoLayoutError
from renderer.matching import solver
from renderer.matching.artwork import edges_of
from renderer.matching.puzzle import Puzzle
from renderer.puzzles import boards
from renderer.puzzles.edges import parse_puzzle

PIECES = "2 2\n0 1 2 0\n0 0 3 1\n2 4 0 0\n0 0 4 3\n"


def turned(edges, turns):
    return tuple(edges[side - turns] for side in range(4))


def fits(puzzle, grid, x, y):
    """Against the frame, and against the neighbours above and to the left."""
    top, right, bottom, left = grid[x, y]
    outer = [top] * (y == 0) + [left] * (x == 0)
    outer += [right] * (x == puzzle.columns - 1) + [bottom] * (y == puzzle.rows - 1)
    return (
        (puzzle.frame is None or set(outer) <= {puzzle.frame})
        and ((x, y - 1) not in grid or puzzle.mate_of(grid[x, y - 1][2]) == top)
        and ((x - 1, y) not in grid or puzzle.mate_of(grid[x - 1, y][1]) == left)
    )


def brute_force(puzzle, grid=None, stock=None):
    """Every arrangement of labels, with no index, pinning or look-ahead."""
    grid, stock = grid or {}, stock or list(puzzle.stock or [1] * len(puzzle.pieces))
    if len(grid) == len(puzzle.places):
        yield tuple(grid.values())
        return
    place = puzzle.places[len(grid)]
    ways = product(range(len(stock)), range(4 if puzzle.turns else 1))
    lying = {turned(puzzle.pieces[piece], turns): piece for piece, turns in ways if stock[piece]}
    for labels, piece in lying.items():
        if fits(puzzle, trial := grid | {place: labels}, *place):
            yield from brute_force(puzzle, trial, [n - (i == piece) for i, n in enumerate(stock)])


def is_solved(puzzle, **options):
    try:
        layout = solver.solve(puzzle, **options)
    except NoLayoutError:
        return False
    grid = {place: turned(puzzle.pieces[piece], turns) for place, (piece, turns) in layout.items()}
    assert all(fits(puzzle, grid, *place) for place in puzzle.places)
    used = [placed.piece for placed in layout.values()]
    assert all(used.count(n) <= (puzzle.stock[n] if puzzle.stock else 1) for n in set(used))
    assert puzzle.turns or not any(placed.turns for placed in layout.values())
    return True


def small_puzzle(seed):
    """Cut from a random board, then often spoilt by one changed label."""
    draw = random.Random(seed)
    columns, rows = draw.choice([(1, 1), (1, 3), (4, 1), (2, 2), (2, 2), (3, 2), (2, 3), (3, 3)])
    sign, frame, turns = draw.choice([1, -1]), draw.choice([None, 0]), draw.random() < 0.8
    frame = 0 if columns * rows > 6 else frame  # or brute force takes minutes
    least = 1 + columns * rows if frame is None else 2
    labels = range(draw.choice([0, 1]), draw.randint(least - 1, least + 1) + 1)
    grid = {}
    for y, x in product(range(rows), range(columns)):
        edges = [draw.choice(labels) for _ in range(4)]
        edges[0] = sign * grid[x, y - 1][2] if y else edges[0]
        edges[3] = sign * grid[x - 1, y][1] if x else edges[3]
        for side, is_outer in enumerate((y == 0, x == columns - 1, y == rows - 1, x == 0)):
            edges[side] = 0 if is_outer and frame == 0 else edges[side]
        grid[x, y] = edges
    pieces = draw.sample(list(grid.values()), len(grid))
    if draw.random() < 0.5:
        pieces[0] = draw.sample(pieces[0], 4) if seed % 2 else [draw.choice(labels), *pieces[0][1:]]
    pieces = [turned(piece, draw.randrange(4) * turns) for piece in pieces]
    return Puzzle(columns, rows, pieces, frame=frame, turns=turns, mate=lambda n: sign * n)


def test_verdicts_and_counts_equal_brute_force():
    verdicts = set()
    for seed in range(300):
        puzzle = small_puzzle(seed)
        arrangements = len(set(brute_force(puzzle)))
        assert (solver.count(puzzle), is_solved(puzzle)) == (arrangements, arrangements > 0), seed
        verdicts.add((puzzle.frame, arrangements > 0))
    assert len(verdicts) == 4


def test_verdicts_for_stocked_pieces_equal_brute_force():
    verdicts = set()
    for seed in range(300):
        draw = random.Random(seed)
        pieces = [tuple(draw.choices([0, 1, -1, 2], k=4)) for _ in range(3)]
        puzzle = Puzzle(
            *draw.choice([(2, 2), (3, 2), (3, 3)]),
            pieces,
            stock=draw.choices([0, 1, 2, 3, 9], k=3),
            frame=draw.choice([None, None, 0]),
            mate=lambda label: -label,
            is_hollow=draw.random() < 0.3,
        )
        verdicts.add(exists := any(brute_force(puzzle)))
        assert is_solved(puzzle, seed=seed) == exists, seed
    assert len(verdicts) == 2


def test_identical_pieces_are_interchangeable_and_board_turns_count():
    assert solver.count(Puzzle(3, 3, [(1, 1, 1, 1)] * 9)) == 1
    assert solver.count(Puzzle(1, 1, [(1, 2, 3, 4)])) == 4
    assert solver.count(Puzzle(2, 2, [(0, 1, 1, 0)] * 4, frame=0)) == 1


@pytest.mark.parametrize("framed", [True, False])
@pytest.mark.parametrize(("side", "colours"), [(6, 5), (8, 3), (20, 3), (50, 300)])
def test_large_boards(side, colours, framed):
    pieces = make_board(side, colours, framed, seed=0)
    assert is_solved(Puzzle(side, side, pieces, frame=0 if framed else None))


def test_a_long_strip_needs_no_recursion():
    assert is_solved(Puzzle(2000, 1, [("a", n + 1, "b", n) for n in range(2000)]))


def test_solved(bdpq):
    result = bdpq("puzzle", "edges", "--frame", "0", "--json", stdin=PIECES)
    assert json.loads(result.stdout) == {
        "status": "solved",
        "rows": [
            [{"piece": 1, "turns": 0}, {"piece": 2, "turns": 0}],
            [{"piece": 3, "turns": 0}, {"piece": 4, "turns": 1}],
        ],
    }
    assert "| 0 #1 1 | 1 #2 0 |" in bdpq("puzzle", "edges", "--frame", "0", stdin=PIECES).stdout
    assert bdpq("puzzle", "edges", "--frame", "0", "--count", stdin=PIECES).stdout == "4\n"


@pytest.mark.parametrize(
    ("text", "options", "reason"),
    [
        (PIECES, "--frame 0 --no-turns", "a complete search found none"),
        (PIECES, "--frame 1", "the frame has 8 edges, but the pieces have 2"),
        (PIECES.replace("4 3", "5 3"), "--frame 0", "labelled 4 has no partner"),
        ("X x x x", "--frame x", "differ only in letter case"),
        ("2 1\na b c d\ne f g h", "", "8 edges have no partner, but only 6"),
    ],
)
def test_impossible(bdpq, text, options, reason):
    result = bdpq("puzzle", "edges", "--json", *options.split(), stdin=text)
    assert (result.exit_code, json.loads(result.stdout)["status"]) == (1, "impossible")
    assert reason in result.stderr


@pytest.mark.parametrize("mode", [[], ["--count"]])
def test_giving_up_is_not_impossible(bdpq, mode):
    text = "\n".join(" ".join(map(str, piece)) for piece in make_board(16, 17, True, seed=0))
    result = bdpq("puzzle", "edges", "--frame=0", "--time-limit=0.05", "--json", *mode, stdin=text)
    assert (result.exit_code, json.loads(result.stdout)["status"]) == (3, "gave-up")


@pytest.mark.parametrize(
    "saved",
    [
        PIECES[4:],
        f"```csv\nsep=,\n{PIECES.replace(' ', ',')}```\n",
        PIECES.replace(" ", ", "),
        PIECES.replace(" ", ";").replace("2;2\n", "2;2;;\n"),
        PIECES.replace(" ", "\t") + "\n\n",
        PIECES.replace("2 2\n", "2x2\n#my four good pieces\nTop,Right,Bottom,Left\n"),
        PIECES.replace("0 1 2 0", '"00" +1 2.0 0'),
    ],
)
def test_piece_files_as_people_save_them(saved):
    assert parse_puzzle(saved) == parse_puzzle(PIECES)


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("", "", "there are no pieces"),
        ("2 2\n", "", "there are no pieces"),
        ("3 3" + PIECES[3:], "", "a 3x3 board takes 9 pieces, not 4"),
        (PIECES[12:], "", "3 pieces do not make a square"),
        (PIECES + "1 2 3", "", "line 6: has 3 labels"),
        ("1,,2,3,4", "", "line 1, column 3: a value is missing"),
        ("1,#REF!,2,3", "", "'#REF!' is a spreadsheet's error"),
        ("1,000 2 3", "", "could be one number or two"),
        (PIECES, "--size 4x1", "contradicts"),
        ("a b c d", "--match opposite", "line 1: 'a' has no opposite"),
        ("日 a b c", "-o a.png", "the label '日' cannot be drawn"),
        (PIECES, "--time-limit 0", "above 0"),
        (PIECES, "--count -o a.png", "does not go with --count"),
    ],
)
def test_bad_piece_files(refused, text, options, message):
    assert message in refused("puzzle", "edges", *options.split(), stdin=text)


def test_the_picture_of_a_board(check_image):
    puzzle = parse_puzzle(PIECES.replace("3", "red").replace("4", "sky"), frame="0")
    check_image(boards.edge_design(puzzle, solver.solve(puzzle)).image(cell=16), "edges")


@settings(max_examples=150)
@given(quadrants(DRAWN.translate(dict.fromkeys(map(ord, "╱╲╳░▒▓"))) + "b ", largest=1))
def test_an_edge_is_what_the_rasterizer_draws_there(rows):
    tile = Tile.whole(rows)
    picture = tile_picture(tile, 256, ink="white", ground="black").convert("L")
    edge = edges_of([Tile.whole([" "], name="bare"), tile], Style())["field"][0]
    described = [
        ink > 0 for start, stop, ink in edge.runs for _ in range(round(16 * (stop - start)))
    ]
    drawn = [picture.getpixel((16 * at + 8, 0)) > 127 for at in range(16)]
    tangent = rows[0] in "◴◷◜◝◖◗"  # a curve that only grazes the side
    assert described == drawn or (tangent and not any(described))


def assert_continues(laid):
    """In the picture itself, without grout, the pixels on both sides of each joint agree."""
    picture, size = laid.image(cell=16).convert("L"), 16 * laid.plan.finest.side
    for image in (picture, picture.rotate(90, expand=True)):
        for y in range(size, image.height, size):
            above, below = (image.crop((0, at, image.width, at + 1)).tobytes() for at in (y - 1, y))
            assert (
                sum(abs(a - b) > 60 for a, b in zip(above, below, strict=True)) <= image.width / 50
            )


@pytest.mark.parametrize("name", ["knot-garden", "archipelago"])
def test_matched_artwork_continues(name):
    assert_continues(load(GALLERY / f"{name}.toml", grout="0"))
    with pytest.raises(AssertionError):
        assert_continues(load(GALLERY / f"{name}.toml", grout="0", lay="random"))


def tiles_of(chars, **floor):
    tiles = "".join(f'tiles.t{n}.pattern = "{char}"\n' for n, char in enumerate(chars))
    return design(f'symmetry = "none"\n{tiles}', lay="match", grout="0", **floor)


@pytest.mark.parametrize("chars", ["┬", "╶", "┍┎╼", "▛▘▌▚", "┌╓╒╫─"])
def test_awkward_sets_fill_a_large_floor(chars):
    assert_continues(tiles_of(chars, grid="50x50"))


def test_matching_is_seeded_and_keeps_to_the_stock():
    garden = GALLERY / "knot-garden.toml"
    floors = [load(garden, seed=seed) for seed in (1, 1, 2)]
    assert floors[0].floor == floors[1].floor != floors[2].floor
    assert all(0 < laid.estimate().tiles["bed"].whole <= 4 for laid in floors)


@pytest.mark.parametrize("colours", [{"palette": "terracotta"}, {"ink": "red"}, {"ground": "red"}])
def test_colour_options_move_no_tile(colours):
    sea = GALLERY / "archipelago.toml"
    assert load(sea, **colours).estimate().tiles == load(sea).estimate().tiles
    assert str(load(sea, **colours)) == str(load(sea))


@pytest.mark.parametrize("bond", ["straight", "diagonal"])
@pytest.mark.parametrize(
    "room", ["1m x 0.8m", "right 1.6m, down 0.9m, left 0.6m, down 0.6m, left 1m"]
)
def test_a_centred_floor_that_is_written_as_a_map_keeps_its_tiles_in_place(room, bond):
    matched = load(GALLERY / "truchet.toml", room=room, bond=bond, start="centre", lay="match")
    recoloured = matched.replace(ink="red")
    written = loads(recoloured.dumps())
    assert written.layout.map
    places = [[piece[1:4] for piece in each.plan.pieces()] for each in (written, matched)]
    assert places[0] == places[1]


def test_a_matched_ring_continues_all_round():
    top, middle, bottom = str(tiles_of("┌─", ring="5x3")).split("\n")
    assert middle[1:4] == "   "
    for x in (0, 4):
        assert (top[x] in "┌┐│") == (middle[x] in "└┘│")
        assert (middle[x] in "┌┐│") == (bottom[x] in "└┘│")


def test_a_design_that_cannot_be_matched_is_a_negative_answer(bdpq, folder):
    (folder / "d.toml").write_text('floor.lay = "match"\ntiles.a = { pattern = "b", stock = 3 }')
    result = bdpq("render", "d.toml")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "a stock of 3 cannot fill 4 places" in result.stderr
