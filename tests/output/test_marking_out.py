"""What a tiler reads from the pages is marked out again here, and held against the pieces."""

import ctypes
import random
import re
from fractions import Fraction

import pypdfium2.raw as pdfium
import pytest
import shapely
from floor.test_plans import PLAIN, TILES, polygon, random_room
from samples import GALLERY, design, pattern
from shapely import LineString, Point, Polygon

from output.test_print import MM, pdf_of, read_pages, text_of
from renderer import Border, Cutout, Design, Door, Layout, Room, load

LETTER = TILES["letter"][0]
BONDS = ["straight", "brick", "diagonal"]
LENGTH = r"−?(?:[\d.]+ mm|(?:\d+ ft )?(?:\d+ )?[\d/]+ in|\d+ ft)"
ROUNDING = 0.8  # half of a sixteenth of an inch, in millimetres
SKEWED = "down-right 2m x 50mm, down-left 50mm x 1.6m, up-left 2m x 50mm, up-right 50mm x 1.6m"


def millimetres(words):
    feet, _, rest = words.lstrip("−").rpartition("ft")
    number = sum(Fraction(part) for part in rest.split()[:-1])
    size = number if words.endswith("mm") else 25.4 * (12 * int(feet or 0) + number)
    return float(-size if words.startswith("−") else size)


def pages_of(laid, heading):
    pages = read_pages(pdf_of(laid), text_of)
    return "\n".join(page for page in pages if page.startswith(f"{heading} ·"))


def xy(point):
    return point.real, point.imag


def taped_marks(page, corners):
    """Follow the table: go along a wall from a corner, then square out into the room."""
    room, marks = Polygon(map(xy, corners)), {}
    rows = re.findall(rf"([ABDE])[12] wall (\d+) ({LENGTH}) ({LENGTH}) from wall (\d+)", page)
    for line, wall, distance, along, neighbour in rows:
        start, end = corners[int(wall) - 1], corners[int(wall) % len(corners)]
        if int(neighbour) == int(wall) % len(corners) + 1:
            start, end = end, start
        heading = (end - start) / abs(end - start)
        assert 0 < millimetres(along) < abs(end - start)
        foot = start + millimetres(along) * heading
        [inward] = [w for w in (1j, -1j) if room.contains(Point(xy(foot + w * heading / 10)))]
        marks.setdefault(line, []).append((foot, foot + inward * heading * millimetres(distance)))
    return marks


def assert_true_lines(laid, floor, names, is_staggered=False):
    marks = taped_marks(pages_of(laid, "Setting out"), laid.plan.room.corners)
    assert "".join(marks) == names
    pieces = [polygon(each["outline"]) for each in laid.estimate().as_dict(pieces=True)["pieces"]]
    tiled = shapely.union_all(pieces)
    cores = shapely.union_all(shapely.buffer(pieces, -ROUNDING))
    crossed = []
    for (first_foot, first), (second_foot, second) in marks.values():
        line = LineString([xy(first), xy(second)])
        tapes = [LineString([xy(first_foot), xy(first)]), LineString([xy(second_foot), xy(second)])]
        assert all(floor.buffer(0.5).covers(each) for each in (line, *tapes))
        assert line.length > 100
        assert floor.exterior.distance(line.centroid) > 10, "a joint, and not the gap at a wall"
        assert (line & tiled.boundary.buffer(ROUNDING)).length > 0.3 * line.length
        crossed.append((line & cores).length > 0)
    # Across a brick bond, there is a joint only in every other course.
    assert sum(crossed) <= is_staggered


@pytest.mark.parametrize("seed", range(18))
def test_chalk_lines_are_on_joints_and_a_tape_reaches_their_marks(seed):
    room, floor = random_room(seed)
    bond = BONDS[seed % 3]
    assert_true_lines(Design(Layout(PLAIN, room=room, bond=bond)), floor, "AB", bond == "brick")


@pytest.mark.parametrize(
    ("walls", "tile", "names"),
    [
        ("1.1m x 1m", "60cm", "AB"),
        ("3m x 45cm", "60cm", "A"),
        ("45cm x 3m", "60cm", "A"),
        ("3m x 35cm", "20cm", "AB"),
        ("50cm x 50cm", "60cm", ""),
        ("8ft x 5ft", "12in", "AB"),
        (SKEWED, "20cm", "AB"),
        ("right 3m, down-left 3m x 2m", "30cm", "AB"),
        ("right 3m, down 3m, left 50cm, up 2.5m, left 2m, down 2.5m, left 50cm", "20cm", "AB"),
    ],
)
def test_small_and_crooked_rooms_have_what_lines_they_can(walls, tile, names):
    laid = pattern(" ", room=walls, tile_size=tile)
    assert_true_lines(laid, Polygon(map(xy, laid.plan.room.corners)), names)


