"""The mirrors and turns that leave a finished tile unchanged, and so must keep its bridges."""

from collections.abc import Sequence
from typing import NamedTuple

from renderer.art.outline import rotation
from renderer.art.pose import Pose
from renderer.art.shapes import TileShape
from renderer.faces.coats import Coat
from renderer.faces.figures import Figure


class Symmetry(NamedTuple):
    pose: Pose = Pose.UPRIGHT
    tilt: int = 0  # a hexagon's further turn, of 60 or 120 degrees

    def place(self, point: complex) -> complex:
        return self.pose.place(point) * rotation(self.tilt)

    @property
    def axis(self) -> complex:
        """The direction of a mirror's line: half way between any point and its image."""
        return (1 + self.place(1)) or 1j


def symmetries_of(shape: TileShape, coats: Sequence[Coat]) -> list[Symmetry]:
    tilts = (0, 60, 120) if shape.is_hexagon else (0,)
    shared = {Symmetry(pose, tilt) for pose in shape.poses for tilt in tilts}
    for coat in coats:
        if not coat.figure.covers_tile:
            shared &= _kept_by(coat.figure, shape)
    return sorted(shared)


def _kept_by(figure: Figure, shape: TileShape) -> set[Symmetry]:
    """Return each of a figure's poses, followed by each turn that leaves the figure unchanged."""
    poses = figure.symmetries
    if not shape.is_hexagon:
        return set(map(Symmetry, poses))
    period = figure.period
    return {
        Symmetry(pose.then(Pose.HALF_TURN) if angle >= 180 else pose, angle % 180)
        for pose in poses
        for angle in shape.turns
        if angle % period == 0
    }
