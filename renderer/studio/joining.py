"""What looks like one region of a tile, though it is typed in parts or not at all."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import shapely

from renderer import Layer, Style, Tile
from renderer.art.pose import count_turns
from renderer.faces.coats import coats_of, shared_symmetries
from renderer.faces.regions import (
    Region,
    grown,
    mapped,
    outline_of,
    polygon_of,
    polygons_of,
    region_of,
)
from renderer.faces.strands import Strand
from renderer.studio import paths
from renderer.text.layer import POSES_OF

_HAIR = 1e-3  # cells; images that are nearer than this touch
_LEAST_LEFT = 1e-3  # of the ground; less than this is what rounding leaves


class Whole(NamedTuple):
    """A shape with the mirror images that it touches, and a layer that spins it to the others."""

    strands: list[Strand]
    layer: Layer


def whole_of(tile: Tile, layer: Layer, parts: Sequence[int]) -> Whole | None:
    """Return nothing unless a filled part of a path runs into its own mirror image."""
    strands = paths.strands_on(tile, layer)
    outer, *holes = (strands[part] for part in parts)
    if layer.outline or layer.weave or layer.about != "centre" or not outer.is_closed:
        return None
    shape = paths.region_of(outer, is_filled=True)
    shape = shape.difference(shapely.union_all([paths.region_of(each, True) for each in holes]))
    poses = POSES_OF[tile.symmetry_of(layer)]
    images = [
        (
            pose,
            grown(
                mapped(shape, paths.copy_of(tile, layer, pose, 360 * step / layer.spin)[0]), _HAIR
            ),
        )
        for step in range(layer.spin)
        for pose in poses
    ]
    islands = polygons_of(shapely.union_all([image for _, image in images]))
    own = shapely.MultiPolygon([each for each in islands if each.intersects(shape)])
    if not any(pose.is_mirrored and image.intersects(own) for pose, image in images):
        return None
    turns = math.lcm(layer.spin, count_turns(poses))
    spin = 1 if len(own.geoms) == len(islands) else turns
    return Whole(_strands_of(grown(own, -_HAIR)), replace(layer, symmetry="none", spin=spin))


def ground_patch(tile: Tile, style: Style, point: complex, ink: str) -> Layer | None:
    """Return a layer over the patch of ground at a point, unless with its images that is all."""
    coats = coats_of(tile, style)
    face = polygon_of(tile.edge)
    inked = shapely.union_all([region_of(coat.figure) for coat in coats if coat.share == 1])
    patches = polygons_of(face.difference(grown(inked, _HAIR)))
    place = paths.stretched(point, complex(1, tile.cell_height)) - tile.face / 2
    spot = shapely.Point(place.real, place.imag)
    patch = min(patches, key=spot.distance, default=None)
    if patch is None:
        return None

    shared = shared_symmetries(tile, coats).intersection(tile.shape.poses)
    held = (name for name, poses in POSES_OF.items() if shared.issuperset(poses))
    symmetry = max(held, key=lambda name: len(POSES_OF[name]))
    covered = shapely.union_all([mapped(patch, pose.place) for pose in POSES_OF[symmetry]])
    if covered.area > (1 - _LEAST_LEFT) * sum(each.area for each in patches):
        return None

    def in_cells(at: complex) -> complex:
        return paths.stretched(at + tile.face / 2, complex(1, 1 / tile.cell_height))

    strands = _strands_of(mapped(grown(patch, 2 * _HAIR), in_cells))
    return paths.with_strands(tile, Layer(path="M 0 0", ink=ink, symmetry=symmetry), strands)


def _strands_of(region: Region) -> list[Strand]:
    return [Strand(contour, is_closed=True) for contour in outline_of(region)]
