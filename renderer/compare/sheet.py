"""The text and the picture side by side, with the differences outlined in both."""

from fractions import Fraction
from functools import cache

from PIL import Image, ImageDraw

from renderer import limits
from renderer.art.catalogue import shape_of
from renderer.art.pose import Pose
from renderer.compare.pixels import in_full_colour
from renderer.compare.report import Comparison, Difference
from renderer.compare.subject import Design
from renderer.floor.grid import Axis
from renderer.output.tiles import masks_for
from renderer.paint.coats import Stamp
from renderer.paint.font import load_font, prose
from renderer.text.rules import RULES

_PAPER, _INK, _FAINT, _ALERT = "#ffffff", "#202020", "#6a6a6a", "#e0002a"
_MARGIN, _LINE = 32, 26
_PANEL = 900  # pixels, unless the text needs more to stay legible
_LISTED = 8
_Box = tuple[float, float, float, float]


def draw_sheet(design: Design, picture: Image.Image, result: Comparison) -> Image.Image:
    columns, lines = design.floor.text_size(design.has_grout)
    pitch = min(max(_PANEL // max(columns, lines), 8), 36)
    text_width, height = columns * pitch, lines * pitch
    width = max(1, round(picture.width * height / picture.height))
    notes = result.listed(_LISTED)
    top, left = _MARGIN + 3 * _LINE, text_width + 2 * _MARGIN
    size = (max(left + width + _MARGIN, 760), top + height + 2 * _MARGIN + _LINE * len(notes))
    limits.check(size[0] * size[1], limits.IMAGE_PIXELS, "pixels of sheet", "use a smaller floor")

    sheet = Image.new("RGB", size, _PAPER)
    draw = ImageDraw.Draw(sheet)
    draw.text((_MARGIN, _MARGIN), result.summary(), _ALERT if notes else _INK, prose(20))
    draw.text((_MARGIN, top - _LINE), "Text", _FAINT, prose(15))
    draw.text((left, top - _LINE), "Picture", _FAINT, prose(15))
    for index, note in enumerate(notes):
        draw.text((_MARGIN, top + height + _MARGIN + index * _LINE), note, _INK, prose(15))
    _set_text(sheet, design, pitch, top)
    shown = in_full_colour(picture)
    shown = shown.resize((width, height), Image.Resampling.LANCZOS, reducing_gap=3)
    sheet.paste(shown, (left, top), shown if shown.mode == "RGBA" else None)

    for difference in result.differences:
        x, y = _MARGIN + (difference.column - 1) * pitch, top + (difference.line - 1) * pitch
        extent = pitch * (design.floor.side if difference.kind == "hole" else 1)
        _outline(draw, (x, y, x + extent, y + extent))
        x0, y0, x1, y1 = _in_picture(design, difference)
        _outline(draw, (left + x0 * width, top + y0 * height, left + x1 * width, top + y1 * height))
    return sheet


def _set_text(sheet: Image.Image, design: Design, pitch: int, top: int) -> None:
    """On a square grid, so that each character lines up with its cell."""
    font = load_font(design.style.font)

    @cache
    def letter(char: str) -> Image.Image:
        if not font.has(char):
            return masks_for(font, pitch).of(
                Stamp(
                    font.look(RULES["bdpq"].look(char, Pose.UPRIGHT))
                    if not shape_of(char)
                    else RULES["bdpq"].look(char, Pose.UPRIGHT)
                )
            )
        mask = Image.new("L", (pitch, pitch))
        ImageDraw.Draw(mask).text((pitch / 2,) * 2, char, 255, font.at(round(pitch * 0.85)), "mm")
        return mask

    for row, line in enumerate(design.lines()):
        for column, char in enumerate(line):
            if char != " ":
                sheet.paste(_INK, (_MARGIN + column * pitch, top + row * pitch), letter(char))


def _in_picture(design: Design, difference: Difference) -> _Box:
    """Where a difference lies, as shares of the picture's width and height."""
    floor, plan = design.floor, design.plan.grid
    column, row = (place - 1 for place in difference.tile)
    tile = floor.rows[row][column]
    is_cell = tile is not None and difference.kind != "grout"
    side, inset = (tile.side, floor.text_inset(tile)) if tile and is_cell else (floor.side, 0)

    def along(axis: Axis[Fraction], place: int, cell: int) -> tuple[float, float]:
        span = axis.span(place)
        if difference.kind in ("hole", "ground"):
            start, stop = span.start, span.stop
        elif 0 <= cell < side:
            start, stop = (span.origin + axis.tile * edge / side for edge in (cell, cell + 1))
        else:
            start, stop = (span.bed_start, span.start) if cell < 0 else (span.stop, span.bed_stop)
        return max(float(start / axis.length), 0), min(float(stop / axis.length), 1)

    x, y = floor.text_origin(column, row, design.has_grout)
    left, right = along(plan.across, column, difference.column - 1 - x - inset)
    top, bottom = along(plan.down, row, difference.line - 1 - y - inset)
    return left, top, max(left, right), max(top, bottom)


def _outline(draw: ImageDraw.ImageDraw, box: _Box) -> None:
    left, top, right, bottom = box
    draw.rectangle((left - 3, top - 3, right + 2, bottom + 2), outline=_PAPER, width=4)
    draw.rectangle((left - 2, top - 2, right + 1, bottom + 1), outline=_ALERT, width=2)
