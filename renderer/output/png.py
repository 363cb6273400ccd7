"""PNG written in bands, so that a row of tiles is compressed once however often it recurs."""

import struct
from collections import Counter
from collections.abc import Hashable, Iterator
from itertools import chain
from typing import BinaryIO

from zlib_ng import zlib_ng

from renderer import limits
from renderer.output.deflate import Band, Lines, compressed, stream_of
from renderer.output.raster import SMALLER, GridRaster, Raster
from renderer.output.scanlines import Scanlines, strips_of

_KEPT_BYTES = 32_000_000
_THREADED_PIXELS = 8_000_000  # of bands that do not recur
_COLOR_TYPES = {"RGB": 2, "P": 3, "RGBA": 6}


def write_png(raster: Raster, file: BinaryIO) -> None:
    width, height = raster.size
    limits.check(max(width, height), limits.PNG_SIDE, "pixels a side", SMALLER)
    limits.check(width * height, limits.PNG_PIXELS, "pixels", SMALLER)
    bands: Iterator[Band | Lines]
    if isinstance(raster, GridRaster):
        scanlines = Scanlines(raster)
        palette, bands = scanlines.palette, _bands(scanlines)
        once = [band for band, uses in Counter(scanlines.bands()).items() if uses == 1]
        height_once = sum(band.height for band in once)
    else:
        palette, height_once = None, height
        bands = strips_of(raster)

    def write(kind: bytes, data: bytes) -> None:
        checksum = zlib_ng.crc32(data, zlib_ng.crc32(kind))
        file.writelines((struct.pack(">I", len(data)), kind, data, struct.pack(">I", checksum)))

    color_type = _COLOR_TYPES["P" if palette else raster.mode]
    per_metre = max(1, round(raster.scale.dpi / 0.0254))
    file.write(b"\x89PNG\r\n\x1a\n")
    write(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, color_type, 0, 0, 0))
    write(b"pHYs", struct.pack(">IIB", per_metre, per_metre, 1))
    if palette:
        write(b"PLTE", bytes(chain.from_iterable(palette)))
        if raster.mode == "RGBA":
            write(b"tRNS", b"\0")  # the palette's first colour is a hole
    for data in stream_of(bands, threaded=width * height_once > _THREADED_PIXELS):
        write(b"IDAT", data)
    write(b"IEND", b"")


def _bands(scanlines: Scanlines) -> Iterator[Band | Lines]:
    uses_left = Counter(scanlines.bands())
    kept: dict[Hashable, Band] = {}
    room = _KEPT_BYTES
    for content in scanlines.bands():
        uses_left[content] -= 1
        if content in kept:
            yield kept[content]
            room += 0 if uses_left[content] else len(kept.pop(content).data)
        elif uses_left[content] and room > 0:
            kept[content] = compressed(scanlines.of(content))
            room -= len(kept[content].data)
            yield kept[content]
        else:
            yield scanlines.of(content)
