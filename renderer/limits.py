"""Every stated limit. Each is checked before the work that it guards begins."""

from renderer.errors import DesignError

FILE_BYTES = 2_000_000
FONT_BYTES = 64_000_000
PATTERN_SIDE = 256
LAYERS = 32
SPIN = 72
WEIGHT = (0.01, 4)
PATH_NUMBER = 100_000
PATH_SEGMENTS = 200_000
DRAWING_BYTES = 20_000_000  # Illustrator may save megabytes of its own data beside the shapes
DRAWING_DEPTH = 100
DRAWING_ELEMENTS = 20_000
DRAWING_SEGMENTS = 50_000
BITMAP_PIXELS = 70_000_000  # a phone's camera takes up to 64 million
MERGED_SHAPES = 20_000
DESIGN_TILES = 100
DESIGN_CELLS = 1_000_000
FLOOR_TILES = 1_000_000
TEXT_CHARACTERS = 200_000_000
PIGMENTS = 1000
PIGMENT_NAME = 80
OWN_PALETTES = 50

TILE_MM = (5, 3000)
GROUT_MM = (0, 50)
WALL_GAP_MM = (0, 100)
ROOM_MM = (10, 200_000)
WALLS = 200
CUTOUTS = 100  # and as many doors
PLANNED_TILES = 250_000
EDGE_TILES = 20_000

TILE_PIXELS_SIDE = 16_384
DISTINCT_TILE_PIXELS = 300_000_000
PNG_SIDE = 1_000_000  # libpng, and so most viewers, refuse more
PNG_PIXELS = 10_000_000_000
IMAGE_PIXELS = 170_000_000  # held in memory whole; Pillow refuses to open a little more
VIEW_WIDTH = (64, 8000)
VIEWED_CELLS = 60_000_000

PAPER_MM = (90, 5000)
PRINTED_TILES = 40_000
SHEETS = 1000
STENCIL_SHAPES = 10_000
STENCILS = 250
BRIDGE_MM = (0.25, 10)
COMPARED_TILES = 10_000
COMPARED_PIXELS = 70_000_000
PICTURE_BYTES = 200_000_000

CANVAS_COMMANDS = 10_000
MATCHED_TILES = 40_000
PUZZLE_PIECES = 10_000
LABEL_LENGTH = 24
BOARD_DIGITS = 30
PRODUCT_DIGITS = 2000


def check(amount: int, limit: int, what: str, remedy: str) -> None:
    if amount > limit:
        raise DesignError(f"{amount:,} {what} is past the limit of {limit:,}; {remedy}")
