"""Finding the symmetry of a map of inks, and folding its copies together."""

import math

import numpy as np
from numpy.typing import NDArray

from renderer.art.shapes import TileShape
from renderer.trace.groups import Group, Move, groups_of, moves_of
from renderer.trace.masks import (
    UNKNOWN,
    Labels,
    Mask,
    areas,
    blurred,
    edges,
    filled,
    grown,
    inks_in,
    regions,
    shrunk,
)

PLAY = 0.01  # of the tile: how far a mould made by hand strays from its own mirror image
MOST_WEAR = 0.06  # of the tile: more than a crack and a patch cover
MOST_MISFIT = 0.14  # of the edges: hand-made copies missed up to 0.10, and look-alikes from 0.27
LEAST_MISFIT = 0.01  # of the edges: what noise alone may leave unmatched
TRUE = 0.7  # of the edges: no hand-made tile that was tried has so many exactly on their copies
LEAST_MOTIF = 0.002  # of the tile: a smaller region that has no copy may be a chip


def find_group(labels: Labels, face: Mask, shape: TileShape) -> Group:
    """Return the largest group whose every move fits.

    On a tile that is drawn true, a move must fit about as well as the best one does. Wear spoils
    all moves alike, and what spoils only some is drawn, as a knot's crossings are.
    """
    halved = _halved(labels, face)
    numbers = regions(halved)
    moves = moves_of(shape)
    play = round(PLAY * max(halved.shape))
    is_true = max(closeness(labels, face, move) for move in moves) >= TRUE
    misfits = {
        move: _misfit(halved, numbers, move, play // 2 if is_true else play) for move in moves
    }
    allowed = MOST_MISFIT
    if is_true:
        allowed = min(MOST_MISFIT / 2, 1.5 * min(misfits.values()) + LEAST_MISFIT)
    # Two moves that fit vouch for the move that they make together, which wear may have hit harder.
    passed = {move for move in moves if misfits[move] <= allowed}
    generated = min((group for group in groups_of(shape) if passed <= group), key=len)
    if all(misfits[move] <= 2 * MOST_MISFIT for move in generated):
        return generated
    fitting = [g for g in groups_of(shape) if all(misfits[move] <= allowed for move in g)]
    return max(fitting, key=lambda group: (len(group), -sum(misfits[move] for move in group)))


def closeness(labels: Labels, face: Mask, move: Move) -> float:
    """Measure the share of edges that a move lays exactly on edges."""
    halved = _halved(labels, face)
    outlines = edges(halved) & shrunk(halved != UNKNOWN, 1)
    matched = outlines & edges(move.of_labels(halved))
    return float(matched.sum() / max(outlines.sum(), 1))


def _halved(labels: Labels, face: Mask) -> Labels:
    """Return the face at half its size, which is enough to judge by."""
    return np.where(face[::2, ::2], labels[::2, ::2], np.uint8(UNKNOWN))


def _misfit(labels: Labels, numbers: NDArray[np.intp], move: Move, play: int) -> float:
    """Measure the share of edges that a move does not match; infinite if a motif has no copy."""
    copy = move.of_labels(labels)
    seen = (labels != UNKNOWN) & (copy != UNKNOWN)
    unmatched = np.zeros_like(seen)
    for ink in inks_in(labels):
        unmatched |= seen & (labels == ink) & ~grown(copy == ink, play)
    # Wear is unmatched twice: where it is, and where its copy falls.
    if unmatched.sum() > 2 * MOST_WEAR * seen.sum():
        return math.inf

    sizes = areas(labels[seen])
    is_stray = areas(labels[unmatched]) > sizes / 2
    motif_area = sizes.sum() - sizes.max()
    if sizes[is_stray].sum() > motif_area / 2:
        return math.inf
    if _has_lone_motif(labels, numbers, copy, unmatched, is_stray):
        return math.inf

    wear = is_stray[labels] | _cracks(unmatched & (labels != sizes.argmax()), motif_area)
    copied_wear = move.of_labels(wear.astype(np.uint8)) > 0
    judged = ~grown(~seen | wear | copied_wear, play)
    outlines = edges(labels) & judged
    missed = outlines & (unmatched | ~grown(edges(copy), play))
    return float(missed.sum() / max(outlines.sum(), 1))


def _cracks(unmatched: Mask, motif_area: int) -> Mask:
    """Mark the long thin lines that have no copy, unless there are too many for cracks."""
    thin = unmatched & ~grown(shrunk(unmatched, 2), 3)
    numbers = regions(grown(thin, 1).astype(np.uint8))
    # A knot's crossing is as thin, but covers fewer pixels than this.
    is_long = np.bincount(numbers[thin], minlength=numbers.max() + 1) > max(thin.shape) / 4
    cracks: Mask = thin & is_long[numbers]
    is_few = cracks.sum() < min(MOST_WEAR / 4 * thin.size, motif_area / 4)
    return cracks if is_few else np.zeros_like(thin)


def _has_lone_motif(
    labels: Labels, numbers: NDArray[np.intp], copy: Labels, unmatched: Mask, is_stray: Mask
) -> bool:
    """Tell whether a region that has no copy was drawn, where wear would lie across the pattern."""
    sizes = np.bincount(numbers.ravel())
    lost = np.bincount(numbers[unmatched], minlength=len(sizes))
    for number in np.flatnonzero((lost > sizes / 2) & (sizes > LEAST_MOTIF * labels.size)):
        region = numbers == number
        core = shrunk(region, 2)
        if core.sum() < sizes[number] / 4:
            continue  # a crack
        beneath = areas(copy[core])
        if beneath.max() < 0.95 * core.sum():
            continue  # a patch over several inks
        other = beneath.argmax()
        around = grown(region, 4) & ~grown(region, 2)
        is_recoloured = (copy[around] == other).mean() < 0.25
        is_of_the_pattern = not is_stray[labels[region][0]] and not is_stray[other]
        if is_recoloured or is_of_the_pattern:
            return True
    return False


def folded(labels: Labels, face: Mask, group: Group) -> Labels:
    """Let the copies of each pixel vote on its ink, which also smooths the edges.

    An ink's vote counts as much as its copies agree, so that of two copies the stained one loses.
    """
    best = np.zeros(labels.shape, np.float32)
    winners = np.full(labels.shape, UNKNOWN, np.uint8)
    for ink in inks_in(labels):
        inked = (labels == ink) & face
        if not inked.any():
            continue
        presence = blurred(inked, 1)
        votes = np.array(presence, np.float32)
        for move in group:
            votes += np.asarray(move.of_picture(presence))
        votes *= np.sqrt(votes[inked].mean()) if group else 1
        winners[votes > best] = ink
        best = np.maximum(best, votes)
    return filled(winners)
