"""A floor's picture as PNG's filtered scanlines, without building the picture."""

import math
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cache
from itertools import repeat
from typing import NamedTuple

from PIL import Image, ImageChops

from renderer.art.pose import Pose
from renderer.output.raster.boxes import cut, posed
from renderer.output.raster.floors import HOLE, STRIP_PIXELS, GridRaster, Picture
from renderer.output.raster.indexing import indexed, palette_of
from renderer.text.floor import joints
from renderer.text.tile import Laid

_WHOLE_PIXELS = 16_000_000  # of distinct tiles, up to which their lines are kept whole
_INDEXED_PIXELS = 4_000_000  # a smaller file gains little, and RGB is easier on other programs
_CACHED_PIXELS = 64_000  # so few stay in the processor's cache, and are filtered thrice as fast
_NO_FILTER, _UP_FILTER = b"\0", b"\2"


class _Joint(NamedTuple):
    tiled: tuple[bool, ...]
    height: int


class _Course(NamedTuple):
    tiles: Sequence[Laid | None]
    height: int
    top: int  # within its tiles


Content = _Joint | _Course  # of a band


def lines_of(picture: Picture) -> Iterator[Iterator[bytes]]:
    """Yield the lines of each strip, for a picture whose rows do not repeat."""
    return map(_strip_lines, picture.strips())


def _strip_lines(strip: Image.Image) -> Iterator[bytes]:
    """Filter a strip. It is a generator, so that the thread that compresses it does the work."""
    yield from map(bytes.__add__, _filters(strip.height), _filtered(strip))


class Scanlines:
    """A grid's are joined from the lines of each piece. A band is a row of tiles, or a joint."""

    def __init__(self, raster: GridRaster) -> None:
        self._raster, self._columns = raster, raster.grid.across.spans()
        self._pieces: dict[Hashable, list[bytes]] = {}
        self._indexed = cache(self._index)
        grout, has_holes = raster.grout, raster.mode == "RGBA"
        unturned = {laid if laid.mitre else Laid(laid.tile) for laid in raster.grid.floor.laid}
        first = [HOLE[:3], grout] if has_holes else [grout]
        self._is_large = raster.distinct_pixels > _WHOLE_PIXELS and max(raster.whole) > 512
        is_worthwhile = math.prod(raster.size) > _INDEXED_PIXELS and not self._is_large
        tiles = (raster.part(laid, raster.whole) for laid in unturned)
        self.palette = palette_of(first, tiles) if is_worthwhile else None
        self._grout = bytes([has_holes] if self.palette else (*grout, 255)[: len(raster.mode)])
        self._hole = bytes([0] if self.palette else HOLE)

    def contents(self) -> Iterator[Content]:
        floor, down = self._raster.grid.floor, self._raster.grid.down
        everywhere, rows = (True,) * len(self._columns), down.tile
        if self._is_large:
            distinct = min(len(floor.laid), len(self._columns))
            rows = max(1, STRIP_PIXELS // (self._raster.grid.across.tile * distinct))
        for place in range(down.count + 1):
            if height := down.joint if 0 < place < down.count else down.margin:
                yield _Joint(floor.tiled_along(place) if floor.has_holes else everywhere, height)
            start, stop = down.span(place).kept if place < down.count else (0, 0)
            for top in range(start, stop, rows):
                yield _Course(floor.rows[place], min(rows, stop - top), top)

    def of(self, band: Content) -> Iterator[bytes]:
        if self._is_large:
            self._pieces.clear()
        if isinstance(band, _Joint):
            tiled = band.tiled
            parts = [
                self._flat(x.stop - x.start, band.height, grouted)
                for x, grouted in zip(self._columns, tiled, strict=True)
            ]
        else:
            tiled, down = tuple(map(bool, band.tiles)), (band.top, band.top + band.height)
            parts = [
                self._piece(tile, x.kept, down)
                for tile, x in zip(band.tiles, self._columns, strict=True)
            ]
        widths = [x.start - x.bed_start for x in self._columns] + [self._raster.grid.across.margin]
        line: list[Iterable[bytes]] = [_filters(band.height)]
        for place, grouted in enumerate(joints(tiled)):
            line += [self._flat(widths[place], band.height, grouted), *parts[place : place + 1]]
        return map(b"".join, zip(*line, strict=True))

    def _flat(self, width: int, height: int, grouted: bool) -> list[bytes]:
        key = (width, height, grouted)
        if key not in self._pieces:
            first = (self._grout if grouted else self._hole) * width
            self._pieces[key] = [first, *repeat(bytes(len(first)), height - 1)]
        return self._pieces[key]

    def _piece(
        self, tile: Laid | None, across: tuple[int, int], down: tuple[int, int]
    ) -> list[bytes]:
        if tile is None:
            return self._flat(across[1] - across[0], down[1] - down[0], grouted=False)
        key = (tile, across, down)
        if key not in self._pieces:
            box = (across[0], down[0], across[1], down[1])
            if self.palette:
                piece = cut(self._indexed(tile), box)
            else:
                piece = self._raster.part(tile, box)
                if piece.mode != self._raster.mode:
                    piece = piece.convert(self._raster.mode)
            self._pieces[key] = list(_filtered(piece))
        return self._pieces[key]

    def _index(self, laid: Laid) -> Image.Image:
        if laid.turns and not laid.mitre:
            return posed(self._indexed(Laid(laid.tile)), Pose.turn(laid.turns))
        return indexed(self._raster.part(laid, self._raster.whole), self.palette or [])


def _filters(height: int) -> list[bytes]:
    return [_NO_FILTER, *repeat(_UP_FILTER, height - 1)]


def _filtered(image: Image.Image) -> Iterator[bytes]:
    """Yield each row, less the row above it."""
    width, height = image.size
    stride = width * len(image.mode)
    count = max(1, _CACHED_PIXELS // width)
    for top in range(0, height, count):
        bottom = min(top + count, height)
        rows = image.crop((0, top, width, bottom))
        above = image.crop((0, top - 1, width, bottom - 1))
        data = ImageChops.subtract_modulo(rows, above).tobytes()
        for start in range(0, len(data), stride):
            yield data[start : start + stride]
