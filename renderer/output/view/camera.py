"""The eye that looks into a room. Places in a room are right, down its plan, and up."""

import math
from dataclasses import dataclass

import numpy as np

from renderer.art.outline import rotation
from renderer.output.view.projection import Numbers, Points, Projection

_BEARING = -35  # degrees round from the foot of the plan, which puts its top left at the back
_ELEVATION = math.radians(39)
_DISTANCE = 2.4  # times the room's diagonal, as with a lens of about 85 mm
_MARGIN = 0.04  # of the picture, on each side


def towards_eye(turn: float) -> complex:
    """Return the direction on the plan in which the eye stands, after walking clockwise."""
    return 1j * rotation(_BEARING + turn)


@dataclass(frozen=True, eq=False)
class Camera:
    """Its 3x4 matrix takes (x, y, z, 1) to a pixel times its depth."""

    eye: Numbers
    matrix: Numbers

    @classmethod
    def looking_at(cls, size: complex, height: float, turn: float) -> "Camera":
        """Look at the middle of a floor that has walls so high. Its pixels are yet to be set."""
        towards = towards_eye(turn)
        level = np.array([towards.real, towards.imag, 0])
        upright = np.array([0, 0, 1])
        back = level * math.cos(_ELEVATION) + upright * math.sin(_ELEVATION)
        down = level * math.sin(_ELEVATION) - upright * math.cos(_ELEVATION)
        right = np.array([towards.imag, -towards.real, 0])
        middle = np.array([size.real / 2, size.imag / 2, 0])
        eye = middle + back * _DISTANCE * math.hypot(abs(size), height)
        axes = np.array([right, down, -back])
        return cls(eye, np.column_stack([axes, -axes @ eye]))

    def framing(self, points: Numbers, size: tuple[int, int]) -> "Camera":
        """Return the same view, zoomed so that these points just fill a picture."""
        seen = self.place(points)
        low = complex(seen.real.min(), seen.imag.min())
        span = complex(seen.real.max(), seen.imag.max()) - low
        zoom = (1 - 2 * _MARGIN) * min(size[0] / span.real, size[1] / span.imag)
        origin = complex(*size) / 2 - zoom * (low + span / 2)
        return Camera(self.eye, Projection.flat(zoom, 1j * zoom, origin).matrix @ self.matrix)

    def place(self, points: Numbers) -> Points:
        """Return the pixels at which points are seen."""
        x, y, depth = self.matrix[:, :3] @ points.T + self.matrix[:, 3:]
        places: Points = (x + 1j * y) / depth
        return places

    def view_of(self, origin: Numbers, across: Numbers, along: Numbers) -> Projection:
        """Return how the points of a plane, measured along two axes from an origin, are seen."""
        plane = np.column_stack([np.append(across, 0), np.append(along, 0), np.append(origin, 1)])
        return Projection(self.matrix @ plane)
