"""Measure where read-back stops being exact, as pictures are shrunk and compressed.

    python tests/benchmarks/readback.py [--floors N] [--verbose]

Each trial is a random floor, compared as it is and with one typed character changed. Every fifth
is also compared with a stray mark, with its colours shifted, and with other grout.
"""

import argparse
import random
import string
from collections import Counter
from io import BytesIO

from PIL import Image, ImageStat

from renderer import Design, Layout, Style, Tile
from renderer.art.colors import PALETTES

ALPHABET = string.printable[:94] + " " * 30 + "─│┌┼╭╯━┃═║╬█▀▌▖▚◢◣◤◥●◆▲◴▒" * 2
TWINS = [".,", "oc", "O0", "l1", ":;", "bh", "ec", ". "]
LANCZOS, NEAREST = Image.Resampling.LANCZOS, Image.Resampling.NEAREST
# The cell as drawn, the scale, the JPEG quality and the filter.
CONDITIONS = [
    *((32, 1, quality, LANCZOS) for quality in (None, 75)),
    *((32, 0.7, quality, LANCZOS) for quality in (75, 50, 30)),
    *((32, scale, 75, LANCZOS) for scale in (0.6, 0.5, 0.45)),
    *((cell, scale, 75, LANCZOS) for cell, scale in ((47, 0.6), (118, 0.25), (21, 2.3))),
    *((cell, scale, 75, NEAREST) for cell, scale in ((32, 0.7), (118, 0.25))),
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


def other_faults(design, seed, cell):
    """Each fault's name, its picture, and the kinds of difference that count as finding it."""
    draw, style = random.Random(-seed), design.style
    marked, width = design.image(cell=cell), round(cell * 3 / 16)
    x, y = (draw.randrange(side - width) for side in marked.size)
    mark = (x, y, x + width, y + width)
    is_pale = ImageStat.Stat(marked.crop(mark).convert("L")).mean[0] > 127
    marked.paste("black" if is_pale else "white", mark)
    yield "marks", marked, {"character", "grout", "ink", "pose"}
    for name, key in (("ground", "ground"), ("grout", "grout_color")):
        by = 6 if name == "ground" else 40
        shifted = tuple(
            level + (by if min(style.rgb(name)) < 60 else -by) for level in style.rgb(name)
        )
        yield f"{name} colour", design.replace(**{key: f"rgb{shifted}"}).image(cell=cell), {name}
    yield "grout width", design.replace(grout=draw.choice(["0", "6mm"])).image(cell=cell), {"grout"}


def measure(floors, verbose, cell, *loss):
    counts = Counter()
    for seed in range(floors):
        design, changed = trial(seed)
        for shown in (design, changed):
            truth = true_differences(design, shown)
            result = design.compare(degraded(shown.image(cell=cell), *loss))
            found = {each[:2]: each.found for each in result.differences}
            counts["cells"] += result.cells
            counts["changed"] += len(truth)
            counts["false alarms"] += len(found.keys() - truth.keys())
            counts["missed"] += len(truth.keys() - found.keys())
            counts["misnamed"] += sum(found.get(at, char) != char for at, char in truth.items())
            if verbose and found != truth:
                wrong = [str(d) for d in result.differences if truth.get(d[:2], "") != d.found]
                print(
                    " ",
                    seed,
                    design.style.palette,
                    set(truth.values()),
                    len(found),
                    len(truth),
                    wrong[:2],
                )
        for name, picture, kinds in other_faults(design, seed, cell) if seed % 5 == 0 else ():
            differences = design.compare(degraded(picture, *loss)).differences
            is_missed = kinds.isdisjoint(each.kind for each in differences)
            counts[name] += is_missed
            if verbose and is_missed:
                print(" ", seed, design.style.palette, name, *differences[:1])
    return counts


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--floors", type=int, default=100)
    parser.add_argument("--verbose", action="store_true")
    parser.add_argument("--rows", type=int, nargs="*", help="of the table, from 0")
    arguments = parser.parse_args()
    columns = ["cells", "changed", "false alarms", "missed", "misnamed"]
    columns += ["marks", "ground colour", "grout colour", "grout width"]
    print("cell", "scale", "JPEG", "filter", *columns, sep="\t")
    for row in arguments.rows or range(len(CONDITIONS)):
        cell, scale, quality, resampling = CONDITIONS[row]
        counts = measure(arguments.floors, arguments.verbose, *CONDITIONS[row])
        condition = (cell, f"{scale:.0%}", quality or "-", resampling.name.lower())
        print(*condition, *(counts[name] for name in columns), sep="\t", flush=True)
