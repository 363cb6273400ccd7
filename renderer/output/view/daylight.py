"""Soft light in a scene: how much of the sky and of one broad window reaches each point."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from renderer.art.outline import rotation
from renderer.faces.regions import polygons_of, rings_of
from renderer.output.view.light import Levels
from renderer.output.view.projection import Numbers
from renderer.output.view.scene import Solid

_CELLS = 240  # along the plan of the scene's heights: about five pixels of the usual picture
_SKY_RAYS = 56
_WINDOW_RAYS = 24
_GOLDEN_TURN = math.pi * (3 - math.sqrt(5))  # spreads any number of rays evenly
# The window is this far round from the eye, and so high and so wide, in degrees.
_WINDOW_BEARING = 68
_WINDOW_ELEVATION = 47
_WINDOW_RADIUS = 15
# Shares of the light on an open floor. What has bounced reaches everywhere.
_BOUNCED = 0.34
_SKY = 0.35
_WINDOW = 0.36
_OFF_THE_FLOOR = 0.13  # onto what is upright
_BELOW_ALL = -1e9


class Daylight:
    """For each ray, a plan of the height up to which the solids shade that ray."""

    def __init__(self, solids: Sequence[Solid], towards_eye: complex) -> None:
        lefts, tops, rights, bottoms = zip(*(each.footprint.bounds for each in solids), strict=True)
        size = complex(max(rights) - min(lefts), max(bottoms) - min(tops))
        self.cell = max(size.real, size.imag) / _CELLS
        self._corner = complex(min(lefts), min(tops)) - 3 * self.cell * (1 + 1j)
        heights = self._heights(solids, size)

        sky = _sky_rays()
        window = _window_rays(towards_eye * rotation(_WINDOW_BEARING))
        self._rays = np.concatenate([sky, window])
        strengths = [_SKY / sky[:, 2].sum(), _WINDOW / window[:, 2].sum()]
        self._strengths = np.repeat(strengths, [_SKY_RAYS, _WINDOW_RAYS])
        shadows = [_shadow_heights(heights, ray, self.cell) for ray in self._rays]
        self._shadows = np.stack(shadows, axis=-1)

    def at(self, points: Numbers, normal: Numbers) -> Levels:
        """Return the light on points of a flat surface."""
        # Clear of the surface's own cells, or it would shade itself.
        x, y, z = np.moveaxis(points + 1.5 * self.cell * normal * [1, 1, 0], -1, 0)
        rows, columns, _ = self._shadows.shape
        column = np.clip((x - self._corner.real) / self.cell, 0, columns - 1).astype(int)
        row = np.clip((y - self._corner.imag) / self.cell, 0, rows - 1).astype(int)
        clearance = z.astype(np.float32)[..., None] - self._shadows[row, column]
        # Each shadow fades in over a few cells, so that the single rays do not show.
        lit = np.clip(1 + clearance / np.float32(4 * self.cell), 0, 1)
        strengths = self._strengths * np.maximum(self._rays @ normal, 0)
        bounced = _BOUNCED + _OFF_THE_FLOOR * float(1 - normal[2])
        light: Levels = bounced + np.einsum("...r,r", lit, strengths.astype("f"))
        return light

    def _heights(self, solids: Sequence[Solid], size: complex) -> Levels:
        shape = (round(size.real / self.cell) + 6, round(size.imag / self.cell) + 6)
        heights = np.full(shape[::-1], _BELOW_ALL, np.float32)
        for solid in solids:
            if not solid.casts_shadow or solid.top <= 0:
                continue
            mask = Image.new("1", shape)
            draw = ImageDraw.Draw(mask)
            for polygon in polygons_of(solid.footprint):
                for index, ring in enumerate(rings_of(polygon)):
                    cells = ((point - self._corner) / self.cell for point in ring)
                    draw.polygon([(cell.real, cell.imag) for cell in cells], fill=not index)
            np.maximum(heights, solid.top, out=heights, where=np.asarray(mask))
        return heights


def _shadow_heights(heights: Levels, ray: Numbers, cell: float) -> Levels:
    """Sweep the heights away from a ray, twice as far at each step, sinking as they go."""
    level = math.hypot(ray[0], ray[1])
    rows, columns = heights.shape
    shadows = heights.copy()
    for distance in 2 ** np.arange(_CELLS.bit_length()):
        right, down = (round(part / level * distance) for part in ray[:2])
        if abs(right) >= columns or abs(down) >= rows:
            break
        sinking = np.float32(math.hypot(right, down) * cell * ray[2] / level)
        casting = shadows[_overlap(down, rows), _overlap(right, columns)] - sinking
        shaded = shadows[_overlap(-down, rows), _overlap(-right, columns)]
        np.maximum(shaded, casting, out=shaded)
    return shadows


def _overlap(shift: int, length: int) -> slice:
    return slice(max(shift, 0), length + min(shift, 0))


def _disc(count: int) -> NDArray[np.complex128]:
    """Spread points evenly over a disc of radius 1, as a sunflower does its seeds."""
    numbers = np.arange(count) + 0.5
    points: NDArray[np.complex128] = np.sqrt(numbers / count) * np.exp(1j * _GOLDEN_TURN * numbers)
    return points


def _sky_rays() -> Numbers:
    disc = _disc(_SKY_RAYS)
    up = 1 - abs(disc) ** 2
    level = disc / abs(disc) * np.sqrt(1 - up**2)
    return np.column_stack([level.real, level.imag, up])


def _window_rays(bearing: complex) -> Numbers:
    offsets = _disc(_WINDOW_RAYS) * math.radians(_WINDOW_RADIUS)
    elevations = math.radians(_WINDOW_ELEVATION) + offsets.imag
    level = bearing * np.exp(1j * offsets.real / np.cos(elevations)) * np.cos(elevations)
    return np.column_stack([level.real, level.imag, np.sin(elevations)])
