"""Pictures of tiles, and of the floor that they make."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

from PIL import Image, ImageChops

from renderer import limits
from renderer.image.font import Font, load_font
from renderer.image.glyphs import Glyphs, cut, posed
from renderer.plan.colors import RGB
from renderer.plan.geometry import Plan
from renderer.plan.style import Style
from renderer.text.pose import Pose
from renderer.text.tile import Cell, Tile

SMALLER = "use a smaller cell or dpi, or fewer tiles"
HOLE = (255, 255, 255, 0)  # white, for programs that drop the alpha

_small_glyphs = lru_cache(maxsize=32)(Glyphs)


def glyphs_for(font: Font, cell: int) -> Glyphs:
    """Small masks are kept between pictures; large ones would hold too much memory."""
    return _small_glyphs(font, cell) if cell <= 128 else Glyphs(font, cell)


def check_tile_pixels(sides: Sequence[int], in_all: int, remedy: str) -> None:
    limits.check(max(sides), limits.TILE_PIXELS_SIDE, "pixels across one tile", remedy)
    limits.check(sum(side**2 for side in sides), in_all, "pixels of distinct tiles", remedy)


def draw_tile(tile: Tile, style: Style, font: Font, pixels: int) -> Image.Image:
    cell, left_over = divmod(pixels, tile.side)
    if not left_over:
        return _draw_cells(tile, style, font, cell)
    # Cells of unequal width would break the symmetry, so draw equal ones larger and shrink.
    larger = _draw_cells(tile, style, font, (cell + 1) * (2 if pixels < 1024 else 1))
    return larger.resize((pixels, pixels), Image.Resampling.HAMMING)


def _draw_cells(tile: Tile, style: Style, font: Font, size: int) -> Image.Image:
    glyphs = glyphs_for(font, size)
    ground = style.ground_rgb(tile)
    picture = Image.new("RGB", (size * tile.side,) * 2, ground)
    places: dict[Cell, list[tuple[int, int]]] = defaultdict(list)
    for y, row in enumerate(tile.cells):
        for x, cell in enumerate(row):
            places[cell].append((x * size, y * size))
    strokes: dict[RGB, list[tuple[Image.Image, list[tuple[int, int]]]]] = defaultdict(list)
    for cell, corners in places.items():
        if cell.paint:
            ink, behind = map(style.rgb, cell.paint)
        elif cell.char == " ":
            continue
        else:
            ink, behind = style.ink_rgb(tile, cell.char), ground
        mask = glyphs.mask(tile.rules.look(cell.char, cell.pose))
        stamp = Image.new("RGB", (size, size), behind)
        if mask.width > size:
            strokes[ink].append((mask, corners))
        else:
            stamp.paste(ink, mask=mask)
        for corner in corners:
            picture.paste(stamp, corner)
    # Diagonals overlap their neighbours. Merging each ink's first, and laying the inks in a
    # fixed order, gives a result that does not depend on which cell came first.
    for ink in sorted(strokes):
        layer = Image.new("L", picture.size)
        for mask, corners in strokes[ink]:
            overshoot = (mask.width - size) // 2
            for x, y in corners:
                box = (x - overshoot, y - overshoot, x + size + overshoot, y + size + overshoot)
                layer.paste(ImageChops.lighter(cut(layer, box), mask), box)
        picture.paste(ink, mask=layer)
    return picture


class Raster:
    """A plan in pixels, with each kind of tile drawn once."""

    def __init__(self, plan: Plan[int], style: Style) -> None:
        self.plan = plan
        self.style = style
        self.mode = "RGBA" if plan.floor.has_holes else "RGB"
        self._font = load_font(style.font)
        self._pictures: dict[Tile, Image.Image] = {}
        sides = [plan.across.tile] * len(plan.floor.tiles)
        check_tile_pixels(sides, limits.DISTINCT_TILE_PIXELS, SMALLER)

    def tile(self, tile: Tile) -> Image.Image:
        if tile not in self._pictures:
            self._pictures[tile] = (
                posed(self.tile(tile.upright), Pose.turn(tile.turns))
                if tile.turns
                else draw_tile(tile, self.style, self._font, self.plan.across.tile)
            )
        return self._pictures[tile]

    def piece(self, tile: Tile, across: tuple[int, int], down: tuple[int, int]) -> Image.Image:
        """The tile as it is laid: the part that is kept in each direction."""
        whole = self.tile(tile)
        box = (across[0], down[0], across[1], down[1])
        return whole if box == (0, 0, *whole.size) else cut(whole, box)

    def image(self) -> Image.Image:
        width, height = self.plan.size
        limits.check(width * height, limits.IMAGE_PIXELS, "pixels", f"save a PNG, or {SMALLER}")
        grout = self.style.rgb("grout")
        image = Image.new(self.mode, (width, height), HOLE if self.mode == "RGBA" else grout)
        for tile, x, y in self.plan.pieces():
            if self.mode == "RGBA":
                image.paste(grout, (x.bed_start, y.bed_start, x.bed_stop, y.bed_stop))
            image.paste(self.piece(tile, x.kept, y.kept), (x.start, y.start))
        return image
