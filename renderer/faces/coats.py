"""A tile as coats of one colour each, in the order in which they are painted.

Lengths are in units of a cell's width, from the centre of the tile. Coats fill the tile's bounding
box, so whoever draws a piece clips them to its outline.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from renderer.art.catalogue import glyph_of
from renderer.art.colors import RGB, mixed
from renderer.art.pose import POSES, Pose, count_turns
from renderer.faces.figures import Figure, Stamp
from renderer.faces.style import Style
from renderer.text.layer import POSES_OF, Layer
from renderer.text.rules import RULES
from renderer.text.tile import Tile

if TYPE_CHECKING:
    from renderer.faces.font import Font

_BLANK = "\u2800"  # the braille cell with no dots, which draws nothing


class Coat(NamedTuple):
    ink: RGB
    share: float  # of the ink that shows; less than 1 for a tint
    figure: Figure
    layer: int


@lru_cache(maxsize=256)
def _known(figure: Figure) -> Figure:
    """The first of equal figures: a recoloured or edited tile keeps what was worked out."""
    return figure


def is_merged(tile: Tile, layer: Layer) -> bool:
    has_middle = any(cells % 2 for cells in tile.grid)
    ends_mid_cell = layer.stretch and has_middle and tile.symmetry_of(layer) != "none"
    is_kaleidoscope = tile.symmetry_of(layer) == "kaleidoscope"
    return layer.leaves_its_cells or is_kaleidoscope or ends_mid_cell


def coats_of(tile: Tile, style: Style, edges_only: bool = False) -> list[Coat]:
    """With `edges_only`, letters are left out where they cannot reach an edge."""
    coats: list[Coat] = []
    for index, layer in enumerate(tile.stack):
        if layer.path:
            coats += _path_coats(tile, index, layer.path, style)
        else:
            coats += _typed_coats(tile, index, style, edges_only)
    return coats


def pivot_of(tile: Tile, layer: Layer) -> complex:
    """Return the point about which a layer is spun. A hexagon's corner is its lower right one."""
    if layer.about == "centre" or layer.spin == 1:
        return 0
    return tile.edge[3 if tile.shape.is_hexagon else 2]


def _path_coats(tile: Tile, index: int, data: str, style: Style) -> Iterator[Coat]:
    from renderer.faces.curves import Curves, Path, known

    layer, face, edge = tile.stack[index], tile.face, tile.edge
    path = Path(
        data=data,
        scale=tile.path_scale(layer),
        face=face,
        edge=edge,
        symmetry=tile.symmetry_of(layer),
        spin=layer.spin,
        pivot=pivot_of(tile, layer),
        weight=layer.weight,
        is_all_lines=layer.outline or layer.weave,
        is_woven=layer.weave,
        is_cased=layer.casing is not None,
    )
    figure = Curves((), face, tile.grid, edge, path=known(path))
    if layer.casing is not None:
        casing = _known(replace(figure, is_casing=True))
        yield Coat(style.rgb(layer.casing), layer.opacity, casing, index)
    yield Coat(style.ink_rgb(tile, layer.characters, index), layer.opacity, _known(figure), index)


def _typed_coats(tile: Tile, index: int, style: Style, edges_only: bool) -> Iterator[Coat]:
    layer, font = tile.stack[index], None
    merged = is_merged(tile, layer)
    cell_height = tile.cell_height
    inks = {char: style.ink_rgb(tile, char, index) for char in layer.characters}
    groups: dict[tuple[bool, RGB, float], dict[Stamp, list[complex]]] = {}
    for char, pose, width, height, centres in tile.marks[index]:
        glyph = glyph_of(char)
        if char == _BLANK or (not glyph and edges_only and not merged):
            continue
        look = RULES[tile.rules].look(char, pose)
        if not glyph:
            font = font or _font_of(style)
            look = font.look(look)
        overshoots = bool(glyph and glyph.diagonals) and not merged
        key = (overshoots, inks[char], glyph.share if glyph else 1)
        if cell_height != 1:
            height *= cell_height
            centres = [complex(at.real, at.imag * cell_height) for at in centres]
        stamp = Stamp(look.posed(Pose.UPRIGHT), width, height)
        groups.setdefault(key, defaultdict(list))[stamp] += centres
    # Diagonals lie over their neighbours, in an order that no mirror or turn can change.
    for key in sorted(groups, key=lambda key: key if key[0] else (False,)):
        _, ink, share = key
        figure = Figure(
            # A shape on a kaleidoscope's diagonal can be its own reflection.
            tuple((stamp, tuple(dict.fromkeys(at))) for stamp, at in groups[key].items()),
            tile.face,
            tile.grid,
            tile.edge,
            spin=layer.spin,
            pivot=pivot_of(tile, layer),
            is_outlined=layer.outline,
            weight=layer.weight,
            is_merged=merged,
            font=font,
        )
        yield Coat(ink, share * layer.opacity, _known(figure) if figure.is_small else figure, index)


def _font_of(style: Style) -> "Font":
    from renderer.faces.font import load_font

    return load_font(style.font)


def is_plain(tile: Tile, style: Style) -> bool:
    """Whether the tile is one colour all over."""
    color = None if tile.bitmap else style.ground_rgb(tile)  # None while more than one shows
    for coat in coats_of(tile, style):
        if coat.figure.covers_tile and coat.share == 1:
            color = coat.ink
        elif coat.figure.covers_tile and color:
            color = mixed(coat.ink, color, coat.share)
        elif coat.ink != color:
            color = None
    return color is not None


def shared_symmetries(tile: Tile, coats: Sequence[Coat]) -> set[Pose]:
    """Return the poses that change neither a tile's coats nor its bitmap."""
    beneath = POSES_OF[tile.picture_symmetry] if tile.bitmap else POSES
    return set(beneath).intersection(*(coat.figure.symmetries for coat in coats))


def turns_that_match(tile: Tile, style: Style) -> list[int]:
    """Return the angles, in degrees from 0, after which the tile looks the same."""
    if is_plain(tile, style):
        return list(tile.shape.turns)
    figures = [coat.figure for coat in coats_of(tile, style)]
    periods = {figure.period for figure in figures if not figure.covers_tile}
    if tile.bitmap:
        periods.add(Fraction(360, count_turns(POSES_OF[tile.picture_symmetry])))
    return [angle for angle in tile.shape.turns if not any(angle % each for each in periods)]
