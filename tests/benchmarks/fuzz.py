"""Give a reader damaged files, and keep each that ends in anything but a result or one clear line.

python tests/benchmarks/fuzz.py paths|svg|pigments|diagonals FOLDER [MINUTES]

The minutes are the processor's. If Python itself dies, the file that killed it is FOLDER/input.*.
Linux only.
"""

import os
import random
import re
import resource
import signal
import sys
import time
import traceback
import warnings
from collections import Counter
from io import BytesIO
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
from faces.test_drawings import DRAWINGS, REFUSALS, svg

from renderer import DesignError, load

MOST_SECONDS = 20
MOST_BYTES = 2**30
NUMBERS = ["0", "-0", "1", "-1", "2", "3", ".5", "7", "50", "90", "100", "180", "360", "99999"]
NUMBERS += ["1e-9", "1e-300", "1e9", "1e308", "1e999", "nan", "inf", "9" * 30, "1.2.3", "٣", "²"]
MARKS = ["", *" \n\r\t\0\x1b,;:.#%=+-()[]{}<>&/\\'\"\ufeff\u2028日é"]
TOKEN = re.compile(r"[\d.]+|[^\W\d]+|.", re.DOTALL)

PATHS = [
    "M 1 1 L 9 2 5 9 Z",
    "M 2 5 A 3 3 0 1 1 8 5 a 3 2 30 0 1 -6 0 z m 2 0 h 2 v 1 H 4 V 5",
    "M 0 0 C 3 0 5 2 5 5 S 8 9 10 10 c -2 0 -4 -1 -6 -3 s -1 -4 -4 -7",
    "M 0 5 Q 3 0 5 5 T 10 5 q -2 4 -5 4 t -4 -2",
]
WAYS = ["", "spin = 6", "outline = true", "symmetry = 'kaleidoscope'", "symmetry = 'left-right'"]
WAYS += ["outline = true\nweight = 0.8\nweave = true\ncasing = 'ground'"]
ROOMS = [
    """room = "right 2706mm, down 1498mm, left 1004mm, down 812mm, left 1691mm, up 2295mm"
diagonals = [{ from = 1, to = 3, length = "3105mm" }, { from = 1, to = 5, length = "2876mm" },
  { from = 2, to = 4, length = "1795mm" }, { from = 4, to = 6, length = "1873mm" }]
cutouts = [{ size = "170cm x 70cm", wall = 1, at = "0" }]
doors = [{ wall = 5, at = "45cm", width = "76cm", depth = "12cm" }]""",
    """room = "right 4m, down 3m, left 4m, up 3m"
diagonals = [{ from = 1, to = 3, length = "5m" }]""",
    """room = "right 8ft, down 6ft, left 8ft 1in, up 6ft"
diagonals = [{ from = 2, to = 4, length = "10ft" }]
border = { edge = "a" }""",
]
SVGS = [
    svg(body).replace(' xmlns="http://www.w3.org/2000/svg"', "")
    for body in (DRAWINGS | REFUSALS).values()
]
PIGMENTS = [
    "Name,Colour\nChalk,#f4efe3\nBrick red,#a8432c\nSoot,#242321\n",
    'Chalk;F4EFE3\r\n"Red; 2";rgb(168, 67, 44)\r\n"=Soot ""1""";#222\r\n',
    "Code\tName\tColour\n101\tChalk\t#f4efe3\n102\tSoot\t000000\n",
]


def draw(name):
    design = load(name, grid="1x1")
    design.image(width=48)
    design.write(BytesIO(), "svg")
    return str(design), design.dumps()


def lay(name):
    return load(name).estimate().as_dict()


def colour(name):
    design = load("tile.txt", pigments=name)
    return design.estimate().as_dict(), design.dumps()


# Each reader's file, what goes before the part that is damaged, good parts, and its job.
READERS = {
    "paths": (
        "input.toml",
        "[[tiles.a.layers]]\n",
        [f"box = [10, 10]\npath = '{path}'\n{way}" for path in PATHS for way in WAYS],
        draw,
    ),
    "svg": ("input.svg", "", SVGS, draw),
    "pigments": ("input.csv", "", PIGMENTS, colour),
    "diagonals": ("input.toml", "tiles.a.pattern = 'b'\n[floor]\n", ROOMS, lay),
}


def damaged(text, others, chance):
    """Change a few tokens. Most changes keep to a token's kind, and so get past the syntax."""
    tokens = TOKEN.findall(text)
    spare = TOKEN.findall(chance.choice(others))
    numbers = [token for token in tokens + spare if token[0].isdigit()]
    words = [token for token in tokens + spare if token.isalpha()]
    for _ in range(chance.randint(1, 3)):
        is_wanted = str.isalpha if chance.random() < 0.25 else str.isdigit
        places = [place for place, token in enumerate(tokens) if is_wanted(token[:1])]
        place = chance.choice(places or [0])
        roll = chance.random()
        if roll < 0.1:
            tokens[chance.randrange(len(tokens))] = chance.choice(MARKS)
        elif roll < 0.2:
            start = chance.randrange(len(spare))
            tokens[place:place] = spare[start : start + chance.randint(1, 30)]
        elif tokens[place].isalpha():
            tokens[place] = chance.choice(words)
        else:
            tokens[place] = chance.choice(chance.choice([numbers, NUMBERS]))
    return "".join(tokens)


def outcome_of(job, name):
    signal.setitimer(signal.ITIMER_PROF, MOST_SECONDS)
    try:
        job(name)
    except DesignError as error:
        return "refused" if str(error).isprintable() else "a message of several lines"
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        last = [frame for frame in frames if "renderer" in Path(frame.filename).parts][-1]
        return f"{type(error).__name__} at {Path(last.filename).name} {last.lineno}"
    return "read"


def give_up(*_):
    raise TimeoutError


def fuzz(reader, minutes):
    name, start, texts, job = READERS[reader]
    chance = random.Random(reader)
    outcomes = Counter()
    while time.process_time() < 60 * minutes:
        text = start + damaged(chance.choice(texts), texts, chance)
        Path(name).write_bytes(text.encode())
        outcome = outcome_of(job, name)
        if outcome not in ("read", "refused", *outcomes):
            Path(name).rename(outcome + Path(name).suffix)
            print(outcome, flush=True)
        outcomes[outcome] += 1
    return outcomes


if __name__ == "__main__":
    reader, folder, *minutes = sys.argv[1:]
    Path(folder).mkdir(exist_ok=True)
    os.chdir(folder)
    Path("tile.txt").write_text("b")
    resource.setrlimit(resource.RLIMIT_DATA, (MOST_BYTES, MOST_BYTES))
    warnings.simplefilter("error", RuntimeWarning)  # a user would see it
    signal.signal(signal.SIGPROF, give_up)
    print(dict(fuzz(reader, float(minutes[0]) if minutes else 10)))
