"""Tracing a photograph: what is asked for is checked here, before the heavy libraries load."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from renderer import limits
from renderer.corners import Corners, check_near, parse_corners
from renderer.design.design import Design
from renderer.errors import DesignError, choose, option, quote
from renderer.faces.style import Style
from renderer.files import StrPath
from renderer.floor.layout import Layout
from renderer.text.layer import SYMMETRIES
from renderer.text.tile import Tile

if TYPE_CHECKING:
    from renderer.pictures import Photo
    from renderer.trace.traced import Traced

_OVERHANG = 0.25  # of the photograph: how far outside it a corner that was cut off may be marked


def trace(
    photo: "Photo",
    *,
    corners: Corners | None = None,
    inks: int | None = None,
    symmetry: str | None = None,
    tile_size: str | None = None,
    shape: str | None = None,
    pigments: StrPath | Mapping[str, str] | None = None,
    title: str = "Traced tile",
) -> "Traced":
    """Make a design from a photograph of one tile. Corners, inks and symmetry are found if None.

    Given `pigments`, each ink becomes the nearest of them.
    """
    from renderer.pictures import read_photo
    from renderer.trace.reading import read_tile
    from renderer.trace.traced import Traced

    with option("corners"):
        points = None if corners is None else parse_corners(corners)
    with option("inks"):
        if inks is not None and (type(inks) is not int or not 1 <= inks <= limits.LAYERS):
            raise DesignError(f"{quote(inks)} is not a whole number from 1 to {limits.LAYERS}")
    with option("symmetry"):
        symmetry = None if symmetry is None else choose("symmetry", symmetry, SYMMETRIES)
    # A blank tile shows whether the size, shape and symmetry go together.
    blank = Design(Layout(Tile([" "], symmetry="none")), Style())
    blank = blank.replace(tile_size=tile_size, shape=shape, pigments=pigments)
    blank = blank.replace(symmetry=symmetry)
    [tile] = blank.tiles.values()

    image = read_photo(photo, "photo")
    with option("corners"):
        check_near(points or (), image.size, _OVERHANG)
    return Traced(read_tile(image, tile.shape, points, inks, symmetry), blank.style, title)
