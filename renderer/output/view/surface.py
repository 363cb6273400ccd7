"""A floor as real tiles look from above: sunken joints, and no two tiles quite alike."""

import math
import random
from collections.abc import Sequence
from fractions import Fraction
from itertools import islice

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from renderer import limits
from renderer.art.outline import Ring, rotation
from renderer.faces.style import Style
from renderer.floor.plan import Piece, Plan
from renderer.output.raster.boxes import Box, size_of
from renderer.output.raster.fill import Transform, rings_mask
from renderer.output.raster.floors import raster_of
from renderer.output.raster.scale import Scale
from renderer.output.view.projection import Projection
from renderer.output.view.texture import Texture

Bounds = tuple[float, float, float, float]  # left, top, right and bottom, in millimetres

_MOST_TEXELS = 30_000_000  # held three times over while they are shaded, at four bytes each
_FINEST = 12  # pixels to a millimetre, which is 300 to the inch
_CHEAP_TEXELS = 6_000_000  # spent on true joints, even if the view needs fewer
_MOST_SHADED_TILES = 20_000  # past this, a tile is a few pixels of the view
# Each is a level of a picture in which 128 leaves a colour as it is.
_TONES = (123, 127)  # of the darkest and the lightest tile
_JOINT = 104
_MOTTLE = (126, 130)
_MOTTLE_MM = 25
# Lit from the top left: the near lip of a joint shades it, and the far one catches the light.
_RELIEF = ImageFilter.Kernel((3, 3), [0, 1, 0, 1, 4, -1, 0, -1, 0], scale=4)


def texture_of(
    plan: Plan, style: Style, per_mm: float, seen: Bounds | None = None, repeats: bool = False
) -> Texture:
    """Draw what is `seen` of a floor, or all of it, at about so many pixels to a millimetre."""
    width, height = map(float, plan.size)
    left, top, right, bottom = seen or (0, 0, width, height)
    scale = _scale_for(plan, per_mm, (right - left) * (bottom - top))
    across = scale.size[0] / width
    down = scale.size[1] / height
    box = (
        math.floor(left * across),
        math.floor(top * down),
        min(math.ceil(right * across), scale.size[0]),
        min(math.ceil(bottom * down), scale.size[1]),
    )
    limits.check(math.prod(size_of(box)), limits.VIEWED_CELLS, "cells in view", "lay fewer tiles")
    picture = raster_of(scale, style).window(box)

    window = (Fraction(left), Fraction(top), Fraction(right), Fraction(bottom))
    pieces = list(islice(plan.pieces(window), _MOST_SHADED_TILES + 1))
    if len(pieces) <= _MOST_SHADED_TILES:
        picture = _shaded(picture, _shading(scale, pieces, box))
    placing = Projection.flat(across, 1j * down, -complex(box[0], box[1]))
    return Texture(picture, placing, repeats)


def _scale_for(plan: Plan, per_mm: float, area: float) -> Scale:
    if plan.joint:  # which is drawn at least a pixel wide, and would darken the floor
        per_mm = max(per_mm, min(1 / float(plan.joint), math.sqrt(_CHEAP_TEXELS / area)))
    longest = max(max(tile.shape.width, tile.shape.height) for tile in plan.tiles)
    most = min(_FINEST, math.sqrt(_MOST_TEXELS / area), limits.TILE_PIXELS_SIDE / 2 / longest)
    unit = plan.finest.unit_mm
    return Scale(plan, max(1, min(math.ceil(per_mm * unit), math.floor(most * unit))))


def _shading(scale: Scale, pieces: Sequence[Piece], box: Box) -> Image.Image:
    """Return how much lighter or darker each pixel is than its pigment."""
    size = size_of(box)
    corner = complex(box[0], box[1])
    shading = Image.new("L", size, 128)
    draw = ImageDraw.Draw(shading)
    outlines = []
    for piece in pieces:
        rings = [[point - corner for point in ring] for ring in _rings_of(scale, piece)]
        draw.polygon([(point.real, point.imag) for point in rings[0]], _tone(scale.plan, piece))
        outlines += rings
    shading = ImageChops.add(shading, _mottle(size, scale.per_mm), offset=-128)
    if not scale.joint:
        return shading
    on_tiles = rings_mask(outlines, size)
    return Image.composite(shading, Image.new("L", size, _JOINT), on_tiles).filter(_RELIEF)


def _rings_of(scale: Scale, piece: Piece) -> list[Ring]:
    """Return a piece's outline as it was drawn, after its tile was rounded to pixels."""
    centre, size = scale.footprint(piece)
    turn = rotation(piece.angle)
    to_pixels = Transform.fitting(piece.tile.shape.size, size, turn)
    return [[centre + to_pixels.place(point) for point in ring] for ring in piece.on_tile()]


def _tone(plan: Plan, piece: Piece) -> int:
    """Choose by its place, so that both halves agree of a tile across the edge of a repeat."""
    width, height = map(float, plan.size)
    # No tile's centre is this far from a round figure, where rounding could go either way.
    centre = piece.centre + (1 + 1j) / math.pi
    place = f"{centre.real % width:.0f} {centre.imag % height:.0f}"
    return random.Random(place).randint(*_TONES)


def _mottle(size: tuple[int, int], per_mm: float) -> Image.Image:
    """Return faint clouds, as of pigment that has dried unevenly."""
    columns, rows = (math.ceil(side / max(1, per_mm * _MOTTLE_MM)) for side in size)
    noise = Image.frombytes("L", (columns, rows), random.Random(0).randbytes(columns * rows))
    low, high = _MOTTLE
    faint = noise.point([round(low + (high - low) * level / 255) for level in range(256)])
    return faint.resize(size, Image.Resampling.BILINEAR)


def _shaded(picture: Image.Image, shading: Image.Image) -> Image.Image:
    """Hard light scales a colour towards black below 128, and towards white above it."""
    shaded = ImageChops.hard_light(picture.convert("RGB"), shading.convert("RGB"))
    if picture.mode == "RGBA":
        shaded.putalpha(picture.getchannel("A"))
    return shaded
