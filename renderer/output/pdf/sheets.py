"""Pages that are measured with a ruler: a tile or a poster, whole or split, and its map."""

from collections.abc import Callable
from fractions import Fraction

from renderer.floor.plan import Plan
from renderer.lengths import INCH, show_length
from renderer.output.pdf.document import (
    BLACK,
    GREY,
    PALE,
    WHITE,
    Box,
    Document,
    Mm,
    shortened,
    text_width,
)
from renderer.output.pdf.paper import BAND, Paper, Split, row_name, sheet_name, show_scale

_MARK_GAP, _MARK = 1, 3.5
_CASED = [(WHITE, 0.5), (BLACK, 0.15)]  # a line that shows on dark ink and on light
_ADVICE = 69  # beside the ruler, on the narrowest page that has both
_KEY = 10  # the little map in a sheet's corner


def draw_sheets(
    document: Document,
    draw: Callable[[Box, tuple[Mm, Mm]], None],
    scale: Fraction,
    split: Split,
    subject: str,
) -> None:
    """`draw` fills a box with the part of the drawing that starts at a point."""
    paper, across, down = split
    box = split.box
    ruler = f"ruler{float(paper.height - paper.head):g}x{paper.text_span[0]:g}"
    for column, row in split.places():
        with document.page(paper):
            draw(box, (column * across.step, row * down.step))
            _crop_marks(document, split)
            note = f"Scale {show_scale(scale)}"
            if split.sheets > 1:
                _alignment_marks(document, split, column, row)
                _key(document, split, column, row)
                note += f" · {_whereabouts(split, column, row)}"
            draw_label(document, paper, f"{subject} · {document.title}", note, split.sheets > 1)
            document.repeat(ruler, lambda: _ruler(document, paper))
            _advice(document, split)


def draw_map(document: Document, plan: Plan, scale: Fraction, split: Split) -> None:
    """The whole poster on one page, with the place of every sheet."""
    paper, across, down = split
    (width, height), (room_across, room_down) = plan.size, paper.window
    fit = min((room_across - 8) / width, room_down / height, scale)
    left, top = (paper.width + 8 - width * fit) / 2, (paper.height - height * fit) / 2 + 3
    step_x, step_y = width * fit / across.number, height * fit / down.number
    longest = "W" * len(row_name(down.number - 1)) + str(across.number)
    size = min(3.0, float(step_x) / (text_width(longest, 1) + 1), float(step_y) / 2)
    with document.page(paper):
        note = (
            f"{split.sheets} sheets at {show_scale(scale)}, {across.number} across and "
            f"{down.number} down, overlapping by {_overlap(document, paper)}. Start at A1."
        )
        draw_label(document, paper, f"Assembly map · {document.title}", note)
        document.floor(plan, fit, (left, top, width * fit, height * fit))
        for column, row in split.places():
            x, y = left + column * step_x, top + row * step_y
            name = sheet_name(column, row)
            document.box((x, y, step_x, step_y), outline=BLACK)
            document.box((x, y, text_width(name, size) + size * 0.6, size * 1.4), WHITE, BLACK)
            document.text(x + size * 0.3, y + size * 1.05, name, size)
            if row == 0:
                document.text(x + step_x / 2, top - 2, str(column + 1), size, GREY, 0.5)
            if column == 0:
                document.text(left - 2, y + step_y / 2 + size / 3, row_name(row), size, GREY, 1)


def _overlap(document: Document, paper: Paper) -> str:
    return show_length(paper.overlap, document.imperial)


def _whereabouts(split: Split, column: int, row: int) -> str:
    words = [f"Sheet {sheet_name(column, row)} of {split.sheets}"]
    for relation, x, y in (
        ("right of", column - 1, row),
        ("left of", column + 1, row),
        ("below", column, row - 1),
        ("above", column, row + 1),
    ):
        if 0 <= x < split.across.number and 0 <= y < split.down.number:
            words.append(f"{relation} {sheet_name(x, y)}")
    return ", ".join(words)


def draw_label(
    document: Document, paper: Paper, heading: str, note: str, keyed: bool = False
) -> None:
    left, width = paper.text_span
    width -= keyed * (_KEY + 4)
    document.text(left, paper.head + 4, shortened(heading, 4, width), 4)
    document.text(left, paper.head + 9, note, 2.8, GREY, room=width)


