"""From a photograph of a tile to a map of its inks."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PIL import Image

from renderer.art.colors import RGB
from renderer.art.shapes import TileShape
from renderer.trace.centring import centred_corners
from renderer.trace.groups import DECLARED, Group, declared_name, describe, made_exact
from renderer.trace.inks import APART, colours_of, label_inks, painted, with_at_most
from renderer.trace.light import in_even_light
from renderer.trace.masks import (
    UNKNOWN,
    Labels,
    Mask,
    areas,
    inks_in,
    shrunk,
    without_specks,
)
from renderer.trace.straightening import face_of, size_of, straighten, warped
from renderer.trace.surround import find_corners
from renderer.trace.symmetry import closeness, find_group, folded

SIDE = 768  # pixels: four to the millimetre on a tile of 200 mm
RIM = 0.008  # of the tile: its bevelled or chipped edge, which shows no ink truly
SPECK = 60  # pixels: 2 mm square on a tile of 200 mm, less than a mould can hold
CHIP = 1000  # pixels: 3 mm by 20 mm, along the edge of such a tile
LEAST_GAIN = 0.15  # of the edges: more than a patch has, were it nudged onto its own copy
MOST_INKS = 12  # unless more are asked for


class Reading(NamedTuple):
    """What a photograph shows of a tile."""

    # The whole tile, or a hexagon's bounding box, exactly symmetric. Label 0 is the ground.
    labels: Labels
    inks: list[RGB]  # by label, in even light
    symmetry: str  # what the design may declare
    folded_by: str  # in words, such as "one diagonal mirror"
    straightened: Image.Image  # the photograph of the tile, the size of `labels`


def read_tile(
    photo: Image.Image,
    shape: TileShape,
    corners: Sequence[complex] | None,
    inks: int | None,
    symmetry: str | None,
) -> Reading:
    """Find a tile's inks and symmetry. Corners, inks and symmetry are found if they are None."""
    upright = straighten(photo, corners or find_corners(photo, shape), size_of(shape, SIDE))
    opaque = np.asarray(upright.getchannel("A")) > 127
    face = face_of(shape, upright.size, RIM) & shrunk(opaque, round(RIM * SIDE))
    even = in_even_light(upright.convert("RGB"), face)

    labels = label_inks(even, face)
    if inks and len(inks_in(labels)) < inks:
        labels = label_inks(even, face, APART / 2)
    labels = without_specks(labels, SPECK)
    labels = without_specks(labels, CHIP, spared=shrunk(face, round(2 * RIM * SIDE)))
    colours = colours_of(even, labels, face)

    view, group = _best_view(_View(upright, labels, face), colours, shape, symmetry)
    return _fold(view, group, colours, inks or MOST_INKS)


class _View(NamedTuple):
    """The tile as it is, wear and all."""

    photo: Image.Image
    labels: Labels
    face: Mask  # the pixels that show the tile

    def within(self, corners: Sequence[complex]) -> "_View":
        """Return the view that other corners give."""
        size = self.photo.size
        nearest = Image.Resampling.NEAREST
        labels = np.asarray(warped(Image.fromarray(self.labels), corners, size, nearest))
        face = np.asarray(warped(Image.fromarray(self.face), corners, size, nearest))
        return _View(warped(self.photo, corners, size), labels, face)


def _best_view(
    view: _View, colours: dict[int, RGB], shape: TileShape, symmetry: str | None
) -> tuple[_View, Group]:
    """Find the tile's group, and nudge its corners if that shows a larger one or a closer fit."""

    def group_of(view: _View) -> Group:
        return DECLARED[symmetry] if symmetry else find_group(view.labels, view.face, shape)

    group = group_of(view)
    corners = None if symmetry == "none" else centred_corners(painted(view.labels, colours), shape)
    if corners is None:
        return view, group
    nudged = view.within(corners)
    nudged_group = group_of(nudged)
    gains = [
        closeness(nudged.labels, nudged.face, move) - closeness(view.labels, view.face, move)
        for move in group
    ]
    # A nudge that brings few more edges together has only chased the wear.
    is_closer = nudged_group == group and sum(gains) > LEAST_GAIN * len(group)
    if len(nudged_group) > len(group) or is_closer:
        return nudged, nudged_group
    return view, group


def _fold(view: _View, group: Group, colours: dict[int, RGB], most_inks: int) -> Reading:
    """Fold the wear away, and number the inks that are left by their area."""
    name = declared_name(group)
    labels = without_specks(folded(view.labels, view.face, group), SPECK)
    labels = made_exact(with_at_most(most_inks, labels, colours), name)

    sizes = areas(labels)
    by_area = sorted(inks_in(labels), key=lambda ink: -sizes[ink])
    ranks = np.zeros(UNKNOWN, np.uint8)
    ranks[by_area] = range(len(by_area))
    palette = [colours[ink] for ink in by_area]

    # Where the photograph has cut a sliver off the tile, the inks stand in for it.
    straightened = painted(labels, colours)
    straightened.paste(view.photo, mask=view.photo)
    return Reading(ranks[labels], palette, name, describe(group), straightened)
