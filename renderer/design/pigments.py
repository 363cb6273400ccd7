"""What each tile is made of, by the maker's names."""

from renderer.art.colors import RGB, show_color
from renderer.faces.style import Style
from renderer.floor.order.estimate import PigmentShare
from renderer.text.tile import Tile


def pigments_of(tile: Tile, style: Style) -> list[PigmentShare]:
    """List the colours that show on a tile, the commonest first."""
    from renderer.output.raster.shares import shares_of

    names: dict[RGB, dict[str, None]] = {}
    for _, typed in style.uses(tile):
        names.setdefault(style.rgb(typed), {})[style.label_of(typed)] = None
    shares = sorted(shares_of(tile, style).items(), key=lambda pair: -pair[1])
    # Two pigments that look the same cannot be told apart on the face.
    return [
        PigmentShare(" and ".join(names[color]), show_color(color), round(share, 4))
        for color, share in shares
    ]
