"""Growing, blurring and numbering the parts of a map of inks."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

Mask = NDArray[np.bool_]
Labels = NDArray[np.uint8]

UNKNOWN = 255  # the label of a pixel whose ink has yet to be found


def grown(mask: Mask, reach: int) -> Mask:
    """Return the mask with all that is within `reach` pixels of it, across and down."""
    mask = mask.copy()
    for view in (mask, mask.T):
        for _ in range(reach):
            view[1:] |= view[:-1]
            view[:-1] |= view[1:]
    return mask


def shrunk(mask: Mask, reach: int) -> Mask:
    return ~grown(~mask, reach)


def blurred(mask: Mask, radius: float) -> Image.Image:
    return Image.fromarray(mask.astype(np.uint8) * 255).filter(ImageFilter.GaussianBlur(radius))


def edges(labels: Labels) -> Mask:
    """Mark the pixels on both sides of every change of ink."""
    found = np.zeros(labels.shape, bool)
    for marks, inks in ((found, labels), (found.T, labels.T)):
        changes = inks[1:] != inks[:-1]
        marks[1:] |= changes
        marks[:-1] |= changes
    return found


def areas(labels: Labels) -> NDArray[np.intp]:
    """Count the pixels of each label."""
    return np.bincount(labels.ravel(), minlength=UNKNOWN + 1)


def inks_in(labels: Labels) -> list[int]:
    return [int(ink) for ink in np.flatnonzero(areas(labels)[:UNKNOWN])]


def filled(labels: Labels) -> Labels:
    """Give each unknown pixel the nearest known ink."""
    labels = labels.copy()
    if (labels == UNKNOWN).all():
        return np.zeros_like(labels)
    while (labels == UNKNOWN).any():
        for view in (labels, labels[::-1], labels.T, labels.T[::-1]):
            np.copyto(view[1:], view[:-1], where=view[1:] == UNKNOWN)
    return labels


def regions(labels: Labels) -> NDArray[np.intp]:
    """Number the connected regions of one ink, and give each pixel its region's number."""
    starts = np.ones(labels.shape, bool)
    starts[:, 1:] = labels[:, 1:] != labels[:, :-1]
    runs = np.cumsum(starts).reshape(labels.shape) - 1
    touching = (labels[1:] == labels[:-1]) & (starts[1:] | starts[:-1])
    above = runs[:-1][touching]
    below = runs[1:][touching]
    roots = np.arange(runs[-1, -1] + 1)
    while (roots[above] != roots[below]).any():
        pairs = np.sort([roots[above], roots[below]], axis=0)
        np.minimum.at(roots, pairs[1], pairs[0])
        while (roots[roots] != roots).any():
            roots = roots[roots]
    numbers: NDArray[np.intp] = np.unique(roots, return_inverse=True)[1][runs]
    return numbers


def without_specks(labels: Labels, least: float, spared: Mask | None = None) -> Labels:
    """Let the inks around it take over each region of under `least` pixels, outside `spared`."""
    numbers = regions(labels)
    is_speck = np.bincount(numbers.ravel()) < least
    if spared is not None:
        is_speck[numbers[spared]] = False
    return filled(np.where(is_speck[numbers], np.uint8(UNKNOWN), labels))
