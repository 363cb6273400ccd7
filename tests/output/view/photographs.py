"""Made-up photographs of a floor, from a pinhole camera that shares no code with the views."""

import math

import numpy as np
from PIL import Image

WALL = (0.8, 0.8, 0.8)  # in linear light


class Pinhole:
    """It stands at (x, y) on the plan, looks up the plan, and is turned, tipped and rolled."""

    def __init__(self, size=(800, 600), at=(900, 3300), height=1500, tip=32, turn=8, roll=0):
        self.size, self.at, self.height = size, at, height
        self.focal = 0.8 * size[0]
        self.tip, self.turn, self.roll = map(math.radians, (tip, turn, roll))

    def pixel(self, x, y):
        right, ahead = _turned(x - self.at[0], self.at[1] - y, self.turn)
        depth, up = _turned(ahead, -self.height, self.tip)
        right, up = _turned(right, up, self.roll)
        return (
            self.size[0] / 2 + self.focal * right / depth,
            self.size[1] / 2 - self.focal * up / depth,
        )

    def corners(self, width, depth):
        return [self.pixel(*at) for at in ((0, 0), (width, 0), (width, depth), (0, depth))]

    def floor(self):
        """Where each pixel's ray meets the floor, as x and y; not a number above the horizon."""
        rows, columns = np.indices(self.size[::-1]) + 0.5
        right, up = _turned(columns - self.size[0] / 2, self.size[1] / 2 - rows, -self.roll)
        ahead, up = _turned(self.focal, up, -self.tip)
        right, ahead = _turned(right, ahead, -self.turn)
        reach = self.height / np.where(up < 0, -up, np.nan)
        return self.at[0] + right * reach, self.at[1] - ahead * reach

    def photograph(self, old=lambda x, y: 0.4, light=lambda x, y: 1, cast=(1, 1, 1), wall_at=-300):
        """A floor that gives back `old` of the light, up to a white wall; and its mask."""
        x, y = self.floor()
        is_floor = y > wall_at
        x, y = np.nan_to_num(x), np.nan_to_num(y)
        floor = np.ones((*x.shape, 3)) * np.atleast_3d(old(x, y) * light(x, y) * np.ones(x.shape))
        linear = np.where(is_floor[..., None], floor, WALL) * cast
        levels = np.rint(255 * linear.clip(0, 1) ** (1 / 2.2)).astype(np.uint8)
        return Image.fromarray(levels), Image.fromarray(is_floor).convert("L")


def _turned(first, second, angle):
    return (
        first * math.cos(angle) - second * math.sin(angle),
        first * math.sin(angle) + second * math.cos(angle),
    )


def chequers(side, dark=0.04, pale=0.7):
    return lambda x, y: np.where((x // side + y // side) % 2, dark, pale)


def jointed(side, tile, joint):
    return lambda x, y: np.where((x % side < 8) | (y % side < 8), joint, tile)


def boards(x, y):
    tones = np.random.default_rng(1).uniform(0.12, 0.24, (64, 64))
    board = (x // 130).astype(int) % 64
    return tones[board, ((y + 370 * board) // 1100).astype(int) % 64] * np.where(
        x % 130 < 4, 0.4, 1
    )


def window_and_table(x, y):
    """Light that falls off to the left, and a table's shadow about (1500, 900)."""
    outside = np.maximum(abs(x - 1500) - 450, abs(y - 900) - 400)
    return (0.75 + x.clip(-1000, 2500) / 10_000) * (0.7 + 0.3 * np.tanh(outside / 60))
