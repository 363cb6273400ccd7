"""List how much of each of the gallery's tiles is traced back from a photograph of it, worn.

python tests/benchmarks/tracing.py [DESIGN ...]

The first patterned tile of each design is drawn 800 pixels long, and worn as in
tests/trace/wear.py. The score is the share of its pixels that the traced design draws within 15
(CIELAB) of the clean ones.
"""

import statistics
import sys
import time
from dataclasses import replace
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))
sys.path.insert(0, str(Path(__file__).parent.parent / "trace"))
from PIL import Image
from samples import GALLERY
from wear import share_alike, worn

import renderer
from renderer import Design, Floor

SIDE = 800
LEAST_MEDIAN = 0.97
LEAST = 0.90


def picture_of(tile, style):
    width = round(SIDE * min(tile.shape.width / tile.shape.height, 1))
    picture = Design(Floor.repeat(tile, 1, 1), replace(style, grout_mm=0)).image(width=width)
    return picture.crop(picture.getbbox()).convert("RGBA")


def clean_tiles(names):
    for path in sorted(GALLERY.glob("*.toml")):
        if names and path.stem not in names:
            continue
        design = renderer.load(path)
        for tile in design.plan.tiles:
            picture = picture_of(tile, design.style)
            if picture.convert("RGB").reduce(4).getcolors(8) is None:
                yield path.stem, tile.shape, picture
                break


def photograph(clean, seed):
    """Wear the tile, on a grey table if it is a hexagon."""
    table = Image.new("RGBA", clean.size, "#808890")
    return worn(Image.alpha_composite(table, clean), seed)


def traced_design(photo, shape):
    if shape.is_hexagon:
        return renderer.trace(photo, shape="hexagon")
    size = f"{float(shape.width)}mm x {float(shape.height)}mm"
    return renderer.trace(photo, tile_size=size)


if __name__ == "__main__":
    scores = []
    for seed, (name, shape, clean) in enumerate(clean_tiles(sys.argv[1:])):
        photo = photograph(clean, seed)
        start = time.process_time()
        design = traced_design(photo, shape)
        seconds = time.process_time() - start
        tile = design.plan.tiles[0]
        scores.append(share_alike(clean, picture_of(tile, design.style)))
        kilobytes = len(design.dumps()) / 1000
        print(f"{name:20} {scores[-1]:6.1%} {tile.symmetry:12} {kilobytes:3.0f} kB {seconds:.1f} s")
    median = statistics.median(scores)
    print(f"{len(scores)} tiles: median {median:.1%}, least {min(scores):.1%}")
    sys.exit(median < LEAST_MEDIAN or min(scores) < LEAST)
