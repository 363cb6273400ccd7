"""How much of a tile's face each of its colours takes."""

import math
from collections import defaultdict

from PIL import Image, ImageChops

from renderer.art.colors import RGB
from renderer.faces.coats import coats_of
from renderer.faces.style import Style
from renderer.output.raster.fill import Shapes, Transform
from renderer.output.raster.masks import FigureMask
from renderer.output.raster.store import Store
from renderer.text.tile import Tile

_PIXELS = 640  # along the face, which gives a share to about a thousandth
_LEAST_SHARE = 1e-4  # less is what rounding leaves
_KEPT_BYTES = 16_000_000


def shares_of(tile: Tile, style: Style) -> dict[RGB, float]:
    """Return the shares of the colours that show. A tint counts for part of its area."""
    cell = math.ceil(_PIXELS / tile.side)
    size = (cell * tile.grid.columns, cell * tile.grid.rows)
    transform = Transform(cell, 1j * size[1] / tile.face.imag)
    origin = -complex(*size) / 2
    edge = [transform.place(corner / tile.unit_mm) - origin for corner in tile.shape.outline]
    bare = Shapes.of_rings([edge]).coverage((0, 0, *size))
    whole = _area(bare)

    shares: dict[RGB, float] = defaultdict(float)
    store = Store(_KEPT_BYTES)
    for coat in reversed(coats_of(tile, style)):
        mask = FigureMask(coat.figure, transform, True, store).mask(size, origin)
        if not mask:
            continue
        shown = ImageChops.multiply(mask, bare)
        shown = shown.point([round(level * coat.share) for level in range(256)])
        shares[coat.ink] += _area(shown) / whole
        bare = ImageChops.subtract(bare, shown)
    if not tile.bitmap:
        shares[style.ground_rgb(tile)] += _area(bare) / whole
    return {color: share for color, share in shares.items() if share > _LEAST_SHARE}


def _area(mask: Image.Image) -> int:
    return sum(level * count for level, count in enumerate(mask.histogram()))
