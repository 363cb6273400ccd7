"""The first page: the whole floor, its measurements, its colours and what to buy."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from io import BytesIO
from itertools import pairwise

from renderer.art.colors import RGB
from renderer.art.pigments import as_typed
from renderer.floor.order.estimate import Estimate
from renderer.floor.plan import Plan, one_tile
from renderer.lengths import show_length
from renderer.output.pdf.document import BLACK, GREY, PALE, WHITE, Document, shortened, wrap
from renderer.output.pdf.paper import Paper, round_scales, show_scale
from renderer.output.pdf.rows import Row, draw_rows
from renderer.text.tile import Tile

_LISTED_CUTS = 7
_CUTAWAY_SHARE = 0.5  # of the width
_CUTAWAY_PIXELS = 720  # about 200 to the inch, on A4
_NAME_COLUMN = 0.36  # of a table's width
_NARROWEST_COLUMN = 8  # characters, so that columns of short figures stand apart


class Overview:
    def __init__(self, document: Document, paper: Paper) -> None:
        self._document = document
        self._paper = paper
        self._unit = min(float(paper.window[0]) / 190, float(paper.height) / 297)  # 1 on A4
        self._left = float(paper.side) + 6 * self._unit
        self._width = float(paper.width) - 2 * self._left
        self._height = float(paper.height - 2 * paper.head)

    def draw(self, estimate: Estimate, description: str) -> None:
        above = [*self._prose(self._document.title, 8, BLACK, 3), *self._prose(description, 3.2)]
        below = [*self._facts(estimate), *self._swatches(estimate.plan)]
        if estimate.plan.room or estimate.cost is not None:
            below += self._table(estimate.order_table(), "What to buy", estimate)
            below += [Row(2 * self._unit, lambda y: None)]
            for name, weight, assumption in estimate.materials.rows():
                below += self._prose(f"{name}: {weight}, {assumption}.", 2.9, BLACK)
            for note in estimate.notes:
                below += self._prose(note, 2.9, BLACK)
            if len(cuts := estimate.cut_table()) <= _LISTED_CUTS:  # the cut list has them all
                below += self._table(cuts, "What to cut", estimate)
        below += self._table(estimate.pigment_table(), "Pigments", estimate)
        spare = self._height - sum(row.height for row in above + below)
        rows = [*above, self._floor(estimate.plan, max(spare, 100 * self._unit)), *below]
        draw_rows(self._document, self._paper, rows)

    def _text(
        self,
        x: float,
        y: float,
        text: str,
        size: float,
        color: RGB = BLACK,
        align: float = 0,
        room: float = 1.1,
    ) -> None:
        """`x` and `room` are shares of the width, and the text hangs from `y`."""
        size *= self._unit
        left = self._left + x * self._width
        self._document.text(left, y + size, text, size, color, align, room * self._width - size)

    def _shortened(self, text: str, size: float, share: float) -> str:
        return shortened(text, size * self._unit, share * self._width)

    def _prose(self, text: str, size: float, color: RGB = GREY, most: int = 4) -> list[Row]:
        return [
            Row(1.5 * size * self._unit, partial(self._text, 0, text=line, size=size, color=color))
            for line in wrap(text, size * self._unit, self._width, most)
        ]

    def _heading(self, text: str) -> Row:
        def draw(y: float) -> None:
            self._text(0, y + 3 * self._unit, text, 3.4)
            self._document.line(self._left, y + 8 * self._unit, self._width, 0, width=0.25)

        return Row(10 * self._unit, draw)

    def _floor(self, plan: Plan, most_height: float) -> Row:
        document, unit = self._document, self._unit
        around = 24 * unit  # for the dimension lines and the scale
        view = self._cutaway(plan)
        view_width = min(_CUTAWAY_SHARE * self._width, most_height * 4 / 3) if view else 0
        view_height = view_width * 3 / 4
        span = self._width - view_width
        fit = min((span - 9 * unit) / plan.size[0], (most_height - around) / plan.size[1])
        scale = next(scale for scale in round_scales() if scale <= fit)
        width, height = (float(side * scale) for side in plan.size)
        across, down = (show_length(side, plan.imperial) for side in plan.taped_size)
        left = self._left + max((span - width) / 2, 9 * unit)
        row_height = max(height + around, view_height)

        def draw(y: float) -> None:
            top = y + 15 * unit + (row_height - height - around) / 2
            if view:
                view_top = y + (row_height - view_height) / 2
                document.picture(view, (self._left + span, view_top, view_width, view_height))
            document.floor(plan, scale, (left, top, width, height))
            document.line(left, top - 4 * unit, width, 0)
            document.line(left - 4 * unit, top, 0, height)
            for end in (0, 1):
                document.line(left + end * width, top - 5.5 * unit, 0, 4 * unit)
                document.line(left - 5.5 * unit, top + end * height, 4 * unit, 0)
            document.text(left + width / 2, top - 5.5 * unit, across, 3 * unit, align=0.5)
            document.label(complex(left - 6.6 * unit, top + height / 2), down, 3 * unit, BLACK, -90)
            caption = f"Scale {show_scale(scale)}"
            document.text(left + width / 2, top + height + 5 * unit, caption, 3 * unit, GREY, 0.5)

        return Row(row_height, draw)

    def _cutaway(self, plan: Plan) -> BytesIO | None:
        """Return the floor in its room, as a JPEG."""
        if not plan.room:
            return None
        from renderer.output.view.cutaway import cutaway, is_quick_room

        if not is_quick_room(plan):
            return None
        file = BytesIO()
        cutaway(plan, self._document.style, 0, _CUTAWAY_PIXELS, WHITE).save(
            file, "JPEG", quality=85
        )
        file.seek(0)
        return file

    def _facts(self, estimate: Estimate) -> list[Row]:
        def draw(y: float) -> None:
            columns = pairwise((0, 0.33, 0.55, 0.71, 0.86, 1.02))
            for (x, end), (label, value) in zip(columns, estimate.facts(), strict=True):
                self._text(x, y, label, 2.5, GREY)
                self._text(x, y + 3.8 * self._unit, value, 3.1, room=end - x)

        return [self._heading("Measurements"), Row(8 * self._unit, draw)]

    def _swatches(self, plan: Plan) -> list[Row]:
        style = self._document.style
        unit, per_row = self._unit, 4 if style.pigments else 6
        room = 1 / per_row - 8 * unit / self._width

        def draw(swatches: Sequence[tuple[str, str]], y: float) -> None:
            for index, (name, use) in enumerate(swatches):
                x, beside = index / per_row, index / per_row + 9.5 * unit / self._width
                box = (self._left + x * self._width, y + 0.5 * unit, 8 * unit, 8 * unit)
                self._document.box(box, style.rgb(as_typed(name)), PALE)
                self._text(beside, y + 0.6 * unit, use, 2.5, GREY, room=room)
                self._text(beside, y + 4.2 * unit, self._shortened(name, 2.2, room), 3, room=room)

        first_uses: dict[str, str] = {}
        for use, color in style.floor_uses(plan.tiles):
            first_uses.setdefault(style.label_of(color), use)
        used = list(first_uses.items())
        if not used:  # bitmaps, with no grout
            return []
        rows = (used[at : at + per_row] for at in range(0, len(used), per_row))
        return [self._heading("Colours"), *(Row(10 * unit, partial(draw, row)) for row in rows)]

    def _table(self, table: Sequence[Sequence[str]], title: str, estimate: Estimate) -> list[Row]:
        if not table:
            return []
        _, *columns = zip(*table, strict=True)
        lengths = [max(_NARROWEST_COLUMN, *map(len, column)) for column in columns]
        widths = [(1 - _NAME_COLUMN) * length / sum(lengths) for length in lengths]

        def draw(cells: Sequence[str], color: RGB, tile: Tile | None, y: float) -> None:
            name, *values = cells
            indent = 0.0
            if tile:  # a picture tells tiles apart where their names do not
                self._thumbnail(tile, y)
                indent = 5 * self._unit / self._width
            self._text(indent, y, self._shortened(name, 2.9, _NAME_COLUMN - indent), 2.9, color)
            right = _NAME_COLUMN
            for value, width in zip(values, widths, strict=True):
                right += width
                self._text(right, y, self._shortened(value, 1.5, width), 2.9, color, 1, width)
            self._document.line(self._left, y + 4.2 * self._unit, self._width, 0, PALE, 0.1)

        headings, *body = table
        height = 4.8 * self._unit
        rows = [self._heading(title), Row(height, partial(draw, headings, GREY, None))]
        for cells in body:
            rows.append(Row(height, partial(draw, cells, BLACK, estimate.kinds.get(cells[0]))))
        return rows

    def _thumbnail(self, tile: Tile, y: float) -> None:
        shape = tile.shape
        room = 3.6 * self._unit
        scale = room / max(shape.size.real, shape.size.imag)
        size = shape.size * scale
        centre = complex(self._left + room / 2, y + 0.1 * self._unit + room / 2)
        corner = centre - size / 2
        box = (corner.real, corner.imag, size.real, size.imag)
        self._document.floor(one_tile(tile), Fraction(scale), box)
        self._document.rings([[centre + point * scale for point in shape.outline]], PALE, 0.15)
