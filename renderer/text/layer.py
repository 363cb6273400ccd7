"""A layer: a typed pattern or a path, and how it is spread over a tile."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property

from renderer import limits
from renderer.art.catalogue import DEFAULT_WEIGHT
from renderer.art.characters import check_cells, composed
from renderer.art.colors import Inks, expect_color
from renderer.art.pose import POSES, Pose
from renderer.errors import DesignError, choose, expect, located, quote
from renderer.text.grids import Grid, ink_extent
from renderer.text.pathdata import commands_of
from renderer.text.pattern import Origin, check_side, padded

# The poses in which each symmetry copies what is typed.
POSES_OF = {
    "mirror": POSES[:4],
    "pinwheel": tuple(map(Pose.turn, range(4))),
    "kaleidoscope": POSES,
    "none": POSES[:1],
    "left-right": POSES[:2],
}
PATH_SYMMETRIES = tuple(POSES_OF)
SYMMETRIES = PATH_SYMMETRIES[:-1]  # a pattern is a quarter or a whole, and never a half
PIVOTS = ("centre", "corner")


def square(rows: Sequence[str]) -> tuple[str, ...]:
    """Checked, with short and missing rows padded."""
    is_list = isinstance(rows, Sequence) and not isinstance(rows, str)
    if not is_list or not all(isinstance(row, str) for row in rows):
        raise DesignError('a pattern is a list of rows, such as ["/ ", " b"]')
    rows = list(map(composed, rows))
    if not any(rows):
        raise DesignError("the pattern is empty; give it at least one cell")
    side = max(len(rows), *map(len, rows))
    check_side(side)
    check_cells(rows)
    return tuple(padded(rows, side))


def _checked_size(given: object, pattern: Sequence[str]) -> Grid:
    if not isinstance(given, tuple | list) or list(map(type, given)) != [int, int]:
        raise DesignError("expected columns and rows, such as (6, 3)")
    size = Grid(*given)
    check_side(max(size))
    ink = ink_extent(pattern)
    if ink.columns > size.columns or ink.rows > size.rows:
        raise DesignError(f"the pattern takes {ink.columns}x{ink.rows} cells; raise its size")
    return size


@dataclass(frozen=True)
class Layer(Inks):
    """Its keys apply in this order. A blank cell shows what is beneath."""

    pattern: Sequence[str] = ()
    _: KW_ONLY
    path: str | None = None  # SVG path data, in cells from the tile's top left
    box: tuple[float, float] | None = None  # the path's own size, which then spans the tile
    stretch: bool = False
    symmetry: str | None = None  # its tile's, unless given
    spin: int = 1
    about: str = "centre"
    outline: bool = False
    weave: bool = False
    weight: float = DEFAULT_WEIGHT
    casing: str | None = None
    opacity: float = 1
    pattern_size: tuple[int, int] | None = None  # columns and rows, in place of the fewest
    origin: Origin = field(default=Origin(), compare=False, repr=False)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.path is None:
            self._check_pattern()
        else:
            self._check_path()
        with located(key="about"):
            about = str(self.about).lower().replace("center", "centre")
            object.__setattr__(self, "about", choose("point", about, PIVOTS))
        if type(self.opacity) not in (int, float) or not 0 < self.opacity <= 1:
            cause = f"{quote(self.opacity)} is not an opacity; give a number over 0, up to 1"
            raise DesignError(cause, key="opacity")
        expect(self.weave, bool, "weave")
        expect(self.stretch, bool, "stretch")
        expect(self.outline, bool, "outline")
        expect(self.spin, int, "spin")
        if self.symmetry is not None:
            with located(key="symmetry"):
                choices = PATH_SYMMETRIES if self.path else SYMMETRIES
                object.__setattr__(self, "symmetry", choose("symmetry", self.symmetry, choices))
        if not 1 <= self.spin <= limits.SPIN:
            cause = f"{quote(self.spin)} is outside the limit of 1 to {limits.SPIN} copies"
            raise DesignError(cause, key="spin")
        thinnest, widest = limits.WEIGHT
        if type(self.weight) not in (int, float) or not thinnest <= self.weight <= widest:
            cause = f"{quote(self.weight)} is outside the limit of {thinnest} to {widest} cells"
            raise DesignError(cause, key="weight")

    def _check_pattern(self) -> None:
        object.__setattr__(self, "pattern", square(self.pattern))
        if self.pattern_size is not None:
            with located(key="pattern_size"):
                size = _checked_size(self.pattern_size, self.pattern)
            object.__setattr__(self, "pattern_size", size)
            object.__setattr__(self, "pattern", tuple(padded(list(self.pattern), max(size))))
        for key in ("box", "weave", "casing"):
            if getattr(self, key) not in (None, False):
                raise DesignError("applies only to a path; give one, or leave it out", key=key)

    def _check_path(self) -> None:
        expect(self.path, str, "path")
        object.__setattr__(self, "pattern", tuple(self.pattern))
        for key in ("pattern", "pattern_size", "stretch", "inks"):
            if getattr(self, key):
                raise DesignError("does not go with a path; leave it out", key=key)
        expect_color(self.casing, "casing")
        if self.box is not None:
            sides = self.box if isinstance(self.box, tuple | list) else ()
            is_sound = all(type(side) in (int, float) and 1e-3 <= side < 1e9 for side in sides)
            if len(sides) != 2 or not is_sound:
                raise DesignError("expected a width and a height, such as [100, 50]", key="box")
            object.__setattr__(self, "box", tuple(sides))
        with located(key="path"):
            _ = self.segments

    @cached_property
    def segments(self) -> int:
        """How many its path has."""
        return len(commands_of(self.path, self.origin.line)) if self.path is not None else 0

    @property
    def characters(self) -> str:
        """Each that is typed, in reading order. A path is coloured as a full block is."""
        if self.path:
            return "█"
        return "".join(dict.fromkeys("".join(self.pattern))).replace(" ", "")

    @property
    def leaves_its_cells(self) -> bool:
        return self.spin > 1 or self.outline or bool(self.path)

    def error(self, cause: str, char: str) -> DesignError:
        """One that points at where `char` is first typed."""
        y, x = divmod("".join(self.pattern).index(char), len(self.pattern))
        return self.origin.error(cause, char, x, y)
