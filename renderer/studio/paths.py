"""A layer's path as parts that the pen can edit. Their points are in the tile's cells."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

import shapely

from renderer import DesignError, Layer, Tile, limits
from renderer.art import outline
from renderer.art.pose import Pose
from renderer.faces.coats import pivot_of
from renderer.faces.regions import Region, line_of, polygon_of
from renderer.faces.strands import Strand, strands_of
from renderer.output.vector.paths import number
from renderer.studio.protocol import Box, Node, Part, Pen, Point
from renderer.studio.sketch import Sheet, Sketch
from renderer.text.layer import POSES_OF

Move = Callable[[complex], complex]

_PLACES = 3  # of a cell: under a fiftieth of a millimetre on the usual tile
_TOLERANCE = 0.01  # of a cell
_read = lru_cache(maxsize=64)(strands_of)


def stretched(point: complex, scale: complex) -> complex:
    return complex(point.real * scale.real, point.imag * scale.imag)


def _cells_to_a_unit(tile: Tile, layer: Layer) -> complex:
    scale = tile.path_scale(layer)
    return complex(scale.real, scale.imag / tile.cell_height)


def strands_on(tile: Tile, layer: Layer) -> list[Strand]:
    """Return the parts of a layer's path, if it has one."""
    scale = _cells_to_a_unit(tile, layer)
    return [each.mapped(lambda at: stretched(at, scale)) for each in _read(layer.path or "M 0 0")]


def with_strands(tile: Tile, layer: Layer, strands: Sequence[Strand]) -> Layer:
    """Return a layer with another path, a part to a line."""
    scale = _cells_to_a_unit(tile, layer)
    back = complex(1 / scale.real, 1 / scale.imag)
    lines = [_data_of(each.mapped(lambda at: stretched(at, back))) for each in strands]
    data = "".join(f"{line}\n" for line in lines) if len(lines) > 1 else "".join(lines)
    return replace(layer, path=data or "M 0 0")


def _data_of(strand: Strand) -> str:
    def spelt(point: complex) -> str:
        return f"{number(point.real, _PLACES)} {number(point.imag, _PLACES)}"

    segments = strand.segments
    if strand.is_closed and len(segments[-1]) == 2:  # Z draws a closing line
        segments = segments[:-1]
    steps = (
        ("L " if len(rest) == 1 else "C ") + " ".join(map(spelt, rest)) for _, *rest in segments
    )
    return " ".join([f"M {spelt(strand.start)}", *steps, *"Z" * strand.is_closed])


def part_of(strand: Strand) -> Part:
    """A straight side has its handles on its ends."""
    segments = strand.segments
    places = [segment[0] for segment in segments]
    afters = [segment[1] if len(segment) == 4 else segment[0] for segment in segments]
    befores = [segment[2] if len(segment) == 4 else segment[-1] for segment in segments]
    if strand.is_closed:
        befores.insert(0, befores.pop())
    else:
        places.append(segments[-1][-1])
        afters.append(places[-1])
        befores.insert(0, places[0])
    nodes = zip(places, befores, afters, strict=True)
    return Part([Node(*map(_point, node)) for node in nodes], strand.is_closed)


def _point(at: complex) -> Point:
    return round(at.real, 5), round(at.imag, 5)


def _strand_of(part: Part) -> Strand | None:
    nodes = [*part.nodes, *part.nodes[:1]] if part.is_closed else part.nodes
    segments: list[outline.Segment] = []
    for start, end in pairwise(nodes):
        points = tuple(complex(*at) for at in (start.at, start.after, end.before, end.at))
        is_straight = start.at == start.after and end.at == end.before
        if len(set(points)) > 1:
            segments.append((points[0], points[3]) if is_straight else points)
    return Strand(tuple(segments), part.is_closed) if segments else None


def draw(sketch: Sketch, edit: Pen) -> int | None:
    """Write a part, and return its number in the layer that is then chosen."""
    strand = _strand_of(edit.part)
    if edit.number is None and not strand:
        return None
    if edit.number is None:
        choose_sheet(sketch, edit.ink)
    sheet = sketch.chosen
    strands = strands_on(sketch.tile, sheet.layer)
    place = len(strands) if edit.number is None else edit.number
    if not sheet.layer.path or place > len(strands):
        raise DesignError("that path is no longer there; choose its layer again")
    strands[place : place + 1] = [strand] if strand else []
    sheet.layer = with_strands(sketch.tile, sheet.layer, strands)
    return place if strand else None


