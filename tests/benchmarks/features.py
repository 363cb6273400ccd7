"""Each feature at its usual size and at ten times that, by the command, Python and the studio.

Python's time is that of the call in a new process, so it includes what the call imports. The
studio's is that of the requests which the page makes when it first meets the input.
"""

import itertools
import json
import random
import shutil
import sys
import time
from pathlib import Path
from urllib.request import urlopen

from timing import GALLERY, bdpq, in_turn, run, studio_on, write

SPOTS = [[0.3, 0.5], [0.7, 0.5], [0.95, 0.95], [0.05, 0.95]]


def write_inputs(times):
    """Write every feature's input, at so many times its usual size."""
    longer = times**0.5
    room = f"room = '{4 * longer:.1f}m x {3 * longer:.1f}m'"
    planks = "size.tile = '30cm x 7.5cm'\ntiles.a.pattern = '◤●'\n"
    write("bond.toml", f"{planks}floor = {{ {room}, bond = 'herringbone', angle = 45 }}")

    chance = random.Random(0)
    radius = 5 / longer
    discs = "".join(
        f'<circle cx="{chance.uniform(0, 100):.1f}" cy="{chance.uniform(0, 100):.1f}" '
        f'r="{radius:.2f}" fill="{("teal", "gold", "navy")[number % 3]}"/>'
        for number in range(100 * times)
    )
    write("discs.svg", f'<svg viewBox="0 0 100 100">{discs}</svg>')

    straps = round(10 * longer)
    lines = " ".join(f"M 0 {n + 0.5} H {straps} M {n + 0.5} 0 V {straps}" for n in range(straps))
    keys = f"box = [{straps}, {straps}]\nweight = {6 / straps:.2f}\npath = '{lines}'"
    write("weave.toml", f"[[tiles.a.layers]]\nweave = true\nsymmetry = 'none'\n{keys}")

    nancy = (GALLERY / "nancy.toml").read_text("utf-8")
    write("text.toml", nancy.replace('grid = "4x3"', f'grid = "4x{3 * times}"'))
    shutil.copy(GALLERY / "island-kitchen.toml", "kitchen.toml")

    side = round(1100 * longer)
    run(bdpq(f"render {GALLERY}/compass.toml --grid 1x1 --grout 0 --width {side} -o tile.jpg"))
    run(bdpq(f"view {GALLERY}/salon.toml --width {round(1340 * longer)} -o room.jpg"))

    Path("designs").mkdir()
    designs = itertools.cycle(sorted(GALLERY.glob("*.toml"))[::6])
    for number, path in enumerate(itertools.islice(designs, 10 * times)):
        shutil.copy(path, f"designs/{number}.toml")


class Studio:
    def __init__(self, address):
        self.address = address
        self.view("tiles.a.pattern = 'b'")

    def ask(self, route, body):
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        with urlopen(self.address + route, data) as reply:
            return reply.read()

    def view(self, text, **keys):
        assert "view" in json.loads(self.ask("view", {"text": text} | keys))

    def show(self, name, **keys):
        self.view(Path(name).read_text("utf-8"), **keys)

    def take(self, route, name, **keys):
        upload = json.loads(self.ask("upload", Path(name).read_bytes()))["upload"]
        design = {"text": Path("kitchen.toml").read_text("utf-8")}
        self.ask(route, {"design": design, "upload": upload} | keys)


def jobs_of(times):
    """Each feature's command, its call, and what the studio does."""
    width = round(1600 * times**0.5)
    across = round(1340 * times**0.5)
    corners = " ".join(f"{x * across:.0f},{y * across * 0.6:.0f}" for x, y in SPOTS)
    in_photograph = ["--photo", "room.jpg", "--corners", corners, "--span", "3mx2m"]
    return {
        "bond": (
            bdpq("render bond.toml --width 3200 -o a.png"),
            "load('bond.toml').save('a.png', width=3200)",
            lambda studio: studio.show("bond.toml"),
        ),
        "drawing": (
            bdpq("render discs.svg -o a.png"),
            "load('discs.svg').save('a.png')",
            lambda studio: studio.take("drawing", "discs.svg"),
        ),
        "weave": (
            bdpq("render weave.toml -o a.png"),
            "load('weave.toml').save('a.png')",
            lambda studio: studio.show("weave.toml"),
        ),
        "text": (
            bdpq("render text.toml"),
            "str(load('text.toml'))",
            lambda studio: studio.show("text.toml", panel="text"),
        ),
        "tracing": (
            bdpq("trace tile.jpg -o traced.toml"),
            "trace('tile.jpg').dumps()",
            lambda studio: studio.take("trace", "tile.jpg"),
        ),
        "cutaway": (
            bdpq(f"view kitchen.toml --width {width} -o a.jpg"),
            f"load('kitchen.toml').view(width={width})",
            lambda studio: studio.ask(
                "scene", {"design": {"text": Path("kitchen.toml").read_text("utf-8")}}
            ),
        ),
        "photograph": (
            bdpq("view kitchen.toml -o a.jpg") + in_photograph,
            f"load('kitchen.toml').view(photo='room.jpg', corners='{corners}', span='3mx2m')",
            lambda studio: studio.take("scene", "room.jpg", corners=SPOTS, span="3mx2m"),
        ),
        "site": (bdpq("gallery designs -o site"), "build_gallery('designs', 'site')", None),
    }


def clear():
    shutil.rmtree("site", ignore_errors=True)
    Path("traced.toml").unlink(missing_ok=True)


def call_seconds(call):
    clear()
    script = "from renderer import *; from time import perf_counter as now\n"
    done = run([sys.executable, "-c", f"{script}start = now(); {call}; print(now() - start)"])
    assert not done.status, done.output
    return float(done.output)


def features():
    for times in (1, 10):
        shutil.rmtree("designs", ignore_errors=True)
        write_inputs(times)
        with studio_on(".") as address:
            studio = Studio(address)
            for name, (command, call, request) in jobs_of(times).items():
                [whole] = in_turn(command, rounds=1 if name == "site" else 3, before=clear)
                print(f"{name} x{times}: {whole}; Python {call_seconds(call):.2f} s", end="")
                start = time.perf_counter()
                if request:
                    request(studio)
                    print(f"; studio {time.perf_counter() - start:.2f} s", end="")
                print()
    print("the larger site, unchanged:", *in_turn(bdpq("gallery designs -o site"), rounds=3))
