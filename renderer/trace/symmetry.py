"""Finding the symmetry of a map of inks, and folding its copies together."""

import math

import numpy as np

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
MOST_MISFIT = 0.15  # of the edges: about what a crack and a patch hide or add
LEAST_MOTIF = 0.002  # of the tile: a smaller region that has no copy may be a chip


def find_group(labels: Labels, face: Mask, shape: TileShape) -> Group:
    """Return the largest group whose every move fits, and about as well as the best move does.

    Wear spoils all moves alike. What spoils only some is drawn, as a knot's crossings are.
    """
    halved = np.where(face, labels, np.uint8(UNKNOWN))
    halved = np.ascontiguousarray(halved[::2, ::2])
    numbers = regions(halved)
    misfits = {move: _misfit(halved, numbers, move) for move in moves_of(shape)}
    allowed = min(MOST_MISFIT, 2 * min(misfits.values()) + MOST_MISFIT / 5)
    fitting = [g for g in groups_of(shape) if all(misfits[move] <= allowed for move in g)]
    return max(fitting, key=lambda group: (len(group), -sum(misfits[move] for move in group)))


def _misfit(labels: Labels, numbers: np.ndarray, move: Move) -> float:
    """Measure the share of edges that a move does not match; infinite if a motif has no copy."""
    play = round(PLAY * max(labels.shape))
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

    judged = ~grown(~seen | is_stray[labels] | is_stray[copy], play)
    outlines = edges(labels) & judged
    missed = outlines & (unmatched | ~grown(edges(copy), play))
    return float(missed.sum() / max(outlines.sum(), 1))


def _has_lone_motif(
    labels: Labels, numbers: np.ndarray, copy: Labels, unmatched: Mask, is_stray: Mask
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
