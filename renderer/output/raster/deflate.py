"""A zlib stream made of bands, each of which refers to nothing before it and ends on a byte.

So a band can be compressed on any core, and written as often as it recurs.
"""

import os
import struct
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from zlib_ng import zlib_ng

Lines = Iterator[bytes]  # a band that is yet to be compressed

_LEVEL = 4  # as quick as 3 on tiles, and up to a third smaller
_ADLER_BASE = 65521
_BATCH_BYTES = 500_000  # zlib lets other threads run while it works on each batch
_MOST_THREADS = 4


class Band(NamedTuple):
    data: bytes
    adler: int
    length: int  # before compression


def compressed(lines: Lines) -> Band:
    deflate = zlib_ng.compressobj(_LEVEL, wbits=-15)
    data, adler, length = bytearray(), 1, 0
    for line in lines:
        batch = b"".join([line, *islice(lines, _BATCH_BYTES // len(line))])
        data += deflate.compress(batch)
        adler, length = zlib_ng.adler32(batch, adler), length + len(batch)
    return Band(bytes(data + deflate.flush(zlib_ng.Z_FULL_FLUSH)), adler, length)


def stream_of(bands: Iterable[Band | Lines], threaded: bool) -> Iterator[bytes]:
    yield b"\x78\x9c"
    adler = 1
    for band in _on_every_core(bands) if threaded else map(_finished, bands):
        yield band.data
        adler = _join_adler(adler, band)
    final_empty_block = b"\x03\x00"
    yield final_empty_block + struct.pack(">I", adler)


def _finished(band: Band | Lines) -> Band:
    return band if isinstance(band, Band) else compressed(band)


def _on_every_core(bands: Iterable[Band | Lines]) -> Iterator[Band]:
    from concurrent.futures import Future, ThreadPoolExecutor

    threads = min(os.cpu_count() or 1, _MOST_THREADS)
    waiting: deque[Band | Future[Band]] = deque()
    with ThreadPoolExecutor(threads) as pool:
        for band in bands:
            waiting.append(band if isinstance(band, Band) else pool.submit(compressed, band))
            while waiting and (
                isinstance(waiting[0], Band)
                or sum(isinstance(w, Future) for w in waiting) > threads
            ):
                first = waiting.popleft()
                yield first if isinstance(first, Band) else first.result()
        yield from (each if isinstance(each, Band) else each.result() for each in waiting)


def _join_adler(before: int, band: Band) -> int:
    """The Adler-32 sum of two runs of bytes, from the sum of each."""
    carried = (before & 0xFFFF) - 1
    low = (carried + (band.adler & 0xFFFF)) % _ADLER_BASE
    high = ((before >> 16) + (band.adler >> 16) + band.length * carried) % _ADLER_BASE
    return high << 16 | low
