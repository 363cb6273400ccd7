"""Count compare's mistakes on pictures that are rescaled and compressed.

    python tests/benchmarks/readback.py [--floors N] [--rows N ...] [--verbose]

Each trial is a random floor, compared as it is and with one typed character changed.
"""

import argparse
import random
import string
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from io import BytesIO

from PIL import Image

from renderer import Design, Layout, Style, Tile
from renderer.art.colors import PALETTES

ALPHABET = string.printable[:94] + " " * 30 + "─│┌┼╭╯━┃═║╬█▀▌▖▚◢◣◤◥●◆▲◴▒" * 2
TWINS = [".,", "oc", "O0", "l1", ":;", "bh", "ec", ". "]
LANCZOS = Image.Resampling.LANCZOS
BICUBIC = Image.Resampling.BICUBIC
BILINEAR = Image.Resampling.BILINEAR
# The cell as drawn, the scale, the JPEG quality and the filter.
CONDITIONS = [
    (32, 1, None, LANCZOS),
    (32, 1, 75, LANCZOS),
    (32, 0.6, None, BILINEAR),
    (32, 0.6, 75, LANCZOS),
    (32, 0.6, 75, BILINEAR),
    (32, 0.75, 90, BICUBIC),
    (32, 0.9, 75, BILINEAR),
    (32, 1.5, 75, BICUBIC),
    (32, 2, None, LANCZOS),
    (32, 2, 75, BILINEAR),
    (47, 0.6, 75, LANCZOS),
    (24, 1.25, 75, BICUBIC),
]


def degraded(picture, scale, quality, resampling=LANCZOS):
    size = (round(picture.width * scale), round(picture.height * scale))
    file = BytesIO()
    picture.resize(size, resampling).save(file, "JPEG" if quality else "PNG", quality=quality)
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


def measure(floors, verbose, condition):
    cell, *loss = condition
    counts = Counter()
    for seed in range(floors):
        design, changed = trial(seed)
        for shown in (design, changed):
            truth = true_differences(design, shown)
            result = design.compare(degraded(shown.image(cell=cell), *loss), cell=cell)
            found = {each[:2]: each.found for each in result.differences}
            counts["cells"] += result.cells
            counts["changed"] += len(truth)
            counts["false alarms"] += len(found.keys() - truth.keys())
            counts["missed"] += len(truth.keys() - found.keys())
            counts["misnamed"] += sum(found.get(at, char) != char for at, char in truth.items())
            if verbose and found != truth:
                wrong = [str(d) for d in result.differences if truth.get(d[:2], "") != d.found]
                print(
                    " ", condition[:3], seed, set(truth.values()), len(found), len(truth), wrong[:2]
                )
    return counts


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--floors", type=int, default=30)
    parser.add_argument("--verbose", action="store_true")
    parser.add_argument("--rows", type=int, nargs="*", help="of the table, from 0")
    arguments = parser.parse_args()
    conditions = [CONDITIONS[row] for row in arguments.rows or range(len(CONDITIONS))]
    columns = ["cells", "changed", "false alarms", "missed", "misnamed"]
    print("cell", "scale", "JPEG", "filter", *columns, sep="\t")
    with ProcessPoolExecutor() as pool:
        results = pool.map(partial(measure, arguments.floors, arguments.verbose), conditions)
        for (cell, scale, quality, resampling), counts in zip(conditions, results, strict=True):
            condition = (cell, f"{scale:.0%}", quality or "-", resampling.name.lower())
            print(*condition, *(counts[name] for name in columns), sep="\t", flush=True)
