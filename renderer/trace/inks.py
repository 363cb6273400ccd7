"""Picking a tile's few inks, and saying which of them each pixel shows."""

import numpy as np
from PIL import Image, ImageFilter

from renderer.art.colors import RGB
from renderer.trace.cielab import Floats, cielab, distance, distances, flat_pixels, steepness
from renderer.trace.masks import UNKNOWN, Labels, Mask, areas, edges, filled, grown, inks_in, shrunk

APART = 8  # CIELAB: closer colours are one ink, as two batches of one pigment are
LEAST_SHARE = 0.0005  # of the flat pixels: a dot 5 mm wide on a tile of 200 mm
MOST_SHADES = 24
EDGE = 3  # pixels: how far to each side a lens and a JPEG spread an edge


def label_inks(picture: Image.Image, face: Mask, apart: float = APART) -> Labels:
    """Give each pixel of the face an ink's label, and the others that of the nearest."""
    colours = cielab(picture.filter(ImageFilter.GaussianBlur(0.8)))
    # A thin line is nowhere flat, but along its middle it stands out more than it slopes.
    relief = distance(colours, cielab(picture.filter(ImageFilter.GaussianBlur(EDGE))))
    flat = (flat_pixels(colours) | (steepness(colours) < relief / 2)) & face
    if not flat.any():
        return np.zeros(face.shape, np.uint8)
    shades = _commonest(colours[flat], apart)
    gaps = np.stack([distance(colours, shade) for shade in shades])
    nearest = gaps.argmin(axis=0).astype(np.uint8)
    sure = flat & (gaps.min(axis=0) < 2 * APART)
    # An edge between two inks may look like a third, so a pixel chooses among those near it.
    choice = np.full(face.shape, UNKNOWN, np.uint8)
    least = np.full(face.shape, np.inf, np.float32)
    for shade, gap in enumerate(gaps):
        is_better = grown(sure & (nearest == shade), EDGE + 1) & (gap < least) & face
        choice[is_better] = shade
        np.copyto(least, gap, where=is_better)
    return _without_mottling(filled(choice), shades, colours, face)


def _commonest(colours: Floats, apart: float) -> Floats:
    """Find the colours round which most others crowd, the commonest first."""
    remaining = colours[np.random.default_rng(0).integers(len(colours), size=20_000)]
    least = LEAST_SHARE * len(remaining)
    shades: list[Floats] = []
    while len(remaining) >= least and len(shades) < MOST_SHADES:
        trials = remaining[:100]
        crowds = (distances(trials, remaining[:2000]) < apart / 2).sum(axis=1)
        shade = trials[crowds.argmax()]
        for _ in range(3):
            crowd = remaining[distance(remaining, shade) < apart / 2]
            shade = crowd.mean(axis=0)
        if len(crowd) >= least or not shades:
            shades.append(shade)
        remaining = remaining[distance(remaining, shade) > apart]
    return np.array(shades)


def _without_mottling(labels: Labels, shades: Floats, colours: Floats, face: Mask) -> Labels:
    """Join the shades that fade into each other, since two inks meet at a sharp edge."""
    count = len(shades)
    steps = steepness(colours, EDGE)
    lengths = np.zeros((count, count))
    soft = np.zeros((count, count))
    gaps = distances(shades, shades)
    for inks, slopes, seen in ((labels, steps, face), (labels.T, steps.T, face.T)):
        meeting = (inks[1:] != inks[:-1]) & seen[1:]
        pairs = inks[1:][meeting], inks[:-1][meeting]
        np.add.at(lengths, pairs, 1)
        np.add.at(soft, pairs, slopes[1:][meeting] < np.minimum(0.6 * gaps[pairs], APART))
    lengths += lengths.T
    soft += soft.T
    sizes = areas(labels)[:count]
    owners = np.arange(count, dtype=np.uint8)
    by_size = np.argsort(-sizes)
    for rank, shade in enumerate(by_size[1:], 1):
        larger = by_size[:rank]
        host = larger[soft[shade, larger].argmax()]
        fades = soft[shade, host] > max(lengths[shade, host] / 3, lengths[shade].sum() / 10)
        # What is nowhere wider than an edge, and much like its neighbour, is that edge's halo.
        closest = larger[gaps[shade, larger].argmin()]
        is_thin = shrunk(labels == shade, EDGE).sum() < sizes[shade] / 10
        if fades:
            owners[shade] = owners[host]
        elif is_thin and gaps[shade, closest] < 2 * APART:
            owners[shade] = owners[closest]
    return owners[labels]


def colours_of(picture: Image.Image, labels: Labels, face: Mask) -> dict[int, RGB]:
    """Measure each ink's usual colour, if possible on the face and away from its edges."""
    pixels = np.asarray(picture)
    inner = face & ~grown(edges(labels), 1)
    colours = {}
    for ink in inks_in(labels):
        inked = labels == ink
        chosen = inked & inner if (inked & inner).any() else inked
        red, green, blue = np.median(pixels[chosen], axis=0)
        colours[ink] = round(red), round(green), round(blue)
    return colours


def painted(labels: Labels, colours: dict[int, RGB]) -> Image.Image:
    palette = np.array([colours.get(ink, (0, 0, 0)) for ink in range(UNKNOWN)], np.uint8)
    return Image.fromarray(palette[labels])


def with_at_most(count: int, labels: Labels, colours: dict[int, RGB]) -> Labels:
    """Give up inks, each time the one whose nearest stands in for it with the least change."""
    while len(inks := inks_in(labels)) > count:
        shades = cielab(np.array([colours[ink] for ink in inks], np.uint8))
        costs = distances(shades, shades) ** 2 * areas(labels)[inks, None]
        np.fill_diagonal(costs, np.inf)
        lost, kept = np.unravel_index(costs.argmin(), costs.shape)
        labels = np.where(labels == inks[lost], np.uint8(inks[kept]), labels)
    return labels