def choose_sheet(sketch: Sketch, ink: str | None) -> None:
    """Lines share a layer, so that they can weave. Shapes would cut holes in each other."""
    sheet, layer = sketch.chosen, sketch.chosen.layer
    has_ink = sketch.has_ink(layer, "█", ink)
    is_of_lines = layer.weave or layer.outline
    if layer.path and has_ink and (is_of_lines or len(sketch.sheets) >= limits.LAYERS):
        return
    if layer.path and not strands_on(sketch.tile, layer):
        sheet.layer = layer if has_ink else replace(layer, ink=ink)
        return
    fresh = Layer(
        path="M 0 0",
        ink=layer.ink_of("█") if has_ink else ink,
        symmetry=layer.symmetry,
        spin=layer.spin,
        about=layer.about,
        weight=layer.weight,
    )
    if sheet.is_blank and _keeps_the_grid(sketch, sheet, fresh):
        sheet.layer = fresh
    else:
        sketch.add(fresh, sheet if ink is None else sketch.sheets[-1])


def _keeps_the_grid(sketch: Sketch, sheet: Sheet, path: Layer) -> bool:
    """Tell whether a path can take the place of a blank layer, and leave the cells as they are."""
    tile = sketch.tile
    layers = [path if other is sheet else other.layer for other in sketch.sheets]
    columns = tile.grid.columns
    after = Tile(
        None, tile.rules, layers=layers, symmetry=tile.symmetry, cells=columns, shape=tile.shape
    )
    return after.grid == tile.grid and tile.cell_height == 1


def copy_of(tile: Tile, layer: Layer, pose: Pose, angle: float) -> tuple[Move, Move]:
    """Return the move that makes one posed and spun copy of a layer, and the move back."""
    centre = complex(*tile.grid) / 2
    pivot = pivot_of(tile, layer)
    turn = outline.rotation(angle)
    to_units = complex(1, tile.cell_height)
    to_cells = complex(1, 1 / tile.cell_height)

    def there(point: complex) -> complex:
        posed = pose.place(stretched(point - centre, to_units))
        return centre + stretched(pivot + (posed - pivot) * turn, to_cells)

    def back(point: complex) -> complex:
        unspun = pivot + (stretched(point - centre, to_units) - pivot) / turn
        return centre + stretched(pose.inverse.place(unspun), to_cells)

    return there, back


def parts_at(tile: Tile, layer: Layer, point: complex) -> tuple[list[int], Move]:
    """Return the part that shows at a point, with its holes, and the move to that copy of it."""
    is_all_lines = layer.outline or layer.weave
    strands = strands_on(tile, layer)
    are_filled = [each.is_closed and not is_all_lines for each in strands]
    shapes = list(map(region_of, strands, are_filled))

    def nearest(back: Move) -> tuple[float, int]:
        spot = back(point)
        distances = shapely.distance(shapes, shapely.Point(spot.real, spot.imag))
        holders = [at for at, distance in enumerate(distances) if not distance]
        innermost = min(holders, key=lambda at: shapes[at].area, default=None)
        if innermost is not None and len(holders) % 2:
            return 0, innermost
        # It is on a line, or just beside a shape. In a hole it is on neither.
        distances[holders] = float("inf")
        return float(distances.min()), int(distances.argmin())

    angles = [360 * step / layer.spin for step in range(layer.spin)]
    poses = POSES_OF[tile.symmetry_of(layer)]
    copies = (copy_of(tile, layer, pose, angle) for angle in angles for pose in poses)
    found = [(*nearest(back), there) for there, back in copies]
    _, part, there = min(found, key=lambda each: each[0])
    within = [at for at, shape in enumerate(shapes) if at != part and are_filled[at]]
    within = [at for at in within if are_filled[part] and shapes[part].covers(shapes[at])]
    holes = [at for at in within if sum(shapes[other].covers(shapes[at]) for other in within) == 1]
    return [part, *holes], there


def region_of(strand: Strand, is_filled: bool) -> Region:
    """Return what a part fills, or else its centre line."""
    points = strand.points(_TOLERANCE)
    if is_filled and len(points) > 3:
        return shapely.make_valid(polygon_of(points))
    return line_of(points)


def box_of(strands: Sequence[Strand]) -> Box:
    return outline.bounds(point for strand in strands for point in strand.points(_TOLERANCE))
