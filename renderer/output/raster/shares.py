"""How much of a tile's face each of its colours takes."""

import math
from collections import defaultdict

from PIL import ImageChops

from renderer.art.colors import RGB
from renderer.faces.coats import coats_of
from renderer.faces.font import ink_in
from renderer.faces.style import Style
from renderer.output.raster.fill import Transform, rings_mask
from renderer.output.raster.masks import FigureMask, scaled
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
    edge = [transform.place(corner) - origin for corner in tile.edge]
    bare = rings_mask([edge], size)
    whole = ink_in(bare)

    shares: dict[RGB, float] = defaultdict(float)
    store = Store(_KEPT_BYTES)
    for coat in reversed(coats_of(tile, style)):
        mask = FigureMask(coat.figure, transform, True, store).mask(size, origin)
        if not mask:
            continue
        shown = ImageChops.multiply(mask, bare)
        shown = scaled(shown, coat.share)
        shares[coat.ink] += ink_in(shown) / whole
        bare = ImageChops.subtract(bare, shown)
    if not tile.bitmap:
        shares[style.ground_rgb(tile)] += ink_in(bare) / whole
    return {color: share for color, share in shares.items() if share > _LEAST_SHARE}
