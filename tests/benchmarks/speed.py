"""Time bdpq and its peers in turn, as whole processes, and print medians and peak memory.

python tests/benchmarks/speed.py [real] [png] [edges] [features] [scaling] [jobs] [studio] [limits]

The peers are rsvg-convert, and those from pip install -e '.[bench]'. Linux only.
"""

import itertools
import os
import resource
import shutil
import signal
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from boards import make_board
from features import features
from real_jobs import real
from timing import GALLERY, HERE, bdpq, in_turn, megabytes, run, write

WORKER = [sys.executable, HERE / "workers.py"]
QUADRANT = ["◤ /  b ", "  b   /", "/ b  /◢", " b  /◢█", "   /◢█◤", "  /◢█◤ ", " /◢█◤ ●"]
DENSE = ["q#/ob*\\", "Xp@d/+b", "/O\\q#d*", "b+p/o\\@", "\\d*bXq/", "o/q#\\pO", "@b\\+d/p"]
FAMILIES = {
    True: [(4, 4), (6, 5), (8, 3), (10, 18), (14, 30), (20, 3), (20, 100)],
    False: [(4, 4), (6, 5), (8, 3), (10, 4), (14, 80), (20, 3), (20, 100)],
}
SEEDS, CAP = 5, 10


def write_samples(quadrant=QUADRANT):
    write("tile.txt", "\n".join(quadrant))
    shifted = ("\n".join(row[n:] + row[:n] for row in quadrant) for n in range(4))
    write(
        "four.toml", "".join(f"tiles.t{n}.pattern = '''\n{p}'''\n" for n, p in enumerate(shifted))
    )
    for name in ("first.txt", "knot-garden.toml", "alhambra.toml"):
        shutil.copy(GALLERY / name, name)


def against_pyvips(name):
    pitch = 14 * 24 + 5
    cut_tiles = f"""
from renderer import *
design = load("four.toml", grid="4x1")
for n, tile in enumerate(design.floor.tiles):
    for turns in range(4):
        picture = Design(Floor([[tile.turned(turns)]])).image(cell=24)
        picture.crop((0, 0, {pitch}, {pitch})).save(f"t{{n}}{{turns}}.png")
"""
    subprocess.run([sys.executable, "-c", cut_tiles], check=True)
    tiles = sorted(Path().glob("t??.png"))
    floor = "--grid 60x60 --cell 24 -o ours.png"
    for title, ours, how, levels in (
        ("60x60, one tile", f"render tile.txt {floor}", "replicate", ["default", "1"]),
        (
            "60x60, four at random",
            f"render four.toml --lay random {floor}",
            "arrayjoin",
            ["default"],
        ),
    ):
        given = tiles[:1] if how == "replicate" else tiles
        peers = [[*WORKER, "pyvips", how, f"{level}.png", level, *given] for level in levels]
        mine, *theirs = in_turn(bdpq(ours), *peers)
        print(f"{name}, {title}: bdpq {mine}, {megabytes('ours.png')}")
        for level, peer in zip(levels, theirs, strict=True):
            ratio = peer.seconds / mine.seconds
            print(f"  pyvips {how} ({level}): {peer}, {megabytes(f'{level}.png')}; {ratio:.1f}x")


def png():
    for name, quadrant in (("sparse", QUADRANT), ("dense", DENSE)):
        write_samples(quadrant)
        against_pyvips(name)
    write_samples()
    for words in ("first.txt --cell 1500 -o a.png", "alhambra.toml --dpi 1143 -o a.png"):
        print(f"A 9,000 px tile, {words}:", *in_turn(bdpq(f"render {words} --grid 1x1"), rounds=1))
    slanted = "render first.txt --room 20cmx20cm --bond diagonal --cell 1380 -o a.png"
    print("An 8,280 px tile on the diagonal:", *in_turn(bdpq(slanted), rounds=1))
    print("60x60 as WebP:", *in_turn(bdpq("render tile.txt --grid 60x60 -o a.webp"), rounds=1))
    imports = [sys.executable, "-c", "import click, PIL.ImageDraw, PIL.ImageFont"]
    mine, floor = in_turn(bdpq("render first.txt -o ours.png"), imports, rounds=21)
    print(f"2x2: {mine.seconds:.3f} s; the imports alone {floor.seconds:.3f} s;", end=" ")
    print(f"{mine.seconds / floor.seconds:.2f}x their time")


def solver_times(*board):
    """Median seconds with loading, median seconds without, and peak MiB."""
    runs = [run([*WORKER, "solve", *board, seed, CAP]) for seed in range(SEEDS)]
    assert all(each.status in (0, -signal.SIGALRM) for each in runs), runs
    times = ([CAP, CAP] if each.status else map(float, each.output.split()) for each in runs)
    return *map(statistics.median, zip(*times, strict=True)), max(each.mib for each in runs)


