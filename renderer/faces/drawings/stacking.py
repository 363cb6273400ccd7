"""From a drawing's shapes, in the order of painting, to a few layers of one paint each."""

from collections.abc import Sequence
from typing import NamedTuple

from renderer.faces.drawings.silhouettes import Silhouette, overlaps_below, united
from renderer.faces.drawings.values import Paint


class Daub(NamedTuple):
    """A shape in one paint."""

    paint: Paint
    shape: Silhouette


def faded(daubs: Sequence[Daub], opacity: float) -> list[Daub]:
    """Fade a group as a whole, so that its parts do not show through each other."""
    return [Daub(paint.faded(opacity), shape) for paint, shape in side_by_side(daubs)]


def side_by_side(daubs: Sequence[Daub]) -> list[Daub]:
    """Return daubs that look the same, of which none overlaps another."""
    pieces: list[list[Daub]] = []  # what has become of each daub
    for (paint, shape), below in zip(daubs, _below(daubs), strict=True):
        bare = shape
        for index in below:
            covered = pieces[index]
            pieces[index] = [Daub(old.paint, old.shape.without(shape)) for old in covered]
            for old in covered if paint.opacity < 1 else ():
                pieces[index].append(Daub(paint.over(old.paint), old.shape.within(shape)))
                bare = bare.without(old.shape)
            pieces[index] = visible(pieces[index])
        pieces.append(visible([Daub(paint, bare)]))
    return [piece for each in pieces for piece in each]


def visible(daubs: Sequence[Daub]) -> list[Daub]:
    return [daub for daub in daubs if daub.paint.opacity > 0 and not daub.shape.is_empty]


def stacked(daubs: Sequence[Daub], most: int) -> list[Daub]:
    """Merge daubs into layers: no more than `most`, if there are not too many paints."""
    layers = _sunk(daubs)
    if len(layers) > most:
        layers = _sunk(_in_order_of_paint(daubs))
    return [Daub(layer[0].paint, united([daub.shape for daub in layer])) for layer in layers]


def _below(daubs: Sequence[Daub]) -> list[list[int]]:
    return overlaps_below([daub.shape for daub in daubs])


def _sunk(daubs: Sequence[Daub]) -> list[list[Daub]]:
    """Put each daub in the lowest layer of its paint that is above all that it covers."""
    layers: list[list[Daub]] = []
    levels: list[int] = []
    for daub, below in zip(daubs, _below(daubs), strict=True):
        lowest = max((levels[index] for index in below), default=0)
        if below and daub.paint.opacity < 1:  # a tint darkens even its own paint
            lowest += 1
        alike = (n for n in range(lowest, len(layers)) if layers[n][0].paint == daub.paint)
        level = next(alike, len(layers))
        if level == len(layers):
            layers.append([])
        layers[level].append(daub)
        levels.append(level)
    return layers


def _in_order_of_paint(daubs: Sequence[Daub]) -> list[Daub]:
    """Sort the daubs by ink, with tints on top, and cut out what would then be wrongly hidden."""
    inks = dict.fromkeys(daub.paint for daub in daubs if daub.paint.opacity == 1)
    rank_of = {paint: rank for rank, paint in enumerate(inks)}
    ranks = [rank_of.get(daub.paint, len(inks)) for daub in daubs]
    shapes = [daub.shape for daub in daubs]
    for upper, below in enumerate(_below(daubs)):
        for lower in below:
            if ranks[upper] < ranks[lower]:
                shapes[lower] = shapes[lower].without(daubs[upper].shape)
    order = sorted(range(len(daubs)), key=ranks.__getitem__)
    return visible([Daub(daubs[index].paint, shapes[index]) for index in order])