@pytest.mark.parametrize("bond", ["brick", "diagonal"])
def test_a_field_inside_a_border_has_lines_of_its_own(bond):
    border = Border(TILES["stripe"][0], fill=PLAIN)
    laid = Design(Layout(PLAIN, room="3m x 2.4m", bond=bond, border=border))
    assert_true_lines(laid, shapely.box(0, 0, 3000, 2400), "ABDE", bond == "brick")


def test_no_tape_starts_in_a_doorway_or_goes_through_a_bath():
    bath = Cutout(size="70cm x 2m", at=["0", "0"])
    room = Room("3m x 2m", cutouts=[bath], doors=[Door(wall=2, at="10cm", width="80cm")])
    laid = Design(Layout(PLAIN, room=room))
    assert_true_lines(laid, shapely.box(700, 0, 3000, 2000), "AB")
    for foot, _ in taped_marks(pages_of(laid, "Setting out"), room.corners)["A"]:
        assert foot.real == 3000 and not 100 <= foot.imag <= 900


def test_between_two_runs_of_cupboards_the_tape_starts_at_one():
    cupboards = [Cutout(size="60cm x 3m", at=[left, "0"]) for left in ("0", "1.8m")]
    laid = Design(Layout(PLAIN, room=Room("2.4m x 3m", cutouts=cupboards), start=["1m", "1m"]))
    page = pages_of(laid, "Setting out")
    found = re.findall(rf"A[12] cutout (\d)'s (?:left|right) side ({LENGTH})", page)
    assert len(found) == 2
    for number, words in found:
        x = 600 + millimetres(words) if number == "1" else 1800 - millimetres(words)
        assert (x - 1000) % 203 in (0, 200)


