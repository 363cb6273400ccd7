"""From a layer's typed cells to marks all over its tile: stretching, then symmetry."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from renderer.art.catalogue import glyph_of
from renderer.art.pose import Pose
from renderer.errors import quote
from renderer.text.grids import Grid
from renderer.text.layer import Layer
from renderer.text.rules import Rules

CellBox = tuple[float, float, float, float]  # left, top, right and bottom, in cells


class Marks(NamedTuple):
    """One typed character in one pose and size, and everywhere that it stands. Units are cells."""

    char: str
    pose: Pose
    width: float
    height: float
    centres: list[complex]  # from the centre of the tile

    def posed(self, pose: Pose, rules: Rules | None = None) -> "Marks":
        """Under `rules`, a character that does not flip is only moved."""
        own = self.pose.then(pose) if rules is None or rules.mirrors(self.char) else self.pose
        centres = list(map(pose.place, self.centres))
        return Marks(self.char, own, *pose.fit(self.width, self.height), centres)

    def areas(self, grid: Grid) -> Iterator[CellBox]:
        """Yield the box of each, from the top left of its tile."""
        for at in self.centres:
            left = at.real + (grid.columns - self.width) / 2
            top = at.imag + (grid.rows - self.height) / 2
            yield left, top, left + self.width, top + self.height


def marks_of(layer: Layer, symmetry: str, rules: Rules, grid: Grid) -> list[Marks]:
    """Spread a layer over its tile. Where marks overlap, text shows the earlier."""
    is_mirrored = symmetry in ("mirror", "kaleidoscope")
    boxes: dict[tuple[str, float, float], list[complex]] = defaultdict(list)
    for char, x, y, columns, rows in _rectangles(layer):
        left, top = x - grid.columns / 2, y - grid.rows / 2
        # On a tile with a middle row, a stretched shape meets its image halfway across that.
        width = min(columns, -left) if is_mirrored and columns > 1 else columns
        height = min(rows, -top) if is_mirrored and rows > 1 else rows
        boxes[char, width, height].append(complex(left + width / 2, top + height / 2))
    marks = [Marks(char, Pose.UPRIGHT, w, h, at) for (char, w, h), at in boxes.items()]
    if symmetry == "pinwheel":
        return [each.posed(Pose.turn(turns)) for each in marks for turns in range(4)]
    if symmetry == "kaleidoscope":
        marks += [each.posed(Pose.DIAGONAL, rules) for each in marks]
    for flip in (Pose.FLIP_X, Pose.FLIP_Y) if is_mirrored else ():
        marks = [both for each in marks for both in _with_image(each, flip, rules)]
    return marks


def pose_of_quarter(symmetry: str, is_right: bool, is_lower: bool) -> Pose:
    """The pose that takes the typed quarter there."""
    if symmetry == "none":
        return Pose.UPRIGHT
    if symmetry == "pinwheel":
        return Pose.turn(3 - is_right if is_lower else is_right)
    return Pose(is_right + 2 * is_lower)


def _with_image(marks: Marks, flip: Pose, rules: Rules) -> Iterator[Marks]:
    yield marks
    if off_the_axis := [centre for centre in marks.centres if flip.place(centre) != centre]:
        yield marks._replace(centres=off_the_axis).posed(flip, rules)


def _rectangles(layer: Layer) -> Iterator[tuple[str, int, int, int, int]]:
    """Each shape's character, left, top, width and height."""
    rows, taken = layer.pattern, set[tuple[int, int]]()
    for y, row in enumerate(rows):
        for x, char in enumerate(row):
            if char == " " or (x, y) in taken:
                continue
            if not layer.stretch or ((shape := glyph_of(char)) and shape.is_flat):
                yield char, x, y, 1, 1
                continue
            width = len(row) - x - len(row[x:].lstrip(char))
            height = _height_of_run(layer, x, y, width)
            taken.update(
                (x + across, y + down) for across in range(width) for down in range(height)
            )
            yield char, x, y, width, height


def _height_of_run(layer: Layer, left: int, top: int, width: int) -> int:
    """Each row beneath must repeat the run's first row exactly, or not touch it."""
    char, height = layer.pattern[top][left], 1
    for y, row in enumerate(layer.pattern[top + 1 :], top + 1):
        if char not in row[left : left + width]:
            break
        for x in range(max(left - 1, 0), min(left + width + 1, len(row))):
            if (row[x] == char) != (left <= x < left + width):
                raise layer.origin.error(
                    f"this run of {quote(char)} is no rectangle, so it cannot be stretched; "
                    "square it off, or put its parts in separate layers",
                    char,
                    x,
                    y,
                )
        height += 1
    return height
