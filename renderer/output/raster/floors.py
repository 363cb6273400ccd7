"""The picture of a floor, any window of which can be drawn alone."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator
from fractions import Fraction

from PIL import Image

from renderer import limits
from renderer.art import outline
from renderer.art.outline import Ring
from renderer.faces.style import Style
from renderer.floor.plan import Piece, halves
from renderer.output.raster.boxes import Box, Size, blocks_of, moved, size_of
from renderer.output.raster.faces import Painter, Stance
from renderer.output.raster.fill import Shapes, Transform, stepped
from renderer.output.raster.masks import scaled
from renderer.output.raster.scale import Scale
from renderer.text.tile import Laid

SMALLER = "use a smaller cell or dpi, or fewer tiles"
HOLE = (255, 255, 255, 0)  # white, for programs that drop the alpha
STRIP_PIXELS = 2_000_000  # of a picture that is written a strip at a time
_IS_CLEAR = [255] + [0] * 255
_SAME = 1e-3  # of a pixel


class Picture(ABC):
    """A picture that need not be held whole."""

    mode: str
    size: Size
    dpi: float

    @abstractmethod
    def strips(self) -> Iterator[Image.Image]:
        """Draw it from the top, some rows at a time."""

    def image(self) -> Image.Image:
        """Draw it whole."""
        width, height = self.size
        limits.check(width * height, limits.IMAGE_PIXELS, "pixels", f"save a PNG, or {SMALLER}")
        image = Image.new(self.mode, self.size, None)
        top = 0
        for strip in self.strips():
            if strip.size == self.size:
                return strip
            image.paste(strip, (0, top))
            top += strip.height
        return image


class Raster(Picture):
    """A floor at one scale."""

    def __init__(self, scale: Scale, style: Style) -> None:
        self.scale = scale
        self.size = scale.size
        self.dpi = scale.dpi
        self.grout = style.rgb("grout")
        self._painter = Painter(style)
        sizes = [scale.size_of(laid.tile) for laid in scale.plan.floor.laid]
        longest = max(max(size.real, size.imag) for size in sizes)
        self.distinct_pixels = round(sum(size.real * size.imag for size in sizes))
        limits.check(round(longest), limits.TILE_PIXELS_SIDE, "pixels across one tile", SMALLER)
        limits.check(
            self.distinct_pixels, limits.DISTINCT_TILE_PIXELS, "pixels of distinct tiles", SMALLER
        )

    @abstractmethod
    def window(self, box: Box) -> Image.Image: ...

    def strips(self) -> Iterator[Image.Image]:
        return map(self.window, strips_of((0, 0, *self.size)))

    def _lay(
        self, image: Image.Image, stance: Stance, corner: Size, kept: Shapes | None = None
    ) -> None:
        """Paint a tile, or what is `kept` of it, with its own picture's top left at `corner`."""
        x, y = corner
        for box, block in self._painter.blocks(stance, moved((0, 0, *image.size), -x, -y)):
            mask = block if block.mode == "RGBA" else None
            if kept:
                mask = stepped(kept.coverage(box))
            if mask and not self.scale.plan.joint:
                # Two tiles that share a pixel would let the bed through, unless one fills it.
                mask = scaled(mask.getchannel(mask.mode[-1]), 2)
            image.paste(block, (x + box[0], y + box[1]), mask)


class GridRaster(Raster):
    """Straight rows of like rectangles."""

    def __init__(self, scale: Scale, style: Style) -> None:
        super().__init__(scale, style)
        self.grid = scale.grid
        self.mode = "RGBA" if scale.plan.floor.has_holes else "RGB"
        self.whole: Box = (0, 0, self.grid.across.tile, self.grid.down.tile)

    def window(self, box: Box) -> Image.Image:
        left, top, right, bottom = box
        has_holes = self.mode == "RGBA"
        image = Image.new(self.mode, size_of(box), HOLE if has_holes else self.grout)
        for laid, x, y in self.grid.pieces(box):
            if has_holes:
                bed = (x.bed_start, y.bed_start, x.bed_stop, y.bed_stop)
                image.paste(self.grout, moved(bed, -left, -top))
            seen = (max(x.start, left), max(y.start, top), min(x.stop, right), min(y.stop, bottom))
            if seen[0] < seen[2] and seen[1] < seen[3]:
                part = self.part(laid, moved(seen, -x.origin, -y.origin))
                image.paste(part, (seen[0] - left, seen[1] - top))
        return image

    def part(self, laid: Laid, box: Box) -> Image.Image:
        """Return a part of a tile as it is laid."""
        if box == self.whole:
            return self._painter.store.get(laid, lambda: self._new_part(laid, box))
        return self._new_part(laid, box)

    def _new_part(self, laid: Laid, box: Box) -> Image.Image:
        image = Image.new("RGB", size_of(box), self.grout)
        corner = (-box[0], -box[1])
        size = complex(*size_of(self.whole))
        if not laid.mitre:
            self._lay(image, Stance(laid.tile, size, laid.angle), corner)
            return image
        # As wide as the other joints, which are rounded to whole pixels.
        joint = self.scale.joint * laid.tile.shape.size.real / size.real
        for half in halves(Piece(laid.tile, 0j, laid.angle), laid.mitre, joint):
            stance = Stance(laid.tile, size, half.angle)
            self._lay(image, stance, corner, _kept_of(half, stance, size / 2))
        return image


