"""Tiles and rooms as PNG, beside librsvg drawing our own SVG at the same width."""

import statistics

from PIL import Image
from timing import GALLERY, bdpq, in_turn, megabytes, run

# The renderer was profiled on the first of each pair of lists, and never on the second.
TILES = ["alhambra", "fez", "fleur-de-lis"], ["granada", "nancy", "eixample", "palm-springs"]
ROOMS = (
    ["bathroom", "l-bathroom", "diagonal-hall", "herringbone-hall", "versailles-terrace"],
    ["basket-bathroom", "island-kitchen", "tessellated-hall", "hearth"],
)
BONDS = [
    "granada.toml --bond brick",
    "granada.toml --bond diagonal",
    "ginkgo.toml --bond herringbone --angle 45 --tile-size 30x15cm",
    "tulip-hexagon.toml",
]


def against_rsvg(design, size):
    """Print one job's figures, and return how many times as fast as librsvg it is."""
    ours = bdpq(f"render {GALLERY}/{design} {size} -o ours.png")
    for command in (ours, bdpq(f"render {GALLERY}/{design} -o ours.svg")):
        done = run(command)
        assert not done.status, done.output
    with Image.open("ours.png") as picture:
        width, height = picture.size
    peer = ["rsvg-convert", "--width", width, "ours.svg", "-o", "theirs.png"]
    mine, theirs = in_turn(ours, peer, rounds=3)
    ratio = theirs.seconds / mine.seconds
    print(
        f"  {design}, {width}x{height}: {mine}, {megabytes('ours.png')}; "
        f"librsvg {theirs}, {megabytes('theirs.png')}; {ratio:.2f}x"
    )
    return ratio


def real():
    tiles = [f"{name}.toml --grid 1x1 --no-border" for names in TILES for name in names]
    rooms = [f"{name}.toml" for names in ROOMS for name in names]
    bonds = [f"{design} --room 4mx3m" for design in BONDS]
    for title, designs, size in (
        ("A tile", tiles, "--width 4096"),
        ("A tile", tiles, "--dpi 600"),
        ("A tile", tiles[::3], "--width 8192"),
        ("A room", rooms + bonds, "--width 6000"),
        ("A room", rooms[::3], "--width 10000"),
    ):
        print(f"{title}, {size}")
        ratios = [against_rsvg(design, size) for design in designs]
        print(f"  median {statistics.median(ratios):.1f}x, {min(ratios):.1f} to {max(ratios):.1f}")
