"""What a page's order sheet needs: where to send it, and the tiles that an area takes."""

import re
from collections import defaultdict
from urllib.parse import quote as escaped

from renderer.art.outline import area
from renderer.design.design import Design
from renderer.errors import DesignError, expect, option, quote
from renderer.text.tile import Tile

_EMAIL = re.compile(r"(?i)(?:mailto:)?([^\s@<>:]+@[^\s@<>:/?#]+\.[^\s@<>:/?#]+)")
_PAGE = re.compile(r"(?i)https?://[^\s/]\S*")


def contact_link(contact: str | None) -> str:
    """Return a link for an email address or a web page, or nothing if there is neither."""
    if contact is None:
        return ""
    expect(contact, str, "contact")
    typed = contact.strip()
    if _PAGE.fullmatch(typed):
        return typed
    if found := _EMAIL.fullmatch(typed):
        return f"mailto:{escaped(found[1], safe='@', errors='replace')}"
    with option("contact"):
        raise DesignError(
            f"{quote(contact)} is not an address; give one such as orders@example.com "
            "or https://example.com/order"
        )


def tiles_to_a_square_metre(design: Design) -> dict[Tile, float]:
    """Count the field's tiles, mixed as its floor has them. A border goes by length, not area."""
    plan, field = design.plan, set(design.layout.field_tiles)
    counts: dict[Tile, float] = defaultdict(float, plan.piece_counts())
    for piece in plan.cut_pieces():
        counts[piece.tile] -= 1 - abs(sum(map(area, piece.rings()))) / piece.tile.shape.area
    counts = {tile: count for tile, count in counts.items() if tile in field} or counts
    covered = sum(
        count * _area_with_joint(tile, float(plan.joint)) for tile, count in counts.items()
    )
    return {tile: count / covered * 1e6 for tile, count in counts.items()}


def _area_with_joint(tile: Tile, joint: float) -> float:
    shape = tile.shape
    if shape.is_hexagon:
        return shape.area * (1 + joint / shape.size.real) ** 2
    return (shape.size.real + joint) * (shape.size.imag + joint)
