"""One palette for a whole picture. Most floors have few colours, so it loses nothing."""

from collections.abc import Iterable

from PIL import Image

from renderer.art.colors import RGB

_MOST = 256


def palette_of(first: list[RGB], pictures: Iterable[Image.Image]) -> list[RGB] | None:
    """`first`, then every colour of the pictures; None if there are too many."""
    colors: set[RGB] = set()
    for picture in pictures:
        counted = picture.getcolors(_MOST)
        colors.update(color for _, color in counted or ())  # type: ignore[misc]
        if not counted or len(colors) + len(first) > _MOST:
            return None
    return first + sorted(colors)


def indexed(picture: Image.Image, palette: list[RGB]) -> Image.Image:
    """As places in the palette.

    Pillow matches to a given palette only roughly, but gives few colours an entry each.
    """
    own = picture.quantize(_MOST, Image.Quantize.MEDIANCUT)
    places = {color: place for place, color in enumerate(palette)}
    levels = iter(own.getpalette() or ())
    table = bytes(places.get(color, 0) for color in zip(levels, levels, levels, strict=True))
    return Image.frombytes("L", own.size, own.tobytes().translate(table.ljust(_MOST, b"\0")))
