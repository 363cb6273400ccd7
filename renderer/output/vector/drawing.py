"""A tile's face as vector paths, for SVG and PDF.

The paths are cut to the tile's outline here, so a writer clips only the pieces that a tiler cuts.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

from renderer.art import outline
from renderer.art.colors import RGB, mixed
from renderer.art.outline import Outline, Ring
from renderer.faces.coats import coats_of
from renderer.faces.figures import Figure, Part
from renderer.faces.style import Style
from renderer.output.vector.paths import Fill, Path
from renderer.output.vector.seams import EdgeRun, seal
from renderer.text.tile import Tile

if TYPE_CHECKING:
    from renderer.output.vector.bitmaps import Embedded

_MOST_COPIES = 64  # of a letter or spot, before it is stored once and referred to
_CLEAR_OF_NEIGHBOURS = 0.49  # of a cell from its middle: just short of the next cell
_ROUNDING = 1e-9


class Drawing(NamedTuple):
    """A tile's face, in units from its centre."""

    fills: list[Fill]
    edge: list[tuple[complex, complex, RGB]]  # each run of its outline, and the colour there
    bitmap: "Embedded | None" = None  # under the fills, in place of the ground


def drawing_of(tile: Tile, style: Style) -> Drawing:
    """Make the picture of a tile's face."""
    ground = style.ground_rgb(tile)
    coats = coats_of(tile, style)
    colors: list[tuple[RGB, float]] = [(ground, 1)]
    for coat in coats:
        is_on_bare_ground = coat.layer == 0 and not coat.figure.is_merged and not tile.bitmap
        if is_on_bare_ground:
            colors.append((mixed(coat.ink, ground, coat.share), 1))
        else:
            colors.append((coat.ink, coat.share))

    figures = tuple(coat.figure for coat in coats)
    are_opaque = tuple(opacity == 1 for _, opacity in colors)
    make_paths = _kept_paths if all(figure.is_small for figure in figures) else _paths
    paths, runs = make_paths(tuple(tile.edge), figures, are_opaque)

    fills = [
        Fill(color, opacity, path)
        for (color, opacity), path in zip(colors, paths, strict=True)
        if path.joined or path.repeated
    ]
    if not tile.bitmap:
        return Drawing(fills, [(run.start, run.end, colors[run.path][0]) for run in runs])

    from renderer.output.vector.bitmaps import colors_along, embedded

    inked = [(run.start, run.end, colors[run.path][0]) for run in runs if run.path]
    bare = (colors_along(tile, style, run.start, run.end) for run in runs if not run.path)
    return Drawing(fills[1:], [*inked, *chain.from_iterable(bare)], embedded(tile, style))


def _paths(
    edge: Ring, figures: tuple[Figure, ...], are_opaque: tuple[bool, ...]
) -> tuple[list[Path], list[EdgeRun]]:
    """Return the paths of the ground and of each figure, and which shows where along the edge."""
    ground = Path([((outline.polygon(edge),), [0j])])
    paths = [ground, *(_unsealed(figure, edge) for figure in figures)]
    return paths, seal(paths, are_opaque)


_kept_paths = lru_cache(maxsize=32)(_paths)


def _unsealed(figure: Figure, edge: Ring) -> Path:
    """Return a figure's path in lists of its own, which sealing may add to."""
    path = (_kept_path_of if figure.is_small else _path_of)(figure, edge)
    return Path(list(path.joined), list(path.repeated))


def _path_of(figure: Figure, edge: Ring) -> Path:
    bounds = list(_bounds_of(edge))
    path = Path()
    for shape, centres in figure.parts:
        if not shape:
            continue
        inside, cut = _split_by_edge((shape, centres), bounds)
        path.joined += cut
        if len(inside) > _MOST_COPIES and _stands_alone(shape, figure):
            path.repeated.append((shape, inside))
        elif inside:
            path.joined.append((shape, inside))
    return path


_kept_path_of = lru_cache(maxsize=256)(_path_of)  # an edit leaves most of a tile's coats alone


def _stands_alone(shape: Outline, figure: Figure) -> bool:
    """Tell whether a shape keeps clear of the sides of its cell."""
    left, top, right, bottom = outline.hull(shape)
    cell_height = figure.face.imag / figure.grid.rows
    reach = max(-left, right, -top / cell_height, bottom / cell_height)
    return not figure.is_merged and reach < _CLEAR_OF_NEIGHBOURS


class _Bound(NamedTuple):
    """The line of one side of a tile."""

    outward: complex
    distance: float  # from the centre


def _bounds_of(edge: Ring) -> Iterator[_Bound]:
    for start, end in outline.edges_of(edge):
        outward = -1j * (end - start) / abs(end - start)
        yield _Bound(outward, outline.dot(start, outward))


def _split_by_edge(part: Part, bounds: list[_Bound]) -> tuple[list[complex], list[Part]]:
    """Return the places where a shape is wholly on the tile, and what is left of it elsewhere."""
    shape, centres = part
    points = [point for contour in shape for segment in contour for point in segment]
    furthest_centres = []
    for outward, distance in bounds:
        reach = max(outline.dot(point, outward) for point in points)
        furthest_centres.append(_Bound(outward, distance - reach + _ROUNDING))

    inside = []
    cut: list[Part] = []
    for centre in centres:
        if all(outline.dot(centre, outward) <= most for outward, most in furthest_centres):
            inside.append(centre)
            continue
        rest = outline.moved(shape, centre)
        for outward, distance in bounds:
            rest = outline.clipped(rest, outward, distance)
        if rest:
            cut.append((rest, [0j]))
    return inside, cut
