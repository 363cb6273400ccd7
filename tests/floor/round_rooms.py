"""Seeded rooms in the round figures that people type, and what must hold of their pieces.

Round figures put a tile's edge exactly on a wall's line, which random millimetres never do.
"""

import cmath
import random
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely
from shapely import Point, Polygon

from renderer import Border, Cutout, Design, DesignError, Layout, Room, Style, Tile

PLAIN = Tile.whole([" "], name="plain")
LETTER = Tile.whole(["R"], name="letter")
EDGE = Tile.whole(["▀"], name="edge")
STARTS = ["auto", "auto", "auto", "top left", "bottom right", "centre", ["0", "0"]]
ROUNDING = 0.001  # millimetres


class Units(NamedTuple):
    name: str
    mm: float
    steps: list[int]  # that the walls are multiples of
    tiles: list[float]  # these three are in millimetres
    joints: list[float]
    gaps: list[float]


METRIC = Units("cm", 10, [1, 1, 5, 10], [100, 150, 200, 300, 304.8, 600], [0, 2, 3, 5], [0, 3, 6])
IMPERIAL = Units("in", 25.4, [1, 2, 6], [101.6, 152.4, 203.2, 304.8], [0, 3, 3.175], [0, 6, 6.35])


class Job(NamedTuple):
    layout: Layout
    style: Style
    floor: Polygon  # worked out apart from the product


def round_job(seed):
    """Return an L, T, U or chamfered room, perhaps with a bath, a pipe and a border."""
    draw = random.Random(seed)
    units = draw.choice([METRIC, IMPERIAL])
    step = draw.choice(units.steps)
    tile = draw.choice(units.tiles)

    def length(least, most):
        """Return a round length of between so many tiles."""
        return step * max(round(draw.uniform(least, most) * tile / units.mm / step), 1)

    shape = draw.choice("LLTTUC")
    corners = _corners(shape, length)[:: draw.choice([1, -1])]
    floor = Polygon([(x * units.mm, y * units.mm) for x, y in corners])
    cutouts = []
    if draw.random() < 0.3:
        width, depth = length(1, 2), length(0.5, 1)
        cutouts.append(Cutout(size=f"{width}{units.name} x {depth}{units.name}", at=["0", "0"]))
        floor -= shapely.box(0, 0, width * units.mm, depth * units.mm)
    if draw.random() < 0.3:
        x, y, diameter = length(1, 2), length(1, 2), draw.choice([20, 40, 100])
        pipe = Point(x * units.mm, y * units.mm).buffer(diameter / 2, quad_segs=64)
        if floor.contains(pipe):
            at = [f"{x}{units.name}", f"{y}{units.name}"]
            cutouts.append(Cutout(diameter=f"{diameter}mm", at=at))
            floor -= pipe
    walls = (_wall(start, end, units.name) for start, end in pairwise([*corners, corners[0]]))
    layout = Layout(
        draw.choice([PLAIN, LETTER]),
        room=Room(", ".join(walls), cutouts=cutouts),
        bond=draw.choice(["straight", "straight", "brick", "diagonal"]),
        start=draw.choice(STARTS),
        border=Border(EDGE, fill=PLAIN) if shape != "C" and draw.random() < 0.25 else None,
    )
    joint, gap = draw.choice(units.joints), draw.choice(units.gaps)
    return Job(layout, Style(tile_mm=tile, grout_mm=joint, wall_gap_mm=gap), floor)


def shaped_job(seed):
    """Return the same room, laid with another shape or bond."""
    layout, style, floor = round_job(seed)
    draw = random.Random(-seed)
    side, joint = style.tile_size[0], style.grout
    half = (side - joint) / 2
    tile = layout.field[0]

    def sized(name, width, height):
        return replace(tile, name=name, size=f"{float(width)}mm x {float(height)}mm")

    oblong = [sized("oblong", side, draw.choice([side / 2, side / 4, half]))]
    units = {n: n * (half + joint) - joint for n in (1, 2, 3)}
    modules = [(1, 1), (1, 2), (2, 2), (3, 2)]
    bond, field = draw.choice(
        [
            ("straight", oblong),
            ("brick", oblong),
            ("herringbone", oblong),
            ("basket", [sized("strip", side, half)]),
            ("hopscotch", [tile, sized("dot", side / 2, side / 2)]),
            ("versailles", [sized(f"{a}x{b}", units[a], units[b]) for a, b in modules]),
            ("hexagons", [replace(tile, name="hexagon")]),
        ]
    )
    border = layout.border
    if border and draw.random() < 0.7:
        edge = replace(EDGE, size=f"{float(side)}mm x {float(side / 2)}mm")
        border = Border(edge, fill=draw.choice([PLAIN, None]))
    if bond == "hexagons":
        bond, style = "straight", replace(style, shape="hexagon")
    offset = draw.choice(["1/2", "1/3", "1/4", "1/5"]) if bond == "brick" else None
    angle = draw.choice([0, 0, 0, 45, 90, 30])
    changes = {"field": field, "bond": bond, "offset": offset, "angle": angle, "border": border}
    return Job(replace(layout, **changes), style, floor)


