"""The one way from a tile to pixels: its face is drawn where it lies, a block at a time."""

import math
from collections.abc import Iterator
from functools import lru_cache, partial
from typing import NamedTuple

from PIL import Image, ImageChops

from renderer.art import outline
from renderer.art.colors import RGB
from renderer.art.pose import POSES, Pose
from renderer.faces.coats import coats_of, shared_symmetries
from renderer.faces.style import Style
from renderer.output.raster.boxes import Box, Size, before_pose, blocks_of, grown, posed, size_of
from renderer.output.raster.fill import Shapes, Transform, stepped
from renderer.output.raster.masks import FigureMask, is_full, scaled, seal
from renderer.output.raster.scale import lies_square
from renderer.output.raster.store import Store
from renderer.text.tile import Tile

_KEPT_BYTES = 96_000_000  # two rows of blocks across the largest tile, on the slant
_KEPT_FACES = 128  # more than a design has tiles


class Stance(NamedTuple):
    """How a tile lies in a picture of its own, which just holds it."""

    tile: Tile
    size: complex  # its width and height in pixels, before it is turned
    angle: float = 0  # degrees clockwise
    shift: complex = 0j  # of its centre from the picture's: half a pixel at most, each way

    @property
    def fills_picture(self) -> bool:
        """Whether it is an upright rectangle, and so lies on whole pixels."""
        return lies_square(self.tile, self.angle)

    @property
    def extent(self) -> Size:
        """The size of its picture."""
        return _extent(self.size, self.angle, self.fills_picture)


@lru_cache(maxsize=256)
def _extent(size: complex, angle: float, is_filled: bool) -> Size:
    quarters, rest = divmod(angle, 90)
    turn = outline.rotation(rest)
    width = size.real * turn.real + size.imag * turn.imag
    height = size.real * turn.imag + size.imag * turn.real
    if not is_filled:  # even, so that its centre is a pixel's corner, and with room for the shift
        width = 2 * math.ceil(width / 2 + 1)
        height = 2 * math.ceil(height / 2 + 1)
    return Pose.turn(int(quarters)).fit(round(width), round(height))


class _Daub(NamedTuple):
    """What a coat paints of a block: its mask is no larger than it need be."""

    ink: RGB
    mask: Image.Image
    box: Box


class Face:
    """A tile's face at one size and angle. Pixels are measured from its centre."""

    def __init__(self, style: Style, store: Store, tile: Tile, size: complex, angle: float) -> None:
        turn = outline.rotation(angle)
        transform = Transform.fitting(tile.face, size, turn)
        coats = coats_of(tile, style)
        self._ground = style.ground_rgb(tile)
        self._bitmap = None
        if tile.bitmap:
            from renderer.output.raster.bitmaps import LaidBitmap

            self._bitmap = LaidBitmap(tile, style, store, size, turn)
        self._is_square = lies_square(tile, angle)
        self._coats = [
            (coat, FigureMask(coat.figure, transform, self._is_square, store)) for coat in coats
        ]
        edge = [transform.place(corner) for corner in tile.edge]
        self._edge = Shapes.of_rings([edge])
        own = shared_symmetries(tile, coats).intersection(tile.shape.poses)
        self.symmetries = _poses_in_picture(own, transform)

    def draw(self, box: Box, centre: complex) -> Image.Image:
        """Draw a box of a picture in which the face's centre is at `centre`.

        It is RGBA, and clear outside the tile, unless the tile's edges lie square.
        """
        wider = grown(box, 1)  # sealing a pixel reads those beside it
        size = size_of(wider)
        origin = complex(wider[0], wider[1]) - centre
        inside = self._edge.mask(size, origin) or Image.new("L", size)
        daubs = list(self._daubs_from_top(inside, origin)) if inside.getbbox() else []
        if daubs and is_full(daubs[-1].mask, size):
            picture = Image.new("RGB", size_of(box), daubs.pop().ink)
        elif self._bitmap:
            picture = self._bitmap.draw(box, centre)
        else:
            picture = Image.new("RGB", size_of(box), self._ground)
        for ink, mask, (left, top, _, _) in reversed(daubs):
            # A mask lets a picture through three times as fast as it does a colour.
            picture.paste(Image.new("RGB", mask.size, ink), (left - 1, top - 1), mask)
        if not self._is_square:
            picture.putalpha(stepped(inside.crop(grown((0, 0, *size), -1))))
        return picture

    def _daubs_from_top(self, inside: Image.Image, origin: complex) -> Iterator[_Daub]:
        """Yield what shows of each coat, from the last that is painted."""
        covered = ImageChops.invert(inside)
        may_meet = not self._is_square  # a slanting edge is met like a coat above
        for coat, figure in reversed(self._coats):
            whole_mask = figure.mask(inside.size, origin)
            inked = whole_mask.getbbox() if whole_mask else None
            if not whole_mask or not inked:
                continue
            if coat.share < 1:  # a tint hides nothing, so it is not sealed
                yield _Daub(coat.ink, scaled(whole_mask.crop(inked), coat.share), inked)
                continue
            if is_full(whole_mask, inside.size):  # no coat beneath it can show
                yield _Daub(coat.ink, whole_mask, inked)
                return

            box = grown(inked, 2)  # sealing can fill the next pixel out, and reads the one beyond
            mask = whole_mask.crop(box)
            if may_meet:
                seal(mask, covered.crop(box))
            yield _Daub(coat.ink, mask, box)
            covered = ImageChops.add(covered, whole_mask)
            may_meet = True


def _poses_in_picture(own: set[Pose], transform: Transform) -> list[Pose]:
    """List the poses of a picture that do to a face what one of its `own` symmetries does."""

    def is_same(in_picture: Pose, on_face: Pose) -> bool:
        return all(
            abs(in_picture.place(transform.place(step)) - transform.place(on_face.place(step)))
            < 1e-9 * transform.zoom
            for step in (1, 1j)
        )

    return [pose for pose in POSES if any(is_same(pose, each) for each in own)]


class Painter:
    """Draws the faces of one floor. A block that is a turn or a mirror of another is posed."""

    def __init__(self, style: Style) -> None:
        self.store = Store(_KEPT_BYTES)
        self._face = lru_cache(_KEPT_FACES)(partial(Face, style, self.store))

    def blocks(self, stance: Stance, window: Box) -> Iterator[tuple[Box, Image.Image]]:
        """Yield the blocks of a tile's picture that reach into a window of it."""
        for box in blocks_of(stance.extent, window):
            yield box, self._block(stance, box)

    def _block(self, stance: Stance, box: Box) -> Image.Image:
        return self.store.get((stance, box), lambda: self._new_block(stance, box))

    def _new_block(self, stance: Stance, box: Box) -> Image.Image:
        extent = stance.extent
        quarters, rest = divmod(stance.angle, 90)
        if quarters:
            turn = Pose.turn(int(quarters))
            unturned = stance._replace(angle=rest, shift=turn.inverse.place(stance.shift))
            return posed(self._block(unturned, before_pose(box, turn, extent)), turn)

        face = self._face(stance.tile, stance.size, stance.angle)
        sources = [
            (before_pose(box, pose, extent), pose)
            for pose in face.symmetries
            if pose.place(stance.shift) == stance.shift
        ]
        source, pose = min(sources)
        if source != box:
            return posed(self._block(stance, source), pose)

        block = face.draw(box, complex(*extent) / 2 + stance.shift)
        for source, pose in sources:
            # Rounding leaves it a step from its own image, which shows only if it lies square.
            if pose and source == box and stance.fills_picture:
                block = ImageChops.lighter(block, posed(block, pose))
        return block
