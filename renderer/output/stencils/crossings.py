"""The places where a bridge could go, and the ink that each would spoil."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import Polygon

from renderer.faces.regions import Region, line_of, polygons_of
from renderer.output.stencils.symmetry import Symmetry

Span = tuple[complex, complex]
Pair = tuple[int, int]  # two cores, by number
Shapes = NDArray[np.object_]
Numbers = NDArray[np.intp]

_ALIKE = 0.05  # of a width: copies this close are one bridge, as nobody could tell them apart
# These three trade time against detail, and no result hangs on their exact values.
_MOST_STRETCHES = 20_000
_PROBES = 8  # along a line, to tell whether it follows a strip of the sheet
_PATCH_CORNERS = 200


class Crossing(NamedTuple):
    """A bridge with its copies under the tile's symmetries."""

    spans: list[Span]
    pairs: list[Pair]  # the cores that each span joins
    ink: float  # the area that they cover in all


def crossings_of(
    sheet: Region, cores: list[Polygon], width: float, symmetries: Sequence[Symmetry]
) -> Iterator[Crossing]:
    """List the ways between neighbouring cores, with those on mirror lines first."""
    shores = _Shores(cores, width, symmetries)
    on_mirrors = shores.gaps_on_mirror_lines()
    lines = np.concatenate([on_mirrors, shores.best_gaps(sheet)])
    inks = _ink_under(lines, sheet, width)
    starts = shores.cores_at(shapely.get_point(lines, 0))
    ends = shores.cores_at(shapely.get_point(lines, -1))
    for line, ink, one, other in zip(lines, inks.tolist(), starts, ends, strict=True):
        first, *_, last = (complex(x, y) for x, y in line.coords)
        spans: list[Span] = []
        pairs: list[Pair] = []
        for symmetry, image in shores.images.items():
            span = symmetry.place(first), symmetry.place(last)
            if not any(_apart(span, known) < _ALIKE * width for known in spans):
                spans.append(span)
                pairs.append((int(image[one]), int(image[other])))
        yield Crossing(spans, pairs, ink * len(spans))


def _apart(span: Span, other: Span) -> float:
    """Measure how far the ends of one span are from those of another, taken either way round."""
    start, end = span
    return min(abs(start - first) + abs(end - last) for first, last in (other, other[::-1]))


class _Shores:
    """The cores' edges in short stretches, so that no question costs more on a larger core."""

    def __init__(self, cores: list[Polygon], width: float, symmetries: Sequence[Symmetry]) -> None:
        self._cores = np.array(cores)
        self._stretches, self._owners = _stretches_of(cores, width)
        self._tree = shapely.STRtree(self._stretches)
        inside = _places(shapely.point_on_surface(self._cores))
        self.images: dict[Symmetry, Numbers] = {}  # the core that each core becomes
        for symmetry in symmetries:
            moved = np.array([symmetry.place(point) for point in inside])
            self.images[symmetry] = self.cores_at(
                np.asarray(shapely.points(moved.real, moved.imag))
            )

    def cores_at(self, points: Shapes) -> Numbers:
        _, nearest = self._tree.query_nearest(points, all_matches=False)
        return np.asarray(self._owners[nearest])

    def gaps_on_mirror_lines(self) -> Shapes:
        """Find the gaps that are their own mirror images, and so need half as many copies."""
        far = float(abs(shapely.total_bounds(self._cores)).max())
        gaps = []
        for axis in (each.axis for each in self.images if each.pose.is_mirrored):
            line = line_of((-far * axis, far * axis))
            crossed = self._cores[shapely.intersects(line, self._cores)]
            gaps += list(shapely.get_parts(line - shapely.multipolygons(crossed)))
        return np.array([gap for gap in gaps if gap.length], object)

    def best_gaps(self, sheet: Region) -> Shapes:
        """Find two gaps for each pair of neighbours: the narrowest, and the one most on the sheet.

        The second follows a strip that is too thin to trust, and only needs widening.
        """
        ones, others = self._without_mirror_images(*self._facing())
        lines = shapely.shortest_line(self._stretches[ones], self._stretches[others])
        ends = _places(lines).reshape(-1, 2)
        steps = ends[:, 1:] - ends[:, :1]
        probes = ends[:, :1] + steps * (np.arange(_PROBES) + 0.5) / _PROBES
        shapely.prepare(sheet)
        off_sheet = ~shapely.intersects_xy(sheet, probes.real, probes.imag)
        lengths = shapely.length(lines)
        pairs = self._pair_numbers(ones, others, Symmetry())
        best = []
        for measure in (lengths, lengths * off_sheet.mean(axis=1)):
            order = np.lexsort((lengths, measure))
            _, firsts = np.unique(pairs[order], return_index=True)
            best.append(order[firsts])
        return np.asarray(lines[np.union1d(*best)])

    def _facing(self) -> tuple[Numbers, Numbers]:
        """Pair the stretches of different cores that have nothing between them."""
        marks = shapely.get_point(self._stretches, 0)
        starts = _places(marks)
        edges = shapely.delaunay_triangles(shapely.multipoints(marks), only_edges=True)
        ones, others = _indices_in(starts, _places(edges)).reshape(-1, 2).T
        is_across = self._owners[ones] != self._owners[others]
        ones = ones[is_across]
        others = others[is_across]
        # A mark lies between two stretches, and the narrowest place may be in either.
        before = _indices_in(_places(shapely.get_point(self._stretches, -1)), starts)
        return (
            np.concatenate([ones, ones, before[ones], before[ones]]),
            np.concatenate([others, before[others], others, before[others]]),
        )

    def _without_mirror_images(self, ones: Numbers, others: Numbers) -> tuple[Numbers, Numbers]:
        """Of pairs of cores that are images of each other, keep the stretches of only one."""
        pairs = self._pair_numbers(ones, others, Symmetry())
        families = np.min(
            [self._pair_numbers(ones, others, symmetry) for symmetry in self.images], axis=0
        )
        _, firsts = np.unique(families, return_index=True)
        is_kept = np.isin(pairs, pairs[firsts])
        return ones[is_kept], others[is_kept]

    def _pair_numbers(self, ones: Numbers, others: Numbers, symmetry: Symmetry) -> Numbers:
        """Give a number to each pair of cores that these stretches lie on, once moved."""
        low, high = np.sort(self.images[symmetry][self._owners[np.array([ones, others])]], axis=0)
        return np.asarray(low * len(self._cores) + high)


