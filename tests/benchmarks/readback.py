"""Measure where read-back stops being exact, as pictures are shrunk and compressed.

    python tests/benchmarks/readback.py [--floors N] [--verbose]

Each trial is a random floor, compared once as it is and once with one typed character changed.
"""

import argparse
import random
import string
from collections import Counter
from io import BytesIO

from PIL import Image

from renderer import Design, DesignError, Layout, Style, Tile
from renderer.art.colors import PALETTES
from renderer.compare.comparison import compare

ALPHABET = string.printable[:94] + " " * 30 + "─│┌┼╭╯━┃═║╬█▀▌▖▚◢◣◤◥●◆▲◴▒" * 2
TWINS = [".,", "oc", "O0", "l1", ":;", "bh", "ec", ". "]
CONDITIONS = [(1, None), (1, 75), (0.7, 75), (0.7, 50), (0.7, 30), (0.6, 75), (0.5, 75), (0.45, 75)]


def degraded(picture, scale, quality):
    size = (round(picture.width * scale), round(picture.height * scale))
    file = BytesIO()
    picture.resize(size, Image.Resampling.LANCZOS).save(
        file, "JPEG" if quality else "PNG", quality=quality
    )
    return Image.open(file)


def trial(seed):
    """A design, and the same with one character changed."""
    draw = random.Random(seed)
    side, rules = draw.randint(2, 6), draw.choice(["bdpq", "classic", "exact"])
    style = Style(palette=draw.choice(list(PALETTES)))
    how = draw.choice(["straight", "turn"])
    cells, place = draw.choices(ALPHABET, k=side**2), draw.randrange(side**2)
    pair = draw.sample(draw.choice(TWINS) if seed % 2 else sorted(set(ALPHABET)), 2)
    for cells[place] in pair:
        rows = ["".join(cells[at : at + side]) for at in range(0, side**2, side)]
        yield Design(Layout(Tile.mirrored(rows, rules), lay=how), style)


def true_differences(first, second):
    return {
        (line, column): found
        for line, rows in enumerate(zip(first.lines(), second.lines(), strict=True), 1)
        for column, (expected, found) in enumerate(zip(*rows, strict=True), 1)
        if expected != found
    }


def measure(scale, quality, floors, verbose):
    counts = Counter()
    for seed in range(floors):
        design, changed = trial(seed)
        for shown in (design, changed):
            truth = true_differences(design, shown)
            try:
                result = compare(design, degraded(shown.image(), scale, quality))
            except DesignError:
                counts["refused"] += 1
                continue
            found = {each[:2]: each.found for each in result.differences}
            counts["cells"] += result.cells
            counts["changed"] += len(truth)
            counts["false alarms"] += len(found.keys() - truth.keys())
            counts["missed"] += len(truth.keys() - found.keys())
            counts["misnamed"] += sum(found.get(at, char) != char for at, char in truth.items())
            if verbose and found != truth:
                wrong = [str(d) for d in result.differences if truth.get(d[:2], "") != d.found]
                print(" ", seed, design.style.palette, set(truth.values()), wrong[:2])
    return counts


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--floors", type=int, default=100)
    parser.add_argument("--verbose", action="store_true")
    arguments = parser.parse_args()
    columns = ["cells", "changed", "false alarms", "missed", "misnamed", "refused"]
    print("scale", "JPEG", *columns, sep="\t")
    for scale, quality in CONDITIONS:
        counts = measure(scale, quality, arguments.floors, arguments.verbose)
        print(f"{scale:.0%}", quality or "-", *(counts[name] for name in columns), sep="\t")
