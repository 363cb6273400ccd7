"""Finding a room's corners from its tape measurements: the walls' lengths, and any diagonals."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from renderer.errors import DesignError

MOST_GIVE = 2  # degrees, at a corner that no diagonal fixes
MOST_DISAGREEMENT = 5  # millimetres
# A radian of give weighs as much as a millimetre of length. So lengths are kept all but exactly,
# and the corners share out whatever freedom is left.
_ANGLE_WEIGHT = 1
_STEPS = 30  # Gauss-Newton needs five or so, for a room that is anywhere near what was typed
_MOST_SUSPECTS = 40  # figures that are tried in turn as the slip; each takes a fit

_Floats = NDArray[np.float64]


class Figure(NamedTuple):
    """One measurement, between two corners that count from 0."""

    name: str
    start: int
    end: int
    mm: float


class Survey(NamedTuple):
    corners: list[complex]
    gives: list[float]  # degrees, by which each corner is wider than it was typed
    errors: list[float]  # millimetres, by which each figure is longer in the room
    is_fixed: list[bool]  # for each corner, whether the figures alone decide its angle

    @property
    def disagreement(self) -> float:
        """The least by which one figure would have to change, for all of them to agree."""
        worst = max(map(abs, self.errors))
        return sum(error**2 for error in self.errors) / worst if worst else 0

    @property
    def loosest(self) -> tuple[float, int]:
        """The most that a corner gives with no diagonal to say so, and that corner's number."""
        pairs = enumerate(zip(self.gives, self.is_fixed, strict=True), 1)
        return max((0 if is_fixed else abs(give), number) for number, (give, is_fixed) in pairs)


def surveyed(
    steps: Sequence[complex], diagonals: Sequence[Figure], shown: Callable[[float], str]
) -> Survey:
    """Fit a walk that lists every wall. `shown` spells a length, should a figure be a slip."""
    count = len(steps)
    walls = [Figure(f"wall {n + 1}", n, (n + 1) % count, abs(step)) for n, step in enumerate(steps)]
    figures = [*walls, *diagonals]
    survey = _fit(steps, figures)
    give, corner = survey.loosest
    if survey.disagreement > MOST_DISAGREEMENT:
        fault = f"the lengths disagree by {shown(round(survey.disagreement))}"
        remedy = ""
    elif give > MOST_GIVE:
        fault = f"the walls meet only if corner {corner} is {give:.1f} degrees out"
        remedy = ", or give diagonals if the room is so crooked"
    else:
        return survey
    raise DesignError(f"{fault}; measure {_likeliest(steps, figures, shown)}{remedy}")


def _likeliest(
    steps: Sequence[complex], figures: list[Figure], shown: Callable[[float], str]
) -> str:
    """Name the figure without which the room is soundest, and any that are as likely."""
    suspects = []
    for slip in figures[-_MOST_SUSPECTS:]:
        others = [figure for figure in figures if figure is not slip]
        survey = _fit(steps, others)
        # A degree of give is taken to be as likely as a millimetre of error.
        doubt = math.hypot(*survey.errors, *survey.gives)
        needed = abs(survey.corners[slip.end] - survey.corners[slip.start])
        suspects.append((doubt, slip, needed))
    suspects.sort(key=lambda suspect: round(suspect[0], 3))
    least, slip, needed = suspects[0]
    words = f"{slip.name} again, which is given as {shown(round(slip.mm, 1))}"
    words += f" but seems to be {shown(round(needed))}"
    rivals = [other.name for doubt, other, _ in suspects[1:4] if doubt < least + 0.5]
    return f"{words} (or else {' or '.join(rivals)})" if rivals else words


def _fit(steps: Sequence[complex], figures: Sequence[Figure]) -> Survey:
    """Fit by least squares, with the first wall's start and direction held."""
    typed = np.array(steps)
    count = len(typed)
    # The miss is shared out along the walk, for a first guess.
    walked = np.cumsum(abs(typed)) / abs(typed).sum()
    corners = np.append(0, (np.cumsum(typed) - walked * typed.sum())[:-1])
    for _ in range(_STEPS):
        errors, of_lengths = _length_errors(corners, figures)
        turns, of_turns = _turn_errors(corners, typed)
        residuals = np.concatenate([errors, _ANGLE_WEIGHT * turns])
        slopes = np.vstack([of_lengths, _ANGLE_WEIGHT * of_turns])
        move = np.linalg.lstsq(slopes, -residuals, rcond=1e-10)[0]
        corners = corners + move[:count] + 1j * move[count:]
        if abs(move).max() < 1e-6:
            break
    first_wall = (corners[1] - corners[0]) / typed[0]
    corners = (corners - corners[0]) * abs(first_wall) / first_wall

    # A corner is fixed if no move that keeps every figure changes its angle.
    free = of_turns - of_turns @ np.linalg.pinv(of_lengths, 1e-6) @ of_lengths
    is_fixed = np.linalg.norm(free, axis=1) < 1e-3 * np.linalg.norm(of_turns, axis=1)
    # A triangle is fixed by its walls, but only a diagonal vouches for a corner.
    is_fixed &= len(figures) > count
    is_clockwise = (corners.conjugate() * np.roll(corners, -1)).imag.sum() > 0
    gives = np.degrees(-turns if is_clockwise else turns)
    return Survey(corners.tolist(), gives.tolist(), errors.tolist(), is_fixed.tolist())


def _length_errors(
    corners: NDArray[np.complex128], figures: Sequence[Figure]
) -> tuple[_Floats, _Floats]:
    """Return each figure's error, and how that changes with each corner's x and then y."""
    slopes = np.zeros((len(figures), len(corners)), complex)
    errors = np.zeros(len(figures))
    for row, (_, start, end, mm) in enumerate(figures):
        run = corners[end] - corners[start]
        errors[row] = abs(run) - mm
        slopes[row, end] = run / max(abs(run), 1e-9)
        slopes[row, start] = -slopes[row, end]
    return errors, np.hstack([slopes.real, slopes.imag])


def _turn_errors(
    corners: NDArray[np.complex128], typed: NDArray[np.complex128]
) -> tuple[_Floats, _Floats]:
    """Return how much further the walk turns at each corner, and how that changes likewise."""
    runs = np.roll(corners, -1) - corners
    swings = runs / typed
    turns = np.angle(swings * np.roll(swings, 1).conjugate())
    # A wall swings as its end moves sideways, and back as its start does.
    sideways = np.diag(1j * runs / np.maximum(abs(runs), 1e-3) ** 2)
    of_walls = np.roll(sideways, 1, axis=1) - sideways
    slopes = of_walls - np.roll(of_walls, 1, axis=0)
    return turns, np.hstack([slopes.real, slopes.imag])
