"""Nudging a tile's corners until the copies of its pattern lie on each other."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from renderer.art.shapes import TileShape
from renderer.trace.groups import Move, moves_of
from renderer.trace.straightening import corners_of, face_of, size_of, warped

SIDE = 96  # pixels: the pattern's large shapes are enough
FURTHEST = 0.05  # of the tile: corners are never found, or typed, further out than this
ROUNDS = 5


def centred_corners(picture: Image.Image, shape: TileShape) -> list[complex] | None:
    """Return nearby corners that halve the mismatch of the picture's copies, if there are any."""
    size = size_of(shape, SIDE)
    small = picture.resize(size, Image.Resampling.BOX).filter(ImageFilter.GaussianBlur(1.5))
    margin = SIDE // 8
    margins = ((margin, margin), (margin, margin), (0, 0))
    padded = Image.fromarray(np.pad(np.asarray(small), margins, mode="edge"))
    start = np.array(corners_of(size)) + complex(margin, margin)
    face = face_of(shape, size, FURTHEST)

    def mismatch(nudges: NDArray[np.float64], moves: list[Move]) -> NDArray[np.float32]:
        tile = warped(padded, list(start + nudges.view(complex)), size)
        copies = np.array([move.of_picture(tile) for move in moves], np.float32)
        differences: NDArray[np.float32] = (copies - np.asarray(tile))[:, face]
        return differences.ravel()

    nudges = np.zeros(8)
    # Unrelated pixels differ by twice the variance, and a copy by under half of that.
    variance = np.asarray(small)[face].var(axis=0).mean()
    moves = [move for move in moves_of(shape) if (mismatch(nudges, [move]) ** 2).mean() < variance]
    if not moves:
        return None
    errors = mismatch(nudges, moves)
    before = (errors**2).mean()
    # Damped Gauss-Newton steps: the damping holds still what the symmetry does not decide.
    for _ in range(ROUNDS):
        slopes = np.array(
            [mismatch(nudges + step, moves) - mismatch(nudges - step, moves) for step in np.eye(8)]
        )
        normal = slopes @ slopes.T / 4
        damping = np.eye(8) * (1 + np.trace(normal) / 200)
        change = np.linalg.solve(normal + damping, slopes @ errors / 2)
        nudges = np.clip(nudges - change, -FURTHEST * min(size), FURTHEST * min(size))
        errors = mismatch(nudges, moves)
        if (errors**2).mean() > 0.9 * before:
            return None
    if (errors**2).mean() > before / 2:
        return None
    shifts = nudges.view(complex) * max(picture.size) / SIDE
    return list(corners_of(picture.size) + shifts)
