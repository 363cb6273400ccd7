"""Properties of seeded random rooms, checked from the estimate's JSON with shapely."""

import cmath
import random
from collections import defaultdict
from itertools import combinations, pairwise

import pytest
import shapely
from shapely import Point, Polygon

from renderer import Border, Cutout, Design, Door, Layout, Room, Style, Tile

SIDE, JOINT, GAP = 200, 3, 6
PLAIN = Tile.whole([" "], name="plain")
TILES = {
    "plain": (PLAIN, [0, 1, 2, 3]),
    "star": (Tile.mirrored(["◢"], name="star"), [0, 1, 2, 3]),
    "stripe": (Tile.whole(["─"], name="stripe"), [0, 2]),
    "letter": (Tile.whole(["R"], name="letter"), [0]),
}


def random_room(seed, slants=True, cutouts=True):
    """An L, T, U or bay, with its floor worked out apart from the product."""
    draw = random.Random(seed)
    width, height = draw.randint(2200, 3600), draw.randint(1900, 3000)
    a, b, c = draw.randint(300, 700), draw.randint(300, 700), draw.randint(300, 700)
    bottoms = [
        [(width, height - b), (width - a, height - b), (width - a, height), (0, height)],
        [
            (width, height - b),
            (width - a, height - b),
            (width - a, height),
            (c, height),
            (c, height - a),
            (0, height - a),
        ],
        [
            (width, height),
            (width - 2 * a, height),
            (width - 2 * a, height - b),
            (700, height - b),
            (700, height),
            (0, height),
        ],
        [(width, height - b), (width - a, height), (c, height), (0, height - c)],
    ]
    corners = [(0, 0), (width, 0), *draw.choice(bottoms[: 3 + slants])]
    corners = corners[:: draw.choice([1, -1])]
    walls = []
    for (x0, y0), (x1, y1) in zip(corners, corners[1:] + corners[:1], strict=True):
        steps = [
            ("down" if y1 > y0 else "up", abs(y1 - y0)),
            ("right" if x1 > x0 else "left", abs(x1 - x0)),
        ]
        steps = [step for step in steps if step[1]]
        walls.append(
            "-".join(way for way, _ in steps) + " " + " x ".join(f"{mm}mm" for _, mm in steps[::-1])
        )
    floor, fittings = Polygon(corners), []
    if cutouts and draw.random() < 0.6:
        x, y, across = draw.randint(100, 900), draw.randint(100, 500), draw.randint(20, 300)
        fittings.append(Cutout(size=f"{across}mm x 400mm", at=[f"{x}mm", f"{y}mm"]))
        fittings.append(Cutout(diameter="110mm", at=[f"{x + 900}mm", f"{y}mm"]))
        floor -= shapely.box(x, y, x + across, y + 400) | Point(x + 900, y).buffer(55, quad_segs=64)
    return Room(", ".join(walls), cutouts=fittings), floor


def pieces_of(layout, **options):
    return Design(layout).estimate(waste=0, **options).as_dict(pieces=True)


def polygon(rings):
    return Polygon(rings[0], rings[1:])


def random_plan(seed):
    draw = random.Random(-seed)
    has_border = seed % 3 == 0
    room, floor = random_room(seed, slants=not has_border)
    tile = TILES[draw.choice(list(TILES))][0]
    border = Border(TILES["stripe"][0], fill=PLAIN) if has_border else None
    bond, start = (
        draw.choice(["straight", "brick", "diagonal"]),
        draw.choice(["auto", "top left", ["7cm", "1mm"]]),
    )
    return pieces_of(Layout(tile, room=room, bond=bond, start=start, border=border)), floor


