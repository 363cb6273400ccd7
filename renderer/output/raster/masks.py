"""The masks of a face's coats."""

import math
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, reduce

from PIL import Image, ImageChops

from renderer.faces.coats import Figure, Part
from renderer.output.raster.boxes import Size
from renderer.output.raster.fill import Shapes, Transform
from renderer.output.raster.letters import Letters
from renderer.output.raster.store import Store

_STEPS = 16  # of coverage: enough for a smooth edge, and few enough for a PNG to be indexed
_STEPPED = [round(round(level * _STEPS / 255) * 255 / _STEPS) for level in range(256)]
_NEARLY_FULL = 255 - math.ceil(255 / _STEPS) - 1  # a sum of masks can be rounded down by one step
_IS_FULL = [255 * (level >= _NEARLY_FULL) for level in range(256)]


class FigureMask:
    """A coat's figure, ready to be drawn through one transform for any window."""

    def __init__(self, figure: Figure, transform: Transform, store: Store) -> None:
        self._samples = _samples_for(figure, transform)
        fine = Transform(transform.across * self._samples, transform.down * self._samples)
        self._shapes = [Shapes.of_parts(parts, fine) for parts in _fills_of(figure)]
        self._letters = [
            Letters(figure.font, stamp, centres, transform, store)
            for stamp, centres in figure.stamps
            if figure.font and not stamp.shape and not figure.is_merged
        ]

    def mask(self, size: Size, origin: complex) -> Image.Image | None:
        """Return the coverage of a picture whose top left is at `origin`, or None if it is bare."""
        masks = list(self._masks(size, origin))
        return reduce(ImageChops.lighter, masks) if masks else None

    def _masks(self, size: Size, origin: complex) -> Iterator[Image.Image]:
        samples = self._samples
        for shapes in self._shapes:
            if mask := shapes.mask((size[0] * samples, size[1] * samples), origin * samples):
                yield stepped(mask.reduce(samples) if samples > 1 else mask)
        if self._letters:
            lettered = Image.new("L", size)
            for letters in self._letters:
                letters.draw(lettered, origin)
            yield lettered


def _samples_for(figure: Figure, transform: Transform) -> int:
    """Choose the samples to a pixel, each way.

    Where the edges of overlapping shapes share a pixel, the filler adds their coverage. That
    would thicken the lines of a small picture.
    """
    pixels = transform.zoom * max(figure.face.real, figure.face.imag)
    if not figure.is_merged or pixels > 1024:
        return 1
    return 2 if pixels > 256 else 4


def _fills_of(figure: Figure) -> list[list[Part]]:
    """Group a figure's shapes into those that are filled together, and so abut with no seam."""
    if figure.is_merged:
        return [figure.parts]
    fills: dict[tuple[int, int], list[Part]] = defaultdict(list)
    for stamp, centres in figure.stamps:
        if not stamp.shape:
            continue
        shape = stamp.outline(figure.weight, None)
        if not figure.overshoots:
            fills[0, 0].append((shape, centres))
            continue
        # Diagonals run on along their neighbours' edges, which would be counted twice. Those in
        # every second row and column never touch.
        apart = defaultdict(list)
        for centre in centres:
            column = math.floor(centre.real / stamp.width + 0.25)
            row = math.floor(centre.imag / stamp.height + 0.25)
            apart[column % 2, row % 2].append(centre)
        for parity, own in apart.items():
            fills[parity].append((shape, own))
    return list(fills.values())


def stepped(mask: Image.Image) -> Image.Image:
    """Round a mask's coverage, so that edges make few colours."""
    return mask.point(_STEPPED)


def scaled(mask: Image.Image, share: float) -> Image.Image:
    """Multiply a mask's coverage, up to the full."""
    return mask if share == 1 else mask.point(_levels_times(share))


@cache
def _levels_times(share: float) -> list[int]:
    return [min(round(level * share), 255) for level in range(256)]


def sealed(mask: Image.Image, covered: Image.Image) -> Image.Image:
    """Fill a coat in where it meets what lies over it, or the tile's edge.

    Two coats that each cover half of a pixel would let a quarter of the ground through, as a
    hairline. `covered` is the sum of this mask and those over it. Where that is full in a pixel
    and in the four beside it, nothing beneath should show. The outermost pixels are only read.
    """
    width, height = mask.size
    least = covered
    for x, y in ((1, 0), (-1, 0), (0, 1), (0, -1)):
        least = ImageChops.darker(least, covered.crop((x, y, x + width, y + height)))
    return ImageChops.lighter(mask, least.point(_IS_FULL))
