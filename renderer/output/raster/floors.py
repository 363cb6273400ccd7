"""The picture of a floor, any window of which can be drawn alone."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache, partial
from itertools import product
from typing import TypeVar
from weakref import WeakMethod

from PIL import Image

from renderer import limits
from renderer.art import outline
from renderer.art.outline import Ring
from renderer.art.pose import Pose
from renderer.faces.style import Style
from renderer.floor.plan import GridPlan, Piece, halves
from renderer.output.raster.masks import Box, before_pose, cut, posed
from renderer.output.raster.rings import rings_mask
from renderer.output.raster.scale import Scale, placement_of
from renderer.output.raster.slanting import slanted, slanted_part
from renderer.output.raster.tiles import LargeTile, draw_tile
from renderer.text.tile import Laid, Tile

SMALLER = "use a smaller cell or dpi, or fewer tiles"
HOLE = (255, 255, 255, 0)  # white, for programs that drop the alpha
T = TypeVar("T")
_WHOLE_PIXELS = 16_000_000  # of tiles' pictures that are kept whole
_LARGEST_SPRITE, _PATCH = 2048, 512  # pixels; a larger tile in a bond is drawn by patches


def raster_of(scale: Scale, style: Style) -> "Raster":
    return (GridRaster if isinstance(scale.plan, GridPlan) else PieceRaster)(scale, style)


def _kept(method: Callable[..., T], most: int | None = None) -> Callable[..., T]:
    """Cached with no cycle, so that a raster's pictures are freed as soon as it is dropped."""
    weak = WeakMethod(method)

    def call(*arguments: object) -> T:
        bound = weak()
        assert bound
        return bound(*arguments)

    return lru_cache(most)(call)


