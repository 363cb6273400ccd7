"""The text beside the picture or the other text, with the differences outlined in both."""

from PIL import Image, ImageDraw

from renderer import limits
from renderer.compare.cells import tile_picture
from renderer.compare.report import Comparison
from renderer.errors import DesignError
from renderer.faces.font import prose
from renderer.faces.style import Style
from renderer.files import StrPath
from renderer.text.tile import Tile

_PAPER, _INK, _FAINT, _ALERT = "#ffffff", "#202020", "#6a6a6a", "#e0002a"
_MARGIN, _LINE, _PANEL = 32, 26, 900  # pixels; a panel is larger if its text needs that


def draw_sheet(lines: list[str], font: StrPath | None, result: Comparison) -> Image.Image:
    other, notes, columns = result.shown, result.listed(8), max(map(len, lines))
    rows = max(len(lines), len(other)) if isinstance(other, list) else len(lines)
    pitch = min(max(_PANEL // max(columns, rows), 8), 36)
    top, left, height = _MARGIN + 3 * _LINE, columns * pitch + 2 * _MARGIN, rows * pitch
    across, down = (
        (max(map(len, other), default=1), rows) if isinstance(other, list) else other.size
    )
    width, zoom = max(1, round(across * height / down)), height / down
    size = (max(left + width + _MARGIN, 760), top + height + 2 * _MARGIN + _LINE * len(notes))
    limits.check(size[0] * size[1], limits.COMPARED_PIXELS, "pixels of sheet", "use fewer tiles")

    sheet = Image.new("RGB", size, _PAPER)
    draw, title = ImageDraw.Draw(sheet), "Other text" if isinstance(other, list) else "Picture"
    draw.text((_MARGIN, _MARGIN), result.summary(), _ALERT if notes else _INK, prose(20))
    draw.text((_MARGIN, top + height + _MARGIN), "\n".join(notes), _INK, prose(15), spacing=12)
    for x, heading, panel in ((_MARGIN, "Text", lines), (left, title, other)):
        draw.text((x, top - _LINE), heading, _FAINT, prose(15))
        if isinstance(panel, list):
            _set_text(sheet, panel, font, pitch, x, top)
        else:
            shrunk = panel.resize((width, height), reducing_gap=2).convert("RGBA")
            sheet.paste(shrunk, (x, top), shrunk)
    for difference in result.differences:
        if not difference.is_in_a_cell:
            continue
        in_text = complex(difference.column - 0.5, difference.line - 0.5)
        middle, side = difference.marked or (in_text, 1)
        for x, at, span in ((_MARGIN, in_text * pitch, pitch), (left, middle * zoom, side * zoom)):
            x0, y0 = x + at.real - span / 2, top + at.imag - span / 2
            draw.rectangle((x0 - 3, y0 - 3, x0 + span + 2, y0 + span + 2), outline=_PAPER, width=4)
            draw.rectangle((x0 - 2, y0 - 2, x0 + span + 1, y0 + span + 1), outline=_ALERT, width=2)
    return sheet


def _set_text(
    sheet: Image.Image, lines: list[str], font: StrPath | None, pitch: int, x: int, y: int
) -> None:
    """On a square grid, so that each character lines up with its cell."""
    gap = pitch // 8
    letters = {char: _letter(char, font, pitch - 2 * gap) for char in set("".join(lines))}
    for row, line in enumerate(lines):
        for column, char in enumerate(line):
            sheet.paste(_INK, (x + column * pitch + gap, y + row * pitch + gap), letters[char])


def _letter(char: str, font: StrPath | None, size: int) -> Image.Image:
    """Draw a character's mask. One that no tile could hold is left blank."""
    try:
        tile = Tile.whole([char], ground="black", ink="white")
    except DesignError:
        return Image.new("L", (size, size))
    return tile_picture(tile, Style(font=font), size).convert("L")