@pytest.mark.parametrize("width", ["1.2m", "1.4m", "1.6m", "1.8m"])
def test_the_first_tile_is_shown_as_it_must_lie(width):
    """The tile's ink is in the top left half, and a turn takes that clockwise."""
    laid = pattern("◤", symmetry="none", lay="turn", room=f"{width} x 1.2m", ink="#0000ff")
    stated = re.search(r"turned (\d+)°", pages_of(laid, "Setting out"))
    turn = int(stated[1]) if stated else 0
    pages = read_pages(pdf_of(laid), lambda page: (text_of(page), page.render().to_pil()), 1, 3)
    pictures = [picture.convert("RGB") for text, picture in pages if text.startswith("Setting out")]
    points = [
        complex(index % picture.width, index // picture.width + number * picture.height)
        for number, picture in enumerate(pictures)
        for index, pixel in enumerate(picture.get_flattened_data())
        if pixel == (0, 0, 255)
    ]
    lowest = max(point.imag for point in points)
    in_key = [point for point in points if point.imag > lowest - 20 * MM]
    on_plan = [point for point in points if point.imag <= lowest - 20 * MM]
    for ink in (on_plan, in_key):
        middle = complex(*shapely.MultiPoint([xy(at) for at in ink]).envelope.centroid.coords[0])
        heavy = sum(ink) / len(ink) - middle
        assert heavy / abs(heavy) == pytest.approx((-1 - 1j) / 2**0.5 * 1j ** (turn // 90), abs=0.2)


def cards_of(laid):
    """Each cut's label and text."""
    parts = re.split(r"(C\d+)(?: × \d+|, continued)", pages_of(laid, "Cut list"))
    cards = {}
    for label, text in zip(parts[1::2], parts[2::2], strict=True):
        cards[label] = cards.get(label, "") + text
    return cards


def marked_out(card, side=200):
    """The points and circles of a card's table, from the tile's top left."""
    across, down = re.search(r"Mark from (\w+) from (\w+)", card).groups()
    points, circles = [], []
    row = rf"^[a-z]+ +(?:centre, ⌀ ({LENGTH}) )?({LENGTH}) ({LENGTH})\s*$"
    for diameter, x, y in re.findall(row, card, re.M):
        x = millimetres(x) if across == "left" else side - millimetres(x)
        y = millimetres(y) if down == "top" else side - millimetres(y)
        if diameter:
            circles.append((x, y, millimetres(diameter)))
        else:
            points.append((x, y))
    return points, circles


def fitted(*cutouts, tile=LETTER):
    """Tiles start at 6, 209 and 412 mm each way."""
    return Design(Layout(tile, room=Room("618mm x 618mm", cutouts=cutouts), start="top left"))


def pipe(x, y, diameter=20):
    return Cutout(diameter=f"{diameter}mm", at=[f"{x}mm", f"{y}mm"])


@pytest.mark.parametrize(
    ("pipes", "cards"),
    [
        ([pipe(250, 300)], [[(41, 91, 32)]]),
        ([pipe(250, 300), pipe(320, 310, 40)], [[(41, 91, 32), (111, 101, 52)]]),
        ([pipe(250, 300), pipe(275, 300)], [[(41, 91, 32), (66, 91, 32)]]),
        ([pipe(400, 300, 100)], [[(-12, 91, 112)], [(191, 91, 112)]]),
    ],
)
def test_round_holes_and_notches_have_a_centre_and_a_diameter(pipes, cards):
    tables = [marked_out(card) for card in cards_of(fitted(*pipes)).values()]
    assert sorted(sorted(circles) for _, circles in tables) == cards
    for points, [(x, _, _), *_] in tables:
        assert len(points) == (2 if x < 0 else 0), "an arc's ends, if its centre is off the tile"


@pytest.mark.parametrize(
    ("at", "size", "corners"),
    [
        (("250mm", "300mm"), "Hole 92 52", {(35, 85), (127, 85), (127, 137), (35, 137)}),
        (("250mm", "0"), "Notch 92 40", {(35, 0), (127, 0), (127, 40), (35, 40)}),
        (("0", "0"), "Notch 80 40", {(80, 0), (80, 40), (0, 40)}),
    ],
)
def test_square_holes_and_notches_have_a_size_and_a_place(at, size, corners):
    [card] = cards_of(fitted(Cutout(size="80mm x 40mm", at=at))).values()
    assert set(marked_out(card)[0]) == corners
    assert re.search(r"(Hole|Notch) \S+: (\d+) mm × (\d+) mm", card).groups() == (*size.split(),)


def plumbed(seed, tile):
    draw = random.Random(seed)
    walls = random_room(seed, cutouts=False)[0].walls
    pipes = [
        pipe(300 + 250 * step, draw.randrange(200, 900, 10), draw.choice([15, 22, 40, 110, 200]))
        for step in range(6)
    ]
    vent = Cutout(size="10cm x 6cm", at=[f"{draw.randint(10, 150)}cm", "1.05m"], name="vent")
    doors = [Door(wall=1, at="5cm", width="25cm")]
    room = Room(walls, cutouts=[*pipes, vent], doors=doors)
    return Design(Layout(tile, room=room, bond=BONDS[seed % 3]))


@pytest.mark.parametrize("seed", range(6))
def test_every_cut_can_be_marked_out_from_its_table(seed):
    """Each corner of a piece is the tile's own, or a listed point, or on a listed circle."""
    laid = plumbed(seed, PLAIN if seed % 2 else LETTER)
    cards = cards_of(laid)
    for cut in laid.estimate().cutting.distinct:
        card = cards[cut.label]
        corners = [point + 100 + 100j for ring in cut.rings for point in ring]
        if "Mark from" not in card:
            left, top, right, bottom = Polygon(map(xy, corners)).bounds
            sizes = [millimetres(words) for words in re.findall(LENGTH, card)]
            assert sorted(sizes) == pytest.approx(
                sorted([right - left, bottom - top] * 2), abs=0.26
            )
            continue
        points, circles = marked_out(card)
        points += [(0, 0), (200, 0), (200, 200), (0, 200)]
        for corner in corners:
            misses = [abs(corner - complex(*point)) for point in points]
            misses += [abs(abs(corner - complex(x, y)) - across / 2) for x, y, across in circles]
            assert min(misses) < 0.6, cut.label


def text_boxes(page):
    """Each run of text, and its upright box."""
    text = page.get_textpage()
    runs = {}
    for index in range(text.count_chars()):
        run = ctypes.cast(pdfium.FPDFText_GetTextObject(text, index), ctypes.c_void_p).value
        char = chr(pdfium.FPDFText_GetUnicode(text, index))
        if not char.isspace():
            runs.setdefault(run, []).append((char, text.get_charbox(index)))
    found = []
    for run in runs.values():
        chars, boxes = zip(*run, strict=True)
        lefts, bottoms, rights, tops = zip(*boxes, strict=True)
        box = shapely.box(min(lefts), min(bottoms), max(rights), max(tops))
        assert shapely.box(0, 0, *page.get_size()).contains(box)
        found.append(("".join(chars), box))
    return found


def assert_no_overlap(laid, **options):
    pages = read_pages(pdf_of(laid, **options), text_boxes)
    for number, runs in enumerate(pages, 1):
        words, boxes = zip(*runs, strict=True)
        pairs = shapely.STRtree(boxes).query(boxes, "intersects").T
        assert [(words[one], words[other]) for one, other in pairs if one < other] == [], number
    return pages


ROOMS = [path for path in sorted(GALLERY.glob("*.toml")) if "\nroom" in path.read_text("utf-8")]


@pytest.mark.parametrize("path", ROOMS, ids=lambda path: path.stem)
def test_no_labels_overlap_in_the_gallery(path):
    assert_no_overlap(load(path))


@pytest.mark.parametrize("seed", range(9))
def test_no_labels_overlap_and_every_cut_piece_has_one(seed):
    laid = plumbed(seed, PLAIN)
    pages = assert_no_overlap(laid, paper=["A4", "Letter", "A5", "A3"][seed % 4])
    plans = [page for page in pages if page[0][0].startswith("Settingout")]
    found = [words for page in plans for words, _ in page if re.fullmatch(r"C\d+", words)]
    for cut in laid.estimate().cutting.distinct:
        assert found.count(cut.label) >= cut.pieces


@pytest.mark.parametrize("options", [{}, {"paper": "9x9cm"}, {"poster": True, "scale": "1:20"}])
def test_no_labels_overlap_with_long_names_and_inches(options):
    name = "a name that runs on and on " * 4
    laid = design(
        f'title = "{name}"\ntiles."{name[:40]}".pattern = "b"',
        room="112ft 7 3/16in x 10ft 11 5/32in",
        tile_size="11 27/32in",
    )
    assert_no_overlap(laid, **options)


def test_crowded_walls_and_pipes_keep_their_measurements():
    steps = ", ".join(["down 5cm, left 5cm"] * 15)
    pipes = [pipe(240 + 25 * x, 240 + 25 * y, 8) for x in range(7) for y in range(7)]
    room = Room(f"right 2m, down 1m, left 5cm, {steps}, left 1.2m", cutouts=pipes)
    laid = Design(Layout(LETTER, room=room, start="top left"))
    assert_no_overlap(laid)
    page = " ".join(pages_of(laid, "Setting out").split())
    assert all(f"Wall {number}: " in page for number in range(1, 36))
    tables = [marked_out(card) for card in cards_of(laid).values() if "centre" in card]
    assert sum(len(circles) for _, circles in tables) == 49


def chalked(laid):
    """Return each line as it would be taped out, right across the room, and every piece."""
    marks = taped_marks(pages_of(laid, "Setting out"), laid.plan.room.corners)
    assert "".join(marks) == "AB"
    lines = []
    for (_, first), (_, second) in marks.values():
        reach = 5000 * (second - first) / abs(second - first)
        lines.append(LineString([xy(first - reach), xy(first + reach)]))
    pieces = [polygon(each["outline"]) for each in laid.estimate().as_dict(pieces=True)["pieces"]]
    return lines, pieces


@pytest.mark.parametrize(
    "options",
    [
        {"tile_size": "30x10cm", "bond": "herringbone"},
        {"tile_size": "25x11cm", "bond": "herringbone", "angle": 45},
        {"shape": "hexagon"},
        {"shape": "hexagon", "angle": 30},
    ],
)
def test_with_no_straight_joint_the_lines_meet_corners_all_the_way(options):
    lines, pieces = chalked(pattern(" ", room="3m x 2.4m", **options))
    corners = shapely.points([point for piece in pieces for point in piece.exterior.coords[1:]])
    for line in lines:
        met = [line.project(at) for at in corners if line.distance(at) < 0.7]
        assert len(met) >= 6
        assert max(met) - min(met) > 1800


@pytest.mark.parametrize("angle", [0, 30])
def test_a_basket_is_set_out_on_the_joints_between_its_blocks(angle):
    laid = pattern(" ", room="3m x 2.4m", tile_size="203x100mm", bond="basket", angle=angle)
    lines, pieces = chalked(laid)
    cores = shapely.union_all(shapely.buffer(pieces, -0.7))
    assert not any(line.intersects(cores) for line in lines)


@pytest.mark.parametrize(
    ("options", "size"),
    [({"shape": "hexagon"}, 200 + 230.94j), ({"tile_size": "40x20cm"}, 400 + 200j)],
)
def test_a_pipe_is_measured_from_the_box_round_any_shape(options, size):
    room = Room("1m x 1m", cutouts=[pipe(500, 500)])
    laid = pattern("b\nbb", symmetry="none", room=room, start=["440mm", "430mm"], **options)
    [pierced] = [each for each in laid.plan.pieces() if len(each.rings()) > 1]
    place = 500 + 500j - pierced.centre + size / 2
    [card] = [card for card in cards_of(laid).values() if "centre" in card]
    assert "from left from top" in card
    assert marked_out(card)[1] == [pytest.approx((place.real, place.imag, 32), abs=0.26)]
    assert_no_overlap(laid, templates=True)