def _key(document: Document, split: Split, column: int, row: int) -> None:
    paper, across, down = split
    shrink = _KEY / max(across.number * across.size, down.number * down.size)
    width, height = across.size * shrink, down.size * shrink
    left = sum(paper.text_span) - across.number * width
    top = paper.head
    if split.sheets <= 36:
        for x, y in split.places():
            document.box((left + x * width, top + y * height, width, height), outline=PALE)
    document.box((left, top, across.number * width, down.number * height), outline=GREY)
    document.box((left + column * width, top + row * height, width, height), BLACK)


def _marks_beside(document: Document, split: Split, xs: list[Mm], ys: list[Mm]) -> None:
    """Short lines outside the drawing that point along it."""
    left, top, width, height = split.box
    for x in xs:
        document.line(x, top - _MARK_GAP, 0, -_MARK)
        document.line(x, top + height + _MARK_GAP, 0, _MARK)
    length = min(_MARK, float(left - split.paper.unprinted_side) - _MARK_GAP)
    for y in ys:
        if length >= _MARK / 2:
            document.line(left - _MARK_GAP, y, -length, 0)
            document.line(left + width + _MARK_GAP, y, length, 0)
            continue
        # No printer reaches beside the drawing, so the marks run inward from its sides.
        for color, weight in _CASED if top < y < top + height else [(BLACK, 0.15)]:
            document.line(left, y, 2 * _MARK, 0, color, weight)
            document.line(left + width, y, -2 * _MARK, 0, color, weight)


def _crop_marks(document: Document, split: Split) -> None:
    left, top, width, height = split.box
    _marks_beside(document, split, [left, left + width], [top, top + height])


def _alignment_marks(document: Document, split: Split, column: int, row: int) -> None:
    """Ticks where the next sheet's edge lands, and targets that both sheets share."""
    paper, across, down = split
    left, top, width, height = split.box
    half, xs, ys = paper.overlap / 2, [], []
    if column > 0:
        xs.append(left + half)
    if column + 1 < across.number:
        xs.append(left + width - half)
        _marks_beside(document, split, [left + across.step], [])
    if row > 0:
        ys.append(top + half)
    if row + 1 < down.number:
        ys.append(top + height - half)
        _marks_beside(document, split, [], [top + down.step])
    targets: list[tuple[Mm, Mm]] = [(x, top + height * share) for x in xs for share in (0.2, 0.8)]
    targets += [(left + width * share, y) for y in ys for share in (0.2, 0.8)]
    reach = min(2.5, float(half))
    for x, y in targets if reach else []:
        for color, weight in _CASED:
            document.circle(x, y, reach * 0.6, color, weight)
            document.line(x - reach, y, 2 * reach, 0, color, weight)
            document.line(x, y - reach, 0, 2 * reach, color, weight)


def _ruler(document: Document, paper: Paper) -> None:
    """Millimetres above the line and inches below it."""
    left, width = paper.text_span
    y = paper.height - paper.head - 5.2
    inches = 4 if width >= 130 else 2
    document.line(left, y, inches * INCH, 0)
    for tick in range(inches * 25 + 1):
        document.line(
            left + tick, y, 0, -(2.6 if tick % 10 == 0 else 1.9 if tick % 5 == 0 else 1.2)
        )
        if tick % 10 == 0:
            document.text(left + tick, y - 3.2, str(tick), 2, align=0.5 * bool(tick))
    for tick in range(inches * 8 + 1):
        x = left + tick * INCH / 8
        document.line(x, y, 0, 2.6 if tick % 8 == 0 else 1.9 if tick % 4 == 0 else 1.2)
        if tick % 8 == 0:
            document.text(x, y + 4.8, str(tick // 8), 2, align=0.5 * bool(tick))
    document.text(left + inches * INCH + 2, y - 0.9, "mm", 2.2)
    document.text(left + inches * INCH + 2, y + 2.6, "in", 2.2)


def _advice(document: Document, split: Split) -> None:
    paper = split.paper
    lines = ["Print at 100%, not “fit to page”, and check this ruler."]
    if split.sheets > 1:
        lines.append("Trim the top and left edges at the crop marks, then")
        lines.append(f"lay them on the neighbour's ticks. Overlap: {_overlap(document, paper)}.")
    left, width = paper.text_span
    if width < 180:  # no room beside the ruler
        lines = ["Print at", "100%"]
    for index, line in enumerate(lines):
        y = paper.height - paper.head - BAND + 8.5 + 3.2 * index
        document.text(left + width, y, line, 2.3, GREY, 1, room=_ADVICE)
