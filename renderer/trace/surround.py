"""Finding a tile's corners in a photograph that shows a little more than the tile."""

import numpy as np
from PIL import Image, ImageFilter

from renderer.art.shapes import TileShape
from renderer.trace.cielab import Floats, cielab, distance, distances, flat_pixels
from renderer.trace.masks import Mask, grown, shrunk
from renderer.trace.straightening import Size, corners_of, face_of, size_of, warped

SIDE = 400  # pixels; one is then well within the rim that a reading ignores
THIN = 0.08  # of the picture: the most that a table or a rim takes at one side
SLACK = 4  # pixels: a hundredth of the picture, within which lengths count as equal
PLAIN = 5  # CIELAB: above a JPEG's noise, and below the step from white paper to a cream tile
FOREIGN = 10  # CIELAB: further than this from all of a tile's colours is none of them


def find_corners(photo: Image.Image, shape: TileShape) -> list[complex]:
    """Return the corners of the tile's bounding box, clockwise from the top left."""
    scale = SIDE / max(photo.size)
    size = max(round(photo.width * scale), 16), max(round(photo.height * scale), 16)
    small = photo.resize(size, Image.Resampling.BOX).convert("RGBA")
    colours = cielab(small.convert("RGB").filter(ImageFilter.BoxBlur(0.5)))
    clear = np.asarray(small)[..., 3] < 128
    corners = _within_plain(colours, clear, shape)
    if corners is None and not shape.is_hexagon:
        corners = _within_thin(colours, clear)
    if corners is None or _cuts_off_stripes(corners, size, shape):
        corners = corners_of(size)
    return [
        complex(corner.real * photo.width / size[0], corner.imag * photo.height / size[1])
        for corner in corners
    ]


def _cuts_off_stripes(corners: list[complex], size: Size, shape: TileShape) -> bool:
    """Tell whether a picture in the tile's proportions would lose level bands at some sides only.

    A border tile has such bands. A surround is askew, narrow, or on every side.
    """
    shifts = np.array(corners) - corners_of(size)
    # Each side's depth at its two ends: the left, the top, the right and the bottom.
    depths = abs(
        np.array([shifts[[0, 3]].real, shifts[:2].imag, shifts[1:3].real, shifts[2:].imag])
    )
    is_level = np.ptp(depths, axis=1).max() <= SLACK
    is_partial = depths.min() < 1 and depths.max() > 2 * SLACK
    return bool(_has_proportions(size, shape) and is_level and is_partial)


def _has_proportions(size: Size, shape: TileShape) -> bool:
    return abs(size[0] - size[1] * shape.width / shape.height) <= SLACK


def _within_plain(colours: Floats, clear: Mask, shape: TileShape) -> list[complex] | None:
    """Find a tile that lies on one colour, or on nothing, however wide that surround is."""
    backdrop = clear if clear.any() else _backdrop(colours)
    solid = grown(shrunk(~backdrop, 1), 1)
    if backdrop.mean() < THIN / 4 or not solid.any():
        return None
    corners = _bounding_box(solid) if shape.is_hexagon else _furthest_corners(solid)
    if min(abs(corners[side] - corners[side - 1]) for side in range(4)) < SIDE * THIN:
        return None
    size = size_of(shape, SIDE)
    try:
        upright = np.asarray(warped(Image.fromarray(solid), corners, size))
    except np.linalg.LinAlgError:
        return None  # a triangle is a motif
    face = face_of(shape, size, 0.01)
    rim = face & ~face_of(shape, size, 0.02)
    spill = solid.mean() - _share_within(corners, solid) * upright.mean()
    if upright[rim].mean() < 0.7 or spill > solid.mean() * THIN / 2:
        return None  # the outline is a motif's, and the backdrop is the tile's ground
    is_an_ink = upright[face].mean() < 0.99 and not clear.any()
    if is_an_ink and _is_framed_evenly(corners, solid, shape):
        return None  # the backdrop is the tile's own border
    return corners


def _backdrop(colours: Floats) -> Mask:
    """Mark the colour that runs round the picture's edge, under light that may be uneven."""
    down, across = np.indices(colours.shape[:2]) / SIDE
    terms = np.stack([np.ones_like(down), across, down, across * down, across**2 + down**2], -1)
    frame = np.ones(down.shape, bool)
    frame[2:-2, 2:-2] = False
    expected = np.broadcast_to(np.median(colours[frame], axis=0), colours.shape)
    for tolerance in (2 * PLAIN, PLAIN):
        usual = frame & (distance(colours, expected) < tolerance)
        expected = terms @ np.linalg.lstsq(terms[usual], colours[usual], rcond=None)[0]
    backdrop = distance(colours, expected) < PLAIN
    # It runs along two opposite sides at the least, where a corner tile's band takes two that meet.
    flanks = max(backdrop[[0, -1]].mean(), backdrop[:, [0, -1]].mean())
    return backdrop if flanks > 0.75 else np.zeros_like(backdrop)


