"""What a view of a design shows: which floor, and in what picture."""

import math
from dataclasses import replace
from typing import TypedDict

from PIL import Image

from renderer import limits
from renderer.art.outline import bounds, rotation
from renderer.corners import Corners, check_near, parse_corners
from renderer.design.recipe import Recipe
from renderer.errors import DesignError, expect, named, option
from renderer.floor.field import Field
from renderer.floor.laying import plan_of
from renderer.floor.layout import parse_angle
from renderer.floor.plan import Plan
from renderer.floor.repeat import repeat_of
from renderer.lengths import parse_size, within
from renderer.output.view.cutaway import cutaway
from renderer.output.view.photograph import Laying, relaid
from renderer.output.view.projection import Projection
from renderer.pictures import Photo, read_photo

DEFAULT_WIDTH = 1600
_CORNER_MM = 1400  # of a floor whose size is not given, along each wall
_CORNER_TILES = (4, 24)  # the fewest and the most that it takes to make that
_REPEAT_TILES = 4  # each way, so that the tiles' tones do not plainly repeat
_SEEDED_REPEAT_TILES = 12  # nor a random lay
_OVERHANG = 10  # times the photograph: how far outside it a corner may be marked
_MASK_NOISE = 32  # levels, by which a JPEG's black and white may be out


class Viewing(TypedDict, total=False):
    """Of a cutaway, or else of a photograph."""

    turn: float | str | None
    width: int | None
    photo: Photo | None
    corners: Corners | None
    span: str | None
    mask: Photo | None


def view_of(recipe: Recipe, plan: Plan, viewing: Viewing) -> Image.Image:
    """Show a recipe, whose floor is `plan`, in its room or in a photograph."""
    given = [name for name, value in viewing.items() if value is not None]
    photo = viewing.get("photo")
    for name in given:
        with option(name):
            if photo is None and name not in ("turn", "width"):
                raise DesignError(f"applies only to a photograph; add {named('photo')}")
            if photo is not None and name in ("turn", "width"):
                raise DesignError(f"applies only to a cutaway, not with {named('photo')}")
    if photo is None:
        return _cutaway(recipe, plan, viewing.get("turn"), viewing.get("width"))
    corners, span = viewing.get("corners"), viewing.get("span")
    if corners is None or span is None:
        with option("photo"):
            raise DesignError(
                f"needs the {named('corners')} of a rectangle on its floor, "
                f"and that rectangle's true {named('span')}"
            )
    return _in_photograph(recipe, plan, photo, corners, span, viewing.get("mask"))


def _cutaway(
    recipe: Recipe, plan: Plan, turn: float | str | None, width: int | None
) -> Image.Image:
    with option("turn"):
        degrees = parse_angle(turn or 0) % 360
    with option("width"):
        width = DEFAULT_WIDTH if width is None else width
        expect(width, int, "width")
        least, most = limits.VIEW_WIDTH
        if not least <= width <= most:
            raise DesignError(f"{width:,} pixels is outside the limits of {least} to {most:,}")
    layout = recipe.layout
    if not (layout.room or layout.grid or layout.ring or layout.map or layout.stock):
        plan = _corner_of_a_room(recipe)
    return cutaway(plan, recipe.style, degrees, width)


def _corner_of_a_room(recipe: Recipe) -> Plan:
    """Lay more than the default four tiles, which would not look like a floor."""
    shape = recipe.layout.largest_shape
    fewest, most = _CORNER_TILES
    columns, rows = (
        min(max(fewest, 2 * math.ceil(_CORNER_MM / side / 2)), most)
        for side in (shape.width, shape.height)
    )
    layout = replace(recipe.layout, grid=(columns, rows))
    return plan_of(layout, recipe.style, Field(layout, recipe.matched_edges))


def _in_photograph(
    recipe: Recipe, plan: Plan, photo: Photo, corners: Corners, span: str, mask: Photo | None
) -> Image.Image:
    with option("corners"):
        points = parse_corners(corners)
    with option("span"):
        width, depth = (within(side.mm, limits.ROOM_MM, "a span") for side in parse_size(span))
    picture = read_photo(photo, "photo")
    with option("corners"):
        check_near(points, picture.size, _OVERHANG)
    with option("mask"):
        white = None if mask is None else _white_of(read_photo(mask, "mask"), picture.size)
    if plan.room:
        laying = Laying(plan, Projection.flat(origin=plan.room.origin), repeats=False)
    elif recipe.layout.map and recipe.layout.map.has_holes:  # a figure, and not a field
        laying = Laying(plan, Projection.flat(origin=float(plan.joint) * (1 + 1j)), repeats=False)
    else:
        laying = _endless(recipe)
    return relaid(picture, points, complex(width, depth), white, laying, recipe.style)


def _white_of(mask: Image.Image, size: tuple[int, int]) -> Image.Image:
    """Return how white each pixel of a mask is, at a photograph's size. What is clear is not."""
    width, height = size
    if abs(mask.width * height - mask.height * width) > max(size):  # by more than rounding
        raise DesignError(
            f"is {mask.width}x{mask.height} pixels, and the photograph {width}x{height}; "
            "paint it over the photograph as that displays"
        )
    grey = Image.new("L", mask.size)
    grey.paste(mask.convert("L"), mask=mask if mask.mode == "RGBA" else None)
    clean = (255 * (level - _MASK_NOISE) // (255 - 2 * _MASK_NOISE) for level in range(256))
    grey = grey.point([min(max(level, 0), 255) for level in clean])
    if not any(grey.histogram()[128:]):
        raise DesignError("has nothing white in it; paint the floor white, and the rest black")
    return grey.resize(size, Image.Resampling.BILINEAR)


def _endless(recipe: Recipe) -> Laying:
    """Return the field without end, from a tile's top-left corner.

    It is laid at an angle at which it repeats, and then turned to its own.
    """
    layout = recipe.layout
    laid_at = 45 if layout.bond == "herringbone" else 0
    bond = "straight" if layout.bond == "diagonal" else layout.bond
    field = replace(layout, bond=bond, angle=laid_at, ring=None, border=None, stock={})
    least = _SEEDED_REPEAT_TILES if layout.is_seeded else _REPEAT_TILES
    plan = repeat_of(field, recipe.style, recipe.matched_edges, (least, least))

    first = next(piece for piece in plan.pieces() if piece.place == (0, 0))
    left, top, _, _ = bounds(point / rotation(laid_at) for point in first.whole)
    turn = rotation(laid_at - layout.total_angle)
    corner = complex(left, top) * rotation(laid_at)
    return Laying(plan, Projection.flat(turn, 1j * turn, corner), repeats=True)
