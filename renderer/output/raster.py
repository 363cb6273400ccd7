"""The picture of a floor."""

from PIL import Image

from renderer import limits
from renderer.art.pose import Pose
from renderer.floor.grid import Grid
from renderer.output.masks import cut, posed
from renderer.output.tiles import draw_tile
from renderer.paint.style import Style
from renderer.text.tile import Laid

SMALLER = "use a smaller cell or dpi, or fewer tiles"
HOLE = (255, 255, 255, 0)  # white, for programs that drop the alpha


class Raster:
    """A grid in pixels, with each kind of tile drawn once."""

    def __init__(self, plan: Grid[int], style: Style) -> None:
        self.plan = plan
        self.style = style
        self.mode = "RGBA" if plan.floor.has_holes else "RGB"
        self._pictures: dict[Laid, Image.Image] = {}
        side, count = plan.across.tile, len(plan.floor.laid)
        limits.check(side, limits.TILE_PIXELS_SIDE, "pixels across one tile", SMALLER)
        limits.check(
            count * side**2, limits.DISTINCT_TILE_PIXELS, "pixels of distinct tiles", SMALLER
        )

    def tile(self, laid: Laid) -> Image.Image:
        if laid not in self._pictures:
            self._pictures[laid] = (
                posed(self.tile(Laid(laid.tile)), Pose.turn(laid.turns))
                if laid.turns
                else draw_tile(laid.tile, self.style, self.plan.across.tile)
            )
        return self._pictures[laid]

    def piece(self, tile: Laid, across: tuple[int, int], down: tuple[int, int]) -> Image.Image:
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