def edges():
    ratios = []
    print("board, colours, frame | bdpq ms, MiB | CaDiCaL ms, MiB | ratio | without its loading")
    for framed, families in FAMILIES.items():
        for side, colours in families:
            mine, _, my_mib = solver_times("bdpq", side, colours, framed)
            theirs, search, their_mib = solver_times("cadical", side, colours, framed)
            ratios.append((theirs / mine, search / mine))
            print(
                f"{side}x{side}, {colours}, {framed} | {1000 * mine:.1f}, {my_mib:.0f} | "
                f"{'over ' * (theirs == CAP)}{1000 * theirs:.1f}, {their_mib:.0f} | "
                f"{theirs / mine:.1f} | {search / mine:.2f}"
            )
    means = map(statistics.geometric_mean, zip(*ratios, strict=True))
    print("geometric mean: {:.0f}x; without CaDiCaL's loading, {:.1f}x".format(*means))


def scaling():
    def ell(metres):
        half = metres / 2
        return f"right{metres}m,down{half}m,left{half}m,down{half}m,left{half}m"

    for side in (7, 22, 40, 128):
        write(f"q{side}.txt", "\n".join((QUADRANT[y % 7] * side)[:side] for y in range(side)))
    cases = {
        "tiles": [
            f"render four.toml --lay random --cell 24 --grid 20x{n} -o a.png" for n in (30, 300)
        ],
        "cells": [f"render q{side}.txt --cell 8 -o a.png" for side in (40, 128)],
        "SVG tiles": [f"render four.toml --lay random --grid 60x{n} -o a.svg" for n in (60, 600)],
        "PDF tiles": [f"print four.toml --lay random --grid 60x{n} -o a.pdf" for n in (60, 600)],
        "floor of an L": [f"estimate tile.txt --bond diagonal --room {ell(n)}" for n in (10, 32)],
        "stencil cells": [f"stencil q{n}.txt --tile-size {n * 30}mm -o cut{n}" for n in (7, 22)],
        "pages": [f"print first.txt --poster --room 4mx{n}m -o a.pdf" for n in (0.9, 9)],
    }
    for name, pair in cases.items():
        small, large = in_turn(*map(bdpq, pair), rounds=3)
        print(f"ten times the {name}: {small} -> {large}; {large.seconds / small.seconds:.1f}x")


def jobs():
    run(bdpq("render tile.txt --grid 20x20 --cell 20 -o floor.png"))
    shrink = "p = Image.open('floor.png').convert('RGB')"
    shrink += "; p.resize([p.width * 3 // 4] * 2).save('floor.jpg')"
    shrink += "; p.transform(p.size, Image.Transform.EXTENT, (0, 0, 3000, 3000)).save('wrong.jpg')"
    subprocess.run([sys.executable, "-c", f"from PIL import Image; {shrink}"], check=True)
    commands = [
        "print first.txt --poster --room 4mx3m -o room.pdf",
        *(
            f"compare tile.txt {image} --grid 20x20 --cell 20"
            for image in ("", "floor.png", "floor.jpg", "wrong.jpg")
        ),
        "render knot-garden.toml --grid 50x50",
        "stencil alhambra.toml -o cut",
        "render alhambra.toml --seamless --width 2048 -o a.png",
    ]
    for words in commands:
        print(f"{words}:", *in_turn(bdpq(words), rounds=3, status=int("wrong" in words)))
    print("room.pdf:", megabytes("room.pdf"))
    for (side, colours), framed in itertools.product([(6, 5), (8, 3), (50, 300)], (True, False)):
        seconds = []
        for seed in range(20):
            pieces = make_board(side, colours, framed, seed)
            write("pieces.txt", "\n".join(" ".join(map(str, piece)) for piece in pieces))
            seconds += in_turn(bdpq("puzzle edges pieces.txt" + " --frame 0" * framed), rounds=1)
        middle, slowest = statistics.median(r.seconds for r in seconds), max(seconds).seconds
        print(f"{side}x{side}/{colours}, {framed=}: median {middle:.2f} s, worst {slowest:.2f} s")


def studio():
    from strokes import drag, paint, stroke_times

    for gesture in (paint, drag):
        times = stroke_times(GALLERY, gesture)
        slowest = {name: round(times[name]) for name in sorted(times, key=times.get)[-3:]}
        median = statistics.median(times.values())
        print(f"{gesture.__name__}, {len(times)} designs: median {median:.0f} ms; worst {slowest}")
    Path("sizes").mkdir(exist_ok=True)
    for name, grid in (("12-tiles", "4x3"), ("120-tiles", "12x10"), ("1200-tiles", "40x30")):
        write(f"sizes/{name}.toml", Path("four.toml").read_text("utf-8") + f"floor.grid = '{grid}'")
    print({name: round(ms) for name, ms in stroke_times(Path("sizes"), paint).items()})


def limits():
    from past_limits import past_limits

    def cap_memory():
        resource.setrlimit(resource.RLIMIT_DATA, (256 * 2**20,) * 2)

    for name, words in past_limits().items():
        refusal = run(bdpq(words), preexec_fn=cap_memory)
        assert refusal.status == 2 and "limit" in refusal.output, (name, refusal.output)
        print(f"{name}: refused in {refusal}")


if __name__ == "__main__":
    every = (real, png, edges, features, scaling, jobs, studio, limits)
    sections = {section.__name__: section for section in every}
    sys.stdout.reconfigure(line_buffering=True)
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package has its bytecode
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        write_samples()
        for name in sys.argv[1:] or sections:
            print(f"== {name}")
            sections[name]()
