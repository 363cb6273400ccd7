"""PNG written in bands, so that a row of tiles is compressed once however often it recurs.

A band is a row of tiles or a joint between rows. Each is a raw deflate stream that refers to
nothing above it and ends on a byte, so bands can be joined in any order.
"""

import struct
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import repeat
from typing import BinaryIO, NamedTuple

from PIL import Image, ImageChops
from zlib_ng import zlib_ng

from renderer import limits
from renderer.output.masks import cut
from renderer.output.raster import HOLE, SMALLER, GridRaster, Raster
from renderer.text.floor import joints
from renderer.text.tile import Laid

_LEVEL = 3
_ADLER_BASE = 65521
_KEPT_BYTES = 32_000_000
_STRIP_PIXELS = 2_000_000
_NO_FILTER, _UP_FILTER = b"\0", b"\2"


class _Band(NamedTuple):
    chunk: bytes
    adler: int
    length: int  # before compression


class _Joint(NamedTuple):
    tiled: tuple[bool, ...]
    height: int


class _Course(NamedTuple):
    tiles: Sequence[Laid | None]
    kept: tuple[int, int]  # the rows of its tiles that are not cut off


def write_png(raster: Raster, file: BinaryIO) -> None:
    width, height = raster.size
    limits.check(max(width, height), limits.PNG_SIDE, "pixels a side", SMALLER)
    limits.check(width * height, limits.PNG_PIXELS, "pixels", SMALLER)
    color_type = 6 if raster.mode == "RGBA" else 2
    per_metre = max(1, round(raster.scale.dpi / 0.0254))
    file.write(b"\x89PNG\r\n\x1a\n")
    file.write(_chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, color_type, 0, 0, 0)))
    file.write(_chunk(b"pHYs", struct.pack(">IIB", per_metre, per_metre, 1)))
    file.write(_chunk(b"IDAT", b"\x78\x9c"))
    adler = 1
    for band in _bands(raster) if isinstance(raster, GridRaster) else _strips(raster):
        file.write(band.chunk)
        adler = _join_adler(adler, band)
    final_empty_block = b"\x03\x00"
    file.write(_chunk(b"IDAT", final_empty_block + struct.pack(">I", adler)))
    file.write(_chunk(b"IEND", b""))


def _strips(raster: Raster) -> Iterator[_Band]:
    """Of a floor whose rows do not repeat."""
    width, height = raster.size
    rows, stride = max(1, _STRIP_PIXELS // width), width * len(raster.mode)
    for top in range(0, height, rows):
        data = _minus_row_above(raster.window((0, top, width, min(top + rows, height)))).tobytes()
        lines = range(0, len(data), stride)
        yield _compress((_UP_FILTER if at else _NO_FILTER) + data[at : at + stride] for at in lines)


def _contents(raster: GridRaster) -> Iterator[_Joint | _Course]:
    floor, down = raster.grid.floor, raster.grid.down
    everywhere = (True,) * raster.grid.across.count
    for place in range(down.count + 1):
        if height := down.joint if 0 < place < down.count else down.margin:
            yield _Joint(floor.tiled_along(place) if floor.has_holes else everywhere, height)
        if place < down.count:
            yield _Course(floor.rows[place], down.span(place).kept)


def _bands(raster: GridRaster) -> Iterator[_Band]:
    scanlines = _Scanlines(raster)
    uses_left = Counter(_contents(raster))
    kept: dict[Hashable, _Band] = {}
    room = _KEPT_BYTES
    for content in _contents(raster):
        uses_left[content] -= 1
        if content in kept:
            band = kept.pop(content)
            room += len(band.chunk)
        else:
            band = _compress(scanlines.of(content))
        if uses_left[content] and room > 0:
            kept[content] = band
            room -= len(band.chunk)
        yield band


class _Scanlines:
    """Filtered scanlines, joined from the lines of each piece without building the picture."""

    def __init__(self, raster: GridRaster) -> None:
        self._raster = raster
        self._columns = raster.grid.across.spans()
        self._depth = len(raster.mode)
        self._grout = bytes((*raster.style.rgb("grout"), 255))[: self._depth]
        self._pieces: dict[Hashable, list[bytes]] = {}

    def of(self, content: _Joint | _Course) -> Iterator[bytes]:
        parts: list[Iterable[bytes]]
        if isinstance(content, _Joint):
            tiled, height = content
            parts = [
                self._flat(x.stop - x.start, height, grouted)
                for x, grouted in zip(self._columns, tiled, strict=True)
            ]
        else:
            tiles, down = content
            tiled, height = tuple(map(bool, tiles)), down[1] - down[0]
            parts = [
                self._piece(tile, x.kept, down)
                for tile, x in zip(tiles, self._columns, strict=True)
            ]
        widths = [x.start - x.bed_start for x in self._columns] + [self._raster.grid.across.margin]
        line: list[Iterable[bytes]] = [[_NO_FILTER, *repeat(_UP_FILTER, height - 1)]]
        for place, grouted in enumerate(joints(tiled)):
            line += [self._flat(widths[place], height, grouted), *parts[place : place + 1]]
        return map(b"".join, zip(*line, strict=True))

    def _flat(self, width: int, height: int, grouted: bool) -> list[bytes]:
        key = (width, height, grouted)
        if key not in self._pieces:
            first = (self._grout if grouted else bytes(HOLE)) * width
            self._pieces[key] = [first, *repeat(bytes(len(first)), height - 1)]
        return self._pieces[key]

    def _piece(
        self, tile: Laid | None, across: tuple[int, int], down: tuple[int, int]
    ) -> list[bytes]:
        if tile is None:
            return self._flat(across[1] - across[0], down[1] - down[0], grouted=False)
        key = (tile, across, down)
        if key not in self._pieces:
            piece = self._raster.piece(tile, across, down).convert(self._raster.mode)
            data, stride = _minus_row_above(piece).tobytes(), piece.width * self._depth
            self._pieces[key] = [data[at : at + stride] for at in range(0, len(data), stride)]
        return self._pieces[key]


def _minus_row_above(image: Image.Image) -> Image.Image:
    return ImageChops.subtract_modulo(image, cut(image, (0, -1, image.width, image.height - 1)))


def _compress(scanlines: Iterable[bytes]) -> _Band:
    deflate = zlib_ng.compressobj(_LEVEL, wbits=-15)
    data, adler, length = bytearray(), 1, 0
    for line in scanlines:
        data += deflate.compress(line)
        adler = zlib_ng.adler32(line, adler)
        length += len(line)
    data += deflate.flush(zlib_ng.Z_FULL_FLUSH)
    return _Band(_chunk(b"IDAT", bytes(data)), adler, length)


def _join_adler(before: int, band: _Band) -> int:
    """The Adler-32 sum of two runs of bytes, from the sum of each."""
    carried = (before & 0xFFFF) - 1
    low = (carried + (band.adler & 0xFFFF)) % _ADLER_BASE
    high = ((before >> 16) + (band.adler >> 16) + band.length * carried) % _ADLER_BASE
    return high << 16 | low


def _chunk(kind: bytes, data: bytes) -> bytes:
    checksum = zlib_ng.crc32(data, zlib_ng.crc32(kind))
    return b"".join((struct.pack(">I", len(data)), kind, data, struct.pack(">I", checksum)))