class Raster(ABC):
    """Each kind of tile is drawn once."""

    mode: str

    def __init__(self, scale: Scale, style: Style) -> None:
        self.scale, self.style, self.size = scale, style, scale.size
        self.tile, self._large = _kept(self._draw_tile), _kept(self._prepare_large)
        side, count = scale.tile, len(scale.plan.floor.laid)
        self.is_large = count * side**2 > _WHOLE_PIXELS and side > 512
        limits.check(side, limits.TILE_PIXELS_SIDE, "pixels across one tile", SMALLER)
        limits.check(
            count * side**2, limits.DISTINCT_TILE_PIXELS, "pixels of distinct tiles", SMALLER
        )

    def _draw_tile(self, laid: Laid) -> Image.Image:
        if laid.mitre:
            return self._mitred(laid, (0, 0, self.scale.tile, self.scale.tile))
        if laid.turns:
            return posed(self.tile(Laid(laid.tile)), Pose.turn(laid.turns))
        return draw_tile(laid.tile, self.style, self.scale.tile)

    def _prepare_large(self, tile: Tile) -> LargeTile:
        return LargeTile(tile, self.style, self.scale.tile // tile.side)

    def part(self, laid: Laid, box: Box) -> Image.Image:
        """Of a tile as it is laid."""
        side = self.scale.tile
        if not self.is_large or side % laid.tile.side:
            return self.tile(laid) if box == (0, 0, side, side) else cut(self.tile(laid), box)
        if laid.mitre:
            return self._mitred(laid, box)
        pose = Pose.turn(laid.turns)
        return posed(self._large(laid.tile).window(before_pose(box, pose, (side, side))), pose)

    def _mitred(self, laid: Laid, box: Box) -> Image.Image:
        assert laid.mitre
        side, joint = self.scale.tile, self.scale.pixels(self.scale.plan.joint)
        from dataclasses import replace

        in_pixels = replace(laid.tile, shape=laid.tile.shape.rectangle(side, side))
        corner = Piece(in_pixels, side / 2 * (1 + 1j) - complex(*box[:2]), 90 * laid.turns)
        picture = Image.new("RGB", (box[2] - box[0], box[3] - box[1]), self.style.rgb("grout"))
        for index, half in enumerate(halves(corner, laid.mitre, joint)):
            mask = rings_mask(half.rings(), picture.size) if joint or index else None
            picture.paste(self.part(Laid(laid.tile, int(half.angle // 90)), box), mask=mask)
        return picture

    @abstractmethod
    def window(self, box: Box) -> Image.Image: ...

    def image(self) -> Image.Image:
        width, height = self.size
        limits.check(width * height, limits.IMAGE_PIXELS, "pixels", f"save a PNG, or {SMALLER}")
        return self.window((0, 0, width, height))


class GridRaster(Raster):
    def __init__(self, scale: Scale, style: Style) -> None:
        super().__init__(scale, style)
        assert isinstance(scale.plan, GridPlan)
        self.grid = scale.grid(scale.plan)
        self.mode = "RGBA" if scale.plan.floor.has_holes else "RGB"

    def window(self, box: Box) -> Image.Image:
        (left, top, right, bottom), grout = box, self.style.rgb("grout")
        image = Image.new(
            self.mode, (right - left, bottom - top), HOLE if self.mode == "RGBA" else grout
        )
        for laid, x, y in self.grid.pieces(box):
            if self.mode == "RGBA":
                image.paste(
                    grout,
                    (x.bed_start - left, y.bed_start - top, x.bed_stop - left, y.bed_stop - top),
                )
            x0, x1, y0, y1 = (
                max(x.start, left),
                min(x.stop, right),
                max(y.start, top),
                min(y.stop, bottom),
            )
            if x0 < x1 and y0 < y1:
                part = (x0 - x.origin, y0 - y.origin, x1 - x.origin, y1 - y.origin)
                image.paste(self.part(laid, part), (x0 - left, y0 - top))
        return image


class PieceRaster(Raster):
    """Square pieces lie on whole pixels. Slanted ones lie on finer steps, to keep joints even."""

    def __init__(self, scale: Scale, style: Style) -> None:
        super().__init__(scale, style)
        plan, self._per_mm = scale.plan, scale.per_mm
        self._steps = scale.slant_steps
        self._slanted, self._sprite = _kept(self._draw_slanted), _kept(self._draw_sprite)
        mask_side = _PATCH if scale.tile > _LARGEST_SPRITE else scale.tile
        self._mask = _kept(self._draw_mask, max(4, 40_000_000 // mask_side**2))
        self._patch = _kept(self._draw_patch, 96)
        stretch = [pixels / float(mm) for pixels, mm in zip(self.size, plan.size, strict=True)]
        self._bed = [
            [complex(at.real * stretch[0], at.imag * stretch[1]) for at in ring]
            for ring in plan.bed()
        ]
        is_full = sum(map(outline.area, self._bed)) > math.prod(self.size) - 0.01
        self.mode = "RGB" if is_full else "RGBA"

    def window(self, box: Box) -> Image.Image:
        left, top, right, bottom = box
        image = Image.new("RGB", (right - left, bottom - top), self.style.rgb("grout"))
        x0, y0, x1, y1 = (Fraction(edge / self._per_mm) for edge in box)
        for piece in self.scale.plan.pieces((x0, y0, x1, y1)):
            extent = self.scale.extent(piece.angle)
            corner = placement_of(self.scale, piece).centre - extent / 2 * (1 + 1j)
            x, y = math.floor(corner.real), math.floor(corner.imag)
            if self.scale.tile > _LARGEST_SPRITE:
                within = (left - x, top - y, right - x, bottom - y)
                for (across, down, _, _), patch, shape in self._patches(piece, within):
                    image.paste(patch, (x + across - left, y + down - top), shape)
            elif x < right and y < bottom and x + extent >= left and y + extent >= top:
                shift = corner - complex(x, y)
                sprite = self._sprite(piece.tile, piece.angle, shift)
                is_square = not piece.kept and not piece.angle % 90
                mask = None if is_square else self._mask(self._rings(piece, shift), sprite.size)
                image.paste(sprite, (x - left, y - top), mask)
        if self.mode == "RGB":
            return image
        result = Image.new("RGBA", image.size, HOLE)
        for strip_top, alpha in self._bed_strips(box):
            part = cut(image, (0, strip_top, image.width, strip_top + alpha.height))
            part.putalpha(alpha)
            result.paste(part, (0, strip_top), alpha.point(lambda level: 255 * bool(level)))
        return result

    def _bed_strips(self, box: Box) -> Iterator[tuple[int, Image.Image]]:
        left, top, right, bottom = box
        rows = max(1, 1_000_000 // (right - left))
        for y in range(top, bottom, rows):
            rings = [[at - complex(left, y) for at in ring] for ring in self._bed]
            yield y - top, rings_mask(rings, (right - left, min(rows, bottom - y)), snapped=True)

    def _rings(self, piece: Piece, shift: complex) -> tuple[tuple[complex, ...], ...]:
        """In the sprite's pixels."""
        plan = self.scale.plan
        zoom = self.scale.tile / float(plan.finest.shape.width)
        if not plan.joint and piece.angle % 90:  # overlap, or the bed would show in a fine line
            zoom *= 1 + 1.5 / self.scale.tile
        middle = shift + self.scale.extent(piece.angle) / 2 * (1 + 1j)
        rings = (((at - piece.centre) * zoom + middle for at in ring) for ring in piece.rings())
        return tuple(
            tuple(complex(round(at.real, 3), round(at.imag, 3)) for at in ring) for ring in rings
        )

    def _draw_mask(self, rings: Sequence[Ring], size: tuple[int, int]) -> Image.Image:
        return rings_mask(rings, size)

    def _draw_sprite(self, tile: Tile, angle: int, shift: complex) -> Image.Image:
        if not angle % 90:
            return self.tile(Laid(tile, angle // 90 % 4))
        steps, side = self._steps, (self.scale.extent(angle) + 1) * self._steps
        x, y = round(shift.real * steps), round(shift.imag * steps)
        turned = posed(self._slanted(tile), Pose.turn(angle // 90))
        return cut(turned, (-x, -y, side - x, side - y)).reduce(steps)

    def _draw_slanted(self, tile: Tile) -> Image.Image:
        picture = draw_tile(tile, self.style, self.scale.tile * self._steps)
        return slanted(picture, self.scale.extent(45), self._steps)

    def _patches(self, piece: Piece, within: Box) -> Iterator[tuple[Box, Image.Image, Image.Image]]:
        """Of a large sprite, with masks. They are fixed, so that every window rounds alike."""
        extent, rings = self.scale.extent(piece.angle), self._rings(piece, 0)
        across, down = (
            range(max(start, 0) // _PATCH * _PATCH, min(stop, extent), _PATCH)
            for start, stop in (within[::2], within[1::2])
        )
        for y, x in product(down, across):
            box = (x, y, min(x + _PATCH, extent), min(y + _PATCH, extent))
            moved = tuple(tuple(at - complex(x, y) for at in ring) for ring in rings)
            mask = self._mask(moved, (box[2] - x, box[3] - y))
            if mask.getbbox():
                yield box, self._patch(piece.tile, int(piece.angle), box), mask

    def _draw_patch(self, tile: Tile, angle: int, box: Box) -> Image.Image:
        if not angle % 90:
            return self.part(Laid(tile, angle // 90 % 4), box)
        part_of = partial(self.part, Laid(tile))
        return slanted_part(part_of, self.scale.tile, self.scale.extent(angle), angle, box)