@pytest.mark.parametrize("seed", range(45))
def test_pieces_fill_the_room_without_touching(seed):
    found, floor = random_plan(seed)
    pieces = [polygon(piece["outline"]) for piece in found["pieces"]]
    assert found["area_m2"] * 1e6 == pytest.approx(floor.area, abs=20)
    assert all(piece.is_valid and floor.contains(piece) for piece in pieces)
    assert min(floor.boundary.distance(piece) for piece in pieces) > GAP - 2.05
    near = shapely.STRtree(pieces).query(pieces, "dwithin", JOINT - 0.01)
    assert (near[0] == near[1]).all()
    assert not any(piece.buffer(-1.49).is_empty for piece in pieces), "no crumbs"
    # What is not tile is a joint, a gap or a crumb: nowhere as much as those three together.
    bare = floor - shapely.union_all(pieces)
    assert bare.buffer(-(GAP + JOINT + 3) / 2**0.5).is_empty


@pytest.mark.parametrize("seed", range(45))
def test_pieces_fit_on_their_tiles_and_keep_their_artwork(seed):
    found, _ = random_plan(seed)
    bought = defaultdict(list)
    for piece in found["pieces"]:
        bought[piece["from"]].append(piece)
        here, there = (
            [complex(*point) for point in piece[key][0]] for key in ("outline", "on_tile")
        )
        far = max(range(len(here)), key=lambda at: abs(here[at] - here[0]))
        turn = (here[far] - here[0]) / (there[far] - there[0])
        assert [here[0] + (point - there[0]) * turn for point in there] == pytest.approx(
            here, abs=0.01
        )
        assert cmath.phase(turn**8) == pytest.approx(0, abs=1e-3), "turned, and never flipped"
        assert shapely.box(-1e-3, -1e-3, SIDE + 1e-3, SIDE + 1e-3).contains(
            polygon(piece["on_tile"])
        )
        assert (piece["label"] is None) == (polygon(piece["outline"]).area > SIDE**2 - 0.01)
    for pieces in bought.values():
        assert len({piece["tile"] for piece in pieces}) == 1
        for first, second in combinations(pieces, 2):
            assert polygon(first["on_tile"]).distance(polygon(second["on_tile"])) > 1.999
    assert len(bought) == sum(order["used"] for order in found["tiles"].values())


