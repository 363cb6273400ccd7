"""The masks of a face's coats."""

import math
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, reduce

from PIL import Image, ImageChops

from renderer.faces.figures import Figure, Part
from renderer.output.raster.boxes import Size, grown
from renderer.output.raster.fill import STEPS, Shapes, Transform, stepped
from renderer.output.raster.letters import Letters
from renderer.output.raster.stamps import Stamps
from renderer.output.raster.store import Store

_LARGEST_STAMP = 512  # pixels a side; every pose of every shape is held while its face is drawn
_NEARLY_FULL = 255 - math.ceil(255 / STEPS) - 1  # a sum of masks can be rounded down by one step
_IS_FULL = [255 * (level >= _NEARLY_FULL) for level in range(256)]


class FigureMask:
    """A coat's figure, ready to be drawn through one transform for any window."""

    def __init__(self, figure: Figure, transform: Transform, is_square: bool, store: Store) -> None:
        self._samples = _samples_for(figure, transform)
        fine = Transform(transform.across * self._samples, transform.down * self._samples)
        is_stamped = is_square and _can_stamp(figure, transform)
        fills = [] if is_stamped else _fills_of(figure)
        self._shapes = [Shapes.of_parts(parts, fine) for parts in fills]
        self._in_cells: list[Letters | Stamps] = []
        for stamp, centres in () if figure.is_merged else figure.stamps:
            if figure.font and not stamp.shape:
                self._in_cells.append(Letters(figure.font, stamp, centres, transform, store))
            elif is_stamped:
                self._in_cells.append(Stamps(stamp, figure.weight, centres, transform, store))

    def mask(self, size: Size, origin: complex) -> Image.Image | None:
        """Return the coverage of a picture whose top left is at `origin`, or None if it is bare."""
        masks = list(self._masks(size, origin))
        return reduce(ImageChops.lighter, masks) if masks else None

    def _masks(self, size: Size, origin: complex) -> Iterator[Image.Image]:
        samples = self._samples
        for shapes in self._shapes:
            mask = shapes.mask((size[0] * samples, size[1] * samples), origin * samples)
            if mask and mask.getbbox():
                yield stepped(mask.reduce(samples) if samples > 1 else mask)
        if self._in_cells:
            mask = Image.new("L", size)
            for each in self._in_cells:
                each.draw(mask, origin)
            yield mask


def _can_stamp(figure: Figure, transform: Transform) -> bool:
    """Tell whether an upright figure's shapes are small, and lie in cells of whole pixels."""
    width = transform.across.real
    height = transform.down.imag * figure.face.imag / figure.grid.rows
    if figure.is_merged or not all(math.isclose(side, round(side)) for side in (width, height)):
        return False
    longest = max(max(stamp.width, stamp.height) for stamp, _ in figure.stamps)
    return longest * transform.zoom <= _LARGEST_STAMP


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


def scaled(mask: Image.Image, share: float) -> Image.Image:
    """Multiply a mask's coverage, up to the full."""
    return mask if share == 1 else mask.point(_levels_times(share))


@cache
def _levels_times(share: float) -> list[int]:
    return [min(round(level * share), 255) for level in range(256)]


def is_full(mask: Image.Image, size: Size) -> bool:
    """Tell whether a mask wholly covers a picture of `size`."""
    return mask.size == size and mask.getextrema() == (255, 255)


def seal(mask: Image.Image, above: Image.Image) -> None:
    """Fill a coat in where it meets what lies over it, or the tile's edge.

    Two coats that each cover half of a pixel would let a quarter of the ground through, as a
    hairline. Where this mask and the sum of those `above` fill a pixel and the four beside it,
    nothing beneath should show. The outermost pixels are only read.
    """
    if not (met := above.getbbox()):
        return
    box = grown(met, 2)
    own = mask.crop(box)
    covered = least = ImageChops.add(own, above.crop(box))
    width, height = own.size
    for x, y in ((1, 0), (-1, 0), (0, 1), (0, -1)):
        least = ImageChops.darker(least, covered.crop((x, y, x + width, y + height)))
    mask.paste(ImageChops.lighter(own, least.point(_IS_FULL)), box)
