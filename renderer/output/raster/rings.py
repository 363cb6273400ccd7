"""The mask of a cut piece, or of a room."""

from collections.abc import Sequence

from PIL import Image, ImageDraw

from renderer.art import outline
from renderer.art.outline import Ring

_LEAN = 0.01  # a corner that points straight along an axis leans a little, once it is rounded


def rings_mask(rings: Sequence[Ring], size: tuple[int, int], snapped: bool = False) -> Image.Image:
    """Of rings that do not cross. With `snapped`, square corners lie on whole pixels."""
    if snapped:
        rings = [
            [complex(round(at.real), round(at.imag)) for at in ring] if len(ring) < 90 else ring
            for ring in rings
        ]
    is_square = all(
        a.real == b.real or a.imag == b.imag for ring in rings for a, b in outline.edges_of(ring)
    )
    samples = 1 if is_square else 4 if max(size) <= 256 else 2
    mask = Image.new("L", (size[0] * samples, size[1] * samples))
    for ring in sorted(rings, key=lambda ring: -abs(outline.area(ring))):
        way = 1 if outline.area(ring) > 0 else -1
        corners = []
        for before, at, after in zip([ring[-1], *ring], ring, [*ring[1:], ring[0]], strict=False):
            # Pillow fills the samples on a polygon's far edges too, so those step one back.
            outward = (
                -1j * way * sum(step / abs(step) for step in (at - before, after - at) if step)
            )
            x, y = round(at.real * samples), round(at.imag * samples)
            corners.append((x - (outward.real > _LEAN), y - (outward.imag > _LEAN)))
        ImageDraw.Draw(mask).polygon(corners, 255 if way > 0 else 0)
    return mask.reduce(samples) if samples > 1 else mask
