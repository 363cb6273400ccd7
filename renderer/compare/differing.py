"""Step 3, differ: find the pixels that depart from the design."""

from typing import NamedTuple

import numpy as np
from PIL import Image, ImageChops, ImageFilter

from renderer.compare.aligning import CLEAR, Aligned, sampled
from renderer.compare.levels import levels, magnitude

# These four are set by tests/benchmarks/readback.py.
_BLUR = 1.3  # pixels; it evens out ripples and the differences between filters
_LEAST_TOLERANCE = 9  # levels
_MOST_TOLERANCE = 24  # so that a picture that is wrong all over cannot pass as a noisy one
_TIMES_NOISE = 5

REACH = 3  # pixels by which a fault in a rescaled or compressed picture shows beside itself
ROUNDING = 3  # levels that a colour can lose in Display P3, or a flat one in a JPEG
_EDGE = 20  # levels of contrast that count as an edge
_BAND = 256  # rows that are worked on at a time, to save memory


class Departures(NamedTuple):
    """How far each pixel departs, in levels. It is 0 for those within the tolerance."""

    strengths: np.ndarray
    tolerance: float


def find_departures(aligned: Aligned, is_converted: bool) -> Departures:
    """Hold an exact picture to every pixel, and any other to a blur of them, less its noise."""
    width, height = aligned.seen.size
    strengths = np.empty((height, width), np.uint8)
    spare = 0 if aligned.is_exact else 2 * REACH  # rows for the blur to read
    for top in range(0, height, _BAND):
        box = (0, max(top - spare, 0), width, min(top + _BAND + spare, height))
        seen = aligned.seen.crop(box)
        expected = aligned.expected.crop(box)
        if not aligned.is_exact:
            band = _blurred_difference(seen, expected)
        elif is_converted:
            band = np.asarray(ImageChops.difference(seen, expected).convert("L"))
        else:
            red, green, blue = ImageChops.difference(seen, expected).split()
            band = np.asarray(ImageChops.lighter(ImageChops.lighter(red, green), blue))
        strengths[top : top + _BAND] = band[top - box[1] :][:_BAND]
    _leave_out_rims(strengths, aligned)
    if aligned.is_exact:
        tolerance: float = ROUNDING if is_converted else 0
    else:
        tolerance = _tolerance(strengths, aligned.expected)
    strengths *= strengths > int(tolerance)
    return Departures(strengths, tolerance)


def _blurred_difference(seen: Image.Image, expected: Image.Image) -> np.ndarray:
    signed = ImageChops.subtract(seen, expected, offset=128)
    # What is blurred needs only half the pixels each way.
    blurred = signed.reduce(2).filter(ImageFilter.GaussianBlur(_BLUR / 2))
    sizes = magnitude(levels(blurred) - levels((128, 128, 128)))
    halved = Image.fromarray(sizes.round().astype(np.uint8))
    box = (0, 0, seen.width / 2, seen.height / 2)
    return np.asarray(halved.resize(seen.size, Image.Resampling.BILINEAR, box))


def _tolerance(strengths: np.ndarray, expected: Image.Image) -> float:
    """Estimate the noise as the usual departure at the design's edges, where it is greatest."""
    contrasts = sampled(expected.convert("L").filter(ImageFilter.FIND_EDGES))
    at_edges = sampled(Image.fromarray(strengths))[contrasts > _EDGE]
    noise = np.median(at_edges) if len(at_edges) else 0
    return float(min(_LEAST_TOLERANCE + _TIMES_NOISE * noise, _MOST_TOLERANCE))


def _leave_out_rims(strengths: np.ndarray, aligned: Aligned) -> None:
    """Pass over pixels into which a margin, or the unknown colour of a hole, was blended."""
    if aligned.is_trimmed and not aligned.is_exact:
        for lines in (strengths, strengths.T):
            lines[:REACH] = 0
            lines[-REACH:] = 0
    alpha = aligned.alpha
    if not alpha or (aligned.is_exact and aligned.backdrop == CLEAR):
        return
    if not aligned.is_exact:
        alpha = alpha.filter(ImageFilter.BoxBlur(REACH + 1))
    strengths *= np.asarray(alpha.point(lambda level: level in (0, 255)))
