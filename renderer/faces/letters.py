"""The font's glyphs as outlines, placed as Font.letter places them in pictures."""

from functools import lru_cache
from io import BytesIO
from typing import Any

from fontTools.pens.basePen import BasePen
from fontTools.ttLib import TTFont

from renderer.art import outline
from renderer.art.outline import Outline, Segment
from renderer.art.pose import Pose
from renderer.errors import DesignError
from renderer.faces.font import BASELINE, CLEARANCE, Font
from renderer.text.rules import Look

_Point = tuple[float, float]


class _Tracer(BasePen):  # type: ignore[misc]
    """BasePen takes components and quadratic curves apart."""

    def __init__(self, glyphs: Any, units: int) -> None:
        super().__init__(glyphs)
        self._units = units
        self.contours: list[list[Segment]] = []

    def _moveTo(self, point: _Point) -> None:  # noqa: N802
        self.contours.append([])

    def _lineTo(self, *points: _Point) -> None:  # noqa: N802
        through = (self._getCurrentPoint(), *points)
        self.contours[-1].append(tuple(complex(x, -y) / self._units for x, y in through))

    _curveToOne = _lineTo  # noqa: N815


@lru_cache(maxsize=4)
def _opened(font: Font) -> Any:
    return TTFont(BytesIO(font.data), fontNumber=0, lazy=True)


def _traced(font: Font, char: str) -> Outline:
    try:
        opened = _opened(font)
        glyphs = opened.getGlyphSet()
        tracer = _Tracer(glyphs, opened["head"].unitsPerEm)
        glyphs[opened.getBestCmap()[ord(char)]].draw(tracer)
    except Exception:  # fontTools has no one error for a font that it cannot read
        raise DesignError(
            "has no outlines that can be read; give a TTF or OTF file", file=font.name
        ) from None
    contours = tuple(outline.closed(*segments) for segments in tracer.contours if segments)
    # TrueType and PostScript fonts run round their glyphs in opposite ways.
    is_backward = sum(outline.area(outline.flattened(each, 0.01)) for each in contours) < 0
    return tuple(map(outline.reverse, contours)) if is_backward else contours


@lru_cache(maxsize=1024)
def letter_outline(font: Font, family: str) -> Outline:
    """The family's first character, about the centre of a cell."""
    glyph = _traced(font, family[0])
    points = (point for contour in glyph for point in outline.flattened(contour, 1e-4))
    left, top, right, bottom = outline.bounds(points)
    reach = 0.5 - CLEARANCE
    shrink = min(1, 2 * reach / max(right - left, bottom - top, 1e-9))
    half_height = (bottom - top) * shrink / 2
    middle = min(max(BASELINE - 0.5 + top, -reach) + half_height, reach - half_height)
    centre = complex(left + right, top + bottom) / 2
    is_centred = family[Pose.FLIP_Y] != " "
    glyph = outline.moved(glyph, (0 if is_centred else 1j * middle) - centre * shrink, shrink)
    for flip, dropped in ((Pose.FLIP_X, 1), (Pose.FLIP_Y, -1j)):
        if flip in Look(family, Pose.UPRIGHT).symmetries:
            half = outline.clipped(glyph, dropped, 0)
            glyph = half + outline.posed(half, flip)
    return glyph