def _corners(shape, length):
    left, middle, right = length(1, 3), length(1, 3), length(1, 3)
    upper = length(2.5, 5)
    lower = upper + length(0.5, 3)
    width = left + middle + right
    bottoms = {
        "L": [(width, upper), (left, upper), (left, lower), (0, lower)],
        "T": [(width, upper), (left + middle, upper), (left + middle, lower), (left, lower)],
        "U": [(width, lower), (left + middle, lower), (left + middle, upper), (left, upper)],
        "C": [(width, upper), (left, lower), (0, lower)],
    }
    closing = {"T": [(left, upper), (0, upper)], "U": [(left, lower), (0, lower)]}
    return [(0, 0), (width, 0), *bottoms[shape], *closing.get(shape, [])]


def _wall(start, end, unit):
    across, down = end[0] - start[0], end[1] - start[1]
    ways = ["down" if down > 0 else "up"] * bool(down)
    ways += ["right" if across > 0 else "left"] * bool(across)
    lengths = [f"{abs(run)}{unit}" for run in (across, down) if run]
    return f"{'-'.join(ways)} {' x '.join(lengths)}"


def check_job(job):
    """Assert that every piece can be cut, and that the joints and gaps are true."""
    try:
        design = Design(job.layout, job.style)
    except DesignError as error:
        assert "too small for its border" in str(error)
        return
    listed = design.estimate().as_dict(pieces=True)["pieces"]
    pieces = [Polygon(piece["outline"][0], piece["outline"][1:]) for piece in listed]
    joint, gap = float(job.style.grout), float(job.style.wall_gap)
    areas = {name: _area(tile, job.style) for name, tile in design.tiles.items()}
    has_curves = any(cutout.diameter for cutout in job.layout.room.cutouts)
    for piece, entry in zip(pieces, listed, strict=True):
        whole = areas[entry["tile"]]
        assert piece.is_valid
        assert not piece.buffer(-1.49).is_empty, "a crumb"
        if entry["label"]:
            ring = [complex(*point) for point in entry["outline"][0]]
            _check_corners(ring, has_curves)
            is_nipped = len(ring) > len(design.tiles[entry["tile"]].shape.outline)
            assert is_nipped or piece.area < whole - 0.01, "a cut that takes nothing off"
        else:
            assert abs(piece.area - whole) < 0.01, "a whole tile of the wrong size"
    shrunk = shapely.buffer(pieces, -ROUNDING, join_style="mitre")
    first, second = shapely.STRtree(shrunk).query(shrunk, "dwithin", joint)
    # A wall's corner can part one tile in two, and those pieces meet at that corner.
    tiles = np.array([piece.centre for piece in design.plan.pieces()])
    assert (tiles[first] == tiles[second]).all(), "a narrow joint"
    # A pipe is cut as a polygon, which lies a little inside its circle.
    least_gap = gap - min(2, gap / 2) - 0.05
    assert job.floor.buffer(-least_gap).covers(shapely.MultiPolygon(list(shrunk))), "a narrow gap"
    bare = job.floor - shapely.union_all(pieces, grid_size=ROUNDING)
    assert bare.buffer(-(gap + joint + 3)).is_empty, "a missing piece"


def _area(tile, style):
    if tile.size:
        width, height = (float(length.strip(" m")) for length in tile.size.split("x"))
        return width * height
    square = float(style.tile_mm) ** 2
    return square * 3**0.5 / 2 if tile.name == "hexagon" else square


def _check_corners(ring, has_curves):
    for before, corner, after in zip(ring[-1:] + ring, ring, ring[1:] + ring[:1], strict=False):
        assert abs(after - corner) > ROUNDING, "two corners in one place"
        turn = abs(cmath.phase((after - corner) / (corner - before)))
        assert has_curves or turn > 1e-5, "a corner in a straight edge"
        assert turn < cmath.pi - 1e-3, "a spike"
