"""A tile's bitmap in a picture of a floor, at any size and angle."""

from PIL import Image

from renderer.faces.bitmaps import face_image, own_size
from renderer.faces.style import Style
from renderer.output.raster.boxes import Box, moved, size_of
from renderer.output.raster.fill import Transform
from renderer.output.raster.store import Store
from renderer.text.tile import Tile

_MOST_ENLARGED = 2048  # pixels a side, or 16 MB; a larger face is enlarged a block at a time
_SPARE = 2  # pixels round a face, for those that its slanting edge only partly covers


class LaidBitmap:
    """It is first resampled to the size at which it lies, so that turning it cannot alias."""

    def __init__(
        self, tile: Tile, style: Style, store: Store, size: complex, turn: complex
    ) -> None:
        self._tile = tile
        self._style = style
        self._store = store
        width, height = (
            max(1, min(round(side), max(own, _MOST_ENLARGED)))
            for side, own in zip((size.real, size.imag), own_size(tile), strict=True)
        )
        self._size = (width, height)
        to_picture = Transform.fitting(complex(width, height), size, turn)
        self._from_picture = to_picture.inverse()

    def draw(self, box: Box, centre: complex) -> Image.Image:
        """Draw a box of a picture in which the face's centre is at `centre`."""
        source = self._store.get((self._tile, self._size), self._with_spare)
        across, down = self._from_picture
        from_centre = self._from_picture.place(complex(box[0], box[1]) - centre)
        corner = complex(*source.size) / 2 + from_centre
        x, y = round(corner.real), round(corner.imag)
        if (across, down, corner) == (1, 1j, complex(x, y)):
            return source.crop(moved((0, 0, *size_of(box)), x, y))
        matrix = (across.real, down.real, corner.real, across.imag, down.imag, corner.imag)
        return source.transform(
            size_of(box), Image.Transform.AFFINE, matrix, Image.Resampling.BICUBIC
        )

    def _with_spare(self) -> Image.Image:
        face = face_image(self._tile, self._style, self._size)
        wider = (face.width + 2 * _SPARE, face.height + 2 * _SPARE)
        source = face.resize(wider, Image.Resampling.NEAREST)
        source.paste(face, (_SPARE, _SPARE))
        return source