def _bounding_box(solid: Mask) -> list[complex]:
    rows, columns = np.nonzero(solid)
    size = int(np.ptp(columns)) + 1, int(np.ptp(rows)) + 1
    return [complex(columns.min(), rows.min()) + corner for corner in corners_of(size)]


def _furthest_corners(solid: Mask) -> list[complex]:
    """Return the points that lie furthest along each diagonal."""
    rows, columns = np.nonzero(solid)
    points = columns + 0.5 + 1j * (rows + 0.5)
    diagonals = (-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j)
    return [complex(points[np.argmax((points / diagonal).real)]) for diagonal in diagonals]


def _share_within(corners: list[complex], picture: Mask) -> float:
    rising = corners[1] - corners[3]
    falling = corners[2] - corners[0]
    return abs((rising * falling.conjugate()).imag) / 2 / picture.size


def _is_framed_evenly(corners: list[complex], picture: Mask, shape: TileShape) -> bool:
    """Tell whether the corners are upright and central in a picture of the tile's proportions."""
    height, width = picture.shape
    insets = np.array(corners) - corners_of((width, height))
    unevenness = max(np.ptp(abs(insets.real)), np.ptp(abs(insets.imag)))
    return bool(unevenness < SLACK and _has_proportions((width, height), shape))


def _within_thin(colours: Floats, clear: Mask) -> list[complex]:
    """Cut from each side a straight strip, perhaps a wedge, of colours that the tile lacks."""
    height, width = clear.shape
    rows = round(THIN * height)
    columns = round(THIN * width)
    middle = colours[rows:-rows, columns:-columns]
    flat = middle[flat_pixels(middle)]
    known = flat[np.random.default_rng(0).integers(len(flat), size=300)]

    def depths(strip: Floats, unseen: Mask) -> tuple[float, float]:
        nearest = distances(strip.reshape(-1, 3), known).min(axis=1).reshape(unseen.shape)
        return _best_cut((nearest > FOREIGN) | unseen)

    turned = colours.swapaxes(0, 1)
    top = depths(colours[:rows], clear[:rows])
    bottom = depths(colours[::-1][:rows], clear[::-1][:rows])
    left = depths(turned[:columns], clear.T[:columns])
    right = depths(turned[::-1][:columns], clear.T[::-1][:columns])
    lines = [
        (complex(left[0], 0), complex(left[1], height)),
        (complex(0, top[0]), complex(width, top[1])),
        (complex(width - right[0], 0), complex(width - right[1], height)),
        (complex(0, height - bottom[0]), complex(width, height - bottom[1])),
    ]
    return [_crossing(lines[side], lines[(side + 1) % 4]) for side in range(4)]


def _best_cut(foreign: Mask) -> tuple[float, float]:
    """Return the depths, at a strip's two ends, of the line that best cuts off what is foreign."""
    depth, length = foreign.shape
    # A cut must be three quarters foreign, so that a pattern along the edge is left alone.
    gains = np.pad(np.cumsum(np.where(foreign, 1, -3), axis=0), ((1, 0), (0, 0)))
    ends = np.arange(-depth // 2, depth + 1)
    along = np.linspace(0, 1, length)
    lines = ends[:, None, None] * (1 - along) + ends[None, :, None] * along
    scores = gains[np.clip(np.rint(lines).astype(int), 0, depth), np.arange(length)].sum(axis=2)
    start, end = np.unravel_index(scores.argmax(), scores.shape)
    cut = lines[start, end]
    # A short cut is a corner's motif, and one as deep as the strip has found no edge.
    if scores.max() < length / 2 or (cut > 0).mean() < 0.4 or cut.min() >= depth - 1:
        return 0, 0
    return float(ends[start]), float(ends[end])


def _crossing(first: tuple[complex, complex], second: tuple[complex, complex]) -> complex:
    heading = first[1] - first[0]
    other = second[1] - second[0]
    return first[0] + heading * ((second[0] - first[0]) / other).imag / (heading / other).imag
