"""PNG written in bands, so that a row of tiles is compressed once however often it recurs."""

import struct
from collections import Counter
from collections.abc import Iterator
from itertools import chain
from typing import BinaryIO

from zlib_ng import zlib_ng

from renderer import limits
from renderer.output.raster.deflate import Band, Lines, compressed, stream_of
from renderer.output.raster.floors import SMALLER, GridRaster, Picture
from renderer.output.raster.scale import pixels_per_metre
from renderer.output.raster.scanlines import Content, Scanlines, lines_of

_KEPT_BYTES = 32_000_000
_THREADED_PIXELS = 4_000_000  # of distinct bands
_COLOR_TYPES = {"RGB": 2, "P": 3, "RGBA": 6}


def write_png(picture: Picture, file: BinaryIO) -> None:
    width, height = picture.size
    limits.check(max(width, height), limits.PNG_SIDE, "pixels a side", SMALLER)
    limits.check(width * height, limits.PNG_PIXELS, "pixels", SMALLER)
    bands: Iterator[Band | Lines]
    if isinstance(picture, GridRaster):
        scanlines = Scanlines(picture)
        numbers: dict[Content, int] = {}
        order = [numbers.setdefault(content, len(numbers)) for content in scanlines.contents()]
        palette, bands = scanlines.palette, _bands(scanlines, list(numbers), order)
        height_distinct = sum(content.height for content in numbers)
    else:
        palette, height_distinct = None, height
        bands = lines_of(picture)

    def write(kind: bytes, data: bytes) -> None:
        checksum = zlib_ng.crc32(data, zlib_ng.crc32(kind))
        file.writelines((struct.pack(">I", len(data)), kind, data, struct.pack(">I", checksum)))

    color_type = _COLOR_TYPES["P" if palette else picture.mode]
    file.write(b"\x89PNG\r\n\x1a\n")
    write(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, color_type, 0, 0, 0))
    if per_metre := pixels_per_metre(picture.dpi):
        write(b"pHYs", struct.pack(">IIB", per_metre, per_metre, 1))
    if palette:
        write(b"PLTE", bytes(chain.from_iterable(palette)))
        if picture.mode == "RGBA":
            write(b"tRNS", b"\0")  # the palette's first colour is a hole
    for data in stream_of(bands, threaded=width * height_distinct > _THREADED_PIXELS):
        write(b"IDAT", data)
    write(b"IEND", b"")


def _bands(
    scanlines: Scanlines, contents: list[Content], order: list[int]
) -> Iterator[Band | Lines]:
    """Those that recur are compressed at once and kept, while there is room."""
    uses_left, kept, room = Counter(order), dict[int, Band](), _KEPT_BYTES
    for number in order:
        uses_left[number] -= 1
        if number in kept:
            yield kept[number]
            room += 0 if uses_left[number] else len(kept.pop(number).data)
        elif uses_left[number] and room > 0:
            kept[number] = compressed(scanlines.of(contents[number]))
            room -= len(kept[number].data)
            yield kept[number]
        else:
            yield scanlines.of(contents[number])