class PieceRaster(Raster):
    """Any bond, in a room of any shape."""

    def __init__(self, scale: Scale, style: Style) -> None:
        super().__init__(scale, style)
        plan = scale.plan
        width, height = self.size
        to_pixels = Transform(width / float(plan.size[0]), 1j * height / float(plan.size[1]))
        rings = plan.bed() or [outline.rectangle(0, 0, *map(float, plan.size))]
        bed = [[to_pixels.place(corner) for corner in ring] for ring in rings]
        is_full = sum(map(outline.area, bed)) > math.prod(self.size) - 0.01
        self.mode = "RGB" if is_full else "RGBA"
        self._bed = Shapes.of_rings(map(_crisp, bed))

    def window(self, box: Box) -> Image.Image:
        image = Image.new("RGB", size_of(box), self.grout)
        # A piece can lie a little way from its true place.
        left, top = (Fraction((edge - 2) / self.scale.per_mm) for edge in box[:2])
        right, bottom = (Fraction((edge + 2) / self.scale.per_mm) for edge in box[2:])
        for piece in self.scale.plan.pieces((left, top, right, bottom)):
            self._lay_piece(image, piece, complex(box[0], box[1]))
        if self.mode == "RGBA":
            self._clear_outside(image, box)
        return image

    def _lay_piece(self, image: Image.Image, piece: Piece, origin: complex) -> None:
        centre, size = self.scale.footprint(piece)
        stance = Stance(piece.tile, size, piece.angle % 360)
        middle = complex(*stance.extent) / 2
        corner = centre - middle - origin
        x = math.floor(corner.real + 0.5)
        y = math.floor(corner.imag + 0.5)
        if y >= image.height or y + stance.extent[1] <= 0:
            return
        stance = stance._replace(shift=corner - complex(x, y))
        kept = _kept_of(piece, stance, middle + stance.shift) if piece.kept else None
        self._lay(image, stance, (x, y), kept)

    def _clear_outside(self, image: Image.Image, window: Box) -> None:
        """Make all that is off the bed clear."""
        alpha = Image.new("L", image.size)
        for box in blocks_of(self.size, window):
            on_bed = self._bed.coverage(box)
            corner = (box[0] - window[0], box[1] - window[1])
            alpha.paste(on_bed, corner)
            if not on_bed.getextrema()[0]:
                image.paste(Image.new("RGB", on_bed.size, HOLE), corner, on_bed.point(_IS_CLEAR))
        image.putalpha(alpha)


def strips_of(box: Box) -> Iterator[Box]:
    """Part a box into strips, each small enough to be drawn at once."""
    left, top, right, bottom = box
    rows = max(1, STRIP_PIXELS // (right - left))
    for start in range(top, bottom, rows):
        yield left, start, right, min(start + rows, bottom)


def raster_of(scale: Scale, style: Style) -> Raster:
    kind = GridRaster if scale.has_courses else PieceRaster
    return kind(scale, style)


def _kept_of(piece: Piece, stance: Stance, centre: complex) -> Shapes:
    """Return what is left of a cut piece, in the pixels of its tile's own picture."""
    turn = outline.rotation(piece.angle)
    to_pixels = Transform.fitting(piece.tile.shape.size, stance.size, turn)
    rings: list[Ring] = [[centre + to_pixels.place(at) for at in ring] for ring in piece.on_tile()]
    return Shapes.of_rings(map(_crisp, rings) if stance.fills_picture else rings)


def _crisp(ring: Ring) -> Ring:
    """Move a ring's level and upright edges onto whole pixels."""
    corners = []
    for index, corner in enumerate(ring):
        steps = (corner - ring[index - 1], corner - ring[(index + 1) % len(ring)])
        is_upright = any(abs(step.real) < _SAME < abs(step.imag) for step in steps)
        is_level = any(abs(step.imag) < _SAME < abs(step.real) for step in steps)
        x = math.floor(corner.real + 0.5 + _SAME) if is_upright else corner.real
        y = math.floor(corner.imag + 0.5 + _SAME) if is_level else corner.imag
        corners.append(complex(x, y))
    return corners