@pytest.mark.parametrize("name", TILES)
@pytest.mark.parametrize("bond", ["straight", "diagonal"])
def test_a_piece_comes_only_from_where_its_artwork_is(name, bond):
    """The start puts a tile's corner at the origin, so each piece's own place is known."""
    tile, turns = TILES[name]
    found = pieces_of(Layout(tile, room=random_room(5)[0], bond=bond, start=["0", "0"]))
    slant, moved = cmath.rect(1, cmath.pi / 4 * (bond == "diagonal")), set()
    for piece in found["pieces"]:
        inside = complex(*polygon(piece["outline"]).point_on_surface().coords[0]) / slant
        centre = complex(inside.real // 203, inside.imag // 203) * 203 + 100 + 100j
        own = [complex(*point) / slant - centre for point in piece["outline"][0]]
        cut = [complex(*point) - 100 - 100j for point in piece["on_tile"][0]]
        fits = [n for n in range(4) if [at * 1j**n for at in own] == pytest.approx(cut, abs=0.01)]
        moved.update(fits or ["slid"])
        factory = [
            sum(abs(abs(x) - 100) < 0.01 for at in ring for x in (at.real, at.imag))
            for ring in (own, cut)
        ]
        assert fits or factory[1] >= factory[0]
    assert moved - {"slid"} == set(turns)
    assert name == "plain" or "slid" not in moved


def test_offcuts_bring_diagonal_floors_near_their_area():
    """The narrowest piece decides the start, so an unlucky room can have more waste."""
    shares = sorted(map(share_used, range(20)))
    assert shares[10] < 1.04 and shares[-2] < 1.08 and shares[-1] < 1.09


def share_used(seed):
    room, floor = random_room(seed, slants=False, cutouts=False)
    layout, worth = Layout(PLAIN, room=room, bond="diagonal"), floor.area / SIDE**2
    wasteful = pieces_of(layout, reuse=False)
    assert wasteful["tiles"]["plain"]["used"] == len(wasteful["pieces"]) > 1.08 * worth
    return pieces_of(layout)["tiles"]["plain"]["used"] / worth


@pytest.mark.parametrize("seed", range(20))
def test_no_other_start_leaves_wider_pieces(seed):
    room, floor = random_room(seed, slants=False, cutouts=False)
    tiled = shapely.orient_polygons(floor.buffer(-GAP, join_style="mitre")).exterior.coords
    walls = list(pairwise(tiled))
    first = next(p for p in pieces_of(Layout(PLAIN, room=room))["pieces"] if not p["label"])
    for axis in (0, 1):
        facing = [
            (a[axis], (b[1 - axis] < a[1 - axis]) != axis) for a, b in walls if a[axis] == b[axis]
        ]

        def narrowest(edge, facing=facing):
            widths = ((edge + SIDE - at if way else at - edge) % 203 for at, way in facing)
            return min(min(round(width, 3) or SIDE, SIDE) for width in widths)

        best = max(narrowest(step / 4) for step in range(4 * 203))
        assert narrowest(first["outline"][0][0][axis]) >= best - 0.01


@pytest.mark.parametrize("bond", ["straight", "brick", "diagonal"])
def test_a_floor_is_symmetric_about_its_door(bond):
    room = Room("3m x 2m", doors=[Door(wall=3, at="1.5m", width="80cm")])
    found = pieces_of(Layout(PLAIN, room=room, bond=bond, start="door"))
    centres = [polygon(p["outline"]).centroid for p in found["pieces"] if not p["label"]]
    near = {(round(at.x - 1100, 2), round(at.y, 2)) for at in centres if abs(at.x - 1100) < 800}
    assert len(near) > 30 and near == {(-x, y) for x, y in near}


@pytest.mark.parametrize(
    ("start", "corner"),
    [
        ("top left", (6, 6)),
        ("Bottom-Right", (1994, 1494)),
        ("50cm, 0,4m", (500, 400)),
        (["0", "1m"], (203, 1000)),
    ],
)
def test_a_whole_tile_has_its_corner_at_the_start(start, corner):
    found = pieces_of(Layout(PLAIN, room="2m x 1.5m", start=start))
    assert any(
        list(corner) in piece["outline"][0] for piece in found["pieces"] if not piece["label"]
    )


def test_a_pipe_does_not_move_a_rectangles_tiles():
    def whole(room):
        return [
            p["outline"] for p in pieces_of(Layout(PLAIN, room=room))["pieces"] if not p["label"]
        ]

    for walls in ("2.4m x 1.8m", "825mm x 1m"):
        piped = whole(Room(walls, cutouts=[Cutout(diameter="2cm", at=["1cm", "1cm"])]))
        assert piped == whole(walls)


@pytest.mark.parametrize(
    ("width", "sizes"), [(820, {200}), (817, {200}), (826, {200}), (828, {4, 200})]
)
def test_no_shavings_and_no_crumbs(width, sizes):
    """Four tiles take 809 mm. The rows are cut all the same, so only their widths are read."""
    start = "auto" if width < 821 else "left"
    found = pieces_of(
        Layout(PLAIN, room=f"right {width}mm, down 50cm, down 50cm, left {width}mm", start=start)
    )
    boxes = [polygon(piece["outline"]).bounds for piece in found["pieces"]]
    assert {round(right - left, 3) for left, _, right, _ in boxes} == sizes


def test_a_matched_field_meets_a_border_round_an_inside_corner():
    bend, line = Tile.whole(["┌"], name="bend"), Tile.whole(["─"], name="line")
    room = Room("right 1.7m, down 1.1m, left 0.4m, down 0.6m, left 1.3m")
    layout = Layout(
        [bend, line, Tile.whole([" "], name="bare")],
        room=room,
        lay="match",
        border=Border(Tile.whole(["o"], name="edge"), fill=PLAIN),
    )
    rows = str(Design(layout, Style(grout_mm=0))).split("\n")
    assert set("".join(rows)) & set("┌┐└┘")
    for row in rows:
        assert all((a in "┌└─") == (b in "┐┘─") for a, b in pairwise(row))
