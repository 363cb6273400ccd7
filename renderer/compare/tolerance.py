"""How far a right cell may stray, in levels of 255. The lossy figures were measured on JPEGs."""

from typing import NamedTuple

from renderer.compare.picture import Array, size_of


class Tolerance(NamedTuple):
    ground: float
    grain: float  # in each sample
    edges: float  # and this share of the cell's contrast
    reshaping: float  # the least gain in mean square that tells one character from another
    ink: float  # in a mark that a neighbour's colour may bleed into
    solid_ink: float  # in one that fills its cell
    least_ink: float  # the share of a cell that a mark must cover for its ink to be judged
    fading: float  # the share of its contrast that any mark may lose
    bleeding: float  # the share of a cell that blur takes out of a mark

    def scaled(self, noise: float) -> "Tolerance":
        return self._replace(
            grain=self.grain * noise, edges=self.edges * noise, ink=self.ink * noise
        )

    def misfit(self, contrast: float) -> float:
        return (self.grain + self.edges * contrast) ** 2

    def is_other_ink(self, shift: Array, contrast: Array, coverage: float) -> bool:
        """Compression takes the hue out of a small mark, and blur takes its strength."""
        if coverage < self.least_ink:
            return False
        lost = self.fading + min(self.bleeding / coverage, 1)
        least = self.solid_ink if coverage > 0.9 else self.ink
        brightness = least + lost / 2 * abs(contrast[0])
        hue = least + 2 * lost * size_of(contrast[1:]) + 0.01 * abs(contrast[0])
        return bool(abs(shift[0]) > brightness or size_of(shift[1:]) > hue)


EXACT = Tolerance(0.05, 0.3, 0.025, 0.3, 2.5, 0.2, least_ink=0.004, fading=0.04, bleeding=0)
LOSSY = Tolerance(2.5, 2.5, 0.035, 1.5, 4.5, 2.5, least_ink=0.008, fading=0.07, bleeding=0.01)