def _places(shapes: Shapes | Region) -> NDArray[np.complex128]:
    return np.asarray(shapely.get_coordinates(shapes) @ [1, 1j])


def _indices_in(places: NDArray[np.complex128], sought: NDArray[np.complex128]) -> Numbers:
    order = np.argsort(places)
    return order[np.searchsorted(places[order], sought)]


def _stretches_of(cores: list[Polygon], width: float) -> tuple[Shapes, Numbers]:
    """Cut the cores' edges into lines about two bridges long, and say whose each one is."""
    rings, ring_owners = shapely.get_rings(cores, return_index=True)
    length = max(2 * width, shapely.length(rings).sum() / _MOST_STRETCHES)
    corners = []
    owners = []
    for ring, owner in zip(shapely.segmentize(rings, length), ring_owners, strict=True):
        points = shapely.get_coordinates(ring)
        along = np.cumsum(np.hypot(*np.diff(points, axis=0).T))
        starts = np.flatnonzero(np.diff(along // length, prepend=-1))
        stops = [*starts[1:], len(points) - 1]
        corners += [points[start : stop + 1] for start, stop in zip(starts, stops, strict=True)]
        owners += [owner] * len(starts)
    indices = np.repeat(np.arange(len(corners)), list(map(len, corners)))
    stretches = shapely.linestrings(np.concatenate(corners), indices=indices)
    return np.asarray(stretches), np.array(owners)


def _ink_under(lines: Shapes, sheet: Region, width: float) -> NDArray[np.float64]:
    """Measure the area that a bridge along each line would add to the sheet."""
    bands = shapely.buffer(lines, width / 2, cap_style="flat")
    patches = np.array(list(_patches_of(sheet)))
    band, patch = shapely.STRtree(patches).query(bands, predicate="intersects")
    shared = shapely.area(shapely.intersection(bands[band], patches[patch]))
    return np.asarray(shapely.area(bands) - np.bincount(band, shared, len(bands)))


def _patches_of(region: Region) -> Iterator[Polygon]:
    """Halve a region until its parts are simple enough to overlay quickly."""
    for part in polygons_of(region):
        if shapely.get_num_coordinates(part) <= _PATCH_CORNERS:
            yield part
            continue
        left, top, right, bottom = part.bounds
        if right - left > bottom - top:
            middle = (left + right) / 2
            halves = (left, top, middle, bottom), (middle, top, right, bottom)
        else:
            middle = (top + bottom) / 2
            halves = (left, top, right, middle), (left, middle, right, bottom)
        for half in halves:
            yield from _patches_of(part & shapely.box(*half))
